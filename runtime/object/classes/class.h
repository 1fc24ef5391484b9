/* Classes and their plain instances. */
#ifndef IDEM_OBJECT_CLASSES_CLASS_H
#define IDEM_OBJECT_CLASSES_CLASS_H

#include "core/type.h"

/* The wording of an error that ordinary programs do not meet. Only the full profile has room for it. */
#define MISUSE(message) FORMAT(IDEM_FULL ? (message) : "invalid use of a class or descriptor")

/* The same for an error that only the tiny profile words briefly. */
#define UNUSUAL(message) FORMAT(IDEM_TINY ? MISUSE(message) : (message))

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
    idem_value *layout; /* owned names of instances' values, __slots__ first; only ever appended to */
    uint8_t layout_count;
    uint8_t slot_count;
    uint8_t instance_capacity; /* how many values a new instance has room for */
    bool instantiated;
    uint32_t serial; /* orders classes by their creation */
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

/* A classmethod or a staticmethod. */
typedef struct {
    idem_typed typed;
    idem_value dict;
    idem_value callable;
} idem_method_decorator;

static ALWAYS_INLINE bool is_type(idem_value value)
{
    return kind_of(value) == KIND_TYPE;
}

static ALWAYS_INLINE const idem_type *as_type(idem_value type)
{
    return (const idem_type *)type;
}

static ALWAYS_INLINE bool is_class(const idem_type *type)
{
    return (type->flags & TYPE_CLASS) != 0;
}

static ALWAYS_INLINE idem_class *as_class(const void *type)
{
    return (idem_class *)type;
}

/* The built-in type whose layout the type's instances have. */
static inline const idem_type *native_type(const idem_type *type)
{
    return is_class(type) ? as_class(type)->native : type;
}

/* Whether the object's type may be a class, and so have special methods written in Python. */
static ALWAYS_INLINE bool may_override(idem_value value)
{
    return kind_of(value) == KIND_INSTANCE || has_flag(value, FLAG_SUBCLASSED);
}

/* The type at this place in the MRO, or NULL past its end. Never raises. */
const idem_type *idem_mro_at(const idem_type *type, size_t index);

/* type.__mro__. */
idem_value idem_mro_tuple(idem_vm *vm, const idem_type *type);

/* The C3 merge of a tuple of types: the `ancestors` of a class with these bases. */
idem_value idem_merge_ancestors(idem_vm *vm, idem_value bases);

/* The next class in the heap that derives from `base` or is it, borrowed. Start with NULL. Never raises. */
idem_class *idem_next_derived_class(idem_vm *vm, const idem_type *base, const idem_class *previous);

/* Looks along the MRO, C slots included, without the cache. Returns a borrowed reference or NULL. *key is
 * set to the name as it is stored, or to NULL. Never raises or allocates. */
idem_value idem_type_find(idem_vm *vm, const idem_type *type, idem_value name, idem_value *key);

/* The same for super(): looks only at what follows `start` in the MRO. */
idem_value idem_type_find_after(idem_vm *vm, const idem_type *type, const idem_type *start, idem_value name);

/* The dict behind type.__dict__, which a script must never be given. A built-in type's is made on demand. */
idem_value idem_type_namespace(idem_vm *vm, const idem_type *type);

/* Sets a name in the class's own dict, or deletes it given NULL, and keeps caches and flags right. */
bool idem_class_store(idem_vm *vm, idem_class *owner, idem_value name, idem_value value);

/* Raises TypeError, as for setting `name`, unless the type is a class. */
bool idem_expect_mutable_type(idem_vm *vm, idem_value type, idem_value name);

/* The TYPE_ flags that a class and its subclasses get from defining this name. Never raises. */
unsigned idem_flags_for_name(idem_value name);

/* Writes module.qualname, leaving out the module if it is builtins. */
void idem_write_type_name(idem_writer *out, const idem_type *type);

/* The name's index in the class's layout, or -1. Never raises. */
int idem_layout_find(idem_vm *vm, const idem_class *owner, idem_value name);

/* Adds an exact str to a layout that has fewer than 255 names. */
bool idem_layout_append(idem_vm *vm, idem_class *owner, idem_value name);

/* Gives a class that is being made the slots of `base`, then those that its __slots__ lists in `names`, a
 * tuple or NULL. Runs no Python code. */
bool idem_class_add_slots(idem_vm *vm, idem_class *owner, const idem_type *base, idem_value names);

/* Whether the value is the descriptor of that very slot, and not one that was put under its name. */
bool idem_describes_slot(idem_value value, const idem_class *owner, size_t index);

/* object.__new__(type), for a type whose instances are KIND_INSTANCE. */
idem_value idem_instance_new(idem_vm *vm, const idem_type *type);

/* The attributes that an object holds itself, in values or in a dict. The getter returns a borrowed
 * reference or NULL, and never raises. The setter deletes given NULL, and returns 0 if there is nothing to
 * delete or nowhere to store. */
idem_value idem_own_attribute(idem_vm *vm, idem_value object, idem_value name);
int idem_set_own_attribute(idem_vm *vm, idem_value object, idem_value name, idem_value value);
/* Adds their names to a dict, as keys. */
bool idem_collect_own_attributes(idem_vm *vm, idem_value object, idem_value names);

/* Where the object's __dict__ is kept, or NULL if it cannot have one. Never raises. */
idem_value *idem_dict_field(idem_vm *vm, idem_value object);
/* The same for an object that can, after making the dict and moving the attributes into it. */
idem_value *idem_require_dict(idem_vm *vm, idem_value object);

/* classmethod(callable) or staticmethod(callable), as `type` says. */
idem_value idem_method_decorator_new(idem_vm *vm, const idem_type *type, idem_value callable);

/* type.__new__. */
CONSTRUCTOR(idem_class_new);

/* The most derived of `metatype` and the types of the bases, borrowed. */
const idem_type *idem_choose_metatype(idem_vm *vm, const idem_type *metatype, idem_value bases);

/* The members of `type`. */
extern const idem_member idem_type_members[];

/* The class statement: __build_class__(body, name, *bases, **keywords). `body` is a function that takes the
 * namespace, and returns the __class__ cell or None. */
VARIADIC(idem_build_class);

/* type[item] for a TYPE_GENERIC type. Only in the full profile. */
idem_value idem_generic_alias_new(idem_vm *vm, idem_value origin, idem_value item);
/* The `binary` slot of everything that | makes a union of. */
idem_value idem_union_operator(idem_vm *vm, idem_value left, idem_value right, idem_binary_op op);

/* A types.GenericAlias, or a typing.Union, which has no origin. */
typedef struct {
    idem_typed typed;
    idem_value arguments; /* a tuple */
    idem_value origin;
    bool unpacked; /* *tuple[int] */
} idem_alias;

extern const idem_type idem_generic_alias_type, idem_union_type;

/* The __class_getitem__ of every TYPE_GENERIC type. */
extern const idem_member idem_generic_subscript;

/* What aliases and unions share: how they show an argument, __parameters__, and the
 * `get_item` slot. */
void idem_write_type_argument(idem_writer *out, idem_value argument);
NATIVE(idem_alias_parameters);
idem_value idem_alias_substitute(idem_vm *vm, idem_value alias, idem_value item);

#endif
