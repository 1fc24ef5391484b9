/* Modules, importing, and the standard streams. */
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

extern const idem_module idem_builtins_module, idem_sys_module;

/* The types in the builtins module besides the exceptions; ends with NULL. */
extern const idem_type *const idem_builtin_types[];

/* The const modules in turn, the embedder's first; NULL past the last. */
const idem_module *idem_builtin_module_at(idem_vm *vm, size_t index);
/* The const module of that name, the embedder's first; NULL if there is none. Never raises. */
idem_value idem_builtin_module_named(idem_vm *vm, idem_value name);

idem_value idem_module_new(idem_vm *vm, idem_value name);
/* A list of the names in the module's own namespace. */
idem_value idem_module_names(idem_vm *vm, idem_value module);
/* An attribute such as __name__, borrowed; NULL unless `module` is a module and that is a str. Never raises.
 */
idem_value idem_module_text(idem_vm *vm, idem_value module, idem_value name);

/* sys.modules, borrowed; it is made on first use. */
idem_value idem_imported_modules(idem_vm *vm);

/* Looks a name up in the module's own namespace, marking the dict that it searches as DICT_WATCHED. Returns
 * a borrowed reference, or NULL if the name is absent or its value is computed. *entry is set to the dict
 * entry, or to NULL for a const member. Never raises or allocates. */
idem_value idem_module_find(idem_vm *vm, idem_value module, idem_value name, idem_dict_entry **entry);

/* Imports by a full name, whatever the configuration lets scripts import, and returns that very module. */
idem_value idem_import_module(idem_vm *vm, idem_value name);

/* The import statement. from_list is a tuple or None. */
idem_value idem_import_name(idem_vm *vm, idem_value name, idem_value globals, idem_value from_list,
                            int level);
idem_value idem_import_from(idem_vm *vm, idem_value module, idem_value name);
bool idem_import_star(idem_vm *vm, idem_value module, idem_value namespace);

/* __import__(name, globals, locals, fromlist, level) */
NATIVE(idem_builtin_import);

/* sys.__stdin__, sys.__stdout__ and sys.__stderr__, in that order, which is that of their file numbers. */
extern const idem_typed idem_standard_streams[3];

/* The present sys.stdin, sys.stdout or sys.stderr, as `stream` names it. */
idem_value idem_stream_named(idem_vm *vm, idem_value stream);
/* file.write(text) for a str, and file.flush(). */
bool idem_file_write(idem_vm *vm, idem_value file, idem_value text);
bool idem_file_flush(idem_vm *vm, idem_value file);
/* file.write(str(value)). A str, a 32-bit int or a float needs no room to reach a standard stream. */
bool idem_file_print(idem_vm *vm, idem_value file, idem_value value);

/* Writes UTF-8 to sys.stdout or sys.stderr, as `stream` names it, or to `stream` itself if that is no str. A
 * standard stream needs no allocation. */
bool idem_stream_write(idem_vm *vm, idem_value stream, const char *data, size_t size);
/* What the prompt does with an expression's value: prints it unless it is None, and sets builtins._. */
bool idem_display(idem_vm *vm, idem_value value);

#endif
