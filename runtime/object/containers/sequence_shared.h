/* What tuple and list have in common, and the few helpers that dict and set borrow from them. */
#ifndef IDEM_OBJECT_CONTAINERS_SEQUENCE_SHARED_H
#define IDEM_OBJECT_CONTAINERS_SEQUENCE_SHARED_H

#include "memory/heap.h"
#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/str.h"
#include "object/text/writer.h"

/* Set on a list while it is being sorted, and cleared if it gets a block, which any change needs. */
enum { LIST_UNTOUCHED = FLAG_OWN_1 };

/* A tuple, list, dict or set keeps its count just after its head. */
static ALWAYS_INLINE uint32_t container_count(idem_value container)
{
    return ((const idem_tuple *)container)->count;
}

/* Of a tuple or list; valid until Python code next runs. */
static HOT_INLINE idem_value *sequence_items(idem_value sequence)
{
    return kind_of(sequence) == KIND_TUPLE ? tuple_items(sequence) : as_list(sequence)->items;
}

static ALWAYS_INLINE bool is_exact_sequence(idem_value value)
{
    return exact_kind(value) == KIND_TUPLE || exact_kind(value) == KIND_LIST;
}

/* True for bool too. */
static ALWAYS_INLINE bool is_exact_int(idem_value value)
{
    return exact_kind(value) >= KIND_BOOL && exact_kind(value) <= KIND_BIG_INT;
}

/* Counting that is inline only in the full profile. Neither accepts NULL. */
static ALWAYS_INLINE idem_value retain_hot(idem_value value)
{
    return IDEM_FULL ? retain_inline(value) : idem_retain(value);
}

static ALWAYS_INLINE void release_hot(idem_vm *vm, idem_value value)
{
    if (IDEM_FULL)
        release_inline(vm, value);
    else
        idem_release(vm, value);
}

/* Raises MemoryError as a failed allocation does, which opens the reserve for the handler. Returns NULL. */
static inline void *refuse_memory(idem_vm *vm)
{
    return idem_raw_new(vm, MAX_BLOCK_SIZE + 1);
}

/* idem_obj_equal for items borrowed from a container that the comparison may change. Spends budget. */
int idem_items_equal(idem_vm *vm, idem_value left, idem_value right);

/* Binds the arguments of a constructor that takes no keywords. A class's own __init__ may want some, so
 * they are ignored if `type` is a class. */
bool idem_bind_positional(idem_vm *vm, const idem_type *type, unsigned least, unsigned most,
                          const idem_value *args, size_t count, idem_value keywords, idem_value *bound);

/* The `construct` of the mutable containers, whose `init` fills them. */
CONSTRUCTOR(idem_construct_empty);

/* Retains every step-th item of `from` into `to`, lowest first. If stopped, it leaves none retained. */
bool idem_copy_references(idem_vm *vm, idem_value *to, const idem_value *from, size_t count, int32_t step);
/* An abort leaves the values in any order, and is not raised; see idem_carry_on. */
bool idem_reverse_values(idem_vm *vm, idem_value *values, size_t count);
/* Exchanges the contents of two lists. */
void idem_list_swap(idem_value left, idem_value right);

/* A new tuple or list, as `kind` says, of the items that the span selects. */
idem_value idem_sequence_select(idem_vm *vm, idem_kind kind, idem_value sequence, const idem_span *span);

/* Looks for an item in [start, stop). Returns 1 and its index, or 0. */
int idem_sequence_find(idem_vm *vm, idem_value sequence, idem_value item, uint32_t *start, uint32_t stop);

/* Writes the reprs of an iterable's items between `open` and `close`, or `nested` if it is already being
 * written. `open` and `nested` are formats, which are given the iterable. */
void idem_write_listed(idem_writer *out, idem_value iterable, const char *open, const char *close,
                       const char *nested);

/* Mixes the hashes of the items, then adds `salt`. Returns -1 only with the exception set. */
int32_t idem_hash_items(idem_vm *vm, const idem_value *items, size_t count, uint32_t salt);
/* The hash that a tuple of these items has. */
int32_t idem_hash_as_tuple(idem_vm *vm, const idem_value *items, size_t count);

/* Raises the TypeError of idem_resolve_subscript. */
void idem_raise_bad_subscript(idem_vm *vm, idem_value key, const char *what);

/* start, stop and step as slice.indices(length) has them, for ints of any size: a tuple. */
idem_value idem_slice_indices(idem_vm *vm, idem_value slice, idem_value length);

/* Slots and methods. */
ptrdiff_t idem_container_length(idem_vm *vm, idem_value self);
void idem_sequence_traverse(idem_vm *vm, idem_value self, idem_visitor visit);
void idem_sequence_repr(idem_writer *out, idem_value self);
idem_value idem_sequence_compare(idem_vm *vm, idem_value self, idem_value other, idem_compare_op op);
idem_value idem_sequence_binary(idem_vm *vm, idem_kind kind, idem_value left, idem_value right,
                                idem_binary_op op);
idem_value idem_sequence_get_item(idem_vm *vm, idem_value self, idem_value key);
int idem_sequence_contains(idem_vm *vm, idem_value self, idem_value item);
idem_value idem_sequence_iter(idem_vm *vm, idem_value self);
NATIVE(idem_sequence_index);
NATIVE(idem_sequence_count);
NATIVE(idem_list_reversed);
NATIVE(idem_list_sort_method);

#endif
