/* The AN505 image: a Cortex-M33, which stays in the secure state. */
#include "mps2/image.h"

CHIP_VECTORS = { [42] = hal_uart_handler, [43] = hal_uart_handler, [44] = hal_uart_handler };

const uint32_t chip_clock_mhz = 20;

const mps2_image image = {
    .first_uart = 0x40200000,
    .leds = 0x40302000,
    .i2c = 0x4020D000,
    .spi = 0x40205000,
    .watchdog = 0x50081000,
    .uart_irqs = { 42, 43, 44 },
};
