"""Fixtures for running Python on the desktop command and on the emulated boards. `make test` builds them.

    def test_sum(host):                   # under sanitizers; a report or a leak fails the test
        assert host("print(1 + 1)").out == "2\\n"

    def test_sum_on_boards(board):        # once for each board; a leak fails the test
        assert board.run("print(1 + 1)") == ("2\\n", "")

    def test_banner(boot):                # a machine of the test's own, not yet at its prompt
        assert b"Idem" in boot("microbit").read_until(b">>> ")

To choose the boards: @pytest.mark.parametrize("board_name", ["microbit"]).
"""

import os
import signal
import subprocess
from pathlib import Path
from typing import NamedTuple

import pytest

from tools.board import ROOT, Board, BoardError, board_setting

BUILD = ROOT / "build"
HOST_COMMAND = Path(os.environ.get("IDEM_COMMAND", BUILD / "host-checked/idem")).resolve()
EVERY_BUILD = sorted(path.stem for path in ROOT.glob("boards/*.mk"))
ALL_BOARDS = [name for name in EVERY_BUILD if not board_setting(name, "SAME_CHIP_AS")]
REPL_BOARDS = [name for name in ALL_BOARDS if board_setting(name, "PROFILE") != "tiny"]
SANITIZER_REPORT, LEAK = 98, 99


class Result(NamedTuple):
    out: str
    err: str
    status: int


def pytest_addoption(parser):
    parser.addoption("--shard", default="0/1", metavar="I/N", help="run every Nth test, starting at the Ith")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    index, count = map(int, config.getoption("shard").split("/"))
    items[:] = items[index::count]


def run_command(*arguments, stdin=b"", cwd=None, timeout=120, program=HOST_COMMAND):
    done = subprocess.run([program, *arguments], input=stdin, cwd=cwd, timeout=timeout,
                          capture_output=True)
    result = Result(*(data.decode(errors="replace") for data in (done.stdout, done.stderr)), done.returncode)
    assert result.status >= 0 and result.status not in (SANITIZER_REPORT, LEAK), result.err
    return result


@pytest.fixture(scope="session")
def command():
    """command(*arguments, stdin=b"", cwd=None) runs the desktop command and returns a Result."""
    return run_command


@pytest.fixture(scope="session")
def host(tmp_path_factory):
    """host(source, *options, stdin=b"") runs source, str or bytes, as the file script.py."""
    folder = tmp_path_factory.mktemp("host")

    def run(source, *options, **keywords):
        (folder / "script.py").write_bytes(source.encode() if isinstance(source, str) else source)
        return run_command(*options, "script.py", cwd=folder, **keywords)

    return run


@pytest.fixture(params=REPL_BOARDS)
def board_name(request):
    return request.param


@pytest.fixture
def boot():
    """boot(name, image="idem.elf", **keywords) starts a Board, which is closed after the test."""
    started = []

    def start(name, image="idem.elf", **keywords):
        started.append(Board(name, BUILD / name / image, **keywords))
        return started[-1]

    yield start
    for machine in started:
        machine.close()


@pytest.fixture(scope="session")
def running_boards():
    machines = {}
    yield machines
    for machine in machines.values():
        machine.close()


@pytest.fixture
def board(board_name, running_boards):
    """A Board at the raw REPL's prompt, with a fresh instance. Tests share the machine while it behaves."""
    machine = running_boards.pop(board_name, None)
    try:
        if not machine:
            machine = Board(board_name, BUILD / board_name / "idem.elf")
            machine.enter_raw_mode()
        machine.qemu.send_signal(signal.SIGCONT)
        yield machine
        machine.timeout, usual_timeout = 10, machine.timeout
        machine.soft_reset()
        machine.timeout = usual_timeout
    except BoardError:
        machine.close()
        raise
    machine.qemu.send_signal(signal.SIGSTOP)  # An idle machine still ticks, which takes a tenth of a core.
    running_boards[board_name] = machine
