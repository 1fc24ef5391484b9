# needs: full, room
"""Stock keeping with validated fields, observers, transactions and route finding."""

import bisect
import copy
import heapq
import weakref
from collections import OrderedDict, namedtuple
from collections.abc import MutableMapping
from contextlib import AbstractContextManager
from dataclasses import InitVar, astuple, dataclass, field, fields
from functools import cached_property, lru_cache, partial, reduce, total_ordering
from itertools import accumulate, chain, permutations, zip_longest
from types import MappingProxyType, SimpleNamespace
from typing import TYPE_CHECKING, Annotated, Callable, Dict, Generic, Iterator, List, NewType, Tuple, TypeVar, Union
from typing import cast, get_type_hints, overload

if TYPE_CHECKING:
    from decimal import Decimal

T = TypeVar("T", int, float)
Code = NewType("Code", str)
Listener = Callable[[str, int], None]


class Shelf(namedtuple("Shelf", ["aisle", "bay"], defaults=[0])):
    __slots__ = ()

    def __sub__(self, other: "Shelf") -> int:
        return sum(abs(a - b) for a, b in zip(self, other, strict=True))


@total_ordering
class Money:
    __slots__ = ("cents",)

    def __init__(self, amount: Union[int, str, "Decimal"] = 0) -> None:
        whole, _, part = str(amount).partition(".")
        self.cents = int(whole) * 100 + int(part.ljust(2, "0"))

    @classmethod
    def of(cls, cents: int) -> "Money":
        return cls("%d.%02d" % divmod(cents, 100))

    @overload
    def __add__(self, other: "Money") -> "Money": ...
    @overload
    def __add__(self, other: int) -> "Money": ...

    def __add__(self, other):
        return self.of(self.cents + getattr(other, "cents", 0)) if isinstance(other, Money | int) else NotImplemented

    __radd__ = __add__

    def __mul__(self, count: int) -> "Money":
        return self.of(self.cents * count)

    def __eq__(self, other: object) -> bool:
        return self.cents == cast(Money, other).cents

    def __lt__(self, other: "Money") -> bool:
        return self.cents < other.cents

    def __format__(self, spec: str) -> str:
        return format(f"€{self.cents / 100:,.2f}", spec)

    def __repr__(self) -> str:
        return f"{self.__class__.__qualname__}('{self.cents // 100}.{self.cents % 100:02}')"


class AtLeast(Generic[T]):
    """A field that refuses small values."""

    def __init__(self, least: T) -> None:
        self.least = least

    def __set_name__(self, owner: type, name: str) -> None:
        self.name, self.stored = name, f"_{name}"

    def __get__(self, instance: object, owner: type | None = None) -> T:
        return self.least if instance is None else getattr(instance, self.stored)

    def __set__(self, instance: object, value: T) -> None:
        if value < self.least:
            raise ValueError("{0.name} must be at least {0.least}, not {value:+}".format(self, value=value))
        setattr(instance, self.stored, value)


@dataclass
class Item:
    code: Code
    price: Money
    place: InitVar[str]
    count: AtLeast[int] = AtLeast(0)
    tags: Annotated[List[str], "sorted"] = field(default_factory=list)
    shelf: Shelf = field(init=False)

    def __post_init__(self, place: str) -> None:
        self.shelf = Shelf._make(map(int, place.split("-")))
        self.tags.sort(key=str.lower)


class Stock(MutableMapping[Code, Item]):
    def __init__(self, *items: Item) -> None:
        self._items: "OrderedDict[Code, Item]" = OrderedDict()
        self._listeners: List[weakref.WeakMethod] = []
        self.update((item.code, item) for item in items)

    def __getitem__(self, code: Code) -> Item:
        return self._items[code]

    def __setitem__(self, code: Code, item: Item) -> None:
        self._items[code] = item

    def __delitem__(self, code: Code) -> None:
        del self._items[code]

    def __iter__(self) -> Iterator[Code]:
        yield from self._items

    def __len__(self) -> int:
        return len(self._items)

    def listen(self, listener: Listener) -> None:
        self._listeners.append(weakref.WeakMethod(listener, self._listeners.remove))

    def move(self, code: Code, *, by: int) -> None:
        self[code].count += by
        self._items.move_to_end(code)
        for listener in self._listeners:
            listener()(code, by)


class Transaction(AbstractContextManager):
    def __init__(self, stock: Stock) -> None:
        self.stock, self.saved = stock, copy.deepcopy(dict(stock))

    def __exit__(self, kind, error, traceback) -> bool:
        if kind is not None and issubclass(kind, (ValueError, LookupError)):
            self.stock.clear()
            self.stock.update(self.saved)
            print(f"undone: {error!r}")
            return True
        return False


class Audit:
    def note(self, code: str, change: int) -> None:
        print("audit: %(code)-6s %(change)+4d" % locals())


class Round:
    DOOR = Shelf(0)

    def __init__(self, shelves: List[Shelf]) -> None:
        self.shelves = shelves

    @staticmethod
    @lru_cache(maxsize=32)
    def length(stops: Tuple[Shelf, ...]) -> int:
        return 0 if len(stops) < 2 else (stops[0] - stops[1]) + Round.length(stops[1:])

    @cached_property
    def best(self) -> Tuple[Shelf, ...]:
        print("planning")
        return min(((self.DOOR, *order, self.DOOR) for order in permutations(self.shelves)), key=self.length)


def table(rows: List[tuple]) -> str:
    widths = [max(len(f"{cell}") for cell in column) for column in zip_longest(*rows, fillvalue="")]
    return "\n".join(" | ".join(f"{cell:>{width}}" for cell, width in zip(row, widths)) for row in rows)


def main() -> None:
    options = SimpleNamespace(bands=[Money(1), Money(100)], names=("cheap", "usual", "dear"))
    stock = Stock(Item(Code("bolt"), Money("0.15"), "3-4", 900, ["steel", "M4"]), Item("motor", Money(1250), "1-9", 2),
                  Item("relay", Money("7.5"), "5-1", count=40), Item("fuse", Money("0.8"), place="2-2"))
    audit = Audit()
    stock.listen(audit.note)
    take = partial(stock.move, by=-2)
    for codes in ("bolt", "motor"), ("relay", "motor"), ("gear",):
        with Transaction(stock):
            for code in codes:
                take(code)
    del audit
    take("relay", by=-5)

    view: Dict[Code, Item] = MappingProxyType(stock)
    rows = [(code, item.count, item.price * item.count, options.names[bisect.bisect(options.bands, item.price)])
            for code, item in view.items()]
    print(table([("item", "count", "value", "band"), *rows, ("total", "", sum(row[2] for row in rows))]))
    print(heapq.nlargest(2, (item.price for item in stock.values())), list(accumulate(row[1] for row in rows)))
    print(stock["bolt"], astuple(stock.pop("fuse")), [part.name for part in fields(Item)], sep="\n")
    print(get_type_hints(Stock.move), get_type_hints(Item)["tags"], stock.keys() & {"bolt", "gear"})
    walk = Round([item.shelf for item in stock.values()])
    print(walk.best, walk.length(walk.best), Round.length.cache_info())
    print(reduce(lambda text, tag: f"{text}#{tag}", chain.from_iterable(item.tags for item in stock.values()), ""))


if __name__ == "__main__":
    main()
