/* The built-in modules. */
#ifndef IDEM_MODULES_TABLE_H
#define IDEM_MODULES_TABLE_H

#include "object/functions/module.h"

extern const idem_module idem_builtins_module, idem_sys_module;

/* The types in the builtins module besides the exceptions; ends with NULL. */
extern const idem_type *const idem_builtin_types[];

/* The const modules in turn, the embedder's first; NULL past the last. */
const idem_module *idem_builtin_module_at(idem_vm *vm, size_t index);
/* The const module of that name, the embedder's first; NULL if there is none. Never raises. */
idem_value idem_builtin_module_named(idem_vm *vm, idem_value name);

#endif
