"""Writes each string of a Rust file into a folder, as first inputs: literals.py FILE OPTIONS FOLDER."""

import json
import re
import sys
from pathlib import Path

STRING = re.compile(r'r#"(.*?)"#|"((?:[^"\\]|\\.)*)"', re.DOTALL)
# The escapes that JSON lacks. An input need only be near the string.
RUST_ONLY = re.compile(r"\\\n *|\\[ux0']")


def main(source: str, options: str, folder: str) -> None:
    for number, (raw, plain) in enumerate(STRING.findall(Path(source).read_text())):
        escaped = RUST_ONLY.sub("", plain.replace("\\\\", ""))
        text = raw or json.loads(f'"{escaped}"', strict=False)
        Path(folder, f"{Path(source).stem}-{number}").write_text(options + text.replace("¶", ""))


main(*sys.argv[1:])
