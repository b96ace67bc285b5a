"""What a function keeps outside its own locals.

A file gets a fresh process whenever it needs one. A function cannot, so this undoes the two things that would
otherwise be held against a right one: a cache, and a search that was ended half-way.
"""

from __future__ import annotations

import contextlib
import functools
import itertools
import pickle
from collections import deque
from collections.abc import Callable, Iterator
from types import CodeType, FunctionType, MethodType
from typing import Any, NamedTuple

# A larger collection is data, and no board.
LARGEST_KEPT = 10_000


class Variable(NamedTuple):
    get: Callable[[], Any]
    set: Callable[[Any], object]


class Saved(NamedTuple):
    variable: Variable
    value: Any
    content: bytes


class State:
    """The caches and variables that a function, and the code of its module that it names, can reach."""

    def __init__(self, function: object) -> None:
        self._caches: list[Any] = []
        self._saved: list[Saved] = []
        self._has_finished = False
        self._is_half_way = False
        seen: dict[int, object] = {}
        waiting = [function]
        while waiting:
            thing = waiting.pop()
            if id(thing) not in seen:
                seen[id(thing)] = thing
                waiting.extend(self._explore(thing))

    def begin(self) -> None:
        for cache in self._caches:
            cache.cache_clear()
        self._is_half_way = True

    def finish(self) -> None:
        """A variable that a whole call leaves as it found it, such as a board, is only scratch space."""
        self._is_half_way = False
        if not self._has_finished:
            self._saved = [it for it in self._saved if content_of(it.variable) == it.content]
        self._has_finished = True

    def mend(self) -> None:
        """Puts the scratch space back if the last call did not finish. A log or a tally is left alone."""
        if self._is_half_way and self._has_finished:
            for variable, value, content in self._saved:
                if content_of(variable) != content:
                    refill(value, pickle.loads(content))
                    variable.set(value)
        self._is_half_way = False

    def _explore(self, thing: object) -> Iterator[object]:
        """Saves the variables of `thing`, and gives what they lead to."""
        if has_cache(thing):
            self._caches.append(thing)
        yield from wrapped_by(thing)
        module = module_of(thing)
        for variable in variables_of(thing):
            value = value_of(variable)
            if (content := content_of(variable)) is not None:
                self._saved.append(Saved(variable, value, content))
            elif module_of(value) == module != "builtins" or is_decorated_by(thing, value):
                yield value


def has_cache(thing: object) -> bool:
    return hasattr(type(thing), "cache_clear")


def module_of(thing: object) -> object:
    is_code = isinstance(thing, (type, FunctionType)) or has_cache(thing)
    return getattr(thing if is_code else type(thing), "__module__", None)


def is_decorated_by(wrapper: object, function: object) -> bool:
    cells = wrapper.__closure__ or () if isinstance(wrapper, FunctionType) else ()
    return isinstance(function, FunctionType) and any(value_of(in_cell(it)) is function for it in cells)


def wrapped_by(thing: object) -> list[object]:
    if isinstance(thing, MethodType):
        return [thing.__func__, thing.__self__]
    if isinstance(thing, functools.partial):
        return [thing.func]
    if has_cache(thing):
        return [getattr(thing, "__wrapped__", None)]
    if isinstance(thing, type):
        return [getattr(member, "__func__", member) for member in vars(thing).values() if is_method(member)]
    return [] if isinstance(thing, FunctionType) else [type(thing)]


def is_method(member: object) -> bool:
    return isinstance(member, (FunctionType, staticmethod, classmethod)) or has_cache(member)


def variables_of(thing: object) -> Iterator[Variable]:
    if isinstance(thing, FunctionType):
        used = set(names_in(thing.__code__)) & thing.__globals__.keys()
        yield from (in_dict(thing.__globals__, name) for name in used)
        yield from map(in_cell, thing.__closure__ or ())
        defaults = dict(enumerate(thing.__defaults__ or ()))
        yield from (in_dict(defaults, index) for index in defaults)
    elif not has_cache(thing):
        names = [name for name in getattr(thing, "__dict__", ()) if not name.startswith("__")]
        for name in names:
            yield Variable(functools.partial(vars(thing).get, name), functools.partial(setattr, thing, name))


def names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from names_in(constant)


def in_dict(names: dict[Any, Any], name: object) -> Variable:
    return Variable(functools.partial(names.get, name), functools.partial(names.__setitem__, name))


def in_cell(cell: object) -> Variable:
    name = "cell_contents"
    return Variable(functools.partial(getattr, cell, name), functools.partial(setattr, cell, name))


def value_of(variable: Variable) -> Any:
    # A closure's variable may not be set yet.
    with contextlib.suppress(ValueError):
        return variable.get()
    return None


def content_of(variable: Variable) -> bytes | None:
    """Its value as bytes, if that is a number or a small collection of plain values."""
    value = value_of(variable)
    is_array = type(value).__name__ == "ndarray" and value.dtype.kind in "biuf"
    is_plain = value.size <= LARGEST_KEPT if is_array else is_plain_value(value, depth=2)
    return pickle.dumps(value) if is_plain else None


def is_plain_value(value: Any, depth: int) -> bool:
    if type(value) not in (list, tuple, set, dict, deque, bytearray):
        return type(value) in (int, bool, str)
    parts = itertools.chain(value, value.values()) if type(value) is dict else value
    return depth > 0 and len(value) <= LARGEST_KEPT and all(is_plain_value(it, depth - 1) for it in parts)


def refill(value: Any, old: Any) -> None:
    """Gives `value` its `old` content in place, since other names may stand for it too."""
    if isinstance(value, (set, dict, deque)):
        value.clear()
        (value.extend if isinstance(value, deque) else value.update)(old)
    elif hasattr(value, "__setitem__"):
        value[:] = old
