"""Run fuzz targets one after another, and print what each did. `make fuzz` builds what they need.

`programs` compares random programs with CPython, on the desktop and on an emulated board. The others are
libFuzzer targets, which start from pieces of the tests and from what earlier runs kept in build/fuzz.
"""

import argparse
import ast
import hashlib
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from tools.board import ROOT
from tools.compare import Desktop, Emulator, difference, run_command
from tools.random_programs import write_program
from tools.scripts import TESTS, all_scripts

OUT = ROOT / "build/fuzz"
BOARD = "mps2-an385"
PROGRAM_TIMEOUT = 120


class Target(NamedTuple):
    longest: int  # input, in bytes
    literals: tuple[str, ...] = ()  # the scripts whose strings are its seeds


TARGETS = {
    "source": Target(3000),
    "format": Target(80, ("format/*", "*/formatting")),
    "struct": Target(80, ("struct/*",)),
    "json": Target(300, ("library/json*",)),
    "re": Target(120, ("library/re_*",)),
    "numbers": Target(400, ("int/*", "float/*")),
    "repl": Target(400),
    "store": Target(24),
    "calls": Target(400),
}


class Outcome(NamedTuple):
    runs: int
    finding: str  # "" if there was none


def literals_in(script: Path) -> Iterator[bytes]:
    """The strings among the arguments of each call or the items of each tuple, joined as fields and apart."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(script.read_bytes())
    except SyntaxError:  # It is newer than this Python.
        return
    for node in ast.walk(tree):
        values = [child.value for child in ast.iter_child_nodes(node) if isinstance(child, ast.Constant)]
        fields = [item if isinstance(item, bytes) else str(item).encode(errors="replace") for item in values]
        yield from (*fields, b"\0".join(fields))


def console_sessions(source: bytes) -> Iterator[bytes]:
    """Typed and edited, pasted, sent raw, and sent by raw-paste."""
    yield source.replace(b"\n", b"\r") + b"\r\x1b[A\x1b[D\x7f\x03pri\t(str.\t\t\r\x04"
    yield b"\x05" + source + b"\x04"
    yield b"\x01" + source + b"\x04\x04\x02"
    yield b"\x01\x05A\x01" + source + b"\x04\x05Xname\x01input()\x04line\r"


def seeds_for(name: str) -> Iterator[bytes]:
    if name == "source":
        yield from (script.read_bytes() for script in all_scripts())
    elif name == "repl":
        for script in all_scripts()[::8]:
            yield from console_sessions(script.read_bytes()[:300].rpartition(b"\n")[0])
    elif name == "calls":
        yield from (random.Random(seed).randbytes(TARGETS[name].longest) for seed in range(200))
    for pattern in TARGETS[name].literals:
        for script in TESTS.glob(f"language/{pattern}.py"):
            yield from literals_in(script)


def write_dictionary() -> Path:
    """The names that the runtime knows."""
    sources = "".join(path.read_text() for path in ROOT.glob("runtime/**/*.c"))
    path = OUT / "names.dict"
    path.write_text("".join(f'"{name}"\n' for name in sorted(set(re.findall(r"NAME\((\w+)\)", sources)))))
    return path


def run_libfuzzer(name: str, seconds: int) -> Outcome:
    corpus, log = OUT / "corpus" / name, OUT / f"{name}.log"
    corpus.mkdir(parents=True, exist_ok=True)
    for seed in seeds_for(name):
        (corpus / hashlib.sha1(seed).hexdigest()).write_bytes(seed)
    command = [str(OUT / "fuzzer"), f"-max_total_time={seconds}", f"-max_len={TARGETS[name].longest}",
               f"-artifact_prefix={OUT}/{name}-", "-print_final_stats=1", str(corpus)]
    if name in ("source", "repl"):
        command.append(f"-dict={write_dictionary()}")
    with log.open("wb") as output:
        status = subprocess.call(command, env={**os.environ, "FUZZ_TARGET": name}, stderr=output)
    runs = re.search(rb"number_of_executed_units: (\d+)", log.read_bytes())
    return Outcome(int(runs[1]) if runs else 0, f"see {log}" if status else "")


def compare_programs(python: str, first_seed: int, seconds: int) -> Outcome:
    deadline = time.monotonic() + seconds
    desktop = Desktop(ROOT / "build/host-checked/idem", PROGRAM_TIMEOUT)
    emulator = Emulator(BOARD, ROOT / "build" / BOARD / "idem.elf", PROGRAM_TIMEOUT)
    runs = 0
    with closing(emulator), tempfile.TemporaryDirectory() as folder:
        while time.monotonic() < deadline:
            program = write_program(first_seed + runs, Path(folder))
            runs += 1
            expected = run_command([python, "-W", "ignore"], program, PROGRAM_TIMEOUT)
            for place, lines in (("CPython", [expected.failure] if expected.failure else []),
                                 ("the desktop", difference(expected.out, desktop.run(program))),
                                 (BOARD, difference(expected.out, emulator.run(program)))):
                if lines:
                    return Outcome(runs, f"{shutil.copy(program, OUT)} on {place}: " + "\n    ".join(lines))
            program.unlink()
    return Outcome(runs, "")


def main() -> int:
    names = ["programs", *TARGETS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"any of: {' '.join(names)}")
    parser.add_argument("--seconds", type=int, default=600, help="for each target (600)")
    parser.add_argument("--seed", type=int, default=0, help="of the first random program (0)")
    parser.add_argument("--python", default=os.environ.get("ORACLE", "python3.14"))
    args = parser.parse_args()
    targets = args.targets or names
    if not set(targets) <= set(names) or args.seconds < 1:
        parser.error(f"the time must be a second or more, and the targets among: {' '.join(names)}")
    python = shutil.which(args.python)
    if "programs" in targets and not python:
        parser.error(f"{args.python} is not on PATH; name CPython 3.14 with ORACLE=path or --python")

    OUT.mkdir(parents=True, exist_ok=True)
    found = False
    for name in targets:
        start, cpu = time.monotonic(), sum(os.times()[:4])
        runs, finding = (run_libfuzzer(name, args.seconds) if name in TARGETS else
                         compare_programs(os.path.abspath(str(python)), args.seed, args.seconds))
        print(f"{name}: {runs} runs in {time.monotonic() - start:.0f} s ({sum(os.times()[:4]) - cpu:.0f} s "
              f"of CPU), {'a finding: ' + finding if finding else 'no finding'}", flush=True)
        found |= bool(finding)
    return int(found)


if __name__ == "__main__":
    sys.exit(main())
