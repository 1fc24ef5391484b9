/* range. Its bounds are exact ints of any size, and its length is worked out when it is wanted, so that
 * making one costs a single allocation. Bounds of 32 bits take short cuts. */
#include "object/containers/iterator.h"

typedef struct {
    idem_typed typed;
    idem_value start, stop, step;
} range_object;

static const range_object *as_range(idem_value range)
{
    return (const range_object *)range;
}

/* Takes `left`, and passes a NULL operand on, so that a formula needs only one check. */
static idem_value apply_taking_left(idem_vm *vm, idem_value left, idem_binary_op op, idem_value right)
{
    idem_value result = left && right ? idem_int_binary(vm, left, right, op) : NULL;
    idem_release(vm, left);
    return result;
}

/* Makes a range, or an iterator that is laid out as one. Takes the ints, and fails if one is NULL. */
static HOT_INLINE idem_value new_from_bounds(idem_vm *vm, const idem_type *type, idem_value start,
                                             idem_value stop, idem_value step)
{
    range_object *range = start && stop && step ? heap_new_small(vm, type->kind, sizeof(range_object)) : NULL;
    if (!range) {
        idem_release(vm, start);
        idem_release(vm, stop);
        idem_release(vm, step);
        return NULL;
    }
    range->typed.type = type;
    range->start = start;
    range->stop = stop;
    range->step = step;
    return VALUE(range);
}

static HOT_INLINE bool is_narrow(const range_object *range)
{
    return kind_of(range->start) == KIND_INT && kind_of(range->stop) == KIND_INT &&
           kind_of(range->step) == KIND_INT;
}

static HOT_INLINE uint32_t narrow_length(const range_object *range)
{
    int32_t start = int_value(range->start), stop = int_value(range->stop), step = int_value(range->step);
    if (step > 0)
        return start < stop ? ((uint32_t)stop - (uint32_t)start - 1) / (uint32_t)step + 1 : 0;
    return start > stop ? ((uint32_t)start - (uint32_t)stop - 1) / -(uint32_t)step + 1 : 0;
}

/* Whether an int comes before the stop, in the direction of the step. False too if it is stopped. */
static bool is_before_stop(idem_vm *vm, const range_object *range, idem_value number)
{
    return idem_int_order(vm, range->stop, number) == idem_int_sign(range->step);
}

static idem_value exact_length(idem_vm *vm, const range_object *range)
{
    if (!is_before_stop(vm, range, range->start))
        return vm->exception ? NULL : SMALL_INT(0);
    /* Flooring the negated distance rounds the quotient up. */
    idem_value distance = idem_int_binary(vm, range->start, range->stop, BINARY_SUBTRACT);
    return apply_taking_left(vm, apply_taking_left(vm, distance, BINARY_FLOOR_DIVIDE, range->step),
                             BINARY_MULTIPLY, SMALL_INT(-1));
}

/* The value at any index, inside the range or not. */
static idem_value value_at(idem_vm *vm, const range_object *range, idem_value index)
{
    return apply_taking_left(vm, idem_int_binary(vm, index, range->step, BINARY_MULTIPLY), BINARY_ADD,
                             range->start);
}

static idem_value narrow_iterator_next(idem_vm *vm, idem_value self)
{
    idem_range_iterator *iterator = (idem_range_iterator *)self;
    idem_value item = iterator->remaining ? idem_int_new(vm, iterator->next) : NULL;
    if (item) {
        iterator->remaining--;
        iterator->next = (int32_t)((uint32_t)iterator->next + (uint32_t)iterator->step);
    }
    return item;
}

/* A wide iterator is laid out as a range whose start moves. */
static idem_value wide_iterator_next(idem_vm *vm, idem_value self)
{
    range_object *rest = (range_object *)self;
    idem_value item = rest->start;
    idem_value next =
        is_before_stop(vm, rest, item) ? idem_int_binary(vm, item, rest->step, BINARY_ADD) : NULL;
    if (!next)
        return NULL;
    rest->start = next;
    return item;
}

#if IDEM_FULL
static NATIVE(iterator_length_hint)
{
    if (kind_of(args[0]) == KIND_RANGE_ITERATOR)
        return idem_int_from_i64(vm, ((idem_range_iterator *)args[0])->remaining);
    return exact_length(vm, as_range(args[0]));
}
#endif

const idem_type idem_range_iterator_type = {
    STATIC_TYPE(range_iterator, KIND_RANGE_ITERATOR, idem_range_iterator, 0),
    ITERATOR(&idem_range_iterator_type, narrow_iterator_next, iterator_length_hint),
};

static const idem_type wide_iterator_type = {
    STATIC_TYPE(longrange_iterator, KIND_OTHER, range_object, 3),
    ITERATOR(&wide_iterator_type, wide_iterator_next, iterator_length_hint),
};

static idem_value range_iter(idem_vm *vm, idem_value self)
{
    const range_object *range = as_range(self);
    if (IDEM_TINY && !is_narrow(range))
        return idem_raise_unsupported(vm, "ranges beyond 32 bits");
    if (!is_narrow(range))
        return new_from_bounds(vm, &wide_iterator_type, idem_retain(range->start), idem_retain(range->stop),
                               idem_retain(range->step));
    idem_range_iterator *iterator = heap_new_small(vm, KIND_RANGE_ITERATOR, sizeof(idem_range_iterator));
    if (iterator) {
        iterator->typed.type = &idem_range_iterator_type;
        iterator->next = int_value(range->start);
        iterator->step = int_value(range->step);
        iterator->remaining = narrow_length(range);
    }
    return VALUE(iterator);
}

static ptrdiff_t range_length(idem_vm *vm, idem_value self)
{
    if (IDEM_FULL && is_narrow(as_range(self)) && narrow_length(as_range(self)) <= INT32_MAX)
        return (ptrdiff_t)narrow_length(as_range(self));
    idem_value length = exact_length(vm, as_range(self));
    int32_t result;
    bool fits = length && idem_to_int32(vm, length, &result);
    idem_release(vm, length);
    return fits ? result : -1;
}

static idem_value select_item(idem_vm *vm, const range_object *range, idem_value key, idem_value length)
{
    if (!idem_has_index(vm, key)) {
        idem_raise_bad_subscript(vm, key, "range");
        return NULL;
    }
    idem_value index = idem_to_index(vm, key);
    if (index && idem_int_sign(index) < 0)
        index = apply_taking_left(vm, index, BINARY_ADD, length);
    if (!index)
        return NULL;
    idem_value item = idem_int_sign(index) >= 0 && idem_int_order(vm, index, length) < 0
                          ? value_at(vm, range, index)
                      : vm->exception ? NULL
                                      : idem_raise(vm, &idem_index_error, "range object index out of range");
    idem_release(vm, index);
    return item;
}

static idem_value select_slice(idem_vm *vm, const range_object *range UNUSED, idem_value slice UNUSED,
                               idem_value length UNUSED)
{
#if !IDEM_FULL
    return idem_raise_unsupported(vm, "slicing a range");
#else
    idem_value indices = idem_slice_indices(vm, slice, length);
    if (!indices)
        return NULL;
    const idem_value *parts = tuple_items(indices);
    idem_value start = value_at(vm, range, parts[0]), stop = start ? value_at(vm, range, parts[1]) : NULL;
    idem_value step = stop ? idem_int_binary(vm, range->step, parts[2], BINARY_MULTIPLY) : NULL;
    idem_release(vm, indices);
    return new_from_bounds(vm, &idem_range_type, start, stop, step);
#endif
}

static idem_value range_get_item(idem_vm *vm, idem_value self, idem_value key)
{
    idem_value length = exact_length(vm, as_range(self));
    if (!length)
        return NULL;
    idem_value result = kind_of(key) == KIND_SLICE ? select_slice(vm, as_range(self), key, length)
                                                   : select_item(vm, as_range(self), key, length);
    idem_release(vm, length);
    return result;
}

/* Divides an int's distance from the start by the step: `op` picks the quotient or the remainder. */
static idem_value divide_offset(idem_vm *vm, const range_object *range, idem_value number, idem_binary_op op)
{
    return apply_taking_left(vm, idem_int_binary(vm, number, range->start, BINARY_SUBTRACT), op, range->step);
}

/* Anything but an exact int may equal any value, so it is compared with each in turn. */
typedef struct {
    idem_value wanted;
    bool counts_all;
    int32_t tally; /* of the matches if counts_all; else of the values before the first match */
} range_search;

static int match_value(idem_vm *vm, void *context, idem_value value)
{
    range_search *search = context;
    int equal = idem_items_equal(vm, value, search->wanted);
    if (!IDEM_FULL || equal < 0 || (equal && !search->counts_all))
        return equal;
    if (equal == search->counts_all && search->tally < INT32_MAX)
        search->tally++;
    return WALK_ON;
}

static int range_contains(idem_vm *vm, idem_value self, idem_value item)
{
    const range_object *range = as_range(self);
    if (!is_exact_int(item))
        return idem_for_each(vm, self, match_value, &(range_search){ .wanted = item });
    if (idem_int_order(vm, range->start, item) == idem_int_sign(range->step) || vm->exception ||
        !is_before_stop(vm, range, item))
        return vm->exception ? -1 : 0;
    if (range->step == SMALL_INT(1))
        return 1;
    idem_value remainder = divide_offset(vm, range, item, BINARY_MODULO);
    int contains = remainder ? remainder == SMALL_INT(0) : -1;
    idem_release(vm, remainder);
    return contains;
}

#if IDEM_FULL
enum { SEARCH_INDEX, SEARCH_COUNT };

static NATIVE(range_index_or_count)
{
    range_search search = { .wanted = args[1], .counts_all = variant == SEARCH_COUNT };
    bool is_number = is_exact_int(args[1]);
    int found =
        is_number ? range_contains(vm, args[0], args[1]) : idem_for_each(vm, args[0], match_value, &search);
    if (found < 0)
        return NULL;
    if (!found && variant == SEARCH_INDEX) {
        const char *what = is_number ? "range" : "sequence";
        return idem_raise_value_error(vm, "%s.index(x): x not in %s", what, what);
    }
    if (is_number && variant == SEARCH_INDEX)
        return divide_offset(vm, as_range(args[0]), args[1], BINARY_FLOOR_DIVIDE);
    return idem_int_new(vm, is_number ? found : search.tally);
}
#endif

/* What decides equality: the length, which is new; the start if there is an item; the step if two. */
static bool describe(idem_vm *vm, idem_value self, idem_value parts[3])
{
    parts[0] = exact_length(vm, as_range(self));
    parts[1] = parts[0] == SMALL_INT(0) ? NONE : as_range(self)->start;
    parts[2] = parts[0] == SMALL_INT(0) || parts[0] == SMALL_INT(1) ? NONE : as_range(self)->step;
    return parts[0] != NULL;
}

static idem_value range_compare(idem_vm *vm, idem_value self, idem_value other, idem_compare_op op)
{
    if (kind_of(other) != KIND_RANGE || (op != COMPARE_EQ && op != COMPARE_NE))
        return NOT_IMPLEMENTED;
    if (!IDEM_FULL)
        return idem_raise_unsupported(vm, "comparing or hashing ranges");
    idem_value left[3], right[3] = { NULL };
    int equal = describe(vm, self, left) && describe(vm, other, right) ? 1 : -1;
    for (size_t i = 0; i < 3 && equal > 0; i++)
        equal = idem_items_equal(vm, left[i], right[i]);
    idem_release(vm, left[0]);
    idem_release(vm, right[0]);
    return equal < 0 ? NULL : idem_order_result(!equal, op);
}

static int32_t range_hash(idem_vm *vm, idem_value self)
{
    if (!IDEM_FULL) {
        idem_raise_unsupported(vm, "comparing or hashing ranges");
        return -1;
    }
    idem_value parts[3];
    int32_t hash = describe(vm, self, parts) ? idem_hash_as_tuple(vm, parts, 3) : -1;
    idem_release(vm, parts[0]);
    return hash;
}

static void range_repr(idem_writer *out, idem_value self)
{
    const range_object *range = as_range(self);
    idem_write_format(out, range->step == SMALL_INT(1) ? "range(%R, %R)" : "range(%R, %R, %R)", range->start,
                      range->stop, range->step);
}

/* The length may be too large for len(). */
static NATIVE(range_bool)
{
    bool has_items = is_before_stop(vm, as_range(args[0]), as_range(args[0])->start);
    return vm->exception ? NULL : bool_value(has_items);
}

static NATIVE(range_reversed)
{
    const range_object *range = as_range(args[0]);
    idem_value last = apply_taking_left(vm, exact_length(vm, range), BINARY_SUBTRACT, SMALL_INT(1));
    idem_value start = last ? value_at(vm, range, last) : NULL;
    idem_value stop = start ? value_at(vm, range, SMALL_INT(-1)) : NULL;
    idem_value step = stop ? idem_int_binary(vm, SMALL_INT(0), range->step, BINARY_SUBTRACT) : NULL;
    idem_value backward = new_from_bounds(vm, &idem_range_type, start, stop, step);
    idem_value iterator = backward ? range_iter(vm, backward) : NULL;
    idem_release(vm, backward);
    idem_release(vm, last);
    return iterator;
}

static HOT_INLINE idem_value read_bound(idem_vm *vm, idem_value value)
{
    return IDEM_FULL && exact_kind(value) == KIND_INT ? retain_inline(value) : idem_to_index(vm, value);
}

static CONSTRUCTOR(range_construct)
{
    idem_value unused[3];
    if ((count < 1 || count > 3 || keywords) &&
        !idem_bind_positional(vm, type, 1, 3, args, count, keywords, unused))
        return NULL;
    idem_value start = count == 1 ? SMALL_INT(0) : read_bound(vm, args[0]);
    idem_value stop = start ? read_bound(vm, args[count > 1]) : NULL;
    idem_value step = stop && count == 3 ? read_bound(vm, args[2]) : SMALL_INT(1);
    if (step == SMALL_INT(0))
        step = idem_raise_value_error(vm, "range() arg 3 must not be zero");
    return new_from_bounds(vm, &idem_range_type, start, stop, step);
}

static const idem_member range_members[] = {
#if !IDEM_TINY
    FIELD(&idem_range_type, start, range_object, start),
    FIELD(&idem_range_type, stop, range_object, stop),
    FIELD(&idem_range_type, step, range_object, step),
#endif
    METHOD(&idem_range_type, __reversed__, range_reversed, 0, 0),
    METHOD(&idem_range_type, __bool__, range_bool, 0, 0),
#if IDEM_FULL
    METHOD(&idem_range_type, index, range_index_or_count, 1, 1, .variant = SEARCH_INDEX),
    METHOD(&idem_range_type, count, range_index_or_count, 1, 1, .variant = SEARCH_COUNT),
#endif
    END_OF_MEMBERS,
};

static const idem_slots range_slots = {
    .repr = range_repr,
    .hash = range_hash,
    .compare = range_compare,
    .length = range_length,
    .get_item = IDEM_TINY ? NULL : range_get_item,
    .contains = IDEM_TINY ? NULL : range_contains,
    .iter = range_iter,
};

const idem_type idem_range_type = {
    STATIC_TYPE(range, KIND_RANGE, range_object, 3),
    .flags = TYPE_SEQUENCE,
    .slots = &range_slots,
    .members = range_members,
    .construct = range_construct,
};
