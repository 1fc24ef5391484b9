"""Run pytest with one process a core, and end with the totals. Arguments are passed on to pytest."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from tools.board import ROOT

MOST_WORKERS = 8
PYTEST_NOTHING_COLLECTED = 5


def start_worker(index: int, count: int, folder: Path) -> "subprocess.Popen[bytes]":
    """The first worker shows its progress; the output of the others follows when they end."""
    command = [sys.executable, "-m", "pytest", f"--shard={index}/{count}", f"--junitxml={folder}/{index}.xml",
               f"--basetemp={folder}/{index}", *sys.argv[1:]]
    with open(folder / f"{index}.log", "wb") as log:
        return subprocess.Popen(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=log if index else None)


def main() -> int:
    count = min(os.cpu_count() or 1, MOST_WORKERS)
    passed = failed = skipped = 0
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for index, worker in enumerate([start_worker(index, count, folder) for index in range(count)]):
            status = worker.wait()
            print((folder / f"{index}.log").read_text(errors="replace"), end="")
            report = folder / f"{index}.xml"
            cases = ElementTree.parse(report).findall(".//testcase") if report.exists() else []
            outcomes = [{child.tag for child in case} & {"failure", "error", "skipped"} for case in cases]
            failures = sum(bool(outcome - {"skipped"}) for outcome in outcomes)
            passed += outcomes.count(set())
            skipped += outcomes.count({"skipped"})
            # A worker that fails with no failed test has crashed, which must not look like success.
            failed += failures or status not in (0, PYTEST_NOTHING_COLLECTED)
    print(f"{skipped} skipped")
    print(f"{passed} passed, {failed} failed")
    return int(failed > 0 or passed == 0)


if __name__ == "__main__":
    sys.exit(main())
