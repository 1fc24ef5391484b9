"""struct.iter_unpack."""

from struct import Struct, error


class iter_unpack:
    def __init__(self, format: object, buffer: object, /) -> None:
        self._layout, self._rest = Struct(format), memoryview(buffer).cast("B")
        size = self._layout.size
        if not size:
            raise error("cannot iteratively unpack with a struct of length 0")
        if len(self._rest) % size:
            raise error(f"iterative unpacking requires a buffer of a multiple of {size} bytes")

    def __iter__(self) -> object:
        return self

    def __next__(self) -> tuple:
        rest = self._rest
        self._rest = rest and rest[self._layout.size:] or b""  # which lets go of the buffer at the end
        if not rest:
            raise StopIteration
        return self._layout.unpack_from(rest)

    def __length_hint__(self) -> int:
        return len(self._rest) // self._layout.size
