/* What the files of set and dict know of a set, beyond object/containers/set.h. */
#ifndef IDEM_OBJECT_CONTAINERS_SET_TABLE_H
#define IDEM_OBJECT_CONTAINERS_SET_TABLE_H

#include "object/containers/dict_key.h"
#include "object/containers/set.h"

typedef struct {
    idem_object head;
    uint32_t count;
    uint32_t filled; /* slots that are not empty: the items and the marks of deleted ones */
    uint32_t slots;  /* 0 until there is a table */
    union {
        uint32_t finger; /* set: where pop looks first */
        int32_t hash;    /* frozenset: 0 until computed */
    };
    idem_value *keys; /* a raw block; with TABLE_HAS_HASHES, a hash for each slot follows the keys */
} idem_set;

static ALWAYS_INLINE idem_set *as_set(idem_value set)
{
    return (idem_set *)set;
}

static ALWAYS_INLINE bool is_any_set(idem_value value)
{
    return kind_of(value) == KIND_SET || kind_of(value) == KIND_FROZENSET;
}

/* Whether the items can be read with their hashes. The smaller profiles treat a dict as any other iterable.
 */
static inline bool keeps_hashes(idem_value iterable)
{
    return is_any_set(iterable) || (IDEM_FULL && exact_kind(iterable) == KIND_DICT);
}

static inline bool is_set_operator(idem_binary_op op)
{
    return op == BINARY_OR || op == BINARY_AND || op == BINARY_SUBTRACT || op == BINARY_XOR;
}

static inline bool asks_for_superset(idem_compare_op op)
{
    return op == COMPARE_GT || op == COMPARE_GE;
}

/* Whether sets of these sizes can stand in the relation. != is taken as ==, for the caller to invert. */
static inline bool sizes_allow(size_t left, size_t right, idem_compare_op op)
{
    return idem_order_result((left > right) - (left < right), op == COMPARE_NE ? COMPARE_EQ : op) ==
           TRUE_VALUE;
}

static HOT_INLINE int32_t hash_set_item(idem_vm *vm, idem_value item)
{
    return hash_key(vm, item, "set element");
}

/* Looks for the item, and then does as `edit` says. Returns 1 if the item was there, or else 0. Fails if the
 * hash is -1. */
enum { SET_LOOK = 0, SET_ADD = 1, SET_DISCARD = 2, SET_TOGGLE = SET_ADD | SET_DISCARD };
int idem_set_edit(idem_vm *vm, idem_value set, idem_value item, int32_t hash, unsigned edit);

/* As idem_for_each, but the action gets each item's hash too. What keeps hashes is not hashed again. */
typedef int (*idem_hashed_action)(idem_vm *vm, void *context, idem_value item, int32_t hash);
int idem_for_each_hashed(idem_vm *vm, idem_value iterable, idem_hashed_action action, void *context);

/* Edits the set with each item of the iterable. */
bool idem_set_edit_each(idem_vm *vm, idem_value set, idem_value iterable, unsigned edit);
/* Rebuilds the table if many of its slots hold the marks of deleted items. */
bool idem_set_tidy(idem_vm *vm, idem_value set);
/* Removes an item from a set that is not empty, and returns it. */
idem_value idem_set_take_any(idem_vm *vm, idem_value set);
void idem_set_clear(idem_vm *vm, idem_value set);
/* Exchanges the contents of two sets. */
void idem_set_swap(idem_value left, idem_value right);
size_t idem_set_table_size(const idem_set *set);

/* The operators | & - ^, with any iterable on the right. The first returns a new set or frozenset. */
idem_value idem_set_combine(idem_vm *vm, idem_value set, idem_value other, idem_binary_op op);
bool idem_set_combine_in_place(idem_vm *vm, idem_value set, idem_value other, idem_binary_op op);

#endif
