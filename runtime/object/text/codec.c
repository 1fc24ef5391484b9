/* The UTF-8, ASCII and Latin-1 codecs and their error handlers.
 *
 * As in CPython, the name of a handler is looked up only when there is an error to handle. */
#include "object/exceptions/exception.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/text_methods.h"
#include "object/text/unicode.h"

typedef enum { CODEC_UTF8, CODEC_ASCII, CODEC_LATIN1 } codec;
static const char *const codec_names[] = { "utf-8", "ascii", "latin-1" };

typedef enum {
    HANDLER_STRICT,
    HANDLER_IGNORE,
    HANDLER_REPLACE,
    HANDLER_BACKSLASH_REPLACE, /* from here on, only in the full profile */
    HANDLER_SURROGATE_ESCAPE,
    HANDLER_SURROGATE_PASS,
    HANDLER_XML_REPLACE,
    HANDLER_NAME_REPLACE,
} handler;

enum { REPLACEMENT_CHARACTER = 0xFFFD, ESCAPED_BYTES = 0xDC00, LONGEST_NAME = 12 };

/* One encoding or decoding in progress. */
typedef struct {
    idem_writer out;
    idem_text source;
    const char *cursor;
    idem_value text; /* the str being encoded, or NULL when decoding */
    idem_value errors;
    codec codec;
} conversion;

/* The position of a word in a list of words that each end with a space, or -1. */
static int find_word(const char *words, const char *word, size_t size)
{
    for (int position = 0; *words; position++) {
        size_t length = (size_t)(strchr(words, ' ') - words);
        if (length == size && memcmp(words, word, size) == 0)
            return position;
        words += length + 1;
    }
    return -1;
}

static int find_codec(idem_vm *vm, idem_value encoding)
{
    char name[LONGEST_NAME];
    size_t size = 0;
    for (idem_text text = idem_text_of(encoding); text.start < text.end && size < sizeof name &&
                                                  carry_on_at(vm, (size_t)(text.start - str_data(encoding)));
         text.start++)
        if (*text.start != '-' && *text.start != '_' && *text.start != ' ')
            name[size++] = *text.start >= 'A' ? *text.start | 0x20 : *text.start;
    /* Each three names are in the order of `codec`. */
    int position = find_word(IDEM_FULL ? "utf8 ascii latin1 u8 usascii iso88591 utf us latin cp65001 646 l1 "
                                       : "utf8 ascii latin1 ",
                             name, size);
    return position < 0 ? position : position % 3;
}

bool idem_names_utf8(idem_vm *vm, idem_value encoding)
{
    return find_codec(vm, encoding) == CODEC_UTF8;
}

/* The writer has failed afterwards if the arguments are wrong. */
static void start_conversion(conversion *job, idem_vm *vm, idem_value encoding, idem_value errors)
{
    idem_writer_init(&job->out, vm);
    job->errors = errors;
    job->codec = CODEC_UTF8;
    job->cursor = job->source.start;
    job->out.failed = (encoding && !idem_expect_str(vm, encoding, "argument")) ||
                      (errors && !idem_expect_str(vm, errors, "argument"));
    if (encoding && !job->out.failed) {
        int found = find_codec(vm, encoding);
        if (found < 0)
            idem_writer_raise(&job->out, &idem_lookup_error, "unknown encoding: %S", encoding);
        else
            job->codec = (codec)found;
    }
    idem_writer_reserve(&job->out, text_size(job->source));
}

/* Returns -1, and fails the writer, for a handler that this profile does not have. */
static int find_handler(conversion *job)
{
    if (IDEM_TINY && job->errors)
        job->out.failed = !idem_raise_unsupported(job->out.vm, "an error handler");
    if (IDEM_TINY || !job->errors)
        return HANDLER_STRICT;
    int found = find_word(IDEM_FULL ? "strict ignore replace backslashreplace surrogateescape surrogatepass "
                                      "xmlcharrefreplace namereplace "
                                    : "strict ignore replace ",
                          str_data(job->errors), str_size(job->errors));
    if (found < 0)
        idem_writer_raise(&job->out, &idem_lookup_error, "unknown error handler name %R", job->errors);
    return found;
}

/* Raises for the bytes of the source from the cursor to `end`. */
static void raise_unicode_error(conversion *job, const char *end, const char *reason)
{
    if (IDEM_TINY)
        idem_writer_raise(&job->out, &idem_unicode_error, "invalid character");
    if (IDEM_TINY || job->out.failed)
        return;
    job->out.failed = true;
    idem_vm *vm = job->out.vm;
    idem_writer_discard(&job->out);
    idem_value subject =
        job->text ? idem_retain(job->text) : idem_bytes_new(vm, job->source.start, text_size(job->source));
    if (!subject)
        return;
    idem_value args[] = {
        idem_str_from_text(vm, codec_names[job->codec]),
        subject,
        idem_int_new(vm, (int32_t)idem_text_index_at(subject, (size_t)(job->cursor - job->source.start))),
        idem_int_new(vm, (int32_t)idem_text_index_at(subject, (size_t)(end - job->source.start))),
        idem_str_from_text(vm, reason),
    };
    const idem_type *type = job->text ? &idem_unicode_encode_error : &idem_unicode_decode_error;
    if (args[0] && args[2] && args[3] && args[4])
        idem_raise_object(vm, idem_obj_call(vm, VALUE(type), args, COUNT_OF(args), NULL));
    idem_release_all(vm, args, COUNT_OF(args));
}

/* The size of the sequence that a byte starts, or 0 if it starts none. */
static size_t sequence_size(uint8_t first)
{
    return first < 0x80 ? 1 : first < 0xC2 ? 0 : first < 0xE0 ? 2 : first < 0xF0 ? 3 : first < 0xF5 ? 4 : 0;
}

/* How many bytes, the first included, could begin a strict sequence. */
static size_t sound_prefix(const uint8_t *bytes, size_t available)
{
    uint8_t first = bytes[0];
    uint8_t low = first == 0xE0 ? 0xA0 : first == 0xF0 ? 0x90 : 0x80;
    uint8_t high = first == 0xED ? 0x9F : first == 0xF4 ? 0x8F : 0xBF;
    size_t size = 1, wanted = sequence_size(first);
    for (; size < wanted && size < available && bytes[size] >= low && bytes[size] <= high; size++) {
        low = 0x80;
        high = 0xBF;
    }
    return size;
}

size_t idem_utf8_valid_size(const char *data, size_t size)
{
    const uint8_t *bytes = (const uint8_t *)data;
    size_t valid = 0;
    while (valid < size) {
        if (bytes[valid] < 0x80) {
            valid++;
            continue;
        }
        size_t sound = sound_prefix(bytes + valid, size - valid);
        if (sound != sequence_size(bytes[valid]))
            break;
        valid += sound;
    }
    return valid;
}

static bool starts_surrogate(const conversion *job)
{
    const uint8_t *bytes = (const uint8_t *)job->cursor;
    return job->codec == CODEC_UTF8 && job->source.end - job->cursor >= 3 && bytes[0] == 0xED &&
           (bytes[1] & 0xE0) == 0xA0 && is_continuation((char)bytes[2]);
}

/* Deals with the undecodable bytes at the cursor, and returns how many they are. */
static size_t handle_bad_bytes(conversion *job)
{
    const uint8_t *bytes = (const uint8_t *)job->cursor;
    size_t available = (size_t)(job->source.end - job->cursor);
    size_t size = job->codec == CODEC_UTF8 ? sound_prefix(bytes, available) : 1;
    int action = find_handler(job);
    if (job->out.failed) /* wording that error may have run Python code, which may have freed the bytes */
        return size;
    if (action == HANDLER_REPLACE) {
        idem_write_code_point(&job->out, REPLACEMENT_CHARACTER);
    } else if (IDEM_FULL && action == HANDLER_BACKSLASH_REPLACE) {
        idem_write_escape(&job->out, bytes[0]);
        return 1;
    } else if (IDEM_FULL && action == HANDLER_SURROGATE_ESCAPE) {
        idem_write_code_point(&job->out, ESCAPED_BYTES + bytes[0]);
        return 1;
    } else if (IDEM_FULL && action == HANDLER_SURROGATE_PASS && starts_surrogate(job)) {
        idem_write(&job->out, bytes, 3);
        return 3;
    } else if (IDEM_FULL && action >= HANDLER_XML_REPLACE) {
        idem_writer_raise(&job->out, &idem_type_error, "that error handler cannot decode");
    } else if (action != HANDLER_IGNORE) {
        raise_unicode_error(job, job->cursor + size,
                            job->codec == CODEC_ASCII  ? "ordinal not in range(128)"
                            : !sequence_size(bytes[0]) ? "invalid start byte"
                            : size == available        ? "unexpected end of data"
                                                       : "invalid continuation byte");
    }
    return size;
}

/* Copies some of the bytes at the cursor that need no conversion, and returns whether there were any. */
static bool copy_unchanged(conversion *job)
{
    size_t limit = chunk_of((size_t)(job->source.end - job->cursor)), size = 0;
    if (job->codec == CODEC_UTF8)
        size = idem_utf8_valid_size(job->cursor, limit);
    else
        while (size < limit && !(job->cursor[size] & 0x80))
            size++;
    job->out.failed = !idem_text_spend(job->out.vm, 2 + (int32_t)size / 2);
    idem_write(&job->out, job->cursor, size);
    job->cursor += size;
    return size || job->out.failed;
}

static idem_value decode(idem_vm *vm, idem_text source, idem_value encoding, idem_value errors)
{
    conversion job;
    job.source = source;
    job.text = NULL;
    start_conversion(&job, vm, encoding, errors);
    while (job.cursor < source.end && !job.out.failed) {
        if (copy_unchanged(&job))
            continue;
        if (job.codec == CODEC_LATIN1)
            idem_write_code_point(&job.out, (uint8_t)*job.cursor++);
        else
            job.cursor += handle_bad_bytes(&job);
    }
    return idem_writer_finish_str(&job.out);
}

idem_value idem_str_decode(idem_vm *vm, const char *data, size_t size)
{
    return size ? decode(vm, (idem_text){ data, data + size }, NULL, NULL) : EMPTY_STR;
}

idem_value idem_decode(idem_vm *vm, idem_value source, idem_value encoding, idem_value errors)
{
    idem_text text;
    return idem_text_argument(vm, EMPTY_BYTES, source, "", &text) ? decode(vm, text, encoding, errors) : NULL;
}

static bool can_encode(codec target, uint32_t character)
{
    return target == CODEC_UTF8 ? !is_surrogate(character)
                                : character < (target == CODEC_ASCII ? 0x80 : 0x100);
}

/* The error covers all the unencodable characters that follow one another. */
static void raise_encode_error(conversion *job)
{
    static const char *const reasons[] = { "surrogates not allowed", "ordinal not in range(128)",
                                           "ordinal not in range(256)" };
    const char *end = job->cursor;
    for (const char *next = end; next < job->source.end && idem_writer_proceeds(&job->out) &&
                                 !can_encode(job->codec, idem_utf8_next(&next));)
        end = next;
    raise_unicode_error(job, end, reasons[job->codec]);
}

static void handle_bad_character(conversion *job, uint32_t character)
{
    idem_writer *out = &job->out;
    int action = find_handler(job);
    if (action == HANDLER_REPLACE)
        idem_write_byte(out, '?');
    else if (IDEM_FULL && action == HANDLER_BACKSLASH_REPLACE)
        idem_write_escape(out, character);
    else if (IDEM_FULL && action == HANDLER_XML_REPLACE)
        idem_write_format(out, "&#%d;", (int)character);
    else if (IDEM_FULL && action == HANDLER_SURROGATE_ESCAPE && character - (ESCAPED_BYTES + 0x80) < 0x80)
        idem_write_byte(out, (char)character);
    else if (IDEM_FULL && action == HANDLER_SURROGATE_PASS && job->codec == CODEC_UTF8)
        idem_write_code_point(out, character);
    else if (IDEM_FULL && action == HANDLER_NAME_REPLACE)
        out->failed = !idem_raise_unsupported(out->vm, "the namereplace error handler");
    else if (action != HANDLER_IGNORE)
        raise_encode_error(job);
}

idem_value idem_encode(idem_vm *vm, idem_value text, idem_value encoding, idem_value errors)
{
    if (IDEM_FULL && !encoding && !errors && !is_wide(text))
        return idem_bytes_new(vm, str_data(text), str_size(text));
    conversion job;
    job.source = idem_text_of(text);
    job.text = text;
    start_conversion(&job, vm, encoding, errors);
    while (job.cursor < job.source.end && !job.out.failed) {
        if (copy_unchanged(&job))
            continue;
        const char *next = job.cursor;
        uint32_t character = idem_utf8_next(&next);
        if (can_encode(job.codec, character))
            idem_write_byte(&job.out, (char)character);
        else
            handle_bad_character(&job, character);
        job.cursor = next;
    }
    return idem_writer_finish_bytes(&job.out);
}

NATIVE(idem_str_encode_method)
{
    return idem_encode(vm, args[0], args[1], args[2]);
}

NATIVE(idem_bytes_decode_method)
{
    return idem_decode(vm, args[0], args[1], args[2]);
}
