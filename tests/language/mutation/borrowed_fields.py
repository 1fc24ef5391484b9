# needs: full
# Python code that C calls may replace whatever C has borrowed. The sanitizers judge these.
import sys
from collections import deque


def attempt(function, *arguments):
    try:
        print(function(*arguments))
    except Exception as error:
        print(type(error).__name__, error)


class Owner:
    field = property()


class Renames:
    def __repr__(self):
        Owner.__qualname__ = "Owner"
        Owner.field.__name__ = None
        return "name"


Owner.__qualname__ = "Owner" + str(1000)
Owner.field.__name__ = {1: Renames(), 2: [3]}
attempt(getattr, Owner(), "field")


class Resets(deque):
    def __new__(cls, items, limit):
        if isinstance(items, Resets):
            deque.__init__(items)
        return deque.__new__(cls)


attempt(Resets([1], int("100000")).copy)


class Disguised(str):
    def __str__(self):
        return "b"


sys.modules["a"] = sys.modules["a.b"] = sys
attempt(__import__, Disguised("c.longer_than_the_full_name"), {"__package__": "a"}, None, (), 1)
