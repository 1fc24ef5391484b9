/* float and complex. */
#ifndef IDEM_OBJECT_NUMBERS_FLOAT_H
#define IDEM_OBJECT_NUMBERS_FLOAT_H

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

/* A finite double is an integer of at most DOUBLE_PRECISION bits times a power of two from
 * DOUBLE_MIN_EXPONENT up, and is less than 2**DOUBLE_MAX_EXPONENT. */
enum { DOUBLE_PRECISION = 53, DOUBLE_MIN_EXPONENT = -1074, DOUBLE_MAX_EXPONENT = 1024 };
#define DOUBLE_INFINITY_BITS UINT64_C(0x7FF0000000000000)

typedef union {
    double value;
    uint64_t bits;
} idem_double_bits;

static ALWAYS_INLINE uint64_t bits_of_double(double value)
{
    return (idem_double_bits){ .value = value }.bits;
}

static ALWAYS_INLINE double double_from_bits(uint64_t bits)
{
    return (idem_double_bits){ .bits = bits }.value;
}

/* Without a floating-point unit, these are far cheaper than the comparisons behind the macros of math.h. */
static ALWAYS_INLINE bool is_finite(double value)
{
    return (uint32_t)(bits_of_double(value) >> 32) << 1 < (uint32_t)(DOUBLE_INFINITY_BITS >> 31);
}

static inline bool is_infinite(double value)
{
    return bits_of_double(value) << 1 == DOUBLE_INFINITY_BITS << 1;
}

static inline bool is_nan(double value)
{
    return bits_of_double(value) << 1 > DOUBLE_INFINITY_BITS << 1;
}

static inline bool is_zero(double value)
{
    return bits_of_double(value) << 1 == 0;
}

static ALWAYS_INLINE bool has_sign_bit(double value)
{
    return bits_of_double(value) >> 63;
}

idem_value idem_float_new(idem_vm *vm, double value);
/* As float(text), correctly rounded; also reads literals. */
idem_value idem_float_parse(idem_vm *vm, const char *text, size_t size);
/* Accepts a float, or anything with __float__ or __index__. */
bool idem_to_double(idem_vm *vm, idem_value value, double *result);
/* The same, as a float. */
idem_value idem_float_from_number(idem_vm *vm, idem_value number);
idem_value idem_float_binary(idem_vm *vm, idem_value left, idem_value right, idem_binary_op op);

idem_value idem_complex_new(idem_vm *vm, double real, double imaginary);

#endif
