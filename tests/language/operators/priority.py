# Which operand is asked, and in what order.
def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


def asks(name):
    def method(self, other):
        print(type(self).__name__, name, end="; ")
        return NotImplemented
    return method


def make(name, base, *methods):
    return type(name, (base,), {"__%s__" % method: asks(method) for method in methods})


A = make("A", object, "add", "radd", "iadd", "lt", "gt", "eq")
Same, Own = make("Same", A), make("Own", A, "radd")


def add_in_place(left, right):
    left += right
    return left


attempt(lambda: A() + A())
attempt(lambda: A() + Same())
attempt(lambda: A() + Own())
attempt(lambda: 1 + A())
attempt(lambda: [] + A())
attempt(lambda: add_in_place(A(), Own()))
attempt(lambda: add_in_place([], A()))
attempt(lambda: make("Int", int, "add")(1) + 2)
attempt(lambda: A() < A())
attempt(lambda: A() < Same())
attempt(lambda: A() != Same())
attempt(lambda: 1 == A())
