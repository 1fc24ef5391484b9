/* The bridge between special methods and C slots. */
#ifndef IDEM_OBJECT_CLASSES_SLOT_H
#define IDEM_OBJECT_CLASSES_SLOT_H

#include "object/classes/class.h"

/* An operator is added to the first of its family. */
typedef enum {
    SLOT_BINARY,
    SLOT_REFLECTED = SLOT_BINARY + BINARY_DIVMOD + 1,
    SLOT_IN_PLACE = SLOT_REFLECTED + BINARY_DIVMOD + 1,
    SLOT_UNARY = SLOT_IN_PLACE + BINARY_DIVMOD,
    SLOT_COMPARE = SLOT_UNARY + UNARY_ABSOLUTE + 1,
    SLOT_REPR = SLOT_COMPARE + COMPARE_GE + 1,
    SLOT_STR,
    SLOT_HASH,
    SLOT_LENGTH,
    SLOT_GET_ITEM,
    SLOT_SET_ITEM,
    SLOT_DELETE_ITEM,
    SLOT_CONTAINS,
    SLOT_ITER,
    SLOT_GET_ATTR,
    SLOT_SET_ATTR,
    SLOT_DELETE_ATTR,
    SLOT_GET,
    SLOT_SET,
    SLOT_DELETE,
    SLOT_INIT,
    SLOT_CALL,
    SLOT_NEXT,
    SLOT_NEW,
    SLOT_BOOL,
    SLOT_COUNT,
} idem_slot;

enum { SLOT_ROW_COUNT = IDEM_TINY ? 7 : SLOT_COUNT };

/* The special methods of all built-in types but object, by slot; each calls a slot of its self's layout type.
 * The tiny profile has only a few, and keeps the names apart. */
extern const idem_member idem_slot_rows[SLOT_ROW_COUNT + 1];

static ALWAYS_INLINE idem_value slot_name(unsigned slot)
{
#if IDEM_TINY
    extern const idem_value idem_slot_names[SLOT_COUNT];
    return idem_slot_names[slot];
#else
    return idem_slot_rows[slot].name;
#endif
}

static ALWAYS_INLINE bool is_slot_row(idem_value value)
{
    return (uintptr_t)value - (uintptr_t)idem_slot_rows < sizeof idem_slot_rows;
}

/* What a built-in type itself has under a row's name: the row, None for no hash, or NULL. Never raises. */
idem_value idem_slot_of_type(const idem_type *type, const idem_member *row);

/* A row as read from a type, such as int.__add__: it checks self, and uses the slot of that very type. */
idem_value idem_slot_wrapper_new(idem_vm *vm, idem_value row, const idem_type *type);

/* The special method that a class puts in the place of a slot, borrowed. NULL if the slot, or object's
 * behaviour where there is no slot, applies. Never raises. */
idem_value idem_class_override(idem_vm *vm, idem_value value, idem_slot slot);

static HOT_INLINE idem_value find_override(idem_vm *vm, idem_value value, idem_slot slot)
{
    return !IDEM_FULL || may_override(value) ? idem_class_override(vm, value, slot) : NULL;
}

/* The slots of the value's layout type. */
const idem_slots *idem_slots_of(idem_value value);

/* __next__ of a built-in iterator type. */
idem_value idem_call_next_slot(idem_vm *vm, const idem_type *type, idem_value self);

/* Calls __setitem__, __setattr__ or __set__, or its deleting twin if value is NULL. Drops the result. */
bool idem_call_setter(idem_vm *vm, idem_value method, idem_value self, idem_value key, idem_value value);

/* The TypeError for an operator that neither operand knows. Returns NULL. */
idem_value idem_raise_unsupported_operands(idem_vm *vm, idem_value left, idem_value right, idem_binary_op op,
                                           bool in_place);

/* The truth of None or of an int or float, whatever a subclass says. */
bool idem_builtin_truth(idem_value value);

/* Whether + and * on this built-in type concatenate and repeat. Never raises. */
bool idem_is_sequence_type(const idem_type *type);

#endif
