"""Log a TMP105 sensor's temperature to a file.

A timer interrupt sets the pace, one task reads the sensor, and another writes, so that a slow flash does not
delay a reading. Copy it to the board as main.py. QEMU gets the sensor with
`-device tmp105,address=0x48,bus=i2c`.
"""

import asyncio
import struct
import time
from machine import I2C, Timer

SENSOR, TEMPERATURE, CONFIGURATION = 0x48, 0, 1
TWELVE_BITS = b"\x60"
PERIOD_MS, READINGS = 200, 10


async def sample(bus: I2C, readings: asyncio.Queue) -> None:
    due = asyncio.ThreadSafeFlag()
    timer = Timer(period=PERIOD_MS, callback=lambda _: due.set())
    try:
        for _ in range(READINGS):
            await due.wait()
            (raw,) = struct.unpack(">h", bus.readfrom_mem(SENSOR, TEMPERATURE, 2))
            await readings.put((time.ticks_ms(), raw / 256))
    finally:
        timer.deinit()


async def record(readings: asyncio.Queue) -> None:
    for _ in range(READINGS):
        milliseconds, celsius = await readings.get()
        with open("temperature.csv", "a") as log:
            print(milliseconds, celsius, sep=",", file=log)
        print(f"{celsius} C")


async def main() -> None:
    bus = I2C(0)
    bus.writeto_mem(SENSOR, CONFIGURATION, TWELVE_BITS)
    readings: asyncio.Queue = asyncio.Queue(4)
    await asyncio.gather(sample(bus, readings), record(readings))


asyncio.run(main())
