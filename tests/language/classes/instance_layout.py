# Attributes keep their order and values wherever an instance stores them.
def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


class Bag:
    pass


def fill(names):
    bag = Bag()
    for name in names:
        setattr(bag, name, name * 2)
    return bag


for names in ("ab", "ba", "ac", "abcdefg", "g", ""):
    print(fill(names).__dict__)
bag = fill("abc")
del bag.a
bag.a = 1
print(vars(bag))
bag = fill("abc")
del bag.c
attempt(lambda: bag.c)
attempt(lambda: delattr(bag, "c"))
bag.c = 3
bag.__dict__["d"] = 4
bag.a = 0
print(bag.d, bag.__dict__)
bag.__dict__ = {"z": 26}
print(bag.z, hasattr(bag, "a"))
del bag.__dict__
print(bag.__dict__)
attempt(lambda: setattr(object(), "x", 1))
attempt(lambda: setattr([], "append", 1))
attempt(lambda: object().__dict__)
bag = fill([chr(65 + i) for i in range(40)])
print(len(vars(bag)), bag.A, bag.h)
