# What every random program starts with. Deaths are printed in sorted order, so the programs compare by which
# point an object has died, and not the order of releases within one operation.
import gc
import sys

gc.disable()
dead = []
counts = {"made": 0, "calls": 0, "throws": 0}


def describe(value, depth=3):
    if type(value) in (tuple, list):
        return [describe(item, depth - 1) for item in value[:5]] if depth else "..."
    if type(value) is dict:
        return describe(list(value.items()), depth)
    if type(value) is int and value.bit_length() > 200:
        return value.bit_length(), value % 1000003
    return value


def show(*values):
    print(describe(values))
    # Only in CPython does a traceback keep the variables of its frames alive.
    if dead and not sys.exception() and not counts["throws"]:
        print("dead", sorted(dead))
        dead.clear()


def note(value):
    print("note", describe(value))
    return value


def count_call():
    counts["calls"] += 1
    if counts["calls"] > 40:
        raise RuntimeError


def first(value=0, *rest, key=None, **others):
    return value if key is None else key


class Mortal:
    shared = 300

    def __init__(self, number=0, *, link=None):
        counts["made"] += 1
        self.serial = counts["made"]
        self.number = number
        self.link = link

    def __del__(self):
        dead.append(self.serial)

    def __repr__(self):
        return f"<{self.serial}>"

    def __bool__(self):
        return self.serial % 3 != 0

    def __add__(self, other):
        return Mortal(self.number)

    __radd__ = __add__

    def __lt__(self, other):
        return Mortal()

    def __call__(self, value=1):
        return self.number + value

    def plus(self, value=1, /, *, key=0):
        return self.number + value + key

    @property
    def twice(self):
        return self.number * 2

    @staticmethod
    def same(value):
        return value

    @classmethod
    def make(cls, number):
        return cls(number)


class Heir(Mortal):
    shared = 2 ** 31 - 1

    def plus(self, value=2, /, *, key=0):
        return super().plus(value, key=key) - 1


class Guard(Mortal):
    def __enter__(self):
        print("enter", self)
        return Mortal()

    def __exit__(self, kind, error, traceback):
        print("exit", self, kind and kind.__name__)
        return self.number


def counting(*values):
    try:
        yield from values
    finally:
        dead.append(0)


def throw(method, *error):
    # This goes straight to the generator that is delegated to, which does not see what the outer one handles.
    counts["throws"] += 1
    try:
        return method(*error)
    finally:
        counts["throws"] -= 1


def drive(generator, actions):
    # It always runs to its end, because an error in a dropped generator would go to stderr.
    # No deaths are shown while it is suspended, since it may be handling an exception, unseen from here.
    for action in actions:
        try:
            if action == "n":
                note(next(generator))
            elif action == "s":
                note(generator.send(1000))
            elif action == "t":
                note(throw(generator.throw, KeyError))
            else:
                throw(generator.close)
        except StopIteration as stop:
            show("stop", stop.value)
        except BaseException as error:
            show(type(error).__name__)
    try:
        for value in generator:
            note(value)
    except GeneratorExit:
        show("closed late")
