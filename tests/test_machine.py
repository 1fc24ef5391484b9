"""The module `machine` against QEMU's devices, and the examples that use it."""

import json
import socket
import time

import pytest

from tools.board import COUNTING, PROMPT, ROOT, SEMIHOSTING, board_setting

CLASSES = {"pin": "Pin", "timer": "Timer", "uart": "UART", "i2c": "I2C", "spi": "SPI", "adc": "ADC",
           "soft_buses": "SoftI2C", "pwm": "PWM", "watchdog": "WDT", "unique_id": "unique_id"}
SENSOR = ("-device", "tmp105,id=sensor,address=0x48,bus=i2c")
SENSOR_BOARDS = ["lm3s6965evb", "mps2-an385", "mps2-an505"]
LM3S_PORT_F = "/machine/unattached/device[13]"
ATTEMPT = """
import machine, time
from machine import *
def attempt(action):
    try:
        action()
    except Exception as error:
        print(type(error).__name__, *error.args[:isinstance(error, OSError)])
"""


def only(*names):
    return pytest.mark.parametrize("board_name", names)


def printed(board, source):
    out, err = board.run(source)
    assert not err, out + err
    return out


class Rig:
    """A board at the raw prompt, and a socket into its QEMU, which `{socket}` in the options names."""

    def __init__(self, boot, folder, name, *options):
        with socket.socket(socket.AF_UNIX) as listener:
            listener.bind(str(folder / "s"))
            listener.listen()
            listener.settimeout(60)
            options = [option.format(socket=f"unix:{folder}/s") for option in options]
            self.board = boot(name, options=(*COUNTING, *SEMIHOSTING, *options))
            self.socket = listener.accept()[0]
        self.socket.settimeout(60)
        self.lines = self.socket.makefile("r")
        self.board.enter_raw_mode()
        printed(self.board, ATTEMPT)

    def ask(self, line):
        self.socket.sendall(f"{line}\n".encode())
        return self.lines.readline()

    def drive(self, device, pin, level):
        assert self.ask(f"set_irq_in {device} unnamed-gpio-in {pin} {level}") == "OK\n"

    def read_word(self, address):
        return int(self.ask(f"readl {address:#x}").split()[1], 16)

    def set_temperature(self, millidegrees):
        assert "QMP" in self.lines.readline()
        self.ask('{"execute": "qmp_capabilities"}')
        arguments = {"path": "/machine/peripheral/sensor", "property": "temperature", "value": millidegrees}
        assert "return" in self.ask(json.dumps({"execute": "qom-set", "arguments": arguments}))


@pytest.fixture
def rig(boot, tmp_path_factory):
    return lambda name, *options: Rig(boot, tmp_path_factory.mktemp("rig"), name, *options)


@pytest.fixture
def pin_rig(rig):
    return lambda name: rig(name, "-accel", "tcg", "-qtest", "{socket}", "-qtest-log", "none")


@pytest.fixture
def sensor_rig(rig):
    return lambda name: rig(name, *SENSOR, "-qmp", "{socket}")


def test_what_a_board_lacks_is_absent(board):
    devices = board_setting(board.name, "DEVICES").split()
    present = printed(board, f"import machine; print([hasattr(machine, n) for n in {[*CLASSES.values()]}])")
    assert present == f"{[device in devices for device in CLASSES]}\n"


def test_timers(board):
    assert printed(board, ATTEMPT + """
seen = []
Timer(mode=Timer.ONE_SHOT, period=250, callback=lambda t: seen.append("once"))
Timer(3, period=10, callback=lambda t: seen.append("replaced"))
timer = Timer(3, freq=10, callback=lambda t: seen.append(t is timer))
time.sleep_ms(450)
timer.deinit()
time.sleep_ms(200)
print(seen)
attempt(lambda: Timer(freq=2000, callback=print))
attempt(lambda: Timer(callback=1))
""") == "[True, True, 'once', True, True]\nValueError\nTypeError\n"


def test_single_shots_free_themselves(board):
    assert printed(board, ATTEMPT + """
count = 0
def shot(timer):
    global count
    count += 1
    if count < 300:
        Timer(mode=Timer.ONE_SHOT, period=1, callback=shot)
shot(None)
while count < 300:
    idle()
print(count)
""") == "300\n"


def test_handlers_run_at_an_idle_prompt_until_soft_reset(board):
    printed(board, "import machine; machine.Timer(period=200, callback=lambda t: print('tick', 1 // 0))")
    board.read_until(b"ZeroDivisionError")
    board.read_until(b"ZeroDivisionError")
    board.soft_reset()
    assert printed(board, "import time; time.sleep_ms(250)") == ""


def test_a_finaliser_cannot_leave_a_timer_running(board):
    printed(board, ATTEMPT + """
class Late:
    def __del__(self, attempt=attempt, Timer=Timer):
        attempt(lambda: Timer(period=1, callback=print))
late = Late()
""")
    assert board.soft_reset() == "OSError 16\n"


def test_schedule_and_a_full_queue(board):
    out = printed(board, """
import micropython, time
seen = []
def flood(_):
    try:
        for number in range(micropython.const(100)):
            micropython.schedule(seen.append, number)
    except RuntimeError as error:
        print(error)
micropython.schedule(flood, None)
time.sleep_ms(20)
print(len(seen) >= 8, seen == list(range(len(seen))))
""")
    assert out == "schedule queue full\nThe event queue was full: 1 lost\nTrue True\n"


def test_disable_irq_holds_handlers_back(board):
    assert printed(board, ATTEMPT + """
seen = []
outer = disable_irq()
Timer(mode=Timer.ONE_SHOT, period=1, callback=lambda t: seen.append("timer"))
enable_irq(disable_irq())
time.sleep_ms(20)
seen.append("held")
enable_irq(outer)
print(seen)
disable_irq()
Timer(period=1, callback=print)
""") == "['held', 'timer']\n"
    assert printed(board, "time.sleep_ms(5)") == ""


def test_what_drivers_for_micropython_start_with(board):
    names = ["machine", "os", "struct", "sys", "time"]
    if board_setting(board.name, "PROFILE") == "full":
        names += "array asyncio binascii collections errno hashlib heapq io json random re".split()
    for name in names:
        assert printed(board, f"import u{name}, {name}; print(u{name} is {name})") == "True\n"
    assert printed(board, "from utime import sleep_ms; print(const(7))") == "7\n"
    for name in "u", "ugc", "utimer":
        assert board.run(f"import {name}").err.endswith(f"No module named '{name}'\n")


def test_print_exception(board):
    assert printed(board, ATTEMPT + """
import sys
class Shout:
    def write(self, text):
        print(text.upper(), end="")
sys.print_exception(KeyError("k"))
sys.print_exception(KeyError("k"), Shout())
attempt(lambda: sys.print_exception(1))
attempt(lambda: sys.print_exception(KeyError(), "stdout"))
""") == "KeyError: 'k'\nKEYERROR: 'K'\nTypeError\nAttributeError\n"


def test_time_pulse_us(pin_rig):
    rig = pin_rig("microbit")
    assert printed(rig.board, """
pin = Pin(17, Pin.IN, Pin.PULL_UP)
start = time.ticks_us()
print(time_pulse_us(pin, 0, 3000), time_pulse_us(pin, 1, timeout_us=3000))
print(6000 <= time.ticks_diff(time.ticks_us(), start))
""") == "-2 -1\nTrue\n"
    rig.board.write(b"start = time.ticks_us(); print('go'); width = time_pulse_us(pin, 1, 10 ** 9)\n"
                    b"print(0 < width <= time.ticks_diff(time.ticks_us(), start))\x04")
    rig.board.read_until(b"go\r\n")
    time.sleep(0.5)
    rig.drive("/machine/nrf51", 17, 0)
    assert rig.board.read_reply() == ("True\n", "")


def test_pins_on_the_microbit(pin_rig):
    rig = pin_rig("microbit")
    printed(rig.board, "led = Pin(13, Pin.OUT, value=1); button = Pin(17, Pin.IN, Pin.PULL_UP)")
    assert rig.read_word(0x50000504) & 1 << 13
    assert printed(rig.board, "led.toggle(); print(led, led(), button.value())") == "Pin(13) 0 1\n"
    rig.drive("/machine/nrf51", 17, 0)
    assert printed(rig.board, "print(button())") == "0\n"


def test_pin_interrupts(pin_rig):
    rig = pin_rig("lm3s6965evb")
    printed(rig.board, "Pin('PF1', Pin.IN).irq(lambda pin: print(pin, [pin.value()]))")
    for level in 1, 0, 1:
        rig.drive(LM3S_PORT_F, 1, level)
        assert rig.board.read_until(b"\r\n") == b"Pin('PF1') [%d]" % level
    printed(rig.board, "Pin('F1').irq(None)")
    rig.drive(LM3S_PORT_F, 1, 0)
    assert printed(rig.board, "time.sleep_ms(20)") + rig.board.soft_reset() == ""


@only("lm3s6965evb")
def test_wrong_arguments(board):
    wrong = ["Pin(99)", "Pin(-1)", "Pin('PE4')", "Pin('A')", "Pin('A1x')", "Pin(None)", "Pin(9, 7)",
             "UART(9)", "UART(1, 0)", "UART(1, tx=9)", "I2C(5)", "I2C(0, scl=1)", "SoftI2C(None, None)",
             "SPI(0, bits=9)",
             "I2C(0).readfrom(200, 1)", "I2C(0).readfrom_mem(1, 1, 1, addrsize=9)", "WDT(timeout=0)",
             "SPI(0).write_readinto(b'ab', bytearray(1))"]
    printed(board, ATTEMPT)
    for call in wrong:
        assert printed(board, f"attempt(lambda: {call})") == "ValueError\n", call


@only("mps2-an385")
@pytest.mark.parametrize("call, edge, past", [
    ("Timer(freq={})", 1000, 1000.001), ("Timer(freq={})", 0.001, 0.000999), ("Timer({})", 32767, 32768),
    ("UART(1, rxbuf={})", 32767, 32768)])
def test_edge_of_an_argument(board, call, edge, past):
    source = f"{call.format(edge)}.deinit()\nattempt(lambda: {call.format(past)})"
    assert printed(board, ATTEMPT + source) == "ValueError\n"


@only("mps2-an385")
def test_255_devices_are_active_at_most(board):
    assert printed(board, ATTEMPT + """
def start():
    return Timer(period=10 ** 9, callback=print)
timers = [start() for _ in range(255)]
attempt(start)
attempt(lambda: UART(1))
timers[100].deinit()
start()
attempt(start)
""") == "OSError 16\n" * 3


@only(*SENSOR_BOARDS)
def test_i2c_sensor(sensor_rig, board_name):
    rig = sensor_rig(board_name)
    rig.set_temperature(25500)
    assert printed(rig.board, """
bus = I2C(0, freq=100000)
two = bytearray(2)
print(bus.scan(), bus.readfrom_mem(0x48, 0, 2).hex())
bus.writeto_mem(0x48, 2, b'\\x12\\x30')
bus.readfrom_mem_into(0x48, 2, two)
print(two.hex(), bus.writevto(0x48, [b'\\x03', bytearray(b'\\x45'), '`']), bus.readfrom(0x48, 2).hex())
print(bus.writeto(0x48, b'\\0', False), bus.readfrom_into(0x48, memoryview(two)[1:]), two.hex())
attempt(lambda: bus.readfrom(0x49, 1))
""") == "[72] 1980\n1230 3 4560\n1 None 1219\nOSError 19\n"
    rig.board.soft_reset()


@pytest.mark.parametrize("board_name, control", [("lm3s6965evb", 0x40008004), ("mps2-an385", 0x40020004),
                                                 ("mps2-an505", 0x40205004)])
def test_spi_in_loopback(board, control):
    assert printed(board, ATTEMPT + f"""
bus = SPI(0, 100000, firstbit=SPI.LSB)
mem32[{control}] |= 1
got = bytearray(3)
bus.write_readinto(b'abc', got)
print(got, bus.read(2, 7))
""") == "bytearray(b'abc') b'\\x07\\x07'\n"


@only("microbit")
def test_soft_buses(board):
    assert printed(board, ATTEMPT + """
got = bytearray(2)
for phase in 0, 1:
    SoftSPI(sck=1, mosi=2, miso=2, phase=phase).write_readinto(b'\\x81\\x5a', got)
    print(got.hex())
print(SoftI2C(Pin(3), Pin(4)).scan(), len(unique_id()), freq())
""") == "815a\n815a\n[] 8 16000000\n"


@pytest.mark.parametrize("name, unit", [("lm3s6965evb", 1), ("mps2-an385", 1), ("mps2-an505", 1),
                                        ("netduinoplus2", 2)])
def test_second_uart(rig, name, unit):
    rig = rig(name, "-serial", "{socket}")
    assert printed(rig.board, f"""
port = UART({unit}, 9600, timeout=20)
print(port.read(), port.any(), port.write('hello\\n'))
port.init(timeout=50000, timeout_char=50000)
""") == "None 0 6\n"
    assert rig.lines.readline() == "hello\n"
    rig.socket.sendall(b"one\n\x03wo more")
    assert printed(rig.board, """
rest = bytearray(5)
print(port.readline(), port.read(3), port.readinto(rest), rest)
port.deinit()
attempt(port.read)
""") == "b'one\\n' b'\\x03wo' 5 bytearray(b' more')\nValueError\n"
    rig.board.soft_reset()


@only("microbit")
def test_console_as_a_uart(board):
    board.write(b"import machine; u = machine.UART(0, timeout=50000); u.write('?'); print(u.read(1))\x04")
    board.read_until(b"OK?")
    board.write(b"!")
    assert board.read_reply() == ("b'!'\n", "")
    printed(board, "u.deinit()")


@only(*SENSOR_BOARDS)
def test_watchdog_resets_only_when_starved(boot, board_name):
    board = boot(board_name)
    board.enter_raw_mode()
    assert printed(board, """
import machine, time
dog = machine.WDT(timeout=400)
for _ in range(12):
    time.sleep_ms(50)
    dog.feed()
print('fed')
""") == "fed\n"
    assert board.read_until(PROMPT).startswith(b"Idem")


@only("netduinoplus2")
def test_devices_that_qemu_lacks_time_out(board):
    out = printed(board, ATTEMPT + "attempt(I2C(1).scan); attempt(unique_id)")
    assert out == "TimeoutError 110\nOSError 19\n"


@only("netduinoplus2")
def test_pwm_settings(board):
    assert printed(board, ATTEMPT + """
wave = PWM(Pin('PD12'), freq=50, duty_ns=1500000)
print(wave.freq(), wave.duty_u16())
wave.duty_u16(65535)
print(wave.duty_ns())
attempt(lambda: PWM('PD0'))
""") == "50 4915\n20000000\nValueError\n"


def test_data_logger_example(sensor_rig):
    rig = sensor_rig("mps2-an385")
    rig.set_temperature(-3250)
    assert printed(rig.board, (ROOT / "examples/data_logger/main.py").read_text()) == "-3.25 C\n" * 10
    rig.board.soft_reset()
    rows = [line.split(",") for line in printed(rig.board, "print(open('temperature.csv').read())").split()]
    assert [celsius for _, celsius in rows] == ["-3.25"] * 10
    assert 1700 <= int(rows[-1][0]) - int(rows[0][0]) <= 1900


def test_button_and_led_example(pin_rig):
    rig = pin_rig("lm3s6965evb")
    printed(rig.board, (ROOT / "examples/button_led/main.py").read_text())
    for state, level in ("on", 1), ("off", 0), ("on", 1):
        rig.drive(LM3S_PORT_F, 1, 1)
        printed(rig.board, "time.sleep_ms(40)")
        rig.drive(LM3S_PORT_F, 1, 0)
        assert rig.board.read_until(b"\r\n") == f"LED {state}".encode()
        assert rig.read_word(0x40025004) == level
