/* Frozen images: modules that idem-freeze has compiled into const objects. */
#ifndef IDEM_MODULES_IMPORT_FROZEN_H
#define IDEM_MODULES_IMPORT_FROZEN_H

#include "object/functions/code.h"

struct idem_frozen {
    /* The code of each module, ending with NULL. Its filename, such as "package/module.py", names it. */
    const idem_code *const *modules;
    idem_sorted_names names; /* the interned strings that the runtime may lack */
};

/* runtime/library; only in the full profile. */
extern const struct idem_frozen idem_library;

/* The index-th table of frozen names that this instance has besides the built-in one; NULL past the last. */
const idem_sorted_names *idem_frozen_names(idem_vm *vm, size_t index);

/* Looks in the instance's image. Returns the code of the module, None for a package
 * that is only a directory, or NULL. *package is set to what a package's __path__ should hold, or to NULL.
 * Never raises, and all of these are immortal. */
idem_value idem_find_frozen(idem_vm *vm, const char *name, idem_value *package);
/* The same, and then in the library. The code is a new reference, which keeps *package alive, and NULL may
 * come with an exception. */
idem_value idem_load_frozen(idem_vm *vm, const char *name, idem_value *package);

#endif
