/* The stack-switch hook, for Cortex-M and for desktops. Its state lies at the top of the stack's memory. */
#if defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'

#include "core/profile.h"
#include "idem.h"

#ifdef __ARM_FP
#define PUSH_FLOATS "vpush {s16-s31}\n"
#define POP_FLOATS "vpop {s16-s31}\n"
#else
#define PUSH_FLOATS
#define POP_FLOATS
#endif

/* Exchanges the stack pointer with *other, or starts a new stack just below that word. Only instructions of
 * ARMv6-M are used, so one version serves every core. */
static __attribute__((naked, noinline)) void exchange(uintptr_t *other UNUSED, void (*start)(void *) UNUSED,
                                                      void *argument UNUSED)
{
    __asm__(".syntax unified\n"
            "push {r4-r7, lr}\n"
            "mov r4, r8\n mov r5, r9\n mov r6, r10\n mov r7, r11\n"
            "push {r4-r7}\n" PUSH_FLOATS "ldr r3, [r0]\n"
            "mov r4, sp\n"
            "str r4, [r0]\n"
            "cmp r1, #0\n"
            "beq 1f\n"
            "mov sp, r0\n"
            "movs r4, r0\n"
            "movs r0, r2\n"
            "blx r1\n"
            "ldr r3, [r4]\n"
            "1: mov sp, r3\n" POP_FLOATS "pop {r4-r7}\n"
            "mov r8, r4\n mov r9, r5\n mov r10, r6\n mov r11, r7\n"
            "pop {r4-r7, pc}\n");
}

/* ARMv8-M faults when the stack pointer goes below its limit register, and the other stack may lie there. */
static uint32_t exchange_limit(uint32_t limit)
{
    uint32_t previous = 0;
#ifdef __ARM_ARCH_8M_MAIN__
    enum { CONTROL_USES_PROCESS_STACK = 2 };
    uint32_t control;
    __asm__ volatile("mrs %0, control" : "=r"(control));
    if (control & CONTROL_USES_PROCESS_STACK)
        __asm__ volatile("mrs %0, psplim\n msr psplim, %1" : "=&r"(previous) : "r"(limit) : "memory");
    else
        __asm__ volatile("mrs %0, msplim\n msr msplim, %1" : "=&r"(previous) : "r"(limit) : "memory");
#else
    (void)limit;
#endif
    return previous;
}

void idem_switch_stack(void *stack, size_t size, void (*start)(void *), void *argument)
{
    enum { ALIGNMENT = 8 };
    uint8_t *top = (uint8_t *)stack + size - ALIGNMENT;
    uint32_t limit = exchange_limit(0);
    exchange((uintptr_t *)(void *)(top - (uintptr_t)top % ALIGNMENT), start, argument);
    exchange_limit(limit);
}

#else

#define _XOPEN_SOURCE 600
#include "idem.h"

#if __has_include(<ucontext.h>)
#include <ucontext.h>

typedef struct {
    ucontext_t outside, inside;
    void (*start)(void *);
    void *argument;
    bool is_inside;
} switch_state;

/* makecontext passes only ints, so the address comes in halves. */
static void begin(unsigned high, unsigned low)
{
    const switch_state *state = (switch_state *)(uintptr_t)((uint64_t)high << 32 | low);
    state->start(state->argument);
}

void idem_switch_stack(void *stack, size_t size, void (*start)(void *), void *argument)
{
    enum { ALIGNMENT = 64 };
    uint8_t *top = (uint8_t *)stack + size - sizeof(switch_state);
    switch_state *volatile state = (switch_state *)(void *)(top - (uintptr_t)top % ALIGNMENT);
    if (start) {
        *state = (switch_state){ .start = start, .argument = argument };
        getcontext(&state->inside);
        state->inside.uc_link = &state->outside;
        state->inside.uc_stack.ss_sp = stack;
        state->inside.uc_stack.ss_size = (size_t)((uint8_t *)state - (uint8_t *)stack);
        uint64_t address = (uintptr_t)state;
        makecontext(&state->inside, (void (*)(void))begin, 2, (unsigned)(address >> 32), (unsigned)address);
    }
    state->is_inside = !state->is_inside;
    if (state->is_inside)
        swapcontext(&state->outside, &state->inside);
    else
        swapcontext(&state->inside, &state->outside);
}
#endif

#endif
