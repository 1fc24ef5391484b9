/* The numeric half of the format mini-language. A number is written plainly first; separators and padding
 * are then put in where it lies. */
#include "memory/move.h"
#include "object/exceptions/exception.h"
#include "object/numbers/number.h"
#include "object/text/text.h"
#include "object/text/unicode.h"

static bool is_one_of(uint32_t type, const char *types)
{
    for (; *types; types++)
        if (type == (uint32_t)*types)
            return true;
    return false;
}

size_t idem_write_sign(idem_writer *out, bool negative, const idem_format_spec *spec)
{
    if (!negative && spec->sign != '+' && spec->sign != ' ')
        return 0;
    idem_write_byte(out, negative ? '-' : spec->sign);
    return 1;
}

/* Makes room for `size` bytes at a position, and returns it; NULL on failure. */
static char *open_gap(idem_writer *out, size_t position, size_t size)
{
    size_t tail = out->size - position;
    if (!idem_writer_extend(out, size))
        return NULL;
    out->failed = !idem_move(out->vm, out->data + position + size, out->data + position, tail);
    return out->failed ? NULL : out->data + position;
}

static size_t count_digits(idem_writer *out, size_t start)
{
    size_t end = start;
    while (end < out->size && idem_digit_value(out->data[end]) < 10 && idem_writer_proceeds(out))
        end++;
    return end - start;
}

/* Groups the `count` digits at `start` from the right, with leading zeros to fill `least` characters. With
 * no separator it only adds the zeros. */
static void group_whole_part(idem_writer *out, size_t start, size_t count, char separator, size_t group,
                             size_t least)
{
    size_t size = separator ? count + (count - 1) / group : count;
    if (size < least)
        size = least + (separator && least % (group + 1) == 0); /* never starts with a separator */
    char *text = open_gap(out, start + count, size - count) ? out->data + start : NULL;
    for (size_t run = 0; text && size > 0 && !out->failed; run++) {
        if (separator && run == group) {
            text[--size] = separator;
            run = 0;
        }
        text[--size] = count > 0 ? text[--count] : '0';
        out->failed = !spend(out->vm, 1);
    }
}

#if IDEM_FULL
static void group_fraction(idem_writer *out, size_t point, char separator)
{
    size_t count = point < out->size && out->data[point] == '.' ? count_digits(out, point + 1) : 0;
    if (count == 0 || !open_gap(out, point + 1 + count, (count - 1) / 3))
        return;
    char *digits = out->data + point + 1;
    while (--count > 0 && !out->failed) {
        digits[count + count / 3] = digits[count];
        if (count % 3 == 0)
            digits[count + count / 3 - 1] = separator;
        out->failed = !spend(out->vm, 1);
    }
}
#endif

/* Applies grouping and case to the number at `start`, whose `count` whole digits follow `sign_size` bytes. */
static void decorate(idem_writer *out, size_t start, size_t sign_size, size_t count, size_t group,
                     const idem_format_spec *spec)
{
    if (!IDEM_TINY && spec->grouping && count > 0) {
        bool fills_with_zeros = (spec->has_fill ? spec->fill == '0' : spec->zero_pad) &&
                                (spec->align ? spec->align == '=' : spec->zero_pad);
        size_t others = out->size - start - count, width = fills_with_zeros ? (size_t)spec->width : 0;
        group_whole_part(out, start + sign_size, count, spec->grouping, group,
                         width > others ? width - others : 0);
    }
    if (spec->type >= 'A' && spec->type <= 'Z')
        for (size_t i = start; i < out->size && idem_writer_proceeds(out); i++)
            if (out->data[i] >= 'a')
                out->data[i] -= 'a' - 'A';
}

static size_t write_character(idem_writer *out, idem_value integer, const idem_format_spec *spec)
{
    if (spec->sign || spec->alternate)
        idem_writer_raise(out, &idem_value_error,
                          FORMAT_ERROR("%s not allowed with integer format specifier 'c'"),
                          !IDEM_FULL || spec->sign ? "Sign" : "Alternate form (#)");
    else if (kind_of(integer) == KIND_BIG_INT || (uint32_t)int_value(integer) > MAX_CODE_POINT)
        idem_writer_raise(out, &idem_overflow_error, "%%c arg not in range(0x110000)");
    else
        idem_write_code_point(out, (uint32_t)int_value(integer));
    return 0;
}

/* This and write_real return the size of the sign and prefix. */
static size_t write_integer(idem_writer *out, idem_value integer, const idem_format_spec *spec)
{
    if (spec->no_negative_zero)
        idem_writer_raise(out, &idem_value_error,
                          FORMAT_ERROR("Negative zero coercion (z) not allowed in integer format specifier"));
    if (!IDEM_TINY && spec->type == 'c')
        return out->failed ? 0 : write_character(out, integer, spec);
    char letter = (char)(spec->type | 0x20);
    unsigned base = letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 10;
    size_t start = out->size, sign_size = idem_write_sign(out, idem_int_sign(integer) < 0, spec);
    if (spec->alternate && base != 10) {
        idem_write_format(out, "0%c", letter);
        sign_size += 2;
    }
    idem_write_int_magnitude(out, integer, base);
    if (out->failed)
        return 0;
    size_t count = out->size - start - sign_size;
    if (spec->precision > 0)
        group_whole_part(out, start + sign_size, count, 0, 0, (size_t)spec->precision);
    decorate(out, start, sign_size, count, base == 10 ? 3 : 4, spec);
    return sign_size;
}

static size_t write_real(idem_writer *out, double value, const idem_format_spec *spec, bool keep_point)
{
    size_t start = out->size;
    idem_write_double(out, spec->type == '%' ? value * 100 : value, spec, keep_point);
    if (spec->type == '%')
        idem_write_byte(out, '%');
    if (out->failed)
        return 0;
    size_t sign_size = out->data[start] < '0', count = count_digits(out, start + sign_size);
#if IDEM_FULL
    if (spec->fraction_grouping)
        group_fraction(out, start + sign_size + count, spec->fraction_grouping);
#elif !IDEM_TINY
    if (spec->fraction_grouping)
        out->failed = !idem_raise_unsupported(out->vm, "grouping after the point");
#endif
    decorate(out, start, sign_size, count, 3, spec);
    return sign_size;
}

#if IDEM_FULL
static void write_complex(idem_writer *out, const idem_complex *number, const idem_format_spec *spec)
{
    if (spec->has_fill ? spec->fill == '0' : spec->zero_pad)
        idem_writer_raise(out, &idem_value_error,
                          FORMAT_ERROR("Zero padding is not allowed in complex format specifier"));
    else if (spec->align == '=' || (!spec->align && spec->zero_pad))
        idem_writer_raise(out, &idem_value_error,
                          FORMAT_ERROR("'=' alignment flag is not allowed in complex format specifier"));
    bool has_real = spec->type || bits_of_double(number->real) != 0, bracketed = has_real && !spec->type;
    idem_format_spec part = *spec;
    if (bracketed)
        idem_write_byte(out, '(');
    if (has_real) {
        write_real(out, number->real, &part, false);
        part.sign = '+';
    }
    write_real(out, number->imaginary, &part, false);
    idem_write_text(out, bracketed ? "j)" : "j");
}
#endif

/* Returns the separator that does not suit the spec's type, or 0. */
static char misfit_separator(const idem_format_spec *spec)
{
    if (spec->grouping && spec->type &&
        !is_one_of(spec->type, spec->grouping == '_' ? "deEfFgG%boxX" : "deEfFgG%"))
        return spec->grouping;
    return spec->type == 'n' ? spec->fraction_grouping : 0;
}

void idem_write_number(idem_writer *out, idem_value number, const idem_format_spec *spec)
{
    if (out->failed)
        return;
    size_t start = out->size, sign_size = 0;
    uint32_t type = spec->type;
    char misfit = misfit_separator(spec);
    double value;
    if (IDEM_TINY && (spec->grouping || spec->fraction_grouping || type == 'c')) {
        out->failed = !idem_raise_unsupported(out->vm, "this format");
    } else if (!IDEM_TINY && misfit) {
        idem_writer_raise(out, &idem_value_error, "Cannot specify '%c' with '%c'.", misfit, type);
    } else if (is_int(number) && (!type || is_one_of(type, "dxXbocn"))) {
        sign_size = write_integer(out, number, spec);
    } else if (type && !is_one_of(type, is_real(number) ? "feEFgGn%" : "feEFgGn")) {
        idem_writer_raise(out, &idem_value_error, "Unknown format code '%c' for object of type '%T'", type,
                          number);
#if IDEM_FULL
    } else if (!is_real(number)) {
        write_complex(out, (const idem_complex *)number, spec);
#endif
    } else {
        out->failed = !idem_real_value(out->vm, number, &value);
        sign_size = write_real(out, value, spec, true);
    }
    if (spec->width > 0 && !out->failed)
        idem_writer_pad(out, start, sign_size, spec, '>');
}
