"""Loads the user's file. As a script, it runs the file as the program that it is.

A program's start is timed, so this imports at first only what the interpreter has already loaded.
"""

import marshal
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec

FOLDER = os.path.dirname(os.path.abspath(__file__))
CODE = os.path.join(FOLDER, "code")
IS_WATCHED = "QUEENS_WATCH" in os.environ

if IS_WATCHED:
    from queens_watch import watching


def source() -> str:
    with open(os.path.join(FOLDER, "source"), encoding="utf-8") as file:
        return file.read()


class OwnModules:
    """Finds a module of the project where Python has not, as its author's editor would have."""

    def __init__(self, folders: "list[str]") -> None:
        self.folders = folders

    def find_spec(self, name: str, path: object, _target: object = None) -> "ModuleSpec | None":
        from importlib.machinery import PathFinder

        found = (PathFinder.find_spec(name, [folder]) for folder in self.folders if path is None)
        return next(filter(None, found), None)


def load(module_name: str, supplied: "dict[str, object]") -> "dict[str, object]":
    """Run the file as a module that starts with the `supplied` names, and give all of its names."""
    with open(CODE, "rb") as file:
        code, path, is_old, package, folders = marshal.load(file)
    name = sys.argv[0] = code.co_filename
    module = sys.modules[module_name] = type(sys)(module_name)
    names = vars(module)
    names.update(supplied, __file__=path, __package__=package)
    if path.lower().endswith(".ipynb"):
        names.update(display=print)
    if sys.flags.no_site:
        import site

        site.setquit()
    if is_old:
        from queens_python2 import BUILT_INS

        names.update(BUILT_INS)
    # A worker process inherits the path, and needs our folder to load the driver.
    sys.path[:] = [os.path.dirname(path), *sys.path[1:], FOLDER]
    if folders:
        sys.meta_path.append(OwnModules(folders))
    # Before 3.12, a call may use the C stack, which a higher limit would overflow.
    sys.setrecursionlimit(20_000 if sys.version_info >= (3, 12) else 2_000 if os.name == "nt" else 5_000)
    sys.excepthook = lambda _kind, error, _frames: report(error, name)
    if module_name == "__main__" and IS_WATCHED:
        with watching(name, names, source()):
            exec(code, names)
    else:
        exec(code, names)
    return names


def report(error: BaseException, name: str) -> None:
    """Print the trace of `error` without the driver's frames."""
    import linecache
    import traceback

    linecache.cache[name] = (0, None, source().splitlines(keepends=True), name)
    parts = traceback.format_exception(type(error), error, error.__traceback__)
    drivers = f'  File "{os.path.join(FOLDER, "queens_")}'
    sys.stderr.writelines(part for part in parts if not part.startswith(drivers))


if __name__ == "__main__":
    load("__main__", {})
