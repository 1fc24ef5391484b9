# needs: full
def show(*cases):
    for case in cases:
        try:
            print(ascii(case()))
        except Exception as error:
            print(type(error).__name__, ascii(str(error)))


class Doubler:
    def __getitem__(self, point):
        if point == 98:
            raise LookupError
        return chr(point) * 2


hay = "a" * 300 + "b" + "a" * 300
show(lambda: "a\tbc\t\xe9\tz\n\t.".expandtabs(4), lambda: "a\tb".expandtabs(tabsize=0),
     lambda: "ab".expandtabs(), lambda: "abc".translate(str.maketrans("ab", "\u03a9y", "c")),
     lambda: "abc".translate(Doubler()), lambda: str.maketrans({"a": "xx", 98: None}),
     lambda: "ab".__getnewargs__(),
     lambda: (hay.find("a" * 20 + "b"), hay.rfind("b" + "a" * 20), hay.count("a" * 17), "a" * 301 in hay),
     lambda: [type(iter(text)).__name__ for text in ("a", "\xe9", b"", bytearray())],
     lambda: len(("\xe9x" * 900).upper().encode().decode()[1:]))
for key in ("ab", 1.0):
    try:
        str.maketrans({key: 1})
    except Exception as error:
        print(type(error).__name__)
for text in ("abcabc", "\xe9b\u03a9\xe9b\u03a9", "", "hello wORLD it's", "\xe9T\xc9 \xdf\xff\xb5"):
    for part in ("b", text[:2], text[-2:], "", "zz"):
        show(lambda: (text.removeprefix(part), text.removesuffix(part)), lambda: text.rindex(part))
    show(text.title, text.capitalize)
show(lambda: b"ab".count(b""), lambda: bytearray(b"a").index(b"q"),
     lambda: "{0.real} {1[0]} {1[1][key]}".format(5, [10, {"key": "v"}]))
