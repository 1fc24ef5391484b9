/* The cycle collector. */
#ifndef IDEM_MEMORY_COLLECTOR_H
#define IDEM_MEMORY_COLLECTOR_H

#include "core/state.h"

/* Frees unreachable cycles and returns how many objects were in them. May run finalisers and callbacks. */
size_t idem_collect(idem_vm *vm);

/* Runs no Python code: garbage that needs some is left, and a full collection is asked for. Returns
 * whether that happened. */
bool idem_collect_quietly(idem_vm *vm);

#endif
