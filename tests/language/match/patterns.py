# needs: full
class Point:
    __match_args__ = ("x", "y")

    def __init__(self, x, y):
        self.x, self.y = x, y


class Colour:
    RED = "red"


def describe(subject):
    match subject:
        case None | True:
            return "singleton"
        case 1 | -2.5 | b"a" | Colour.RED as value:
            return "value", value
        case []:
            return "empty"
        case [x] | (0, x) if x:
            return "one", x
        case [[a, b], *rest]:
            return "nested", a, b, rest
        case [first, *_, last]:
            return "ends", first, last
        case {"kind": "pair", "items": [a, b], **rest}:
            return "pair", a, b, rest
        case {1: one}:
            return "key", one
        case Point(0, y=y) | Point(y, 0):
            return "axis", y
        case Point(z=_):
            return "never"
        case Point():
            return "point"
        case str(text) | int(text):
            return "itself", text
        case {}:
            return "mapping"
    return "nothing"


for subject in (None, True, 1.0, -2.5, b"a", "red", (), [5], (0, 6), [0], [(1, 2), 3], range(9), "ab", b"ab",
                {"kind": "pair", "items": (1, 2), "z": 3}, {1: 2, 3: 4}, {2: 1}, Point(0, 1), Point(2, 0),
                Point(1, 1), 7, {1}):
    print(describe(subject))

x = "untouched"
match [1, 2]:
    case [x, 3]:
        pass
    case [*_]:
        print(x)
match range(10**9):
    case [first, *_, last]:
        print(first, last)
for i in range(3):
    match range(i):
        case []:
            continue
        case [only]:
            print(only)
        case _:
            break
