"""The parts of weakref built on ref. Containers iterate over copies, as entries can go at any time."""

from __future__ import annotations
from collections.abc import MutableMapping, MutableSet
from weakref import ref

__name__ = "weakref"


def _remover(container: object, key: object = None) -> object:
    """A callback that drops (key,), or else the dead reference. It does not keep the container alive."""
    owner = ref(container)

    def remove(dead: ref) -> None:
        if (container := owner()) is not None:
            container.data.pop(key[0] if key else dead, None)
    return remove


class _WeakContainer:
    def __init__(self, items: object = (), /, **named: object) -> None:
        self.data = {}
        self.update(items or (), **named)

    def __len__(self) -> int:
        return len(self.data)

    def __iter__(self) -> object:
        return iter([key for reference in list(self.data) if (key := reference()) is not None])

    def __contains__(self, key: object) -> bool:
        try:
            return ref(key) in self.data
        except TypeError:
            return False

    def copy(self) -> _WeakContainer:
        return type(self)(self)

    __copy__ = copy


class WeakValueDictionary(_WeakContainer, MutableMapping):
    __contains__ = MutableMapping.__contains__

    def __iter__(self) -> object:
        return (key for key in list(self.data) if key in self)

    def __getitem__(self, key: object) -> object:
        value = self.data[key]()
        if value is None:
            raise KeyError(key)
        return value

    def __setitem__(self, key: object, value: object) -> None:
        self.data[key] = ref(value, _remover(self, (key,)))

    def __delitem__(self, key: object) -> None:
        del self.data[key]


class WeakKeyDictionary(_WeakContainer, MutableMapping):
    def __getitem__(self, key: object) -> object:
        return self.data[ref(key)]

    def __setitem__(self, key: object, value: object) -> None:
        self.data[ref(key, _remover(self))] = value

    def __delitem__(self, key: object) -> None:
        del self.data[ref(key)]


class WeakSet(_WeakContainer, MutableSet):
    def add(self, item: object) -> None:
        self.data[ref(item, _remover(self))] = None

    def discard(self, item: object) -> None:
        self.data.pop(ref(item), None)

    def update(self, items: object) -> None:
        self |= items


class WeakMethod:
    def __init__(self, method: object, callback: object = None) -> None:
        this = ref(self)
        self._owner = ref(method.__self__, callback and (lambda dead: callback(this())))
        self._function = method.__func__

    def __call__(self) -> object:
        owner = self._owner()
        return None if owner is None else self._function.__get__(owner)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and (self._owner, self._function) == (other._owner, other._function)

    def __hash__(self) -> int:
        return hash(self._owner)


class finalize:
    _pending = {}
    atexit = False

    def __init__(self, target: object, function: object, /, *args: object, **keywords: object) -> None:
        self._pending[self] = ref(target, self), function, args, keywords

    def __call__(self, dead: ref | None = None) -> object:
        if self.alive:
            _, function, args, keywords = self._pending.pop(self)
            return function(*args, **keywords)

    def peek(self) -> tuple | None:
        entry = self._pending.get(self)
        return entry and (entry[0](), *entry[1:])

    def detach(self) -> tuple | None:
        entry = self.peek()
        self._pending.pop(self, None)
        return entry

    @property
    def alive(self) -> bool:
        return self in self._pending


def _target(self: proxy) -> object:
    target = object.__getattribute__(self, "_reference")()
    if target is None:
        raise ReferenceError("weakly-referenced object no longer exists")
    return target


def _forward(function: object) -> object:
    return lambda self, *args, **keywords: function(_target(self), *args, **keywords)


def _method_caller(name: str) -> object:
    return lambda target, *args, **keywords: getattr(target, name)(*args, **keywords)


class proxy:
    __slots__ = "_reference"
    __hash__ = None

    def __init__(self, target: object, callback: object = None) -> None:
        object.__setattr__(self, "_reference", ref(target, callback and (lambda dead: callback(self))))


for _name, _function in zip("getattribute setattr delattr str bool len iter next".split(),
                            (getattr, setattr, delattr, str, bool, len, iter, next)):
    setattr(proxy, f"__{_name}__", _forward(_function))
for _name in "call getitem setitem delitem contains eq ne lt le gt ge".split():
    setattr(proxy, f"__{_name}__", _forward(_method_caller(f"__{_name}__")))
