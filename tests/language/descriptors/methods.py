# classmethod and staticmethod.
def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


class A:
    @classmethod
    def which(cls, *args):
        return cls.__name__, args

    @staticmethod
    def plain(value):
        return value

    size = len
    named = classmethod(repr)


class B(A):
    pass


print(A.which(1), B.which(), B().which(2), A.plain(3), B().plain(4), B().size("ab"), B.named())
print(A.__dict__["plain"](5), A.__dict__["which"].__func__(int), B.which.__self__)
attempt(lambda: A.__dict__["which"]())
attempt(lambda: staticmethod.__new__(staticmethod).__get__(1))
