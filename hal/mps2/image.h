/* The FPGA images of the MPS2 board have the same peripherals at different addresses. */
#ifndef HAL_MPS2_IMAGE_H
#define HAL_MPS2_IMAGE_H

#include "shared/shared.h"

enum { MPS2_UARTS = 3, MPS2_UART_STRIDE = 0x1000 };

typedef struct {
    uint32_t first_uart, leds, i2c, spi, watchdog;
    uint8_t uart_irqs[MPS2_UARTS];
} mps2_image;

extern const mps2_image image;

#endif
