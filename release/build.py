#!/usr/bin/env python3
"""Builds an archive and a Python wheel of the `queens` command for each target. It publishes nothing."""

from __future__ import annotations

import argparse
import base64
import hashlib
import io
import json
import re
import subprocess
import sys
import tarfile
import time
import zipfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
# The name `queens` is taken on PyPI.
DISTRIBUTION = "queens_workbench"
COMPLETIONS = {"bash": "queens.bash", "zsh": "_queens", "fish": "queens.fish", "powershell": "_queens.ps1"}

# The tag of each target's wheel. Those of macOS are the oldest systems that Rust builds for.
PLATFORMS = {
    "x86_64-unknown-linux-gnu": "manylinux_2_{glibc}_x86_64",
    "aarch64-unknown-linux-gnu": "manylinux_2_{glibc}_aarch64",
    "x86_64-apple-darwin": "macosx_10_12_x86_64",
    "aarch64-apple-darwin": "macosx_11_0_arm64",
    "x86_64-pc-windows-gnu": "win_amd64",
    "x86_64-pc-windows-msvc": "win_amd64",
}

# A path in an archive, and the bytes there.
Files = dict[str, bytes]


def output(*command: str | Path) -> str:
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def build(target: str, host: str, profile: str) -> Path:
    choice = [] if target == host else ["--target", target]
    options = ["--locked", "--profile", profile, "--message-format", "json-render-diagnostics", *choice]
    messages = map(json.loads, output("cargo", "build", "--bin", "queens", *options).splitlines())
    return next(Path(message["executable"]) for message in messages if message.get("executable"))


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


def notices(target: str) -> bytes:
    """The licences of the crates in the program, which ask to go with each copy of it."""
    tree = ["tree", "--locked", "--package", "queens", "--target", target, "--edges", "normal,no-proc-macro"]
    linked = set(re.findall(r"^(\S+) v(\S+)", output("cargo", *tree, "--prefix", "none"), re.MULTILINE))
    metadata = output("cargo", "metadata", "--locked", "--format-version", "1", "--filter-platform", target)
    sections = []
    for crate in json.loads(metadata)["packages"]:
        if crate["source"] and (crate["name"], crate["version"]) in linked:
            sections.append(f"==== {crate['name']} {crate['version']}: {crate['license']}\n".encode())
            for path in sorted(Path(crate["manifest_path"]).parent.iterdir()):
                if path.is_file() and re.match("licen[cs]e|copying|copyright|notice", path.name.lower()):
                    sections.append(path.read_bytes())
    return b"\n".join(sections)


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


def write_archive(folder: Path, name: str, program: Path, extras: Files) -> Path:
    files = {program.name: program.read_bytes(), **extras}
    is_for_windows = program.suffix == ".exe"
    path = folder / (name + (".zip" if is_for_windows else ".tar.gz"))
    (write_zip if is_for_windows else write_tar)(path, {f"{name}/{at}": it for at, it in files.items()})
    return path


def write_wheel(folder: Path, target: str, program: Path, package: dict[str, Any], licences: Files) -> Path:
    """The program is one of the wheel's scripts, so `pip` puts it beside `python`."""
    binary, name = program.read_bytes(), f"{DISTRIBUTION}-{package['version']}"
    glibc = max(map(int, re.findall(rb"GLIBC_2\.(\d+)", binary)), default=17)
    tag = "py3-none-" + PLATFORMS[target].format(glibc=glibc)
    metadata = (
        f"Metadata-Version: 2.4\nName: {DISTRIBUTION.replace('_', '-')}\nVersion: {package['version']}\n"
        f"Summary: {package['description']}\nLicense-Expression: {package['license']}\n"
        + "".join(f"License-File: {file}\n" for file in licences)
        + "Requires-Python: >=3.8\nDescription-Content-Type: text/markdown\n\n"
    )
    files = {
        f"{DISTRIBUTION}/__init__.py": b"",
        f"{DISTRIBUTION}/__main__.py": (ROOT / "release/launcher.py").read_bytes(),
        f"{name}.data/scripts/{program.name}": binary,
        f"{name}.dist-info/METADATA": metadata.encode() + (ROOT / "README.md").read_bytes(),
        f"{name}.dist-info/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: {tag}\n".encode(),
        **{f"{name}.dist-info/licenses/{file}": text for file, text in licences.items()},
    }

    def row(path: str) -> str:
        digest = base64.urlsafe_b64encode(hashlib.sha256(files[path]).digest()).decode().rstrip("=")
        return f"{path},sha256={digest},{len(files[path])}\n"

    record = f"{name}.dist-info/RECORD"
    files[record] = ("".join(map(row, files)) + f"{record},,\n").encode()
    path = folder / f"{name}-{tag}.whl"
    write_zip(path, files)
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--target", action="append", choices=PLATFORMS, help="default: this machine")
    parser.add_argument("--out", type=Path, default=ROOT / "target/dist", help="default: target/dist")
    parser.add_argument("--profile", default="release", help="cargo's profile; default: release")
    options = parser.parse_args()

    host = output("rustc", "--print", "host-tuple").strip()
    if not options.target and host not in PLATFORMS:
        parser.error(f"there is no wheel for {host}; give --target")
    packages = json.loads(output("cargo", "metadata", "--no-deps", "--format-version", "1"))["packages"]
    package = next(package for package in packages if package["name"] == "queens")
    # A program for another machine cannot be asked for its help.
    queens = build(host, host, options.profile)
    texts = {f"completions/{name}": output(queens, "completions", it) for it, name in COMPLETIONS.items()}
    texts["man/queens.1"] = manual(queens, package)
    extras = {name: text.encode() for name, text in texts.items()}
    for pattern in ("README.md", "docs/**/*.*", "recipes/*"):
        files = sorted(path for path in ROOT.glob(pattern) if path.is_file())
        extras.update({path.relative_to(ROOT).as_posix(): path.read_bytes() for path in files})

    options.out.mkdir(parents=True, exist_ok=True)
    for target in options.target or [host]:
        program = build(target, host, options.profile)
        licences = {"LICENSE": (ROOT / "LICENSE").read_bytes(), "NOTICES": notices(target)}
        name = f"queens-{package['version']}-{target}"
        print(write_archive(options.out, name, program, extras | licences))
        print(write_wheel(options.out, target, program, package, licences))


if __name__ == "__main__":
    try:
        main()
    except (subprocess.CalledProcessError, OSError) as error:
        sys.exit(f"error: {error}")
