"""Reports on the user's code as it runs: each of its calls, or a profile.

The variable QUEENS_WATCH says which. The lines that are written are listed in the crate's documentation.
"""

from __future__ import annotations

import contextlib
import cProfile
import inspect
import json
import os
import re
import reprlib
import sys
import threading
from collections.abc import Iterator
from types import CodeType, FrameType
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


def is_grid(value: Any) -> bool:
    """Whether it is a square of single characters or digits."""

    def is_row(row: object) -> bool:
        cells = row if isinstance(row, (list, str)) and len(row) == len(value) else [None]
        return all(type(cell) in (str, int) and len(str(cell)) == 1 for cell in cells)

    return isinstance(value, list) and 1 < len(value) <= 64 and all(map(is_row, value))


def shown(value: Any) -> str:
    try:
        if is_grid(value):
            text = f"[{' '.join(''.join(map(str, row)) for row in value)}]"
        else:
            text = re.sub(r"(?: object| instance)? at 0x\w+|__(?:main|solution)__\.", "", BRIEF.repr(value))
    except Exception:
        text = f"<{type(value).__name__}>"
    text = re.sub(r"\s*[\n\x1e]\s*", " ", text)
    return text if len(text) <= MOST_CHARACTERS else text[: MOST_CHARACTERS - 1] + "…"


def name_of(code: CodeType, names: dict[str, Any]) -> str | None:
    """What a function is called. A comprehension, the body of a class and a passing lambda have no name."""
    if code.co_name == "<lambda>":
        functions = ((name, value) for name, value in names.items() if inspect.isfunction(value))
        return next((name for name, function in functions if function.__code__ is code), None)
    is_function = code.co_flags & inspect.CO_OPTIMIZED and not code.co_name.startswith("<")
    return code.co_name if is_function else None


def arguments(frame: FrameType) -> str:
    plain, rest, keywords, values = inspect.getargvalues(frame)
    names = [name for name in [*plain, rest, keywords] if name and name not in ("self", "cls")]
    return ", ".join(f"{name}={shown(values[name])}" for name in names if name in values)


@contextlib.contextmanager
def calls(file: str, names: dict[str, Any]) -> Iterator[None]:
    def hook(frame: FrameType, event: str, value: object) -> None:
        code = frame.f_code
        if event not in ("call", "return") or code.co_filename != file or not (name := name_of(code, names)):
            return
        is_generator = code.co_flags & inspect.CO_GENERATOR
        if event == "return":
            verb = "yields" if is_generator else "returns"
            send("leave" if value is None else f"leave {verb} {shown(value)}")
        elif is_generator and not frame.f_trace_lines:
            send(f"resume {name}")
        else:
            # Only debuggers read this flag. It marks a generator that has begun.
            frame.f_trace_lines = not is_generator
            send(f"call {name}({arguments(frame)})")

    errors, sys.stderr = sys.stderr, sys.stdout
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(line_buffering=True)
    send("begin")
    threading.setprofile(hook)
    sys.setprofile(hook)
    try:
        yield
    finally:
        sys.setprofile(None)
        sys.stderr = errors
        # A program may leave its search to a thread, for the sake of a larger stack.
        for thread in threading.enumerate():
            if thread is not threading.current_thread() and not thread.daemon:
                thread.join()
        send("end")


def functions(entries: list[Any], file: str, names: dict[str, Any]) -> list[dict[str, Any]]:
    """Each function of the `file` with its own time, and each that they call elsewhere with all of its."""
    own = [entry for entry in entries if entry.code.co_filename == file]
    parents = {part: it.code for it in own for part in it.code.co_consts if isinstance(part, CodeType)}
    found: dict[CodeType, dict[str, Any]] = {}

    def record(code: CodeType, name: str) -> dict[str, Any]:
        is_own, is_generator = code.co_filename == file, bool(code.co_flags & inspect.CO_GENERATOR)
        blank = {"name": name, "calls": 0, "share": 0.0, "own": is_own, "recursive": False}
        return found.setdefault(code, {**blank, "generator": is_generator})

    for entry in own:
        code = entry.code
        while not name_of(code, names) and code in parents:
            code = parents[code]
        function = record(code, name_of(code, names) or "the top level")
        function["share"] += entry.inlinetime
        if code is entry.code:
            function.update(calls=entry.callcount, recursive=entry.reccallcount > 0)
        for call in entry.calls or []:
            if re.search(r"\b(threading\.py$|multiprocessing|concurrent.futures)", call.code.co_filename):
                # The work is done where the profiler does not look.
                return []
            if call.code.co_filename != file:
                is_import = "importlib" in call.code.co_filename
                library = record(call.code, "import" if is_import else call.code.co_name)
                library["calls"] += call.callcount
                library["share"] += call.totaltime
    total = sum(function["share"] for function in found.values()) or 1.0
    return [{**function, "share": min(1.0, function["share"] / total)} for function in found.values()]


@contextlib.contextmanager
def profile(file: str, names: dict[str, Any]) -> Iterator[None]:
    profiler = cProfile.Profile(builtins=False)
    # Timing each `abs` and `len` would cost more than they do, so they count towards their callers.
    profiler.enable(builtins=False)
    try:
        yield
    finally:
        profiler.disable()
        send(f"profile {json.dumps(functions(profiler.getstats(), file, names))}")


def watching(file: str, names: dict[str, Any]) -> contextlib.AbstractContextManager[None]:
    """Watch the code of `file`, whose top level has these `names`."""
    return {"calls": calls, "profile": profile}[os.environ["QUEENS_WATCH"]](file, names)
