"""Functions that act on functions."""
if False:  # for the annotations alone
    from typing import Any, Callable, Iterable

WRAPPER_ASSIGNMENTS = ("__module__", "__name__", "__qualname__", "__doc__", "__annotate__", "__type_params__")
WRAPPER_UPDATES = ("__dict__",)
_ABSENT = object()


def reduce(function: Callable, iterable: Iterable, /, initial: Any = _ABSENT) -> Any:
    for item in iterable:
        initial = item if initial is _ABSENT else function(initial, item)
    if initial is _ABSENT:
        raise TypeError("reduce() of empty iterable with no initial value")
    return initial


class partial:
    __class_getitem__ = classmethod(type(list[int]))

    def __init__(self, func: Callable, /, *args: Any, **keywords: Any) -> None:
        if not callable(func):
            raise TypeError("the first argument must be callable")
        if type(func) is partial:
            func, args, keywords = func.func, func.args + args, func.keywords | keywords
        self.func, self.args, self.keywords = func, args, keywords

    def __call__(self, /, *args: Any, **keywords: Any) -> Any:
        return self.func(*self.args, *args, **self.keywords | keywords)

    def __get__(self, instance: Any, owner: type | None = None) -> Callable:
        return self if instance is None else type(self.__call__)(self, instance)

    def __repr__(self) -> str:
        parts = [*map(repr, (self.func, *self.args)), *map("%s=%r".__mod__, self.keywords.items())]
        return f"functools.partial({', '.join(parts)})"


def update_wrapper(wrapper: Any, wrapped: Any, assigned: tuple = WRAPPER_ASSIGNMENTS,
                   updated: tuple = WRAPPER_UPDATES) -> Any:
    for name in assigned:
        if hasattr(wrapped, name):
            setattr(wrapper, name, getattr(wrapped, name))
    for name in updated:
        getattr(wrapper, name).update(getattr(wrapped, name, ()))
    wrapper.__wrapped__ = wrapped
    return wrapper


def wraps(wrapped: Any, assigned: tuple = WRAPPER_ASSIGNMENTS, updated: tuple = WRAPPER_UPDATES) -> Callable:
    return lambda wrapper: update_wrapper(wrapper, wrapped, assigned, updated)


def _cached(function: Callable, maxsize: int | None, typed: bool) -> Callable:
    results = {}  # the least recently used first
    hits = misses = 0

    def wrapper(*args: Any, **keywords: Any) -> Any:
        nonlocal hits, misses
        key = (*args, _ABSENT, *keywords.items()) if keywords else args
        if typed:
            key = (*key, *map(type, (*args, *keywords.values())))
        elif len(key) == 1 and type(key[0]) in (int, str):
            key = key[0]  # saves a tuple for each result
        result = results.get(key, _ABSENT)
        if result is _ABSENT:
            misses += 1
            result = results[key] = function(*args, **keywords)
            if maxsize is not None and len(results) > maxsize:
                del results[next(iter(results))]
        else:
            hits += 1
            if maxsize:
                results[key] = results.pop(key)
        return result

    def cache_info() -> tuple:
        from collections import namedtuple
        return namedtuple("CacheInfo", "hits misses maxsize currsize")(hits, misses, maxsize, len(results))

    def cache_clear() -> None:
        nonlocal hits, misses
        hits = misses = 0
        results.clear()

    update_wrapper(wrapper, function)
    wrapper.cache_info, wrapper.cache_clear = cache_info, cache_clear
    wrapper.cache_parameters = lambda: {"maxsize": maxsize, "typed": typed}
    return wrapper


def lru_cache(maxsize: Callable | int | None = 128, typed: bool = False) -> Callable:
    if callable(maxsize):
        return _cached(maxsize, 128, typed)
    return lambda function: _cached(function, maxsize and max(maxsize, 0), typed)


def cache(function: Callable, /) -> Callable:
    return _cached(function, None, False)


class cached_property:
    def __init__(self, func: Callable) -> None:
        self.func, self.__doc__ = func, func.__doc__

    def __set_name__(self, owner: type, name: str) -> None:
        self.attrname = name

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        if instance is None:
            return self
        values = vars(instance)
        if self.attrname not in values:
            values[self.attrname] = self.func(instance)
        return values[self.attrname]


# Bit 0 of an index says "or equal", and bit 1 "greater".
_ORDERINGS = ("__lt__", "__le__", "__gt__", "__ge__")


def _derive(known: int, wanted: int) -> Callable:
    def compare(self: Any, other: Any) -> Any:
        result = getattr(type(self), _ORDERINGS[known])(self, other)
        if result is NotImplemented:
            return result
        given = known
        if (given ^ wanted) & 2:
            result, given = not result, given ^ 3
        if given == wanted:
            return result
        return result or self == other if wanted & 1 else result and self != other

    return compare


def total_ordering(cls: type) -> type:
    known = [index for index, name in enumerate(_ORDERINGS)
             if getattr(cls, name) is not getattr(object, name)]
    if not known:
        raise ValueError("must define at least one ordering operation: < > <= >=")
    for index, name in enumerate(_ORDERINGS):
        if index not in known:
            setattr(cls, name, _derive(known[0], index))
    return cls


def cmp_to_key(mycmp: Callable) -> type:
    @total_ordering
    class KeyWrapper:
        def __init__(self, obj: Any) -> None:
            self.obj = obj

        def __lt__(self, other: Any) -> bool:
            return mycmp(self.obj, other.obj) < 0

        def __eq__(self, other: Any) -> bool:
            return mycmp(self.obj, other.obj) == 0

    return KeyWrapper


def singledispatch(func: Callable) -> Callable:
    registry = {object: func}

    def dispatch(cls: type) -> Callable:
        """The nearest base that is registered, or an abstract class that is more specific than that."""
        best = next(filter(registry.__contains__, cls.__mro__))
        for candidate in registry:
            if issubclass(candidate, best) and issubclass(cls, candidate):
                best = candidate
        return registry[best]

    def register(cls: Any, func: Callable | None = None) -> Callable:
        plain = getattr(cls, "__func__", cls)
        if hasattr(plain, "__code__"):
            func, cls = cls, next(iter(plain.__annotations__.values()))
            if type(cls) is str:
                cls = eval(cls, plain.__globals__)
        elif func is None:
            return partial(register, cls)
        for member in getattr(cls, "__args__", (cls,)):
            registry[member or type(None)] = func
        return func

    @wraps(func)
    def wrapper(first: Any, /, *args: Any, **keywords: Any) -> Any:
        return dispatch(first.__class__)(first, *args, **keywords)

    wrapper.register, wrapper.dispatch, wrapper.registry = register, dispatch, registry
    return wrapper


def __getattr__(name: str) -> type:
    if name in ("partialmethod", "singledispatchmethod"):
        import _functools_extras
        return getattr(_functools_extras, name)
    raise AttributeError(f"module 'functools' has no attribute {name!r}")
