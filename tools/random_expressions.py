"""Random expressions for tools/random_programs.py.

Each variable keeps to one sort of value, so that most operations succeed. Values grow at most linearly with
the number of steps, because one side of a product or a shift is always a literal or a FACTOR.
"""

import re
from random import Random

# A template's <sort> is filled from BRANCHES and its <SORT> from LEAVES. <plain_sort> has no walrus in it.
HOLE = re.compile(r"<(\w+)>")
EDGES = [0, 1, 2, 3, 7, 31, 32, 33, 255, 256, 257, 1000, 46341, 65536, 2**30, 2**31 - 2, 2**31 - 1, 2**31,
         2**32 - 1, 2**32, 2**53 + 1, 2**63 - 1, 2**63, 2**64 - 1, 2**64]

LEAVES = {
    "LITERAL": [*map(str, EDGES + EDGES[:17]), *(f"(-{n})" for n in (1, 2, 5, 6, 257, 2**31, 2**63)), "True"],
    "REAL": ["0.0", "(-0.0)", "0.1", "0.5", "1.0", "(-2.5)", "3.0", "256.0", "2147483648.0", "1e19", "1e300"],
    "SHIFT": ["0", "1", "2", "8", "23", "30", "31", "32", "33", "64", "(p & 63)"],
    "FACTOR": ["p", "<LITERAL>", "<LITERAL>"],
    "INDEX": ["0", "1", "2", "-1", "-3", "p % 3", "a % 4"],
    "KEY": ["0", "1", "'key'", "2 ** 64", "1.0"],
    "I": ["a", "b", "c"],
    "F": ["x", "y"],
    "O": ["o", "u"],
    "INT": ["<I>", "<I>", "<I>", "<FACTOR>"],
    "FLOAT": ["<F>", "<F>", "<REAL>"],
    "OBJECT": ["<O>", "<O>", "Mortal()", "None"],
    "INTS": ["items", "(<INT>, <INT>, <INT>)", "range(3)", "b'\\0\\xff'"],
    "ANY": ["<INT>", "<FLOAT>", "<OBJECT>"],
    "TEST": ["<ANY>", "<INT> <COMPARE> <INT>"],
    "COMPARE": ["<", "<=", "==", "!=", ">", ">="],
    "OPERATOR": ["+", "+", "+", "-", "-", "&", "|", "^", "//", "%"],
    "REAL_OPERATOR": ["+", "+", "-", "-", "*", "*", "/", "//", "%"],
    "INT_PLACE": ["<I>", "<I>", "<I>", "<I>", "box.number", "items[<INDEX>]", "table[<KEY>]"],
    # Never one name twice: CPython 3.11 runs `a, a = 1, 2` in the wrong order.
    "TWO_PLACES": ["a, b", "b, a", "c, a", "b, c", "<I>, items[<INDEX>]", "box.number, <INT_PLACE>"],
    "OBJECT_PLACE": ["<O>", "<O>", "<O>", "box.link", "box.extra"],
    "ERROR": ["ValueError", "KeyError", "ZeroDivisionError"],
}

BRANCHES = {
    "int": [
        *["(<int> <OPERATOR> <int>)"] * 10, "(<int> * <FACTOR>)", "(<FACTOR> * <int>)", "(<int> << <SHIFT>)",
        "(<int> >> <SHIFT>)", "(-<int>)", "(~<int>)", "(p ** 2)", "abs(<int>)", "int(<float>)",
        "(<I> := <int>)", "(<I> + (<I> := <int>))", "(<int> if <test> else <int>)", "(<int> and <int>)",
        "(<int> or <int>)", "(<int> <COMPARE> <int>)", "(not <test>)", "note(<int>)", "<INT_PLACE>",
        "box.number", "box.shared", "box.twice", "box.plus(<int>)", "box.plus(<int>, key=<int>)",
        "box(<int>)", "box.same(<int>)", "box.make(<int>).number", "Heir(<int>).plus()", "items[<INDEX>]",
        "Mortal.plus(box, <int>)", "table.get(<KEY>, <int>)", "len(items)", "sum(<ints>)", "first(*<ints>)",
        "max(<int>, <int>)", "divmod(<int>, <int>)[1]", "first(<int>, <any>, other=<any>)", "<call>",
        "first(<any>, **{'key': <int>})", "(<int>, <any>)[0]", "(lambda a, b=<int>: <plain_int>)(<int>)",
        "sum(<plain_int> for k in <plain_ints>)", "<call>",
    ],
    "float": [
        *["(<float> <REAL_OPERATOR> <float>)"] * 5, "(<float> <REAL_OPERATOR> <int>)", "(<int> / <int>)",
        "(<int> <REAL_OPERATOR> <float>)", "(-<float>)", "(<F> := <float>)", "(<F> * (<F> := <float>))",
        "float(<int>)", "(<float> if <test> else <float>)", "first(<float>)", "(<float> or <float>)",
    ],
    "object": [
        "Mortal(<int>)", "Heir(<int>, link=<object>)", "(<O> := <object>)", "(<object> or <object>)",
        "(<object> and <object>)", "(<object> if <test> else <object>)", "first(<object>, <any>)", "box.link",
        "(Mortal() + <any>)", "(<int> + Mortal())", "[<object>, <any>][0]", "{1: <object>, 2: <any>}[1]",
        "Mortal(link=<object>).link", "note(<object>)", "first(*[<object>], key=<object>)",
    ],
    "ints": [
        "[<int>, <int>, <int>]", "(<int>, <int>)", "(*<ints>, <int>)[:3]", "items[<INDEX>:]", "items[::-1]",
        "[<plain_int> for k in <plain_ints> if <plain_test>]", "[a + <INT> for a in <plain_ints>]",
        "[(<I> := k + <INT>) for k in <plain_ints>]", "counting(<int>, <int>, <int>)", "sorted(<ints>)",
        "range(p, p + 3)", "range(p, p - 5, -2)", "{<int>: <any>, <int>: <any>}", "map(first, <ints>)",
        "[f() for f in [lambda: k + <INT> for k in <plain_ints>]]",
    ],
    "test": [
        *["<int> <COMPARE> <int>"] * 4, "<float> <COMPARE> <float>", "<int> <COMPARE> <float>", "<any>",
        "<int> <COMPARE> <int> <COMPARE> <int>", "(<test> and <test>)", "(<test> or <test>)", "(not <test>)",
        "<object> is None", "<object> is not <object>", "<int> in <ints>", "<int> not in (0, 1, 256)",
        "<int> & <LITERAL>", "Mortal() < <any>", "Mortal() < Mortal() < <any>", "str(p) == '1'",
    ],
    "any": ["<int>", "<int>", "<float>", "<object>", "<object>", "(<any>, <any>)", "f'{p:x} {<FLOAT>!r:.9}'"],
}


class Expressions:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.functions: list[str] = []  # those that may be called here; none of them recurses
        self.may_bind = True

    def fill(self, template: str, depth: int = 2) -> str:
        return HOLE.sub(lambda hole: self.expression(hole[1], depth), template)

    def expression(self, sort: str, depth: int) -> str:
        if sort.startswith("plain_"):
            could_bind, self.may_bind = self.may_bind, False
            text = self.expression(sort.partition("_")[2], depth)
            self.may_bind = could_bind
            return text
        if sort == "call":
            return self.call(depth)
        if sort in LEAVES or depth <= 0 or self.random.random() < 0.2:
            return self.fill(self.random.choice(LEAVES[sort.upper()]), 0)
        choices = [branch for branch in BRANCHES[sort] if self.may_bind or ":=" not in branch]
        return self.fill(self.random.choice(choices), depth - (sort != "any" or self.random.random() < 0.3))

    def call(self, depth: int) -> str:
        arguments = self.random.choice([
            "<int>, <int>", "<int>, <int>", "<int>, <int>, <object>", "<int>, b=<int>", "*(<int>, <int>)",
            "<int>, o=<object>, b=<int>", "<int>, **{'b': <int>}", "<int>"])
        return self.fill(f"{self.random.choice(self.functions or ['first'])}({arguments})", depth)
