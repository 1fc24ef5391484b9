# round works on the exact binary value, and sends ties to even.
def show(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(type(error).__name__, error)


print([round(x) for x in (0.5, 1.5, 2.5, -0.5, -1.5, 0.49999999999999994, 2.0 ** 52 + 1, 1e20)])
print(round(2.675, 2), round(0.125, 2), round(0.375, 2), round(-0.04, 1), round(9.995, 2), round(99.96, 1))
print(round(25.0, -1), round(35.0, -1), round(4.0, -1), round(1e300, -400), round(0.1, 10 ** 30))
print(round(5e-324, 323), round(5e-324, 324), round(float("inf"), 2), round(1.5, None))
show(lambda: round(1.7e308, -308), lambda: round(float("nan")))
