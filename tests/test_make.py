"""`make run` and the check for missing packages, as a user meets them."""

import os
import pty
import shutil
import subprocess
import sys

import pytest

from conftest import BUILD
from tools.board import ROOT


def make_run(*settings, stdin=b""):
    done = subprocess.run(["make", "run", "STORE=", *settings], cwd=ROOT, input=stdin, capture_output=True,
                          timeout=600)
    return done.stdout.decode(), done.stderr.decode(), done.returncode


def test_script_with_an_awkward_name_and_encoding(tmp_path, board_name):
    script = tmp_path / "it's a \"$(name)\" `x` $HOME;#é%.py"
    script.write_bytes("\ufeffprint('é',\r\n  input())\r\n1 / 0".encode())
    out, _, status = make_run(f"BOARD={board_name}", f"SCRIPT={script}", stdin=b"typed\n")
    assert out.startswith("typed\né typed\nTraceback") and f'"{script}", line 3' in out
    assert status != 0


@pytest.mark.parametrize("source, printed, error", [
    ("", "", None),
    ("print('a\\x04b')", "a\x04b\n", None),
    ("raise SystemExit(0)", "", None),
    ("raise SystemExit(7)", "", "Error 7"),
    ("try: input()\nexcept EOFError: print('end')", "end\n", None),
    ("'\x04'", "", "cannot carry"),
])
def test_script_status(tmp_path, source, printed, error):
    (tmp_path / "script.py").write_text(source)
    out, err, status = make_run(f"SCRIPT={tmp_path}/script.py")
    assert (out, status == 0) == (printed, not error)
    assert not error or error in err


@pytest.mark.parametrize("setting", ["SCRIPT=absent.py", "BOARD=absent", "PROFILE=absent"])
def test_mistakes_are_named(setting):
    _, err, status = make_run(setting)
    assert status != 0 and "absent" in err and "Traceback" not in err


def test_piped_prompt_ends_with_its_input():
    out, err, status = make_run(stdin=b"6 * 7\n")
    assert ">>> 6 * 7\n42\n" in out and "Ctrl-]" in err and status == 0


def test_keys_at_a_terminal():
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "tools.run", "microbit", BUILD / "microbit/idem.elf"]
    with subprocess.Popen(command, cwd=ROOT, stdin=theirs, stdout=theirs) as process:
        for keys, awaited in (b"", b">>> "), (b"while 1: pass\r\r\x03", b"KeyboardInterrupt\r\n>>> "):
            os.write(ours, keys)
            seen = b""
            while not seen.endswith(awaited):
                seen += os.read(ours, 100)
        os.write(ours, b"\x1d")
        assert process.wait(timeout=30) == 0
    os.close(ours)
    os.close(theirs)


def require_emulator(folder, **fake_commands):
    """Run the check on a system whose only commands are these."""
    for name, body in fake_commands.items():
        path = folder / name.replace("_", "-")
        path.write_text(f"#!/bin/sh\n{body}\n")
        path.chmod(0o755)
    (folder / "env").symlink_to(shutil.which("env"))
    return subprocess.run(["/bin/sh", ROOT / "tools/require.sh", "emulator"], capture_output=True, text=True,
                          env={"PATH": str(folder), "PYTHON": sys.executable})


def test_missing_package_is_named_where_there_is_no_apt(tmp_path):
    done = require_emulator(tmp_path)
    assert done.returncode == 1 and "qemu-system-arm" in done.stderr


@pytest.mark.parametrize("user", [0, 1000])
def test_missing_package_is_installed(tmp_path, user):
    install = f'[ $1 = update ] || {shutil.which("cp")} "$0" {tmp_path}/qemu-system-arm; echo apt-get "$@"'
    done = require_emulator(tmp_path, id=f"echo {user}", sudo='echo as root; "$@"', apt_get=install)
    assert done.returncode == 0 and "Installing" in done.stderr
    assert done.stderr.endswith("qemu-system-arm\n") and ("as root" in done.stderr) == bool(user)
