"""The special forms and aliases of typing, and where its other names come from."""

import sys
import typing
from _types import GenericAlias, Union

__name__ = "typing"

_SPECIAL_FORMS = ("Annotated Any ClassVar Concatenate Final Literal LiteralString Never NoReturn "
                  "NotRequired Optional ReadOnly Required Self TypeAlias TypeGuard TypeIs Unpack")
_CLASSES = ("Protocol runtime_checkable NamedTuple TypedDict is_typeddict NewType get_type_hints ForwardRef "
            "SupportsAbs SupportsBytes SupportsComplex SupportsFloat SupportsIndex SupportsInt SupportsRound "
            "IO TextIO BinaryIO")
_PARAMETERS = "NoDefault ParamSpec TypeAliasType TypeVar TypeVarTuple"
# Where each alias's class is, if not in collections.abc under the same name.
_ORIGINS = (
    ("builtins", "List list Dict dict Set set FrozenSet frozenset Tuple tuple Type type"),
    ("collections", "Deque deque DefaultDict defaultdict OrderedDict OrderedDict "
                    "Counter Counter ChainMap ChainMap"),
    ("collections.abc", "AbstractSet Set"),
    ("contextlib", "ContextManager AbstractContextManager AsyncContextManager AbstractAsyncContextManager"),
    ("re", "Pattern Pattern Match Match"),
)


class _Alias(GenericAlias):
    """A subscripted _Form or generic class."""

    def __repr__(self) -> str:
        text = super().__repr__()
        for form in vars(typing).values():
            if type(form) is _Form and form.__origin__ is self.__origin__:
                return repr(form) + text[text.index("["):]
        return text

    def __mro_entries__(self, bases: tuple) -> tuple:
        """Generic[T] gives way to any other generic base, which brings Generic into the MRO later."""
        if self.__origin__ is Generic:
            for base in map(typing.get_origin, bases):
                if base and base is not Generic and issubclass(base, Generic):
                    return ()
        return (self.__origin__,)

    @property
    def __metadata__(self) -> tuple:
        if self.__origin__ is not vars(typing).get("Annotated"):
            raise AttributeError("__metadata__")
        return self.__args__[1:]


class Generic:
    __slots__ = ()
    __class_getitem__ = classmethod(_Alias)

    def __init_subclass__(cls, **keywords: object) -> None:
        super().__init_subclass__(**keywords)
        bases = cls.__dict__.get("__orig_bases__", ())
        cls.__parameters__ = bases and GenericAlias(cls, bases).__parameters__


class _Form:
    """A special form such as Final, or an alias of a class such as List."""

    def __init__(self, name: str, origin: type | None) -> None:
        self.__name__ = name
        self.__origin__ = origin

    def __repr__(self) -> str:
        return "typing." + self.__name__

    def __getitem__(self, item: object) -> object:
        if self.__name__ == "Optional":
            return Union[item, None]
        return _Alias(self.__origin__ or self, item)

    def __or__(self, other: object) -> object:
        return Union[self, other]

    def __ror__(self, other: object) -> object:
        return Union[other, self]

    def __mro_entries__(self, bases: tuple) -> tuple:
        return (self.__origin__,) if self.__origin__ else ()

    def __call__(self, /, *args: object, **keywords: object) -> object:
        return self.__origin__(*args, **keywords)

    def __instancecheck__(self, value: object) -> bool:
        return isinstance(value, self.__origin__)

    def __subclasscheck__(self, cls: type) -> bool:
        return issubclass(cls, self.__origin__)


def _import_from(module: str, name: str) -> object:
    if module == "contextlib":
        import contextlib  # noqa: F401
    elif module == "re":
        import re  # noqa: F401
    elif module != "builtins":
        import collections.abc  # noqa: F401
    return getattr(sys.modules[module], name, None)


def _make(name: str) -> object:
    if name == "Generic":
        return Generic
    if name in _SPECIAL_FORMS.split():
        return _Form(name, None)
    if name in _CLASSES.split():
        import _typing_classes
        return getattr(_typing_classes, name)
    if name in _PARAMETERS.split():
        import _type_parameters
        return getattr(_type_parameters, name)
    if name in ("AnyStr", "Text"):
        return str if name == "Text" else _make("TypeVar")(name, bytes, str)
    for module, pairs in _ORIGINS:
        pairs = pairs.split()
        if name in pairs[::2]:
            return _Form(name, _import_from(module, pairs[pairs.index(name) + 1]))
    origin = name[0].isupper() and _import_from("collections.abc", name)
    if not origin:
        raise AttributeError(f"module 'typing' has no attribute {name!r}")
    return _Form(name, origin)


def _all() -> list:
    """The rarer aliases are left out: they would load much of the library."""
    lazy = (f"{_SPECIAL_FORMS} {_CLASSES} {_PARAMETERS} AnyStr Callable Collection Counter DefaultDict Deque "
            "Generator Generic Hashable Iterable Iterator Mapping OrderedDict Sequence").split()
    return [name for name in vars(typing) if name[0] != "_"] + lazy + _ORIGINS[0][1].split()[::2]
