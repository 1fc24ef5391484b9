"""The parts of dataclasses that most programs do without."""

from dataclasses import _expect_instance, dataclass, fields, is_dataclass

__name__ = "dataclasses"


def _with_slots(cls: type, names: list) -> type:
    namespace = {key: value for key, value in cls.__dict__.items() if key not in names}
    made = type(cls)(cls.__name__, cls.__bases__,
                     dict(namespace, __slots__=tuple(names), __qualname__=cls.__qualname__))
    for value in namespace.values():  # super() must mean the new class
        value = getattr(value, "__func__", getattr(value, "fget", value))
        if getattr(value, "__closure__", None) and "__class__" in value.__code__.co_freevars:
            value.__closure__[value.__code__.co_freevars.index("__class__")].cell_contents = made
    return made


def _unpack(value: object, pack: object) -> object:
    """A deep copy, in which each dataclass is replaced by pack() of its names and values."""
    cls = type(value)
    if is_dataclass(cls):
        return pack([(item.name, _unpack(getattr(value, item.name), pack)) for item in fields(cls)])
    if isinstance(value, (list, tuple)):
        return getattr(cls, "_make", cls)([_unpack(item, pack) for item in value])
    if isinstance(value, dict):
        items = dict(_unpack(list(value.items()), pack))
        return cls(value.default_factory, items) if hasattr(cls, "default_factory") else cls(items)
    import copy
    return copy.deepcopy(value)


def asdict(value: object, *, dict_factory: object = dict) -> dict:
    _expect_instance(value, "asdict")
    return _unpack(value, dict_factory)


def astuple(value: object, *, tuple_factory: object = tuple) -> tuple:
    _expect_instance(value, "astuple")
    return _unpack(value, lambda pairs: tuple_factory([item for _, item in pairs]))


def make_dataclass(name: str, items: list, *, bases: tuple = (), namespace: dict | None = None,
                   **options: object) -> type:
    namespace = dict(namespace or (), __module__="__main__", __annotations__={})
    for item in items:
        key, hint, *default = (item, "typing.Any") if type(item) is str else item
        namespace["__annotations__"][key] = hint
        if default:
            namespace[key] = default[0]
    return dataclass(type(name, bases, namespace), **options)
