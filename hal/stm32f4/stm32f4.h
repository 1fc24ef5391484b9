/* What the drivers of the STM32F405 and F407 share. Units have the numbers that ST gives them, from 1. */
#ifndef HAL_STM32F4_H
#define HAL_STM32F4_H

#include "shared/shared.h"

enum { APB1_MHZ = 42, APB2_MHZ = 84 };

#define PIN(port, number) (((port) - 'A') * 16 + (number))

/* Whether this is QEMU, which has no RCC, no flash controller and no serial number. */
bool is_emulated(void);
/* Gives a peripheral its clock. */
void open_gate(uint32_t base);
/* The clock of a peripheral's bus, in Hz. */
uint32_t bus_clock_of(uint32_t base);

/* One of the pins to which a unit's signal can be led. The first that a table lists is the default. */
typedef struct {
    uint8_t unit;
    hal_pin pin;
} pin_route;

/* The pin that was asked for, or the default one; HAL_DEFAULT_PIN if the table does not allow it. */
hal_pin find_route(const pin_route *routes, size_t count, unsigned unit, hal_pin asked);
#define FIND_ROUTE(routes, unit, asked) find_route(routes, COUNT_OF(routes), unit, asked)

/* Hands a pin to the peripheral that has this alternate function number. */
void connect_pin(hal_pin pin, unsigned function, hal_pin_mode mode, hal_pin_pull pull);
void make_pin_analogue(hal_pin pin);
void exti_handler(void);

#endif
