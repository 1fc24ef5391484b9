/* The % operator of str, bytes and bytearray. The format is never a bytearray while it is being read.
 *
 * The tiny profile has only f-strings. */
#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/numbers/float.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/format.h"
#include "object/text/text.h"
#include "object/text/unicode.h"

#if !IDEM_TINY
typedef struct {
    idem_writer out;
    idem_value format;
    const char *cursor, *end;
    const idem_value *arguments; /* those not yet used */
    size_t remaining;
    idem_value mapping; /* the right operand, if it can be subscripted by key */
    idem_value keyed;   /* owned; the value that the last key gave */
} interpolation;

static bool fail(interpolation *job, const idem_type *type, const char *format)
{
    idem_writer_raise(&job->out, type, format);
    return false;
}

static bool accept(interpolation *job, char wanted)
{
    if (*job->cursor != wanted)
        return false;
    job->cursor++;
    return true;
}

/* Borrowed. */
static idem_value next_argument(interpolation *job)
{
    if (!job->remaining) {
        fail(job, &idem_type_error, "not enough arguments for format string");
        return NULL;
    }
    job->remaining--;
    return *job->arguments++;
}

/* Reads up to the parenthesis that closes a key, and makes the key's value the only argument. */
static bool read_key(interpolation *job)
{
    idem_vm *vm = job->out.vm;
    if (!job->mapping)
        return fail(job, &idem_type_error, "format requires a mapping");
    const char *start = job->cursor;
    for (size_t depth = 1; depth; job->cursor++) {
        if (job->cursor == job->end)
            return fail(job, &idem_value_error, FORMAT_ERROR("incomplete format key"));
        if (!may_read_format(vm, job->cursor))
            return false;
        depth += (size_t)((*job->cursor == '(') - (*job->cursor == ')'));
    }
    idem_value key = idem_text_part(vm, job->format, start, job->cursor - 1);
    idem_replace(vm, &job->keyed, key ? idem_obj_get_item(vm, job->mapping, key) : NULL);
    idem_release(vm, key);
    job->arguments = &job->keyed;
    job->remaining = 1;
    return job->keyed != NULL;
}

/* A width or precision: digits, or a star that takes the next argument. */
static bool read_amount(interpolation *job, int32_t *amount)
{
    if (!accept(job, '*'))
        return idem_format_read_number(job->out.vm, &job->cursor, job->end, amount);
    idem_value argument = next_argument(job);
    if (argument && !is_int(argument))
        return fail(job, &idem_type_error, FORMAT_ERROR("* wants int"));
    return argument && idem_to_int32(job->out.vm, argument, amount);
}

/* Reads everything between the % and the conversion character. The format's NUL ends each loop. */
static bool read_modifiers(interpolation *job, idem_format_spec *spec)
{
    if (accept(job, '(') && !read_key(job))
        return false;
    for (;; job->cursor++) {
        char flag = *job->cursor;
        if (flag == '-')
            spec->align = '<';
        else if (flag == '+' || flag == ' ')
            spec->sign = spec->sign == '+' ? '+' : flag;
        else if (flag == '#')
            spec->alternate = true;
        else if (flag == '0')
            spec->zero_pad = true;
        else
            break;
        if (!may_read_format(job->out.vm, job->cursor))
            return false;
    }
    if (!read_amount(job, &spec->width))
        return false;
    if (spec->width < 0) {
        spec->align = '<';
        spec->width = spec->width == INT32_MIN ? INT32_MAX : -spec->width;
    }
    spec->zero_pad = spec->zero_pad && !spec->align;
    if (accept(job, '.')) {
        if (!read_amount(job, &spec->precision))
            return false;
        if (spec->precision < 0)
            spec->precision = 0;
    }
    if (*job->cursor == 'l' || *job->cursor == 'h' || *job->cursor == 'L')
        job->cursor++;
    return true;
}

static idem_value as_integer(idem_vm *vm, idem_value value, uint32_t type)
{
    bool is_decimal = type != 'o' && (type | 0x20) != 'x';
    if (is_int(value))
        return idem_to_index(vm, value);
    if (is_decimal && (kind_of(value) == KIND_FLOAT || idem_find_special(vm, value, NAME(__int__))))
        return idem_obj_call1(vm, VALUE(&idem_int_type), value);
    if (idem_has_index(vm, value))
        return idem_to_index(vm, value);
    return idem_raise_type_error(vm, "%%%c format: %s is required, not %T", (unsigned)type,
                                 is_decimal ? "a real number" : "an integer", value);
}

static idem_value as_character(idem_vm *vm, idem_value value, bool in_str)
{
    bool is_text = in_str ? is_str(value) : kind_of(value) == KIND_BYTES || kind_of(value) == KIND_BYTEARRAY;
    if (is_text && idem_text_length(value) == 1)
        return in_str ? idem_retain(value) : idem_bytes_new(vm, idem_text_of(value).start, 1);
    if (!idem_has_index(vm, value))
        return idem_raise_type_error(vm, "%%c requires an int or a character, not %T", value);
    int32_t code;
    if (!idem_to_clamped(vm, value, &code))
        return NULL;
    if ((uint32_t)code > (in_str ? MAX_CODE_POINT : UINT8_MAX))
        return idem_raise(vm, &idem_overflow_error, ARGUMENT_ERROR("%%c arg not in range(%s)"),
                          in_str ? "0x110000" : "256");
    return in_str ? idem_str_from_code_point(vm, (uint32_t)code) : VALUE(&idem_single_bytes[code]);
}

static idem_value as_bytes(idem_vm *vm, idem_value value)
{
    if (idem_has_buffer(value) || idem_find_special(vm, value, NAME(__bytes__)))
        return idem_obj_call1(vm, VALUE(&idem_bytes_type), value);
    return idem_raise_type_error(vm, "a bytes-like object is required, not '%T'", value);
}

/* The str, bytes or number that a conversion shows. Adjusts the spec to suit it. */
static idem_value convert(interpolation *job, idem_value value, idem_format_spec *spec)
{
    idem_vm *vm = job->out.vm;
    bool in_str = is_str(job->format);
    uint32_t type = spec->type;
    if (type == 's' && in_str)
        return idem_obj_str(vm, value);
    if (type == 'r' && in_str)
        return idem_obj_repr(vm, value);
    if (type == 'r' || type == 'a')
        return idem_obj_ascii(vm, value);
    if (!in_str && (type == 's' || type == 'b'))
        return as_bytes(vm, value);
    if (type == 'c') {
        spec->precision = -1;
        return as_character(vm, value, in_str);
    }
    if (type == 'i' || type == 'u')
        spec->type = 'd';
    if (spec->type == 'd' || type == 'o' || (type | 0x20) == 'x')
        return as_integer(vm, value, type);
    if ((type | 0x20) - 'e' <= 'g' - 'e')
        return idem_float_from_number(vm, value);
    return idem_raise_value_error(
        vm, "unsupported format character '%c' (0x%x) at index %z",
        type - ' ' < 0x7F - ' ' ? (unsigned)type : '?', (unsigned)type,
        idem_text_index_at(job->format, (size_t)(job->cursor - str_data(job->format))) - 1);
}

/* A bare %s of a str and %d of a small int need no spec and no temporary. */
static bool write_plain_conversion(interpolation *job)
{
    if (!job->remaining)
        return false;
    idem_value value = *job->arguments;
    if (*job->cursor == 'd' && exact_kind(value) == KIND_INT)
        idem_write_decimal(&job->out, int_value(value));
    else if (*job->cursor == 's' && exact_kind(value) == kind_of(job->format))
        idem_write(&job->out, str_data(value), str_size(value));
    else
        return false;
    job->cursor++;
    job->arguments++;
    job->remaining--;
    return true;
}

static NOINLINE bool write_conversion(interpolation *job)
{
    idem_format_spec spec = idem_blank_format_spec;
    if (!idem_check_stack(job->out.vm) || !read_modifiers(job, &spec))
        return false;
    if (job->cursor == job->end)
        return fail(job, &idem_value_error, FORMAT_ERROR("incomplete format"));
    spec.type = idem_text_next(job->format, &job->cursor);
    idem_value argument = next_argument(job);
    idem_value shown = argument ? convert(job, argument, &spec) : NULL;
    if (!shown)
        return false;
    if (is_str(shown) || kind_of(shown) == KIND_BYTES) {
        spec.zero_pad = false;
        spec.align = spec.align ? spec.align : '>';
        idem_write_padded(&job->out, shown, &spec);
    } else {
        idem_write_number(&job->out, shown, &spec);
    }
    idem_release(job->out.vm, shown);
    return !job->out.failed;
}

static void write_all(interpolation *job)
{
    idem_writer *out = &job->out;
    while (job->cursor < job->end && idem_writer_proceeds(out)) {
        char byte = *job->cursor++;
        if (byte != '%' || accept(job, '%'))
            idem_write_byte(out, byte);
        else if (!(IDEM_FULL && write_plain_conversion(job)))
            out->failed = !write_conversion(job);
    }
    if (job->remaining && !job->mapping)
        idem_writer_raise(out, &idem_type_error, "not all arguments converted during %s formatting",
                          is_str(job->format) ? "string" : "bytes");
}

static bool takes_keys(idem_vm *vm, idem_value format, idem_value operand)
{
    idem_kind kind = kind_of(operand);
    if (kind <= KIND_STR || kind == KIND_TUPLE || (kind <= KIND_BYTEARRAY && !is_str(format)))
        return false;
    return kind == KIND_DICT || idem_find_special(vm, operand, NAME(__getitem__));
}

NOINLINE idem_value idem_text_interpolate(idem_vm *vm, idem_value format, idem_value arguments)
{
    interpolation job;
    bool is_tuple = kind_of(arguments) == KIND_TUPLE;
    job.arguments = is_tuple ? tuple_items(arguments) : &arguments;
    job.remaining = is_tuple ? tuple_count(arguments) : 1;
    if (job.remaining == 1 && is_str(format) && str_size(format) == 2 && idem_str_equals_text(format, "%s"))
        return idem_obj_str(vm, job.arguments[0]);
    idem_text text = idem_text_of(format);
    job.format = kind_of(format) == KIND_BYTEARRAY ? idem_bytes_new(vm, text.start, text_size(text))
                                                   : idem_retain(format);
    if (!job.format)
        return NULL;
    job.cursor = str_data(job.format);
    job.end = job.cursor + str_size(job.format);
    job.mapping = takes_keys(vm, format, arguments) ? arguments : NULL;
    job.keyed = NULL;
    idem_writer_init(&job.out, vm);
    write_all(&job);
    idem_release(vm, job.keyed);
    idem_release(vm, job.format);
    return idem_text_finish(&job.out, format);
}
#endif
