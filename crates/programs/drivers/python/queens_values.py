"""Tells how the variables of the user's code change, line by line. It knows nothing of queens.

The lines that are written are listed in the module `trace::watch::log` of the crate `harness`.
"""

from __future__ import annotations

import binascii
import contextlib
import dis
import inspect
import json
import linecache
import marshal
import os
import re
import sys
import threading
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from types import CodeType, FrameType
from typing import Any

from queens_tell import send, shown, whole_search

SCALARS = (int, bool, str, float, type(None))
COLLECTIONS = (list, tuple, set, frozenset, dict, deque, bytearray)
CHANGING = re.compile(r"(STORE|DELETE)_(SUBSCR|SLICE|ATTR|GLOBAL|DEREF)")
CHANGERS = {"append", "pop", "popleft", "add", "remove", "discard", "insert", "extend", "update", "get"}
# A collection of more bytes than this is no board, so only its length is followed.
LARGE = 1 << 16
# Nor is one with more rows than this.
MOST_ROWS = 128
# The scope of the variables that belong to no one function: globals, closures, and the fields of `self`.
SHARED = ""
UNSET = object()


@dataclass
class Variable:
    number: int
    fingerprint: object = None
    is_large: bool = False


@dataclass
class Function:
    name: str
    # The number of the line before the first of its file.
    first_line: int
    # The scope and the name of each of its variables.
    variables: list[tuple[str, str]]
    # Whether it changes nothing and calls nothing of the user's, as a test for attacks does.
    is_idle: bool


def nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested(constant)


def fields(value: Any) -> dict[str, Any]:
    """What an object holds, with what its class holds for it."""
    owners = [value] if isinstance(value, type) else [type(value), value]
    found = {name: it for owner in owners for name, it in getattr(owner, "__dict__", {}).items()}
    return {name: it for name, it in found.items() if not name.startswith("__") and not callable(it)}


def plain(value: Any, depth: int = 3) -> Any:
    """The value in JSON's own types. An object is a list of its fields, with its numbers first."""
    if type(value) in SCALARS:
        return int(value) if type(value) is bool or (type(value) is float and value.is_integer()) else value
    if depth == 0:
        return None
    if hasattr(value, "tolist"):
        return plain(value.tolist(), depth)
    if isinstance(value, dict):
        return {"dict": [[plain(key, depth - 1), plain(it, depth - 1)] for key, it in value.items()]}
    if not isinstance(value, COLLECTIONS):
        own = getattr(value, "__dict__", {}).values()
        return [it for kind in (int, bool, str) for it in own if type(it) is kind] or None
    items = list(value) if {int, str}.issuperset(map(type, value)) else [plain(it, depth - 1) for it in value]
    return {"set": items} if isinstance(value, (set, frozenset)) else items


class Watcher:
    def __init__(self, file: str, folder: str, source: str) -> None:
        self.file, self.folder, self.source = file, os.path.join(folder, ""), source
        self.first_lines: dict[str, int] = {}
        self.lines = 0
        self.function_names: set[str] = set()
        self.global_names: dict[str, None] = {}
        self.own_modules: set[str] = set()
        self.functions: dict[CodeType, Function | None] = {}
        self.variables: dict[tuple[str, str], Variable] = {}
        self.values: dict[object, int] = {}
        # Each frame that has begun and not ended, the innermost last, and the line that it is on.
        self.frames: dict[FrameType, int] = {}
        self.changes: list[tuple[int, int | None]] = []

    def function(self, code: CodeType) -> Function | None:
        """What there is to know of the user's code. A comprehension is a part of its function."""
        file = code.co_filename
        is_own = file == self.file or (file.startswith(self.folder) and "site-packages" not in file)
        if not is_own or (code.co_name.startswith("<") and code.co_name not in ("<module>", "<lambda>")):
            return None
        if file not in self.first_lines:
            text = self.source if file == self.file else "".join(linecache.getlines(file))
            lines = text.split("\n")
            self.first_lines[file], self.lines = self.lines - 1, self.lines + len(lines)
            self.function_names.update(map("".join, re.findall(r"def\s+(\w+)|(\w+)\s*=\s*lambda", text)))
            send(f"file {json.dumps(['' if file == self.file else os.path.basename(file), lines])}")
        parts = list(nested(code))
        used = {name for part in parts for name in (*part.co_names, *part.co_freevars)}
        changes = (CHANGING.match(it.opname) for part in parts for it in dis.get_instructions(part))
        is_idle = used.isdisjoint(CHANGERS | self.function_names) and not any(changes)
        name = f"{code.co_name}:{code.co_firstlineno}"
        shared = (*code.co_cellvars, *code.co_freevars, "self")
        names = dict.fromkeys((*code.co_varnames, *code.co_cellvars, *code.co_freevars))
        self.global_names.update(dict.fromkeys(it for it in code.co_names if not it.startswith("__")))
        variables = [(SHARED if it in shared else name, it) for it in names]
        return Function(name, self.first_lines[file], variables, is_idle)

    def enter(self, frame: FrameType, _event: str, _value: object) -> Any:
        """The hook for each call, and for each time that a generator goes on."""
        code = frame.f_code
        if code not in self.functions:
            self.functions[code] = self.function(code)
        function = self.functions[code]
        if function is None or (function.is_idle and self.frames and code.co_name != "<module>"):
            return None
        if frame not in self.frames:
            self.own_modules.add(frame.f_globals.get("__name__", ""))
            line = function.first_line + max(1, code.co_firstlineno)
            caller = next(reversed(self.frames.values()), line)
            self.frames[frame] = line
            self.look(frame, "call", caller)
        return self.step

    def step(self, frame: FrameType, event: str, value: object) -> Any:
        """The hook for each line of a call, and for its end."""
        function = self.functions[frame.f_code]
        if function is None or frame not in self.frames or event == "exception":
            return self.step
        done, self.frames[frame] = self.frames[frame], function.first_line + (frame.f_lineno or 1)
        # A generator that only passes on what a deeper one yields is not where the search stands.
        is_generator = frame.f_code.co_flags & inspect.CO_GENERATOR
        if not is_generator or self.is_innermost(frame):
            self.look(frame, "line", done)
        if event == "return" and not (is_generator and value is not None):
            del self.frames[frame]
            if caller := next(reversed(self.frames), None):
                self.look(caller, "return", self.frames[caller])
        return self.step

    def is_innermost(self, frame: FrameType) -> bool:
        return frame is next(other for other in reversed(self.frames) if other.f_code is frame.f_code)

    def look(self, frame: FrameType, cause: str, line: int) -> None:
        """Tell what has changed among the variables that `frame` can see."""
        function = self.functions[frame.f_code]
        assert function
        own, module = frame.f_locals, frame.f_globals
        closure = frame.f_code.co_cellvars + frame.f_code.co_freevars
        visible = [(scope, name, own.get(name, UNSET)) for scope, name in function.variables]
        names = (name for name in self.global_names if name in module and name not in closure)
        visible += [(SHARED, name, module[name]) for name in names]
        for scope, name, value in visible:
            try:
                self.compare(scope, name, value)
            except Exception:
                # A value that cannot be looked at must not crash the program that holds it.
                continue
        if self.changes:
            moment = [cause, line, self.frames[frame], function.name, len(self.frames), self.changes]
            send(f"at {json.dumps(moment)}")
            self.changes = []

    def compare(self, scope: str, name: str, value: Any, depth: int = 2) -> None:
        kind = type(value)
        if kind is dict and depth and value and all(type(key) is str for key in value):
            for key, item in list(value.items())[:MOST_ROWS]:
                self.compare(scope, f"{name}[{key!r}]", item, depth - 1)
        elif kind in SCALARS or value is UNSET or isinstance(value, COLLECTIONS):
            self.update(scope, name, value)
        elif (value if kind is type else kind).__module__ in self.own_modules:
            for field, item in fields(value).items() if depth else ():
                self.compare(scope, f"{name}.{field}", item, depth - 1)
        elif kind.__module__ in ("numpy", "array") and hasattr(kind, "tolist"):
            self.update(scope, name, value.tolist())

    def update(self, scope: str, name: str, value: Any) -> None:
        variable = self.variables.get((scope, name))
        if variable is None:
            variable = self.variables[scope, name] = Variable(len(self.variables), fingerprint=UNSET)
            send(f"variable {json.dumps([scope, name])}")
        fingerprint = self.fingerprint(variable, value)
        if fingerprint == variable.fingerprint:
            return
        if value is not UNSET and fingerprint not in self.values:
            send(f"value {json.dumps(self.described(variable, value))}")
            self.values[fingerprint] = len(self.values)
        variable.fingerprint = fingerprint
        self.changes.append((variable.number, self.values.get(fingerprint)))

    @staticmethod
    def fingerprint(variable: Variable, value: Any) -> object:
        """Something small that differs if the value does. It is taken on every line, so it must be quick."""
        if value is UNSET or type(value) is int:
            return value
        if variable.is_large and isinstance(value, COLLECTIONS) and len(value) > MOST_ROWS:
            return id(value), len(value)
        try:
            data = marshal.dumps(value, 2)
        except ValueError:
            data = repr(plain(value)).encode()
        variable.is_large = len(data) > LARGE
        # In a browser a hash has 32 bits, and those of two boards are soon the same.
        return hash(data), binascii.crc32(data)

    @staticmethod
    def described(variable: Variable, value: Any) -> list[object]:
        rows = [id(it) for it in value if type(it) is list] if isinstance(value, (list, tuple, deque)) else []
        is_small = not variable.is_large and len(rows) <= MOST_ROWS
        data = json.dumps(plain(value) if is_small else None, separators=(",", ":"))
        return [shown(value), data, len(set(rows)) < len(rows)]


@contextlib.contextmanager
def values(file: str, names: dict[str, Any], source: str) -> Iterator[None]:
    watcher = Watcher(file, os.path.dirname(names["__file__"]), source)
    with whole_search():
        threading.settrace(watcher.enter)
        sys.settrace(watcher.enter)
        try:
            yield
        finally:
            sys.settrace(None)
