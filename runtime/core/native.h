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
    uint8_t total; /* at most MAX_NATIVE_PARAMETERS, or VARIADIC_TOTAL */
} idem_signature;

enum { MAX_NATIVE_PARAMETERS = 8, VARIADIC_TOTAL = 0x7F };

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
    const idem_type *owner;
    const char *keywords;
} idem_keyword_method;

/* There are over a thousand rows, so each is kept to four words. */
typedef struct {
    union {
        idem_object head;
        /* An immortal object has no use for its count, so the numbers are kept there. */
        struct {
            uint32_t kind_and_flags : COUNT_SHIFT;
            uint32_t required : 4, total : 7; /* as in idem_signature */
            uint32_t variant : 8;             /* passed to the function, so that one can serve several rows */
            uint32_t immortal : 1;
        };
    };
    idem_value name; /* NULL ends a table */
    union {
        NATIVE((*fixed));
        VARIADIC((*variadic));
        idem_value constant;
    };
    /* Read these through member_owner and member_keywords. */
    union {
        const char *keywords;            /* of a KIND_NATIVE_FUNCTION */
        const idem_keyword_method *both; /* with METHOD_HAS_KEYWORDS */
        const idem_type *owner;          /* of any other row */
    };
} idem_member;

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a row's bit-fields must start at bit 0");

enum {
    PROPERTY_WRITABLE = FLAG_OWN_1,
    VARIADIC_TAKES_KEYWORDS = FLAG_OWN_1,
    METHOD_HAS_KEYWORDS = FLAG_OWN_2
};

/* The type that self is checked to be an instance of; NULL for a function. */
static HOT_INLINE const idem_type *member_owner(const idem_member *row)
{
    return kind_of(row) == KIND_NATIVE_FUNCTION ? NULL
           : has_flag(row, METHOD_HAS_KEYWORDS) ? row->both->owner
                                                : row->owner;
}

/* As in idem_signature. */
static HOT_INLINE const char *member_keywords(const idem_member *row)
{
    return kind_of(row) == KIND_NATIVE_FUNCTION ? row->keywords
           : has_flag(row, METHOD_HAS_KEYWORDS) ? row->both->keywords
                                                : NULL;
}

#define MEMBER_ROW(kind, symbol, ...) \
    { \
        .kind_and_flags = (kind), .immortal = 1, .name = VALUE(&symbol), __VA_ARGS__ \
    }

/* After `least` comes the most arguments, and then perhaps `.variant = n`; for a FUNCTION, also
 * `.keywords = "..."`. FUNCTION in a type's table is a static method. */
#define FUNCTION(name, function, least, ...) \
    MEMBER_ROW(KIND_NATIVE_FUNCTION, idem_name_##name, .fixed = (function), .required = (least), \
               .total = __VA_ARGS__)
#define METHOD(type, name, function, least, ...) \
    MEMBER_ROW(KIND_NATIVE_METHOD, idem_name_##name, .fixed = (function), .owner = (type), \
               .required = (least), .total = __VA_ARGS__)
#define CLASS_METHOD(type, name, function, least, ...) \
    MEMBER_ROW(KIND_NATIVE_CLASS_METHOD, idem_name_##name, .fixed = (function), .owner = (type), \
               .required = (least), .total = __VA_ARGS__)

#define KEYWORD_ROW(kind, type, symbol, function, names, least, ...) \
    MEMBER_ROW((kind) | METHOD_HAS_KEYWORDS, symbol, .fixed = (function), \
               .both = &(const idem_keyword_method){ type, names }, .required = (least), \
               .total = __VA_ARGS__)
#define KEYWORD_METHOD(type, name, ...) KEYWORD_ROW(KIND_NATIVE_METHOD, type, idem_name_##name, __VA_ARGS__)
#define KEYWORD_CLASS_METHOD(type, name, ...) \
    KEYWORD_ROW(KIND_NATIVE_CLASS_METHOD, type, idem_name_##name, __VA_ARGS__)

/* `options` is 0 or VARIADIC_TAKES_KEYWORDS. */
#define VARIADIC_MEMBER(kind, type, symbol, function, least) \
    MEMBER_ROW(kind, symbol, .variadic = (function), .owner = (type), .required = (least), \
               .total = VARIADIC_TOTAL)
#define VARIADIC_FUNCTION(name, function, least, options) \
    VARIADIC_MEMBER(KIND_NATIVE_FUNCTION | (options), NULL, idem_name_##name, function, least)
#define VARIADIC_METHOD(type, name, function, least, options) \
    VARIADIC_MEMBER(KIND_NATIVE_METHOD | (options), type, idem_name_##name, function, least)
#define VARIADIC_CLASS_METHOD(type, name, function, least, options) \
    VARIADIC_MEMBER(KIND_NATIVE_CLASS_METHOD | (options), type, idem_name_##name, function, least)

#define PROPERTY_ROW(options, type, symbol, function, which) \
    MEMBER_ROW(KIND_NATIVE_PROPERTY | (options), symbol, .fixed = (function), .owner = (type), \
               .variant = (which))
#define PROPERTY(type, name, function, which) PROPERTY_ROW(0, type, idem_name_##name, function, which)
#define WRITABLE_PROPERTY(type, name, function, which) \
    PROPERTY_ROW(PROPERTY_WRITABLE, type, idem_name_##name, function, which)

/* A property that reads a reference field of the object, giving None for NULL. */
#define FIELD(type, name, structure, field) \
    PROPERTY_ROW(0, type, idem_name_##name, idem_get_field, offsetof(structure, field) / sizeof(idem_value))
NATIVE(idem_get_field);

#define CONSTANT(name, object) MEMBER_ROW(KIND_NATIVE_CONSTANT, idem_name_##name, .constant = VALUE(object))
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

/* Returns its first argument. */
NATIVE(idem_return_self);

#endif
