"""The many ways to write squares, sizes and solvers, reduced to one."""

from __future__ import annotations

import itertools
import reprlib
from collections.abc import Iterable
from typing import Any

from . import _native
from ._calls import Function


def puzzle(n: object, queens: object, blocked: object) -> _native.Puzzle:
    return _native.Puzzle(n, squares("queens", queens), squares("blocked", blocked))


def squares(name: str, given: object) -> list[str]:
    """Each square as the command line takes it."""
    advice = f'give {name} as a list of squares, such as ["b4", "d5"] or [(4, 1), (3, 3)]'

    def square(one: Any) -> str:
        try:
            return one if isinstance(one, str) else "{:d},{:d}".format(*pair(one))
        except (TypeError, ValueError):
            raise TypeError(f"{reprlib.repr(one)} is no square: {advice}") from None

    if given is None:
        return []
    if not isinstance(given, Iterable):
        raise TypeError(f"{advice}, not {reprlib.repr(given)}")
    return [given] if isinstance(given, str) else [square(one) for one in given]


def pair(both: Iterable[object]) -> tuple[object, object]:
    row, column = both
    return row, column


def sizes(given: object) -> list[object]:
    """The empty list stands for the usual sizes."""
    if given is None:
        return []
    if isinstance(given, str) or not isinstance(given, Iterable):
        return [given]
    listed = list(itertools.islice(given, _native.MOST_SIZES + 1))
    if not 0 < len(listed) <= _native.MOST_SIZES:
        raise ValueError(
            f"give 1 to {_native.MOST_SIZES} sizes, such as range(4, 9), not {reprlib.repr(given)}"
        )
    return listed


def solvers(given: Iterable[object], incomplete: bool) -> tuple[list[str], list[Function]]:
    """The names of strategies, and the functions."""
    names: list[str] = []
    functions: list[Function] = []
    for solver in given:
        if isinstance(solver, str):
            names.append(solver)
        elif callable(solver) and not isinstance(solver, type):
            functions.append(Function(solver, incomplete))
        else:
            raise TypeError(
                "a solver is a function of n, such as `mine` or `Solution().solveNQueens`, "
                f'or a name such as "dlx", not {reprlib.repr(solver)}'
            )
    return names, functions


def names(given: object) -> list[str]:
    listed: list[Any] = [given] if isinstance(given, str) or not isinstance(given, Iterable) else list(given)
    if not listed or not all(isinstance(name, str) for name in listed):
        raise TypeError(
            f'give the name of a built-in strategy, such as "naive", not {reprlib.repr(given)}; '
            "`queens trace 4 mine.py` shows the search in a file of your own"
        )
    return listed
