/* The keys, values and items of a dict, and the iterators over them. A view holds nothing but its dict. */
#include "object/containers/dict_table.h"
#include "object/containers/iterator.h"
#include "object/containers/set_table.h"

typedef struct {
    idem_typed typed;
    idem_value dict;
} dict_view;

typedef struct {
    idem_typed typed;
    idem_value dict;   /* NULL once exhausted */
    uint32_t position; /* of the next entry; going backward, one past it */
    uint32_t expected_count;
    uint32_t remaining;
    uint8_t part;
    bool backward;
} dict_iterator;

/* By idem_dict_part. The backward iterators, which only the full profile has, follow the others. */
static const idem_type view_types[DICT_PARTS], iterator_types[IDEM_FULL ? 2 * DICT_PARTS : DICT_PARTS];

static idem_value dict_of(idem_value view)
{
    return ((const dict_view *)view)->dict;
}

static const idem_dict_entry *advance(idem_vm *vm, dict_iterator *iterator, const idem_dict *dict)
{
    for (size_t skipped = 0;; skipped++) {
        bool backward = IDEM_FULL && iterator->backward;
        uint32_t position = iterator->position - backward;
        if (position >= dict->used)
            return NULL;
        iterator->position = position + !backward;
        if (dict->entries[position].key)
            return &dict->entries[position];
        if (!carry_on_at(vm, skipped))
            return NULL;
    }
}

static idem_value iterator_next(idem_vm *vm, idem_value self)
{
    dict_iterator *iterator = (dict_iterator *)self;
    const idem_dict *dict = as_dict(iterator->dict);
    if (!dict)
        return NULL;
    if (dict->count != iterator->expected_count) {
        iterator->expected_count = UINT32_MAX; /* so that it fails from now on */
        return idem_raise(vm, &idem_runtime_error, "dictionary changed size during iteration");
    }
    const idem_dict_entry *entry = advance(vm, iterator, dict);
    if (!entry && !idem_unless_aborted(vm))
        return NULL;
    if (!entry || !iterator->remaining) {
        idem_replace(vm, &iterator->dict, NULL);
        return entry ? idem_raise(vm, &idem_runtime_error, "dictionary keys changed during iteration") : NULL;
    }
    iterator->remaining--;
    if (iterator->part == DICT_ITEMS)
        return idem_tuple_pair(vm, retain_hot(entry->key), retain_hot(entry->value));
    return retain_hot(iterator->part == DICT_KEYS ? entry->key : entry->value);
}

#if IDEM_FULL
static NATIVE(length_hint)
{
    const dict_iterator *iterator = (const dict_iterator *)args[0];
    bool is_live = iterator->dict && dict_count(iterator->dict) == iterator->expected_count;
    return idem_int_new(vm, is_live ? (int32_t)iterator->remaining : 0);
}
#endif

#define DICT_ITERATOR_TYPE(name, index) \
    [index] = { STATIC_TYPE(name, KIND_OTHER, dict_iterator, 1), \
                ITERATOR(&iterator_types[index], iterator_next, length_hint) }

static const idem_type iterator_types[] = {
    DICT_ITERATOR_TYPE(dict_keyiterator, DICT_KEYS),
    DICT_ITERATOR_TYPE(dict_valueiterator, DICT_VALUES),
    DICT_ITERATOR_TYPE(dict_itemiterator, DICT_ITEMS),
#if IDEM_FULL
    DICT_ITERATOR_TYPE(dict_reversekeyiterator, DICT_PARTS + DICT_KEYS),
    DICT_ITERATOR_TYPE(dict_reversevalueiterator, DICT_PARTS + DICT_VALUES),
    DICT_ITERATOR_TYPE(dict_reverseitemiterator, DICT_PARTS + DICT_ITEMS),
#endif
};

static idem_value iterator_new(idem_vm *vm, idem_value dict_or_view, bool backward)
{
    bool is_view = kind_of(dict_or_view) != KIND_DICT;
    idem_value dict = is_view ? dict_of(dict_or_view) : dict_or_view;
    ptrdiff_t part = is_view ? ((const idem_typed *)dict_or_view)->type - view_types : DICT_KEYS;
    dict_iterator *iterator =
        idem_iterator_new(vm, &iterator_types[backward ? DICT_PARTS + part : part], dict);
    if (iterator) {
        iterator->position = backward ? as_dict(dict)->used : 0;
        iterator->expected_count = iterator->remaining = as_dict(dict)->count;
        iterator->part = (uint8_t)part;
        iterator->backward = backward;
    }
    return VALUE(iterator);
}

idem_value idem_dict_iter(idem_vm *vm, idem_value self)
{
    return iterator_new(vm, self, false);
}

NATIVE(idem_dict_reversed)
{
    return IDEM_FULL ? iterator_new(vm, args[0], true) : idem_raise_unsupported(vm, "reversing a dict");
}

NATIVE(idem_dict_view)
{
    return idem_iterator_new(vm, &view_types[variant], args[0]);
}

static ptrdiff_t view_length(idem_vm *vm UNUSED, idem_value self)
{
    return (ptrdiff_t)dict_count(dict_of(self));
}

static void view_repr(idem_writer *out, idem_value self)
{
    idem_write_listed(out, self, "%T([", "])", "...");
}

/* Of keys and items; values are found by iterating. */
static int view_contains(idem_vm *vm, idem_value self, idem_value item)
{
    idem_value value;
    if (has_layout(self, &view_types[DICT_KEYS]))
        return idem_dict_get(vm, dict_of(self), item, &value);
    if (kind_of(item) != KIND_TUPLE || tuple_count(item) != 2)
        return 0;
    int found = idem_dict_get(vm, dict_of(self), tuple_items(item)[0], &value);
    return found > 0 ? idem_items_equal(vm, value, tuple_items(item)[1]) : found;
}

static bool is_set_like_view(idem_value value)
{
    return has_layout(value, &view_types[DICT_KEYS]) || has_layout(value, &view_types[DICT_ITEMS]);
}

static int find_outsider(idem_vm *vm, void *container, idem_value item)
{
    int contains = idem_obj_contains(vm, container, item);
    return contains < 0 ? WALK_FAILED : !contains;
}

static idem_value view_compare(idem_vm *vm, idem_value self, idem_value other, idem_compare_op op)
{
    if (!is_any_set(other) && !is_set_like_view(other))
        return NOT_IMPLEMENTED;
    if (!IDEM_FULL)
        return idem_raise_unsupported(vm, "dict views as sets");
    ptrdiff_t other_length = idem_obj_length(vm, other);
    if (other_length < 0)
        return NULL;
    int holds = sizes_allow(dict_count(dict_of(self)), (size_t)other_length, op);
    if (holds) {
        int outsider = asks_for_superset(op) ? idem_for_each(vm, other, find_outsider, self)
                                             : idem_for_each(vm, self, find_outsider, other);
        if (outsider < 0)
            return NULL;
        holds = !outsider;
    }
    return bool_value(holds != (op == COMPARE_NE));
}

#if IDEM_FULL
typedef struct {
    idem_value view;
    bool wants_members; /* or else the items that the view lacks */
    idem_value result;  /* the set that gets the wanted items; NULL to stop at the first */
} sieve;

static int sift_item(idem_vm *vm, void *context, idem_value item)
{
    const sieve *state = context;
    int contains = view_contains(vm, state->view, item);
    if (contains != state->wants_members)
        return contains < 0 ? WALK_FAILED : WALK_ON;
    if (!state->result)
        return WALK_STOP;
    return idem_set_add(vm, state->result, item) ? WALK_ON : WALK_FAILED;
}

static int sift(idem_vm *vm, idem_value items, idem_value view, bool wants_members, idem_value result)
{
    return idem_for_each(vm, items, sift_item, &(sieve){ view, wants_members, result });
}

/* Only the shared items are hashed, so the other values of an items view need not be hashable. */
static idem_value intersect(idem_vm *vm, idem_value left, idem_value right)
{
    bool walks_left = !is_set_like_view(left) ||
                      (is_set_like_view(right) && view_length(vm, right) > view_length(vm, left));
    idem_value view = walks_left ? right : left, other = walks_left ? left : right;
    if (exact_kind(other) == KIND_SET && dict_count(dict_of(view)) <= container_count(other))
        return idem_set_combine(vm, other, view, BINARY_AND);
    idem_value set = idem_set_new(vm, &idem_set_type, NULL);
    if (set && sift(vm, other, view, true, set) == WALK_FAILED)
        idem_replace(vm, &set, NULL);
    return set;
}

/* Likewise, only the items that differ are hashed. */
static idem_value differing_items(idem_vm *vm, idem_value left, idem_value right)
{
    idem_value set = idem_set_new(vm, &idem_set_type, NULL);
    if (set && (sift(vm, right, left, false, set) == WALK_FAILED ||
                sift(vm, left, right, false, set) == WALK_FAILED))
        idem_replace(vm, &set, NULL);
    return set;
}

static NATIVE(view_is_disjoint)
{
    int shared = sift(vm, args[1], args[0], true, NULL);
    return shared < 0 ? NULL : bool_value(!shared);
}
#endif

static idem_value view_binary(idem_vm *vm, idem_value left UNUSED, idem_value right UNUSED, idem_binary_op op)
{
    if (!is_set_operator(op))
        return NOT_IMPLEMENTED;
#if !IDEM_FULL
    return idem_raise_unsupported(vm, "dict views as sets");
#else
    if (op == BINARY_AND)
        return intersect(vm, left, right);
    if (op == BINARY_XOR && has_layout(left, &view_types[DICT_ITEMS]) &&
        has_layout(right, &view_types[DICT_ITEMS]))
        return differing_items(vm, left, right);
    idem_value set =
        idem_set_new(vm, &idem_set_type, has_layout(left, &view_types[DICT_KEYS]) ? dict_of(left) : left);
    if (set && !idem_set_combine_in_place(vm, set, right, op))
        idem_replace(vm, &set, NULL);
    return set;
#endif
}

#if IDEM_FULL
static NATIVE(view_mapping)
{
    return idem_mapping_proxy_new(vm, dict_of(args[0]));
}

static const idem_member keys_members[] = {
    METHOD(&view_types[DICT_KEYS], __reversed__, idem_dict_reversed, 0, 0),
    METHOD(&view_types[DICT_KEYS], isdisjoint, view_is_disjoint, 1, 1),
    PROPERTY(&view_types[DICT_KEYS], mapping, view_mapping, 0),
    END_OF_MEMBERS,
};

static const idem_member values_members[] = {
    METHOD(&view_types[DICT_VALUES], __reversed__, idem_dict_reversed, 0, 0),
    PROPERTY(&view_types[DICT_VALUES], mapping, view_mapping, 0),
    END_OF_MEMBERS,
};

static const idem_member items_members[] = {
    METHOD(&view_types[DICT_ITEMS], __reversed__, idem_dict_reversed, 0, 0),
    METHOD(&view_types[DICT_ITEMS], isdisjoint, view_is_disjoint, 1, 1),
    PROPERTY(&view_types[DICT_ITEMS], mapping, view_mapping, 0),
    END_OF_MEMBERS,
};
#define VIEW_MEMBERS(table) table
#else
#define VIEW_MEMBERS(table) NULL
#endif

static const idem_slots values_slots = { .repr = view_repr, .length = view_length, .iter = idem_dict_iter };

static const idem_slots set_like_slots = {
    .repr = view_repr,
    .compare = view_compare,
    .binary = view_binary,
    .length = view_length,
    .contains = view_contains,
    .iter = idem_dict_iter,
};

static const idem_type view_types[] = {
    [DICT_KEYS] = { STATIC_TYPE(dict_keys, KIND_OTHER, dict_view, 1), .flags = TYPE_UNHASHABLE,
                    .slots = &set_like_slots, .members = VIEW_MEMBERS(keys_members) },
    [DICT_VALUES] = { STATIC_TYPE(dict_values, KIND_OTHER, dict_view, 1), .slots = &values_slots,
                      .members = VIEW_MEMBERS(values_members) },
    [DICT_ITEMS] = { STATIC_TYPE(dict_items, KIND_OTHER, dict_view, 1), .flags = TYPE_UNHASHABLE,
                     .slots = &set_like_slots, .members = VIEW_MEMBERS(items_members) },
};
