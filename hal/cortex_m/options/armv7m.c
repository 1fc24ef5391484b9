/* Cortex-M3, M4 and M7: memory protection and the causes of faults.
 *
 * One MPU region makes the whole code space read-only. That covers flash and its aliases, and since the stack
 * grows down into the top of that space, it is also a guard that costs no RAM and that no frame can skip. */
#include "cortex_m/cortex_m.h"

#define SCB_CFSR REGISTER(0xE000ED28)
#define SCB_MMFAR REGISTER(0xE000ED34)
#define SCB_BFAR REGISTER(0xE000ED38)
#define MPU_TYPE REGISTER(0xE000ED90)
#define MPU_CONTROL REGISTER(0xE000ED94)
#define MPU_REGION_BASE REGISTER(0xE000ED9C)
#define MPU_REGION_ATTRIBUTES REGISTER(0xE000EDA0)

enum {
    MPU_REGION_COUNT = 0xFF << 8,
    MPU_ENABLE = 1 << 0,
    MPU_DEFAULT_MAP_ELSEWHERE = 1 << 2,
    BASE_SELECTS_REGION = 1 << 4,
    REGION_ENABLE = 1 << 0,
    REGION_512_MB = 28 << 1,
    REGION_CACHEABLE = 1 << 17,
    REGION_READ_ONLY = 6 << 24,
};

enum {
    CFSR_MEMORY_FAULTS = 0xFF,
    CFSR_MMFAR_VALID = 1 << 7,
    CFSR_BUS_FAULTS = 0xFF << 8,
    CFSR_BFAR_VALID = 1 << 15,
    CFSR_STACKING_FAULTS = 1 << 4 | 1 << 12,
    CFSR_UNDEFINED_INSTRUCTION = 1 << 16,
    CFSR_UNALIGNED = 1 << 24,
};

void core_protect_memory(void)
{
    if (!(MPU_TYPE & MPU_REGION_COUNT))
        return;
    MPU_REGION_BASE = BASE_SELECTS_REGION; /* region 0, at address 0 */
    MPU_REGION_ATTRIBUTES = REGION_READ_ONLY | REGION_CACHEABLE | REGION_512_MB | REGION_ENABLE;
    MPU_CONTROL = MPU_DEFAULT_MAP_ELSEWHERE | MPU_ENABLE;
    __asm__ volatile("dsb\n isb" : : : "memory");
}

bool core_diagnose_fault(hal_fault *fault)
{
    uint32_t status = SCB_CFSR;
    if (status & CFSR_MEMORY_FAULTS)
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
    fault->address = status & CFSR_MMFAR_VALID ? SCB_MMFAR : SCB_BFAR;
    SCB_CFSR = status;
    return !(status & CFSR_STACKING_FAULTS);
}
