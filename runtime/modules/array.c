/* The array module.
 *
 * Invariant: `data` is NULL or a raw block of `capacity` bytes, and the count never changes while `exports`
 * is not zero. Values are converted, which may run Python code, before the count or the data is read. */
#include "object/containers/iterator.h"
#include "object/functions/library.h"
#include "object/functions/module.h"
#include "object/numbers/number.h"
#include "object/text/bytes.h"
#include "object/text/memoryview_item.h"

#if IDEM_FULL

typedef struct {
    idem_typed typed;
    uint8_t *data;
    uint32_t count, capacity, exports;
    uint8_t item_size;
    char code;
} array;

static const idem_type array_type;

static ALWAYS_INLINE array *as_array(idem_value value)
{
    return (array *)value;
}

static bool is_array(idem_value value)
{
    return has_layout(value, &array_type);
}

static bool is_like(const array *self, idem_value other)
{
    return is_array(other) && as_array(other)->code == self->code;
}

static uint8_t *address_of(const array *self, size_t index)
{
    return self->data + index * self->item_size;
}

static idem_value item_at(idem_vm *vm, const array *self, size_t index)
{
    return idem_item_unpack(vm, self->code, address_of(self, index));
}

static array *array_new(idem_vm *vm, const idem_type *type, char code)
{
    array *self = idem_object_new(vm, type, 0);
    if (self) {
        self->code = code;
        self->item_size = (uint8_t)idem_item_size(code);
    }
    return self;
}

/* Takes self, and returns it only if all went well. */
static idem_value array_or_null(idem_vm *vm, array *self, bool succeeded)
{
    if (succeeded)
        return VALUE(self);
    idem_release(vm, self);
    return NULL;
}

static void array_destroy(idem_vm *vm, idem_value self)
{
    idem_raw_free(vm, as_array(self)->data, as_array(self)->capacity);
}

static bool set_capacity(idem_vm *vm, array *self, size_t capacity)
{
    uint8_t *data =
        self->data ? idem_raw_resize(vm, self->data, self->capacity, capacity) : idem_raw_new(vm, capacity);
    if (data) {
        self->data = data;
        self->capacity = (uint32_t)capacity;
    }
    return data != NULL;
}

/* Replaces `removed` items from `start` with `count` others, which are left unset if `items` is NULL. They
 * must not lie in the array. */
static bool splice(idem_vm *vm, array *self, size_t start, size_t removed, const void *items, size_t count)
{
    size_t total = self->count - removed + count, size = array_size(total, self->item_size);
    size_t tail = count != removed ? (self->count - start - removed) * self->item_size : 0;
    if (count != removed && self->exports)
        return idem_raise(vm, &idem_buffer_error, "cannot resize an array that is exporting buffers");
    if (!spend(vm, 1) || (size > self->capacity && !set_capacity(vm, self, size + self->capacity / 8)))
        return false;
    if ((tail && !idem_move(vm, address_of(self, start + count), address_of(self, start + removed), tail)) ||
        (items && count && !idem_move(vm, address_of(self, start), items, count * self->item_size)))
        return false;
    self->count = (uint32_t)total;
    return size >= self->capacity / 4 || set_capacity(vm, self, size);
}

static bool append_items(idem_vm *vm, array *self, const void *items, size_t count)
{
    return splice(vm, self, self->count, 0, items, count);
}

static bool pack(idem_vm *vm, char code, idem_value value, uint8_t *item)
{
    idem_value number =
        code == 'f' || code == 'd' ? idem_float_from_number(vm, value) : idem_to_index(vm, value);
    bool packed = number && (idem_item_pack(vm, code, number, item) ||
                             idem_raise(vm, &idem_overflow_error,
                                        "value out of range for array of typecode '%c'", code));
    idem_release(vm, number);
    return packed;
}

static int append_value(idem_vm *vm, void *self, idem_value value)
{
    uint8_t item[MAX_ITEM_SIZE];
    return pack(vm, as_array(self)->code, value, item) && append_items(vm, self, item, 1) ? WALK_ON
                                                                                          : WALK_FAILED;
}

/* A new array of `count` runs of `width` items, each starting `step` items after the one before. */
static idem_value gather(idem_vm *vm, const array *self, const idem_span *runs, size_t width)
{
    array *result = array_new(vm, &array_type, self->code);
    size_t total = array_size(runs->count, width);
    bool running = result && append_items(vm, result, NULL, total);
    for (size_t done = 0, from = (size_t)runs->start; running && done < total;
         done += width, from += (size_t)runs->step) {
        running = spend(vm, 1) &&
                  idem_move(vm, address_of(result, done), address_of(self, from), width * self->item_size);
    }
    return array_or_null(vm, result, running);
}

static idem_value repeat(idem_vm *vm, idem_value self, uint32_t times)
{
    return gather(vm, as_array(self), &(idem_span){ .count = times }, as_array(self)->count);
}

/* Puts the items of another array of the same kind, or of this one, in place of some. */
static bool replace_items(idem_vm *vm, array *self, const idem_span *span, idem_value source)
{
    if (!is_like(self, source))
        return idem_raise_type_error(vm, "expected an array of typecode '%c', not this %T", self->code,
                                     source);
    size_t count = as_array(source)->count;
    if (span->step != 1 && count != span->count)
        return idem_raise_value_error(vm, "attempt to assign array of size %z to extended slice of size %z",
                                      count, (size_t)span->count);
    const array *items = as_array(source == VALUE(self) ? repeat(vm, source, 1) : idem_retain(source));
    bool running =
        items && (span->step != 1 || splice(vm, self, (size_t)span->start, span->count, items->data, count));
    for (size_t i = 0; running && span->step != 1 && i < count; i++)
        running =
            splice(vm, self, (size_t)span->start + i * (size_t)span->step, 1, address_of(items, i), 1) &&
            spend(vm, 2);
    idem_release(vm, items);
    return running;
}

static bool append_array(idem_vm *vm, array *self, idem_value source)
{
    return replace_items(vm, self, &(idem_span){ .start = (int32_t)self->count, .step = 1 }, source);
}

static bool append_bytes(idem_vm *vm, array *self, idem_value source)
{
    idem_buffer bytes;
    if (!idem_get_buffer(vm, source, &bytes, false))
        return false;
    if (bytes.size % self->item_size != 0)
        return idem_raise_value_error(vm, "bytes length not a multiple of item size");
    return source == VALUE(self) ? append_array(vm, self, source)
                                 : append_items(vm, self, bytes.data, bytes.size / self->item_size);
}

static CONSTRUCTOR(array_construct)
{
    idem_value bound[2];
    if (!idem_bind_positional(vm, type, 1, 2, args, count, keywords, bound) ||
        !idem_expect_str(vm, bound[0], "array() argument 1"))
        return NULL;
    char code = str_size(bound[0]) == 1 ? *str_data(bound[0]) : 0;
    if (code == 'u' || code == 'w')
        return idem_raise_unsupported(vm, "an array of characters");
    if (!memchr("bBhHiIlLqQfd", code, 12))
        return idem_raise_value_error(vm,
                                      "bad typecode (must be b, B, u, w, h, H, i, I, l, L, q, Q, f or d)");
    array *self = array_new(vm, type, code);
    idem_value source = bound[1];
    if (!self || !source)
        return VALUE(self);
    if (kind_of(source) == KIND_BYTES || kind_of(source) == KIND_BYTEARRAY)
        return array_or_null(vm, self, append_bytes(vm, self, source));
    bool filled = (!is_exact_sequence(source) ||
                   set_capacity(vm, self, array_size(container_count(source), self->item_size))) &&
                  idem_for_each(vm, source, append_value, self) == WALK_ON;
    return array_or_null(vm, self, filled);
}

static ptrdiff_t array_length(idem_vm *vm UNUSED, idem_value self)
{
    return (ptrdiff_t)as_array(self)->count;
}

static idem_value array_get_item(idem_vm *vm, idem_value self, idem_value key)
{
    idem_span span;
    int is_slice = idem_resolve_subscript(vm, key, &as_array(self)->count, "array", &span);
    return is_slice < 0 ? NULL
           : is_slice   ? gather(vm, as_array(self), &span, 1)
                        : item_at(vm, as_array(self), (size_t)span.start);
}

static bool delete_items(idem_vm *vm, array *self, const idem_span *span)
{
    if (span->count == 0)
        return true;
    size_t step = span->step < 0 ? -(size_t)span->step : (size_t)span->step;
    size_t first = (size_t)span->start - (span->step < 0 ? (span->count - 1) * step : 0), kept = first;
    /* Closes up what lies between the deleted items, unless the splice is going to refuse. */
    for (size_t i = 1; i < span->count && step > 1 && !self->exports; i++, kept += step - 1)
        if (!idem_carry_on(vm, 1) || !idem_try_move(vm, address_of(self, kept), address_of(self, kept + i),
                                                    (step - 1) * self->item_size))
            return idem_give_up(vm);
    return splice(vm, self, kept, span->count, NULL, 0);
}

static bool array_set_item(idem_vm *vm, idem_value object, idem_value key, idem_value value)
{
    array *self = as_array(object);
    uint8_t item[MAX_ITEM_SIZE];
    idem_span span;
    if (value && kind_of(key) != KIND_SLICE && !pack(vm, self->code, value, item))
        return false;
    int is_slice = idem_resolve_subscript(vm, key, &self->count, "array assignment", &span);
    if (is_slice < 0)
        return false;
    if (!value)
        return is_slice ? delete_items(vm, self, &span) : splice(vm, self, (size_t)span.start, 1, NULL, 0);
    if (is_slice && is_like(self, value) && as_array(value)->count == 0) /* whatever the step */
        return delete_items(vm, self, &span);
    if (is_slice)
        return replace_items(vm, self, &span, value);
    memcpy(address_of(self, (size_t)span.start), item, self->item_size);
    return true;
}

static idem_value array_binary(idem_vm *vm, idem_value left, idem_value right, idem_binary_op op)
{
    bool in_place = op & BINARY_IN_PLACE, array_first = is_array(left);
    op &= ~BINARY_IN_PLACE;
    if (op == BINARY_ADD && array_first) {
        array *result = as_array(in_place ? idem_retain(left) : repeat(vm, left, 1));
        return array_or_null(vm, result, result && append_array(vm, result, right));
    }
    int32_t times;
    if (op != BINARY_MULTIPLY || !idem_has_index(vm, array_first ? right : left))
        return NOT_IMPLEMENTED;
    if (!idem_to_clamped(vm, array_first ? right : left, &times))
        return NULL;
    idem_value result = repeat(vm, array_first ? left : right, times > 0 ? (uint32_t)times : 0);
    if (result && in_place) {
        idem_span whole = { .step = 1, .count = as_array(left)->count };
        idem_replace(vm, &result,
                     replace_items(vm, as_array(left), &whole, result) ? idem_retain(left) : NULL);
    }
    return result;
}

static idem_value array_compare(idem_vm *vm, idem_value self, idem_value other, idem_compare_op op)
{
    if (!is_array(other))
        return NOT_IMPLEMENTED;
    const array *left = as_array(self), *right = as_array(other);
    for (size_t i = 0; i < left->count && i < right->count; i++) {
        idem_value pair[] = { item_at(vm, left, i), item_at(vm, right, i) };
        int equal = pair[0] && pair[1] ? idem_items_equal(vm, pair[0], pair[1]) : -1;
        idem_value result = equal == 0 ? idem_obj_compare(vm, pair[0], pair[1], op) : NULL;
        idem_release_all(vm, pair, 2);
        if (equal <= 0)
            return result;
    }
    return idem_order_result((int)left->count - (int)right->count, op);
}

static bool array_buffer(idem_vm *vm UNUSED, idem_value object, idem_buffer *buffer)
{
    array *self = as_array(object);
    *buffer = (idem_buffer){ .data = self->data ? self->data : (uint8_t *)self,
                             .size = self->count * self->item_size,
                             .writable = true,
                             .format = self->code,
                             .exports = &self->exports };
    return true;
}

static idem_value iterator_next(idem_vm *vm, idem_value self)
{
    idem_sequence_iterator *iterator = (idem_sequence_iterator *)self;
    if (iterator->sequence && iterator->index < as_array(iterator->sequence)->count)
        return item_at(vm, as_array(iterator->sequence), iterator->index++);
    idem_replace(vm, &iterator->sequence, NULL);
    return NULL;
}

static idem_value array_iter(idem_vm *vm, idem_value self)
{
    static const idem_type iterator_type = {
        STATIC_TYPE(arrayiterator, KIND_OTHER, idem_sequence_iterator, 1),
        .slots = &idem_no_slots,
        .next = iterator_next,
    };
    return idem_iterator_new(vm, &iterator_type, self);
}

static NATIVE(array_to_list)
{
    idem_value items = array_iter(vm, args[0]);
    if (items)
        idem_replace(vm, &items, idem_list_from_iterable(vm, items));
    return items;
}

static void array_repr(idem_writer *out, idem_value self)
{
    idem_value items = out->failed ? NULL : array_to_list(out->vm, &self, 0);
    out->failed = !items;
    idem_write_format(out, as_array(self)->count ? "%T('%c', %R)" : "%T('%c')", self, as_array(self)->code,
                      items);
    idem_release(out->vm, items);
}

static NATIVE(array_append)
{
    return none_if(append_value(vm, args[0], args[1]) == WALK_ON);
}

static NATIVE(array_extend)
{
    return none_if(is_array(args[1]) ? append_array(vm, as_array(args[0]), args[1])
                                     : idem_for_each(vm, args[1], append_value, args[0]) == WALK_ON);
}

static NATIVE(array_from_bytes)
{
    return none_if(append_bytes(vm, as_array(args[0]), args[1]));
}

static NATIVE(array_to_bytes)
{
    const array *self = as_array(args[0]);
    return self->count ? idem_bytes_new(vm, self->data, self->count * self->item_size) : EMPTY_BYTES;
}

static NATIVE(array_copy)
{
    return repeat(vm, args[0], 1);
}

static NATIVE(array_buffer_info)
{
    const array *self = as_array(args[0]);
    return idem_tuple_pair(vm, idem_int_from_u64(vm, self->count ? (uintptr_t)self->data : 0),
                           idem_int_new(vm, (int32_t)self->count));
}

static NATIVE(array_item_size)
{
    return SMALL_INT(as_array(args[0])->item_size);
}

static NATIVE(array_code)
{
    return VALUE(&idem_latin1_strs[(uint8_t)as_array(args[0])->code]);
}

static const idem_member array_type_members[] = {
    METHOD(&array_type, append, array_append, 1, 1),
    METHOD(&array_type, extend, array_extend, 1, 1),
    LIBRARY_METHOD(&array_type, insert, arrays),
    LIBRARY_METHOD(&array_type, pop, arrays),
    LIBRARY_METHOD(&array_type, clear, arrays),
    LIBRARY_METHOD(&array_type, count, arrays),
    LIBRARY_METHOD(&array_type, index, arrays),
    LIBRARY_METHOD(&array_type, remove, arrays),
    LIBRARY_METHOD(&array_type, reverse, arrays),
    LIBRARY_METHOD(&array_type, byteswap, arrays),
    LIBRARY_METHOD(&array_type, fromlist, arrays),
    METHOD(&array_type, tolist, array_to_list, 0, 0),
    METHOD(&array_type, frombytes, array_from_bytes, 1, 1),
    METHOD(&array_type, tobytes, array_to_bytes, 0, 0),
    METHOD(&array_type, buffer_info, array_buffer_info, 0, 0),
    METHOD(&array_type, __copy__, array_copy, 0, 0),
    METHOD(&array_type, __deepcopy__, array_copy, 1, 1),
    PROPERTY(&array_type, itemsize, array_item_size, 0),
    PROPERTY(&array_type, typecode, array_code, 0),
    CONSTANT(__module__, NAME(array)),
    END_OF_MEMBERS,
};

static const idem_slots array_slots = {
    .destroy = array_destroy,
    .repr = array_repr,
    .compare = array_compare,
    .binary = array_binary,
    .length = array_length,
    .get_item = array_get_item,
    .set_item = array_set_item,
    .iter = array_iter,
    .buffer = array_buffer,
};

static const idem_type array_type = {
    STATIC_TYPE(array, KIND_OTHER, array, 0),
    .flags = TYPE_SUBCLASSABLE | TYPE_SEQUENCE | TYPE_UNHASHABLE | TYPE_IN_PLACE | TYPE_GENERIC |
             TYPE_WEAKLY_REFERABLE,
    .slots = &array_slots,
    .members = array_type_members,
    .construct = array_construct,
};

static const idem_member array_members[] = { CONSTANT(array, &array_type), END_OF_MEMBERS };

const idem_module idem_array_module = STATIC_MODULE(array, array_members);

#endif
