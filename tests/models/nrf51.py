"""The nRF51's GPIO, GPIOTE, timers with PPI, TWI0, SPI1, ADC and watchdog, and an I2C device on two pins."""

from . import Chip

OUT, PIN_CNF, GPIOTE_CONFIG = 0x50000504, 0x50000700, 0x40006510
TWI, SPI, ADC, WDT = 0x40003000, 0x40004000, 0x40007000, 0x40010000
SET_REGISTERS = {0x50000508: OUT, 0x40006304: 0x40006304, 0x4001F504: 0x4001F500, 0xE000E100: 0xE000E100}
CLEAR_REGISTERS = {0x5000050C: OUT, 0x40006308: 0x40006304}
SOFT_SCL, SOFT_SDA = 3, 4


class Nrf51(Chip):
    def __init__(self, drivers):
        super().__init__(drivers)
        self.registers[OUT] = 1 << SOFT_SCL | 1 << SOFT_SDA
        self.running_timers = set()
        self.voltages = {}
        self.twi_is_stuck = self.clock_is_held = False
        self.wire_bits, self.wire_role, self.device_sda = [], None, 1

    def read(self, address):
        if address == 0x50000510:
            return self.registers[OUT] & ~((not self.device_sda) << SOFT_SDA | self.clock_is_held << SOFT_SCL)
        return super().read(address)

    def write(self, address, value):
        before = self.registers[OUT]
        if address in SET_REGISTERS:
            self.registers[SET_REGISTERS[address]] |= value
        elif address in CLEAR_REGISTERS:
            self.registers[CLEAR_REGISTERS[address]] &= ~value
        else:
            assert address != WDT + 0x504 or not self.registers[WDT + 0x400], "the period is locked"
            super().write(address, value)
        self.follow_wires(before, self.registers[OUT])
        base, offset = address & ~0xFFF, address & 0xFFF
        if base == TWI:
            self.write_twi(offset, value)
        elif base in (0x40009000, 0x4000A000) and offset in (0, 4):
            (self.running_timers.discard if offset else self.running_timers.add)(base)
        elif address == SPI + 0x51C and self.registers[SPI + 0x500] == 1:
            self.registers.update({SPI + 0x518: value ^ 0xFF, SPI + 0x108: 1})
        elif address == ADC and self.registers[ADC + 0x500]:
            assert self.registers[ADC + 0x504] & 0xFF == 0x6A, "10 bits, and a third of input and supply"
            channel = self.field(ADC + 0x504, 8, 8).bit_length() - 1
            self.registers.update({ADC + 0x508: round(self.voltages[channel] * 1023), ADC + 0x100: 1})
        elif address == WDT:
            self.registers[WDT + 0x400] = 1

    def write_twi(self, offset, value):
        registers, device = self.registers, self.device
        if offset == 0xFFC and not value:
            registers.update({address: 0 for address in registers if address & ~0xFFF == TWI})
        elif self.twi_is_stuck or registers[TWI + 0x500] != 5:
            return
        elif offset in (0, 8) and not device.start(registers[TWI + 0x588] << 1 | (offset == 0)):
            registers[TWI + 0x4C4] = 2
        elif offset in (0, 0x20):
            is_last = registers[TWI + 0x200] == 2
            assert is_last or registers[TWI + 0x200] == 1, "without a shortcut, bytes would be lost"
            registers.update({TWI + 0x518: device.read(not is_last), TWI + 0x108: 1})
            if is_last:
                self.write_twi(0x14, 1)
        elif offset == 0x51C and not registers[TWI + 0x4C4]:
            registers.update({TWI + 0x11C: 1} if device.write(value) else {TWI + 0x4C4: 4})
        elif offset == 0x14:
            device.stop()
            registers[TWI + 0x104] = 1

    def follow_wires(self, before, after):
        """Play the I2C device on the two pins, bit by bit."""
        was_high, is_high, sda = before >> SOFT_SCL & 1, after >> SOFT_SCL & 1, after >> SOFT_SDA & 1
        if was_high and is_high and (before ^ after) >> SOFT_SDA & 1:
            self.wire_bits, self.wire_role = [], None if sda else "address"
            if sda:
                self.device.stop()
        elif is_high and not was_high:
            self.wire_bits.append(sda)
        elif was_high and not is_high:
            self.end_bit()

    def end_bit(self):
        bits, self.device_sda = self.wire_bits, 1
        if len(bits) == 8 and self.wire_role in ("address", "write"):
            accepts = self.device.start if self.wire_role == "address" else self.device.write
            self.device_sda = not accepts(int("".join(map(str, bits)), 2))
        elif len(bits) == 9:
            if self.wire_role == "read":
                self.device.read(not bits[8])
                self.wire_role = None if bits[8] else "read"
            elif self.wire_role == "address":
                self.wire_role = "read" if bits[:8] == [1, 0, 0, 1, 0, 0, 0, 1] else "write"
            bits.clear()
        if self.wire_role == "read" and len(bits) < 8:
            self.device_sda = self.device.count + 1 >> 7 - len(bits) & 1

    def channel_of(self, pin, mode):
        found = [channel for channel in range(4) if self.field(GPIOTE_CONFIG + 4 * channel, 0, 2)
                 and self.field(GPIOTE_CONFIG + 4 * channel, 8, 5) == pin]
        assert len(found) <= 1, "two channels have one pin"
        return found[0] if found and self.field(GPIOTE_CONFIG + 4 * found[0], 0, 2) == mode else None

    def make_edge(self, pin, rising):
        channel = self.channel_of(pin, mode=1)
        if channel is not None and self.field(GPIOTE_CONFIG + 4 * channel, 17 - rising, 1):
            self.registers[0x40006100 + 4 * channel] = 1
            assert self.field(0x40006304, channel, 1)
            self.interrupt(6)

    def wave(self, pin):
        """The frequency and the share of the time for which the pin is high, by following the PPI links."""
        channel = self.channel_of(pin, mode=3)
        if channel is None:
            return 0, self.field(OUT, pin, 1)
        assert self.field(GPIOTE_CONFIG + 4 * channel, 16, 5) == 0x13, "toggles, and starts high"
        events = [self.registers[0x4001F510 + 8 * link] for link in range(16)
                  if self.field(0x4001F500, link, 1)
                  and self.registers[0x4001F514 + 8 * link] == 0x40006000 + 4 * channel]
        timer = events[0] & ~0xFFF
        assert events == [timer + 0x140, timer + 0x144] and timer in self.running_timers
        assert self.registers[timer + 0x200] == 2, "clears at the second compare"
        pulse, period = self.field(timer + 0x540, 0, 16), self.field(timer + 0x544, 0, 16)
        return 16e6 / 2 ** self.registers[timer + 0x510] / period, pulse / period
