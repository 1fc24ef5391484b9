"""Building blocks for iteration. They are generators here, where CPython has a type for each."""
if False:  # for the annotations alone
    from typing import Any, Callable, Iterable, Iterator

_ABSENT = object()


def count(start: Any = 0, step: Any = 1) -> Iterator:
    while True:
        yield start
        start = start + step


def cycle(iterable: Iterable, /) -> Iterator:
    seen = []
    for item in iterable:
        seen.append(item)
        yield item
    while seen:
        yield from seen


def repeat(object: Any, times: int | None = None) -> Iterator:
    return (object for _ in (count() if times is None else range(times)))


def accumulate(iterable: Iterable, func: Callable | None = None, *, initial: Any = None) -> Iterator:
    total = _ABSENT
    for item in iterable if initial is None else chain((initial,), iterable):
        total = item if total is _ABSENT else total + item if func is None else func(total, item)
        yield total


def _flatten(iterables: Iterable, /) -> Iterator:
    return (item for iterable in iterables for item in iterable)


def chain(*iterables: Iterable) -> Iterator:
    return _flatten(iterables)


chain.from_iterable = _flatten


def batched(iterable: Iterable, n: int, *, strict: bool = False) -> Iterator:
    def take() -> tuple:
        batch = tuple(islice(source, n))
        if strict and 0 < len(batch) < n:
            raise ValueError("batched(): incomplete batch")
        return batch

    if n < 1:
        raise ValueError("n must be at least one")
    source = iter(iterable)
    return iter(take, ())


def compress(data: Iterable, selectors: Iterable) -> Iterator:
    return (item for item, wanted in zip(data, selectors) if wanted)


def dropwhile(predicate: Callable, iterable: Iterable, /) -> Iterator:
    dropping = True
    for item in iterable:
        if not (dropping := dropping and predicate(item)):
            yield item


def takewhile(predicate: Callable, iterable: Iterable, /) -> Iterator:
    for item in iterable:
        if not predicate(item):
            break
        yield item


def filterfalse(predicate: Callable | None, iterable: Iterable, /) -> Iterator:
    return (item for item in iterable if not (item if predicate is None else predicate(item)))


def starmap(function: Callable, iterable: Iterable, /) -> Iterator:
    return (function(*arguments) for arguments in iterable)


def pairwise(iterable: Iterable, /) -> Iterator:
    previous = _ABSENT
    for item in iterable:
        if previous is not _ABSENT:
            yield previous, item
        previous = item


def islice(iterable: Iterable, /, *bounds: int | None) -> Iterator:
    span = slice(*bounds)
    start, stop, step = span.start or 0, span.stop, 1 if span.step is None else span.step
    if start < 0 or (stop or 0) < 0 or step < 1:
        raise ValueError("islice() needs indices that are not negative, and a positive step")
    # zip asks for the position first, so nothing is drawn past the end.
    positions = count() if stop is None else range(max(start, stop))
    return (item for at, item in zip(positions, iterable) if at >= start and (at - start) % step == 0)


def groupby(iterable: Iterable, key: Callable | None = None) -> Iterator:
    source = iter(iterable)
    item = label = _ABSENT  # the item that was drawn but not yet given out, and its key
    groups = 0

    def draw() -> bool:
        nonlocal item, label
        if item is _ABSENT:
            item = next(source, _ABSENT)
            if item is _ABSENT:
                return False
            label = item if key is None else key(item)
        return True

    def members(number: int, wanted: tuple) -> Iterator:
        nonlocal item
        while number == groups and draw() and label in wanted:
            member, item = item, _ABSENT
            yield member

    current = ()  # a tuple, so that a key matches by identity as well as by equality
    while draw():
        if label in current:
            item = _ABSENT
        else:
            current = (label,)
            yield label, members(groups, current)
            groups += 1


def tee(iterable: Iterable, n: int = 2, /) -> tuple:
    def follow(link: list) -> Iterator:
        """Walks a shared chain of [item, next link], adding to it at its empty end."""
        while True:
            if not link:
                item = next(source, _ABSENT)
                if item is _ABSENT:
                    return
                link += item, []
            item, link = link
            yield item

    if n < 0:
        raise ValueError("n must be >= 0")
    source = iter(iterable)
    return tuple(map(follow, [[]] * n))


def zip_longest(*iterables: Iterable, fillvalue: Any = None) -> Iterator:
    sources = list(map(iter, iterables))
    running = len(sources)
    while running:
        row = []
        for index, source in enumerate(sources):
            item = next(source, _ABSENT)
            if item is _ABSENT:
                running -= 1
                item = fillvalue
                sources[index] = repeat(item)
            row.append(item)
        if running:
            yield tuple(row)


def _choices(length: int, options: Callable) -> Iterator:
    """Every tuple of that length in order, where options(positions taken) gives the (position, item)
    pairs that may come next. Backtracks with a list, so that no length meets the recursion limit."""
    if not length:
        yield ()
        return
    chosen, positions, waiting = [], [], [options([])]
    while waiting:
        for position, item in waiting[-1]:
            if len(waiting) == length:
                yield *chosen, item
            else:
                chosen.append(item)
                positions.append(position)
                waiting.append(options(positions))
                break
        else:
            del waiting[-1], chosen[-1:], positions[-1:]


def _pool(iterable: Iterable, length: int | None) -> list:
    if (length or 0) < 0:
        raise ValueError("r must be non-negative")
    return list(enumerate(iterable))


def product(*iterables: Iterable, repeat: int = 1) -> Iterator:
    if repeat < 0:
        raise ValueError("repeat argument cannot be negative")
    pools = list(map(tuple, iterables)) * repeat
    if not all(pools):
        pools = [()]
    return _choices(len(pools), lambda taken: enumerate(pools[len(taken)]))


def permutations(iterable: Iterable, r: int | None = None) -> Iterator:
    pool = _pool(iterable, r)
    r = len(pool) if r is None else r
    if r > len(pool):
        pool = []
    return _choices(r, lambda taken: iter([option for option in pool if option[0] not in taken]))


def combinations(iterable: Iterable, r: int) -> Iterator:
    pool = _pool(iterable, r)
    # Each choice must leave enough items for the rest.
    spare = max(len(pool) - r + 1, 0)
    return _choices(r, lambda taken: iter(pool[taken[-1] + 1 if taken else 0:spare + len(taken)]))


def combinations_with_replacement(iterable: Iterable, r: int) -> Iterator:
    pool = _pool(iterable, r)
    return _choices(r, lambda taken: iter(pool[taken[-1] if taken else 0:]))
