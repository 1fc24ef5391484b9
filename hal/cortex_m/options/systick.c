/* The tick, from the core's SysTick timer. */
#include "cortex_m/cortex_m.h"

enum { SYSTICK_ENABLE = 1 << 0, SYSTICK_INTERRUPT = 1 << 1, SYSTICK_CORE_CLOCK = 1 << 2 };

void systick_start(void)
{
    write_register(SYSTICK_RELOAD, chip_clock_mhz * TICK_US - 1);
    write_register(SYSTICK_VALUE, 0);
    write_register(SYSTICK_CONTROL, SYSTICK_ENABLE | SYSTICK_INTERRUPT | SYSTICK_CORE_CLOCK);
}
