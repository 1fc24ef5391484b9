/* The hyperbolic, error and gamma functions, on wide floats. */
#include "modules/math_parts.h"

#if IDEM_FULL

enum { ERF_SERIES_TERMS = 28, ERF_FRACTION_TERMS = 56, STIRLING_FROM_BITS = 5 };

/* Clears the sign and returns it. */
static bool take_sign(idem_wide *x)
{
    bool negative = x->negative;
    x->negative = false;
    return negative;
}

/* x = x / (x + addend) */
static void divide_by_shifted(idem_wide *x, int32_t addend)
{
    idem_wide divisor = *x;
    idem_wide_add_int(&divisor, addend);
    idem_wide_divide(x, &divisor);
}

static void divide_into(idem_wide *x, const idem_wide *dividend)
{
    idem_wide divisor = *x;
    *x = *dividend;
    idem_wide_divide(x, &divisor);
}

static void invert(idem_wide *x)
{
    static const idem_wide one = { UINT64_C(1) << 63, 1, false };
    divide_into(x, &one);
}

bool idem_wide_sinh(idem_wide *x)
{
    bool negative = take_sign(x);
    idem_wide_expm1(x);
    idem_wide other = *x;
    divide_by_shifted(&other, 1);
    idem_wide_add(x, &other);
    x->exponent--;
    x->negative = negative;
    return true;
}

bool idem_wide_cosh(idem_wide *x)
{
    idem_wide_exp(x);
    idem_wide other = *x;
    invert(&other);
    idem_wide_add(x, &other);
    x->exponent--;
    return true;
}

bool idem_wide_tanh(idem_wide *x)
{
    bool negative = take_sign(x);
    x->exponent++;
    idem_wide_expm1(x);
    divide_by_shifted(x, 2);
    x->negative = negative;
    return true;
}

/* acosh(1 + x) = log1p(x + sqrt(x * (x + 2))) */
static void acosh_above_one(idem_wide *x)
{
    idem_wide root = *x;
    idem_wide_add_int(&root, 2);
    idem_wide_multiply(&root, x);
    idem_wide_sqrt(&root);
    idem_wide_add(x, &root);
    idem_wide_log1p(x);
}

bool idem_wide_acosh(idem_wide *x)
{
    idem_wide_add_int(x, -1);
    if (x->negative)
        return false;
    acosh_above_one(x);
    return true;
}

/* asinh(x) = acosh(1 + 2 * x**2) / 2 */
bool idem_wide_asinh(idem_wide *x)
{
    bool negative = x->negative;
    idem_wide_multiply(x, x);
    x->exponent++;
    acosh_above_one(x);
    x->exponent--;
    x->negative = negative;
    return true;
}

/* atanh(x) = log1p(2 * x / (1 - x)) / 2 */
bool idem_wide_atanh(idem_wide *x)
{
    if (x->exponent > 0)
        return false;
    bool negative = take_sign(x);
    divide_by_shifted(x, -1);
    x->negative = false;
    x->exponent++;
    idem_wide_log1p(x);
    x->exponent--;
    x->negative = negative;
    return true;
}

/* With t = 2 * x**2, erf needs the series 1 + t/3 * (1 + t/5 * (...)), and erfc the continued fraction
 * 1 / (t + 1 - 1*2 / (t + 5 - 3*4 / (...))). Either is built from its far end, dividing only once. */
static void error_function_factor(idem_wide *result, const idem_wide *t, bool by_series)
{
    idem_wide divisor;
    idem_wide_set(result, 0, 0);
    idem_wide_set(&divisor, 1, 0);
    for (int32_t k = by_series ? ERF_SERIES_TERMS : ERF_FRACTION_TERMS; k > 0; k--) {
        if (by_series) {
            idem_wide_multiply_int(&divisor, 2 * k + 1);
            idem_wide_multiply(result, t);
            idem_wide_add(result, &divisor);
        } else {
            idem_wide next = *t;
            idem_wide_add_int(&next, 4 * k - 3);
            idem_wide_multiply(&next, &divisor);
            idem_wide_multiply_int(result, 2 * k * (1 - 2 * k));
            idem_wide_add(&next, result);
            *result = divisor;
            divisor = next;
        }
    }
    idem_wide_divide(result, &divisor);
}

static bool error_function(idem_wide *x, bool complementary)
{
    static const idem_wide crossover = { UINT64_C(3) << 62, 1, false }; /* 1.5 */
    static const idem_wide two_over_root_pi = { UINT64_C(0x906EBA8214DB688D), 1, false };
    bool by_series = idem_wide_exceeds(&crossover, x), negative = x->negative;
    if (x->exponent > 6)
        x->exponent = 6; /* erfc is already zero */
    idem_wide square = *x, factor;
    idem_wide_multiply(&square, x);
    square.exponent++;
    error_function_factor(&factor, &square, by_series);
    square.exponent--;
    square.negative = true;
    idem_wide_exp(&square);
    idem_wide_multiply(x, &square);
    idem_wide_multiply(x, &factor);
    idem_wide_multiply(x, &two_over_root_pi);
    /* That is erf(x) by the series, and otherwise erfc(|x|) with the sign of x. */
    if (by_series == complementary) {
        x->negative = !negative;
        idem_wide_add_int(x, negative && !complementary ? -1 : 1);
    } else if (complementary && negative) {
        idem_wide_add_int(x, 2);
    }
    return true;
}

bool idem_wide_erf(idem_wide *x)
{
    return error_function(x, false);
}

bool idem_wide_erfc(idem_wide *x)
{
    return error_function(x, true);
}

/* Stirling's series for the logarithm of gamma(x), for x from 16 up. */
static void stirling(idem_wide *x)
{
    enum { DENOMINATOR = 2162160 };
    static const int32_t numerators[] = {
        13860, -4146, 1820, -1287, 1716, -6006, 180180
    };                                                                             /* the last term first */
    static const idem_wide constant = { UINT64_C(0xD67F1C864BEB4A69), -1, false }; /* (log(2 * pi) - 1) / 2 */
    idem_wide inverse = *x, sum, result = *x;
    invert(&inverse);
    idem_wide_set(&sum, 0, 0);
    for (size_t i = 0; i < COUNT_OF(numerators); i++) {
        if (i > 0)
            idem_wide_multiply(&sum, &inverse);
        idem_wide_add_int(&sum, numerators[i]);
        idem_wide_multiply(&sum, &inverse);
    }
    idem_wide_set(&inverse, DENOMINATOR, 0);
    idem_wide_divide(&sum, &inverse);
    idem_wide_add(&sum, &constant);
    /* The rest is (x - 1/2) * (log(x) - 1). */
    idem_wide_log(&result);
    idem_wide_add_int(&result, -1);
    x->exponent++;
    idem_wide_add_int(x, -1);
    x->exponent--;
    idem_wide_multiply(x, &result);
    idem_wide_add(x, &sum);
}

/* Makes x the logarithm of gamma(x) * divisor, and returns false at a pole. */
static bool gamma_parts(idem_wide *x, idem_wide *divisor)
{
    idem_wide sine = *x;
    bool reflected = x->negative;
    if (reflected || wide_is_zero(x)) { /* gamma(x) = pi / (sin(pi * x) * gamma(1 - x)) */
        idem_wide_sin_pi(&sine);
        if (wide_is_zero(&sine))
            return false;
        x->negative = false;
        idem_wide_add_int(x, 1);
    }
    for (idem_wide_set(divisor, 1, 0); x->exponent < STIRLING_FROM_BITS; idem_wide_add_int(x, 1))
        idem_wide_multiply(divisor, x);
    stirling(x);
    if (reflected) {
        x->negative = true;
        idem_wide_multiply(divisor, &idem_wide_half_pi);
        divide_into(divisor, &sine);
        divisor->exponent--;
    }
    return true;
}

bool idem_wide_gamma(idem_wide *x)
{
    idem_wide divisor;
    if (!gamma_parts(x, &divisor))
        return false;
    idem_wide_exp(x);
    idem_wide_divide(x, &divisor);
    return true;
}

bool idem_wide_lgamma(idem_wide *x)
{
    idem_wide divisor;
    bool is_one_or_two = !x->negative && x->mantissa << 1 == 0 && (x->exponent == 1 || x->exponent == 2);
    if (is_one_or_two || wide_is_infinite(x)) {
        idem_wide_set(x, !is_one_or_two, WIDE_INFINITE_EXPONENT);
        return true;
    }
    if (!gamma_parts(x, &divisor))
        return false;
    divisor.negative = false;
    idem_wide_log(&divisor);
    idem_wide_subtract_from(&divisor, x);
    *x = divisor;
    return true;
}

#endif
