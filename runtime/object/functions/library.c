/* Finds and calls the built-ins that are written in Python. */
#include "object/functions/library.h"

#if IDEM_FULL

#include "modules/import/import.h"
#include "object/functions/module.h"
#include "object/operations.h"
#include "object/text/str.h"

#define SPELL(part) "_" #part "\0"

idem_value idem_library_call(idem_vm *vm, idem_library_part part, idem_value name, const idem_value *args,
                             size_t count, idem_value keywords)
{
    const char *module = IDEM_LIBRARY_PARTS(SPELL);
    for (unsigned before = part; before > 0; before--)
        module += strlen(module) + 1;
    idem_value result = idem_str_from_text(vm, module);
    if (result)
        idem_replace(vm, &result, idem_import_module(vm, result));
    if (result)
        idem_replace(vm, &result, idem_obj_get_attr(vm, result, name));
    if (result)
        idem_replace(vm, &result, idem_obj_call(vm, result, args, count, keywords));
    return result;
}

idem_value idem_library_apply(idem_vm *vm, idem_library_part part, idem_value name, idem_value first,
                              idem_value second)
{
    return idem_library_call(vm, part, name, (const idem_value[]){ first, second }, second ? 2 : 1, NULL);
}

#endif
