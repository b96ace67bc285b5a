"""`python -m queens_workbench` runs `queens`, even if the folder of scripts is not on the PATH."""

import os
import signal
import subprocess
import sys
from importlib.metadata import files

if __name__ == "__main__":
    installed = files("queens-workbench") or []
    program = str(next(file.locate() for file in installed if file.name in ("queens", "queens.exe")))
    # Python files then run in the interpreter that the user has chosen.
    os.environ.setdefault("QUEENS_PYTHON", sys.executable)
    # Saved verdicts repeat the first word, which must not say where it is installed.
    words = ["queens", *sys.argv[1:]]
    if os.name == "posix":
        os.execv(program, words)
    # Ctrl-C reaches `queens` too, which saves its work and ends.
    signal.signal(signal.SIGINT, lambda _number, _frame: None)
    sys.exit(subprocess.call(words, executable=program))
