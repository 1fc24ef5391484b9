/* open() and the one type of file, text or binary. It holds a position and no buffer: a line is read by
 * reading too much and not counting the rest. */
#include "modules/file.h"
#include "memory/heap.h"
#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/bytes.h"
#include "object/text/str.h"
#include "object/text/writer.h"

#if !IDEM_TINY

enum {
    OPEN_FLAGS = 0x1F, /* the IDEM_OPEN_ ones */
    FILE_APPENDS = 1 << 5,
    FILE_BINARY = 1 << 6,
    FILE_ANY_NEWLINE = 1 << 7, /* a lone CR ends a line too */
    FILE_TRANSLATES = 1 << 8,  /* every line break is read as LF */
    FILE_UTF8 = 1 << 9,

    LINE_PIECE = 64,
    PIECE = 256, /* so that a long transfer can be interrupted */
    BYTES_PER_UNIT = 2,
};

typedef struct {
    idem_typed typed;
    idem_value name, mode;
    idem_value encoding, errors, newline; /* NULL for the default */
    void *state;                          /* the file system's; NULL once closed */
    uint32_t position;
    unsigned flags;
} file_object;

#define CALL_FILE_SYSTEM(callback, ...) \
    vm->session.config.files->callback(vm->session.config.files->context, __VA_ARGS__)

/* Call it after anything that can run Python code, which may close the file. */
static file_object *usable(idem_vm *vm, idem_value self, unsigned needed)
{
    file_object *file = (file_object *)self;
    if (!file->state)
        idem_raise_value_error(vm, "I/O operation on closed file.");
    else if (needed & ~file->flags)
        idem_raise(vm, &idem_os_error, "not %sable", needed == IDEM_OPEN_READ ? "read" : "writ");
    else
        return file;
    return NULL;
}

static int close_state(idem_vm *vm, file_object *file)
{
    void *state = file->state;
    if (!state)
        return 0;
    file->state = NULL;
    int result = CALL_FILE_SYSTEM(close, state);
    idem_raw_free(vm, state, vm->session.config.files->file_size);
    return result;
}

static void destroy_file(idem_vm *vm, idem_value self)
{
    close_state(vm, (file_object *)self);
}

/* Reading */

typedef struct {
    idem_writer out;
    uint32_t limit; /* of characters still wanted */
    bool one_line, after_return;
} reading;

/* Takes the next byte of the file into the result, which has room. Returns false once that is complete. */
static bool take_byte(file_object *file, reading *read, char byte)
{
    bool ends_return = read->after_return && byte == '\n';
    if (!(ends_return && (file->flags & FILE_TRANSLATES))) {
        bool starts_character = !(file->flags & FILE_UTF8) || (byte & 0xC0) != 0x80;
        if ((read->one_line && read->after_return && !ends_return) ||
            (starts_character && read->limit-- == 0))
            return false;
        read->out.data[read->out.size++] = byte == '\r' && (file->flags & FILE_TRANSLATES) ? '\n' : byte;
    }
    file->position++;
    read->after_return = byte == '\r' && (file->flags & FILE_ANY_NEWLINE);
    return !(read->one_line && byte == '\n');
}

/* Returns whether there may be more to read. */
static bool read_piece(file_object *file, reading *read)
{
    idem_writer *out = &read->out;
    idem_vm *vm = out->vm;
    uint32_t wanted = read->one_line ? LINE_PIECE : PIECE;
    wanted = read->limit <= wanted ? read->limit + 1 : wanted;
    char *piece = idem_writer_extend(out, wanted);
    if (!piece)
        return false;
    out->size -= wanted;
    int32_t size = CALL_FILE_SYSTEM(read, file->state, file->position, piece, wanted);
    out->failed = !idem_file_check(vm, size, NULL) || !spend(vm, size / BYTES_PER_UNIT);
    for (int32_t i = 0; i < size; i++) {
        if (!take_byte(file, read, piece[i]))
            return false;
    }
    return !out->failed && size == (int32_t)wanted;
}

#if IDEM_FULL
/* Takes a str to encode or a bytes to decode, which may be NULL. */
static idem_value convert(idem_vm *vm, const file_object *file, idem_value value, idem_value method)
{
    const idem_value arguments[] = { file->encoding, file->errors };
    idem_value result =
        value ? idem_obj_call_method(vm, value, method, arguments, 1 + (file->errors != NULL)) : NULL;
    idem_release(vm, value);
    return result;
}
#endif

enum { READ_ALL, READ_LINE };

static NATIVE(file_read)
{
    int32_t limit = -1;
    if (args[1] && args[1] != NONE && !idem_to_clamped(vm, args[1], &limit))
        return NULL;
    file_object *file = usable(vm, args[0], IDEM_OPEN_READ);
    if (!file)
        return NULL;
    reading read = { .limit = limit < 0 ? UINT32_MAX : (uint32_t)limit, .one_line = variant == READ_LINE };
    idem_writer_init(&read.out, vm);
    while (read_piece(file, &read)) {
    }
    if (file->flags & FILE_BINARY)
        return idem_writer_finish_bytes(&read.out);
#if IDEM_FULL
    return convert(vm, file, idem_writer_finish_bytes(&read.out), NAME(decode));
#else
    idem_value text = read.out.failed ? NULL : idem_str_decode(vm, read.out.data, read.out.size);
    idem_writer_discard(&read.out);
    return text;
#endif
}

static idem_value next_line(idem_vm *vm, idem_value self)
{
    idem_value line = file_read(vm, (idem_value[]){ self, NULL }, READ_LINE);
    return line == EMPTY_STR || line == EMPTY_BYTES ? NULL : line;
}

static NATIVE(file_read_lines)
{
    return idem_list_from_iterable(vm, args[0]);
}

static NATIVE(file_read_into)
{
    idem_buffer buffer;
    file_object *file =
        idem_get_buffer(vm, args[1], &buffer, true) ? usable(vm, args[0], IDEM_OPEN_READ) : NULL;
    if (!file)
        return NULL;
    int32_t size = CALL_FILE_SYSTEM(read, file->state, file->position, buffer.data, buffer.size);
    if (!idem_file_check(vm, size, NULL))
        return NULL;
    file->position += (uint32_t)size;
    return idem_int_new(vm, size);
}

/* Positions */

enum { FROM_START, FROM_HERE, FROM_END };

static bool seek(idem_vm *vm, file_object *file, int32_t offset, int32_t origin)
{
    int32_t position = origin == FROM_END    ? CALL_FILE_SYSTEM(size, file->state)
                       : origin == FROM_HERE ? (int32_t)file->position
                                             : 0;
    if (position >= 0 &&
        ((uint32_t)origin > FROM_END || __builtin_add_overflow(position, offset, &position) || position < 0))
        position = -IDEM_EINVAL;
    if (position >= 0)
        file->position = (uint32_t)position;
    return idem_file_check(vm, position, NULL);
}

/* seek, or tell if the variant is FROM_HERE. */
static NATIVE(file_seek)
{
    int32_t offset = 0, origin = variant;
    if (variant == FROM_START &&
        (!idem_to_int32(vm, args[1], &offset) || (args[2] && !idem_to_int32(vm, args[2], &origin))))
        return NULL;
    file_object *file = usable(vm, args[0], 0);
    return file && seek(vm, file, offset, origin) ? idem_int_new(vm, (int32_t)file->position) : NULL;
}

/* Writing */

static bool write_bytes(idem_vm *vm, idem_value self, const void *data, size_t size)
{
    file_object *file = usable(vm, self, IDEM_OPEN_WRITE);
    if (!file || ((file->flags & FILE_APPENDS) && !seek(vm, file, 0, FROM_END)))
        return false;
    int result = size > INT32_MAX - file->position ? -IDEM_EFBIG
                 : size > 0 ? CALL_FILE_SYSTEM(write, file->state, file->position, data, size)
                            : 0;
    if (result == 0)
        file->position += (uint32_t)size;
    return idem_file_check(vm, result, NULL);
}

static bool write_text(idem_vm *vm, idem_value self, idem_value text)
{
#if IDEM_FULL
    const file_object *file = (const file_object *)self;
    const idem_value breaks[] = { VALUE(&idem_latin1_strs['\n']), file->newline };
    text = file->newline ? idem_obj_call_method(vm, text, NAME(replace), breaks, 2) : idem_retain(text);
    idem_value bytes = convert(vm, file, text, NAME(encode));
    idem_buffer buffer;
    bool written = bytes && idem_get_buffer(vm, bytes, &buffer, false) &&
                   write_bytes(vm, self, buffer.data, buffer.size);
    idem_release(vm, bytes);
    return written;
#else
    return write_bytes(vm, self, str_data(text), str_size(text));
#endif
}

static NATIVE(file_write)
{
    idem_buffer buffer;
    if (!(((file_object *)args[0])->flags & FILE_BINARY)) {
        if (!idem_expect_str(vm, args[1], "write() argument") || !write_text(vm, args[0], args[1]))
            return NULL;
        buffer.size = idem_str_length(args[1]);
    } else if (!idem_get_buffer(vm, args[1], &buffer, false) ||
               !write_bytes(vm, args[0], buffer.data, buffer.size)) {
        return NULL;
    }
    return idem_int_new(vm, (int32_t)buffer.size);
}

static NATIVE(file_flush)
{
    file_object *file = usable(vm, args[0], 0);
    if (file && (!(file->flags & IDEM_OPEN_WRITE) || !vm->session.config.files->flush))
        return NONE;
    return file && idem_file_check(vm, CALL_FILE_SYSTEM(flush, file->state), NULL) ? NONE : NULL;
}

static NATIVE(file_close)
{
    return idem_file_check(vm, close_state(vm, (file_object *)args[0]), NULL) ? NONE : NULL;
}

static NATIVE(file_enter)
{
    return idem_retain(usable(vm, args[0], 0));
}

#if IDEM_FULL
static NATIVE(file_write_lines)
{
    idem_value iterator = idem_obj_iter(vm, args[1]), line;
    while (!vm->exception && (line = idem_obj_next(vm, iterator))) {
        idem_release(vm, file_write(vm, (idem_value[]){ args[0], line }, 0));
        idem_release(vm, line);
    }
    idem_release(vm, iterator);
    return vm->exception ? NULL : NONE;
}

/* Whether the file has the variant's flags. */
static NATIVE(file_allows)
{
    const file_object *file = usable(vm, args[0], 0);
    return file ? bool_value(!((unsigned)variant & ~file->flags)) : NULL;
}
#endif

static NATIVE(file_is_closed)
{
    return bool_value(!((file_object *)args[0])->state);
}

static const idem_type file_type;

static const idem_member file_members[] = {
    METHOD(&file_type, read, file_read, 0, 1, .variant = READ_ALL),
    METHOD(&file_type, readline, file_read, 0, 1, .variant = READ_LINE),
    METHOD(&file_type, readlines, file_read_lines, 0, 0),
    METHOD(&file_type, readinto, file_read_into, 1, 1),
    METHOD(&file_type, write, file_write, 1, 1),
    METHOD(&file_type, seek, file_seek, 1, 2, .variant = FROM_START),
    METHOD(&file_type, tell, file_seek, 0, 0, .variant = FROM_HERE),
    METHOD(&file_type, flush, file_flush, 0, 0),
    METHOD(&file_type, close, file_close, 0, 0),
    METHOD(&file_type, __enter__, file_enter, 0, 0),
    METHOD(&file_type, __exit__, file_close, 0, 3),
    PROPERTY(&file_type, closed, file_is_closed, 0),
#if IDEM_FULL
    METHOD(&file_type, writelines, file_write_lines, 1, 1),
    METHOD(&file_type, readable, file_allows, 0, 0, .variant = IDEM_OPEN_READ),
    METHOD(&file_type, writable, file_allows, 0, 0, .variant = IDEM_OPEN_WRITE),
    METHOD(&file_type, seekable, file_allows, 0, 0),
    FIELD(&file_type, name, file_object, name),
    FIELD(&file_type, mode, file_object, mode),
    FIELD(&file_type, encoding, file_object, encoding),
#endif
    END_OF_MEMBERS,
};

static const idem_slots file_slots = { .destroy = destroy_file };

static const idem_type file_type = {
    STATIC_TYPE(FileIO, KIND_OTHER, file_object, 5),
    .slots = &file_slots,
    .members = file_members,
    .next = next_line,
};

/* Opening */

/* Returns 0 if the mode is not valid. */
static unsigned parse_mode(idem_value mode)
{
    enum { ACCESS_LETTERS = 0x0F, FORM_LETTERS = 0x30 };
    static const char letters[] = "rwxabt+";
    static const uint8_t meanings[] = {
        IDEM_OPEN_READ,
        IDEM_OPEN_WRITE | IDEM_OPEN_CREATE | IDEM_OPEN_TRUNCATE,
        IDEM_OPEN_WRITE | IDEM_OPEN_CREATE | IDEM_OPEN_EXCLUSIVE,
        IDEM_OPEN_WRITE | IDEM_OPEN_CREATE | FILE_APPENDS,
        FILE_BINARY,
        0,
        IDEM_OPEN_READ | IDEM_OPEN_WRITE,
    };
    unsigned flags = 0, seen = 0;
    for (size_t i = 0; i < str_size(mode); i++) {
        const char *letter = memchr(letters, str_data(mode)[i], COUNT_OF(meanings));
        unsigned bit = letter ? 1U << (letter - letters) : 0;
        unsigned rivals = bit & ACCESS_LETTERS ? ACCESS_LETTERS : bit & FORM_LETTERS ? FORM_LETTERS : bit;
        if (!letter || (seen & rivals))
            return 0;
        seen |= bit;
        flags |= meanings[letter - letters];
    }
    return seen & ACCESS_LETTERS ? flags : 0;
}

/* Stores an argument that is a str, None or left out. */
static bool keep_text(idem_vm *vm, idem_value *field, idem_value argument)
{
    if (!argument || argument == NONE)
        return true;
    *field = idem_retain(argument);
    return idem_expect_str(vm, argument, "open() argument");
}

static bool set_text_options(idem_vm *vm, file_object *file)
{
    if (file->flags & FILE_BINARY)
        return !(file->encoding || file->errors || file->newline) ||
               idem_raise_value_error(vm, "binary mode doesn't take an encoding or newline argument");
    if (!file->encoding || (*str_data(file->encoding) | ' ') == 'u')
        file->flags |= FILE_UTF8;
    if (!file->newline || file->newline == EMPTY_STR)
        file->flags |= FILE_ANY_NEWLINE | (file->newline ? 0 : FILE_TRANSLATES);
    if (file->newline == EMPTY_STR || (file->newline && idem_str_equals_text(file->newline, "\n")))
        idem_replace(vm, &file->newline, NULL);
    if (file->newline && (!IDEM_FULL || (file->flags & IDEM_OPEN_READ) || *str_data(file->newline) != '\r'))
        return idem_raise_unsupported(vm, "this newline argument");
#if IDEM_FULL
    if (!file->encoding && !(file->encoding = idem_str_from_text(vm, "utf-8")))
        return false;
    /* An unknown encoding must be refused before the file is emptied. */
    idem_value probe = convert(vm, file, VALUE(&idem_latin1_strs[' ']), NAME(encode));
    idem_release(vm, probe);
    return probe;
#else
    bool is_plain = !file->errors && (!file->encoding || idem_names_utf8(vm, file->encoding));
    return is_plain || idem_raise_unsupported(vm, "this encoding");
#endif
}

static bool open_state(idem_vm *vm, file_object *file, idem_value path)
{
    const idem_file_system *files = vm->session.config.files;
    void *state = idem_raw_new(vm, files->file_size);
    if (!state)
        return false;
    memset(state, 0, files->file_size);
    int result = (file->flags & IDEM_OPEN_WRITE) && !files->write
                     ? -IDEM_EROFS
                     : CALL_FILE_SYSTEM(open, state, str_data(path), file->flags & OPEN_FLAGS);
    if (result < 0)
        idem_raw_free(vm, state, files->file_size);
    else
        file->state = state;
    return idem_file_check(vm, result, file->name) &&
           (!(file->flags & FILE_APPENDS) || seek(vm, file, 0, FROM_END));
}

NATIVE(idem_builtin_open)
{
    file_object *file = idem_object_new(vm, &file_type, 0);
    if (!file)
        return NULL;
    file->name = idem_retain(args[0]);
    file->mode = VALUE(&idem_latin1_strs['r']);
    idem_value path = NULL;
    bool opened = keep_text(vm, &file->mode, args[1]) && keep_text(vm, &file->encoding, args[3]) &&
                  keep_text(vm, &file->errors, args[4]) && keep_text(vm, &file->newline, args[5]) &&
                  ((file->flags = parse_mode(file->mode)) ||
                   idem_raise_value_error(vm, "invalid mode: %R", file->mode)) &&
                  set_text_options(vm, file) && (path = idem_absolute_path(vm, args[0])) &&
                  open_state(vm, file, path);
    idem_release(vm, path);
    if (opened)
        return VALUE(file);
    idem_release(vm, file);
    return NULL;
}

#endif
