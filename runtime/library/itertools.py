"""Building blocks for loops.

Each tool is written as a generator whose first `yield` comes once it has checked its arguments. Its class is
made on first use, to keep the heap small. The rarer generators are in _itertools_rare and _arrangements.
"""

from _operator import index
from _types import Relay

if False:  # for the annotations alone
    from typing import Any, Iterable, Iterator

_RARE = "accumulate batched compress dropwhile filterfalse groupby pairwise starmap takewhile tee zip_longest"
_ARRANGEMENTS = "combinations combinations_with_replacement permutations product"
_COMMON = "chain count cycle islice repeat"


def _at_least(least: int, number: Any) -> int:
    if index(number) < least:
        raise ValueError(f"itertools expected a number of at least {least}")
    return index(number)


def _count(start: Any = 0, step: Any = 1) -> Iterator:
    yield
    while True:
        yield start
        start = start + step


def _repeat(object: Any, times: Any = ...) -> Iterator:
    rounds = iter(int, None) if times is ... else range(times)
    yield
    for _ in rounds:
        yield object


def _cycle(iterable: Iterable, /) -> Iterator:
    iterable, seen = iter(iterable), []
    yield
    for item in iterable:
        seen.append(item)
        yield item
    while seen:
        for item in seen:
            yield item


def _flatten(iterables: Iterable) -> Iterator:
    return (item for iterable in iterables for item in iterable)


def _chain(*iterables: Iterable) -> Iterator:
    yield
    yield from _flatten(iterables)


def _islice(iterable: Iterable, /, *bounds: Any) -> Iterator:
    bounds = slice(*bounds)
    wanted = _at_least(0, bounds.start or 0)
    step = 1 if bounds.step is None else _at_least(1, bounds.step)
    stop = -1 if bounds.stop is None else max(wanted, _at_least(0, bounds.stop))
    numbered = enumerate(iterable)
    yield
    for position, item in numbered if stop else ():
        if position == wanted != stop:
            wanted += step
            yield item
        if position + 1 == stop:
            break


def _start(cls: type, /, *args: Any, **keywords: Any) -> Iterator:
    steps = cls._steps(*args, **keywords)
    next(steps)
    return Relay.__new__(cls, steps)


def __getattr__(name: str) -> Any:
    if name == "__all__":
        return f"{_COMMON} {_RARE} {_ARRANGEMENTS}".split()
    if name in _COMMON.split():
        made = globals()["_" + name]
    elif name in _RARE.split():
        import _itertools_rare
        made = getattr(_itertools_rare, name)
    elif name in _ARRANGEMENTS.split():
        import _arrangements
        made = getattr(_arrangements, name)
    else:
        raise AttributeError(f"module 'itertools' has no attribute {name!r}")
    if name != "tee":
        made = type(name, (Relay,), dict(__module__=__name__, __slots__=(), __new__=_start, _steps=made))
    if name == "chain":
        made.from_iterable = classmethod(lambda cls, iterables: Relay.__new__(cls, _flatten(iterables)))
    return globals().setdefault(name, made)
