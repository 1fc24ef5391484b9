# bool, subclasses, and the methods that turn other objects into ints.
def show(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(type(error).__name__, error)


class Count(int):
    pass


class Index:
    def __init__(self, value):
        self.value = value

    def __index__(self):
        return self.value


print(True & False, True | False, True ^ True, True & 1, True + True, -True, +True, bool(2 ** 70), bool())
for n in (Count(7), Count("-" + "9" * 25), Count.from_bytes(b"\1")):
    print(n, type(n).__name__, type(+n).__name__, type(int(n)).__name__, n + 1, float(n), bool(n))
print(int(Index(1)), hex(Index(2 ** 40)), float(Index(3)), Count(5) is Count(5), +Count(5) is int("5"))
show(lambda: int(Index("1")), lambda: hex(1.0), lambda: 1 @ 2)
