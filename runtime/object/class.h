/* Classes and their plain instances. */
#ifndef IDEM_OBJECT_CLASS_H
#define IDEM_OBJECT_CLASS_H

#include "core/type.h"

/* More keys would keep every name that was ever set alive. __slots__ may add to it, up to 255 in all. */
enum { MAX_LAYOUT_KEYS = 30 };

/* kind, references, size, slots and construct in `type` are those of `native`. */
typedef struct {
    idem_type type;
    const idem_type *native; /* the built-in type whose layout instances have */
    idem_value dict;
    idem_value bases;
    idem_value ancestors; /* the MRO without the class itself, which would be a cycle */
    idem_value qualified_name;
    idem_value *layout;   /* owned names of instances' values, __slots__ first; only ever appended to */
    uint8_t layout_count;
    uint8_t slot_count;
    uint8_t instance_capacity; /* how many values a new instance has room for */
} idem_class;

/* An instance of a class whose `native` is object, or of object itself.
 *
 * Its attributes are in `values`, by the class's layout, until one does not fit, is first set out of layout
 * order, or __dict__ is asked for. From then on they are all in `dict`, and only __slots__ stay in `values`.
 * So setting an empty values[i] is right if dict is NULL and filled <= i < capacity. */
typedef struct {
    idem_typed typed;
    idem_value dict;
    uint16_t capacity;
    uint16_t filled;     /* one past the last value set, __slots__ aside */
    idem_value values[]; /* NULL where unset */
} idem_instance;

typedef struct {
    idem_typed typed;
    idem_value getter, setter, deleter, doc, name; /* NULL where absent */
} idem_property;

/* Looks along the MRO, C slots included, without the cache. Returns a borrowed reference or NULL. *key is
 * set to the name as it is stored, or to NULL. Never raises or allocates. */
idem_value idem_type_find(const idem_type *type, idem_value name, idem_value *key);

/* The name's index in the class's layout, or -1. Never raises. */
int idem_layout_find(const idem_class *owner, idem_value name);

/* Whether the value is the descriptor of a __slots__ entry. */
bool idem_is_slot_descriptor(idem_value value);

/* object.__new__(type), for a type whose instances are KIND_INSTANCE. */
idem_value idem_instance_new(idem_vm *vm, const idem_type *type);

/* The class statement: __build_class__(body, name, *bases, **keywords). `body` is a function that takes the
 * namespace, and returns the __class__ cell or None. */
VARIADIC(idem_build_class);

/* type[item] for a TYPE_GENERIC type, and left | right for types. Only in the full profile. */
idem_value idem_generic_alias_new(idem_vm *vm, idem_value origin, idem_value item);
idem_value idem_union_new(idem_vm *vm, idem_value left, idem_value right);

#endif
