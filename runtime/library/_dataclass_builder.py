"""What the dataclass decorator does to a class."""

from dataclasses import _FACTORY, MISSING, Field, FrozenInstanceError, fields, replace

_being_shown = []


def _values(instance: object, names: list) -> tuple:
    return tuple([getattr(instance, name) for name in names])


def _make_comparison(name: str, names: list) -> object:
    def compare(self: object, other: object) -> object:
        if type(other) is not type(self):
            return NotImplemented
        if name != "__eq__":
            return getattr(_values(self, names), name)(_values(other, names))
        for key in () if self is other else names:
            if not getattr(self, key) == getattr(other, key):
                return False
        return True
    return compare


def _make_repr(names: list) -> object:
    def show(self: object) -> str:
        if id(self) in _being_shown:
            return "..."
        _being_shown.append(id(self))
        try:
            parts = [f"{name}={getattr(self, name)!r}" for name in names]
            return f"{type(self).__qualname__}({', '.join(parts)})"
        finally:
            _being_shown.pop()
    return show


def _refuse(self: object, name: str, *value: object) -> None:
    if "__dataclass_fields__" in type(self).__dict__ or name in self.__dataclass_fields__:
        raise FrozenInstanceError(f"cannot {'assign to' if value else 'delete'} field {name!r}")
    (object.__setattr__ if value else object.__delattr__)(self, name, *value)


def _kind_of(hint: object) -> str:
    """The name at the head of an annotation, or of its text: "ClassVar" for typing.ClassVar[int]."""
    if type(hint) is str:
        return hint.split("[")[0].split(".")[-1]
    return getattr(hint, "__name__", "")


def _collect_fields(cls: type, kw_only: bool) -> dict:
    found = {}
    for base in reversed(cls.__mro__):
        found |= getattr(base, "__dataclass_fields__", {})
    try:
        hints = cls.__annotations__
    except NameError:
        from _annotations import read_annotations
        hints = read_annotations(cls.__dict__)
    for name, hint in hints.items():
        kind = _kind_of(hint)
        kw_only = kw_only or kind == "KW_ONLY"
        if kind in ("KW_ONLY", "ClassVar"):
            found.pop(name, None)
            continue
        made = getattr(cls, name, MISSING)
        if isinstance(made, type(Field.name)):  # a slot, and so no default
            made = MISSING
        if not isinstance(made, Field):
            made = Field(default=made)
        elif made.default is MISSING:
            delattr(cls, name)
        else:
            setattr(cls, name, made.default)
        if type(made.default).__hash__ is None and kind != "InitVar":
            raise ValueError(f"mutable default {type(made.default)} for field {name} is not allowed: "
                             "use default_factory")
        made.name, made.type, made._kind = name, hint, kind
        if made.kw_only is MISSING:
            made.kw_only = kw_only
        found[name] = made
    for name, value in cls.__dict__.items():
        if isinstance(value, Field):
            raise TypeError(f"{name!r} is a field but has no type annotation")
    return found


def _make_init(cls: type, frozen: bool) -> object:
    scope = {"__name__": cls.__module__, "_FACTORY": _FACTORY, "_set": object.__setattr__}
    parameters, passed_on, body, defaulted = ([], []), [], "", None
    this = "_self" if "self" in cls.__dataclass_fields__ else "self"
    for name, item in cls.__dataclass_fields__.items():
        default, value = f"_default_{name}", name
        scope[default] = item.default
        if item.default_factory is not MISSING:
            scope[default] = item.default_factory
            value = f"{default}() if {name} is _FACTORY else {name}" if item.init else default + "()"
            default = "_FACTORY"
        elif item.default is MISSING:
            default = None
        if item.init:
            parameters[bool(item.kw_only)].append(f"{name}={default}" if default else name)
            if not item.kw_only:
                if defaulted and not default:
                    raise TypeError(f"non-default argument {name!r} follows default argument {defaulted!r}")
                defaulted = default and name
        elif value == name:
            value = default
        if item._kind == "InitVar":
            passed_on.append(name)
        elif value:
            body += f" _set({this}, {name!r}, {value})\n" if frozen else f" {this}.{name} = {value}\n"
    if hasattr(cls, "__post_init__"):
        body += f" {this}.__post_init__({', '.join(passed_on)})"
    parameters = [this, *parameters[0], *(parameters[1] and ["*", *parameters[1]])]
    exec(f"def __init__({', '.join(parameters)}):\n{body or ' pass'}", scope)
    init = scope["__init__"]
    init.__qualname__ = cls.__qualname__ + ".__init__"
    return init


def _build(cls: type, init: bool, repr: bool, eq: bool, order: bool, unsafe_hash: bool, frozen: bool,
           match_args: bool, kw_only: bool, slots: bool, weakref_slot: bool) -> type:
    if hasattr(cls, "__dataclass_fields__") and frozen != (cls.__setattr__ is _refuse):
        kinds = ("frozen", "non-frozen")
        raise TypeError(f"cannot inherit {kinds[not frozen]} dataclass from a {kinds[frozen]} one")
    if order and not eq:
        raise ValueError("eq must be true if order is true")
    cls.__dataclass_fields__ = found = _collect_fields(cls, kw_only)
    real = fields(cls)
    compared = [item.name for item in real if item.compare]
    hashed = [item.name for item in real if (item.compare if item.hash is None else item.hash)]
    added = {"__replace__": replace}
    if init:
        added["__init__"] = _make_init(cls, frozen)
    if repr:
        added["__repr__"] = _make_repr([item.name for item in real if item.repr])
    for name in ("__eq__", "__lt__", "__le__", "__gt__", "__ge__")[:5 if order else eq]:
        added[name] = _make_comparison(name, compared)
    if frozen:
        added["__setattr__"] = added["__delattr__"] = _refuse
    if match_args:
        added["__match_args__"] = tuple([name for name, item in found.items()
                                         if item.init and not item.kw_only])
    if (eq or unsafe_hash) and not cls.__dict__.get("__hash__"):
        cls.__hash__ = (lambda self: hash(_values(self, hashed))) if frozen or unsafe_hash else None
    for name, value in added.items():
        if name not in cls.__dict__:
            setattr(cls, name, value)
    if getattr(cls, "__abstractmethods__", None):
        import abc
        abc.update_abstractmethods(cls)
    if not slots:
        return cls
    from _dataclass_tools import _with_slots
    return _with_slots(cls, [item.name for item in real] + ["__weakref__"] * weakref_slot)
