# Powers, shifts and rounding.
def show(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(type(error).__name__, error)


print(3 ** 50, (-2) ** 63, 2 ** 100, 0 ** 0, 2 ** -2, (-1) ** (10 ** 30 + 1), 0 ** 10 ** 30)
print(pow(3, 10 ** 20, 10 ** 20 + 39), pow(-3, 5, 7), pow(3, 5, -7), pow(5, 0, 1), pow(base=2, exp=5, mod=None))
print(0 << 10 ** 30, -5 >> 10 ** 30, 5 >> 10 ** 30, (1 - 2 ** 96) >> 32)
print([round(n, -1) for n in (5, 15, 25, -15, -25, 26)], round(10 ** 30 // 3, -25), round(7, 2), round(7, -99))
show(lambda: 0 ** -1, lambda: 1 << -1, lambda: 1 << 10 ** 30, lambda: pow(2, 3, 0), lambda: pow(2.0, 3, 4))
show(lambda: pow("a", 3, 4), lambda: round("a"), lambda: round(1, 1.0))
