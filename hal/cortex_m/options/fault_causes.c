/* The causes of faults, on the cores that record them: Cortex-M3 and up. */
#include "cortex_m/cortex_m.h"

#define SCB_CFSR 0xE000ED28
#define SCB_MMFAR 0xE000ED34
#define SCB_BFAR 0xE000ED38

enum {
    CFSR_MEMORY_FAULTS = 0xFF,
    CFSR_MMFAR_VALID = 1 << 7,
    CFSR_BUS_FAULTS = 0xFF << 8,
    CFSR_BFAR_VALID = 1 << 15,
    CFSR_STACKING_FAULTS = 1 << 4 | 1 << 12,
    CFSR_UNDEFINED_INSTRUCTION = 1 << 16,
    CFSR_STACK_LIMIT = 1 << 20,
    CFSR_UNALIGNED = 1 << 24,
};

bool core_diagnose_fault(hal_fault *fault)
{
    uint32_t status = read_register(SCB_CFSR);
    if (status & CFSR_STACK_LIMIT)
        fault->cause = "stack overflow";
    else if (status & CFSR_MEMORY_FAULTS)
        fault->cause = "memory protection fault";
    else if (status & CFSR_BUS_FAULTS)
        fault->cause = "bus fault";
    else if (status & CFSR_UNDEFINED_INSTRUCTION)
        fault->cause = "undefined instruction";
    else if (status & CFSR_UNALIGNED)
        fault->cause = "unaligned access";
    else if (status)
        fault->cause = "usage fault";
    fault->has_address = status & (CFSR_MMFAR_VALID | CFSR_BFAR_VALID);
    fault->address = read_register(status & CFSR_MMFAR_VALID ? SCB_MMFAR : SCB_BFAR);
    write_register(SCB_CFSR, status);
    return !(status & (CFSR_STACKING_FAULTS | CFSR_STACK_LIMIT));
}
