"""`make flash`, the images that it programs, and `make debug`."""

import subprocess
import sys

import pytest

from conftest import BUILD, EVERY_BUILD
from tools.board import PROMPT, ROOT, SEMIHOSTING, Board, board_setting
from tools.debug import gdb_command
from tools.symbols import memory_region

PROGRAMMABLE = [name for name in EVERY_BUILD if board_setting(name, "OPENOCD")]


@pytest.mark.parametrize("suffix", ["bin", "hex"])
@pytest.mark.parametrize("name", EVERY_BUILD)
def test_image_boots(name, suffix):
    address = f",addr={memory_region(name, 'FLASH').start:#x}" * (suffix == "bin")
    loader = f"loader,file={BUILD / name}/idem.{suffix}{address}"
    with Board(name, None, (*SEMIHOSTING, "-device", loader)) as board:
        if board_setting(name, "PROFILE") == "tiny":
            printed, status = board.read_to_exit()
            assert status == 0 and printed.startswith("minute 0")
        else:
            assert board.read_until(PROMPT).endswith(f"on {name}\r\n".encode())


# This stops before OpenOCD looks for a probe, so that a board that happens to be plugged in is left alone.
@pytest.mark.parametrize("name", PROGRAMMABLE)
def test_openocd_accepts_the_configuration(name):
    done = subprocess.run(["openocd", *board_setting(name, "OPENOCD").split(), "-c", "flash banks; shutdown"],
                          capture_output=True, text=True, timeout=60)
    assert done.returncode == 0 and "Error" not in done.stderr, done.stderr


@pytest.mark.parametrize("configuration, advice", [(["-f", "probe.cfg"], "No debug probe"), ([], "make run")])
def test_flash_says_what_to_do(tmp_path, configuration, advice):
    (tmp_path / "openocd").write_text("#!/bin/sh\necho 'Error: open failed' >&2; exit 1\n")
    (tmp_path / "openocd").chmod(0o755)
    done = subprocess.run([sys.executable, "-m", "tools.flash", "board", "idem.hex", "--", *configuration],
                          cwd=ROOT, env={"PATH": str(tmp_path)}, capture_output=True, text=True)
    assert done.returncode == 1 and advice in done.stderr


def test_gdb_shows_objects_and_python_calls(boot, tmp_path_factory):
    socket = tmp_path_factory.mktemp("gdb") / "s"
    board = boot("mps2-an385", options=("-gdb", f"unix:{socket},server=on,wait=off"))
    board.enter_raw_mode()
    value = "[None, True, -7, 2.5, 'é', b'x', (1,), {'k': -36893488147419103232}]"
    board.write(f"def inner(data):\n input('?')\ndef outer(f):\n\n f({value})\nouter(inner)\x04".encode())
    board.read_until(b"OK?")
    command = gdb_command(BUILD / "mps2-an385/idem.elf", str(socket))
    done = subprocess.run([*command, "-batch", "-ex", "py-bt", "-ex", "print (idem_value)&idem_name_append"],
                          capture_output=True, text=True, timeout=120)
    assert f"""File "<stdin>", line 2, in inner
    data = {value}
File "<stdin>", line 5, in outer
    f = <function inner>
File "<stdin>", line 6, in <module>
$1 = 'append'
""" in done.stdout, done.stdout + done.stderr
