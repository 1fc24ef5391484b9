/* Python's operations on any object. Each may run Python code, and checks the C stack where it can recurse.
 */
#ifndef IDEM_OBJECT_OPERATIONS_H
#define IDEM_OBJECT_OPERATIONS_H

#include "core/type.h"

/* The convention is that of VARIADIC in core/native.h. */
idem_value idem_obj_call(idem_vm *vm, idem_value callable, const idem_value *args, size_t count,
                         idem_value keywords);
idem_value idem_obj_call0(idem_vm *vm, idem_value callable);
idem_value idem_obj_call1(idem_vm *vm, idem_value callable, idem_value argument);
/* Calls with `first` put before the other arguments. */
idem_value idem_obj_call_with_self(idem_vm *vm, idem_value callable, idem_value first, const idem_value *args,
                                   size_t count, idem_value keywords);
/* callable(*positional, **named): a tuple or list, and a dict or NULL. */
idem_value idem_obj_call_spread(idem_vm *vm, idem_value callable, idem_value positional, idem_value named);
/* Fills `values` and the new tuple `keywords` from a dict of that many entries. */
bool idem_spread_named(idem_vm *vm, idem_value named, idem_value *values, idem_value keywords);
/* A dict of a call's keyword arguments, whose values start at `values`. keywords may be NULL. */
idem_value idem_keywords_to_dict(idem_vm *vm, const idem_value *values, idem_value keywords);
/* self.name(*args) */
idem_value idem_obj_call_method(idem_vm *vm, idem_value self, idem_value name, const idem_value *args,
                                size_t count);
bool idem_obj_is_callable(idem_vm *vm, idem_value value);

/* Finds a special method on the value's type, C slots included: borrowed, or NULL. Never raises. */
idem_value idem_find_special(idem_vm *vm, idem_value value, idem_value name);
/* Calls what idem_find_special found, bound to self. */
idem_value idem_call_special(idem_vm *vm, idem_value method, idem_value self, const idem_value *args,
                             size_t count);
idem_value idem_call_special_with_keywords(idem_vm *vm, idem_value method, idem_value self,
                                           const idem_value *args, size_t count, idem_value keywords);
/* Applies __get__, if the attribute has it. instance is NULL for access through the class. */
idem_value idem_bind_attribute(idem_vm *vm, idem_value attribute, idem_value instance,
                               const idem_type *owner);

/* Whether the attribute has __set__ or __delete__, and whether it has __get__ too. Never raise. */
bool idem_intercepts_set(idem_vm *vm, idem_value attribute);
bool idem_intercepts_get(idem_vm *vm, idem_value attribute);
/* Applies __set__, or __delete__ given NULL, of an attribute that intercepts setting. */
bool idem_set_through(idem_vm *vm, idem_value attribute, idem_value instance, idem_value value);

/* Raises TypeError unless the name is a str. */
bool idem_expect_attribute_name(idem_vm *vm, idem_value name);
/* The form in which a name is stored: an exact str, interned if there is room. */
idem_value idem_stored_name(idem_vm *vm, idem_value name);
/* Raises the AttributeError for a missing attribute, and returns NULL. */
idem_value idem_raise_no_attribute(idem_vm *vm, idem_value object, idem_value name);

/* A name is a str. For the setters, a NULL value deletes. */
idem_value idem_obj_get_attr(idem_vm *vm, idem_value object, idem_value name);
/* Returns 1 and a new reference, or 0 in place of AttributeError. */
int idem_obj_find_attr(idem_vm *vm, idem_value object, idem_value name, idem_value *value);
bool idem_obj_set_attr(idem_vm *vm, idem_value object, idem_value name, idem_value value);
/* object.__getattribute__ and object.__setattr__. */
idem_value idem_generic_get_attr(idem_vm *vm, idem_value object, idem_value name);
bool idem_generic_set_attr(idem_vm *vm, idem_value object, idem_value name, idem_value value);
idem_value idem_obj_dir(idem_vm *vm, idem_value object);

idem_value idem_obj_get_item(idem_vm *vm, idem_value object, idem_value key);
idem_value idem_obj_item_at(idem_vm *vm, idem_value sequence, int64_t position);
bool idem_obj_set_item(idem_vm *vm, idem_value object, idem_value key, idem_value value);
ptrdiff_t idem_obj_length(idem_vm *vm, idem_value object);
int idem_obj_contains(idem_vm *vm, idem_value container, idem_value item);

idem_value idem_obj_iter(idem_vm *vm, idem_value iterable);
/* Whether idem_obj_iter would find a way to iterate. Never raises. */
bool idem_obj_is_iterable(idem_vm *vm, idem_value value);
/* At the end returns NULL with no exception set. Spends budget, so a loop over it can be stopped. */
idem_value idem_obj_next(idem_vm *vm, idem_value iterator);

idem_value idem_obj_binary(idem_vm *vm, idem_value left, idem_value right, idem_binary_op op);
/* The rest of it, for an operator that only the left operand has been asked about, in vain. */
idem_value idem_obj_binary_reflected(idem_vm *vm, idem_value left, idem_value right, idem_binary_op op,
                                     bool in_place);
idem_value idem_obj_unary(idem_vm *vm, idem_value operand, idem_unary_op op);
idem_value idem_obj_compare(idem_vm *vm, idem_value left, idem_value right, idem_compare_op op);
/* The truth of the comparison. */
int idem_obj_test(idem_vm *vm, idem_value left, idem_value right, idem_compare_op op);
/* Equality as containers have it: an object equals itself without being asked. */
int idem_obj_equal(idem_vm *vm, idem_value left, idem_value right);
/* object.__ne__: the opposite of what self's __eq__ says, or NOT_IMPLEMENTED. */
idem_value idem_default_not_equal(idem_vm *vm, idem_value self, idem_value other);
/* For compare slots: the bool that op gives for an order that is negative, zero or positive. */
idem_value idem_order_result(int order, idem_compare_op op);
int idem_obj_truth(idem_vm *vm, idem_value value);
/* The truth of a result, which this takes and which may be NULL. */
int idem_truth_taken(idem_vm *vm, idem_value result);
/* Returns -1 only with the exception set. */
int32_t idem_obj_hash(idem_vm *vm, idem_value value);

static inline int32_t identity_hash(const void *object)
{
    return (int32_t)((uintptr_t)object / sizeof(void *) & INT32_MAX);
}

idem_value idem_obj_repr(idem_vm *vm, idem_value value);
idem_value idem_obj_str(idem_vm *vm, idem_value value);
void idem_write_repr(idem_writer *out, idem_value value);
void idem_write_str(idem_writer *out, idem_value value);
/* object.__repr__. */
void idem_write_default_repr(idem_writer *out, idem_value value);
/* The str that a repr or str slot writes. */
idem_value idem_written_by(idem_vm *vm, void (*write)(idem_writer *out, idem_value self), idem_value value);

/* Lives on the C stack while a container writes its repr. */
typedef struct idem_repr_guard {
    struct idem_repr_guard *outer;
    idem_value container;
} idem_repr_guard;

/* Returns false, raising nothing, if the container is already being written; then do not leave. */
bool idem_repr_enter(idem_vm *vm, idem_repr_guard *guard, idem_value container);
void idem_repr_leave(idem_vm *vm, idem_repr_guard *guard);

/* By the MRO alone. Never raise. */
bool idem_is_subtype(const idem_type *type, const idem_type *base);
bool idem_has_type(idem_value value, const idem_type *type);
/* isinstance and issubclass, with tuples, unions and hooks. */
int idem_obj_is_instance(idem_vm *vm, idem_value value, idem_value classes);
int idem_obj_is_subclass(idem_vm *vm, idem_value type, idem_value classes);
/* type.__instancecheck__, which also believes an overridden __class__. */
int idem_default_is_instance(idem_vm *vm, idem_value value, const idem_type *type);

/* A bool from the result of a predicate; NULL if that is negative. */
idem_value idem_bool_result(int truth);

static ALWAYS_INLINE idem_value none_if(bool succeeded)
{
    return succeeded ? NONE : NULL;
}

#endif
