/* Files, through the embedder's idem_file_system. Not in the tiny profile. */
#ifndef IDEM_MODULES_FILE_H
#define IDEM_MODULES_FILE_H

#include "core/state.h"

/* Its parameters are "file mode buffering encoding errors newline". */
NATIVE(idem_builtin_open);

/* The absolute, normal form of a path that a script gave; NULL means the current directory. Raises OSError if
 * the instance has no file system. */
idem_value idem_absolute_path(idem_vm *vm, idem_value path);

/* Returns whether a callback's result is a success; raises OSError if not. filename may be NULL. */
bool idem_file_check(idem_vm *vm, int32_t result, idem_value filename);

/* As the read_source callback, but a negative result may come with an exception. */
ptrdiff_t idem_file_read_source(idem_vm *vm, idem_value path, char *buffer, size_t capacity);

#endif
