/* float.hex and float.fromhex. */
#include "object/big_int.h"
#include "object/exception.h"
#include "object/number.h"
#include "object/operations.h"
#include "object/str.h"

#if IDEM_FULL

enum { FRACTION_BITS = DOUBLE_PRECISION - 1, OUT_OF_RANGE_EXPONENT = 4096 };

NATIVE(idem_float_hex)
{
    double value = float_value(args[0]);
    const char *sign = has_sign_bit(value) ? "-" : "";
    if (!is_finite(value))
        return is_nan(value) ? idem_str_from_text(vm, "nan") : idem_str_format(vm, "%sinf", sign);
    if (is_zero(value))
        return idem_str_format(vm, "%s0x0.0p+0", sign);
    int32_t exponent;
    uint64_t mantissa = idem_double_split(value, &exponent);
    exponent += FRACTION_BITS;
    idem_writer out;
    idem_writer_init(&out, vm);
    idem_write_format(&out, "%s0x%x.", sign, (unsigned)(mantissa >> FRACTION_BITS));
    for (int position = FRACTION_BITS - 4; position >= 0; position -= 4)
        idem_write_format(&out, "%x", (unsigned)(mantissa >> position & 15));
    idem_write_format(&out, exponent < 0 ? "p%d" : "p+%d", (int)exponent);
    return idem_writer_finish_str(&out);
}

/* Reads digits and a point into the two digits of `number`. Returns how many hex digits there were. */
static ptrdiff_t scan_mantissa(idem_vm *vm, const char **cursor, const char *end, idem_digits *number,
                               int64_t *exponent)
{
    ptrdiff_t count = 0;
    for (bool in_fraction = false; *cursor < end; ++*cursor) {
        unsigned digit = idem_digit_value(**cursor);
        if (**cursor == '.' && !in_fraction) {
            in_fraction = true;
            continue;
        }
        if (digit >= 16)
            break;
        bool has_room = idem_digits_bit_length(number) <= 2 * DIGIT_BITS - 4;
        if (has_room)
            idem_digits_multiply_add(number, 16, digit);
        else
            number->inexact |= digit != 0;
        *exponent += 4 * (!has_room - in_fraction);
        count++;
        if (!spend(vm, 1))
            return -1;
    }
    return count;
}

static idem_value parse_hex(idem_vm *vm, const char *text, const char *end, int base UNUSED)
{
    uint32_t digits[2];
    idem_digits number = { .digits = digits, .negative = idem_scan_sign(&text, end) };
    double value;
    if (idem_scan_non_finite(&text, end, &value))
        return text == end ? idem_float_new(vm, number.negative ? -value : value) : NOT_IMPLEMENTED;
    idem_scan_word(&text, end, "0x");
    int64_t exponent = 0;
    int32_t written = 0;
    ptrdiff_t count = scan_mantissa(vm, &text, end, &number, &exponent);
    if (count < 0)
        return NULL;
    if (count == 0 || memchr(text, '_', (size_t)(end - text)) ||
        (idem_scan_word(&text, end, "p") && !idem_scan_exponent(&text, end, &written)) || text != end)
        return NOT_IMPLEMENTED;
    exponent += written;
    if (exponent < -OUT_OF_RANGE_EXPONENT || exponent > OUT_OF_RANGE_EXPONENT)
        exponent = exponent < 0 ? -OUT_OF_RANGE_EXPONENT : OUT_OF_RANGE_EXPONENT;
    value = idem_digits_to_double(&number, (int32_t)exponent);
    if (!is_finite(value))
        return idem_raise(vm, &idem_overflow_error, "hexadecimal value too large to represent as a float");
    return idem_float_new(vm, value);
}

NATIVE(idem_float_from_hex)
{
    if (!idem_expect_str(vm, args[1], "fromhex() argument"))
        return NULL;
    idem_value result =
        has_flag(args[1], STR_ASCII) ? idem_number_parse(vm, args[1], parse_hex, 16) : NOT_IMPLEMENTED;
    if (result == NOT_IMPLEMENTED)
        return idem_raise_value_error(vm, "invalid hexadecimal floating-point string");
    return idem_number_as_class(vm, args[0], result);
}

#endif
