/* The method resolution order: computing it, and searching along it.
 *
 * The collector may have emptied a dying class whose instances are still being destroyed, so the searches
 * accept a class without a dict or ancestors. */
#include "memory/heap.h"
#include "object/classes/slot.h"
#include "object/containers/dict.h"
#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/operations.h"
#include "object/text/str.h"
#include "object/text/writer.h"

const idem_type *idem_mro_at(const idem_type *type, size_t index)
{
    if (index > 0 && is_class(type)) {
        idem_value ancestors = as_class(type)->ancestors;
        return ancestors && index <= tuple_count(ancestors) ? as_type(tuple_items(ancestors)[index - 1])
                                                            : NULL;
    }
#if IDEM_FULL
    /* The one built-in type with two bases. */
    if (type == &idem_exception_group && index >= 2)
        return idem_mro_at(&idem_exception_type, index - 2);
#endif
    for (; index > 0; index--) {
        if (type == &idem_object_type)
            return NULL;
        type = type->base ? type->base : &idem_object_type;
    }
    return type;
}

idem_value idem_mro_tuple(idem_vm *vm, const idem_type *type)
{
    size_t count = 1;
    while (idem_mro_at(type, count) && carry_on_at(vm, count))
        count++;
    idem_value order = idem_tuple_new(vm, NULL, count);
    for (size_t i = 0; order && i < count; i++) {
        tuple_items(order)[i] = idem_retain(idem_mro_at(type, i));
        if (!spend(vm, 1))
            idem_replace(vm, &order, NULL);
    }
    return order;
}

bool idem_is_subtype(const idem_type *type, const idem_type *base)
{
    if (type == base || base == &idem_object_type)
        return true;
    if (!is_class(type)) {
#if IDEM_FULL
        if (type == &idem_exception_group && base == &idem_exception_type)
            return true;
#endif
        while (type && type != base)
            type = type->base;
        return type != NULL;
    }
    idem_value ancestors = as_class(type)->ancestors;
    for (size_t i = 0; ancestors && i < tuple_count(ancestors); i++) {
        if (tuple_items(ancestors)[i] == VALUE(base))
            return true;
    }
    return false;
}

bool idem_has_type(idem_value value, const idem_type *type)
{
    return idem_is_subtype(idem_type_of(value), type);
}

static idem_value find_in_builtin(const idem_type *type, idem_value name)
{
    idem_value found = idem_members_find(type->members, name);
    if (found || type == &idem_object_type || str_data(name)[0] != '_')
        return found;
#if IDEM_FULL
    if (type->flags & TYPE_GENERIC && idem_str_equal(name, idem_generic_subscript.name))
        return VALUE(&idem_generic_subscript);
#endif
    idem_value row = idem_members_find(idem_slot_rows, name);
    return row ? idem_slot_of_type(type, (const idem_member *)row) : NULL;
}

static idem_value find_from(idem_vm *vm, const idem_type *type, size_t index, idem_value name,
                            idem_value *key)
{
    enum { UNCOUNTED_ANCESTORS = 32 };
    *key = NULL;
    for (const idem_type *ancestor; (ancestor = idem_mro_at(type, index)); index++) {
        if (is_class(ancestor)) {
            /* Even after an abort, callers count on finding what `object` has. */
            if (index >= UNCOUNTED_ANCESTORS && !idem_carry_on(vm, 2))
                return find_from(vm, as_class(type)->native, 0, name, key);
            const idem_dict_entry *entry = idem_dict_find_name(vm, as_class(ancestor)->dict, name);
            if (entry) {
                *key = entry->key;
                return entry->value;
            }
        } else {
            idem_value found = find_in_builtin(ancestor, name);
            if (found)
                return found;
        }
    }
    return NULL;
}

idem_value idem_type_find(idem_vm *vm, const idem_type *type, idem_value name, idem_value *key)
{
    return find_from(vm, type, 0, name, key);
}

idem_value idem_type_find_after(idem_vm *vm, const idem_type *type, const idem_type *start, idem_value name)
{
    size_t index = 0;
    const idem_type *passed = type;
    while (passed && passed != start && carry_on_at(vm, index))
        passed = idem_mro_at(type, ++index);
    idem_value key;
    return find_from(vm, type, index + 1, name, &key);
}

idem_class *idem_next_derived_class(idem_vm *vm, const idem_type *base, const idem_class *previous)
{
    idem_value object = VALUE(previous);
    do
        object = idem_heap_search_on(vm, object);
    while (object && !(is_type(object) && idem_is_subtype(as_type(object), base)));
    return as_class(object);
}

/* idem_is_subtype cannot be stopped. A single line of descent fills a heap before it gets as long. */
enum { MAX_MERGED_ANCESTORS = 4000 };

/* C3 merges the MRO of each base and, as the last list, the bases themselves. */
typedef struct {
    idem_value bases;
    size_t list_count;
    size_t *merged; /* how many types of each list are in the result */
} merge_state;

/* The type at `offset` in what is left of a list, or NULL. */
static const idem_type *remaining(const merge_state *merge, size_t list, size_t offset)
{
    const idem_value *bases = tuple_items(merge->bases);
    size_t index = merge->merged[list] + offset, count = tuple_count(merge->bases);
    if (list < count)
        return idem_mro_at(as_type(bases[list]), index);
    return index < count ? as_type(bases[index]) : NULL;
}

/* Returns 1 if the head of a list waits for no other type. */
static int can_come_next(idem_vm *vm, const merge_state *merge, size_t list)
{
    const idem_type *head = remaining(merge, list, 0), *later;
    for (size_t other = 0; head && other < merge->list_count; other++) {
        if (!spend(vm, 1))
            return -1;
        for (size_t offset = 1; other != list && (later = remaining(merge, other, offset)); offset++) {
            if (later == head)
                return 0;
            if (!spend(vm, 1))
                return -1;
        }
    }
    return head != NULL;
}

/* When no head can come next, either all lists are used up or those that are left conflict. */
static bool check_merged(idem_vm *vm, const merge_state *merge)
{
    idem_writer out;
    idem_writer_init(&out, vm);
    for (size_t list = 0; list < merge->list_count && idem_writer_proceeds(&out); list++) {
        const idem_type *head = remaining(merge, list, 0);
        size_t first = 0;
        while (remaining(merge, first, 0) != head && idem_writer_proceeds(&out))
            first++;
        if (head && first == list)
            idem_write_format(&out, ", %N", head);
    }
    bool merged = out.size == 0 && !out.failed;
    if (!merged && !out.failed)
        idem_raise_type_error(vm, "Cannot create a consistent method resolution order (MRO) for bases%.*s",
                              (int)out.size - 1, out.data + 1);
    idem_writer_discard(&out);
    return merged;
}

static bool merge_into(idem_vm *vm, const merge_state *merge, idem_value order)
{
    size_t list = 0;
    const idem_type *waiting = NULL; /* many lists have the same head, which need be tried only once */
    while (list < merge->list_count) {
        const idem_type *head = remaining(merge, list, 0);
        int ready = !spend(vm, 1) ? -1 : head == waiting ? 0 : can_come_next(vm, merge, list);
        list++;
        waiting = ready ? NULL : head;
        if (ready == 0)
            continue;
        if (ready < 0 || !idem_list_append(vm, order, VALUE(head)))
            return false;
        if (as_list(order)->count > MAX_MERGED_ANCESTORS)
            return idem_raise_unsupported(vm, "more than 4000 ancestors");
        for (size_t other = 0; other < merge->list_count && carry_on_at(vm, other); other++)
            merge->merged[other] += remaining(merge, other, 0) == head;
        list = 0;
    }
    return check_merged(vm, merge);
}

idem_value idem_merge_ancestors(idem_vm *vm, idem_value bases)
{
    if (tuple_count(bases) == 1 || IDEM_TINY)
        return tuple_items(bases)[0] == VALUE(&idem_object_type)
                   ? idem_retain(bases)
                   : idem_mro_tuple(vm, as_type(tuple_items(bases)[0]));
    merge_state merge = { .bases = bases, .list_count = tuple_count(bases) + 1 };
    size_t size = merge.list_count * sizeof(size_t);
    merge.merged = idem_raw_new(vm, size);
    if (!merge.merged)
        return NULL;
    idem_value order = idem_move(vm, merge.merged, NULL, size) ? idem_list_new(vm, NULL, 0) : NULL;
    idem_value ancestors =
        order && merge_into(vm, &merge, order) ? idem_tuple_from_iterable(vm, order) : NULL;
    idem_release(vm, order);
    idem_raw_free(vm, merge.merged, size);
    return ancestors;
}
