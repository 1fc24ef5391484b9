# needs: host
# Sizes near the powers of two at which arithmetic wraps are refused, and never become small.
import io
import json
import math
import random
import re
import struct
from array import array
from collections import deque
from itertools import product

SIZES = [2 ** bits + more for bits in (29, 30, 31, 32, 61, 62, 63, 64) for more in (-1, 0, 1)]
SIZES += [2 ** 32 // 3 + 1, 2 ** 64 // 3 + 1]


def write_at(file, n, data):
    file.seek(n)
    file.write(data)


for source in ("array('q', [1, 2]) * n", "'\\t'.expandtabs(n)", "b'a'.ljust(n)",
               "write_at(io.BytesIO(), n, b'a')",
               "write_at(io.StringIO(), n, 'a')", "json.dumps([[1]], indent=n)", "math.factorial(n)",
               "random.getrandbits(n * 8)", "random.randbytes(n)", "struct.unpack_from('q', bytes(8), n)",
               "struct.pack_into('q', bytearray(8), -n, 0)", "next(product('ab', repeat=n))",
               "list(range(n))", "format(1j, '%d' % n)"):
    for n in SIZES:
        try:
            eval(source)
            print("accepted:", source, n)
        except (MemoryError, OverflowError, ValueError, IndexError, struct.error):
            pass
print("all refused")

# Here a huge size is harmless, and must have its plain meaning.
for n in SIZES:
    assert [1, 2, 3][-n:n:n] == [1] and "abc"[n:-n:-n] == "c" and bytes(memoryview(b"abc")[::n]) == b"a"
    assert range(0, 3 * n, n)[2] == 2 * n and round(1.5, n) == 1.5 and 1 >> n == 0
    if n < 2 ** 31:
        assert "" * n == "" and [] * n == [] and "aa".replace("a", "b", n) == "bb" and not deque((), n)
        assert io.BytesIO(b"ab").read(n) == b"ab" and not re.compile("a").match("a", n)
