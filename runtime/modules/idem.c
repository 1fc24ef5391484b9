/* The idem module, which makes the object model visible. */
#include "memory/heap.h"
#include "modules/builtins/builtins.h"
#include "object/functions/module.h"
#include "object/numbers/int.h"
#include "object/text/intern.h"
#include "object/text/str.h"
#include "vm/vm.h"

#if !IDEM_TINY

static bool add_number(idem_vm *vm, idem_value dict, idem_value key, size_t number)
{
    return idem_dict_set_taken(vm, dict, key, idem_int_from_u64(vm, number));
}

static idem_value dict_of_numbers(idem_vm *vm, const idem_value *keys, const size_t *numbers, size_t count)
{
    idem_value dict = idem_dict_new(vm, count);
    for (size_t i = 0; dict && i < count; i++) {
        if (!add_number(vm, dict, keys[i], numbers[i]))
            idem_replace(vm, &dict, NULL);
    }
    return dict;
}

/* The count is None for an immortal object, and else includes the call's own reference, as sys.getrefcount's
 * does. The intern state is None for anything but a str. */
static NATIVE(describe)
{
    static const idem_value states[] = {
        [INTERN_PLAIN] = NAME(plain),
        [INTERN_MORTAL] = NAME(mortal),
        [INTERN_IMMORTAL] = NAME(immortal),
        [INTERN_STATIC] = NAME(static),
    };
    idem_value object = args[0];
    size_t count = is_immortal(object) ? 0 : idem_reference_count(vm, object);
    idem_value dict = vm->exception ? NULL : idem_dict_new(vm, 5);
    if (dict && idem_dict_set(vm, dict, NAME(memory), is_in_heap(vm, object) ? NAME(ram) : NAME(flash)) &&
        add_number(vm, dict, NAME(address), (uintptr_t)object) &&
        idem_dict_set_taken(vm, dict, NAME(size), idem_sys_getsizeof(vm, args, 0)) &&
        (!count ? idem_dict_set(vm, dict, NAME(count), NONE) : add_number(vm, dict, NAME(count), count)) &&
        idem_dict_set(vm, dict, NAME(interned),
                      is_str(object) ? states[idem_intern_state_of(vm, object)] : NONE))
        return dict;
    idem_release(vm, dict);
    return NULL;
}

static NATIVE(intern_stats)
{
    static const idem_value keys[] = { NAME(capacity), NAME(used), NAME(peak), NAME(longest_probe),
                                       NAME(skipped) };
    const idem_intern_table *table = &vm->interned;
    size_t numbers[] = { table->capacity, table->used, table->peak, table->longest_probe, table->skipped };
    return dict_of_numbers(vm, keys, numbers, COUNT_OF(keys));
}

static NATIVE(heap_stats)
{
    static const idem_value keys[] = { NAME(used), NAME(free), NAME(peak), NAME(largest_block) };
    idem_heap_usage usage = idem_heap_measure(vm);
    size_t numbers[] = { usage.used, usage.free, usage.peak, usage.largest };
    return dict_of_numbers(vm, keys, numbers, COUNT_OF(keys));
}

static const idem_member idem_members[] = {
    FUNCTION(describe, describe, 1, 1),
    FUNCTION(heap_stats, heap_stats, 0, 0),
    FUNCTION(intern_stats, intern_stats, 0, 0),
    END_OF_MEMBERS,
};

const idem_module idem_idem_module = STATIC_MODULE(idem, idem_members);

#endif
