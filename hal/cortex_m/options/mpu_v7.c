/* Memory protection on Cortex-M3, M4 and M7.
 *
 * One MPU region makes the whole code space read-only. That covers flash and its aliases, and since the stack
 * grows down into the top of that space, it is also a guard that costs no RAM and that no frame can skip. */
#include "cortex_m/cortex_m.h"

#define MPU_TYPE 0xE000ED90
#define MPU_CONTROL 0xE000ED94
#define MPU_REGION_BASE 0xE000ED9C
#define MPU_REGION_ATTRIBUTES 0xE000EDA0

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

void core_allow_flash_writes(bool allowed)
{
    synchronise();
    write_register(MPU_CONTROL, allowed ? 0 : MPU_DEFAULT_MAP_ELSEWHERE | MPU_ENABLE);
    synchronise();
}

void core_protect_memory(void)
{
    if (!(read_register(MPU_TYPE) & MPU_REGION_COUNT))
        return;
    write_register(MPU_REGION_BASE, BASE_SELECTS_REGION); /* region 0, at address 0 */
    write_register(MPU_REGION_ATTRIBUTES,
                   REGION_READ_ONLY | REGION_CACHEABLE | REGION_512_MB | REGION_ENABLE);
    core_allow_flash_writes(false);
}
