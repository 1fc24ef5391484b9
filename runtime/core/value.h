/* Values: every one is a pointer to an object that starts with one header word.
 *
 *   bit 31: immortal | bits 30-12: count | bits 11-6: flags | bits 5-0: kind
 *
 * A count that overflows carries into the immortal bit. Nothing may write to an immortal object: it may be
 * in flash.
 *
 * Contracts, unless a comment says otherwise: arguments are borrowed; an idem_value result is a new
 * reference, or NULL with the exception set; a bool result is false with the exception set; an int result
 * is negative with the exception set. */
#ifndef IDEM_CORE_VALUE_H
#define IDEM_CORE_VALUE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "core/profile.h"

typedef struct idem_vm idem_vm;
typedef struct idem_type idem_type;
typedef struct idem_writer idem_writer;
typedef struct idem_frame idem_frame;

/* Marks a literal that is only ever used as a format, so that the build may shorten it; see core/phrases.h.
 * One that is given straight to a parameter named `format` needs no mark. */
typedef const char *idem_format;
#define FORMAT(literal) ((idem_format)(literal))

typedef struct idem_object {
    uint32_t header;
#if UINTPTR_MAX > UINT32_MAX
    uint32_t next_dead; /* a desktop heap is too large for the count field to hold this link */
#endif
} idem_object;
typedef idem_object *idem_value;

/* Views any object, const or not, as a value. */
#define VALUE(pointer) ((idem_value)(pointer))

typedef enum {
    /* Heap blocks that are not values. */
    KIND_FREE_SINGLE,
    KIND_FREE_START,
    KIND_FREE_END,
    KIND_CACHED,
    KIND_FRAME,
    /* Objects that hold no counted reference. */
    KIND_UNBOUND,
    KIND_NONE,
    KIND_ELLIPSIS,
    KIND_NOT_IMPLEMENTED,
    KIND_BOOL,
    KIND_INT,
    KIND_BIG_INT,
    KIND_FLOAT,
    KIND_STR,
    KIND_BYTES,
    KIND_BYTEARRAY,
    KIND_NATIVE_FUNCTION, /* the rows of a member table; see core/native.h */
    KIND_NATIVE_METHOD,
    KIND_NATIVE_CLASS_METHOD,
    KIND_NATIVE_PROPERTY,
    KIND_NATIVE_CONSTANT,
    /* Containers. */
    KIND_TUPLE,
    KIND_LIST,
    KIND_DICT,
    KIND_SET,
    KIND_FROZENSET,
    KIND_SLICE,
    KIND_CELL,
    KIND_CODE,
    KIND_FUNCTION,
    KIND_BOUND_METHOD,
    KIND_MODULE,
    KIND_TYPE,
    /* Containers that start with idem_typed. The kinds before KIND_OTHER exist for the VM's fast paths. */
    KIND_INSTANCE,
    KIND_EXCEPTION,
    KIND_GENERATOR,
    KIND_RANGE,
    KIND_RANGE_ITERATOR,
    KIND_LIST_ITERATOR,
    KIND_TUPLE_ITERATOR,
    KIND_OTHER,

    KIND_FIRST_VALUE = KIND_UNBOUND,
    KIND_FIRST_CONTAINER = KIND_TUPLE,
    KIND_FIRST_TYPED = KIND_INSTANCE,
} idem_kind;

enum {
    KIND_MASK = 0x3F,
    FLAG_SUBCLASSED = 1 << 6, /* an instance of a class derived from a built-in type; see idem_prefix */
    FLAG_FINALISED = 1 << 7,  /* __del__ has run */
    FLAG_MARKED = 1 << 8,     /* reached by the collector; with the immortal bit: being destroyed */
    FLAG_WEAKLY_HELD = 1 << 9,
    FLAG_OWN_1 = 1 << 10, /* these two mean what each kind says they mean */
    FLAG_OWN_2 = 1 << 11,
    COUNT_SHIFT = 12,
    COUNT_ONE = 1 << COUNT_SHIFT,
};
#define HEADER_IMMORTAL UINT32_C(0x80000000)

/* Initialises the idem_object of a const object. */
#define STATIC_HEAD(kind_and_flags) \
    { \
        .header = HEADER_IMMORTAL | (uint32_t)(kind_and_flags) \
    }

/* The start of every object whose kind does not imply its type. Only a KIND_INSTANCE counts its type. */
typedef struct {
    idem_object head;
    const idem_type *type;
} idem_typed;

/* Lies just before an object with FLAG_SUBCLASSED. The object itself is laid out exactly as one of the
 * built-in base, type word included, so the base's C code serves it unchanged. Owns both fields. */
typedef struct {
    const idem_type *type;
    idem_value dict; /* NULL until an attribute is set */
} idem_prefix;

extern const idem_object idem_none, idem_ellipsis, idem_not_implemented;
#define NONE VALUE(&idem_none)
#define ELLIPSIS VALUE(&idem_ellipsis)
#define NOT_IMPLEMENTED VALUE(&idem_not_implemented)

/* Fills an empty VM register, so that a register can always be released. Scripts never see it. */
extern const idem_object idem_unbound;
#define UNBOUND VALUE(&idem_unbound)

static ALWAYS_INLINE idem_kind kind_of(const void *object)
{
    return (idem_kind)(((const idem_object *)object)->header & KIND_MASK);
}

/* The kind, but equal to none for a subclass instance or a finalised object. One byte load. */
static ALWAYS_INLINE unsigned exact_kind(const void *object)
{
    return (uint8_t)((const idem_object *)object)->header;
}

static ALWAYS_INLINE bool has_flag(const void *object, uint32_t flag)
{
    return (((const idem_object *)object)->header & flag) != 0;
}

static ALWAYS_INLINE bool is_immortal(const void *object)
{
    return (int32_t)((const idem_object *)object)->header < 0;
}

/* Whether exactly one reference exists, so that its holder may change the object unseen. */
static ALWAYS_INLINE bool is_solely_owned(const void *object)
{
    return ((const idem_object *)object)->header >> COUNT_SHIFT == 1;
}

/* Whether the last reference has gone. Such an object must not be handed out. */
static ALWAYS_INLINE bool is_dying(const void *object)
{
    return is_immortal(object) && has_flag(object, FLAG_MARKED);
}

static ALWAYS_INLINE idem_prefix *prefix_of(const void *object)
{
    return (idem_prefix *)object - 1;
}

/* Frees an object whose last reference has gone. May run __del__; keeps a pending exception as it is. */
void idem_destroy(idem_vm *vm, idem_value object);

/* The inline forms are for the hottest paths only, and do not accept NULL. */
static ALWAYS_INLINE idem_value retain_inline(const void *object)
{
    idem_value value = VALUE(object);
    if (!is_immortal(value))
        value->header += COUNT_ONE;
    return value;
}

static ALWAYS_INLINE void release_inline(idem_vm *vm, const void *object)
{
    idem_value value = VALUE(object);
    int32_t header = (int32_t)value->header;
    if (header < 0)
        return;
    if (header >= 2 * COUNT_ONE)
        value->header = (uint32_t)header - COUNT_ONE;
    else
        idem_destroy(vm, value);
}

/* The same, but quicker for an object that others probably hold too, and slower for an immortal one. */
static ALWAYS_INLINE void release_shared(idem_vm *vm, const void *object)
{
    idem_value value = VALUE(object);
    int32_t header = (int32_t)value->header;
    if (LIKELY(header >= 2 * COUNT_ONE))
        value->header = (uint32_t)header - COUNT_ONE;
    else if (header >= 0)
        idem_destroy(vm, value);
}

/* Both accept NULL. idem_retain returns its argument. A release can run any Python code, so make your
 * data consistent first. */
idem_value idem_retain(const void *object);
void idem_release(idem_vm *vm, const void *object);

/* Takes value, which may be NULL, stores it, and then releases what the slot held. */
void idem_replace(idem_vm *vm, idem_value *slot, idem_value value);
/* idem_release for a paused instance, whose heap must stay as it is. If that was the last reference, the
 * object waits in the session for idem_release_dropped, which is called outside any release. */
void idem_release_later(idem_vm *vm, idem_value object);
void idem_release_dropped(idem_vm *vm);
void idem_release_all(idem_vm *vm, const idem_value *values, size_t count);

#endif
