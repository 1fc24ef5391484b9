"""Functions of complex numbers, by the textbook formulas.

The last digit may differ from CPython's, and so may the results for infinities, NaNs and extreme magnitudes.
"""

import math as _math
from math import e, inf, nan, pi, tau  # noqa: F401

infj, nanj = complex(0, inf), complex(0, nan)


def _parts(z: complex) -> tuple[float, float]:
    if isinstance(z, str):
        raise TypeError("must be real number, not str")
    z = complex(z)
    return z.real, z.imag


def _turn(z: complex, way: int) -> complex:
    """z times i or -i. Unlike a product, this keeps the sign of a zero, which picks the side of a cut."""
    x, y = _parts(z)
    return complex(-way * y, way * x)


def phase(z: complex) -> float:
    return _math.atan2(*_parts(z)[::-1])


def polar(z: complex) -> tuple[float, float]:
    return _math.hypot(*_parts(z)), phase(z)


def rect(r: float, phi: float) -> complex:
    return complex(r * _math.cos(phi), r * _math.sin(phi))


def exp(z: complex) -> complex:
    x, y = _parts(z)
    return rect(_math.exp(x), y)


def log(z: complex, base: complex | None = None) -> complex:
    size, angle = polar(z)
    if not size:
        raise ValueError("math domain error")
    z = complex(_math.log(size), angle)
    return z if base is None else z / log(base)


def log10(z: complex) -> complex:
    return log(z) / _math.log(10)


def sqrt(z: complex) -> complex:
    x, y = _parts(z)
    larger = _math.sqrt(abs(x) / 2 + _math.hypot(x, y) / 2)
    smaller = larger and abs(y) / (2 * larger)
    if x < 0:
        larger, smaller = smaller, larger
    return complex(larger, _math.copysign(smaller, y))


def sinh(z: complex) -> complex:
    x, y = _parts(z)
    return complex(_math.sinh(x) * _math.cos(y), _math.cosh(x) * _math.sin(y))


def cosh(z: complex) -> complex:
    x, y = _parts(z)
    return complex(_math.cosh(x) * _math.cos(y), _math.sinh(x) * _math.sin(y))


def tanh(z: complex) -> complex:
    x, y = _parts(z)
    along, across = _math.tanh(x), _math.tan(y)
    scale = 1 + (along * across) ** 2
    return complex(along * (1 + across * across) / scale, across / scale / _math.cosh(x) ** 2)


def sin(z: complex) -> complex:
    return _turn(sinh(_turn(z, 1)), -1)


def cos(z: complex) -> complex:
    return cosh(_turn(z, 1))


def tan(z: complex) -> complex:
    return _turn(tanh(_turn(z, 1)), -1)


def isfinite(z: complex) -> bool:
    return all(map(_math.isfinite, _parts(z)))


def isinf(z: complex) -> bool:
    return any(map(_math.isinf, _parts(z)))


def isnan(z: complex) -> bool:
    return any(map(_math.isnan, _parts(z)))


def isclose(a: complex, b: complex, *, rel_tol: float = 1e-9, abs_tol: float = 0.0) -> bool:
    return a == b or isfinite(a - b) and abs(a - b) <= max(rel_tol * max(abs(a), abs(b)), abs_tol)
