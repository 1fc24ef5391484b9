# Subclasses of built-in types override some behaviour and keep the rest.
def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


class Number(int):
    def __new__(cls, value, unit):
        self = super().__new__(cls, value)
        self.unit = unit
        return self

    def __repr__(self):
        return super().__repr__() + self.unit


class Mixin:
    def __sub__(self, other):
        return "mixed"


class Stack(list, Mixin):
    def __init__(self, *items):
        super().__init__(items)

    def __getitem__(self, index):
        return list.__getitem__(self, index) * 2


class Failure(ValueError, KeyError):
    pass


number = Number(3, "m")
print(number, [number], number + 1, hash(number), bool(Number(0, "")), vars(number))
stack = Stack(1, 2)
stack += [3]
print(stack, stack[0], len(stack), stack - 1, 2 in stack, type(stack + []), type(stack))
attempt(lambda: hash(stack))
print(isinstance(Failure(), LookupError), Failure("key"))
