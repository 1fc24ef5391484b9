/* What the LM3S6965's drivers share. Each peripheral has fixed pins. */
#ifndef HAL_LM3S_H
#define HAL_LM3S_H

#include "shared/shared.h"

#define PIN(port, number) (((port) - 'A') * 8 + (number))

/* A gate is a bit of the three clock-gating registers, counted through. */
enum { GATE_WATCHDOG = 3, GATE_UART0 = 32, GATE_SSI0 = 32 + 4, GATE_I2C0 = 32 + 12, GATE_GPIOA = 64 };
void open_gate(unsigned gate);

/* Whether this is QEMU, which has no flash controller. */
bool is_emulated(void);

/* Hands a pin to its peripheral. */
void connect_pin(hal_pin pin, hal_pin_mode mode);
void gpio_handler(void);

#endif
