/* list.
 *
 * Invariant: the first `count` items are owned whenever Python code can run. So an item that leaves the list
 * is released only once the list is whole again. */
#include "object/containers/iterator.h"

/* Room for a quarter more makes appending amortised O(1) and wastes little of a small heap. */
static size_t slack_for(size_t count)
{
    return count / 4 + 3;
}

/* A list always keeps this much spare room, rather than give it back. */
enum { KEPT_SLACK = 8 };

/* Returns false, raising nothing, if there is no room. Cannot fail if the capacity falls. */
static bool set_capacity(idem_vm *vm, idem_list *list, size_t capacity)
{
    capacity += capacity % 2; /* a granule holds two items */
    size_t size = array_size(capacity, sizeof(idem_value));
    idem_value *items = idem_raw_try_resize(vm, list->items, list->capacity * sizeof(idem_value), size);
    if (!items)
        return false;
    list->head.header &= ~(uint32_t)LIST_UNTOUCHED;
    list->items = items;
    list->capacity = (uint32_t)capacity;
    return true;
}

/* Makes room for `extra` more items, settling for less slack when memory is short. */
static NOINLINE bool reserve(idem_vm *vm, idem_list *list, size_t extra)
{
    size_t needed = list->count + extra;
    if (needed <= list->capacity)
        return true;
    size_t slack = extra > 1 && extra > list->count ? 0 : slack_for(needed);
    for (; !set_capacity(vm, list, needed + slack); slack /= 4)
        if (!slack)
            return refuse_memory(vm);
    return true;
}

static HOT_INLINE void shrink_if_sparse(idem_vm *vm, idem_list *list)
{
    if (list->capacity / 2 > list->count + KEPT_SLACK)
        set_capacity(vm, list, list->count + slack_for(list->count));
}

/* Pays for moving the items from `start` on. */
static HOT_INLINE bool spend_on_tail(idem_vm *vm, const idem_list *list, size_t start)
{
    return spend(vm, (int32_t)((list->count - start) / 32));
}

idem_value idem_list_new(idem_vm *vm, const idem_value *items, size_t count)
{
    idem_list *list = heap_new_small(vm, KIND_LIST, sizeof(idem_list));
    if (!list)
        return NULL;
    list->count = list->capacity = 0;
    list->items = NULL;
    if (count && !set_capacity(vm, list, count)) {
        idem_release(vm, list);
        return refuse_memory(vm);
    }
    if (items && !idem_copy_references(vm, list->items, items, count, 1)) {
        idem_release(vm, list);
        return NULL;
    }
    list->count = items ? (uint32_t)count : 0;
    return VALUE(list);
}

bool idem_list_append(idem_vm *vm, idem_value self, idem_value item)
{
    idem_list *list = as_list(self);
    if (list->count == list->capacity && !reserve(vm, list, 1))
        return false;
    list->items[list->count++] = retain_hot(item);
    return true;
}

bool idem_list_append_taken(idem_vm *vm, idem_value list, idem_value item)
{
    if (!item)
        return false;
    bool appended = idem_list_append(vm, list, item);
    release_hot(vm, item);
    return appended;
}

static int append_item(idem_vm *vm, void *list, idem_value item)
{
    return idem_list_append(vm, list, item) ? WALK_ON : WALK_FAILED;
}

/* How many items the iterable will give, if that is known without running Python code; else 0. */
static ptrdiff_t known_length(idem_vm *vm, idem_value iterable)
{
    unsigned kind = exact_kind(iterable);
    if (kind == KIND_RANGE)
        return idem_obj_length(vm, iterable);
    return kind >= KIND_TUPLE && kind <= KIND_FROZENSET ? (ptrdiff_t)container_count(iterable) : 0;
}

bool idem_list_extend(idem_vm *vm, idem_value self, idem_value iterable)
{
    idem_list *list = as_list(self);
    ptrdiff_t count = iterable == self ? (ptrdiff_t)list->count : known_length(vm, iterable);
    if (count < 0 || !reserve(vm, list, (size_t)count))
        return false;
    if (iterable != self && !is_exact_sequence(iterable))
        return idem_for_each(vm, iterable, append_item, self) == WALK_ON;
    if (count &&
        !idem_copy_references(vm, list->items + list->count, sequence_items(iterable), (size_t)count, 1))
        return false;
    list->count += (uint32_t)count;
    return true;
}

idem_value idem_list_from_iterable(idem_vm *vm, idem_value iterable)
{
    idem_value list = idem_list_new(vm, NULL, 0);
    if (list && !idem_list_extend(vm, list, iterable)) {
        idem_release(vm, list);
        return NULL;
    }
    return list;
}

static void list_destroy(idem_vm *vm, idem_value self)
{
    idem_raw_free(vm, as_list(self)->items, as_list(self)->capacity * sizeof(idem_value));
}

void idem_list_clear(idem_vm *vm, idem_value self)
{
    idem_list *list = as_list(self), old = *list;
    list->count = list->capacity = 0;
    list->items = NULL;
    idem_release_all(vm, old.items, old.count);
    list_destroy(vm, VALUE(&old));
}

/* Returns the reference that the list held. */
static HOT_INLINE idem_value take_item(idem_vm *vm, idem_list *list, size_t index)
{
    if (!spend_on_tail(vm, list, index))
        return NULL;
    idem_value *slot = &list->items[index], *last = &list->items[list->count - 1], item = *slot;
    if (slot != last && (slot = shift_by_one(vm, slot, slot + 1, (size_t)(last - slot))) != last) {
        *slot = item;
        idem_give_up(vm);
        return NULL;
    }
    list->count--;
    shrink_if_sparse(vm, list);
    return item;
}

static NOINLINE bool delete_item(idem_vm *vm, idem_list *list, size_t index)
{
    idem_value item = take_item(vm, list, index);
    idem_release(vm, item);
    return item != NULL;
}

/* Brings the items of a stepped span to the end of the list, and keeps the others in order. */
static bool move_to_end(idem_vm *vm, idem_list *list, const idem_span *span)
{
    size_t step = span->step < 0 ? 0 - (uint32_t)span->step : (uint32_t)span->step, left = span->count;
    size_t next = (size_t)span->start - (span->step < 0 ? (left - 1) * step : 0);
    for (size_t i = next, kept = next; span->count && i < list->count; i++) {
        idem_value item = list->items[i];
        if (!idem_carry_on(vm, 1))
            return idem_give_up(vm);
        if (left && i == next) {
            left--;
            next += step;
        } else {
            list->items[i] = list->items[kept];
            list->items[kept++] = item;
        }
    }
    return true;
}

/* Overwrites a stepped span. Something else keeps its old items alive. */
static bool overwrite(idem_vm *vm, idem_list *list, const idem_span *span, const idem_value *items)
{
    for (int32_t i = 0; i < (int32_t)span->count; i++) {
        if (!idem_carry_on(vm, 1))
            return idem_give_up(vm);
        idem_replace(vm, &list->items[span->start + i * span->step], idem_retain(items[i]));
    }
    return true;
}

/* Puts `count` items, for which there is room, in place of `removed` others that something else keeps alive.
 * An abort in the middle of a long one leaves None in their place, or further along. */
static bool splice(idem_vm *vm, idem_list *list, size_t start, size_t removed, const idem_value *items,
                   size_t count)
{
    idem_value *first = list->items + start;
    size_t tail = list->count - start - removed;
    for (size_t i = 0; i < removed || i < count; i++) {
        if (!carry_on_at(vm, i))
            return idem_give_up(vm);
        if (i < removed)
            idem_replace(vm, &first[i], NONE);
        else
            list->items[list->count++] = NONE;
    }
    if (count != removed && idem_shift_references(vm, first + count, first + removed, tail) !=
                                first + (count > removed ? removed : count + tail))
        return idem_give_up(vm);
    list->count = (uint32_t)(start + count + tail);
    for (size_t i = 0; i < count; i++) {
        if (!carry_on_at(vm, i))
            return idem_give_up(vm);
        first[i] = retain_hot(items[i]);
    }
    return true;
}

/* Puts the items of a tuple or another list in place of the span, or deletes the span if that is NULL. */
static bool replace_span(idem_vm *vm, idem_list *list, const idem_span *span, idem_value source)
{
    uint32_t count = source ? container_count(source) : 0;
    if (!IDEM_FULL && span->step != 1)
        return idem_raise_unsupported(vm, "changing a stepped slice of a list");
    if (source && span->step != 1 && count != span->count)
        return idem_raise_value_error(vm,
                                      "attempt to assign sequence of size %d to extended slice of size %d",
                                      (int)count, (int)span->count);
    if (!count && span->count == list->count) {
        idem_list_clear(vm, VALUE(list));
        return true;
    }
    if (!spend_on_tail(vm, list, 0) || (count > span->count && !reserve(vm, list, count - span->count)))
        return false;
    /* This keeps the old items alive, so that releasing them below runs no Python code. */
    idem_value removed = idem_sequence_select(vm, KIND_TUPLE, VALUE(list), span);
    if (!removed)
        return false;
    const idem_value *items = source ? sequence_items(source) : NULL;
    bool done = !IDEM_FULL || span->step == 1
                    ? splice(vm, list, (size_t)span->start, span->count, items, count)
                : source ? overwrite(vm, list, span, items)
                         : move_to_end(vm, list, span) &&
                               splice(vm, list, list->count - span->count, span->count, NULL, 0);
    shrink_if_sparse(vm, list);
    idem_release(vm, removed);
    return done;
}

static bool list_set_item(idem_vm *vm, idem_value self, idem_value key, idem_value value)
{
    idem_list *list = as_list(self);
    idem_span span;
    /* The source is read first, because reading it may change the list's length. */
    if (value && kind_of(key) == KIND_SLICE && (value == self || !is_exact_sequence(value))) {
        if (IDEM_FULL && !idem_obj_is_iterable(vm, value))
            return idem_raise_type_error(vm, "must assign iterable to extended slice");
        idem_value items = idem_list_from_iterable(vm, value);
        bool assigned = items && list_set_item(vm, self, key, items);
        idem_release(vm, items);
        return assigned;
    }
    int is_slice = idem_resolve_subscript(vm, key, &list->count, "list assignment", &span);
    if (is_slice)
        return is_slice > 0 && replace_span(vm, list, &span, value);
    if (!value)
        return delete_item(vm, list, (size_t)span.start);
    idem_replace(vm, &list->items[span.start], idem_retain(value));
    return true;
}

static idem_value list_binary(idem_vm *vm, idem_value left, idem_value right, idem_binary_op op)
{
    if (op == BINARY_IN_PLACE + BINARY_ADD)
        return idem_list_extend(vm, left, right) ? idem_retain(left) : NULL;
    if (op != BINARY_IN_PLACE + BINARY_MULTIPLY)
        return idem_sequence_binary(vm, KIND_LIST, left, right, op);
    idem_value product = idem_sequence_binary(vm, KIND_LIST, left, right, BINARY_MULTIPLY);
    if (!product || product == NOT_IMPLEMENTED)
        return product;
    idem_list_swap(left, product);
    idem_release(vm, product);
    return idem_retain(left);
}

void idem_list_swap(idem_value left, idem_value right)
{
    idem_list first = *as_list(left), second = *as_list(right);
    first.head = *right;
    second.head = *left;
    *as_list(left) = second;
    *as_list(right) = first;
}

static bool list_init(idem_vm *vm, idem_value self, const idem_value *args, size_t count, idem_value keywords)
{
    idem_value iterable;
    if (!idem_bind_positional(vm, &idem_list_type, 0, 1, args, count, keywords, &iterable))
        return false;
    idem_list_clear(vm, self);
    return !iterable || idem_list_extend(vm, self, iterable);
}

static NATIVE(list_append)
{
    return none_if(idem_list_append(vm, args[0], args[1]));
}

static NATIVE(list_extend)
{
    return none_if(idem_list_extend(vm, args[0], args[1]));
}

/* Reads a position, counting a negative one from the end. The result may be out of range either way. */
static HOT_INLINE bool read_position(idem_vm *vm, const idem_list *list, idem_value value, int32_t *position)
{
    if (IDEM_FULL && kind_of(value) == KIND_INT)
        *position = int_value(value);
    else if (!idem_to_clamped(vm, value, position))
        return false;
    if (*position < 0)
        *position += (int32_t)list->count;
    return true;
}

static NATIVE(list_insert)
{
    idem_list *list = as_list(args[0]);
    int32_t position;
    if (!read_position(vm, list, args[1], &position))
        return NULL;
    size_t index = position < 0 ? 0 : (uint32_t)position > list->count ? list->count : (size_t)position;
    if (!spend_on_tail(vm, list, index) || !reserve(vm, list, 1))
        return NULL;
    idem_value *slot = &list->items[index];
    idem_value *gap = shift_by_one(vm, slot + 1, slot, list->count++ - index);
    *gap = retain_hot(args[2]);
    return none_if(gap == slot || idem_give_up(vm));
}

static NATIVE(list_pop)
{
    idem_list *list = as_list(args[0]);
    int32_t position = (int32_t)list->count - 1;
    if (args[1] && !read_position(vm, list, args[1], &position))
        return NULL;
    if ((uint32_t)position >= list->count)
        return idem_raise(vm, &idem_index_error,
                          list->count ? "pop index out of range" : "pop from empty list");
    return take_item(vm, list, (size_t)position);
}

static NATIVE(list_remove)
{
    uint32_t index = 0;
    int found = idem_sequence_find(vm, args[0], args[1], &index, UINT32_MAX);
    if (!found)
        return idem_raise_value_error(vm, "list.remove(x): x not in list");
    return none_if(found > 0 &&
                   (index >= container_count(args[0]) || delete_item(vm, as_list(args[0]), index)));
}

static NATIVE(list_clear)
{
    idem_list_clear(vm, args[0]);
    return NONE;
}

#if !IDEM_TINY
static NATIVE(list_copy)
{
    const idem_span everything = { .step = 1, .count = container_count(args[0]) };
    return idem_sequence_select(vm, KIND_LIST, args[0], &everything);
}

static NATIVE(list_reverse)
{
    idem_list *list = as_list(args[0]);
    return none_if(idem_reverse_values(vm, list->items, list->count) || idem_give_up(vm));
}

static NATIVE(list_size_of)
{
    return idem_int_new(vm, (int32_t)(sizeof(idem_list) + as_list(args[0])->capacity * sizeof(idem_value)));
}
#endif

static const idem_member list_members[] = {
    METHOD(&idem_list_type, append, list_append, 1, 1),
    METHOD(&idem_list_type, pop, list_pop, 0, 1),
    METHOD(&idem_list_type, extend, list_extend, 1, 1),
    METHOD(&idem_list_type, insert, list_insert, 2, 2),
    METHOD(&idem_list_type, remove, list_remove, 1, 1),
    METHOD(&idem_list_type, index, idem_sequence_index, 1, 3),
    METHOD(&idem_list_type, clear, list_clear, 0, 0),
    KEYWORD_METHOD(&idem_list_type, sort, idem_list_sort_method, "* key reverse", 0, 2),
#if IDEM_FULL
    METHOD(&idem_list_type, __reversed__, idem_list_reversed, 0, 0),
#endif
#if !IDEM_TINY
    METHOD(&idem_list_type, count, idem_sequence_count, 1, 1),
    METHOD(&idem_list_type, copy, list_copy, 0, 0),
    METHOD(&idem_list_type, reverse, list_reverse, 0, 0),
    METHOD(&idem_list_type, __sizeof__, list_size_of, 0, 0),
#endif
    END_OF_MEMBERS,
};

static const idem_slots list_slots = {
    .traverse = idem_sequence_traverse,
    .destroy = list_destroy,
    .init = list_init,
    .repr = idem_sequence_repr,
    .compare = idem_sequence_compare,
    .binary = list_binary,
    .length = idem_container_length,
    .get_item = idem_sequence_get_item,
    .set_item = list_set_item,
    .contains = idem_sequence_contains,
    .iter = idem_sequence_iter,
};

const idem_type idem_list_type = {
    STATIC_TYPE(list, KIND_LIST, idem_list, 0),
    .flags = TYPE_SUBCLASSABLE | TYPE_SEQUENCE | TYPE_GENERIC | TYPE_UNHASHABLE | TYPE_IN_PLACE,
    .slots = &list_slots,
    .members = list_members,
    .construct = idem_construct_empty,
};
