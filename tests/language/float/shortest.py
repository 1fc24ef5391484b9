# repr gives the shortest text that reads back, and parsing rounds correctly.
def show(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(type(error).__name__, error)


print(0.1, 0.1 + 0.2, 1 / 3, 100.0, -0.0, 1e16, 9999999999999998.0, 1e-4, 1e-5, 1e22, 1e23, 2.0 ** -44)
print(5e-324, 1e-323, 2.2250738585072014e-308, 1.7976931348623157e308, 2.0 ** 63, 123456789.125)
for text in ("9007199254740993", "9007199254740993.0000000001", "2.4703282292062327e-324",
             "2.4703282292062328e-324", "1.797693134862315807e308", "1.797693134862315808e308",
             " -1_0.5e+0_1\n", ".5", "5.", "0e999999999999", "1e-999999999999", "-Infinity", "NaN", b"1.5",
             "", ".", "e5", "1e", "1_.0", "1._0", "infinit", "0x1"):
    show(lambda: float(text))
show(lambda: float([]))
