# needs: full
import collections
import copy
from collections import ChainMap, Counter, UserDict, UserList, UserString, namedtuple


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


defaults = {"baud": 9600, "bits": 8}
settings = ChainMap({"baud": 115200}, defaults)
child = settings.new_child(parity="even")
child["bits"] = 7
print(child, child.parents, len(child), list(child), dict(child), child.get("x"), "baud" in child)
print(child.copy() == child, child | {"a": 1}, {"a": 1} | settings, bool(ChainMap()), ChainMap.fromkeys("a"))
attempt(lambda: settings["absent"])
attempt(lambda: settings.pop("bits"))
print(settings.pop("bits", None), child.popitem(), ChainMap().copy())
del settings["baud"]
child.clear()
print(child, defaults)


class Lowered(UserDict):
    def __setitem__(self, key, value):
        super().__setitem__(key.lower(), value)

    def __missing__(self, key):
        return 0


table = Lowered({"A": 1}, B=2)
table.update(C=3)
table |= {"D": 4}
twin = copy.copy(table)
del twin["a"]
print(table, twin, table["x"], table.get("x"), type(table | {"E": 5}).__name__, len(table), table == dict(table))
attempt(lambda: UserDict()["x"])


class Stack(UserList):
    def top(self):
        return self[-1]


stack = Stack([3, 1]) + [2]
stack += (5,)
stack.sort(reverse=True)
stack[0] = 9
stack.append(Stack([0]))
print(type(stack.pop()).__name__, stack.top(), stack[1:].top(), ([0] + stack).top(), 2 * stack[:1], 9 in stack)
print(stack == [9, 3, 2, 1], stack < Stack([10]), stack == 1, copy.copy(stack), stack.copy().top(), list(stack))
attempt(lambda: hash(stack))
text = UserString("a b")
print(repr(text.upper() + "!"), type(text[0]).__name__, text.split(), "<" + text, text == "a b", len(text), text)
print(int(UserString(12)), float(UserString(1.5)), {text: 1}["a b"], text.startswith("a"), text * 2)

Point = namedtuple("Point", "x y")
for arguments in (), (1,), (1, 2, 3):
    attempt(lambda: Point(*arguments))
attempt(lambda: Point(1, x=2))
Point.__new__.__defaults__ = (0,)
print(Point(1), Point.__doc__, namedtuple("One", "cls")(cls=1), namedtuple("Empty", "")())
attempt(lambda: Counter.fromkeys("a"))
print(dict(Counter({"a": "x"})), collections.abc.Sized.__name__, hasattr(collections, "absent"))
