/* Type parameters and aliases, as `def f[T]` and `type A = ...` make them. Only in the full profile. */
#ifndef IDEM_OBJECT_TYPE_PARAMETER_H
#define IDEM_OBJECT_TYPE_PARAMETER_H

#include "vm/intrinsics.h"

extern const idem_type idem_type_var_type, idem_type_var_tuple_type, idem_param_spec_type,
    idem_type_alias_type;

/* typing.NoDefault. */
extern const idem_typed idem_no_default;

/* `bound`, `default_value` and `value` are functions that are called on first use; the first two may be None.
 */
idem_value idem_type_parameter_new(idem_vm *vm, idem_value name, idem_type_parameter_kind kind,
                                   idem_value bound, idem_value default_value);
idem_value idem_type_alias_new(idem_vm *vm, idem_value name, idem_value parameters, idem_value value);

#endif
