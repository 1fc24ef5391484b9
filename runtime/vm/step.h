/* What the dispatch loop's quick forms share with the general ones. Private to vm/. */
#ifndef IDEM_VM_STEP_H
#define IDEM_VM_STEP_H

#include "core/state.h"
#include "vm/thumb2_layout.h"

/* Whether the usual cases get quick forms in C, rather than in thumb2.S or nowhere. */
#define QUICK_IN_C (IDEM_FULL && !HAS_THUMB2_HANDLERS)

/* The truth of any comparison, `is` and `in` included. */
int idem_vm_test(idem_vm *vm, idem_value left, idem_value right, idem_compare_op op);

enum { NO_STAR = -1 };

/* Replaces `before` targets by items of the source; unless `after` is NO_STAR, then one by a list of the
 * surplus and `after` more by the last items. On failure some targets may have been replaced. */
bool idem_vm_unpack(idem_vm *vm, idem_value source, idem_value *targets, size_t before, int after);

/* Runs any of the binary operator instructions, given the operand that follows the source register. */
bool idem_vm_binary(idem_vm *vm, const uint8_t *pc, idem_value operand);

/* Ends such an instruction, whose left operand's method has been run. Takes the answer. */
bool idem_vm_finish_operator(idem_vm *vm, const uint8_t *pc, idem_value answer);

/* idem_native_call without keywords, and with short cuts. */
idem_value idem_vm_call_native(idem_vm *vm, const idem_member *row, const idem_value *args, size_t count);

/* The quotient, as the / operator of C gives it. */
double idem_divide_doubles(double dividend, double divisor);

/* The iterator of range(*args); NULL, raising nothing, unless these are small enough ints and memory is at
 * hand. */
idem_value idem_vm_iterate_range(idem_vm *vm, const idem_value *args, size_t count);

/* The function or native method that super().name finds in the running frame, and its self, both borrowed;
 * NULL, raising nothing, if that takes the full rules. */
idem_value idem_vm_find_super_method(idem_vm *vm, idem_value name, idem_value *self);

/* What a class method gets for `cls`. */
static inline idem_value class_of_receiver(idem_value object)
{
    return kind_of(object) == KIND_TYPE ? object : VALUE(idem_type_of(object));
}

/* The SET_ATTR instruction. */
bool idem_vm_set_attribute(idem_vm *vm, idem_value object, idem_value name, idem_value value);

/* An attribute, by the cache where it can. Returns 1 and the value. If that needs a Python function to be
 * called on the object, as a method, class method or getter, returns which and the function, borrowed. */
enum { FOUND_VALUE = 1, FOUND_METHOD, FOUND_CLASS_METHOD, FOUND_GETTER };
int idem_vm_find_attribute(idem_vm *vm, idem_value object, idem_value name, idem_value *found);

#endif
