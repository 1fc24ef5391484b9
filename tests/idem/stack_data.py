# needs: board
# Data that is nested deeper than the C stack can follow raises RecursionError, and is freed all the same.
import gc
import struct

ROOM = gc.mem_free() * 4 // struct.calcsize("P")  # The sizes below are those of a 32-bit machine.


def nest(wrap, bytes_per_level=170):
    value = None
    for _ in range(ROOM // bytes_per_level):
        value = wrap(value)
    return value


def overflows(action, *arguments):
    try:
        action(*arguments)
    except RecursionError:
        return True


for wrap in lambda x: [x], lambda x: (x,), lambda x: {0: x}:
    a, b = nest(wrap), nest(wrap)
    print(overflows(repr, a), overflows(lambda: a == b), overflows(lambda: a in [b]))
    a = b = None
a = nest(lambda x: (x,), 40)
print(overflows(hash, a), overflows(lambda: "%r" % (a,)), overflows(lambda: f"{a}"))
a = None
print(overflows(str, nest(ValueError)), overflows(repr, nest(ValueError)))
print(overflows(list, nest(lambda x: map(abs, x or [1]), 64)),
      overflows(list, nest(lambda x: zip(x or [1]), 64)))
