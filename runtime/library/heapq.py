"""Heaps in lists. The operations on a heap are in C."""
from _heapq import *  # noqa: F401, F403
from _heapq import heapify, heapify_max, heappop, heappop_max, heapreplace, heapreplace_max

if False:  # for the annotations alone
    from typing import Any, Callable, Iterable, Iterator


def _first(count: int, iterable: Iterable, key: Callable | None, reverse: bool) -> list:
    """sorted(...)[:count], holding about twice that many items at a time."""
    kept = []
    for item in iterable if count > 0 else ():
        kept.append((key(item) if key else item, item))
        if len(kept) > 2 * count + 8:
            kept.sort(key=_key_of, reverse=reverse)
            del kept[count:]
    kept.sort(key=_key_of, reverse=reverse)
    return [item for _, item in kept[:count]]


def _key_of(pair: tuple) -> Any:
    return pair[0]


def nsmallest(n: int, iterable: Iterable, key: Callable | None = None) -> list:
    return _first(n, iterable, key, False)


def nlargest(n: int, iterable: Iterable, key: Callable | None = None) -> list:
    return _first(n, iterable, key, True)


def merge(*iterables: Iterable, key: Callable | None = None, reverse: bool = False) -> Iterator:
    """Merges sorted inputs. Among equal items, those of an earlier input come first."""
    def advance(rank: int, source: Iterator) -> tuple | None:
        for item in source:
            return key(item) if key else item, rank, item, source

    heads = [head for index, iterable in enumerate(iterables)
             if (head := advance(-index if reverse else index, iter(iterable)))]
    (heapify_max if reverse else heapify)(heads)
    while heads:
        _, rank, item, source = heads[0]
        yield item
        if head := advance(rank, source):
            (heapreplace_max if reverse else heapreplace)(heads, head)
        else:
            (heappop_max if reverse else heappop)(heads)
