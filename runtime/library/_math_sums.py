"""The functions of math that add up many terms. Sums of floats are kept exactly, and rounded once."""

from math import frexp, hypot, isfinite, isinf, isnan, ldexp

if False:  # for the annotations alone
    from typing import Any, Iterable


class _Sum:
    """total / 2**shift, beside the plain sum of the terms that have an infinity or a NaN."""

    total = shift = non_finite = 0

    def add(self, first: float, second: float) -> None:
        if not (isfinite(first) and isfinite(second)):
            self.non_finite += first * second
            return
        (first, exponent), (second, other) = frexp(first), frexp(second)
        gap = 106 - exponent - other - self.shift
        if gap > 0:
            self.total <<= gap
            self.shift += gap
        self.total += int(ldexp(first, 53)) * int(ldexp(second, 53)) << max(-gap, 0)

    def rounded(self, complaint: str) -> float:
        if self.non_finite:
            return self.non_finite
        try:
            return self.total / (1 << self.shift)
        except OverflowError:
            raise OverflowError(complaint) from None


def _real(value: Any) -> float:
    return ldexp(value, 0)


def _pairs(first: Iterable, second: Iterable, complaint: str) -> Iterable:
    first, second = tuple(first), tuple(second)
    if len(first) != len(second):
        raise ValueError(complaint)
    return zip(first, second)


def fsum(values: Iterable, /) -> float:
    exact, infinities = _Sum(), 0
    for value in map(_real, values):
        exact.add(value, 1)
        if isinf(value):
            infinities += value
        elif abs(value) > 1e290:
            exact.rounded("intermediate overflow in fsum")
    if isnan(infinities):
        raise ValueError("-inf + inf in fsum")
    return exact.rounded("intermediate overflow in fsum")


def fma(x: float, y: float, z: float, /) -> float:
    x, y, z = map(_real, (x, y, z))
    exact = _Sum()
    exact.add(x, y)
    exact.add(z, 1)
    if isnan(exact.non_finite) and not any(map(isnan, (x, y, z))):
        raise ValueError("invalid operation in fma")
    return exact.rounded("overflow in fma") if exact.total or exact.non_finite else x * y + z  # zero's sign


def sumprod(p: Iterable, q: Iterable, /) -> Any:
    total, exact, plain = 0, _Sum(), None
    for first, second in _pairs(p, q, "Inputs are not the same length"):
        if float in (kinds := {type(first), type(second)}) and kinds <= {float, int, bool}:
            exact.add(first, second)
            plain = (plain or 0) + first * second
        else:
            total = total + first * second
    if plain is None:
        return total
    return total + (exact.rounded("overflow in sumprod") if isfinite(plain) else plain)


def dist(p: Iterable, q: Iterable, /) -> float:
    pairs = _pairs(p, q, "both points must have the same number of dimensions")
    return hypot(*[_real(first) - _real(second) for first, second in pairs])
