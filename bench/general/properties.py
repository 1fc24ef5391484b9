# Properties, class attributes, static and class methods.
class Tank:
    CAPACITY = 5000
    made = 0

    def __init__(self):
        self._level = 0
        Tank.made += 1

    @property
    def level(self):
        return self._level

    @level.setter
    def level(self, value):
        self._level = self.clamp(value, Tank.CAPACITY)

    @staticmethod
    def clamp(value, most):
        return most if value > most else value

    @classmethod
    def half(cls):
        return cls.CAPACITY // 2


def bench():
    tank = Tank()
    above = 0
    for i in range(1500):
        tank.level += i % 9
        if tank.level > Tank.half():
            above += 1
    return tank.level, above
