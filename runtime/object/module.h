/* Modules, importing, and the standard streams. */
#ifndef IDEM_OBJECT_MODULE_H
#define IDEM_OBJECT_MODULE_H

#include "object/dict.h"

/* A built-in module is const and has no dict: what is assigned to it goes to an overlay in RAM. */
typedef struct {
    idem_object head;
    idem_value dict;
    idem_value name;
    const idem_member *members;
} idem_module;

#define STATIC_MODULE(module_name, table) \
    { .head = STATIC_HEAD(KIND_MODULE), .name = VALUE(&idem_name_##module_name), .members = (table) }

extern const idem_module idem_builtins_module, idem_sys_module;

/* Looks a name up in the module's own namespace, marking the dict that it searches as DICT_WATCHED. Returns
 * a borrowed reference, or NULL if the name is absent or its value is computed. *entry is set to the dict
 * entry, or to NULL for a const member. Never raises or allocates. */
idem_value idem_module_find(idem_vm *vm, idem_value module, idem_value name, idem_dict_entry **entry);

/* The import statement. from_list is a tuple or None. */
idem_value idem_import_name(idem_vm *vm, idem_value name, idem_value globals, idem_value from_list, int level);
idem_value idem_import_from(idem_vm *vm, idem_value module, idem_value name);
bool idem_import_star(idem_vm *vm, idem_value module, idem_value namespace);

/* Writes UTF-8 to sys.stdout or sys.stderr, as `stream` names it. Allocates only if that was replaced. */
bool idem_stream_write(idem_vm *vm, idem_value stream, const char *data, size_t size);
/* What the prompt does with an expression's value: prints it unless it is None, and sets builtins._. */
bool idem_display(idem_vm *vm, idem_value value);

#endif
