# needs: full
# The operator module.
import operator
from operator import attrgetter, itemgetter, methodcaller


def show(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


def fails(action):
    try:
        action()
    except Exception as error:
        print(type(error).__name__)


for name in "add sub mul truediv floordiv mod pow lshift rshift and_ or_ xor".split():
    print(name, getattr(operator, name)(7, 2), getattr(operator, "i" + name.rstrip("_"))(7, 2))
print([getattr(operator, name)(1, 2) for name in "lt le eq ne gt ge is_ is_not".split()])
print([getattr(operator, name)(-3) for name in "neg pos invert inv abs truth not_ index".split()])
for name in "lt le eq ne gt ge add iadd and_ contains getitem".split():
    print(name, getattr(operator, f"__{name.rstrip('_')}__") is getattr(operator, name), name in operator.__all__)
print(operator.__lt__(1, 2), operator.__eq__("a", "a"), operator.__index__(True + 1), operator == operator)
show(lambda: operator.lt(1, "a"))
items = [1, 2, 3]
print(operator.iadd(items, [4]) is items, operator.concat("a", "b"), operator.contains(items, 4))
operator.setitem(items, 0, 9)
operator.delitem(items, 1)
print(items, operator.getitem(items, -1), operator.call(sorted, items, reverse=True))
print(itemgetter(1)("ab"), itemgetter(1, slice(2))("abc"), attrgetter("real", "imag.real")(2 + 3j))
print(methodcaller("split", ",", maxsplit=1)("a,b,c"), methodcaller("f", 1, key="v"), itemgetter(1, "a"))
show(lambda: attrgetter("real.missing")(1))
show(lambda: attrgetter(1))
show(lambda: methodcaller(1))
show(lambda: itemgetter(0, 5)("a"))
show(lambda: operator.matmul(1, 2))
fails(itemgetter)
fails(itemgetter(0))
