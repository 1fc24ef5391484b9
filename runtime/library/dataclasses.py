"""Classes whose methods are made from their annotations.

Only __init__ is compiled for each class. The other methods are closures over the names of its fields.
What makes a class is in _dataclass_builder, and the rarer functions are in _dataclass_tools. Each is loaded
on first use.
"""

from _types import GenericAlias

_TOOLS = "asdict astuple make_dataclass"


class _MissingType:
    def __repr__(self) -> str:
        return "<factory>" if self is _FACTORY else "MISSING"


MISSING = _MissingType()
_FACTORY = _MissingType()


class KW_ONLY:
    pass


class InitVar:
    __class_getitem__ = classmethod(GenericAlias)


class FrozenInstanceError(AttributeError):
    pass


class Field:
    __slots__ = ("name", "type", "default", "default_factory", "init", "repr", "hash", "compare", "metadata",
                 "kw_only", "_kind")
    __class_getitem__ = classmethod(GenericAlias)

    def __init__(self, *, default: object = MISSING, default_factory: object = MISSING, init: bool = True,
                 repr: bool = True, hash: bool | None = None, compare: bool = True,
                 metadata: dict | None = None, kw_only: object = MISSING, doc: str | None = None) -> None:
        if default is not MISSING and default_factory is not MISSING:
            raise ValueError("cannot specify both default and default_factory")
        self.default, self.default_factory, self.init, self.repr = default, default_factory, init, repr
        self.hash, self.compare, self.kw_only = hash, compare, kw_only
        self.metadata = type(type.__dict__)(metadata or {})


field = Field


def dataclass(cls: type | None = None, /, *, init: bool = True, repr: bool = True, eq: bool = True,
              order: bool = False, unsafe_hash: bool = False, frozen: bool = False, match_args: bool = True,
              kw_only: bool = False, slots: bool = False, weakref_slot: bool = False) -> object:
    def decorate(cls: type) -> type:
        from _dataclass_builder import _build
        return _build(cls, init, repr, eq, order, unsafe_hash, frozen, match_args, kw_only, slots,
                      weakref_slot)
    return decorate(cls) if cls else decorate


def is_dataclass(value: object) -> bool:
    return hasattr(value if isinstance(value, type) else type(value), "__dataclass_fields__")


def fields(value: object) -> tuple:
    if not is_dataclass(value):
        raise TypeError("must be called with a dataclass type or instance")
    return tuple([item for item in value.__dataclass_fields__.values() if item._kind != "InitVar"])


def _expect_instance(value: object, caller: str) -> None:
    if not is_dataclass(type(value)):
        raise TypeError(caller + "() should be called on dataclass instances")


def replace(value: object, /, **changes: object) -> object:
    _expect_instance(value, "replace")
    for name, item in value.__dataclass_fields__.items():
        if item.init and name not in changes:
            changes[name] = getattr(value, name)
    return type(value)(**changes)


def __getattr__(name: str) -> object:
    if name == "__all__":
        return [name for name in (*globals(), *_TOOLS.split()) if name[0] != "_"]
    if name not in _TOOLS.split():
        raise AttributeError(f"module 'dataclasses' has no attribute {name!r}")
    import _dataclass_tools
    return getattr(_dataclass_tools, name)
