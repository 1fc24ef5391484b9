/* The arithmetic of wide floats. */
#include "object/numbers/number_wide.h"

#include <math.h>

#include "object/numbers/big_int.h"
#include "object/numbers/number.h"

#define TOP_BIT (UINT64_C(1) << 63)

void idem_wide_normalise(idem_wide *x)
{
    if (x->mantissa == 0) {
        x->exponent = WIDE_ZERO_EXPONENT;
    } else {
        int zeros = __builtin_clzll(x->mantissa);
        x->mantissa <<= zeros;
        x->exponent -= zeros;
    }
}

void idem_wide_load(idem_wide *x, double value)
{
    x->negative = has_sign_bit(value);
    x->mantissa = idem_double_split(value, &x->exponent);
    x->exponent += is_finite(value) ? WIDE_BITS : WIDE_INFINITE_EXPONENT;
    idem_wide_normalise(x);
}

void idem_wide_set(idem_wide *x, int32_t integer, int32_t twos)
{
    x->negative = integer < 0;
    x->mantissa = (uint32_t)(integer < 0 ? -integer : integer);
    x->exponent = twos + WIDE_BITS;
    idem_wide_normalise(x);
}

double idem_wide_value(const idem_wide *x)
{
    uint32_t digits[] = { (uint32_t)x->mantissa, (uint32_t)(x->mantissa >> DIGIT_BITS) };
    idem_digits number = { .digits = digits, .count = wide_is_zero(x) ? 0 : 2, .negative = x->negative };
    return idem_digits_to_double(&number, x->exponent - WIDE_BITS);
}

bool idem_wide_exceeds(const idem_wide *x, const idem_wide *y)
{
    return x->exponent != y->exponent ? x->exponent > y->exponent : x->mantissa > y->mantissa;
}

static NOINLINE uint64_t shift_to_odd(uint64_t bits, int32_t distance)
{
    if (distance >= WIDE_BITS)
        return bits != 0;
    uint64_t kept = bits >> distance;
    return kept | (kept << distance != bits);
}

void idem_wide_add(idem_wide *x, const idem_wide *y)
{
    const idem_wide *larger = idem_wide_exceeds(y, x) ? y : x, *smaller = larger == x ? y : x;
    uint64_t addend = shift_to_odd(smaller->mantissa, larger->exponent - smaller->exponent);
    bool subtracting = x->negative != y->negative;
    *x = *larger;
    if (subtracting) {
        x->mantissa -= addend;
        idem_wide_normalise(x);
        x->negative &= !wide_is_zero(x);
    } else if ((x->mantissa += addend) < addend) {
        x->mantissa = shift_to_odd(x->mantissa, 1) | TOP_BIT;
        x->exponent++;
    }
}

void idem_wide_add_int(idem_wide *x, int32_t integer)
{
    idem_wide y;
    idem_wide_set(&y, integer, 0);
    idem_wide_add(x, &y);
}

void idem_wide_subtract_from(idem_wide *x, const idem_wide *y)
{
    x->negative = !x->negative;
    idem_wide_add(x, y);
}

/* Returns the high half of a product, and stores the next 32 bits, rounded to odd. */
static HOT_INLINE uint64_t multiply_high(uint64_t left, uint64_t right, uint32_t *below)
{
    uint64_t low = (uint64_t)(uint32_t)left * (uint32_t)right;
    uint64_t first = (left >> 32) * (uint32_t)right + (low >> 32);
    uint64_t second = (uint32_t)left * (right >> 32) + (uint32_t)first;
    *below = (uint32_t)second | ((uint32_t)low != 0);
    return (left >> 32) * (right >> 32) + (first >> 32) + (second >> 32);
}

void idem_wide_multiply(idem_wide *x, const idem_wide *y)
{
    uint32_t below;
    uint64_t product = multiply_high(x->mantissa, y->mantissa, &below);
    x->exponent += y->exponent;
    x->negative ^= y->negative;
    if (product < TOP_BIT) {
        product = product << 1 | below >> 31;
        below <<= 1;
        x->exponent = product ? x->exponent - 1 : WIDE_ZERO_EXPONENT;
    }
    x->mantissa = product | (below != 0);
}

void idem_wide_multiply_int(idem_wide *x, int32_t integer)
{
    idem_wide y;
    idem_wide_set(&y, integer, 0);
    idem_wide_multiply(x, &y);
}

/* Long division, a bit at a time. Returns the low bits of the quotient, and leaves the remainder. */
static uint64_t divide_bits(uint64_t *dividend, uint64_t divisor, int32_t steps)
{
    uint64_t rest = *dividend, quotient = 0;
    for (bool carry = false;; rest <<= 1) {
        quotient <<= 1;
        if (carry || rest >= divisor) {
            rest -= divisor;
            quotient++;
        }
        if (--steps == 0)
            break;
        carry = rest >= TOP_BIT;
    }
    *dividend = rest;
    return quotient;
}

void idem_wide_divide(idem_wide *x, const idem_wide *y)
{
    bool is_smaller = x->mantissa < y->mantissa;
    uint64_t quotient = divide_bits(&x->mantissa, y->mantissa, WIDE_BITS + is_smaller);
    x->mantissa = quotient | (x->mantissa != 0);
    x->exponent += !is_smaller - y->exponent;
    x->negative ^= y->negative;
    idem_wide_normalise(x);
}

/* Takes a multiple of y from the magnitude of x, and returns whether it was odd. Both came from doubles. */
static bool reduce(idem_wide *x, const idem_wide *y)
{
    if (x->exponent < y->exponent)
        return false;
    bool odd = divide_bits(&x->mantissa, y->mantissa, x->exponent - y->exponent + 1) & 1;
    x->exponent = y->exponent;
    idem_wide_normalise(x);
    return odd;
}

int32_t idem_wide_take_whole(idem_wide *x)
{
    if (x->exponent < 0)
        return 0;
    uint32_t whole = x->exponent == 0 || x->exponent > WIDE_BITS
                         ? 0
                         : (uint32_t)(x->mantissa >> (WIDE_BITS - x->exponent));
    uint64_t fraction = x->exponent < WIDE_BITS ? x->mantissa << x->exponent : 0;
    bool up = fraction >= TOP_BIT, negative = x->negative;
    x->mantissa = up ? -fraction : fraction;
    x->exponent = 0;
    x->negative ^= up;
    idem_wide_normalise(x);
    return (int32_t)(negative ? -(whole + up) : whole + up);
}

void idem_wide_series(idem_wide *x, const uint64_t *coefficients, size_t stride, size_t count)
{
    uint64_t step = shift_to_odd(x->mantissa, -x->exponent), sum = 0;
    while (count-- > 0) {
        uint32_t below;
        uint64_t term = multiply_high(sum, step, &below) + (below >> 31);
        sum = coefficients[count * stride] + (x->negative ? -term : term);
    }
    *x = (idem_wide){ sum, 1, false };
    idem_wide_normalise(x);
}

/* The floor of the root of a number from 2**62 up: Newton's method for 16 bits, then one step for 32. */
static uint32_t word_root(uint64_t square)
{
    uint32_t high = (uint32_t)(square >> 32), root = UINT16_MAX;
    for (uint32_t next; (next = (root + high / root) / 2) < root;)
        root = next;
    uint32_t low = ((high - root * root) << 15 | (uint32_t)square >> 17) / root;
    root = root << 16 | (low > UINT16_MAX ? UINT16_MAX : low);
    return root - ((uint64_t)root * root > square);
}

bool idem_wide_sqrt(idem_wide *x)
{
    if (wide_is_zero(x))
        return true;
    uint64_t square = shift_to_odd(x->mantissa, x->exponent & 1);
    uint32_t high = word_root(square);
    uint64_t rest = (square - (uint64_t)high * high) << 31, low = rest / high;
    low -= low >> 32;
    uint64_t left = rest - low * high;
    low -= left >> 31 == 0 && left << 33 < low * low;
    x->mantissa = (uint64_t)high << 32 | low | (rest != 0);
    x->exponent = (x->exponent + 1) >> 1;
    return !x->negative;
}

void idem_wide_add_square(idem_wide *sum, double value)
{
    idem_wide square;
    idem_wide_load(&square, value);
    idem_wide_multiply(&square, &square);
    idem_wide_add(sum, &square);
}

double idem_double_apply(idem_wide_function *function, double value)
{
    idem_wide x;
    idem_wide_load(&x, value);
    return !is_nan(value) && function(&x) ? idem_wide_value(&x) : NAN;
}

double idem_double_fmod(double dividend, double divisor)
{
    idem_wide x, y;
    idem_wide_load(&x, dividend);
    idem_wide_load(&y, divisor);
    if (wide_is_infinite(&x) || wide_is_zero(&y) || is_nan(divisor))
        return NAN;
    reduce(&x, &y);
    return idem_wide_value(&x);
}

double idem_double_ldexp(double value, int32_t exponent)
{
    enum { FAR_OUT_OF_RANGE = 4096 };
    idem_wide x;
    idem_wide_load(&x, value);
    x.exponent += exponent < -FAR_OUT_OF_RANGE  ? -FAR_OUT_OF_RANGE
                  : exponent > FAR_OUT_OF_RANGE ? FAR_OUT_OF_RANGE
                                                : exponent;
    return is_finite(value) ? idem_wide_value(&x) : value;
}

double idem_double_floor(double value)
{
    double whole = copysign(nearest_whole(fabs(value)), value);
    return whole > value ? whole + -1.0 : whole;
}
