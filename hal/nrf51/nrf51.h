/* What the nRF51's drivers share. Writing 1 to a task starts it; an event reads 1 until 0 is written. */
#ifndef HAL_NRF51_H
#define HAL_NRF51_H

#include "shared/shared.h"

enum { TIMER0 = 0x40008000, TIMER_STRIDE = 0x1000 };
enum {
    TIMER_START = 0x000,
    TIMER_STOP = 0x004,
    TIMER_CLEAR = 0x00C,
    TIMER_CAPTURE = 0x040, /* these three have a word for each channel */
    TIMER_MATCHED = 0x140,
    TIMER_COMPARE = 0x540,
    TIMER_SHORTCUTS = 0x200,
    TIMER_INTERRUPT_SET = 0x304,
    TIMER_BIT_MODE = 0x508,
    TIMER_PRESCALER = 0x510,
};

enum { GPIOTE_IRQ = 6 };
void gpiote_handler(void);

static inline hal_pin pin_or(hal_pin asked, hal_pin usual)
{
    return asked == HAL_DEFAULT_PIN ? usual : asked;
}

#endif
