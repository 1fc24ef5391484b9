"""The Counter of collections."""
from _dicts import _Copyable
from _operator import itemgetter

if False:  # for the annotations alone
    from typing import Any, Callable, Iterable, Iterator, Self

__name__ = "collections"


def _count_operator(combine: Callable) -> Callable:
    """A Counter's operator, which keeps only the counts that come out positive."""
    def method(self: dict, other: Any) -> dict:
        if not isinstance(other, Counter):
            return NotImplemented
        return Counter({key: count for key in {**self, **other}
                        if (count := combine(self[key], other[key])) > 0})

    return method


def _in_place(operator: Callable) -> Callable:
    def method(self: dict, other: Any) -> dict:
        result = operator(self, Counter(other))
        self.clear()
        self.update(result)
        return self

    return method


class Counter(_Copyable):
    def update(self, source: Any = None, /, **keywords: Any) -> None:
        if hasattr(source, "items"):
            for key, count in source.items():
                self[key] = count + self[key] if key in self else count
        elif source is not None:
            for key in source:
                self[key] = self.get(key, 0) + 1
        if keywords:
            self.update(keywords)

    __init__ = update

    def subtract(self, source: Any = None, /, **keywords: Any) -> None:
        for key, count in Counter(source, **keywords).items():
            self[key] -= count

    def __missing__(self, key: Any) -> int:
        return 0

    def __delitem__(self, key: Any) -> None:
        self.pop(key, 0)

    @classmethod
    def fromkeys(cls, iterable: Iterable, v: Any = None) -> None:
        raise NotImplementedError("Counter.fromkeys() is undefined.  Use Counter(iterable) instead.")

    def total(self) -> Any:
        return sum(self.values())

    def most_common(self, n: int | None = None) -> list:
        return sorted(self.items(), key=itemgetter(1), reverse=True)[:n and max(n, 0)]

    def elements(self) -> Iterator:
        return (key for key, count in self.items() for _ in range(count))

    __add__, __sub__, __or__, __and__ = map(_count_operator, (lambda a, b: a + b, lambda a, b: a - b,
                                                              max, min))
    __iadd__, __isub__, __ior__, __iand__ = map(_in_place, (__add__, __sub__, __or__, __and__))
    __ror__ = dict.__ror__

    def __pos__(self) -> Self:
        return self - Counter()

    def __neg__(self) -> Self:
        return Counter() - self

    def __le__(self, other: Any) -> bool:
        return not self - other if isinstance(other, Counter) else NotImplemented

    def __lt__(self, other: Any) -> bool:
        return self <= other and self != other

    def __eq__(self, other: Any) -> bool:
        return self <= other <= self if isinstance(other, Counter) else NotImplemented

    __ne__ = object.__ne__

    def __repr__(self) -> str:
        return f"{type(self).__name__}({dict(self.most_common()) or ''})"
