import functools
import inspect
import json
import random
import sys
import threading

import numpy as np
import pytest
import queens_workbench as qw
from support import command, every, placements, rows

SIZES = range(1, 7)


def grid(columns):
    return np.eye(len(columns), dtype=int)[columns]


def one_list_changed(n):
    board = []
    for columns in placements(n):
        board[:] = columns
        yield board


@pytest.mark.parametrize(
    ("function", "does"),
    [
        (every, "lists all"),
        (placements, "lists all"),
        (one_list_changed, "lists all"),
        (lambda n: map(rows, every(n)), "lists all"),
        (lambda n: {tuple(board) for board in every(n)}, "lists all"),
        (lambda n: np.array(every(n)), "lists all"),
        (lambda n: np.array(every(n)) + 1, "lists all"),
        (lambda n: np.array([grid(board) for board in every(n)], dtype=bool), "lists all"),
        (lambda n: [grid(board).astype(float) for board in every(n)], "lists all"),
        (lambda n: [list(np.array(board)) for board in every(n)], "lists all"),
        (lambda n: [dict(enumerate(board)) for board in every(n)], "lists all"),
        (functools.partial(placements, above=()), "lists all"),
        (qw.solutions, "lists all"),
        (lambda n: len(every(n)), "counts"),
        (lambda n: np.int64(len(every(n))), "counts"),
        (lambda n: next(placements(n), None), "finds one solution"),
        (lambda n: grid(every(n)[0]) if every(n) else None, "finds one solution"),
        (lambda n: rows(every(n)[0]) if every(n) else [], "finds one solution"),
        (qw.solve, "finds one solution"),
    ],
)
def test_a_right_function_passes_in_any_form(function, does):
    result = qw.verify(function, sizes=SIZES)
    assert result and result.verdict == "pass"
    assert (result.sizes, result.fails_at, result.exception) == (list(SIZES), None, None)
    assert f"{does}, n = 1..6" in str(result)


JUDGED = "class Solution:\n    def solveNQueens(self, n):\n        return {}"
COUNTED = "class Solution:\n    def totalNQueens(self, n):\n        return {}"
PLAIN = "def mine(n):\n    return {}"


@pytest.mark.parametrize(
    ("form", "answer", "verdict"),
    [
        (JUDGED, "[rows(board) for board in placements(n)]", "pass"),
        (JUDGED, "[rows(board) for board in placements(n)][:1]", "wrong answer"),
        (JUDGED, "[[list(row) for row in rows(board)] for board in placements(n)]", "wrong shape"),
        (JUDGED, "[rows(board) for board in placements(n)] or None", "wrong shape"),
        (JUDGED, "rows(next(placements(n), []))", "unreadable output"),
        (JUDGED, "[board + [0] for board in placements(n)]", "wrong answer"),
        (COUNTED, "len(list(placements(n))) + (n == 5)", "wrong answer"),
        (COUNTED, "len(list(placements(n))) / 1", "wrong shape"),
        (PLAIN, "[[list(row) for row in rows(board)] for board in placements(n)] or None", "pass"),
        (PLAIN, "list(placements(n)) * (1 + (n == 6))", "wrong answer"),
        (PLAIN, "next(placements(n), 'No solution')", "pass"),
        (PLAIN, "next(placements(n))", "crash"),
        (PLAIN, "[[c + i % 2 for c in it] for i, it in enumerate(placements(n))]", "wrong answer"),
        (PLAIN, "None", "unreadable output"),
        (PLAIN, "list(range(n))", "wrong answer"),
    ],
)
def test_the_verdict_is_that_of_the_command(tmp_path, form, answer, verdict):
    source = "\n".join([inspect.getsource(placements), inspect.getsource(rows), form.format(answer)])
    (tmp_path / "solver.py").write_text(source)
    options = ["--function", "mine"] if form is PLAIN else []
    done = command("verify", "1..6", "solver.py", *options, "--format", "json", cwd=tmp_path)
    theirs = json.loads(done.stdout)["solvers"][0]

    names = {}
    exec(source, names)
    method = "solveNQueens" if form is JUDGED else "totalNQueens"
    ours = qw.verify(names["mine"] if form is PLAIN else getattr(names["Solution"](), method), sizes=SIZES)
    assert ours.verdict == theirs["verdict"].replace("_", " ") == verdict
    assert bool(ours) == (done.returncode == 0)
    if not ours:
        assert ours.fails_at == (theirs["failure"]["problem"] or {}).get("n")


def test_a_fault_shows_its_board():
    result = qw.verify(lambda n: every(n) if n < 5 else [[0, 2, 4, 3, 1], *every(n)], sizes=range(1, 6))
    assert not result
    assert (result.verdict, result.fails_at) == ("wrong answer", 5)
    assert "share a diagonal" in str(result) and "[Q]" in str(result)
    assert "<svg" in result._repr_html_() and "[0, 2, 4, 3, 1]" in result._repr_html_()


def test_a_list_of_one_board_is_a_listing_that_lacks_the_rest():
    assert "the others are missing" in str(qw.verify(lambda n: every(n)[:1], sizes=SIZES))


def test_a_function_that_only_prints_is_told_what_to_do():
    result = qw.verify(lambda n: print(every(n)), sizes=[4])
    assert result.verdict == "unreadable output" and "What it prints is not read" in str(result)


def test_an_endless_generator_is_wrong_and_not_waited_for():
    def again(n):
        while True:
            yield from every(n)

    assert "repeated" in str(qw.verify(again, sizes=[4], timeout=3600))


def test_without_sizes_it_has_a_range():
    def up_to_eight(n):
        return len(every(n)) if n <= 8 else [][0]

    result = qw.verify(up_to_eight)
    assert (bool(result), result.verdict) == (False, "partial")
    assert "settle: verify(..., sizes=range(1, 9))" in str(result)
    assert qw.verify(up_to_eight, sizes=range(1, 9))


def test_a_function_of_one_size_is_read_at_that_size():
    assert qw.verify(lambda n: {7: every(7)[0]}[n], sizes=7)


@pytest.mark.parametrize("sizes", [range(1, 13), range(4, 7)])
def test_a_table_does_not_pass_for_a_search(clock, sizes):
    counts = [1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200]
    assert "looks its answers up" in str(qw.verify(lambda n: counts[n], sizes))
    assert qw.verify(lambda n: clock.search(n) or counts[n], sizes)


def test_a_cache_is_emptied_before_each_call():
    searched = []

    @functools.lru_cache(maxsize=None)  # noqa: UP033
    def cached(n):
        searched.append(n)
        return placements(n)

    assert qw.verify(lambda n: cached(n), sizes=[5])
    assert searched.count(5) > 1


def test_what_survives_between_calls_is_named():
    found = []

    def mine(n):
        found.extend(every(n))
        return found

    result = qw.verify(mine, sizes=SIZES)
    assert result.verdict == "wrong answer" and "survives between calls" in str(result)


def test_a_judges_method_has_a_fresh_object_for_each_call():
    class Solution:
        def __init__(self, limit=None):
            self.found, self.limit = [], limit

        def solveNQueens(self, n):
            self.found += map(rows, every(n))
            return self.found[: self.limit]

    solution = Solution()
    assert qw.verify(solution.solveNQueens, sizes=SIZES)
    solution.limit = 1
    assert qw.verify(solution.solveNQueens, sizes=SIZES).verdict == "wrong answer"


def test_a_function_may_reach_a_long_chain_of_objects():
    class Node:
        def __init__(self, right):
            self.right = right

    chain = functools.reduce(lambda right, _: Node(right), range(3000), None)
    assert qw.verify(lambda n: chain and every(n), sizes=[4])


def test_a_cached_method_is_emptied_too():
    class Counter:
        @functools.lru_cache(maxsize=None)  # noqa: B019, UP033
        def search(self, n):
            return len(every(n))

        def count(self, n):
            return self.search(n)

    assert qw.verify(Counter().count, sizes=SIZES)
    assert Counter.search.cache_info().hits == 0


def test_a_search_that_is_ended_half_way_gets_its_board_back_and_keeps_its_log():
    board, taken, depth, log = [], np.zeros(20, dtype=bool), 0, []

    def count(n):
        nonlocal depth
        if depth == n:
            return 1
        total = 0
        for column in range(n):
            if not taken[column] and all(abs(column - c) != depth - r for r, c in enumerate(board)):
                board.append(column)
                taken[column], depth = True, depth + 1
                total += count(n)
                taken[board.pop()], depth = False, depth - 1
        return total

    race = qw.bench(lambda n: log.append(n) or count(n), "join", sizes=[6, 16], timeout=0.5, rounds=3)
    mine = [(row["status"], row["samples"]) for row in race if row["strategy"] == "<lambda>"]
    assert mine == [("ok", 3), ("timeout", 0)]
    assert (board, taken.any(), depth, 16 in log) == ([], False, 0, True)


def test_a_search_that_may_miss_is_told_how_to_say_so():
    chance = random.Random(1)

    def lucky(n):
        return next(placements(n), None) if chance.random() < 0.5 else None

    assert "give incomplete=True" in str(qw.verify(lucky, sizes=range(4, 7), repeat=20))
    result = qw.verify(lucky, sizes=range(4, 7), incomplete=True)
    assert result and "gave up: " in str(result)


def test_an_exception_is_a_crash_with_its_own_traceback():
    def helper(n):
        return every(n) if n != 5 else {}["<b>"]

    result = qw.verify(lambda n: helper(n), sizes=SIZES)
    assert (result.verdict, result.fails_at, type(result.exception)) == ("crash", 5, KeyError)
    assert "in helper" in str(result) and 'else {}["<b>"]' in str(result) and "KeyError: '<b>'" in str(result)
    assert "_calls.py" not in str(result)
    assert "<b>" not in result._repr_html_() and "<lambda>" not in result._repr_html_()


def test_an_exhausted_iterator_is_its_own_exception():
    result = qw.verify(lambda n: next(placements(n)), sizes=[2])
    assert type(result.exception) is StopIteration and "_calls.py" not in str(result)


def deeper(n):
    return deeper(n)


def fails_late(n):
    yield from every(n)
    raise RuntimeError("\ud800 \x1b[2J")


@pytest.mark.parametrize("function", [deeper, sys.exit, fails_late])
def test_every_other_way_out_is_a_crash_too(function):
    result = qw.verify(function, sizes=[4])
    assert result.verdict == "crash" and "\x1b" not in str(result)


def test_assert_solves_has_the_same_explanation():
    qw.assert_solves(every, SIZES)
    with pytest.raises(AssertionError) as raised:
        qw.assert_solves(lambda n: 1 // (n - 4), sizes=[4])
    assert str(raised.value).startswith("<lambda>: crash at n = 4")
    assert isinstance(raised.value.__cause__, ZeroDivisionError)


def test_a_strategy_is_verified_by_its_name():
    assert qw.verify("dlx", sizes=SIZES).sizes == list(SIZES)


def test_a_function_runs_on_the_thread_of_its_caller():
    threads = set()
    qw.verify(lambda n: threads.add(threading.current_thread()) or every(n), sizes=[4])
    assert threads == {threading.current_thread()}
