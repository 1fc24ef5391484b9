/* Calling any object, and calling special methods. */
#include "memory/heap.h"
#include "object/classes/cache.h"
#include "object/classes/slot.h"
#include "object/containers/dict.h"
#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/operations.h"
#include "object/text/str.h"
#include "vm/vm.h"

/* Longer argument lists are rebuilt in the heap, to keep C frames small. */
enum { STACK_ARGUMENTS = IDEM_FULL ? 8 : 4 };

/* The call may change the class that the method is borrowed from, or the field that `self` is borrowed from,
 * so both are held meanwhile. */
idem_value idem_call_special_with_keywords(idem_vm *vm, idem_value method, idem_value self,
                                           const idem_value *args, size_t count, idem_value keywords)
{
    idem_value result;
    idem_retain(self);
    if (kind_of(method) == KIND_FUNCTION || kind_of(method) == KIND_NATIVE_METHOD) {
        result = idem_obj_call_with_self(vm, idem_retain(method), self, args, count, keywords);
    } else {
        method = idem_check_stack(vm) ? idem_bind_attribute(vm, method, self, idem_type_of(self)) : NULL;
        result = method ? idem_obj_call(vm, method, args, count, keywords) : NULL;
    }
    idem_release(vm, method);
    idem_release(vm, self);
    return result;
}

idem_value idem_obj_call(idem_vm *vm, idem_value callable, const idem_value *args, size_t count,
                         idem_value keywords)
{
    if (kind_of(callable) == KIND_FUNCTION)
        return idem_vm_call_function(vm, callable, args, count, keywords);
    if (!idem_check_stack(vm))
        return NULL;
    idem_value method = find_override(vm, callable, SLOT_CALL);
    if (method)
        return idem_call_special_with_keywords(vm, method, callable, args, count, keywords);
    const idem_slots *slots = idem_slots_of(callable);
    if (!slots->call)
        return idem_raise_type_error(vm, "'%T' object is not callable", callable);
    return slots->call(vm, callable, args, count, keywords);
}

idem_value idem_obj_call0(idem_vm *vm, idem_value callable)
{
    return idem_obj_call(vm, callable, &callable, 0, NULL);
}

idem_value idem_obj_call1(idem_vm *vm, idem_value callable, idem_value argument)
{
#if IDEM_FULL
    if (exact_kind(callable) == KIND_FUNCTION)
        return idem_vm_call_briefly(vm, callable, argument, NULL);
#endif
    return idem_obj_call(vm, callable, &argument, 1, NULL);
}

idem_value idem_obj_call_with_self(idem_vm *vm, idem_value callable, idem_value first, const idem_value *args,
                                   size_t count, idem_value keywords)
{
    idem_value on_stack[STACK_ARGUMENTS];
    size_t given = count + (keywords ? tuple_count(keywords) : 0);
    size_t size = (given + 1) * sizeof(idem_value);
    idem_value *all = given < STACK_ARGUMENTS ? on_stack : idem_raw_new(vm, size);
    if (!all)
        return NULL;
    all[0] = first;
    for (size_t i = 0; all == on_stack && i < given; i++)
        all[i + 1] = args[i];
    idem_value result = all == on_stack || idem_move(vm, all + 1, args, size - sizeof *all)
                            ? idem_obj_call(vm, callable, all, count + 1, keywords)
                            : NULL;
    if (all != on_stack)
        idem_raw_free(vm, all, size);
    return result;
}

bool idem_spread_named(idem_vm *vm, idem_value named, idem_value *values, idem_value keywords)
{
    size_t position = 0;
    for (size_t i = 0; i < tuple_count(keywords); i++) {
        const idem_dict_entry *entry = idem_dict_next(vm, named, &position);
        if (!entry)
            return idem_give_up(vm);
        if (!is_str(entry->key))
            return idem_raise_type_error(vm, "keywords must be strings");
        tuple_items(keywords)[i] = idem_retain(entry->key);
        values[i] = idem_retain(entry->value);
    }
    return true;
}

idem_value idem_obj_call_spread(idem_vm *vm, idem_value callable, idem_value positional, idem_value named)
{
    size_t count, named_count = named ? dict_count(named) : 0;
    const idem_value *items = idem_sequence_items(positional, &count);
    if (kind_of(positional) == KIND_TUPLE && named_count == 0)
        return idem_obj_call(vm, callable, items, count, NULL);

    /* The callee may change a list or dict, so the arguments are held in a tuple. */
    idem_value result = NULL, keywords = NULL;
    idem_value held = idem_tuple_new(vm, NULL, count + named_count);
    if (!held)
        return NULL;
    idem_value *args = tuple_items(held);
    if (idem_fill_references(vm, args, items, count) &&
        (named_count == 0 || ((keywords = idem_tuple_new(vm, NULL, named_count)) &&
                              idem_spread_named(vm, named, args + count, keywords))))
        result = idem_obj_call(vm, callable, args, count, keywords);
    idem_release(vm, keywords);
    idem_release(vm, held);
    return result;
}

idem_value idem_keywords_to_dict(idem_vm *vm, const idem_value *values, idem_value keywords)
{
    size_t count = keywords ? tuple_count(keywords) : 0;
    idem_value dict = idem_dict_new(vm, count);
    for (size_t i = 0; dict && i < count; i++) {
        if (!spend(vm, 2) || !idem_dict_set(vm, dict, tuple_items(keywords)[i], values[i]))
            idem_replace(vm, &dict, NULL);
    }
    return dict;
}

idem_value idem_obj_call_method(idem_vm *vm, idem_value self, idem_value name, const idem_value *args,
                                size_t count)
{
    idem_value method = idem_obj_get_attr(vm, self, name);
    idem_value result = method ? idem_obj_call(vm, method, args, count, NULL) : NULL;
    idem_release(vm, method);
    return result;
}

bool idem_obj_is_callable(idem_vm *vm, idem_value value)
{
    return idem_slots_of(value)->call || find_override(vm, value, SLOT_CALL);
}

idem_value idem_find_special(idem_vm *vm, idem_value value, idem_value name)
{
    return idem_type_lookup(vm, idem_type_of(value), name);
}

idem_value idem_call_special(idem_vm *vm, idem_value method, idem_value self, const idem_value *args,
                             size_t count)
{
#if IDEM_FULL
    if (exact_kind(method) == KIND_FUNCTION) /* which its frame holds */
        return count <= 1 ? idem_vm_call_briefly(vm, method, self, count ? args[0] : NULL)
                          : idem_vm_call_method(vm, method, self, args, count, NULL);
#endif
    return idem_call_special_with_keywords(vm, method, self, args, count, NULL);
}

bool idem_call_setter(idem_vm *vm, idem_value method, idem_value self, idem_value key, idem_value value)
{
    idem_value args[2] = { key, value };
    idem_value result = idem_call_special(vm, method, self, args, value ? 2 : 1);
    idem_release(vm, result);
    return result != NULL;
}
