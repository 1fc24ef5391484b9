/* All that a driver does to the hardware goes through this file, so that tests can put a model of a chip's
 * registers in its place and run the drivers on the host. */
#ifndef HAL_CORTEX_M_CPU_H
#define HAL_CORTEX_M_CPU_H

#include <stdint.h>

/* A poll takes at least four cycles, so a wait gives up after 100 ms at the earliest. */
enum { POLLS_PER_MHZ = 25000 };

static inline __attribute__((always_inline)) uint32_t read_register(uint32_t address)
{
    return *(const volatile uint32_t *)address;
}

static inline __attribute__((always_inline)) void write_register(uint32_t address, uint32_t value)
{
    *(volatile uint32_t *)address = value;
}

/* Returns what interrupts_restore() needs. */
static inline uint32_t interrupts_disable(void)
{
    uint32_t mask;
    __asm__ volatile("mrs %0, primask\n cpsid i" : "=r"(mask) : : "memory");
    return mask;
}

static inline void interrupts_restore(uint32_t mask)
{
    __asm__ volatile("msr primask, %0" : : "r"(mask) : "memory");
}

static inline void wait_for_interrupt(void)
{
    __asm__ volatile("dsb\n wfi" : : : "memory");
}

/* Makes earlier writes to the core's registers take effect before the next instruction. */
static inline void synchronise(void)
{
    __asm__ volatile("dsb\n isb" : : : "memory");
}

#endif
