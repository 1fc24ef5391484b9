/* Walking an iterable from C, and what the iterator types share. */
#ifndef IDEM_OBJECT_CONTAINERS_ITERATOR_H
#define IDEM_OBJECT_CONTAINERS_ITERATOR_H

#include "object/containers/sequence_shared.h"

/* An enumerate, filter, zip or map. */
typedef struct {
    idem_typed typed;
    idem_value source;  /* an iterator; for zip and map, a tuple of them */
    idem_value operand; /* enumerate's next number; the function of filter and map; NULL for zip */
    bool strict;
} idem_adapter;

enum { WALK_FAILED = -1, WALK_ON = 0, WALK_STOP = 1 };

/* Borrows the item, and returns one of the above. */
typedef int (*idem_item_action)(idem_vm *vm, void *context, idem_value item);

/* Gives each item to the action. Returns WALK_ON if the items ran out, or else what the action returned.
 * Spends budget. */
int idem_for_each(idem_vm *vm, idem_value iterable, idem_item_action action, void *context);

/* An object of a type whose first reference is `source`, with all else zero. */
void *idem_iterator_new(idem_vm *vm, const idem_type *type, idem_value source);

/* Completes an iterator's type. Only the full profile has __length_hint__, so only it needs the function. */
#if IDEM_FULL
#define ITERATOR(type, next_function, length_hint) \
    .slots = &idem_no_slots, .next = (next_function), .members = (const idem_member[]) \
    { \
        METHOD(type, __length_hint__, length_hint, 0, 0), END_OF_MEMBERS \
    }
#else
#define ITERATOR(type, next_function, length_hint) .slots = &idem_no_slots, .next = (next_function)
#endif

#endif
