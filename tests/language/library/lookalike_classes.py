# needs: full
# The library goes by what a class is, not by its name or its methods, and respects what a subclass overrides.
import copy
from collections import OrderedDict
from dataclasses import dataclass
from typing import ClassVar


class Pattern:
    def __init__(self):
        self.steps = [1]


class Ring(Pattern):
    def appendleft(self, item):
        pass


class Packet(Pattern):
    typecode = 3


for cls in Pattern, Ring, Packet:
    first = cls()
    second = copy.deepcopy(first)
    print(second is first, second.steps is first.steps, second.steps, copy.copy(first) is first)


class Doubled:
    def __set__(self, instance, value):
        instance.__dict__["gain"] = 2 * value


class Amplifier:
    gain = Doubled()


amplifier = Amplifier()
amplifier.gain = 4
print(copy.copy(amplifier).gain, copy.deepcopy(amplifier).gain)


class Shouting(OrderedDict):
    def __setitem__(self, key, value):
        super().__setitem__(key.upper(), value)


shouting = Shouting(a=1)
shouting |= {"b": 2}
print(shouting)


@dataclass
class Sensor:
    pin: int
    unit: str = "V"


@dataclass
class Thermometer(Sensor):
    unit: ClassVar[str] = "K"


print(Thermometer(1), Thermometer(1).unit)
