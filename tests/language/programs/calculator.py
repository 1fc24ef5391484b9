# needs: full
"""A small expression language: tokens, a parser, a simplifier and an evaluator."""

from __future__ import annotations

import math
import operator
import re
from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from enum import Enum, IntEnum, auto, unique
from functools import singledispatch
from typing import ClassVar, Final, NamedTuple, NoReturn, assert_never

__all__ = ["parse", "evaluate"]


@unique
class Kind(Enum):
    NUMBER = r"\d+(?:\.\d*)?(?:e[-+]?\d+)?"
    KEYWORD = r"\b(?:let|in)\b"
    NAME = r"[^\W\d]\w*"
    SYMBOL = r"\*\*|[-+*/(),=]"
    SPACE = r"\s+"
    END = r"$"


class Precedence(IntEnum):
    LOWEST = 0
    SUM = auto()
    PRODUCT = auto()
    SIGN = auto()
    POWER = auto()


class Token(NamedTuple):
    """One word of the source."""

    kind: Kind
    text: str
    column: int = 0

    def __str__(self) -> str:
        return f"{self.kind.name.lower()} {self.text!r}"


class ParseError(ValueError):
    def __init__(self, message: str, *, column: int) -> None:
        super().__init__(f"column {column}: {message}")
        self.column = column


SCANNER: Final = re.compile("|".join(f"(?P<{kind.name}>{kind.value})" for kind in Kind), re.IGNORECASE)


def tokenize(source: str) -> Iterator[Token]:
    position = 0
    while found := SCANNER.match(source, position):
        if (kind := Kind[found.lastgroup]) is not Kind.SPACE:
            yield Token(kind, found.group(), position + 1)
        position = found.end()
    raise ParseError(f"stray {source[position]!r}", column=position + 1)


@dataclass(frozen=True, slots=True)
class Binary:
    OPERATIONS: ClassVar[Mapping[str, tuple[Precedence, Callable[[float, float], float]]]] = {
        "+": (Precedence.SUM, operator.add),
        "-": (Precedence.SUM, operator.sub),
        "*": (Precedence.PRODUCT, operator.mul),
        "/": (Precedence.PRODUCT, operator.truediv),
        "**": (Precedence.POWER, pow),
    }
    symbol: str
    left: Node
    right: Node


@dataclass(frozen=True)
class Call:
    name: str
    arguments: tuple[Node, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Let:
    name: str
    value: Node
    body: Node = field(repr=False)


type Node = float | str | Binary | Call | Let


class Parser:
    def __init__(self, source: str) -> None:
        self.__tokens = tokenize(source)
        self.token = next(self.__tokens)

    def advance(self) -> Token:
        taken, self.token = self.token, next(self.__tokens)
        return taken

    def fail(self, wanted: str) -> NoReturn:
        raise ParseError(f"expected {wanted}, found {self.token}", column=self.token.column)

    def expect(self, text: str) -> None:
        if self.token.text != text:
            self.fail(repr(text))
        self.advance()

    @contextmanager
    def brackets(self) -> Iterator[None]:
        opened = self.advance()
        try:
            yield
            self.expect(")")
        except ParseError as error:
            error.add_note(f"in the bracket at column {opened.column}")
            raise

    def atom(self) -> Node:
        match self.token:
            case Token(Kind.NUMBER):
                return float(self.advance().text)
            case Token(text="-"):
                self.advance()
                return Binary("-", 0.0, self.expression(Precedence.SIGN))
            case Token(_, "("):
                with self.brackets():
                    return self.expression()
            case (Kind.KEYWORD, "let", _):
                self.advance()
                name = self.advance().text
                self.expect("=")
                value = self.expression()
                self.expect("in")
                return Let(name=name, value=value, body=self.expression())
            case Token(Kind.NAME, name):
                self.advance()
                if self.token.text != "(":
                    return name
                with self.brackets():
                    arguments = [self.expression()]
                    while self.token.text == "," and self.advance():
                        arguments.append(self.expression())
                return Call(name, (*arguments,))
        self.fail("a value")

    def expression(self, floor: int = Precedence.LOWEST) -> Node:
        left = self.atom()
        while (level := Binary.OPERATIONS.get(self.token.text, (0,))[0]) > floor:
            symbol = self.advance().text
            left = Binary(symbol, left, self.expression(level - (level is Precedence.POWER)))
        return left


def parse(source: str) -> Node:
    parser = Parser(source)
    tree = parser.expression()
    if parser.token.kind != Kind.END:
        parser.fail("the end")
    return tree


def evaluate(node: Node, scope: ChainMap[str, float]) -> float:
    match node:
        case float():
            return node
        case str(name):
            try:
                return scope[name]
            except KeyError:
                raise NameError(name) from None
        case Binary(symbol, left, right):
            return node.OPERATIONS[symbol][1](evaluate(left, scope), evaluate(right, scope))
        case Call(name, [*arguments]):
            return getattr(math, name)(*(evaluate(argument, scope) for argument in arguments))
        case Let(name=name, value=value):
            return evaluate(node.body, scope.new_child({name: evaluate(value, scope)}))
        case _:
            assert_never(node)


@singledispatch
def simplify(node: object) -> Node:
    return node


@simplify.register
def _(node: Binary) -> Node:
    match node := replace(node, left=simplify(node.left), right=simplify(node.right)):
        case Binary("*", 1, other) | Binary("*" | "/", other, 1) | Binary("+", other, 0):
            return other
        case Binary(_, float(), float()):
            with suppress(ArithmeticError):
                return evaluate(node, ChainMap())
    return node


def main() -> None:
    scope = ChainMap({"π": math.pi, "größe": 2.5})
    for source in ("1 + 2 * 3", "-2 ** 3 ** 2", "let r = größe * 1 in π * r ** 2", "hypot(3, 4) + 0", "1 / (2 - 2)",
                   "(1 + (2 *", "x * (3 - 2)", "2 $ 3", "sqrt(-1)", "1e308 ** 2", "nothing(1)", "1 2"):
        print(f"{source:·<36}", end=" ")
        try:
            print(tree := simplify(parse(source)), f"= {evaluate(tree, scope):,.4f}")
        except ParseError as error:
            print(error, *getattr(error, "__notes__", ()), sep="; ")
        except (ArithmeticError, NameError, ValueError, AttributeError) as error:
            print(type(error).__name__, error.__cause__)
    print(parse("a + 1") in {parse("(a) + 1.")}, Precedence(2), f"{Precedence.SUM!r}", Token.__doc__)


if __name__ == "__main__":
    main()
