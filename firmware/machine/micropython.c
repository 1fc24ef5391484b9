/* The module `micropython`, as far as drivers need it, and MicroPython's other names for modules. */
#include "machine/device.h"
#include "machine/machine.h"
#include "modules/builtins/builtins.h"
#include "modules/import/import.h"
#include "object/containers/sequence.h"
#include "object/operations.h"
#include "object/text/str.h"

#if !IDEM_TINY

/* Handlers run outside interrupts and may allocate, so they need no buffer for their exceptions. */
static NATIVE(ignore)
{
    return NONE;
}

/* Each posted event takes the oldest (function, argument) pair from the list in args[0]. */
static NATIVE(run_scheduled)
{
    idem_value first = SMALL_INT(0), pair = idem_obj_call_method(vm, args[0], NAME(pop), &first, 1);
    idem_value result = pair ? idem_obj_call1(vm, tuple_items(pair)[0], tuple_items(pair)[1]) : NULL;
    idem_release(vm, pair);
    return result;
}

/* The list lives as the argument of the event's handler, so the instance owns it. Returns it borrowed. */
static idem_value scheduled_calls(idem_vm *vm)
{
    static const idem_member handler = FUNCTION(schedule, run_scheduled, 1, 1);
    idem_value parts, handlers = vm->session.handlers;
    if (handlers && idem_dict_get(vm, handlers, SMALL_INT(MACHINE_SCHEDULE_EVENT), &parts) > 0)
        return tuple_items(parts)[1];
    idem_value calls = idem_list_new(vm, NULL, 0);
    bool kept = calls && idem_events_set_handler(vm, MACHINE_SCHEDULE_EVENT, VALUE(&handler), calls);
    idem_release(vm, calls);
    return kept ? calls : NULL;
}

static NATIVE(schedule)
{
    idem_value calls = scheduled_calls(vm);
    if (!calls || !idem_list_append_taken(vm, calls, idem_tuple_new(vm, args, 2)))
        return NULL;
    if (idem_post(vm, MACHINE_SCHEDULE_EVENT, 0) == IDEM_OK)
        return NONE;
    idem_release(vm, as_list(calls)->items[--as_list(calls)->count]);
    return idem_raise(vm, &idem_runtime_error, "schedule queue full");
}

static const idem_member members[] = {
    /* These two only ask for speed, so their argument serves as it is. */
    FUNCTION(const, idem_return_self, 1, 1),
    FUNCTION(native, idem_return_self, 1, 1),
    FUNCTION(schedule, schedule, 2, 2),
    FUNCTION(alloc_emergency_exception_buf, ignore, 1, 1),
    END_OF_MEMBERS,
};

const idem_module micropython_module = STATIC_MODULE(micropython, members);

/* Only modules that the profile has, so that a file can supply the others. */
static const char aliased[] =
    "machine\0os\0struct\0sys\0time\0"
#if IDEM_FULL
    "array\0asyncio\0binascii\0collections\0errno\0hashlib\0heapq\0io\0json\0random\0re\0"
#endif
    ;

idem_value micropython_load_alias(idem_vm *vm, idem_value name)
{
    for (const char *plain = aliased; *plain && str_data(name)[0] == 'u'; plain += strlen(plain) + 1) {
        if (strlen(plain) == str_size(name) - 1 && memcmp(plain, str_data(name) + 1, strlen(plain)) == 0) {
            idem_value found = idem_str_from_text(vm, plain);
            if (found)
                idem_replace(vm, &found, idem_import_module(vm, found));
            return found;
        }
    }
    return NULL;
}

#endif
