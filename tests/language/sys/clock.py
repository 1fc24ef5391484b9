import time

start, counter = time.monotonic(), time.perf_counter()
time.sleep(0.02)
print(time.monotonic() - start > 0.019, time.perf_counter() - counter > 0.019, type(time.time()))
for length in (-1, "1", 1e300):
    try:
        time.sleep(length)
    except (ValueError, TypeError, OverflowError) as error:
        print(type(error).__name__)
