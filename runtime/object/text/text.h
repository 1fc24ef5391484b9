/* What str, bytes and bytearray share. One implementation of each method serves all three: it works on
 * bytes, and steps by code points only where `self` is a str that is not ASCII, which is called wide. */
#ifndef IDEM_OBJECT_TEXT_TEXT_H
#define IDEM_OBJECT_TEXT_TEXT_H

#include "core/state.h"
#include "object/containers/sequence.h"
#include "object/text/bytes.h"
#include "object/text/str.h"
#include "object/text/writer.h"

/* Borrowed bytes. Those of a bytearray or another buffer are valid until Python code next runs. */
typedef struct {
    const char *start, *end;
} idem_text;

/* How many bytes a tight loop may handle between two calls of spend, and what they cost. */
enum { TEXT_CHUNK = 512, BYTES_PER_UNIT = 8 };

/* The full profile has quick paths for text of up to this many bytes. */
enum { SHORT_TEXT = 64 };

/* Wordings of rare errors, which only the full profile has room for. */
#define ARGUMENT_ERROR(message) FORMAT(IDEM_FULL ? (message) : "invalid argument")
#define FORMAT_ERROR(message) FORMAT(IDEM_FULL ? (message) : "invalid format")

static ALWAYS_INLINE size_t text_size(idem_text text)
{
    return (size_t)(text.end - text.start);
}

static ALWAYS_INLINE size_t chunk_of(size_t size)
{
    return size < TEXT_CHUNK ? size : TEXT_CHUNK;
}

static ALWAYS_INLINE bool is_wide(idem_value value)
{
    return (value->header & (KIND_MASK | STR_ASCII)) == KIND_STR;
}

static ALWAYS_INLINE bool is_continuation(char byte)
{
    return (byte & 0xC0) == 0x80;
}

static ALWAYS_INLINE bool is_decimal_digit(uint32_t character)
{
    return character - '0' < 10;
}

static ALWAYS_INLINE bool is_given(idem_value argument)
{
    return argument && argument != NONE;
}

/* Of a str or bytes. */
static ALWAYS_INLINE idem_text str_text(idem_value text)
{
    return (idem_text){ str_data(text), str_data(text) + str_size(text) };
}

/* The contents of a str, bytes or bytearray. */
idem_text idem_text_of(idem_value self);

static HOT_INLINE idem_text hot_text_of(idem_value self)
{
    return IDEM_FULL && kind_of(self) != KIND_BYTEARRAY ? str_text(self) : idem_text_of(self);
}

/* spend, out of line. */
bool idem_text_spend(idem_vm *vm, int32_t units);
/* The character of `self` at the cursor, which moves past it. */
uint32_t idem_text_next(idem_value self, const char **cursor);

/* In characters for a str, otherwise in bytes. */
size_t idem_text_length(idem_value self);
/* Convert between a character's index and its offset in bytes; either may be the end. */
size_t idem_text_offset_of(idem_value self, size_t index);
size_t idem_text_index_at(idem_value self, size_t offset);
/* Gives too few if it is stopped, with the exception set. */
size_t idem_utf8_count(idem_vm *vm, const char *data, size_t size);

/* Resizes a raw block, or makes one from NULL, to `needed` bytes and *slack more. When memory is short the
 * slack shrinks by steps, not at once, so that the next growth need not fail as well. */
void *idem_text_grow_block(idem_vm *vm, void *block, size_t old_size, size_t needed, size_t *slack);

/* The first such byte, or `end`. */
static ALWAYS_INLINE const char *find_byte(const char *start, const char *end, char byte)
{
    if (start != end)
        while (*start != byte && ++start != end) {
        }
    return start;
}

/* For the few bytes of a typical string, a call of memcpy costs more than the copy. */
static ALWAYS_INLINE void copy_short(char *target, const char *source, size_t size)
{
    if (size >= sizeof(uint32_t)) { /* the last word may overlap the one before */
        size_t last = size - sizeof(uint32_t);
        for (size_t offset = 0; offset < last; offset += sizeof(uint32_t))
            memcpy(target + offset, source + offset, sizeof(uint32_t));
        memcpy(target + last, source + last, sizeof(uint32_t));
    } else if (size) {
        target[0] = source[0];
        target[size / 2] = source[size / 2];
        target[size - 1] = source[size - 1];
    }
}

/* memcmp that can be stopped, which gives ORDER_STOPPED. */
enum { ORDER_STOPPED = INT32_MIN };
int idem_bytes_order(idem_vm *vm, const void *left, const void *right, size_t size);
/* The first such byte, or text.end; NULL if stopped. */
const char *idem_text_find_byte(idem_vm *vm, idem_text text, char byte);

/* KIND_STR, with STR_ASCII if the data is; negative if stopped. */
int idem_str_flags_for(idem_vm *vm, const char *data, size_t size);
size_t idem_text_block_size(uint32_t kind_and_flags, size_t size);
/* Takes a str or bytes whose size and data are set, and returns it finished, or the shared equal. */
idem_value idem_text_seal(idem_vm *vm, idem_str *text);

/* These give an object of the built-in type of `self`. A part must be ASCII if self is, and is self itself
 * where that is allowed. */
idem_value idem_text_part(idem_vm *vm, idem_value self, const char *start, const char *end);
idem_value idem_text_whole(idem_vm *vm, idem_value self);
idem_value idem_text_finish(idem_writer *out, idem_value self);

/* left + right, for two strs or two bytes. */
idem_value idem_text_concat_pair(idem_vm *vm, idem_value left, idem_value right);
/* self.join(parts) */
idem_value idem_text_join_parts(idem_vm *vm, idem_value self, const idem_value *parts, size_t count);

/* Reads an argument that must be a str if self is, and otherwise bytes-like. `what` is for idem_expect_str.
 */
bool idem_text_argument(idem_vm *vm, idem_value self, idem_value argument, const char *what, idem_text *text);
/* The same, but for bytes an int also stands for one byte. May run Python code. */
bool idem_text_needle(idem_vm *vm, idem_value self, idem_value argument, const char *what, idem_text *text);
/* Converts a size or count, leaving *result alone if the argument is NULL. As on the desktop, an int beyond
 * 64 bits is an OverflowError; one beyond 32 is clamped. */
bool idem_optional_int32(idem_vm *vm, idem_value argument, int32_t *result);

/* Returns 1 and the first or last match, or 0. */
int idem_text_search(idem_vm *vm, const idem_text *text, const idem_text *needle, bool backward,
                     const char **found);

/* Writes the characters of `self` between quotes, escaped as repr does. */
void idem_write_quoted(idem_writer *out, idem_value self);
/* Writes \xhh, \uhhhh or \Uhhhhhhhh. */
void idem_write_escape(idem_writer *out, uint32_t code_point);
void idem_write_hex(idem_writer *out, uint32_t value, int digits);

/* Slots. */
size_t idem_text_size_slot(idem_value self);
int32_t idem_text_hash_slot(idem_vm *vm, idem_value self);
idem_value idem_text_compare(idem_vm *vm, idem_value self, idem_value other, idem_compare_op op);
idem_value idem_text_binary(idem_vm *vm, idem_value left, idem_value right, idem_binary_op op);
ptrdiff_t idem_text_length_slot(idem_vm *vm, idem_value self);
idem_value idem_text_get_item(idem_vm *vm, idem_value self, idem_value key);
int idem_text_contains(idem_vm *vm, idem_value self, idem_value item);
idem_value idem_text_iter(idem_vm *vm, idem_value self);
bool idem_text_buffer(idem_vm *vm, idem_value self, idem_buffer *buffer);

/* format % arguments */
idem_value idem_text_interpolate(idem_vm *vm, idem_value format, idem_value arguments);

#endif
