"""The generators of the rarer tools in itertools, which explains their first `yield`."""

from itertools import _at_least

if False:  # for the annotations alone
    from typing import Any, Callable, Iterable, Iterator


def accumulate(iterable: Iterable, func: Callable | None = None, *, initial: Any = None) -> Iterator:
    iterable, started = iter(iterable), initial is not None
    yield
    if started:
        yield initial
    for item in iterable:
        if started:
            item = initial + item if func is None else func(initial, item)
        initial, started = item, True
        yield item


def batched(iterable: Iterable, n: int, *, strict: bool = False) -> Iterator:
    iterable, n = iter(iterable), _at_least(1, n)
    yield
    while batch := tuple([item for _, item in zip(range(n), iterable)]):
        if strict and len(batch) < n:
            raise ValueError("batched(): incomplete batch")
        yield batch


def compress(data: Iterable, selectors: Iterable) -> Iterator:
    iterable = zip(data, selectors)
    yield
    for item, selected in iterable:
        if selected:
            yield item


def dropwhile(predicate: Callable, iterable: Iterable, /) -> Iterator:
    iterable, dropping = iter(iterable), True
    yield
    for item in iterable:
        if not (dropping and predicate(item)):
            dropping = False
            yield item


def takewhile(predicate: Callable, iterable: Iterable, /) -> Iterator:
    iterable = iter(iterable)
    yield
    for item in iterable:
        if not predicate(item):
            break
        yield item


def filterfalse(predicate: Callable | None, iterable: Iterable, /) -> Iterator:
    iterable = iter(iterable)
    yield
    for item in iterable:
        if not (item if predicate is None else predicate(item)):
            yield item


def starmap(function: Callable, iterable: Iterable, /) -> Iterator:
    iterable = iter(iterable)
    yield
    for item in iterable:
        yield function(*item)


def pairwise(iterable: Iterable, /) -> Iterator:
    iterable = iter(iterable)
    yield
    for previous in iterable:
        for item in iterable:
            yield previous, item
            previous = item
        break


def groupby(iterable: Iterable, key: Callable | None = None) -> Iterator:
    def waiting_key() -> list:
        """The key of the next item, in a list that is empty at the end."""
        for item in () if waiting else iterable:
            waiting[:] = item if key is None else key(item), item
            break
        return waiting[:1]

    def group(own: list) -> Iterator:
        while own is present and own == waiting_key():
            item = waiting[1]
            waiting.clear()
            yield item

    iterable, waiting = iter(iterable), []
    yield
    while present := waiting_key():
        yield present[0], group(present)
        finished, present = present, None
        while finished == waiting_key():
            waiting.clear()


def zip_longest(*iterables: Iterable, fillvalue: Any = None) -> Iterator:
    iterables = list(map(iter, iterables))
    yield
    while True:
        row = [fillvalue] * len(iterables)
        for position, iterable in enumerate(iterables):
            for row[position] in iterable:
                break
            else:
                iterables[position] = ()
        if iterables.count(()) == len(row):
            break
        yield tuple(row)


def tee(iterable: Iterable, n: int = 2, /) -> tuple:
    def follow(link: list) -> Iterator:
        """The copies share a chain of [item, next link], whose last link is empty."""
        while True:
            for item in () if link else iterable:
                link += item, []
                break
            if not link:
                break
            item, link = link
            yield item

    iterable = iter(iterable)
    return tuple(map(follow, [[]] * _at_least(0, n)))
