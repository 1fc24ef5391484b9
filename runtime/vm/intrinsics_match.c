/* The intrinsics of the match statement: each takes a subject apart for one kind of pattern.
 *
 * The helpers fill a list of parts, and return 1 for a match, 0 for none, or -1 with the exception set. */
#include "vm/intrinsics.h"

#if IDEM_FULL

#include "object/containers/dict.h"
#include "object/containers/sequence.h"
#include "object/containers/set.h"
#include "object/exceptions/exception.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/str.h"

static bool is_sequence(idem_value subject)
{
    idem_kind kind = kind_of(subject);
    return (idem_type_of(subject)->flags & TYPE_SEQUENCE) && kind != KIND_STR && kind != KIND_BYTES &&
           kind != KIND_BYTEARRAY;
}

/* Takes part, which may be NULL. */
static int add_part(idem_vm *vm, idem_value parts, idem_value part)
{
    return idem_list_append_taken(vm, parts, part) ? 1 : -1;
}

/* Reads only the items around the star, so the sequence may be huge. If the star captures, the sequence must
 * be a list that no script can reach. */
static int split_at_star(idem_vm *vm, idem_value parts, idem_value sequence, ptrdiff_t length, int32_t count,
                         int32_t star, bool captures)
{
    int outcome = length >= count - 1;
    for (int32_t i = 0; i < count && outcome > 0; i++) {
        idem_value part = NONE;
        if (i != star)
            part = idem_obj_item_at(vm, sequence, i < star ? i : length - count + i);
        else if (captures)
            part = idem_list_new(vm, as_list(sequence)->items + star, (size_t)(length - count + 1));
        outcome = add_part(vm, parts, part);
    }
    return outcome;
}

static int match_sequence(idem_vm *vm, idem_value parts, const idem_value *args, bool has_star)
{
    idem_value subject = args[0];
    int32_t count = int_value(args[1]);
    if (!is_sequence(subject))
        return 0;
    ptrdiff_t length = idem_obj_length(vm, subject);
    if (length < 0)
        return -1;
    if (!has_star)
        return length != count ? 0 : idem_list_extend(vm, parts, subject) ? 1 : -1;
    if (args[3] == FALSE_VALUE || length < count - 1)
        return split_at_star(vm, parts, subject, length, count, int_value(args[2]), false);

    idem_value items = idem_list_from_iterable(vm, subject);
    if (!items)
        return -1;
    int outcome = split_at_star(vm, parts, items, as_list(items)->count, count, int_value(args[2]), true);
    idem_release(vm, items);
    return outcome;
}

/* Adds a key or attribute name to the set of those seen, and returns whether it was there already. */
static int was_seen(idem_vm *vm, idem_value seen, idem_value key)
{
    int found = idem_set_contains(vm, seen, key);
    return found != 0 || idem_set_add(vm, seen, key) ? found : -1;
}

/* Goes through get(), so that __missing__ is not called. `seen` doubles as a default that no mapping holds.
 */
static int match_key(idem_vm *vm, idem_value parts, idem_value seen, idem_value mapping, idem_value key)
{
    int repeated = was_seen(vm, seen, key);
    if (repeated > 0)
        idem_raise_value_error(vm, "mapping pattern checks duplicate key (%R)", key);
    if (repeated)
        return -1;
    idem_value value = idem_obj_call_method(vm, mapping, NAME(get), (idem_value[]){ key, seen }, 2);
    if (value != seen)
        return add_part(vm, parts, value);
    idem_release(vm, value);
    return 0;
}

static idem_value other_items(idem_vm *vm, idem_value mapping, const idem_value *keys, size_t count)
{
    idem_value rest = idem_dict_new(vm, 0);
    bool succeeded = rest && idem_dict_update(vm, rest, mapping);
    for (size_t i = 0; i < count && succeeded; i++)
        succeeded = idem_dict_delete(vm, rest, keys[i]) >= 0;
    if (!succeeded)
        idem_replace(vm, &rest, NULL);
    return rest;
}

static int match_mapping(idem_vm *vm, idem_value parts, idem_value seen, const idem_value *args, size_t count)
{
    if (!(idem_type_of(args[0])->flags & TYPE_MAPPING))
        return 0;
    ptrdiff_t length = count > 1 ? idem_obj_length(vm, args[0]) : 0;
    int outcome = length < 0 ? -1 : (size_t)length >= count - 1;
    for (size_t i = 1; i < count && outcome > 0; i++)
        outcome = match_key(vm, parts, seen, args[0], args[i]);
    return outcome;
}

static int match_attribute(idem_vm *vm, idem_value parts, idem_value seen, const idem_value *args,
                           idem_value name)
{
    if (exact_kind(name) != KIND_STR) {
        idem_raise_type_error(vm, "__match_args__ elements must be strings (got %T)", name);
        return -1;
    }
    int repeated = was_seen(vm, seen, name);
    if (repeated > 0)
        idem_raise_type_error(vm, "%N() got multiple sub-patterns for attribute %R", args[1], name);
    if (repeated)
        return -1;
    idem_value value;
    int found = idem_obj_find_attr(vm, args[0], name, &value);
    return found > 0 ? add_part(vm, parts, value) : found;
}

/* Whether the one positional subpattern of the class is matched against the subject itself, as in int(x). */
static bool matches_itself(const idem_type *type)
{
    static const idem_type *const types[] = { &idem_int_type,      &idem_float_type,     &idem_str_type,
                                              &idem_bytes_type,    &idem_bytearray_type, &idem_tuple_type,
                                              &idem_list_type,     &idem_dict_type,      &idem_set_type,
                                              &idem_frozenset_type };
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (idem_is_subtype(type, types[i]))
            return true;
    }
    return false;
}

/* `names` is the class's __match_args__, or NULL. */
static int match_positional(idem_vm *vm, idem_value parts, idem_value seen, const idem_value *args,
                            idem_value names)
{
    if (names && exact_kind(names) != KIND_TUPLE) {
        idem_raise_type_error(vm, "%N.__match_args__ must be a tuple (got %T)", args[1], names);
        return -1;
    }
    size_t given = (size_t)int_value(args[2]);
    size_t allowed = names ? tuple_count(names) : matches_itself((const idem_type *)args[1]);
    if (given > allowed) {
        idem_raise_type_error(vm, "%N() accepts %z positional sub-pattern%s (%z given)", args[1], allowed,
                              allowed == 1 ? "" : "s", given);
        return -1;
    }
    if (!names)
        return add_part(vm, parts, idem_retain(args[0]));
    int outcome = 1;
    for (size_t i = 0; i < given && outcome > 0; i++)
        outcome = match_attribute(vm, parts, seen, args, tuple_items(names)[i]);
    return outcome;
}

static int match_class(idem_vm *vm, idem_value parts, idem_value seen, const idem_value *args, size_t count)
{
    if (kind_of(args[1]) != KIND_TYPE) {
        idem_raise_type_error(vm, "called match pattern must be a class");
        return -1;
    }
    int outcome = idem_obj_is_instance(vm, args[0], args[1]);
    if (outcome > 0 && int_value(args[2]) > 0) {
        idem_value names = NULL;
        outcome = idem_obj_find_attr(vm, args[1], NAME(__match_args__), &names);
        if (outcome >= 0)
            outcome = match_positional(vm, parts, seen, args, names);
        idem_release(vm, names);
    }
    for (size_t i = 3; i < count && outcome > 0; i++)
        outcome = match_attribute(vm, parts, seen, args, args[i]);
    return outcome;
}

static int match_by_names(idem_vm *vm, idem_value parts, unsigned which, const idem_value *args, size_t count)
{
    idem_value seen = idem_set_new(vm, &idem_set_type, NULL);
    if (!seen)
        return -1;
    int outcome =
        (which == INTRINSIC_MATCH_CLASS ? match_class : match_mapping)(vm, parts, seen, args, count);
    idem_release(vm, seen);
    if (outcome > 0 && which == INTRINSIC_MATCH_MAPPING_AND_REST)
        return add_part(vm, parts, other_items(vm, args[0], args + 1, count - 1));
    return outcome;
}

idem_value idem_match_intrinsic(idem_vm *vm, unsigned which, const idem_value *args, size_t count)
{
    bool is_plain_sequence = exact_kind(args[0]) == KIND_TUPLE || exact_kind(args[0]) == KIND_LIST;
    if (which == INTRINSIC_MATCH_SEQUENCE && count == 2 && is_plain_sequence)
        return idem_obj_length(vm, args[0]) == int_value(args[1]) ? idem_retain(args[0]) : NONE;

    idem_value parts = idem_list_new(vm, NULL, 0);
    if (!parts)
        return NULL;
    int outcome = which == INTRINSIC_MATCH_SEQUENCE ? match_sequence(vm, parts, args, count > 2)
                                                    : match_by_names(vm, parts, which, args, count);
    if (outcome > 0)
        return parts;
    idem_release(vm, parts);
    return outcome == 0 ? NONE : NULL;
}

#endif
