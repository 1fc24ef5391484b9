"""Abstract base classes.

A virtual subclass is recorded in every abstract ancestor when it is registered, so a check never has to walk
down through subclasses and needs no cache.
"""

from _types import lookup


def abstractmethod(function: object) -> object:
    function.__isabstractmethod__ = True
    return function


def abstractproperty(getter: object) -> property:
    return property(abstractmethod(getter))


def update_abstractmethods(cls: type) -> type:
    if isinstance(cls, ABCMeta):
        names = list(cls.__dict__)
        for base in cls.__bases__:
            names += getattr(base, "__abstractmethods__", ())
        cls.__abstractmethods__ = frozenset(
            [name for name in names if getattr(lookup(cls, name), "__isabstractmethod__", False)])
    return cls


class ABCMeta(type):
    def __new__(mcs, name: str, bases: tuple, namespace: dict, /, **keywords: object) -> type:
        return update_abstractmethods(super().__new__(mcs, name, bases, namespace, **keywords))

    def register(cls, subclass: type) -> type:
        if not isinstance(subclass, type):
            raise TypeError("Can only register classes")
        if subclass is not cls and issubclass(cls, subclass):
            raise RuntimeError("Refusing to create an inheritance cycle")
        for base in cls.__mro__:
            if isinstance(base, ABCMeta) and not issubclass(subclass, base):
                base._abc_registry = (*base.__dict__.get("_abc_registry", ()), subclass)
        for marker in ("__match_sequence__", "__match_mapping__"):
            if lookup(cls, marker):
                try:
                    setattr(subclass, marker, True)
                except TypeError:  # a built-in type knows what it is
                    pass
        return subclass

    def __instancecheck__(cls, instance: object) -> bool:
        return cls.__subclasscheck__(instance.__class__)

    def __subclasscheck__(cls, subclass: type) -> bool:
        verdict = cls.__subclasshook__(subclass)
        if verdict is not NotImplemented:
            return verdict
        return (type.__subclasscheck__(cls, subclass)
                or issubclass(subclass, cls.__dict__.get("_abc_registry", ())))


class ABC(metaclass=ABCMeta):
    __slots__ = ()
