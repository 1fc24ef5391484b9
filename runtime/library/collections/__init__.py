"""Container types beyond the built-in ones. deque is in C."""
from _collections import deque  # noqa: F401
from operator import add, itemgetter, sub

if False:  # for the annotations alone
    from typing import Any, Callable, Iterable, Iterator, Self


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


def _count_operator(combine: Callable) -> Callable:
    """A Counter's operator, which keeps only the counts that come out positive."""
    def method(self: dict, other: Any) -> dict:
        if not isinstance(other, Counter):
            return NotImplemented
        return Counter({key: count for key in {**self, **other}
                        if (count := combine(self[key], other[key])) > 0})

    return method


def _in_place(operator: Callable) -> Callable:
    def method(self: dict, other: Any) -> dict:
        result = operator(self, Counter(other))
        self.clear()
        self.update(result)
        return self

    return method


class Counter(_Copyable):
    def update(self, source: Any = None, /, **keywords: Any) -> None:
        if hasattr(source, "items"):
            for key, count in source.items():
                self[key] = count + self[key] if key in self else count
        elif source is not None:
            for key in source:
                self[key] = self.get(key, 0) + 1
        if keywords:
            self.update(keywords)

    __init__ = update

    def subtract(self, source: Any = None, /, **keywords: Any) -> None:
        for key, count in Counter(source, **keywords).items():
            self[key] -= count

    def __missing__(self, key: Any) -> int:
        return 0

    def __delitem__(self, key: Any) -> None:
        self.pop(key, 0)

    @classmethod
    def fromkeys(cls, iterable: Iterable, v: Any = None) -> None:
        raise NotImplementedError("Counter.fromkeys() is undefined.  Use Counter(iterable) instead.")

    def total(self) -> Any:
        return sum(self.values())

    def most_common(self, n: int | None = None) -> list:
        return sorted(self.items(), key=itemgetter(1), reverse=True)[:n and max(n, 0)]

    def elements(self) -> Iterator:
        return (key for key, count in self.items() for _ in range(count))

    __add__, __sub__, __or__, __and__ = map(_count_operator, (add, sub, max, min))
    __iadd__, __isub__, __ior__, __iand__ = map(_in_place, (__add__, __sub__, __or__, __and__))
    __ror__ = dict.__ror__

    def __pos__(self) -> Self:
        return self - Counter()

    def __neg__(self) -> Self:
        return Counter() - self

    def __le__(self, other: Any) -> bool:
        return not self - other if isinstance(other, Counter) else NotImplemented

    def __lt__(self, other: Any) -> bool:
        return self <= other and self != other

    def __eq__(self, other: Any) -> bool:
        return self <= other <= self if isinstance(other, Counter) else NotImplemented

    __ne__ = object.__ne__

    def __repr__(self) -> str:
        return f"{type(self).__name__}({dict(self.most_common()) or ''})"


class _Record:
    """The methods of named tuples. Each class gets them in its own namespace, with tuple as its only base."""

    def _replace(self, /, **changes: Any) -> Self:
        values = list(map(changes.pop, self._fields, self))
        if changes:
            raise TypeError(f"Got unexpected field names: {list(changes)}")
        return self._make(values)

    __replace__ = _replace

    def _asdict(self) -> dict:
        return dict(zip(self._fields, self))

    def __getnewargs__(self) -> tuple:
        return tuple(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map('%s=%r'.__mod__, zip(self._fields, self)))})"


def _make(cls: type, iterable: Iterable) -> tuple:
    record = tuple.__new__(cls, iterable)
    if len(record) != len(cls._fields):
        raise TypeError(f"Expected {len(cls._fields)} arguments, got {len(record)}")
    return record


_CONSTRUCTOR_GLOBALS = {"_new": tuple.__new__}
_KEYWORDS = (" False None True and as assert async await break class continue def del elif else except "
             "finally for from global if import in is lambda nonlocal not or pass raise return try while "
             "with yield ")


def _is_name(name: str) -> bool:
    return name.isidentifier() and f" {name} " not in _KEYWORDS


def namedtuple(typename: str, field_names: str | Iterable, *, rename: bool = False,
               defaults: Iterable | None = None, module: str | None = None) -> type:
    if not _is_name(typename):
        raise ValueError(f"Invalid type name: {typename!r}")
    fields = ()
    namespace = {name: member for name, member in vars(_Record).items() if callable(member)}
    for name in field_names.replace(",", " ").split() if isinstance(field_names, str) else field_names:
        if not _is_name(name) or name[0] == "_" or name in fields:
            if not rename:
                raise ValueError(f"Invalid or repeated field name: {name!r}")
            name = f"_{len(fields)}"
        namespace[name] = property(itemgetter(len(fields)))
        fields += (name,)
    defaults = tuple(defaults or ())
    if len(defaults) > len(fields):
        raise TypeError("Got more default values than field names")
    parameters = "".join([name + "," for name in fields])
    new = eval(f"lambda _cls, {parameters}: _new(_cls, ({parameters}))", _CONSTRUCTOR_GLOBALS)
    new.__defaults__, new.__qualname__ = defaults or None, typename + ".__new__"
    namespace.update(__new__=new, _fields=fields, __match_args__=fields, _make=classmethod(_make),
                     __slots__=(), __doc__=f"{typename}({', '.join(fields)}{',' * (len(fields) == 1)})",
                     _field_defaults=dict(zip(fields[len(fields) - len(defaults):], defaults)),
                     __module__=module or "__main__")
    return type(typename, (tuple,), namespace)


def __getattr__(name: str) -> Any:
    """Loads the rarer parts on first use."""
    if name == "abc":
        return __import__("collections.abc").abc
    if name in ("ChainMap", "UserDict"):
        return getattr(__import__("_user_mappings"), name)
    if name in ("UserList", "UserString"):
        return getattr(__import__("_user_sequences"), name)
    raise AttributeError(f"module 'collections' has no attribute {name!r}")
