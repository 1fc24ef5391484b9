/* Attribute reads for the dispatch loop: answers from the caches, and leaves Python calls to the loop. */
#include "object/cache.h"
#include "object/class.h"
#include "object/dict.h"
#include "object/operations.h"
#include "vm/step.h"

/* The dict that can hide a class's attribute, or NULL. */
static idem_value own_dict(idem_value object)
{
    if (kind_of(object) == KIND_INSTANCE)
        return ((const idem_instance *)object)->dict;
    if (layout_type_of(object)->flags & TYPE_HAS_DICT)
        return kind_of(object) >= KIND_FIRST_TYPED ? *(const idem_value *)((const idem_typed *)object + 1)
                                                   : *(const idem_value *)(object + 1);
    return has_flag(object, FLAG_SUBCLASSED) ? prefix_of(object)->dict : NULL;
}

static int found_value(idem_value value, idem_value *found)
{
    *found = retain_inline(value);
    return FOUND_VALUE;
}

int idem_vm_find_attribute(idem_vm *vm, idem_value object, idem_value name, idem_value *found)
{
    idem_value value, dict;

    if (exact_kind(object) == KIND_MODULE) {
        value = idem_cache_global(vm, object, name);
        if (value)
            return found_value(value, found);
    }

    const idem_cache_entry *entry = idem_cache_attribute(vm, idem_type_of(object), name);
    const idem_instance *instance = (const idem_instance *)object;
    switch (entry->action) {
    case ACTION_VALUE:
        if (entry->index < instance->capacity && instance->values[entry->index])
            return found_value(instance->values[entry->index], found);
        break;
    case ACTION_METHOD:
    case ACTION_CLASS_VALUE:
        dict = own_dict(object);
        value = dict ? idem_dict_get_name(dict, name) : NULL;
        if (value || entry->action == ACTION_CLASS_VALUE)
            return found_value(value ? value : entry->value, found);
        *found = entry->value;
        return FOUND_METHOD;
    case ACTION_PROPERTY:
        /* An AttributeError from the getter must reach __getattr__, so such a class takes the long way. */
        *found = ((const idem_property *)entry->value)->getter;
        if (*found && kind_of(*found) == KIND_FUNCTION && !idem_find_special(vm, object, NAME(__getattr__)))
            return FOUND_GETTER;
        break;
    default:
        break;
    }
    *found = idem_obj_get_attr(vm, object, name);
    return *found ? FOUND_VALUE : -1;
}
