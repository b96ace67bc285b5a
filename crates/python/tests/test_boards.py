import copy
import itertools
import json
import pickle
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
import queens_workbench as qw
from support import every, rows


def test_counts():
    assert [qw.count(n) for n in range(9)] == [1, 1, 0, 0, 2, 10, 4, 40, 92]
    assert qw.count(np.int64(15)) == 2279184
    assert qw.count(12, unique=True) == 1787


@pytest.mark.parametrize(
    "queens",
    [
        ["b4", "d5"],
        "b4 D5",
        [(4, 1), "3,3"],
        {(4, 1), (3, 3)},
        np.array([[4, 1], [3, 3]]),
        iter(["b4", "d5"]),
    ],
)
def test_squares_are_written_in_many_ways(queens):
    assert qw.count(8, queens=queens) == 2


def test_constraints_hold_for_every_function():
    wanted = [board for board in every(7) if board[6] == 0 and board[0] != 2]
    assert list(qw.solutions(7, queens=["a1"], blocked=[(0, 2)])) == wanted
    assert qw.count(7, queens=["a1"], blocked=[(0, 2)]) == len(wanted)
    assert qw.solve(7, queens=["a1"], blocked=[(0, 2)]) in wanted
    assert qw.solve(8, queens=["a1", "b2"]) is None
    assert "blocked" in qw.check([1, 3, 0, 2], blocked=[(0, 1)]).reason


def test_one_solution():
    assert qw.check(qw.solve(1000)) and qw.check(qw.solve(70_000))
    assert (qw.solve(0), qw.solve(3)) == ((), None)


def test_solutions_are_lazy_and_in_order():
    assert list(qw.solutions(9)) == every(9)
    assert np.array(list(qw.solutions(8))).shape == (92, 8)
    assert len(list(itertools.islice(qw.solutions(20), 3))) == 3
    assert list(qw.solutions(6, unique=True)) == [(1, 3, 5, 0, 2, 4)]
    ended = qw.solutions(3)
    assert list(ended) == list(ended) == []


@pytest.mark.parametrize("queens", [None, ["b4"]])
def test_a_board_is_a_tuple(queens):
    board = next(qw.solutions(4, queens=queens))
    assert isinstance(board, qw.Board)
    assert board == (1, 3, 0, 2) and board == [1, 3, 0, 2] and board != [2, 0, 3, 1] and board != "b4"
    assert board in {(1, 3, 0, 2)}
    assert json.dumps(board) == "[1, 3, 0, 2]"
    assert pickle.loads(pickle.dumps(board)) == copy.deepcopy(board) == board


def test_a_board_draws_itself_with_its_fixed_queens():
    picture = ElementTree.fromstring(qw.solve(8, queens=["b4", "d5"])._repr_svg_())
    queens = picture.findall("{*}g/{*}path")
    assert len(queens) == 8
    assert {it.get("transform") for it in queens if it.get("fill")} == {"translate(1 4)", "translate(3 3)"}
    assert qw.solve(1001)._repr_svg_() is None


@pytest.mark.parametrize(
    "board",
    [
        [1, 3, 0, 2],
        [2, 4, 1, 3],
        np.array([1, 3, 0, 2]),
        np.eye(4)[[1, 3, 0, 2]],
        rows([1, 3, 0, 2]),
        "\r\n".join(rows([1, 3, 0, 2])) + "\r\n\r\n",
        {(0, 1), (1, 3), (2, 0), (3, 2)},
        dict(zip(np.arange(4), [1, 3, 0, 2])),
        pd.DataFrame(np.eye(4, dtype=int)[[1, 3, 0, 2]]),
        "1 3 0 2",
        "1302",
        [],
    ],
)
def test_check_takes_any_form(board):
    assert qw.check(board).reason is None


@pytest.mark.parametrize(
    ("board", "reason"),
    [
        ([0, 1, 2, 3], "share a diagonal"),
        ([1, 3, 0, 7], "column 7 is off the board"),
        ([-1, 3, 0, 2], "row 0 has no queen"),
        (["QQ..", "...Q", "Q...", "..Q."], "row 0 has 2 queens"),
    ],
)
def test_check_says_why_not(board, reason):
    checked = qw.check(board)
    assert not checked
    assert reason in checked.reason and reason in repr(checked) and reason in checked._repr_html_()


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: qw.count(-1), ValueError, "from 0 to 100000000, not -1"),
        (lambda: qw.solve(10**30), ValueError, "from 0 to 100000000"),
        (lambda: qw.count(8.0), TypeError, "a whole number"),
        (lambda: qw.count("8"), TypeError, "not '8'"),
        (lambda: qw.count(True), TypeError, "not True"),
        (lambda: qw.count(33), ValueError, "past n = 32"),
        (lambda: qw.solutions(1000), ValueError, "past n = 32"),
        (lambda: qw.count(8, queens=["z9"]), ValueError, "z9 is off the 8×8 board"),  # noqa: RUF001
        (lambda: qw.count(8, blocked=[(8, 0)]), ValueError, "8,0 is off"),
        (lambda: qw.count(8, blocked=[(-1, 0)]), ValueError, "`-1,0` is no square"),
        (lambda: qw.count(8, queens=["\ud800"]), ValueError, "ud800"),
        (lambda: qw.count(8, queens=(4, 1)), TypeError, "4 is no square"),
        (lambda: qw.count(8, queens=[(1.5, 2)]), TypeError, "is no square"),
        (lambda: qw.count(8, queens=[(1, 2, 3)]), TypeError, "is no square"),
        (lambda: qw.count(8, queens=4), TypeError, "a list of squares"),
        (lambda: qw.count(8, queens=["a1"], unique=True), ValueError, "only on a free board"),
        (lambda: qw.solutions(8, queens=["a1"], unique=True), ValueError, "only on a free board"),
        (lambda: qw.count(8, timeout=0), ValueError, "seconds above 0"),
        (lambda: qw.count(8, timeout=float("nan")), ValueError, "seconds above 0"),
        (lambda: qw.count(8, timeout="2s"), TypeError, "seconds above 0"),
        (lambda: qw.check(None), TypeError, "a board is a list"),
        (lambda: qw.check(object()), TypeError, "a board is a list"),
        (lambda: qw.check("hello"), ValueError, "is not a board"),
        (lambda: qw.check(""), ValueError, "is not a board"),
        (lambda: qw.verify("nave"), ValueError, "choose from naive"),
        (lambda: qw.verify(every(4)), TypeError, "a solver is a function"),
        (lambda: qw.verify(lambda n, row: 0), TypeError, "with n alone"),
        (lambda: qw.verify(every, sizes=[]), ValueError, "give 1 to 10000 sizes"),
        (lambda: qw.verify(every, sizes=itertools.count()), ValueError, "give 1 to 10000 sizes"),
        (lambda: qw.verify(every, sizes="4..8"), TypeError, "a whole number"),
        (lambda: qw.verify(every, repeat=0), ValueError, "repeat must be"),
        (lambda: qw.bench("naive", rounds=0), ValueError, "rounds must be"),
        (lambda: qw.bench("naive", rounds=2, budget=1), ValueError, "only one of"),
        (lambda: qw.bench("naive", sizes=[10**6]), ValueError, "naive"),
        (lambda: qw.trace("join", 6), ValueError, "does not report its steps"),
        (lambda: qw.trace([], 6), TypeError, "name of a built-in strategy"),
        (lambda: qw.trace("naive", 65), ValueError, "up to n = 64"),
        (lambda: qw.trace(every, 6), TypeError, "name of a built-in strategy"),
    ],
)
def test_bad_input_gets_our_message(call, error, message):
    with pytest.raises(error) as raised:
        call()
    assert message in str(raised.value)
