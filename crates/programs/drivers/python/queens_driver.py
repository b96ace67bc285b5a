"""Serves the functions of a Python file over the plug-in protocol."""

from __future__ import annotations

import inspect
import json
import os
import sys
import time
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import Any, TextIO

import queens_load
from queens_json import encode

if queens_load.IS_WATCHED:
    from queens_watch import watching

MARK = "\x1e"
MODULE = "__solution__"
FIELD = os.environ.get("QUEENS_FIELD")

# What the judge imports. The order keeps `Counter` from `collections` and the built-in `pow`.
JUDGES_MODULES = (
    "typing string re datetime collections heapq bisect copy math random statistics itertools functools "
    "operator io sys json array"
)


def judges_names(source: str) -> dict[str, object]:
    names: dict[str, object] = {}
    for module in [*JUDGES_MODULES.split(), "builtins"]:
        exec(f"from {module} import *", names)
    for module in [*JUDGES_MODULES.split(), "time"]:
        # `array`, `bisect` and `copy` are functions as well as modules.
        if module not in names or f"{module}." in source:
            names[module] = __import__(module)
    return names


def accepts(function: Callable[..., object], *arguments: object) -> bool:
    try:
        inspect.signature(function).bind(*arguments)
    except (TypeError, ValueError):
        return False
    return True


def method(owner: type, name: str) -> Callable[[int], object]:
    """A call of the method on a fresh object. The constructor or the method, or both, may take n."""
    function: Callable[..., object] = getattr(owner, name)
    if isinstance(inspect.getattr_static(owner, name), (staticmethod, classmethod)):
        return function
    if accepts(owner, "n") and accepts(function, "self"):
        return lambda n: call(owner(n), name)
    if accepts(owner, "n") and not accepts(owner):
        return lambda n: call(owner(n), name, n)
    return lambda n: call(owner(), name, n)


def call(owner: object, name: str, *arguments: int) -> object:
    """What a method returns, or else what `QUEENS_FIELD` asks for."""
    if FIELD is None:
        return getattr(owner, name)(*arguments)
    before = fields(owner) if FIELD == "*" else {}
    getattr(owner, name)(*arguments)
    if FIELD != "*":
        return getattr(owner, FIELD)
    return " ".join(field for field, value in fields(owner).items() if before.get(field) != value)


def fields(owner: object) -> dict[str, str]:
    """The numbers and collections in an object and its class, as text."""
    values = {name: inspect.getattr_static(owner, name) for name in dir(owner) if not name.startswith("__")}
    return {name: repr(it) for name, it in values.items() if type(it) is int or isinstance(it, Collection)}


def find(defined: dict[str, Any], name: str) -> Callable[[int], object] | None:
    """The method of `Solution`, or else the function, or else the method of another class of the file."""
    if name in dir(defined.get("Solution")):
        return method(defined["Solution"], name)
    function = defined.get(name)
    if isinstance(function, type):
        return lambda n: call(object.__new__(function), "__init__", n)
    if callable(function):
        return lambda n: function(n)
    classes = (value for value in defined.values() if isinstance(value, type) and value.__module__ == MODULE)
    return next((method(owner, name) for owner in classes if name in dir(owner)), None)


def answer(
    task: str, function: Callable[[int], object], n: int, watch: AbstractContextManager[None]
) -> Iterator[str]:
    with watch:
        start = time.perf_counter_ns()
        result = returned = function(n)
        if isinstance(result, Iterator):
            # Each board is copied as it comes, since a generator may go on to change it.
            result = [json.loads(encode(board)) for board in result]
        elapsed = time.perf_counter_ns() - start
    if task == "list" and isinstance(returned, (Iterator, set, frozenset, deque)):
        yield f"misshapen it returned a {type(returned).__name__}, not a list"
    yield f"time {elapsed}"
    result = result.tolist() if hasattr(result, "tolist") else result
    if task == "list" and isinstance(result, (list, tuple, set, frozenset, deque)):
        yield from (f"rows {encode(board)}" for board in result)
    else:
        yield f"returned {encode(result)}"
    yield "done"


def send(lines: Iterable[str], replies: TextIO) -> None:
    """Write lines of the protocol, after all that the user's code has printed."""
    marked = [f"{MARK}{line}\n" for line in lines]
    for stream in (sys.__stdout__, sys.stdout):
        if stream and not getattr(stream, "closed", False):
            stream.flush()
    replies.writelines(marked)
    replies.flush()


def serve(requests: TextIO, replies: TextIO) -> None:
    wanted = {"count": sys.argv.pop(), "list": sys.argv.pop()}
    supplied = judges_names(queens_load.source())
    names = queens_load.load(MODULE, supplied)
    defined = {name: value for name, value in names.items() if value is not supplied.get(name)}
    functions = {task: function for task in ("list", "count") if (function := find(defined, wanted[task]))}
    send(["queens-plugin 1", " ".join(["tasks", *functions]), "ready"], replies)
    n = 0
    for request in requests:
        word, _, value = request.strip().partition(" ")
        if word == "size":
            n = int(value)
        else:
            is_watched = queens_load.IS_WATCHED
            watch = watching(sys.argv[0], names, queens_load.source()) if is_watched else nullcontext()
            send(answer(word, functions[word], n, watch), replies)


def main() -> None:
    with open(os.dup(0), encoding="utf-8") as requests, open(os.dup(1), "w", encoding="utf-8") as replies:
        # The user's code finds its standard input empty.
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        serve(requests, replies)


if __name__ == "__main__":
    main()
elif __name__ == "__mp_main__":
    # A worker that is not forked starts here, and must find the functions that it is sent.
    queens_load.load(MODULE, judges_names(queens_load.source()))
