"""Calls the user's function for the library, and stops it when its time is up.

`src/function.rs` is the other half.
"""

from __future__ import annotations

import contextlib
import ctypes
import functools
import inspect
import signal
import threading
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping
from time import perf_counter_ns
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from ._native import encode

# A generator's boards are handed over in batches, which double up to this length.
LONGEST_BATCH = 1024
# A signal ends a sleep or a wait for input. This one does nothing if it comes late. Windows has none.
WAKE_UP: int | None = getattr(signal, "SIGURG", None)


class Batch(NamedTuple):
    """The next part of what a call gave, as JSON, and the time of the call so far."""

    nanoseconds: int
    elements: list[str]
    has_more: bool = False
    value: str | None = None
    trace: str | None = None
    is_out_of_memory: bool = False


class Function:
    """A function of n that the user has handed over."""

    def __init__(self, function: Callable[[int], object], incomplete: bool) -> None:
        inner: object = function
        while isinstance(inner, functools.partial):
            inner = inner.func
        self.name = str(getattr(inner, "__name__", type(inner).__name__))
        self.incomplete = incomplete
        self.is_in_judge_class = type(getattr(function, "__self__", None)).__name__ == "Solution"
        self.exceptions: dict[int, BaseException] = {}
        self._function = function
        self._caches = list(caches(inner, set()))
        self._has_fresh_object = self.is_in_judge_class and not parameters_of(type(self._owner()))
        if not takes_one_argument(function):
            raise TypeError(
                f"{self.name} cannot be called with n alone; hand over a function that can, "
                "such as `Solution().solveNQueens` or `lambda n: search(n, 0, [])`"
            )

    def _owner(self) -> object:
        return getattr(self._function, "__self__", None)

    def call(self, n: int) -> Call:
        return Call(self._batches(n))

    def _batches(self, n: int) -> Iterator[Batch]:
        try:
            yield from answer(self._fresh(), n)
        except MemoryError:
            yield Batch(0, [], is_out_of_memory=True)
        except (Exception, SystemExit) as error:
            frames = error.__traceback__
            while frames and frames.tb_frame.f_globals is globals():
                frames = frames.tb_next
            self.exceptions[n] = error.with_traceback(frames)
            trace = "".join(traceback.format_exception(type(error), error, frames))
            yield Batch(0, [], trace=trace.encode(errors="backslashreplace").decode())

    def _fresh(self) -> Callable[[int], object]:
        """The function as a new process would have it, as far as that can be arranged in this one."""
        for cache in self._caches:
            cache.cache_clear()
        if not self._has_fresh_object:
            return self._function
        # LeetCode makes an object for each call, and its solutions rely on that.
        method: Callable[[int], object] = getattr(type(self._owner())(), self.name)
        return method


def answer(function: Callable[[int], object], n: int) -> Iterator[Batch]:
    start = perf_counter_ns()
    result = function(n)
    elapsed = perf_counter_ns() - start
    result = result.tolist() if hasattr(result, "tolist") else result
    if isinstance(result, (str, Mapping)) or not isinstance(result, Iterable):
        yield Batch(elapsed, [], value=encode(result))
        return
    is_lazy = isinstance(result, Iterator)
    elements: list[str] = []
    length = 1 if is_lazy else LONGEST_BATCH
    start = perf_counter_ns()
    for element in result:
        elapsed += is_lazy * (perf_counter_ns() - start)
        # It is copied now, since a generator may go on to change it.
        elements.append(encode(element))
        if len(elements) == length:
            yield Batch(elapsed, elements, has_more=True)
            elements, length = [], min(2 * length, LONGEST_BATCH)
        start = perf_counter_ns()
    yield Batch(elapsed + is_lazy * (perf_counter_ns() - start), elements)


class Call:
    """One call of a function. It runs on the user's thread, and another thread may stop it."""

    class Stopped(BaseException):
        """Its time is up. Like Ctrl-C, this passes through `except Exception`."""

    def __init__(self, batches: Iterator[Batch]) -> None:
        self._batches = batches
        # The thread that runs it, or 0 while none does.
        self.thread = ctypes.c_ulong(0)

    def advance(self) -> Batch:
        self.thread.value = threading.get_ident()
        return next(self._batches)

    def settle(self) -> None:
        """Does nothing. An exception that was on its way to this thread arrives here."""

    def stop(self) -> None:
        stopped = type("Stopped", (Call.Stopped,), {})
        # This runs no Python code, so `thread` cannot change between being read and being used.
        throw = functools.partial(
            ctypes.pythonapi.PyThreadState_SetAsyncExc, self.thread, ctypes.py_object(stopped)
        )
        # A bare `except:` drops the exception. It is then thrown again at once, before the next `try` begins.
        stopped.__del__ = staticmethod(throw)  # type: ignore[attr-defined]
        throw()
        if (
            WAKE_UP
            and self.thread.value == threading.main_thread().ident
            and signal.getsignal(WAKE_UP) is wake
        ):
            signal.pthread_kill(threading.main_thread().ident or 0, WAKE_UP)


def wake(_number: int, _frame: object) -> None:
    """Does nothing, like `Call.settle`."""


@contextlib.contextmanager
def wakeable() -> Iterator[None]:
    """Lets `Call.stop` wake this thread, if it is the one that takes signals and ours is not in use."""
    is_main = threading.current_thread() is threading.main_thread()
    if not (WAKE_UP and is_main and signal.getsignal(WAKE_UP) == signal.SIG_DFL):
        yield
        return
    signal.signal(WAKE_UP, wake)
    try:
        yield
    finally:
        signal.signal(WAKE_UP, signal.SIG_DFL)


def parameters_of(function: Callable[..., object]) -> Mapping[str, inspect.Parameter]:
    return inspect.signature(function).parameters


def takes_one_argument(function: Callable[..., object]) -> bool:
    try:
        inspect.signature(function, follow_wrapped=False).bind(0)
    except TypeError:
        return False
    except ValueError:
        # A compiled function may not say what it takes.
        return True
    return True


def caches(function: object, seen: set[int]) -> Iterator[Any]:
    """What has a `functools.cache`, among `function` and the functions of its module that it may call."""
    function = getattr(function, "__func__", function)
    if id(function) in seen or not callable(function):
        return
    seen.add(id(function))
    if hasattr(type(function), "cache_clear"):
        yield function
        function = getattr(function, "__wrapped__", None)
    if not isinstance(function, FunctionType):
        return
    used = [function.__globals__.get(name) for name in names_in(function.__code__)]
    for cell in function.__closure__ or ():
        with contextlib.suppress(ValueError):
            used.append(cell.cell_contents)
    for other in used:
        if callable(other) and getattr(other, "__module__", None) == function.__module__:
            yield from caches(other, seen)


def names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from names_in(constant)
