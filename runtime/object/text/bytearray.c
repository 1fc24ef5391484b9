/* bytearray: what changes one in place. Everything else it shares with bytes.
 *
 * Invariant: `data` is NULL or a raw block of `capacity` bytes, and the size never changes while `exports`
 * is not zero. Arguments are converted, which may run Python code, before the size or the data is read. */
#include "memory/heap.h"
#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/text_methods.h"

static ALWAYS_INLINE idem_bytearray *as_bytearray(idem_value value)
{
    return (idem_bytearray *)value;
}

static bool set_capacity(idem_vm *vm, idem_bytearray *array, size_t needed, size_t slack)
{
    uint8_t *data = NULL;
    if (!needed)
        idem_raw_free(vm, array->data, array->capacity);
    else if (!(data = idem_text_grow_block(vm, array->data, array->capacity, needed, &slack)))
        return false;
    array->data = data;
    array->capacity = (uint32_t)(needed + slack);
    return true;
}

static bool check_resizable(idem_vm *vm, const idem_bytearray *array)
{
    return !array->exports ||
           idem_raise(vm, &idem_buffer_error, "Existing exports of data: object cannot be re-sized");
}

/* New bytes are not set. An array gets spare room only once it has grown from a size other than zero. */
static bool resize(idem_vm *vm, idem_bytearray *array, size_t size)
{
    if (size != array->size && !check_resizable(vm, array))
        return false;
    if (size < array->capacity / 4)
        set_capacity(vm, array, size, 0);
    else if (size > array->capacity && !set_capacity(vm, array, size, array->size ? array->size / 4 + 8 : 0))
        return false;
    array->size = (uint32_t)size;
    return true;
}

/* Replaces `removed` bytes from `start` with `size` bytes of data, or with zeros if that is NULL. The data
 * must not lie in the array. An abort may leave any bytes in the array. */
static bool splice(idem_vm *vm, idem_bytearray *array, size_t start, size_t removed, const void *data,
                   size_t size)
{
    size_t old_size = array->size, tail = old_size - start - removed, new_size = start + size + tail;
    if (size > removed ? !resize(vm, array, new_size) : size < removed && !check_resizable(vm, array))
        return false;
    if (!new_size)
        return resize(vm, array, 0);
    uint8_t *place = array->data + start;
    bool moved = (!tail || size == removed || idem_move(vm, place + size, place + removed, tail)) &&
                 idem_move(vm, place, data, size);
    /* What was not written may be left over from other objects, and must not show. */
    return resize(vm, array, moved ? new_size : old_size) && moved;
}

idem_value idem_bytearray_new(idem_vm *vm, const void *data, size_t size)
{
    idem_value array = idem_object_new(vm, &idem_bytearray_type, 0);
    if (array && !splice(vm, as_bytearray(array), 0, 0, data, size))
        idem_replace(vm, &array, NULL);
    return array;
}

/* Splices in what was written, and discards the writer. */
static bool splice_written(idem_writer *out, idem_bytearray *array, size_t start, size_t removed)
{
    bool succeeded = !out->failed && splice(out->vm, array, start, removed, out->data, out->size);
    idem_writer_discard(out);
    return succeeded;
}

static CONSTRUCTOR(bytearray_construct)
{
    return idem_object_new(vm, type, 0);
}

static bool bytearray_init(idem_vm *vm, idem_value self, const idem_value *args, size_t count,
                           idem_value keywords)
{
    idem_bytearray *array = as_bytearray(self);
    if (!resize(vm, array, 0))
        return false;
    /* The commonest large arrays are made without a second block. */
    if (count == 1 && !keywords && kind_of(args[0]) == KIND_INT && int_value(args[0]) >= 0)
        return splice(vm, array, 0, 0, NULL, (size_t)int_value(args[0]));
    if (count == 1 && !keywords && kind_of(args[0]) == KIND_BYTES)
        return splice(vm, array, 0, 0, str_data(args[0]), str_size(args[0]));
    idem_writer out;
    idem_writer_init(&out, vm);
    idem_write_bytes_arguments(&out, &idem_bytearray_type, args, count, keywords);
    return splice_written(&out, array, 0, array->size);
}

static void bytearray_destroy(idem_vm *vm, idem_value self)
{
    set_capacity(vm, as_bytearray(self), 0, 0);
}

static void bytearray_repr(idem_writer *out, idem_value self)
{
    idem_write_format(out, "%T(b", self);
    idem_write_quoted(out, self);
    idem_write_byte(out, ')');
}

#if IDEM_FULL
static bool delete_stepped(idem_vm *vm, idem_bytearray *array, const idem_span *span)
{
    if (!span->count)
        return true;
    if (!check_resizable(vm, array))
        return false;
    size_t step = span->step < 0 ? 0 - (uint32_t)span->step : (uint32_t)span->step;
    size_t next = (size_t)span->start - (span->step < 0 ? (span->count - 1) * step : 0), kept = next;
    for (size_t left = span->count; left; left--, next += step) {
        size_t run = left > 1 ? step - 1 : array->size - next - 1;
        if (!idem_carry_on(vm, 1) || !idem_try_move(vm, array->data + kept, array->data + next + 1, run))
            return idem_give_up(vm);
        kept += run;
    }
    return resize(vm, array, kept);
}
#endif

static bool assign_stepped(idem_writer *source, idem_bytearray *array UNUSED, const idem_span *span UNUSED)
{
#if IDEM_FULL
    if (!source->size)
        return delete_stepped(source->vm, array, span);
    if (source->size != span->count)
        return idem_raise_value_error(source->vm,
                                      "attempt to assign bytes of size %z to extended slice of size %z",
                                      source->size, (size_t)span->count);
    for (uint32_t i = 0; i < span->count; i++) {
        if (!idem_carry_on(source->vm, 1))
            return idem_give_up(source->vm);
        array->data[(uint32_t)span->start + i * (uint32_t)span->step] = (uint8_t)source->data[i];
    }
    return true;
#else
    return idem_raise_unsupported(source->vm, "changing a stepped slice of a bytearray");
#endif
}

/* Serves deletion too, by index or by slice. */
static NOINLINE bool assign_slice(idem_vm *vm, idem_bytearray *array, idem_value key, idem_value value)
{
    if (value && (is_str(value) || is_int(value) || kind_of(value) == KIND_FLOAT))
        return idem_raise_type_error(vm, ARGUMENT_ERROR("can assign only bytes or iterables of ints"));
    idem_writer out;
    idem_writer_init(&out, vm);
    if (value)
        idem_write_bytes_of(&out, value);
    idem_span span;
    int is_slice = out.failed ? -1 : idem_resolve_subscript(vm, key, &array->size, "bytearray", &span);
    if (is_slice == 0 || (is_slice > 0 && span.step == 1))
        return splice_written(&out, array, (size_t)span.start, is_slice ? span.count : 1);
    bool succeeded = is_slice > 0 && assign_stepped(&out, array, &span);
    idem_writer_discard(&out);
    return succeeded;
}

static bool bytearray_set_item(idem_vm *vm, idem_value self, idem_value key, idem_value value)
{
    idem_bytearray *array = as_bytearray(self);
    if (!value || kind_of(key) == KIND_SLICE)
        return assign_slice(vm, array, key, value);
    idem_span span;
    int byte = idem_to_byte(vm, value);
    if (byte < 0 || idem_resolve_subscript(vm, key, &array->size, "bytearray", &span) < 0)
        return false;
    array->data[span.start] = (uint8_t)byte;
    return true;
}

static bool extend(idem_vm *vm, idem_bytearray *array, idem_value source)
{
    if (IDEM_FULL && kind_of(source) == KIND_BYTES)
        return splice(vm, array, array->size, 0, str_data(source), str_size(source));
    idem_writer out;
    idem_writer_init(&out, vm);
    idem_write_bytes_of(&out, source);
    return splice_written(&out, array, array->size, 0);
}

static idem_value bytearray_binary(idem_vm *vm, idem_value left, idem_value right, idem_binary_op op)
{
    idem_bytearray *array = as_bytearray(left);
    if (op == (BINARY_ADD | BINARY_IN_PLACE) && idem_has_buffer(right))
        return extend(vm, array, right) ? idem_retain(left) : NULL;
    idem_value result = idem_text_binary(vm, left, right, op & ~BINARY_IN_PLACE);
    if (op == (BINARY_MULTIPLY | BINARY_IN_PLACE) && result && result != NOT_IMPLEMENTED) {
        bool succeeded =
            splice(vm, array, 0, array->size, as_bytearray(result)->data, as_bytearray(result)->size);
        idem_replace(vm, &result, succeeded ? idem_retain(left) : NULL);
    }
    return result;
}

static NATIVE(bytearray_append)
{
    idem_bytearray *array = as_bytearray(args[0]);
    int byte = idem_to_byte(vm, args[1]);
    if (byte < 0)
        return NULL;
    if (IDEM_FULL && array->size < array->capacity && !array->exports)
        array->size++;
    else if (!resize(vm, array, array->size + 1))
        return NULL;
    array->data[array->size - 1] = (uint8_t)byte;
    return NONE;
}

static NATIVE(bytearray_extend)
{
    return extend(vm, as_bytearray(args[0]), args[1]) ? NONE : NULL;
}

#if !IDEM_TINY
static NATIVE(bytearray_pop)
{
    idem_bytearray *array = as_bytearray(args[0]);
    int32_t index = -1;
    if (!idem_optional_int32(vm, args[1], &index))
        return NULL;
    uint32_t position = (uint32_t)index + (index < 0 ? array->size : 0);
    if (position >= array->size)
        return idem_raise(vm, &idem_index_error,
                          array->size ? "pop index out of range" : "pop from empty bytearray");
    uint8_t byte = array->data[position];
    return splice(vm, array, position, 1, NULL, 0) ? SMALL_INT(byte) : NULL;
}

static NATIVE(bytearray_clear)
{
    return resize(vm, as_bytearray(args[0]), 0) ? NONE : NULL;
}
#endif

#if IDEM_FULL
static NATIVE(bytearray_insert)
{
    idem_bytearray *array = as_bytearray(args[0]);
    int32_t index = 0;
    int byte = idem_optional_int32(vm, args[1], &index) ? idem_to_byte(vm, args[2]) : -1;
    if (byte < 0)
        return NULL;
    int32_t size = (int32_t)array->size;
    index = index > size ? size : index >= 0 ? index : index < -size ? 0 : index + size;
    return splice(vm, array, (size_t)index, 0, idem_single_bytes[byte].data, 1) ? NONE : NULL;
}

static NATIVE(bytearray_remove)
{
    int byte = idem_to_byte(vm, args[1]);
    if (byte < 0)
        return NULL;
    idem_text text = idem_text_of(args[0]);
    const char *found = idem_text_find_byte(vm, text, (char)byte);
    if (!found || found == text.end)
        return found ? idem_raise_value_error(vm, "value not found in bytearray") : NULL;
    return splice(vm, as_bytearray(args[0]), (size_t)(found - text.start), 1, NULL, 0) ? NONE : NULL;
}

static NATIVE(bytearray_reverse)
{
    idem_bytearray *array = as_bytearray(args[0]);
    for (size_t low = 0, high = array->size; low + 1 < high; low++) {
        uint8_t byte = array->data[--high];
        array->data[high] = array->data[low];
        array->data[low] = byte;
        if (low % BYTES_PER_UNIT == 0 && !idem_text_spend(vm, 1))
            return NULL;
    }
    return NONE;
}

static NATIVE(bytearray_copy)
{
    return idem_text_whole(vm, args[0]);
}

static NATIVE(bytearray_resize)
{
    idem_bytearray *array = as_bytearray(args[0]);
    int32_t size = 0;
    if (!idem_optional_int32(vm, args[1], &size))
        return NULL;
    if (size < 0)
        return idem_raise_value_error(vm, "Can only resize to positive sizes, got %d", (int)size);
    size_t kept = (size_t)size < array->size ? (size_t)size : array->size;
    return splice(vm, array, kept, array->size - kept, NULL, (size_t)size - kept) ? NONE : NULL;
}
#endif

static const idem_member bytearray_members[] = {
    METHOD(&idem_bytearray_type, append, bytearray_append, 1, 1),
    METHOD(&idem_bytearray_type, extend, bytearray_extend, 1, 1),
#if !IDEM_TINY
    METHOD(&idem_bytearray_type, pop, bytearray_pop, 0, 1),
    METHOD(&idem_bytearray_type, clear, bytearray_clear, 0, 0),
#endif
#if IDEM_FULL
    METHOD(&idem_bytearray_type, insert, bytearray_insert, 2, 2),
    METHOD(&idem_bytearray_type, remove, bytearray_remove, 1, 1),
    METHOD(&idem_bytearray_type, reverse, bytearray_reverse, 0, 0),
    METHOD(&idem_bytearray_type, copy, bytearray_copy, 0, 0),
    METHOD(&idem_bytearray_type, resize, bytearray_resize, 1, 1),
#endif
    BYTES_METHODS(&idem_bytearray_type),
    END_OF_MEMBERS,
};

static const idem_slots bytearray_slots = {
    .destroy = bytearray_destroy,
    .init = bytearray_init,
    .repr = bytearray_repr,
    .compare = idem_text_compare,
    .binary = bytearray_binary,
    .length = idem_text_length_slot,
    .get_item = idem_text_get_item,
    .set_item = bytearray_set_item,
    .contains = idem_text_contains,
    .iter = idem_text_iter,
    .buffer = idem_text_buffer,
};

const idem_type idem_bytearray_type = {
    STATIC_TYPE(bytearray, KIND_BYTEARRAY, idem_bytearray, 0),
    .flags = TYPE_SUBCLASSABLE | TYPE_SEQUENCE | TYPE_UNHASHABLE | TYPE_IN_PLACE,
    .slots = &bytearray_slots,
    .members = bytearray_members,
    .construct = bytearray_construct,
};
