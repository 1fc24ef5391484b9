"""Check that CPython 3.14 still prints the recorded output of every language test."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tools.board import ROOT
from tools.scripts import expected_output, language_scripts, large_scripts


def matches(python: str, script: Path) -> bool:
    result = subprocess.run([python, "-B", "-X", "utf8", script.name], cwd=script.parent, timeout=120,
                            stdin=subprocess.DEVNULL, capture_output=True)
    return result.returncode == 0 and result.stdout.decode(errors="replace") == expected_output(script)


def main() -> int:
    python = shutil.which(os.environ.get("ORACLE", "python3.14"))
    if not python:
        print("Nothing was checked: python3.14 is not on PATH. ORACLE=path names it.")
        return 1
    scripts = language_scripts() + large_scripts()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        outcomes = list(pool.map(matches, [os.path.abspath(python)] * len(scripts), scripts))
    for script, matched in zip(scripts, outcomes):
        if not matched:
            print(f"{script.relative_to(ROOT)}: CPython fails, or prints something else")
    print(f"{outcomes.count(True)} passed, {outcomes.count(False)} failed")
    return int(not all(outcomes))


if __name__ == "__main__":
    sys.exit(main())
