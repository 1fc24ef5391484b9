/* The ways in which a program ends: exit, reset and CPU faults.
 *
 * Exit is a semihosting call, which is a breakpoint. With no emulator or debugger to answer it, it faults,
 * and that fault resets the chip. A breakpoint inside a fault handler would lock the core up instead, so the
 * handler returns to thread mode, on an emptied stack, before anything is reported. */
#include <string.h>

#include "cortex_m/cortex_m.h"

#define SCB_AIRCR 0xE000ED0C
#define FPU_CONTEXT_CONTROL 0xE000EF34

enum {
    AIRCR_RESET_REQUEST = 0x05FA0004,
    SEMIHOSTING_EXIT_EXTENDED = 0x20,
    SEMIHOSTING_APPLICATION_EXIT = 0x20026,
    RETURN_TO_THREAD = 1 << 3, /* bits of EXC_RETURN */
    RETURN_WITHOUT_FPU_STATE = 1 << 4,
    XPSR_THUMB = 1 << 24,
    FPU_STATE_AWAITS_SAVING = 1 << 0,
    LAST_BYTES_PASSES = 50, /* for each MHz: longer than two characters take to leave a UART */
};

typedef struct {
    uint32_t r0, r1, r2, r3, r12, lr, pc, xpsr;
} exception_frame;

static hal_fault fault;
static int (*custom_handler)(const hal_fault *fault);
static volatile bool ending;

void hal_reset(void)
{
    for (volatile uint32_t pass = 0; pass < LAST_BYTES_PASSES * chip_clock_mhz; pass++) {
    }
    synchronise();
    write_register(SCB_AIRCR, AIRCR_RESET_REQUEST);
    for (;;) {
    }
}

/* Never inlined: `make run` stops here to save an emulated store. */
__attribute__((noinline, used)) void hal_exit(int status)
{
    uint32_t arguments[] = { SEMIHOSTING_APPLICATION_EXIT, (uint32_t)status };
    ending = true;
    register uint32_t operation __asm__("r0") = SEMIHOSTING_EXIT_EXTENDED;
    register uint32_t *block __asm__("r1") = arguments;
    __asm__ volatile("bkpt 0xab" : "+r"(operation) : "r"(block) : "memory");
    hal_reset();
}

void hal_on_fault(int (*handler)(const hal_fault *fault))
{
    custom_handler = handler;
}

static void print(const char *text)
{
    hal_console_write(text, strlen(text));
}

static void print_word(const char *label, uint32_t word, bool known)
{
    print(label);
    print(known ? "0x" : "unknown");
    for (int shift = 28; known && shift >= 0; shift -= 4)
        hal_console_write(&"0123456789abcdef"[word >> shift & 0xF], 1);
}

static void report(void)
{
    ending = true;
    print("\r\nCPU fault: ");
    print(fault.cause);
    print_word(", PC ", fault.pc, fault.pc != 0);
    print_word(", address ", fault.address, fault.has_address);
    print("\r\n");
}

static void finish(void)
{
    int (*handler)(const hal_fault *) = custom_handler;
    custom_handler = NULL;
    if (handler)
        hal_exit(handler(&fault));
    report();
    hal_exit(HAL_EXIT_FAULT);
}

/* Returns the EXC_RETURN with which to leave the handler. Only assembly refers to it. */
__attribute__((used)) uint32_t hal_handle_fault(uint32_t exception_return, const exception_frame *main_frame)
{
    if (ending)
        hal_reset();

    bool in_thread = exception_return & RETURN_TO_THREAD;
    const exception_frame *frame = main_frame;
    if (in_thread)
        __asm__ volatile("mrs %0, psp" : "=r"(frame));

    fault = (hal_fault){ .cause = "hard fault" };
    bool frame_saved = core_diagnose_fault(&fault);
    if ((uintptr_t)frame < (uintptr_t)link_stack_start)
        fault = (hal_fault){ .cause = "stack overflow", .address = (uintptr_t)frame, .has_address = true };
    else if (frame_saved)
        fault.pc = frame->pc;

    /* An interrupt handler that is still active rules out a return to thread mode. */
    if (!in_thread) {
        report();
        hal_reset();
    }

    exception_frame *fresh = (exception_frame *)((uintptr_t)link_stack_end - sizeof *fresh);
#ifdef __ARM_FP
    update_register(FPU_CONTEXT_CONTROL, FPU_STATE_AWAITS_SAVING, 0);
#endif
    fresh->pc = (uintptr_t)finish & ~UINT32_C(1);
    fresh->xpsr = XPSR_THUMB;
    __asm__ volatile("msr psp, %0\n cpsid i" : : "r"(fresh) : "memory");
    return exception_return | RETURN_WITHOUT_FPU_STATE;
}

__attribute__((naked)) void hal_fault_handler(void)
{
    __asm__("mov r0, lr\n"
            "mov r1, sp\n"
            "bl hal_handle_fault\n"
            "bx r0");
}
