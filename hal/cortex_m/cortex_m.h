/* What the files of the Cortex-M layer and the chip folders share. Firmware includes hal.h and devices.h. */
#ifndef HAL_CORTEX_M_H
#define HAL_CORTEX_M_H

#include <cortex_m/cpu.h>

#include "devices.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define BIT(number) (UINT32_C(1) << (number))

/* registers.c */

/* Replaces the bits of `mask` with those of `value`. */
void update_register(uint32_t address, uint32_t mask, uint32_t value);
/* These wait until one of the bits is set, or all are clear. They return false after some 100 ms. */
bool wait_until_set(uint32_t address, uint32_t bits);
bool wait_until_clear(uint32_t address, uint32_t bits);
void irq_enable(unsigned irq);
void irq_disable(unsigned irq);
void irq_raise(unsigned irq);

/* A chip folder supplies the following, hal_store and its kin, and its part of devices.h. */

/* The interrupt vectors, indexed by IRQ number. Interrupts all keep the same priority, so that handlers never
 * nest and their stack can be small. */
typedef void (*hal_vector)(void);
#define CHIP_VECTORS __attribute__((used, section(".vectors.chip"))) const hal_vector chip_vectors[]

enum { TICK_US = 1000 };

/* Starts the clocks, the counter, and an interrupt that calls hal_tick_handler() every TICK_US. */
void chip_start(void);
extern const uint32_t chip_clock_mhz;
/* Counts clock cycles and wraps at 32 bits. Is called with interrupts disabled, at least once a tick. */
uint32_t chip_counter(void);

/* Sets a UART up and has it request an interrupt for each byte received. Its vector is hal_uart_handler(),
 * or hal_console_handler() if the chip offers only the console. */
hal_status chip_uart_open(const hal_uart_settings *settings);
unsigned chip_uart_irq(unsigned unit);
/* Clears the interrupt and returns the byte, or HAL_CONSOLE_EMPTY. */
int chip_uart_receive(unsigned unit);
/* Waits for room in the UART. */
void chip_uart_send(unsigned unit, uint8_t byte);

/* The files in options/ for the core's architecture supply these. */

void core_protect_memory(void);
/* Lifts the protection of flash, for programming it, or puts it back. Only options/mpu_v7.c has this. */
void core_allow_flash_writes(bool allowed);
/* Sets the cause and address as far as the core knows them. Returns whether the exception frame was saved. */
bool core_diagnose_fault(hal_fault *fault);

/* options/systick.c makes the tick on chips that have a SysTick. options/systick_counter.c derives
 * chip_counter() from it, where there is no 32-bit timer to spare. */
void systick_start(void);
#define SYSTICK_CONTROL 0xE000E010
#define SYSTICK_RELOAD 0xE000E014
#define SYSTICK_VALUE 0xE000E018

/* For the vector tables; in startup.c, fault.c, time.c and shared/uart.c. */
void hal_reset_handler(void);
void hal_fault_handler(void);
void hal_tick_handler(void);
void hal_uart_handler(void);

/* console.c. The console is the UART whose number is BOARD_CONSOLE. */
void hal_console_start(void);
void hal_console_handler(void);
void hal_console_tick(void);
size_t hal_console_waiting(void);

/* From linker/sections.ld and the board's memory map. */
extern uint8_t link_stack_start[], link_stack_end[], link_handler_stack_end[], link_data_image[],
    link_data_start[], link_data_end[], link_bss_start[], link_bss_end[], link_heap_start[], link_heap_end[];
extern uint32_t store_start[], store_end[], emulated_store_start[], emulated_store_end[];

static inline hal_store_area store_between(const uint32_t *start, const uint32_t *end, size_t block_size)
{
    return (hal_store_area){ start, block_size, ((uintptr_t)end - (uintptr_t)start) / block_size };
}

#endif
