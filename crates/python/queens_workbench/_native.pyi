"""The compiled part, which is in `crates/python/src`. It checks every argument that has the type `object`."""

from collections.abc import Callable, Iterator, Sequence
from os import PathLike
from typing import final

from ._calls import Function
from ._results import Board

__all__ = [
    "MOST_SIZES",
    "USUAL_STEPS",
    "VERSION",
    "Puzzle",
    "Results",
    "Solutions",
    "bench",
    "encode",
    "size_of",
    "trace",
    "verify",
]

VERSION: str
MOST_SIZES: int
USUAL_STEPS: int

@final
class Puzzle:
    def __new__(cls, n: object, queens: Sequence[str], blocked: Sequence[str]) -> Puzzle: ...
    def is_free(self) -> bool: ...
    def count(self, unique: bool, timeout: object) -> int: ...
    def solve(self, timeout: object) -> bytes | None: ...
    def solutions(self, unique: bool, board: Callable[[tuple[int, ...]], Board]) -> Solutions: ...
    def check(self, json: str) -> tuple[str | None, str, str | None]: ...
    def svg(self, columns: Sequence[int]) -> str | None: ...

@final
class Solutions:
    def __iter__(self) -> Iterator[Board]: ...
    def __next__(self) -> Board: ...

@final
class Results:
    def text(self) -> str: ...
    def html(self) -> str: ...
    def records(self) -> str: ...
    def save(self, path: str | PathLike[str]) -> None: ...

def encode(value: object) -> str: ...
def size_of(json: str) -> int | None: ...
def verify(
    strategies: Sequence[str],
    functions: Sequence[Function],
    sizes: Sequence[object],
    timeout: object,
    repeat: object,
) -> tuple[str, list[int], int | None, str, str]: ...
def bench(
    strategies: Sequence[str],
    functions: Sequence[Function],
    sizes: Sequence[object],
    timeout: object,
    sampling: tuple[object, object, object],
) -> Results: ...
def trace(strategies: Sequence[str], puzzle: Puzzle, max_steps: object) -> tuple[str, str]: ...
