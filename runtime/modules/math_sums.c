/* The functions of the math module that add up many terms. fsum, fma and sumprod keep their sum exactly,
 * as an int times a power of two, and round it once. */
#include <math.h>

#include "modules/math_parts.h"
#include "object/big_int.h"
#include "object/exception.h"
#include "object/operations.h"
#include "object/sequence.h"

#if IDEM_FULL

typedef struct {
    idem_value total; /* owned; NULL after a failure */
    int32_t exponent;
    double non_finite; /* the plain sum of the terms that have an infinity or a NaN */
} exact_sum;

#define EMPTY_SUM \
    { \
        .total = SMALL_INT(0) \
    }

static idem_value mantissa_of(idem_vm *vm, double value, int32_t *exponent)
{
    uint64_t mantissa = idem_double_split(value, exponent);
    int zeros = __builtin_ctzll(mantissa);
    *exponent += zeros;
    return idem_int_from_magnitude(vm, has_sign_bit(value), mantissa >> zeros);
}

static bool add_product(idem_vm *vm, exact_sum *sum, double first, double second)
{
    if (!is_finite(first) || !is_finite(second)) {
        sum->non_finite += first * second;
    } else if (!is_zero(first) && !is_zero(second)) {
        int32_t exponents[2];
        idem_value term = idem_int_apply(vm, mantissa_of(vm, first, &exponents[0]), BINARY_MULTIPLY,
                                         mantissa_of(vm, second, &exponents[1]));
        int32_t gap = exponents[0] + exponents[1] - sum->exponent;
        idem_value *coarser = gap < 0 ? &sum->total : &term;
        *coarser = idem_int_apply(vm, *coarser, BINARY_SHIFT_LEFT, idem_int_new(vm, gap < 0 ? -gap : gap));
        sum->exponent += gap < 0 ? gap : 0;
        sum->total = idem_int_apply(vm, sum->total, BINARY_ADD, term);
    }
    return sum->total && spend(vm, 16);
}

static double finite_total(const exact_sum *sum)
{
    idem_digits view;
    idem_digits_view(&view, sum->total);
    return idem_digits_to_double(&view, sum->exponent);
}

static double rounded_total(const exact_sum *sum)
{
    return is_zero(sum->non_finite) ? finite_total(sum) : sum->non_finite;
}

/* Takes item. Returns 1, or 0 at the iterator's end. */
static int read_item(idem_vm *vm, idem_value item, double *value)
{
    int found = !item ? -(vm->exception != NULL) : idem_to_double(vm, item, value) ? 1 : -1;
    idem_release(vm, item);
    return found;
}

NATIVE(idem_math_fsum)
{
    idem_value iterator = idem_obj_iter(vm, args[0]), result = NULL;
    if (!iterator)
        return NULL;
    exact_sum sum = EMPTY_SUM;
    double value, infinities = 0;
    int found;
    while ((found = read_item(vm, idem_obj_next(vm, iterator), &value)) > 0 &&
           add_product(vm, &sum, value, 1)) {
        if (is_infinite(value))
            infinities += value;
        if (!is_finite(finite_total(&sum))) {
            idem_raise(vm, &idem_overflow_error, "intermediate overflow in fsum");
            break;
        }
    }
    if (found == 0)
        result = is_nan(infinities) ? idem_raise_value_error(vm, "-inf + inf in fsum")
                                    : idem_float_new(vm, rounded_total(&sum));
    idem_release(vm, sum.total);
    idem_release(vm, iterator);
    return result;
}

NATIVE(idem_math_fma)
{
    double values[3];
    exact_sum sum = EMPTY_SUM;
    bool added = idem_math_read(vm, args, 3, values) && add_product(vm, &sum, values[0], values[1]) &&
                 add_product(vm, &sum, values[2], 1);
    double result = added ? rounded_total(&sum) : 0;
    bool cancelled = sum.total == SMALL_INT(0) && is_zero(sum.non_finite);
    idem_release(vm, sum.total);
    if (!added)
        return NULL;
    if (is_nan(result) && !is_nan(values[0]) && !is_nan(values[1]) && !is_nan(values[2]))
        return idem_raise_value_error(vm, "invalid operation in fma");
    if (!is_finite(result) && is_zero(sum.non_finite))
        return idem_raise(vm, &idem_overflow_error, "overflow in fma");
    return idem_float_new(vm, cancelled ? values[0] * values[1] + values[2] : result); /* for zero's sign */
}

/* Takes both, either of which may be NULL. */
static idem_value combine(idem_vm *vm, idem_value left, idem_binary_op op, idem_value right)
{
    idem_value result = left && right ? idem_obj_binary(vm, left, right, op) : NULL;
    idem_release(vm, left);
    idem_release(vm, right);
    return result;
}

NATIVE(idem_math_prod)
{
    idem_value iterator = idem_obj_iter(vm, args[0]);
    if (!iterator)
        return NULL;
    idem_value product = args[1] ? idem_retain(args[1]) : SMALL_INT(1), item;
    while (product && ((item = idem_obj_next(vm, iterator)) || vm->exception))
        product = combine(vm, product, BINARY_MULTIPLY, item);
    idem_release(vm, iterator);
    return product;
}

/* Makes a tuple of each argument, or raises `format` if their lengths differ. Release both afterwards. */
static bool read_vectors(idem_vm *vm, const idem_value *args, idem_value *vectors, const char *format)
{
    vectors[0] = idem_tuple_from_iterable(vm, args[0]);
    vectors[1] = vectors[0] ? idem_tuple_from_iterable(vm, args[1]) : NULL;
    return vectors[1] &&
           (tuple_count(vectors[0]) == tuple_count(vectors[1]) || idem_raise_value_error(vm, format));
}

static bool is_float_product(const idem_value *pair)
{
    return is_real(pair[0]) && is_real(pair[1]) && !(is_int(pair[0]) && is_int(pair[1])) &&
           !has_flag(pair[0], FLAG_SUBCLASSED) && !has_flag(pair[1], FLAG_SUBCLASSED);
}

NATIVE(idem_math_sumprod)
{
    idem_value vectors[2];
    idem_value total =
        read_vectors(vm, args, vectors, "Inputs are not the same length") ? SMALL_INT(0) : NULL;
    exact_sum floats = EMPTY_SUM;
    bool has_floats = false;
    for (size_t i = 0; total && i < tuple_count(vectors[0]); i++) {
        idem_value pair[] = { tuple_items(vectors[0])[i], tuple_items(vectors[1])[i] };
        double values[2];
        has_floats |= is_float_product(pair);
        if (!is_float_product(pair))
            total = combine(vm, total, BINARY_ADD,
                            spend(vm, 4) ? idem_obj_binary(vm, pair[0], pair[1], BINARY_MULTIPLY) : NULL);
        else if (!idem_math_read(vm, pair, 2, values) || !add_product(vm, &floats, values[0], values[1]))
            idem_replace(vm, &total, NULL);
    }
    if (total && has_floats)
        total = combine(vm, total, BINARY_ADD, idem_float_new(vm, rounded_total(&floats)));
    idem_release(vm, floats.total);
    idem_release_all(vm, vectors, 2);
    return total;
}

#endif
#if !IDEM_TINY

/* The distance between two points; `other` is NULL for the origin. */
static idem_value distance(idem_vm *vm, const idem_value *point, const idem_value *other, size_t count)
{
    idem_wide sum;
    idem_wide_set(&sum, 0, 0);
    bool has_nan = false;
    for (size_t i = 0; i < count; i++) {
        double side, to;
        if (!idem_to_double(vm, point[i], &side) || (other && !idem_to_double(vm, other[i], &to)) ||
            !spend(vm, 4))
            return NULL;
        if (other)
            side -= to;
        if (is_nan(side))
            has_nan = true;
        else
            idem_wide_add_square(&sum, side);
    }
    idem_wide_sqrt(&sum);
    return idem_float_new(vm, has_nan && !wide_is_infinite(&sum) ? NAN : idem_wide_value(&sum));
}

VARIADIC(idem_math_hypot)
{
    return distance(vm, args, NULL, count);
}

#endif
#if IDEM_FULL

NATIVE(idem_math_dist)
{
    idem_value points[2], result = NULL;
    if (read_vectors(vm, args, points, "both points must have the same number of dimensions"))
        result = distance(vm, tuple_items(points[0]), tuple_items(points[1]), tuple_count(points[0]));
    idem_release_all(vm, points, 2);
    return result;
}

#endif
