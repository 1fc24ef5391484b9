/* dict, which keeps insertion order. These functions ignore a subclass's overrides. */
#ifndef IDEM_OBJECT_CONTAINERS_DICT_H
#define IDEM_OBJECT_CONTAINERS_DICT_H

#include "core/type.h"

typedef struct {
    idem_value key; /* NULL once deleted */
    idem_value value;
} idem_dict_entry;

typedef struct {
    idem_object head;
    uint32_t count;
    uint32_t used; /* entries filled so far, deleted ones included */
    uint32_t capacity;
    uint32_t mask;            /* the index has mask + 1 slots; 0 if there is no index to use */
    idem_dict_entry *entries; /* a raw block; hashes and an index follow the entries if the dict has them */
} idem_dict;

/* The global cache may point into this dict: see idem_cache_forget_globals. */
enum { DICT_WATCHED = FLAG_OWN_1 };

static ALWAYS_INLINE size_t dict_count(idem_value dict)
{
    return ((const idem_dict *)dict)->count;
}

/* With room for `capacity` entries. */
idem_value idem_dict_new(idem_vm *vm, size_t capacity);
idem_value idem_dict_copy(idem_vm *vm, idem_value dict);

/* Returns 1 and a borrowed value, or 0 if absent. */
int idem_dict_get(idem_vm *vm, idem_value dict, idem_value key, idem_value *value);
bool idem_dict_set(idem_vm *vm, idem_value dict, idem_value key, idem_value value);
/* Takes value, even on failure; fails if it is NULL. */
bool idem_dict_set_taken(idem_vm *vm, idem_value dict, idem_value key, idem_value value);
/* Returns 1, or 0 if absent. */
int idem_dict_delete(idem_vm *vm, idem_value dict, idem_value key);
void idem_dict_clear(idem_vm *vm, idem_value dict);
/* As dict.update(source). */
bool idem_dict_update(idem_vm *vm, idem_value dict, idem_value source);

/* Lookups by a str, which match only str keys, never raise and run no Python code. dict may be NULL. They
 * return the entry or the borrowed value, or NULL if absent, or if an abort cuts a long search short. */
idem_dict_entry *idem_dict_find_name(idem_vm *vm, idem_value dict, idem_value name);
idem_value idem_dict_get_name(idem_vm *vm, idem_value dict, idem_value name);

/* The next entry from *position, which starts at 0; NULL at the end, or if an abort stops a long walk,
 * which raises nothing. Safe if the dict changes meanwhile. */
idem_dict_entry *idem_dict_next(idem_vm *vm, idem_value dict, size_t *position);

/* A read-only view of a mapping. */
idem_value idem_mapping_proxy_new(idem_vm *vm, idem_value mapping);

#endif
