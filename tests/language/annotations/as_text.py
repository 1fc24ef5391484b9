# needs: full
from __future__ import annotations

top: list[int] = []


class Record:
    name: str
    size: int | None = None


def f(a: Record, *b: dict[str, int]) -> None:
    pass


print(globals()["__annotations__"], Record.__annotations__, f.__annotations__)
