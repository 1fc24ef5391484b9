/* Loads modules from source files, through the embedder's read_source callback or file system.
 * Not in the tiny profile. */
#ifndef IDEM_MODULES_IMPORT_SOURCE_H
#define IDEM_MODULES_IMPORT_SOURCE_H

#include "core/state.h"

/* Returns NULL with no exception set if there is no such file. */
idem_value idem_compile_file(idem_vm *vm, idem_value path);

/* Searches the iterable `directories` for the last part of a dotted name. Returns the code of the module,
 * None for a package that is only a directory, or NULL with no exception set if there is neither. *package is
 * set to a new reference to a package's directory, or to NULL. */
idem_value idem_find_source(idem_vm *vm, idem_value name, idem_value directories, idem_value *package);

#endif
