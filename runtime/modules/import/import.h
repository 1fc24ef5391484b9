/* Importing. */
#ifndef IDEM_MODULES_IMPORT_IMPORT_H
#define IDEM_MODULES_IMPORT_IMPORT_H

#include "core/native.h"

/* sys.modules, borrowed; it is made on first use. */
idem_value idem_imported_modules(idem_vm *vm);

/* Imports by a full name, whatever the configuration lets scripts import, and returns that very module. */
idem_value idem_import_module(idem_vm *vm, idem_value name);

/* The import statement. from_list is a tuple or None. */
idem_value idem_import_name(idem_vm *vm, idem_value name, idem_value globals, idem_value from_list,
                            int level);
idem_value idem_import_from(idem_vm *vm, idem_value module, idem_value name);
bool idem_import_star(idem_vm *vm, idem_value module, idem_value namespace);

/* __import__(name, globals, locals, fromlist, level) */
NATIVE(idem_builtin_import);

#endif
