"""Keep an emulated board's file store in a file on the host, through QEMU's gdb stub.

An image given to QEMU's loader would be put back at every reset of the guest, undoing what it had written.
"""

import socket
import subprocess
import tempfile
import time
from pathlib import Path

from tools.board import BoardError

PIECE = 1024
CONNECT_SECONDS = 20


class SavedFiles:
    """Start QEMU with `options`, then call `load`, which lets it run. Call `save` before it ends."""

    def __init__(self, firmware: Path, image: Path) -> None:
        listing = subprocess.run(["arm-none-eabi-nm", firmware], capture_output=True, text=True, check=True)
        rows = [line.split() for line in listing.stdout.splitlines()]
        self.symbols = {row[2]: int(row[0], 16) for row in rows if len(row) == 3}
        self.start = self.symbols.get("emulated_store_start", 0)
        self.size = self.symbols.get("emulated_store_end", 0) - self.start
        self.image = image
        self.folder = tempfile.TemporaryDirectory()
        self.address = f"{self.folder.name}/gdb"
        self.options = ("-S", "-gdb", f"unix:{self.address},server=on,wait=off")
        self.link = socket.socket(socket.AF_UNIX)
        self.unread = b""

    def fileno(self) -> int:
        """Becomes readable when the firmware is about to exit."""
        return self.link.fileno()

    def send(self, request: str) -> None:
        self.link.sendall(f"+${request}#{sum(request.encode()) % 256:02x}".encode())

    def receive(self, marker: bytes = b"#") -> str:
        """Return what comes before the marker; by default, the next packet."""
        while marker not in self.unread:
            if not (chunk := self.link.recv(65536)):
                raise BoardError("QEMU ended before its files were saved")
            self.unread += chunk
        before, _, self.unread = self.unread.partition(marker)
        return before.rpartition(b"$")[2].decode()

    def ask(self, request: str) -> str:
        self.send(request)
        return self.receive()

    def resume(self) -> None:
        self.send("c")
        self.receive(b"+")

    def break_at(self, function: str, enabled: bool = True) -> None:
        self.ask(f"{'Z' if enabled else 'z'}0,{self.symbols[function] & ~1:x},2")

    def load(self) -> None:
        data = self.image.read_bytes() if self.image.exists() else b""
        if data and len(data) != self.size:
            raise BoardError(f"{self.image} does not fit this board's store; move it away to start afresh")
        deadline = time.monotonic() + CONNECT_SECONDS
        while self.link.connect_ex(self.address):
            if time.monotonic() > deadline:
                raise BoardError("QEMU did not start")
            time.sleep(0.01)
        for offset in range(0, len(data), PIECE):
            piece = data[offset:offset + PIECE]
            self.ask(f"M{self.start + offset:x},{len(piece):x}:{piece.hex()}")
        self.break_at("hal_exit")
        self.resume()

    def save(self) -> None:
        """Stop the machine, unless it has stopped itself, and replace the image."""
        self.link.sendall(b"\x03")
        self.receive()
        if not self.size:
            return
        end = self.start + self.size
        data = b"".join(bytes.fromhex(self.ask(f"m{address:x},{min(PIECE, end - address):x}"))
                        for address in range(self.start, end, PIECE))
        self.image.parent.mkdir(parents=True, exist_ok=True)
        draft = self.image.with_name(f"{self.image.name}.{Path(self.folder.name).name}")
        draft.write_bytes(data)
        draft.replace(self.image)

    def save_and_let_exit(self) -> None:
        self.save()
        self.break_at("hal_exit", enabled=False)
        self.send("c")

    def close(self) -> None:
        self.link.close()
        self.folder.cleanup()
