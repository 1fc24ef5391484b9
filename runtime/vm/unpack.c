/* Unpacking an iterable into assignment targets. */
#include "object/containers/dict.h"
#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/operations.h"
#include "vm/step.h"

static bool refuse_too_few(idem_vm *vm, size_t before, int after, size_t got)
{
    return idem_raise_value_error(vm, "not enough values to unpack (expected %s%z, got %z)",
                                  after == NO_STAR ? "" : "at least ",
                                  after == NO_STAR ? before : before + (size_t)after, got);
}

static bool expect_end(idem_vm *vm, idem_value source, idem_value iterator, size_t expected)
{
    idem_value surplus = idem_obj_next(vm, iterator);
    unsigned kind = exact_kind(source);

    if (!surplus)
        return !vm->exception;
    idem_release(vm, surplus);
    if (kind == KIND_TUPLE || kind == KIND_LIST || kind == KIND_DICT)
        return idem_raise_value_error(vm, "too many values to unpack (expected %z, got %z)", expected,
                                      (size_t)idem_obj_length(vm, source));
    return idem_raise_value_error(vm, "too many values to unpack (expected %z)", expected);
}

static bool unpack_rest(idem_vm *vm, idem_value iterator, idem_value *targets, size_t before, int after)
{
    idem_list *rest = as_list(idem_list_from_iterable(vm, iterator));

    if (!rest)
        return false;
    idem_replace(vm, &targets[before], VALUE(rest));
    if (rest->count < (size_t)after)
        return refuse_too_few(vm, before, after, before + rest->count);
    for (size_t i = (size_t)after; i > 0; i--)
        idem_replace(vm, &targets[before + i], rest->items[--rest->count]);
    return true;
}

bool idem_vm_unpack(idem_vm *vm, idem_value source, idem_value *targets, size_t before, int after)
{
    if (!idem_obj_is_iterable(vm, source))
        return idem_raise_type_error(vm, "cannot unpack non-iterable %T object", source);

    idem_value iterator = idem_obj_iter(vm, source), item;
    size_t got = 0;
    bool done;

    if (!iterator)
        return false;
    for (; got < before && (item = idem_obj_next(vm, iterator)); got++)
        idem_replace(vm, &targets[got], item);
    if (got < before)
        done = !vm->exception && refuse_too_few(vm, before, after, got);
    else if (after == NO_STAR)
        done = expect_end(vm, source, iterator, before);
    else
        done = unpack_rest(vm, iterator, targets, before, after);
    idem_release(vm, iterator);
    return done;
}
