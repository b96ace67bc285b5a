"""Prepares the modules of its own that the user's file needs. None of them runs."""

from __future__ import annotations

import ast
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import queens_python2


def imports(text: str) -> Iterator[str]:
    """The first name of each module that is imported, and perhaps some words of a comment."""
    for module, several in re.findall(r"\bfrom +([\w.]+) +import\b|\bimport +([^;#\n]+)", text):
        yield from re.findall(r"(?:^|,) *(\w+)", module or several)


def needs_packages(texts: list[str], modules: list[Path]) -> bool:
    """Whether these may import more than the standard library and the `modules`."""
    known = {*getattr(sys, "stdlib_module_names", ()), *(module.stem for module in modules)}
    is_indirect = any(re.search(r"importlib|__import__|\b(site|help|pickle)\b", text) for text in texts)
    return is_indirect or any(name not in known for text in texts for name in imports(text))


def surroundings(tree: ast.AST, files: list[Path], top: Path) -> tuple[str | None, list[str]]:
    """The package of the first of the `files` if its `tree` needs one, and the folders of them all."""
    is_relative = any(isinstance(node, ast.ImportFrom) and node.level for node in ast.walk(tree))
    package = ".".join(files[0].parent.relative_to(top).parts) if is_relative else None
    above = (str(folder) for file in files for folder in file.parents if top in folder.parents)
    return package, [*dict.fromkeys(above), str(top)] if is_relative or files[1:] else []


def modernise(module: Path, source: str) -> None:
    """Make a module of Python 2 one that Python 3 can import. A fault in it shows when it is imported."""
    with suppress(SyntaxError, ValueError):
        queens_python2.parse(source, str(module))
        call = f"__import__('queens_python2').run({source!r}, globals())"
        # The other lines stay as comments, for a trace to quote.
        module.write_text("\n#".join([call, *source.split("\n")[1:]]), encoding="utf-8")
