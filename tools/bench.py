"""Count the guest instructions of each benchmark, and compare them with the recorded counts and a peer's.

Each script in bench/ and bench/general/ defines bench(); one call is counted on a freshly booted machine, and
its result is checked against the Python that runs this tool. With FROZEN=bench, the scripts run from flash.
Each bench/memory/*.py prints its own figures.
"""

import argparse
import os
import statistics
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from tools.board import ROOT, Board, BoardError, instructions_in
from tools.chart import speed_chart

BENCH = ROOT / "bench"
GROUPS = BENCH, BENCH / "general"  # each has its scripts and MicroPython's counts for them
RECORDED, BASELINE_NAME, CHART = BENCH / "recorded.tsv", "micropython.tsv", BENCH / "chart.svg"
RECORDED_BOARD = "mps2-an385"
TOLERANCE = 1.03
TIMED_CALL = """
import gc, time
gc.collect()
_start = time.ticks_us()
_result = bench()
print(time.ticks_diff(time.ticks_us(), _start), repr(_result))
"""

Counts = dict[str, int]


def run_sources(board_name: str, firmware: Path, *sources: bytes | str) -> str:
    """Return the output of the last."""
    with Board(board_name, firmware, timeout=300) as board:
        board.enter_raw_mode()
        for source in sources:
            out, err = board.run(source)
            if err:
                raise BoardError(err.strip().rpartition("\n")[2])
    return out.strip()


def import_statement(script: Path) -> str:
    return f"from {'.'.join(script.relative_to(BENCH).with_suffix('').parts)} import bench"


def count_instructions(board_name: str, firmware: Path, script: Path, is_frozen: bool) -> int | None:
    """Report a failure and return None."""
    reference: dict[str, Any] = {}
    exec(script.read_bytes(), reference)
    source = import_statement(script) if is_frozen else script.read_text()
    try:
        micros, _, result = run_sources(board_name, firmware, source, TIMED_CALL).partition(" ")
        if result != repr(reference["bench"]()):
            raise BoardError(f"wrong result {result}")
    except BoardError as error:
        print(f"{script.stem} fails on {firmware}: {error}")
        return None
    return instructions_in(int(micros))


def measure(board_name: str, firmware: Path, scripts: list[Path], is_frozen: bool = False) -> Counts:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        counts = pool.map(lambda script: count_instructions(board_name, firmware, script, is_frozen), scripts)
        return {script.stem: count for script, count in zip(scripts, counts) if count}


def read_counts(path: Path) -> Counts:
    rows = [line.split("\t") for line in path.read_text().splitlines() if not line.startswith("#")]
    return {name: int(count) for name, count in rows}


def speed_ups(ours: Counts, theirs: Counts) -> dict[str, float]:
    return {name: theirs[name] / count for name, count in ours.items() if name in theirs}


def print_table(ours: Counts, recorded: Counts, peers: dict[str, Counts]) -> None:
    peer_headings = "".join(f"{peer:>13}{'speed':>8}" for peer in peers)
    print(f"{'instructions':20}{'Idem':>12}{'change':>9}{peer_headings}")
    for name, count in ours.items():
        change = f"{count / recorded[name] - 1:+.1%}" if name in recorded else ""
        row = f"{name:20}{count:12,}{change:>9}"
        for theirs in peers.values():
            row += f"{theirs[name]:13,}{theirs[name] / count:7.2f}x" if name in theirs else " " * 21
        print(row.rstrip())
    for peer, theirs in peers.items():
        if ratios := speed_ups(ours, theirs).values():
            print(f"Against {peer}: geometric mean {statistics.geometric_mean(ratios):.2f}x, "
                  f"lowest {min(ratios):.2f}x")


def print_memory_figures(board_name: str, label: str, firmware: Path) -> bool:
    """Return whether every script ran."""
    print(f"\nMemory, {label} (times are in microseconds of {instructions_in(1000) / 1000} instructions)")
    all_ran = True
    for script in sorted(BENCH.glob("memory/*.py")):
        try:
            figures = ", ".join(run_sources(board_name, firmware, script.read_bytes()).splitlines())
        except BoardError as error:
            figures, all_ran = f"fails: {error}", False
        print(f"{script.stem:16}{figures}", flush=True)
    return all_ran


def record(ours: Counts) -> None:
    heading = f"# Idem on {RECORDED_BOARD}: instructions per bench() call, from `make bench RECORD=1`.\n"
    RECORDED.write_text(heading + "".join(f"{name}\t{count}\n" for name, count in ours.items()))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("board")
    parser.add_argument("firmware", type=Path)
    parser.add_argument("--peer", type=Path, help="another raw-REPL firmware for the same board")
    parser.add_argument("--record", action="store_true", help="keep the counts and the chart in bench/")
    args = parser.parse_args()
    comparable = args.board == RECORDED_BOARD
    if args.record and not comparable:
        parser.error(f"counts are recorded on {RECORDED_BOARD}")
    if args.peer and not args.peer.is_file():
        parser.error(f"there is no file {args.peer}")

    is_frozen = Path(os.environ.get("FROZEN", "")).resolve() == BENCH
    if args.record and is_frozen:
        parser.error("counts are recorded for scripts that the board compiles")

    recorded = read_counts(RECORDED) if comparable and not args.record else {}
    ours: Counts = {}
    all_ran = True
    for group in GROUPS:
        scripts = sorted(group.glob("*.py"))
        counts = measure(args.board, args.firmware, scripts, is_frozen)
        peers = {"MicroPython": read_counts(group / BASELINE_NAME)} if comparable else {}
        if args.peer:
            peers["the peer"] = measure(args.board, args.peer, scripts)
        print_table(counts, recorded, peers)
        print()
        ours |= counts
        all_ran &= len(counts) == len(scripts)

    if comparable and all_ran:
        chart = CHART if args.record else args.firmware.with_name(CHART.name)
        chart.write_text(speed_chart(speed_ups(ours, read_counts(BENCH / BASELINE_NAME)), "MicroPython"))
        print(f"The chart is in {os.path.relpath(chart)}")
        if args.record:
            record(ours)

    all_ran &= print_memory_figures(args.board, "Idem", args.firmware) or not comparable
    if args.peer:
        print_memory_figures(args.board, "the peer", args.peer)
    worse = [name for name, ratio in speed_ups(ours, recorded).items() if 1 / ratio > TOLERANCE]
    if worse and not is_frozen:  # the record is of scripts that the board compiles
        print(f"\nOver {TOLERANCE - 1:.0%} worse than {RECORDED.relative_to(ROOT)}: {', '.join(worse)}")
        return 1
    return int(not all_ran)


if __name__ == "__main__":
    sys.exit(main())
