"""A workbench for N-queens solvers: get solutions and counts, and verify, time and watch searches.

>>> import queens_workbench as qw
>>> qw.count(8)
92
>>> qw.count(8, queens=["b4", "d5"])
2
>>> list(qw.solutions(4))
[(1, 3, 0, 2), (2, 0, 3, 1)]

A square is written as in chess, where "a1" is bottom left, or as (row, column) from 0 at the top left.
`queens` are those that every solution must have, and `blocked` squares may have none.

Ctrl-C stops any of these functions. Bad input raises `ValueError` or `TypeError`.
"""

from __future__ import annotations

import reprlib
from typing import TYPE_CHECKING

from . import _arguments, _calls, _native
from ._results import Benchmark, Board, Check, Trace, Verification, boards_of, unpacked

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import SupportsIndex

    from typing_extensions import TypeAlias

    Squares: TypeAlias = str | Iterable[str | Iterable[SupportsIndex]] | None
    Sizes: TypeAlias = SupportsIndex | Iterable[SupportsIndex] | None
    Solver: TypeAlias = Callable[[int], object] | str

__all__ = [
    "Benchmark",
    "Board",
    "Check",
    "Trace",
    "Verification",
    "assert_solves",
    "bench",
    "check",
    "count",
    "solutions",
    "solve",
    "trace",
    "verify",
]
__version__: str = _native.VERSION


def count(
    n: SupportsIndex,
    *,
    queens: Squares = None,
    blocked: Squares = None,
    unique: bool = False,
    timeout: float | None = None,
) -> int:
    """The number of solutions, counted on every core.

    With `unique`, rotations and reflections count as one, and the board must have no constraints.
    After `timeout` seconds it raises `TimeoutError`.

    >>> count(8, unique=True)
    12
    """
    return _arguments.puzzle(n, queens, blocked).count(bool(unique), timeout)


def solve(
    n: SupportsIndex, *, queens: Squares = None, blocked: Squares = None, timeout: float | None = None
) -> Board | None:
    """One solution, found by the quickest way. None means that there is none.

    After `timeout` seconds it raises `TimeoutError`.

    >>> len(solve(1000))
    1000
    >>> solve(3) is None
    True
    """
    puzzle = _arguments.puzzle(n, queens, blocked)
    columns = puzzle.solve(timeout)
    return None if columns is None else boards_of(puzzle)(unpacked(columns))


def solutions(
    n: SupportsIndex, *, queens: Squares = None, blocked: Squares = None, unique: bool = False
) -> Iterator[Board]:
    """Every solution, in lexicographic order. They are found as they are needed.

    With `unique`, it gives only the least of each solution's rotations and reflections.

    >>> next(solutions(8))
    (0, 4, 7, 5, 2, 6, 1, 3)
    """
    puzzle = _arguments.puzzle(n, queens, blocked)
    return puzzle.solutions(bool(unique), boards_of(puzzle))


def check(board: object, *, queens: Squares = None, blocked: Squares = None) -> Check:
    """Whether `board` is a solution, and if not, why. It may be in any form that `verify` takes.

    >>> bool(check([1, 3, 0, 2]))
    True
    >>> check([1, 3, 0, 1]).reason
    'the queens at 0,1 and 3,1 share a column'
    """
    json = _native.encode(board)
    n = _native.size_of(json) if hasattr(board, "__iter__") else None
    if n is None:
        raise TypeError(f"a board is a list such as [1, 3, 0, 2], or one of rows, not {reprlib.repr(board)}")
    return Check(*_arguments.puzzle(n, queens, blocked).check(json))


def verify(
    solver: Solver,
    sizes: Sizes = None,
    *,
    timeout: float | None = None,
    incomplete: bool = False,
    repeat: int = 1,
) -> Verification:
    """Check a function of n, or a built-in strategy by its name. The result is true only for a pass.

    The function may return or yield every solution, or return their number, or return one solution or None.
    A board may be a list of columns, rows such as ".Q..", a grid, or (row, column) pairs, also in NumPy.

    Args:
        sizes: Those that it must answer. By default that is n = 4 to 8, and it is tried from 1 to 12.
        timeout: The seconds that one call may take, which are 10 by default.
        incomplete: It looks for one solution and may miss it, as a local search does.
        repeat: How often at least each size is asked for, to catch a rare fault.

    >>> verify(lambda n: [[1, 3, 0, 2]], sizes=[4]).verdict
    'wrong answer'
    """
    names, functions = _arguments.solvers([solver], bool(incomplete))
    with _calls.serving(functions):
        verdict, right, fails_at, text, html = _native.verify(
            names, functions, _arguments.sizes(sizes), timeout, repeat
        )
    exception = functions[0].exceptions.get(fails_at) if functions and fails_at is not None else None
    return Verification(verdict, right, fails_at, exception, text, html)


def assert_solves(
    solver: Solver,
    sizes: Sizes = None,
    *,
    timeout: float | None = None,
    incomplete: bool = False,
    repeat: int = 1,
) -> None:
    """Raise `AssertionError` with the explanation, unless `verify` passes it. It is all that a test needs."""
    __tracebackhide__ = True
    result = verify(solver, sizes, timeout=timeout, incomplete=incomplete, repeat=repeat)
    if not result:
        raise AssertionError(str(result)) from result.exception


def bench(
    *solvers: Solver,
    sizes: Sizes = None,
    timeout: float | None = None,
    incomplete: bool = False,
    budget: float | None = None,
    rounds: int | None = None,
    seeds: int | None = None,
) -> Benchmark:
    """Time functions and built-in strategies against each other, on one thread, with every answer checked.

    If no strategy is named, all that suit take part. They do the most that all can: list, count or find one
    solution. A function that is wrong is not ranked.

    Args:
        sizes: By default n = 6 to 12, or 8 to 24 for finding one solution.
        timeout: The seconds that one run may take. A solver that overruns is left out of larger sizes.
        incomplete: As for `verify`.
        budget: The seconds for further samples, after everything has run once. The default is 12.
        rounds: In place of a budget, the number of samples of everything.
        seeds: In place of either, the number of single runs of a search that may fail.
    """
    if sum(amount is not None for amount in (budget, rounds, seeds)) > 1:
        raise ValueError("give only one of budget, rounds and seeds")
    names, functions = _arguments.solvers(solvers, bool(incomplete))
    with _calls.serving(functions):
        return Benchmark(
            _native.bench(names, functions, _arguments.sizes(sizes), timeout, (budget, rounds, seeds))
        )


def trace(
    strategy: str | Iterable[str],
    n: SupportsIndex,
    *,
    queens: Squares = None,
    blocked: Squares = None,
    max_steps: int = _native.USUAL_STEPS,
) -> Trace:
    """The search of a built-in strategy, step by step. A list of several plays them side by side.

    >>> print(trace("naive", 4, max_steps=2))  # doctest: +ELLIPSIS
    naive on n = 4...
    """
    return Trace(*_native.trace(_arguments.names(strategy), _arguments.puzzle(n, queens, blocked), max_steps))
