def endless(n):
    return endless(n + 1)


def spread(*args):
    return spread(*args)


class Loop:
    def __init__(self):
        Loop()


class Mirror:
    def __repr__(self):
        return repr(self)

    @property
    def again(self):
        return self.again


def nested():
    yield from nested()


for run in (lambda: endless(0), spread, lambda: repr(Mirror()), lambda: Mirror().again, Loop, lambda: list(nested())):
    try:
        run()
    except RecursionError:
        print("RecursionError")


# Whichever allocation meets the end of a small heap, the cause is the recursion.
def allocating(value, make):
    return allocating(make(), make)


for size in range(8):
    try:
        allocating(None, lambda: [0.5 * size] * size)
    except RecursionError:
        print("RecursionError", size)
