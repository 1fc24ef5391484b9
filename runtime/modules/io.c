/* The io module: StringIO and BytesIO, which keep their contents in a bytearray, and their base IOBase.
 *
 * Invariant: a StringIO's contents are valid UTF-8 and its offset lies on a character. A position beyond the
 * end is an offset beyond it by as many bytes as characters, since the gap will be filled with NULs. */
#include "object/exception.h"
#include "object/int.h"
#include "object/module.h"
#include "object/operations.h"
#include "object/text_methods.h"

#if IDEM_FULL
typedef struct {
    idem_typed typed;
    idem_value contents; /* NULL until first used, and once closed */
    idem_value newline;  /* StringIO's argument; NULL for the default */
    size_t offset;
    bool closed;
} stream;

static const idem_type base_type, memory_type, string_type, bytes_type;

static stream *check_open(idem_vm *vm, idem_value object)
{
    stream *self = (stream *)object;
    if (self->closed)
        return (void *)idem_raise_value_error(vm, "I/O operation on closed file%s",
                                              self->typed.type == &string_type ? "" : ".");
    return self;
}

/* Checks that the stream is open, and gives its contents. Call it after converting the arguments. */
static stream *open_contents(idem_vm *vm, idem_value object, idem_text *text)
{
    stream *self = check_open(vm, object);
    if (!self || (!self->contents && !(self->contents = idem_bytearray_new(vm, NULL, 0))))
        return NULL;
    *text = idem_text_of(self->contents);
    return self;
}

static bool holds_text(const stream *self)
{
    return self->typed.type == &string_type;
}

/* The offset that lies `count` characters after another, which may be beyond the end. */
static size_t advance(const stream *self, idem_text text, size_t offset, size_t count)
{
    for (size_t size = holds_text(self) ? text_size(text) : 0; count && offset < size; count--)
        while (++offset < size && is_continuation(text.start[offset])) {
        }
    return offset + count;
}

static size_t within(idem_text text, size_t offset)
{
    return offset < text_size(text) ? offset : text_size(text);
}

static size_t position_of(const stream *self, idem_text text)
{
    size_t inside = holds_text(self) ? within(text, self->offset) : 0;
    return idem_utf8_count(text.start, inside) + self->offset - inside;
}

static bool read_size(idem_vm *vm, idem_value argument, int32_t *size)
{
    return argument == NONE || idem_optional_int32(vm, argument, size);
}

/* The offset after the first line ending in [start, end), or `end`. */
static size_t line_end(const stream *self, const char *data, size_t start, size_t end)
{
    const char *ending = self->newline && self->newline != NONE ? str_data(self->newline) : "\n";
    for (size_t offset = start; offset < end; offset++) {
        bool is_pair = data[offset] == '\r' && offset + 1 < end && data[offset + 1] == '\n';
        if (!*ending    ? data[offset] == '\n' || data[offset] == '\r'
            : ending[1] ? is_pair
                        : data[offset] == *ending)
            return offset + 1 + (is_pair && (!*ending || ending[1]));
    }
    return end;
}

enum { READ_SOME, READ_LINE, READ_CONTENTS };

static NATIVE(memory_read)
{
    int32_t size = -1;
    idem_text text;
    stream *self =
        variant == READ_CONTENTS || read_size(vm, args[1], &size) ? open_contents(vm, args[0], &text) : NULL;
    if (!self)
        return NULL;
    size_t start = variant == READ_CONTENTS ? 0 : within(text, self->offset);
    size_t end = size < 0 ? text_size(text) : within(text, advance(self, text, start, (size_t)size));
    if (variant == READ_LINE)
        end = line_end(self, text.start, start, end);
    idem_value result = holds_text(self) ? idem_str_new(vm, text.start + start, end - start)
                                         : idem_bytes_new(vm, text.start + start, end - start);
    if (result && variant != READ_CONTENTS)
        self->offset += end - start;
    return result;
}

/* Writes a str or bytes over as many characters as it has. */
static bool store(idem_vm *vm, idem_value object, idem_value data)
{
    idem_text text;
    stream *self = open_contents(vm, object, &text);
    if (!self || !str_size(data))
        return self != NULL;
    size_t start = within(text, self->offset),
           end = within(text, advance(self, text, start, idem_str_length(data)));
    if (self->offset > start &&
        !idem_bytearray_splice(vm, self->contents, start, 0, NULL, self->offset - start))
        return false;
    if (!idem_bytearray_splice(vm, self->contents, self->offset, end - start, str_data(data), str_size(data)))
        return false;
    self->offset += str_size(data);
    return true;
}

static void replace_all(idem_vm *vm, idem_value *text, const char *old, idem_value new)
{
    idem_value args[] = { *text, *text ? idem_str_from_text(vm, old) : NULL, new, NULL };
    idem_replace(vm, text, args[1] ? idem_text_replace(vm, args, 0) : NULL);
    idem_release(vm, args[1]);
}

/* The str or bytes to store for an argument of write(). */
static idem_value prepare(idem_vm *vm, const stream *self, idem_value argument)
{
    idem_buffer buffer;
    if (!holds_text(self))
        return idem_get_buffer(vm, argument, &buffer, false) ? idem_bytes_new(vm, buffer.data, buffer.size)
                                                             : NULL;
    if (!is_str(argument))
        return idem_raise_type_error(vm, "string argument expected, got '%T'", argument);
    idem_value text = idem_retain(argument);
    if (self->newline == NONE) {
        replace_all(vm, &text, "\r\n", VALUE(&idem_latin1_strs['\n']));
        replace_all(vm, &text, "\r", VALUE(&idem_latin1_strs['\n']));
    } else if (self->newline && *str_data(self->newline) == '\r') {
        replace_all(vm, &text, "\n", self->newline);
    }
    return text;
}

static NATIVE(memory_write)
{
    idem_value data = prepare(vm, (stream *)args[0], args[1]);
    idem_value result = data && store(vm, args[0], data)
                            ? idem_int_new(vm, (int32_t)idem_str_length(is_str(data) ? args[1] : data))
                            : NULL;
    idem_release(vm, data);
    return result;
}

enum { SEEK_FROM_START, SEEK_FROM_HERE, SEEK_FROM_END };

/* Serves tell too, which has no arguments. */
static NATIVE(memory_seek)
{
    int32_t distance = 0, whence = variant;
    idem_text text;
    bool has_arguments = variant == SEEK_FROM_START;
    stream *self =
        !has_arguments || (idem_to_int32(vm, args[1], &distance) && idem_optional_int32(vm, args[2], &whence))
            ? open_contents(vm, args[0], &text)
            : NULL;
    if (!self)
        return NULL;
    if ((uint32_t)whence > SEEK_FROM_END || (whence == SEEK_FROM_START && distance < 0))
        return idem_raise_value_error(vm, "invalid seek position");
    if (whence != SEEK_FROM_START && distance && holds_text(self))
        return idem_raise(vm, &idem_os_error, "Can't do nonzero cur-relative seeks");
    int64_t target = (int64_t)(whence == SEEK_FROM_START  ? 0
                               : whence == SEEK_FROM_HERE ? self->offset
                                                          : text_size(text)) +
                     distance;
    if (target > INT32_MAX)
        return idem_raise(vm, &idem_overflow_error, "invalid seek position");
    self->offset = whence == SEEK_FROM_START ? advance(self, text, 0, (size_t)distance)
                   : target < 0              ? 0
                                             : (size_t)target;
    return idem_int_new(vm, (int32_t)position_of(self, text));
}

static NATIVE(memory_truncate)
{
    int32_t size = 0;
    idem_text text;
    stream *self = read_size(vm, args[1], &size) ? open_contents(vm, args[0], &text) : NULL;
    if (!self)
        return NULL;
    if (size < 0)
        return idem_raise_value_error(vm, "negative size value %d", (int)size);
    size_t position = position_of(self, text), wanted = is_given(args[1]) ? (size_t)size : position;
    size_t end = within(text, advance(self, text, 0, wanted));
    bool succeeded = idem_bytearray_splice(vm, self->contents, end, text_size(text) - end, NULL, 0);
    self->offset = advance(self, idem_text_of(self->contents), 0, position);
    return succeeded ? idem_int_new(vm, (int32_t)wanted) : NULL;
}

static NATIVE(bytes_read_into)
{
    idem_buffer target;
    idem_text text;
    stream *self = idem_get_buffer(vm, args[1], &target, true) ? open_contents(vm, args[0], &text) : NULL;
    if (!self)
        return NULL;
    size_t start = within(text, self->offset), size = within(text, start + target.size) - start;
    memmove(target.data, text.start + start, size);
    self->offset += size;
    return idem_int_new(vm, (int32_t)size);
}

static NATIVE(bytes_get_buffer)
{
    idem_text text;
    stream *self = open_contents(vm, args[0], &text);
    return self ? idem_memoryview_new(vm, self->contents) : NULL;
}

static bool memory_init(idem_vm *vm, idem_value object, const idem_value *args, size_t count,
                        idem_value keywords)
{
    static const idem_signature signatures[] = { { "initial_bytes", 0, 1 },
                                                 { "initial_value newline", 0, 2 } };
    stream *self = (stream *)object;
    idem_value bound[3] = { object };
    if (!idem_bind_arguments(vm, self->typed.type->name, &signatures[holds_text(self)], args, count, keywords,
                             bound + 1))
        return false;
    idem_value newline = bound[2];
    if (is_given(newline) && !(is_str(newline) && str_size(newline) == strlen(str_data(newline)) &&
                               strstr("\r\n", str_data(newline))))
        return idem_raise_value_error(vm, "illegal newline value: %R", newline);
    idem_replace(vm, &self->newline, idem_retain(newline));
    self->closed = false;
    self->offset = 0;
    idem_replace(vm, &self->contents, NULL);
    idem_value written = is_given(bound[1]) ? memory_write(vm, bound, 0) : NONE;
    self->offset = 0;
    idem_release(vm, written);
    return written != NULL;
}

/* IOBase's methods call those of the subclass. */
static idem_value base_next(idem_vm *vm, idem_value self)
{
    idem_value line = idem_obj_call_method(vm, self, NAME(readline), NULL, 0);
    if (line && idem_obj_truth(vm, line) <= 0)
        idem_replace(vm, &line, NULL);
    return line;
}

static NATIVE(base_read_lines)
{
    int32_t hint = 0;
    idem_value lines = read_size(vm, args[1], &hint) ? idem_list_new(vm, NULL, 0) : NULL, line;
    /* As in CPython, a BytesIO stops on reaching the hint, and others only beyond it. */
    ptrdiff_t total = has_layout(args[0], &bytes_type);
    while (lines && (hint <= 0 || total <= hint) && (line = idem_obj_next(vm, args[0]))) {
        total += idem_obj_length(vm, line);
        if (!idem_list_append_taken(vm, lines, line) || vm->exception)
            break;
    }
    if (vm->exception)
        idem_replace(vm, &lines, NULL);
    return lines;
}

static NATIVE(base_write_lines)
{
    idem_value lines = check_open(vm, args[0]) ? idem_obj_iter(vm, args[1]) : NULL, line;
    while (!vm->exception && (line = idem_obj_next(vm, lines))) {
        idem_release(vm, idem_obj_call_method(vm, args[0], NAME(write), &line, 1));
        idem_release(vm, line);
    }
    idem_release(vm, lines);
    return vm->exception ? NULL : NONE;
}

static NATIVE(base_close)
{
    stream *self = (stream *)args[0];
    self->closed = true;
    idem_replace(vm, &self->contents, NULL);
    return NONE;
}

static NATIVE(base_exit)
{
    return idem_obj_call_method(vm, args[0], NAME(close), NULL, 0);
}

enum { ANSWER_NONE, ANSWER_FALSE, ANSWER_IN_MEMORY, ANSWER_SELF, ANSWER_CLOSED };

/* The methods and the property that only tell something. */
static NATIVE(base_answer)
{
    const stream *self = (const stream *)args[0];
    if (variant == ANSWER_CLOSED)
        return bool_value(self->closed);
    if (!check_open(vm, args[0]))
        return NULL;
    if (variant == ANSWER_SELF)
        return idem_retain(self);
    return variant == ANSWER_NONE ? NONE
                                  : bool_value(variant == ANSWER_IN_MEMORY && self->typed.type != &base_type);
}

static CONSTRUCTOR(stream_construct)
{
    return idem_object_new(vm, type, 0);
}

static const idem_member base_members[] = {
    CONSTANT(__module__, NAME(_io)),
    METHOD(&base_type, readlines, base_read_lines, 0, 1),
    METHOD(&base_type, writelines, base_write_lines, 1, 1),
    METHOD(&base_type, close, base_close, 0, 0),
    METHOD(&base_type, flush, base_answer, 0, 0, .variant = ANSWER_NONE),
    METHOD(&base_type, isatty, base_answer, 0, 0, .variant = ANSWER_FALSE),
    METHOD(&base_type, readable, base_answer, 0, 0, .variant = ANSWER_IN_MEMORY),
    METHOD(&base_type, writable, base_answer, 0, 0, .variant = ANSWER_IN_MEMORY),
    METHOD(&base_type, seekable, base_answer, 0, 0, .variant = ANSWER_IN_MEMORY),
    METHOD(&base_type, __enter__, base_answer, 0, 0, .variant = ANSWER_SELF),
    METHOD(&base_type, __exit__, base_exit, 0, 3),
    PROPERTY(&base_type, closed, base_answer, ANSWER_CLOSED),
    END_OF_MEMBERS,
};

static const idem_member memory_members[] = {
    METHOD(&memory_type, write, memory_write, 1, 1),
    METHOD(&memory_type, read, memory_read, 0, 1, .variant = READ_SOME),
    METHOD(&memory_type, readline, memory_read, 0, 1, .variant = READ_LINE),
    METHOD(&memory_type, getvalue, memory_read, 0, 0, .variant = READ_CONTENTS),
    METHOD(&memory_type, seek, memory_seek, 1, 2, .variant = SEEK_FROM_START),
    METHOD(&memory_type, tell, memory_seek, 0, 0, .variant = SEEK_FROM_HERE),
    METHOD(&memory_type, truncate, memory_truncate, 0, 1),
    END_OF_MEMBERS,
};

static const idem_member bytes_members[] = {
    CONSTANT(__module__, NAME(_io)),
    METHOD(&bytes_type, readinto, bytes_read_into, 1, 1),
    METHOD(&bytes_type, getbuffer, bytes_get_buffer, 0, 0),
    END_OF_MEMBERS,
};

static const idem_member string_members[] = { CONSTANT(__module__, NAME(_io)), END_OF_MEMBERS };

static const idem_slots memory_slots = { .init = memory_init };

#define STREAM_TYPE(name) \
    STATIC_TYPE(name, KIND_OTHER, stream, 2), .flags = TYPE_SUBCLASSABLE | TYPE_WEAKLY_REFERABLE, \
                                              .construct = stream_construct, .next = base_next
static const idem_type base_type = { STREAM_TYPE(IOBase), .slots = &idem_no_slots, .members = base_members };
/* Only holds the methods that the two share. */
static const idem_type memory_type = { STATIC_TYPE(_MemoryIO, KIND_OTHER, stream, 2), .base = &base_type,
                                       .slots = &idem_no_slots, .members = memory_members };
static const idem_type string_type = { STREAM_TYPE(StringIO), .base = &memory_type, .slots = &memory_slots,
                                       .members = string_members };
static const idem_type bytes_type = { STREAM_TYPE(BytesIO), .base = &memory_type, .slots = &memory_slots,
                                      .members = bytes_members };

static NATIVE(io_open)
{
    return idem_obj_get_attr(vm, VALUE(&idem_builtins_module), NAME(open));
}

static const idem_member io_members[] = {
    CONSTANT(StringIO, &string_type),
    CONSTANT(BytesIO, &bytes_type),
    CONSTANT(IOBase, &base_type),
    CONSTANT(UnsupportedOperation, &idem_os_error),
    CONSTANT(SEEK_SET, SMALL_INT(SEEK_FROM_START)),
    CONSTANT(SEEK_CUR, SMALL_INT(SEEK_FROM_HERE)),
    CONSTANT(SEEK_END, SMALL_INT(SEEK_FROM_END)),
    PROPERTY(NULL, open, io_open, 0),
    END_OF_MEMBERS,
};

const idem_module idem_io_module = STATIC_MODULE(io, io_members);
#endif
