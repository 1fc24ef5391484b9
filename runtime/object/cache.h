/* Lookup caches: two-way tables of fixed size, shared by all code, so bytecode is never written to.
 *
 * Entries own nothing. One is made only for a name that is static or is the very key that was found, and
 * whoever changes what a lookup would find calls a function here first. So no entry outlives its name. */
#ifndef IDEM_OBJECT_CACHE_H
#define IDEM_OBJECT_CACHE_H

#include "core/state.h"

/* What an attribute entry says about reading the name from an instance of its type. */
typedef enum {
    ACTION_GENERIC,     /* use the full rules */
    ACTION_VALUE,       /* the instance's values[index], if that is set */
    ACTION_METHOD,      /* `value` is a function or native method that only an instance dict can hide */
    ACTION_CLASS_VALUE, /* `value` is no descriptor, and only an instance dict can hide it */
    ACTION_PROPERTY,    /* `value` is an exact property */
} idem_cache_action;

/* What it says about storing. */
typedef enum { STORE_GENERIC, STORE_VALUE, STORE_SLOT } idem_cache_store;

/* `entries` is a power of two, at least 1. */
void idem_cache_init(idem_cache *cache, idem_cache_entry *memory, size_t entries);

static ALWAYS_INLINE idem_cache_entry *cache_entry(const idem_cache *cache, const void *owner,
                                                   idem_value name)
{
    uintptr_t offset = ((uintptr_t)owner ^ (uintptr_t)name) * 2 & cache->mask;
    return (idem_cache_entry *)((uint8_t *)cache->entries + offset);
}

/* Looks along the type's MRO. Returns a borrowed reference, or NULL if absent. Never raises. */
idem_value idem_type_lookup(idem_vm *vm, const idem_type *type, idem_value name);

/* The entry for the pair, filled if need be; valid until the next lookup. */
const idem_cache_entry *idem_cache_attribute(idem_vm *vm, const idem_type *type, idem_value name);

/* The value of a global or built-in name, or of a module's attribute: borrowed, or NULL if the name is absent
 * or its value is computed. `owner` is the dict of globals or the module. Never raises. */
idem_value idem_cache_global(idem_vm *vm, idem_value owner, idem_value name);

/* Call when a name is set in or deleted from a class, or joins its instance layout. */
void idem_cache_forget_attribute(idem_vm *vm, const idem_type *type, idem_value name);
/* Call when a class dies, or its MRO or flags change. */
void idem_cache_forget_types(idem_vm *vm);
/* Call when a DICT_WATCHED dict gains or loses a key, moves its entries or dies; when a module dies; and
 * when a built-in module gets its overlay. */
void idem_cache_forget_globals(idem_vm *vm);

#endif
