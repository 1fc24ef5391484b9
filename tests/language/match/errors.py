# needs: full
for cases in ("x: pass\n case 1", "_: pass\n case 1", "(1 | x) as y: pass\n case 1", "x | 1",
              "[x, x]", "[x] | [y]", "[*a, *b]", "{1: a, 1.0: b}", "A(x=1, x=2)", "{'a': x, **x}"):
    try:
        compile("match s:\n case " + cases + ": pass", "<test>", "exec")
    except SyntaxError as error:
        print(error.msg)


class Listed:
    __match_args__ = ["a"]


class Numbered:
    __match_args__ = (1,)


class Single:
    __match_args__ = ("a",)
    a = key = 1


for subject, pattern in ((1, "len()"), (1, "int(a, b)"), (Listed(), "Listed(a)"), (Numbered(), "Numbered(a)"),
                         (Single(), "Single(1, a=1)"), (Single(), "Single(1, 2)"), (1, "object(a)"),
                         ({1: 1, 2: 2}, "{1: _, Single.key: _}")):
    try:
        exec("match subject:\n case " + pattern + ": pass")
    except (TypeError, ValueError) as error:
        print(type(error).__name__, error)
