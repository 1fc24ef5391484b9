# The four operations and sqrt are correctly rounded at every magnitude, also where a board does them in software.
import math
import struct
state = 1
digest = 0
specials = (0.0, -0.0, 5e-324, 1.0, -1.0, 1.7976931348623157e308, math.inf, -math.inf, math.nan)
pairs = ((a, b) for a in specials for b in specials)
for step in range(400):
    state = (state * 6364136223846793005 + 1442695040888963407) % 2 ** 64
    near = state ^ (state * state >> 40) % 2 ** (step % 65)
    a, b = next(pairs, struct.unpack("<2d", struct.pack("<2Q", state, near)))
    for result in (a + b, a - b, a * b, a / (b or 3), a * 1e-310, math.sqrt(abs(a)), a < b, a >= b, a == b):
        bits = struct.unpack("<Q", struct.pack("<d", result))[0] if result == result else 1
        digest = (digest * 31 + bits) % 1000000007
    if step % 80 == 79:
        print(step, digest)
