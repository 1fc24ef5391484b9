"""tools/compare.py. The Python that runs the tests stands in for CPython 3.14."""

import subprocess
import sys

import pytest

from conftest import HOST_COMMAND
from tools.board import ROOT

SCRIPTS = {
    "same.py": "print(6 * 7)",
    "a folder.py/-also the same.py": "print('é')",
    "other.py": "import sys\nprint(1)\nprint(sys.implementation.name)",
    "stops.py": "import sqlite3",
    "stops_too.py": "print(1)\nimport sqlite3",
    "fails_on_cpython.py": "1 / 0",
    "varies.py": "import os\nprint(os.urandom(16))",
}


def compare(cache, *arguments):
    return subprocess.run([sys.executable, "-m", "tools.compare", "--python", sys.executable,
                           "--cache", cache, *arguments], cwd=ROOT, capture_output=True, text=True)


@pytest.fixture
def folder(tmp_path):
    for name, source in SCRIPTS.items():
        script = tmp_path / "scripts" / name
        script.parent.mkdir(parents=True, exist_ok=True)
        script.write_text(source, encoding="utf-8")
    return tmp_path / "scripts"


@pytest.mark.parametrize("target", [("--idem", HOST_COMMAND), ("--board", "mps2-an385")],
                         ids=["host", "board"])
def test_lists_differences_and_ranks_causes(tmp_path, folder, target):
    done = compare(tmp_path / "cache", *target, folder)
    assert done.stdout.replace(f"{folder}/", "").splitlines() == [
        "other.py: other output",
        r"    line 2, CPython: 'cpython\n'",
        r"    line 2, Idem:    'idem\n'",
        "stops.py: ModuleNotFoundError: No module named 'sqlite3'",
        "stops_too.py: ModuleNotFoundError: No module named 'sqlite3'",
        "",
        "Causes:",
        "    2  ModuleNotFoundError: No module named 'sqlite3'",
        "    1  other output",
        "2 of 5 scripts print what CPython prints (40.0%); 2 left out, since they fail or vary on CPython",
    ]
    assert done.returncode == 1


def test_an_edited_script_is_run_again(tmp_path, folder):
    for source in "print(1)", "print(2)":
        (folder / "same.py").write_text(source)
        done = compare(tmp_path / "cache", "--idem", HOST_COMMAND, folder / "same.py")
        assert (done.stdout[:6], done.returncode) == ("1 of 1", 0)


def test_a_missing_folder_is_named(tmp_path):
    done = compare(tmp_path / "cache", "--idem", HOST_COMMAND, tmp_path / "absent")
    assert "absent does not exist" in done.stderr
    assert done.returncode == 2
