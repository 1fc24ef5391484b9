/* Exception groups. A group's exceptions are a tuple that is fixed when it is made. Splitting them, which is
 * what except* does, is in library/_exception_groups.py. */
#include "object/classes/class.h"
#include "object/containers/sequence.h"
#include "object/exceptions/exception_internal.h"
#include "object/functions/library.h"
#include "object/operations.h"
#include "object/text/str.h"

#if IDEM_FULL

idem_value idem_exception_group_items(idem_vm *vm, idem_value value)
{
    if (!idem_has_type(value, &idem_base_exception_group))
        return NULL;
    /* A class that also derives from another exception type can overwrite the field through that type. */
    idem_value items = idem_exception_get(value, FIELD_GROUP_EXCEPTIONS);
    if (kind_of(items) != KIND_TUPLE)
        return NULL;
    for (size_t i = 0; i < tuple_count(items); i++) {
        if (kind_of(tuple_items(items)[i]) != KIND_EXCEPTION || !carry_on_at(vm, i))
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

static NATIVE(group_class_getitem)
{
    return idem_generic_alias_new(vm, args[0], args[1]);
}

const idem_member idem_exception_group_members[] = {
    PROPERTY(&idem_base_exception_group, message, idem_exception_field_property, FIELD_GROUP_MESSAGE),
    PROPERTY(&idem_base_exception_group, exceptions, idem_exception_field_property, FIELD_GROUP_EXCEPTIONS),
    LIBRARY_METHOD(&idem_base_exception_group, derive, exception_groups),
    LIBRARY_METHOD(&idem_base_exception_group, subgroup, exception_groups),
    LIBRARY_METHOD(&idem_base_exception_group, split, exception_groups),
    CLASS_METHOD(&idem_base_exception_group, __class_getitem__, group_class_getitem, 1, 1),
    END_OF_MEMBERS,
};

static bool is_exception_or_none(idem_value value)
{
    return value == NONE || kind_of(value) == KIND_EXCEPTION;
}

/* Takes a result of the library, which may be NULL. A class may have overridden `split`. */
static idem_value checked(idem_vm *vm, idem_value result, bool valid, idem_value group)
{
    if (valid || !result)
        return result;
    idem_release(vm, result);
    return idem_raise_type_error(vm, "%T.split must return a 2-tuple of exceptions or None", group);
}

idem_value idem_exception_group_match(idem_vm *vm, idem_value exception, idem_value classes)
{
    idem_value pair = idem_library_apply(vm, LIBRARY_exception_groups, NAME(match), exception, classes);
    return checked(vm, pair,
                   pair && exact_kind(pair) == KIND_TUPLE && tuple_count(pair) == 2 &&
                       is_exception_or_none(tuple_items(pair)[0]) &&
                       is_exception_or_none(tuple_items(pair)[1]),
                   exception);
}

idem_value idem_exception_group_merge(idem_vm *vm, idem_value original, idem_value raised)
{
    idem_value merged = idem_library_apply(vm, LIBRARY_exception_groups, NAME(join), original, raised);
    return checked(vm, merged, merged && is_exception_or_none(merged), original);
}

#endif
