# needs: host
# Sizes near the powers of two at which arithmetic wraps are refused, and never become small.
import struct

SIZES = [2 ** bits + more for bits in (29, 30, 31, 32, 61, 62, 63, 64) for more in (-1, 0, 1)]
SIZES += [2 ** 32 // 3 + 1, 2 ** 64 // 3 + 1]


def repeat_in_place(value, n):
    value *= n


for source in ("'abc' * n", "'\u20ac' * n", "b'abcd' * n", "[1, 2] * n", "(1, 2, 3) * n", "bytes(n)",
               "bytearray(n)", "bytearray(8) * n", "repeat_in_place([1, 2, 3], n)",
               "repeat_in_place(bytearray(4), n)", "'a'.center(n, '\u20ac')", "'1'.zfill(n)",
               "'%*d' % (n, 1)",
               "'%.*f' % (n, 1)", "format(1, '0%d,' % n)", "format('a', '\u20ac^%d' % n)", "(1).to_bytes(n)",
               "1 << n * 8", "10 ** (n * 4)", "struct.pack('%dx' % n)", "struct.calcsize('%dq' % n)"):
    code = compile(source, "<case>", "eval")
    for n in SIZES:
        try:
            eval(code)
            print("accepted:", source, n)
        except (MemoryError, OverflowError, ValueError, struct.error):
            pass
print("all refused")
