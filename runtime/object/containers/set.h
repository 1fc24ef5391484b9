/* set and frozenset. */
#ifndef IDEM_OBJECT_CONTAINERS_SET_H
#define IDEM_OBJECT_CONTAINERS_SET_H

#include "core/type.h"

/* `type` is set, frozenset or a subclass; iterable may be NULL. */
idem_value idem_set_new(idem_vm *vm, const idem_type *type, idem_value iterable);
bool idem_set_add(idem_vm *vm, idem_value set, idem_value item);
bool idem_set_update(idem_vm *vm, idem_value set, idem_value iterable);
int idem_set_contains(idem_vm *vm, idem_value set, idem_value item);

/* The next item from *position, which starts at 0, borrowed; NULL at the end. */
idem_value idem_set_next(idem_value set, size_t *position);
/* The same, but an abort makes it give NULL with the exception set. */
idem_value idem_set_step(idem_vm *vm, idem_value set, size_t *position);

#endif
