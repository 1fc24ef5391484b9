/* Library functions that are compiled when they are first called. Only in the full profile. */
#ifndef IDEM_MODULES_IMPORT_DEFERRED_H
#define IDEM_MODULES_IMPORT_DEFERRED_H

#include "object/functions/function.h"

/* Gives the function its real code if that is CODE_DEFERRED, and returns it,
 * borrowed. Runs no Python code. An allocation may empty such code again, unless a frame or a reference holds
 * it. */
const idem_code *idem_function_code(idem_vm *vm, idem_value function);
/* Empties the code that idem_function_code can make again. Runs no Python code.
 * It walks the heap with `next_object`, and fails if that does. */
bool idem_shed_library_code(idem_vm *vm, idem_value (*next_object)(idem_vm *vm, const void *previous));
#endif
