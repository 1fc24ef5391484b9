# needs: full
# Hex text, ratios, subclasses and conversion methods.
def show(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(type(error).__name__, error)


class Real(float):
    pass


class Gives:
    def __init__(self, value):
        self.value = value

    def __float__(self):
        return self.value


for x in (0.0, -1.5, 0.1, 5e-324, 1e22):
    print(x.hex(), float.fromhex(x.hex()), x.as_integer_ratio()[0], x.__floor__(), x.__ceil__(), x.imag)
for text in (" -0X.8P1 ", "1.00000000000008", "1.000000000000080000000001", "1p-1075", "3p-1075", "-inf",
             "1p99999999999", "0p99999", "", "0x", "1p", "1p1_0", "1.2.3"):
    show(lambda: float.fromhex(text))
print(type(Real.fromhex("1")).__name__, type(Real.from_number(2)).__name__, type(Real("2").real).__name__)
print(float(Real(1.5)), float(Gives(2.5)), (1.5).__getnewargs__(), (0.75).as_integer_ratio())
print(format(1234.56789, "015,._f"), float("nan").hex(), float("-inf").hex())
halfway = "9007199254740993." + "0" * 800
print(float(halfway), float(halfway + "1"), ("%.1080f" % 5e-324)[-20:])
show(lambda: float(Gives(1)), lambda: float.from_number("1"), float("inf").as_integer_ratio)
show(float("nan").as_integer_ratio)
