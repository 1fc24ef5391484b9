/* The AN385 image: a Cortex-M3. */
#include "mps2/image.h"

CHIP_VECTORS = { [0] = hal_uart_handler, [2] = hal_uart_handler, [4] = hal_uart_handler };

const uint32_t chip_clock_mhz = 25;

const mps2_image image = {
    .first_uart = 0x40004000,
    .leds = 0x40028000,
    .i2c = 0x4002A000,
    .spi = 0x40020000,
    .watchdog = 0x40008000,
    .uart_irqs = { 0, 2, 4 },
};
