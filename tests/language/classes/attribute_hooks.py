# Attribute hooks, also when they are added to a base after use.
def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


class Base:
    def __getattr__(self, name):
        if name == "absent":
            raise AttributeError("no " + name)
        return name

    @property
    def broken(self):
        return self.absent


class Child(Base):
    pass


def use(host):
    host.x = 1
    return host.x


item = Child()
print(use(item), item.other, item.broken, getattr(item, "absent", 0))
attempt(lambda: item.absent)
Base.__setattr__ = lambda self, name, value: object.__setattr__(self, name, value + 1)
print(use(item))
Base.__getattribute__ = lambda self, name: [object.__getattribute__(self, name)]
print(use(item), item.other)
Base.__delattr__ = lambda self, name: print("delete", name)
del item.x
del Base.__getattribute__, Base.__setattr__
print(use(item))
Base.__del__ = lambda self: print("finalised")
item = None
attempt(lambda: object.__getattribute__(1, 2))
