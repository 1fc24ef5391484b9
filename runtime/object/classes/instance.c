/* Where an object keeps its own attributes: in values laid out by its class, or in a dict.
 *
 * Invariant: an instance has room for all its class's __slots__, and a value beyond those is set only while
 * the instance has no dict. */
#include "memory/heap.h"
#include "object/classes/cache.h"
#include "object/classes/class.h"
#include "object/containers/dict.h"
#include "object/functions/function.h"
#include "object/operations.h"
#include "object/text/str.h"
#include "vm/vm.h"

/* Room in a class's first instance for attributes that are set from outside its methods. */
enum { LEAST_FIRST_CAPACITY = 4 };

int idem_layout_find(idem_vm *vm, const idem_class *owner, idem_value name)
{
    for (int i = 0; i < owner->layout_count; i++) {
        if (owner->layout[i] == name)
            return i;
    }
    for (int i = 0; i < owner->layout_count; i++) {
        if (is_same_name(vm, owner->layout[i], name))
            return i;
    }
    return -1;
}

bool idem_layout_append(idem_vm *vm, idem_class *owner, idem_value name)
{
    size_t size = owner->layout_count * sizeof(idem_value);
    idem_value *layout = size ? idem_raw_resize(vm, owner->layout, size, size + sizeof(idem_value))
                              : idem_raw_new(vm, sizeof(idem_value));
    if (!layout)
        return false;
    owner->layout = layout;
    idem_cache_forget_attribute(vm, &owner->type, name);
    layout[owner->layout_count++] = idem_retain(name);
    if (owner->instance_capacity < owner->layout_count)
        owner->instance_capacity = owner->layout_count;
    return true;
}

/* The layout is not known yet, so the first instance gets room for what all the methods set, though they
 * may set the same names. Later ones follow the layout, and have at least room for an __init__. */
static NOINLINE size_t plan_first_instance(idem_vm *vm, idem_class *owner)
{
    size_t total = 0, by_init = 0;
    const idem_type *type;
    for (size_t index = 0;
         total < MAX_LAYOUT_KEYS && idem_carry_on(vm, 1) && (type = idem_mro_at(&owner->type, index));
         index++) {
        const idem_dict_entry *entry;
        for (size_t position = 0; is_class(type) && idem_carry_on(vm, 1) &&
                                  (entry = idem_dict_next(vm, as_class(type)->dict, &position));) {
            if (kind_of(entry->value) != KIND_FUNCTION)
                continue;
            size_t count = idem_code_count_self_attributes(((idem_function *)entry->value)->code);
            total += count;
            if (entry->key == NAME(__init__) && count > by_init)
                by_init = count;
        }
    }
    by_init = by_init < MAX_LAYOUT_KEYS ? by_init : MAX_LAYOUT_KEYS;
    if (owner->instance_capacity < by_init)
        owner->instance_capacity = (uint8_t)by_init;
    total = total < LEAST_FIRST_CAPACITY ? LEAST_FIRST_CAPACITY : total;
    return owner->slot_count + (total < MAX_LAYOUT_KEYS ? total : MAX_LAYOUT_KEYS);
}

idem_value idem_instance_new(idem_vm *vm, const idem_type *type)
{
    size_t capacity = 0;
    if (is_class(type)) {
        idem_class *owner = as_class(type);
        capacity = owner->instance_capacity;
        if (UNLIKELY(!owner->instantiated)) {
            owner->instantiated = true;
            if (!(type->flags & TYPE_NO_INSTANCE_DICT))
                capacity = plan_first_instance(vm, owner);
        }
        capacity += capacity & 1; /* a granule holds two values */
    }
    size_t size = sizeof(idem_instance) + capacity * sizeof(idem_value);
    idem_instance *instance = size <= CACHED_CLASSES * GRANULE ? heap_new_small(vm, KIND_INSTANCE, size)
                                                               : idem_heap_new(vm, KIND_INSTANCE, size);
    if (!instance)
        return NULL;
    instance->typed.type = as_type(retain_inline(type));
    instance->dict = NULL;
    instance->capacity = (uint16_t)capacity;
    instance->filled = 0;
    /* Volatile keeps the compiler from calling memset, which is slow for a few words. */
    volatile idem_value *values = instance->values;
    for (size_t i = 0; i < capacity; i += 2) {
        values[i] = NULL;
        values[i + 1] = NULL;
    }
    return VALUE(instance);
}

idem_value *idem_dict_field(idem_vm *vm, idem_value object)
{
    if (kind_of(object) == KIND_INSTANCE) {
        idem_instance *instance = (idem_instance *)object;
        bool allowed = (instance->typed.type->flags & (TYPE_CLASS | TYPE_NO_INSTANCE_DICT)) == TYPE_CLASS;
        return allowed ? &instance->dict : NULL;
    }
    if (layout_type_of(object)->flags & TYPE_HAS_DICT) {
        size_t head_size = kind_of(object) >= KIND_FIRST_TYPED ? sizeof(idem_typed) : sizeof(idem_object);
        return is_in_heap(vm, object) ? (idem_value *)(void *)((char *)object + head_size) : NULL;
    }
    if (!has_flag(object, FLAG_SUBCLASSED) || is_type(object))
        return NULL;
    return prefix_of(object)->type->flags & TYPE_NO_INSTANCE_DICT ? NULL : &prefix_of(object)->dict;
}

/* The class whose layout the object's values follow, or NULL if it has no values. */
static idem_class *layout_owner(idem_value object)
{
    const idem_instance *instance = (idem_instance *)object;
    return kind_of(object) == KIND_INSTANCE && is_class(instance->typed.type) ? as_class(instance->typed.type)
                                                                              : NULL;
}

/* Copies an instance's values, __slots__ aside, into a dict. */
static bool copy_values(idem_vm *vm, idem_value object, idem_value dict)
{
    const idem_instance *instance = (idem_instance *)object;
    const idem_class *owner = layout_owner(object);
    for (size_t i = owner ? owner->slot_count : 0; owner && i < instance->filled; i++) {
        if (instance->values[i] && !idem_dict_set(vm, dict, owner->layout[i], instance->values[i]))
            return false;
    }
    return true;
}

idem_value *idem_require_dict(idem_vm *vm, idem_value object)
{
    idem_value *field = idem_dict_field(vm, object);
    if (*field)
        return field;
    idem_instance *instance = (idem_instance *)object;
    const idem_class *owner = layout_owner(object);
    idem_value dict = idem_dict_new(vm, owner ? instance->filled : 0);
    if (!dict || !copy_values(vm, object, dict)) {
        idem_release(vm, dict);
        return NULL;
    }
    *field = dict;
    while (owner && instance->filled > owner->slot_count)
        idem_replace(vm, &instance->values[--instance->filled], NULL);
    return field;
}

bool idem_collect_own_attributes(idem_vm *vm, idem_value object, idem_value names)
{
    const idem_value *field = idem_dict_field(vm, object);
    if (!field || !*field)
        return copy_values(vm, object, names);
    idem_value dict = idem_retain(*field);
    bool done = idem_dict_update(vm, names, dict);
    idem_release(vm, dict);
    return done;
}

idem_value idem_own_attribute(idem_vm *vm, idem_value object, idem_value name)
{
    const idem_value *field = idem_dict_field(vm, object);
    if (!field)
        return NULL;
    const idem_class *owner = layout_owner(object);
    if (owner) {
        const idem_instance *instance = (idem_instance *)object;
        size_t index = (size_t)idem_layout_find(vm, owner, name);
        if (index < instance->capacity && instance->values[index])
            return instance->values[index];
    }
    return idem_dict_get_name(vm, *field, name);
}

/* Returns 0 if the attribute does not belong in the instance's values. */
static int set_value(idem_vm *vm, idem_instance *instance, idem_value name, idem_value value)
{
    idem_class *owner = as_class(instance->typed.type);
    size_t index = (size_t)idem_layout_find(vm, owner, name);
    if (index < instance->capacity && instance->values[index]) {
        idem_replace(vm, &instance->values[index], idem_retain(value));
        return 1;
    }
    if (!idem_unless_aborted(vm)) /* which may have hidden the name */
        return -1;
    if (!value)
        return 0;
    /* The layout learns the name even if this instance has no room for it, so that later ones do. */
    if (index == SIZE_MAX && owner->layout_count - owner->slot_count < MAX_LAYOUT_KEYS &&
        owner->layout_count < UINT8_MAX && !has_flag(name, FLAG_SUBCLASSED)) {
        index = owner->layout_count;
        if (!idem_layout_append(vm, owner, name))
            return -1;
    }
    while (instance->filled > index && !instance->values[instance->filled - 1])
        instance->filled--;
    if (instance->dict || index < instance->filled || index >= instance->capacity)
        return 0;
    instance->values[index] = idem_retain(value);
    instance->filled = (uint16_t)(index + 1);
    return 1;
}

int idem_set_own_attribute(idem_vm *vm, idem_value object, idem_value name, idem_value value)
{
    const idem_value *field = idem_dict_field(vm, object);
    if (!field)
        return 0;
    int result = layout_owner(object) ? set_value(vm, (idem_instance *)object, name, value) : 0;
    if (result != 0 || (!value && !*field))
        return result;
    if (!idem_require_dict(vm, object))
        return -1;
    idem_value dict = idem_retain(*field);
    if (value)
        result = idem_dict_set(vm, dict, name, value) ? 1 : -1;
    else
        result = idem_dict_delete(vm, dict, name);
    idem_release(vm, dict);
    return result;
}
