/* The format mini-language: parsing a spec, padding, and format() itself. */
#include "object/text/format.h"
#include "memory/move.h"
#include "object/exceptions/exception.h"
#include "object/numbers/int.h"
#include "object/operations.h"

/* Too short for its width to overflow. */
enum { MAX_PLAIN_SPEC = 8 };

const idem_format_spec idem_blank_format_spec = { .precision = -1 };

bool idem_format_spend(idem_vm *vm)
{
    return !vm->exception && spend(vm, TEXT_CHUNK / 4);
}

bool idem_format_read_number(idem_vm *vm, const char **cursor, const char *end, int32_t *number)
{
    for (uint32_t value = 0; *cursor < end && is_decimal_digit((uint8_t) * *cursor); ++*cursor) {
        if (!may_read_format(vm, *cursor))
            return false;
        if (value > INT32_MAX / 10 || (value = value * 10 + (uint32_t)(**cursor - '0')) > INT32_MAX)
            return idem_raise_value_error(vm, FORMAT_ERROR("Too many decimal digits in format string"));
        *number = (int32_t)value;
    }
    return true;
}

/* Takes the next character if it is one of the choices, and returns it; otherwise returns 0. */
static NOINLINE char accept(idem_text *text, const char *choices)
{
    if (text->start < text->end)
        for (; *choices; choices++)
            if (*text->start == *choices)
                return *text->start++;
    return '\0';
}

static void read_fill_and_align(idem_text *text, idem_format_spec *spec)
{
    idem_text after_fill = *text;
    uint32_t fill = text->start < text->end ? idem_utf8_next(&after_fill.start) : 0;
    if ((spec->align = accept(&after_fill, "<>^=")) != 0) {
        spec->fill = fill;
        spec->has_fill = true;
        *text = after_fill;
    } else {
        spec->align = accept(text, "<>^=");
    }
}

/* Reads the commonest specs, such as 04d and .2f, whose only parts are digits, a point and a letter. Returns
 * false, raising nothing, for any other. */
static bool parse_plain_spec(idem_text text, idem_format_spec *spec)
{
    int32_t width = 0, precision = -1;
    bool zero_pad = *text.start == '0';
    if (text_size(text) > MAX_PLAIN_SPEC)
        return false;
    while (text.start < text.end && is_decimal_digit((uint8_t)*text.start))
        width = width * 10 + *text.start++ - '0';
    if (text_size(text) >= 2 && *text.start == '.' && is_decimal_digit((uint8_t)text.start[1])) {
        precision = text.start[1] - '0';
        text.start += 2;
    }
    char type = text.start < text.end ? *text.start++ : '\0';
    if (text.start != text.end || (uint8_t)((type | 0x20) - 'a') > 'y' - 'a')
        return false;
    spec->width = width;
    spec->precision = precision;
    spec->zero_pad = zero_pad;
    spec->type = (uint8_t)type;
    return true;
}

/* `value` is only for the error message. */
static bool parse_spec(idem_vm *vm, idem_value value, idem_text source, idem_format_spec *spec)
{
    idem_text text = source;
    *spec = idem_blank_format_spec;
    if (IDEM_FULL && parse_plain_spec(text, spec))
        return true;
    read_fill_and_align(&text, spec);
    spec->sign = accept(&text, "+- ");
    spec->no_negative_zero = accept(&text, "z");
    spec->alternate = accept(&text, "#");
    spec->zero_pad = !spec->has_fill && accept(&text, "0");
    if (!idem_format_read_number(vm, &text.start, text.end, &spec->width))
        return false;
    spec->grouping = accept(&text, ",_");
    if (accept(&text, ".")) {
        if (!idem_format_read_number(vm, &text.start, text.end, &spec->precision))
            return false;
        spec->fraction_grouping = accept(&text, ",_");
        if (spec->precision < 0 && !spec->fraction_grouping)
            return idem_raise_value_error(vm, FORMAT_ERROR("Format specifier missing precision"));
    }
    if (text.start < text.end)
        spec->type = idem_utf8_next(&text.start);
    return text.start == text.end ||
           idem_raise_value_error(vm, "Invalid format specifier '%.*s' for object of type '%T'",
                                  (int)text_size(source), source.start, value);
}

/* Moves the last `size` bytes, which are all the same character, to `position`. */
static void move_fill(idem_writer *out, size_t position, size_t size, size_t count)
{
    char fill[4], *target = out->data + position;
    size_t fill_size = size / count;
    for (size_t i = 0; i < fill_size; i++)
        fill[i] = out->data[out->size - fill_size + i];
    out->failed = !idem_move(out->vm, target + size, target, out->size - size - position);
    for (size_t i = 0, next = 0; i < size && (i % TEXT_CHUNK || idem_writer_proceeds(out)); i++) {
        target[i] = fill[next];
        next = next + 1 == fill_size ? 0 : next + 1;
    }
}

/* Where `margin` fill characters go: the result is how many go first. */
static size_t leading_fill(const idem_format_spec *spec, char default_align, size_t margin)
{
    char align = spec->align ? spec->align : default_align;
    return align == '<' ? 0 : align == '^' ? margin / 2 : margin;
}

static uint32_t fill_of(const idem_format_spec *spec)
{
    return spec->has_fill ? spec->fill : spec->zero_pad ? '0' : ' ';
}

void idem_writer_pad(idem_writer *out, size_t start, size_t sign_size, const idem_format_spec *spec,
                     char default_align)
{
    if (out->failed || spec->width <= 0)
        return;
    size_t end = out->size, length = idem_utf8_count(out->vm, out->data + start, end - start);
    out->failed = out->vm->exception != NULL;
    if (length >= (size_t)spec->width)
        return;
    size_t margin = (size_t)spec->width - length, before = leading_fill(spec, default_align, margin);
    if (spec->align == '=' || (!spec->align && spec->zero_pad))
        start += sign_size;
    idem_write_fill(out, fill_of(spec), before);
    if (before && !out->failed)
        move_fill(out, start, out->size - end, before);
    idem_write_fill(out, fill_of(spec), margin - before);
}

void idem_write_padded(idem_writer *out, idem_value text, const idem_format_spec *spec)
{
    size_t length = idem_text_length(text);
    if (spec->precision >= 0 && (size_t)spec->precision < length)
        length = (size_t)spec->precision;
    size_t margin = (size_t)spec->width > length ? (size_t)spec->width - length : 0;
    size_t before = leading_fill(spec, '<', margin);
    idem_write_fill(out, fill_of(spec), before);
    idem_write(out, str_data(text), idem_text_offset_of(text, length));
    idem_write_fill(out, fill_of(spec), margin - before);
}

static void write_str_by_spec(idem_writer *out, idem_value text, const idem_format_spec *spec)
{
    uint32_t type = spec->type ? spec->type : 's';
    bool suits_numbers =
        spec->sign || spec->no_negative_zero || spec->alternate || spec->align == '=' || spec->grouping;
    if (type != 's')
        idem_writer_raise(out, &idem_value_error, "Unknown format code '%c' for object of type '%T'",
                          (unsigned)type, text);
    else if (suits_numbers)
        idem_writer_raise(out, &idem_value_error,
                          FORMAT_ERROR("Option not allowed in string format specifier"));
    else
        idem_write_padded(out, text, spec);
}

/* True also for no type at all. */
static bool is_integer_type(uint32_t type)
{
    return type < 0x80 && strchr("bcdnoxX", (int)type);
}

/* What the __format__ of str and of the numbers writes. */
static void write_built_in(idem_writer *out, idem_value value, const char *source, size_t size)
{
    idem_format_spec spec;
    if (!size)
        idem_write_str(out, value);
    else if (!parse_spec(out->vm, value, (idem_text){ source, source + size }, &spec))
        out->failed = true;
    else if (is_str(value))
        write_str_by_spec(out, value, &spec);
    else if (is_int(value) && spec.precision >= 0 && is_integer_type(spec.type))
        idem_writer_raise(out, &idem_value_error,
                          FORMAT_ERROR("Precision not allowed in integer format specifier"));
    else
        idem_write_number(out, value, &spec);
}

static NOINLINE idem_value format_by_spec(idem_vm *vm, idem_value value, idem_value spec)
{
    idem_writer out;
    idem_writer_init(&out, vm);
    write_built_in(&out, value, str_data(spec), str_size(spec));
    idem_value result = idem_writer_finish_str(&out);
    if (result && exact_kind(value) == KIND_STR && is_brief(value) && idem_str_equal(result, value))
        idem_replace(vm, &result, idem_retain(value));
    return result;
}

static HOT_INLINE idem_value format_built_in(idem_vm *vm, idem_value value, idem_value spec)
{
    return str_size(spec) ? format_by_spec(vm, value, spec) : idem_obj_str(vm, value);
}

NATIVE(idem_format_method)
{
    return idem_expect_str(vm, args[1], "__format__() argument") ? format_built_in(vm, args[0], args[1])
                                                                 : NULL;
}

static bool has_built_in_format(idem_value value)
{
    return exact_kind(value) >= KIND_BOOL && exact_kind(value) <= KIND_STR;
}

idem_value idem_obj_format(idem_vm *vm, idem_value value, idem_value spec)
{
    if (!spec)
        spec = EMPTY_STR;
    if (has_built_in_format(value))
        return format_built_in(vm, value, spec);
    idem_value method = idem_find_special(vm, value, NAME(__format__));
    if (!method && str_size(spec))
        return idem_raise_type_error(vm, "unsupported format string passed to %T.__format__", value);
    idem_value result = method ? idem_call_special(vm, method, value, &spec, 1) : idem_obj_str(vm, value);
    if (result && !is_str(result))
        idem_replace(vm, &result,
                     idem_raise_type_error(vm, FORMAT_ERROR("__format__ must return a str, not %T"), result));
    return result;
}

void idem_write_formatted(idem_writer *out, idem_value value, const char *spec, size_t spec_size)
{
    if (out->failed)
        return;
    if (IDEM_FULL && has_built_in_format(value)) {
        write_built_in(out, value, spec, spec_size);
        return;
    }
    idem_value text = idem_str_new(out->vm, spec, spec_size);
    idem_write_taken(out, text ? idem_obj_format(out->vm, value, text) : NULL);
    idem_release(out->vm, text);
}
