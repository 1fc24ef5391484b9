/* Weak references. They are found through a side table, so their targets spend only a flag on them. */
#ifndef IDEM_OBJECT_WEAKREF_H
#define IDEM_OBJECT_WEAKREF_H

#include "core/type.h"

/* A list of the weak references to the target. */
idem_value idem_weakrefs_of(idem_vm *vm, idem_value target);

/* Kills the weak references to a FLAG_WEAKLY_HELD object, and adds those that have a callback to the chain
 * *pending, which starts as NULL. Runs no Python code. */
void idem_weakrefs_clear(idem_vm *vm, idem_value target, idem_value *pending);
/* The first runs the callbacks of such a chain, with no exception pending. The second releases it. */
void idem_weakrefs_notify(idem_vm *vm, idem_value pending);
void idem_weakrefs_release(idem_vm *vm, idem_value pending);

#endif
