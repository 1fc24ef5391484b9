/* Memory protection on Cortex-M33. One MPU region makes the code space read-only, and the core's own limit
 * register guards the stack. */
#include "cortex_m/cortex_m.h"

#define MPU_CONTROL 0xE000ED94
#define MPU_REGION_NUMBER 0xE000ED98
#define MPU_REGION_BASE 0xE000ED9C
#define MPU_REGION_LIMIT 0xE000EDA0
#define MPU_MEMORY_ATTRIBUTES 0xE000EDC0

enum {
    MPU_ENABLE = 1 << 0,
    MPU_DEFAULT_MAP_ELSEWHERE = 1 << 2,
    BASE_READ_ONLY = 3 << 1,
    LIMIT_ENABLE = 1 << 0,
    LAST_LINE_OF_CODE_SPACE = 0x1FFFFFE0,
    NORMAL_WRITE_THROUGH = 0xAA,
};

void core_protect_memory(void)
{
    __asm__ volatile("msr psplim, %0" : : "r"(link_stack_start));
    write_register(MPU_MEMORY_ATTRIBUTES, NORMAL_WRITE_THROUGH);
    write_register(MPU_REGION_NUMBER, 0);
    write_register(MPU_REGION_BASE, BASE_READ_ONLY);
    write_register(MPU_REGION_LIMIT, LAST_LINE_OF_CODE_SPACE | LIMIT_ENABLE);
    write_register(MPU_CONTROL, MPU_DEFAULT_MAP_ELSEWHERE | MPU_ENABLE);
    synchronise();
}
