# needs: full
# Calls take quicker paths once the caches are warm, so each case runs several times, and must always agree.
import math

log = []


def check(*cases):
    for case in cases:
        outcomes = []
        for _ in range(4):
            try:
                outcome = repr(case())
            except Exception as error:
                outcome = "%s: %s" % (type(error).__name__, error)
            outcomes.append((outcome, log[:]))
            log.clear()
        assert outcomes == outcomes[:1] * 4, outcomes
        print(*outcomes[0])


class Noisy:
    def __init__(self, name):
        self.name = name

    def __del__(self):
        log.append(self.name)


def mixed(a, /, b, c=3, d=4000, *, e, f=6):
    return a, b, c, d, e, f


def optional(a=1, b=2):
    return a, b


def long_defaults(a, b=0):
    return a, b


long_defaults.__defaults__ = 7, 8, 9


class Point:
    def __init__(self, x, y=0, *, z=0):
        self.x, self.y, self.z = x, y, z

    def moved(self, dx=1, dy=2):
        return self.x + dx, self.y + dy

    def no_self():
        pass


class Returns:
    def __init__(self, how):
        self.held = Noisy("held")
        if how == 1:
            return 1
        if how == 2:
            raise ValueError(how)
        if how == 3:
            return self.held.name and None


check(
    lambda: mixed(1, 2, e=5),
    lambda: mixed(1, f=0, e=5, d=1, b=2),
    lambda: mixed(1, 2, 3, 4, 5, e=5),
    lambda: mixed(1, 2),
    lambda: mixed(1, e=5, d=Noisy("d")),
    lambda: mixed(1, 2, b=Noisy("b"), e=5),
    lambda: mixed(a=1, b=2, e=5),
    lambda: mixed(1, 2, unknown=Noisy("unknown"), e=Noisy("e").name),
    lambda: (optional(), optional(5), optional(b=6), long_defaults(), long_defaults(1)),
    lambda: optional(1, 2, 3),
    lambda: [(p.x, p.y, p.z) for p in (Point(1), Point(1, 2), Point(z=3, x=4))],
    lambda: Point(),
    lambda: Point(1, self=2),
    lambda: [move(dy=5) + move() + move(3, 4) for move in [Point(1).moved]],
    lambda: [Point(1).no_self][0](),
    lambda: [Point(Noisy("x")).moved][0](1, 2, 3),
    *[lambda how=how: type(Returns(how)).__name__ for how in range(4)],
)


def forward(**named):
    def take(**inner):
        inner["added"] = 1
        return inner

    return take(**named), named


check(lambda: forward(a=1), lambda: optional(**{1: 2}), lambda: optional(**{"a": 1}, **{"a": 2}))


class Number(Noisy):
    def __add__(self, other):
        return self.name if other == 1 or isinstance(other, Number) else NotImplemented

    def __sub__(self, other):
        del self, other
        refusal = NotImplemented
        return refusal

    def __mul__(self, other):
        return NotImplemented

    def __and__(self, other):
        self = other = None
        log.append("rebound")
        return self or other

    def __xor__(self, other):
        yield other

    def __mod__(self, other):
        raise KeyError("mod")

    def __rsub__(self, other):
        return "reflected"

    def __index__(self):
        return 2

    def __getitem__(self, key):
        return self.name, type(key).__name__


class Derived(Number):
    def __radd__(self, other):
        return "derived first"

    def __iadd__(self, other):
        return "in place"


def add_in_place(left, right):
    left += right
    return left


check(
    lambda: Number("a") + 1,
    lambda: Number("a") + Number("b"),
    lambda: Number("a") + 2,
    lambda: Number("either") - Number("either"),
    lambda: 1 - Number("a"),
    lambda: Number("a") * [1],
    lambda: Number("a") & Number("b"),
    lambda: list(Number("a") ^ 5),
    lambda: Number("a") % 1,
    lambda: Number("a") + Derived("b"),
    lambda: (add_in_place(Number("a"), 1), add_in_place(Derived("b"), 1)),
    lambda: add_in_place(Number("a"), 2),
    lambda: (Number("a")[0], Number("b")[Point(1)], Number("c")["key"]),
    lambda: Point(1)[0],
)


class Gauge:
    LIMIT = 1000

    @property
    def level(self):
        return self.stored

    @level.setter
    def level(self, value):
        if value == 0:
            raise ValueError("empty")
        self.stored = value
        if value == 1:
            return Noisy("dropped")
        if value == 2:
            return 2000

    @property
    def steps(self):
        yield Gauge.LIMIT

    @property
    def endless(self):
        return self.endless

    hidden = property()


def set_level(first, value):
    gauge = Gauge()
    gauge.level = value
    log.append("set")
    return first, gauge.level


def recurse():
    try:
        return Gauge().endless
    except RecursionError:
        return "too deep"


check(*[lambda value=value: set_level([value], value) for value in range(4)])
check(lambda: list(Gauge().steps), lambda: Gauge().level, lambda: hasattr(Gauge(), "hidden"), recurse)


class Stack(list):
    def __len__(self):
        return 99


def appended(target, count):
    for i in range(count):
        target.append(i * 1000)
    return target


check(
    lambda: [len(x) for x in ("abc", "\u03a9\u03a9", b"ab", bytearray(300), (), [1], {1: 2}, {1}, Stack())],
    lambda: len(1),
    lambda: len([], []),
    lambda: (appended([], 6), appended(Stack(), 2), appended(bytearray(), 1)),
    lambda: bytearray.append([], 1),
    lambda: list.append([]),
    lambda: ({1: 2}.get(3), {1: 2}.get(3, 4), "a b".split(), "a,b,c".split(",", 1), min(3, 1, 2), sum([1], 2)),
    lambda: [].sort(None),
    lambda: (math.floor(2.5), math.pi > 3),
)
