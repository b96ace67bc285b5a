"""Counts the instructions that a program executes under qemu, in all and in its busiest loop.

Usage: instructions.py qemu-aarch64 PROGRAM [ARGUMENT...]

qemu logs each block of code when it translates it, and again each time that it runs it.
"""

import subprocess
import sys
from collections import Counter


def main(emulator: str, *command: str) -> None:
    lengths: dict[int, int] = {}
    runs: Counter[int] = Counter()
    block = None
    with subprocess.Popen([emulator, "-d", "in_asm,exec,nochain", *command], stderr=subprocess.PIPE) as qemu:
        for line in qemu.stderr or []:
            if line.startswith(b"Trace"):
                runs[int(line.split(b"/")[1], 16)] += 1
            elif line.startswith(b"IN:"):
                block = None
            elif line.startswith(b"0x"):
                if block is None:
                    block = int(line.split(b":")[0], 16)
                    lengths[block] = 0
                lengths[block] += 1
    executed = Counter({block: count * lengths[block] for block, count in runs.items()})
    print(f"{sum(executed.values()):,} instructions")
    for block, instructions in executed.most_common(4):
        print(f"{instructions:,} at {block:#x}: {lengths[block]} each time, {runs[block]:,} times")


if __name__ == "__main__":
    main(*sys.argv[1:])
