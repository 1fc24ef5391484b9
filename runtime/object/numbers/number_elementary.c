/* Exponentials, logarithms and powers of wide floats, and the circular functions. Each reduces its argument
 * to a small range and sums a Taylor series there. */
#include <math.h>

#include "object/numbers/big_int.h"
#include "object/numbers/number_wide.h"

#define INVERSE(n) ((UINT64_C(1) << 63) / (n))

static const uint64_t inverse_factorials[] = {
    INVERSE(1),
    INVERSE(1),
    INVERSE(2),
    INVERSE(6),
    INVERSE(24),
    INVERSE(120),
    INVERSE(720),
    INVERSE(5040),
    INVERSE(40320),
    INVERSE(362880),
    INVERSE(3628800),
    INVERSE(39916800),
    INVERSE(479001600),
    INVERSE(6227020800),
    INVERSE(87178291200),
    INVERSE(1307674368000),
    INVERSE(20922789888000),
    INVERSE(355687428096000),
    INVERSE(6402373705728000),
    INVERSE(121645100408832000),
};
static const uint64_t inverse_odd_numbers[] = {
    INVERSE(1),  INVERSE(3),  INVERSE(5),  INVERSE(7),  INVERSE(9),  INVERSE(11), INVERSE(13),
    INVERSE(15), INVERSE(17), INVERSE(19), INVERSE(21), INVERSE(23), INVERSE(25),
};

static const idem_wide log_of_two = { UINT64_C(0xB17217F7D1CF79AC), 0, false };
static const idem_wide binary_log_of_e = { UINT64_C(0xB8AA3B295C17F0BC), 1, false };
const idem_wide idem_wide_half_pi = { UINT64_C(0xC90FDAA22168C235), 1, false };

enum {
    EXP_TERMS = 16,
    SINE_TERMS = 10,
    OUT_OF_RANGE_BITS = 14,        /* two to a power of more bits is zero or infinite */
    MULTIPLIED_EXPONENT_BITS = 10, /* a whole exponent of no more bits is applied by multiplying */
};

/* x times a series in x**2, or in -x**2 if it alternates. */
static void odd_series(idem_wide *x, bool alternates, const uint64_t *coefficients, size_t stride,
                       size_t count)
{
    idem_wide sum = *x;
    idem_wide_multiply(&sum, x);
    sum.negative = alternates;
    idem_wide_series(&sum, coefficients, stride, count);
    idem_wide_multiply(x, &sum);
}

/* atan or atanh, for |x| up to 0.172. */
static void inverse_tangent(idem_wide *x, bool circular)
{
    odd_series(x, circular, inverse_odd_numbers, 1, COUNT_OF(inverse_odd_numbers));
}

/* x = 2**(x + tail), less one if asked. Keeping two terms apart keeps their fractions exact; they do not
 * nearly cancel. */
static void power_of_two(idem_wide *x, idem_wide *tail, bool less_one)
{
    const idem_wide *larger = idem_wide_exceeds(tail, x) ? tail : x;
    int32_t twos;
    if (larger->exponent > OUT_OF_RANGE_BITS) {
        twos = larger->negative ? -WIDE_INFINITE_EXPONENT : WIDE_INFINITE_EXPONENT;
        idem_wide_set(x, 0, 0);
    } else {
        twos = idem_wide_take_whole(x) + idem_wide_take_whole(tail);
        idem_wide_add(x, tail);
        twos += idem_wide_take_whole(x);
        idem_wide_multiply(x, &log_of_two);
        *tail = *x;
        idem_wide_series(tail, inverse_factorials + 1, 1, EXP_TERMS);
        idem_wide_multiply(x, tail);
    }
    if (less_one && twos == 0)
        return;
    idem_wide_add_int(x, 1);
    x->exponent += twos;
    if (less_one)
        idem_wide_add_int(x, -1);
}

static bool exponential(idem_wide *x, bool less_one)
{
    /* log2(e) in two parts, of which the first is short enough to multiply a double exactly. */
    static const idem_wide head = { UINT64_C(1477) << 53, 1, false };
    idem_wide tail = { UINT64_C(0xA3B295C17F0BBBE8), -11, false };
    idem_wide_multiply(&tail, x);
    idem_wide_multiply(x, &head);
    power_of_two(x, &tail, less_one);
    return true;
}

bool idem_wide_exp(idem_wide *x)
{
    return exponential(x, false);
}

bool idem_wide_expm1(idem_wide *x)
{
    return exponential(x, true);
}

bool idem_wide_exp2(idem_wide *x)
{
    idem_wide tail;
    idem_wide_set(&tail, 0, 0);
    power_of_two(x, &tail, false);
    return true;
}

/* log(1 + x) as 2 * atanh(x / (2 + x)), for 1 + x within a factor of the root of two from one. */
static void log_near_one(idem_wide *x)
{
    idem_wide divisor = *x;
    idem_wide_add_int(&divisor, 2);
    idem_wide_divide(x, &divisor);
    inverse_tangent(x, false);
    x->exponent++;
}

/* Splits the binary logarithm of |x| into a whole number, and at most a half, which it leaves in x. */
static void split_log(idem_wide *x, idem_wide *whole)
{
    int32_t exponent = (uint32_t)(x->mantissa >> 32) < UINT32_C(0xB504F334); /* the root of a half */
    idem_wide_set(whole, x->exponent - exponent, 0);
    x->exponent = exponent;
    x->negative = false;
    idem_wide_add_int(x, -1);
    log_near_one(x);
    idem_wide_multiply(x, &binary_log_of_e);
}

bool idem_wide_log2(idem_wide *x)
{
    if (x->negative || wide_is_zero(x))
        return false;
    if (!wide_is_infinite(x)) {
        idem_wide whole;
        split_log(x, &whole);
        idem_wide_add(x, &whole);
    }
    return true;
}

static bool scaled_log(idem_wide *x, const idem_wide *factor)
{
    bool is_defined = idem_wide_log2(x);
    idem_wide_multiply(x, factor);
    return is_defined;
}

bool idem_wide_log(idem_wide *x)
{
    return scaled_log(x, &log_of_two);
}

bool idem_wide_log10(idem_wide *x)
{
    static const idem_wide decimal_log_of_two = { UINT64_C(0x9A209A84FBCFF799), -1, false };
    return scaled_log(x, &decimal_log_of_two);
}

bool idem_wide_log1p(idem_wide *x)
{
    if (x->exponent < -1) {
        log_near_one(x);
        return true;
    }
    idem_wide_add_int(x, 1);
    return idem_wide_log(x);
}

/* x = |x|**y, for x neither zero nor infinite. */
static void real_power(idem_wide *x, const idem_wide *y)
{
    idem_wide whole;
    split_log(x, &whole);
    idem_wide_multiply(x, y);
    idem_wide_multiply(&whole, y);
    power_of_two(x, &whole, false);
}

bool idem_wide_cbrt(idem_wide *x)
{
    static const idem_wide third = { UINT64_C(0xAAAAAAAAAAAAAAAB), -1, false };
    bool negative = x->negative;
    if (!wide_is_zero(x) && !wide_is_infinite(x))
        real_power(x, &third);
    x->negative = negative;
    return true;
}

static void whole_power(idem_wide *x, int32_t exponent)
{
    idem_wide factor = *x;
    idem_wide_set(x, 1, 0);
    for (int32_t left = exponent < 0 ? -exponent : exponent; left != 0; left >>= 1) {
        if (left & 1)
            idem_wide_multiply(x, &factor);
        idem_wide_multiply(&factor, &factor);
    }
    if (exponent < 0) {
        factor = *x;
        idem_wide_set(x, 1, 0);
        idem_wide_divide(x, &factor);
    }
}

double idem_double_pow(double base, double exponent)
{
    if (is_zero(exponent) || bits_of_double(base) == bits_of_double(1))
        return 1;
    idem_wide x, y, fraction;
    idem_wide_load(&x, base);
    idem_wide_load(&y, exponent);
    fraction = y;
    int32_t whole = idem_wide_take_whole(&fraction);
    bool is_whole = wide_is_zero(&fraction), negative = x.negative && is_whole && (whole & 1);
    if (is_nan(base) || is_nan(exponent))
        return NAN;
    if (wide_is_zero(&x) || wide_is_infinite(&x))
        idem_wide_set(&x, wide_is_zero(&x) == y.negative, WIDE_INFINITE_EXPONENT);
    else if (x.negative && !is_whole)
        return NAN;
    else if (is_whole && y.exponent <= MULTIPLIED_EXPONENT_BITS)
        whole_power(&x, whole);
    else if (bits_of_double(exponent) == bits_of_double(0.5))
        idem_wide_sqrt(&x);
    else if (IDEM_TINY)
        return NAN;
    else
        real_power(&x, &y);
    x.negative = negative;
    return idem_wide_value(&x);
}

/* Takes whole quarter turns from an angle in radians that came from a double, and returns how many, modulo
 * four. The bits of 2 / pi that would give whole turns are skipped, so any size costs the same. */
static int32_t take_quarter_turns(idem_wide *x)
{
    enum { WINDOW_DIGITS = 6, WINDOW_ORIGIN = 1026 };
    static const uint32_t two_over_pi[] = {
        0x1F8D5D08, 0x6BFB5FB1, 0x8A5292EA, 0x3D0739F7, 0xEBE5F17B, 0x7527BAC7, 0x9E5FEA2D, 0x4F463F66,
        0x27CB09B7, 0x6D367ECF, 0x5A0A6D1F, 0xEF2F118B, 0xDE05980F, 0x1FF897FF, 0xBDF9283B, 0x9C845F8B,
        0x835339F4, 0x3991D639, 0xB45F7E41, 0xE99C7026, 0x2EBB4484, 0xE88235F5, 0xB129A73E, 0xFE1DEB1C,
        0x09D1921C, 0x06492EEA, 0x424DD2E0, 0xB7246E3A, 0xDEBBC561, 0xFE5163AB, 0x3C439041, 0xDB629599,
        0xF534DDC0, 0xFC2757D1, 0x4E441529, 0xA2F9836E,
    };
    static const idem_digits bits = { .digits = (uint32_t *)two_over_pi, .count = COUNT_OF(two_over_pi) };
    if (x->exponent < 0)
        return 0;
    uint32_t turns[WINDOW_DIGITS] = { 0 };
    for (int half = 0; half < 2; half++) {
        uint64_t sum = 0;
        for (int i = half; i < WINDOW_DIGITS; i++) {
            uint32_t digit =
                idem_digits_bits_at(&bits, WINDOW_ORIGIN - x->exponent + (i - half) * DIGIT_BITS);
            sum = (uint64_t)digit * (uint32_t)(half ? x->mantissa >> DIGIT_BITS : x->mantissa) + turns[i] +
                  (sum >> DIGIT_BITS);
            turns[i] = (uint32_t)sum;
        }
    }
    idem_wide tail = { (uint64_t)turns[3] << DIGIT_BITS | turns[2], 2 - WIDE_BITS, x->negative };
    x->mantissa = (uint64_t)turns[5] << DIGIT_BITS | turns[4];
    x->exponent = 2; /* taking the whole part normalises it */
    int32_t quarters = idem_wide_take_whole(x);
    idem_wide_normalise(&tail);
    idem_wide_add(x, &tail);
    idem_wide_multiply(x, &idem_wide_half_pi);
    return quarters;
}

/* The sine of some quarter turns plus x, which is at most an eighth of a turn. */
static void sine_in_quadrant(idem_wide *x, int32_t quarters)
{
    if (quarters & 1) {
        idem_wide_multiply(x, x);
        x->negative = true;
        idem_wide_series(x, inverse_factorials, 2, SINE_TERMS);
    } else {
        odd_series(x, true, inverse_factorials + 1, 2, SINE_TERMS);
    }
    x->negative ^= (quarters & 2) != 0;
}

static bool shifted_sine(idem_wide *x, int32_t quarters)
{
    if (wide_is_infinite(x))
        return false;
    sine_in_quadrant(x, take_quarter_turns(x) + quarters);
    return true;
}

bool idem_wide_sin(idem_wide *x)
{
    return shifted_sine(x, 0);
}

bool idem_wide_cos(idem_wide *x)
{
    return shifted_sine(x, 1);
}

bool idem_wide_tan(idem_wide *x)
{
    idem_wide cosine = *x;
    if (!idem_wide_sin(x) || !idem_wide_cos(&cosine))
        return false;
    idem_wide_divide(x, &cosine);
    return true;
}

void idem_wide_sin_pi(idem_wide *x)
{
    x->exponent++;
    int32_t quarters = idem_wide_take_whole(x);
    idem_wide_multiply(x, &idem_wide_half_pi);
    sine_in_quadrant(x, quarters);
}

/* atan(x) for x from 0 to 1, as atan(c) + atan((x - c) / (1 + x * c)) with the nearest quarter c. */
static void angle_in_octant(idem_wide *x)
{
    static const idem_wide quarter_angles[] = {
        { UINT64_C(0xFADBAFC96406EB15), -2, false },
        { UINT64_C(0xED63382B0DDA7B45), -1, false },
        { UINT64_C(0xA4BC7D1934F70924), 0, false },
        { UINT64_C(0xC90FDAA22168C235), 0, false },
    };
    idem_wide divisor = *x;
    x->exponent += 2;
    int32_t quarters = idem_wide_take_whole(x);
    idem_wide_multiply_int(&divisor, quarters);
    idem_wide_add_int(&divisor, 4);
    idem_wide_divide(x, &divisor);
    inverse_tangent(x, true);
    if (quarters != 0)
        idem_wide_add(x, &quarter_angles[quarters - 1]);
}

/* Returns y or x, whichever it leaves the angle of the point (x, y) in. */
static const idem_wide *angle_of(idem_wide *y, idem_wide *x)
{
    bool below = y->negative, leftward = x->negative, steep = idem_wide_exceeds(y, x);
    idem_wide *angle = steep ? x : y;
    if (!wide_is_zero(angle))
        idem_wide_divide(angle, steep ? y : x);
    angle->negative = false;
    angle_in_octant(angle);
    if (steep != leftward)
        angle->negative = true;
    for (int quarters = steep ? 1 : leftward ? 2 : 0; quarters > 0; quarters--)
        idem_wide_add(angle, &idem_wide_half_pi);
    angle->negative = below;
    return angle;
}

double idem_double_atan2(double y, double x)
{
    idem_wide rise, run;
    idem_wide_load(&rise, y);
    idem_wide_load(&run, x);
    return is_nan(y) || is_nan(x) ? NAN : idem_wide_value(angle_of(&rise, &run));
}

bool idem_wide_atan(idem_wide *x)
{
    idem_wide run;
    idem_wide_set(&run, 1, 0);
    *x = *angle_of(x, &run);
    return true;
}

static bool angle_from_side(idem_wide *x, bool is_sine)
{
    idem_wide other = *x, factor = *x;
    other.negative = !other.negative;
    idem_wide_add_int(&other, 1);
    idem_wide_add_int(&factor, 1);
    idem_wide_multiply(&other, &factor);
    if (!idem_wide_sqrt(&other))
        return false;
    *x = *(is_sine ? angle_of(x, &other) : angle_of(&other, x));
    return true;
}

bool idem_wide_asin(idem_wide *x)
{
    return angle_from_side(x, true);
}

bool idem_wide_acos(idem_wide *x)
{
    return angle_from_side(x, false);
}
