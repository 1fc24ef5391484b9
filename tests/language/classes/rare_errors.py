# needs: full
# Rare errors and attributes, which the smaller profiles word briefly or leave out.
def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


def make(name, *bases):
    return type(name, bases, {})


class PassesOn:
    def __new__(cls, *args):
        return super().__new__(cls, *args)


class Init:
    def __init__(self, *args):
        super().__init__(*args)


class Point:
    __slots__ = "x"


A = make("A")
B, C = make("B", A), make("C", A)
D = make("D", B, C)
print(C.__bases__, A.__bases__, object.__bases__, bool.__mro__, C.__base__, object.__base__)
print(A.__subclasses__(), int.__subclasses__()[0])
attempt(lambda: make("X", A, A))
attempt(lambda: make("X", A, list).__base__)
attempt(lambda: type("X", [], {}))
attempt(lambda: A().__init__(1))
attempt(lambda: PassesOn(1))
attempt(lambda: Init(1))
attempt(lambda: object.__new__(list))
attempt(lambda: object.__new__(1))
attempt(lambda: setattr(A(), "__dict__", 1))
attempt(lambda: Point.x.__get__(1))
attempt(lambda: type("X", (), {"__slots__": "a", "a": 1}))
attempt(lambda: type("X", (), {"__slots__": [1]}))
print(super(B, D()), super(B), super(B, D()).__class__)
attempt(lambda: super(B, C()))
attempt(lambda: super(B, C))
attempt(lambda: super(1, 1))
attempt(lambda: object.__setattr__(A, "x", 1))
print(type.__instancecheck__(int, 1), type.__subclasscheck__(int, str))
attempt(lambda: int.__add__("a", "b"))
attempt(lambda: int.__add__())
attempt(lambda: attempt.__get__(None, None))
attempt(lambda: 1 in type("T", (), {"__contains__": None})())
