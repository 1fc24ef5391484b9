/* float: arithmetic, comparison, hashing and methods. Its text is in float_decimal.c. */
#include <math.h>

#include "memory/heap.h"
#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/functions/library.h"
#include "object/numbers/number.h"
#include "object/numbers/number_wide.h"
#include "object/operations.h"
#include "object/text/str.h"

enum { INFINITY_HASH = 314159, RANGE_ERROR_NUMBER = 34 };

idem_value idem_float_new(idem_vm *vm, double value)
{
    idem_float *number = heap_new_small(vm, KIND_FLOAT, sizeof(idem_float));
    if (number)
        number->value = value;
    return VALUE(number);
}

uint64_t idem_double_split(double value, int32_t *exponent)
{
    uint64_t bits = bits_of_double(value) << 1 >> 1;
    uint32_t field = (uint32_t)(bits >> (DOUBLE_PRECISION - 1));
    uint32_t steps = field ? field - 1 : 0; /* what is left of the field is the leading bit */
    *exponent = DOUBLE_MIN_EXPONENT + (int32_t)steps;
    return bits - ((uint64_t)steps << (DOUBLE_PRECISION - 1));
}

int32_t idem_double_hash(idem_value owner, double value)
{
    if (is_nan(value))
        return (int32_t)((uintptr_t)owner / GRANULE & HASH_MODULUS);
    uint32_t residue = INFINITY_HASH;
    if (is_finite(value)) {
        int32_t exponent;
        uint64_t mantissa = idem_double_split(value, &exponent);
        residue = (((uint32_t)mantissa & HASH_MODULUS) + (uint32_t)(mantissa >> HASH_BITS)) % HASH_MODULUS;
        /* Modulo 2**31 - 1, multiplying by a power of two is a rotation. */
        unsigned turn = (unsigned)(exponent - DOUBLE_MIN_EXPONENT * HASH_BITS) % HASH_BITS;
        residue = (residue << turn & HASH_MODULUS) | residue >> (HASH_BITS - turn);
    }
    return signed_hash(residue, has_sign_bit(value));
}

static idem_value floor_divide(idem_vm *vm, double dividend, double divisor, idem_binary_op op)
{
    if (!spend(vm, 8))
        return NULL;
    double remainder = idem_double_fmod(dividend, divisor), quotient = 0;
    bool overshot = !is_zero(remainder) && has_sign_bit(remainder) != has_sign_bit(divisor);
    if (op != BINARY_MODULO) {
        /* The division is within a rounding error of a whole number. */
        double near = (dividend - remainder) / divisor - overshot;
        quotient = idem_double_floor(near);
        if (near - quotient > 0.5)
            quotient += 1;
        quotient = copysign(quotient, has_sign_bit(dividend) != has_sign_bit(divisor) ? -1 : 1);
    }
    remainder = copysign(overshot ? remainder + divisor : remainder, divisor);
    idem_value first = idem_float_new(vm, op == BINARY_MODULO ? remainder : quotient);
    return op == BINARY_DIVMOD ? idem_tuple_pair(vm, first, idem_float_new(vm, remainder)) : first;
}

static idem_value raise_out_of_range(idem_vm *vm)
{
    if (!IDEM_FULL)
        return idem_raise(vm, &idem_overflow_error, "(34, 'Numerical result out of range')");
    idem_value arguments[] = { SMALL_INT(RANGE_ERROR_NUMBER),
                               idem_str_from_text(vm, "Numerical result out of range") };
    if (arguments[1])
        idem_raise_object(vm, idem_obj_call(vm, VALUE(&idem_overflow_error), arguments, 2, NULL));
    idem_release(vm, arguments[1]);
    return NULL;
}

/* Returns NOT_IMPLEMENTED if the result is complex, or beyond the tiny profile. */
static idem_value power(idem_vm *vm, double base, double exponent)
{
    bool is_square = IDEM_FULL && bits_of_double(exponent) == bits_of_double(2);
    if (!is_square && !spend(vm, 80))
        return NULL;
    double result = is_square ? base * base : idem_double_pow(base, exponent);
    if (IDEM_TINY && is_nan(result) && !is_nan(base) && !is_nan(exponent))
        return NOT_IMPLEMENTED;
    if (is_finite(result) || !is_finite(base) || !is_finite(exponent))
        return idem_float_new(vm, result);
    if (is_zero(base))
        return idem_raise(vm, &idem_zero_division_error, "zero to a negative power");
    return is_nan(result) ? NOT_IMPLEMENTED : raise_out_of_range(vm);
}

idem_value idem_float_binary(idem_vm *vm, idem_value left, idem_value right, idem_binary_op op)
{
    op &= ~BINARY_IN_PLACE;
    if (!is_real(left) || !is_real(right) || (op > BINARY_POWER && op != BINARY_DIVMOD))
        return NOT_IMPLEMENTED;
    double first, second;
    if (!idem_real_value(vm, left, &first) || !idem_real_value(vm, right, &second))
        return NULL;
    if (op == BINARY_ADD || op == BINARY_SUBTRACT)
        return idem_float_new(vm, first + (op == BINARY_ADD ? second : -second));
    if (op == BINARY_MULTIPLY)
        return idem_float_new(vm, first * second);
    if (op == BINARY_POWER) {
        idem_value result = power(vm, first, second);
#if IDEM_FULL
        return result == NOT_IMPLEMENTED ? idem_complex_binary(vm, left, right, op) : result;
#else
        return result == NOT_IMPLEMENTED ? idem_raise_unsupported(vm, IDEM_TINY ? "this power" : "complex")
                                         : result;
#endif
    }
    if (is_zero(second))
        return idem_raise_zero_division(vm);
    return op == BINARY_TRUE_DIVIDE ? idem_float_new(vm, first / second)
                                    : floor_divide(vm, first, second, op);
}

static idem_value float_unary(idem_vm *vm, idem_value self, idem_unary_op op)
{
    if (op == UNARY_INVERT)
        return NOT_IMPLEMENTED;
    if (op == UNARY_POSITIVE && exact_kind(self) == KIND_FLOAT)
        return idem_retain(self);
    double value = float_value(self);
    return idem_float_new(vm, op == UNARY_NEGATIVE ? -value : op == UNARY_ABSOLUTE ? fabs(value) : value);
}

idem_value idem_double_compare(idem_vm *vm, double value, idem_value other, idem_compare_op op)
{
    if (!is_real(other))
        return NOT_IMPLEMENTED;
    double near = kind_of(other) == KIND_FLOAT ? float_value(other) : idem_int_nearest_double(other);
    if (is_nan(value) || is_nan(near))
        return bool_value(op == COMPARE_NE);
    int order = value < near ? -1 : value > near;
    if (order == 0 && kind_of(other) == KIND_BIG_INT) {
        /* Rounding keeps order, so only a tie needs the exact values. */
        if (!is_finite(value))
            return idem_order_result(idem_int_sign(other), op);
        idem_value whole = idem_int_from_double(vm, value);
        if (!whole)
            return NULL;
        order = idem_int_order(vm, whole, other);
        idem_release(vm, whole);
        if (vm->exception)
            return NULL;
    }
    return idem_order_result(order, op);
}

static idem_value float_compare(idem_vm *vm, idem_value self, idem_value other, idem_compare_op op)
{
    return idem_double_compare(vm, float_value(self), other, op);
}

static int32_t float_hash(idem_vm *vm UNUSED, idem_value self)
{
    return idem_double_hash(self, float_value(self));
}

static void float_repr(idem_writer *out, idem_value self)
{
    static const idem_format_spec shortest = { .precision = -1 };
    idem_write_double(out, float_value(self), &shortest, true);
}

idem_value idem_float_from_number(idem_vm *vm, idem_value number)
{
    double value;
    return idem_to_double(vm, number, &value) ? idem_float_new(vm, value) : NULL;
}

static idem_value float_from_object(idem_vm *vm, idem_value value)
{
    if (kind_of(value) == KIND_FLOAT)
        return has_flag(value, FLAG_SUBCLASSED) ? idem_number_convert(vm, value, NAME(__float__))
                                                : idem_retain(value);
    if (exact_kind(value) != KIND_STR && idem_converts_to_double(vm, value))
        return idem_float_from_number(vm, value);
    if (idem_is_number_text(value))
        return IDEM_TINY ? idem_raise_unsupported(vm, "float() of text") : idem_float_from_text(vm, value);
    return idem_raise_type_error(vm, "float() argument must be a string or a real number, not '%T'", value);
}

static CONSTRUCTOR(float_construct)
{
    static const idem_signature signature = { NULL, 0, 1 };
    idem_value value;
    if (IDEM_FULL && count == 1 && !keywords)
        value = args[0];
    else if (!idem_bind_arguments(vm, NAME(float), &signature, args, count, keywords, &value))
        return NULL;
    return idem_object_as_subclass(vm, type, float_from_object(vm, value ? value : SMALL_INT(0)));
}

static NATIVE(float_itself)
{
    return float_unary(vm, args[0], UNARY_POSITIVE);
}

static NATIVE(float_to_int)
{
    return idem_int_from_rounded(vm, float_value(args[0]), (idem_rounding)variant);
}

#if !IDEM_TINY
static NATIVE(float_truth)
{
    return bool_value(!is_zero(float_value(args[0])));
}

static NATIVE(float_is_integer)
{
    double value = float_value(args[0]);
    return bool_value(is_finite(value) && idem_double_floor(value) == value);
}
#endif

#if IDEM_FULL
static NATIVE(float_imaginary_part)
{
    return idem_float_new(vm, 0);
}

static NATIVE(float_as_integer_ratio)
{
    double value = float_value(args[0]);
    if (is_nan(value))
        return idem_raise_value_error(vm, "cannot convert NaN to integer ratio");
    if (!is_finite(value))
        return idem_raise(vm, &idem_overflow_error, "cannot convert Infinity to integer ratio");
    int32_t exponent;
    uint64_t mantissa = idem_double_split(value, &exponent);
    int32_t places = mantissa ? -exponent - __builtin_ctzll(mantissa) : 0;
    if (places < 0)
        places = 0;
    idem_value denominator = idem_int_apply(vm, SMALL_INT(1), BINARY_SHIFT_LEFT, idem_int_new(vm, places));
    return idem_tuple_pair(vm, idem_int_from_double(vm, idem_double_ldexp(value, places)), denominator);
}

static NATIVE(float_class_from_number)
{
    return idem_number_as_class(vm, args[0],
                                exact_kind(args[1]) == KIND_FLOAT ? idem_retain(args[1])
                                                                  : idem_float_from_number(vm, args[1]));
}
#endif

static const idem_member float_members[] = {
    METHOD(&idem_float_type, __format__, idem_format_method, 1, 1),
    METHOD(&idem_float_type, __round__, idem_float_round, 0, 1),
    METHOD(&idem_float_type, __float__, float_itself, 0, 0),
    METHOD(&idem_float_type, __int__, float_to_int, 0, 0, .variant = ROUND_TOWARD_ZERO),
#if !IDEM_TINY
    METHOD(&idem_float_type, __bool__, float_truth, 0, 0),
    METHOD(&idem_float_type, is_integer, float_is_integer, 0, 0),
#endif
#if IDEM_FULL
    METHOD(&idem_float_type, __trunc__, float_to_int, 0, 0, .variant = ROUND_TOWARD_ZERO),
    METHOD(&idem_float_type, __floor__, float_to_int, 0, 0, .variant = ROUND_DOWN),
    METHOD(&idem_float_type, __ceil__, float_to_int, 0, 0, .variant = ROUND_UP),
    METHOD(&idem_float_type, __getnewargs__, idem_real_new_arguments, 0, 0),
    METHOD(&idem_float_type, as_integer_ratio, float_as_integer_ratio, 0, 0),
    METHOD(&idem_float_type, conjugate, float_itself, 0, 0),
    LIBRARY_METHOD(&idem_float_type, hex, float_hex),
    LIBRARY_CLASS_METHOD(&idem_float_type, fromhex, float_hex),
    CLASS_METHOD(&idem_float_type, from_number, float_class_from_number, 1, 1),
    PROPERTY(&idem_float_type, real, float_itself, 0),
    PROPERTY(&idem_float_type, imag, float_imaginary_part, 0),
#endif
    END_OF_MEMBERS,
};

static const idem_slots float_slots = {
    .repr = float_repr,
    .hash = float_hash,
    .compare = float_compare,
    .binary = idem_float_binary,
    .unary = float_unary,
};

const idem_type idem_float_type = {
    STATIC_TYPE(float, KIND_FLOAT, idem_float, 0),
    .flags = TYPE_SUBCLASSABLE,
    .slots = &float_slots,
    .members = float_members,
    .construct = float_construct,
};
