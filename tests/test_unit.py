"""The C unit tests of tests/unit, on the host and on every board."""

import re
import subprocess

import pytest

from conftest import ALL_BOARDS, HOST_COMMAND


def check(output, status):
    assert status == 0 and re.search(r"^[1-9]\d* passed, 0 failed$", output, re.MULTILINE), output


def test_on_host():
    done = subprocess.run([HOST_COMMAND.with_name("unit")], capture_output=True, text=True, timeout=120)
    check(done.stdout + done.stderr, done.returncode)


@pytest.mark.parametrize("name", ALL_BOARDS)
def test_on_board(boot, name):
    output, status = boot(name, "unit.elf").read_to_exit()
    check(output, status)
    assert "ok a_store_into_42_faults_and_changes_nothing" in output
