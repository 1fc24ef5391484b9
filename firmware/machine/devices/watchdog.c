/* machine.WDT. Nothing stops a watchdog, not even a soft reset. */
#include "machine/device.h"

static bool configure(idem_vm *vm, idem_value self UNUSED, idem_value id, const idem_value *args)
{
    int32_t unit = 0;
    uint32_t milliseconds = 5000;
    return machine_get_int(vm, id, 0, 0, &unit) && machine_get_rate(vm, args[0], &milliseconds) &&
           machine_check(vm, hal_watchdog_start(milliseconds));
}

static NATIVE(watchdog_feed)
{
    hal_watchdog_feed();
    return NONE;
}

static const idem_member members[] = {
    METHOD(&machine_watchdog_type.type, feed, watchdog_feed, 0, 0),
    END_OF_MEMBERS,
};

const machine_type machine_watchdog_type = {
    { STATIC_TYPE(WDT, KIND_OTHER, idem_typed, 0), .slots = &idem_no_slots, .members = members,
      .construct = machine_construct },
    .signature = { .keywords = "id timeout", .total = 2 },
    .configure = configure,
};
