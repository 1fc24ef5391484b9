/* The bytes type, the buffer protocol, and what bytes and bytearray share: construction and hexadecimal. */
#include "object/exceptions/exception.h"
#include "object/numbers/int.h"
#include "object/numbers/number.h"
#include "object/operations.h"
#include "object/text/str.h"
#include "object/text/text_methods.h"
#include "object/text/unicode.h"

bool idem_has_buffer(idem_value value)
{
    return layout_type_of(value)->slots->buffer != NULL;
}

bool idem_get_buffer(idem_vm *vm, idem_value value, idem_buffer *buffer, bool writable)
{
    buffer->format = 'B';
    buffer->exports = NULL;
    if (!idem_has_buffer(value))
        return idem_raise_type_error(vm, "a bytes-like object is required, not '%T'", value);
    if (!layout_type_of(value)->slots->buffer(vm, value, buffer))
        return false;
    if (writable && !buffer->writable)
        return idem_raise_type_error(vm, "argument must be read-write bytes-like object, not %T", value);
    if (!buffer->data)
        buffer->data = (uint8_t *)"";
    return true;
}

bool idem_get_bytes(idem_vm *vm, idem_value value, idem_buffer *buffer)
{
    if (!is_str(value))
        return idem_get_buffer(vm, value, buffer, false);
    buffer->data = (uint8_t *)str_data(value);
    buffer->size = str_size(value);
    return true;
}

/* `subject` starts the error message. */
static int to_byte(idem_vm *vm, idem_value value, const char *subject)
{
    int32_t byte;
    if (!idem_to_clamped(vm, value, &byte))
        return -1;
    if ((uint32_t)byte <= UINT8_MAX)
        return byte;
    idem_raise_value_error(vm, "%s must be in range(0, 256)", subject);
    return -1;
}

int idem_to_byte(idem_vm *vm, idem_value value)
{
    return to_byte(vm, value, "byte");
}

static void write_iterated(idem_writer *out, idem_value source, const char *subject)
{
    idem_vm *vm = out->vm;
    idem_value iterator = idem_obj_iter(vm, source), item;
    while (iterator && !out->failed && (item = idem_obj_next(vm, iterator))) {
        int byte = to_byte(vm, item, subject);
        out->failed = byte < 0;
        idem_write_byte(out, (char)byte);
        idem_release(vm, item);
    }
    out->failed = vm->exception != NULL;
    idem_release(vm, iterator);
}

void idem_write_bytes_of(idem_writer *out, idem_value source)
{
    idem_buffer buffer;
    if (out->failed)
        return;
#if IDEM_FULL
    if (has_layout(source, &idem_memoryview_type)) {
        idem_write_memoryview(out, source);
        return;
    }
#endif
    if (!idem_has_buffer(source))
        write_iterated(out, source, "byte");
    else if (idem_get_buffer(out->vm, source, &buffer, false))
        idem_write(out, buffer.data, buffer.size);
    else
        out->failed = true;
}

static void write_zeros(idem_writer *out, idem_value count)
{
    int32_t size = 0;
    if (!idem_optional_int32(out->vm, count, &size))
        out->failed = true;
    else if (size < 0)
        idem_writer_raise(out, &idem_value_error, "negative count");
    else
        idem_write_repeated(out, 0, (size_t)size);
}

void idem_write_bytes_arguments(idem_writer *out, const idem_type *type, const idem_value *args, size_t count,
                                idem_value keywords)
{
    static const idem_signature signature = { "source encoding errors", 0, 3 };
    idem_vm *vm = out->vm;
    idem_value bound[3];
    if (!idem_bind_arguments(vm, type->name, &signature, args, count, keywords, bound)) {
        out->failed = true;
        return;
    }
    idem_value source = bound[0] ? bound[0] : EMPTY_BYTES;
    if (is_str(source) && bound[1])
        idem_write_taken(out, idem_encode(vm, source, bound[1], bound[2]));
    else if (is_str(source))
        idem_writer_raise(out, &idem_type_error, "string argument without an encoding");
    else if (bound[1] || bound[2])
        idem_writer_raise(out, &idem_type_error, ARGUMENT_ERROR("%s without a string argument"),
                          bound[1] ? "encoding" : "errors");
    else if (idem_has_index(vm, source))
        write_zeros(out, source);
    else if (idem_has_buffer(source))
        idem_write_bytes_of(out, source);
    else if (idem_obj_is_iterable(vm, source))
        write_iterated(out, source, type == &idem_bytes_type ? "bytes" : "byte");
    else
        idem_writer_raise(out, &idem_type_error, "cannot convert '%T' object to %N", source, type);
}

static idem_value call_bytes_method(idem_vm *vm, idem_value method, idem_value source)
{
    idem_value result = idem_call_special(vm, method, source, NULL, 0);
    if (result && kind_of(result) != KIND_BYTES)
        idem_replace(
            vm, &result,
            idem_raise_type_error(vm, ARGUMENT_ERROR("__bytes__ returned non-bytes (type %T)"), result));
    return result;
}

/* bytes([a, b, c]), or NOT_IMPLEMENTED unless the items are few and are all plain byte values. */
static idem_value from_short_sequence(idem_vm *vm, idem_value sequence)
{
    uint8_t bytes[SHORT_TEXT];
    size_t count;
    const idem_value *items = idem_sequence_items(sequence, &count);
    for (size_t i = 0; i < count; i++) {
        if (i == sizeof bytes || kind_of(items[i]) != KIND_INT || (uint32_t)int_value(items[i]) > UINT8_MAX)
            return NOT_IMPLEMENTED;
        bytes[i] = (uint8_t)int_value(items[i]);
    }
    return count ? idem_bytes_new(vm, bytes, count) : EMPTY_BYTES;
}

static CONSTRUCTOR(bytes_construct)
{
    bool is_conversion = count == 1 && !keywords;
    if (IDEM_FULL && is_conversion && type == &idem_bytes_type &&
        (exact_kind(args[0]) == KIND_LIST || exact_kind(args[0]) == KIND_TUPLE)) {
        idem_value result = from_short_sequence(vm, args[0]);
        if (result != NOT_IMPLEMENTED)
            return result;
    }
    idem_value method = !IDEM_TINY && is_conversion ? idem_find_special(vm, args[0], NAME(__bytes__)) : NULL,
               result;
    if (is_conversion && exact_kind(args[0]) == KIND_BYTES) {
        result = idem_retain(args[0]);
    } else if (method) {
        result = call_bytes_method(vm, method, args[0]);
        if (result && type != &idem_bytes_type)
            idem_replace(vm, &result, idem_text_whole(vm, result));
    } else {
        idem_writer out;
        idem_writer_init(&out, vm);
        idem_write_bytes_arguments(&out, &idem_bytes_type, args, count, keywords);
        result = idem_writer_finish_bytes(&out);
    }
    return idem_object_as_subclass(vm, type, result);
}

#if !IDEM_TINY
/* The separator of hex(), or -1 with the exception set. */
static int read_separator(idem_vm *vm, idem_value separator)
{
    bool is_text = is_str(separator) || kind_of(separator) == KIND_BYTES;
    if (is_text && str_size(separator) == 1 && !(*str_data(separator) & 0x80))
        return *str_data(separator);
    idem_raise(vm, is_text ? &idem_value_error : &idem_type_error,
               ARGUMENT_ERROR("sep must be one ASCII character"));
    return -1;
}

/* Serves memoryview too. */
NATIVE(idem_bytes_hex)
{
    int32_t group = 1;
    int separator = 0;
    idem_buffer buffer;
    if (!idem_optional_int32(vm, args[2], &group) ||
        (args[1] && (separator = read_separator(vm, args[1])) < 0) ||
        !idem_get_buffer(vm, args[0], &buffer, false))
        return NULL;
    uint32_t group_size = !args[1] ? 0 : group < 0 ? 0 - (uint32_t)group : (uint32_t)group;
    idem_writer out;
    idem_writer_init(&out, vm);
    for (size_t i = 0; i < buffer.size && idem_writer_proceeds(&out); i++) {
        if (i && group_size && (group < 0 ? i : buffer.size - i) % group_size == 0)
            idem_write_byte(&out, (char)separator);
        idem_write_hex(&out, buffer.data[i], 2);
    }
    return idem_writer_finish_str(&out);
}

NATIVE(idem_bytes_from_hex)
{
    idem_value source = args[1];
    idem_text text;
    if (!idem_text_argument(vm, source, source, "", &text))
        return NULL;
    idem_writer out;
    idem_writer_init(&out, vm);
    int high = -1;
    for (size_t i = 0; i < text_size(text) && idem_writer_proceeds(&out); i++) {
        uint8_t character = (uint8_t)text.start[i];
        int digit = idem_digit_value((char)character) < 16 ? (int)idem_digit_value((char)character) : -1;
        if (digit < 0 && (high >= 0 || !idem_is_space(character, false)))
            idem_writer_raise(&out, &idem_value_error,
                              "non-hexadecimal number found in fromhex() arg at position %z", i);
        else if (high >= 0)
            idem_write_byte(&out, (char)(high << 4 | digit));
        high = high < 0 ? digit : -1;
    }
    if (high >= 0)
        idem_writer_raise(&out, &idem_value_error,
                          ARGUMENT_ERROR("fromhex() arg must contain an even number of hexadecimal digits"));
    idem_value result = idem_writer_finish_bytes(&out);
    if (result)
        idem_replace(vm, &result, idem_obj_call1(vm, args[0], result));
    return result;
}
#endif

#if IDEM_FULL
static NATIVE(bytes_as_exact)
{
    return idem_text_whole(vm, args[0]);
}
#endif

static void bytes_repr(idem_writer *out, idem_value self)
{
    idem_write_byte(out, 'b');
    idem_write_quoted(out, self);
}

static const idem_member bytes_members[] = {
    BYTES_METHODS(&idem_bytes_type),
#if IDEM_FULL
    METHOD(&idem_bytes_type, __bytes__, bytes_as_exact, 0, 0),
    METHOD(&idem_bytes_type, __getnewargs__, idem_text_new_arguments, 0, 0),
#endif
    END_OF_MEMBERS,
};

static const idem_slots bytes_slots = {
    .size = idem_text_size_slot,
    .repr = bytes_repr,
    .hash = idem_text_hash_slot,
    .compare = idem_text_compare,
    .binary = idem_text_binary,
    .length = idem_text_length_slot,
    .get_item = idem_text_get_item,
    .contains = idem_text_contains,
    .iter = idem_text_iter,
    .buffer = idem_text_buffer,
};

const idem_type idem_bytes_type = {
    STATIC_TYPE(bytes, KIND_BYTES, idem_str, 0),
    .flags = TYPE_SUBCLASSABLE | TYPE_SEQUENCE,
    .slots = &bytes_slots,
    .members = bytes_members,
    .construct = bytes_construct,
};
