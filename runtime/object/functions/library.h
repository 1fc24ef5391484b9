/* Built-ins that are written in Python. Only in the full profile.
 *
 * Packed source takes a third of the flash that C does, so what is rarely used and need not be fast lives in
 * private modules of runtime/library. Each is imported on first use, whatever scripts may import. Scripts can
 * change these modules, so C must check what they return before it relies on a type. */
#ifndef IDEM_OBJECT_FUNCTIONS_LIBRARY_H
#define IDEM_OBJECT_FUNCTIONS_LIBRARY_H

#include "core/native.h"

/* X(x) stands for runtime/library/_x.py. */
#define IDEM_LIBRARY_PARTS(X) \
    X(arrays) \
    X(exception_groups) \
    X(float_hex) \
    X(math_plain) X(math_sums) X(records) X(sys_parts) X(templates) X(translations) X(type_parameters)

#define LIBRARY_PART(part) LIBRARY_##part,
typedef enum { IDEM_LIBRARY_PARTS(LIBRARY_PART) } idem_library_part;

/* Rows with no C function. Calling one calls the part's function of the same name, self first. */
#define LIBRARY_ROW(kind, symbol, type, part) \
    MEMBER_ROW((kind) | VARIADIC_TAKES_KEYWORDS, symbol, .variadic = NULL, .owner = (type), \
               .total = VARIADIC_TOTAL, .variant = LIBRARY_##part)
#define LIBRARY_FUNCTION(name, part) LIBRARY_ROW(KIND_NATIVE_FUNCTION, idem_name_##name, NULL, part)
#define LIBRARY_METHOD(type, name, part) LIBRARY_ROW(KIND_NATIVE_METHOD, idem_name_##name, type, part)
#define LIBRARY_CLASS_METHOD(type, name, part) \
    LIBRARY_ROW(KIND_NATIVE_CLASS_METHOD, idem_name_##name, type, part)

/* Calls what the part has under the name. The convention is that of VARIADIC in core/native.h. */
idem_value idem_library_call(idem_vm *vm, idem_library_part part, idem_value name, const idem_value *args,
                             size_t count, idem_value keywords);
/* The same for one argument, or two if `second` is not NULL. */
idem_value idem_library_apply(idem_vm *vm, idem_library_part part, idem_value name, idem_value first,
                              idem_value second);

#endif
