/* tuple. There is one empty tuple, and it is static. */
#include "object/containers/dict_key.h"

/* Tuples hash as they do in a 32-bit CPython, which uses the round and the primes of xxHash32. */
#define HASH_PRIME_1 UINT32_C(2654435761)
#define HASH_PRIME_2 UINT32_C(2246822519)
#define HASH_PRIME_5 UINT32_C(374761393)
enum { HASH_LENGTH_SALT = 3527539, HASH_INSTEAD_OF_MINUS_ONE = 1546275796 };

enum { LARGEST_CACHED_TUPLE = (CACHED_CLASSES * GRANULE - sizeof(idem_tuple)) / sizeof(idem_value) };

const idem_tuple idem_empty_tuple = { .head = STATIC_HEAD(KIND_TUPLE) };

idem_value idem_tuple_new(idem_vm *vm, const idem_value *items, size_t count)
{
    if (!count)
        return EMPTY_TUPLE;
    idem_tuple *tuple =
        IDEM_FULL && count <= LARGEST_CACHED_TUPLE
            ? heap_new_small(vm, KIND_TUPLE, sizeof(idem_tuple) + count * sizeof(idem_value))
            : idem_heap_new(vm, KIND_TUPLE, sizeof(idem_tuple) + array_size(count, sizeof(idem_value)));
    if (!tuple)
        return NULL;
    tuple->count = (uint32_t)count;
    if (count > LARGEST_CACHED_TUPLE) {
        if (items ? idem_copy_references(vm, tuple->items, items, count, 1)
                  : idem_move(vm, tuple->items, NULL, count * sizeof(idem_value)))
            return VALUE(tuple);
        idem_heap_free(vm, tuple, sizeof(idem_tuple) + count * sizeof(idem_value));
        return NULL;
    }
    for (size_t i = 0; i < count; i++)
        tuple->items[i] = items ? retain_hot(items[i]) : NULL;
    return VALUE(tuple);
}

idem_value idem_tuple_pair(idem_vm *vm, idem_value first, idem_value second)
{
    idem_tuple *pair =
        first && second ? heap_new_small(vm, KIND_TUPLE, sizeof(idem_tuple) + 2 * sizeof(idem_value)) : NULL;
    if (!pair) {
        idem_release(vm, first);
        idem_release(vm, second);
        return NULL;
    }
    pair->count = 2;
    pair->items[0] = first;
    pair->items[1] = second;
    return VALUE(pair);
}

idem_value idem_tuple_from_iterable(idem_vm *vm, idem_value iterable)
{
    if (exact_kind(iterable) == KIND_TUPLE)
        return idem_retain(iterable);
    idem_value list =
        exact_kind(iterable) == KIND_LIST ? idem_retain(iterable) : idem_list_from_iterable(vm, iterable);
    if (!list)
        return NULL;
    const idem_span everything = { .step = 1, .count = container_count(list) };
    idem_value tuple = idem_sequence_select(vm, KIND_TUPLE, list, &everything);
    idem_release(vm, list);
    return tuple;
}

int32_t idem_hash_items(idem_vm *vm, const idem_value *items, size_t count, uint32_t salt)
{
    uint32_t hash = HASH_PRIME_5;
    for (size_t i = 0; i < count; i++) {
        int32_t item_hash = spend(vm, 1) ? hash_of(vm, items[i]) : -1;
        if (item_hash == -1)
            return -1;
        hash += (uint32_t)item_hash * HASH_PRIME_2;
        hash = (hash << 13 | hash >> 19) * HASH_PRIME_1;
    }
    hash += salt;
    return hash == UINT32_MAX ? HASH_INSTEAD_OF_MINUS_ONE : (int32_t)hash;
}

int32_t idem_hash_as_tuple(idem_vm *vm, const idem_value *items, size_t count)
{
    return idem_hash_items(vm, items, count, (uint32_t)count ^ HASH_PRIME_5 ^ HASH_LENGTH_SALT);
}

static int32_t tuple_hash(idem_vm *vm, idem_value self)
{
    return idem_hash_as_tuple(vm, tuple_items(self), tuple_count(self));
}

static size_t tuple_size(idem_value self)
{
    return sizeof(idem_tuple) + tuple_count(self) * sizeof(idem_value);
}

static idem_value tuple_binary(idem_vm *vm, idem_value left, idem_value right, idem_binary_op op)
{
    return idem_sequence_binary(vm, KIND_TUPLE, left, right, op);
}

static CONSTRUCTOR(tuple_construct)
{
    idem_value iterable;
    if (!idem_bind_positional(vm, type, 0, 1, args, count, keywords, &iterable))
        return NULL;
    return idem_object_as_subclass(vm, type, iterable ? idem_tuple_from_iterable(vm, iterable) : EMPTY_TUPLE);
}

#if IDEM_FULL
static NATIVE(tuple_get_new_arguments)
{
    idem_value copy = idem_tuple_new(vm, tuple_items(args[0]), tuple_count(args[0]));
    idem_value result = copy ? idem_tuple_new(vm, &copy, 1) : NULL;
    idem_release(vm, copy);
    return result;
}
#endif

static const idem_member tuple_members[] = {
    METHOD(&idem_tuple_type, index, idem_sequence_index, 1, 3),
#if !IDEM_TINY
    METHOD(&idem_tuple_type, count, idem_sequence_count, 1, 1),
#endif
#if IDEM_FULL
    METHOD(&idem_tuple_type, __getnewargs__, tuple_get_new_arguments, 0, 0),
#endif
    END_OF_MEMBERS,
};

static const idem_slots tuple_slots = {
    .traverse = idem_sequence_traverse,
    .size = tuple_size,
    .repr = idem_sequence_repr,
    .hash = tuple_hash,
    .compare = idem_sequence_compare,
    .binary = tuple_binary,
    .length = idem_container_length,
    .get_item = idem_sequence_get_item,
    .contains = idem_sequence_contains,
    .iter = idem_sequence_iter,
};

const idem_type idem_tuple_type = {
    STATIC_TYPE(tuple, KIND_TUPLE, idem_tuple, 0),
    .flags = TYPE_SUBCLASSABLE | TYPE_SEQUENCE | TYPE_GENERIC,
    .slots = &tuple_slots,
    .members = tuple_members,
    .construct = tuple_construct,
};
