/* The protocols that all numbers share: conversion methods, reading text, and pow, round, bin, oct and hex.
 */
#include "object/numbers/number.h"

#include "object/classes/class.h"
#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/operations.h"
#include "object/text/bytes.h"
#include "object/text/str.h"
#include "object/text/unicode.h"

idem_value idem_number_convert(idem_vm *vm, idem_value value, idem_value name)
{
    idem_value method = idem_find_special(vm, value, name);
    if (!method)
        return NOT_IMPLEMENTED;
    idem_value result = idem_call_special(vm, method, value, NULL, 0), checked;
    if (!result)
        return NULL;
    if (name == NAME(__float__))
        checked = kind_of(result) == KIND_FLOAT
                      ? idem_float_new(vm, float_value(result))
                      : idem_raise_type_error(vm, "%T.__float__ returned non-float (type %T)", value, result);
    else
        checked = is_int(result) ? idem_int_unary(vm, result, UNARY_POSITIVE)
                                 : idem_raise_type_error(vm, "%S returned non-int (type %T)", name, result);
    idem_release(vm, result);
    return checked;
}

bool idem_real_value(idem_vm *vm, idem_value real, double *result)
{
    if (kind_of(real) == KIND_FLOAT) {
        *result = float_value(real);
        return true;
    }
    *result = idem_int_nearest_double(real);
    return is_finite(*result) || idem_raise(vm, &idem_overflow_error, "int too large to convert to float");
}

bool idem_converts_to_double(idem_vm *vm, idem_value value)
{
    return is_real(value) || idem_find_special(vm, value, NAME(__float__)) ||
           idem_find_special(vm, value, NAME(__index__));
}

bool idem_to_double(idem_vm *vm, idem_value value, double *result)
{
    if (kind_of(value) == KIND_FLOAT || (is_int(value) && !has_flag(value, FLAG_SUBCLASSED)))
        return idem_real_value(vm, value, result);
    idem_value real = idem_number_convert(vm, value, NAME(__float__));
    if (real == NOT_IMPLEMENTED)
        real = idem_number_convert(vm, value, NAME(__index__));
    if (real == NOT_IMPLEMENTED)
        real = idem_raise_type_error(vm, "must be real number, not %T", value);
    bool converted = real && idem_real_value(vm, real, result);
    idem_release(vm, real);
    return converted;
}

idem_value idem_number_as_class(idem_vm *vm, idem_value type, idem_value value)
{
    idem_value result = value ? idem_obj_call1(vm, type, value) : NULL;
    idem_release(vm, value);
    return result;
}

#if IDEM_FULL
NATIVE(idem_real_new_arguments)
{
    idem_value plain = layout_type_of(args[0])->slots->unary(vm, args[0], UNARY_POSITIVE);
    idem_value arguments = plain ? idem_tuple_new(vm, &plain, 1) : NULL;
    idem_release(vm, plain);
    return arguments;
}
#endif

unsigned idem_digit_value(char character)
{
    unsigned digit = (unsigned)character - '0', letter = ((unsigned)character | 0x20) - 'a';
    return digit < 10 ? digit : letter < 26 ? letter + 10 : UINT8_MAX;
}

bool idem_scan_sign(const char **cursor, const char *end)
{
    return *cursor < end && (**cursor == '+' || **cursor == '-') && *(*cursor)++ == '-';
}

bool idem_scan_word(const char **cursor, const char *end, const char *lowercase)
{
    const char *text = *cursor;
    for (; *lowercase; lowercase++, text++)
        if (text == end || (*text >= 'A' ? *text | 0x20 : *text) != *lowercase)
            return false;
    *cursor = text;
    return true;
}

bool idem_is_number_text(idem_value value)
{
    return is_str(value) || layout_type_of(value)->slots->buffer;
}

static bool is_blank(char character)
{
    return character == ' ' || (character >= '\t' && character <= '\r');
}

static idem_value parse_trimmed(idem_vm *vm, const char *text, size_t size, idem_number_parser parser,
                                int base)
{
    const char *end = text + size;
    while (text < end && (is_blank(*text) || is_blank(end[-1]))) {
        if (is_blank(*text))
            text++;
        else
            end--;
        if (!spend(vm, 1))
            return NULL;
    }
    return parser(vm, text, end, base);
}

#if IDEM_FULL
/* Unicode keeps each script's decimal digits together and in order. */
static char ascii_form(uint32_t point)
{
    unsigned run = 0;
    while ((idem_unicode_class(point - run) & CLASS_NUMBER_MASK) == CLASS_DECIMAL)
        run++;
    return run > 0 ? (char)('0' + (run - 1) % 10) : idem_is_space(point, true) ? ' ' : '?';
}

/* Parses a copy in which the spaces and decimal digits of other scripts are ASCII. */
static NOINLINE idem_value parse_unicode(idem_vm *vm, idem_value source, idem_number_parser parser, int base)
{
    idem_writer plain;
    idem_writer_init(&plain, vm);
    for (const char *text = str_data(source), *end = text + str_size(source); text < end && !plain.failed;) {
        uint32_t point = idem_utf8_next(&text);

        plain.failed = !spend(vm, 1);
        idem_write_byte(&plain, point < 0x80 ? (char)point : ascii_form(point));
    }
    idem_value result = plain.failed ? NULL : parse_trimmed(vm, plain.data, plain.size, parser, base);
    idem_writer_discard(&plain);
    return result;
}
#endif

idem_value idem_number_parse(idem_vm *vm, idem_value source, idem_number_parser parser, int base)
{
#if IDEM_FULL
    if (is_str(source) && !has_flag(source, STR_ASCII))
        return parse_unicode(vm, source, parser, base);
#endif
    idem_buffer text;
    if (is_str(source))
        text = (idem_buffer){ .data = (uint8_t *)str_data(source), .size = str_size(source) };
    else if (!idem_get_buffer(vm, source, &text, false))
        return NULL;
    return text.size ? parse_trimmed(vm, (const char *)text.data, text.size, parser, base) : NOT_IMPLEMENTED;
}

/* Calls a three-argument __pow__ or __rpow__ that a class defines; NOT_IMPLEMENTED if there is none. */
static idem_value call_power_method(idem_vm *vm, idem_value name, idem_value self, idem_value other,
                                    idem_value modulus)
{
    idem_value key, method = idem_find_special(vm, self, name), arguments[] = { other, modulus };
    bool is_built_in =
        kind_of(self) != KIND_INSTANCE && method == idem_type_find(vm, layout_type_of(self), name, &key);
    return method && !is_built_in ? idem_call_special(vm, method, self, arguments, 2) : NOT_IMPLEMENTED;
}

NATIVE(idem_builtin_pow)
{
    idem_value base = args[0], exponent = args[1], modulus = args[2];
    if (!modulus || modulus == NONE)
        return idem_obj_binary(vm, base, exponent, BINARY_POWER);
    if (IDEM_TINY)
        return idem_raise_unsupported(vm, "pow() with a modulus");
    idem_value result = call_power_method(vm, NAME(__pow__), base, exponent, modulus);
    if (result == NOT_IMPLEMENTED && idem_type_of(base) != idem_type_of(exponent))
        result = call_power_method(vm, NAME(__rpow__), exponent, base, modulus);
    if (result != NOT_IMPLEMENTED)
        return result;
    if (is_int(base) && is_int(exponent) && is_int(modulus))
        return idem_int_modular_power(vm, base, exponent, modulus);
    for (int i = 0; i < 3; i++) {
        if (kind_of(args[i]) == KIND_FLOAT)
            return idem_raise_type_error(vm,
                                         "pow() 3rd argument not allowed unless all arguments are integers");
#if IDEM_FULL
        if (has_layout(args[i], &idem_complex_type))
            return idem_raise_value_error(vm, "complex modulo");
#endif
    }
    return idem_raise_type_error(vm, "unsupported operand type(s) for ** or pow(): '%T', '%T', '%T'", base,
                                 exponent, modulus);
}

NATIVE(idem_builtin_round)
{
    if (IDEM_FULL && exact_kind(args[0]) == KIND_FLOAT)
        return idem_float_round(vm, args, 0);
    idem_value method = idem_find_special(vm, args[0], NAME(__round__));
    if (!method)
        return idem_raise_type_error(vm, "type %T doesn't define __round__ method", args[0]);
    return idem_call_special(vm, method, args[0], args + 1, args[1] && args[1] != NONE);
}

NATIVE(idem_builtin_radix)
{
    idem_value integer = idem_to_index(vm, args[0]);
    if (!integer)
        return NULL;
    idem_writer out;
    idem_writer_init(&out, vm);
    idem_write_int(&out, integer, (unsigned)variant, variant == 16 ? "0x" : variant == 8 ? "0o" : "0b");
    idem_release(vm, integer);
    return idem_writer_finish_str(&out);
}
