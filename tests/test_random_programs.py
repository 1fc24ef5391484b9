"""A few random programs, with the Python that runs the tests as the judge. `make fuzz` runs many more."""

import functools
import subprocess
import sys

import pytest

from tools.random_programs import Program

SEEDS = [*range(20), 5072]  # the last throws into a generator that delegates from a handler
pytestmark = pytest.mark.skipif(sys.version_info < (3, 11), reason="the programs need Python 3.11")


@functools.cache
def program_and_output(seed):
    program = Program(seed).text()
    return program, subprocess.check_output([sys.executable, "-W", "ignore", "-c", program], text=True)


@pytest.mark.parametrize("seed", SEEDS)
def test_on_host(host, seed):
    program, output = program_and_output(seed)
    result = host(program)
    assert (result.out, result.status) == (output, 0), result.err


@pytest.mark.parametrize("board_name", ["mps2-an385"])
@pytest.mark.parametrize("seed", SEEDS)
def test_on_board(board, seed):
    program, output = program_and_output(seed)
    board.paste(program.encode())
    assert board.read_reply() == (output, "")
