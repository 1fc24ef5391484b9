# Domain, range and type errors.
import math


def show(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(type(error).__name__, error)


for name, *arguments in (("sqrt", -1), ("log", 0), ("log", 0.0), ("log", 2, 1), ("acos", 2), ("exp", 1000),
                         ("sin", math.inf), ("pow", 0, -1), ("pow", 10, 400), ("fmod", 1, 0), ("sqrt", "a"),
                         ("ldexp", 1, 1.0), ("ldexp", 1, 10 ** 30),
                         ("trunc", "a"), ("floor", math.nan), ("hypot", "a")):
    show(lambda: getattr(math, name)(*arguments))
