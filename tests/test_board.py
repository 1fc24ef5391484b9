"""The boards themselves: start-up, free memory, time, CPU faults and exit."""

import re
import time

from conftest import BUILD
from tools.board import COUNTING, PROMPT, SEMIHOSTING
from tools.symbols import read_symbols

EXIT_FAULT = 70
UNMAPPED = 0x90000000
READ_UNMAPPED = f"import machine; machine.mem32[{UNMAPPED}]\x04".encode()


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


def test_time_goes_on_past_the_counters_wrap(boot, board_name):
    board = boot(board_name, options=("-icount", "shift=5,sleep=off"))
    board.enter_raw_mode()
    board.write(b"import time; t = time.ticks_ms(); time.sleep(280); print(time.ticks_ms() - t)\x04")
    board.read_until(b"OK")
    assert board.read_reply().out in ("280000\n", "280001\n")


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
