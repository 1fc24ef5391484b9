/* The operators on ints of any size, by the schoolbook methods: a heap holds too few digits for others to
 * pay. The quadratic ones spend budget row by row. */
#include "object/big_int.h"

#include "object/exception.h"
#include "object/float.h"
#include "object/sequence.h"

enum { DIGITS_PER_UNIT = 4 };

/* Adds `count` digits, each XORed with `flip`, and a carry. Returns the carry out. */
static uint32_t add_row(uint32_t *sum, const uint32_t *addend, size_t count, uint32_t flip, uint32_t carry)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t total = (uint64_t)sum[i] + (addend[i] ^ flip) + carry;
        sum[i] = (uint32_t)total;
        carry = (uint32_t)(total >> DIGIT_BITS);
    }
    return carry;
}

/* Adds factor times `count` digits to the digits of sum XORed with `flip`, which subtracts if that is all
 * ones. Returns the carry or borrow. */
static HOT_INLINE uint32_t multiply_row(uint32_t *sum, const uint32_t *digits, size_t count, uint32_t factor,
                                        uint32_t flip)
{
    uint32_t carry = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t total = (uint64_t)digits[i] * factor + (sum[i] ^ flip) + carry;
        sum[i] = (uint32_t)total ^ flip;
        carry = (uint32_t)(total >> DIGIT_BITS);
    }
    return carry;
}

/* sum has room for one digit more than the longer of the two. */
static void add(idem_digits *sum, const idem_digits *addend)
{
    size_t count = (sum->count > addend->count ? sum->count : addend->count) + 1;
    uint32_t subtracting = sum->negative != addend->negative;
    uint32_t carry = add_row(sum->digits, addend->digits, addend->count, -subtracting, subtracting);
    for (size_t i = addend->count; i < count && carry != subtracting; i++)
        if (subtracting ? sum->digits[i]-- != 0 : ++sum->digits[i] != 0)
            break;
    sum->count = count;
    if (sum->digits[count - 1] == UINT32_MAX) {
        sum->negative = true;
        idem_digits_complement(sum, count);
        sum->negative = addend->negative;
    }
}

static void combine_bits(idem_digits *result, const idem_digits *other, size_t count, idem_binary_op op)
{
    uint32_t carry = other->negative, flip = -carry;
    idem_digits_complement(result, count);
    for (size_t i = 0; i < count; i++) {
        uint32_t digit = ((i < other->count ? other->digits[i] : 0) ^ flip) + carry, own = result->digits[i];
        carry &= digit == 0;
        result->digits[i] = op == BINARY_AND ? own & digit : op == BINARY_OR ? own | digit : own ^ digit;
    }
    result->negative = result->digits[count - 1] != 0;
    idem_digits_complement(result, count);
}

static idem_value multiply(idem_vm *vm, const idem_digits *shorter, const idem_digits *longer)
{
    idem_digits product;
    if (!idem_digits_new(vm, &product, shorter->count + longer->count))
        return NULL;
    for (size_t i = 0; i < shorter->count; i++) {
        if (!spend(vm, (int32_t)(longer->count / DIGITS_PER_UNIT + 1))) {
            idem_digits_free(vm, &product);
            return NULL;
        }
        product.digits[i + longer->count] =
            multiply_row(product.digits + i, longer->digits, longer->count, shorter->digits[i], 0);
    }
    product.count = shorter->count + longer->count;
    product.negative = shorter->negative != longer->negative;
    return idem_digits_finish(vm, &product);
}

/* A quotient digit that is right or one too large (Knuth's algorithm D). Nothing is normalised: the leading
 * bits are read where they lie, those of the dividend from just above `position`. */
static uint32_t estimate_digit(const idem_digits *dividend, int32_t position, uint32_t top, uint32_t next)
{
    uint32_t high = idem_digits_bits_at(dividend, position);
    uint64_t window = (uint64_t)high << DIGIT_BITS | idem_digits_bits_at(dividend, position - DIGIT_BITS);
    uint32_t digit = high >= top ? UINT32_MAX : (uint32_t)(window / top);
    uint32_t low = next ? idem_digits_bits_at(dividend, position - 2 * DIGIT_BITS) : 0;
    for (uint64_t rest = window - (uint64_t)digit * top;
         rest <= UINT32_MAX && (uint64_t)digit * next > (rest << DIGIT_BITS | low); rest += top)
        digit--;
    return digit;
}

/* Makes the workspace `quotient`, rounded toward zero and with a spare digit, and leaves the remainder in
 * `dividend`, which needs a spare digit. On failure frees both. */
static bool divide(idem_vm *vm, idem_digits *dividend, const idem_digits *divisor, idem_digits *quotient)
{
    size_t width = divisor->count, steps = dividend->count >= width ? dividend->count - width + 1 : 0;
    int32_t length = idem_digits_bit_length(divisor);
    uint32_t top = idem_digits_bits_at(divisor, length - DIGIT_BITS);
    uint32_t next = idem_digits_bits_at(divisor, length - 2 * DIGIT_BITS);
    if (!idem_digits_new(vm, quotient, steps + 1))
        goto failed;
    for (size_t i = steps; i-- > 0;) {
        if (!spend(vm, (int32_t)(width / DIGITS_PER_UNIT + 4))) {
            idem_digits_free(vm, quotient);
            goto failed;
        }
        uint32_t *row = dividend->digits + i;
        uint32_t digit = estimate_digit(dividend, (int32_t)i * DIGIT_BITS + length, top, next);
        if (multiply_row(row, divisor->digits, width, digit, UINT32_MAX) > row[width]) {
            add_row(row, divisor->digits, width, 0, 0);
            digit--;
        }
        row[width] = 0;
        quotient->digits[i] = digit;
    }
    quotient->count = steps;
    quotient->negative = dividend->negative != divisor->negative;
    idem_digits_trim(quotient);
    idem_digits_trim(dividend);
    return true;
failed:
    idem_digits_free(vm, dividend);
    return false;
}

/* Ends the workspace `dividend`. */
static idem_value floor_divide(idem_vm *vm, idem_digits *dividend, const idem_digits *divisor,
                               idem_binary_op op)
{
    idem_digits quotient;
    if (!divide(vm, dividend, divisor, &quotient))
        return NULL;
    if (quotient.negative && dividend->count != 0) {
        idem_digits_multiply_add(&quotient, 1, 1);
        add(dividend, divisor);
    }
    if (op == BINARY_DIVMOD)
        return idem_tuple_pair(vm, idem_digits_finish(vm, &quotient), idem_digits_finish(vm, dividend));
    idem_digits_free(vm, op == BINARY_MODULO ? &quotient : dividend);
    return idem_digits_finish(vm, op == BINARY_MODULO ? dividend : &quotient);
}

/* Ends the workspace `dividend`, which has room for three digits more than the divisor. */
static idem_value true_divide(idem_vm *vm, idem_digits *dividend, const idem_digits *divisor)
{
    idem_digits quotient;
    int32_t scale = idem_digits_bit_length(divisor) - idem_digits_bit_length(dividend) + DOUBLE_PRECISION + 2;
    idem_digits_shift(dividend, scale);
    if (!divide(vm, dividend, divisor, &quotient))
        return NULL;
    quotient.inexact = dividend->inexact || dividend->count != 0;
    double result = idem_digits_to_double(&quotient, -scale);
    idem_digits_free(vm, &quotient);
    idem_digits_free(vm, dividend);
    if (is_infinite(result))
        return idem_raise(vm, &idem_overflow_error, "integer division result too large for a float");
    return idem_float_new(vm, result);
}

static idem_value shift(idem_vm *vm, idem_value integer, idem_value distance, bool leftward)
{
    idem_digits result;
    bool huge = kind_of(distance) == KIND_BIG_INT;
    int32_t bits = !huge && int_value(distance) < MAX_DIGITS * DIGIT_BITS ? int_value(distance)
                                                                          : MAX_DIGITS * DIGIT_BITS;
    if (idem_int_sign(integer) == 0)
        return SMALL_INT(0);
    if (huge && leftward && idem_int_bit_length(distance) > 64)
        return idem_raise(vm, &idem_overflow_error, "too many digits in integer");
    if (!idem_digits_copy(vm, &result, integer, leftward ? (size_t)bits / DIGIT_BITS + 1 : 0))
        return NULL;
    idem_digits_shift(&result, leftward ? bits : -bits);
    if (result.negative && result.inexact)
        idem_digits_multiply_add(&result, 1, 1);
    return idem_digits_finish(vm, &result);
}

idem_value idem_big_int_binary(idem_vm *vm, idem_value left, idem_value right, idem_binary_op op)
{
    if (op == BINARY_SHIFT_LEFT || op == BINARY_SHIFT_RIGHT)
        return shift(vm, left, right, op == BINARY_SHIFT_LEFT);

    idem_digits result, other;
    idem_digits_view(&result, left);
    idem_digits_view(&other, right);
    bool left_is_shorter = result.count < other.count;
    if (op == BINARY_MULTIPLY)
        return multiply(vm, left_is_shorter ? &result : &other, left_is_shorter ? &other : &result);

    size_t spare = (left_is_shorter ? other.count - result.count : 0) + (op == BINARY_TRUE_DIVIDE ? 3 : 1);
    if (!idem_digits_copy(vm, &result, left, spare))
        return NULL;
    if (op == BINARY_ADD || op == BINARY_SUBTRACT) {
        other.negative ^= op == BINARY_SUBTRACT;
        add(&result, &other);
    } else if (op >= BINARY_AND && op <= BINARY_XOR) {
        combine_bits(&result, &other, result.count + spare, op);
    } else {
        return op == BINARY_TRUE_DIVIDE ? true_divide(vm, &result, &other)
                                        : floor_divide(vm, &result, &other, op);
    }
    return idem_digits_finish(vm, &result);
}
