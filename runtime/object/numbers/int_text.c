/* Ints to and from text. Bases that are powers of two take linear time; the others take quadratic time, and
 * so are limited in length as in CPython. */
#include "memory/move.h"
#include "object/exceptions/exception.h"
#include "object/numbers/big_int.h"
#include "object/numbers/number.h"
#include "object/text/str.h"

enum { DECIMAL_CHUNK = 1000000000, DECIMAL_CHUNK_DIGITS = 9 };

#define TOO_LONG "Exceeds the limit (%z digits) for integer string conversion"

/* Raises ValueError if text of `count` digits is too long. */
static bool check_length(idem_vm *vm, size_t count, bool is_parsing)
{
    size_t limit = (size_t)vm->session.int_max_str_digits;
    if (limit == 0 || count <= limit)
        return true;
#if IDEM_FULL
    static const char advice[] = "; use sys.set_int_max_str_digits() to increase the limit";
    if (is_parsing)
        return idem_raise_value_error(vm, TOO_LONG ": value has %z digits%s", limit, count, advice);
    return idem_raise_value_error(vm, TOO_LONG "%s", limit, advice);
#else
    (void)is_parsing;
    return idem_raise_value_error(vm, TOO_LONG, limit);
#endif
}

/* Fills backward from `end` with at least `least` digits, and returns the first. */
static char *put_decimal(char *end, uint32_t value, int least)
{
    while (value != 0 || least > 0) {
        uint32_t rest = value / 10;
        *--end = (char)('0' + value - rest * 10);
        value = rest;
        least--;
    }
    return end;
}

void idem_digits_write_decimal(idem_writer *out, idem_digits *number)
{
    size_t room = number->count * (DECIMAL_CHUNK_DIGITS + 1);
    char *start = idem_writer_extend(out, room);
    if (!start)
        return;
    char *cursor = start + room;
    while (number->count != 0 && !out->failed) {
        uint32_t chunk = idem_digits_divide_small(number, DECIMAL_CHUNK);
        cursor = put_decimal(cursor, chunk, number->count ? DECIMAL_CHUNK_DIGITS : 0);
        out->failed = !spend(out->vm, (int32_t)number->count * 2);
    }
    out->failed = out->failed || !idem_move(out->vm, start, cursor, (size_t)(start + room - cursor));
    out->size -= (size_t)(cursor - start);
}

static void write_long_decimal(idem_writer *out, idem_value integer)
{
    size_t start = out->size, least_digits = idem_int_bit_length(integer) * 3 / 10;
    idem_digits number;
    out->failed = out->failed || !check_length(out->vm, least_digits, false) ||
                  !idem_digits_copy(out->vm, &number, integer, 0);
    if (out->failed)
        return;
    idem_digits_write_decimal(out, &number);
    idem_digits_free(out->vm, &number);
    out->failed = out->failed || !check_length(out->vm, out->size - start, false);
}

static void write_bit_groups(idem_writer *out, const idem_digits *number, unsigned base)
{
    unsigned width = base == 16 ? 4 : base == 8 ? 3 : 1;
    size_t count = number->count ? ((size_t)idem_digits_bit_length(number) + width - 1) / width : 1;
    char *cursor = idem_writer_extend(out, count);
    while (!out->failed && count-- > 0) {
        unsigned digit = idem_digits_bits_at(number, (int32_t)(count * width)) & (base - 1);
        *cursor++ = (char)(digit + (digit < 10 ? '0' : 'a' - 10));
        out->failed = !spend(out->vm, 1);
    }
}

void idem_write_int_magnitude(idem_writer *out, idem_value integer, unsigned base)
{
    idem_digits view;
    idem_digits_view(&view, integer);
    if (base != 10) {
        write_bit_groups(out, &view, base);
    } else if (view.count > 1) {
        write_long_decimal(out, integer);
    } else {
        char text[DECIMAL_CHUNK_DIGITS + 1], *end = text + sizeof text;
        const char *start = put_decimal(end, view.digits[0], 1);
        idem_write(out, start, (size_t)(end - start));
    }
}

void idem_write_int(idem_writer *out, idem_value integer, unsigned base, const char *prefix)
{
    if (idem_int_sign(integer) < 0)
        idem_write_byte(out, '-');
    if (prefix && *prefix)
        idem_write_text(out, prefix);
    idem_write_int_magnitude(out, integer, base);
}

/* Reads the valid digits and underscores of a text into a workspace, a machine word at a time. */
static bool accumulate(idem_vm *vm, idem_digits *number, const char *text, const char *end, unsigned base)
{
    while (text < end) {
        uint32_t chunk = 0, scale = 1;
        for (; text < end && scale <= UINT32_MAX / 36; text++) {
            if (*text != '_') {
                chunk = chunk * base + idem_digit_value(*text);
                scale *= base;
            }
        }
        idem_digits_multiply_add(number, scale, chunk);
        if (!spend(vm, (int32_t)number->count / 4 + 4))
            return false;
    }
    return true;
}

/* The same in linear time, for digits of `width` bits. */
static bool place_bits(idem_vm *vm, idem_digits *number, const char *text, const char *end, unsigned width)
{
    for (size_t position = 0; end > text;) {
        if (*--end == '_')
            continue;
        uint64_t bits = (uint64_t)idem_digit_value(*end) << position % DIGIT_BITS;
        number->digits[position / DIGIT_BITS] |= (uint32_t)bits;
        number->digits[position / DIGIT_BITS + 1] = (uint32_t)(bits >> DIGIT_BITS);
        number->count = position / DIGIT_BITS + 2;
        position += width;
        if (!spend(vm, 1))
            return false;
    }
    return true;
}

static idem_value parse_long(idem_vm *vm, const char *text, const char *end, unsigned base, size_t count,
                             bool negative)
{
    bool is_power_of_two = (base & (base - 1)) == 0;
    if (!is_power_of_two && !check_length(vm, count, true))
        return NULL;
    unsigned width = DIGIT_BITS - (unsigned)__builtin_clz(base - 1);
    idem_digits number;
    if (!idem_digits_new(vm, &number, count * width / DIGIT_BITS + 2))
        return NULL;
    number.negative = negative;
    if (IDEM_FULL && is_power_of_two ? place_bits(vm, &number, text, end, width)
                                     : accumulate(vm, &number, text, end, base))
        return idem_digits_finish(vm, &number);
    idem_digits_free(vm, &number);
    return NULL;
}

/* The base that a prefix such as 0x names, or 0. */
static int prefix_base(const char *text, const char *end)
{
    int letter = end - text > 2 && text[0] == '0' ? text[1] | 0x20 : 0;
    return letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 0;
}

static idem_value parse_int(idem_vm *vm, const char *text, const char *end, int base)
{
    bool negative = idem_scan_sign(&text, end);
    unsigned digit_limit = (unsigned)base;
    int named = prefix_base(text, end);
    if (named && (base == 0 || base == named)) {
        digit_limit = (unsigned)(base = named);
        text += text[2] == '_' ? 3 : 2;
    } else if (base == 0) {
        base = 10;
        digit_limit = text < end && *text == '0' ? 1 : 10; /* only zero may have leading zeros */
    }

    uint32_t value = 0;
    size_t count = 0;
    bool fits = true, after_digit = false;
    for (const char *cursor = text; cursor < end; cursor++) {
        unsigned digit = idem_digit_value(*cursor);
        if (digit >= digit_limit && (*cursor != '_' || !after_digit))
            return NOT_IMPLEMENTED;
        after_digit = digit < digit_limit;
        if (after_digit) {
            fits &= value < UINT32_MAX / 36;
            value = value * (unsigned)base + digit;
            if (++count % 64 == 0 && !spend(vm, 32))
                return NULL;
        }
    }
    if (!after_digit)
        return NOT_IMPLEMENTED;
    return fits ? idem_int_from_magnitude(vm, negative, value)
                : parse_long(vm, text, end, (unsigned)base, count, negative);
}

idem_value idem_int_from_text(idem_vm *vm, idem_value source, int base)
{
    idem_value result = idem_number_parse(vm, source, parse_int, base);
    if (result == NOT_IMPLEMENTED)
        return idem_raise_value_error(vm, "invalid literal for int() with base %d: %R", base, source);
    return result;
}

idem_value idem_int_parse(idem_vm *vm, const char *text, size_t size, int base)
{
    idem_value result = parse_int(vm, text, text + size, base);
    if (result == NOT_IMPLEMENTED) {
        idem_value source = idem_str_decode(vm, text, size);
        result = source ? idem_int_from_text(vm, source, base) : NULL;
        idem_release(vm, source);
    }
    return result;
}
