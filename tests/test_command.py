"""The desktop command's command line, streams and exit statuses."""

import os
import pty
import signal
import subprocess
import termios

import pytest

from conftest import HOST_COMMAND


@pytest.mark.parametrize("source, status, err", [
    ("pass", 0, ""),
    ("raise SystemExit", 0, ""),
    ("raise SystemExit(3)", 3, ""),
    ("raise SystemExit('why')", 1, "why\n"),
    ("1 / 0", 1, "ZeroDivisionError: division by zero\n"),
    ("1 +", 1, "SyntaxError: invalid syntax\n"),
])
def test_exit_status(command, source, status, err):
    result = command("-c", source)
    assert (result.out, result.status) == ("", status)
    assert result.err.endswith(err) and bool(result.err) == bool(err)


@pytest.mark.parametrize("arguments, named", [
    (["absent.py"], "absent.py"), (["."], "Is a directory"), (["--what"], "--what"), (["-c"], "-c"),
    (["--heap=0"], "--heap=0"), (["--heap=12Q"], "--heap=12Q"), (["--heap=100", "-c", "1"], "too small"),
])
def test_mistakes_are_named(command, arguments, named):
    result = command(*arguments)
    assert result.status == 2 and named in result.err


def test_arguments(command):
    source = "import sys; print(sys.argv)"
    assert command("-c", source, "-i", "é").out == "['-c', '-i', 'é']\n"
    assert command("-", "a", stdin=source.encode()).out == "['-', 'a']\n"
    assert command(stdin=source.encode()).out == "['']\n"


def test_script_imports_from_its_folder(command, tmp_path):
    folder = tmp_path / "a folder"
    folder.mkdir()
    (folder / "helper.py").write_text("value = 42")
    source = "import helper, sys\nprint(helper.value, __name__, sys.argv[1:], __file__)"
    (folder / "main.py").write_text(source)
    assert command(folder / "main.py", "-x").out == f"42 __main__ ['-x'] {folder}/main.py\n"


def test_input(host):
    result = host("print(input('? '), len(input()))\ninput()", stdin=b"one\n" + b"x" * 9000)
    assert result.out == "? one 9000\n" and "EOFError" in result.err


def test_prompt_after_a_program(command):
    result = command("-i", "-c", "x = 2", stdin=b"if x:\n  x * 21\n\n1 / 0\nraise SystemExit(4)\n")
    assert result.out.endswith(">>> ... ... 42\n>>> >>> ") and result.status == 4
    assert "ZeroDivisionError" in result.err


def test_prompt_at_a_terminal():
    ours, theirs = pty.openpty()
    usual = termios.tcgetattr(ours)
    with subprocess.Popen([HOST_COMMAND], stdin=theirs, stdout=theirs) as process:
        for keys, awaited in (b"", b">>> "), (b"* 7\x016 \r", b"\r\n42\r\n>>> "):
            os.write(ours, keys)
            seen = b""
            while not seen.endswith(awaited):
                seen += os.read(ours, 100)
        os.write(ours, b"\x04")
        assert process.wait(timeout=30) == 0
    assert termios.tcgetattr(ours) == usual
    os.close(ours)
    os.close(theirs)


@pytest.mark.parametrize("endless", ["while True: pass", "input()", "import time; time.sleep(1000)"])
def test_sigint(endless):
    with subprocess.Popen([HOST_COMMAND, "-c", f"print()\n{endless}"], stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=30) == 130
        assert process.stderr.read().endswith(b"KeyboardInterrupt\n")


def test_heap_and_intern_options(host):
    assert "MemoryError" in host("bytearray(100000)", "--heap=64K").err
    result = host("import sys; sys.intern('a b' + str(1))", "--intern-capacity=10", "--intern-full")
    assert "MemoryError" in result.err and "10" in result.err
