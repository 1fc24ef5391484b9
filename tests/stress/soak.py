# soak(rounds) loads, runs and drops that many scripts, each with new names, under a timer's interrupts.
# After a short run to warm up, and again at the end, it prints the events that were due and delivered, and
# then the state of the heap. The runtime reports the events that it lost.
import gc
import idem
import time
from machine import Timer

PERIOD_MS = 4
SCRIPT = """
class Error@(Exception):
    def method@(self, argument@):
        self.field@ = [argument@, 'word@', @.5]
        raise self
Error@('text @').method@(argument@=@)
"""
delivered = 0


def count(_):
    global delivered
    delivered += 1
    if delivered % 500 == 2:
        time.sleep_ms(40 * PERIOD_MS)  # No other handler runs meanwhile, so the queue overflows.


def run(number):
    try:
        exec(SCRIPT.replace("@", str(number)), {})
    except Exception as error:
        assert getattr(error, "field%d" % number)[0] == number
    else:
        assert False


def run_under_interrupts(rounds):
    global delivered
    timer = Timer(period=PERIOD_MS, callback=count)
    last, elapsed = time.ticks_us(), 0
    for number in range(rounds):
        run(number)
        now = time.ticks_us()
        last, elapsed = now, elapsed + time.ticks_diff(now, last)
    # Stopping just after an event, with the queue empty, leaves no doubt about how many were due.
    time.sleep_ms(60 * PERIOD_MS)
    while not 20 <= delivered % 500 < 490:  # clear of the slow handler and of the events that it holds up
        time.sleep_ms(1)
    seen = delivered
    while delivered == seen:
        pass
    timer.deinit()
    elapsed += time.ticks_diff(time.ticks_us(), last)
    print("events", (elapsed + 1000) // (1000 * PERIOD_MS), delivered)
    delivered = 0


def soak(rounds):
    for length in 20, rounds:
        run_under_interrupts(length)
        gc.collect()
        print("largest", idem.heap_stats()["largest_block"], end=" ")
        print("used", idem.heap_stats()["used"], "interned", idem.intern_stats()["used"])
