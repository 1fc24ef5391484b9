# needs: full
# collections.namedtuple.
from collections import namedtuple


def show(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


def fails(action):
    try:
        action()
    except Exception as error:
        print(type(error).__name__)


Point = namedtuple("Point", "x, y z", defaults=[0])


class Labelled(namedtuple("Labelled", ["text"])):
    def __new__(cls, text):
        return super().__new__(cls, text.upper())


point = Point(1, y=2)
print(point, point.y, point[2], point == (1, 2, 0), point._replace(z=5), point._asdict(), Point._make("abc"))
print(Point._fields, Point._field_defaults, Point, Point.__bases__, Labelled("a")._replace(text="b"))
print(namedtuple("Row", "a def a _b", rename=True)._fields, namedtuple("Empty", "")())
match point:
    case Point(x, y=2):
        print(x)
show(lambda: Point(1))
show(lambda: Point(1, 2, w=3))
show(lambda: Point._make([1]))
show(lambda: point._replace(w=1))
fails(lambda: Point(1, 2, 3, 4))
fails(lambda: Point(1, 2, x=3))
fails(lambda: setattr(point, "x", 1))
fails(lambda: setattr(point, "other", 1))
fails(lambda: namedtuple("class", "a"))
fails(lambda: namedtuple("Row", "a a"))
fails(lambda: namedtuple("Row", "a", defaults=[1, 2]))
