def f(a, b=2, /, c=3, *rest, d, e=5, **more):
    return a, b, c, rest, d, e, more


def g(a, b, c, *, k):
    pass


def h(a, /, b=1):
    pass


class C:
    def __init__(*args, **named):
        print(len(args), named)

    def method(self):
        pass


class Odd:
    def __init__(self):
        return 1


for call in (
    lambda: f(1, d=4), lambda: f(1, 2, 3, 4, d=0, a=9), lambda: f(*[1, 2], **{"d": 1, "c": 0}),
    lambda: f(), lambda: f(1), lambda: f(1, 2, 3, c=1), lambda: f(1, **{2: 3}),
    lambda: g(), lambda: g(1), lambda: g(1, 2, 3, 4), lambda: g(1, 2, 3, z=1),
    lambda: h(1, 2, 3), lambda: C(1, x=2).method(1), Odd,
    lambda: len(), lambda: [].append(1, 2), lambda: len(obj=1), lambda: list.append(1, 1),
):
    try:
        print(call())
    except TypeError as error:
        print(error)
