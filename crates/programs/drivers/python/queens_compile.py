"""Prints the facts of the user's file, and compiles it for `queens_load`. None of it runs.

Usage: queens_compile.py NAME TOP PATH [MODULE...]. NAME is the user's path, and PATH is where the file is.
The modules are those of its own that it needs, and TOP is the highest folder from which any is imported.
"""

from __future__ import annotations

import ast
import builtins
import marshal
import re
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path

import queens_load
import queens_project
import queens_python2

JUDGES_NAME = r"(solve|total)(NQueens|_n_queens)|nQueen"
THREADS = r"_?thread(ing)?|multiprocessing|concurrent|joblib"
# Calls that only make a value or a setting.
INERT = set(dir(builtins)) - {"print", "input", "open", "exec", "eval", "exit", "quit", "map"}
INERT |= {"setrecursionlimit", "namedtuple", "defaultdict", "deque", "partial", "TypeVar", "lru_cache"}
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)


def name_of(node: object) -> str:
    return getattr(node, "id", "") or getattr(node, "attr", "") or getattr(node, "name", "")


def top_level(node: ast.AST, owner: str = "") -> Iterator[tuple[ast.AST, str]]:
    """Each node outside any function, with the class that it is in."""
    yield node, owner
    if not isinstance(node, FUNCTIONS):
        for child in ast.iter_child_nodes(node):
            yield from top_level(child, node.name if isinstance(node, ast.ClassDef) else owner)


def definitions(tree: ast.AST) -> Iterator[tuple[str, str, object]]:
    """The class, the name and the value of all that gets a name outside any function."""
    for node, owner in top_level(tree):
        if isinstance(node, (ast.FunctionDef, ast.alias)):
            yield owner, getattr(node, "asname", "") or node.name, node
        elif isinstance(node, (ast.Assign, ast.AnnAssign)):
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                yield owner or name_of(getattr(target, "value", None)), name_of(target), node.value


def takes(function: object, owner: str, count: int) -> bool:
    """Whether it can be called with `count` integers, which is 0 or 1."""
    if not isinstance(function, FUNCTIONS):
        return False
    signature = function.args
    parameters = [*signature.posonlyargs, *signature.args]
    is_static = "staticmethod" in map(name_of, getattr(function, "decorator_list", []))
    if owner and not is_static:
        parameters = parameters[1:]
    types = [ast.dump(parameter.annotation) for parameter in parameters[:count] if parameter.annotation]
    are_integers = all("'int'" in name and "Subscript" not in name for name in types)
    return are_integers and len(parameters) - len(signature.defaults) <= count <= len(parameters)


def facts(tree: ast.AST) -> Iterator[str]:
    defined = list(definitions(tree))
    sized = {owner if name == "__init__" else name for owner, name, it in defined if takes(it, owner, 1)}
    constructors = [it for _, name, it in defined if name == "__init__" and isinstance(it, ast.AST)]
    already_called = {name_of(getattr(node, "func", None)) for it in constructors for node in ast.walk(it)}
    already_called &= {name for _, name, _ in defined}
    for owner, name, value in defined:
        is_given_n = owner in sized and takes(value, owner, 0) and name not in already_called
        is_alias = isinstance(value, ast.Name) and value.id in sized
        is_judges = re.fullmatch(JUDGES_NAME, name) and (owner or not isinstance(value, FUNCTIONS))
        if (takes(value, owner, 1) or is_given_n or is_alias or is_judges) and not name.startswith("__"):
            yield f"function {name}"
        elif name == "__init__" and owner in sized and already_called:
            # A constructor may do the whole search.
            yield f"function {owner}"

    inert = INERT - {name for _, name, _ in defined if name in dir(builtins)}
    for node, owner in top_level(tree):
        callee = getattr(node, "func", None)
        if callee and not isinstance(callee, ast.Call) and name_of(callee) not in inert:
            yield "main"
        if owner == "Solution":
            yield "judge"
    for node in ast.walk(tree):
        module = node.name if isinstance(node, ast.alias) else getattr(node, "module", None)
        if module and re.fullmatch(THREADS, module.partition(".")[0]):
            yield "threads"


def main(name: str, top: str, path: str, *others: str) -> None:
    source = queens_load.source()
    modules = [Path(other) for other in others]
    texts = [source, *(module.read_text(encoding="utf-8") for module in modules)]
    is_old = any(map(queens_python2.is_python_2, texts))
    try:
        tree = queens_python2.parse(source, name) if is_old else ast.parse(source, name)
        # It inherits our import from the future, so annotations may name types that the file does not import.
        code = compile(tree, name, "exec")
    except (SyntaxError, ValueError) as error:
        doubt = "It looks like Python 2, not all of which can be run." if is_old else ""
        sys.exit("".join(traceback.format_exception_only(type(error), error)) + doubt)
    package, folders = queens_project.surroundings(tree, [Path(path), *modules], Path(top))
    with open(queens_load.CODE, "wb") as file:
        marshal.dump((code, path, is_old, package, folders), file)
    for fact in facts(tree):
        print(f"\x1e{fact}")
    for module, text in zip(modules, texts[1:]):
        if any(re.fullmatch(THREADS, imported) for imported in queens_project.imports(text)):
            print("\x1ethreads")
        if is_old:
            queens_project.modernise(module, text)
    # Looking for installed packages can take longer than all the rest of a run.
    if not queens_project.needs_packages(texts, modules):
        print("\x1eflag -S")
    if is_old:
        print(f"\x1enote {queens_python2.NOTE}")


if __name__ == "__main__":
    main(*sys.argv[1:])
