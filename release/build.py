#!/usr/bin/env python3
"""Builds an archive of the `queens` command, and the Python wheel, for each target. It publishes nothing."""

from __future__ import annotations

import argparse
import io
import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import time
import zipfile
from pathlib import Path
from typing import Any

from parts import ROOT, host, notices, output, program

COMPLETIONS = {"bash": "queens.bash", "zsh": "_queens", "fish": "queens.fish", "powershell": "_queens.ps1"}

# The versions of glibc up to 2.34 that a wheel's name can give. It can give every later one.
OLDER_GLIBCS = (17, 24, 26, 27, 28, 31, 34)

# A path in an archive, and the bytes there.
Files = dict[str, bytes]


def manual(queens: Path, package: dict[str, Any]) -> str:
    """A man page, which is the help of each command."""

    def verbatim(text: str) -> str:
        escaped = text.replace("\\", "\\e").replace("-", "\\-").replace("'", "\\(aq").replace("`", "\\(ga")
        return ".nf\n" + "".join(f"\\&{line}\n" for line in escaped.splitlines()) + ".fi\n"

    overview = output(queens, "--help")
    commands = re.findall(r"^  (\w+)", overview.split("Commands:")[1].split("Options:")[0], re.MULTILINE)
    return (
        f'.TH QUEENS 1 "" "queens {package["version"]}"\n'
        f".SH NAME\nqueens \\- {package['description']}\n.SH DESCRIPTION\n{verbatim(overview)}"
    ) + "".join(
        f'.SH "QUEENS {name.upper()}"\n{verbatim(output(queens, name, "--help"))}'
        for name in commands
        if name != "help"
    )


def is_program(name: str) -> bool:
    return Path(name).name in ("queens", "queens.exe") or name.endswith(".sh")


def write_zip(path: Path, files: Files) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, whose modes these are.
            entry.external_attr = (0o100755 if is_program(name) else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)


def write_tar(path: Path, files: Files) -> None:
    with tarfile.open(path, "w:gz") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size, entry.mtime = len(content), int(time.time())
            entry.mode = 0o755 if is_program(name) else 0o644
            archive.addfile(entry, io.BytesIO(content))


def write_archive(folder: Path, name: str, command: Path, extras: Files) -> Path:
    files = {command.name: command.read_bytes(), **extras}
    is_for_windows = command.suffix == ".exe"
    path = folder / (name + (".zip" if is_for_windows else ".tar.gz"))
    (write_zip if is_for_windows else write_tar)(path, {f"{name}/{at}": it for at, it in files.items()})
    return path


def write_wheel(folder: Path, target: str | None, profile: str, command: Path) -> Path:
    """pip fetches maturin, and calls it through `wheel_backend.py`."""
    options = ["--profile", profile, *(["--target", target] if target else [])]
    # maturin asks only the module which C library it needs.
    if needed := max(map(int, re.findall(rb"GLIBC_2\.(\d+)", command.read_bytes())), default=0):
        glibc = next((older for older in OLDER_GLIBCS if older >= needed), needed)
        options += ["--compatibility", f"manylinux_2_{glibc}"]
    with tempfile.TemporaryDirectory() as scratch:
        pip = [sys.executable, "-m", "pip", "wheel", "--quiet", "--disable-pip-version-check", "--no-deps"]
        environment = {**os.environ, "MATURIN_PEP517_ARGS": " ".join(options)}
        subprocess.run([*pip, "--wheel-dir", scratch, str(ROOT)], env=environment, check=True)
        return Path(shutil.copy(next(Path(scratch).glob("*.whl")), folder))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--target", action="append", help="as cargo names it; default: this machine")
    parser.add_argument("--out", type=Path, default=ROOT / "target/dist", help="default: target/dist")
    parser.add_argument("--profile", default="release", help="cargo's profile; default: release")
    options = parser.parse_args()

    packages = json.loads(output("cargo", "metadata", "--no-deps", "--format-version", "1"))["packages"]
    package = next(package for package in packages if package["name"] == "queens")
    # A program for another machine cannot be asked for its help.
    queens = program(None, options.profile)
    texts = {f"completions/{name}": output(queens, "completions", it) for it, name in COMPLETIONS.items()}
    texts["man/queens.1"] = manual(queens, package)
    extras = {name: text.encode() for name, text in texts.items()}
    for pattern in ("README.md", "docs/**/*.*", "recipes/*"):
        files = sorted(path for path in ROOT.glob(pattern) if path.is_file())
        extras.update({path.relative_to(ROOT).as_posix(): path.read_bytes() for path in files})

    options.out.mkdir(parents=True, exist_ok=True)
    for triple in options.target or [host()]:
        target = None if triple == host() else triple
        command = program(target, options.profile)
        licences = {"LICENSE": (ROOT / "LICENSE").read_bytes(), **notices(target)}
        name = f"queens-{package['version']}-{triple}"
        print(write_archive(options.out, name, command, extras | licences))
        print(write_wheel(options.out, target, options.profile, command))


if __name__ == "__main__":
    try:
        main()
    except (subprocess.CalledProcessError, OSError) as error:
        sys.exit(f"error: {error}")
