# Float operators, and exact comparison with ints.
def show(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(type(error).__name__, error)


inf = float("inf")
nan = inf - inf
for a, b in ((7.5, 2), (-7.5, 2), (7.5, -2), (-0.0, 3), (6, -3.0), (1, 0.1), (-1, inf), (inf, 2)):
    print(a + b, a - b, a * b, a / b, a // b, a % b, divmod(a, b))
print(2 ** 0.5, (-8.0) ** 3, 0.0 ** 0, 1.5 ** 2, inf ** -1, -inf, abs(-0.0), +1.5, (2.0).is_integer())
print(2.0 ** 53 == 2 ** 53 + 1, 2 ** 53 + 1 > 2.0 ** 53, 1e308 < 10 ** 400 < inf, -inf < -10 ** 400)
print(nan == nan, nan != nan, nan < 1, 1 >= nan, 0.5 > 0, 1.0 == True, bool(-0.0), bool(nan))  # noqa: E712
print(hash(2.0 ** 70) == hash(2 ** 70), hash(-1.0), hash(inf), {1: "a"}[1.0])
show(lambda: 1.0 / 0, lambda: 1 % 0.0, lambda: 0.0 ** -1, lambda: 2.0 ** 9999, lambda: 1.0 + 10 ** 400)
show(lambda: int(inf), lambda: int(nan), lambda: ~1.0, lambda: 1.0 << 1)
