/* Drivers that several chips use. */
#ifndef HAL_SHARED_H
#define HAL_SHARED_H

#include "cortex_m/cortex_m.h"

/* Lets an open-drain line go, or pulls it low, and returns the level that it then has. */
typedef bool (*i2c_line_driver)(hal_pin line, bool level);
hal_status i2c_bang_bits(const hal_i2c *bus, const hal_i2c_message *message, i2c_line_driver drive);

/* Arm's PL022 serial port, which Stellaris calls SSI. */
void pl022_open(uint32_t base, const hal_spi *bus);
hal_status pl022_exchange(uint32_t base, uint8_t *byte);

/* Arm's SP805 watchdog and its descendants. It interrupts after `milliseconds`, and resets after twice that.
 */
hal_status sp805_start(uint32_t base, uint32_t milliseconds);
void sp805_feed(uint32_t base);

/* A store in RAM that behaves as flash does. */
hal_store_area ram_store(void);
void ram_store_erase(const uint32_t *block);
void ram_store_program(const uint32_t *word, uint32_t value);

static inline uint32_t divide_up(uint32_t dividend, uint32_t divisor)
{
    return (dividend - 1) / divisor + 1;
}

/* Whether a pin that was asked for is the only one that the hardware offers. */
static inline bool is_default_or(hal_pin asked, unsigned fixed)
{
    return asked == HAL_DEFAULT_PIN || asked == fixed;
}

#endif
