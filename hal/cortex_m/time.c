/* Time: extends the chip's 32-bit counter to 64 bits of microseconds. The tick reads the counter often enough
 * that no wrap is missed; a late or lost tick loses no time. */
#include "cortex_m/cortex_m.h"

static uint64_t microseconds;
static uint32_t counted; /* the counter's value at `microseconds` */
static void (*volatile on_tick)(void);

uint64_t hal_time_us(void)
{
    uint32_t mask = interrupts_disable();
    uint32_t elapsed = (chip_counter() - counted) / chip_clock_mhz;
    counted += elapsed * chip_clock_mhz;
    uint64_t now = microseconds += elapsed;
    interrupts_restore(mask);
    return now;
}

void hal_tick_handler(void)
{
    if (chip_counter() - counted > INT32_MAX)
        hal_time_us();
    hal_console_tick();
    if (on_tick)
        on_tick();
}

void hal_on_tick(void (*handler)(void))
{
    on_tick = handler;
}

uint32_t hal_cpu_frequency(void)
{
    return chip_clock_mhz * 1000000;
}

void hal_delay_us(uint32_t duration)
{
    /* The first microsecond may be nearly over already. */
    uint32_t start = (uint32_t)hal_time_us();
    while (duration && (uint32_t)hal_time_us() - start <= duration) {
    }
}

void hal_idle(uint32_t duration)
{
    /* Only the tick is sure to end a sleep, so the caller polls through anything shorter. */
    if (duration >= TICK_US)
        wait_for_interrupt();
}
