/* The weakref module. */
#include "object/weakref.h"
#include "modules/import/import.h"
#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/functions/module.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/str.h"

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

/* The containers, proxy and finalize are written in Python, and are loaded when one is first asked for. */
static NATIVE(get_from_library)
{
    if (!is_str(args[0]) || str_data(args[0])[0] == '_')
        return idem_raise_with(vm, &idem_attribute_error, args[0]);
    idem_value library = idem_import_module(vm, NAME(_weakrefs));
    idem_value found = library ? idem_obj_get_attr(vm, library, args[0]) : NULL;
    idem_release(vm, library);
    return found;
}
#endif

static const idem_member weakref_members[] = {
    CONSTANT(ref, &idem_weakref_type),
#if IDEM_FULL
    CONSTANT(ReferenceType, &idem_weakref_type),
    FUNCTION(getweakrefcount, getweakrefcount, 1, 1),
    FUNCTION(getweakrefs, getweakrefs, 1, 1),
    FUNCTION(__getattr__, get_from_library, 1, 1),
#endif
    END_OF_MEMBERS,
};

const idem_module idem_weakref_module = STATIC_MODULE(weakref, weakref_members);

#endif
