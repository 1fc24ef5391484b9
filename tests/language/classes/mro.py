# C3 linearisation, and the bases that are refused.
def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


def make(name, *bases):
    return type(name, bases, {})


A, B = make("A"), make("B")
C, D = make("C", A, B), make("D", B, A)
E = make("E", make("F", A), C, make("G", B))
print([kind.__name__ for kind in E.__mro__], E.mro() == list(E.__mro__))
attempt(lambda: make("X", C, D))
attempt(lambda: make("X", A, C))
attempt(lambda: make("X", bool))
attempt(lambda: make("X", int, str))
attempt(lambda: make("X", KeyError, OSError).__mro__)
attempt(lambda: type("X", ()))
