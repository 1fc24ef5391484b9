"""The sequences of collections.abc."""

from _collections import deque
from collections.abc import Collection, Iterable, Reversible, _abstract

__name__ = "collections.abc"


class Sequence(Reversible, Collection):
    __slots__ = ()
    __match_sequence__ = True
    _abc_registry = (tuple, list, str, bytes, bytearray, range, memoryview, deque)

    __getitem__ = _abstract

    def __iter__(self, index: int = 0) -> Iterable:
        try:
            while True:
                yield self[index]
                index += 1
        except IndexError:
            pass

    def __contains__(self, value: object) -> bool:
        return value in iter(self)

    def __reversed__(self) -> Iterable:
        return map(self.__getitem__, reversed(range(len(self))))

    def index(self, value: object, start: int = 0, stop: int | None = None) -> int:
        for index in range(len(self))[start:stop]:
            if value in (self[index],):
                return index
        raise ValueError

    def count(self, value: object) -> int:
        return list(self).count(value)


class MutableSequence(Sequence):
    __slots__ = ()
    _abc_registry = (list, bytearray, deque)

    __setitem__ = __delitem__ = insert = _abstract

    def append(self, value: object) -> None:
        self.insert(len(self), value)

    def clear(self) -> None:
        while self:
            self.pop()

    def reverse(self) -> None:
        for index, value in enumerate(list(reversed(self))):
            self[index] = value

    def extend(self, values: Iterable) -> None:
        for value in list(values) if values is self else values:
            self.append(value)

    def pop(self, index: int = -1) -> object:
        value = self[index]
        del self[index]
        return value

    def remove(self, value: object) -> None:
        del self[self.index(value)]

    def __iadd__(self, values: Iterable) -> Sequence:
        self.extend(values)
        return self
