/* Exception groups and the except* clause. A group's exceptions are a tuple that is fixed when it is made. */
#include "object/class.h"
#include "object/exception_internal.h"
#include "object/int.h"
#include "object/operations.h"
#include "object/sequence.h"
#include "object/set.h"
#include "object/str.h"

#if IDEM_FULL

idem_value idem_exception_group_items(idem_value value)
{
    if (!idem_has_type(value, &idem_base_exception_group))
        return NULL;
    /* A class that also derives from another exception type can overwrite the field through that type. */
    idem_value items = idem_exception_get(value, FIELD_GROUP_EXCEPTIONS);
    if (kind_of(items) != KIND_TUPLE)
        return NULL;
    for (size_t i = 0; i < tuple_count(items); i++) {
        if (kind_of(tuple_items(items)[i]) != KIND_EXCEPTION)
            return NULL;
    }
    return items;
}

/* The type that a group of these exceptions gets, or NULL with an exception set. */
static const idem_type *choose_type(idem_vm *vm, const idem_type *type, idem_value items)
{
    bool all_ordinary = true;
    for (size_t i = 0; i < tuple_count(items); i++) {
        if (kind_of(tuple_items(items)[i]) != KIND_EXCEPTION) {
            idem_raise_value_error(vm, "Item %z of second argument (exceptions) is not an exception", i);
            return NULL;
        }
        all_ordinary &= idem_has_type(tuple_items(items)[i], &idem_exception_type);
        if (!spend(vm, 1))
            return NULL;
    }
    if (!tuple_count(items))
        idem_raise_value_error(vm, "second argument (exceptions) must be a non-empty sequence");
    else if (all_ordinary)
        return type == &idem_base_exception_group ? &idem_exception_group : type;
    else if (type == &idem_exception_group)
        idem_raise_type_error(vm, "Cannot nest BaseExceptions in an ExceptionGroup");
    else if (idem_is_subtype(type, &idem_exception_type))
        idem_raise_type_error(vm, "Cannot nest BaseExceptions in '%N'", type);
    else
        return type;
    return NULL;
}

CONSTRUCTOR(idem_exception_group_construct)
{
    if (count != 2)
        return idem_raise_type_error(vm, "BaseExceptionGroup.__new__() takes exactly 2 arguments (%z given)",
                                     count);
    if (!idem_expect_str(vm, args[0], "BaseExceptionGroup.__new__() argument 1"))
        return NULL;
    if (kind_of(args[1]) == KIND_DICT || !idem_find_special(vm, args[1], NAME(__getitem__)))
        return idem_raise_type_error(vm, "second argument (exceptions) must be a sequence");
    idem_value items = idem_tuple_from_iterable(vm, args[1]);
    type = items ? choose_type(vm, type, items) : NULL;
    idem_value self = type ? idem_exception_new(vm, type, args, count) : NULL;
    if (self && !(idem_exception_set(vm, self, FIELD_GROUP_MESSAGE, args[0]) &&
                  idem_exception_set(vm, self, FIELD_GROUP_EXCEPTIONS, items)))
        idem_replace(vm, &self, NULL);
    idem_release(vm, items);
    return self;
}

static idem_value group_new(idem_vm *vm, idem_value message, idem_value exceptions)
{
    idem_value args[] = { idem_retain(message), exceptions };
    idem_value group = idem_exception_group_construct(vm, &idem_base_exception_group, args, 2, NULL);
    idem_release(vm, message);
    return group;
}

static NATIVE(group_derive)
{
    return group_new(vm, idem_exception_get(args[0], FIELD_GROUP_MESSAGE), args[1]);
}

static bool copy_notes(idem_vm *vm, idem_value source, idem_value target)
{
    idem_value notes = NULL;
    int found = idem_obj_find_attr(vm, source, NAME(__notes__), &notes);
    size_t count;
    const idem_value *items = found > 0 ? idem_sequence_items(notes, &count) : NULL;
    idem_value copy = items ? idem_list_new(vm, items, count) : NULL;
    bool copied = items ? copy && idem_obj_set_attr(vm, target, NAME(__notes__), copy) : found >= 0;
    idem_release(vm, copy);
    idem_release(vm, notes);
    return copied;
}

/* A group like the original that holds the exceptions of a list; None if that is empty. */
static idem_value derive_part(idem_vm *vm, idem_value original, idem_value list)
{
    if (!as_list(list)->count)
        return NONE;
    idem_value part = idem_obj_call_method(vm, original, NAME(derive), &list, 1);
    if (!part)
        return NULL;
    if (idem_has_type(part, &idem_base_exception_group)) {
        idem_exception *from = as_exception(original), *to = as_exception(part);
        idem_replace(vm, &to->traceback, idem_retain(from->traceback));
        idem_replace(vm, &to->context, idem_retain(from->context));
        idem_replace(vm, &to->cause, idem_retain(from->cause));
        to->suppress_context = true; /* as assigning to __cause__ does */
        if (copy_notes(vm, original, part))
            return part;
    } else {
        idem_raise_type_error(vm, "derive must return an instance of BaseExceptionGroup");
    }
    idem_release(vm, part);
    return NULL;
}

typedef struct {
    enum { MATCH_CLASSES, MATCH_PREDICATE, MATCH_ADDRESSES } method;
    idem_value condition;
    size_t parts; /* 1 for only what matches, 2 for the rest as well */
} matcher;

static idem_value address_of(idem_vm *vm, idem_value exception)
{
    return idem_int_from_u64(vm, (uintptr_t)exception);
}

/* The items of a tuple, or else the value alone. */
static const idem_value *alternatives(const idem_value *value, size_t *count)
{
    bool several = kind_of(*value) == KIND_TUPLE;
    *count = several ? tuple_count(*value) : 1;
    return several ? tuple_items(*value) : value;
}

static bool are_exception_classes(idem_value classes)
{
    size_t count;
    const idem_value *items = alternatives(&classes, &count);
    while (count && idem_is_exception_class(items[count - 1]))
        count--;
    return !count;
}

static int matches(idem_vm *vm, const matcher *rule, idem_value exception)
{
    if (rule->method == MATCH_CLASSES) {
        size_t count;
        const idem_value *classes = alternatives(&rule->condition, &count);
        while (count && !idem_has_type(exception, (const idem_type *)classes[count - 1]))
            count--;
        return count > 0;
    }
    bool asking = rule->method == MATCH_PREDICATE;
    idem_value answer = asking ? idem_obj_call1(vm, rule->condition, exception) : address_of(vm, exception);
    if (!answer)
        return -1;
    int result = asking ? idem_obj_truth(vm, answer) : idem_set_contains(vm, rule->condition, answer);
    idem_release(vm, answer);
    return result;
}

static bool split(idem_vm *vm, const matcher *rule, idem_value exception, idem_value parts[2]);

static bool split_items(idem_vm *vm, const matcher *rule, idem_value items, const idem_value lists[2])
{
    bool going = true;
    for (size_t i = 0; going && i < tuple_count(items); i++) {
        idem_value parts[2];
        going = split(vm, rule, tuple_items(items)[i], parts);
        for (size_t side = 0; going && side < rule->parts; side++)
            going = parts[side] == NONE || idem_list_append(vm, lists[side], parts[side]);
        idem_release_all(vm, parts, 2);
    }
    return going;
}

/* Stores what matches and the rest, each None if empty. The caller releases both, even after a failure. */
static bool split(idem_vm *vm, const matcher *rule, idem_value exception, idem_value parts[2])
{
    parts[0] = parts[1] = NONE;
    int matched = idem_check_stack(vm) && spend(vm, 2) ? matches(vm, rule, exception) : -1;
    if (matched < 0)
        return false;
    idem_value items = matched ? NULL : idem_retain(idem_exception_group_items(exception));
    if (!items) {
        parts[!matched] = idem_retain(exception);
        return true;
    }
    idem_value lists[2] = { idem_list_new(vm, NULL, 0), idem_list_new(vm, NULL, 0) };
    bool going = lists[0] && lists[1] && split_items(vm, rule, items, lists);
    for (size_t side = 0; going && side < rule->parts; side++) {
        parts[side] = derive_part(vm, exception, lists[side]);
        going = parts[side] != NULL;
    }
    idem_release_all(vm, lists, 2);
    idem_release(vm, items);
    return going;
}

/* The matching part, or the pair of both parts, as the rule asks. */
static idem_value apply_rule(idem_vm *vm, const matcher *rule, idem_value exception)
{
    idem_value parts[2], result = NULL;
    if (split(vm, rule, exception, parts))
        result = rule->parts == 2 ? idem_tuple_new(vm, parts, 2) : idem_retain(parts[0]);
    idem_release_all(vm, parts, 2);
    return result;
}

/* subgroup and split; the variant is the number of parts. */
static NATIVE(group_split)
{
    matcher rule = { MATCH_CLASSES, args[1], (size_t)variant };
    if (kind_of(args[1]) != KIND_TYPE && idem_obj_is_callable(vm, args[1]))
        rule.method = MATCH_PREDICATE;
    else if (!are_exception_classes(args[1]))
        return idem_raise_type_error(vm, "expected an exception type, a tuple of exception types, "
                                         "or a callable (other than a class)");
    return apply_rule(vm, &rule, args[0]);
}

static NATIVE(group_class_getitem)
{
    return idem_generic_alias_new(vm, args[0], args[1]);
}

const idem_member idem_exception_group_members[] = {
    PROPERTY(&idem_base_exception_group, message, idem_exception_field_property, FIELD_GROUP_MESSAGE),
    PROPERTY(&idem_base_exception_group, exceptions, idem_exception_field_property, FIELD_GROUP_EXCEPTIONS),
    METHOD(&idem_base_exception_group, derive, group_derive, 1, 1),
    METHOD(&idem_base_exception_group, subgroup, group_split, 1, 1, .variant = 1),
    METHOD(&idem_base_exception_group, split, group_split, 1, 1, .variant = 2),
    CLASS_METHOD(&idem_base_exception_group, __class_getitem__, group_class_getitem, 1, 1),
    END_OF_MEMBERS,
};

static bool check_star_classes(idem_vm *vm, idem_value classes)
{
    if (!are_exception_classes(classes))
        return idem_raise_type_error(
            vm, "catching classes that do not inherit from BaseException is not allowed");
    size_t count;
    const idem_value *items = alternatives(&classes, &count);
    while (count--) {
        if (idem_is_subtype((const idem_type *)items[count], &idem_base_exception_group))
            return idem_raise_type_error(
                vm, "catching ExceptionGroup with except* is not allowed. Use except instead.");
    }
    return true;
}

/* Asks the group itself, since a class may override `split`. */
static idem_value call_split(idem_vm *vm, idem_value group, idem_value classes)
{
    idem_value pair = idem_obj_call_method(vm, group, NAME(split), &classes, 1);
    if (!pair)
        return NULL;
    bool valid = exact_kind(pair) == KIND_TUPLE && tuple_count(pair) == 2;
    for (size_t side = 0; valid && side < 2; side++)
        valid = tuple_items(pair)[side] == NONE || kind_of(tuple_items(pair)[side]) == KIND_EXCEPTION;
    if (valid)
        return pair;
    idem_release(vm, pair);
    return idem_raise_type_error(vm, "%T.split must return a 2-tuple of exceptions or None", group);
}

idem_value idem_exception_group_match(idem_vm *vm, idem_value exception, idem_value classes)
{
    if (!check_star_classes(vm, classes))
        return NULL;
    matcher rule = { MATCH_CLASSES, classes, 2 };
    bool is_group = idem_has_type(exception, &idem_base_exception_group);
    if (!matches(vm, &rule, exception))
        return is_group ? call_split(vm, exception, classes)
                        : idem_tuple_pair(vm, NONE, idem_retain(exception));
    if (is_group)
        return idem_tuple_pair(vm, idem_retain(exception), NONE);
    idem_value items = idem_tuple_new(vm, &exception, 1);
    idem_value group = items ? group_new(vm, EMPTY_STR, items) : NULL;
    idem_release(vm, items);
    return idem_tuple_pair(vm, group, NONE);
}

static bool add_leaf_addresses(idem_vm *vm, idem_value addresses, idem_value exception)
{
    if (!idem_check_stack(vm) || !spend(vm, 2))
        return false;
    idem_value items = idem_exception_group_items(exception);
    if (items) {
        for (size_t i = 0; i < tuple_count(items); i++) {
            if (!add_leaf_addresses(vm, addresses, tuple_items(items)[i]))
                return false;
        }
        return true;
    }
    idem_value address = address_of(vm, exception);
    bool added = address && idem_set_add(vm, addresses, address);
    idem_release(vm, address);
    return added;
}

/* A part that was left over, or raised again by a bare `raise`, still has the original's history. */
static bool is_part_of(idem_value exception, idem_value original)
{
    const idem_exception *part = as_exception(exception), *whole = as_exception(original);
    return part->traceback == whole->traceback && part->cause == whole->cause &&
           part->context == whole->context;
}

/* Appends the new exceptions to `results`, and then the parts of the original, joined in its shape. */
static bool collect_results(idem_vm *vm, idem_value original, idem_value raised, idem_value results)
{
    bool is_group = idem_has_type(original, &idem_base_exception_group);
    matcher rule = { MATCH_ADDRESSES, idem_set_new(vm, &idem_set_type, NULL), 1 };
    bool going = rule.condition != NULL;
    for (size_t i = 0; going && i < as_list(raised)->count; i++) {
        idem_value exception = as_list(raised)->items[i];
        if (exception == NONE)
            continue;
        going = is_group && is_part_of(exception, original)
                    ? add_leaf_addresses(vm, rule.condition, exception)
                    : idem_list_append(vm, results, exception);
    }
    idem_value kept = going ? apply_rule(vm, &rule, original) : NULL;
    idem_release(vm, rule.condition);
    return kept == NONE || idem_list_append_taken(vm, results, kept);
}

idem_value idem_exception_group_merge(idem_vm *vm, idem_value original, idem_value raised)
{
    idem_value results = idem_list_new(vm, NULL, 0), merged = NULL;
    if (results && collect_results(vm, original, raised, results)) {
        const idem_list *list = as_list(results);
        merged = list->count > 1 ? group_new(vm, EMPTY_STR, results)
                 : list->count   ? idem_retain(list->items[0])
                                 : NONE;
    }
    idem_release(vm, results);
    return merged;
}

#endif
