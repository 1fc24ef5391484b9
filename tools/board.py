"""Boot a firmware in QEMU and talk to its console. Works with any firmware that speaks the raw REPL."""

import os
import re
import select
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
PROMPT = b">>> "
RAW_ENTRY = b"raw REPL; CTRL-B to exit\r\n>"
SOFT_REBOOT = b"MPY: soft reboot\r\n"

# With these options guest time counts instructions, whatever the host and its load.
ICOUNT_SHIFT = 5
COUNTING = ("-icount", f"shift={ICOUNT_SHIFT}")
SEMIHOSTING = ("-semihosting-config", "enable=on,target=native")


class BoardError(Exception):
    """The firmware stopped, hung or broke the protocol."""


class Reply(NamedTuple):
    out: str
    err: str


def instructions_in(microseconds: int) -> int:
    return microseconds * 1000 >> ICOUNT_SHIFT


def board_setting(board: str, name: str) -> str:
    """A value from the board's description, or from the one that it includes; "" if it is not set."""
    description = (ROOT / "boards" / f"{board}.mk").read_text()
    if setting := re.search(rf"^{name} [:?]=(.*)", description, re.MULTILINE):
        return setting[1].strip()
    included = re.search(r"^include boards/(.*)\.mk", description, re.MULTILINE)
    return board_setting(included[1], name) if included else ""


def machine_options(board: str) -> list[str]:
    """QEMU's machine, and the serial ports that come before the console."""
    stand_in = board_setting(board, "SAME_CHIP_AS")
    if not stand_in:
        return ["-M", board]
    skipped = int(board_setting(board, "CONSOLE") or 0) - int(board_setting(stand_in, "CONSOLE") or 0)
    return ["-M", stand_in, *["-serial", "null"] * skipped]


def decode(data: bytes) -> str:
    return data.replace(b"\r\n", b"\n").decode(errors="replace")


class Board:
    """One running machine. Use it in a `with` statement, or close it."""

    def __init__(self, name: str, firmware: Path | None, options: Sequence[str] = COUNTING + SEMIHOSTING,
                 timeout: float = 60) -> None:
        self.name = name
        self.timeout = timeout
        self.unread = b""
        self.messages = tempfile.TemporaryFile()
        self.qemu = subprocess.Popen(
            ["qemu-system-arm", *machine_options(name), "-display", "none", "-monitor", "none",
             "-chardev", "stdio,id=uart,signal=off", "-serial", "chardev:uart", *options,
             *(["-kernel", str(firmware)] if firmware else [])],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self.messages, bufsize=0)
        assert self.qemu.stdin and self.qemu.stdout
        self.input, self.output = self.qemu.stdin, self.qemu.stdout
        os.set_blocking(self.input.fileno(), False)

    def __enter__(self) -> "Board":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.qemu.kill()
        self.qemu.wait()
        for stream in self.input, self.output, self.messages:
            stream.close()

    def failure(self, what: str) -> BoardError:
        self.messages.seek(0)
        return BoardError(f"{self.name} {what} after {self.unread[-400:]!r} {decode(self.messages.read())}")

    def wait(self, deadline: float, writing: bool = False) -> bool:
        """Take in output, or wait until input can be written. Return False if the machine has stopped."""
        left = deadline - time.monotonic()
        readable, writable, _ = select.select([self.output], [self.input] * writing, [], max(left, 0))
        if left <= 0 or not (readable or writable):
            raise self.failure(f"did not answer in {self.timeout:g} s")
        if not readable:
            return True
        chunk = os.read(self.output.fileno(), 65536)
        self.unread += chunk
        return bool(chunk)

    def write(self, data: bytes) -> None:
        deadline = time.monotonic() + self.timeout
        while data:
            try:
                data = data[os.write(self.input.fileno(), data):]
            except BlockingIOError:
                self.wait(deadline, writing=True)
            except BrokenPipeError:
                raise self.failure("stopped") from None

    def read(self, size: int) -> bytes:
        deadline = time.monotonic() + self.timeout
        while len(self.unread) < size:
            if not self.wait(deadline):
                raise self.failure("stopped")
        data, self.unread = self.unread[:size], self.unread[size:]
        return data

    def read_until(self, marker: bytes) -> bytes:
        """Return what comes before the marker, and drop the marker."""
        deadline = time.monotonic() + self.timeout
        while marker not in self.unread:
            if not self.wait(deadline):
                raise self.failure("stopped")
        before, _, self.unread = self.unread.partition(marker)
        return before

    def read_to_exit(self) -> tuple[str, int]:
        """Return the rest of the output, and QEMU's exit status."""
        deadline = time.monotonic() + self.timeout
        while self.wait(deadline):
            pass
        return decode(self.read(len(self.unread))), self.qemu.wait()

    def enter_raw_mode(self) -> None:
        """Go from boot to the raw REPL's prompt, where the methods below start."""
        self.read_until(PROMPT)
        self.write(b"\x01")
        self.read_until(RAW_ENTRY)

    def read_reply(self) -> Reply:
        reply = Reply(decode(self.read_until(b"\x04")), decode(self.read_until(b"\x04")))
        self.check_no_leak(self.read_until(b">"))  # SystemExit resets the board first.
        return reply

    def run(self, source: bytes | str) -> Reply:
        """Execute source; return its output and its traceback, if any."""
        self.write((source.encode() if isinstance(source, str) else source) + b"\n\x04")
        self.read_until(b"OK")
        return self.read_reply()

    def paste(self, source: bytes, command: bytes = b"A") -> None:
        """Send source by raw-paste, with its flow control. The board then runs it."""
        self.write(b"\x05" + command + b"\x01")
        if self.read(2) != b"R\x01":
            raise self.failure("refused raw-paste")
        window = credit = int.from_bytes(self.read(2), "little")
        while source:
            if not credit:
                self.read_until(b"\x01")
                credit = window
            piece, source = source[:credit], source[credit:]
            self.write(piece)
            credit -= len(piece)
        self.write(b"\x04")
        self.read_until(b"\x04")

    def soft_reset(self) -> str:
        """Return what finalisers printed. Raises BoardError if the instance leaked."""
        self.write(b"\x04")
        self.read_until(b"OK\r\n")
        printed = self.read_until(SOFT_REBOOT)
        self.read_until(RAW_ENTRY)
        self.check_no_leak(printed)
        return decode(printed)

    def check_no_leak(self, printed: bytes) -> None:
        if b"Leaked " in printed:
            raise BoardError(f"{self.name}: {decode(printed)}")
