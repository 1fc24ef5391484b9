"""TypeVar, TypeVarTuple, ParamSpec and TypeAliasType, and their substitution in generic aliases."""

from _types import GenericAlias, Union

if False:  # for the annotations alone
    from typing import Any, Callable

__name__ = "typing"


class NoDefaultType:
    def __repr__(self) -> str:
        return "typing.NoDefault"


NoDefault = NoDefaultType()


class _Named:
    """_lazy holds the functions that compute some attributes on first use."""

    _lazy = ()

    def __getattr__(self, name: str) -> Any:
        if name not in self._lazy:
            raise AttributeError(f"'typing.{type(self).__name__}' object has no attribute {name!r}")
        return vars(self).setdefault(name, self._lazy[name]())

    def _defer(self, **functions: Callable | None) -> Any:
        self._lazy = {name: function for name, function in functions.items() if function}
        for name in self._lazy:
            delattr(self, name)
        return self

    def __repr__(self) -> str:
        return self.__name__

    def __or__(self, other: Any) -> Any:
        return Union[self, other]

    def __ror__(self, other: Any) -> Any:
        return Union[other, self]


class _Parameter(_Named):
    def __init__(self, name: str, *constraints: Any, bound: Any = None, default: Any = NoDefault,
                 covariant: bool = False, contravariant: bool = False, infer_variance: bool = False) -> None:
        if len(constraints) == 1:
            raise TypeError("A single constraint is not allowed")
        if constraints and bound is not None:
            raise TypeError("Constraints cannot be combined with bound=...")
        if covariant and contravariant:
            raise ValueError("Bivariant types are not supported.")
        self.__name__, self.__constraints__ = "" + name, constraints
        self.__bound__, self.__default__, self.__infer_variance__ = bound, default, bool(infer_variance)
        self.__covariant__, self.__contravariant__ = bool(covariant), bool(contravariant)

    def has_default(self) -> bool:
        return "__default__" in self._lazy or self.__default__ is not NoDefault

    def __repr__(self) -> str:
        sign = "+" if self.__covariant__ else "-" if self.__contravariant__ else "~"
        return self.__name__ if self.__infer_variance__ else sign + self.__name__


class TypeVar(_Parameter):
    pass


class TypeVarTuple(_Parameter):
    __repr__ = _Named.__repr__

    def __iter__(self) -> Any:
        yield declare(f"typing.Unpack[{self}]")


class ParamSpec(_Parameter):
    args = property(lambda self: declare(self.__name__ + ".args"))
    kwargs = property(lambda self: declare(self.__name__ + ".kwargs"))


class TypeAliasType(_Named):
    def __init__(self, name: str, value: Any, *, type_params: tuple = ()) -> None:
        if not isinstance(type_params, tuple):
            raise TypeError("type_params must be a tuple")
        self.__name__, self.__value__, self.__type_params__ = "" + name, value, type_params

    def __getitem__(self, item: Any) -> GenericAlias:
        if not self.__type_params__:
            raise TypeError("Only generic type aliases are subscriptable")
        return GenericAlias(self, item)


def declare(name: str, kind: int = 0, bound: Callable | None = None, default: Callable | None = None) -> Any:
    """What `def f[T]` makes. The kind is an idem_type_parameter_kind of vm/intrinsics.h."""
    made = (TypeVar, TypeVarTuple, ParamSpec, TypeVar)[kind](name, infer_variance=True)
    return made._defer(__default__=default, **{"__constraints__" if kind == 3 else "__bound__": bound})


def alias(*parts: Any) -> TypeAliasType:
    """What the type statement makes of its parameters, if any, its name and a function for its value."""
    return TypeAliasType(parts[-2], None, type_params=sum(parts[:-2], ()))._defer(__value__=parts[-1])


def __parameters__(hint: Any) -> tuple:
    if isinstance(hint, (GenericAlias, Union)):
        return tuple({found: None for argument in hint.__args__ for found in __parameters__(argument)})
    return (hint,) if isinstance(hint, _Parameter) else ()


def _substitute(hint: Any, values: dict) -> Any:
    if not isinstance(hint, (GenericAlias, Union)):
        return values[hint] if isinstance(hint, _Parameter) else hint
    arguments = tuple([_substitute(argument, values) for argument in hint.__args__])
    if isinstance(hint, Union):
        return Union[arguments]
    made = type(hint)(hint.__origin__, arguments)
    return next(iter(made)) if hint.__unpacked__ else made


def __getitem__(hint: Any, item: Any) -> Any:
    parameters, values = __parameters__(hint), item if isinstance(item, tuple) else (item,)
    if not parameters:
        raise TypeError(f"{hint!r} is not a generic class")
    if len(values) != len(parameters):
        raise TypeError(f"Too {'many' if len(values) > len(parameters) else 'few'} arguments for {hint!r}; "
                        f"actual {len(values)}, expected {len(parameters)}")
    return _substitute(hint, dict(zip(parameters, values)))
