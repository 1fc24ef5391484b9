/* What the drivers need of the core and the linker, when they run on the host against a model. */
#include "cortex_m/cortex_m.h"

uint32_t (*read_register)(uint32_t address);
void (*write_register)(uint32_t address, uint32_t value);

bool flash_writes_allowed;
uint32_t store_start[1], store_end[1], emulated_store_start[1], emulated_store_end[1];

static uint64_t now;

uint64_t hal_time_us(void)
{
    return ++now;
}

void hal_delay_us(uint32_t microseconds)
{
    now += microseconds;
}

uint32_t hal_cpu_frequency(void)
{
    return chip_clock_mhz * 1000000;
}

void hal_tick_handler(void)
{
}

void core_allow_flash_writes(bool allowed)
{
    flash_writes_allowed = allowed;
}
