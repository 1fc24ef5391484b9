/* What firmware may ask of the hardware. It knows nothing of the runtime.
 *
 * On a board, start-up has set up clocks, memory protection, the console and the time base before main()
 * runs, and what main() returns goes to hal_exit(). hal/host supplies the console and time on a desktop. */
#ifndef HAL_H
#define HAL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The console carries bytes unchanged. */
enum { HAL_CONSOLE_EMPTY = -1, HAL_CONSOLE_CLOSED = -2 };

/* The next byte, or one of the above. Does not wait. */
int hal_console_read(void);
/* Sleeps until there may be something to read. */
void hal_console_wait(void);
void hal_console_write(const void *data, size_t size);
/* How many bytes can arrive unread without any being lost. */
size_t hal_console_capacity(void);

/* While a handler is set, Ctrl-C calls it from an interrupt, and drops the input that came before it. With
 * NULL, Ctrl-C is a byte like any other. */
void hal_console_on_break(void (*handler)(void));

/* Microseconds since start-up. */
uint64_t hal_time_us(void);
/* Sleeps for at most this long. Any interrupt may end it early. */
void hal_idle(uint32_t microseconds);

/* Ends an emulator or a debugging session with this status. A board on its own resets. */
_Noreturn void hal_exit(int status);

/* The rest is only on boards. */

typedef struct {
    uint8_t *start;
    size_t size;
} hal_region;

/* The RAM that is left for the program to manage, and the stack that main() runs on. */
hal_region hal_heap(void);
hal_region hal_stack(void);

/* Calls function(argument) with the whole stack to itself. What is on the stack waits at `spare`, so nothing
 * may use a pointer into it meanwhile. That takes as many bytes as the second function gives to the
 * same caller. */
void hal_call_on_empty_stack(void (*function)(void *), void *argument, void *spare);
size_t hal_stack_in_use(void);

/* Whether the address is in flash, one of its aliases, or other memory that a store cannot change. */
bool hal_is_read_only(uintptr_t address);

/* The flash that is set aside for files: equal blocks, readable as memory. Start-up leaves it alone, and it
 * is no part of the firmware's image. Where an emulator cannot program the chip's flash, it lies in RAM. */
typedef struct {
    const uint32_t *start;
    size_t block_size;  /* in bytes */
    size_t block_count; /* 0 if the board has no store */
} hal_store_area;

hal_store_area hal_store(void);
/* Sets every bit of a block. */
void hal_store_erase(const uint32_t *block);
/* Clears the bits that are clear in `value`. Neither call reports failure: read the result back. */
void hal_store_program(const uint32_t *word, uint32_t value);

_Noreturn void hal_reset(void);

typedef struct {
    const char *cause;
    uintptr_t pc;      /* 0 if the CPU could not save it */
    uintptr_t address; /* that was accessed */
    bool has_address;
} hal_fault;

enum { HAL_EXIT_FAULT = 70 };

/* A CPU fault abandons the program, prints a report and exits with HAL_EXIT_FAULT. A handler takes the place
 * of the report, once, and returns the exit status. It runs on the emptied stack. */
void hal_on_fault(int (*handler)(const hal_fault *fault));

#endif
