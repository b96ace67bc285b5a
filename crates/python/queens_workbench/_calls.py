"""Calls the user's function for the library, and stops it when its time is up.

`src/function.rs` is the other half.
"""

from __future__ import annotations

import atexit
import contextlib
import copy
import ctypes
import functools
import inspect
import signal
import threading
import time
import traceback
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from time import perf_counter_ns
from typing import Any, NamedTuple

from ._native import encode
from ._state import State

# A generator's boards are handed over in batches, which double up to this length.
LONGEST_BATCH = 1024
# A signal ends a sleep or a wait for input. This one does nothing if it comes late. Windows has none.
WAKE_UP: int | None = getattr(signal, "SIGURG", None)

IN_USE: set[Function] = set()
EXITING = threading.Event()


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
        if not takes_one_argument(function):
            raise TypeError(
                f"{self.name} cannot be called with n alone; hand over a function that can, "
                "such as `Solution().solveNQueens` or `lambda n: search(n, 0, [])`"
            )
        if inspect.iscoroutinefunction(inner) or inspect.isasyncgenfunction(inner):
            raise TypeError(f"{self.name} is async; hand over `lambda n: asyncio.run({self.name}(n))`")
        self.incomplete = incomplete
        self.is_in_judge_class = type(getattr(function, "__self__", None)).__name__ == "Solution"
        self.exceptions: dict[int, BaseException] = {}
        self._state = State(function)
        self.last_call: Call | None = None
        self._function = function

    def call(self, n: int) -> Call:
        if EXITING.is_set():
            raise SystemExit
        self.release()
        self.last_call = Call(self._batches(n))
        return self.last_call

    def release(self) -> None:
        """Closes a generator that was left half-way, and puts back what an unfinished call has changed."""
        if self.last_call:
            self.last_call.batches.close()
        self._state.mend()

    def _batches(self, n: int) -> Generator[Batch, None, None]:
        self._state.begin()
        function = self._function
        if self.is_in_judge_class:
            # LeetCode makes an object for each call, and its solutions rely on that. A method is copied
            # with its object, if that can be copied.
            with contextlib.suppress(TypeError):
                function = copy.deepcopy(function)
        try:
            start = perf_counter_ns()
            result = function(n)
            for batch in batches_of(result, perf_counter_ns() - start):
                if not batch.has_more:
                    self._state.finish()
                yield batch
        except MemoryError:
            yield Batch(0, [], is_out_of_memory=True)
        except (Exception, SystemExit) as error:
            frames = error.__traceback__
            while frames and frames.tb_frame.f_globals is globals():
                frames = frames.tb_next
            self.exceptions[n] = error.with_traceback(frames)
            trace = "".join(traceback.format_exception(type(error), error, frames))
            yield Batch(0, [], trace=trace.encode(errors="backslashreplace").decode())


def batches_of(result: Any, elapsed: int) -> Iterator[Batch]:
    result = result.to_numpy() if hasattr(result, "to_numpy") else result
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

    def __init__(self, batches: Generator[Batch, None, None]) -> None:
        self.batches = batches
        # The thread that runs it, or 0 while none does.
        self.thread = ctypes.c_ulong(0)

    def advance(self) -> Batch:
        self.thread.value = threading.get_ident()
        return next(self.batches)

    def settle(self) -> None:
        """Does nothing. An exception that was on its way to this thread arrives here."""

    def stop(self, kind: type[BaseException] = Stopped) -> None:
        stopped = type("Stopped", (kind,), {})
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
def serving(functions: list[Function]) -> Iterator[None]:
    """This thread calls the `functions` for a job. If it is the one that takes signals, it can be woken."""
    is_main = threading.current_thread() is threading.main_thread()
    with contextlib.ExitStack() as at_the_end:
        if WAKE_UP and is_main and signal.getsignal(WAKE_UP) == signal.SIG_DFL:
            at_the_end.callback(signal.signal, WAKE_UP, signal.signal(WAKE_UP, wake))
        for function in functions:
            IN_USE.add(function)
            at_the_end.callback(IN_USE.discard, function)
            at_the_end.callback(function.release)
        yield


@atexit.register
def end_every_job() -> None:
    """Python ends a daemon thread in a way that aborts the process if Rust code is on its stack."""
    EXITING.set()
    for function in list(IN_USE):
        if call := function.last_call:
            call.stop(SystemExit)
    deadline = time.monotonic() + 1
    while IN_USE and time.monotonic() < deadline:
        time.sleep(0.01)


def takes_one_argument(function: Callable[..., object]) -> bool:
    try:
        inspect.signature(function, follow_wrapped=False).bind(0)
    except TypeError:
        return False
    except ValueError:
        # A compiled function may not say what it takes.
        return True
    return True
