# The functions of the small profile. CPython takes the last digit from its C library.
import math
for name in "sqrt sin cos tan asin acos atan exp log log2 log10 degrees radians fabs".split():
    print(name, "%.12g" % getattr(math, name)(0.3))
print(math.pi, math.tau, math.e, -math.inf, math.nan, math.log2(2 ** 29), math.log10(1000), math.pow(2, 10))
print("%.12g %.12g %.12g" % (math.log(10 ** 400), math.log(81, 3), math.atan2(-1, -2)), math.hypot(3, 4, 12))
print([(math.floor(x), math.ceil(x), math.trunc(x)) for x in (-1.5, 1e-300, 1e19, 7, True)])
print(math.frexp(12), math.ldexp(3, -1), math.modf(-2.5), math.modf(math.inf), math.fmod(-7, 2))
print(math.isnan(math.nan), math.isinf(1), math.isfinite(1), math.copysign(2, -0.0))
