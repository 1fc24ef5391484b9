# needs: full
# The functions that only the full profile has.
import math


def show(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(type(error).__name__, error)


class Rounds:
    def __floor__(self):
        return "floor"


inf = math.inf
for name in "sinh cosh tanh asinh acosh cbrt exp2 expm1 log1p erf erfc gamma lgamma".split():
    print(name, "%.12g" % getattr(math, name)(2.75))
print(math.gamma(21), "%.12g %.12g" % (math.gamma(170.5), math.gamma(-1.5)), math.remainder(7, 2))
print(math.ulp(1), math.ulp(0), math.ulp(-inf), math.nextafter(1, 2), math.nextafter(-5e-324, 1))
print(math.nextafter(0, -1, steps=3), math.nextafter(1, 2, steps=10 ** 30), math.floor(Rounds()))
print(math.isqrt(0), math.isqrt(10 ** 40 - 1), math.comb(60, 30), math.comb(10 ** 20, 10 ** 20 - 1))
print(math.comb(2, 3), math.perm(5), math.perm(30, 20), math.lcm(), math.lcm(4, -6, 10), math.lcm(0, 0))
print(math.fsum([0.1] * 10), math.fsum([1e100, 1, -1e100, 1e-100]), math.fsum([]), math.fsum([inf, 1]))
print(math.fma(0.1, 10, -1), math.fma(-0.0, 1, -0.0), math.fma(1e308, 2, -1e308), math.prod([2, 3], start=0.5))
print(math.sumprod([1, 2], [3, 4]), math.sumprod([0.1] * 10, [1] * 10), math.dist((1, 1), [4, 5]))
print(math.hypot(), math.hypot(1e308, 1e308), math.hypot(3e-320, 4e-320), math.hypot(math.nan, inf))
for name, *arguments in (("acosh", 0), ("atanh", 1), ("log1p", -1), ("gamma", 0), ("gamma", 172),
                         ("lgamma", -1), ("cosh", 1000), ("isqrt", -1), ("comb", -1, 1), ("perm", 1, -1),
                         ("fsum", [inf, -inf]), ("fsum", [1e308, 1e308]), ("fsum", ["a"]), ("prod", [1, None]),
                         ("fma", inf, 0, 1), ("fma", 1e308, 10, 1), ("dist", [1], []), ("sumprod", [1], [])):
    show(lambda: getattr(math, name)(*arguments))
show(lambda: math.nextafter(1, 2, steps=-1))
print(math.isclose(1, 1 + 1e-10), math.isclose(0, 0.1, abs_tol=0.1), math.isclose(math.inf, 1e308))
print(math.gcd(), math.gcd(-12, 18, 2 ** 70), math.factorial(0), math.factorial(25))
show(lambda: math.isclose(1, 1, rel_tol=-1), lambda: math.factorial(-1), lambda: math.gcd(0, 1.0))
