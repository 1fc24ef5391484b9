"""The STM32F4's clocks and gates, GPIO, EXTI, I2C1, SPI, ADC, timers, watchdog and flash controller."""

import ctypes

from . import Chip

RCC, FLASH, I2C, ADC, IWDG, EXTI = 0x40023800, 0x40023C00, 0x40005400, 0x40012000, 0x40003000, 0x40013C00
AHB1, APB1, APB2 = RCC + 0x30, RCC + 0x40, RCC + 0x44
GATES = {
    **{0x40020000 + 0x400 * port: (AHB1, port) for port in range(5)},
    0x40000000: (APB1, 0), 0x40000400: (APB1, 1), 0x40000800: (APB1, 2), 0x40003800: (APB1, 14),
    0x40003C00: (APB1, 15), 0x40004400: (APB1, 17), I2C: (APB1, 21), 0x40011000: (APB2, 4),
    0x40011400: (APB2, 5), ADC: (APB2, 8), 0x40013000: (APB2, 12), 0x40013800: (APB2, 14),
}
SPI_DATA = {0x4001300C, 0x4000380C, 0x40003C0C}
START, STOP, ACK, POS, SWRST = (1 << bit for bit in (8, 9, 10, 11, 15))
SB, ADDR, BTF, RXNE, AF = (1 << bit for bit in (0, 1, 2, 6, 10))
LOCK = 1 << 31


class Stm32f4(Chip):
    def __init__(self, drivers):
        super().__init__(drivers)
        self.registers.update({RCC: 0x83, RCC + 4: 0x24003010, FLASH + 0x10: LOCK})
        self.voltages = {}
        self.keys, self.watchdog_keys, self.flash_changes = [], [], []
        self.i2c_is_stuck = self.receiving = False
        self.received = []

    def check_gate(self, address):
        gate = GATES.get(address & ~0x3FF)
        assert not gate or self.field(*gate, 1), f"{address:#x} has no clock"

    def read(self, address):
        self.check_gate(address)
        return self.read_i2c(address - I2C) if address & ~0xFF == I2C else super().read(address)

    def write(self, address, value):
        self.check_gate(address)
        registers = self.registers
        if address & ~0xFF == I2C:
            return self.write_i2c(address - I2C, value)
        if address in (FLASH + 4, FLASH + 0xC, FLASH + 0x10) or address >> 24 == 8:
            return self.write_flash(address, value)
        if address == RCC:
            value |= (value >> 24 & 1) << 25
        elif address == RCC + 4:
            assert not self.field(RCC, 24, 1), "the PLL is running"
        elif address == RCC + 8 and value & 3 == 2:
            assert self.field(RCC, 25, 1) and self.field(FLASH, 0, 3) >= self.pll_mhz() // 30
            value |= 8
        elif address == EXTI + 0x14:
            value = registers[address] & ~value
        elif address >> 8 == 0xE000E1:
            value |= registers[address]
        elif address in SPI_DATA and registers[address - 0xC] & 0x344 == 0x344:
            value, registers[address - 4] = value ^ 0xFF, 1
        elif address == ADC + 8 and value >> 30:
            assert registers[address] & 1 and self.field(ADC + 0x304, 16, 2), "on, and at most 36 MHz"
            registers.update({ADC: 2, ADC + 0x4C: round(self.voltages[registers[ADC + 0x34]] * 4095)})
        elif address == IWDG:
            self.watchdog_keys.append(value)
        elif address in (IWDG + 4, IWDG + 8):
            assert self.watchdog_keys[-1] == 0x5555 and value <= (6 if address == IWDG + 4 else 0xFFF)
        super().write(address, value)

    def pll_mhz(self):
        input_mhz = 16 / self.field(RCC + 4, 0, 6)
        assert not self.field(RCC + 4, 22, 1) and 1 <= input_mhz <= 2
        return input_mhz * self.field(RCC + 4, 6, 9) / (2 + 2 * self.field(RCC + 4, 16, 2))

    def write_flash(self, address, value):
        control = self.registers[FLASH + 0x10]
        if address == FLASH + 4:
            assert control & LOCK, "a key written while unlocked locks the controller until reset"
            self.keys.append(value)
            if self.keys[-2:] == [0x45670123, 0xCDEF89AB]:
                self.registers[FLASH + 0x10] = 0
        elif address == FLASH + 0x10:
            assert not control & LOCK
            if value >> 16 & 1:
                assert value & 0x307 == 0x202
                self.flash_changes.append(("erase", value >> 3 & 15))
            self.registers[address] = value
        elif address >> 24 == 8:
            assert control == 0x201 and ctypes.c_bool.in_dll(self.drivers, "flash_writes_allowed")
            self.flash_changes.append((address, value))

    def write_i2c(self, offset, value):
        registers = self.registers
        registers[I2C + offset] = value
        if offset == 0 and value & SWRST:
            registers[I2C + 0x14], self.received = 0, []
        elif self.i2c_is_stuck:
            return
        elif offset == 0 and value & START:
            registers[I2C], registers[I2C + 0x14] = value & ~START, SB
        elif offset == 0 and value & STOP and (len(self.received) == 2 or not self.receiving):
            self.stop_i2c()
        elif offset == 0x10 and registers[I2C + 0x14] & SB:
            self.reading, self.earlier_ack = value & 1, registers[I2C] & ACK
            registers[I2C + 0x14] = ADDR if self.device.start(value) else AF
        elif offset == 0x10:
            assert not registers[I2C + 0x14] & ADDR
            registers[I2C + 0x14] = BTF if self.device.write(value) else AF

    def stop_i2c(self):
        self.device.stop()
        self.receiving = False
        self.registers[I2C] &= ~STOP

    def read_i2c(self, offset):
        """Time passes at each look at the status: the controller then receives as far ahead as it can."""
        registers = self.registers
        if offset == 0x18 and registers[I2C + 0x14] & ADDR:
            registers[I2C + 0x14], self.receiving = 0, self.reading
        elif offset == 0x10:
            return self.received.pop(0)
        elif offset == 0x14:
            while self.receiving and len(self.received) < 2:
                ack = registers[I2C] & ACK
                self.received.append(self.device.read(self.earlier_ack if registers[I2C] & POS else ack))
                self.earlier_ack = ack
                if registers[I2C] & STOP:
                    self.stop_i2c()
            return registers[I2C + 0x14] | [0, RXNE, RXNE | BTF][len(self.received)]
        return registers[I2C + offset]

    def pin_state(self, pin):
        """Mode, open drain, pull and alternate function."""
        port, number = 0x40020000 + pin // 16 * 0x400, pin % 16
        return (self.field(port, 2 * number, 2), self.field(port + 4, number, 1),
                self.field(port + 0xC, 2 * number, 2),
                self.field(port + 0x20 + number // 8 * 4, number % 8 * 4, 4))

    def wave(self, timer, channel):
        assert self.field(timer, 0, 1) and self.field(timer + 0x20, 4 * channel, 1)
        assert self.field(timer + 0x18 + channel // 2 * 4, channel % 2 * 8 + 4, 3) == 6
        period = self.field(timer + 0x2C, 0, 16) + 1
        frequency = 84e6 / (self.field(timer + 0x28, 0, 16) + 1) / period
        return frequency, self.field(timer + 0x34 + 4 * channel, 0, 16) / period
