/* The standard streams, which are const objects over the embedder's callbacks and hold no buffer. */
#include "modules/stream.h"
#include "modules/table.h"
#include "object/exceptions/exception.h"
#include "object/functions/library.h"
#include "object/functions/module.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/str.h"
#include "object/text/writer.h"

enum {
    STANDARD_INPUT = 0,
    OUTPUT_PIECE = 256, /* so that a long text can be interrupted */
    INPUT_PIECE = 128,
    BYTES_PER_UNIT = 8, /* of budget */
};

static const idem_type stream_type;

const idem_typed idem_standard_streams[3] = {
    { STATIC_HEAD(KIND_OTHER), &stream_type },
    { STATIC_HEAD(KIND_OTHER), &stream_type },
    { STATIC_HEAD(KIND_OTHER), &stream_type },
};

static int file_number(idem_value stream)
{
    return (int)((const idem_typed *)stream - idem_standard_streams);
}

static bool write_standard(idem_vm *vm, idem_value stream, const char *data, size_t size)
{
    const idem_config *config = &vm->session.config;
    if (!IDEM_TINY && file_number(stream) == STANDARD_INPUT)
        return idem_raise(vm, &idem_os_error, "not writable");
    while (size && config->write) {
        size_t piece = size < OUTPUT_PIECE ? size : OUTPUT_PIECE;
        config->write(config->context, (idem_stream)file_number(stream), data, piece);
        data += piece;
        size -= piece;
        if (!spend(vm, (int32_t)(piece / BYTES_PER_UNIT)))
            return false;
    }
    return true;
}

static bool call_for_effect(idem_vm *vm, idem_value file, idem_value method, idem_value argument)
{
    idem_value result = idem_obj_call_method(vm, file, method, &argument, argument != NULL);
    idem_release(vm, result);
    return result;
}

bool idem_stream_write_str(idem_vm *vm, idem_value file, idem_value text)
{
    return has_layout(file, &stream_type) ? write_standard(vm, file, str_data(text), str_size(text))
                                          : call_for_effect(vm, file, NAME(write), text);
}

/* Goes through the writer's own buffer, in a frame that is gone before any __str__ runs. */
static NOINLINE bool print_number(idem_vm *vm, idem_value stream, idem_value number)
{
    idem_writer out;
    idem_writer_init(&out, vm);
    idem_write_repr(&out, number);
    bool written = !out.failed && write_standard(vm, stream, out.data, out.size);
    idem_writer_discard(&out);
    return written;
}

static bool is_plain_number(idem_value value)
{
    return exact_kind(value) == KIND_INT || exact_kind(value) == KIND_FLOAT;
}

bool idem_stream_print(idem_vm *vm, idem_value file, idem_value value)
{
    if (!IDEM_TINY && is_plain_number(value) && has_layout(file, &stream_type))
        return print_number(vm, file, value);
    idem_value text = idem_obj_str(vm, value);
    bool written = text && idem_stream_write_str(vm, file, text);
    idem_release(vm, text);
    return written;
}

bool idem_stream_flush(idem_vm *vm, idem_value file)
{
    return call_for_effect(vm, file, NAME(flush), NULL);
}

idem_value idem_stream_named(idem_vm *vm, idem_value stream)
{
    idem_dict_entry *entry;
    idem_value file = idem_module_find(vm, VALUE(&idem_sys_module), stream, &entry);
    return file || IDEM_TINY ? idem_retain(file) : idem_raise(vm, &idem_runtime_error, "lost sys.%S", stream);
}

bool idem_stream_write(idem_vm *vm, idem_value stream, const char *data, size_t size)
{
    idem_value file = IDEM_TINY || is_str(stream) ? idem_stream_named(vm, stream) : idem_retain(stream);
    if (!file || file == NONE)
        return file;
    if (IDEM_TINY || has_layout(file, &stream_type))
        return write_standard(vm, file, data, size);
    idem_value text = idem_str_new(vm, data, size);
    bool written = text && idem_stream_write_str(vm, file, text);
    idem_release(vm, text);
    idem_release(vm, file);
    return written;
}

bool idem_display(idem_vm *vm, idem_value value)
{
    if (value == NONE)
        return true;
    bool is_number = is_plain_number(value); /* whose str is its repr */
    idem_value text = is_number ? idem_retain(value) : idem_obj_repr(vm, value);
    idem_value file = text ? idem_stream_named(vm, NAME(stdout)) : NULL;
    bool shown =
        file == NONE || (file && (is_number ? idem_stream_print : idem_stream_write_str)(vm, file, text) &&
                         idem_stream_write_str(vm, file, VALUE(&idem_latin1_strs['\n'])));
    idem_release(vm, file);
    idem_release(vm, text);
    return shown && idem_obj_set_attr(vm, VALUE(&idem_builtins_module), NAME(_), value);
}

static NATIVE(stream_write)
{
    if (!idem_expect_str(vm, args[1], "write() argument") || !idem_stream_write_str(vm, args[0], args[1]))
        return NULL;
    return idem_int_new(vm, (int32_t)idem_str_length(args[1]));
}

#if !IDEM_TINY
static NATIVE(stream_flush)
{
    return NONE;
}

/* Appends at most `capacity` bytes of a line, and returns how many. */
static size_t read_piece(idem_writer *line, size_t capacity)
{
    idem_vm *vm = line->vm;
    const idem_config *config = &vm->session.config;
    char *space = config->read_line ? idem_writer_extend(line, capacity) : NULL;
    if (!space)
        return 0;
    ptrdiff_t result = config->read_line(config->context, space, capacity);
    size_t size = result > 0 ? (size_t)result : 0;
    line->size -= capacity - size;
    if (result < 0)
        idem_interrupt(vm);
    line->failed = !spend(vm, 1);
    return line->failed ? 0 : size;
}

enum { READ_ALL, READ_LINE };

static NATIVE(stream_read)
{
    int32_t limit = -1;
    if (file_number(args[0]) != STANDARD_INPUT)
        return idem_raise(vm, &idem_os_error, "not readable");
    if (args[1] && args[1] != NONE && !idem_to_clamped(vm, args[1], &limit))
        return NULL;
    idem_writer text;
    idem_writer_init(&text, vm);
    /* A limit counts characters, so then bytes come singly, and count once they complete one. */
    size_t counted = 0;
    while (limit && read_piece(&text, limit < 0 ? INPUT_PIECE : 1)) {
        size_t pending = text.size - counted;
        if (limit > 0 && (pending == 4 || idem_utf8_valid_size(text.data + counted, pending))) {
            counted = text.size;
            limit--;
        }
        if (variant == READ_LINE && text.data[text.size - 1] == '\n')
            break;
    }
    idem_value result = text.failed ? NULL : idem_str_decode(vm, text.data, text.size);
    idem_writer_discard(&text);
    return result;
}
#endif

#if IDEM_FULL
static idem_value stream_next(idem_vm *vm, idem_value self)
{
    idem_value line = stream_read(vm, (idem_value[]){ self, NULL }, READ_LINE);
    return line == EMPTY_STR ? NULL : line;
}

static NATIVE(stream_file_number)
{
    return SMALL_INT(file_number(args[0]));
}

static NATIVE(stream_write_lines)
{
    return idem_library_apply(vm, LIBRARY_sys_parts, NAME(writelines), args[0], args[1]);
}

static NATIVE(stream_encoding)
{
    return idem_str_from_text(vm, "utf-8");
}
#endif

static const idem_member stream_members[] = {
    METHOD(&stream_type, write, stream_write, 1, 1),
#if !IDEM_TINY
    METHOD(&stream_type, flush, stream_flush, 0, 0),
    METHOD(&stream_type, readline, stream_read, 0, 1, .variant = READ_LINE),
    METHOD(&stream_type, read, stream_read, 0, 1, .variant = READ_ALL),
#endif
#if IDEM_FULL
    METHOD(&stream_type, fileno, stream_file_number, 0, 0),
    METHOD(&stream_type, writelines, stream_write_lines, 1, 1),
    PROPERTY(&stream_type, encoding, stream_encoding, 0),
#endif
    END_OF_MEMBERS,
};

static const idem_type stream_type = {
    STATIC_TYPE(TextIOWrapper, KIND_OTHER, idem_typed, 0),
    .slots = &idem_no_slots,
    .members = stream_members,
#if IDEM_FULL
    .next = stream_next,
#endif
};
