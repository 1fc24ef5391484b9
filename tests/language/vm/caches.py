class Base:
    size = 1

    def name(self):
        return "base"


class Child(Base):
    def __init__(self):
        self.x = 1


def look(c):
    return c.size, c.name(), c.x, len("ab")


c = Child()
print(look(c))
Base.size = 2
Base.name = lambda self: "patched"
print(look(c))
Child.size = 3
c.name = lambda: "own"
print(look(c), look(Child()))
Base.x = property(lambda self: "property", lambda self, value: None)
print(look(c))
del Base.x, Child.size, c.name


def len(value):
    return "shadowed"


print(look(c))
globals()["len"] = lambda value: "rebound"
print(look(c))
del len
c.__dict__["size"] = 9
print(look(c))
Base.__getattribute__ = lambda self, name: str
print(look(c))
