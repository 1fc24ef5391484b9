"""Run every script in some folders on CPython 3.14 and on Idem, and list those that print something else.

A script counts only if CPython runs it to its end twice with the same output. Scripts run in their own
folder; a board is sent the one file, so there a script cannot import its neighbours.
"""

import argparse
import hashlib
import itertools
import json
import os
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tools.board import ROOT, SEMIHOSTING, Board, BoardError

SHOWN_WIDTH = 150


class Outcome(NamedTuple):
    out: str
    failure: str  # the last line of the traceback, or why the run was stopped; "" if it ended well


def last_line(text: str) -> str:
    return text.strip().rpartition("\n")[2]


def run_command(command: list[str], script: Path, timeout: float) -> Outcome:
    try:
        done = subprocess.run([*command, os.path.join(".", script.name)], cwd=script.parent, timeout=timeout,
                              stdin=subprocess.DEVNULL, capture_output=True)
    except subprocess.TimeoutExpired:
        return Outcome("", f"did not end in {timeout:g} s")
    out, err = (data.decode(errors="replace") for data in (done.stdout, done.stderr))
    return Outcome(out, (last_line(err) or f"exit status {done.returncode}") if done.returncode else "")


class Oracle:
    """CPython's output for each script, kept in a folder so that the next comparison need not wait for it."""

    def __init__(self, python: str, cache: Path, timeout: float) -> None:
        self.command = [python, "-B", "-X", "utf8"]
        self.cache = cache
        self.timeout = timeout
        cache.mkdir(parents=True, exist_ok=True)

    def output(self, script: Path) -> str | None:
        """None if the script fails, or prints something different each time."""
        key = repr((self.command, self.timeout, script.resolve(), script.read_bytes()))
        kept = self.cache / hashlib.sha256(key.encode()).hexdigest()
        if not kept.exists():
            first = run_command(self.command, script, self.timeout)
            repeats = not first.failure and first == run_command(self.command, script, self.timeout)
            kept.write_text(json.dumps(first.out if repeats else None))
        output: str | None = json.loads(kept.read_text())
        return output


class Desktop:
    def __init__(self, command: Path, timeout: float) -> None:
        self.command = [str(command.resolve())]
        self.timeout = timeout

    def run(self, script: Path) -> Outcome:
        return run_command(self.command, script, self.timeout)

    def close(self) -> None:
        """Nothing outlives a run."""


class Emulator:
    """Gives each script a fresh instance, and starts another machine after one has stopped or hung."""

    def __init__(self, name: str, firmware: Path, timeout: float) -> None:
        self.name = name
        self.firmware = firmware
        self.timeout = timeout
        self.board: Board | None = None

    def run(self, script: Path) -> Outcome:
        if not self.board:
            self.board = Board(self.name, self.firmware, SEMIHOSTING, self.timeout)
            self.board.enter_raw_mode()
        try:
            self.board.paste(script.read_bytes())
            reply = self.board.read_reply()
            return Outcome(reply.out + self.board.soft_reset(), last_line(reply.err))
        except BoardError as error:
            self.close()
            return Outcome("", str(error))

    def close(self) -> None:
        if self.board:
            self.board.close()
        self.board = None


def difference(expected: str, outcome: Outcome) -> list[str]:
    """The cause, and then the first line that differs; empty if there is no difference."""
    if outcome.failure:
        return [outcome.failure]
    pairs = itertools.zip_longest(expected.splitlines(True), outcome.out.splitlines(True), fillvalue="")
    for number, (wanted, printed) in enumerate(pairs, 1):
        if wanted != printed:
            return ["other output", f"line {number}, CPython: {wanted!r}",
                    f"line {number}, Idem:    {printed!r}"]
    return []


def scripts_in(paths: list[Path]) -> Iterator[Path]:
    for path in paths:
        yield from sorted(filter(Path.is_file, path.rglob("*.py"))) if path.is_dir() else [path]


def compare(scripts: Iterator[Path], oracle: Oracle, idem: Desktop | Emulator) -> bool:
    """Print each difference, the causes by how many scripts they break, and the totals."""
    causes: Counter[str] = Counter()
    same = left_out = 0
    for script in scripts:
        expected = oracle.output(script)
        if expected is None:
            left_out += 1
        elif lines := difference(expected, idem.run(script)):
            causes[lines[0][:SHOWN_WIDTH]] += 1
            print(f"{script}: " + "\n    ".join(line[:SHOWN_WIDTH] for line in lines), flush=True)
        else:
            same += 1
    if causes:
        print("\nCauses:")
    for cause, count in causes.most_common():
        print(f"{count:5}  {cause}")
    counted = same + causes.total()
    print(f"{same} of {counted} scripts print what CPython prints ({same / max(counted, 1):.1%}); "
          f"{left_out} left out, since they fail or vary on CPython")
    return same > 0 and not causes


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", type=Path, nargs="+", metavar="FOLDER", help="a folder, or one script")
    parser.add_argument("--board", help="run in QEMU on this board, instead of on the desktop")
    parser.add_argument("--idem", type=Path, help="the desktop command or the firmware, if not in build/")
    parser.add_argument("--python", default=os.environ.get("ORACLE", "python3.14"))
    parser.add_argument("--timeout", type=float, default=20, help="seconds for each script (20)")
    parser.add_argument("--cache", type=Path, default=ROOT / "build/compare",
                        help="where CPython's output is kept; remove it after changing an imported module")
    args = parser.parse_args()

    python = shutil.which(args.python)
    if not python:
        parser.error(f"{args.python} is not on PATH; name CPython 3.14 with ORACLE=path or --python")
    image = args.idem or ROOT / "build" / (f"{args.board}/idem.elf" if args.board else "host/idem")
    for path in *args.paths, image:
        if not path.exists():
            parser.error(f"{path} does not exist")
    oracle = Oracle(os.path.abspath(python), args.cache, args.timeout)
    idem: Desktop | Emulator = (Emulator(args.board, image, args.timeout) if args.board
                                else Desktop(image, args.timeout))
    try:
        return int(not compare(scripts_in(args.paths), oracle, idem))
    finally:
        idem.close()


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (BoardError, OSError) as error:
        sys.exit(str(error))
