"""Gives a Python 2 file its meaning in Python 3: print statements, division and the built-in names."""

from __future__ import annotations

import ast
import contextlib
import functools
import io
import keyword
import re
import tokenize
from collections.abc import Callable, Iterable, Iterator
from tokenize import TokenInfo
from typing import Any

NOTE = "it looks like Python 2, so it was run in Python 3 with the old print, division and built-in names"


def listing(function: Callable[..., Iterable[object]]) -> Callable[..., list[object]]:
    return lambda *arguments: list(function(*arguments))


def divide(left: Any, right: Any) -> Any:
    return left // right if isinstance(left, int) and isinstance(right, int) else left / right


BUILT_INS: dict[str, object] = {
    "map": listing(map),
    "filter": listing(filter),
    "zip": listing(zip),
    "range": listing(range),
    "xrange": range,
    "input": lambda prompt="": ast.literal_eval(input(prompt).strip()),
    "raw_input": input,
    "reduce": functools.reduce,
    "long": int,
    "unicode": str,
    "unichr": chr,
    "__divide__": divide,
}


class Division(ast.NodeTransformer):
    """Turns `/` and `/=` into calls of `divide`."""

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        if not isinstance(node.op, ast.Div):
            return node
        call = ast.Call(ast.Name("__divide__", ast.Load()), [node.left, node.right], [])
        return ast.copy_location(call, node)

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        if not isinstance(node.op, ast.Div):
            return self.generic_visit(node)
        dividend = type(node.target)(**{**vars(node.target), "ctx": ast.Load()})
        quotient = ast.copy_location(ast.BinOp(dividend, node.op, node.value), node)
        return ast.copy_location(ast.Assign([node.target], self.visit(quotient)), node)


def tokens(source: str) -> Iterator[TokenInfo]:
    """The tokens up to the first error."""
    with contextlib.suppress(tokenize.TokenError, SyntaxError):
        yield from tokenize.generate_tokens(io.StringIO(source).readline)


def is_python_2(source: str) -> bool:
    """Whether it has a print statement, a name that only Python 2 defines, or a first line that says so."""
    words = [token.string for token in tokens(without_tabs(source)) if token.string.strip(" ")]
    pairs = list(zip(words, words[1:]))
    printed = [after for word, after in pairs if word == "print" and not keyword.iskeyword(after)]
    defined = {word for word, after in pairs if after == "="}
    defined |= {after for word, after in pairs if word in ("def", "as", "import")}
    return (
        any(re.match(r"[\w\"'`]", word) for word in printed)
        or any(name in words and name not in defined for name in ("xrange", "raw_input"))
        or bool(re.match("#!.*python2", source))
    )


def without_tabs(source: str) -> str:
    """A tab in the indentation reaches the next multiple of eight columns."""
    return re.sub(r"(?m)^[ \t]+", lambda indentation: indentation[0].expandtabs(), source) + "\n"


def print_statements(source: str) -> Iterator[list[TokenInfo]]:
    """The tokens of each statement that starts with `print`."""
    statement: list[TokenInfo] = []
    for token in tokens(source):
        if token.type == tokenize.NEWLINE or token.string == ";":
            if statement:
                yield statement
            statement = []
        elif (statement or token.string == "print") and token.type not in (tokenize.COMMENT, tokenize.NL):
            statement.append(token)


def with_print_calls(source: str) -> str:
    """The source with a call in place of each print statement. Every line keeps its place."""
    lines = source.split("\n")

    def insert(position: tuple[int, int], text: str) -> None:
        row, column = position
        lines[row - 1] = lines[row - 1][:column] + text + lines[row - 1][column:]

    for statement in reversed(list(print_statements(source))):
        if not is_call(" ".join(token.string for token in statement)):
            insert(statement[-1].end, ' end=" ")' if statement[-1].string == "," else ")")
            insert(statement[0].end, "(")
    return "\n".join(lines)


def is_call(statement: str) -> bool:
    """Whether a statement is `print(...)` and no more."""
    try:
        node = ast.parse(statement, mode="eval").body
    except SyntaxError:
        return False
    return isinstance(node, ast.Call) and isinstance(node.func, ast.Name)


def parse(source: str, name: str) -> ast.Module:
    tree = ast.parse(with_print_calls(without_tabs(source)), name)
    if not re.search(r"from __future__ import .*division", source):
        Division().visit(tree)
    return ast.fix_missing_locations(tree)


def run(source: str, names: dict[str, Any]) -> None:
    """Run the source of a module that has these `names`."""
    names.update(BUILT_INS)
    exec(compile(parse(source, names["__file__"]), names["__file__"], "exec"), names)
