"""Connect the terminal to a firmware in QEMU: to its prompt, or to a script, whose status is passed on.

With --files, the board's file store is kept in that image from one run to the next.
"""

import argparse
import contextlib
import os
import select
import signal
import sys
import termios
import time
import tty
from collections.abc import Iterator
from pathlib import Path

from tools.board import PROMPT, SEMIHOSTING, Board, BoardError
from tools.saved_files import SavedFiles

STDIN = 0
LEAVE_KEYS = b"\x1d\x18"
QUIET_SECONDS = 0.5
START_UP_SECONDS = 2
SILENT_BOOT_SECONDS = 5
EXIT_INTERRUPTED = 130


def read_script(path: Path) -> bytes:
    source = path.read_bytes()
    for byte in b"\x03\x04":
        if byte in source:
            raise BoardError(f"{path} holds the byte {byte}, which the serial protocol cannot carry; "
                             f"write it as \\x{byte:02x}")
    return source


def start_script(board: Board, path: Path, source: bytes) -> None:
    """Have the firmware run the source and exit; see firmware/repl/raw.c."""
    name = "".join(character if character.isprintable() else "?" for character in str(path))
    interrupt_at = time.monotonic() + START_UP_SECONDS
    while PROMPT not in board.unread and board.qemu.poll() is None:
        if select.select([board.output], [], [], QUIET_SECONDS)[0]:
            board.wait(time.monotonic() + board.timeout)
        if time.monotonic() > interrupt_at + board.timeout:
            raise board.failure("gave no prompt")
        if time.monotonic() > interrupt_at and PROMPT not in board.unread:
            board.write(b"\x03")  # A saved main.py is still running.
            time.sleep(QUIET_SECONDS)
    board.enter_raw_mode()
    board.paste(source, command=b"X" + name.encode())


@contextlib.contextmanager
def keys_go_to_board() -> Iterator[None]:
    if not os.isatty(STDIN):
        yield
        return
    usual = termios.tcgetattr(STDIN)
    tty.setraw(STDIN, termios.TCSANOW)
    raw = termios.tcgetattr(STDIN)
    raw[tty.OFLAG] = usual[tty.OFLAG]
    termios.tcsetattr(STDIN, termios.TCSANOW, raw)
    try:
        yield
    finally:
        termios.tcsetattr(STDIN, termios.TCSADRAIN, usual)


class Relay:
    """Copies bytes both ways until the machine stops, the user leaves, or piped input has been dealt with."""

    def __init__(self, board: Board, files: SavedFiles | None, runs_script: bool) -> None:
        self.board = board
        self.files = files  # None once saved
        self.runs_script = runs_script
        self.input_is_open = True
        self.unsent = b""
        self.latest = b""

    def show_output(self, at_end: bool = False) -> None:
        # A final "\r" waits, since the "\n" that makes it a line ending may be on its way.
        size = len(self.board.unread) - (self.board.unread.endswith(b"\r") and not at_end)
        data = self.board.read(size)
        self.latest = (self.latest + data)[-len(PROMPT):]
        sys.stdout.buffer.write(data.replace(b"\r\n", b"\n"))
        sys.stdout.buffer.flush()

    def read_input(self) -> bool:
        """Return False if the user asks to leave."""
        self.unsent = os.read(STDIN, 4096)
        self.input_is_open = bool(self.unsent)
        return not (os.isatty(STDIN) and any(key in self.unsent for key in LEAVE_KEYS))

    def run(self) -> int:
        board = self.board
        # An STM32 drops what comes before its UART is on, so piped input waits for a sign of life.
        if not self.runs_script and not os.isatty(STDIN):
            select.select([board.output], [], [], SILENT_BOOT_SECONDS)
        while True:
            self.show_output()
            sources = [board.output.fileno()] + [STDIN] * (self.input_is_open and not self.unsent)
            sources += [self.files.fileno()] if self.files else []
            sinks = [board.input] * bool(self.unsent)
            readable, writable, _ = select.select(sources, sinks, [], QUIET_SECONDS)
            if board.output.fileno() in readable:
                chunk = os.read(board.output.fileno(), 65536)
                if not chunk:
                    self.show_output(at_end=True)
                    return board.qemu.wait()
                board.unread += chunk
            elif self.files and self.files.fileno() in readable:
                self.files.save_and_let_exit()
                self.files = None
            elif writable:
                with contextlib.suppress(BrokenPipeError):
                    self.unsent = self.unsent[os.write(board.input.fileno(), self.unsent):]
            elif readable:
                if not self.read_input():
                    print()
                    return EXIT_INTERRUPTED if self.runs_script else 0
            elif not self.input_is_open and not self.unsent:
                if self.latest == PROMPT and not self.runs_script:
                    print()
                    return 0
                # input() takes Ctrl-D for the end of the file. At the prompt it would reset the board.
                self.unsent = b"\x04" if self.runs_script else b"\r"


def serve_port(board: Board, files: SavedFiles | None) -> int:
    """Offer the console as a serial port, unchanged, until the machine stops or Ctrl-C is pressed here."""
    port, client_side = os.openpty()  # Holding the client's side open lets clients come and go.
    tty.setraw(client_side)
    os.set_blocking(port, False)
    print(f"The board is on {os.ttyname(client_side)}. Press Ctrl-C to stop it.", flush=True)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        while True:
            sources = [port, board.output.fileno()] + ([files.fileno()] if files else [])
            sources += [STDIN] * os.isatty(STDIN)
            readable, writable, _ = select.select(sources, [port] * bool(board.unread), [])
            if STDIN in readable and os.read(STDIN, 1) in b"\x03" + LEAVE_KEYS:
                raise KeyboardInterrupt
            if writable:
                board.unread = board.unread[os.write(port, board.unread):]
            if port in readable:
                board.write(os.read(port, 4096))
            elif board.output.fileno() in readable and not board.wait(time.monotonic() + board.timeout):
                return board.qemu.wait()
            if files and files.fileno() in readable:
                files.save_and_let_exit()
                files = None
    except KeyboardInterrupt:
        if files:
            files.save()
        return 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("board")
    parser.add_argument("firmware", type=Path)
    parser.add_argument("script", type=Path, nargs="?")
    parser.add_argument("--files", type=Path)
    parser.add_argument("--port", action="store_true", help="offer a serial port, for mpremote or Thonny")
    args = parser.parse_args()

    source = read_script(args.script) if args.script else b""
    files = SavedFiles(args.firmware, args.files) if args.files else None
    with contextlib.ExitStack() as stack:
        if files:
            stack.callback(files.close)
        options = SEMIHOSTING + (files.options if files else ())
        board = stack.enter_context(Board(args.board, args.firmware, options))
        if files:
            files.load()
        if args.port:
            # As a signal, Ctrl-C would end QEMU before its files were saved.
            with keys_go_to_board():
                return serve_port(board, files)
        if args.script:
            start_script(board, args.script, source)
        else:
            print("Press Ctrl-] or Ctrl-X to leave QEMU. Ctrl-C goes to the board.", file=sys.stderr)
        relay = Relay(board, files, runs_script=bool(args.script))
        try:
            with keys_go_to_board():
                status = relay.run()
        finally:
            if relay.files and board.qemu.poll() is None:
                relay.files.save()
        board.messages.seek(0)
        sys.stderr.buffer.write(board.messages.read())
    return status


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (BoardError, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(EXIT_INTERRUPTED)
