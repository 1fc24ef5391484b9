import time

PERIOD = 1 << 30
print(time.ticks_add(PERIOD - 1, 2), time.ticks_add(0, -1) == PERIOD - 1)
print(time.ticks_diff(1, PERIOD - 1), time.ticks_diff(PERIOD - 1, 1), time.ticks_diff(PERIOD // 2, 0))
try:
    time.ticks_add(0, PERIOD // 2)
except OverflowError as error:
    print(error)
start_ms, start_us = time.ticks_ms(), time.ticks_us()
time.sleep_ms(5)
time.sleep_us(1000)
time.sleep_ms(-1)
print(time.ticks_diff(time.ticks_ms(), start_ms) >= 6, time.ticks_diff(time.ticks_us(), start_us) >= 6000)
