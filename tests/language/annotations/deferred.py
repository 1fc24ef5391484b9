# needs: full
import sys

early: "text" = 1  # noqa: F821
if not early:
    skipped: int
else:
    reached: str
print(sys.modules[__name__].__annotate__(1))


def f(a: int, /, b: print("evaluated") = 1, *c: str, d: float, **e: bytes) -> Later:  # noqa: F821
    local: missing = 1  # noqa: F821
    return local


class Later:
    first: Alias  # noqa: F821
    __private: int = 2
    Alias = list
    for _ in "a":
        looped: bytes
    if not Alias:
        skipped: int

    def method(self, x: Alias) -> int:
        pass


print(f(1, d=2), f.__annotations__)
print(Later.__annotations__, Later.method.__annotations__)
try:
    f.__annotate__(3)
except NotImplementedError:
    print("other formats are refused")


def enclosing(kind):
    class Inner:
        value: kind

    return Inner


print(enclosing(set).__annotations__)
