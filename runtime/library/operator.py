"""Python's operators as functions. Most are compiled on first use, to keep the heap small."""

from _operator import attrgetter, eq, ge, gt, index, itemgetter, le, lt, methodcaller, ne  # noqa: F401

if False:  # for the annotations alone
    from typing import Any

# Every object has the comparison methods, so __getattr__ would never be asked for them.
__lt__, __le__, __eq__, __ne__, __gt__, __ge__, __index__ = lt, le, eq, ne, gt, ge, index

# Each name is followed by its symbol.
_ARITHMETIC = ("add +,sub -,mul *,truediv /,floordiv //,mod %,pow **,lshift <<,rshift >>,and_ &,or_ |,xor ^,"
               "matmul @,concat +")
_IDENTITY = "is_ is,is_not is not"
_UNARY = "neg -,pos +,invert ~,inv ~,not_ not,truth bool,abs abs,is_none None is,is_not_none None is not"


def _pairs(table: str) -> Any:
    return (entry.split(" ", 1) for entry in table.split(","))


def _definitions() -> Any:
    """Each name, and what follows it in its definition."""
    for name, symbol in _pairs(f"{_ARITHMETIC},{_IDENTITY}"):
        yield name, f"(a,b):return a {symbol} b"
    for name, symbol in _pairs(_ARITHMETIC):
        yield "i" + name.rstrip("_"), f"(a,b):a{symbol}=b;return a"
    for name, symbol in _pairs(_UNARY):
        yield name, f"(a):return {symbol}(a)"
    yield "contains", "(a,b):return b in a"
    yield "getitem", "(a,b):return a[b]"
    yield "setitem", "(a,b,c):a[b]=c"
    yield "delitem", "(a,b):del a[b]"
    yield "call", "(a,/,*b,**c):return a(*b,**c)"
    yield "countOf", "(a,b):return list(a).count(b)"
    yield "indexOf", "(a,b):return list(a).index(b)"


def length_hint(obj: Any, default: int = 0, /) -> int:
    if hasattr(type(obj), "__len__"):
        return len(obj)
    hint = obj.__length_hint__() if hasattr(type(obj), "__length_hint__") else default
    return default if hint is NotImplemented else hint


def __getattr__(name: str) -> Any:
    if name == "__all__":
        ready = "attrgetter eq ge gt index itemgetter le length_hint lt methodcaller ne"
        return [*dict(_definitions()), *ready.split()]
    for known, definition in _definitions():
        if name in (known, f"__{known.rstrip('_')}__"):
            made = {}
            exec(f"def {known}{definition}", {"__name__": __name__}, made)
            # Like a built-in function, it must not become a method when it is stored in a class.
            return globals().setdefault(name, globals().setdefault(known, staticmethod(made[known])))
    raise AttributeError(f"module 'operator' has no attribute {name!r}")
