/* From reset to main(), and the memory that the linker laid out.
 *
 * The program runs on the process stack and handlers on the main stack, so that a fault can be handled when
 * the program's stack has overflowed. */
#include <string.h>

#include "cortex_m/cortex_m.h"

enum { VECTOR_RESET, VECTOR_NMI, VECTOR_HARD_FAULT, VECTOR_SYSTICK = 14, CORE_VECTORS };

/* The architecture keeps the addresses below this for code. */
#define CODE_SPACE_END UINT32_C(0x20000000)

#define SCB_COPROCESSOR_ACCESS 0xE000ED88
enum { FPU_FULL_ACCESS = 0xF << 20 };

int main(void);

/* The configurable faults stay disabled, so each of them arrives as a HardFault. */
__attribute__((used, section(".vectors.core"))) static const struct {
    void *initial_stack;
    hal_vector handlers[CORE_VECTORS];
} core_vectors = {
    link_handler_stack_end,
    {
        [VECTOR_RESET] = hal_reset_handler,
        [VECTOR_NMI] = hal_reset, /* only a watchdog raises it */
        [VECTOR_HARD_FAULT] = hal_fault_handler,
        [VECTOR_SYSTICK] = hal_tick_handler,
    },
};

static hal_region region_between(uint8_t *start, const uint8_t *end)
{
    return (hal_region){ start, (uintptr_t)end - (uintptr_t)start };
}

/* Never inlined: its prologue may save floating-point registers, which must wait until the FPU is on. */
static __attribute__((noinline)) void run_program(void)
{
    core_protect_memory();
    chip_start();
    hal_console_start();
    hal_exit(main());
}

/* Only assembly refers to it, so link-time optimisation must be told to keep it, and its name. */
__attribute__((used)) void hal_start(void)
{
    memcpy(link_data_start, link_data_image, region_between(link_data_start, link_data_end).size);
    memset(link_bss_start, 0, region_between(link_bss_start, link_bss_end).size);
#ifdef __ARM_FP
    write_register(SCB_COPROCESSOR_ACCESS, FPU_FULL_ACCESS);
#endif
    synchronise();
    run_program();
}

__attribute__((naked)) void hal_reset_handler(void)
{
    __asm__("ldr r0, =link_stack_end\n"
            "msr psp, r0\n"
            "movs r0, #2\n" /* CONTROL.SPSEL */
            "msr control, r0\n"
            "isb\n"
            "bl hal_start\n"
            ".ltorg");
}

hal_region hal_heap(void)
{
    return region_between(link_heap_start, link_heap_end);
}

hal_region hal_stack(void)
{
    return region_between(link_stack_start, link_stack_end);
}

/* Inlined or not, it sees a stack pointer no higher than its caller's. */
size_t hal_stack_in_use(void)
{
    enum { PUSHED_REGISTERS = 6 };
    const uint8_t *pointer;
    __asm__ volatile("mov %0, sp" : "=r"(pointer));
    return (size_t)((const uint8_t *)link_stack_end - pointer) + PUSHED_REGISTERS * sizeof(uint32_t);
}

/* It copies by itself, since a call of memcpy would put more on the stack. */
__attribute__((naked)) void hal_call_on_empty_stack(__attribute__((unused)) void (*function)(void *),
                                                    __attribute__((unused)) void *argument,
                                                    __attribute__((unused)) void *spare)
{
    __asm__(".syntax unified\n"
            "push {r3-r7, lr}\n"
            "mov r4, sp\n"
            "mov r5, r2\n"
            "ldr r6, =link_stack_end\n"
            "mov r7, r4\n"
            "1: ldmia r7!, {r3}\n"
            "stmia r2!, {r3}\n"
            "cmp r7, r6\n"
            "bne 1b\n"
            "mov sp, r6\n"
            "mov r3, r0\n"
            "mov r0, r1\n"
            "blx r3\n"
            "mov sp, r4\n"
            "2: ldmia r5!, {r3}\n"
            "stmia r4!, {r3}\n"
            "cmp r4, r6\n"
            "bne 2b\n"
            "pop {r3-r7, pc}\n"
            ".ltorg");
}

bool hal_is_read_only(uintptr_t address)
{
    return address < CODE_SPACE_END;
}

/* libm sets errno. newlib's own would bring a hundred bytes of stdio state into RAM. */
__attribute__((used)) int *__errno(void)
{
    static int number;
    return &number;
}
