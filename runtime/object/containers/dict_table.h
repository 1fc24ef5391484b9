/* What the files of dict and set know of a dict's table, beyond object/containers/dict.h. */
#ifndef IDEM_OBJECT_CONTAINERS_DICT_TABLE_H
#define IDEM_OBJECT_CONTAINERS_DICT_TABLE_H

#include "object/containers/dict.h"
#include "object/containers/dict_key.h"

/* What a search returns in place of an entry's position. */
enum { SEARCH_FAILED = -1, KEY_ABSENT = -2 };

static ALWAYS_INLINE idem_dict *as_dict(idem_value dict)
{
    return (idem_dict *)dict;
}

static HOT_INLINE int32_t hash_dict_key(idem_vm *vm, idem_value key)
{
    return hash_key(vm, key, "dict key");
}

/* The position of the key's entry, good until Python code next runs. Fails if the hash is -1. */
int32_t idem_dict_search(idem_vm *vm, idem_dict *dict, idem_value key, int32_t hash);

/* Adds a key that is known to be absent. Runs no Python code. */
bool idem_dict_append(idem_vm *vm, idem_dict *dict, idem_value key, int32_t hash, idem_value value);

/* Remove an entry, and hand its references to the caller. For the second, the dict must not be empty. */
idem_dict_entry idem_dict_take(idem_vm *vm, idem_dict *dict, size_t position);
idem_dict_entry idem_dict_take_last(idem_vm *vm, idem_dict *dict);

/* The hash of a live entry's key. Runs no Python code. */
int32_t idem_dict_entry_hash(idem_vm *vm, const idem_dict *dict, const idem_dict_entry *entry);

/* Stores every entry of another dict. */
bool idem_dict_merge(idem_vm *vm, idem_value dict, idem_value source);

/* The bytes of the block that holds the entries. */
size_t idem_dict_table_size(const idem_dict *dict);

/* Which part of each entry a view or an iterator gives. */
typedef enum { DICT_KEYS, DICT_VALUES, DICT_ITEMS, DICT_PARTS } idem_dict_part;

/* keys, values and items, with the part as the variant. */
NATIVE(idem_dict_view);
/* These two serve a dict and its views. */
idem_value idem_dict_iter(idem_vm *vm, idem_value self);
NATIVE(idem_dict_reversed);

#endif
