"""The generators of the combinatoric tools in itertools, which explains their first `yield`."""

from itertools import _at_least

if False:  # for the annotations alone
    from typing import Callable, Iterable, Iterator


def _arrange(pools: list, choices: Callable, possible: bool = True) -> Iterator:
    """One item from each pool in every way. choices() gives the positions that may follow those chosen."""
    yield
    if not pools:
        yield ()
    chosen, untried = [], []
    possible = possible and pools and all(pools)
    while possible:
        if len(chosen) == len(pools):
            yield tuple([pool[position] for pool, position in zip(pools, chosen)])
            chosen.pop()
        elif len(untried) == len(chosen):
            untried.append(iter(choices(chosen)))
        for position in untried[-1]:
            chosen.append(position)
            break
        else:
            possible = bool(chosen)
            del untried[-1], chosen[-1:]


def product(*iterables: Iterable, repeat: int = 1) -> Iterator:
    pools = list(map(tuple, iterables)) * _at_least(0, repeat)
    return _arrange(pools, lambda chosen: range(len(pools[len(chosen)])))


def permutations(iterable: Iterable, r: int | None = None) -> Iterator:
    pool = tuple(iterable)
    r = _at_least(0, len(pool) if r is None else r)
    return _arrange([pool] * r, lambda chosen: [position for position in range(len(pool))
                                                if position not in chosen], r <= len(pool))


def combinations(iterable: Iterable, r: int) -> Iterator:
    pool, r = tuple(iterable), _at_least(0, r)
    return _arrange([pool] * r,
                    lambda chosen: range(chosen[-1] + 1 if chosen else 0, len(pool) - r + len(chosen) + 1))


def combinations_with_replacement(iterable: Iterable, r: int) -> Iterator:
    pool, r = tuple(iterable), _at_least(0, r)
    return _arrange([pool] * r, lambda chosen: range(chosen[-1] if chosen else 0, len(pool)))
