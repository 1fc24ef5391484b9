"""The defaultdict and OrderedDict of collections."""

if False:  # for the annotations alone
    from typing import Any, Callable, Self

__name__ = "collections"


class _Copyable(dict):
    """What the dict types here share: copies and unions keep the type."""

    __slots__ = ()

    def copy(self) -> Self:
        return type(self)(self)

    def __copy__(self) -> Self:
        return self.copy()

    def __or__(self, other: Any) -> Self:
        if not isinstance(other, dict):
            return NotImplemented
        union = self.copy()
        union.update(other)
        return union

    def __ror__(self, other: Any) -> Self:
        empty = self.copy()
        empty.clear()
        return empty | other | self if isinstance(other, dict) else NotImplemented


class defaultdict(_Copyable):
    default_factory = None

    def __init__(self, factory: Callable | None = None, /, *args: Any, **keywords: Any) -> None:
        if factory is not None and not callable(factory):
            raise TypeError("first argument must be callable or None")
        self.default_factory = factory
        dict.__init__(self, *args, **keywords)

    def __missing__(self, key: Any) -> Any:
        if self.default_factory is None:
            raise KeyError(key)
        value = self[key] = self.default_factory()
        return value

    def copy(self) -> Self:
        return type(self)(self.default_factory, self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.default_factory!r}, {dict.__repr__(self)})"


class OrderedDict(_Copyable):
    def update(self, source: Any = (), /, **keywords: Any) -> None:
        """Stores item by item, so that a subclass's __setitem__ sees each."""
        for key, value in dict(source, **keywords).items():
            self[key] = value

    __init__ = update

    def __ior__(self, other: Any) -> Self:
        self.update(other)
        return self

    def setdefault(self, key: Any, default: Any = None) -> Any:
        if key not in self:
            self[key] = default
            return default
        return self[key]

    def move_to_end(self, key: Any, last: bool = True) -> None:
        moved = {key: dict.pop(self, key)}
        if not last:
            moved |= dict.items(self)
            dict.clear(self)
        dict.update(self, moved)

    def popitem(self, last: bool = True) -> tuple:
        for key in reversed(self) if last else self:
            return key, dict.pop(self, key)
        raise KeyError("dictionary is empty")

    def __eq__(self, other: Any) -> bool:
        if isinstance(other, OrderedDict) and list(self) != list(other):
            return False
        return dict.__eq__(self, other)

    __ne__ = object.__ne__

    def __repr__(self) -> str:
        return f"{type(self).__name__}({dict.__repr__(self) if self else ''})"
