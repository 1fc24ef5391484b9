/* Making ints, and reading them as C values. Every path that makes an int ends in idem_int_new or has more
 * than 32 bits, which keeps each value in its one form. */
#include "memory/heap.h"
#include "object/exceptions/exception.h"
#include "object/numbers/big_int.h"
#include "object/numbers/number.h"

#define INTS_1(n) \
    { \
        STATIC_HEAD(KIND_INT), (n) \
    }
#define INTS_4(n) INTS_1(n), INTS_1((n) + 1), INTS_1((n) + 2), INTS_1((n) + 3)
#define INTS_16(n) INTS_4(n), INTS_4((n) + 4), INTS_4((n) + 8), INTS_4((n) + 12)
#define INTS_64(n) INTS_16(n), INTS_16((n) + 16), INTS_16((n) + 32), INTS_16((n) + 48)

const idem_int idem_small_ints[] = {
    INTS_1(-5), INTS_4(-4), INTS_64(0), INTS_64(64), INTS_64(128), INTS_64(192), INTS_1(256),
};

idem_value idem_int_new(idem_vm *vm, int32_t value)
{
    if (value >= SMALL_INT_MIN && value <= SMALL_INT_MAX)
        return SMALL_INT(value);
    idem_int *integer = heap_new_small(vm, KIND_INT, sizeof(idem_int));
    if (integer)
        integer->value = value;
    return VALUE(integer);
}

idem_value idem_int_from_magnitude(idem_vm *vm, bool negative, uint64_t magnitude)
{
    uint32_t low = (uint32_t)magnitude, high = (uint32_t)(magnitude >> DIGIT_BITS);
    if (high == 0 && low <= (uint32_t)INT32_MAX + negative)
        return idem_int_new(vm, (int32_t)(negative ? -low : low));
    uint32_t count = high ? 2 : 1;
    idem_big_int *big =
        heap_new_small(vm, KIND_BIG_INT | (negative ? BIG_INT_NEGATIVE : 0), big_int_size(count));
    if (big) {
        big->count = count;
        big->digits[count - 1] = high;
        big->digits[0] = low;
    }
    return VALUE(big);
}

idem_value idem_int_from_i64(idem_vm *vm, int64_t value)
{
    if (IDEM_FULL && value == (int32_t)value)
        return idem_int_new(vm, (int32_t)value);
    return idem_int_from_magnitude(vm, value < 0, value < 0 ? -(uint64_t)value : (uint64_t)value);
}

idem_value idem_int_from_u64(idem_vm *vm, uint64_t value)
{
    return idem_int_from_magnitude(vm, false, value);
}

idem_value idem_int_from_rounded(idem_vm *vm, double value, idem_rounding rounding)
{
    if (is_nan(value))
        return idem_raise_value_error(vm, "cannot convert float NaN to integer");
    if (!is_finite(value))
        return idem_raise(vm, &idem_overflow_error, "cannot convert float infinity to integer");
    int32_t exponent;
    uint64_t mantissa = idem_double_split(value, &exponent);
    bool negative = has_sign_bit(value);
    if (exponent > 0)
        return idem_int_apply(vm, idem_int_from_magnitude(vm, negative, mantissa), BINARY_SHIFT_LEFT,
                              idem_int_new(vm, exponent));
    unsigned dropped = exponent < -DOUBLE_PRECISION ? DOUBLE_PRECISION : (unsigned)-exponent;
    if (rounding == (negative ? ROUND_DOWN : ROUND_UP))
        mantissa += (UINT64_C(1) << dropped) - 1;
    return idem_int_from_magnitude(vm, negative, mantissa >> dropped);
}

idem_value idem_int_from_double(idem_vm *vm, double value)
{
    return idem_int_from_rounded(vm, value, ROUND_TOWARD_ZERO);
}

uint64_t idem_int_low_bits(idem_value integer)
{
    if (kind_of(integer) != KIND_BIG_INT)
        return (uint64_t)(int64_t)int_value(integer);
    const idem_big_int *big = (const idem_big_int *)integer;
    uint64_t bits = (big->count > 1 ? (uint64_t)big->digits[1] << DIGIT_BITS : 0) | big->digits[0];
    return has_flag(big, BIG_INT_NEGATIVE) ? -bits : bits;
}

bool idem_int_fits_i64(idem_value integer, int64_t *result)
{
    int64_t value = (int64_t)idem_int_low_bits(integer);
    if (kind_of(integer) == KIND_BIG_INT &&
        (((const idem_big_int *)integer)->count > 2 || (value < 0) != has_flag(integer, BIG_INT_NEGATIVE)))
        return false;
    *result = value;
    return true;
}

int idem_int_sign(idem_value integer)
{
    if (kind_of(integer) == KIND_BIG_INT)
        return has_flag(integer, BIG_INT_NEGATIVE) ? -1 : 1;
    return (int_value(integer) > 0) - (int_value(integer) < 0);
}

size_t idem_int_bit_length(idem_value integer)
{
    idem_digits view;
    idem_digits_view(&view, integer);
    return (size_t)idem_digits_bit_length(&view);
}

int idem_int_order(idem_vm *vm, idem_value left, idem_value right)
{
    if (kind_of(right) != KIND_BIG_INT)
        return kind_of(left) == KIND_BIG_INT
                   ? idem_int_sign(left)
                   : (int_value(left) > int_value(right)) - (int_value(left) < int_value(right));
    int sign = idem_int_sign(right);
    if (kind_of(left) != KIND_BIG_INT || idem_int_sign(left) != sign)
        return -sign;
    const idem_big_int *first = (const idem_big_int *)left, *second = (const idem_big_int *)right;
    if (first->count != second->count)
        return first->count > second->count ? sign : -sign;
    for (size_t i = first->count; i-- > 0 && (i < 2 || spend(vm, 1));)
        if (first->digits[i] != second->digits[i])
            return first->digits[i] > second->digits[i] ? sign : -sign;
    return 0;
}

static uint32_t reduce_hash(uint32_t value)
{
    value = (value & HASH_MODULUS) + (value >> HASH_BITS);
    return value >= HASH_MODULUS ? value - HASH_MODULUS : value;
}

int32_t idem_int_hash(idem_vm *vm, idem_value integer)
{
    if (kind_of(integer) != KIND_BIG_INT && (uint32_t)int_value(integer) < HASH_MODULUS)
        return int_value(integer);
    idem_digits view;
    idem_digits_view(&view, integer);
    uint32_t residue = 0;
    for (size_t i = view.count; i-- > 0;) { /* 2**32 leaves a residue of 2 */
        if (i > 1 && !spend(vm, 1))
            return -1;
        residue = reduce_hash(reduce_hash(residue * 2) + reduce_hash(view.digits[i]));
    }
    return signed_hash(residue, view.negative);
}

double idem_int_nearest_double(idem_value integer)
{
    if (kind_of(integer) != KIND_BIG_INT)
        return int_value(integer);
    idem_digits view;
    idem_digits_view(&view, integer);
    return idem_digits_to_double(&view, 0);
}

idem_value idem_to_index(idem_vm *vm, idem_value value)
{
    if (is_int(value))
        return idem_int_unary(vm, value, UNARY_POSITIVE);
    idem_value index = idem_number_convert(vm, value, NAME(__index__));
    if (index == NOT_IMPLEMENTED)
        return idem_raise_type_error(vm, "'%T' object cannot be interpreted as an integer", value);
    return index;
}

static NOINLINE bool convert_to_int32(idem_vm *vm, idem_value value, int32_t *result, bool clamp)
{
    idem_value index = idem_to_index(vm, value);
    if (!index)
        return false;
    bool fits = kind_of(index) == KIND_INT;
    *result = fits ? int_value(index) : has_flag(index, BIG_INT_NEGATIVE) ? INT32_MIN : INT32_MAX;
    idem_release(vm, index);
    return fits || clamp || idem_raise(vm, &idem_overflow_error, "Python int too large to convert to C int");
}

bool idem_to_int32(idem_vm *vm, idem_value value, int32_t *result)
{
    if (kind_of(value) != KIND_INT)
        return convert_to_int32(vm, value, result, false);
    *result = int_value(value);
    return true;
}

bool idem_to_clamped(idem_vm *vm, idem_value value, int32_t *result)
{
    if (kind_of(value) != KIND_INT)
        return convert_to_int32(vm, value, result, true);
    *result = int_value(value);
    return true;
}

bool idem_to_int64(idem_vm *vm, idem_value value, int64_t *result)
{
    idem_value index = idem_to_index(vm, value);
    if (!index)
        return false;
    bool fits = idem_int_fits_i64(index, result);
    idem_release(vm, index);
    return fits || idem_raise(vm, &idem_overflow_error, "int too big to convert");
}
