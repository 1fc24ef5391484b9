# needs: full
# Which built-in values each abstract class accepts, and the methods that it supplies.
from collections import abc, deque


def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


async def later():
    yield


NAMES = ("Hashable Sized Container Callable Iterable Iterator Reversible Generator Collection Awaitable "
         "AsyncIterator AsyncGenerator Set MutableSet Sequence MutableSequence Mapping MutableMapping "
         "KeysView ItemsView ValuesView").split()
for value in (1, "", b"", (), [], {}, set(), frozenset(), range(1), iter(()), (x for x in ()), len, int,
              {}.keys(), {}.values(), deque(), later(), bytearray()):
    print(type(value).__name__, *[name for name in NAMES if isinstance(value, getattr(abc, name))])
print(abc.Mapping, abc.Callable[[int], str], abc.Iterable[int] | None, abc.Sequence.__mro__[1:3])
attempt(abc.Sequence)


class Items(abc.MutableSequence):
    def __init__(self, *items):
        self.items = list(items)

    def __len__(self):
        return len(self.items)

    def __getitem__(self, index):
        return self.items[index]

    def __setitem__(self, index, value):
        self.items[index] = value

    def __delitem__(self, index):
        del self.items[index]

    def insert(self, index, value):
        self.items.insert(index, value)


items = Items(1, 2)
items += items
items.append(3)
items.remove(2)
items.reverse()
print(list(items), items.pop(), items.index(1), items.count(2), 3 in items, list(reversed(items)))
match items:
    case [first, *rest]:
        print(first, rest)
items.clear()
print(len(items))


class Table(abc.MutableMapping):
    def __init__(self):
        self.data = {}

    def __len__(self):
        return len(self.data)

    def __iter__(self):
        return iter(self.data)

    def __getitem__(self, key):
        return self.data[key]

    def __setitem__(self, key, value):
        self.data[key] = value

    def __delitem__(self, key):
        del self.data[key]

    def __repr__(self):
        return "Table"


table = Table()
table.update({"a": 1}, b=2)
table.update([("c", 3)])
print(table.setdefault("d", 4), table.pop("a"), table.pop("a", 0), table.popitem(), table.get("z"))
print(table == {"c": 3, "d": 4}, "c" in table, dict(**table), table.keys(), list(table.values()))
print(table.keys() & {"c", "x"}, ("c", 3) in table.items(), 4 in table.values(), list(table.items()))
match table:
    case {"c": found}:
        print(found)
attempt(lambda: table.pop("a"))
attempt(lambda: hash(table))
table.clear()
attempt(table.popitem)


class Bag(abc.MutableSet):
    def __init__(self, items=()):
        self.items = set(items)

    def __len__(self):
        return len(self.items)

    def __iter__(self):
        return iter(self.items)

    def __contains__(self, item):
        return item in self.items

    def add(self, item):
        self.items.add(item)

    def discard(self, item):
        self.items.discard(item)


bag = Bag([1, 2, 3])
print([sorted(result) for result in (bag & [2], bag | [4], bag - {1}, bag ^ {1, 5}, [1, 7] - bag)])
print(bag == {1, 2, 3}, bag < {1, 2, 3}, bag >= {1}, bag > {9}, bag <= bag, bag.isdisjoint([9]))
bag |= [4]
bag &= [1, 2, 4]
bag ^= [2, 6]
bag -= [1]
bag.remove(4)
print(bag.pop(), len(bag))
attempt(lambda: bag.remove(1))
attempt(bag.pop)


class Counter(abc.Generator):
    def send(self, value):
        return 1

    def throw(self, kind):
        raise kind


print(next(iter(Counter())), Counter().close())
