/* The compiler's double arithmetic for ARMv6-M, where libgcc's takes 7 KB. It is IEEE 754, rounding to
 * nearest, subnormals included, except that every NaN result is the default one. A double is passed as its
 * bits, in the same registers. */
#include <stdbool.h>
#include <stdint.h>

#define SIGN (UINT64_C(1) << 63)
#define INFINITE (UINT64_C(0x7FF) << 52)
#define NOT_A_NUMBER (UINT64_C(0xFFF) << 51)

enum { FRACTION_BITS = 52, SPARE_BITS = 10, BIAS = 1023, MAX_FIELD = 0x7FF, UNORDERED = 2 };

/* mantissa * 2**(exponent - BIAS - 62). An infinity is a large number and zero a small one. */
typedef struct {
    uint64_t mantissa; /* its top bit is bit 62; its lowest is set if anything was dropped */
    int32_t exponent;
} unpacked;

enum { INFINITE_EXPONENT = 1 << 16, ZERO_EXPONENT = -(1 << 16) };

static bool is_nan(uint64_t bits)
{
    return bits << 1 > INFINITE << 1;
}

static uint64_t shift_right(uint64_t bits, int32_t distance)
{
    if (distance > 63)
        return bits != 0;
    uint64_t kept = bits >> distance;
    return kept | (kept << distance != bits);
}

static void normalise(unpacked *x)
{
    if (x->mantissa == 0) {
        x->exponent = ZERO_EXPONENT;
        return;
    }
    for (; x->mantissa >> 62 == 0; x->exponent--)
        x->mantissa <<= 1;
}

/* Returns false for a NaN. */
static bool unpack(unpacked *x, uint64_t bits)
{
    int32_t field = (int32_t)(bits >> FRACTION_BITS) & MAX_FIELD;
    x->mantissa = bits << 12 >> 2 | (uint64_t)(field != 0) << 62;
    x->exponent = field == MAX_FIELD ? INFINITE_EXPONENT : field;
    if (field == 0) {
        x->exponent = 1;
        normalise(x);
    }
    return field != MAX_FIELD || !is_nan(bits);
}

/* The mantissa may have overflowed to bit 63. Only the top bit of `sign` counts. */
static uint64_t pack(unpacked *x, uint64_t sign)
{
    if (x->mantissa >= SIGN) {
        x->mantissa = x->mantissa >> 1 | (x->mantissa & 1);
        x->exponent++;
    }
    normalise(x);
    if (x->exponent >= MAX_FIELD)
        return (sign & SIGN) | INFINITE;
    if (x->exponent < 1) {
        x->mantissa = shift_right(x->mantissa, 1 - x->exponent);
        x->exponent = 1;
    }
    uint32_t rounding = (1 << (SPARE_BITS - 1)) - 1 + ((uint32_t)x->mantissa >> SPARE_BITS & 1);
    /* The leading bit, and any carry from rounding, add to the exponent field. */
    return (sign & SIGN) + ((uint64_t)(x->exponent - 1) << FRACTION_BITS) +
           ((x->mantissa + rounding) >> SPARE_BITS);
}

uint64_t __aeabi_dadd(uint64_t left, uint64_t right)
{
    uint64_t larger = left << 1 < right << 1 ? right : left, smaller = left ^ right ^ larger;
    bool subtracting = (left ^ right) >= SIGN;
    unpacked x, y;
    if (!unpack(&x, larger))
        return NOT_A_NUMBER;
    if ((left ^ right) == SIGN)
        return x.exponent == INFINITE_EXPONENT ? NOT_A_NUMBER : 0;
    unpack(&y, smaller);
    uint64_t addend = shift_right(y.mantissa, x.exponent - y.exponent);
    x.mantissa += subtracting ? -addend : addend;
    return pack(&x, larger);
}

uint64_t __aeabi_dsub(uint64_t left, uint64_t right)
{
    return __aeabi_dadd(left, right ^ SIGN);
}

uint64_t __aeabi_dmul(uint64_t left, uint64_t right)
{
    unpacked x, y;
    if (!unpack(&x, left) || !unpack(&y, right) ||
        (x.exponent + y.exponent == 0 && (!x.mantissa || !y.mantissa)))
        return NOT_A_NUMBER; /* also for zero times infinity */
    uint64_t first = x.mantissa << 1, second = y.mantissa;
    uint64_t low = (uint64_t)(uint32_t)first * (uint32_t)second;
    uint64_t cross = (first >> 32) * (uint32_t)second + (low >> 32);
    uint64_t middle = (uint32_t)first * (second >> 32) + (uint32_t)cross;
    x.mantissa =
        ((first >> 32) * (second >> 32) + (cross >> 32) + (middle >> 32)) | ((uint32_t)(low | middle) != 0);
    x.exponent += y.exponent - BIAS + 1;
    return pack(&x, left ^ right);
}

uint64_t __aeabi_ddiv(uint64_t left, uint64_t right)
{
    enum { QUOTIENT_BITS = 55 };
    unpacked x, y;
    if (!unpack(&x, left) || !unpack(&y, right) ||
        (x.exponent == y.exponent && (x.exponent == ZERO_EXPONENT || x.exponent == INFINITE_EXPONENT)))
        return NOT_A_NUMBER;
    uint64_t rest = x.mantissa, quotient = 0;
    for (int i = 0; i < QUOTIENT_BITS; i++, rest <<= 1) {
        quotient <<= 1;
        if (rest >= y.mantissa) {
            rest -= y.mantissa;
            quotient |= 1;
        }
    }
    x.mantissa = quotient << (63 - QUOTIENT_BITS) | (rest != 0);
    x.exponent += BIAS - y.exponent;
    return pack(&x, left ^ right);
}

/* Returns -1, 0, 1 or UNORDERED. */
static int order(uint64_t left, uint64_t right)
{
    if (is_nan(left) || is_nan(right))
        return UNORDERED;
    if (left == right || (left | right) == SIGN)
        return 0;
    return (left < right) == ((left | right) < SIGN) ? -1 : 1;
}

int __aeabi_dcmpeq(uint64_t left, uint64_t right)
{
    return order(left, right) == 0;
}

int __aeabi_dcmplt(uint64_t left, uint64_t right)
{
    return order(left, right) < 0;
}

int __aeabi_dcmple(uint64_t left, uint64_t right)
{
    return order(left, right) <= 0;
}

int __aeabi_dcmpgt(uint64_t left, uint64_t right)
{
    return order(right, left) < 0;
}

int __aeabi_dcmpge(uint64_t left, uint64_t right)
{
    return order(right, left) <= 0;
}
