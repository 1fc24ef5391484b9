/* Reading, setting and deleting attributes: descriptors, then the object's own, then hooks.
 *
 * Within this file a missing attribute is NULL with no exception set, so that hasattr(), a default and
 * __getattr__ build no AttributeError. */
#include "object/classes/cache.h"
#include "object/classes/slot.h"
#include "object/exceptions/exception.h"
#include "object/operations.h"
#include "object/text/intern.h"
#include "object/text/str.h"

bool idem_expect_attribute_name(idem_vm *vm, idem_value name)
{
    return is_str(name) ||
           idem_raise_type_error(vm, UNUSUAL("attribute name must be string, not '%T'"), name);
}

idem_value idem_stored_name(idem_vm *vm, idem_value name)
{
    if (has_flag(name, FLAG_SUBCLASSED))
        return idem_intern_bytes(vm, str_data(name), str_size(name));
    return idem_intern(vm, idem_retain(name));
}

idem_value idem_raise_no_attribute(idem_vm *vm, idem_value object, idem_value name)
{
    idem_raise(vm, &idem_attribute_error,
               is_type(object) ? "type object '%N' has no attribute '%S'"
                               : "'%T' object has no attribute '%S'",
               object, name);
#if IDEM_FULL
    idem_error_set(vm, &idem_attribute_error, FIELD_NAME, name);
    idem_error_set(vm, &idem_attribute_error, FIELD_PLACE, object);
#endif
    return NULL;
}

bool idem_intercepts_set(idem_vm *vm, idem_value attribute)
{
    return idem_slots_of(attribute)->descriptor_set || find_override(vm, attribute, SLOT_SET) ||
           find_override(vm, attribute, SLOT_DELETE);
}

bool idem_intercepts_get(idem_vm *vm, idem_value attribute)
{
    return idem_intercepts_set(vm, attribute) &&
           (idem_slots_of(attribute)->descriptor_get || find_override(vm, attribute, SLOT_GET));
}

idem_value idem_bind_attribute(idem_vm *vm, idem_value attribute, idem_value instance, const idem_type *owner)
{
    if (!IDEM_TINY && !instance && is_slot_row(attribute))
        return idem_slot_wrapper_new(vm, attribute, owner);
    idem_value method = find_override(vm, attribute, SLOT_GET);
    const idem_slots *slots = idem_slots_of(attribute);
    idem_retain(attribute);
    if (!method && !slots->descriptor_get)
        return attribute;

    /* The attribute and its owner may be borrowed from what the descriptor is about to change. */
    idem_value args[2] = { instance ? instance : NONE, idem_retain(owner) };
    idem_value result = method ? idem_call_special(vm, method, attribute, args, 2)
                               : slots->descriptor_get(vm, attribute, instance, owner);
    idem_release(vm, owner);
    idem_release(vm, attribute);
    return result;
}

bool idem_set_through(idem_vm *vm, idem_value attribute, idem_value instance, idem_value value)
{
    idem_slot slot = value ? SLOT_SET : SLOT_DELETE;
    idem_value method = find_override(vm, attribute, slot);
    const idem_slots *slots = idem_slots_of(attribute);
    if (!method && !slots->descriptor_set)
        return idem_raise_with(vm, &idem_attribute_error, slot_name(slot));
    idem_retain(attribute);
    bool done = method ? idem_call_setter(vm, method, attribute, instance, value)
                       : slots->descriptor_set(vm, attribute, instance, value);
    idem_release(vm, attribute);
    return done;
}

static idem_value find_generic(idem_vm *vm, idem_value object, idem_value name)
{
    const idem_type *type = idem_type_of(object);
    idem_value attribute = idem_type_lookup(vm, type, name);
    if (!attribute || !idem_intercepts_get(vm, attribute)) {
        idem_value own = idem_own_attribute(vm, object, name);
        if (own || !attribute)
            return idem_retain(own);
    }
    return idem_bind_attribute(vm, attribute, object, type);
}

static idem_value find_attribute(idem_vm *vm, idem_value object, idem_value name)
{
    const idem_type *type = idem_type_of(object);
    idem_value hook =
        type->flags & TYPE_CUSTOM_ATTRIBUTES ? idem_class_override(vm, object, SLOT_GET_ATTR) : NULL;
    idem_value result;
    if (hook)
        result = idem_call_special(vm, hook, object, &name, 1);
    else if (type->slots->get_attr)
        result = idem_check_stack(vm) ? type->slots->get_attr(vm, object, name) : NULL;
    else
        result = find_generic(vm, object, name);
    if (result || !idem_find_special(vm, object, NAME(__getattr__)))
        return result;
    if (vm->exception && !idem_error_catch(vm, &idem_attribute_error))
        return NULL;
    hook = idem_find_special(vm, object, NAME(__getattr__)); /* dropping the exception may have run code */
    return hook ? idem_call_special(vm, hook, object, &name, 1) : NULL;
}

idem_value idem_generic_get_attr(idem_vm *vm, idem_value object, idem_value name)
{
    idem_value result = find_generic(vm, object, name);
    return result || vm->exception ? result : idem_raise_no_attribute(vm, object, name);
}

idem_value idem_obj_get_attr(idem_vm *vm, idem_value object, idem_value name)
{
    idem_value result = find_attribute(vm, object, name);
    return result || vm->exception ? result : idem_raise_no_attribute(vm, object, name);
}

int idem_obj_find_attr(idem_vm *vm, idem_value object, idem_value name, idem_value *value)
{
    *value = find_attribute(vm, object, name);
    if (*value)
        return 1;
    bool is_absent = !vm->exception || idem_error_catch(vm, &idem_attribute_error);
    return is_absent && idem_unless_aborted(vm) ? 0 : -1; /* an abort can cut a search short */
}

bool idem_generic_set_attr(idem_vm *vm, idem_value object, idem_value name, idem_value value)
{
    idem_value attribute = idem_find_special(vm, object, name);
    if (attribute && idem_intercepts_set(vm, attribute))
        return idem_set_through(vm, attribute, object, value);
    int stored = idem_set_own_attribute(vm, object, name, value);
    if (stored != 0)
        return stored > 0;
    if (idem_dict_field(vm, object))
        return idem_raise_no_attribute(vm, object, name);
    return idem_raise(vm, &idem_attribute_error,
                      attribute
                          ? "'%T' object attribute '%S' is read-only"
                          : "'%T' object has no attribute '%S' and no __dict__ for setting new attributes",
                      object, name);
}

bool idem_obj_set_attr(idem_vm *vm, idem_value object, idem_value name, idem_value value)
{
    name = idem_stored_name(vm, name);
    if (!name)
        return false;
    const idem_type *type = idem_type_of(object);
    idem_slot slot = value ? SLOT_SET_ATTR : SLOT_DELETE_ATTR;
    idem_value hook = type->flags & TYPE_CUSTOM_SETATTR ? idem_class_override(vm, object, slot) : NULL;
    bool done;
    if (hook)
        done = idem_call_setter(vm, hook, object, name, value);
    else
        done =
            (type->slots->set_attr ? type->slots->set_attr : idem_generic_set_attr)(vm, object, name, value);
    idem_release(vm, name);
    return done;
}
