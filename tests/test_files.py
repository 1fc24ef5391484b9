"""Files on the emulated boards: start-up scripts, keeping files between runs, a power cut, and the format."""

import contextlib
import subprocess
import sys
import time

import pytest

from conftest import BUILD
from tools.board import PROMPT, RAW_ENTRY, ROOT, SEMIHOSTING, SOFT_REBOOT, Board
from tools.saved_files import SavedFiles

FIXTURE = ROOT / "tests/fixtures/store-v1.img"


@contextlib.contextmanager
def microbit_with(image):
    firmware = BUILD / "microbit/idem.elf"
    with contextlib.closing(SavedFiles(firmware, image)) as files:
        with Board("microbit", firmware, SEMIHOSTING + files.options) as board:
            files.load()
            yield board, files


def save(board, **sources):
    for name, source in sources.items():
        assert board.run(f"with open('{name}.py', 'w') as f: f.write({source!r})") == ("", "")


def reset_at_prompt(board):
    board.write(b"\x02\x04")
    board.read_until(SOFT_REBOOT)


@pytest.fixture
def fresh(boot):
    board = boot("microbit", options=SEMIHOSTING)
    board.enter_raw_mode()
    return board


@pytest.mark.parametrize("encoding, is_utf8",
                         [("UTF-8", True), ("utf8", True), ("iso-8859-8", False), ("", False)])
def test_the_small_profile_opens_only_utf8(fresh, encoding, is_utf8):
    _, err = fresh.run(f"open('a', 'w', encoding={encoding!r}).close()")
    assert not err if is_utf8 else "NotImplementedError: this encoding" in err


def test_boot_and_main_run_at_start_but_tools_skip_main(fresh):
    fresh.run("import os; os.mkdir('lib')")
    save(fresh, boot="x = 6; print('boot')", main="import seven; print(x * seven.n); 1 / 0",
         **{"lib/seven": "n = 7"})
    fresh.write(b"\x04")
    assert fresh.read_until(RAW_ENTRY).endswith(SOFT_REBOOT + b"boot\r\n")
    reset_at_prompt(fresh)
    printed = fresh.read_until(PROMPT)
    assert printed.startswith(b"boot\r\n42\r\nTraceback") and b'"main.py", line 1' in printed


NESTED_SOURCES = {
    "blocks": ('''
class Sensor:
    def scale(self, value):
        return 2 * value
    def read(self, count):
        for i in range(count):
            if i % 2:
                try:
                    print(min(self.scale(i + 1), 9))
                except OSError:
                    pass
Sensor().read(2)
''', "4"),
    "fields": ('''
def log(rows):
    with open("log", "w") as file:
        for row in rows:
            if row:
                print(f"{row[0]:>2} {round(sum([x * 2 for x in row]) / len(row), 1)}")
log([(1, 2)])
''', " 1 3.0"),
    "closures": ('''
def make(key):
    class Inner:
        def method(self):
            def shorten(pairs):
                while pairs:
                    pairs = sorted(pairs, key=lambda p: (p[0], -p[1]))[1:]
                return {"a": [(key, 2)]}
            return shorten
    return Inner
print(make(1)().method()([(1, 2)]))
''', "{'a': [(1, 2)]}"),
}


@pytest.mark.parametrize("case", NESTED_SOURCES)
def test_nested_source_runs_three_imports_below_main(fresh, case):
    source, expected = NESTED_SOURCES[case]
    save(fresh, main="import a", a="import b", b="import c", c=source)
    reset_at_prompt(fresh)
    assert fresh.read_until(b"Idem").decode() == expected + "\r\n"
    fresh.enter_raw_mode()
    assert fresh.soft_reset() == ""


def test_source_that_is_too_deep_for_an_empty_stack_too(fresh):
    save(fresh, a="import b", b="x = " + "[" * 60 + "]" * 60)
    assert fresh.run("import a").err.endswith("RecursionError: maximum recursion depth exceeded\n")
    assert fresh.soft_reset() == ""


@pytest.mark.parametrize("name", ["boot", "main"])
@pytest.mark.parametrize("source", [
    "while True: pass",
    "while True:\n try:\n  while True: pass\n except BaseException: pass",
    "import machine; machine.reset()",
])
def test_no_start_up_script_locks_the_user_out(fresh, name, source):
    save(fresh, **{name: source})
    reset_at_prompt(fresh)
    time.sleep(0.5)
    deadline = time.monotonic() + fresh.timeout
    while PROMPT not in fresh.unread:
        fresh.write(b"\x03")
        time.sleep(0.1)
        fresh.write(b"\x03")
        fresh.wait(deadline)
    fresh.write(b"\x01")
    fresh.read_until(RAW_ENTRY)
    fresh.soft_reset()
    assert fresh.run(f"import os; os.remove('{name}.py'); print(os.listdir())") == ("[]\n", "")


def test_scripts_see_cpythons_error_and_tools_their_own_wording(board):
    assert board.run("open('absent')").err.endswith(
        "FileNotFoundError: [Errno 2] No such file or directory: 'absent'\nOSError: 2\n")


def test_twenty_kilobytes_fit_and_a_full_store_loses_nothing(fresh):
    assert fresh.run("""
with open('big', 'wb') as f:
    for i in range(80): f.write(bytes([i]) * 256)
try:
    with open('big', 'wb') as f:
        while True: f.write(b'new' * 50)
except OSError as error:
    print(error.errno)
with open('big', 'rb') as f:
    print(all(f.read(256) == bytes([i]) * 256 for i in range(80)), f.read())
""") == ("28\nTrue b''\n", "")


def test_open_files_keep_their_own_view(fresh):
    assert fresh.run("""
import os
def write(mode, text):
    f = open('a', mode)
    f.write(text)
    return f
write('w', 'old').close()
reader, first, second = open('a'), write('a', '1'), write('a', '2')
for action in lambda: os.remove('a'), lambda: os.rename('a', 'b'), os.format, lambda: open('n' * 64, 'w'):
    try: action()
    except OSError as error: print(error.errno)
for writer in first, second:
    print(open('a').read())
    writer.close()
print(open('a').read())
for i in range(100): write('w', 'new' * 100).close()
print(reader.read(), list(os.ilistdir()), os.statvfs('/')[3] > 250)
""") == ("16\n16\n16\n36\nold\nold1\nold2\nold [('a', 32768, 0, 300)] True\n", "")


@pytest.mark.parametrize("board_name", ["mps2-an385"])
@pytest.mark.parametrize("name", ["n" * 63, "\xe9" * 31 + "n"], ids=["ascii", "two-byte"])
def test_a_name_has_at_most_63_bytes(board, name):
    assert board.run(f"""
import os
name = {name!a}
with open(name, 'w') as f: f.write('kept')
for action in lambda new: open(new, 'w'), os.mkdir, lambda new: os.rename(name, new):
    try: action(name + 'n')
    except OSError as error: print(error.errno)
with open(name) as f: print(name in os.listdir(), f.read())
os.remove(name)
""") == ("36\n36\n36\nTrue kept\n", "")


def test_a_power_cut_in_the_middle_of_replacing_a_file(tmp_path):
    image = tmp_path / "store.img"
    with microbit_with(image) as (board, files):
        board.enter_raw_mode()
        save(board, main="print('old')")
        board.write(b"with open('main.py', 'w') as f:\n"
                    b" f.write('print(1)#' + 'new' * 400); print('half'); input()\n\x04")
        board.read_until(b"half")
        files.save()
    assert b"newnewnew" in image.read_bytes()
    with microbit_with(image) as (board, _):
        assert board.read_until(PROMPT).startswith(b"old\r\n")


def test_version_1_of_the_format_opens():
    with microbit_with(FIXTURE) as (board, _):
        board.enter_raw_mode()
        assert board.run("""
import os, greeting
print(sorted(os.listdir()), os.listdir('lib'), greeting.TEXT, os.stat('empty')[6])
print(open('log.txt').read() == ''.join('line %d\\n' % i for i in range(60)))
print(open('data.bin', 'rb').read() == bytes(range(250)) * 6)
with open('log.txt', 'a') as f: f.write('end')
print(open('log.txt').read()[-11:])
""") == ("['data.bin', 'empty', 'lib', 'log.txt'] ['greeting.py'] héllo 0\nTrue\nTrue\nline 59\nend\n", "")


def test_a_damaged_store_is_reported_and_formatted_only_on_request(tmp_path):
    image = tmp_path / "store.img"
    damaged = FIXTURE.read_bytes().replace(b"line 30", b"lime 30")
    image.write_bytes(damaged)
    with microbit_with(image) as (board, files):
        assert b"damaged" in board.read_until(b"Idem")
        board.enter_raw_mode()
        assert board.run("open('new', 'w')").err.endswith("OSError: 5\n")
        files.save()
        assert image.read_bytes() == damaged
        files.resume()
        assert board.run("import os; os.format(); print(os.listdir())") == ("[]\n", "")


def test_make_run_keeps_files(tmp_path, board_name):
    def run(*script, stdin=b""):
        command = [sys.executable, "-m", "tools.run", f"--files={tmp_path}/store.img", board_name,
                   BUILD / board_name / "idem.elf", *script]
        return subprocess.check_output(command, cwd=ROOT, input=stdin, timeout=120)

    run(stdin=b"open('a', 'w').write('typed')\n")
    script = tmp_path / "script.py"
    script.write_text("print(open('a').read()); open('a', 'a').write('+')\n"
                      "open('main.py', 'w').write('input()')")
    assert [run(script), run(script)] == [b"typed\n", b"typed+\n"]


@pytest.mark.parametrize("typed, shown", [
    (b"sens\t", b"sensor_"),
    (b"sensor_\t", b"sensor_\r\nsensor_a  sensor_b\r\n>>> sensor_"),
    (b"sensor_a.upp\t", b"sensor_a.upper"),
    (b"isins\t", b"isinstance"),
    (b"absent.x\t", b"absent.x    "),
    (b"\t", b"    "),
])
def test_tab_completion(fresh, typed, shown):
    fresh.run("sensor_a = sensor_b = ''")
    fresh.write(b"\x02")
    fresh.read_until(PROMPT)
    fresh.write(typed + b"$")
    assert fresh.read_until(b"$") == shown


def test_help(board):
    assert "Ctrl-D" in board.run("help()").out
    assert {"os", "sys", "machine"} <= set(board.run("help('modules')").out.split())
    assert "append" in board.run("help(list)").out.split()
