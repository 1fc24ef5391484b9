"""The views of collections.abc's mappings."""

from collections.abc import Collection, Iterable, Set, Sized

__name__ = "collections.abc"


class MappingView(Sized):
    __slots__ = "_mapping"
    _from_iterable = set

    def __init__(self, mapping: object) -> None:
        self._mapping = mapping

    def __len__(self) -> int:
        return len(self._mapping)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._mapping!r})"


class KeysView(MappingView, Set):
    __slots__ = ()
    _abc_registry = (type({}.keys()),)

    def __contains__(self, key: object) -> bool:
        return key in self._mapping

    def __iter__(self) -> Iterable:
        return iter(self._mapping)


class ItemsView(MappingView, Set):
    __slots__ = ()
    _abc_registry = (type({}.items()),)

    def __contains__(self, item: tuple) -> bool:
        key, value = item
        return key in self._mapping and value in (self._mapping[key],)

    def __iter__(self) -> Iterable:
        for key in self._mapping:
            yield key, self._mapping[key]


class ValuesView(MappingView, Collection):
    __slots__ = ()
    _abc_registry = (type({}.values()),)

    def __contains__(self, value: object) -> bool:
        return value in iter(self)

    def __iter__(self) -> Iterable:
        return map(self._mapping.__getitem__, self._mapping)
