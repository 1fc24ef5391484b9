"""Start gdb on a firmware, stopped at reset: in QEMU, or on a board if OpenOCD's arguments are given."""

import argparse
import os
import signal
import subprocess
import sys
import tempfile
import time
import tty
from pathlib import Path

from tools.board import ROOT, SEMIHOSTING, machine_options


def gdb_command(firmware: Path, target: str) -> list[str]:
    return ["gdb-multiarch", "-q", str(firmware), "-x", str(ROOT / "tools/gdb_idem.py"),
            "-ex", f"target extended-remote {target}"]


def debug_in_qemu(board: str, firmware: Path) -> int:
    ours, theirs = os.openpty()
    tty.setraw(theirs)
    console = os.ttyname(theirs)
    print(f"The board's console is {console}; open it with `python3 -m serial.tools.miniterm {console}`.")
    print("`continue` runs the firmware, `py-bt` shows the Python calls, `print` shows objects.", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        # QEMU has a session of its own, so that Ctrl-C stops the firmware instead of ending QEMU.
        qemu = subprocess.Popen(
            ["qemu-system-arm", *machine_options(board), "-display", "none", "-monitor", "none", *SEMIHOSTING,
             "-serial", "stdio", "-S", "-gdb", f"unix:{folder}/gdb,server=on,wait=off", "-kernel", firmware],
            stdin=ours, stdout=ours, start_new_session=True)
        try:
            while not os.path.exists(f"{folder}/gdb") and qemu.poll() is None:
                time.sleep(0.02)
            return subprocess.call(gdb_command(firmware, f"{folder}/gdb"))
        finally:
            qemu.kill()
            qemu.wait()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("board")
    parser.add_argument("firmware", type=Path)
    parser.add_argument("configuration", nargs="*")
    args = parser.parse_args()
    signal.signal(signal.SIGINT, lambda *_: None)  # It is meant for gdb.
    if not args.configuration:
        return debug_in_qemu(args.board, args.firmware)
    openocd = f"| openocd -c 'gdb_port pipe' {' '.join(args.configuration)}"
    return subprocess.call([*gdb_command(args.firmware, openocd), "-ex", "monitor reset halt"])


if __name__ == "__main__":
    sys.exit(main())
