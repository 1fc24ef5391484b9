# getattr and its relatives, vars, dir, locals and globals.
def attempt(action, *args, **keywords):
    try:
        print(repr(action(*args, **keywords)))
    except Exception as error:
        print(type(error).__name__ + ":", error)


class Box:
    @property
    def broken(self):
        raise KeyError("inside")


box = Box()
attempt(setattr, box, "size", 3)
attempt(getattr, box, "size")
attempt(getattr, box, "other", "fallback")
attempt(getattr, box, "other")
attempt(getattr, box, "broken", "fallback")
attempt(hasattr, box, "size")
attempt(hasattr, box, "other")
attempt(hasattr, box, "broken")
attempt(getattr, box, 1)
attempt(vars, box)
attempt(delattr, box, "size")
attempt(delattr, box, "size")
attempt(vars, 1)


def scope(b, a=2):
    c = 3
    return sorted(locals().items()), dir(), vars() == locals(), c


print(scope(1))
print(globals()["box"] is box, locals() is globals(), __name__)
print(callable(Box), callable(box), callable(len), id(box) == id(box))
attempt(len, 1)
attempt(format, 5, "03")
attempt(format, 5, 3)
attempt(divmod, -7, 2)
attempt(abs, -3)
attempt(ascii, "\xe9")
attempt(hash, [])
