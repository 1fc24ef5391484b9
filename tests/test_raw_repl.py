"""The raw REPL and raw-paste, byte for byte: on the boards, and on the host under sanitizers."""

import random

import pytest

from tools.board import RAW_ENTRY, SOFT_REBOOT

TRACEBACK = b'Traceback (most recent call last):\r\n  File "<stdin>", line 1, in <module>\r\n'
EXCHANGES = [
    (b"print(1)\n2\x04", b"OK1\r\n\x04\x04>"),
    (b"x = 5\x04print(x)\x04", b"OK\x04\x04>OK5\r\n\x04\x04>"),
    (b"print(1); 1 // 0\x04", b"OK1\r\n\x04" + TRACEBACK + b"ZeroDivisionError: division by zero\r\n\x04>"),
    (b"junk\x01pass\x04", RAW_ENTRY + b"OK\x04\x04>"),
    (b"junk\x03pass\x04", b"OK\x04\x04>"),
    (b"x = 5\x04\x04print('x' in globals())\x04",
     b"OK\x04\x04>OK\r\n" + SOFT_REBOOT + RAW_ENTRY + b"OKFalse\r\n\x04\x04>"),
    (b"raise SystemExit(3)\x04", b"OK\x04\x04" + SOFT_REBOOT + RAW_ENTRY),
    (b"print(input())\x04ab\r", b"OKab\r\nab\r\n\x04\x04>"),
    (b"\x05B\x01", RAW_ENTRY),
]


@pytest.mark.parametrize("sent, answer", EXCHANGES)
def test_exchange_on_board(board, sent, answer):
    board.write(sent)
    assert board.read(len(answer)) == answer


@pytest.mark.parametrize("sent, answer", EXCHANGES)
def test_exchange_on_host(command, sent, answer):
    out = command("--serial", stdin=b"\x01" + sent).out.encode()
    assert out.partition(b">>> \r\n" + RAW_ENTRY)[2] == answer


def test_raw_paste(board):
    board.write(b"\x05A\x01")
    assert board.read(2) == b"R\x01"
    window = int.from_bytes(board.read(2), "little")
    assert board.read(1) == b"\x01"
    board.write(b"print(7)".ljust(2 * window) + b"\x04")
    answer = b"\x01\x01\x047\r\n\x04\x04>"
    assert board.read(len(answer)) == answer


def test_raw_paste_can_be_given_up(board):
    board.write(b"\x05A\x01print(7)\x03")
    board.read(5)
    assert board.read_until(b">") == b"\x04\x04KeyboardInterrupt\r\n\x04"


def test_source_too_large_keeps_the_protocol_in_step(board):
    board.run("kept = 1000")
    # An emulated UART is slow, so a large heap is filled first.
    assert not board.run("import gc; ballast = bytes(max(gc.mem_free() - 20000, 0))").err
    source = b"x = 1\n" * 4000
    assert board.run(source).err.startswith("MemoryError")
    board.paste(source)
    assert board.read_reply().err.startswith("MemoryError")
    assert board.run("print(kept, 'x' in globals())") == ("1000 False\n", "")


@pytest.mark.parametrize("board_name", ["mps2-an385"])
def test_a_script_does_not_settle_in_what_the_last_one_freed(board):
    board.run("def f(n): return n and f(n - 1) + 1000\nf(900)")
    board.run("kept = [(n + 1000,) * n for n in range(16)]")
    assert board.run("print(len(bytes(105000)))") == ("105000\n", "")


def test_20_kb_sent_while_a_script_runs(board):
    numbers = range(100000, 101400)
    board.write(b"import time; total = 0; time.sleep(0.5)\x04")
    board.write(b"".join(b"total += %d\x04" % n for n in numbers))
    assert board.read(5 * (len(numbers) + 1)) == b"OK\x04\x04>" * (len(numbers) + 1)
    assert board.run("print(total)") == (f"{sum(numbers)}\n", "")


@pytest.mark.parametrize("unread", [0, 100, 20000])
def test_ctrl_c_gets_past_unread_input(board, unread):
    board.write(b"while True: pass\x04" + b"?" * unread + b"\x03print(1)\x04")
    board.read_until(b"OK")
    assert board.read_reply().err.endswith("KeyboardInterrupt\n")
    assert board.read_until(b">") == b"OK1\r\n\x04\x04"


def test_ctrl_c_ends_an_endless_finaliser_at_reset(board):
    board.run("class A:\n def __del__(self):\n  print('in')\n  while True: pass\na = A()")
    board.write(b"\x04")
    board.read_until(b"in\r\n")
    board.write(b"\x03")
    board.read_until(SOFT_REBOOT + RAW_ENTRY)


@pytest.mark.parametrize("seed", range(4))
def test_noise_never_crashes_or_leaks(command, seed):
    generator = random.Random(seed)
    pieces = [bytes([byte]) for byte in range(256)]
    pieces += [b"\x1b[A", b"\x1b[D", b"\x1b[3~", b"\x05A\x01", b"\r"] * 8
    noise = b"".join(generator.choices(pieces + [b"x" * 90, b"if 1:\r", "é€😀".encode()], k=5000))
    result = command("--serial", "--heap=16K", stdin=noise + b"\x03\x03\x03\x01print(6 * 7)\x04")
    assert result.out.endswith("OK42\r\n\x04\x04>") and "Leaked" not in result.out


def test_a_syntax_warning_is_not_mixed_into_the_output(board):
    assert board.run("x = 1\nprint(x is 1)") == ("True\n", "")
