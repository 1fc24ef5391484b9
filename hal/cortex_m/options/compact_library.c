/* Replaces the routines of newlib and libgcc that are unrolled for speed, for a chip that is short of flash.
 */
#include <stdint.h>
#include <string.h>

char *strchr(const char *text, int character)
{
    for (; *text != (char)character; text++) {
        if (!*text)
            return NULL;
    }
    return (char *)text;
}

/* What 64-bit division comes down to. libgcc has ruled out a zero divisor. */
uint64_t divide_unsigned(uint64_t dividend, uint64_t divisor, uint64_t *remainder) __asm__("__udivmoddi4");

uint64_t divide_unsigned(uint64_t dividend, uint64_t divisor, uint64_t *remainder)
{
    unsigned steps = 1;
    for (; divisor < dividend && !(divisor >> 63); divisor <<= 1)
        steps++;
    uint64_t quotient = 0;
    for (; steps; steps--, divisor >>= 1) {
        quotient <<= 1;
        if (dividend >= divisor) {
            dividend -= divisor;
            quotient++;
        }
    }
    if (remainder)
        *remainder = dividend;
    return quotient;
}

#ifndef __ARM_FEATURE_IDIV
/* The quotient comes back in r0 and the remainder in r1. libgcc's unsigned division does the work. */
uint64_t __aeabi_idivmod(int32_t dividend, int32_t divisor)
{
    uint32_t top = dividend < 0 ? -(uint32_t)dividend : (uint32_t)dividend;
    uint32_t quotient = top / (divisor < 0 ? -(uint32_t)divisor : (uint32_t)divisor);
    if ((dividend ^ divisor) < 0)
        quotient = -quotient;
    return (uint64_t)((uint32_t)dividend - quotient * (uint32_t)divisor) << 32 | quotient;
}

uint64_t __aeabi_idiv(int32_t dividend, int32_t divisor) __attribute__((alias("__aeabi_idivmod")));
#endif
