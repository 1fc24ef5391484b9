"""Names for the built-in types that have none, and SimpleNamespace."""

import sys
from _types import (AsyncGeneratorType, CellType, CoroutineType, FunctionType, GeneratorType,  # noqa: F401
                    GenericAlias, MethodType, TracebackType, Union as UnionType)


class SimpleNamespace:
    def __init__(self, items: object = (), /, **named: object) -> None:
        self.__dict__.update(items, **named)

    def __repr__(self) -> str:
        name = "namespace" if type(self) is SimpleNamespace else type(self).__name__
        return f"{name}({', '.join([f'{key}={value!r}' for key, value in vars(self).items()])})"

    def __eq__(self, other: object) -> object:
        return vars(self) == vars(other) if isinstance(other, SimpleNamespace) else NotImplemented

    def __replace__(self, /, **changes: object) -> object:
        return type(self)(**vars(self) | changes)


def coroutine(function: object) -> object:
    """Lets a generator be awaited."""
    def start(*args: object, **keywords: object) -> object:
        return _Awaitable(function(*args, **keywords))
    return start


class _Awaitable:
    def __init__(self, generator: object) -> None:
        self._generator = generator

    def __await__(self) -> object:
        return self._generator

    __iter__ = __await__

    def __getattr__(self, name: str) -> object:
        return getattr(self._generator, name)


LambdaType = FunctionType
BuiltinFunctionType = BuiltinMethodType = type(len)
CodeType = type(coroutine.__code__)
MappingProxyType = type(type.__dict__)
ModuleType = type(sys)
NoneType, EllipsisType, NotImplementedType = map(type, (None, ..., NotImplemented))
