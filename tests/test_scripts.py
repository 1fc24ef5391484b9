"""Every test script, wherever its needs are met; see tools/scripts.py."""

import pytest

from conftest import BUILD, REPL_BOARDS
from tools.board import board_setting
from tools.scripts import TESTS, expected_output, needs_of, scripts_for, scripts_with
from tools.symbols import memory_region, parse_size

# Scripts are written to fit the micro:bit, or, if they need `full`, a heap of this size.
FULL_HEAP = 128 << 10


def named(scripts, *values):
    return [pytest.param(script, *values, id="-".join([str(script.relative_to(TESTS)), *values]))
            for script in scripts]


def cases(offered):
    return named(scripts_with(offered))


def has_less_than_full_heap(name):
    heap = board_setting(name, "HEAP")
    left = len(memory_region(name, "RAM")) - parse_size(board_setting(name, "STACK"))
    return (parse_size(heap) if heap else left) < FULL_HEAP


def check_on_host(command, script, *options, **keywords):
    result = command(*options, script.name, cwd=script.parent, **keywords)
    assert result.status == 0, result.err
    assert result.out == expected_output(script)


@pytest.mark.parametrize("script", cases({"host", "full", "room", "interning"}))
def test_on_host(command, script):
    check_on_host(command, script)


# The checked build leaves out the allocator's caches, so the one that users get is tested too.
@pytest.mark.parametrize("script", cases({"host", "full", "room", "interning"}))
def test_on_optimised_host(command, script):
    check_on_host(command, script, program=BUILD / "host/idem")


@pytest.mark.parametrize("script", cases({"host", "full", "room"}))
def test_with_intern_table_full(command, script):
    check_on_host(command, script, "--intern-capacity=16", "--intern-full")


@pytest.mark.parametrize("script, board_name",
                         [case for name in REPL_BOARDS for case in named(scripts_for(name), name)])
def test_on_board(board, script):
    out, err = board.run(script.read_bytes())
    if "MemoryError" in err and "full" in needs_of(script) and has_less_than_full_heap(board.name):
        pytest.skip("does not fit this board's heap")
    assert not err, err
    assert out + board.soft_reset() == expected_output(script)


@pytest.mark.parametrize("board_name", ["mps2-an385"])
def test_wording_of_rare_errors(board):
    """They share short messages, to save flash, so the script records only their types from CPython."""
    source = (TESTS / "language/str/rare_errors.py").read_text()
    source = source.replace("type(error).__name__", "repr(error)")
    source = source.replace("\n):", "\n    'view.cast(\"i\", [4])',  # CPython can\n):")
    assert board.run(source) == ((TESTS / "rare_errors_wording.out").read_text(), "")
    board.soft_reset()
