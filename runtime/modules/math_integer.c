/* The functions of the math module that work on ints of any size. */
#include "modules/math_parts.h"
#include "object/exceptions/exception.h"

#if IDEM_FULL

/* Takes both, either of which may be NULL. The result may be negative. */
static idem_value common_divisor(idem_vm *vm, idem_value first, idem_value second)
{
    while (first && second != SMALL_INT(0)) {
        idem_value remainder =
            idem_int_apply(vm, first, BINARY_MODULO, spend(vm, 4) ? idem_retain(second) : NULL);
        if (!remainder) {
            first = NULL;
            break;
        }
        first = second;
        second = remainder;
    }
    idem_release(vm, second);
    return first;
}

VARIADIC(idem_math_gcd)
{
    idem_value result = SMALL_INT(0);
    for (size_t i = 0; i < count && result; i++)
        result = common_divisor(vm, result, spend(vm, 2) ? idem_to_index(vm, args[i]) : NULL);
    if (result)
        idem_replace(vm, &result, idem_int_unary(vm, result, UNARY_ABSOLUTE));
    return result;
}

static idem_value factorial_of(idem_vm *vm, idem_value count)
{
    if (idem_int_sign(count) < 0)
        return idem_raise_value_error(vm, "factorial() not defined for negative values");
    if (kind_of(count) == KIND_BIG_INT)
        return idem_raise(vm, &idem_overflow_error, "factorial() argument should not exceed 2147483647");
    /* The result is at least (count / 4)**count. */
    size_t length = idem_int_bit_length(count);
    idem_value result =
        idem_int_check_product_size(vm, length < 4 ? 1 : length - 3, count) ? SMALL_INT(1) : NULL;
    for (int32_t factor = int_value(count); factor > 1 && result; factor--)
        result = idem_int_apply(vm, result, BINARY_MULTIPLY, spend(vm, 8) ? idem_int_new(vm, factor) : NULL);
    return result;
}

NATIVE(idem_math_factorial)
{
    idem_value value = idem_to_index(vm, args[0]);
    if (value)
        idem_replace(vm, &value, factorial_of(vm, value));
    return value;
}

#endif
