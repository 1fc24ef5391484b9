/* Calls of built-in functions without keywords, whose arguments can be seen to be right at a glance. */
#include "vm/quick.h"
#include "vm/step.h"

#if QUICK_IN_C

static NOINLINE idem_value call_padded(idem_vm *vm, const idem_member *row, const idem_value *args,
                                       size_t count)
{
    enum { FEW = 4 };

    if (row->total >= FEW || count == 0)
        return idem_native_call(vm, VALUE(row), args, count, NULL);
    const idem_value bound[FEW] = { args[0], count > 1 ? args[1] : NULL, count > 2 ? args[2] : NULL, NULL };
    return row->fixed(vm, bound, row->variant);
}

/* `given` leaves out self. */
static ALWAYS_INLINE idem_value call_row(idem_vm *vm, const idem_member *row, const char *keywords,
                                         const idem_value *args, size_t count, size_t given)
{
    const idem_signature signature = { keywords, row->required, row->total };

    if (!is_plain_call(&signature, given))
        return idem_native_call(vm, VALUE(row), args, count, NULL);
    if (signature.total == VARIADIC_TOTAL)
        return row->variadic ? row->variadic(vm, args, count, NULL)
                             : idem_native_call(vm, VALUE(row), args, count, NULL);
    return given == signature.total ? row->fixed(vm, args, row->variant) : call_padded(vm, row, args, count);
}

/* The two commonest of all, len and append, need no call. */
idem_value idem_vm_call_native(idem_vm *vm, const idem_member *row, const idem_value *args, size_t count)
{
    if (exact_kind(row) == KIND_NATIVE_FUNCTION) {
        /* A tuple, a list and a dict have their count in the same place. */
        if (row->name == NAME(len) && count == 1 && exact_kind(args[0]) >= KIND_TUPLE &&
            exact_kind(args[0]) <= KIND_DICT)
            return idem_int_new(vm, (int32_t)tuple_count(args[0]));
        return call_row(vm, row, row->keywords, args, count, count);
    }
    if (count == 0 || layout_type_of(args[0]) != row->owner) {
        if (count > 0 && has_flag(row, METHOD_HAS_KEYWORDS) && layout_type_of(args[0]) == row->both->owner)
            return call_row(vm, row, row->both->keywords, args, count, count - 1);
        return idem_native_call(vm, VALUE(row), args, count, NULL);
    }
    if (row->name == NAME(append) && count == 2 && exact_kind(args[0]) == KIND_LIST &&
        as_list(args[0])->count < as_list(args[0])->capacity) {
        as_list(args[0])->items[as_list(args[0])->count++] = retain_inline(args[1]);
        return NONE;
    }
    return call_row(vm, row, NULL, args, count, count - 1);
}

#endif
