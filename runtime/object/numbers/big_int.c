/* The operators on ints of any size, by the schoolbook methods: a heap holds too few digits for others to
 * pay. They spend budget as they go. */
#include "object/numbers/big_int.h"

#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/numbers/float.h"

enum { DIGITS_PER_UNIT = 4, DIGITS_PER_STRETCH = 256, ADDING = 0, SUBTRACTING = -1 };

/* The step behind the arithmetic: adds or subtracts factor * row, and returns the carry
 * or borrow, or -1 if it was stopped. To subtract, it inverts the digits of the sum before and after. */
static int64_t add_multiple(idem_vm *vm, uint32_t *sum, const idem_digits *row, uint32_t factor,
                            int32_t direction)
{
    uint32_t carry = 0, flip = (uint32_t)direction;
    const uint32_t *digit = row->digits;
    for (size_t left = row->count, stretch; left > 0; left -= stretch) {
        stretch = left < DIGITS_PER_STRETCH ? left : DIGITS_PER_STRETCH;
        if (!spend(vm, (int32_t)(stretch / DIGITS_PER_UNIT + 1)))
            return -1;
        const uint32_t *end = digit + stretch;
        do {
            uint64_t total = (uint64_t)*digit++ * factor + carry + (*sum ^ flip);
            *sum++ = (uint32_t)total ^ flip;
            carry = (uint32_t)(total >> DIGIT_BITS);
        } while (digit != end);
    }
    return carry;
}

static idem_value finish_if(idem_vm *vm, idem_digits *number, bool succeeded)
{
    if (succeeded)
        return idem_digits_finish(vm, number);
    idem_digits_free(vm, number);
    return NULL;
}

/* sum has room for one digit more than the longer of the two. */
static bool add(idem_vm *vm, idem_digits *sum, const idem_digits *addend)
{
    size_t count = (sum->count > addend->count ? sum->count : addend->count) + 1;
    bool subtracting = sum->negative != addend->negative;
    int carry = (int)add_multiple(vm, sum->digits, addend, 1, subtracting ? SUBTRACTING : ADDING);
    for (size_t i = addend->count; i < count && carry > 0 && passes_on(sum, i); i++)
        carry = subtracting ? sum->digits[i]-- == 0 : ++sum->digits[i] == 0;
    sum->count = count;
    if (carry > 0) { /* the addend was the larger */
        sum->negative = true;
        idem_digits_complement(sum, count);
        sum->negative = addend->negative;
    }
    return carry >= 0;
}

static bool combine_bits(idem_vm *vm, idem_digits *result, const idem_digits *other, size_t count,
                         idem_binary_op op)
{
    uint32_t carry = other->negative, flip = -carry;
    idem_digits_complement(result, count);
    for (size_t i = 0; i < count; i++) {
        uint32_t digit = ((i < other->count ? other->digits[i] : 0) ^ flip) + carry, own = result->digits[i];
        carry &= digit == 0;
        result->digits[i] = op == BINARY_AND ? own & digit : op == BINARY_OR ? own | digit : own ^ digit;
        if (i % DIGITS_PER_UNIT == 0 && !spend(vm, 2))
            return false;
    }
    result->negative = result->digits[count - 1] != 0;
    idem_digits_complement(result, count);
    return true;
}

/* The product, moved up by `offset` digits. */
static idem_value multiply(idem_vm *vm, const idem_digits *shorter, const idem_digits *longer, size_t offset)
{
    idem_digits product;
    size_t count = offset + shorter->count + longer->count;
    if (!idem_digits_new(vm, &product, count))
        return NULL;
    int64_t carry = 0;
    for (size_t i = 0; i < shorter->count && carry >= 0; i++) {
        uint32_t *row = product.digits + offset + i;
        carry = add_multiple(vm, row, longer, shorter->digits[i], ADDING);
        row[longer->count] = (uint32_t)carry;
    }
    product.count = count;
    product.negative = shorter->negative != longer->negative;
    return finish_if(vm, &product, carry >= 0);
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
        uint32_t *row = dividend->digits + i;
        uint32_t digit = estimate_digit(dividend, (int32_t)i * DIGIT_BITS + length, top, next);
        int64_t borrow = add_multiple(vm, row, divisor, digit, SUBTRACTING);
        if (borrow > row[width]) {
            borrow = add_multiple(vm, row, divisor, 1, ADDING);
            digit--;
        }
        if (borrow < 0 || !spend(vm, 4)) {
            idem_digits_free(vm, quotient);
            goto failed;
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
    bool succeeded = true;
    if (quotient.negative && dividend->count != 0) {
        idem_digits_multiply_add(&quotient, 1, 1);
        succeeded = add(vm, dividend, divisor);
    }
    idem_value whole = finish_if(vm, &quotient, succeeded && op != BINARY_MODULO);
    idem_value remainder = finish_if(vm, dividend, succeeded && op != BINARY_FLOOR_DIVIDE);
    return op == BINARY_DIVMOD   ? idem_tuple_pair(vm, whole, remainder)
           : op == BINARY_MODULO ? remainder
                                 : whole;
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
    if (!spend(vm, 1))
        return NULL;
    if (is_infinite(result))
        return idem_raise(vm, &idem_overflow_error, "integer division result too large for a float");
    return idem_float_new(vm, result);
}

static idem_value shift_left(idem_vm *vm, const idem_digits *number, idem_value distance)
{
    if (number->count == 0)
        return SMALL_INT(0);
    if (idem_int_bit_length(distance) > 64)
        return idem_raise(vm, &idem_overflow_error, "too many digits in integer");
    uint32_t bits = kind_of(distance) == KIND_BIG_INT ? INT32_MAX : (uint32_t)int_value(distance);
    uint32_t power = UINT32_C(1) << bits % DIGIT_BITS;
    idem_digits factor = { .digits = &power, .count = 1 };
    return multiply(vm, &factor, number, bits / DIGIT_BITS);
}

static idem_value shift_right(idem_vm *vm, const idem_digits *number, idem_value distance)
{
    int32_t length = idem_digits_bit_length(number);
    int32_t bits =
        kind_of(distance) != KIND_BIG_INT && int_value(distance) < length ? int_value(distance) : length;
    idem_digits result;
    if (!idem_digits_new(vm, &result, (size_t)(length - bits) / DIGIT_BITS + 1))
        return NULL;
    bool running = true;
    for (int32_t position = bits; position < length && running; position += DIGIT_BITS) {
        result.digits[result.count++] = idem_digits_bits_at(number, position);
        running = spend(vm, 1);
    }
    result.negative = number->negative;
    if (running && number->negative && idem_digits_has_bits_below(number, bits))
        idem_digits_multiply_add(&result, 1, 1);
    return finish_if(vm, &result, running);
}

idem_value idem_big_int_binary(idem_vm *vm, idem_value left, idem_value right, idem_binary_op op)
{
    idem_digits result, other;
    idem_digits_view(&result, left);
    idem_digits_view(&other, right);
    result.vm = vm;
    if (op == BINARY_SHIFT_LEFT || op == BINARY_SHIFT_RIGHT)
        return op == BINARY_SHIFT_LEFT ? shift_left(vm, &result, right) : shift_right(vm, &result, right);
    bool left_is_shorter = result.count < other.count;
    if (op == BINARY_MULTIPLY)
        return multiply(vm, left_is_shorter ? &result : &other, left_is_shorter ? &other : &result, 0);

    size_t spare = (left_is_shorter ? other.count - result.count : 0) + (op == BINARY_TRUE_DIVIDE ? 3 : 1);
    if (!idem_digits_copy(vm, &result, left, spare))
        return NULL;
    if (op == BINARY_ADD || op == BINARY_SUBTRACT) {
        other.negative ^= op == BINARY_SUBTRACT;
        return finish_if(vm, &result, add(vm, &result, &other));
    }
    if (op >= BINARY_AND && op <= BINARY_XOR)
        return finish_if(vm, &result, combine_bits(vm, &result, &other, result.count + spare, op));
    return op == BINARY_TRUE_DIVIDE ? true_divide(vm, &result, &other)
                                    : floor_divide(vm, &result, &other, op);
}
