"""Make valid programs from seeds, to be compared with CPython: `python3 -m tools.random_programs SEED`.

A program always ends, and prints the same on CPython 3.11 and later: it shows no message or address. It has
functions, generators, closures and classes, all with the same few variables, which each scope makes local,
global or nonlocal at random.
"""

import sys
from collections.abc import Iterable
from pathlib import Path
from random import Random
from typing import NamedTuple

from tools.board import ROOT
from tools.random_expressions import Expressions

PRELUDE = ROOT / "tests/fuzz/prelude.py"
FIRST_VALUES = {
    "a": "<LITERAL>", "b": "<LITERAL>", "c": "<LITERAL>", "p": "<LITERAL>", "x": "<REAL>", "y": "<REAL>",
    "o": "Mortal()", "u": "None", "box": "Heir(<LITERAL>)", "items": "[<LITERAL>, <LITERAL>, 255, 256]",
    "table": "{0: <LITERAL>, 1: 256, 'key': 2147483647, 2 ** 64: 0}",
}
SHOW_ALL = "show((a, b, c), (x, y, o, u), box.number, items, table)"
PARAMETERS = ["a, b, o=None", "a, b=<LITERAL>, o=None", "a, /, b, o=None, *rest",
              "a, b=1, o=None, *, key=1, **others"]

SIMPLE = [
    *["<INT_PLACE> = <int>", "<INT_PLACE> <OPERATOR>= <int>", "show(<any>, <any>)"] * 4,
    *["<OBJECT_PLACE> = <object>", "<F> = <float>", "<F> <REAL_OPERATOR>= <float>", SHOW_ALL] * 2,
    "<INT_PLACE> *= <FACTOR>", "<INT_PLACE> <<= <SHIFT>", "<INT_PLACE> >>= <SHIFT>", "p = <LITERAL>",
    "<I> = <I>", "<F> = <F>", "<I> += 1", "<I> -= 1", "<I> = <INT_PLACE> = <int>", "<any>", "<call>",
    "<TWO_PLACES> = <int>, <int>", "a, b, c = <ints>", "<TWO_PLACES> = <I>, <I>", "o, u = u, o",
    "<I>, *spare = <ints>", "*spare, <INT_PLACE>, <I> = <ints>", "<I>, <O> = first((<int>, <object>))",
    "(<I>, <F>), <OBJECT_PLACE> = (<int>, <float>), <object>", "u, o = [<object>, <object>]",
    "items[1:3] = <int>, <int>", "items = [*<ints>, 1, 2, 3, 4][:4]", "box = Mortal(<int>)",
    "Mortal(<int>).number += <int>", "note(items)[note(<INDEX>)] -= <int>", "Mortal.shared = <int>",
    "del <O>; show(); o = u = None", "vars(box)['number'] = <int>", "assert <test>, <any>",
]
LOOPS = ["for <INT_PLACE> in <ints>:", "for p in (<LITERAL>, <LITERAL>, <LITERAL>):", "for <I> in <ints>:",
         "for <I>, <I> in enumerate(<ints>, <int>):", "for <O> in [<object>, <object>]:",
         "for <I>, <O> in zip(<ints>, counting(<object>, <object>)):"]
WITHS = ["with Guard(1):", "with Guard(<int> & 1) as <OBJECT_PLACE>:", "with Guard(1) as <O>, Guard(0):"]
HANDLERS = ["except <ERROR>:", "except (ArithmeticError, LookupError):", "except <ERROR> as error:"]
CLASS_STATEMENTS = ["<I> = <plain_int>", "<F> = <plain_float>", "show(<plain_any>)"]
YIELDS = ["yield <any>", "<I> = (yield <int>) or <int>", "show(<any>, (yield), <any>)", "yield from <ints>",
          "<I> += (yield <I>) or 1"]


class Place(NamedTuple):
    """What a statement may do where it stands."""
    depth: int
    scope: str = "module"  # or "function" or "generator"
    in_loop: bool = False


def indented(lines: Iterable[str]) -> list[str]:
    return ["    " + line for line in lines]


def reporting(lines: list[str]) -> list[str]:
    return ["try:", *indented(lines), "except Exception as error:",
            "    show(type(error).__name__, type(error.__context__).__name__)"]


class Program(Expressions):
    def __init__(self, seed: int) -> None:
        super().__init__(Random(seed))
        self.names_made = 0
        self.generators: list[str] = []
        self.declared_global: list[str] = []  # by the function that is being written

    def new_name(self, stem: str) -> str:
        self.names_made += 1
        return f"{stem}{self.names_made}"

    def one_of(self, templates: list[str]) -> str:
        return self.fill(self.random.choice(templates), self.random.randint(1, 3))

    def block(self, place: Place, most: int = 3) -> list[str]:
        inner = place._replace(depth=place.depth - 1)
        return indented(line for _ in range(self.random.randint(1, most)) for line in self.statement(inner))

    def perhaps(self, heading: str, place: Place) -> list[str]:
        return [self.fill(heading), *self.block(place, 2)] if self.random.random() < 0.35 else []

    def statement(self, place: Place) -> list[str]:
        makers = [self.simple] * 10 + [self.jump, self.use_generator]
        if place.depth > 0:
            makers += [self.branch, self.for_loop, self.while_loop, self.attempt, self.with_block] * 2
            makers += [self.closure, self.class_body]
        return self.random.choice(makers)(place)

    def simple(self, place: Place) -> list[str]:
        return [self.one_of(YIELDS if place.scope == "generator" and self.random.random() < 0.3 else SIMPLE)]

    def jump(self, place: Place) -> list[str]:
        jumps = ["raise <ERROR>(<any>)", "raise <ERROR> from None", "raise"]
        jumps += ["break", "continue"] * 3 * place.in_loop
        jumps += ["return <int>", "return <I>"] * (place.scope != "module")
        return [self.fill("if <test>:"), *indented([self.one_of(jumps)])]

    def use_generator(self, place: Place) -> list[str]:
        if not self.generators:
            return self.simple(place)
        actions = "".join(self.random.choices("nnnsstc", k=4))
        generator = self.random.choice(self.generators) + self.fill("(<int>, <int>)")
        if place.scope == "generator":
            return [f"show((yield from {generator}))"]
        return [f"drive({generator}, 'n{actions}')"]

    def branch(self, place: Place) -> list[str]:
        return [self.one_of(["if <test>:"]), *self.block(place), *self.perhaps("elif <test>:", place),
                *self.perhaps("else:", place)]

    def for_loop(self, place: Place) -> list[str]:
        return [self.one_of(LOOPS), *self.block(place._replace(in_loop=True)), *self.perhaps("else:", place)]

    def while_loop(self, place: Place) -> list[str]:
        counter = self.new_name("turn")
        return [f"{counter} = 0", self.one_of([f"while {counter} < 3:", f"while {counter} < 3 and <test>:"]),
                f"    {counter} += 1", *self.block(place._replace(in_loop=True)),
                *self.perhaps("else:", place)]

    def attempt(self, place: Place) -> list[str]:
        lines = ["try:", *self.block(place)]
        if self.random.random() < 0.4:
            return [*lines, "finally:", *self.block(place, 2)]
        return [*lines, *self.perhaps(self.random.choice(HANDLERS), place), "except Exception:",
                *self.block(place, 2), *self.perhaps("else:", place), *self.perhaps("finally:", place)]

    def with_block(self, place: Place) -> list[str]:
        return [self.one_of(WITHS), *self.block(place)]

    def closure(self, place: Place) -> list[str]:
        name = self.new_name("inner")
        lines = self.definition(name, Place(place.depth - 1, "function"), place.scope != "module")
        return [*lines, self.fill(f"show({name}(<int>, <int>))")]

    def class_body(self, place: Place) -> list[str]:
        body = [self.one_of(CLASS_STATEMENTS) for _ in range(3)]
        return [f"class {self.new_name('Class')}:", *indented(body)]

    def first_values(self, names: Iterable[str]) -> list[str]:
        return [self.fill(f"{name} = {FIRST_VALUES[name]}") for name in names]

    def definition(self, name: str, place: Place, is_nested: bool = False) -> list[str]:
        """A function that has all its variables, so that one inside it can make any of them nonlocal."""
        others = [name for name in FIRST_VALUES if name not in ("a", "b", "o")]
        shared = self.random.sample(others, self.random.randint(0, 6 if is_nested else 2))
        outer_globals = self.declared_global
        if is_nested:
            self.declared_global = [name for name in shared if name in outer_globals]
        else:
            self.declared_global = shared
        body = [f"{'global' if name in self.declared_global else 'nonlocal'} {name}" for name in shared]
        body += ["count_call()", *self.first_values(name for name in others if name not in shared)]
        body += self.body(place, 2 if is_nested else 5)
        body += ["yield a"] * (place.scope == "generator") + [self.fill("return <int>")]
        self.declared_global = outer_globals
        return [f"def {name}({self.one_of(PARAMETERS)}):", *indented(body)]

    def body(self, place: Place, length: int) -> list[str]:
        lines = []
        for _ in range(length):
            statement = self.statement(place)
            is_guarded = place.scope == "module" or self.random.random() < 0.7
            lines += reporting(statement) if is_guarded else statement
        return [*lines, SHOW_ALL]

    def text(self) -> str:
        lines = self.first_values(FIRST_VALUES)
        for _ in range(4):
            scope = self.random.choice(["function", "function", "generator"])
            name = self.new_name(scope)
            lines += self.definition(name, Place(2, scope))
            (self.functions if scope == "function" else self.generators).append(name)
            use = f"show({name}(<INT>, <INT>))" if scope == "function" else f"drive({name}(a, b), 'nsn')"
            # The second call finds the caches filled.
            lines += ["for p in (1, 257):", *indented(["counts['calls'] = 0", *reporting([self.fill(use)])])]
        lines += self.body(Place(2), 4)
        return PRELUDE.read_text() + "\n\n" + "\n".join(lines) + "\n"


def write_program(seed: int, folder: Path) -> Path:
    path = folder / f"seed{seed}.py"
    path.write_text(Program(seed).text())
    return path


if __name__ == "__main__":
    print(Program(int(sys.argv[1])).text(), end="")
