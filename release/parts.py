"""What both the wheel and the archive carry: the `queens` command, and the licences that go with it."""

from __future__ import annotations

import json
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# The Python module, which links every crate that the command does.
MODULE = "queens-python"

RUSTS_LIBRARY = """\
==== Rust's standard library: (MIT OR Apache-2.0) AND Unicode-3.0

Copyright The Rust Project Developers, and for its tables of characters, Unicode, Inc. The notices of its
parts are in NOTICES-rust.html, if the compiler came with them, as rustup's and conda-forge's do.
"""


def output(*command: str | Path) -> str:
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def host() -> str:
    return output("rustc", "--print", "host-tuple").strip()


def program(target: str | None, profile: str) -> Path:
    """Builds the command, for this machine unless there is a `target`."""
    # Naming both packages gives each dependency the features of both, so that it is compiled once.
    choice = ["--package", "queens", "--package", MODULE, "--bin", "queens"]
    choice += ["--target", target] if target else []
    options = ["--locked", "--profile", profile, "--message-format", "json-render-diagnostics"]
    messages = map(json.loads, output("cargo", "build", *choice, *options).splitlines())
    return next(Path(message["executable"]) for message in messages if message.get("executable"))


def notices(target: str | None, package: str = MODULE) -> dict[str, bytes]:
    """The licences of all that is linked in, which ask to go with each copy, by the name of their file."""
    target = target or host()
    tree = ["tree", "--locked", "--package", package, "--target", target, "--edges", "normal,no-proc-macro"]
    linked = set(re.findall(r"^(\S+) v(\S+)", output("cargo", *tree, "--prefix", "none"), re.MULTILINE))
    metadata = output("cargo", "metadata", "--locked", "--format-version", "1", "--filter-platform", target)
    sections = [RUSTS_LIBRARY.encode()]
    # Many crates have the very same text.
    first_with: dict[bytes, str] = {}
    for crate in json.loads(metadata)["packages"]:
        if crate["source"] and (crate["name"], crate["version"]) in linked:
            sections.append(f"==== {crate['name']} {crate['version']}: {crate['license']}\n".encode())
            for path in sorted(Path(crate["manifest_path"]).parent.iterdir()):
                if path.is_file() and re.match("licen[cs]e|copying|copyright|notice", path.name.lower()):
                    text = path.read_bytes()
                    first = first_with.setdefault(text, f"{path.name} of {crate['name']} {crate['version']}")
                    pointer = f"{path.name}: as {first}, above.\n".encode()
                    sections.append(pointer if text in sections else text)
    files = {"NOTICES": b"\n".join(sections)}
    of_rust = Path(output("rustc", "--print", "sysroot").strip(), "share/doc/rust/COPYRIGHT-library.html")
    if of_rust.is_file():
        files["NOTICES-rust.html"] = of_rust.read_bytes()
    return files


if __name__ == "__main__":
    # For the playground: parts.py PACKAGE TARGET
    sys.stdout.buffer.write(notices(sys.argv[2], sys.argv[1])["NOTICES"])
