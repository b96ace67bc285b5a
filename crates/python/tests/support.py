"""A right search, and the means to run Python and the command."""

import subprocess
import sys
import textwrap


def placements(n, above=()):
    if len(above) == n:
        yield list(above)
    for column in range(n):
        if all(abs(column - c) not in (0, len(above) - r) for r, c in enumerate(above)):
            yield from placements(n, (*above, column))


def every(n):
    return list(placements(n))


def rows(columns):
    return ["." * column + "Q" + "." * (len(columns) - column - 1) for column in columns]


def python(*arguments, **options):
    return subprocess.run([sys.executable, *arguments], capture_output=True, encoding="utf-8", **options)


def command(*arguments, **options):
    return python("-m", "queens_workbench", *map(str, arguments), **options)


def script(source):
    """What it prints. A test of stopping runs apart, so that a fault cannot hang the others."""
    done = python("-c", "import queens_workbench as qw\n" + textwrap.dedent(source), timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.strip()
