"""Abstract base classes for containers. Each is made when it is first asked for, to keep the heap small."""

from abc import ABCMeta, abstractmethod
from _collections import deque
from _types import GenericAlias, lookup

# Interfaces that are recognised by their methods: the name, the bases, and the methods left abstract.
_INTERFACES = (
    ("Hashable", "", "__hash__"),
    ("Sized", "", "__len__"),
    ("Container", "", "__contains__"),
    ("Callable", "", "__call__"),
    ("Iterable", "", "__iter__"),
    ("Iterator", "Iterable", "__next__"),
    ("Reversible", "Iterable", "__reversed__"),
    ("Generator", "Iterator", "send throw"),
    ("Collection", "Sized Iterable Container", ""),
    ("Awaitable", "", "__await__"),
    ("Coroutine", "Awaitable", "send throw"),
    ("AsyncIterable", "", "__aiter__"),
    ("AsyncIterator", "AsyncIterable", "__anext__"),
    ("AsyncGenerator", "AsyncIterator", "asend athrow"),
)
_CONTAINERS = ("Set MutableSet Sequence MutableSequence Mapping MutableMapping "
               "MappingView KeysView ItemsView ValuesView")


@abstractmethod
def _abstract(self: object, *args: object) -> None:
    raise NotImplementedError


def _itself(self: object) -> object:
    return self


def _send_none(self: object) -> object:
    return self.send(None)


def _close(self: object) -> None:
    try:
        self.throw(GeneratorExit)
    except (GeneratorExit, StopIteration):
        return
    raise RuntimeError("generator ignored GeneratorExit")


@classmethod
def _has_methods(cls: type, subclass: type) -> object:
    names = cls.__dict__.get("_methods")
    for name in names or ():
        if lookup(subclass, name) is None:
            return NotImplemented
    return True if names else NotImplemented


def _interface(name: str, bases: str, abstract: str, module: str = __name__, **methods: object) -> type:
    bases = tuple(map(__getattr__, bases.split()))
    required = abstract.split()
    methods |= dict.fromkeys(required, _abstract)
    for base in bases:
        required += base._methods
    if not bases:
        methods.update(__subclasshook__=_has_methods, __class_getitem__=classmethod(GenericAlias))
    return ABCMeta(name, bases, dict(methods, __module__=module, __slots__=(), _methods=tuple(required)))


def __getattr__(name: str) -> object:
    if name == "__all__":
        return [row[0] for row in _INTERFACES] + _CONTAINERS.split()
    if name in _CONTAINERS.split():
        if "View" in name:
            import _abc_views as part
        elif "Mapping" in name:
            import _abc_mappings as part
        elif "Set" in name:
            import _abc_sets as part
        else:
            import _abc_sequences as part
        return getattr(part, name)
    made = globals()
    for row in _INTERFACES:
        if row[0] == name and name not in made:
            searched = {"_abc_registry": (type({}.values()), deque)}  # `in` works without __contains__
            mixins = {"Iterator": {"__iter__": _itself}, "AsyncIterator": {"__aiter__": _itself},
                      "Generator": {"__next__": _send_none, "close": _close},
                      "Container": searched, "Collection": searched,
                      "Reversible": {"_abc_registry": (tuple, str, bytes, bytearray, memoryview)}}
            made[name] = _interface(*row, **mixins.get(name, {}))
    if name not in made:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return made[name]
