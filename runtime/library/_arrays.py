"""The rarer methods of array.array. They call the type's own methods, which a subclass cannot override."""

from array import array

if False:  # for the annotations alone
    from typing import Any

_get, _set, _delete = array.__getitem__, array.__setitem__, array.__delitem__


def insert(self: array, position: int, value: Any, /) -> None:
    _set(self, slice(position, position), array(self.typecode, (value,)))


def pop(self: array, position: int = -1, /) -> Any:
    if not -len(self) <= position < len(self):
        raise IndexError("pop index out of range" if len(self) else "pop from empty array")
    value = _get(self, position)
    _delete(self, position)
    return value


def clear(self: array, /) -> None:
    _delete(self, slice(None))


def count(self: array, value: Any, /) -> int:
    return sum(bool(item == value) for item in array.__iter__(self))


def _find(caller: str, self: array, value: Any, start: int = 0, stop: int | None = None) -> int:
    for position in range(len(self))[start:stop]:
        if position < len(self) and _get(self, position) == value:
            return position
    raise ValueError(f"array.{caller}(x): x not in array")


def index(*args: Any) -> int:
    return _find("index", *args)


def remove(self: array, value: Any, /) -> None:
    position = _find("remove", self, value)
    _delete(self, slice(position, position + 1))


def reverse(self: array, /) -> None:
    _set(self, slice(None), _get(self, slice(None, None, -1)))


def byteswap(self: array, /) -> None:
    _set(self, slice(None, None, -1), array(self.typecode, bytes(self)[::-1]))


def fromlist(self: array, values: list, /) -> None:
    if not isinstance(values, list):
        raise TypeError("arg must be list")
    array.extend(self, array(self.typecode, values))
