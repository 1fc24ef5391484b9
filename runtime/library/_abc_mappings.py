"""The mappings of collections.abc."""

from collections import abc
from collections.abc import Collection, _abstract

__name__ = "collections.abc"


class Mapping(Collection):
    __slots__ = ()
    __match_mapping__ = True
    _abc_registry = (dict, type(type.__dict__))

    __getitem__ = _abstract
    __reversed__ = None

    def get(self, key: object, default: object = None) -> object:
        try:
            return self[key]
        except KeyError:
            return default

    def __contains__(self, key: object) -> bool:
        return Mapping.get(self, key, _abstract) is not _abstract

    def keys(self) -> Collection:
        return abc.KeysView(self)

    def items(self) -> Collection:
        return abc.ItemsView(self)

    def values(self) -> Collection:
        return abc.ValuesView(self)

    def __eq__(self, other: object) -> object:
        return dict(self.items()) == dict(other.items()) if isinstance(other, Mapping) else NotImplemented


class MutableMapping(Mapping):
    __slots__ = ()
    _abc_registry = (dict,)

    __setitem__ = __delitem__ = _abstract

    def pop(self, key: object, default: object = _abstract) -> object:
        try:
            value = self[key]
        except KeyError:
            if default is _abstract:
                raise
            return default
        del self[key]
        return value

    def popitem(self) -> tuple:
        for key in self:
            return key, MutableMapping.pop(self, key)
        raise KeyError

    def clear(self) -> None:
        while self:
            self.popitem()

    def update(self, other: object = (), /, **named: object) -> None:
        if hasattr(other, "keys"):
            other = [(key, other[key]) for key in other.keys()]
        for key, value in (*other, *named.items()):
            self[key] = value

    def setdefault(self, key: object, default: object = None) -> object:
        try:
            return self[key]
        except KeyError:
            self[key] = default
        return default
