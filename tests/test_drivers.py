"""The drivers of devices that QEMU lacks, against the register models of tests/models."""

from ctypes import byref, c_void_p

import pytest
from pytest import approx

from models import (DEFAULT_PIN, IN_USE, NO_ANSWER, NO_SUCH_UNIT, OK, REFUSED, TIMED_OUT, WRONG_PIN,
                    WRONG_SETTING, I2c, Spi, compile_drivers)
from models.nrf51 import SOFT_SCL, SOFT_SDA, Nrf51
from models.stm32f4 import EXTI, FLASH, I2C, IWDG, LOCK, RCC, Stm32f4

RISING, FALLING = 1, 2
NO_PINS = DEFAULT_PIN, DEFAULT_PIN


def pin(name):
    return "ABCDE".index(name[0]) * 16 + int(name[1:])


@pytest.fixture(scope="session")
def nrf_drivers(tmp_path_factory):
    return compile_drivers(tmp_path_factory.mktemp("nrf51"), "nrf51/*.c")


@pytest.fixture(scope="session")
def stm_drivers(tmp_path_factory):
    return compile_drivers(tmp_path_factory.mktemp("stm32f4"), "stm32f4/*.c", "stm32/*.c",
                           "cortex_m/options/systick*.c")


@pytest.fixture
def nrf(nrf_drivers):
    yield (chip := Nrf51(nrf_drivers))
    chip.check()


@pytest.fixture
def stm(stm_drivers):
    yield (chip := Stm32f4(stm_drivers))
    chip.check()


@pytest.fixture(params=["nrf", "stm", "soft"])
def i2c(request):
    """The chip, and a function that makes a transfer on its open bus."""
    chip = request.getfixturevalue("stm" if request.param == "stm" else "nrf")
    prefix = "hal_soft_i2c" if request.param == "soft" else "hal_i2c"
    pins = (SOFT_SCL, SOFT_SDA) if request.param == "soft" else NO_PINS
    bus = I2c(100000, 100, 1 if request.param == "stm" else 0, *pins)
    assert getattr(chip.drivers, f"{prefix}_open")(byref(bus)) == OK
    return chip, lambda *arguments: chip.transfer(bus, *arguments, function=f"{prefix}_transfer")


@pytest.mark.parametrize("size", [1, 2, 3, 4, 7])
def test_i2c_reads_a_register(i2c, size):
    chip, transfer = i2c
    assert transfer(0x48, b"\x05\xa0", False)[0] == OK
    assert transfer(0x48, size) == (OK, bytes(range(1, size + 1)))
    assert chip.device.log == ["start 48w", "05", "a0", "start 48r", *["ack"] * (size - 1), "nack", "stop"]


@pytest.mark.parametrize("address, data, status, seen", [
    (0x48, b"", OK, "start 48w, stop"),
    (0x49, b"", NO_ANSWER, "start 49w, stop"),
    (0x49, b"a", NO_ANSWER, "start 49w, stop"),
    (0x49, 2, NO_ANSWER, "start 49r, stop"),
    (0x48, b"\x01\xee\x02", REFUSED, "start 48w, 01, ee, stop"),
])
def test_i2c_stops_and_recovers(i2c, address, data, status, seen):
    chip, transfer = i2c
    assert transfer(address, data)[0] == status
    assert ", ".join(chip.device.log) == seen
    assert transfer(0x48, 1) == (OK, b"\x01")


def test_i2c_gives_up_on_a_stuck_bus(i2c):
    chip, transfer = i2c
    chip.twi_is_stuck = chip.i2c_is_stuck = chip.clock_is_held = True
    assert transfer(0x48, b"a")[0] == transfer(0x48, 3)[0] == TIMED_OUT


# The values are those of Nordic's header.
@pytest.mark.parametrize("baud, value", [(1200, 0x4F000), (9600, 0x275000), (115200, 0x1D7E000),
                                         (1000000, 0x10000000)])
def test_nrf_baud(nrf, baud, value):
    assert nrf.open_uart(0, baud) == OK
    assert [nrf.registers[0x40002000 + offset] for offset in (0x524, 0x50C, 0x514)] == [value, 24, 25]
    assert nrf.open_uart(0, baud, parity=1) == WRONG_SETTING and nrf.open_uart(1, baud) == NO_SUCH_UNIT


def test_nrf_pin_interrupts(nrf):
    watch = nrf.drivers.hal_pin_watch
    assert [watch(number, FALLING, nrf.on_edge) for number in (17, 17, 26, 1, 2, 3)] == [OK] * 5 + [IN_USE]
    assert watch(1, 0, nrf.on_edge) == watch(3, RISING, nrf.on_edge) == OK
    for number, rising in (17, False), (17, True), (1, False), (3, False), (3, True), (26, False):
        nrf.make_edge(number, rising)
    assert nrf.edges == [17, 3, 26]


@pytest.mark.parametrize("frequency", [1, 50, 245, 1000, 38000])
def test_nrf_pwm(nrf, frequency):
    start = nrf.drivers.hal_pwm_set
    assert [start(number, frequency, 16384) for number in (1, 2, 3)] == [OK, OK, IN_USE]
    assert start(1, 2 * frequency, 49152) == OK
    assert nrf.wave(1) == approx((2 * frequency, 0.75), rel=0.005)
    assert nrf.wave(2) == approx((frequency, 0.25), rel=0.005)
    assert start(1, frequency, 65535) == start(2, frequency, 0) == OK
    assert (nrf.wave(1), nrf.wave(2), nrf.running_timers) == ((0, 1), (0, 0), set())


def test_nrf_adc(nrf):
    nrf.voltages = {0: 0, 4: 1, 7: 0.5}
    assert [nrf.drivers.hal_adc_open(number) for number in (26, 3, 6, 7, 0)] == [OK] * 3 + [WRONG_PIN] * 2
    assert [nrf.read_adc(number) for number in (26, 3, 6)] == [(OK, 0), (OK, 65535), (OK, 0x8020)]


@pytest.mark.parametrize("frequency, value", [(1, 0x2000000), (1999999, 0x10000000), (9000000, 0x80000000)])
def test_nrf_spi(nrf, frequency, value):
    bus = Spi(frequency, 0, 1, 0, DEFAULT_PIN, *NO_PINS)
    assert nrf.exchange(bus, 0x12)[0] == TIMED_OUT
    assert nrf.drivers.hal_spi_open(byref(bus)) == OK
    assert [nrf.registers[0x40004000 + offset] for offset in (0x524, 0x554, 0x508)] == [value, 4, 23]
    assert nrf.exchange(bus, 0x12) == (OK, 0xED)


def test_nrf_watchdog(nrf):
    assert [nrf.drivers.hal_watchdog_start(time) for time in (2000, 2000, 3000)] == [OK, OK, IN_USE]
    nrf.drivers.hal_watchdog_feed()
    assert (nrf.registers[0x40010504], nrf.registers[0x40010600]) == (65536, 0x6E524635)


def test_stm_clocks(stm):
    stm.drivers.chip_start()
    assert stm.pll_mhz() == 168 and stm.field(RCC + 8, 2, 2) == 2 and stm.field(RCC + 4, 28, 4) == 2
    assert (stm.field(RCC + 8, 10, 3), stm.field(RCC + 8, 13, 3)) == (5, 4)  # 42 and 84 MHz
    assert stm.registers[0xE000E014] == 167999


def test_stm_uart(stm):
    assert stm.open_uart(2, 115200) == stm.open_uart(6, 9600, parity=1, stop=2) == OK
    assert (stm.registers[0x40004408], stm.registers[0x4000440C]) == (0x16D, 0x202C)
    assert [stm.registers[0x40011400 + offset] for offset in (8, 0xC, 0x10)] == [8750, 0x362C, 0x2000]
    assert [stm.pin_state(pin(name)) for name in ("A2", "A3", "C7")] == [(2, 0, 1, 7)] * 2 + [(2, 0, 1, 8)]
    assert stm.open_uart(2, 9600, tx=pin("B6")) == WRONG_PIN and stm.open_uart(2, 300) == WRONG_SETTING


def test_stm_pins(stm):
    assert stm.drivers.hal_pin_configure(pin("D12"), 2, 2) == OK
    assert stm.pin_state(pin("D12")) == (1, 1, 2, 0)
    for level, written in (1, 1 << 12), (0, 1 << 28):
        stm.drivers.hal_pin_write(pin("D12"), level)
        assert stm.registers[0x40020C18] == written


@pytest.mark.parametrize("line, irq", [(0, 6), (4, 10), (7, 23), (13, 40)])
def test_stm_pin_interrupts(stm, line, irq):
    watch = stm.drivers.hal_pin_watch
    assert [watch(pin(f"{port}{line}"), FALLING, stm.on_edge) for port in "CCB"] == [OK, OK, IN_USE]
    assert watch(pin(f"B{line}"), 0, stm.on_edge) == OK
    assert [stm.registers[EXTI + offset] for offset in (0, 8, 0xC)] == [1 << line, 0, 1 << line]
    assert stm.field(0x40013808 + line // 4 * 4, line % 4 * 4, 4) == 2
    stm.registers[EXTI + 0x14] = 1 << line
    stm.interrupt(irq)
    assert (stm.edges, stm.registers[EXTI + 0x14]) == ([pin(f"C{line}")], 0)


@pytest.mark.parametrize("frequency, clock, rise", [(100000, 210, 43), (400000, 0x8000 | 35, 13)])
def test_stm_i2c_timing(stm, frequency, clock, rise):
    assert stm.drivers.hal_i2c_open(byref(I2c(frequency, 0, 1, *NO_PINS))) == OK
    assert [stm.registers[I2C + offset] for offset in (4, 0x1C, 0x20)] == [42, clock, rise]
    assert stm.pin_state(pin("B6")) == stm.pin_state(pin("B9")) == (2, 1, 1, 4)


@pytest.mark.parametrize("unit, base, divider, clock, function", [
    (1, 0x40013000, 6, "A5", 5), (2, 0x40003800, 5, "B13", 5), (3, 0x40003C00, 5, "C10", 6),
])
def test_stm_spi(stm, unit, base, divider, clock, function):
    bus = Spi(1000000, unit, 0, 1, DEFAULT_PIN, *NO_PINS)
    assert stm.drivers.hal_spi_open(byref(bus)) == OK
    assert (stm.field(base, 3, 3), stm.field(base, 0, 2)) == (divider, 1)
    assert stm.pin_state(pin(clock)) == (2, 0, 0, function)
    assert stm.exchange(bus, 0x12) == (OK, 0xED)


def test_stm_adc(stm):
    stm.voltages = {1: 0, 9: 1, 15: 0.5}
    pins = [pin(name) for name in ("A1", "B1", "C5")]
    assert [stm.drivers.hal_adc_open(number) for number in [*pins, pin("A8")]] == [OK] * 3 + [WRONG_PIN]
    assert [stm.read_adc(number) for number in pins] == [(OK, 0), (OK, 65535), (OK, 0x8008)]
    assert stm.pin_state(pin("C5"))[0] == 3


@pytest.mark.parametrize("frequency", [1, 50, 1282, 38000])
def test_stm_pwm(stm, frequency):
    start = stm.drivers.hal_pwm_set
    assert start(pin("D12"), 1000, 16384) == start(pin("D15"), frequency, 65535) == OK
    assert stm.wave(0x40000800, 0) == approx((frequency, 0.25), rel=0.002)
    assert stm.wave(0x40000800, 3)[1] == 1 and stm.pin_state(pin("D15")) == (2, 0, 0, 2)


@pytest.mark.parametrize("milliseconds", [1, 512, 513, 5000, 32768])
def test_stm_watchdog(stm, milliseconds):
    assert stm.drivers.hal_watchdog_start(milliseconds) == OK
    period = (stm.registers[IWDG + 8] + 1) * (4 << stm.registers[IWDG + 4]) / 32
    assert milliseconds <= period <= milliseconds * 1.001 and stm.watchdog_keys == [0xCCCC, 0x5555, 0xAAAA]


def test_stm_flash(stm):
    stm.registers[FLASH] = 0x705
    stm.drivers.hal_store_erase(c_void_p(0x080A0000))
    stm.drivers.hal_store_erase(c_void_p(0x080E0000))
    stm.drivers.hal_store_program(c_void_p(0x080A0004), 0x1234)
    assert stm.flash_changes == [("erase", 9), ("erase", 11), (0x080A0004, 0x1234)]
    assert (stm.registers[FLASH + 0x10], stm.registers[FLASH]) == (LOCK, 0x705)
