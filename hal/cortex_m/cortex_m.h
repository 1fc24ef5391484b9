/* What the files of the Cortex-M layer and the chip folders share. Firmware includes hal.h only. */
#ifndef HAL_CORTEX_M_H
#define HAL_CORTEX_M_H

#include "hal.h"

#define REGISTER(address) (*(volatile uint32_t *)(address))

#define NVIC_ENABLE(irq) REGISTER(0xE000E100 + (irq) / 32 * 4)
#define NVIC_DISABLE(irq) REGISTER(0xE000E180 + (irq) / 32 * 4)
#define NVIC_SET_PENDING(irq) REGISTER(0xE000E200 + (irq) / 32 * 4)
#define NVIC_BIT(irq) (UINT32_C(1) << (irq) % 32)

/* Interrupts all keep the same priority, so that handlers never nest and their stack can be small. */
typedef void (*hal_vector)(void);

/* Defines a chip's interrupt vectors, indexed by IRQ number. */
#define CHIP_VECTORS __attribute__((used, section(".vectors.chip"))) static const hal_vector chip_vectors[]

enum { CONSOLE_BAUD = 115200, TICK_US = 1000 };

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

/* Waits until one of the bits is set. It gives up after some tens of milliseconds at least, so that a dead
 * device, or one that an emulator lacks, cannot hang start-up. */
static inline void wait_for_bits(const volatile uint32_t *device_register, uint32_t bits)
{
    for (uint32_t tries = 100000; tries && !(*device_register & bits); tries--) {
    }
}

/* A chip folder supplies these, and CHIP_VECTORS. */

/* Starts the clocks, the console's UART with its receive interrupt, the counter, and an interrupt that calls
 * hal_tick_handler() every TICK_US. */
void chip_start(void);
extern const unsigned chip_console_irq;
/* Clears the receive interrupt and returns the byte, or HAL_CONSOLE_EMPTY. */
int chip_console_receive(void);
/* Waits for room in the UART. */
void chip_console_send(uint8_t byte);
/* Counts up and wraps at 32 bits. Is called with interrupts disabled, at least once a tick. */
uint32_t chip_counter(void);
extern const uint32_t chip_counts_per_us;

/* The file in options/ for the core's architecture supplies these. */

void core_protect_memory(void);
/* Sets the cause and address as far as the core knows them. Returns whether the exception frame was saved. */
bool core_diagnose_fault(hal_fault *fault);

/* options/systick.c makes the tick on chips that have a SysTick, from a core clock of chip_counts_per_us MHz.
 * options/systick_counter.c derives chip_counter() from it, where there is no 32-bit timer. */
void systick_start(void);
#define SYSTICK_CONTROL REGISTER(0xE000E010)
#define SYSTICK_RELOAD REGISTER(0xE000E014)
#define SYSTICK_VALUE REGISTER(0xE000E018)

void hal_reset_handler(void);
void hal_fault_handler(void);
void hal_tick_handler(void);
void hal_console_handler(void);
void hal_console_start(void);
void hal_console_tick(void);

/* From linker/sections.ld. */
extern uint8_t link_stack_start[], link_stack_end[], link_handler_stack_end[], link_data_image[],
    link_data_start[], link_data_end[], link_bss_start[], link_bss_end[], link_heap_start[], link_heap_end[];

#endif
