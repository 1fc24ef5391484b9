def inner():
    try:
        total = 0
        while True:
            total += yield total
    except KeyError:
        return total
    finally:
        print("inner done")


def outer():
    print("result", (yield from inner()))
    print("list gave", (yield from [7, 8]))
    yield from inner()


g = outer()
print(next(g), g.send(300), g.send(4), g.throw(KeyError), next(g), next(g))
g.close()


class Manual:
    def __iter__(self):
        return self

    def __next__(self):
        return "next"

    def send(self, value):
        raise StopIteration(value * 2)

    def throw(self, error):
        return "thrown", type(error).__name__

    def close(self):
        print("closed")


def through(source):
    yield (yield from source)


g = through(Manual())
print(next(g), g.throw(OSError()), g.send(21))
g = through(Manual())
next(g)
del g
g = through([1, 2])
next(g)
try:
    g.throw(ValueError("plain"))
except ValueError as error:
    print(error)


def walk(depth):
    if depth:
        yield from walk(depth - 1)
        yield depth


print(sum(walk(12)))
