/* Module objects. */
#ifndef IDEM_OBJECT_FUNCTIONS_MODULE_H
#define IDEM_OBJECT_FUNCTIONS_MODULE_H

#include "object/containers/dict.h"

/* A built-in module is const and has no dict: what is assigned to it goes to an overlay in RAM. A PROPERTY
 * row in its table is a value that is computed on first use, from no arguments, and then kept in the overlay.
 */
typedef struct {
    idem_object head;
    idem_value dict;
    idem_value name; /* this and `members` are NULL unless the module is const */
    const idem_member *members;
} idem_module;

#define STATIC_MODULE(module_name, table) \
    { \
        .head = STATIC_HEAD(KIND_MODULE), .name = VALUE(&idem_name_##module_name), .members = (table) \
    }

/* Set while the module's body runs. */
enum { MODULE_INITIALISING = FLAG_OWN_1 };

idem_value idem_module_new(idem_vm *vm, idem_value name);
/* A list of the names in the module's own namespace. */
idem_value idem_module_names(idem_vm *vm, idem_value module);
/* An attribute such as __name__, borrowed; NULL unless `module` is a module and that is a str. Never raises.
 */
idem_value idem_module_text(idem_vm *vm, idem_value module, idem_value name);

/* Looks a name up in the module's own namespace, marking the dict that it searches as DICT_WATCHED. Returns
 * a borrowed reference, or NULL if the name is absent or its value is computed. *entry is set to the dict
 * entry, or to NULL for a const member. Never raises or allocates. */
idem_value idem_module_find(idem_vm *vm, idem_value module, idem_value name, idem_dict_entry **entry);

#endif
