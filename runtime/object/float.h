/* float and complex. */
#ifndef IDEM_OBJECT_FLOAT_H
#define IDEM_OBJECT_FLOAT_H

#include "core/type.h"

typedef struct {
    idem_object head;
    double value;
} idem_float;

/* A KIND_OTHER; only in the full profile. */
typedef struct {
    idem_typed typed;
    double real, imaginary;
} idem_complex;

static ALWAYS_INLINE double float_value(idem_value value)
{
    return ((const idem_float *)value)->value;
}

idem_value idem_float_new(idem_vm *vm, double value);
/* As float(text), correctly rounded; also reads literals. */
idem_value idem_float_parse(idem_vm *vm, const char *text, size_t size);
/* Accepts a float, or anything with __float__ or __index__. */
bool idem_to_double(idem_vm *vm, idem_value value, double *result);
idem_value idem_float_binary(idem_vm *vm, idem_value left, idem_value right, idem_binary_op op);

idem_value idem_complex_new(idem_vm *vm, double real, double imaginary);

#endif
