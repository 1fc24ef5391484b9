"""Program a board through OpenOCD. Only the pages that the image covers are erased, so the files stay."""

import argparse
import re
import subprocess
import sys

NO_PROBE = re.compile(r"unable to (find|open)|open failed|no device found|LIBUSB_ERROR", re.IGNORECASE)
NO_PROBE_ADVICE = """
No debug probe was found for {board}.
- Plug in the board's debug USB port, with a cable that carries data, and see that `lsusb` lists it.
- If it is listed, you may lack permission: join the group `plugdev`, and plug it in again.
- For another probe, give OpenOCD's arguments: make flash OPENOCD="-f interface/jlink.cfg -f target/..."
- A board that shows up as a drive, as the micro:bit does, also takes a copy of {image}.
  That may erase its files."""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("board")
    parser.add_argument("image")
    parser.add_argument("configuration", nargs="*")
    args = parser.parse_args()
    if not args.configuration:
        sys.exit(f"{args.board} has no flash that OpenOCD can program. `make run` starts it in QEMU.")

    done = subprocess.run(["openocd", *args.configuration, "-c", f"program {args.image} verify reset exit"],
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    print(done.stdout, end="", flush=True)
    if done.returncode and NO_PROBE.search(done.stdout):
        sys.exit(NO_PROBE_ADVICE.format(board=args.board, image=args.image))
    return done.returncode


if __name__ == "__main__":
    sys.exit(main())
