# Long division's rare corrections, and true division that rounds once.
def show(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(type(error).__name__, error)


print(divmod(0x7FFFFFFF800000000000000000000000, 0x800000000000000000000001))
print(divmod(0x800000000000000000000003, 0x200000000000000000000001))
print(divmod(2 ** 160 - 1, 2 ** 96 - 1), divmod(-2 ** 63, -1), divmod(-10 ** 30, 7), divmod(5, -10 ** 30))
print(1 / 3, 10 ** 400 / 10 ** 399, 1 / 10 ** 320, 0 / -10 ** 30, -1 / 10 ** 400)
print((2 ** 53 + 1) / 1, (2 ** 54 + 3) / 2, float(2 ** 80 + 2 ** 27), float(2 ** 80 + 2 ** 27 + 1))
show(lambda: 1 // 0, lambda: 2 ** 70 % 0, lambda: 1 / 0, lambda: 10 ** 400 / 1, lambda: float(2 ** 1024))
