# needs: full, room
"""Frames sensor readings, sends them over a noisy link, and reports on what arrives."""

import binascii
import copy
import functools
import heapq
import io
import itertools
import json
import random
import struct
import sys
from abc import ABC, abstractmethod
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, redirect_stdout
from dataclasses import asdict, dataclass, field
from enum import IntFlag, StrEnum, auto
from operator import attrgetter
from string import Template
from typing import Any, Literal, Optional, Protocol, Self, TypedDict, override, runtime_checkable


class Sensor(StrEnum):
    TEMPERATURE = auto()
    HUMIDITY = auto()
    PRESSURE = auto()


class Status(IntFlag):
    OK = 0
    LOW_BATTERY = auto()
    STALE = auto()


class Limits(TypedDict, total=False):
    low: float
    high: float


@runtime_checkable
class Packable(Protocol):
    def pack(self) -> bytes: ...


@dataclass(order=True)
class Reading:
    """One measurement. Readings sort by time."""

    LAYOUT = struct.Struct("<HBBf")

    time: int
    sensor: Sensor = field(compare=False)
    value: float = field(compare=False, metadata={"digits": 2})
    status: Status = field(default=Status.OK, compare=False)

    def __post_init__(self) -> None:
        self.value = round(self.value, 2)

    def pack(self) -> bytes:
        body = self.LAYOUT.pack(self.time, list(Sensor).index(self.sensor), self.status, self.value)
        return body + binascii.crc32(body).to_bytes(4, "little")

    @classmethod
    def unpack(cls, frame: memoryview, /) -> Self:
        if binascii.crc32(frame[:-4]) != int.from_bytes(frame[-4:], byteorder="little"):
            raise ValueError(f"bad frame {frame[:4].hex(':')}")
        time, sensor, status, value = cls.LAYOUT.unpack_from(frame)
        return cls(time, list(Sensor)[sensor], value, Status(status))


class Window[T](Sequence[T]):
    """The last few items."""

    def __init__(self, size: int) -> None:
        self._items: deque[T] = deque(maxlen=size)

    def __iadd__(self, item: T) -> Self:
        self._items.append(item)
        return self

    def __getitem__(self, index: int) -> T:
        return self._items[index]

    def __len__(self) -> int:
        return len(self._items)


class Filter(ABC):
    registry: dict[str, type[Filter]] = {}

    def __init_subclass__(cls, /, name: Optional[str] = None, **options: Any) -> None:
        super().__init_subclass__(**options)
        Filter.registry[name or cls.__name__.casefold()] = cls

    def __init__(self, size: int = 3) -> None:
        self.window = Window[float](size)

    def __call__(self, value: float) -> float:
        self.window += value
        return self.reduce()

    @abstractmethod
    def reduce(self) -> float:
        """The filtered value."""


class Mean(Filter):
    @override
    def reduce(self) -> float:
        return sum(self.window) / len(self.window)


class Middle(Filter, name="median"):
    @override
    def reduce(self) -> float:
        return sorted(self.window)[len(self.window) // 2]


def counted[**P, R](function: Callable[P, R]) -> Callable[P, R]:
    @functools.wraps(function)
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> R:
        wrapper.calls += 1
        return function(*args, **kwargs)

    wrapper.calls = 0
    return wrapper


@counted
def verdict(value: float, limits: Limits) -> Literal["low", "high", "ok"]:
    """Compare a value with its limits."""
    match limits:
        case {"low": low} if value < low:
            return "low"
        case {"high": high, **_others} if value > high:
            return "high"
    return "ok"


def measure(sensor: Sensor, period: int, chance: random.Random) -> Iterator[Reading]:
    for time in itertools.count(step=period):
        status, = chance.choices([Status.OK, Status.STALE, ~Status.OK], weights=(8, 1, 1))
        yield Reading(time, sensor, chance.gauss(10 * period, sigma=4), status)


def transmit(items: Iterable[Packable], chance: random.Random) -> bytearray:
    with io.BytesIO() as link:
        link.writelines(item.pack() for item in items)
        received = bytearray(link.getvalue())
    for place in chance.sample(range(len(received)), k=3):
        received[place] ^= 0x10
    return received


def receive(data: bytearray, into: list[Reading]) -> None:
    errors, size = [], Reading.LAYOUT.size + 4
    for start in range(0, len(data), size):
        try:
            into.append(Reading.unpack(memoryview(data)[start:start + size]))
        except ValueError as error:
            errors.append(error)
    if errors:
        raise ExceptionGroup("frames were lost", errors)


def main(argv: list[str] | None = None) -> int:
    chance = random.Random(7)
    settings = json.loads('{"temperature": {"low": 18, "high": 23.5}, "humidity": {"high": 3e1}}')
    limits: defaultdict[str, Limits] = defaultdict(Limits, copy.deepcopy(settings))
    sources = [measure(sensor, period, chance) for period, sensor in enumerate(Sensor, start=2)]
    readings: list[Reading] = []
    try:
        receive(transmit(itertools.islice(heapq.merge(*sources), 30), chance), into=readings)
    except* ValueError as lost:
        print(lost, *lost.exceptions, sep="\n  ")

    heading = Template("$sensor: ${count} readings, $$0 each")
    with ExitStack() as stack:
        stack.callback(print, "report made", file=sys.stdout)
        report = stack.enter_context(redirect_stdout(io.StringIO()))
        for sensor, group in itertools.groupby(sorted(readings, key=attrgetter("sensor")), attrgetter("sensor")):
            values = [reading.value for reading in group]
            print(heading.substitute(sensor=sensor.title(), count=len(values)).center(50, "="))
            for name, kind in Filter.registry.items():
                smooth = list(map(kind(), values))
                step = max(abs(b - a) for a, b in itertools.pairwise(smooth))
                verdicts = Counter(verdict(value, limits[sensor]) for value in smooth)
                print(f"{name:>8} {step=:6.2f} {verdicts['ok'] / verdicts.total():4.0%}", verdicts.most_common(2))
    print(report.getvalue().rstrip())
    flagged = [reading for reading in readings if Status.STALE in reading.status]
    print(json.dumps({"flagged": flagged[:1], "limits": limits}, default=asdict, indent=1, sort_keys=True))
    print(max(readings), isinstance(readings[0], Packable), verdict.__name__, verdict.calls, verdict.__doc__)
    try:
        Filter()
    except TypeError as error:
        print(error)
    return 0


if __name__ == "__main__":
    sys.exit(main())
