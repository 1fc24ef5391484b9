/* Filling and emptying the lookup caches; cache.h has the invariant.
 *
 * A pair of owner and name starts in its home entry, and may be moved to any other way of the same set. When
 * a set is full, the way to give up is chosen at random: any fixed rule lets a few busy names evict each
 * other for ever, which would make a program's speed depend on the addresses of its objects. */
#include "object/classes/cache.h"

#include "modules/table.h"
#include "object/classes/class.h"
#include "object/functions/module.h"
#include "object/operations.h"

void idem_cache_init(idem_cache *cache, idem_cache_entry *memory, size_t entries)
{
    memset(memory, 0, entries * sizeof *memory);
    cache->entries = memory;
    cache->mask = (entries - 1) * sizeof *memory;
}

/* Way 0 is the pair's home. */
static idem_cache_entry *entry_at(const idem_cache *cache, const void *owner, idem_value name, unsigned way)
{
    return cache_entry(cache, (const void *)((uintptr_t)owner ^ way * sizeof(idem_cache_entry) / 2), name);
}

static idem_cache_entry *search_set(const idem_cache *cache, const void *owner, idem_value name)
{
    for (unsigned way = 0; way < CACHE_WAYS; way++) {
        idem_cache_entry *entry = entry_at(cache, owner, name, way);
        if (is_cached(entry, owner, name))
            return entry;
    }
    return NULL;
}

static HOT_INLINE idem_cache_entry *find(const idem_cache *cache, const void *owner, idem_value name)
{
    idem_cache_entry *home = cache_entry(cache, owner, name);
    return IDEM_FULL && LIKELY(is_cached(home, owner, name)) ? home : search_set(cache, owner, name);
}

/* Empties the pair's home for it. Set the entry's owner only if the name will outlive the entry. */
static idem_cache_entry *claim(idem_vm *vm, const idem_cache *cache, const void *owner, idem_value name)
{
    idem_cache_entry *home = cache_entry(cache, owner, name);
    unsigned way = 0;

    while (way < CACHE_WAYS && entry_at(cache, owner, name, way)->owner)
        way++;
    if (way == CACHE_WAYS) {
        vm->cache_dice = (uint8_t)(vm->cache_dice * 77 + 51); /* goes through all 256 values */
        way = vm->cache_dice * CACHE_WAYS / 256;
    }
    idem_cache_entry *other = entry_at(cache, owner, name, way);
    *other = *home;
    if (home->slot == &home->value)
        other->slot = &other->value;
    *home = (idem_cache_entry){ .name = name };
    return home;
}

static void empty(const idem_cache *cache, idem_value only_name)
{
    idem_cache_entry *end = cache->entries + cache->mask / sizeof *end + 1;

    for (idem_cache_entry *entry = cache->entries; entry != end; entry++)
        if (!only_name || entry->name == only_name)
            entry->owner = NULL;
}

/* How a class attribute, which may be NULL, is read when the instance does not hide it. Objects of classes
 * are left to the full rules, since their classes may become descriptors later. */
static idem_cache_action action_for(idem_value attribute)
{
    if (!attribute || (idem_type_of(attribute)->flags & TYPE_CLASS))
        return ACTION_GENERIC;
    if (kind_of(attribute) == KIND_FUNCTION || kind_of(attribute) == KIND_NATIVE_METHOD)
        return ACTION_METHOD;
    if (has_layout(attribute, &idem_property_type))
        return ACTION_PROPERTY;
    const idem_slots *slots = layout_type_of(attribute)->slots;
    return slots->descriptor_get || slots->descriptor_set ? ACTION_GENERIC : ACTION_CLASS_VALUE;
}

static bool has_own_allocator(idem_vm *vm, const idem_type *type)
{
    idem_value key;
    return idem_type_find(vm, type, NAME(__new__), &key) !=
           idem_type_find(vm, &idem_object_type, NAME(__new__), &key);
}

/* Refines an entry for a class whose instances are KIND_INSTANCE. */
static void describe_instance_attribute(idem_vm *vm, idem_cache_entry *entry, const idem_class *owner)
{
    idem_value attribute = entry->value;
    int index = idem_layout_find(vm, owner, entry->name);
    bool is_slot = index < owner->slot_count;

    if (index >= 0 &&
        (is_slot ? attribute && idem_describes_slot(attribute, owner, (size_t)index)
                 : !attribute || entry->action == ACTION_METHOD || entry->action == ACTION_CLASS_VALUE)) {
        entry->index = (uint8_t)index;
        entry->store = is_slot ? STORE_SLOT : STORE_VALUE;
    } else if (entry->name == NAME(__init__) && attribute && kind_of(attribute) == KIND_FUNCTION &&
               !has_own_allocator(vm, &owner->type)) {
        entry->store = STORE_NEW_INSTANCE;
    }
}

static NOINLINE const idem_cache_entry *fill_attribute(idem_vm *vm, const idem_type *type, idem_value name)
{
    idem_cache_entry *entry = claim(vm, &vm->attribute_cache, type, name);
    idem_value key;

    entry->value = idem_type_find(vm, type, name, &key);
    entry->action = (uint8_t)action_for(entry->value);
    entry->index = NO_INDEX;
    if (entry->action == ACTION_PROPERTY) {
        entry->store = STORE_PROPERTY;
        if (idem_type_find(vm, type, NAME(__getattr__), &key))
            entry->action = ACTION_GENERIC;
    }
    if (is_class(type) && type->kind == KIND_INSTANCE)
        describe_instance_attribute(vm, entry, as_class(type));
    if ((type->flags & TYPE_CUSTOM_ATTRIBUTES) || type->slots->get_attr) {
        entry->action = ACTION_GENERIC;
        entry->index = NO_INDEX;
        if (entry->store >= STORE_VALUE) /* a wide instance has room at NO_INDEX too */
            entry->store = STORE_GENERIC;
    }
    if ((type->flags & TYPE_CUSTOM_SETATTR) && entry->store != STORE_NEW_INSTANCE)
        entry->store = STORE_GENERIC;
    /* Equal names must share one entry, or forgetting one would leave the other. An abort may have cut a
     * search short. */
    if (has_flag(name, STR_INTERNED) && !vm->aborting) {
        entry->owner = type;
        if (!is_immortal(name))
            name->header |= STR_IN_CACHE;
    }
    return entry;
}

const idem_cache_entry *idem_cache_attribute(idem_vm *vm, const idem_type *type, idem_value name)
{
    const idem_cache_entry *entry = find(&vm->attribute_cache, type, name);
    return entry ? entry : fill_attribute(vm, type, name);
}

idem_value idem_type_lookup(idem_vm *vm, const idem_type *type, idem_value name)
{
    const idem_cache_entry *entry = find(&vm->attribute_cache, type, name);
    return (entry ? entry : fill_attribute(vm, type, name))->value;
}

void idem_cache_forget_attribute(idem_vm *vm, const idem_type *type, idem_value name)
{
    /* Entries for other names depend on these two. */
    if (!has_flag(name, STR_INTERNED) || name == NAME(__new__) || name == NAME(__getattr__)) {
        idem_cache_forget_types(vm);
    } else if (type->flags & TYPE_HAS_SUBCLASSES) {
        idem_cache_forget_name(vm, name);
    } else {
        idem_cache_entry *entry = find(&vm->attribute_cache, type, name);
        if (entry)
            entry->owner = NULL;
    }
}

void idem_cache_forget_name(idem_vm *vm, idem_value name)
{
    empty(&vm->attribute_cache, name);
}

void idem_cache_forget_types(idem_vm *vm)
{
    empty(&vm->attribute_cache, NULL);
}

void idem_cache_forget_globals(idem_vm *vm)
{
    if (vm->global_cache_filled)
        empty(&vm->global_cache, NULL);
    vm->global_cache_filled = false;
}

static idem_value find_in_namespace(idem_vm *vm, idem_value owner, idem_value name, idem_dict_entry **entry)
{
    *entry = NULL;
    if (kind_of(owner) == KIND_MODULE)
        return idem_module_find(vm, owner, name, entry);
    if (kind_of(owner) != KIND_DICT)
        return NULL;
    owner->header |= DICT_WATCHED;
    *entry = idem_dict_find_name(vm, owner, name);
    return *entry ? (*entry)->value : NULL;
}

static NOINLINE idem_value fill_global(idem_vm *vm, idem_value owner, idem_value name)
{
    idem_dict_entry *found;
    idem_value value = find_in_namespace(vm, owner, name, &found);

    if (!value && kind_of(owner) == KIND_DICT) {
        idem_value builtins = idem_dict_get_name(vm, owner, NAME(__builtins__));
        value = find_in_namespace(vm, builtins ? builtins : VALUE(&idem_builtins_module), name, &found);
    }
    if (value && !vm->aborting && (is_immortal(name) || (found && found->key == name))) {
        idem_cache_entry *entry = claim(vm, &vm->global_cache, owner, name);
        entry->owner = owner;
        entry->value = value;
        entry->slot = found ? &found->value : &entry->value;
        vm->global_cache_filled = true;
    }
    return value;
}

idem_value idem_cache_global(idem_vm *vm, idem_value owner, idem_value name)
{
    const idem_cache_entry *entry = find(&vm->global_cache, owner, name);
    return entry ? *entry->slot : fill_global(vm, owner, name);
}
