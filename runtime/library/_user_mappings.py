"""ChainMap and UserDict, of collections."""

from __future__ import annotations
from collections.abc import Mapping, MutableMapping

__name__ = "collections"


class _Wrapper(MutableMapping):
    def __copy__(self) -> Mapping:
        return self.copy()

    @classmethod
    def fromkeys(cls, iterable: object, value: object = None) -> Mapping:
        return cls(dict.fromkeys(iterable, value))

    def __or__(self, other: object) -> Mapping:
        return self.copy().__ior__(other) if isinstance(other, Mapping) else NotImplemented

    def __ror__(self, other: object) -> Mapping:
        return type(self)({**other, **self}) if isinstance(other, Mapping) else NotImplemented

    def get(self, key: object, default: object = None) -> object:
        return self[key] if key in self else default


class UserDict(_Wrapper):
    def __init__(self, source: object = None, /, **keywords: object) -> None:
        self.data = {}
        self.update(source or (), **keywords)

    def __getitem__(self, key: object) -> object:
        if key not in self.data and hasattr(self, "__missing__"):
            return self.__missing__(key)
        return self.data[key]

    def __setitem__(self, key: object, item: object) -> None:
        self.data[key] = item

    def __delitem__(self, key: object) -> None:
        del self.data[key]

    def __contains__(self, key: object) -> bool:
        return key in self.data

    def __iter__(self) -> object:
        return iter(self.data)

    def __len__(self) -> int:
        return len(self.data)

    def __repr__(self) -> str:
        return repr(self.data)

    def __ior__(self, other: object) -> UserDict:
        self.data.update(other)
        return self

    def copy(self) -> UserDict:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), data=self.data.copy())
        return twin


class ChainMap(_Wrapper):
    def __init__(self, *maps: Mapping) -> None:
        self.maps = list(maps or ({},))

    def __missing__(self, key: object) -> object:
        raise KeyError(key)

    def __getitem__(self, key: object) -> object:
        for mapping in self.maps:
            try:
                return mapping[key]
            except KeyError:
                pass
        return self.__missing__(key)

    def __setitem__(self, key: object, item: object) -> None:
        self.maps[0][key] = item

    def __delitem__(self, key: object) -> None:
        self.pop(key)

    def pop(self, key: object, *default: object) -> object:
        if not default and key not in self.maps[0]:
            raise KeyError(f"Key not found in the first mapping: {key!r}")
        return self.maps[0].pop(key, *default)

    def popitem(self) -> tuple:
        return self.maps[0].popitem()

    def clear(self) -> None:
        self.maps[0].clear()

    def __contains__(self, key: object) -> bool:
        return any(key in mapping for mapping in self.maps)

    def __iter__(self) -> object:
        return iter({key: None for mapping in self.maps[::-1] for key in mapping})

    def __len__(self) -> int:
        return len(set().union(*self.maps))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(repr, self.maps))})"

    def __ior__(self, other: object) -> ChainMap:
        self.maps[0].update(other)
        return self

    def copy(self) -> ChainMap:
        return type(self)(self.maps[0].copy(), *self.maps[1:])

    def new_child(self, m: Mapping | None = None, **keywords: object) -> ChainMap:
        if m and keywords:
            m.update(keywords)
        return type(self)(keywords if m is None else m, *self.maps)

    @property
    def parents(self) -> ChainMap:
        return type(self)(*self.maps[1:])
