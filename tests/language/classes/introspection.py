# needs: full
# The less common attributes of classes, descriptors and errors.
def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


class A:
    size: int
    later: "text" = 1  # noqa: F821
    __slots__ = ("cell",)

    @staticmethod
    def helper():
        "Helps."

    @property
    def value(self):
        "A value."


class B(A):
    pass


print(A.__annotations__, A.__annotations__ is A.__annotations__, B.__annotations__, B.__annotate__)
B.__annotations__ = {"x": 1}
print(B.__annotations__, B.__type_params__, hasattr(int, "__annotations__"))
helper = A.__dict__["helper"]
print(helper.__name__, helper.__qualname__, helper.__doc__, helper.__wrapped__ is A.helper)
print(staticmethod(len), helper.__isabstractmethod__, A.value.__isabstractmethod__)
A.value.fget.__isabstractmethod__ = True
print(A.value.__name__, A.value.__doc__, A.value.__isabstractmethod__, A.cell, A.cell.__name__)
print(int.__add__, int.__add__ == bool.__add__, int.__add__.__name__)
print(hash(int.__add__) == hash(int.__add__), (2).__pow__(5, 7), object.__subclasshook__(int))
bound = super(B, B())
print(bound.__thisclass__, bound.__self_class__, super(B).__get__(B()).helper())
print(ExceptionGroup.__bases__, ExceptionGroup.__mro__)
attempt(lambda: type("X", (int,), {"__slots__": "a"}))
try:
    A.missing
except AttributeError as error:
    print(error.name, error.obj)


class Pretender:
    __class__ = property(lambda self: int)


class Forgetful(type):
    def __new__(mcs, name, bases, namespace):
        return super().__new__(mcs, name, bases, {})


class Unprepared(type):
    def __prepare__(name, bases):
        return 1


def define(metaclass):
    class Defined(metaclass=metaclass):
        def method(self):
            return __class__


print(isinstance(Pretender(), int), isinstance(Pretender(), str))
attempt(lambda: define(Forgetful))
attempt(lambda: define(Unprepared))


class Documented(property):
    "The class."


class Above(super):
    pass


print(Documented(doc="Mine.").__doc__, Above(B, B()).helper(), "__dict__" in dir(B()))
print(list.__class_getitem__(int))
attempt(lambda: [].__add__(1))
attempt(lambda: type("X", (), {"__slots__": "a b"}))
attempt(lambda: delattr(B, "__name__"))
attempt(lambda: bool(type("X", (), {"__bool__": None})()))
