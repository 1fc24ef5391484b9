/* tuple, list, slice and range, and what they share. No length exceeds INT32_MAX. */
#ifndef IDEM_OBJECT_CONTAINERS_SEQUENCE_H
#define IDEM_OBJECT_CONTAINERS_SEQUENCE_H

#include "core/type.h"

typedef struct {
    idem_object head;
    uint32_t count;
    idem_value items[];
} idem_tuple;

typedef struct {
    idem_object head;
    uint32_t count;
    uint32_t capacity;
    idem_value *items; /* a raw block of `capacity` values */
} idem_list;

typedef struct {
    idem_object head;
    idem_value start, stop, step;
} idem_slice;

/* A KIND_LIST_ITERATOR or KIND_TUPLE_ITERATOR. */
typedef struct {
    idem_typed typed;
    idem_value sequence; /* NULL once exhausted */
    uint32_t index;
} idem_sequence_iterator;

/* A KIND_RANGE_ITERATOR, used when every value fits 32 bits. Adding step to next may wrap after the last. */
typedef struct {
    idem_typed typed;
    int32_t next;
    int32_t step;
    uint32_t remaining;
} idem_range_iterator;

extern const idem_type idem_range_iterator_type;
extern const idem_tuple idem_empty_tuple;
#define EMPTY_TUPLE VALUE(&idem_empty_tuple)

static ALWAYS_INLINE size_t tuple_count(idem_value tuple)
{
    return ((const idem_tuple *)tuple)->count;
}

static ALWAYS_INLINE idem_value *tuple_items(idem_value tuple)
{
    return ((idem_tuple *)tuple)->items;
}

static ALWAYS_INLINE idem_list *as_list(idem_value list)
{
    return (idem_list *)list;
}

/* If items is NULL, the new tuple's items are NULL, for the caller to fill before any script sees it. */
idem_value idem_tuple_new(idem_vm *vm, const idem_value *items, size_t count);
/* Takes both; if either is NULL, releases the other and returns NULL. */
idem_value idem_tuple_pair(idem_vm *vm, idem_value first, idem_value second);
idem_value idem_tuple_from_iterable(idem_vm *vm, idem_value iterable);

/* If items is NULL, the list is empty, with room for `count`. */
idem_value idem_list_new(idem_vm *vm, const idem_value *items, size_t count);
idem_value idem_list_from_iterable(idem_vm *vm, idem_value iterable);
bool idem_list_append(idem_vm *vm, idem_value list, idem_value item);
/* Takes item, even on failure; fails if it is NULL. */
bool idem_list_append_taken(idem_vm *vm, idem_value list, idem_value item);
bool idem_list_extend(idem_vm *vm, idem_value list, idem_value iterable);
/* Releases every item. */
void idem_list_clear(idem_vm *vm, idem_value list);
/* key may be NULL. */
bool idem_list_sort(idem_vm *vm, idem_value list, idem_value key, bool reverse);

/* The items of a tuple or list, valid until Python code next runs; NULL, raising nothing, for other types. */
idem_value *idem_sequence_items(idem_value sequence, size_t *count);

/* Iterates by the __getitem__ protocol: 0, 1, 2... until IndexError or StopIteration. */
idem_value idem_index_iterator_new(idem_vm *vm, idem_value sequence);

idem_value idem_slice_new(idem_vm *vm, idem_value start, idem_value stop, idem_value step);

/* Whether the value is an int or has __index__. Never raises. */
bool idem_has_index(idem_vm *vm, idem_value value);

/* What a subscript selects: `count` items from `start`, `step` apart. */
typedef struct {
    int32_t start, step;
    uint32_t count;
} idem_span;

/* Resolves an index or a slice. Returns 0 for an index, 1 for a slice. *length is read after any __index__
 * has run, so pass the container's own field. `what` starts the error messages, as in "list"; a
 * TypeError uses only its first word, so it may be "list assignment". */
int idem_resolve_subscript(idem_vm *vm, idem_value key, const uint32_t *length, const char *what,
                           idem_span *span);

/* Retains items into part of a new tuple. If an abort stops it, the rest stay NULL. */
bool idem_fill_references(idem_vm *vm, idem_value *to, const idem_value *from, size_t count);

#endif
