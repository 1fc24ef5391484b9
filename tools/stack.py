"""Measure the C stack of a board's firmware while it runs the test scripts, or the scripts that are named.

  high-water      the most that was in use at once
  below-check     the farthest that any code went below the last check that passed
  between-checks  the longest way from one check to the next
  raising         what a failed check took to raise RecursionError

The runtime's margin must hold below-check, or between-checks and raising together, and an interrupt's frame.
"""

import argparse
import re
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from tools.board import COUNTING, ROOT, SEMIHOSTING, Board, BoardError, board_setting
from tools.scripts import scripts_for
from tools.symbols import memory_region, parse_size

PLUGIN = ROOT / "build/stack_plugin.so"
FRAME, FRAME_WITH_FPU = 36, 108  # that the CPU pushes for an interrupt, with a word for alignment


class Figure(NamedTuple):
    size: int
    functions: list[str]


def stack_size(board: str) -> int:
    return parse_size(board_setting(board, "STACK"))


def margin(board: str) -> int:
    """What the runtime keeps back, below its limit."""
    source = (ROOT / "runtime/core/stack.c").read_text()
    (full, smaller), = re.findall(r"STACK_MARGIN = IDEM_FULL \? (\d+) : (\d+)", source)
    return int(full if board_setting(board, "PROFILE") == "full" else smaller)


def measure(board: str, firmware: Path, scripts: Iterable[Path]) -> dict[str, Figure]:
    start = memory_region(board, "RAM").start
    limit, end = start + margin(board), start + stack_size(board)
    with tempfile.NamedTemporaryFile("r") as report:
        plugin = f"{PLUGIN},out={report.name},{start=},{limit=},{end=}"
        with Board(board, firmware, (*COUNTING, *SEMIHOSTING, "-plugin", plugin), timeout=600) as machine:
            if board_setting(board, "PROFILE") == "tiny":
                machine.read_to_exit()
            else:
                machine.enter_raw_mode()
                for script in scripts:
                    machine.run(script.read_bytes())
                    machine.soft_reset()
                machine.qemu.terminate()
                machine.qemu.wait()
        return {name: Figure(int(size), functions) for name, size, *functions in map(str.split, report)}


def margin_needed(board: str, figures: dict[str, Figure]) -> int:
    deepest = max(figures["below-check"].size, figures["between-checks"].size + figures["raising"].size)
    return deepest + (FRAME_WITH_FPU if "hard" in board_setting(board, "CPU_FLAGS") else FRAME)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("board")
    parser.add_argument("firmware", type=Path)
    parser.add_argument("scripts", type=Path, nargs="*")
    args = parser.parse_args()
    figures = measure(args.board, args.firmware, args.scripts or scripts_for(args.board))
    for name, (size, functions) in figures.items():
        print(f"{name:15}{size:6}  {' < '.join(function.partition('.')[0] for function in functions)}")
    print(f"The stack has {stack_size(args.board)} bytes. Its margin is {margin(args.board)}, and needs "
          f"to be {margin_needed(args.board, figures)}.")


if __name__ == "__main__":
    try:
        main()
    except (BoardError, OSError) as error:
        sys.exit(str(error))
