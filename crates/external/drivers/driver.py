"""Serves a LeetCode-style Python file over the plug-in protocol.

Usage: driver.py COPY NAME, where COPY holds the source in UTF-8 and NAME is the user's path.
"""

from __future__ import annotations

import json
import linecache
import os
import sys
import time
import traceback
import types
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TextIO

METHODS = {"list": "solveNQueens", "count": "totalNQueens"}

# What the judge imports. The order keeps `Counter` from `collections` and the built-in `pow`.
MODULES = (
    "typing string re datetime collections heapq bisect copy math random statistics itertools functools "
    "operator io sys json"
)
PRELUDE = "".join(f"from {module} import *\n" for module in f"{MODULES} builtins".split())
PRELUDE += "import " + ", ".join(f"{MODULES} time".split())
# The judge's "Python" is Python 2, and this is what most of its solutions need of that.
PRELUDE += "\nxrange = range"


def take_standard_streams() -> tuple[TextIO, TextIO]:
    """Keep the pipes for the protocol. The user's code reads nothing and prints into the void."""
    requests = os.fdopen(os.dup(0), "r", encoding="utf-8")
    replies = os.fdopen(os.dup(1), "w", encoding="utf-8", errors="replace")
    void = os.open(os.devnull, os.O_RDWR)
    os.dup2(void, 0)
    os.dup2(void, 1)
    return requests, replies


def load(copy: str, name: str) -> dict[str, Any]:
    """Run the file as a module, so that its `__main__` block stays out of it."""
    with open(copy, encoding="utf-8") as file:
        source = file.read()
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    module = sys.modules["solution"] = types.ModuleType("solution")
    sys.path.append(os.path.dirname(os.path.abspath(name)))
    exec(PRELUDE, vars(module))
    module.__name__ = "solution"
    exec(compile(source, name, "exec"), vars(module))
    return vars(module)


def find(names: dict[str, Any], method: str) -> Callable[[int], object] | None:
    solution = names.get("Solution")
    if solution is not None and hasattr(solution, method):
        return lambda n: getattr(solution(), method)(n)
    return names.get(method)


def plain(value: object) -> object:
    """What JSON can say of a NumPy array or number, a deque, or any other object."""
    if hasattr(value, "tolist"):
        return value.tolist()
    return list(value) if isinstance(value, Sequence) else repr(value)


def encode(value: object) -> str:
    return json.dumps(value, default=plain)


def answer(task: str, function: Callable[[int], object], n: int, replies: TextIO) -> None:
    start = time.perf_counter_ns()
    result = function(n)
    if task == "list" and isinstance(result, (Iterator, set, frozenset, deque)):
        replies.write(f"misshapen it returned a {type(result).__name__}, not a list\n")
        result = list(result)
    replies.write(f"time {time.perf_counter_ns() - start}\n")
    if task == "list" and isinstance(result, (list, tuple)):
        replies.writelines(f"rows {encode(board)}\n" for board in result)
    else:
        replies.write(f"returned {encode(result)}\n")
    replies.write("done\n")


def serve(copy: str, name: str) -> None:
    requests, replies = take_standard_streams()
    sys.setrecursionlimit(20_000)
    names = load(copy, name)
    functions = {task: function for task, method in METHODS.items() if (function := find(names, method))}
    print("queens-plugin 1", "tasks " + " ".join(functions), "ready", sep="\n", file=replies, flush=True)
    n = 0
    for request in requests:
        word, _, value = request.strip().partition(" ")
        if word == "size":
            n = int(value)
        else:
            answer(word, functions[word], n, replies)
            replies.flush()


def main() -> None:
    try:
        serve(sys.argv[1], sys.argv[2])
    except Exception as error:
        frames = error.__traceback__
        while frames and frames.tb_frame.f_code.co_filename == __file__:
            frames = frames.tb_next
        traceback.print_exception(type(error), error, frames)
        sys.exit(1)


if __name__ == "__main__":
    main()
