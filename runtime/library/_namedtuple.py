"""The namedtuple of collections."""
from _operator import itemgetter

if False:  # for the annotations alone
    from typing import Any, Iterable, Self

__name__ = "collections"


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
