/* The operations that tuple and list share.
 *
 * Python code may change a list at any comparison, repr or release, so every loop here reads the count and
 * the items afresh on each pass. */
#include "object/containers/sequence_shared.h"

/* How many references can be copied for one unit of budget, and between two looks at it. */
enum { COPIES_PER_UNIT = 8, COPIES_PER_RUN = 256 };

int idem_items_equal(idem_vm *vm, idem_value left, idem_value right)
{
    if (!spend(vm, 1))
        return -1;
    if (left == right)
        return 1;
    if (IDEM_FULL && exact_kind(left) == KIND_INT && exact_kind(right) == KIND_INT)
        return int_value(left) == int_value(right);
    if (IDEM_FULL && exact_kind(left) == KIND_STR && exact_kind(right) == KIND_STR && is_brief(left))
        return !(left->header & right->header & STR_INTERNED) && idem_str_equal(left, right);
    retain_hot(left);
    retain_hot(right);
    int equal = idem_obj_equal(vm, left, right);
    release_hot(vm, left);
    release_hot(vm, right);
    return equal;
}

bool idem_bind_positional(idem_vm *vm, const idem_type *type, unsigned least, unsigned most,
                          const idem_value *args, size_t count, idem_value keywords, idem_value *bound)
{
    const idem_signature signature = { .required = (uint8_t)least, .total = (uint8_t)most };
    return idem_bind_arguments(vm, type->name, &signature, args, count,
                               type->flags & TYPE_CLASS ? NULL : keywords, bound);
}

CONSTRUCTOR(idem_construct_empty)
{
    return idem_object_new(vm, type, 0);
}

bool idem_copy_references(idem_vm *vm, idem_value *to, const idem_value *from, size_t count, int32_t step)
{
    size_t done = 0;
    for (int32_t at = 0; done < count;) {
        size_t run = count - done < COPIES_PER_RUN ? count - done : COPIES_PER_RUN;
        if (run >= COPIES_PER_UNIT && !spend(vm, (int32_t)(run / COPIES_PER_UNIT))) {
            idem_release_all(vm, to, done);
            return false;
        }
        for (; run; run--, at += step)
            to[done++] = retain_inline(from[at]);
    }
    return true;
}

bool idem_fill_references(idem_vm *vm, idem_value *to, const idem_value *from, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!carry_on_at(vm, i))
            return idem_give_up(vm);
        to[i] = retain_hot(from[i]);
    }
    return true;
}

bool idem_reverse_values(idem_vm *vm, idem_value *values, size_t count)
{
    for (size_t low = 0; low + 1 < count; low++) {
        if (!carry_on_at(vm, low))
            return false;
        idem_value value = values[low];
        values[low] = values[--count];
        values[count] = value;
    }
    return true;
}

idem_value *idem_sequence_items(idem_value sequence, size_t *count)
{
    if (kind_of(sequence) != KIND_TUPLE && kind_of(sequence) != KIND_LIST)
        return NULL;
    *count = container_count(sequence);
    /* An empty list may have no block, and NULL would say that it is no list. */
    return sequence_items(*count ? sequence : EMPTY_TUPLE);
}

/* A tuple or list with room for `count` items, which looks empty to the collector while it is being filled.
 */
static idem_value new_unfilled(idem_vm *vm, idem_kind kind, size_t count)
{
    if (kind != KIND_TUPLE)
        return idem_list_new(vm, NULL, count);
    if (!count)
        return EMPTY_TUPLE;
    idem_tuple *tuple = idem_heap_new(vm, KIND_TUPLE, sizeof *tuple + array_size(count, sizeof(idem_value)));
    if (tuple)
        tuple->count = 0;
    return VALUE(tuple);
}

/* Takes such a sequence, whose first `filled` items are set. Returns it if those are all, and else frees it.
 */
static idem_value finish_filling(idem_vm *vm, idem_value sequence, size_t filled, size_t count)
{
    if (count)
        ((idem_tuple *)sequence)->count = (uint32_t)count;
    if (filled == count)
        return sequence;
    memset(sequence_items(sequence) + filled, 0, (count - filled) * sizeof(idem_value));
    idem_release(vm, sequence);
    return NULL;
}

idem_value idem_sequence_select(idem_vm *vm, idem_kind kind, idem_value sequence, const idem_span *span)
{
    idem_value result = new_unfilled(vm, kind, span->count);
    if (!result || !span->count)
        return result;
    bool copied = idem_copy_references(vm, sequence_items(result), sequence_items(sequence) + span->start,
                                       span->count, span->step);
    return finish_filling(vm, result, copied ? span->count : 0, span->count);
}

/* The items of `first`, followed by as many of `second` as make `total`. If that is NULL, the
 * result repeats itself. */
static idem_value join(idem_vm *vm, idem_value first, idem_value second, size_t total)
{
    idem_value result = new_unfilled(vm, kind_of(first), total);
    if (!result || !total)
        return result;
    idem_value *items = sequence_items(result);
    size_t first_count = container_count(first), filled = 0;
    if (idem_copy_references(vm, items, sequence_items(first), first_count, 1)) {
        bool copied = idem_copy_references(vm, items + first_count, second ? sequence_items(second) : items,
                                           total - first_count, 1);
        filled = copied ? total : first_count;
    }
    return finish_filling(vm, result, filled, total);
}

idem_value idem_sequence_get_item(idem_vm *vm, idem_value self, idem_value key)
{
    idem_kind kind = kind_of(self);
    idem_span span;
    int is_slice = idem_resolve_subscript(vm, key, &((idem_tuple *)self)->count,
                                          kind == KIND_TUPLE ? "tuple" : "list", &span);
    if (is_slice < 0)
        return NULL;
    if (!is_slice)
        return retain_hot(sequence_items(self)[span.start]);
    if (exact_kind(self) == KIND_TUPLE && span.step == 1 && span.count == tuple_count(self))
        return idem_retain(self);
    return idem_sequence_select(vm, kind, self, &span);
}

static idem_value concatenate(idem_vm *vm, idem_value left, idem_value right)
{
    size_t left_count = container_count(left), right_count = container_count(right);
    if (!right_count && exact_kind(left) == KIND_TUPLE)
        return idem_retain(left);
    if (!left_count && exact_kind(right) == KIND_TUPLE)
        return idem_retain(right);
    return join(vm, left, right, left_count + right_count);
}

static idem_value repeat(idem_vm *vm, idem_value sequence, idem_value factor)
{
    int64_t times;
    if (!idem_has_index(vm, factor))
        return NOT_IMPLEMENTED;
    if (!idem_to_int64(vm, factor, &times))
        return NULL;
    if (times == 1 && exact_kind(sequence) == KIND_TUPLE)
        return idem_retain(sequence);
    size_t count = container_count(sequence);
    size_t total = times < 0 ? 0 : array_size(count, times > INT32_MAX ? INT32_MAX : (size_t)times);
    return join(vm, sequence, NULL, total);
}

idem_value idem_sequence_binary(idem_vm *vm, idem_kind kind, idem_value left, idem_value right,
                                idem_binary_op op)
{
    if (op == BINARY_ADD && kind_of(left) == kind_of(right))
        return concatenate(vm, left, right);
    if (op == BINARY_MULTIPLY)
        return kind_of(left) == kind ? repeat(vm, left, right) : repeat(vm, right, left);
    return NOT_IMPLEMENTED;
}

idem_value idem_sequence_compare(idem_vm *vm, idem_value self, idem_value other, idem_compare_op op)
{
    if (kind_of(other) != kind_of(self))
        return NOT_IMPLEMENTED;
    bool is_equality = op == COMPARE_EQ || op == COMPARE_NE;
    if (is_equality && kind_of(self) == KIND_LIST && container_count(self) != container_count(other))
        return bool_value(op == COMPARE_NE);

    int equal = 1;
    for (uint32_t i = 0; i < container_count(self) && i < container_count(other); i += (uint32_t)equal) {
        if (equal) {
            /* A difference comes round again, so that the index is checked against the new counts. */
            equal = idem_items_equal(vm, sequence_items(self)[i], sequence_items(other)[i]);
            if (equal < 0)
                return NULL;
            continue;
        }
        if (is_equality)
            return bool_value(op == COMPARE_NE);
        idem_value left = retain_hot(sequence_items(self)[i]), right = retain_hot(sequence_items(other)[i]);
        idem_value result = idem_obj_compare(vm, left, right, op);
        release_hot(vm, left);
        release_hot(vm, right);
        return result;
    }
    return idem_order_result((int)container_count(self) - (int)container_count(other), op);
}

int idem_sequence_find(idem_vm *vm, idem_value sequence, idem_value item, uint32_t *start, uint32_t stop)
{
    for (uint32_t i = *start; i < stop && i < container_count(sequence); i++) {
        int equal = idem_items_equal(vm, sequence_items(sequence)[i], item);
        if (equal) {
            *start = i;
            return equal;
        }
    }
    return 0;
}

int idem_sequence_contains(idem_vm *vm, idem_value self, idem_value item)
{
    uint32_t index = 0;
    return idem_sequence_find(vm, self, item, &index, UINT32_MAX);
}

NATIVE(idem_sequence_index)
{
    int32_t bounds[2] = { 0, INT32_MAX };
    for (size_t i = 0; i < 2 && args[2 + i]; i++) {
        if (IDEM_FULL && !idem_has_index(vm, args[2 + i]))
            return idem_raise_type_error(vm, "slice indices must be integers or have an __index__ method");
        if (!idem_to_clamped(vm, args[2 + i], &bounds[i]))
            return NULL;
        if (bounds[i] < 0 && (bounds[i] += (int32_t)container_count(args[0])) < 0)
            bounds[i] = 0;
    }
    uint32_t index = (uint32_t)bounds[0];
    int found = idem_sequence_find(vm, args[0], args[1], &index, (uint32_t)bounds[1]);
    if (found)
        return found < 0 ? NULL : idem_int_new(vm, (int32_t)index);
    const idem_type *type = layout_type_of(args[0]);
    return idem_raise_value_error(vm, "%N.index(x): x not in %N", type, type);
}

NATIVE(idem_sequence_count)
{
    int32_t matches = 0;
    for (uint32_t index = 0;; index++, matches++) {
        int found = idem_sequence_find(vm, args[0], args[1], &index, UINT32_MAX);
        if (found <= 0)
            return found < 0 ? NULL : idem_int_new(vm, matches);
    }
}

static void write_items(idem_writer *out, idem_value sequence)
{
    for (uint32_t i = 0; i < container_count(sequence) && !out->failed; i++) {
        idem_value item = idem_retain(sequence_items(sequence)[i]);
        if (i)
            idem_write_text(out, ", ");
        idem_write_repr(out, item);
        idem_release(out->vm, item);
    }
}

void idem_write_listed(idem_writer *out, idem_value iterable, const char *open, const char *close,
                       const char *nested)
{
    idem_vm *vm = out->vm;
    idem_repr_guard guard;
    if (!idem_repr_enter(vm, &guard, iterable)) {
        idem_write_format(out, nested, iterable);
        return;
    }
    bool is_sequence = kind_of(iterable) == KIND_TUPLE || kind_of(iterable) == KIND_LIST;
    idem_value items = is_sequence ? idem_retain(iterable) : idem_list_from_iterable(vm, iterable);
    if (items) {
        idem_write_format(out, open, iterable);
        write_items(out, items);
        if (idem_writer_proceeds(out))
            idem_write_text(out, close);
        idem_release(vm, items);
    } else {
        out->failed = true;
    }
    idem_repr_leave(vm, &guard);
}

void idem_sequence_repr(idem_writer *out, idem_value self)
{
    if (kind_of(self) == KIND_LIST)
        idem_write_listed(out, self, "[", "]", "[...]");
    else
        idem_write_listed(out, self, "(", tuple_count(self) == 1 ? ",)" : ")", "(...)");
}

ptrdiff_t idem_container_length(idem_vm *vm UNUSED, idem_value self)
{
    return (ptrdiff_t)container_count(self);
}

void idem_sequence_traverse(idem_vm *vm, idem_value self, idem_visitor visit)
{
    for (uint32_t i = 0; i < container_count(self); i++)
        visit(vm, &sequence_items(self)[i]);
}
