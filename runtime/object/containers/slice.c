/* slice, and turning a subscript into positions. */
#include "object/containers/sequence_shared.h"

enum { START, STOP, STEP, SLICE_PARTS };

static const idem_value *slice_parts(idem_value slice)
{
    return (const idem_value *)((const char *)slice + offsetof(idem_slice, start));
}

idem_value idem_slice_new(idem_vm *vm, idem_value start, idem_value stop, idem_value step)
{
    idem_slice *slice = heap_new_small(vm, KIND_SLICE, sizeof(idem_slice));
    if (slice) {
        slice->start = retain_hot(start);
        slice->stop = retain_hot(stop);
        slice->step = retain_hot(step);
    }
    return VALUE(slice);
}

bool idem_has_index(idem_vm *vm, idem_value value)
{
    return is_int(value) || idem_find_special(vm, value, NAME(__index__));
}

/* Without this check, converting the part raises a TypeError that is worded differently. */
static bool check_part(idem_vm *vm, idem_value part)
{
    return !IDEM_FULL || idem_has_index(vm, part) ||
           idem_raise_type_error(vm, "slice indices must be integers or None or have an __index__ method");
}

static idem_value raise_zero_step(idem_vm *vm)
{
    return idem_raise_value_error(vm, "slice step cannot be zero");
}

/* Leaves *result as it is for None. */
static HOT_INLINE bool read_part(idem_vm *vm, idem_value part, int32_t *result)
{
    if (IDEM_FULL && kind_of(part) == KIND_INT) {
        *result = int_value(part);
        return true;
    }
    return part == NONE || (check_part(vm, part) && idem_to_clamped(vm, part, result));
}

/* A backward slice can stop before the first item, and cannot start after the last. */
static HOT_INLINE int32_t clamp_bound(int32_t bound, int32_t length, bool backward)
{
    if (bound < 0)
        return bound + length < 0 ? -backward : bound + length;
    return bound >= length ? length - backward : bound;
}

static bool resolve_slice(idem_vm *vm, const idem_slice *slice, const uint32_t *length, idem_span *span)
{
    int32_t step = 1;
    if (!read_part(vm, slice->step, &step))
        return false;
    if (!step)
        return raise_zero_step(vm);
    bool backward = step < 0;
    int32_t start = backward ? INT32_MAX : 0, stop = backward ? INT32_MIN : INT32_MAX;
    if (!read_part(vm, slice->start, &start) || !read_part(vm, slice->stop, &stop))
        return false;
    start = clamp_bound(start, (int32_t)*length, backward);
    stop = clamp_bound(stop, (int32_t)*length, backward);

    /* No sequence in memory is long enough to tell larger steps apart, and adding this one cannot wrap. */
    uint32_t stride = backward ? -(uint32_t)step : (uint32_t)step;
    if (stride > MAX_BLOCK_SIZE)
        stride = MAX_BLOCK_SIZE;
    int32_t distance = backward ? start - stop : stop - start;
    span->start = start;
    span->step = backward ? -(int32_t)stride : (int32_t)stride;
    span->count = distance > 0 ? (uint32_t)(distance - 1) / stride + 1 : 0;
    return true;
}

void idem_raise_bad_subscript(idem_vm *vm, idem_value key, const char *what)
{
    int first_word = 0;
    while (what[first_word] > ' ')
        first_word++;
    if (IDEM_FULL && strcmp(what, "string") == 0)
        idem_raise_type_error(vm, "string indices must be integers, not '%T'", key);
    else
        idem_raise_type_error(vm, "%.*s indices must be integers or slices, not %T", first_word, what, key);
}

int idem_resolve_subscript(idem_vm *vm, idem_value key, const uint32_t *length, const char *what,
                           idem_span *span)
{
    int32_t index;
    if (kind_of(key) == KIND_SLICE)
        return spend(vm, 1) && resolve_slice(vm, (const idem_slice *)key, length, span) ? 1 : -1;
    if (kind_of(key) == KIND_INT) {
        index = int_value(key);
    } else if (!idem_has_index(vm, key)) {
        idem_raise_bad_subscript(vm, key, what);
        return -1;
    } else if (!idem_to_clamped(vm, key, &index)) {
        return -1;
    }
    if (index < 0)
        index += (int32_t)*length;
    if ((uint32_t)index < *length) {
        *span = (idem_span){ .start = index, .step = 1, .count = 1 };
        return 0;
    }
    int64_t wide;
    if (IDEM_FULL && is_int(key) && !idem_int_fits_i64(key, &wide))
        idem_raise(vm, &idem_index_error, "cannot fit '%T' into an index-sized integer", key);
    else
        idem_raise(vm, &idem_index_error,
                   IDEM_FULL && strcmp(what, "byte") == 0 ? "index out of range" : "%s index out of range",
                   what);
    return -1;
}

#if IDEM_FULL
/* clamp_bound for ints of any size. The limits are the lowest and the highest bound. */
static idem_value clamp_exact_bound(idem_vm *vm, idem_value part, idem_value length, idem_value lowest,
                                    idem_value highest)
{
    idem_value bound = check_part(vm, part) ? idem_to_index(vm, part) : NULL;
    if (bound && idem_int_sign(bound) < 0)
        idem_replace(vm, &bound, idem_int_binary(vm, bound, length, BINARY_ADD));
    if (bound && idem_int_order(vm, bound, lowest) < 0)
        idem_replace(vm, &bound, lowest);
    if (bound && idem_int_order(vm, bound, highest) > 0)
        idem_replace(vm, &bound, idem_retain(highest));
    if (vm->exception)
        idem_replace(vm, &bound, NULL);
    return bound;
}

idem_value idem_slice_indices(idem_vm *vm, idem_value slice, idem_value length)
{
    const idem_value *parts = slice_parts(slice);
    idem_value indices[SLICE_PARTS] = { NULL, NULL, SMALL_INT(1) }, highest = NULL, result = NULL;
    if (parts[STEP] != NONE)
        indices[STEP] = check_part(vm, parts[STEP]) ? idem_to_index(vm, parts[STEP]) : NULL;
    if (!indices[STEP])
        return NULL;
    if (indices[STEP] == SMALL_INT(0))
        return raise_zero_step(vm);
    bool backward = idem_int_sign(indices[STEP]) < 0;
    idem_value lowest = SMALL_INT(-backward);
    highest = idem_int_binary(vm, length, lowest, BINARY_ADD);
    if (!highest)
        goto done;
    for (int i = START; i <= STOP; i++) {
        indices[i] = parts[i] == NONE ? idem_retain((i == START) == backward ? highest : lowest)
                                      : clamp_exact_bound(vm, parts[i], length, lowest, highest);
        if (!indices[i])
            goto done;
    }
    result = idem_tuple_new(vm, indices, SLICE_PARTS);
done:
    idem_release(vm, highest);
    idem_release_all(vm, indices, SLICE_PARTS);
    return result;
}

static NATIVE(slice_indices)
{
    idem_value length = idem_to_index(vm, args[1]);
    if (!length)
        return NULL;
    idem_value result = idem_int_sign(length) < 0
                            ? idem_raise_value_error(vm, "length should not be negative")
                            : idem_slice_indices(vm, args[0], length);
    idem_release(vm, length);
    return result;
}
#endif

static idem_value slice_compare(idem_vm *vm, idem_value self, idem_value other, idem_compare_op op)
{
    if (kind_of(other) != KIND_SLICE)
        return NOT_IMPLEMENTED;
    if (!IDEM_FULL)
        return idem_raise_unsupported(vm, "comparing slices");
    idem_value left = idem_tuple_new(vm, slice_parts(self), SLICE_PARTS);
    idem_value right = left ? idem_tuple_new(vm, slice_parts(other), SLICE_PARTS) : NULL;
    idem_value result = right ? idem_sequence_compare(vm, left, right, op) : NULL;
    idem_release(vm, left);
    idem_release(vm, right);
    return result;
}

static int32_t slice_hash(idem_vm *vm, idem_value self)
{
    return idem_hash_items(vm, slice_parts(self), SLICE_PARTS, 0);
}

static void slice_repr(idem_writer *out, idem_value self)
{
    const idem_slice *slice = (const idem_slice *)self;
    idem_write_format(out, "slice(%R, %R, %R)", slice->start, slice->stop, slice->step);
}

static CONSTRUCTOR(slice_construct)
{
    idem_value parts[SLICE_PARTS];
    if (!idem_bind_positional(vm, type, 1, SLICE_PARTS, args, count, keywords, parts))
        return NULL;
    if (count == 1)
        return idem_slice_new(vm, NONE, parts[0], NONE);
    return idem_slice_new(vm, parts[START], parts[STOP], parts[STEP] ? parts[STEP] : NONE);
}

static const idem_member slice_members[] = {
    FIELD(&idem_slice_type, start, idem_slice, start),
    FIELD(&idem_slice_type, stop, idem_slice, stop),
    FIELD(&idem_slice_type, step, idem_slice, step),
#if IDEM_FULL
    METHOD(&idem_slice_type, indices, slice_indices, 1, 1),
#endif
    END_OF_MEMBERS,
};

static const idem_slots slice_slots = { .repr = slice_repr, .hash = slice_hash, .compare = slice_compare };

const idem_type idem_slice_type = {
    STATIC_TYPE(slice, KIND_SLICE, idem_slice, SLICE_PARTS),
    .slots = IDEM_TINY ? &idem_no_slots : &slice_slots,
    .members = IDEM_TINY ? NULL : slice_members,
    .construct = IDEM_TINY ? NULL : slice_construct,
};
