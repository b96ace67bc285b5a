import csv
import functools
import html
import io
import json

import pandas as pd
import pytest
import queens_workbench as qw
from support import command, every


@pytest.fixture(scope="module")
def race():
    return qw.bench(every, "naive", "dlx", sizes=range(5, 8), rounds=2)


def test_records_go_into_pandas_with_the_columns_of_the_command(race):
    table = pd.DataFrame(race.records)
    assert table.equals(pd.DataFrame(race))
    counts = table.pivot(index="n", columns="strategy", values="count")
    assert counts.to_dict("list") == {name: [10, 4, 40] for name in ("dlx", "every", "naive")}
    assert (table["median_seconds"] > 0).all() and set(table["samples"]) == {2}
    printed = command("bench", 5, "-s", "naive", "--rounds", 1, "--format", "csv").stdout
    assert list(table.columns) == next(csv.reader(io.StringIO(printed)))


def test_it_shows_its_finding_and_its_chart(race):
    assert "every" in str(race) and "rounds=" in str(race) and "--rounds" not in str(race)
    assert "Time against n" in race._repr_html_() and race._repr_html_().count("<svg") == 1


def test_it_saves_what_report_reads_and_replaces_nothing_else(race, tmp_path):
    race.save(tmp_path / "race.json")
    assert command("report", "race.json", "-o", "page.html", cwd=tmp_path).returncode == 0
    assert "every" in (tmp_path / "page.html").read_text(encoding="utf-8")
    other = tmp_path / "other.json"
    other.write_text("[1]")
    with pytest.raises(OSError, match="cannot save to"):
        race.save(str(other))
    assert json.loads(other.read_text()) == [1]


def test_each_function_has_a_name_of_its_own():
    def naive(n):
        return every(n)

    race = qw.bench(naive, lambda n: every(n), lambda n: every(n), "naive", sizes=5, rounds=1, timeout=60)
    assert {row["strategy"] for row in race} == {"naive", "naive#2", "<lambda>", "<lambda>#2"}
    assert "<lambda>" not in race._repr_html_()


def test_a_wrong_function_is_not_ranked():
    race = qw.bench(lambda n: every(n)[1:], "naive", sizes=[6], rounds=1)
    assert [(row["left_out"], row["median_seconds"] is None) for row in race] == [
        (None, False),
        ("wrong", True),
    ]
    assert "not ranked: <lambda>" in str(race) and "Not ranked" in race._repr_html_()


def test_a_cache_is_never_timed_in_place_of_a_search(clock):
    memo = {}

    def search(n):
        return clock.search(n) or qw.count(n)

    def remembers(n):
        return memo[n] if n in memo else memo.setdefault(n, search(n))

    race = qw.bench(search, functools.lru_cache(None)(search), remembers, "naive", sizes=6, rounds=2)
    _, plain, cached, table = race.records
    assert cached["median_seconds"] == pytest.approx(plain["median_seconds"])
    assert (table["left_out"], table["median_seconds"]) == ("table", None)


def test_a_trace_is_that_of_the_command(tmp_path):
    trace = qw.trace("bitmask", 5, queens=["a1"])
    options = ["trace", 5, "--strategy", "bitmask", "--queen", "a1"]
    assert str(trace) == command(*options).stdout.rstrip()
    command(*options, "-o", "page.html", cwd=tmp_path)
    assert trace.html == (tmp_path / "page.html").read_text(encoding="utf-8")
    assert html.escape(trace.html) in trace._repr_html_()
    assert qw.trace(["naive", "dlx"], 4).html.count("<section") == 2
