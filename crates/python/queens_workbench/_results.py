"""What the functions of the module return. Each shows itself in a notebook."""

from __future__ import annotations

import html
import itertools
import json
from collections.abc import Iterator
from dataclasses import dataclass
from os import PathLike
from typing import Any, ClassVar, Tuple  # noqa: UP035, as Python 3.8 needs it for a base class

from . import _native


class Board(Tuple[int, ...]):  # noqa: UP006
    """A solution: the column of each row's queen, counted from 0, top row first.

    It is a tuple, and also equals the list of its columns.
    """

    __slots__ = ()
    _puzzle: ClassVar[_native.Puzzle | None] = None

    def __eq__(self, other: object) -> bool:
        return tuple.__eq__(self, tuple(other) if isinstance(other, list) else other)

    def __ne__(self, other: object) -> bool:
        return tuple.__ne__(self, tuple(other) if isinstance(other, list) else other)

    __hash__ = tuple.__hash__

    def __reduce__(self) -> tuple[type[Board], tuple[tuple[int, ...]]]:
        return Board, (tuple(self),)

    def _repr_svg_(self) -> str | None:
        return (self._puzzle or _native.Puzzle(len(self), [], [])).svg(self)


def boards_of(puzzle: _native.Puzzle) -> type[Board]:
    """The class of its solutions. That knows the constraints to draw, so a board need be only a tuple."""
    return Board if puzzle.is_free() else type("Board", (Board,), {"__slots__": (), "_puzzle": puzzle})


def unpacked(packed: bytes) -> Iterator[int]:
    """The columns of a board. Ctrl-C and other threads get their turn between the pieces of a huge one."""
    columns, piece = memoryview(packed).cast("I"), 1 << 16
    return itertools.chain.from_iterable(columns[at : at + piece] for at in range(0, len(columns), piece))


@dataclass(frozen=True, repr=False)
class Check:
    """Whether a board is a solution. It is true only if so."""

    reason: str | None
    """Why it is not one, or None."""
    _drawing: str
    _svg: str | None

    def __bool__(self) -> bool:
        return self.reason is None

    def _sentence(self) -> str:
        return "a solution" if self else f"no solution: {self.reason}"

    def __repr__(self) -> str:
        return f"{self._sentence()}\n{self._drawing}".rstrip()

    def _repr_html_(self) -> str:
        return f"<div><pre>{html.escape(self._sentence())}</pre>{self._svg or ''}</div>"


@dataclass(frozen=True, repr=False)
class Verification:
    """What `verify` found. It is true only for a pass, and prints as the explanation."""

    verdict: str
    """As the command line says it: "pass", "wrong answer", "crash", "timeout", "partial" and so on."""
    sizes: list[int]
    """The sizes that it answered rightly."""
    fails_at: int | None
    """The size that shows its fault, if one does."""
    exception: BaseException | None
    """What it raised there, if anything."""
    _text: str
    _html: str

    def __bool__(self) -> bool:
        return self.verdict == "pass"

    def __repr__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        return self._html


class Benchmark:
    """What `bench` found. Iterating over it gives its records, so `pandas.DataFrame` takes it as it is."""

    def __init__(self, results: _native.Results) -> None:
        self._results = results

    @property
    def records(self) -> list[dict[str, Any]]:
        """A dict for each solver at each size, with the columns of `queens bench --format csv`."""
        records = [dict(pairs) for pairs in json.loads(self._results.records())]
        # JSON has a count as text, since other languages round a large one.
        return [{**record, "count": record["count"] and int(record["count"])} for record in records]

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return iter(self.records)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the file that `queens report` reads. It replaces no file of another kind."""
        self._results.save(path)

    def __repr__(self) -> str:
        return self._results.text()

    def _repr_html_(self) -> str:
        return self._results.html()


@dataclass(frozen=True, repr=False)
class Trace:
    """The steps of a search. It prints as a line for each, and in a notebook it is the player."""

    _text: str
    html: str
    """The player, as a page that needs nothing but itself."""

    def __str__(self) -> str:
        return self._text.rstrip()

    def __repr__(self) -> str:
        return f"<Trace of {len(self._text.splitlines())} lines, which print() shows>"

    def _repr_html_(self) -> str:
        return (
            '<iframe title="A search, step by step" sandbox="allow-scripts" '
            'style="width: 100%; height: 720px; border: 0; resize: vertical" '
            f'srcdoc="{html.escape(self.html)}"></iframe>'
        )
