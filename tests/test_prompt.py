"""Interactive mode on the boards: editing, history, blocks, paste mode, Ctrl-C and recovery from errors."""

import pytest

from tools.board import PROMPT, RAW_ENTRY, SOFT_REBOOT, decode

UP, DOWN, RIGHT, LEFT, HOME, END, DELETE = (f"\x1b[{code}" for code in ["A", "B", "C", "D", "H", "F", "3~"])


class Prompt:
    def __init__(self, board):
        self.board = board

    def send(self, keys):
        """Return everything up to the next prompt."""
        self.board.write(keys.encode())
        return decode(self.board.read_until(PROMPT))

    def enter(self, line):
        """Return what the line printed."""
        return self.send(line + "\r").partition("\n")[2]

    def paste(self, source):
        return self.send(f"\x05{source}\x04")


@pytest.fixture
def prompt(board):
    session = Prompt(board)
    assert session.send("\x02") == f"\nIdem 0.1.0 (Python 3.14) on {board.name}\n"
    yield session
    board.write(b"\x03\x01")
    board.read_until(RAW_ENTRY)


def test_typing_is_echoed_and_values_are_shown(prompt):
    assert prompt.send("6 * 7\r") == "6 * 7\n42\n"
    assert prompt.send("_ + 1\r\n") == "_ + 1\n43\n"
    assert prompt.send("None\n") == "None\n"
    assert prompt.send("\r") == "\n"
    assert prompt.send("  # a remark\r") == "  # a remark\n"


@pytest.mark.parametrize("keys, printed", [
    ("129\x7f3", "123"),
    ("129\b3", "123"),
    (f"13{LEFT}2", "123"),
    (f"2{HOME}1{END}3", "123"),
    (f"1923{HOME}{RIGHT}{DELETE}", "123"),
    (f"12399{LEFT}{LEFT}\x0b", "123"),
    (f"993{LEFT}\x1512", "123"),
    ("123 + 456 \x17\x17", "123"),
    (f"{LEFT}\x7f{DELETE}1{RIGHT}{RIGHT}23", "123"),
    ("1\x1b[1;5Z\x1b[200~23", "123"),
    ("'aé€😀\x7f\x7f'", "'aé'"),
    (f"'é€'{LEFT}{LEFT}😀", "'é😀€'"),
    (f"'é€x'{HOME}{RIGHT}{RIGHT}{DELETE}", "'éx'"),
    ("len('\t')", "1"),
    (f"len('{'x' * 500}'){HOME}1 + ", "501"),
])
def test_editing(prompt, keys, printed):
    assert prompt.enter(keys) == printed + "\n"


def test_editing_redraws_the_rest_of_the_line(prompt):
    assert prompt.send(f"13{LEFT}2{RIGHT}\x7f\r") == "13\b23\b3\b\x1b[K\n12\n"


def test_history(prompt):
    for line in "101", "202", "202", "303":
        prompt.enter(line)
    assert prompt.enter(UP * 3) == "101\n"
    assert prompt.enter(UP * 3 + DOWN + "4") == "3034\n"
    assert prompt.enter(UP + DOWN + DOWN + "5") == "5\n"


def test_history_forgets_only_whole_lines(prompt):
    for number in range(60):
        prompt.enter(f"len('{number:050}')")
    assert prompt.enter(UP * 100) == "50\n"


def test_blocks(prompt):
    assert prompt.send("for i in (1,\r  2):\r    i\r\r") == "for i in (1,\n...   2):\n...     i\n... \n1\n2\n"
    assert prompt.send("if 1:\r 5\r\x04").endswith("\n5\n")


@pytest.mark.parametrize("keys", ["if 1\r", "def f(a,\r b)\r", "if 1:\r while 0\r"])
def test_a_header_without_its_colon_is_reported_at_once(prompt, keys):
    assert prompt.send(keys).endswith("SyntaxError: expected ':'\n")


def test_ctrl_c_drops_the_line_and_the_block(prompt):
    assert prompt.send("if 1:\r  junk\x1b\x03") == "if 1:\n...   junk\n"
    assert prompt.enter("1") == "1\n"


def test_paste_mode(prompt):
    echoed = prompt.send("\x05def f():\r\n\tx = 3\r\n\r\n\treturn x\r\nf()\r\nprint(f())\x04")
    assert echoed.endswith("\n=== def f():\n=== \tx = 3\n=== \n=== \treturn x\n=== f()\n=== print(f())\n3\n")
    assert prompt.send("\x05print(6 * 7)\x03").endswith("=== print(6 * 7)\n")


@pytest.mark.parametrize("endless", [
    "exec('while True: pass')", "__import__('time').sleep(1000)", "input()", "min(range(1 << 30))",
])
def test_ctrl_c_interrupts(prompt, endless):
    prompt.board.write(f"print('go' * 2); {endless}\r".encode())
    prompt.board.read_until(b"gogo")
    assert prompt.send("\x03").endswith("KeyboardInterrupt\n")
    assert prompt.enter("1") == "1\n"


def test_input(prompt):
    assert prompt.enter("input('name? ')\rAdx\x7fa") == "name? Adx\b\x1b[Ka\n'Ada'\n"
    assert prompt.enter("len(input())\r" + "é" * 300).endswith("\n300\n")
    assert "EOFError" in prompt.send("input()\r\x04")


def test_a_warning_cannot_read_the_source_as_input(prompt):
    prompt.paste("import sys\nclass Reader:\n def write(self, text): sys.stdin.readline()\n"
                 "sys.stderr = Reader()")
    assert prompt.enter("len('\\d'" + " + 'a'" * 20 + ")") == "22\n"


def test_a_finaliser_at_a_reset_gets_no_input(prompt):
    prompt.paste("import sys\nclass Reader:\n def __del__(self, read=sys.stdin.read): read(1)\nx = Reader()")
    assert "Leaked" not in prompt.send("\x04")


def test_completion_leaves_out_names_with_control_characters(prompt):
    prompt.enter(r"globals().update({'zq' + '\0' * 200: 1, 'zq\0': 2, 'zq\n': 3, 'zqa': 4})")
    assert prompt.send("zq\t\r").endswith("zqa\n4\n")


def test_completion_keeps_no_name_that_has_a_finaliser(prompt):
    prompt.paste("class Name(str):\n def __del__(self): print('gone')\n"
                 "class Owner:\n def __dir__(self): return [Name('abc'), 'axe']\nx = Owner()\nx.axe = 5")
    assert prompt.send("x.a\t\r").endswith("xe\n5\n")


@pytest.mark.parametrize("keys", ["\x04", "raise SystemExit\r"])
def test_soft_reset(prompt, keys):
    prompt.enter("x = 1")
    assert decode(SOFT_REBOOT) + "Idem" in prompt.send(keys)
    assert "NameError" in prompt.enter("x")


@pytest.mark.parametrize("line, error", [
    ("1 +* 2", "SyntaxError"),
    ("f = lambda: f(); f()", "RecursionError"),
    ("f = lambda x: sorted([x], key=f); f(1)", "RecursionError"),
    ("bytearray(1 << 24)", "MemoryError"),
    ("[[i] for i in range(1 << 24)]", "MemoryError"),
])
def test_variables_outlive_errors(prompt, line, error):
    prompt.enter("kept = [1000]")
    assert prompt.enter(line).splitlines()[-1].startswith(error)
    assert prompt.enter("kept") == "[1000]\n"


@pytest.mark.parametrize("filling", [
    "while True: hog = (hog,)\r",
    "while True: hog = [hog, bytearray(100)]\r",
    "for i in range(5):\r try:\r  while True: hog = (hog,)\r except MemoryError: pass\r",
])
def test_prompt_works_with_the_heap_exhausted(prompt, filling):
    prompt.enter("kept = 1000; hog = None")
    for _ in range(10):
        prompt.enter(filling)
        prompt.enter("hog = (hog, hog, hog, hog)")
    assert prompt.enter("print(kept)") == "1000\n"
    assert prompt.enter("del hog") == ""
    assert prompt.enter("len(bytearray(4000))") == "4000\n"


def test_20_kb_of_lines_at_once(prompt):
    prompt.enter("total = 0")
    lines = [f"total += {number}" for number in range(100000, 101300)]
    prompt.board.write("".join(line + "\r" for line in [*lines, "total"]).encode())
    assert [decode(prompt.board.read_until(PROMPT)) for _ in lines] == [line + "\n" for line in lines]
    assert prompt.send("") == f"total\n{sum(range(100000, 101300))}\n"
