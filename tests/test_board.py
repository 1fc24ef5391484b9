"""The boards themselves: start-up, free memory, time, CPU faults and exit."""

import re
import time

import pytest

from conftest import BUILD, REPL_BOARDS
from tools.board import COUNTING, PROMPT, SEMIHOSTING
from tools.symbols import read_symbols

EXIT_FAULT = 70
UNMAPPED = 0x90000000
READ_UNMAPPED = f"import machine; machine.mem32[{UNMAPPED}]\x04".encode()
MPS2_COUNTER = 0x40000004  # It counts down, at 25 MHz.
# QEMU's LM3S6965 ignores accesses to nothing; the unit tests make it fault in other ways.
FAULTING_BOARDS = pytest.mark.parametrize("board_name", sorted({*REPL_BOARDS} - {"lm3s6965evb"}))


def test_memory_at_the_first_prompt(board):
    out, _ = board.run("import gc; print(gc.mem_alloc(), gc.mem_free())")
    used, free = map(int, out.split())
    assert used <= 1024 and free >= 9 * 1024


def test_sleep_takes_real_time(boot, board_name):
    board = boot(board_name, options=SEMIHOSTING)
    board.enter_raw_mode()
    start = time.monotonic()
    out, _ = board.run("import time; t = time.ticks_ms(); time.sleep_ms(300); print(time.ticks_ms() - t)")
    assert 300 <= int(out) <= (time.monotonic() - start) * 1000 + 1


def test_time_goes_on_past_the_counters_wrap(boot):
    board = boot("mps2-an385", options=("-icount", "shift=5,sleep=off"))
    board.enter_raw_mode()
    assert board.run(f"""
import machine, time
machine.mem32[{MPS2_COUNTER}] = 25000 * 50
start = time.ticks_ms()
time.sleep_ms(100)
print(time.ticks_ms() - start in (100, 101), machine.mem32[{MPS2_COUNTER}] > 1 << 31)
""") == ("True True\n", "")


@FAULTING_BOARDS
def test_fault_is_reported(boot, board_name):
    board = boot(board_name)
    board.enter_raw_mode()
    board.write(READ_UNMAPPED)
    output, status = board.read_to_exit()
    cause, pc, address = re.search(r"CPU fault: (.*), PC (\w+), address (\w+)", output).groups()
    # A Cortex-M0 records neither the cause nor the address.
    known = ("hard fault", "unknown") if board_name == "microbit" else ("bus fault", hex(UNMAPPED))
    assert (cause, address, status) == (*known, EXIT_FAULT)
    assert any(symbol.name == "read_memory" and 0 <= int(pc, 16) - symbol.address < symbol.size
               for symbol in read_symbols(BUILD / board_name / "idem.elf"))


@FAULTING_BOARDS
def test_fault_restarts_a_board_that_has_no_debugger(boot, board_name):
    board = boot(board_name, options=COUNTING)
    board.enter_raw_mode()
    board.write(READ_UNMAPPED)
    assert re.search(rb"CPU fault: .*\r\nIdem", board.read_until(PROMPT))


def test_machine_reset(boot, board_name):
    board = boot(board_name)
    board.enter_raw_mode()
    board.write(b"import machine; machine.reset()\x04")
    assert board.read_until(PROMPT).startswith(b"OKIdem")
