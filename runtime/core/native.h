/* Built-in functions, methods, properties and constants: const rows in the member table of a type or module.
 * A row is itself the Python object, so looking one up allocates nothing. */
#ifndef IDEM_CORE_NATIVE_H
#define IDEM_CORE_NATIVE_H

#include "core/names.h"

/* What a function accepts. Counts leave out self. `keywords` is NULL if all parameters are positional-only.
 * Otherwise it names every parameter, separated by spaces: "_" is a positional-only one, and a lone "*"
 * starts the keyword-only ones. sorted has { "_ * key reverse", 1, 3 }. */
typedef struct {
    const char *keywords;
    uint8_t required;
    uint8_t total;   /* at most MAX_NATIVE_PARAMETERS, or VARIADIC_TOTAL */
    uint8_t variant; /* passed to the function, so that one can serve several rows */
} idem_signature;

enum { MAX_NATIVE_PARAMETERS = 8, VARIADIC_TOTAL = 0xFF };

/* args has self, if any, and then exactly `total` entries, NULL where an argument was left out. */
#define NATIVE(function) \
    idem_value function(idem_vm *vm UNUSED, const idem_value *args UNUSED, int variant UNUSED)

/* The calling convention of the whole runtime: args has `count` positional arguments, self included, then
 * one value for each name in the tuple `keywords`, which is NULL if there are none. */
#define VARIADIC(function) \
    idem_value function(idem_vm *vm UNUSED, const idem_value *args UNUSED, size_t count UNUSED, \
                        idem_value keywords UNUSED)

/* A property is a NATIVE function. args[0] is self; args[1] is NULL to get, UNBOUND to delete, or the value
 * to set. Only a writable one is asked to set or delete, and then returns NONE. */

typedef struct {
    idem_object head;
    idem_value name; /* NULL ends a table */
    union {
        NATIVE((*fixed));
        VARIADIC((*variadic));
        idem_value constant;
    };
    const idem_type *owner; /* self has been checked to be an instance of it; NULL for a function */
    idem_signature signature;
} idem_member;

enum { PROPERTY_WRITABLE = FLAG_OWN_1, VARIADIC_TAKES_KEYWORDS = FLAG_OWN_1 };

#define MEMBER_ROW(kind, symbol, field, target, type, ...) \
    { \
        .head = STATIC_HEAD(kind), .name = VALUE(&symbol), .field = (target), .owner = (type), \
        .signature = { \
            __VA_ARGS__ \
        } \
    }

/* After `least` and `most` may come `.keywords = "..."` and `.variant = n`. FUNCTION in a type's table is a
 * static method. */
#define FUNCTION(name, function, least, ...) \
    MEMBER_ROW(KIND_NATIVE_FUNCTION, idem_name_##name, fixed, function, NULL, .required = (least), \
               __VA_ARGS__)
#define METHOD(type, name, function, least, ...) \
    MEMBER_ROW(KIND_NATIVE_METHOD, idem_name_##name, fixed, function, type, .required = (least), __VA_ARGS__)
#define CLASS_METHOD(type, name, function, least, ...) \
    MEMBER_ROW(KIND_NATIVE_CLASS_METHOD, idem_name_##name, fixed, function, type, .required = (least), \
               __VA_ARGS__)

/* `options` is 0 or VARIADIC_TAKES_KEYWORDS. */
#define VARIADIC_FUNCTION(name, function, least, options) \
    MEMBER_ROW(KIND_NATIVE_FUNCTION | (options), idem_name_##name, variadic, function, NULL, \
               .required = (least), VARIADIC_TOTAL)
#define VARIADIC_METHOD(type, name, function, least, options) \
    MEMBER_ROW(KIND_NATIVE_METHOD | (options), idem_name_##name, variadic, function, type, \
               .required = (least), VARIADIC_TOTAL)
#define VARIADIC_CLASS_METHOD(type, name, function, least, options) \
    MEMBER_ROW(KIND_NATIVE_CLASS_METHOD | (options), idem_name_##name, variadic, function, type, \
               .required = (least), VARIADIC_TOTAL)

#define PROPERTY(type, name, function, which) \
    MEMBER_ROW(KIND_NATIVE_PROPERTY, idem_name_##name, fixed, function, type, .variant = (which))
#define WRITABLE_PROPERTY(type, name, function, which) \
    MEMBER_ROW(KIND_NATIVE_PROPERTY | PROPERTY_WRITABLE, idem_name_##name, fixed, function, type, \
               .variant = (which))

/* A property that reads a reference field of the object, giving None for NULL. */
#define FIELD(type, name, structure, field) \
    MEMBER_ROW(KIND_NATIVE_PROPERTY, idem_name_##name, fixed, idem_get_field, type, \
               .variant = offsetof(structure, field) / sizeof(idem_value))
NATIVE(idem_get_field);

#define CONSTANT(name, object) \
    MEMBER_ROW(KIND_NATIVE_CONSTANT, idem_name_##name, constant, VALUE(object), NULL, .required = 0)
#define END_OF_MEMBERS \
    { \
        .name = NULL \
    }

/* Returns the row, or a constant's value, borrowed; NULL if absent. members may be NULL. Never raises. */
idem_value idem_members_find(const idem_member *members, idem_value name);

/* Sorts a call's arguments into bound[signature->total], borrowed, NULL where left out. For constructors
 * and VARIADIC functions; `name` is for the TypeError. */
bool idem_bind_arguments(idem_vm *vm, idem_value name, const idem_signature *signature,
                         const idem_value *args, size_t count, idem_value keywords, idem_value *bound);

/* Whether that many positional arguments are right, as far as can be told without reading the names. */
static HOT_INLINE bool is_plain_call(const idem_signature *signature, size_t given)
{
    return given >= signature->required && given <= signature->total &&
           (!signature->keywords || given <= (signature->keywords[0] != '*'));
}

/* Calls a function or method row. For a method, args[0] is self, which this checks. */
idem_value idem_native_call(idem_vm *vm, idem_value row, const idem_value *args, size_t count,
                            idem_value keywords);

#endif
