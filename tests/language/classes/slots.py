# __slots__, alone and with inheritance.
def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


class Point:
    __slots__ = ("x", "__y")

    def set_y(self):
        self.__y = 2
        return self._Point__y


class Deep(Point):
    __slots__ = "z"


class Open(Point):
    pass


point = Deep()
attempt(lambda: point.x)
point.z = 3
point.x = 1
print(point.x, point.set_y(), point.z, Point.x.__get__(point))
attempt(lambda: setattr(point, "w", 0))
attempt(lambda: point.__dict__)
del point.x
attempt(lambda: delattr(point, "x"))
point = Open()
point.w = 4
point.x = 5
print(point.__dict__, point.x)
attempt(lambda: type("X", (Point, type("Y", (), {"__slots__": "q"})), {}))
items = type("X", (list,), {"__slots__": "tag"})()
items.tag = 6
print(items.tag, hasattr(items, "__dict__"))
del items.tag
print(hasattr(items, "tag"), type("X", (), {"__slots__": "__dict__"})().__dict__)
