/* How str and bytes objects are made, measured and indexed.
 *
 * Invariant: an exact object that is empty, one byte or one Latin-1 character is the static one.
 *
 * A wide str of more than INDEXED_ABOVE bytes has a trailer after its NUL: unaligned little-endian 32-bit
 * words, of which the first is the length and word n is the offset of character n * INDEX_STRIDE. There is
 * a word for every INDEX_STRIDE bytes, so that the size of the block follows from the size of the text. */
#include "memory/heap.h"
#include "object/exceptions/exception.h"
#include "object/text/intern.h"
#include "object/text/text.h"

enum { INDEXED_ABOVE = 64, INDEX_STRIDE = 32, WORD = sizeof(uint32_t), ASCII_STR = KIND_STR | STR_ASCII };

static HOT_INLINE size_t trailer_size(uint32_t kind_and_flags, size_t size)
{
    bool is_indexed = size > INDEXED_ABOVE && (kind_and_flags & (KIND_MASK | STR_ASCII)) == KIND_STR;
    return is_indexed ? (size / INDEX_STRIDE + 1) * WORD : 0;
}

static bool has_trailer(idem_value text)
{
    return trailer_size(text->header, str_size(text)) != 0;
}

size_t idem_text_block_size(uint32_t kind_and_flags, size_t size)
{
    return offsetof(idem_str, data) + size + 1 + trailer_size(kind_and_flags, size);
}

size_t idem_text_size_slot(idem_value self)
{
    return idem_text_block_size(self->header, str_size(self));
}

static size_t trailer_word(idem_value text, size_t position)
{
    uint32_t word;
    memcpy(&word, str_data(text) + str_size(text) + 1 + position * WORD, WORD);
    return word;
}

static void set_trailer_word(idem_str *text, size_t position, size_t value)
{
    uint32_t word = (uint32_t)value;
    memcpy(text->data + text->size + 1 + position * WORD, &word, WORD);
}

/* Indexes the characters that start in [offset, end), given how many precede them; returns the new count. */
static size_t extend_index(idem_str *text, size_t offset, size_t end, size_t length)
{
    for (; offset < end; offset++) {
        if (is_continuation(text->data[offset]))
            continue;
        if (length % INDEX_STRIDE == 0)
            set_trailer_word(text, length / INDEX_STRIDE, offset);
        length++;
    }
    set_trailer_word(text, 0, length);
    return length;
}

/* Takes text. Unused words are zero, so that equal strings have equal blocks. */
static idem_value build_index(idem_vm *vm, idem_str *text)
{
    bool running = idem_move(vm, text->data + text->size + 1, NULL, trailer_size(KIND_STR, text->size));
    for (size_t offset = 0, length = 0; offset < text->size; offset += TEXT_CHUNK) {
        length = extend_index(text, offset, offset + chunk_of(text->size - offset), length);
        if (!running || !idem_text_spend(vm, 2 * TEXT_CHUNK / BYTES_PER_UNIT)) {
            idem_release(vm, text);
            return NULL;
        }
    }
    return VALUE(text);
}

static size_t count_characters(const char *data, size_t size)
{
    size_t count = 0;
    while (size--)
        count += !is_continuation(data[size]);
    return count;
}

size_t idem_utf8_count(idem_vm *vm, const char *data, size_t size)
{
    size_t count = 0;
    for (; size > TEXT_CHUNK && idem_text_spend(vm, TEXT_CHUNK / BYTES_PER_UNIT);
         data += TEXT_CHUNK, size -= TEXT_CHUNK)
        count += count_characters(data, TEXT_CHUNK);
    return count + count_characters(data, chunk_of(size));
}

size_t idem_str_length(idem_value text)
{
    if (!is_wide(text))
        return str_size(text);
    return has_trailer(text) ? trailer_word(text, 0) : count_characters(str_data(text), str_size(text));
}

size_t idem_text_length(idem_value self)
{
    return kind_of(self) == KIND_BYTEARRAY ? ((const idem_bytearray *)self)->size : idem_str_length(self);
}

size_t idem_text_offset_of(idem_value self, size_t index)
{
    if (!is_wide(self))
        return index;
    size_t offset = 0;
    if (index >= INDEX_STRIDE && has_trailer(self)) {
        if (index == trailer_word(self, 0))
            return str_size(self);
        offset = trailer_word(self, index / INDEX_STRIDE);
        index %= INDEX_STRIDE;
    }
    while (index)
        index -= !is_continuation(str_data(self)[++offset]);
    return offset;
}

size_t idem_text_index_at(idem_value self, size_t offset)
{
    if (!is_wide(self))
        return offset;
    size_t low = 0, low_offset = 0, high = has_trailer(self) ? (trailer_word(self, 0) - 1) / INDEX_STRIDE : 0;
    while (low < high) {
        size_t middle = (low + high + 1) / 2, middle_offset = trailer_word(self, middle);
        if (middle_offset > offset) {
            high = middle - 1;
        } else {
            low = middle;
            low_offset = middle_offset;
        }
    }
    return low * INDEX_STRIDE + count_characters(str_data(self) + low_offset, offset - low_offset);
}

static HOT_INLINE bool is_ascii(const char *data, size_t size)
{
    uint32_t seen = 0;
    for (uint32_t word; IDEM_FULL && size >= WORD; seen |= word)
        memcpy(&word, data + (size -= WORD), WORD);
    while (size)
        seen |= (uint8_t)data[--size];
    return !(seen & 0x80808080);
}

int idem_str_flags_for(idem_vm *vm, const char *data, size_t size)
{
    for (;; data += TEXT_CHUNK, size -= TEXT_CHUNK) {
        if (!is_ascii(data, chunk_of(size)))
            return KIND_STR;
        if (size <= TEXT_CHUNK)
            return ASCII_STR;
        if (!idem_text_spend(vm, TEXT_CHUNK / BYTES_PER_UNIT))
            return -1;
    }
}

/* The static object with this content, or NULL. */
static idem_value find_shared(uint32_t kind_and_flags, const char *data, size_t size)
{
    if (size > 2)
        return NULL;
    bool is_bytes = (kind_and_flags & KIND_MASK) == KIND_BYTES;
    if (size == 0)
        return is_bytes ? EMPTY_BYTES : EMPTY_STR;
    uint8_t first = (uint8_t)data[0];
    if (size == 1)
        return VALUE(&(is_bytes ? idem_single_bytes : idem_latin1_strs)[first]);
    return !is_bytes && (first & 0xFE) == 0xC2 ? VALUE(&idem_latin1_strs[idem_utf8_next(&data)]) : NULL;
}

idem_value idem_text_seal(idem_vm *vm, idem_str *text)
{
    text->data[text->size] = '\0';
    idem_value shared = find_shared(text->head.header, text->data, text->size);
    if (shared) {
        idem_release(vm, text);
        return shared;
    }
    return has_trailer(VALUE(text)) ? build_index(vm, text) : VALUE(text);
}

static NOINLINE idem_value new_any_text(idem_vm *vm, uint32_t kind_and_flags, const char *data, size_t size)
{
    idem_value shared = find_shared(kind_and_flags, data, size);
    if (shared)
        return shared;
    idem_str *text =
        idem_heap_new(vm, kind_and_flags, idem_text_block_size(kind_and_flags, array_size(size, 1)));
    if (!text)
        return NULL;
    text->hash = 0;
    text->size = (uint32_t)size;
    if (idem_move(vm, text->data, data, size))
        return idem_text_seal(vm, text);
    idem_release(vm, text);
    return NULL;
}

static idem_value new_text(idem_vm *vm, uint32_t kind_and_flags, const char *data, size_t size)
{
    bool is_plain = size <= INDEXED_ABOVE && size > (kind_and_flags == KIND_STR ? 2 : 1);
    idem_str *text =
        IDEM_FULL && is_plain ? take_cached(vm, granules_for(offsetof(idem_str, data) + size + 1)) : NULL;
    if (!text)
        return new_any_text(vm, kind_and_flags, data, size);
    text->head.header = COUNT_ONE | kind_and_flags;
    text->hash = 0;
    text->size = (uint32_t)size;
    text->data[size] = '\0';
    copy_short(text->data, data, size);
    return VALUE(text);
}

idem_value idem_str_new(idem_vm *vm, const char *data, size_t size)
{
    if (IDEM_FULL && size <= SHORT_TEXT)
        return new_text(vm, is_ascii(data, size) ? ASCII_STR : KIND_STR, data, size);
    int kind_and_flags = idem_str_flags_for(vm, data, size);
    return kind_and_flags < 0 ? NULL : new_text(vm, (uint32_t)kind_and_flags, data, size);
}

idem_value idem_bytes_new(idem_vm *vm, const void *data, size_t size)
{
    return new_text(vm, KIND_BYTES, data, size);
}

idem_value idem_str_from_text(idem_vm *vm, const char *text)
{
    return idem_str_new(vm, text, strlen(text));
}

idem_value idem_str_from_code_point(idem_vm *vm, uint32_t code_point)
{
    if (code_point < COUNT_OF(idem_latin1_strs))
        return VALUE(&idem_latin1_strs[code_point]);
    return idem_str_format(vm, "%c", (unsigned)code_point);
}

idem_value idem_text_part(idem_vm *vm, idem_value self, const char *start, const char *end)
{
    size_t size = (size_t)(end - start);
    if (kind_of(self) == KIND_BYTEARRAY)
        return idem_bytearray_new(vm, start, size);
    if (size == str_size(self) && !has_flag(self, FLAG_SUBCLASSED))
        return idem_retain(self);
    if (is_wide(self))
        return idem_str_new(vm, start, size);
    return new_text(vm, self->header & (KIND_MASK | STR_ASCII), start, size);
}

idem_value idem_text_whole(idem_vm *vm, idem_value self)
{
    idem_text text = idem_text_of(self);
    return idem_text_part(vm, self, text.start, text.end);
}

/* An object for the caller to fill, of at most INDEXED_ABOVE bytes. */
static ALWAYS_INLINE idem_str *allocate_short(idem_vm *vm, uint32_t header, size_t size)
{
    idem_str *text =
        heap_new_small(vm, header & (KIND_MASK | STR_ASCII), offsetof(idem_str, data) + size + 1);
    if (text) {
        text->hash = 0;
        text->size = (uint32_t)size;
        text->data[size] = '\0';
    }
    return text;
}

idem_value idem_text_concat_pair(idem_vm *vm, idem_value left, idem_value right)
{
    size_t head = str_size(left), tail = str_size(right);
    if (!head || !tail)
        return idem_text_whole(vm, head ? left : right);
    if (!IDEM_FULL || head + tail > INDEXED_ABOVE)
        return idem_text_join_parts(vm, is_str(left) ? EMPTY_STR : EMPTY_BYTES,
                                    (const idem_value[]){ left, right }, 2);
    idem_str *text = allocate_short(vm, left->header & right->header, head + tail);
    if (text) {
        copy_short(text->data, str_data(left), head);
        copy_short(text->data + head, str_data(right), tail);
    }
    return VALUE(text);
}

/* Joins strs, or bytes, into one that is too long to be shared and too short to need an index. */
static idem_value join_short(idem_vm *vm, idem_value separator, const idem_value *parts, size_t count,
                             size_t size)
{
    idem_str *text = allocate_short(vm, separator->header, size);
    if (!text)
        return NULL;
    for (char *target = text->data;; target += str_size(separator)) {
        idem_value part = *parts++;
        text->head.header &= part->header | ~(uint32_t)STR_ASCII;
        copy_short(target, str_data(part), str_size(part));
        target += str_size(part);
        if (--count == 0)
            return VALUE(text);
        if (str_size(separator))
            memcpy(target, str_data(separator), str_size(separator));
    }
}

static NOINLINE idem_value join_any(idem_vm *vm, idem_value self, const idem_value *parts, size_t count,
                                    size_t size)
{
    idem_writer out;
    idem_writer_init(&out, vm);
    idem_writer_reserve(&out, size);
    idem_text separator = idem_text_of(self), part;
    for (size_t i = 0; i < count && idem_writer_proceeds(&out); i++) {
        out.failed = !idem_text_argument(vm, self, parts[i], "", &part);
        if (out.failed)
            break;
        idem_write(&out, separator.start, i ? text_size(separator) : 0);
        idem_write(&out, part.start, text_size(part));
    }
    return idem_text_finish(&out, self);
}

idem_value idem_text_join_parts(idem_vm *vm, idem_value self, const idem_value *parts, size_t count)
{
    idem_kind kind = kind_of(self);
    size_t size = 0, measured = 0;
    for (; kind != KIND_BYTEARRAY && measured < count && kind_of(parts[measured]) == kind &&
           size <= MAX_BLOCK_SIZE;
         measured++) {
        if (measured % TEXT_CHUNK == TEXT_CHUNK - 1 && !idem_text_spend(vm, TEXT_CHUNK / 4))
            return NULL;
        size += str_size(parts[measured]) + (measured ? str_size(self) : 0);
    }
    if (count == 1 && measured)
        return idem_text_whole(vm, parts[0]);
    if (IDEM_FULL && measured == count && size > 2 && size <= INDEXED_ABOVE && count <= SHORT_TEXT)
        return join_short(vm, self, parts, count, size);
    return join_any(vm, self, parts, count, size);
}

idem_value idem_str_concat(idem_vm *vm, const idem_value *parts, size_t count)
{
    return idem_text_join_parts(vm, EMPTY_STR, parts, count);
}

bool idem_str_append_in_place(idem_vm *vm, idem_value text, idem_value tail)
{
    idem_str *target = (idem_str *)text;
    size_t old_size = target->size, added = str_size(tail), size = old_size + added;
    bool is_indexed = IDEM_FULL && has_trailer(text);
    if (added > TEXT_CHUNK || !(is_indexed || (text->header & tail->header & STR_ASCII)) ||
        !idem_heap_resize_in_place(vm, text, idem_text_block_size(text->header, old_size),
                                   idem_text_block_size(text->header, size)))
        return false;
    /* An abort can spoil the index. Then the caller's other way fails too, and the abort frees the str. */
    bool is_whole = true;
    if (is_indexed) {
        size_t kept = trailer_size(KIND_STR, old_size);
        is_whole = idem_try_move(vm, target->data + size + 1, target->data + old_size + 1, kept);
        memset(target->data + size + 1 + kept, 0, trailer_size(KIND_STR, size) - kept);
    }
    memcpy(target->data + old_size, str_data(tail), added);
    target->data[size] = '\0';
    target->size = (uint32_t)size;
    target->hash = 0;
    if (is_indexed && is_whole)
        extend_index(target, old_size, size, trailer_word(text, 0));
    return is_whole;
}

uint32_t idem_str_hash(idem_value text)
{
    idem_str *string = (idem_str *)text;
    if (string->hash)
        return string->hash;
    uint32_t hash = idem_hash_bytes(string->data, string->size);
    if (!is_immortal(text))
        string->hash = hash;
    return hash;
}

bool idem_str_equal(idem_value left, idem_value right)
{
    return left == right || (str_size(left) == str_size(right) &&
                             memcmp(str_data(left), str_data(right), str_size(left)) == 0);
}

bool idem_same_text(idem_vm *vm, idem_value left, idem_value right)
{
    if (str_size(left) != str_size(right))
        return false;
    if (!is_brief(left))
        return idem_same_bytes(vm, str_data(left), str_data(right), str_size(left));
    /* Only collisions are paid for, so that a search for an ordinary name is not cut short. */
    if (idem_str_hash(left) != idem_str_hash(right) || vm->aborting)
        return false;
    if (idem_str_equal(left, right))
        return true;
    idem_carry_on(vm, 8);
    return false;
}

bool idem_str_equals_text(idem_value text, const char *other)
{
    return str_size(text) == strlen(other) && memcmp(str_data(text), other, str_size(text)) == 0;
}

idem_value idem_private_name(idem_vm *vm, idem_value class_name, idem_value name)
{
    const char *text = str_data(name);
    size_t size = str_size(name), skipped = 0;
    if (text[0] != '_' || text[1] != '_' || (text[size - 1] == '_' && text[size - 2] == '_'))
        return name;
    for (size_t i = 0; i < size && carry_on_at(vm, i); i++)
        if (text[i] == '.')
            return name;
    while (str_data(class_name)[skipped] == '_' && carry_on_at(vm, skipped))
        skipped++;
    if (skipped == str_size(class_name))
        return name;
    return idem_str_format(vm, "_%.*s%.*s", (int)(str_size(class_name) - skipped),
                           str_data(class_name) + skipped, (int)size, text);
}

bool idem_has_null_byte(idem_vm *vm, idem_value text)
{
    size_t length = 0;
    while (str_data(text)[length] && carry_on_at(vm, length))
        length++;
    return length != str_size(text);
}
