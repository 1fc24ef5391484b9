/* The members of the module `machine`. Each device has a file of its own. */
#include "modules/machine.h"

#include "hal.h"

static NATIVE(machine_reset)
{
    hal_reset();
}

static const idem_member members[] = {
    CONSTANT(mem8, &machine_mem8),
    CONSTANT(mem16, &machine_mem16),
    CONSTANT(mem32, &machine_mem32),
    FUNCTION(reset, machine_reset, 0, 0),
    END_OF_MEMBERS,
};

const idem_module machine_module = STATIC_MODULE(machine, members);
