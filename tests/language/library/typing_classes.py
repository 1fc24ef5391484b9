# needs: full
# Protocol, NamedTuple and TypedDict.
from typing import NamedTuple, NotRequired, Protocol, SupportsInt, TypedDict, is_typeddict, runtime_checkable


def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


@runtime_checkable
class Named(Protocol):
    name: str

    def greet(self) -> str: ...


class Static(Protocol):
    def run(self): ...


class Person:
    def __init__(self):
        self.name = "Ada"

    def greet(self):
        return "hello"


class Explicit(Static):
    def __init__(self, value):
        self.value = value


print(isinstance(Person(), Named), isinstance(1, Named), Explicit(1).value)
print(isinstance(1.5, SupportsInt), isinstance("", SupportsInt), isinstance(Person(), Explicit))
attempt(Static)
attempt(lambda: isinstance(1, Static))


class Link(NamedTuple):
    """A cell."""
    value: int
    rest: Link | None = None  # noqa: F821

    def total(self):
        return self.value + (self.rest.total() if self.rest else 0)


chain = Link(1, Link(value=2))
print(chain, chain.total(), Link._fields, Link.__doc__, chain._replace(rest=None), Link, Link.__bases__)
print(NamedTuple("Pair", [("a", int), ("b", str)])(1, "x"))


class Movie(TypedDict):
    title: str
    year: NotRequired[int]


class Rated(Movie, total=False):
    stars: int


print(Rated(title="x"), type(Movie()), sorted(Rated.__optional_keys__), Rated.__required_keys__)
print(Rated.__annotations__, Rated.__total__, is_typeddict(Rated), TypedDict("D", {"a": int})(a=1))
attempt(lambda: isinstance({}, Movie))
