/* The dict type: its operators and methods. The storage is in dict_table.c. */
#include "object/classes/cache.h"
#include "object/containers/dict_table.h"
#include "object/containers/iterator.h"

static idem_value raise_key_error(idem_vm *vm, idem_value key)
{
    return idem_raise_with(vm, &idem_key_error, key);
}

/* Whether the value is a dict whose entries can be read directly: no subclass has changed its iteration. */
static bool iterates_as_dict(idem_vm *vm, idem_value value)
{
    return exact_kind(value) == KIND_DICT ||
           (kind_of(value) == KIND_DICT && idem_find_special(vm, value, NAME(__iter__)) ==
                                               idem_type_lookup(vm, &idem_dict_type, NAME(__iter__)));
}

typedef struct {
    idem_value dict;
    idem_value operand; /* the mapping that is read, or the value for every key */
    size_t pairs_seen;
} dict_filler;

static int store_mapped_key(idem_vm *vm, void *context, idem_value key)
{
    const dict_filler *filler = context;
    bool stored = idem_dict_set_taken(vm, filler->dict, key, idem_obj_get_item(vm, filler->operand, key));
    return stored ? WALK_ON : WALK_FAILED;
}

static int store_pair(idem_vm *vm, void *context, idem_value item)
{
    dict_filler *filler = context;
    idem_value pair = !IDEM_FULL || idem_obj_is_iterable(vm, item)
                          ? idem_tuple_from_iterable(vm, item)
                          : idem_raise_type_error(vm, "object is not iterable");
    if (!pair)
        return WALK_FAILED;
    bool stored = false;
    if (tuple_count(pair) == 2)
        stored = idem_dict_set(vm, filler->dict, tuple_items(pair)[0], tuple_items(pair)[1]);
    else
        idem_raise_value_error(vm, "dictionary update sequence element #%z has length %z; 2 is required",
                               filler->pairs_seen, tuple_count(pair));
    filler->pairs_seen++;
    idem_release(vm, pair);
    return stored ? WALK_ON : WALK_FAILED;
}

bool idem_dict_update(idem_vm *vm, idem_value dict, idem_value source)
{
    if (iterates_as_dict(vm, source))
        return idem_dict_merge(vm, dict, source);
    if (IDEM_TINY)
        return idem_raise_unsupported(vm, "updating a dict from another type");
    dict_filler filler = { .dict = dict, .operand = source };
    idem_value keys;
    int is_mapping = idem_obj_find_attr(vm, source, NAME(keys), &keys);
    if (is_mapping <= 0)
        return !is_mapping && idem_for_each(vm, source, store_pair, &filler) == WALK_ON;
    idem_replace(vm, &keys, idem_obj_call0(vm, keys));
    /* The keys are listed first, because reading an item may reorder the mapping. */
    if (keys)
        idem_replace(vm, &keys, idem_list_from_iterable(vm, keys));
    bool updated = keys && idem_for_each(vm, keys, store_mapped_key, &filler) == WALK_ON;
    idem_release(vm, keys);
    return updated;
}

idem_value idem_dict_copy(idem_vm *vm, idem_value dict)
{
    idem_value copy = idem_dict_new(vm, 0);
    if (copy && !idem_dict_merge(vm, copy, dict))
        idem_replace(vm, &copy, NULL);
    return copy;
}

/* dict(...) and dict.update(...); `name` is for the TypeError. */
static bool update_from_arguments(idem_vm *vm, idem_value self, const idem_value *args, size_t count,
                                  idem_value keywords, idem_value name)
{
    if (count > 1)
        return idem_raise_type_error(vm, "%S expected at most 1 argument, got %z", name, count);
    if (count && !idem_dict_update(vm, self, args[0]))
        return false;
    for (size_t i = 0; keywords && i < tuple_count(keywords); i++)
        if (!spend(vm, 2) || !idem_dict_set(vm, self, tuple_items(keywords)[i], args[count + i]))
            return false;
    return true;
}

static bool dict_init(idem_vm *vm, idem_value self, const idem_value *args, size_t count, idem_value keywords)
{
    return update_from_arguments(vm, self, args, count, keywords, NAME(dict));
}

static void dict_traverse(idem_vm *vm, idem_value self, idem_visitor visit)
{
    idem_dict *dict = as_dict(self);
    for (uint32_t i = 0; i < dict->used; i++) {
        visit(vm, &dict->entries[i].key);
        visit(vm, &dict->entries[i].value);
    }
}

static void dict_destroy(idem_vm *vm, idem_value self)
{
    idem_raw_free(vm, as_dict(self)->entries, idem_dict_table_size(as_dict(self)));
}

static void dict_repr(idem_writer *out, idem_value self)
{
    idem_vm *vm = out->vm;
    idem_repr_guard guard;
    if (!idem_repr_enter(vm, &guard, self)) {
        idem_write_text(out, "{...}");
        return;
    }
    idem_write_byte(out, '{');
    const char *separator = "";
    size_t position = 0;
    for (const idem_dict_entry *entry; !out->failed && (entry = idem_dict_next(vm, self, &position));) {
        idem_value key = idem_retain(entry->key), value = idem_retain(entry->value);
        idem_write_text(out, separator);
        idem_write_repr(out, key);
        idem_write_text(out, ": ");
        idem_write_repr(out, value);
        idem_release(vm, key);
        idem_release(vm, value);
        separator = ", ";
    }
    idem_writer_proceeds(out); /* an abort may have ended the walk */
    idem_write_byte(out, '}');
    idem_repr_leave(vm, &guard);
}

static idem_value dict_compare(idem_vm *vm, idem_value self, idem_value other, idem_compare_op op)
{
    if (kind_of(other) != KIND_DICT || (op != COMPARE_EQ && op != COMPARE_NE))
        return NOT_IMPLEMENTED;
    int equal = dict_count(self) == dict_count(other);
    size_t position = 0;
    for (const idem_dict_entry *entry; equal > 0 && (entry = idem_dict_next(vm, self, &position));) {
        idem_value key = idem_retain(entry->key), value = idem_retain(entry->value);
        int32_t found =
            idem_dict_search(vm, as_dict(other), key, idem_dict_entry_hash(vm, as_dict(self), entry));
        if (found >= 0)
            equal = idem_items_equal(vm, value, as_dict(other)->entries[found].value);
        else
            equal = found == KEY_ABSENT ? 0 : -1;
        idem_release(vm, key);
        idem_release(vm, value);
    }
    return equal < 0 || !idem_unless_aborted(vm) ? NULL : idem_order_result(!equal, op);
}

static idem_value dict_binary(idem_vm *vm, idem_value left, idem_value right, idem_binary_op op)
{
    idem_value result;
    if (op == BINARY_IN_PLACE + BINARY_OR)
        result = idem_retain(left);
    else if (op == BINARY_OR && kind_of(left) == kind_of(right))
        result = idem_dict_copy(vm, left);
    else
        return NOT_IMPLEMENTED;
    if (result && !idem_dict_update(vm, result, right))
        idem_replace(vm, &result, NULL);
    return result;
}

static idem_value dict_get_item(idem_vm *vm, idem_value self, idem_value key)
{
    idem_value value;
    int found = idem_dict_get(vm, self, key, &value);
    if (found)
        return found < 0 ? NULL : retain_hot(value);
    idem_value missing =
        has_flag(self, FLAG_SUBCLASSED) ? idem_find_special(vm, self, NAME(__missing__)) : NULL;
    return missing ? idem_call_special(vm, missing, self, &key, 1) : raise_key_error(vm, key);
}

static bool dict_set_item(idem_vm *vm, idem_value self, idem_value key, idem_value value)
{
    if (value)
        return idem_dict_set(vm, self, key, value);
    int found = idem_dict_delete(vm, self, key);
    if (!found)
        raise_key_error(vm, key);
    return found > 0;
}

static int dict_contains(idem_vm *vm, idem_value self, idem_value key)
{
    idem_value value;
    return idem_dict_get(vm, self, key, &value);
}

static NATIVE(dict_get)
{
    idem_value value = args[2] ? args[2] : NONE;
    return idem_dict_get(vm, args[0], args[1], &value) < 0 ? NULL : retain_hot(value);
}

static NATIVE(dict_pop)
{
    idem_dict *dict = as_dict(args[0]);
    int32_t position =
        dict->count ? idem_dict_search(vm, dict, args[1], hash_dict_key(vm, args[1])) : KEY_ABSENT;
    if (position == SEARCH_FAILED)
        return NULL;
    if (position == KEY_ABSENT)
        return args[2] ? idem_retain(args[2]) : raise_key_error(vm, args[1]);
    idem_dict_entry taken = idem_dict_take(vm, dict, (size_t)position);
    release_hot(vm, taken.key);
    return taken.value;
}

static VARIADIC(dict_update)
{
    return none_if(update_from_arguments(vm, args[0], args + 1, count - 1, keywords, NAME(update)));
}

static NATIVE(dict_clear)
{
    idem_dict_clear(vm, args[0]);
    return NONE;
}

#if !IDEM_TINY
static NATIVE(dict_set_default)
{
    idem_dict *dict = as_dict(args[0]);
    idem_value value = args[2] ? args[2] : NONE;
    int32_t hash = hash_dict_key(vm, args[1]), position = idem_dict_search(vm, dict, args[1], hash);
    if (position >= 0)
        return retain_hot(dict->entries[position].value);
    return position == KEY_ABSENT && idem_dict_append(vm, dict, args[1], hash, value) ? idem_retain(value)
                                                                                      : NULL;
}

static NATIVE(dict_pop_item)
{
    if (!dict_count(args[0]))
        return idem_raise(vm, &idem_key_error, "popitem(): dictionary is empty");
    /* The pair comes first, so that running out of memory loses no entry. */
    idem_value pair = idem_tuple_new(vm, NULL, 2);
    if (pair) {
        idem_dict_entry taken = idem_dict_take_last(vm, as_dict(args[0]));
        tuple_items(pair)[0] = taken.key;
        tuple_items(pair)[1] = taken.value;
        if (!taken.key)
            idem_replace(vm, &pair, NULL);
    }
    return pair;
}

static NATIVE(dict_copy)
{
    return idem_dict_copy(vm, args[0]);
}

static int store_key(idem_vm *vm, void *context, idem_value key)
{
    const dict_filler *filler = context;
    return idem_obj_set_item(vm, filler->dict, key, filler->operand) ? WALK_ON : WALK_FAILED;
}

static NATIVE(dict_from_keys)
{
    dict_filler filler = { .dict = idem_obj_call0(vm, args[0]), .operand = args[2] ? args[2] : NONE };
    if (filler.dict && idem_for_each(vm, args[1], store_key, &filler) == WALK_FAILED)
        idem_replace(vm, &filler.dict, NULL);
    return filler.dict;
}

static NATIVE(dict_size_of)
{
    return idem_int_new(vm, (int32_t)(sizeof(idem_dict) + idem_dict_table_size(as_dict(args[0]))));
}
#endif

static const idem_member dict_members[] = {
    METHOD(&idem_dict_type, get, dict_get, 1, 2),
    METHOD(&idem_dict_type, items, idem_dict_view, 0, 0, .variant = DICT_ITEMS),
    METHOD(&idem_dict_type, keys, idem_dict_view, 0, 0, .variant = DICT_KEYS),
    METHOD(&idem_dict_type, values, idem_dict_view, 0, 0, .variant = DICT_VALUES),
    METHOD(&idem_dict_type, pop, dict_pop, 1, 2),
    VARIADIC_METHOD(&idem_dict_type, update, dict_update, 0, VARIADIC_TAKES_KEYWORDS),
    METHOD(&idem_dict_type, clear, dict_clear, 0, 0),
    METHOD(&idem_dict_type, __reversed__, idem_dict_reversed, 0, 0),
#if !IDEM_TINY
    METHOD(&idem_dict_type, setdefault, dict_set_default, 1, 2),
    METHOD(&idem_dict_type, popitem, dict_pop_item, 0, 0),
    METHOD(&idem_dict_type, copy, dict_copy, 0, 0),
    CLASS_METHOD(&idem_dict_type, fromkeys, dict_from_keys, 1, 2),
    METHOD(&idem_dict_type, __sizeof__, dict_size_of, 0, 0),
#endif
    END_OF_MEMBERS,
};

static const idem_slots dict_slots = {
    .traverse = dict_traverse,
    .destroy = dict_destroy,
    .init = dict_init,
    .repr = dict_repr,
    .compare = dict_compare,
    .binary = IDEM_TINY ? NULL : dict_binary,
    .length = idem_container_length,
    .get_item = dict_get_item,
    .set_item = dict_set_item,
    .contains = dict_contains,
    .iter = idem_dict_iter,
};

const idem_type idem_dict_type = {
    STATIC_TYPE(dict, KIND_DICT, idem_dict, 0),
    .flags = TYPE_SUBCLASSABLE | TYPE_MAPPING | TYPE_GENERIC | TYPE_UNHASHABLE | TYPE_IN_PLACE,
    .slots = &dict_slots,
    .members = dict_members,
    .construct = idem_construct_empty,
};
