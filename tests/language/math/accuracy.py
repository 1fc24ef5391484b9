# Results to the last digit, for arguments where CPython's C library rounds correctly too.
import math
for x in (1e-9, 0.5, 1.0, 2.5, math.pi, 100.0, 1e22, -1e300):
    print(math.sin(x), math.cos(x), math.tan(x), math.atan(x), math.log(abs(x)), math.fmod(x, 0.7))
print(math.asin(0.5), math.acos(0.5), math.acos(-1), math.exp(1), math.exp(709), math.exp(-745), math.exp(-1e9))
print(10.0 ** 308, 10.0 ** -320, 1.01 ** 365, 2 ** 0.1, 1.0001 ** 1e4, 27 ** (1 / 3), (-1.0) ** 1e300, 0.5 ** 1e9)
for y in (0.0, -0.0, 3, -math.inf):
    print([math.atan2(y, x) for x in (0.0, -0.0, 1, -4, -math.inf)], math.pow(y, 3), math.pow(y, 2000.0 * (y != 3)))
