/* Items, length, membership and iteration. */
#include "object/classes/slot.h"
#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/numbers/int.h"
#include "object/operations.h"

/* Only a KIND_OTHER, such as a map or a mappingproxy, can wrap another of its sort to any depth. */
static bool may_enter(idem_vm *vm, idem_value object)
{
    return kind_of(object) != KIND_OTHER || idem_check_stack(vm);
}

static idem_value subscript_type(idem_vm *vm, idem_value type, idem_value key)
{
    idem_value method;
    int found = !IDEM_FULL ? 0 : idem_obj_find_attr(vm, type, NAME(__class_getitem__), &method);
    if (found < 0)
        return NULL;
    if (found) {
        idem_value result = idem_obj_call1(vm, method, key);
        idem_release(vm, method);
        return result;
    }
    if (as_type(type)->flags & TYPE_GENERIC || as_type(type) == &idem_type_type) {
#if IDEM_FULL
        return idem_generic_alias_new(vm, type, key);
#else
        return idem_raise_unsupported(vm, "a generic alias");
#endif
    }
    return idem_raise_type_error(vm, "type '%N' is not subscriptable", type);
}

idem_value idem_obj_get_item(idem_vm *vm, idem_value object, idem_value key)
{
    idem_value method = find_override(vm, object, SLOT_GET_ITEM);
    if (method)
        return idem_call_special(vm, method, object, &key, 1);
    const idem_slots *slots = idem_slots_of(object);
    if (slots->get_item)
        return may_enter(vm, object) ? slots->get_item(vm, object, key) : NULL;
    if (is_type(object))
        return subscript_type(vm, object, key);
    return idem_raise_type_error(vm, "'%T' object is not subscriptable", object);
}

bool idem_obj_set_item(idem_vm *vm, idem_value object, idem_value key, idem_value value)
{
    idem_value method = find_override(vm, object, value ? SLOT_SET_ITEM : SLOT_DELETE_ITEM);
    if (method)
        return idem_call_setter(vm, method, object, key, value);
    const idem_slots *slots = idem_slots_of(object);
    if (slots->set_item)
        return slots->set_item(vm, object, key, value);
    if (IDEM_FULL && find_override(vm, object, value ? SLOT_DELETE_ITEM : SLOT_SET_ITEM))
        return idem_raise_with(vm, &idem_attribute_error, value ? NAME(__setitem__) : NAME(__delitem__));
    bool contracted = !value && is_int(key) && (slots->length || may_override(object));
    return idem_raise_type_error(vm, "'%T' object does%s support item %s", object,
                                 contracted ? "n't" : " not", value ? "assignment" : "deletion");
}

static ptrdiff_t length_by_method(idem_vm *vm, idem_value method, idem_value object)
{
    idem_value result = idem_call_special(vm, method, object, NULL, 0);
    int32_t length;
    bool converted = result && idem_to_int32(vm, result, &length);
    idem_release(vm, result);
    if (converted && length >= 0)
        return length;
    if (converted)
        idem_raise_value_error(vm, UNUSUAL("__len__() should return >= 0"));
    return -1;
}

ptrdiff_t idem_obj_length(idem_vm *vm, idem_value object)
{
    idem_value method = find_override(vm, object, SLOT_LENGTH);
    if (method)
        return length_by_method(vm, method, object);
    const idem_slots *slots = idem_slots_of(object);
    if (slots->length)
        return may_enter(vm, object) ? slots->length(vm, object) : -1;
    idem_raise_type_error(vm, "object of type '%T' has no len()", object);
    return -1;
}

static int search_by_iteration(idem_vm *vm, idem_value container, idem_value item)
{
    idem_value iterator = idem_obj_iter(vm, container);
    int found = iterator ? 0 : -1;
    while (found == 0) {
        idem_value candidate = idem_obj_next(vm, iterator);
        if (!candidate) {
            found = vm->exception ? -1 : 0;
            break;
        }
        found = idem_obj_equal(vm, candidate, item);
        idem_release(vm, candidate);
    }
    idem_release(vm, iterator);
    return found;
}

int idem_obj_contains(idem_vm *vm, idem_value container, idem_value item)
{
    idem_value method = find_override(vm, container, SLOT_CONTAINS);
    if (method && method != NONE)
        return idem_truth_taken(vm, idem_call_special(vm, method, container, &item, 1));
    const idem_slots *slots = idem_slots_of(container);
    if (!method && slots->contains)
        return may_enter(vm, container) ? slots->contains(vm, container, item) : -1;
    if (!method && idem_obj_is_iterable(vm, container))
        return search_by_iteration(vm, container, item);
    idem_raise_type_error(vm,
                          IDEM_FULL && method ? "'%T' object is not a container"
                                              : "argument of type '%T' is not a container or iterable",
                          container);
    return -1;
}

static bool is_indexable(idem_vm *vm, idem_value value)
{
    return layout_type_of(value)->flags & TYPE_SEQUENCE || find_override(vm, value, SLOT_GET_ITEM);
}

bool idem_obj_is_iterable(idem_vm *vm, idem_value value)
{
    idem_value method = find_override(vm, value, SLOT_ITER);
    if (method)
        return method != NONE;
    const idem_type *layout = layout_type_of(value);
    return layout->slots->iter || layout->next || is_indexable(vm, value);
}

static idem_value iterate_by_method(idem_vm *vm, idem_value method, idem_value iterable)
{
    idem_value iterator = idem_call_special(vm, method, iterable, NULL, 0);
    if (iterator && !layout_type_of(iterator)->next && !find_override(vm, iterator, SLOT_NEXT)) {
        idem_raise_type_error(vm, UNUSUAL("iter() returned non-iterator of type '%T'"), iterator);
        idem_replace(vm, &iterator, NULL);
    }
    return iterator;
}

idem_value idem_obj_iter(idem_vm *vm, idem_value iterable)
{
    idem_value method = find_override(vm, iterable, SLOT_ITER);
    if (!method) {
        const idem_type *layout = layout_type_of(iterable);
        if (layout->slots->iter)
            return may_enter(vm, iterable) ? layout->slots->iter(vm, iterable) : NULL;
        if (layout->next)
            return idem_retain(iterable);
        if (is_indexable(vm, iterable))
            return idem_index_iterator_new(vm, iterable);
    } else if (method != NONE) {
        return iterate_by_method(vm, method, iterable);
    }
    return idem_raise_type_error(vm, "'%T' object is not iterable", iterable);
}

idem_value idem_obj_next(idem_vm *vm, idem_value iterator)
{
    if (!spend(vm, 1))
        return NULL;
    idem_value method = find_override(vm, iterator, SLOT_NEXT);
    if (method) {
        idem_value item = idem_call_special(vm, method, iterator, NULL, 0);
        if (!item)
            idem_error_catch(vm, &idem_stop_iteration);
        return item;
    }
    const idem_type *layout = layout_type_of(iterator);
    if (!layout->next)
        return idem_raise_type_error(vm, "'%T' object is not an iterator", iterator);
    return may_enter(vm, iterator) ? layout->next(vm, iterator) : NULL;
}

idem_value idem_obj_item_at(idem_vm *vm, idem_value sequence, int64_t position)
{
    idem_value index = idem_int_from_i64(vm, position);
    idem_value item = index ? idem_obj_get_item(vm, sequence, index) : NULL;
    idem_release(vm, index);
    return item;
}
