"""Streams in memory, and a base for others. Writing at a position beyond the end fills the gap."""

from _operator import index as _index

if False:  # for the annotations alone
    from typing import Any, Iterable, Self

SEEK_SET, SEEK_CUR, SEEK_END = range(3)
UnsupportedOperation = OSError
open = open


class IOBase:
    closed = _in_memory = False
    _closed_message = "I/O operation on closed file."

    def _check(self) -> None:
        if self.closed:
            raise ValueError(self._closed_message)

    flush = _check

    def close(self) -> None:
        vars(self)["closed"] = True

    def isatty(self) -> bool:
        return self._check() or False

    def readable(self) -> bool:
        return self._check() or self._in_memory

    writable = seekable = readable

    def __enter__(self) -> Self:
        return self._check() or self

    __iter__ = __enter__

    def __exit__(self, *details: Any) -> None:
        self.close()

    def __next__(self) -> Any:
        if line := self.readline():
            return line
        raise StopIteration

    def readlines(self, hint: int | None = -1, /) -> list:
        # As in CPython, a BytesIO stops on reaching the hint, and others only beyond it.
        lines, total = [], isinstance(self, BytesIO)
        for line in self:
            lines.append(line)
            total += len(line)
            if 0 < (hint or 0) < total:
                break
        return lines

    def writelines(self, lines: Iterable, /) -> None:
        self._check()
        for line in lines:
            self.write(line)


class _MemoryIO(IOBase):
    """A subclass's _contents() checks that the stream is open, and gives a str or bytearray."""

    _in_memory = True
    _position = 0

    def close(self) -> None:
        self.closed = True
        self._data = self._tail = None

    def _take(self, size: int | None, most: int) -> Any:
        size = -1 if size is None else _index(size)
        taken = self._contents()[self._position:most if size < 0 else min(most, self._position + size)]
        self._position += len(taken)
        return self._kind(taken)

    def getvalue(self) -> Any:
        return self._kind(self._contents())

    def read(self, size: int | None = -1, /) -> Any:
        return self._take(size, len(self._contents()))

    def readline(self, size: int | None = -1, /) -> Any:
        data = self._contents()
        end = len(data)
        for ending in self._endings:
            if (found := data.find(ending, self._position, end)) >= 0:
                end = found + len(ending) + (len(self._endings) > 1 and data[found:found + 2] == "\r\n")
        return self._take(size, end)

    def tell(self) -> int:
        return self._check() or self._position

    def seek(self, position: int, whence: int = 0, /) -> int:
        position, size = _index(position), len(self._contents())
        if whence not in range(3) or position < 0 and not whence:
            raise ValueError("invalid seek position")
        if whence and position and self._kind is str:
            raise OSError("Can't do nonzero cur-relative seeks")
        position += (0, self._position, size)[whence]
        if position >= 1 << 31:
            raise OverflowError("invalid seek position")
        self._position = max(position, 0)
        return self._position

    def truncate(self, size: int | None = None, /) -> int:
        size = self._position if size is None else _index(size)
        if size < 0:
            raise ValueError(f"negative size value {size}")
        data = self._contents()
        if self._kind is str:
            self._data, self._size = data[:size], min(size, self._size)
        else:
            del data[size:]
        return size


class BytesIO(_MemoryIO):
    _kind, _endings, _data = bytes, (b"\n",), None

    def __init__(self, initial_bytes: Any = b"") -> None:
        self._data, self._position = bytearray(b"" + (initial_bytes or b"")), 0

    def _contents(self) -> bytearray:
        if self._check() or self._data is None:
            self._data = bytearray()
        return self._data

    def write(self, buffer: Any, /) -> int:
        if isinstance(buffer, (str, int)):
            raise TypeError(f"a bytes-like object is required, not {type(buffer).__name__!r}")
        data, added = self._contents(), bytes(memoryview(buffer))
        if added and self._position > len(data):
            data += bytes(self._position - len(data))
        data[self._position:self._position + len(added)] = added
        self._position += len(added)
        return len(added)

    def readinto(self, buffer: Any, /) -> int:
        with memoryview(buffer).cast("B") as view:
            taken = _MemoryIO.read(self, len(view))
            view[:len(taken)] = taken
        return len(taken)

    def getbuffer(self) -> memoryview:
        return memoryview(self._contents())


class StringIO(_MemoryIO):
    """What is written at the end waits in _tail, so that a run of writes takes linear time."""

    _kind, _endings, _data, _tail, _size, _newline = str, "\n", "", b"", 0, "\n"
    _closed_message = IOBase._closed_message[:-1]

    def __init__(self, initial_value: str | None = "", newline: str | None = "\n") -> None:
        if newline not in (None, "", "\n", "\r", "\r\n"):
            raise ValueError(f"illegal newline value: {newline!r}")
        self._newline, self._endings = newline, "\n\r" if newline == "" else (newline or "\n",)
        self._data, self._tail, self._size, self._position = "", b"", 0, 0
        StringIO.write(self, "" if initial_value is None else initial_value)
        self._position = 0

    def _contents(self) -> str:
        if self._check() or self._tail:
            self._data, self._tail = self._data + self._tail.decode("utf8", "surrogatepass"), b""
        return self._data

    def write(self, text: str, /) -> int:
        if not isinstance(text, str):
            raise TypeError(f"string argument expected, got {type(text).__name__!r}")
        self._check()
        added, start = text, self._position
        if self._newline is None:
            added = text.replace("\r\n", "\n").replace("\r", "\n")
        elif self._newline > "\n":
            added = text.replace("\n", self._newline)
        if start == self._size:
            self._tail = self._tail or bytearray()
            self._tail += added.encode("utf8", "surrogatepass")
        elif added:
            data = self._contents()
            self._data = data[:start].ljust(start, "\0") + added + data[start + len(added):]
        if added:
            self._position += len(added)
            self._size = max(self._size, self._position)
        return len(text)


IOBase.__module__ = BytesIO.__module__ = StringIO.__module__ = "_io"
TextIOBase = IOBase
