/* Helpers for device registers and the interrupt controller. */
#include "cortex_m/cortex_m.h"

#define NVIC_ENABLE 0xE000E100
#define NVIC_DISABLE 0xE000E180
#define NVIC_SET_PENDING 0xE000E200

void update_register(uint32_t address, uint32_t mask, uint32_t value)
{
    write_register(address, (read_register(address) & ~mask) | (value & mask));
}

static bool wait_until(uint32_t address, uint32_t bits, bool set)
{
    for (uint32_t polls = chip_clock_mhz * POLLS_PER_MHZ; polls; polls--) {
        if (((read_register(address) & bits) != 0) == set)
            return true;
    }
    return false;
}

bool wait_until_set(uint32_t address, uint32_t bits)
{
    return wait_until(address, bits, true);
}

bool wait_until_clear(uint32_t address, uint32_t bits)
{
    return wait_until(address, bits, false);
}

static void write_irq_bit(uint32_t bank, unsigned irq)
{
    write_register(bank + irq / 32 * 4, BIT(irq % 32));
}

void irq_enable(unsigned irq)
{
    write_irq_bit(NVIC_ENABLE, irq);
}

void irq_disable(unsigned irq)
{
    write_irq_bit(NVIC_DISABLE, irq);
}

void irq_raise(unsigned irq)
{
    write_irq_bit(NVIC_SET_PENDING, irq);
}
