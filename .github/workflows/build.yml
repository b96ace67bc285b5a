# Builds the wheel and the archive on each system, and tests them there. It publishes nothing.
# It has been linted, and never run.
name: Build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # A Linux build needs a C library as new as its own, so these are the oldest on offer.
        system: [ubuntu-22.04, ubuntu-22.04-arm, macos-15-intel, macos-15, windows-2025]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Install Rust
        run: rustup toolchain install stable --profile minimal && rustup default stable
      - name: Build
        run: python release/build.py --out dist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist
          if-no-files-found: error

  test:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-22.04, ubuntu-22.04-arm, macos-15-intel, macos-15, windows-2025]
        python: ["3.8", "3.15"]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/download-artifact@v5
        with:
          name: ${{ matrix.system }}
          path: dist
      - name: Test the wheel
        run: |
          python -m pip install dist/*.whl -r crates/python/tests/requirements.txt nbclient ipykernel
          python -m pytest crates/python/tests/test_*.py crates/python/tests/in_jupyter.py
      - name: Test the archive
        working-directory: dist
        run: |
          python -c 'import glob, shutil; shutil.unpack_archive(*glob.glob("queens-*"), "unpacked")'
          cd unpacked/*/
          test "$(./queens count 16)" = 14772512
          ./queens verify
          ./queens verify docs/plugging-in.in/solution.py
