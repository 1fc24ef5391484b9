/* Hashing the keys of dicts and sets.
 *
 * A plain key is an exact str, bool or 32-bit int. Its hash can be had again at any time, cheaply and without
 * Python code, so a table that holds only plain keys stores no hashes. */
#ifndef IDEM_OBJECT_CONTAINERS_DICT_KEY_H
#define IDEM_OBJECT_CONTAINERS_DICT_KEY_H

#include "object/containers/sequence_shared.h"

/* In the header of a dict or set whose block has room for hashes. */
enum { TABLE_HAS_HASHES = FLAG_OWN_2 };

/* How many more bits of the hash each jump of a probe brings in. */
enum { PERTURB_SHIFT = 5 };

static HOT_INLINE bool is_plain_key(idem_value key)
{
    unsigned kind = exact_kind(key);
    return kind == KIND_STR || kind == KIND_INT || kind == KIND_BOOL;
}

/* The hash if it can simply be read from the object, or else -1. */
static ALWAYS_INLINE int32_t ready_hash(idem_value key)
{
    if (exact_kind(key) == KIND_STR && ((const idem_str *)key)->hash)
        return (int32_t)((const idem_str *)key)->hash;
    if (exact_kind(key) == KIND_INT && (uint32_t)int_value(key) < INT32_MAX)
        return int_value(key);
    return -1;
}

/* Whether `stored` is of the same kind and value as `key`, which has a ready_hash. A long str is
 * left to a search. */
static ALWAYS_INLINE bool plain_keys_match(idem_value stored, idem_value key)
{
    if (exact_kind(stored) != exact_kind(key))
        return false;
    if (exact_kind(key) == KIND_INT)
        return int_value(stored) == int_value(key);
    size_t size = str_size(key), at = 0;
    uint32_t stored_hash = ((const idem_str *)stored)->hash;
    if (size != str_size(stored) || !is_brief(key) ||
        (stored_hash && stored_hash != ((const idem_str *)key)->hash))
        return false;
    /* The data of a str is aligned for words. */
    for (; at + sizeof(uint32_t) <= size; at += sizeof(uint32_t))
        if (*(const uint32_t *)(str_data(key) + at) != *(const uint32_t *)(str_data(stored) + at))
            return false;
    for (; at < size; at++)
        if (str_data(key)[at] != str_data(stored)[at])
            return false;
    return true;
}

/* idem_obj_hash, which runs no Python code for a plain key. */
static HOT_INLINE int32_t hash_of(idem_vm *vm, idem_value key)
{
    int32_t hash = IDEM_FULL ? ready_hash(key) : -1;
    return hash != -1 ? hash : idem_obj_hash(vm, key);
}

/* The same, but in the full profile a TypeError says what the key was to be used as: its `role`. */
int32_t idem_hash_key(idem_vm *vm, idem_value key, const char *role);

static HOT_INLINE int32_t hash_key(idem_vm *vm, idem_value key, const char *role)
{
    int32_t hash = IDEM_FULL ? ready_hash(key) : -1;
    return hash != -1 ? hash : idem_hash_key(vm, key, role);
}

/* The hash of a plain key that is in a table. Never raises. */
int32_t idem_plain_hash(idem_vm *vm, idem_value key);

static HOT_INLINE int32_t plain_hash(idem_vm *vm, idem_value key)
{
    int32_t hash = IDEM_FULL ? ready_hash(key) : -1;
    return hash != -1 ? hash : idem_plain_hash(vm, key);
}

#endif
