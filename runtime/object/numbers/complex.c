/* complex. Arithmetic follows annex G of the C standard, as Python 3.14 does: a real operand has no
 * imaginary part at all, and an infinity survives multiplication and division. */
#include <math.h>

#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/numbers/number.h"
#include "object/numbers/number_wide.h"
#include "object/operations.h"
#include "object/text/str.h"

#if IDEM_FULL

enum { IMAGINARY_HASH_FACTOR = 1000003, MAX_MULTIPLIED_EXPONENT = 100 };

typedef struct {
    double real, imaginary;
} parts;

static bool is_complex(idem_value value)
{
    return has_layout(value, &idem_complex_type);
}

static parts parts_of(idem_value number)
{
    return (parts){ ((const idem_complex *)number)->real, ((const idem_complex *)number)->imaginary };
}

idem_value idem_complex_new(idem_vm *vm, double real, double imaginary)
{
    idem_complex *number = idem_object_new(vm, &idem_complex_type, 0);
    if (number) {
        number->real = real;
        number->imaginary = imaginary;
    }
    return VALUE(number);
}

static NOINLINE bool has_infinity(const parts *number)
{
    return is_infinite(number->real) || is_infinite(number->imaginary);
}

static NOINLINE bool is_all_finite(const parts *number)
{
    return is_finite(number->real) && is_finite(number->imaginary);
}

static NOINLINE bool is_all_nan(const parts *number)
{
    return is_nan(number->real) && is_nan(number->imaginary);
}

static NOINLINE bool is_all_zero(const parts *number)
{
    return is_zero(number->real) && is_zero(number->imaginary);
}

static NOINLINE double direction_of(double part, bool of_infinity)
{
    return of_infinity || is_nan(part) ? copysign(is_infinite(part), part) : part;
}

/* Keeps only the direction of an infinite number, and otherwise turns NaNs into zeros. */
static parts direction(const parts *number)
{
    bool infinite = has_infinity(number);
    return (parts){ direction_of(number->real, infinite), direction_of(number->imaginary, infinite) };
}

static NOINLINE parts plain_product(const parts *left, const parts *right)
{
    return (parts){ left->real * right->real - left->imaginary * right->imaginary,
                    left->real * right->imaginary + left->imaginary * right->real };
}

/* The direction of a product that involves an infinity, times a length. */
static parts limit_of_product(const parts *left, const parts *right, double length)
{
    parts first = direction(left), second = direction(right), product = plain_product(&first, &second);
    return (parts){ length * product.real, length * product.imaginary };
}

static parts multiply(const parts *left, const parts *right)
{
    parts product = plain_product(left, right);
    if (!is_all_nan(&product))
        return product;
    parts first = direction(left), second = direction(right), retried = plain_product(&first, &second);
    bool infinite = has_infinity(left) || has_infinity(right) || !is_all_finite(&retried);
    return infinite ? limit_of_product(left, right, INFINITY) : product;
}

/* Smith's method, which divides through by the larger part so as not to overflow. */
static parts divide(const parts *left, const parts *right, bool left_is_real)
{
    double a = left->real, b = left->imaginary, c = right->real, d = right->imaginary;
    parts quotient;
    if (fabs(c) >= fabs(d)) {
        double ratio = d / c, divisor = c + d * ratio;
        quotient = (parts){ (left_is_real ? a : a + b * ratio) / divisor,
                            (left_is_real ? -(a * ratio) : b - a * ratio) / divisor };
    } else {
        double ratio = c / d, divisor = c * ratio + d;
        quotient = (parts){ (left_is_real ? a * ratio : a * ratio + b) / divisor,
                            (left_is_real ? -a : b * ratio - a) / divisor };
    }
    parts conjugate = { c, -d };
    if (is_all_nan(&quotient) && has_infinity(left) && is_all_finite(right) && !left_is_real)
        return limit_of_product(left, &conjugate, INFINITY);
    if (is_all_nan(&quotient) && has_infinity(right) && is_all_finite(left)) {
        conjugate = direction(&conjugate);
        return left_is_real ? (parts){ 0 * (a * conjugate.real), 0 * (a * conjugate.imaginary) }
                            : limit_of_product(left, &conjugate, 0);
    }
    return quotient;
}

static parts whole_power(parts base, unsigned exponent)
{
    parts result = { 1, 0 };
    for (; exponent != 0; exponent >>= 1) {
        if (exponent & 1)
            result = multiply(&result, &base);
        base = multiply(&base, &base);
    }
    return result;
}

static double length_of(const parts *number)
{
    if (!is_all_finite(number))
        return has_infinity(number) ? INFINITY : NAN;
    idem_wide sum;
    idem_wide_set(&sum, 0, 0);
    idem_wide_add_square(&sum, number->real);
    idem_wide_add_square(&sum, number->imaginary);
    idem_wide_sqrt(&sum);
    return idem_wide_value(&sum);
}

/* Returns false if the result has no direction. */
static bool polar_power(const parts *base, const parts *exponent, parts *result)
{
    double radius = length_of(base), angle = idem_double_atan2(base->imaginary, base->real);
    double length = idem_double_pow(radius, exponent->real), phase = angle * exponent->real;
    if (!is_zero(exponent->imaginary)) {
        length *= idem_double_apply(idem_wide_exp, -angle * exponent->imaginary);
        phase += exponent->imaginary * idem_double_apply(idem_wide_log, radius);
    }
    *result = (parts){ length * idem_double_apply(idem_wide_cos, phase),
                       length * idem_double_apply(idem_wide_sin, phase) };
    return !is_infinite(phase);
}

static idem_value power(idem_vm *vm, const parts *base, const parts *exponent)
{
    static const parts one = { 1, 0 };
    if (!spend(vm, 200))
        return NULL;
    bool is_real_exponent = is_zero(exponent->imaginary), negative = exponent->real < 0, undefined;
    double magnitude = fabs(exponent->real);
    parts result = { 0, 0 };
    if (is_real_exponent && magnitude <= MAX_MULTIPLIED_EXPONENT &&
        idem_double_floor(magnitude) == magnitude) {
        result = whole_power(*base, (unsigned)magnitude);
        undefined = negative && is_all_zero(&result);
        if (negative)
            result = divide(&one, &result, false);
    } else {
        undefined = is_all_zero(base) ? negative || !is_real_exponent : !polar_power(base, exponent, &result);
    }
    if (undefined)
        return idem_raise(vm, &idem_zero_division_error, "zero to a negative or complex power");
    if (has_infinity(&result))
        return idem_raise(vm, &idem_overflow_error, "complex exponentiation");
    return idem_complex_new(vm, result.real, result.imaginary);
}

static bool read_operand(idem_vm *vm, idem_value operand, parts *number)
{
    *number = is_real(operand) ? (parts){ 0, 0 } : parts_of(operand);
    return !is_real(operand) || idem_real_value(vm, operand, &number->real);
}

idem_value idem_complex_binary(idem_vm *vm, idem_value left, idem_value right, idem_binary_op op)
{
    bool left_is_real = is_real(left), right_is_real = is_real(right);
    if ((!left_is_real && !is_complex(left)) || (!right_is_real && !is_complex(right)) ||
        (op > BINARY_TRUE_DIVIDE && op != BINARY_POWER))
        return NOT_IMPLEMENTED;
    parts first, second, result;
    if (!read_operand(vm, left, &first) || !read_operand(vm, right, &second))
        return NULL;
    if (op == BINARY_POWER)
        return power(vm, &first, &second);
    if (op == BINARY_TRUE_DIVIDE) {
        if (is_all_zero(&second))
            return idem_raise_zero_division(vm);
        result = right_is_real ? (parts){ first.real / second.real, first.imaginary / second.real }
                               : divide(&first, &second, left_is_real);
    } else if (op == BINARY_MULTIPLY) {
        double imaginary = left_is_real ? first.real * second.imaginary : first.imaginary * second.real;
        result = left_is_real || right_is_real ? (parts){ first.real * second.real, imaginary }
                                               : multiply(&first, &second);
    } else {
        if (op == BINARY_SUBTRACT)
            second = (parts){ -second.real, -second.imaginary };
        result.real = first.real + second.real;
        result.imaginary = left_is_real    ? second.imaginary
                           : right_is_real ? first.imaginary
                                           : first.imaginary + second.imaginary;
    }
    return idem_complex_new(vm, result.real, result.imaginary);
}

static idem_value complex_unary(idem_vm *vm, idem_value self, idem_unary_op op)
{
    parts number = parts_of(self);
    if (op == UNARY_NEGATIVE)
        return idem_complex_new(vm, -number.real, -number.imaginary);
    if (op == UNARY_POSITIVE)
        return has_flag(self, FLAG_SUBCLASSED) ? idem_complex_new(vm, number.real, number.imaginary)
                                               : idem_retain(self);
    if (op == UNARY_INVERT)
        return NOT_IMPLEMENTED;
    double length = length_of(&number);
    if (!is_finite(length) && is_all_finite(&number))
        return idem_raise(vm, &idem_overflow_error, "absolute value too large");
    return idem_float_new(vm, length);
}

static idem_value complex_compare(idem_vm *vm, idem_value self, idem_value other, idem_compare_op op)
{
    parts number = parts_of(self);
    if (op != COMPARE_EQ && op != COMPARE_NE)
        return NOT_IMPLEMENTED;
    if (is_complex(other)) {
        bool equal = number.real == parts_of(other).real && number.imaginary == parts_of(other).imaginary;
        return bool_value(equal == (op == COMPARE_EQ));
    }
    return idem_double_compare(vm, is_zero(number.imaginary) ? number.real : NAN, other, op);
}

static int32_t complex_hash(idem_vm *vm UNUSED, idem_value self)
{
    uint32_t hash = (uint32_t)idem_double_hash(self, parts_of(self).real) +
                    (uint32_t)idem_double_hash(self, parts_of(self).imaginary) * IMAGINARY_HASH_FACTOR;
    return hash == UINT32_MAX ? -2 : (int32_t)hash;
}

static void complex_repr(idem_writer *out, idem_value self)
{
    static const idem_format_spec plain = { .precision = -1 };
    idem_write_number(out, self, &plain);
}

static void skip_spaces(idem_vm *vm, const char **cursor, const char *end)
{
    while (*cursor < end && (**cursor == ' ' || (**cursor >= '\t' && **cursor <= '\r')) &&
           idem_carry_on(vm, 1))
        ++*cursor;
}

/* Reads a float, a j, or both. Returns the index of the part that it set, or PART_MALFORMED. */
enum { PART_REAL, PART_IMAGINARY, PART_MALFORMED };
static int scan_part(idem_vm *vm, const char **cursor, const char *end, parts *number)
{
    double value;
    int found = idem_scan_double(vm, cursor, end, &value);
    if (found < 0)
        return -1;
    if (!found)
        value = idem_scan_sign(cursor, end) ? -1 : 1;
    if (idem_scan_word(cursor, end, "j")) {
        number->imaginary = value;
        return PART_IMAGINARY;
    }
    number->real = value;
    return found ? PART_REAL : PART_MALFORMED;
}

static idem_value parse_complex(idem_vm *vm, const char *text, const char *end, int base UNUSED)
{
    if (end - text >= 2 && *text == '(' && end[-1] == ')') {
        text++;
        skip_spaces(vm, &text, --end);
    }
    parts number = { 0, 0 };
    int part = scan_part(vm, &text, end, &number);
    if (part == PART_REAL && text < end && (*text == '+' || *text == '-')) {
        part = scan_part(vm, &text, end, &number);
        part = part == PART_REAL ? PART_MALFORMED : part;
    }
    if (part < 0)
        return NULL;
    skip_spaces(vm, &text, end);
    return part == PART_MALFORMED || text != end ? NOT_IMPLEMENTED
                                                 : idem_complex_new(vm, number.real, number.imaginary);
}

/* Converts a number, by __complex__ if it has that. Returns 1 if it was complex and 0 if it was real.
 * `format` is the TypeError's format for anything else. */
static int to_parts(idem_vm *vm, idem_value value, parts *number, const char *format)
{
    idem_value method = is_real(value) && !has_flag(value, FLAG_SUBCLASSED)
                            ? NULL
                            : idem_find_special(vm, value, NAME(__complex__));
    if (!method) {
        number->imaginary = 0;
        bool converted = idem_converts_to_double(vm, value)
                             ? idem_to_double(vm, value, &number->real)
                             : idem_raise_type_error(vm, format, value) != NULL;
        return converted ? 0 : -1;
    }
    idem_value result = idem_call_special(vm, method, value, NULL, 0);
    bool converted = result && is_complex(result);
    if (converted)
        *number = parts_of(result);
    else if (result)
        idem_raise_type_error(vm, "__complex__ returned non-complex (type %T)", result);
    idem_release(vm, result);
    return converted ? 1 : -1;
}

static idem_value complex_from_number(idem_vm *vm, idem_value value, const char *format)
{
    parts number;
    if (is_complex(value) && !has_flag(value, FLAG_SUBCLASSED))
        return idem_retain(value);
    return to_parts(vm, value, &number, format) < 0 ? NULL
                                                    : idem_complex_new(vm, number.real, number.imaginary);
}

static idem_value complex_from_object(idem_vm *vm, idem_value value)
{
    if (!is_str(value))
        return complex_from_number(vm, value, "complex() argument must be a string or a number, not %T");
    idem_value result = idem_number_parse(vm, value, parse_complex, 10);
    return result == NOT_IMPLEMENTED ? idem_raise_value_error(vm, "complex() arg is a malformed string")
                                     : result;
}

/* real + imaginary * 1j, where either may be complex or NULL. */
static idem_value complex_from_pair(idem_vm *vm, idem_value real, idem_value imaginary)
{
    parts first, second;
    int first_is_complex = to_parts(vm, real ? real : SMALL_INT(0), &first,
                                    "complex() argument 'real' must be a real number, not %T");
    if (first_is_complex < 0)
        return NULL;
    if (!imaginary)
        return idem_complex_new(vm, first.real, first.imaginary);
    int second_is_complex =
        to_parts(vm, imaginary, &second, "complex() argument 'imag' must be a real number, not %T");
    if (second_is_complex < 0)
        return NULL;
    return idem_complex_new(vm, second_is_complex ? first.real - second.imaginary : first.real,
                            first_is_complex ? second.real + first.imaginary : second.real);
}

static CONSTRUCTOR(complex_construct)
{
    static const idem_signature signature = { "real imag", 0, 2 };
    idem_value bound[2];
    if (!idem_bind_arguments(vm, NAME(complex), &signature, args, count, keywords, bound))
        return NULL;
    return idem_object_as_subclass(vm, type,
                                   count == 1 && !bound[1] ? complex_from_object(vm, args[0])
                                                           : complex_from_pair(vm, bound[0], bound[1]));
}

static NATIVE(complex_part)
{
    return idem_float_new(vm, variant == PART_REAL ? parts_of(args[0]).real : parts_of(args[0]).imaginary);
}

static NATIVE(complex_conjugate)
{
    return idem_complex_new(vm, parts_of(args[0]).real, -parts_of(args[0]).imaginary);
}

static NATIVE(complex_itself)
{
    return complex_unary(vm, args[0], UNARY_POSITIVE);
}

static NATIVE(complex_truth)
{
    parts number = parts_of(args[0]);
    return bool_value(!is_all_zero(&number));
}

static NATIVE(complex_new_arguments)
{
    return idem_tuple_pair(vm, complex_part(vm, args, PART_REAL), complex_part(vm, args, PART_IMAGINARY));
}

static NATIVE(complex_class_from_number)
{
    return idem_number_as_class(vm, args[0], complex_from_number(vm, args[1], "must be real number, not %T"));
}

static const idem_member complex_members[] = {
    PROPERTY(&idem_complex_type, real, complex_part, PART_REAL),
    PROPERTY(&idem_complex_type, imag, complex_part, PART_IMAGINARY),
    METHOD(&idem_complex_type, conjugate, complex_conjugate, 0, 0),
    METHOD(&idem_complex_type, __complex__, complex_itself, 0, 0),
    METHOD(&idem_complex_type, __bool__, complex_truth, 0, 0),
    METHOD(&idem_complex_type, __format__, idem_format_method, 1, 1),
    METHOD(&idem_complex_type, __getnewargs__, complex_new_arguments, 0, 0),
    CLASS_METHOD(&idem_complex_type, from_number, complex_class_from_number, 1, 1),
    END_OF_MEMBERS,
};

static const idem_slots complex_slots = {
    .repr = complex_repr,
    .hash = complex_hash,
    .compare = complex_compare,
    .binary = idem_complex_binary,
    .unary = complex_unary,
};

const idem_type idem_complex_type = {
    STATIC_TYPE(complex, KIND_OTHER, idem_complex, 0),
    .flags = TYPE_SUBCLASSABLE,
    .slots = &complex_slots,
    .members = complex_members,
    .construct = complex_construct,
};

#endif
