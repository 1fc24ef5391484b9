# needs: full
# Members that set their own name or value, and what a mixed-in class decides.
from dataclasses import dataclass
from enum import Enum, IntEnum


class Register(Enum):
    STATUS = 7, "read only"

    def __init__(self, address, access):
        self._value_, self.access = address, access


print(repr(Register.STATUS), Register.STATUS.value, Register.STATUS.access)


class Command(IntEnum):
    PING = 1

    @classmethod
    def _missing_(cls, value):
        unknown = int.__new__(cls, value)
        unknown._name_, unknown._value_ = f"UNKNOWN_{value}", value
        return unknown


print(Command(9).name, Command(9).value, list(Command))


class Lowered:
    def __str__(self):
        return self.name.lower()


class Mode(Lowered, Enum):
    FAST = 1


class Level(Lowered, int, Enum):
    HIGH = 2


print(Mode.FAST, f"{Mode.FAST:>6}", repr(Mode.FAST), Level.HIGH, repr(Level.HIGH))


@dataclass(frozen=True)
class Size:
    width: int
    height: int


class Screen(Size, Enum):
    SMALL = 128, 64


print(Screen.SMALL, Screen.SMALL.value, Screen.SMALL.height, Screen(Size(128, 64)) is Screen.SMALL)
