"""The plug-in protocol of queens, for a solver that is given the open squares of each row."""

import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field


@dataclass
class Request:
    """One problem. Every constraint has been taken out of the columns that its rows may use."""

    allowed: list[set[int]] = field(default_factory=list)
    seed: int = 0
    wants_all: bool = False


# It returns the column of each row: for every solution, or for one at most.
Solve = Callable[[Request], list[list[int]]]


def constrain(allowed: list[set[int]], word: str, numbers: list[int]) -> None:
    if word == "queen":
        allowed[numbers[0]] &= {numbers[1]}
    elif word == "block":
        allowed[numbers[0]].discard(numbers[1])
    elif word == "exclude-sum":
        for row, columns in enumerate(allowed):
            columns.discard(numbers[0] - row)
    elif word == "exclude-difference":
        for row, columns in enumerate(allowed):
            columns.discard(row + len(allowed) - 1 - numbers[0])
    else:
        sys.exit(f"unknown request: {word}")


def answer(task: str, request: Request, solve: Solve) -> None:
    """The time covers both building the model and solving it."""
    request.wants_all = task != "any"
    start = time.perf_counter_ns()
    boards = solve(request) if all(request.allowed) else []
    print("time", time.perf_counter_ns() - start)
    if task == "count":
        print("count", len(boards))
    else:
        for board in boards:
            print("board", *board)
    print("done", flush=True)


def serve(solve: Solve) -> None:
    """Answers requests until the input ends."""
    print("queens-plugin 1")
    print("tasks list count any")
    print("constraints queens blocked diagonals")
    print("uses seed")
    print("ready", flush=True)

    request = Request()
    for line in sys.stdin:
        word, *rest = line.split()
        numbers = [int(number) for number in rest]
        if word == "size":
            request = Request([set(range(numbers[0])) for _ in range(numbers[0])])
        elif word == "seed":
            # OR-Tools takes a signed number of 32 bits, and Z3 an unsigned one.
            request.seed = numbers[0] % 2**31
        elif word in ("list", "count", "any"):
            answer(word, request, solve)
        else:
            constrain(request.allowed, word, numbers)
