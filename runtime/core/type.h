/* Types. A built-in type is a const idem_type; a class is an idem_class, which starts with one.
 *
 * Slots hold C behaviour only. A class shares the slots of its built-in base, and the generic operations of
 * object/operations.h look for a special method written in Python before they use a slot. */
#ifndef IDEM_CORE_TYPE_H
#define IDEM_CORE_TYPE_H

#include "core/native.h"

typedef enum {
    BINARY_ADD,
    BINARY_SUBTRACT,
    BINARY_MULTIPLY,
    BINARY_TRUE_DIVIDE,
    BINARY_FLOOR_DIVIDE,
    BINARY_MODULO,
    BINARY_POWER,
    BINARY_SHIFT_LEFT,
    BINARY_SHIFT_RIGHT,
    BINARY_AND,
    BINARY_OR,
    BINARY_XOR,
    BINARY_MATRIX_MULTIPLY,
    BINARY_DIVMOD,
    BINARY_IN_PLACE = 16, /* added to one of the above */
} idem_binary_op;

typedef enum { UNARY_NEGATIVE, UNARY_POSITIVE, UNARY_INVERT, UNARY_ABSOLUTE } idem_unary_op;

typedef enum {
    COMPARE_LT,
    COMPARE_LE,
    COMPARE_EQ,
    COMPARE_NE,
    COMPARE_GT,
    COMPARE_GE,
    /* Only in bytecode; never passed to a slot or to idem_obj_compare. */
    COMPARE_IS,
    COMPARE_IS_NOT,
    COMPARE_IN,
    COMPARE_NOT_IN,
} idem_compare_op;

/* Bytes lent by an object; valid until Python code next runs. */
typedef struct {
    uint8_t *data;
    size_t size;
    bool writable;
    char format;       /* the struct code of an item; 'B' unless the exporter sets it */
    uint32_t *exports; /* NULL, or where the exporter wants its live memoryviews counted */
} idem_buffer;

/* Is given the address of a reference, which may hold NULL, and may set it to NULL. */
typedef void (*idem_visitor)(idem_vm *vm, idem_value *reference);

/* A NULL slot means "unsupported", or object's behaviour where object has one. Slots are not inherited
 * between built-in types; related types point to one table. */
typedef struct {
    /* Visits the references beyond the type's leading ones. Must cope with an object that is still all
     * zero, and with references that an earlier visit set to NULL. */
    void (*traverse)(idem_vm *vm, idem_value self, idem_visitor visit);
    /* Frees what the object owns besides references, after all of those were released. Runs no Python. */
    void (*destroy)(idem_vm *vm, idem_value self);
    /* The size that was allocated for the object itself, if not the type's `size`. Is asked before the
     * object's references are released. */
    size_t (*size)(idem_value self);

    /* __init__, for the types whose `construct` makes an empty object. args leaves out self. */
    bool (*init)(idem_vm *vm, idem_value self, const idem_value *args, size_t count, idem_value keywords);
    idem_value (*call)(idem_vm *vm, idem_value self, const idem_value *args, size_t count,
                       idem_value keywords);
    void (*repr)(idem_writer *out, idem_value self);
    void (*str)(idem_writer *out, idem_value self);
    /* Returns -1 only with the exception set. NULL hashes by identity, unless TYPE_UNHASHABLE. */
    int32_t (*hash)(idem_vm *vm, idem_value self);
    /* These three return NOT_IMPLEMENTED for what they do not know. Either operand of `binary` may be the
     * one of this type. Only a TYPE_IN_PLACE type sees BINARY_IN_PLACE, and then it is on the left. */
    idem_value (*compare)(idem_vm *vm, idem_value self, idem_value other, idem_compare_op op);
    idem_value (*binary)(idem_vm *vm, idem_value left, idem_value right, idem_binary_op op);
    idem_value (*unary)(idem_vm *vm, idem_value self, idem_unary_op op);

    ptrdiff_t (*length)(idem_vm *vm, idem_value self);
    idem_value (*get_item)(idem_vm *vm, idem_value self, idem_value key);
    bool (*set_item)(idem_vm *vm, idem_value self, idem_value key, idem_value value); /* NULL deletes */
    int (*contains)(idem_vm *vm, idem_value self, idem_value item);
    idem_value (*iter)(idem_vm *vm, idem_value self);
    bool (*buffer)(idem_vm *vm, idem_value self, idem_buffer *buffer);

    /* Replace the generic attribute rules, which they may call. A NULL value deletes. */
    idem_value (*get_attr)(idem_vm *vm, idem_value self, idem_value name);
    bool (*set_attr)(idem_vm *vm, idem_value self, idem_value name, idem_value value);
    /* __get__ (instance is NULL for access through the class), and __set__ or, given NULL, __delete__. */
    idem_value (*descriptor_get)(idem_vm *vm, idem_value self, idem_value instance, const idem_type *owner);
    bool (*descriptor_set)(idem_vm *vm, idem_value self, idem_value instance, idem_value value);
} idem_slots;

enum {
    TYPE_CLASS = 1 << 0,        /* an idem_class in RAM */
    TYPE_SUBCLASSABLE = 1 << 1, /* `construct` allocates through idem_object_new or idem_object_as_subclass */
    TYPE_HAS_DICT = 1 << 2,     /* built-in: the first leading reference is the attribute dict, or NULL */
    TYPE_WEAKLY_REFERABLE = 1 << 3,
    TYPE_UNHASHABLE = 1 << 4,
    TYPE_IN_PLACE = 1 << 5,
    TYPE_SEQUENCE = 1 << 6, /* for `match`, reversed() and the order in which + and * try their operands */
    TYPE_MAPPING = 1 << 7,
    TYPE_GENERIC = 1 << 8,            /* type[x] gives an alias */
    TYPE_HAS_FINALISER = 1 << 9,      /* __del__ may be found; never cleared */
    TYPE_HAS_SUBCLASSES = 1 << 10,    /* classes: never cleared */
    TYPE_CUSTOM_ATTRIBUTES = 1 << 11, /* classes: __getattribute__ may be overridden */
    TYPE_CUSTOM_SETATTR = 1 << 12,    /* classes: __setattr__ or __delattr__ may be overridden */
    TYPE_NO_INSTANCE_DICT = 1 << 13,  /* classes: __slots__ all the way up */
    TYPE_ABSTRACT = 1 << 14,
};

struct idem_type {
    idem_object head;
    uint16_t flags;
    uint8_t kind;       /* of instances */
    uint8_t references; /* how many owned references, NULL allowed, follow an instance's head and type word */
    uint16_t size;      /* of an instance */
    idem_value name;
    const idem_type *base; /* NULL means object */
    const idem_slots *slots;
    const idem_member *members;
    /* __new__; `type` is this type or a class derived from it. NULL if scripts cannot make instances. */
    idem_value (*construct)(idem_vm *vm, const idem_type *type, const idem_value *args, size_t count,
                            idem_value keywords);
    /* Makes the type an iterator. At the end it returns NULL with no exception set. */
    idem_value (*next)(idem_vm *vm, idem_value self);
};

/* Starts a const type; `structure` is the C type of an instance. Add .slots, which is never NULL. */
#define STATIC_TYPE(type_name, instance_kind, structure, reference_count) \
    .head = STATIC_HEAD(KIND_TYPE), .name = VALUE(&idem_name_##type_name), .kind = (instance_kind), \
    .size = sizeof(structure), .references = (reference_count)

#define CONSTRUCTOR(function) \
    idem_value function(idem_vm *vm UNUSED, const idem_type *type UNUSED, const idem_value *args UNUSED, \
                        size_t count UNUSED, idem_value keywords UNUSED)

/* All NULL. A type with `next` needs no `iter` slot: it is its own iterator. */
extern const idem_slots idem_no_slots;

extern const idem_type *const idem_kind_types[KIND_FIRST_TYPED];

/* The type whose layout the object has: for a subclass of a built-in type, that built-in type. */
static HOT_INLINE const idem_type *layout_type_of(const void *object)
{
    idem_kind kind = kind_of(object);
    return kind >= KIND_FIRST_TYPED ? ((const idem_typed *)object)->type : idem_kind_types[kind];
}

/* Where the references that a type's `references` counts begin. */
static HOT_INLINE idem_value *leading_references(idem_value object)
{
    return kind_of(object) >= KIND_FIRST_TYPED ? (idem_value *)((idem_typed *)object + 1)
                                               : (idem_value *)(object + 1);
}

/* type(object), borrowed. */
const idem_type *idem_type_of(const void *object);

/* Whether the object is of this built-in type of a typed kind, or of a class derived from it. */
bool idem_has_layout(const void *object, const idem_type *type);

static ALWAYS_INLINE bool has_layout(const void *object, const idem_type *type)
{
    return IS_QUICK_SOURCE ? kind_of(object) >= KIND_FIRST_TYPED && ((const idem_typed *)object)->type == type
                           : idem_has_layout(object, type);
}

/* An object of type->size + extra bytes, all zero after its head and type word. If `type` is a class derived
 * from a built-in type other than object, the object gets an idem_prefix. */
void *idem_object_new(idem_vm *vm, const idem_type *type, size_t extra);

/* For the constructors of immutable types. Takes `exact`, which may be NULL, and returns it if `type` is
 * built in, or else a copy of it that is an instance of `type`. The object must own no raw memory. */
idem_value idem_object_as_subclass(idem_vm *vm, const idem_type *type, idem_value exact);

/* The bytes allocated for the object itself, before rounding. */
size_t idem_object_size(idem_value object);

/* Visits every reference that the object owns, except the one to its class. */
void idem_object_traverse(idem_vm *vm, idem_value object, idem_visitor visit);

extern const idem_type idem_object_type, idem_type_type, idem_none_type, idem_ellipsis_type,
    idem_not_implemented_type, idem_bool_type, idem_int_type, idem_float_type, idem_complex_type,
    idem_str_type, idem_bytes_type, idem_bytearray_type, idem_memoryview_type, idem_tuple_type,
    idem_list_type, idem_dict_type, idem_set_type, idem_frozenset_type, idem_slice_type, idem_range_type,
    idem_cell_type, idem_code_type, idem_function_type, idem_bound_method_type, idem_module_type,
    idem_native_function_type, idem_native_method_type, idem_native_class_method_type,
    idem_native_property_type, idem_generator_type, idem_coroutine_type, idem_async_generator_type,
    idem_property_type, idem_classmethod_type, idem_staticmethod_type, idem_super_type, idem_enumerate_type,
    idem_zip_type, idem_map_type, idem_filter_type, idem_reversed_type, idem_weakref_type;

#endif
