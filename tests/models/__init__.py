"""Runs a chip's drivers on the host, against a model of its registers.

The models follow the reference manuals and were not compared with silicon. A register that a model says
nothing about just keeps what was written to it.
"""

import ctypes
import subprocess
from collections import defaultdict
from ctypes import CFUNCTYPE, POINTER, Structure, byref, c_bool, c_size_t, c_uint8, c_uint16, c_uint32

from tools.board import ROOT

OK, NO_SUCH_UNIT, WRONG_PIN, WRONG_SETTING, IN_USE, NO_ANSWER, REFUSED, TIMED_OUT = range(8)
DEFAULT_PIN = 0xFF
READER, WRITER = CFUNCTYPE(c_uint32, c_uint32), CFUNCTYPE(None, c_uint32, c_uint32)
PIN_HANDLER = CFUNCTYPE(None, c_uint8)


class Uart(Structure):
    _fields_ = [("baud", c_uint32), *((name, c_uint8) for name in "unit bits stop parity tx rx".split())]


class I2c(Structure):
    _fields_ = [("frequency", c_uint32), ("timeout", c_uint32), ("unit", c_uint8), ("scl", c_uint8),
                ("sda", c_uint8)]


class Message(Structure):
    _fields_ = [("data", POINTER(c_uint8)), ("size", c_size_t), ("head", c_uint8 * 4), ("head_size", c_uint8),
                ("address", c_uint8), ("reading", c_bool), ("stop", c_bool)]


class Spi(Structure):
    _fields_ = [("frequency", c_uint32),
                *((name, c_uint8) for name in "unit polarity phase sck mosi miso".split())]


def compile_drivers(folder, *patterns):
    patterns += ("shared/*.c", "cortex_m/registers.c", "cortex_m/console.c")
    sources = [path for pattern in patterns for path in (ROOT / "hal").glob(pattern)]
    subprocess.run(["cc", "-std=c11", "-Wall", "-Wextra", "-Werror", "-shared", "-fPIC", "-Itests/models",
                    "-Ihal", "-DBOARD_CONSOLE=0", "-DBOARD_INPUT_BUFFER=16", "tests/models/core.c", *sources,
                    "-o", folder / "drivers.so"], cwd=ROOT, check=True)
    return ctypes.CDLL(str(folder / "drivers.so"))


class I2cDevice:
    """Answers at 0x48, counts up from 1 when read, and refuses the byte 0xEE. `log` is what the bus saw."""

    def __init__(self):
        self.log = []
        self.count = 0

    def start(self, byte):
        self.log.append(f"start {byte >> 1:x}{'r' if byte & 1 else 'w'}")
        return byte >> 1 == 0x48

    def write(self, byte):
        self.log.append(f"{byte:02x}")
        return byte != 0xEE

    def read(self, acknowledged):
        self.log.append("ack" if acknowledged else "nack")
        self.count += 1
        return self.count

    def stop(self):
        self.log.append("stop")


class Chip:
    """A subclass overrides read and write. A broken rule is an assertion, which check() raises again."""

    def __init__(self, drivers):
        self.drivers = drivers
        self.registers = defaultdict(int)
        self.device = I2cDevice()
        self.edges = []
        self.problems = []
        self.on_edge = PIN_HANDLER(self.edges.append)
        self.hooks = READER(self.guarded(self.read)), WRITER(self.guarded(self.write))
        for name, hook in zip(["read_register", "write_register"], self.hooks):
            ctypes.c_void_p.in_dll(drivers, name).value = ctypes.cast(hook, ctypes.c_void_p).value

    def guarded(self, access):
        def call(*arguments):
            try:
                return access(*arguments)
            except Exception as problem:
                self.problems.append(problem)
                return 0
        return call

    def check(self):
        if self.problems:
            raise self.problems[0]

    def read(self, address):
        return self.registers[address]

    def write(self, address, value):
        self.registers[address] = value

    def field(self, address, shift, width):
        return self.registers[address] >> shift & (1 << width) - 1

    def interrupt(self, irq):
        assert self.registers[0xE000E100 + irq // 32 * 4] >> irq % 32 & 1
        (CFUNCTYPE(None) * (irq + 1)).in_dll(self.drivers, "chip_vectors")[irq]()

    def open_uart(self, unit, baud, bits=8, stop=1, parity=2, tx=DEFAULT_PIN):
        return self.drivers.chip_uart_open(byref(Uart(baud, unit, bits, stop, parity, tx, DEFAULT_PIN)))

    def transfer(self, bus, address, data, stop=True, function="hal_i2c_transfer"):
        """Write bytes, or read as many as an int says. Return the status and the bytes."""
        buffer = (c_uint8 * data)() if isinstance(data, int) else (c_uint8 * len(data))(*data)
        message = Message(buffer, len(buffer), address=address, reading=isinstance(data, int), stop=stop)
        return getattr(self.drivers, function)(byref(bus), byref(message)), bytes(buffer)

    def exchange(self, bus, byte):
        value = c_uint8(byte)
        return self.drivers.hal_spi_exchange(byref(bus), byref(value)), value.value

    def read_adc(self, pin):
        value = c_uint16()
        return self.drivers.hal_adc_read(pin, byref(value)), value.value
