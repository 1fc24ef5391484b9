# property: its three functions, its copies and its errors.
def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


class Tank:
    @property
    def level(self):
        return self.stored

    fixed = level

    @level.setter
    def level(self, value):
        self.stored = min(value, 10)

    @level.deleter
    def level(self):
        del self.stored

    empty = property(doc="Nothing.")


class Doubled(property):
    def __get__(self, instance, owner=None):
        return super().__get__(instance, owner) * 2


tank = Tank()
tank.level = 50
Tank.twice = Doubled(fget=Tank.level.fget).setter(None)
Tank.late = property()
print(tank.level, tank.twice, Tank.level.__doc__, Tank.empty.__doc__, Tank.fixed.fset)
attempt(lambda: setattr(tank, "fixed", 1))
attempt(lambda: delattr(tank, "fixed"))
attempt(lambda: tank.empty)
attempt(lambda: tank.late)
attempt(lambda: setattr(tank, "twice", 1))
del tank.level
attempt(lambda: tank.level)
