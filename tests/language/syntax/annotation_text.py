# needs: full
# With the future import, an annotation is its text, in a normal form.
from __future__ import annotations


def f(a: int, b: "Later", c: dict[str,list[int]]|None = None, *d: *Ts, e: Callable[
    [int, str],  # a comment
    a.b,
] = 1) -> tuple[int, ...]:
    pass


class Record:
    name: Literal["a", -1]
    (hidden): int


print(f.__annotations__)
print(Record.__annotations__)
