#!/usr/bin/env python3
"""Times the installed Python module against the command and the Rust library, in interleaved rounds."""

from __future__ import annotations

import json
import shutil
import statistics
import subprocess
import sysconfig
import time
from collections.abc import Callable
from pathlib import Path

import queens_workbench as qw

ROUNDS = 41
BOARDS_OF_13 = 73_712
SOLUTIONS_OF_18 = 666_090_624


def output(*command: str) -> str:
    return subprocess.check_output(command, cwd=Path(__file__).parent, encoding="utf-8")


def seconds(work: Callable[[], int], expected: int) -> float:
    start = time.perf_counter()
    answer = work()
    elapsed = time.perf_counter() - start
    assert answer == expected
    return elapsed


def medians(ours: Callable[[], float], theirs: Callable[[], float]) -> tuple[float, float]:
    rounds = [(ours(), theirs()) for _ in range(ROUNDS)]
    return statistics.median(it[0] for it in rounds), statistics.median(it[1] for it in rounds)


def main() -> None:
    built = output(
        "cargo", "bench", "--quiet", "--bench", "solutions", "--no-run", "--message-format", "json"
    )
    artifacts = map(json.loads, built.splitlines())
    rust = next(it["executable"] for it in artifacts if it.get("target", {}).get("name") == "solutions")
    counting = [shutil.which("queens", path=sysconfig.get_path("scripts")) or "queens", "count", "18"]

    module, command = medians(
        lambda: seconds(lambda: qw.count(18), SOLUTIONS_OF_18),
        lambda: seconds(
            lambda: int(subprocess.check_output(counting, stderr=subprocess.DEVNULL)), SOLUTIONS_OF_18
        ),
    )
    print(f"count 18: module {module:.4f} s, command {command:.4f} s, ratio {module / command:.2f}")

    module, library = medians(
        lambda: seconds(lambda: sum(1 for _ in qw.solutions(13)), BOARDS_OF_13),
        lambda: float(output(rust)),
    )
    each = 1e6 / BOARDS_OF_13
    print(f"solutions of 13: module {module * each:.3f} µs a board, Rust {library * each:.3f} µs")


if __name__ == "__main__":
    main()
