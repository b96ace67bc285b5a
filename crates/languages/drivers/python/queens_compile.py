"""Compiles the user's file for `queens_load`, and runs none of it.

Usage: queens_compile.py NAME VERSION, where NAME is the user's path and VERSION is 2 or 3.
"""

import __future__

import ast
import marshal
import sys
import traceback

import queens_load
import queens_python2


def main(name: str, version: str) -> None:
    source = queens_load.source()
    try:
        tree = queens_python2.parse(source, name) if version == "2" else ast.parse(source, name)
        # Annotations are not evaluated, so they may name types that the file does not import.
        code = compile(tree, name, "exec", __future__.annotations.compiler_flag)
    except (SyntaxError, ValueError) as error:
        sys.exit("".join(traceback.format_exception_only(type(error), error)))
    with open(queens_load.CODE, "wb") as file:
        marshal.dump((code, version), file)


if __name__ == "__main__":
    main(*sys.argv[1:])
