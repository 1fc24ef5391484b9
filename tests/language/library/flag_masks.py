# needs: full
import enum
import json
from collections import OrderedDict

for base in enum.Flag, enum.IntFlag:
    class Control(base):
        ENABLE = 1
        RESET = 2
        MODE = 0x30

        @enum.property
        def is_on(self):
            return Control.ENABLE in self

    print([Control.ENABLE | Control.MODE, ~Control.ENABLE, ~Control.MODE, Control(3), Control(0x33)])
    print(list(Control), Control(0x31).is_on, Control.MODE in Control(0x32))
print(repr(Control(0x11)), repr(Control(0x10)), repr(Control(0x71)))


class Doubling(OrderedDict):
    def __setitem__(self, key, value):
        super().__setitem__(key, 2 * value)


table = Doubling()
print(table.setdefault("a", default=1), table.setdefault("a"), table)
try:
    json.loads("\ufeff{}")
except json.JSONDecodeError as error:
    print(error)
