"""What `pip` calls to build the wheel. It is maturin, after two things that maturin does not do.

A wheel of maturin's has a module or a program, not both. The command could be a Python script that calls the
module, but it starts itself again for each sample and each outside program, and each start would pay for
Python's. So the program is built first, and goes in as one of the wheel's scripts. The licences are gathered
too.
"""

from __future__ import annotations

import argparse
import os
import shutil
from collections.abc import Mapping
from typing import Any

import maturin
from parts import ROOT, notices, program

# `data` in pyproject.toml.
DATA = ROOT / "target/wheel"

os.environ["MATURIN_NO_MISSING_BUILD_BACKEND_WARNING"] = "1"


def prepare(settings: Mapping[str, Any] | None, has_program: bool = True) -> None:
    """Puts the licences and the command where maturin looks, for the target and profile that it is given."""
    if not shutil.which("cargo"):
        raise SystemExit(
            "error: building queens-workbench needs Rust, from https://rustup.rs; a wheel needs none"
        )
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("--target", default=os.environ.get("CARGO_BUILD_TARGET"))
    parser.add_argument("--profile", default="release")
    options, _ = parser.parse_known_args(maturin.get_maturin_pep517_args(settings))

    for name, text in notices(options.target).items():
        (ROOT / name).write_bytes(text)
    shutil.rmtree(DATA, ignore_errors=True)
    (DATA / "scripts").mkdir(parents=True)
    if has_program:
        shutil.copy(program(options.target, options.profile), DATA / "scripts")


def build_wheel(
    wheel_directory: str,
    config_settings: Mapping[str, Any] | None = None,
    metadata_directory: str | None = None,
) -> str:
    prepare(config_settings)
    return maturin.build_wheel(wheel_directory, config_settings, metadata_directory)


def build_editable(
    wheel_directory: str,
    config_settings: Mapping[str, Any] | None = None,
    metadata_directory: str | None = None,
) -> str:
    prepare(config_settings)
    return maturin.build_editable(wheel_directory, config_settings, metadata_directory)


def build_sdist(sdist_directory: str, config_settings: Mapping[str, Any] | None = None) -> str:
    prepare(config_settings, has_program=False)
    return maturin.build_sdist(sdist_directory, config_settings)
