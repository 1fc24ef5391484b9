"""The parts of typing that make classes or evaluate annotations."""

import sys
from abc import ABCMeta
from typing import Annotated, Generic, Literal, NotRequired, ReadOnly, Required, get_args, get_origin
from _annotations import ForwardRef, read_annotations
from _types import Union, lookup

__name__ = "typing"


class _ProtocolMeta(ABCMeta):
    def __call__(cls, /, *args: object, **keywords: object) -> object:
        if _is_protocol(cls):
            raise TypeError("Protocols cannot be instantiated")
        return super().__call__(*args, **keywords)

    def __instancecheck__(cls, instance: object) -> bool:
        return _conforms(cls, type(instance), lambda name: hasattr(instance, name))

    def __subclasscheck__(cls, subclass: type) -> bool:
        return _conforms(cls, subclass, lambda name: lookup(subclass, name) is not None)


class Protocol(Generic, metaclass=_ProtocolMeta):
    __slots__ = ()


def _is_protocol(cls: type) -> bool:
    return Protocol in cls.__bases__


def _conforms(cls: type, subclass: type, has: object) -> bool:
    if ABCMeta.__subclasscheck__(cls, subclass):
        return True
    if not _is_protocol(cls):
        return False
    if not hasattr(cls, "_members"):
        raise TypeError("Instance and class checks can only be used with @runtime_checkable protocols")
    return all(map(has, cls._members))


def runtime_checkable(cls: type) -> type:
    members = set()
    for base in filter(_is_protocol, cls.__mro__):
        members.update(read_annotations(base.__dict__))
        members.update([name for name, value in base.__dict__.items() if callable(value) or type(value) in
                        (property, classmethod)])
    cls._members = tuple(members - {"__annotate_func__", "__class_getitem__", "__init__"})
    return cls


def __getattr__(name: str) -> type:
    """SupportsInt and its kin, and the streams, which only serve in annotations."""
    if name.startswith("Supports"):
        method = f"__{name[8:].lower()}__"
        return _ProtocolMeta(name, (Protocol,), {"__module__": __name__, "_members": (method,)})
    if name.endswith("IO"):
        return type(name, (Generic,), {})
    raise AttributeError(name)


class _NamedTupleMeta(type):
    def __new__(mcs, name: str, bases: tuple, namespace: dict) -> type:
        if not bases:
            return super().__new__(mcs, name, bases, namespace)
        from collections import namedtuple
        hints = read_annotations(namespace)
        defaults = []
        for field in hints:
            if field in namespace:
                defaults.append(namespace[field])
            elif defaults:
                raise TypeError(f"Non-default namedtuple field {field} cannot follow default field")
        cls = namedtuple(name, hints, defaults=defaults)
        for key, value in namespace.items():
            if key not in hints and not key.endswith("cell__"):
                setattr(cls, key, value)
        cls.__annotations__ = hints
        return cls

    def __call__(cls, name: str, fields: list) -> type:
        return type(name, (cls,), {"__module__": "__main__", "__annotations__": dict(fields)})


class NamedTuple(metaclass=_NamedTupleMeta):
    pass


class _TypedDictMeta(type):
    def __new__(mcs, name: str, bases: tuple, namespace: dict, total: bool = True) -> type:
        hints, required = {}, set()
        for base in filter(is_typeddict, bases):
            hints |= base.__annotations__
            required |= base.__required_keys__
        for key, hint in read_annotations(namespace).items():
            hints[key] = hint
            required.discard(key)
            if get_origin(hint) is Required or total and get_origin(hint) is not NotRequired:
                required.add(key)
        return super().__new__(mcs, name, (dict,), dict(
            namespace, __annotations__=hints, __total__=total, __required_keys__=frozenset(required),
            __optional_keys__=frozenset(hints) - required))

    def __call__(cls, /, *args: object, **keywords: object) -> object:
        if cls is not TypedDict:
            return dict(*args, **keywords)
        return _TypedDictMeta(args[0], (), {"__module__": "__main__", "__annotations__": args[1]}, **keywords)

    def __instancecheck__(cls, instance: object) -> bool:
        raise TypeError("TypedDict does not support instance and class checks")


def is_typeddict(hint: object) -> bool:
    return type(hint) is _TypedDictMeta and hint is not TypedDict


class TypedDict(metaclass=_TypedDictMeta):
    pass


class NewType:
    def __init__(self, name: str, supertype: object) -> None:
        self.__name__ = name
        self.__supertype__ = supertype

    def __call__(self, value: object) -> object:
        return value

    def __repr__(self) -> str:
        return "__main__." + self.__name__

    __or__ = ForwardRef.__or__
    __ror__ = ForwardRef.__ror__


def _evaluate(hint: object, scope: dict, names: dict | None, extras: bool) -> object:
    if type(hint) is ForwardRef:
        hint = hint.__forward_arg__
    while type(hint) is str:
        hint = eval(hint, scope, names)
    origin, args = get_origin(hint), get_args(hint)
    if not args or origin is Literal or extras and origin is Annotated:
        return hint
    if not extras and origin in (Annotated, Required, NotRequired, ReadOnly):
        return _evaluate(args[0], scope, names, extras)
    args = tuple([_evaluate(arg, scope, names, extras) for arg in args])
    return Union[args] if origin is Union else type(hint)(origin, args)


def get_type_hints(owner: object, globalns: dict | None = None, localns: dict | None = None,
                   include_extras: bool = False) -> dict:
    hints = {}
    for part in reversed(owner.__mro__) if isinstance(owner, type) else (owner,):
        module = sys.modules.get(getattr(part, "__module__", None), part)
        for name, hint in getattr(part, "__annotations__", {}).items():
            scope = globalns or getattr(part, "__globals__", None) or vars(module)
            hint = _evaluate(hint, scope, localns, include_extras)
            hints[name] = type(None) if hint is None else hint
    return hints
