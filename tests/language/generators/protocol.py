def echo():
    got = yield 1
    try:
        got = yield got
    except KeyError as error:
        yield "caught", error.args
    finally:
        print("cleanup")
    return got


def attempt(action, *args):
    try:
        print(action(*args))
    except BaseException as error:
        print(type(error).__name__, error.args)


g = echo()
attempt(g.send, 5)
attempt(next, g)
attempt(g.send, "a")
attempt(g.send, (1, 2))
attempt(next, g)
attempt(next, g, "default")
attempt(g.throw, ValueError("late"))
g = echo()
next(g), next(g)
attempt(g.throw, KeyError("k"))
attempt(g.close)
attempt(g.close)
attempt(echo().throw, IndexError)
attempt(echo().throw, 5)
attempt(echo().close)
attempt(next, [])
g = echo()
next(g), next(g)
print("dropping")
del g
print("dropped")


def stubborn():
    try:
        yield
    except GeneratorExit:
        yield


def stops():
    yield 1
    raise StopIteration


def selfish():
    yield next(me)


g = stubborn()
next(g)
attempt(g.close)
attempt(list, stops())
attempt(lambda: [x for x in stops()])
me = selfish()
attempt(next, me)
print(me.__name__, me.__qualname__, iter(me) is me)
