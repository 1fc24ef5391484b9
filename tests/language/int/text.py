# int() of text, and ints as text.
def show(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(type(error).__name__, error)


print(int(" -12_3\n"), int("+0"), int(b"77", 8), int("zz", 36), int("0x_ff", 0), int("0B11", 2), int("0b1", 16))
print(int("0_0", 0), int("0o17", base=0), int("9" * 30), int("-" + "f" * 20, 16), int(), int(-2.9), int(1e20))
print(hex(-2 ** 64), oct(8 ** 22), bin(-5), hex(0), str(-2 ** 31), 10 ** 27, hex(True))
for text in ("", "-", "1_", "_1", "1__0", "0x", "010", "1 2", "1.0", "0b2"):
    show(lambda: int(text, 0))
show(lambda: int("1", 1), lambda: int(1, 2), lambda: int(base=2), lambda: int([]), lambda: int(b"x"))
