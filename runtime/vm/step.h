/* What the dispatch loop's quick forms share with the general ones. Private to vm/. */
#ifndef IDEM_VM_STEP_H
#define IDEM_VM_STEP_H

#include "core/state.h"

/* The truth of any comparison, `is` and `in` included. */
int idem_vm_test(idem_vm *vm, idem_value left, idem_value right, idem_compare_op op);

/* One field of an f-string; spec may be NULL. */
idem_value idem_vm_format(idem_vm *vm, idem_value value, idem_value spec, unsigned conversion);

enum { NO_STAR = -1 };

/* Replaces `before` targets by items of the source; unless `after` is NO_STAR, then one by a list of the
 * surplus and `after` more by the last items. On failure some targets may have been replaced. */
bool idem_vm_unpack(idem_vm *vm, idem_value source, idem_value *targets, size_t before, int after);

/* Computes with plain ints of up to 64 bits and floats, and stores to a register, in place if that alone
 * holds a number of the right form. Returns 1, or 0 if the operands or the result need the general code. */
int idem_vm_arithmetic(idem_vm *vm, idem_value *slot, idem_value left, idem_value right, idem_binary_op op);

/* An attribute, by the cache where it can. Returns 1 and the value. If that needs a Python function to be
 * called on the object, as a method or as a property's getter, returns which and the function, borrowed. */
enum { FOUND_VALUE = 1, FOUND_METHOD, FOUND_GETTER };
int idem_vm_find_attribute(idem_vm *vm, idem_value object, idem_value name, idem_value *found);

#endif
