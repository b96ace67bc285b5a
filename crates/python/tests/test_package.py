import doctest
import re
import subprocess
from importlib import metadata
from pathlib import Path

import queens_workbench as qw
from support import command


def installed(name):
    return next(it.locate() for it in metadata.files("queens-workbench") if it.name in (name, f"{name}.exe"))


def test_the_command_comes_with_the_module():
    assert subprocess.check_output([installed("queens"), "count", "8"], text=True) == "92\n"
    assert command("--version").stdout == f"queens {qw.__version__}\n"


def test_the_docstrings_are_true():
    failed, tried = doctest.testmod(qw)
    assert failed == 0 < tried
    assert all(getattr(qw, name).__doc__ for name in qw.__all__)


def test_the_stated_licences_are_enough_for_all_that_is_linked():
    stated = metadata.metadata("queens-workbench")["License-Expression"].split(" AND ")
    notices = installed("NOTICES").read_text(encoding="utf-8", errors="replace")
    parts = dict(re.findall(r"^==== (.+): (.+)$", notices, re.MULTILINE))
    assert {"Rust's", "pyo3", "encoding_rs", "clap"} <= {part.split()[0] for part in parts}

    def truth(word):
        return {"AND": "and", "OR": "or", "/": " or "}.get(word[0]) or str(word[0] in stated)

    unmet = [
        part for part, terms in parts.items() if not eval(re.sub(r"/|[\w.-]+( WITH \S+)?", truth, terms))
    ]
    assert unmet == []


def test_the_manuals_example_is_true():
    page = (Path(__file__).parents[3] / "docs/python.md").read_text(encoding="utf-8")
    names = {}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], names)
    names["test_mine"]()
