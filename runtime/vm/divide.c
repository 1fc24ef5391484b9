/* Division of doubles for cores that divide ints but not doubles, where libgcc takes a bit at a time: some
 * 570 instructions. This takes 13 bits at a time, and leaves the unusual cases to libgcc. */
#include "object/numbers/float.h"
#include "vm/step.h"

/* Checked builds use it too, so that the tests compare it with the host's division. */
#if IDEM_FULL && (IDEM_CHECKED || (defined(__ARM_FEATURE_IDIV) && !(defined(__ARM_FP) && __ARM_FP & 8)))

enum {
    FRACTION_BITS = 52,
    EXPONENT_MASK = 0x7FF,
    EXPONENT_BIAS = 1023,
    STEP_BITS = 13,
    STEPS = FRACTION_BITS / STEP_BITS,
    ESTIMATE_BITS = 17, /* of the divisor */
};

#define LEADING_ONE (UINT64_C(1) << FRACTION_BITS)

static bool is_normal_exponent(int32_t exponent)
{
    return exponent > 0 && exponent < EXPONENT_MASK;
}

double idem_divide_doubles(double dividend, double divisor)
{
    uint64_t top = bits_of_double(dividend), bottom = bits_of_double(divisor),
             sign = (top ^ bottom) >> 63 << 63;
    int32_t top_exponent = (int32_t)(top >> FRACTION_BITS) & EXPONENT_MASK;
    int32_t bottom_exponent = (int32_t)(bottom >> FRACTION_BITS) & EXPONENT_MASK;
    int32_t exponent = top_exponent - bottom_exponent + EXPONENT_BIAS;

    top = (top & (LEADING_ONE - 1)) | LEADING_ONE;
    bottom = (bottom & (LEADING_ONE - 1)) | LEADING_ONE;
    if (top < bottom) {
        top <<= 1;
        exponent--;
    }
    if (!is_normal_exponent(top_exponent) || !is_normal_exponent(bottom_exponent) ||
        !is_normal_exponent(exponent))
        return dividend / divisor;

    /* Rounding the divisor up makes each digit right or one too small, so the remainder stays below twice it.
     */
    const unsigned dropped = FRACTION_BITS + 1 - ESTIMATE_BITS;
    uint32_t estimate = (uint32_t)(bottom >> dropped) + 1;
    uint64_t quotient = 0, remainder = top;
#pragma GCC unroll 4
    for (int step = 0; step < STEPS; step++) {
        uint32_t digit = (uint32_t)(remainder >> (dropped - STEP_BITS)) / estimate;
        remainder = (remainder << STEP_BITS) - digit * bottom;
        quotient = (quotient << STEP_BITS) + digit;
    }
    if (remainder >= bottom) {
        remainder -= bottom;
        quotient++;
    }
    quotient += 2 * remainder > bottom; /* a quotient of normal doubles is never an exact tie */

    /* The leading one adds to the exponent, as does a carry out of the rounding. */
    uint64_t bits = sign | (((uint64_t)(exponent - 1) << FRACTION_BITS) + quotient);
    memcpy(&dividend, &bits, sizeof dividend);
    return dividend;
}

#elif IDEM_FULL

double idem_divide_doubles(double dividend, double divisor)
{
    return dividend / divisor;
}

#endif
