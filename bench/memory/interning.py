# What interning buys: 1000 dict lookups by the stored key, and by an equal string. Prints guest microseconds.
import sys
import time


def cost(table, key):
    start = time.ticks_us()
    for _ in range(1000):
        table[key]
    return time.ticks_diff(time.ticks_us(), start)


for size in (4, 40):
    table = {sys.intern("temperature_%02d" % i): i for i in range(size)}
    plain = "temperature_%02d" % (size // 2)
    print(size, "keys: interned", cost(table, sys.intern(plain)), "plain", cost(table, plain))
