"""The sets of collections.abc."""

from collections.abc import Collection, Iterable, _abstract

__name__ = "collections.abc"


def _comparison(sizes: object, flipped: bool = False) -> object:
    """Every comparison is a test of the sizes, and then of whether the smaller set is in the larger."""
    def compare(self: object, other: object) -> object:
        if not isinstance(other, Set):
            return NotImplemented
        small, large = (other, self) if flipped else (self, other)
        return sizes(len(small), len(large)) and all(item in large for item in small)
    return compare


def _operator(items: object) -> object:
    def operate(self: object, other: object) -> object:
        if not isinstance(other, Iterable):
            return NotImplemented
        make = self._from_iterable
        return make(items(self, other if isinstance(other, Set) else make(other)))
    return operate


def _without(left: object, right: object) -> list:
    return [item for item in left if item not in right]


class Set(Collection):
    __slots__ = ()
    _abc_registry = (set, frozenset, type({}.keys()), type({}.items()))

    __eq__ = _comparison(int.__eq__)
    __le__ = _comparison(int.__le__)
    __lt__ = _comparison(int.__lt__)
    __ge__ = _comparison(int.__le__, True)
    __gt__ = _comparison(int.__lt__, True)
    __and__ = __rand__ = _operator(lambda self, other: [item for item in other if item in self])
    __or__ = __ror__ = _operator(lambda self, other: [*self, *other])
    __xor__ = __rxor__ = _operator(lambda self, other: _without(self, other) + _without(other, self))
    __sub__ = _operator(_without)
    __rsub__ = _operator(lambda self, other: _without(other, self))

    @classmethod
    def _from_iterable(cls, items: Iterable) -> object:
        return cls(items)

    def isdisjoint(self, other: Iterable) -> bool:
        return not any(map(self.__contains__, other))

    def _hash(self) -> int:
        return hash(frozenset(self))


class MutableSet(Set):
    __slots__ = ()
    _abc_registry = (set,)

    add = discard = _abstract

    def remove(self, item: object) -> None:
        if item not in self:
            raise KeyError(item)
        self.discard(item)

    def pop(self) -> object:
        for item in self:
            self.discard(item)
            return item
        raise KeyError

    def clear(self) -> None:
        self -= self

    def __ior__(self, items: Iterable) -> Set:
        for item in items:
            self.add(item)
        return self

    def __isub__(self, items: Iterable) -> Set:
        for item in list(items):
            self.discard(item)
        return self

    def __iand__(self, items: Iterable) -> Set:
        return self.__isub__(self - items)

    def __ixor__(self, items: Iterable) -> Set:
        for item in self._from_iterable(items):
            (self.discard if item in self else self.add)(item)
        return self
