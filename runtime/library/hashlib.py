"""SHA-256, and SHA-512, with which `random` reads a text seed. See FIPS 180-4."""

import _hashlib

if False:  # for the annotations alone
    from typing import Any, Callable, Self


class HASH:
    """compress() takes a state, which is None at first, and whole blocks, and returns the next state."""

    def __init__(self, bits: int, compress: Callable, data: Any) -> None:
        self.name, self.digest_size, self.block_size = f"sha{bits}", bits // 8, bits // 4
        self._compress, self._state, self._rest, self._size = compress, None, b"", 0
        self.update(data)

    def update(self, data: Any, /) -> None:
        if isinstance(data, str):
            raise TypeError("Strings must be encoded before hashing")
        view = memoryview(data).cast("B")
        for start in range(0, len(view), 512):
            data = self._rest + view[start:start + 512]
            whole = len(data) & -self.block_size
            self._state, self._rest = self._compress(self._state, data[:whole]), data[whole:]
        self._size += len(view)

    def digest(self) -> bytes:
        size = (self._size * 8).to_bytes(self.block_size // 8)
        padding = bytes((-1 - self._size - len(size)) % self.block_size)
        return self._compress(self._state, self._rest + b"\x80" + padding + size)

    def hexdigest(self) -> str:
        return self.digest().hex()

    def copy(self) -> Self:
        copy = object.__new__(HASH)
        vars(copy).update(vars(self))
        return copy


def sha256(data: Any = b"", *, usedforsecurity: bool = True) -> HASH:
    return HASH(256, _hashlib.compress, data)


def sha512(data: Any = b"", *, usedforsecurity: bool = True) -> HASH:
    import _sha512
    return HASH(512, _sha512.compress, data)


def new(name: str, data: Any = b"", *, usedforsecurity: bool = True) -> HASH:
    if name.lower() not in ("sha256", "sha512"):
        raise ValueError(f"unsupported hash type {name}")
    return globals()[name.lower()](data)
