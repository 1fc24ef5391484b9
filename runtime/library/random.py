"""Pseudo-random numbers. Each function draws exactly what CPython's does, so a seed gives the same results.

This is not for secrets: an unseeded generator starts from the clock.
"""

import math as _math
from _random import Random as _Twister

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, MutableSequence, Sequence
    from typing import Any

_STATE_FORMAT = "625I"
_STATE_VERSION = 3


def _running_totals(weights: Iterable[float]) -> list[float]:
    totals = list(weights)
    for i in range(1, len(totals)):
        totals[i] += totals[i - 1]
    return totals


def _locate(totals: Sequence[float], target: float) -> int:
    """Return the first place whose total exceeds the target, or else the last place."""
    low, high = 0, len(totals) - 1
    while low < high:
        middle = (low + high) // 2
        if target < totals[middle]:
            high = middle
        else:
            low = middle + 1
    return low


class Random(_Twister):
    gauss_next: float | None = None

    def __init__(self, x: Any = None) -> None:
        self.seed(x)

    def seed(self, a: Any = None) -> None:
        if isinstance(a, str):
            a = a.encode()
        if isinstance(a, (bytes, bytearray)):
            import hashlib
            a = int.from_bytes(a + hashlib.sha512(a).digest())
        elif isinstance(a, float):
            import struct
            a = hash(a) % 256 ** struct.calcsize("P")
        super().seed(a)
        self.gauss_next = None

    def getstate(self) -> tuple[Any, ...]:
        import struct
        return _STATE_VERSION, struct.unpack(_STATE_FORMAT, self), self.gauss_next

    def setstate(self, state: tuple[Any, ...]) -> None:
        import struct
        _, words, self.gauss_next = state
        struct.pack_into(_STATE_FORMAT, self, 0, *words)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (), self.getstate()

    __setstate__ = setstate

    def _randbelow(self, n: int) -> int:
        bits = n.bit_length()
        while (drawn := self.getrandbits(bits)) >= n:
            pass
        return drawn

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        if stop is None and step != 1:
            raise TypeError("Missing a non-None stop argument")
        values = range(start) if stop is None else range(start, stop, step)
        count = -((values.start - values.stop) // values.step)
        if count <= 0:
            given = (start, stop) if step == 1 else (start, stop, step)
            raise ValueError("empty range " + ("for randrange()" if stop is None else f"in randrange{given}"))
        return values[self._randbelow(count)]

    def randint(self, a: int, b: int) -> int:
        ends = range(a, b)  # converts and checks them
        if ends.stop < ends.start:
            raise ValueError(f"empty range in randint({a}, {b})")
        return ends.start + self._randbelow(ends.stop - ends.start + 1)

    def randbytes(self, n: int) -> bytes:
        return self.getrandbits(8 * n).to_bytes(n, "little")

    def choice(self, seq: Sequence[Any]) -> Any:
        if not len(seq):
            raise IndexError("Cannot choose from an empty sequence")
        return seq[self._randbelow(len(seq))]

    def shuffle(self, x: MutableSequence[Any]) -> None:
        for last in range(len(x) - 1, 0, -1):
            other = self._randbelow(last + 1)
            x[last], x[other] = x[other], x[last]

    def sample(self, population: Sequence[Any], k: int, *, counts: Iterable[int] | None = None) -> list[Any]:
        if isinstance(population, dict) or not hasattr(population, "__getitem__"):
            raise TypeError("Population must be a sequence.  For dicts or sets, use sorted(d).")
        size = len(population)
        if counts is not None:
            totals = _running_totals(counts)
            if len(totals) != size:
                raise ValueError("The number of counts does not match the population")
            return [population[_locate(totals, i)] for i in self.sample(range(totals[-1] if size else 0), k)]
        if not 0 <= k <= size:
            raise ValueError("Sample larger than population or is negative")
        # CPython draws from a shrinking pool while that takes it less memory than a set of the places chosen.
        from_pool = size <= 21 + (k > 5) * 4 ** (((3 * k).bit_length() + 1) // 2)
        moved: dict[int, int] = {}
        chosen = []
        while len(chosen) < k:
            left = size - from_pool * len(chosen)
            place = self._randbelow(left)
            if from_pool or place not in moved:
                chosen.append(population[moved.get(place, place)])
                moved[place] = moved.get(left - 1, left - 1)
        return chosen

    def choices(self, population: Sequence[Any], weights: Iterable[float] | None = None, *,
                cum_weights: Sequence[float] | None = None, k: int = 1) -> list[Any]:
        if weights is not None:
            if cum_weights is not None:
                raise TypeError("Cannot specify both weights and cumulative weights")
            cum_weights = _running_totals(weights)
        if cum_weights is None:
            return [population[int(self.random() * len(population))] for _ in range(k)]
        if len(cum_weights) != len(population):
            raise ValueError("The number of weights does not match the population")
        if not 0 < cum_weights[-1] < _math.inf:
            raise ValueError("Total of weights must be greater than zero")
        return [population[_locate(cum_weights, self.random() * cum_weights[-1])] for _ in range(k)]

    def uniform(self, a: float, b: float) -> float:
        return a + (b - a) * self.random()

    def triangular(self, low: float = 0.0, high: float = 1.0, mode: float | None = None) -> float:
        drawn = self.random()
        if mode is not None and low == high:
            return low
        peak = 0.5 if mode is None else (mode - low) / (high - low)
        if drawn > peak:
            return high + (low - high) * _math.sqrt((1 - drawn) * (1 - peak))
        return low + (high - low) * _math.sqrt(drawn * peak)

    def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        """The Box-Muller method, which gives two values at a time."""
        deviation, self.gauss_next = self.gauss_next, None
        if deviation is None:
            angle = self.random() * _math.tau
            radius = _math.sqrt(2 * self.expovariate())
            deviation, self.gauss_next = _math.cos(angle) * radius, _math.sin(angle) * radius
        return mu + deviation * sigma

    def normalvariate(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        """Kinderman and Monahan's ratio of uniforms; the constant is sqrt(8 / e)."""
        while True:
            across, up = self.random() - 0.5, 1 - self.random()
            deviation = 1.7155277699214135 * across / up
            if deviation * deviation / 4 <= -_math.log(up):
                return mu + deviation * sigma

    def lognormvariate(self, mu: float, sigma: float) -> float:
        return _math.exp(self.normalvariate(mu, sigma))

    def expovariate(self, lambd: float = 1.0) -> float:
        return -_math.log(1 - self.random()) / lambd


_shared = Random()


def __getattr__(name: str) -> Any:
    """The module's functions are the methods of one generator, bound only when they are asked for."""
    if name == "__all__":
        return ["Random", *(public for public in dir(Random) if not public.startswith("_"))]
    if name.startswith("_") or not hasattr(Random, name):
        raise AttributeError(f"module 'random' has no attribute {name!r}")
    method = globals()[name] = getattr(_shared, name)
    return method
