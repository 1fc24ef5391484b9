/* Peripherals of Arm's own design, which run from the core's clock: the PL022 and the SP805. */
#include "shared/shared.h"

enum {
    PL022_FORMAT = 0x00,
    PL022_CONTROL = 0x04,
    PL022_DATA = 0x08,
    PL022_STATUS = 0x0C,
    PL022_PRESCALE = 0x10
};
enum { FORMAT_8_BITS = 7, FORMAT_POLARITY = 6, FORMAT_PHASE = 7, FORMAT_DIVIDER = 8 };
enum { CONTROL_ENABLE = 1 << 1, STATUS_RECEIVED = 1 << 2, LARGEST_PRESCALE = 254, LARGEST_DIVIDER = 256 };

enum { SP805_LOAD = 0x000, SP805_CONTROL = 0x008, SP805_CLEAR = 0x00C, SP805_LOCK = 0xC00 };
enum { SP805_INTERRUPT_AND_RESET = 3, SP805_UNLOCK_KEY = 0x1ACCE551 };

void pl022_open(uint32_t base, const hal_spi *bus)
{
    uint32_t total = divide_up(hal_cpu_frequency(), bus->frequency);
    if (total > LARGEST_PRESCALE * LARGEST_DIVIDER)
        total = LARGEST_PRESCALE * LARGEST_DIVIDER;
    uint32_t prescale = 2 * divide_up(total, 2 * LARGEST_DIVIDER);

    write_register(base + PL022_CONTROL, 0);
    write_register(base + PL022_PRESCALE, prescale);
    write_register(base + PL022_FORMAT, (divide_up(total, prescale) - 1) << FORMAT_DIVIDER |
                                            bus->phase << FORMAT_PHASE | bus->polarity << FORMAT_POLARITY |
                                            FORMAT_8_BITS);
    write_register(base + PL022_CONTROL, CONTROL_ENABLE);
}

hal_status pl022_exchange(uint32_t base, uint8_t *byte)
{
    write_register(base + PL022_DATA, *byte);
    if (!wait_until_set(base + PL022_STATUS, STATUS_RECEIVED))
        return HAL_TIMED_OUT;
    *byte = (uint8_t)read_register(base + PL022_DATA);
    return HAL_OK;
}

hal_status sp805_start(uint32_t base, uint32_t milliseconds)
{
    if (milliseconds > UINT32_MAX / (chip_clock_mhz * 1000))
        return HAL_WRONG_SETTING;
    write_register(base + SP805_LOCK, SP805_UNLOCK_KEY);
    write_register(base + SP805_LOAD, milliseconds * chip_clock_mhz * 1000);
    write_register(base + SP805_CONTROL, SP805_INTERRUPT_AND_RESET);
    return HAL_OK;
}

void sp805_feed(uint32_t base)
{
    write_register(base + SP805_CLEAR, 1);
}
