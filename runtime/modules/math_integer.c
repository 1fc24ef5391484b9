/* The functions of the math module that work on ints of any size. */
#include "modules/math_parts.h"
#include "object/exception.h"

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

static idem_value fold(idem_vm *vm, const idem_value *args, size_t count, idem_value result,
                       idem_value (*step)(idem_vm *vm, idem_value first, idem_value second))
{
    for (size_t i = 0; i < count && result; i++)
        result = step(vm, result, idem_to_index(vm, args[i]));
    if (result)
        idem_replace(vm, &result, idem_int_unary(vm, result, UNARY_ABSOLUTE));
    return result;
}

VARIADIC(idem_math_gcd)
{
    return fold(vm, args, count, SMALL_INT(0), common_divisor);
}

/* top * (top - 1) * ..., with `count` factors; divided by count! if order does not matter. */
static idem_value count_choices(idem_vm *vm, idem_value top, idem_value count, bool unordered)
{
    /* There are at least 2**count choices, and with order at least (top / 4)**count. */
    size_t length = idem_int_bit_length(top);
    if (!idem_int_check_product_size(vm, unordered || length < 4 ? 1 : length - 3, count))
        return NULL;
    idem_value result = SMALL_INT(1);
    for (int32_t i = 0; i < int_value(count) && result; i++) {
        idem_value factor =
            idem_int_apply(vm, idem_retain(top), BINARY_SUBTRACT, spend(vm, 8) ? idem_int_new(vm, i) : NULL);
        result = idem_int_apply(vm, result, BINARY_MULTIPLY, factor);
        if (unordered)
            result = idem_int_apply(vm, result, BINARY_FLOOR_DIVIDE, idem_int_new(vm, i + 1));
    }
    return result;
}

static idem_value to_natural(idem_vm *vm, idem_value value, const char *format)
{
    idem_value integer = idem_to_index(vm, value);
    if (!integer || idem_int_sign(integer) >= 0)
        return integer;
    idem_release(vm, integer);
    return idem_raise_value_error(vm, format);
}

NATIVE(idem_math_factorial)
{
    idem_value count = to_natural(vm, args[0], "factorial() not defined for negative values"), result = NULL;
    if (count && kind_of(count) == KIND_BIG_INT)
        idem_raise(vm, &idem_overflow_error, "factorial() argument should not exceed 2147483647");
    else if (count)
        result = count_choices(vm, count, count, false);
    idem_release(vm, count);
    return result;
}

/* Takes both, either of which may be NULL. The result may be negative. */
static idem_value common_multiple(idem_vm *vm, idem_value first, idem_value second)
{
    if (first != SMALL_INT(0))
        first = idem_int_apply(vm, first, BINARY_FLOOR_DIVIDE,
                               common_divisor(vm, idem_retain(first), idem_retain(second)));
    return idem_int_apply(vm, first, BINARY_MULTIPLY, second);
}

VARIADIC(idem_math_lcm)
{
    return fold(vm, args, count, SMALL_INT(1), common_multiple);
}

NATIVE(idem_math_choices)
{
    if (variant == ORDERED_CHOICES && (!args[1] || args[1] == NONE))
        return idem_math_factorial(vm, args, 0);
    idem_value top = to_natural(vm, args[0], "n must be a non-negative integer");
    idem_value count = top ? to_natural(vm, args[1], "k must be a non-negative integer") : NULL;
    idem_value rest = count ? idem_int_binary(vm, top, count, BINARY_SUBTRACT) : NULL, result = NULL;
    bool unordered = variant == UNORDERED_CHOICES;
    if (rest && idem_int_sign(rest) < 0)
        result = SMALL_INT(0);
    else if (rest)
        result =
            count_choices(vm, top, unordered && idem_int_order(rest, count) < 0 ? rest : count, unordered);
    idem_release(vm, rest);
    idem_release(vm, count);
    idem_release(vm, top);
    return result;
}

/* Newton's method, which from above falls until it reaches the floor of the root. */
static idem_value integer_root(idem_vm *vm, idem_value square)
{
    int32_t half_length = (int32_t)(idem_int_bit_length(square) + 1) / 2;
    idem_value root = idem_int_apply(vm, SMALL_INT(1), BINARY_SHIFT_LEFT, idem_int_new(vm, half_length));
    while (root) {
        idem_value next = spend(vm, 12) ? idem_int_binary(vm, square, root, BINARY_FLOOR_DIVIDE) : NULL;
        next = idem_int_apply(vm, idem_int_apply(vm, next, BINARY_ADD, idem_retain(root)), BINARY_SHIFT_RIGHT,
                              SMALL_INT(1));
        if (next && idem_int_order(next, root) >= 0) {
            idem_release(vm, next);
            break;
        }
        idem_replace(vm, &root, next);
    }
    return root;
}

NATIVE(idem_math_isqrt)
{
    idem_value value = to_natural(vm, args[0], "isqrt() argument must be nonnegative");
    if (value && value != SMALL_INT(0))
        idem_replace(vm, &value, integer_root(vm, value));
    return value;
}

#endif
