/* The operators of int. What fits machine words is done here, and the rest goes to big_int.c. */
#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/numbers/big_int.h"
#include "object/numbers/number.h"
#include "object/operations.h"

idem_value idem_raise_zero_division(idem_vm *vm)
{
    return idem_raise(vm, &idem_zero_division_error, "division by zero");
}

idem_value idem_int_apply(idem_vm *vm, idem_value left, idem_binary_op op, idem_value right)
{
    idem_value result = left && right ? idem_int_binary(vm, left, right, op) : NULL;
    idem_release(vm, left);
    idem_release(vm, right);
    return result;
}

bool idem_int_check_product_size(idem_vm *vm, size_t bits, idem_value count)
{
    size_t heap_size = vm->heap.granules * GRANULE;
    if (bits == 0 || (kind_of(count) != KIND_BIG_INT && (size_t)int_value(count) / 8 <= heap_size / bits))
        return true;
    return idem_raise_memory_error(vm);
}

/* Takes value and factor. The modulus may be NULL. */
static idem_value multiply_modulo(idem_vm *vm, idem_value value, idem_value factor, idem_value modulus)
{
    value = idem_int_apply(vm, value, BINARY_MULTIPLY, factor);
    return modulus ? idem_int_apply(vm, value, BINARY_MODULO, idem_retain(modulus)) : value;
}

/* Squares and multiplies from the top bit down, ignoring the exponent's sign. The modulus may be NULL. */
static idem_value repeat_product(idem_vm *vm, idem_value base, idem_value exponent, idem_value modulus)
{
    idem_digits bits;
    idem_digits_view(&bits, exponent);
    idem_value result =
        multiply_modulo(vm, SMALL_INT(1), bits.count ? idem_retain(base) : SMALL_INT(1), modulus);
    for (int32_t position = idem_digits_bit_length(&bits) - 2; position >= 0 && result; position--) {
        result = multiply_modulo(vm, result, spend(vm, 4) ? idem_retain(result) : NULL, modulus);
        if (idem_digits_bits_at(&bits, position) & 1)
            result = multiply_modulo(vm, result, idem_retain(base), modulus);
    }
    return result;
}

static idem_value power(idem_vm *vm, idem_value base, idem_value exponent)
{
    if (idem_int_sign(exponent) < 0)
        return idem_float_binary(vm, base, exponent, BINARY_POWER);
    size_t length = idem_int_bit_length(base);
    if (!idem_int_check_product_size(vm, length ? length - 1 : 0, exponent))
        return NULL;
    if (base == SMALL_INT(2))
        return idem_int_binary(vm, SMALL_INT(1), exponent, BINARY_SHIFT_LEFT);
    return repeat_product(vm, base, exponent, NULL);
}

#if IDEM_FULL
/* Replaces (pair[0], pair[1]) with (pair[1], pair[0] - quotient * pair[1]). */
static bool euclid_step(idem_vm *vm, idem_value *pair, idem_value quotient)
{
    idem_value product = idem_int_binary(vm, quotient, pair[1], BINARY_MULTIPLY);
    idem_value next = idem_int_apply(vm, pair[0], BINARY_SUBTRACT, product);
    pair[0] = pair[1];
    pair[1] = next;
    return next != NULL;
}

static idem_value modular_inverse(idem_vm *vm, idem_value value, idem_value modulus)
{
    /* Each remainder is value times its factor, modulo the modulus. */
    idem_value remainders[2] = { idem_retain(modulus), idem_retain(value) };
    idem_value factors[2] = { SMALL_INT(0), SMALL_INT(1) }, inverse = NULL;
    bool running = true;
    while (running && remainders[1] != SMALL_INT(0)) {
        idem_value quotient = idem_int_binary(vm, remainders[0], remainders[1], BINARY_FLOOR_DIVIDE);
        running = quotient && spend(vm, 8) && euclid_step(vm, remainders, quotient) &&
                  euclid_step(vm, factors, quotient);
        idem_release(vm, quotient);
    }
    if (running && idem_int_bit_length(remainders[0]) == 1)
        inverse = idem_int_binary(vm, factors[0], remainders[0], BINARY_MULTIPLY);
    else if (running)
        idem_raise_value_error(vm, "base is not invertible for the given modulus");
    idem_release_all(vm, remainders, 2);
    idem_release_all(vm, factors, 2);
    return inverse;
}
#else
static idem_value modular_inverse(idem_vm *vm, idem_value value UNUSED, idem_value modulus UNUSED)
{
    return idem_raise_unsupported(vm, "modular inverse");
}
#endif

idem_value idem_int_modular_power(idem_vm *vm, idem_value base, idem_value exponent, idem_value modulus)
{
    if (idem_int_sign(modulus) == 0)
        return idem_raise_value_error(vm, "pow() 3rd argument cannot be 0");
    base = idem_int_binary(vm, base, modulus, BINARY_MODULO);
    if (base && idem_int_sign(exponent) < 0)
        idem_replace(vm, &base, modular_inverse(vm, base, modulus));
    idem_value result = base ? repeat_product(vm, base, exponent, modulus) : NULL;
    idem_release(vm, base);
    return result;
}

static idem_value divide_words(idem_vm *vm, int64_t left, int64_t right, idem_binary_op op)
{
    int64_t quotient, remainder;
    if (!IDEM_FULL || (left == (int32_t)left && right == (int32_t)right)) {
        quotient = (int32_t)left / (int32_t)right;
        remainder = (int32_t)left % (int32_t)right;
    } else {
        quotient = left / right;
        remainder = left % right;
    }
    if (remainder != 0 && (remainder ^ right) < 0) {
        quotient--;
        remainder += right;
    }
    idem_value first = idem_int_from_i64(vm, op == BINARY_MODULO ? remainder : quotient);
    return op == BINARY_DIVMOD ? idem_tuple_pair(vm, first, idem_int_from_i64(vm, remainder)) : first;
}

/* Returns NOT_IMPLEMENTED if the job needs digits. A divisor is not zero and a shift is not negative. */
static idem_value binary_on_words(idem_vm *vm, int64_t left, int64_t right, idem_binary_op op)
{
    bool narrow = left == (int32_t)left && right == (int32_t)right;
    int64_t result;
    switch (op) {
    case BINARY_ADD:
        if (__builtin_add_overflow(left, right, &result))
            return NOT_IMPLEMENTED;
        break;
    case BINARY_SUBTRACT:
        if (__builtin_sub_overflow(left, right, &result))
            return NOT_IMPLEMENTED;
        break;
    case BINARY_MULTIPLY:
        if (narrow)
            result = (int64_t)(int32_t)left * (int32_t)right;
        else if ((left | right) >> DIGIT_BITS == 0)
            return idem_int_from_u64(vm, (uint64_t)left * (uint64_t)right);
        else if (!IDEM_FULL || __builtin_mul_overflow(left, right, &result))
            return NOT_IMPLEMENTED;
        break;
    case BINARY_TRUE_DIVIDE:
        return narrow ? idem_float_new(vm, (double)(int32_t)left / (int32_t)right) : NOT_IMPLEMENTED;
    case BINARY_SHIFT_LEFT:
        result = (int64_t)((uint64_t)left << (right & 63));
        if (right > 63 || result >> right != left)
            return NOT_IMPLEMENTED;
        break;
    case BINARY_SHIFT_RIGHT:
        result = left >> (right > 63 ? 63 : right);
        break;
    case BINARY_AND:
        result = left & right;
        break;
    case BINARY_OR:
        result = left | right;
        break;
    case BINARY_XOR:
        result = left ^ right;
        break;
    default: /* dividing the most negative word by -1 would overflow */
        return right != -1 && (IDEM_FULL || narrow) ? divide_words(vm, left, right, op) : NOT_IMPLEMENTED;
    }
    return idem_int_from_i64(vm, result);
}

#if IDEM_FULL
static bool fits_u64(idem_value integer)
{
    return kind_of(integer) == KIND_BIG_INT
               ? ((const idem_big_int *)integer)->count <= 2 && !has_flag(integer, BIG_INT_NEGATIVE)
               : int_value(integer) >= 0;
}

/* The steps of 64-bit hashes and generators, whose values use the top bit and are cut down by a mask. */
static idem_value binary_on_unsigned(idem_vm *vm, idem_value left, idem_value right, idem_binary_op op)
{
    if (!fits_u64(right) || (op != BINARY_AND && !fits_u64(left)))
        return NOT_IMPLEMENTED;
    uint64_t first = idem_int_low_bits(left), second = idem_int_low_bits(right);
    switch (op) {
    case BINARY_AND:
        return idem_int_from_u64(vm, first & second);
    case BINARY_OR:
        return idem_int_from_u64(vm, first | second);
    case BINARY_XOR:
        return idem_int_from_u64(vm, first ^ second);
    case BINARY_SHIFT_RIGHT:
        return idem_int_from_u64(vm, second < 64 ? first >> second : 0);
    case BINARY_MODULO:
        return idem_int_from_u64(vm, first % second);
    default:
        return NOT_IMPLEMENTED;
    }
}
#endif

idem_value idem_int_binary(idem_vm *vm, idem_value left, idem_value right, idem_binary_op op)
{
    if (IDEM_FULL && op == BINARY_DIVMOD && kind_of(left) == KIND_INT && kind_of(right) == KIND_INT &&
        int_value(left) >= 0 && int_value(right) > 0)
        return idem_tuple_pair(vm, idem_int_new(vm, int_value(left) / int_value(right)),
                               idem_int_new(vm, int_value(left) % int_value(right)));
    op &= ~BINARY_IN_PLACE;
    if (!is_int(left) || !is_int(right) || op == BINARY_MATRIX_MULTIPLY)
        return NOT_IMPLEMENTED;
    if (op == BINARY_POWER)
        return power(vm, left, right);
    bool divides = (op >= BINARY_TRUE_DIVIDE && op <= BINARY_MODULO) || op == BINARY_DIVMOD;
    if (divides && idem_int_sign(right) == 0)
        return idem_raise_zero_division(vm);
    if ((op == BINARY_SHIFT_LEFT || op == BINARY_SHIFT_RIGHT) && idem_int_sign(right) < 0)
        return idem_raise_value_error(vm, "negative shift count");

    int64_t first, second;
    idem_value result = NOT_IMPLEMENTED;
    if (idem_int_fits_i64(left, &first) && idem_int_fits_i64(right, &second))
        result = binary_on_words(vm, first, second, op);
#if IDEM_FULL
    else
        result = binary_on_unsigned(vm, left, right, op);
#endif
    if (result == NOT_IMPLEMENTED)
        return idem_big_int_binary(vm, left, right, op);
    if (kind_of(left) == KIND_BOOL && kind_of(right) == KIND_BOOL && op >= BINARY_AND && op <= BINARY_XOR)
        return bool_value(result == SMALL_INT(1));
    return result;
}

idem_value idem_int_unary(idem_vm *vm, idem_value integer, idem_unary_op op)
{
    if (IDEM_FULL && op == UNARY_ABSOLUTE && exact_kind(integer) == KIND_INT)
        return int_value(integer) < 0 ? idem_int_from_i64(vm, -(int64_t)int_value(integer))
                                      : retain_inline(integer);
    if (op == UNARY_INVERT)
        return idem_int_binary(vm, SMALL_INT(-1), integer, BINARY_SUBTRACT);
    bool negates = op == UNARY_NEGATIVE || (op == UNARY_ABSOLUTE && idem_int_sign(integer) < 0);
    if (!negates && (exact_kind(integer) == KIND_INT || exact_kind(integer) == KIND_BIG_INT))
        return idem_retain(integer);
    if (IDEM_FULL && negates && kind_of(integer) == KIND_INT)
        return idem_int_from_i64(vm, -(int64_t)int_value(integer));
    return idem_int_binary(vm, SMALL_INT(0), integer, negates ? BINARY_SUBTRACT : BINARY_ADD);
}

idem_value idem_int_compare(idem_vm *vm, idem_value integer, idem_value other, idem_compare_op op)
{
    if (!is_int(other))
        return NOT_IMPLEMENTED;
    int order = idem_int_order(vm, integer, other);
    return vm->exception ? NULL : idem_order_result(order, op);
}
