/* Arithmetic on strings of 32-bit digits, under large ints and exact float conversion. */
#ifndef IDEM_OBJECT_NUMBERS_BIG_INT_H
#define IDEM_OBJECT_NUMBERS_BIG_INT_H

#include "core/state.h"
#include "object/numbers/int.h"

/* With no more digits than this, the sum of two bit positions fits an int32_t. */
enum { DIGIT_BITS = 32, MAX_DIGITS = 1 << 24 };

/* A number as sign and magnitude: either a read-only view of an int, or a workspace that is changed in place
 * and must be finished or freed. A workspace never grows, and its digits from `count` up are zero. */
typedef struct {
    idem_vm *vm; /* lets an abort cut a long pass short, which spoils the number; a view may have none */
    uint32_t *digits;
    size_t count; /* the last digit is not zero */
    bool negative;
    bool inexact;    /* a shift or a division has dropped something other than zeros */
    uint32_t single; /* holds the digit of a viewed 32-bit int, so a view must not be moved */
} idem_digits;

static ALWAYS_INLINE size_t big_int_size(size_t count)
{
    return sizeof(idem_big_int) + count * sizeof(uint32_t);
}

/* For the condition of a pass that is at this digit. Finishing raises the abort that makes it false. */
static ALWAYS_INLINE bool passes_on(const idem_digits *number, size_t index)
{
    return (IDEM_FULL && (index + 1) % STEPS_PER_RUN) || !number->vm || idem_carry_on_at(number->vm, index);
}

void idem_digits_view(idem_digits *view, idem_value integer);
/* These make a workspace, holding zero or an int. */
bool idem_digits_new(idem_vm *vm, idem_digits *number, size_t capacity);
bool idem_digits_copy(idem_vm *vm, idem_digits *number, idem_value integer, size_t spare_digits);
/* These end one. Finishing accepts leading zeros. */
void idem_digits_free(idem_vm *vm, idem_digits *number);
idem_value idem_digits_finish(idem_vm *vm, idem_digits *number);

void idem_digits_trim(idem_digits *number);
int32_t idem_digits_bit_length(const idem_digits *number);
/* The 32 bits of the magnitude from a position up. The position may be negative. */
uint32_t idem_digits_bits_at(const idem_digits *number, int32_t position);
bool idem_digits_has_bits_below(const idem_digits *number, int32_t position);
/* The double nearest to number * 2**exponent, or an infinity. An inexact number needs 54 bits or more. */
double idem_digits_to_double(const idem_digits *number, int32_t exponent);

/* These change the magnitude, which must have room. A positive shift is to the left. */
void idem_digits_multiply_add(idem_digits *number, uint32_t factor, uint32_t addend);
uint32_t idem_digits_divide_small(idem_digits *number, uint32_t divisor); /* returns the remainder */
void idem_digits_shift(idem_digits *number, int32_t bits);
/* Turns the first `count` digits to or from two's complement, if the number is negative. */
void idem_digits_complement(idem_digits *number, size_t count);

/* Writes the magnitude in decimal, nothing for zero, and uses it up. */
void idem_digits_write_decimal(idem_writer *out, idem_digits *number);

/* Any operator but ** and @, on ints of any size. A divisor is not zero and a shift is not negative. */
idem_value idem_big_int_binary(idem_vm *vm, idem_value left, idem_value right, idem_binary_op op);

#endif
