/* Interning: static tables in flash, and one table of fixed size in RAM that holds no references. */
#ifndef IDEM_OBJECT_TEXT_INTERN_H
#define IDEM_OBJECT_TEXT_INTERN_H

#include "core/state.h"

typedef enum { INTERN_PLAIN, INTERN_MORTAL, INTERN_IMMORTAL, INTERN_STATIC } idem_intern_state;

/* The hash of str and bytes: never 0 or -1. tools/generate_names.py computes the same. */
uint32_t idem_hash_bytes(const void *data, size_t size);

/* The bytes needed for a table that holds `capacity` strings. */
size_t idem_intern_table_size(size_t capacity);
void idem_intern_init(idem_vm *vm, void *memory, size_t capacity);

/* Takes an exact str, or NULL, and returns the canonical equal string. If the table is full it counts a
 * skip and returns its argument, still plain. Never raises. */
idem_value idem_intern(idem_vm *vm, idem_value text);

/* The same from valid UTF-8; allocates only for a new string. */
idem_value idem_intern_bytes(idem_vm *vm, const char *data, size_t size);

/* Removes the entry of a dying string. */
void idem_intern_forget(idem_vm *vm, const idem_str *text);

idem_intern_state idem_intern_state_of(idem_vm *vm, idem_value text);

#endif
