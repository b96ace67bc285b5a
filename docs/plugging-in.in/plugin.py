import sys
import time
from collections.abc import Iterator


def extend(above: list[int], allowed: list[set[int]]) -> Iterator[list[int]]:
    row = len(above)
    if row == len(allowed):
        yield above
        return
    for column in allowed[row]:
        if all(abs(column - c) not in (0, row - r) for r, c in enumerate(above)):
            yield from extend([*above, column], allowed)


print("queens-plugin 1")
print("tasks list count")
print("constraints queens blocked")
print("ready", flush=True)

allowed: list[set[int]] = []
for line in sys.stdin:
    word, *rest = line.split()
    numbers = [int(number) for number in rest]
    if word == "size":
        allowed = [set(range(numbers[0])) for _ in range(numbers[0])]
    elif word == "queen":
        allowed[numbers[0]] &= {numbers[1]}
    elif word == "block":
        allowed[numbers[0]] -= {numbers[1]}
    else:
        start = time.perf_counter_ns()
        boards = list(extend([], allowed))
        print("time", time.perf_counter_ns() - start)
        if word == "count":
            print("count", len(boards))
        else:
            for board in boards:
                print("board", *board)
        print("done", flush=True)
