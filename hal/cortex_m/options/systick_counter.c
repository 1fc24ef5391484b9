/* A 32-bit counter for chips that have none: SysTick's value plus its completed periods. Time is lost if
 * interrupts stay disabled for longer than a tick. */
#include "cortex_m/cortex_m.h"

enum { SYSTICK_REACHED_ZERO = 1 << 16 }; /* reading clears it */

uint32_t chip_counter(void)
{
    static uint32_t completed;
    uint32_t period = chip_clock_mhz * TICK_US;
    uint32_t left = read_register(SYSTICK_VALUE);
    if (read_register(SYSTICK_CONTROL) & SYSTICK_REACHED_ZERO) {
        completed += period;
        left = read_register(SYSTICK_VALUE);
    }
    /* A period ends as the value reaches zero, one count before it is reloaded. */
    return completed + (left ? period - left : 0);
}
