"""Count exactly the instructions that a script spends in each C function.

A script that defines bench() has it called. The counts run from the start of compiling the script to exit,
less the console's work. All counts, by address, go to profile.tsv beside the firmware.
"""

import argparse
import bisect
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from tools.board import COUNTING, SEMIHOSTING, Board, BoardError
from tools.run import read_script, start_script
from tools.symbols import read_symbols

FLASH_SPAN = 4 << 20  # as in profile_plugin.c
ROWS = 40
COMPILER_ENTRIES = "idem_compile_with", "idem_compile"  # The linker may merge the first into the second.
CONSOLE_SOURCES = re.compile(r"/(hal/cortex_m/console|firmware/repl/\w+)\.c")


def count_instructions(args: argparse.Namespace, start: int) -> dict[int, int]:
    source = read_script(args.script)
    if re.search(rb"^def bench\(\)", source, re.MULTILINE):
        source += b"\nbench()\n"
    with tempfile.NamedTemporaryFile("r") as counts:
        options = (*COUNTING, *SEMIHOSTING, "-plugin", f"{args.plugin},out={counts.name},from={start:#x}")
        with Board(args.board, args.firmware, options, timeout=600) as board:
            start_script(board, args.script, source)
            output, status = board.read_to_exit()
        print(output, end="")
        if status:
            raise BoardError(f"{args.script} failed with status {status}")
        return {int(offset): int(count) for offset, count in map(str.split, counts)}


def source_lines(firmware: Path, addresses: list[int]) -> list[str]:
    return subprocess.run(["arm-none-eabi-addr2line", "-e", firmware], input="\n".join(map(hex, addresses)),
                          capture_output=True, text=True, check=True).stdout.splitlines()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("board")
    for name in "firmware", "plugin", "script":
        parser.add_argument(name, type=Path)
    args = parser.parse_args()

    functions = [symbol for symbol in read_symbols(args.firmware) if symbol.is_function]
    starts = [function.address for function in functions]
    flash = starts[0] // FLASH_SPAN * FLASH_SPAN
    compilers = [function.address for name in COMPILER_ENTRIES for function in functions
                 if function.name.partition(".")[0] == name]
    if not compilers:
        raise BoardError(f"{args.firmware} has no compiler, so it cannot run a script")
    counts = {flash + offset: count for offset, count in count_instructions(args, compilers[0]).items()}

    totals: Counter[str] = Counter()
    with args.firmware.with_name("profile.tsv").open("w") as table:
        for (address, count), line in zip(counts.items(), source_lines(args.firmware, list(counts))):
            name = functions[bisect.bisect(starts, address) - 1].name.partition(".")[0]
            print(f"{address:#x}\t{count}\t{name}\t{line}", file=table)
            if not CONSOLE_SOURCES.search(line):
                totals[name] += count

    total = sum(totals.values())
    rows = totals.most_common(ROWS)
    rows += [("(all others)", total - sum(count for _, count in rows)), ("(total)", total)]
    print(f"{'instructions':>14} {'share':>6}  function")
    for name, count in rows:
        print(f"{count:14,} {count / total:6.1%}  {name}")


if __name__ == "__main__":
    try:
        main()
    except (BoardError, OSError) as error:
        sys.exit(str(error))
