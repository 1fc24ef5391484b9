# needs: full
# Enum and its variants.
import copy
from enum import Enum, Flag, IntEnum, IntFlag, StrEnum, auto, nonmember, unique


def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


class Colour(Enum):
    RED = auto()
    GREEN = 5
    BLUE = auto()
    CRIMSON = 1
    count = nonmember(3)

    @property
    def short(self):
        return self.name[0]

    @classmethod
    def _missing_(cls, value):
        return cls.RED if value == "red" else None


print(list(Colour), Colour, Colour.RED, f"{Colour.BLUE:>12}", Colour(5), Colour["CRIMSON"], Colour("red"))
print(len(Colour), list(Colour.__members__), Colour.RED in Colour, 6 in Colour, Colour.BLUE.short)
print(Colour.count)
print(list(reversed(Colour))[0], Colour.RED == 1, {Colour.RED: 1}[Colour(1)], copy.deepcopy(Colour.RED))
attempt(lambda: Colour(9))
attempt(lambda: Colour["X"])
attempt(lambda: Colour.RED < Colour.BLUE)
attempt(lambda: setattr(Colour, "RED", 2))
attempt(lambda: setattr(Colour.RED, "value", 2))
attempt(lambda: unique(Colour))
attempt(lambda: Colour("More", "A"))


class Level(IntEnum):
    LOW = 0
    HIGH = auto()


class Mode(StrEnum):
    FAST = auto()


class Text(str, Enum):
    A = "a"


class Planet(Enum):
    EARTH = (6, 2)
    ODD = ([], 1)

    def __init__(self, mass, radius):
        self.mass = mass


class Coded(int, Enum):
    def __new__(cls, code, label):
        member = int.__new__(cls, code)
        member._value_ = code
        member.label = label
        return member

    OK = 200, "fine"


print(Level.HIGH, [Level.LOW], Level.HIGH + 1, f"{Level.HIGH:03}", bool(Level.LOW), type(Level.LOW.value))
print(Mode.FAST, [Mode("fast")], Mode.FAST.upper(), Text.A, f"{Text.A}", Text.A == "a", [Text.A])
print(Planet.EARTH.mass, Planet(6, 2), Planet(([], 1)), [Coded(200)], Coded.OK.label, Coded.OK)
print(list(Enum("A", "x, y")), list(IntEnum("B", {"p": 3})), list(Flag("C", ["m", "n", "o"])))


class Pair(Enum):
    _ignore_ = "spare"
    spare = 0
    A = auto(), "x"
    B = auto(), "y"


print(list(Pair))


class Access(Flag):
    READ = auto()
    WRITE = auto()
    RUN = auto()
    EDIT = READ | WRITE


class Bits(IntFlag):
    A = 1
    B = 2


both = Access.READ | Access.RUN
print(Access, list(Access), [both, ~both, Access(0), Access(3)], both, Access(0), list(both), both.name)
print(Access.READ in both, Access.EDIT in both, bool(both & Access.WRITE), both ^ Access.RUN, len(both))
print([Bits.A | 2, Bits(9), Bits(8), ~Bits.A, 1 & Bits.A, Bits(-1)], Bits.A | Bits.B, Bits.B + 1)
attempt(lambda: Access.READ | 1)
try:
    Access(8)
except ValueError:
    print("ValueError")
try:
    class Twice(Enum):
        A = 1
        A = 2
except TypeError as error:
    print(error)
