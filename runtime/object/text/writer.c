/* The writer.
 *
 * Invariant: once `first` is outgrown, the data lies in a raw block laid out as an idem_str with room for
 * the NUL, so that finishing turns the block into the result without a copy. */
#include "core/phrases.h"
#include "memory/heap.h"
#include "object/exceptions/exception.h"
#include "object/operations.h"
#include "object/text/text.h"

enum { HEADER_ROOM = offsetof(idem_str, data), BLOCK_OVERHEAD = HEADER_ROOM + 1 };

void idem_writer_init(idem_writer *out, idem_vm *vm)
{
    out->vm = vm;
    out->data = out->first;
    out->size = 0;
    out->capacity = sizeof out->first;
    out->failed = false;
}

void idem_writer_discard(idem_writer *out)
{
    if (out->data != out->first)
        idem_raw_free(out->vm, out->data - HEADER_ROOM, out->capacity + BLOCK_OVERHEAD);
    out->data = out->first;
    out->size = 0;
    out->capacity = sizeof out->first;
}

void *idem_text_grow_block(idem_vm *vm, void *block, size_t old_size, size_t needed, size_t *slack)
{
    for (; *slack; *slack /= 8) {
        void *grown = idem_raw_try_resize(vm, block, old_size, needed + *slack);
        if (grown)
            return grown;
    }
    return idem_raw_resize(vm, block, old_size, needed);
}

static bool set_capacity(idem_writer *out, size_t needed, size_t slack)
{
    bool is_first = out->data == out->first;
    char *block = idem_text_grow_block(out->vm, is_first ? NULL : out->data - HEADER_ROOM,
                                       out->capacity + BLOCK_OVERHEAD, needed + BLOCK_OVERHEAD, &slack);
    if (!block)
        return false;
    if (is_first)
        memcpy(block + HEADER_ROOM, out->first, out->size);
    out->data = block + HEADER_ROOM;
    out->capacity = needed + slack;
    return true;
}

bool idem_writer_reserve(idem_writer *out, size_t size)
{
    if (out->failed)
        return false;
    if (size <= out->capacity - out->size)
        return true;
    out->failed = !set_capacity(out, out->size + array_size(size, 1), out->size / 2 + 32);
    return !out->failed;
}

bool idem_writer_proceeds(idem_writer *out)
{
    if (!out->failed && !spend(out->vm, 2))
        out->failed = true;
    return !out->failed;
}

static HOT_INLINE bool has_room(idem_writer *out, size_t size)
{
    return (IDEM_FULL && LIKELY(!out->failed && size <= out->capacity - out->size)) ||
           idem_writer_reserve(out, size);
}

char *idem_writer_extend(idem_writer *out, size_t size)
{
    if (!has_room(out, size))
        return NULL;
    out->size += size;
    return out->data + out->size - size;
}

void idem_write(idem_writer *out, const void *data, size_t size)
{
    if (!size || !has_room(out, size))
        return;
    char *target = out->data + out->size;
    out->size += size;
    if (IDEM_FULL && size <= SHORT_TEXT)
        copy_short(target, data, size);
    else
        out->failed = !idem_move(out->vm, target, data, size);
}

void idem_write_text(idem_writer *out, const char *text)
{
    idem_write(out, text, strlen(text));
}

void idem_write_taken(idem_writer *out, idem_value text)
{
    if (text)
        idem_write(out, str_data(text), str_size(text));
    else
        out->failed = true;
    idem_release(out->vm, text);
}

void idem_write_byte(idem_writer *out, char byte)
{
    if (has_room(out, 1))
        out->data[out->size++] = byte;
}

void idem_write_repeated(idem_writer *out, char byte, size_t count)
{
    char *target = idem_writer_extend(out, count);
    while (count && target) {
        size_t size = chunk_of(count);
        count -= size;
        memset(target + count, byte, size);
        if (count && !idem_writer_proceeds(out))
            break;
    }
}

void idem_write_fill(idem_writer *out, uint32_t code_point, size_t count)
{
    if (code_point < 0x80)
        idem_write_repeated(out, (char)code_point, count);
    else if (idem_writer_reserve(out, count)) /* so that an absurd count is refused at once */
        while (count-- && idem_writer_proceeds(out))
            idem_write_code_point(out, code_point);
}

void idem_write_code_point(idem_writer *out, uint32_t code_point)
{
    if (code_point < 0x80) {
        idem_write_byte(out, (char)code_point);
        return;
    }
    int trailing = code_point < 0x800 ? 1 : code_point < 0x10000 ? 2 : 3;
    idem_write_byte(out, (char)(0xFF80 >> trailing | code_point >> 6 * trailing));
    while (trailing--)
        idem_write_byte(out, (char)(0x80 | (code_point >> 6 * trailing & 0x3F)));
}

static char hex_digit(unsigned value)
{
    return (char)(value < 10 ? '0' + value : 'a' - 10 + value);
}

void idem_write_hex(idem_writer *out, uint32_t value, int digits)
{
    while (digits--)
        idem_write_byte(out, hex_digit(value >> 4 * digits & 0xF));
}

static void write_unsigned(idem_writer *out, uintptr_t value, unsigned base)
{
    char digits[3 * sizeof value], *end = digits + sizeof digits, *first = end;
    do {
        *--first = hex_digit((unsigned)(value % base));
        value /= base;
    } while (value);
    idem_write(out, first, (size_t)(end - first));
}

void idem_write_decimal(idem_writer *out, int32_t value)
{
    if (value < 0)
        idem_write_byte(out, '-');
    write_unsigned(out, value < 0 ? 0 - (uint32_t)value : (uint32_t)value, 10);
}

static void write_directive(idem_writer *out, char directive, va_list *arguments)
{
    switch (directive) {
    case 's':
        idem_write_text(out, va_arg(*arguments, const char *));
        break;
    case '.': {
        int size = va_arg(*arguments, int);
        idem_write(out, va_arg(*arguments, const char *), (size_t)size);
        break;
    }
    case 'd':
        idem_write_decimal(out, va_arg(*arguments, int));
        break;
    case 'z':
        write_unsigned(out, va_arg(*arguments, size_t), 10);
        break;
    case 'x':
        write_unsigned(out, va_arg(*arguments, unsigned), 16);
        break;
    case 'p':
        idem_write_text(out, "0x");
        write_unsigned(out, (uintptr_t)va_arg(*arguments, void *), 16);
        break;
    case 'c':
        idem_write_code_point(out, va_arg(*arguments, unsigned));
        break;
    case 'S':
        idem_write_str(out, va_arg(*arguments, idem_value));
        break;
    case 'R':
        idem_write_repr(out, va_arg(*arguments, idem_value));
        break;
    case 'T':
    case 'N':
    case 'V': {
        idem_value text = va_arg(*arguments, void *);
        if (directive != 'V')
            text = (directive == 'T' ? idem_type_of(text) : (const idem_type *)text)->name;
        idem_write(out, str_data(text), str_size(text));
        break;
    }
    default:
        IDEM_ASSERT(directive == '%');
        idem_write_byte(out, directive);
    }
}

/* A phrase holds no phrase code, so this recurses only once. */
static void write_format(idem_writer *out, const char *format, va_list *arguments)
{
    for (; *format && !out->failed; format++) {
        if (!IDEM_TINY && (uint8_t)*format >= FIRST_PHRASE_CODE) {
            write_format(out, idem_phrase((uint8_t)*format), arguments);
        } else if (*format != '%') {
            idem_write_byte(out, *format);
        } else if (*++format == 'F') {
            write_format(out, va_arg(*arguments, const char *), arguments);
        } else {
            write_directive(out, *format, arguments);
            format += *format == '.' ? 2 : 0;
        }
    }
}

void idem_write_format_list(idem_writer *out, const char *format, va_list arguments)
{
    va_list remaining;
    va_copy(remaining, arguments);
    write_format(out, format, &remaining);
    va_end(remaining);
}

void idem_write_format(idem_writer *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    idem_write_format_list(out, format, arguments);
    va_end(arguments);
}

NOINLINE idem_value idem_str_format_list(idem_vm *vm, const char *format, va_list arguments)
{
    idem_writer out;
    idem_writer_init(&out, vm);
    idem_write_format_list(&out, format, arguments);
    return idem_writer_finish_str(&out);
}

idem_value idem_str_format(idem_vm *vm, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    idem_value text = idem_str_format_list(vm, format, arguments);
    va_end(arguments);
    return text;
}

void idem_writer_raise(idem_writer *out, const idem_type *type, const char *format, ...)
{
    if (out->failed)
        return;
    out->failed = true;
    va_list arguments;
    va_start(arguments, format);
    idem_value message = idem_str_format_list(out->vm, format, arguments);
    va_end(arguments);
    if (message)
        idem_raise_with(out->vm, type, message);
    idem_release(out->vm, message);
}

/* Turns the raw block into the result, and leaves the writer empty. */
static idem_value adopt_block(idem_writer *out, int kind_and_flags)
{
    size_t size = out->size;
    if (kind_and_flags < 0 ||
        !set_capacity(out, idem_text_block_size((uint32_t)kind_and_flags, size) - BLOCK_OVERHEAD, 0))
        return NULL;
    idem_str *text = idem_heap_adopt(out->vm, out->data - HEADER_ROOM, (uint32_t)kind_and_flags);
    out->data = out->first;
    text->hash = 0;
    text->size = (uint32_t)size;
    return idem_text_seal(out->vm, text);
}

static idem_value finish(idem_writer *out, bool as_str)
{
    idem_value result;
    /* An abort may have cut short a search whose answer went into the text. */
    if (out->failed || (out->vm->aborting && !idem_give_up(out->vm)))
        result = NULL;
    else if (out->data != out->first)
        result = adopt_block(out, as_str ? idem_str_flags_for(out->vm, out->data, out->size) : KIND_BYTES);
    else if (as_str)
        return idem_str_new(out->vm, out->data, out->size);
    else
        return idem_bytes_new(out->vm, out->data, out->size);
    idem_writer_discard(out);
    return result;
}

idem_value idem_writer_finish_str(idem_writer *out)
{
    return finish(out, true);
}

idem_value idem_writer_finish_bytes(idem_writer *out)
{
    return finish(out, false);
}

idem_value idem_text_finish(idem_writer *out, idem_value self)
{
    if (kind_of(self) != KIND_BYTEARRAY)
        return is_str(self) ? idem_writer_finish_str(out) : idem_writer_finish_bytes(out);
    idem_value result = out->failed ? NULL : idem_bytearray_new(out->vm, out->data, out->size);
    idem_writer_discard(out);
    return result;
}
