# needs: full
def show(*cases):
    for case in cases:
        try:
            print(ascii(case()))
        except Exception as error:
            print(type(error).__name__, ascii(str(error)))


show(lambda: "a".index("b"), lambda: "a".count("a", "b"), lambda: 1 in "a",
     lambda: "a".startswith(1), lambda: "a".split(""),
     lambda: "a".partition(""), lambda: "a".partition(1), lambda: "".join(1), lambda: "".join(["a", 1]),
     lambda: "a".center(3, "ab"), lambda: "a".zfill("1"), lambda: "a"[1], lambda: "a"[str()], lambda: "a" + 1,
     lambda: "a" * 1.5, lambda: "a" < 1, lambda: chr(-1), lambda: chr(0x110000), lambda: ord("ab"),
     lambda: ord(1), lambda: str("a", "ascii"), lambda: "a".split(None, "b"), lambda: "a".splitlines(1, 2))
