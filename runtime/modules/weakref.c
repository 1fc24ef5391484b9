/* The weakref module. */
#include "object/weakref.h"
#include "object/int.h"
#include "object/module.h"
#include "object/sequence.h"

#if !IDEM_TINY

#if IDEM_FULL
static NATIVE(getweakrefs)
{
    return idem_weakrefs_of(vm, args[0]);
}

static NATIVE(getweakrefcount)
{
    idem_value references = idem_weakrefs_of(vm, args[0]);
    idem_value count = references ? idem_int_new(vm, (int32_t)as_list(references)->count) : NULL;
    idem_release(vm, references);
    return count;
}
#endif

static const idem_member weakref_members[] = {
    CONSTANT(ref, &idem_weakref_type),
#if IDEM_FULL
    CONSTANT(ReferenceType, &idem_weakref_type),
    FUNCTION(getweakrefcount, getweakrefcount, 1, 1),
    FUNCTION(getweakrefs, getweakrefs, 1, 1),
#endif
    END_OF_MEMBERS,
};

const idem_module idem_weakref_module = STATIC_MODULE(weakref, weakref_members);

#endif
