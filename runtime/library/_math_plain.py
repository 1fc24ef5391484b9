"""The functions of math that are rare enough to be in Python, besides the sums."""

from _operator import index
from math import copysign, factorial, fmod, gcd, isfinite, isinf, isnan, ldexp

if False:  # for the annotations alone
    from typing import Any, Iterable


def _natural(value: Any, complaint: str) -> int:
    if index(value) < 0:
        raise ValueError(complaint)
    return index(value)


def prod(values: Iterable, /, *, start: Any = 1) -> Any:
    for value in values:
        start = start * value
    return start


def lcm(*values: int) -> int:
    result = 1
    for value in map(index, values):
        result = result and abs(result // gcd(result, value) * value)
    return result


def isqrt(value: int, /) -> int:
    """Newton's method, which from above falls until it reaches the floor of the root."""
    value = _natural(value, "isqrt() argument must be nonnegative")
    root = 1 << (value.bit_length() + 1 >> 1)
    while root * root > value:
        root = root + value // root >> 1
    return root


def _choices(n: int, k: int, ordered: bool) -> int:
    n, k = _natural(n, "n must be a non-negative integer"), _natural(k, "k must be a non-negative integer")
    result = int(k <= n)
    k = result and (k if ordered else min(k, n - k))
    1 << k  # there are about that many at least, so what cannot fit is refused at once
    for step in range(k):
        result = result * (n - step) // (1 if ordered else step + 1)
    return result


def comb(n: int, k: int, /) -> int:
    return _choices(n, k, False)


def perm(n: int, k: int | None = None, /) -> int:
    return factorial(n) if k is None else _choices(n, k, True)


def isclose(a: float, b: float, *, rel_tol: float = 1e-9, abs_tol: float = 0) -> bool:
    a, b, rel_tol, abs_tol = [ldexp(value, 0) for value in (a, b, rel_tol, abs_tol)]
    if rel_tol < 0 or abs_tol < 0:
        raise ValueError("tolerances must be non-negative")
    return a == b or isfinite(a) and isfinite(b) and abs(a - b) <= max(abs_tol, rel_tol * max(abs(a), abs(b)))


def remainder(x: float, y: float, /) -> float:
    rest, y = abs(fmod(x, y)), abs(ldexp(y, 0))
    if isinf(y) or isnan(rest):
        return fmod(x, y)
    overshoots = rest > y - rest or rest == y - rest and abs(fmod(x, 2 * y)) >= y
    return copysign(1, x) * (rest - y if overshoots else rest)


def nextafter(x: float, y: float, /, *, steps: int | None = None) -> float:
    from struct import pack, unpack
    x, y = ldexp(x, 0), ldexp(y, 0)
    steps = 1 if steps is None else _natural(steps, "steps must be a non-negative integer")
    if isnan(x) or not steps:
        return x
    # The bits of a magnitude number the floats in order.
    start, end = [unpack("q", pack("d", abs(value)))[0] * (-1 if value < 0 else 1) for value in (x, y)]
    if isnan(y) or steps > abs(end - start):
        return y
    rank = start + steps if start < end else start - steps
    return copysign(unpack("d", pack("q", abs(rank)))[0], rank or start)
