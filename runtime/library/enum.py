"""Enumerations. A member is a plain attribute of its class, so reading one costs no call."""

from __future__ import annotations
from _types import lookup


class auto:
    pass


class nonmember:
    def __init__(self, value: object) -> None:
        self.value = value


class member(nonmember):
    pass


property = property

# What a Flag does with bits that have no name.
STRICT, CONFORM, EJECT, KEEP = "strict", "conform", "eject", "keep"


class _Body(dict):
    """The namespace of a class body. It resolves auto() at once, so that later lines can use the value."""

    def next_value(self, name: str, start: int) -> object:
        last_values = [value[0] if type(value) is tuple else value for value in self.members.values()]
        return self.generate(name, start, len(last_values), last_values)

    def __setitem__(self, name: str, value: object) -> None:
        def resolve(item: object) -> object:
            return self.next_value(name, 1) if type(item) is auto else item

        if name in self.members:
            raise TypeError(f"{name!r} already defined as {self[name]!r}")
        if name == "_ignore_" and isinstance(value, str):
            value = value.replace(",", " ").split()
        elif name == "_generate_next_value_":
            self.generate = value
        elif name in self.get("_ignore_", ()):
            pass
        elif type(value) is nonmember:
            value = value.value
        elif type(value) is member:
            value = self.members[name] = resolve(value.value)
        elif not (name[0] == "_" and (name[-1] == "_" or "__" in name) or lookup(type(value), "__get__")
                  or isinstance(value, type) and f"{self.get('__qualname__')}." in value.__qualname__):
            value = tuple(map(resolve, value)) if type(value) is tuple else resolve(value)
            self.members[name] = value
        super().__setitem__(name, value)


def _set_label(member: Enum, key: str, item: object) -> None:
    """Sets _name_ or _value_, and the copy of it that `name` or `value` reads."""
    for name in key, key[1:-1]:
        if type(lookup(type(member), name)) is not property:
            object.__setattr__(member, name, item)


def _holds_data(base: type) -> bool:
    return not isinstance(base, EnumType) and (base.__new__ is not object.__new__
                                               or hasattr(base, "__dataclass_fields__"))


class EnumType(type):
    @classmethod
    def __prepare__(mcs, name: str, bases: tuple, **options: object) -> dict:
        body = _Body()
        body.members = {}
        for base in bases:
            if getattr(base, "_member_map_", None):
                raise TypeError(f"<enum {name!r}> cannot extend {base!r}")
            body.generate = getattr(base, "_generate_next_value_", None)
        return body

    def __new__(mcs, name: str, bases: tuple, body: _Body, boundary: str | None = None,
                **options: object) -> type:
        namespace = {key: value for key, value in body.items() if key not in body.members}
        namespace.update(_member_map_={}, _member_names_=[], _value2member_map_={})
        if boundary:
            namespace["_boundary_"] = boundary
        cls = super().__new__(mcs, name, bases, namespace, **options)
        # The type that is mixed in would otherwise decide how a member is shown.
        for method in ("__repr__", "__str__", "__format__"):
            setattr(cls, method, next((base.__dict__[method] for base in cls.__mro__
                                       if not _holds_data(base) and method in base.__dict__)))
        for key, value in body.members.items():
            cls._add_member(key, value)
        return cls

    def _add_member(cls, name: str, value: object) -> None:
        args = value if type(value) is tuple else (value,)
        mixed = next(filter(_holds_data, cls.__mro__), None)
        if mixed is tuple:
            args = (args,)
        member = object.__new__(cls) if cls.__new__ is object.__new__ else cls.__new__(cls, *args)
        if hasattr(member, "_value_"):
            value = member._value_
        elif mixed:
            value = mixed(*args)
        _set_label(member, "_name_", name)
        _set_label(member, "_value_", value)
        if cls.__init__ is not object.__init__:
            member.__init__(*args)
        member = cls._find(value, member)
        if member._name_ == name and member._is_canonical():
            cls._member_names_.append(name)
        try:
            cls._value2member_map_[value] = member
        except TypeError:  # an unhashable value is found by searching
            pass
        setattr(cls, name, member)
        cls._member_map_[name] = member

    def _find(cls, value: object, default: Enum | None = None) -> Enum | None:
        try:
            return cls._value2member_map_.get(value, default)
        except TypeError:  # an unhashable value
            return next((member for member in cls if member._value_ == value), default)

    def __call__(cls, value: object, *more: object, **options: object) -> object:
        if not cls._member_map_ and (more or "names" in options):
            return cls._create(value, *more, **options)
        if more:
            value = (value, *more)
        member = value if type(value) is cls else cls._find(value)
        if member is None:
            member = cls._missing_(value)
        if member is None:
            raise ValueError(f"{value!r} is not a valid {cls.__qualname__}")
        return member

    def _create(cls, name: str, names: object, *, start: int = 1, module: str = "__main__",
                type: type | None = None) -> type:
        bases = (type, cls) if type else (cls,)
        body = cls.__prepare__(name, bases)
        body["__module__"] = module
        if isinstance(names, str):
            names = names.replace(",", " ").split()
        for item in names.items() if isinstance(names, dict) else names:
            if isinstance(item, str):
                item = item, body.next_value(item, start)
            body[item[0]] = item[1]
        return cls.__class__(name, bases, body)

    def __getitem__(cls, name: str) -> Enum:
        return cls._member_map_[name]

    def __iter__(cls) -> object:
        return map(cls._member_map_.get, cls._member_names_)

    def __reversed__(cls) -> object:
        return reversed(list(cls))

    def __len__(cls) -> int:
        return len(cls._member_names_)

    def __bool__(cls) -> bool:
        return True

    def __contains__(cls, value: object) -> bool:
        return isinstance(value, cls) or cls._find(value) is not None

    def __setattr__(cls, name: str, value: object) -> None:
        if name in cls._member_map_:
            raise AttributeError(f"cannot reassign member {name!r}")
        super().__setattr__(name, value)

    def __delattr__(cls, name: str) -> None:
        if name in cls._member_map_:
            raise AttributeError(f"{cls.__name__!r} cannot delete member {name!r}.")
        super().__delattr__(name)

    def __repr__(cls) -> str:
        return f"<{'flag' if issubclass(cls, Flag) else 'enum'} {cls.__name__!r}>"

    @property
    def __members__(cls) -> object:
        return type(type.__dict__)(cls._member_map_)


EnumMeta = EnumType


class Enum(metaclass=EnumType):
    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list) -> object:
        return max(last_values) + 1 if last_values else start

    @classmethod
    def _missing_(cls, value: object) -> Enum | None:
        return None

    def _is_canonical(self) -> bool:
        return True

    def __repr__(self) -> str:
        return f"<{type(self).__name__}{'.' + self._name_ if self._name_ else ''}: {self._value_!r}>"

    def __str__(self) -> str:
        name = type(self).__name__
        return f"{name}.{self._name_}" if self._name_ else f"{name}({self._value_!r})"

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __setattr__(self, name: str, value: object) -> None:
        if name in ("name", "value"):
            raise AttributeError(f"<enum 'Enum'> cannot set attribute {name!r}")
        super().__setattr__(name, value)
        if name in ("_name_", "_value_"):
            _set_label(self, name, value)

    def __copy__(self, memo: dict | None = None) -> Enum:
        return self

    __deepcopy__ = __copy__


class IntEnum(int, Enum):
    __str__ = int.__repr__
    __format__ = int.__format__


class StrEnum(str, Enum):
    __str__ = str.__str__
    __format__ = str.__format__

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list) -> str:
        return name.lower()


def _flag_operator(operate: object) -> object:
    def method(self: Flag, other: object) -> object:
        if type(other) is not type(self) and not (isinstance(self, int) and isinstance(other, int)):
            return NotImplemented
        return type(self)(operate(self._value_, getattr(other, "_value_", other)))
    return method


class Flag(Enum, boundary=STRICT):
    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list) -> int:
        return 1 << max(last_values).bit_length() if last_values else start

    @classmethod
    def _known_bits(cls) -> int:
        bits = 0
        for member in cls._member_map_.values():
            bits |= member._value_
        return bits

    @classmethod
    def _missing_(cls, value: object) -> Flag | None:
        """Makes the member for a combination."""
        if not isinstance(value, int):
            return None
        known, named = cls._known_bits(), sum([member._value_ for member in cls])
        if value < 0:
            return cls(value & (1 << known.bit_length()) - 1)
        if value & ~known and cls._boundary_ != KEEP:
            if cls._boundary_ == STRICT:
                raise ValueError(f"{cls!r} invalid value {value}")
            return value if cls._boundary_ == EJECT else cls(value & known)
        names = [member._name_ for member in cls if member._value_ & value]
        for mask in cls._member_map_.values() if value & known & ~named else ():
            if mask._value_ and not mask._value_ & ~value and mask._name_ not in names:
                names.append(mask._name_)
                named |= mask._value_
        if names and value & ~named:
            names.append(str(value & ~named))
        member = int.__new__(cls, value) if issubclass(cls, int) else object.__new__(cls)
        member._name_, member._value_ = "|".join(names) or None, value
        cls._value2member_map_[value] = member
        return member

    def _is_canonical(self) -> bool:
        return self._value_.bit_count() == 1

    def __iter__(self) -> object:
        return (member for member in type(self) if member._value_ & self._value_)

    def __len__(self) -> int:
        return self._value_.bit_count()

    def __contains__(self, other: Flag) -> bool:
        return self & other is other

    def __invert__(self) -> Flag:
        cls = type(self)
        if cls._boundary_ in (EJECT, KEEP):
            return cls(~self._value_)
        return cls(sum([member._value_ for member in cls]) & ~self._value_)

    __or__ = __ror__ = _flag_operator(int.__or__)
    __and__ = __rand__ = _flag_operator(int.__and__)
    __xor__ = __rxor__ = _flag_operator(int.__xor__)


class IntFlag(Flag, int, boundary=KEEP):
    __str__ = int.__repr__
    __format__ = int.__format__


def unique(cls: type) -> type:
    aliases = [f"{name} -> {member._name_}" for name, member in cls._member_map_.items()
               if name != member._name_]
    if aliases:
        raise ValueError(f"duplicate values found in {cls!r}: {', '.join(aliases)}")
    return cls
