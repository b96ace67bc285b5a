import os

import pytest
from support import script

on_unix = pytest.mark.skipif(os.name != "posix", reason="it needs the signals of Unix")

ENDLESS = {
    "loop": "while True: pass",
    "generator": "while True: yield from ()",
    "catches Exception": "while True:\n        try: spin()\n        except Exception: pass",
    "catches everything": "while True:\n        try: spin()\n        except: pass",
    "sleep": "__import__('time').sleep(3600)",
}


@pytest.mark.parametrize("kind", [pytest.param(it, marks=[on_unix] * (it == "sleep")) for it in ENDLESS])
def test_a_timeout_ends_a_loop_and_leaves_nothing_behind(kind):
    source = f"""
import signal
def spin():
    while True: pass
def endless(n):
    {ENDLESS[kind]}
handlers = [signal.getsignal(number) for number in signal.valid_signals()]
print(qw.verify(endless, sizes=[4], timeout=0.1).verdict)
print(sum(range(10**6)) > 0, handlers == [signal.getsignal(number) for number in signal.valid_signals()])
"""
    assert script(source) == "timeout\nTrue True"


def test_a_timeout_works_on_any_thread_and_beside_others():
    source = """
    from concurrent.futures import ThreadPoolExecutor
    def endless(n):
        while True: pass
    with ThreadPoolExecutor(3) as pool:
        stopped = [pool.submit(qw.verify, endless, [4], timeout=0.1) for _ in range(2)]
        right = pool.submit(qw.verify, qw.solve, [4])
    print([it.result().verdict for it in [*stopped, right]])
    """
    assert script(source) == "['timeout', 'timeout', 'pass']"


def test_a_timeout_that_comes_as_the_function_ends_does_not_escape():
    source = """
    import random, time
    def borderline(n):
        end = time.perf_counter() + random.uniform(0.019, 0.021)
        while time.perf_counter() < end: pass
        return 2
    print({qw.verify(borderline, [4], timeout=0.001).verdict for _ in range(25)})
    """
    assert script(source) == "{'timeout'}"


def test_a_counter_that_hangs_from_some_size_is_still_read_as_one():
    source = """
    def mine(n):
        while n >= 4: pass
        return int(n == 1)
    result = qw.verify(mine, range(1, 6), timeout=1)
    print(result.verdict, result.fails_at, result.sizes)
    """
    assert script(source) == "timeout 4 [1, 2, 3]"


@pytest.mark.parametrize(
    "call",
    [
        "qw.count(26)",
        "list(qw.solutions(32))",
        "qw.verify(endless, timeout=3600)",
        "qw.verify('naive', [24], timeout=3600)",
        "qw.bench(endless, timeout=3600)",
        "qw.bench('naive', sizes=[24], timeout=3600)",
    ],
)
def test_a_search_lets_other_threads_run_and_ends_at_ctrl_c(call):
    source = f"""
    import os, signal, threading, time
    def endless(n):
        while True: pass
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    try:
        {call}
    except KeyboardInterrupt:
        print("interrupted")
    def is_idle():
        before = time.process_time()
        time.sleep(0.1)
        return time.process_time() - before < 0.005
    while not is_idle(): pass
    print(qw.count(8))
    """
    assert script(source) == "interrupted\n92"


def test_the_rest_of_an_interrupted_listing_never_passes_for_nothing():
    source = """
    import signal, threading
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    boards = qw.solutions(32)
    for _ in range(2):
        try:
            list(boards)
        except (KeyboardInterrupt, RuntimeError) as error:
            print(type(error).__name__)
    """
    assert script(source) == "KeyboardInterrupt\nRuntimeError"


@on_unix
def test_a_count_times_out_also_in_a_forked_worker():
    source = """
    import os, warnings
    warnings.simplefilter("ignore", DeprecationWarning)
    def times_out():
        try:
            qw.count(26, timeout=0.05)
        except TimeoutError:
            print("timed out", flush=True)
    times_out()
    if os.fork():
        os.wait()
    else:
        times_out()
    """
    assert script(source) == "timed out\ntimed out"


def test_python_exits_cleanly_while_a_daemon_thread_is_in_a_function():
    source = """
    import threading
    has_begun = threading.Event()
    def endless(n):
        has_begun.set()
        while True: pass
    threading.Thread(target=lambda: qw.verify(endless, timeout=3600), daemon=True).start()
    print(has_begun.wait())
    """
    assert script(source) == "True"
