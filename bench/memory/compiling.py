# Compiling a file of 50 lines and one of 500: guest microseconds, the most heap in use beyond the source,
# and what the code keeps. The heap's peak never falls, so the shorter file goes first.
import time

import idem

FUNCTION = """
def read_%d(bus, count=4):
    total = 0
    for i in range(count):
        value = bus.read(0x40 + i) & 0xFFF
        if value > 3000:
            raise ValueError("out of range: %%d" %% value)
        total += value * %d
    return total // count
"""[1:] + "\n\n"

for lines in (50, 500):
    source = ""
    for i in range(lines // 10):
        source += FUNCTION % (i, i)
    before = idem.heap_stats()["used"]
    start = time.ticks_us()
    code = compile(source, "long.py", "exec")
    spent = time.ticks_diff(time.ticks_us(), start)
    after = idem.heap_stats()
    print(lines, "lines: time", spent, "peak", after["peak"] - before, "kept", after["used"] - before)
    del code
