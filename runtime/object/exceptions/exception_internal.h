/* What the files that implement exceptions and tracebacks share. */
#ifndef IDEM_OBJECT_EXCEPTIONS_EXCEPTION_INTERNAL_H
#define IDEM_OBJECT_EXCEPTIONS_EXCEPTION_INTERNAL_H

#include "object/exceptions/exception.h"
#include "object/functions/code.h"

/* These files define the functions that the tiny profile's macros stand in for. */
#undef idem_raise
#undef idem_raise_type_error
#undef idem_raise_value_error

/* The outermost call comes first. A traceback keeps no variables alive. */
typedef struct idem_traceback {
    idem_typed typed;
    struct idem_traceback *next;
    const idem_code *code;
    uint32_t offset; /* in the bytecode */
    uint32_t calls;  /* how many nested calls stopped at this same place; at least 1 */
} idem_traceback;

extern const idem_type idem_traceback_type;

static inline idem_exception *as_exception(idem_value value)
{
    return (idem_exception *)value;
}

extern const idem_member idem_base_exception_members[], idem_exception_group_members[];

/* A property whose variant is an idem_exception_field. */
NATIVE(idem_exception_field_property);

/* The `str` slot. */
void idem_exception_write(idem_writer *out, idem_value self);

/* The type that OSError(number, ...) makes. */
const idem_type *idem_os_error_type(idem_value number);

CONSTRUCTOR(idem_exception_group_construct);

/* The tuple of a group's exceptions, borrowed; NULL if the value is not a group. */
#if IDEM_FULL
idem_value idem_exception_group_items(idem_vm *vm, idem_value value);
#endif

#endif
