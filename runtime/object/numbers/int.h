/* int and bool. An int that fits 32 bits is always a KIND_INT, and one in -5..256 is always the static one.
 */
#ifndef IDEM_OBJECT_NUMBERS_INT_H
#define IDEM_OBJECT_NUMBERS_INT_H

#include "core/type.h"

typedef struct {
    idem_object head;
    int32_t value;
} idem_int;

typedef struct {
    idem_object head;
    uint32_t count;    /* the last digit is not zero */
    uint32_t digits[]; /* the magnitude, least significant first */
} idem_big_int;

enum { BIG_INT_NEGATIVE = FLAG_OWN_1, SMALL_INT_MIN = -5, SMALL_INT_MAX = 256 };

extern const idem_int idem_small_ints[SMALL_INT_MAX - SMALL_INT_MIN + 1], idem_bools[2];
#define SMALL_INT(n) VALUE(&idem_small_ints[(n)-SMALL_INT_MIN])
#define FALSE_VALUE VALUE(&idem_bools[0])
#define TRUE_VALUE VALUE(&idem_bools[1])

static ALWAYS_INLINE idem_value bool_value(bool truth)
{
    return truth ? TRUE_VALUE : FALSE_VALUE;
}

/* True for bool and for subclasses too. */
static ALWAYS_INLINE bool is_int(idem_value value)
{
    return kind_of(value) >= KIND_BOOL && kind_of(value) <= KIND_BIG_INT;
}

/* Of a KIND_INT or KIND_BOOL. */
static ALWAYS_INLINE int32_t int_value(idem_value value)
{
    return ((const idem_int *)value)->value;
}

idem_value idem_int_new(idem_vm *vm, int32_t value);
idem_value idem_int_from_i64(idem_vm *vm, int64_t value);
idem_value idem_int_from_u64(idem_vm *vm, uint64_t value);
idem_value idem_int_from_magnitude(idem_vm *vm, bool negative, uint64_t magnitude);
idem_value idem_int_from_double(idem_vm *vm, double value);
/* As int(text, base); also reads literals, given base 0. */
idem_value idem_int_parse(idem_vm *vm, const char *text, size_t size, int base);

/* These take an int and never raise. idem_int_fits_i64 stores only if it returns true. */
bool idem_int_fits_i64(idem_value integer, int64_t *result);
uint64_t idem_int_low_bits(idem_value integer); /* in two's complement */
int idem_int_sign(idem_value integer);
size_t idem_int_bit_length(idem_value integer);
/* -1, 0 or 1. If it is stopped, 0 with the exception set. */
int idem_int_order(idem_vm *vm, idem_value left, idem_value right);

/* These accept anything with __index__. Out of range, the first raises OverflowError; the second clamps. */
bool idem_to_int32(idem_vm *vm, idem_value value, int32_t *result);
bool idem_to_clamped(idem_vm *vm, idem_value value, int32_t *result);
bool idem_to_int64(idem_vm *vm, idem_value value, int64_t *result);
/* operator.index: returns an exact int. */
idem_value idem_to_index(idem_vm *vm, idem_value value);

idem_value idem_int_binary(idem_vm *vm, idem_value left, idem_value right, idem_binary_op op);
/* The same for chains of steps: takes both ints, and fails if either is NULL. */
idem_value idem_int_apply(idem_vm *vm, idem_value left, idem_binary_op op, idem_value right);
idem_value idem_int_unary(idem_vm *vm, idem_value integer, idem_unary_op op);
idem_value idem_int_compare(idem_vm *vm, idem_value integer, idem_value other, idem_compare_op op);
int32_t idem_int_hash(idem_vm *vm, idem_value integer);
/* Writes the sign, then prefix, then the digits. The base is 2, 8, 10 or 16. */
void idem_write_int(idem_writer *out, idem_value integer, unsigned base, const char *prefix);

/* The built-in functions. idem_builtin_radix is bin, oct and hex, with the base as its variant. */
NATIVE(idem_builtin_pow);
NATIVE(idem_builtin_round);
NATIVE(idem_builtin_radix);

#endif
