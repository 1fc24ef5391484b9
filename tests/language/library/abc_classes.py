# needs: full
# Abstract methods, virtual subclasses and hooks.
from abc import ABC, ABCMeta, abstractmethod


def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


class Shape(ABC):
    @abstractmethod
    def area(self): ...

    @property
    @abstractmethod
    def name(self): ...

    @classmethod
    @abstractmethod
    def unit(cls): ...


class Partial(Shape):
    name = "partial"


class Square(Partial):
    def area(self):
        return 4

    unit = classmethod(lambda cls: cls())


@Partial.register
class Outsider:
    pass


class Quacks(metaclass=ABCMeta):
    @classmethod
    def __subclasshook__(cls, other):
        return hasattr(other, "area") or NotImplemented


attempt(Shape)
attempt(Partial)
print(Square.unit().area(), sorted(Partial.__abstractmethods__), type(Shape).__name__)
print(isinstance(Outsider(), Shape), issubclass(Outsider, Square), isinstance(Square(), Quacks))
print(issubclass(int, Quacks), Quacks.register(int), isinstance(True, Quacks))
attempt(lambda: Square.register(Shape))
attempt(lambda: Shape.register(1))
attempt(lambda: issubclass(1, Shape))
