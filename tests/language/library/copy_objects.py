# needs: full
# Shallow and deep copies of containers and instances.
from collections import OrderedDict, defaultdict, deque, namedtuple
from copy import copy, deepcopy


def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


class Plain:
    def __init__(self, data):
        print("init")
        self.data = data
        self.me = self


class Slotted:
    __slots__ = ("a", "b")


class Tagged(list):
    pass


class Custom:
    def __copy__(self):
        return "shallow"

    def __deepcopy__(self, memo):
        return "deep"


class Stateful:
    def __getstate__(self):
        return [1]

    def __setstate__(self, state):
        self.state = state


class Reduced:
    def __reduce__(self):
        return complex, (1, 2)


shared = [1]
plain, slotted, tagged = Plain(shared), Slotted(), Tagged([shared])
slotted.a = tagged.tag = shared
for make in (copy, deepcopy):
    print(make(plain).data is shared, make(plain).me is plain, make(slotted).a is shared)
    print(type(make(tagged)).__name__, make(tagged)[0] is shared, make(tagged).tag is shared)
    print(make(Custom()), make(Stateful()).state, make(Reduced()), hasattr(make(slotted), "b"))
    for value in ((1, "a"), (shared,), {1: shared}, {2}, frozenset([3]), bytearray(b"x"), len, int, None,
                  deque([shared], 3), defaultdict(list, a=shared), OrderedDict(a=shared), slice(1),
                  namedtuple("N", "a")(shared), KeyError("k"), type("F", (float,), {})(1.5)):
        print(repr(make(value)), make(value) is value, end="; ")
    print()
twice = deepcopy([shared, shared])
shared.append(shared)
loop = deepcopy(shared)
print(twice[0] is twice[1], loop[1] is loop)
print(type(copy(type("Any", (), {"__getattr__": lambda self, name: 1})())).__name__)
attempt(lambda: deepcopy(x for x in ()))
