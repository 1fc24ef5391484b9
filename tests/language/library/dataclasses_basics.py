# needs: full
# The methods that dataclass makes, and its options.
import copy
from dataclasses import (KW_ONLY, InitVar, asdict, astuple, dataclass, field, fields, is_dataclass,
                         make_dataclass, replace)
from typing import ClassVar


def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


@dataclass(order=True, frozen=True)
class Point:
    x: int
    y: int = 0


@dataclass
class Node:
    count: ClassVar[int] = 0
    where: Point
    children: list[Node] = field(default_factory=list)  # noqa: F821
    scale: InitVar[int] = 1
    size: int = field(init=False, compare=False)
    _: KW_ONLY
    secret: str = field(default="", repr=False, metadata={"unit": "m"})

    def __post_init__(self, scale):
        self.size = self.where.x * scale


@dataclass(slots=True)
class Base:
    a: int = 1

    def describe(self):
        return "base"


@dataclass(slots=True, unsafe_hash=True)
class Derived(Base):
    b: "ClassVar[int]" = 2
    c: float = 0.5

    def describe(self):
        return super().describe() + "+"


point = Point(1)
print(point, point == Point(1, 0), point < Point(1, 2), point == (1, 0), len({point, Point(1)}), Point.y)
attempt(lambda: setattr(point, "x", 2))
attempt(lambda: delattr(point, "y"))
attempt(lambda: point < 1)
attempt(lambda: Point())
node = Node(point, [Node(Point(2), scale=3)], secret="s")
print(node, Node.__match_args__, [item.name for item in fields(node)], fields(Node)[-1].metadata["unit"])
print(asdict(node), astuple(point), replace(point, y=5), copy.replace(point, x=2))
odd = Point(float("nan"))
print(copy.deepcopy(node) == node, odd == odd, odd == Point(odd.x))
node.children[:] = [node]
print(node, is_dataclass(Node), is_dataclass(node), is_dataclass(1))
attempt(lambda: hash(node))
match point:
    case Point(x, y):
        print(x, y)
item = Derived(c=2)
print(item, item.describe(), hasattr(item, "__dict__"), hash(item) == hash((1, 2)), copy.copy(item))
print(make_dataclass("Made", ["a", ("b", int, field(default=3))])(1))
attempt(lambda: make_dataclass("X", [("a", list, [])]))
attempt(lambda: make_dataclass("X", [("a", int, 1), "b"]))
attempt(lambda: make_dataclass("X", [], bases=(Point,)))
attempt(lambda: make_dataclass("X", [], namespace={"a": field()}))
attempt(lambda: asdict(Point))
attempt(lambda: fields(1))
attempt(lambda: field(default=1, default_factory=int))


def local():
    @dataclass
    class Tree:
        left: Tree | None = None  # noqa: F821
    return Tree(Tree())


print(local())
