# What the cycle collector costs: pause.py with every record in a cycle, then a collection with the heap full.
# Prints guest microseconds.
import gc
import time


def record(i):
    entry = [i, "reading %d" % i]
    entry.append(entry)
    return entry


def main():
    log = [record(i) for i in range(400)]
    worst = total = 0
    start = time.ticks_us()
    for i in range(6000):
        log[i * 7 % 400] = record(i)
        now = time.ticks_us()  # a collection runs at the loop's back edge, so no time may go uncounted
        spent = time.ticks_diff(now, start)
        start = now
        total += spent
        worst = max(worst, spent)
    print("mean", total // 6000, "worst", worst)

    log = None
    gc.collect()
    while gc.mem_free() > 2000:
        for i in range(20):
            log = (log, [i])
    start = time.ticks_us()
    gc.collect()
    print("full heap", time.ticks_diff(time.ticks_us(), start))


main()
