/* Floating point with a 64-bit mantissa, in integer arithmetic, and the elementary functions built on it.
 *
 * They replace libm at a fifth of its size, and give the same results on every target. The eleven spare bits
 * make nearly every result the correctly rounded one, as those of a desktop's library are. */
#ifndef IDEM_OBJECT_NUMBERS_NUMBER_WIDE_H
#define IDEM_OBJECT_NUMBERS_NUMBER_WIDE_H

#include "object/numbers/float.h"

/* mantissa * 2**(exponent - 64). The mantissa's top bit is set, unless the number is zero. There is no NaN,
 * and an infinity is only a number so large that no calculation brings it back into range. */
typedef struct {
    uint64_t mantissa;
    int32_t exponent;
    bool negative;
} idem_wide;

enum { WIDE_BITS = 64, WIDE_INFINITE_EXPONENT = 1 << 24, WIDE_ZERO_EXPONENT = -(1 << 25) };

static ALWAYS_INLINE bool wide_is_zero(const idem_wide *x)
{
    return (uint32_t)(x->mantissa >> 32) == 0;
}

static ALWAYS_INLINE bool wide_is_infinite(const idem_wide *x)
{
    return x->exponent > WIDE_INFINITE_EXPONENT / 4;
}

/* A NaN loads as an infinity. */
void idem_wide_load(idem_wide *x, double value);
/* x = integer * 2**twos */
void idem_wide_set(idem_wide *x, int32_t integer, int32_t twos);
double idem_wide_value(const idem_wide *x);
void idem_wide_normalise(idem_wide *x);
/* Whether x has the larger magnitude. */
bool idem_wide_exceeds(const idem_wide *x, const idem_wide *y);

/* These change x, which y may be. Rounding is to odd, so one step and idem_wide_value round correctly. */
void idem_wide_add(idem_wide *x, const idem_wide *y);
void idem_wide_add_int(idem_wide *x, int32_t integer);
void idem_wide_subtract_from(idem_wide *x, const idem_wide *y);
void idem_wide_multiply(idem_wide *x, const idem_wide *y);
void idem_wide_multiply_int(idem_wide *x, int32_t integer);
void idem_wide_divide(idem_wide *x, const idem_wide *y); /* y is not zero */
/* Takes the nearest integer from x, and returns its low 32 bits. */
int32_t idem_wide_take_whole(idem_wide *x);
/* The sum of coefficients[k * stride] * x**k for k < count, which is less than 2. |x| is less than 1, and
 * the coefficients are in units of 2**-63. */
void idem_wide_series(idem_wide *x, const uint64_t *coefficients, size_t stride, size_t count);

/* A function replaces x with its result, or returns false if x is outside its domain. */
typedef bool idem_wide_function(idem_wide *x);
idem_wide_function idem_wide_sqrt, idem_wide_exp, idem_wide_exp2, idem_wide_expm1, idem_wide_log,
    idem_wide_log2, idem_wide_log10, idem_wide_log1p, idem_wide_sin, idem_wide_cos, idem_wide_tan,
    idem_wide_asin, idem_wide_acos, idem_wide_atan, idem_wide_cbrt;
/* x = sin(x * pi) */
void idem_wide_sin_pi(idem_wide *x);
extern const idem_wide idem_wide_half_pi;

/* These are as C's functions. The first gives a NaN for a NaN and outside the domain. In the tiny
 * profile, so does pow, unless the exponent is 0.5 or a whole number between -1024 and 1024. */
double idem_double_apply(idem_wide_function *function, double value);
double idem_double_pow(double base, double exponent);
double idem_double_atan2(double y, double x);
double idem_double_fmod(double dividend, double divisor);
double idem_double_ldexp(double value, int32_t exponent);
double idem_double_floor(double value);

/* Adds a square to a sum, for a length that cannot overflow on the way. */
void idem_wide_add_square(idem_wide *sum, double value);

#endif
