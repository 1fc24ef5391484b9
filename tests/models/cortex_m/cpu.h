/* Takes the place of hal/cortex_m/cpu.h on the host: every register access goes to a model in Python. */
#ifndef HAL_CORTEX_M_CPU_H
#define HAL_CORTEX_M_CPU_H

#include <stdint.h>

enum { POLLS_PER_MHZ = 2 };

extern uint32_t (*read_register)(uint32_t address);
extern void (*write_register)(uint32_t address, uint32_t value);

static inline uint32_t interrupts_disable(void)
{
    return 0;
}

static inline void interrupts_restore(uint32_t mask)
{
    (void)mask;
}

static inline void wait_for_interrupt(void)
{
}

static inline void synchronise(void)
{
}

#endif
