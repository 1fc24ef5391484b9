# needs: full
# The edges of the built-ins that are written in Python.
import array
import hashlib
import io
import itertools as it
import math
import operator as op
import struct

for case in (
    lambda: list(it.repeat(object=1, times=2)), lambda: next(it.count(start=3, step=2)),
    lambda: list(it.islice("abcdef", 1, None, 2)), lambda: list(it.islice("abc", 0)),
    lambda: list(it.islice("abc", None, 2)), lambda: list(it.combinations("ab", 5)),
    lambda: list(it.permutations("", 0)), lambda: list(it.product([1], [2, 3])), lambda: op.add.__name__,
    lambda: op.__add__(1, 2), lambda: op.abs(-1), lambda: op.is_not_none(0), lambda: op.iconcat([1], [2]),
    lambda: op.not_(()), lambda: type("A", (), {"f": op.neg})().f(1), lambda: op.pow(-2, 2),
    lambda: math.remainder(5, 2), lambda: math.remainder(-3, 2), lambda: math.remainder(1e308, 1.5e308),
    lambda: math.remainder(-4, 2), lambda: math.remainder(1, math.inf),
    lambda: math.remainder(math.inf, 1), lambda: math.nextafter(0.0, -0.0),
    lambda: math.nextafter(-0.0, 1), lambda: math.isqrt(15), lambda: math.isqrt(1),
    lambda: math.isqrt(2.0), lambda: math.comb(5, 0), lambda: math.perm(3, 5), lambda: math.lcm(3, 0),
    lambda: math.fsum([1e308, 1e308, -1e308]), lambda: math.fsum([5e-324]*3),
    lambda: math.fsum([1, math.nan]), lambda: math.fsum([-0.0]),
    lambda: math.sumprod([1e308, 1e308], [10., 1]), lambda: math.prod([]), lambda: (0.1).hex(),
    lambda: (-5e-324).hex(), lambda: (-0.0).hex(), lambda: float("-inf").hex(), lambda: (1e308).hex(),
    lambda: float.fromhex("0x.8p1"), lambda: float.fromhex("-0x0p0"), lambda: float.fromhex("1p-1075"),
    lambda: float.fromhex("1p1024"), lambda: float.fromhex("0x1_0"), lambda: float.fromhex(""),
    lambda: float.fromhex("0p9999999"), lambda: io.BytesIO(memoryview(b"ab")).read(),
    lambda: io.BytesIO(bytearray(b"ab")).read(1), lambda: io.BytesIO("a"),
    lambda: io.BytesIO(array.array("h", [1])).read(), lambda: io.StringIO(5),
    lambda: io.StringIO("a\rb\r\nc\n", "").readlines(), lambda: io.StringIO("\r\r\n", "").readlines(),
    lambda: io.BytesIO(b"a").readinto(bytearray()), lambda: list(struct.iter_unpack("<h", b"abcd")),
    lambda: list(struct.iter_unpack("<h", b"")),
    lambda: hashlib.sha256(array.array("h", [1, 2])).hexdigest(),
    lambda: hashlib.sha256(b"a"*2000).hexdigest(), lambda: str.maketrans({"a": None, 98: "x"}),
    lambda: str.maketrans("ab", "cd", "a"), lambda: array.array("b", [1, 2]).pop(-3),
    lambda: array.array("b", [1, 2, 1]).index(1, 1),
):
    try:
        print(repr(case()))
    except Exception as error:
        print(type(error).__name__)
