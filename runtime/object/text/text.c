/* The slots that str, bytes and bytearray share, their iterators, and the reading of their arguments.
 *
 * Invariant: whatever may run Python code, such as __index__, runs before a bytearray's data is looked at. */
#include "object/text/text.h"
#include "memory/heap.h"
#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/numbers/int.h"
#include "object/operations.h"

idem_text idem_text_of(idem_value self)
{
    if (kind_of(self) != KIND_BYTEARRAY)
        return str_text(self);
    const idem_bytearray *array = (const idem_bytearray *)self;
    const char *data = array->data ? (const char *)array->data : "";
    return (idem_text){ data, data + array->size };
}

NOINLINE bool idem_text_spend(idem_vm *vm, int32_t units)
{
    return spend(vm, units);
}

uint32_t idem_text_next(idem_value self, const char **cursor)
{
    return is_wide(self) ? idem_utf8_next(cursor) : (uint8_t) * (*cursor)++;
}

static bool is_text(idem_value value)
{
    return kind_of(value) >= KIND_STR && kind_of(value) <= KIND_BYTEARRAY;
}

bool idem_optional_int32(idem_vm *vm, idem_value argument, int32_t *result)
{
    int64_t wide;
    return !argument || ((kind_of(argument) != KIND_BIG_INT || idem_to_int64(vm, argument, &wide)) &&
                         idem_to_clamped(vm, argument, result));
}

bool idem_text_argument(idem_vm *vm, idem_value self, idem_value argument, const char *what, idem_text *text)
{
    if (is_str(self)) {
        if (!is_str(argument))
            return idem_expect_str(vm, argument, what);
        *text = (idem_text){ str_data(argument), str_data(argument) + str_size(argument) };
        return true;
    }
    idem_buffer buffer;
    if (!idem_get_buffer(vm, argument, &buffer, false))
        return false;
    *text = (idem_text){ (const char *)buffer.data, (const char *)buffer.data + buffer.size };
    return true;
}

bool idem_text_needle(idem_vm *vm, idem_value self, idem_value argument, const char *what, idem_text *text)
{
    if (!is_str(self) && !idem_has_buffer(argument) && idem_has_index(vm, argument)) {
        int byte = idem_to_byte(vm, argument);
        if (byte < 0)
            return false;
        argument = VALUE(&idem_single_bytes[byte]);
    }
    return idem_text_argument(vm, self, argument, what, text);
}

int32_t idem_text_hash_slot(idem_vm *vm UNUSED, idem_value self)
{
    return (int32_t)idem_str_hash(self);
}

ptrdiff_t idem_text_length_slot(idem_vm *vm UNUSED, idem_value self)
{
    return (ptrdiff_t)idem_text_length(self);
}

bool idem_text_buffer(idem_vm *vm UNUSED, idem_value self, idem_buffer *buffer)
{
    idem_text text = idem_text_of(self);
    buffer->data = (uint8_t *)text.start;
    buffer->size = text_size(text);
    buffer->writable = kind_of(self) == KIND_BYTEARRAY;
    if (buffer->writable)
        buffer->exports = &((idem_bytearray *)self)->exports;
    return true;
}

int idem_bytes_order(idem_vm *vm, const void *left, const void *right, size_t size)
{
    int order = 0;
    for (size_t done = 0; done < size && !order; done += TEXT_CHUNK) {
        if (!idem_text_spend(vm, (int32_t)(1 + chunk_of(size - done) / BYTES_PER_UNIT)))
            return ORDER_STOPPED;
        order = memcmp((const char *)left + done, (const char *)right + done, chunk_of(size - done));
    }
    return order;
}

#if IDEM_FULL
const char *idem_text_find_byte(idem_vm *vm, idem_text text, char byte)
{
    const char *found = text.end;
    return idem_text_search(vm, &text, &(idem_text){ &byte, &byte + 1 }, false, &found) < 0 ? NULL : found;
}
#endif

/* UTF-8 sorts as its code points do. */
int idem_str_order(idem_value left, idem_value right)
{
    size_t left_size = str_size(left), right_size = str_size(right);
    int order = memcmp(str_data(left), str_data(right), left_size < right_size ? left_size : right_size);
    return order ? order : (int)left_size - (int)right_size;
}

idem_value idem_text_compare(idem_vm *vm, idem_value self, idem_value other, idem_compare_op op)
{
    /* bytes leaves other buffers to answer for themselves. */
    if (kind_of(other) != kind_of(self) && !(kind_of(self) == KIND_BYTEARRAY && idem_has_buffer(other)))
        return NOT_IMPLEMENTED;
    idem_text left = hot_text_of(self), right;
    if (!idem_text_argument(vm, self, other, "", &right))
        return idem_error_catch(vm, &idem_exception_type) ? NOT_IMPLEMENTED : NULL;
    int longer_by = (int)text_size(left) - (int)text_size(right);
    if ((op == COMPARE_EQ || op == COMPARE_NE) && longer_by)
        return bool_value(op == COMPARE_NE);
    int order = idem_bytes_order(vm, left.start, right.start, text_size(longer_by < 0 ? left : right));
    return order == ORDER_STOPPED ? NULL : idem_order_result(order ? order : longer_by, op);
}

/* left + right, where a bytearray or another buffer takes part. */
static NOINLINE idem_value concatenate_buffers(idem_vm *vm, idem_value left, idem_value right)
{
    static const idem_bytearray empty = { .head = STATIC_HEAD(KIND_BYTEARRAY) };
    idem_value separator = kind_of(left) == KIND_BYTES ? EMPTY_BYTES : VALUE(&empty);
    return idem_text_join_parts(vm, separator, (const idem_value[]){ left, right }, 2);
}

/* Doubles what is there at each step. */
static NOINLINE idem_value repeat(idem_vm *vm, idem_value self, idem_value times)
{
    int64_t count;
    if (!idem_to_int64(vm, times, &count))
        return NULL;
    if (count == 1)
        return idem_text_whole(vm, self);
    idem_text text = idem_text_of(self);
    size_t size = array_size(count < 0 ? 0 : count > INT32_MAX ? INT32_MAX : (size_t)count, text_size(text));
    idem_writer out;
    idem_writer_init(&out, vm);
    idem_writer_reserve(&out, size);
    idem_write(&out, text.start, size ? text_size(text) : 0);
    while (out.size < size && !out.failed)
        idem_write(&out, out.data, size - out.size < out.size ? size - out.size : out.size);
    return idem_text_finish(&out, self);
}

idem_value idem_text_binary(idem_vm *vm, idem_value left, idem_value right, idem_binary_op op)
{
    if (!is_text(left))
        return op == BINARY_MULTIPLY && idem_has_index(vm, left) ? repeat(vm, right, left) : NOT_IMPLEMENTED;
    if (op == BINARY_ADD && kind_of(left) == kind_of(right) && kind_of(left) != KIND_BYTEARRAY)
        return idem_text_concat_pair(vm, left, right);
    if (op == BINARY_ADD && !is_str(left) && idem_has_buffer(right))
        return concatenate_buffers(vm, left, right);
    if (op == BINARY_MULTIPLY && idem_has_index(vm, right))
        return repeat(vm, left, right);
    if (op != BINARY_MODULO)
        return NOT_IMPLEMENTED;
#if IDEM_TINY
    return idem_raise_unsupported(vm, "% formatting");
#else
    return idem_text_interpolate(vm, left, right);
#endif
}

/* The item at *cursor, which moves past it. */
static HOT_INLINE idem_value take_item(idem_vm *vm, idem_value self, const char **cursor)
{
    const char *start = *cursor;
    uint8_t first = (uint8_t) * (*cursor)++;
    if (!is_str(self))
        return SMALL_INT(first);
    if (first < 0x80)
        return VALUE(&idem_latin1_strs[first]);
    while (is_continuation(**cursor))
        ++*cursor;
    return idem_str_new(vm, start, (size_t)(*cursor - start));
}

static NOINLINE idem_value stepped_slice(idem_vm *vm, idem_value self, const idem_span *span)
{
    idem_writer out;
    idem_writer_init(&out, vm);
    idem_writer_reserve(&out, span->count);
    for (uint32_t i = 0; i < span->count && idem_writer_proceeds(&out); i++) {
        const char *start = idem_text_of(self).start +
                            idem_text_offset_of(self, (uint32_t)span->start + i * (uint32_t)span->step);
        do
            idem_write_byte(&out, *start++);
        while (is_wide(self) && is_continuation(*start));
    }
    return idem_text_finish(&out, self);
}

idem_value idem_text_get_item(idem_vm *vm, idem_value self, idem_value key)
{
    bool is_mutable = kind_of(self) == KIND_BYTEARRAY;
    bool is_plain = IDEM_FULL && !is_mutable && !is_wide(self);
    uint32_t length = (uint32_t)(is_plain ? str_size(self) : idem_text_length(self));
    idem_span span;
    int is_slice = 0;
    if (IDEM_FULL && kind_of(key) == KIND_INT && (uint32_t)int_value(key) < length)
        span.start = int_value(key);
    else
        is_slice = idem_resolve_subscript(vm, key, is_mutable ? &((idem_bytearray *)self)->size : &length,
                                          is_str(self) ? "string"
                                          : is_mutable ? "bytearray"
                                                       : "byte",
                                          &span);
    if (is_slice < 0)
        return NULL;
    const char *data = hot_text_of(self).start;
    if (is_plain && is_slice && span.step == 1)
        return idem_text_part(vm, self, data + span.start, data + span.start + span.count);
    if (is_slice && span.count == 0)
        return idem_text_part(vm, self, data, data);
    const char *start = data + idem_text_offset_of(self, (size_t)span.start);
    if (!is_slice)
        return take_item(vm, self, &start);
    if (span.step != 1)
        return stepped_slice(vm, self, &span);
    return idem_text_part(vm, self, start, data + idem_text_offset_of(self, (size_t)span.start + span.count));
}

int idem_text_contains(idem_vm *vm, idem_value self, idem_value item)
{
    if (is_str(self) && !is_str(item)) {
        idem_raise_type_error(vm, "'in <string>' requires string as left operand, not %T", item);
        return -1;
    }
    idem_text needle;
    if (!idem_text_needle(vm, self, item, "", &needle))
        return -1;
    idem_text text = idem_text_of(self);
    const char *found;
    return idem_text_search(vm, &text, &needle, false, &found);
}

typedef struct {
    idem_typed typed;
    idem_value source; /* NULL once exhausted */
    uint32_t position; /* in bytes */
} text_iterator;

static idem_value iterator_next(idem_vm *vm, idem_value self)
{
    text_iterator *iterator = (text_iterator *)self;
    if (!iterator->source)
        return NULL;
    idem_text text = hot_text_of(iterator->source);
    if (iterator->position >= text_size(text)) {
        idem_replace(vm, &iterator->source, NULL);
        return NULL;
    }
    const char *cursor = text.start + iterator->position;
    idem_value item = take_item(vm, iterator->source, &cursor);
    iterator->position = (uint32_t)(cursor - text.start);
    return item;
}

#define ITERATOR_TYPE(type_name) \
    { \
        STATIC_TYPE(type_name, KIND_OTHER, text_iterator, 1), .slots = &idem_no_slots, .next = iterator_next \
    }
static const idem_type str_iterator_type = ITERATOR_TYPE(str_iterator);
#if IDEM_FULL
static const idem_type bytearray_iterator_type = ITERATOR_TYPE(bytearray_iterator);
/* thumb2.S steps these two itself, as if they were idem_sequence_iterator. */
const idem_type idem_bytewise_iterator_types[] = { ITERATOR_TYPE(str_ascii_iterator),
                                                   ITERATOR_TYPE(bytes_iterator) };
#endif

idem_value idem_text_iter(idem_vm *vm, idem_value self)
{
    const idem_type *type = &str_iterator_type;
#if IDEM_FULL
    if (!is_wide(self))
        type = kind_of(self) == KIND_BYTEARRAY ? &bytearray_iterator_type
                                               : &idem_bytewise_iterator_types[!is_str(self)];
#endif
    text_iterator *iterator = idem_object_new(vm, type, 0);
    if (iterator)
        iterator->source = idem_retain(self);
    return VALUE(iterator);
}

#if IDEM_FULL
NATIVE(idem_text_new_arguments)
{
    idem_value exact = idem_text_whole(vm, args[0]);
    idem_value arguments = exact ? idem_tuple_new(vm, &exact, 1) : NULL;
    idem_release(vm, exact);
    return arguments;
}
#endif
