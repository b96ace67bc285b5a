"""How a watched run tells of itself: in marked lines, with its values in brief."""

from __future__ import annotations

import contextlib
import os
import re
import reprlib
import sys
import threading
from collections.abc import Iterator
from typing import Any

MARK = "\x1e"
REPORTS = os.dup(1)
MOST_CHARACTERS = 120

BRIEF = reprlib.Repr()
BRIEF.maxlist = BRIEF.maxtuple = BRIEF.maxset = BRIEF.maxdict = BRIEF.maxdeque = BRIEF.maxarray = 16
BRIEF.maxstring = BRIEF.maxother = MOST_CHARACTERS
BRIEF.maxlevel = 3


def send(line: str) -> None:
    """Write a line of our own, after all that the user's code has printed."""
    if sys.__stdout__ and not sys.__stdout__.closed:
        sys.__stdout__.flush()
    os.write(REPORTS, f"{MARK}{line}\n".encode(errors="replace"))


@contextlib.contextmanager
def whole_search() -> Iterator[None]:
    """Say where the search begins and where it ends."""
    send("begin")
    try:
        yield
    finally:
        # A program may leave its search to a thread, for the sake of a larger stack.
        for thread in threading.enumerate():
            if thread is not threading.current_thread() and not thread.daemon:
                thread.join()
        send("end")


def as_grid(value: Any) -> str | None:
    """The rows of a square of single characters, digits or truth values, as far as they will be shown."""
    if not isinstance(value, list) or not 1 < len(value) <= 64:
        return None
    rows = []
    for row in value[: MOST_CHARACTERS // len(value) + 1]:
        if not isinstance(row, (list, str)) or len(row) != len(value):
            return None
        rows.append("".join(str(int(cell) if type(cell) is bool else cell) for cell in row))
        if len(rows[-1]) != len(value):
            return None
    return f"[{' '.join(row.replace(' ', '_') for row in rows)}]"


def shown(value: Any) -> str:
    try:
        noise = r"(?: object| instance)? at 0x\w+|__(?:main|solution)__\."
        text = as_grid(value) or re.sub(noise, "", BRIEF.repr(value))
    except Exception:
        text = f"<{type(value).__name__}>"
    text = re.sub(r"\s*[\n\x1e]\s*", " ", text)
    return text if len(text) <= MOST_CHARACTERS else text[: MOST_CHARACTERS - 1] + "…"
