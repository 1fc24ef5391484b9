/* Digit workspaces, and the steps that take one pass over them.
 *
 * A workspace lies in a KIND_BIG_INT whose count is the capacity, so finishing it copies nothing. */
#include "memory/heap.h"
#include "object/exceptions/exception.h"
#include "object/numbers/big_int.h"
#include "object/numbers/float.h"

void idem_digits_view(idem_digits *view, idem_value integer)
{
    view->vm = NULL;
    view->inexact = false;
    if (kind_of(integer) == KIND_BIG_INT) {
        view->digits = ((idem_big_int *)integer)->digits;
        view->count = ((idem_big_int *)integer)->count;
        view->negative = has_flag(integer, BIG_INT_NEGATIVE);
    } else {
        int32_t value = int_value(integer);
        view->digits = &view->single;
        view->count = value != 0;
        view->negative = value < 0;
        view->single = value < 0 ? -(uint32_t)value : (uint32_t)value;
    }
}

/* Sets the first digits of a new workspace, to zero if `digits` is NULL. On failure frees it. */
static bool fill(idem_digits *number, const uint32_t *digits, size_t count)
{
    if (idem_move(number->vm, number->digits, digits, count * sizeof *digits))
        return true;
    idem_digits_free(number->vm, number);
    return false;
}

bool idem_digits_new(idem_vm *vm, idem_digits *number, size_t capacity)
{
    if (capacity > MAX_DIGITS)
        return idem_raise_memory_error(vm);
    if (!spend(vm, 1))
        return false;
    idem_big_int *block = idem_heap_new(vm, KIND_BIG_INT, big_int_size(capacity));
    if (!block)
        return false;
    block->count = (uint32_t)capacity;
    number->vm = vm;
    number->digits = block->digits;
    number->count = 0;
    number->negative = number->inexact = false;
    return fill(number, NULL, capacity);
}

bool idem_digits_copy(idem_vm *vm, idem_digits *number, idem_value integer, size_t spare_digits)
{
    idem_digits source;
    idem_digits_view(&source, integer);
    if (!idem_digits_new(vm, number, source.count + spare_digits))
        return false;
    number->count = source.count;
    number->negative = source.negative;
    return fill(number, source.digits, source.count);
}

static idem_big_int *block_of(const idem_digits *number)
{
    return (idem_big_int *)((char *)number->digits - offsetof(idem_big_int, digits));
}

void idem_digits_free(idem_vm *vm, idem_digits *number)
{
    idem_big_int *block = block_of(number);
    idem_heap_free(vm, block, big_int_size(block->count));
}

idem_value idem_digits_finish(idem_vm *vm, idem_digits *number)
{
    idem_digits_trim(number);
    if (vm->aborting) {
        idem_digits_free(vm, number);
        idem_give_up(vm);
        return NULL;
    }
    if (number->count <= 2) {
        uint64_t magnitude = 0;
        for (size_t i = number->count; i-- > 0;)
            magnitude = magnitude << DIGIT_BITS | number->digits[i];
        idem_digits_free(vm, number);
        return idem_int_from_magnitude(vm, number->negative, magnitude);
    }
    idem_big_int *block = block_of(number);
    idem_heap_resize_in_place(vm, block, big_int_size(block->count), big_int_size(number->count));
    block->count = (uint32_t)number->count;
    if (number->negative)
        block->head.header |= BIG_INT_NEGATIVE;
    return VALUE(block);
}

void idem_digits_trim(idem_digits *number)
{
    while (number->count > 0 && number->digits[number->count - 1] == 0 && passes_on(number, number->count))
        number->count--;
}

int32_t idem_digits_bit_length(const idem_digits *number)
{
    if (number->count == 0)
        return 0;
    return (int32_t)number->count * DIGIT_BITS - __builtin_clz(number->digits[number->count - 1]);
}

uint32_t idem_digits_bits_at(const idem_digits *number, int32_t position)
{
    size_t index = (size_t)(position >> 5); /* a negative one wraps out of range */
    unsigned offset = position & (DIGIT_BITS - 1);
    uint32_t bits = index < number->count ? number->digits[index] >> offset : 0;
    if (offset != 0 && index + 1 < number->count)
        bits |= number->digits[index + 1] << (DIGIT_BITS - offset);
    return bits;
}

bool idem_digits_has_bits_below(const idem_digits *number, int32_t position)
{
    for (size_t i = 0; i < number->count && position > 0 && passes_on(number, i); i++, position -= DIGIT_BITS)
        if (number->digits[i] << (position < DIGIT_BITS ? DIGIT_BITS - position : 0))
            return true;
    return false;
}

double idem_digits_to_double(const idem_digits *number, int32_t exponent)
{
    int32_t length = idem_digits_bit_length(number);
    uint64_t bits = 0;
    if (length != 0 && length + exponent > DOUBLE_MAX_EXPONENT) {
        bits = DOUBLE_INFINITY_BITS;
    } else if (length != 0) {
        int32_t lowest = length - DOUBLE_PRECISION;
        if (lowest + exponent < DOUBLE_MIN_EXPONENT)
            lowest = DOUBLE_MIN_EXPONENT - exponent;
        bits = (uint64_t)idem_digits_bits_at(number, lowest + DIGIT_BITS) << DIGIT_BITS |
               idem_digits_bits_at(number, lowest);
        if ((idem_digits_bits_at(number, lowest - 1) & 1) &&
            ((bits & 1) || number->inexact || idem_digits_has_bits_below(number, lowest - 1)))
            bits++;
        /* The leading bit, and any carry from rounding, add to the exponent field. */
        bits += (uint64_t)(lowest + exponent - DOUBLE_MIN_EXPONENT) << (DOUBLE_PRECISION - 1);
    }
    return double_from_bits(bits | (uint64_t)number->negative << 63);
}

void idem_digits_multiply_add(idem_digits *number, uint32_t factor, uint32_t addend)
{
    for (size_t i = 0; i < number->count && passes_on(number, i); i++) {
        uint64_t product = (uint64_t)number->digits[i] * factor + addend;
        number->digits[i] = (uint32_t)product;
        addend = (uint32_t)(product >> DIGIT_BITS);
    }
    if (addend != 0)
        number->digits[number->count++] = addend;
}

uint32_t idem_digits_divide_small(idem_digits *number, uint32_t divisor)
{
    uint32_t remainder = 0;
    enum { DIVISIONS_PER_RUN = 16 }; /* a core that cannot divide takes 900 instructions for each */
    for (size_t i = number->count;
         i-- > 0 && ((i + 1) % DIVISIONS_PER_RUN || idem_carry_on(number->vm, DIVISIONS_PER_RUN));) {
        uint32_t digit = number->digits[i];
        uint32_t quotient =
            remainder ? (uint32_t)(((uint64_t)remainder << DIGIT_BITS | digit) / divisor) : digit / divisor;
        number->digits[i] = quotient;
        remainder = digit - quotient * divisor;
    }
    idem_digits_trim(number);
    number->inexact |= remainder != 0;
    return remainder;
}

void idem_digits_shift(idem_digits *number, int32_t bits)
{
    if (number->count == 0)
        return;
    if (bits > 0) {
        size_t count = (size_t)(idem_digits_bit_length(number) + bits + DIGIT_BITS - 1) / DIGIT_BITS;
        for (size_t i = count; i-- > 0 && passes_on(number, i);)
            number->digits[i] = idem_digits_bits_at(number, (int32_t)i * DIGIT_BITS - bits);
        number->count = count;
    } else {
        number->inexact |= idem_digits_has_bits_below(number, -bits);
        for (size_t i = 0; i < number->count && passes_on(number, i); i++)
            number->digits[i] = idem_digits_bits_at(number, (int32_t)i * DIGIT_BITS - bits);
        idem_digits_trim(number);
    }
}

void idem_digits_complement(idem_digits *number, size_t count)
{
    number->count = count;
    if (!number->negative)
        return;
    uint32_t carry = 1;
    for (size_t i = 0; i < count && passes_on(number, i); i++) {
        number->digits[i] = ~number->digits[i] + carry;
        carry &= number->digits[i] == 0;
    }
}
