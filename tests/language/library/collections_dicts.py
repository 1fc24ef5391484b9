# needs: full
# defaultdict, OrderedDict and Counter.
from collections import Counter, OrderedDict, defaultdict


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


groups = defaultdict(list, a=[1])
groups["b"].append(2)
print(groups, groups.get("c"), groups.copy(), groups | {"c": 3}, {"z": 0, "a": 0} | groups, defaultdict())
show(lambda: defaultdict()[1])
show(lambda: defaultdict(1))

order = OrderedDict([("a", 1), ("b", 2)], c=3)
order.move_to_end("a")
order.move_to_end("c", last=False)
print(order, order == dict(a=1, b=2, c=3), order == OrderedDict(a=1, b=2, c=3), order != order.copy())
print(order.popitem(last=False), order.popitem(), order | {1: 2}, OrderedDict.fromkeys("a"), OrderedDict())
show(OrderedDict().popitem)
show(lambda: order.move_to_end("z"))

letters, other = Counter("abracadabra"), Counter(a=1, b=5, z=-1)
print(letters, letters["q"], letters.most_common(2), letters.total(), "".join(other.elements()), Counter())
print(letters + other, letters - other, letters | other, letters & other, +other, -other)
print(Counter(a=0) == Counter(), other < letters, Counter("a") < letters, letters >= Counter("ab"))
print(other != other)
print(letters == dict(letters), letters.copy() == letters)
alias = letters
letters -= other
letters.update("zz", r=1)
letters.subtract({"c": 3})
del letters["missing"], letters["d"]
print(alias)
fails(lambda: letters + {})
