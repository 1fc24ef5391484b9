/* Floats to and from decimal: repr, the e, f and g formats, round and parsing.
 *
 * All of it is exact, and rests on one step: scale an integer by powers of two and ten, keep the floor, and
 * note whether anything was dropped. An everyday value needs only three or four 32-bit digits for that. */
#include <math.h>

#include "object/exceptions/exception.h"
#include "object/numbers/big_int.h"
#include "object/numbers/number.h"
#include "object/text/str.h"

enum {
    FIVES_PER_DIGIT = 13,  /* the largest power of five that fits 32 bits */
    DECISIVE_DIGITS = 770, /* no point halfway between two doubles has as many significant digits */
    MAX_PLACES = 1100,     /* no double has digits further from the point */
    MAX_POINT = 310,       /* with the point further right than this, a number is infinite */
    MIN_POINT = -325,      /* further left, it is zero */
    EXPONENT_LIMIT = 100000000,
    SHORTEST_SCALE_DIGITS = 18,
    REPR_MAX_POINT = 16,
    FIXED_MIN_POINT = -3,
};

/* The value 0.digits * 10**point. There is no leading or trailing zero, so zero has no digits. */
typedef struct {
    idem_writer digits;
    int32_t point;
} decimal;

/* A little more than the bits of 5**count. */
static int32_t bits_for_fives(int32_t count)
{
    return count > 0 ? (count * 19 >> 3) + 1 : 0;
}

/* number = floor(number * 2**twos * 10**tens) */
static bool scale(idem_vm *vm, idem_digits *number, int32_t twos, int32_t tens)
{
    bool dividing = tens < 0;
    if (dividing)
        idem_digits_shift(number, twos + tens);
    for (int32_t left = dividing ? -tens : tens; left > 0;) {
        uint32_t fives = 1;
        for (int i = 0; i < FIVES_PER_DIGIT && left > 0; i++, left--)
            fives *= 5;
        if (dividing)
            idem_digits_divide_small(number, fives);
        else
            idem_digits_multiply_add(number, fives, 0);
        if (!spend(vm, (int32_t)number->count))
            return false;
    }
    if (!dividing)
        idem_digits_shift(number, twos + tens);
    return true;
}

static void load(idem_digits *number, uint64_t value)
{
    number->digits[0] = (uint32_t)value;
    number->digits[1] = (uint32_t)(value >> DIGIT_BITS);
    number->count = 2;
    number->inexact = false;
    idem_digits_trim(number);
}

/* Scales into a workspace in which the result fits 64 bits. */
static bool scale_word(idem_vm *vm, idem_digits *number, uint64_t *word, int32_t twos, int32_t tens)
{
    load(number, *word);
    bool scaled = scale(vm, number, twos, tens);
    *word = (uint64_t)number->digits[1] << DIGIT_BITS | number->digits[0];
    return scaled;
}

/* Leaves in `number` the roundest integer that, divided by 10**tens, reads back as mantissa * 2**twos; of
 * several, the nearest. The scale gives 18 or 19 digits, so the candidates span at least ten. */
static bool find_shortest(idem_vm *vm, idem_digits *number, uint64_t mantissa, int32_t twos, int32_t tens)
{
    bool odd = mantissa & 1; /* a tie reads back as the even neighbour */
    bool closer_below = mantissa == UINT64_C(1) << (DOUBLE_PRECISION - 1) && twos > DOUBLE_MIN_EXPONENT;
    uint64_t middle = mantissa * 4, low = middle - 2 + closer_below, high = middle + 2;
    if (!scale_word(vm, number, &low, twos - 2, tens))
        return false;
    low += number->inexact || odd;
    if (!scale_word(vm, number, &high, twos - 2, tens))
        return false;
    high -= !number->inexact && odd;

    /* At most one multiple of 10 * unit is in range, and at least one multiple of unit. */
    uint64_t unit = 10;
    while (unit * 10 <= high - low)
        unit *= 10;
    uint64_t best = high - high % (unit * 10);
    if (best < low) {
        if (!scale_word(vm, number, &middle, twos - 2, tens))
            return false;
        uint64_t multiple = middle / unit, rest = middle % unit;
        best = middle - rest;
        if (best < low || (rest + (number->inexact || (multiple & 1)) > unit / 2 && best + unit <= high))
            best += unit;
    }
    load(number, best);
    return true;
}

/* Keeps `count` digits, rounding half to even. `inexact` says that more follows the digits at hand. */
static void round_decimal(decimal *number, int32_t count, bool inexact)
{
    char *digits = number->digits.data;
    int32_t size = (int32_t)number->digits.size;
    while (size > 0 && digits[size - 1] == '0')
        size--;
    if (count < size) {
        bool breaks_tie = inexact || count + 1 < size || (count > 0 && (digits[count - 1] & 1));
        bool up = count >= 0 && digits[count] + breaks_tie > '5';
        size = count > 0 ? count : 0;
        while (size > 0 && digits[size - 1] == (up ? '9' : '0'))
            size--;
        if (up && size == 0) {
            digits[size++] = '0';
            number->point++;
        }
        if (up)
            digits[size - 1]++;
    }
    number->digits.size = (size_t)size;
    if (size == 0)
        number->point = 1;
}

typedef enum { SHORTEST, SIGNIFICANT_DIGITS, DECIMAL_PLACES } decimal_mode;

/* Converts the magnitude of a finite value. Discard result->digits afterwards, even on failure. */
static bool to_decimal(idem_vm *vm, decimal *result, double value, decimal_mode mode, int32_t count)
{
    idem_writer_init(&result->digits, vm);
    result->point = 1;
    int32_t twos;
    uint64_t mantissa = idem_double_split(value, &twos);
    if (mantissa == 0)
        return true;
    count = count > MAX_PLACES ? MAX_PLACES : count < -MAX_POINT ? -MAX_POINT : count;

    /* The point lies here or one further right; the fraction is log10(2). */
    int32_t point = ((twos + 63 - __builtin_clzll(mantissa)) * 78913 >> 18) + 1;
    int32_t tens =
        mode == SHORTEST ? SHORTEST_SCALE_DIGITS - point : count + 1 - (mode == DECIMAL_PLACES ? 0 : point);
    if (mode != SHORTEST && tens > 0 && tens > -twos)
        tens = twos < 0 ? -twos : 0; /* only zeros would follow */

    idem_digits number;
    int32_t bits = bits_for_fives(tens) + (twos + tens > 0 ? twos + tens : 0);
    if (!idem_check_stack(vm) || !idem_digits_new(vm, &number, (size_t)bits / DIGIT_BITS + 3))
        return false;
    load(&number, mantissa);
    result->digits.failed = !(mode == SHORTEST ? find_shortest(vm, &number, mantissa, twos, tens)
                                               : scale(vm, &number, twos, tens));
    bool inexact = number.inexact;
    idem_digits_write_decimal(&result->digits, &number);
    idem_digits_free(vm, &number);
    if (result->digits.failed)
        return false;
    result->point = (int32_t)result->digits.size - tens;
    round_decimal(result,
                  mode == SHORTEST ? MAX_PLACES : count + (mode == DECIMAL_PLACES ? result->point : 0),
                  inexact);
    return true;
}

/* Writes `count` digits from a position, with zeros for those that lie outside the number. */
static void write_digits(idem_writer *out, const decimal *number, int32_t position, int32_t count)
{
    int32_t size = (int32_t)number->digits.size;
    for (; count > 0 && position < size && carry_on_at(out->vm, (size_t)count); count--, position++)
        idem_write_byte(out, position < 0 ? '0' : number->digits.data[position]);
    if (count > 0 && idem_writer_proceeds(out))
        idem_write_repeated(out, '0', (size_t)count);
}

static void write_decimal(idem_writer *out, const decimal *number, bool scientific, int32_t places,
                          bool force_point)
{
    int32_t point = scientific ? 1 : number->point;
    write_digits(out, number, point > 0 ? 0 : -1, point > 0 ? point : 1);
    if (places > 0 || force_point)
        idem_write_byte(out, '.');
    write_digits(out, number, point, places);
    if (scientific) {
        int exponent = number->point - 1, magnitude = exponent < 0 ? -exponent : exponent;
        idem_write_format(out, magnitude < 10 ? "e%c0%d" : "e%c%d", exponent < 0 ? '-' : '+', magnitude);
    }
}

void idem_write_double(idem_writer *out, double value, const idem_format_spec *spec, bool keep_point)
{
    if (!is_finite(value)) {
        idem_write_sign(out, has_sign_bit(value) && !is_nan(value), spec);
        idem_write_text(out, is_nan(value) ? "nan" : "inf");
        return;
    }
    uint32_t type = spec->type | 0x20;
    bool shortest = !spec->type && spec->precision < 0, fixed = type == 'f' || type == '%';
    bool scientific = type == 'e', general = !fixed && !scientific;
    int32_t places = spec->precision < 0               ? 6
                     : spec->precision > INT32_MAX / 2 ? INT32_MAX / 2
                                                       : spec->precision;
    int32_t count = places + (scientific || (general && places == 0));
    decimal number;
    if (out->failed)
        return;
    out->failed = !to_decimal(out->vm, &number, value,
                              shortest ? SHORTEST
                              : fixed  ? DECIMAL_PLACES
                                       : SIGNIFICANT_DIGITS,
                              count);
    if (general) {
        keep_point &= !spec->type;
        scientific =
            number.point < FIXED_MIN_POINT || number.point > (shortest ? REPR_MAX_POINT : count - keep_point);
        places = (spec->alternate && !shortest ? count : (int32_t)number.digits.size) -
                 (scientific ? 1 : number.point);
        if (places <= 0)
            places = keep_point && !scientific;
    }
    if (!out->failed) {
        idem_write_sign(out, has_sign_bit(value) && !(spec->no_negative_zero && number.digits.size == 0),
                        spec);
        write_decimal(out, &number, scientific, places, spec->alternate);
    }
    idem_writer_discard(&number.digits);
}

/* The double nearest to 0.digits * 10**point. The first and last of the `count` digits are not zero, and a
 * point or underscores may lie among them. */
static bool from_decimal(idem_vm *vm, const char *digits, int32_t count, int32_t point, double *result)
{
    if (count == 0 || point < MIN_POINT || point > MAX_POINT) {
        *result = count != 0 && point > 0 ? INFINITY : 0;
        return true;
    }
    int32_t kept = count < DECISIVE_DIGITS ? count : DECISIVE_DIGITS, tens = point - kept;
    int32_t fives_bits = bits_for_fives(tens < 0 ? -tens : tens);
    idem_digits number;
    if (!idem_digits_new(vm, &number, (size_t)(kept * 4 + fives_bits) / DIGIT_BITS + 3))
        return false;
    bool running = true;
    for (int32_t left = kept; left > 0 && running; digits++) {
        if (idem_digit_value(*digits) < 10) {
            idem_digits_multiply_add(&number, 10, (uint32_t)*digits - '0');
            running = spend(vm, (int32_t)number.count / 4);
            left--;
        }
    }
    number.inexact = kept < count;
    /* Before dividing, shift far enough that the quotient has bits to round by. */
    int32_t shift = tens < 0 ? fives_bits + DOUBLE_PRECISION + 2 - idem_digits_bit_length(&number) : 0;
    running = running && scale(vm, &number, shift - tens, tens);
    *result = idem_digits_to_double(&number, tens - shift);
    idem_digits_free(vm, &number);
    return running;
}

NATIVE(idem_float_round)
{
    double value = float_value(args[0]), rounded = fabs(value);
    if (!args[1] || args[1] == NONE)
        return idem_int_from_double(vm, copysign(nearest_whole(rounded), value));
    if (IDEM_TINY)
        return idem_raise_unsupported(vm, "round() with digits");
    int32_t places;
    if (!idem_to_clamped(vm, args[1], &places))
        return NULL;
    if (is_finite(value)) {
        decimal number;
        bool converted =
            to_decimal(vm, &number, value, DECIMAL_PLACES, places) &&
            from_decimal(vm, number.digits.data, (int32_t)number.digits.size, number.point, &rounded);
        idem_writer_discard(&number.digits);
        if (!converted)
            return NULL;
        if (!is_finite(rounded))
            return idem_raise(vm, &idem_overflow_error, "rounded value too large to represent");
    }
    return idem_float_new(vm, copysign(rounded, value));
}

/* Whether the cursor is at a digit, after stepping over an underscore that joins it to an earlier one. */
static bool at_digit(const char **cursor, const char *start, const char *end)
{
    const char *text = *cursor;
    if (text > start && text < end && *text == '_')
        text++;
    if (text == end || idem_digit_value(*text) >= 10)
        return false;
    *cursor = text;
    return true;
}

/* Reads a signed decimal exponent, clamped to what is far out of any float's range. */
static bool scan_exponent(idem_vm *vm, const char **cursor, const char *end, int32_t *exponent)
{
    bool negative = idem_scan_sign(cursor, end);
    const char *start = *cursor;
    int32_t magnitude = 0;
    for (; at_digit(cursor, start, end) && idem_carry_on(vm, 1); ++*cursor)
        if (magnitude < EXPONENT_LIMIT)
            magnitude = magnitude * 10 + (**cursor - '0');
    *exponent = negative ? -magnitude : magnitude;
    return *cursor > start;
}

static int scan_finite(idem_vm *vm, const char **cursor, const char *end, double *result)
{
    const char *text = *cursor, *first = NULL;
    int32_t seen = 0, significant = 0, point = 0, exponent = 0;
    bool has_digits = false;
    for (bool in_fraction = false;; in_fraction = true) {
        for (const char *start = text; at_digit(&text, start, end); text++) {
            has_digits = true;
            if (*text != '0') {
                first = first ? first : text;
                significant = seen + 1;
            }
            seen += first != NULL;
            point += (first != NULL) - in_fraction;
            if (!spend(vm, 1))
                return -1;
        }
        if (in_fraction || !idem_scan_word(&text, end, "."))
            break;
    }
    if (!has_digits || (idem_scan_word(&text, end, "e") && !scan_exponent(vm, &text, end, &exponent)))
        return 0;
    *cursor = text;
    return from_decimal(vm, first, significant, point + exponent, result) ? 1 : -1;
}

/* Reads inf, infinity or nan, with no sign. */
static bool scan_non_finite(const char **cursor, const char *end, double *result)
{
    bool infinite = idem_scan_word(cursor, end, "inf");
    if (infinite)
        idem_scan_word(cursor, end, "inity");
    *result = infinite ? INFINITY : NAN;
    return infinite || idem_scan_word(cursor, end, "nan");
}

int idem_scan_double(idem_vm *vm, const char **cursor, const char *end, double *result)
{
    const char *text = *cursor;
    bool negative = idem_scan_sign(&text, end);
    int found = scan_non_finite(&text, end, result) ? 1 : scan_finite(vm, &text, end, result);
    if (found > 0) {
        *cursor = text;
        *result = negative ? -*result : *result;
    }
    return found;
}

static idem_value parse_float(idem_vm *vm, const char *text, const char *end, int base UNUSED)
{
    double value;
    int found = idem_scan_double(vm, &text, end, &value);
    return found < 0 ? NULL : found && text == end ? idem_float_new(vm, value) : NOT_IMPLEMENTED;
}

idem_value idem_float_from_text(idem_vm *vm, idem_value source)
{
    idem_value result = idem_number_parse(vm, source, parse_float, 10);
    if (result == NOT_IMPLEMENTED)
        return idem_raise_value_error(vm, "could not convert string to float: %R", source);
    return result;
}

idem_value idem_float_parse(idem_vm *vm, const char *text, size_t size)
{
    idem_value source = idem_str_decode(vm, text, size);
    idem_value result = source ? idem_float_from_text(vm, source) : NULL;
    idem_release(vm, source);
    return result;
}
