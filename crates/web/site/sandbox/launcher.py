"""Runs a command line of `python3` inside an interpreter that is already running, and then tidies up.

Pyodide takes a second or two to start, and a verdict may take a hundred runs. So they share the compiled code
of the standard library and the modules that Pyodide itself needs, and little else.
"""

from __future__ import annotations

import atexit
import builtins
import functools
import gc
import importlib
import io
import json
import os
import sys
import zipimport
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import TracebackType
from typing import Any

# A descriptor above all that a program is likely to open.
SPARE = 200
INPUT = Path("/tmp/input")
# To print all the frames of an endless recursion would take a second for each run.
FRAMES_AT_EACH_END = 500

# Each run imports its modules afresh, since some have a state. Only compiling them takes long.
vars(zipimport).update(_get_module_code=functools.cache(vars(zipimport)["_get_module_code"]))
for stateful in ("logging", "random"):
    sys.modules.pop(stateful, None)


class Requests(io.RawIOBase):
    """Input that is still to come. Python is suspended meanwhile, which a read of descriptor 0 cannot do."""

    def __init__(self, read: Callable[[], object]) -> None:
        self.wait: Callable[[], str] = lambda: importlib.import_module("pyodide.ffi").run_sync(read())
        self.rest = b""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self.rest = self.rest or self.wait().encode()
        taken, self.rest = self.rest[: len(buffer)], self.rest[len(buffer) :]
        buffer[: len(taken)] = taken
        return len(taken)


@contextmanager
def own_process() -> Iterator[None]:
    """Undo what a program does to the interpreter."""
    spaces: list[dict[str, Any]] = [vars(sys), vars(builtins)]
    before = [dict(space) for space in spaces]
    modules, variables, limit = dict(sys.modules), dict(os.environ), sys.getrecursionlimit()
    sys.path, sys.meta_path = list(sys.path), list(sys.meta_path)
    for descriptor in range(3):
        os.dup2(descriptor, SPARE + descriptor)
    try:
        yield
    finally:
        for space, saved in zip(spaces, before):
            space.update(saved)
            for name in space.keys() - saved.keys():
                del space[name]
        sys.settrace(None)
        sys.setprofile(None)
        sys.setrecursionlimit(limit)
        gc.enable()
        for name, module in list(sys.modules.items()):
            if name not in modules and hasattr(module, "__file__"):
                del sys.modules[name]
        sys.modules.update(modules)
        os.environ.clear()
        os.environ.update(variables)
        for descriptor in range(3):
            os.dup2(SPARE + descriptor, descriptor)
        os.closerange(3, SPARE)


def open_streams(text: str) -> None:
    INPUT.write_text(text, encoding="utf-8")
    os.dup2(os.open(INPUT, os.O_RDONLY), 0)
    for descriptor, name in enumerate(["stdin", "stdout", "stderr"]):
        # A program may close these, so each gets its own. What it prints shows even if it then hangs.
        mode, by_lines = ("w", 1) if descriptor else ("r", -1)
        stream = open(descriptor, mode, by_lines, encoding="utf-8", closefd=False)  # noqa: SIM115
        vars(sys).update({name: stream, f"__{name}__": stream})


def execute(words: list[str], requests: io.TextIOBase | None) -> None:
    script = next((word for word in words if word.startswith("/")), None)
    if "--version" in words:
        print("Python", sys.version.split()[0])
    if script is None:
        return
    sys.argv = words[words.index(script) :]
    sys.path[0] = os.path.dirname(script)
    # The driver would take its requests from descriptor 0.
    is_served = requests is not None and script.endswith("queens_driver.py")
    names: dict[str, Any] = {"__name__": "queens_driver" if is_served else "__main__", "__file__": script}
    if requests and not is_served:
        sys.stdin = requests
    exec(compile(Path(script).read_bytes(), script, "exec", dont_inherit=True), names)
    if is_served:
        with open(os.dup(1), "w", encoding="utf-8") as replies:
            names["serve"](requests, replies)


def report(error: BaseException) -> None:
    """Have the program's hook print `error`, whose trace is very long if it is a RecursionError."""
    chain: list[TracebackType] = []
    link = error.__traceback__
    while link:
        if link.tb_frame.f_globals is not globals():
            chain.append(link)
        link = link.tb_next
    if len(chain) > 2 * FRAMES_AT_EACH_END:
        chain[FRAMES_AT_EACH_END].tb_next = chain[-FRAMES_AT_EACH_END]
    error = error.with_traceback(chain[0] if chain else None)
    sys.excepthook(type(error), error, error.__traceback__)
    # Python would free the links and their frames by recursion, for which a browser's stack is too small.
    for index in range(len(chain)):
        chain[index].tb_next = None
    while chain:
        chain.pop()


def status_of(error: BaseException) -> int:
    """Do as the interpreter does when a script ends with `error`."""
    if not isinstance(error, SystemExit):
        report(error)
    elif error.code is None or isinstance(error.code, int):
        return error.code or 0
    else:
        print(error.code, file=sys.stderr)
    return 1


def launch(command_json: str, read: Callable[[], object], guard_stack: Callable[[], None]) -> int:
    """Give the exit status. If the command has no `input`, that comes from `read`."""
    guard_stack()
    command = json.loads(command_json)
    requests = io.TextIOWrapper(io.BufferedReader(Requests(read))) if command["input"] is None else None
    with own_process():
        open_streams(command["input"] or "")
        sys.excepthook = sys.__excepthook__
        os.environ.update(command["variables"])
        folder = command["folder"] or "/tmp"
        os.makedirs(folder, exist_ok=True)
        os.chdir(folder)
        try:
            execute(command["words"], requests)
        except BaseException as error:
            return status_of(error)
        finally:
            atexit._run_exitfuncs()
            for stream in (sys.stdout, sys.__stdout__, sys.stderr, sys.__stderr__):
                with suppress(Exception):
                    stream.flush()  # type: ignore[union-attr]
    return 0
