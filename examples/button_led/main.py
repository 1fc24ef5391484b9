"""Each press of the LM3S6965 board's SELECT button toggles its LED. Copy it to the board as main.py.

The handler goes on working after this script has ended, while the prompt waits.
"""

import time
from machine import Pin

BOUNCE_MS = 30

led = Pin("PF0", Pin.OUT, value=0)
button = Pin("PF1", Pin.IN, Pin.PULL_UP)
last_press = time.ticks_add(time.ticks_ms(), -BOUNCE_MS)


def on_press(pin: Pin) -> None:
    global last_press
    now = time.ticks_ms()
    if not 0 <= time.ticks_diff(now, last_press) < BOUNCE_MS:
        led.toggle()
        print("LED", "on" if led.value() else "off")
    last_press = now


button.irq(on_press, Pin.IRQ_FALLING)
