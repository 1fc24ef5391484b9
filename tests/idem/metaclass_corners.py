# needs: full
# A class that could not be built is not finalised, and metaclasses cannot form a cycle.
class Finalising(type):
    def __del__(cls):
        print("finalised", cls, cls.__mro__, cls())


class Base:
    pass


class Derived(Base):
    pass


for bases, namespace in ((Base, Derived), {}), ((), {"__qualname__": 1}), ((), {"__slots__": [1]}):
    try:
        Finalising("Failed", bases, namespace)
    except TypeError:
        print("refused")


class Top(type):
    pass


class Middle(type, metaclass=Top):
    pass


class Bottom(type, metaclass=Middle):
    pass


for metaclass in Middle, Bottom, Top:
    try:
        Middle.__class__ = metaclass
        print(type(Middle).__name__)
    except NotImplementedError as error:
        print(error)
