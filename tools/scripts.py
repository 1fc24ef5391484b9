"""Find the test scripts. Each NAME.py has its expected output in NAME.out; modules that a script imports lie
in a folder below it.

A first line such as `# needs: full, host` limits where a script runs:
  full       the full profile and its heap
  room       more heap than the packed library leaves of 128 KB: the desktop, or a frozen library
  interning  room in the intern table
  host       the desktop command
  board      a board
"""

from pathlib import Path

from tools.board import ROOT, board_setting

TESTS = ROOT / "tests"
NEEDS = {"full", "room", "interning", "host", "board"}


def language_scripts() -> list[Path]:
    """The scripts whose output was recorded from CPython."""
    return sorted(TESTS.glob("language/*/*.py"))


def large_scripts() -> list[Path]:
    """Scripts, also recorded from CPython, that repeat a language test with more data than a board holds."""
    return sorted(TESTS.glob("large/*.py"))


def all_scripts() -> list[Path]:
    return language_scripts() + large_scripts() + sorted(TESTS.glob("idem/*.py"))


def needs_of(script: Path) -> set[str]:
    first_line = script.read_bytes().partition(b"\n")[0].decode(errors="replace")
    if not first_line.startswith("# needs:"):
        return set()
    needs = {need.strip() for need in first_line.partition(":")[2].split(",")}
    if needs - NEEDS:
        raise ValueError(f"{script} has unknown needs: {sorted(needs - NEEDS)}")
    return needs


def scripts_with(offered: set[str]) -> list[Path]:
    return [script for script in all_scripts() if needs_of(script) <= offered]


def scripts_for(board: str) -> list[Path]:
    room = {"room"} if board_setting(board, "LIBRARY") == "frozen" else set()
    return scripts_with({"board", "interning", board_setting(board, "PROFILE"), *room})


def expected_output(script: Path) -> str:
    return script.with_suffix(".out").read_bytes().decode()
