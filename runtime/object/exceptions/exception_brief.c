/* The tiny profile's one text for every TypeError and for every ValueError; see exception.h. */
#include "object/exceptions/exception.h"

#if IDEM_TINY

idem_value idem_raise_wrong_type(idem_vm *vm)
{
    return idem_raise(vm, &idem_type_error, "wrong type or arguments");
}

idem_value idem_raise_wrong_value(idem_vm *vm)
{
    return idem_raise(vm, &idem_value_error, "invalid value");
}

#endif
