# needs: full
# `match`, `case` and `type` are keywords only where they must be; and the rest of the newer grammar.
match = {1: [5]}
match[1][0]: int = 6
match [1]:
    case [case]:
        print(case, match)


class Point:
    __match_args__ = ("x",)
    x, y = 1, 2


for subject in -1, 1 - 2j, "ab", None, (), (1, 2, 3), {"k": 1, 2: 3}, Point(), 2, 9:
    match (subject):
        case -1 | 1 - 2j as number:
            print("number", number)
        case "a" "b" | None | ():
            print("literal")
        case 1, *rest,:
            print("rest", rest)
        case {"k": (value), **others,}:
            print(value, others)
        case Point(1, y=[*_] | 2,):
            print("point")
        case Point.y:
            print("dotted")
        case _ if (seen := subject):
            print("other", seen)

type Pair[T: int = bool, *Ts = *tuple[int], **P = [int],] = tuple[T, T]
print(Pair.__name__, [parameter.__name__ for parameter in Pair.__type_params__], type(1))
x = 5
template = t"a{x!r:>{x}}" t"{ x + 1 }{x = }"
print(template.strings, [(i.value, i.expression, i.conversion, i.format_spec) for i in template.interpolations])
print(t"".strings, 1j, -0.5J, "\N{DEGREE SIGN}", f"\N{BULLET}{x}")
print("\N{LATIN SMALL LETTER A}\N{LATIN SMALL LETTER Z}\N{LATIN CAPITAL LETTER A}\N{LATIN CAPITAL LETTER Z}")
