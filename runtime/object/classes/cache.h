/* Lookup caches: set-associative tables of fixed size, shared by all code, so bytecode is never written to.
 *
 * Entries own nothing. Whoever changes what a lookup would find calls a function here first. An attribute
 * entry's name is interned, and flagged so that its death removes the entry; a global entry's name is static
 * or is the very key that was found. So no entry outlives its name. */
#ifndef IDEM_OBJECT_CLASSES_CACHE_H
#define IDEM_OBJECT_CLASSES_CACHE_H

#include "core/state.h"

/* What an attribute entry says about the name on an instance of its type. If its `index` is not NO_INDEX,
 * the instance's values[index] comes first, when that is set. */
typedef enum {
    ACTION_GENERIC,     /* use the full rules */
    ACTION_METHOD,      /* `value` is a function or native method that only an instance dict can hide */
    ACTION_CLASS_VALUE, /* `value` is no descriptor, and only an instance dict can hide it */
    ACTION_PROPERTY,    /* `value` is an exact property, and the class has no __getattr__ */
} idem_cache_action;

enum { NO_INDEX = 0xFF, CACHE_WAYS = IDEM_FULL ? 8 : 2 };

/* What it says about storing. STORE_NEW_INSTANCE is for __init__ alone: that is a function, and calling the
 * class does nothing but allocate and call it. */
typedef enum { STORE_GENERIC, STORE_NEW_INSTANCE, STORE_PROPERTY, STORE_VALUE, STORE_SLOT } idem_cache_store;

/* `entries` is a power of two, at least 1. */
void idem_cache_init(idem_cache *cache, idem_cache_entry *memory, size_t entries);

static ALWAYS_INLINE idem_cache_entry *cache_entry(const idem_cache *cache, const void *owner,
                                                   idem_value name)
{
    uintptr_t offset = ((uintptr_t)owner ^ (uintptr_t)name) * 2 & cache->mask;
    return (idem_cache_entry *)((uint8_t *)cache->entries + offset);
}

/* Of a str, which cannot be weakly held: it has been the name of an attribute entry. */
enum { STR_IN_CACHE = FLAG_WEAKLY_HELD };

static ALWAYS_INLINE bool is_cached(const idem_cache_entry *entry, const void *owner, idem_value name)
{
    return (((uintptr_t)entry->owner ^ (uintptr_t)owner) | ((uintptr_t)entry->name ^ (uintptr_t)name)) == 0;
}

/* Looks along the type's MRO. Returns a borrowed reference, or NULL if absent. Never raises. */
idem_value idem_type_lookup(idem_vm *vm, const idem_type *type, idem_value name);

/* The entry for the pair, filled if need be; valid until the next lookup. */
const idem_cache_entry *idem_cache_attribute(idem_vm *vm, const idem_type *type, idem_value name);

static HOT_INLINE const idem_cache_entry *attribute_entry(idem_vm *vm, const idem_type *type, idem_value name)
{
    const idem_cache_entry *entry = cache_entry(&vm->attribute_cache, type, name);
    return IDEM_FULL && LIKELY(is_cached(entry, type, name)) ? entry : idem_cache_attribute(vm, type, name);
}

/* The __init__ function of a class that only allocates and initialises; NULL for any other callable. */
static HOT_INLINE idem_value plain_initialiser(idem_vm *vm, idem_value callable)
{
    const idem_type *type = (const idem_type *)callable;

    if (exact_kind(callable) != KIND_TYPE || (type->flags & (TYPE_CLASS | TYPE_ABSTRACT)) != TYPE_CLASS)
        return NULL;
    const idem_cache_entry *entry = attribute_entry(vm, type, NAME(__init__));
    return entry->store == STORE_NEW_INSTANCE ? entry->value : NULL;
}

/* The value of a global or built-in name, or of a module's attribute: borrowed, or NULL if the name is absent
 * or its value is computed. `owner` is the dict of globals or the module. Never raises. */
idem_value idem_cache_global(idem_vm *vm, idem_value owner, idem_value name);

/* Call when a name is set in or deleted from a class, or joins its instance layout. */
void idem_cache_forget_attribute(idem_vm *vm, const idem_type *type, idem_value name);
/* Call when a STR_IN_CACHE string dies. */
void idem_cache_forget_name(idem_vm *vm, idem_value name);
/* Call when a class dies, or its MRO or flags change. */
void idem_cache_forget_types(idem_vm *vm);
/* Call when a DICT_WATCHED dict gains or loses a key, moves its entries or dies; when a module dies; and
 * when a built-in module gets its overlay. */
void idem_cache_forget_globals(idem_vm *vm);

#endif
