def note(value):
    print(value, end=" ")
    return value


def tag(name):
    note(name)
    return lambda function: note(name.upper()) and function


@tag("a")
@tag("b")
def f(p, /, q=note(1), *rest, r, s=note(2), **others):
    return p, q, rest, r, s, others


print(f(0, r=1, p=2), f.__defaults__, f.__kwdefaults__, (lambda a=1, *, b=2: a + b)())


def outer():
    global exported

    def exported():
        pass

    class Local:
        def method(self):
            return [lambda: 0 for _ in "a"][0]

    return Local().method(), next(lambda: 0 for _ in "a")


for function in (*outer(), exported):
    print(function.__qualname__)


def dead_yield():
    return
    yield


print(list(dead_yield()), list((lambda: (yield 1))()))
