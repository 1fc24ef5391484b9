/* The math module: its table, and the functions of one or two floats.
 *
 * Errors are read from results: a NaN from numbers is a domain error, and an infinity from
 * finite numbers is a pole or an overflow. */
#include <math.h>

#include "modules/math_parts.h"
#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/functions/library.h"
#include "object/functions/module.h"
#include "object/numbers/big_int.h"
#include "object/operations.h"

#define PI 3.14159265358979323846

/* About what a function of floats costs. */
enum { UNITS_PER_FUNCTION = 20 };

static idem_value raise_range_error(idem_vm *vm)
{
    return idem_raise(vm, &idem_overflow_error, "math range error");
}

static bool magnitude_of(idem_wide *x)
{
    x->negative = false;
    return true;
}

#if !IDEM_TINY
static bool scale_angle(idem_wide *x, double factor)
{
    idem_wide scale;
    idem_wide_load(&scale, factor);
    idem_wide_multiply(x, &scale);
    return true;
}

static bool to_degrees(idem_wide *x)
{
    return scale_angle(x, 180 / PI);
}

static bool to_radians(idem_wide *x)
{
    return scale_angle(x, PI / 180);
}
#endif

#if IDEM_FULL
static bool unit_in_last_place(idem_wide *x)
{
    int32_t exponent = x->exponent - DOUBLE_PRECISION;
    idem_wide_set(x, 1, exponent < DOUBLE_MIN_EXPONENT ? DOUBLE_MIN_EXPONENT : exponent);
    return true;
}
#endif

/* The functions of one float, each with what it expects. */
#define ANYTHING NULL
#define TINY_FUNCTIONS(X) \
    X(sqrt, idem_wide_sqrt, "a nonnegative input") \
    X(fabs, magnitude_of, ANYTHING)
#define SMALL_FUNCTIONS(X) \
    X(sin, idem_wide_sin, "a finite input") \
    X(cos, idem_wide_cos, "a finite input") \
    X(tan, idem_wide_tan, "a finite input") \
    X(asin, idem_wide_asin, "a number in range from -1 up to 1") \
    X(acos, idem_wide_acos, "a number in range from -1 up to 1") \
    X(atan, idem_wide_atan, ANYTHING) \
    X(exp, idem_wide_exp, ANYTHING) \
    X(degrees, to_degrees, ANYTHING) \
    X(radians, to_radians, ANYTHING)
#define FULL_FUNCTIONS(X) \
    X(sinh, idem_wide_sinh, ANYTHING) \
    X(cosh, idem_wide_cosh, ANYTHING) \
    X(tanh, idem_wide_tanh, ANYTHING) \
    X(asinh, idem_wide_asinh, ANYTHING) \
    X(acosh, idem_wide_acosh, "argument value not less than 1") \
    X(atanh, idem_wide_atanh, "a number between -1 and 1") \
    X(cbrt, idem_wide_cbrt, ANYTHING) \
    X(exp2, idem_wide_exp2, ANYTHING) \
    X(expm1, idem_wide_expm1, ANYTHING) \
    X(log1p, idem_wide_log1p, "argument value > -1") \
    X(erf, idem_wide_erf, ANYTHING) \
    X(erfc, idem_wide_erfc, ANYTHING) \
    X(gamma, idem_wide_gamma, "a noninteger or positive integer") \
    X(lgamma, idem_wide_lgamma, "a noninteger or positive integer") \
    X(ulp, unit_in_last_place, ANYTHING)

#if IDEM_FULL
#define PLAIN_FUNCTIONS(X) TINY_FUNCTIONS(X) SMALL_FUNCTIONS(X) FULL_FUNCTIONS(X)
#elif !IDEM_TINY
#define PLAIN_FUNCTIONS(X) TINY_FUNCTIONS(X) SMALL_FUNCTIONS(X)
#else
#define PLAIN_FUNCTIONS(X) TINY_FUNCTIONS(X)
#endif

#define AS_INDEX(name, function, expected) PLAIN_##name,
#define AS_ENTRY(name, function, expected) { function, expected },
#define AS_MEMBER(name, function, expected) FUNCTION(name, math_plain, 1, 1, .variant = PLAIN_##name),

enum { PLAIN_FUNCTIONS(AS_INDEX) };

static const struct {
    idem_wide_function *function;
    const char *expected;
} plain_functions[] = { PLAIN_FUNCTIONS(AS_ENTRY) };

static idem_value raise_domain_error(idem_vm *vm, const char *expected, double value)
{
    idem_value shown = idem_float_new(vm, value);
    if (shown)
        idem_raise_value_error(vm, "expected %s, got %R", expected, shown);
    idem_release(vm, shown);
    return NULL;
}

static NATIVE(math_plain)
{
    double value;
    if (!spend(vm, UNITS_PER_FUNCTION) || !idem_to_double(vm, args[0], &value))
        return NULL;
    double result = idem_double_apply(plain_functions[variant].function, value);
    if (is_finite(result) || is_nan(value) || (!is_finite(value) && !is_nan(result)))
        return idem_float_new(vm, result);
#if !IDEM_TINY
    if (variant == PLAIN_degrees)
        return idem_float_new(vm, result);
#endif
    if (is_nan(result))
        return raise_domain_error(vm, plain_functions[variant].expected, value);
    return raise_range_error(vm);
}

#if !IDEM_TINY
static double with_sign_of(double magnitude, double sign)
{
    return copysign(magnitude, sign);
}

enum { PAIR_COPYSIGN, PAIR_FMOD, PAIR_POW, PAIR_ATAN2 };

static NATIVE(math_pair)
{
    static double (*const functions[])(double, double) = {
        with_sign_of,
        idem_double_fmod,
        idem_double_pow,
        idem_double_atan2,

    };
    double values[2];
    if (!spend(vm, UNITS_PER_FUNCTION) || !idem_to_double(vm, args[0], &values[0]) ||
        !idem_to_double(vm, args[1], &values[1]))
        return NULL;
    double result = functions[variant](values[0], values[1]);
    bool failed = is_nan(result) ? !is_nan(values[0]) && !is_nan(values[1])
                                 : !is_finite(result) && is_finite(values[0]) && is_finite(values[1]);
    if (!failed)
        return idem_float_new(vm, result);
    return is_nan(result) || is_zero(values[0]) ? idem_raise_value_error(vm, "math domain error")
                                                : raise_range_error(vm);
}

#endif

static NATIVE(math_to_int)
{
    if (exact_kind(args[0]) != KIND_FLOAT) {
        idem_value name = variant == ROUND_DOWN ? NAME(__floor__)
                          : variant == ROUND_UP ? NAME(__ceil__)
                                                : NAME(__trunc__);
        idem_value method = idem_find_special(vm, args[0], name);
        if (method)
            return idem_call_special(vm, method, args[0], NULL, 0);
        if (is_int(args[0]))
            return idem_to_index(vm, args[0]);
        if (variant == ROUND_TOWARD_ZERO && !is_real(args[0]))
            return idem_raise_type_error(vm, "type %T doesn't define __trunc__ method", args[0]);
    }
    double value;
    return idem_to_double(vm, args[0], &value) ? idem_int_from_rounded(vm, value, (idem_rounding)variant)
                                               : NULL;
}

enum { CLASS_FINITE, CLASS_INFINITE, CLASS_NAN };

static NATIVE(math_classify)
{
    double value;
    if (!idem_to_double(vm, args[0], &value))
        return NULL;
    return bool_value(variant == (is_finite(value) ? CLASS_FINITE
                                  : is_nan(value)  ? CLASS_NAN
                                                   : CLASS_INFINITE));
}

#if !IDEM_TINY
/* Accepts an int too large for a float. */
static bool logarithm(idem_vm *vm, idem_value argument, idem_wide_function *function, double *result)
{
    double value;
    int32_t exponent = 0;
    if (!spend(vm, UNITS_PER_FUNCTION))
        return false;
    if (is_int(argument)) {
        if (idem_int_sign(argument) <= 0)
            return idem_raise_value_error(vm, "expected a positive input");
        idem_digits view;
        idem_digits_view(&view, argument);
        view.vm = vm;
        if (!is_finite(idem_digits_to_double(&view, 0)))
            exponent = idem_digits_bit_length(&view);
        value = idem_digits_to_double(&view, -exponent);
        if (!idem_unless_aborted(vm))
            return false;
    } else if (!idem_to_double(vm, argument, &value)) {
        return false;
    } else if (value <= 0) {
        return raise_domain_error(vm, "a positive input", value);
    }
    *result = idem_double_apply(function, value);
    if (exponent != 0)
        *result += idem_double_apply(function, 2) * exponent;
    return true;
}

static NATIVE(math_log)
{
    double result, divisor;
    if (!logarithm(vm, args[0],
                   variant == 2    ? idem_wide_log2
                   : variant == 10 ? idem_wide_log10
                                   : idem_wide_log,
                   &result))
        return NULL;
    if (variant != 0 || !args[1])
        return idem_float_new(vm, result);
    if (!logarithm(vm, args[1], idem_wide_log, &divisor))
        return NULL;
    return is_zero(divisor) ? idem_raise_zero_division(vm) : idem_float_new(vm, result / divisor);
}

static VARIADIC(math_hypot)
{
    idem_wide sum;
    idem_wide_set(&sum, 0, 0);
    bool has_nan = false;
    for (size_t i = 0; i < count; i++) {
        double side;
        if (!idem_to_double(vm, args[i], &side) || !spend(vm, 4))
            return NULL;
        if (is_nan(side))
            has_nan = true;
        else
            idem_wide_add_square(&sum, side);
    }
    idem_wide_sqrt(&sum);
    return idem_float_new(vm, has_nan && !wide_is_infinite(&sum) ? NAN : idem_wide_value(&sum));
}

static NATIVE(math_frexp)
{
    double value;
    idem_wide x;
    if (!idem_to_double(vm, args[0], &value))
        return NULL;
    idem_wide_load(&x, value);
    int32_t exponent = wide_is_zero(&x) || wide_is_infinite(&x) ? 0 : x.exponent;
    return idem_tuple_pair(vm, idem_float_new(vm, idem_double_ldexp(value, -exponent)),
                           idem_int_new(vm, exponent));
}

static NATIVE(math_ldexp)
{

    double value;
    int32_t exponent;
    if (!idem_to_double(vm, args[0], &value))
        return NULL;
    if (!is_int(args[1]))
        return idem_raise_type_error(vm, "Expected an int as second argument to ldexp.");
    if (!idem_to_clamped(vm, args[1], &exponent))
        return NULL;
    double result = idem_double_ldexp(value, exponent);
    return is_finite(value) && !is_finite(result) ? raise_range_error(vm) : idem_float_new(vm, result);
}

static NATIVE(math_modf)
{
    double value;
    if (!idem_to_double(vm, args[0], &value))
        return NULL;
    double whole = copysign(idem_double_floor(fabs(value)), value);
    return idem_tuple_pair(vm, idem_float_new(vm, copysign(is_infinite(value) ? 0 : value - whole, value)),
                           idem_float_new(vm, whole));
}

#endif

static const idem_float pi = { STATIC_HEAD(KIND_FLOAT), PI }, tau = { STATIC_HEAD(KIND_FLOAT), 2 * PI },
                        euler = { STATIC_HEAD(KIND_FLOAT), 2.7182818284590452354 },
                        infinite = { STATIC_HEAD(KIND_FLOAT), INFINITY },
                        not_a_number = { STATIC_HEAD(KIND_FLOAT), NAN };

static const idem_member math_members[] = {
    CONSTANT(pi, &pi),
    CONSTANT(tau, &tau),
    CONSTANT(e, &euler),
    CONSTANT(inf, &infinite),
    CONSTANT(nan, &not_a_number),
    FUNCTION(floor, math_to_int, 1, 1, .variant = ROUND_DOWN),
    FUNCTION(ceil, math_to_int, 1, 1, .variant = ROUND_UP),
    FUNCTION(trunc, math_to_int, 1, 1, .variant = ROUND_TOWARD_ZERO),
    FUNCTION(isfinite, math_classify, 1, 1, .variant = CLASS_FINITE),
    FUNCTION(isinf, math_classify, 1, 1, .variant = CLASS_INFINITE),
    FUNCTION(isnan, math_classify, 1, 1, .variant = CLASS_NAN),
#if !IDEM_TINY
    FUNCTION(copysign, math_pair, 2, 2, .variant = PAIR_COPYSIGN),
    FUNCTION(fmod, math_pair, 2, 2, .variant = PAIR_FMOD),
    FUNCTION(pow, math_pair, 2, 2, .variant = PAIR_POW),
    FUNCTION(atan2, math_pair, 2, 2, .variant = PAIR_ATAN2),
    FUNCTION(log, math_log, 1, 2),
    FUNCTION(log2, math_log, 1, 1, .variant = 2),
    FUNCTION(log10, math_log, 1, 1, .variant = 10),
    FUNCTION(ldexp, math_ldexp, 2, 2),
    VARIADIC_FUNCTION(hypot, math_hypot, 0, 0),
    FUNCTION(frexp, math_frexp, 1, 1),
    FUNCTION(modf, math_modf, 1, 1),
#endif
#if IDEM_FULL
    FUNCTION(factorial, idem_math_factorial, 1, 1),
    VARIADIC_FUNCTION(gcd, idem_math_gcd, 0, 0),
    LIBRARY_FUNCTION(isclose, math_plain),
    LIBRARY_FUNCTION(isqrt, math_plain),
    LIBRARY_FUNCTION(lcm, math_plain),
    LIBRARY_FUNCTION(prod, math_plain),
    LIBRARY_FUNCTION(comb, math_plain),
    LIBRARY_FUNCTION(perm, math_plain),
    LIBRARY_FUNCTION(remainder, math_plain),
    LIBRARY_FUNCTION(nextafter, math_plain),
    LIBRARY_FUNCTION(fsum, math_sums),
    LIBRARY_FUNCTION(fma, math_sums),
    LIBRARY_FUNCTION(sumprod, math_sums),
    LIBRARY_FUNCTION(dist, math_sums),
#endif
    PLAIN_FUNCTIONS(AS_MEMBER) END_OF_MEMBERS,
};

const idem_module idem_math_module = STATIC_MODULE(math, math_members);
