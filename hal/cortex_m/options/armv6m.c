/* Cortex-M0: no MPU, and no register that tells why a fault happened. Flash ignores or refuses stores by
 * itself, and there is no memory below the stack. */
#include "cortex_m/cortex_m.h"

void core_protect_memory(void)
{
}

bool core_diagnose_fault(hal_fault *fault)
{
    (void)fault;
    return true;
}
