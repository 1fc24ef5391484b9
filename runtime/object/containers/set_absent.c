/* The tiny profile has no sets. The types exist, but making an instance says so, and none ever exists. */
#include "object/containers/set.h"
#include "object/exceptions/exception.h"

#if IDEM_TINY

idem_value idem_set_new(idem_vm *vm, const idem_type *type UNUSED, idem_value iterable UNUSED)
{
    return idem_raise_unsupported(vm, "sets");
}

bool idem_set_add(idem_vm *vm, idem_value set UNUSED, idem_value item)
{
    return idem_set_new(vm, NULL, item);
}

bool idem_set_update(idem_vm *vm, idem_value set, idem_value iterable)
{
    return idem_set_add(vm, set, iterable);
}

int idem_set_contains(idem_vm *vm, idem_value set, idem_value item)
{
    return idem_set_add(vm, set, item) ? 1 : -1;
}

static CONSTRUCTOR(set_construct)
{
    return idem_set_new(vm, type, NULL);
}

const idem_type idem_set_type = {
    STATIC_TYPE(set, KIND_SET, idem_object, 0),
    .slots = &idem_no_slots,
    .construct = set_construct,
};

const idem_type idem_frozenset_type = {
    STATIC_TYPE(frozenset, KIND_FROZENSET, idem_object, 0),
    .slots = &idem_no_slots,
    .construct = set_construct,
};

#endif
