"""Reports on the user's code as it runs: each of its calls, its values, or a profile.

The variable QUEENS_WATCH says which. The lines that are written are listed in the crate's documentation.
"""

from __future__ import annotations

import contextlib
import cProfile
import inspect
import json
import os
import re
import sys
import threading
from collections.abc import Iterator
from types import CodeType, FrameType
from typing import Any

from queens_tell import send, shown, whole_search
from queens_values import values


def name_of(code: CodeType, names: dict[str, Any]) -> str | None:
    """What a function is called. A comprehension, the body of a class and a passing lambda have no name."""
    if code.co_name == "<lambda>":
        functions = ((name, value) for name, value in names.items() if inspect.isfunction(value))
        return next((name for name, function in functions if function.__code__ is code), None)
    is_function = code.co_flags & inspect.CO_OPTIMIZED and not code.co_name.startswith("<")
    return code.co_name if is_function else None


def arguments(frame: FrameType) -> str:
    plain, rest, keywords, given = inspect.getargvalues(frame)
    names = [name for name in [*plain, rest, keywords] if name and name not in ("self", "cls")]
    return ", ".join(f"{name}={shown(given[name])}" for name in names if name in given)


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
    with whole_search():
        threading.setprofile(hook)
        sys.setprofile(hook)
        try:
            yield
        finally:
            sys.setprofile(None)
            sys.stderr = errors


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


def watching(file: str, names: dict[str, Any], source: str) -> contextlib.AbstractContextManager[None]:
    """Watch the code of `file`, which has this `source`, and whose top level has these `names`."""
    what = os.environ["QUEENS_WATCH"]
    if what == "values":
        return values(file, names, source)
    return {"calls": calls, "profile": profile}[what](file, names)
