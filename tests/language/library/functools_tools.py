# needs: full
# The functools module.
import functools
from functools import cache, cached_property, lru_cache, partial, reduce, singledispatch, wraps


def show(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


print(reduce(max, [1, 3, 2]), reduce(pow, [], 5), reduce(pow, [2], initial=3))
show(lambda: reduce(max, []))
binary = partial(int, base=2)
print(binary("11"), binary("11", base=3), partial(partial(max, 1), 2, key=abs), binary.keywords)
show(lambda: partial(1))


def traced(function):
    @wraps(function)
    def wrapper(*args):
        return "traced", function(*args)

    return wrapper


@traced
def double(number: int) -> int:
    """Twice."""
    return 2 * number


print(double(2), double.__name__, double.__doc__, double.__wrapped__(1), double.__annotations__)


@lru_cache(maxsize=2)
def square(number, scale=1):
    print("computing", number)
    return number * number * scale


@cache
def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


print([square(n) for n in (1, 2, 1, 3, 2, 1)], square(1, scale=2), square.cache_info())
square.cache_clear()
print(square.cache_info(), fibonacci(20), fibonacci.cache_info(), lru_cache(abs)(-1), lru_cache(0)(abs)(-2))
typed = lru_cache(typed=True)(lambda *values: values)
print(typed(1, 1), typed(1, 1.0))


class Sensor:
    @cached_property
    def reading(self):
        print("reading")
        return 5


sensor = Sensor()
print(sensor.reading, sensor.reading, vars(sensor))

for known in "__lt__", "__le__", "__gt__", "__ge__":
    Ordered = functools.total_ordering(type("Ordered", (), {
        "__init__": lambda self, number: setattr(self, "number", number),
        "__eq__": lambda self, other: self.number == other.number,
        known: lambda self, other: getattr(self.number, known)(other.number),
    }))
    pairs = [(Ordered(1), Ordered(number)) for number in (0, 1, 2)]
    print([(a < b, a <= b, a > b, a >= b) for a, b in pairs])
show(lambda: functools.total_ordering(Sensor))
print(sorted(["bb", "a", "ccc"], key=functools.cmp_to_key(lambda a, b: len(b) - len(a))))


@singledispatch
def describe(value):
    return "other"


@describe.register
def _(value: int | None):
    return "int or None"


@describe.register(list)
@describe.register(bool)
def _(value):
    return "list or bool"


print([describe(value) for value in (1, None, True, [], "a")], describe.dispatch(str)(0))
