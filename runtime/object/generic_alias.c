/* types.GenericAlias, such as list[int], and the type parameters of aliases and unions. */
#include "object/class.h"
#include "object/exception.h"
#include "object/int.h"
#include "object/operations.h"
#include "object/sequence.h"
#include "object/str.h"
#include "object/writer.h"

#if IDEM_FULL

static idem_value as_tuple(idem_vm *vm, idem_value item)
{
    return kind_of(item) == KIND_TUPLE ? idem_retain(item) : idem_tuple_new(vm, &item, 1);
}

static idem_value alias_new(idem_vm *vm, const idem_type *type, idem_value origin, idem_value item,
                            bool unpacked)
{
    idem_value arguments = as_tuple(vm, item);
    idem_alias *alias = arguments ? idem_object_new(vm, type, 0) : NULL;
    if (!alias) {
        idem_release(vm, arguments);
        return NULL;
    }
    alias->arguments = arguments;
    alias->origin = idem_retain(origin);
    alias->unpacked = unpacked;
    return VALUE(alias);
}

idem_value idem_generic_alias_new(idem_vm *vm, idem_value origin, idem_value item)
{
    return alias_new(vm, &idem_generic_alias_type, origin, item, false);
}

static NATIVE(generic_subscript)
{
    return idem_generic_alias_new(vm, args[0], args[1]);
}

const idem_member idem_generic_subscript =
    CLASS_METHOD(&idem_object_type, __class_getitem__, generic_subscript, 1, 1);

static CONSTRUCTOR(alias_construct)
{
    static const idem_signature signature = { NULL, 2, 2 };
    idem_value given[2];
    if (!idem_bind_arguments(vm, NAME(GenericAlias), &signature, args, count, keywords, given))
        return NULL;
    return alias_new(vm, type, given[0], given[1], false);
}

/* Writes the items of a tuple or list in brackets. */
static void write_arguments(idem_writer *out, idem_value sequence)
{
    idem_value items =
        out->failed || !idem_check_stack(out->vm) ? NULL : idem_tuple_from_iterable(out->vm, sequence);
    if (!items) {
        out->failed = true;
        return;
    }
    idem_write_byte(out, '[');
    for (size_t i = 0; i < tuple_count(items) && !out->failed; i++) {
        idem_write_text(out, i > 0 ? ", " : "");
        idem_write_type_argument(out, tuple_items(items)[i]);
    }
    idem_write_byte(out, ']');
    idem_release(out->vm, items);
}

void idem_write_type_argument(idem_writer *out, idem_value argument)
{
    if (argument == ELLIPSIS)
        idem_write_text(out, "...");
    else if (argument == VALUE(&idem_none_type))
        idem_write_text(out, "None");
    else if (is_type(argument))
        idem_write_type_name(out, as_type(argument));
    else if (exact_kind(argument) == KIND_LIST)
        write_arguments(out, argument);
    else
        idem_write_repr(out, argument);
}

static void alias_repr(idem_writer *out, idem_value self)
{
    const idem_alias *alias = (idem_alias *)self;
    idem_write_text(out, alias->unpacked ? "*" : "");
    idem_write_type_argument(out, alias->origin);
    if (tuple_count(alias->arguments) == 0)
        idem_write_text(out, "[()]");
    else
        write_arguments(out, alias->arguments);
}

static bool is_type_parameter(idem_vm *vm, idem_value value)
{
    return idem_find_special(vm, value, NAME(__typing_subst__)) != NULL;
}

static bool has_arguments(idem_value value)
{
    return has_layout(value, &idem_generic_alias_type) || has_layout(value, &idem_union_type);
}

/* The place of the very object in a tuple or list, or its length. */
static size_t place_of(idem_value sequence, idem_value item)
{
    size_t count, place = 0;
    const idem_value *items = idem_sequence_items(sequence, &count);
    while (place < count && items[place] != item)
        place++;
    return place;
}

static bool collect_parameters(idem_vm *vm, idem_value alias, idem_value list)
{
    idem_value arguments = ((idem_alias *)alias)->arguments;
    bool going = idem_check_stack(vm);
    for (size_t i = 0; going && i < tuple_count(arguments); i++) {
        idem_value argument = tuple_items(arguments)[i];
        if (has_arguments(argument))
            going = collect_parameters(vm, argument, list);
        else if (is_type_parameter(vm, argument) && place_of(list, argument) == as_list(list)->count)
            going = idem_list_append(vm, list, argument);
        going = going && spend(vm, 1 + (int32_t)as_list(list)->count / 8);
    }
    return going;
}

NATIVE(idem_alias_parameters)
{
    idem_value list = idem_list_new(vm, NULL, 0);
    idem_value parameters =
        list && collect_parameters(vm, args[0], list) ? idem_tuple_from_iterable(vm, list) : NULL;
    idem_release(vm, list);
    return parameters;
}

static idem_value substitute_all(idem_vm *vm, idem_value arguments, idem_value parameters, idem_value values);

static idem_value substitute_one(idem_vm *vm, idem_value argument, idem_value parameters, idem_value values)
{
    size_t place = place_of(parameters, argument);
    if (place < tuple_count(parameters))
        return idem_retain(tuple_items(values)[place]);
    if (!has_arguments(argument))
        return idem_retain(argument);
    const idem_alias *alias = (idem_alias *)argument;
    idem_value result = substitute_all(vm, alias->arguments, parameters, values);
    if (result)
        idem_replace(vm, &result,
                     alias->origin
                         ? alias_new(vm, idem_type_of(argument), alias->origin, result, alias->unpacked)
                         : idem_union_of(vm, tuple_items(result), tuple_count(result)));
    return result;
}

static idem_value substitute_all(idem_vm *vm, idem_value arguments, idem_value parameters, idem_value values)
{
    idem_value result = idem_check_stack(vm) ? idem_tuple_new(vm, NULL, tuple_count(arguments)) : NULL;
    for (size_t i = 0; result && i < tuple_count(arguments); i++) {
        if (spend(vm, 1 + (int32_t)tuple_count(parameters) / 8))
            tuple_items(result)[i] = substitute_one(vm, tuple_items(arguments)[i], parameters, values);
        if (!tuple_items(result)[i])
            idem_replace(vm, &result, NULL);
    }
    return result;
}

idem_value idem_alias_substitute(idem_vm *vm, idem_value alias, idem_value item)
{
    idem_value result = NULL, parameters = idem_alias_parameters(vm, &alias, 0);
    idem_value values = parameters ? as_tuple(vm, item) : NULL;
    if (values) {
        size_t expected = tuple_count(parameters), given = tuple_count(values);
        if (expected == 0)
            idem_raise_type_error(vm, "%R is not a generic class", alias);
        else if (given != expected)
            idem_raise_type_error(vm, "Too %s arguments for %R; actual %z, expected %z",
                                  given > expected ? "many" : "few", alias, given, expected);
        else
            result = substitute_one(vm, alias, parameters, values);
    }
    idem_release(vm, values);
    idem_release(vm, parameters);
    return result;
}

static idem_value alias_call(idem_vm *vm, idem_value self, const idem_value *args, size_t count,
                             idem_value keywords)
{
    idem_value object = idem_obj_call(vm, ((idem_alias *)self)->origin, args, count, keywords);
    if (object && !idem_obj_set_attr(vm, object, NAME(__orig_class__), self) &&
        !idem_error_catch(vm, &idem_attribute_error) && !idem_error_catch(vm, &idem_type_error))
        idem_replace(vm, &object, NULL);
    return object;
}

/* The arguments are left out, as they may include a list of parameters. */
static int32_t alias_hash(idem_vm *vm, idem_value self)
{
    return idem_obj_hash(vm, ((idem_alias *)self)->origin);
}

static idem_value alias_compare(idem_vm *vm, idem_value self, idem_value other, idem_compare_op op)
{
    const idem_alias *left = (idem_alias *)self, *right = (idem_alias *)other;
    if (!has_layout(other, &idem_generic_alias_type) || (op != COMPARE_EQ && op != COMPARE_NE))
        return NOT_IMPLEMENTED;
    int equal = left->unpacked == right->unpacked ? idem_obj_equal(vm, left->origin, right->origin) : 0;
    if (equal > 0)
        equal = idem_obj_equal(vm, left->arguments, right->arguments);
    return equal < 0 ? NULL : idem_order_result(!equal, op);
}

/* Yields the starred form, for tuple[*tuple[int, str]]. */
static idem_value alias_iter(idem_vm *vm, idem_value self)
{
    const idem_alias *alias = (idem_alias *)self;
    idem_value result = alias_new(vm, &idem_generic_alias_type, alias->origin, alias->arguments, true);
    if (result)
        idem_replace(vm, &result, idem_tuple_new(vm, &result, 1));
    if (result)
        idem_replace(vm, &result, idem_obj_iter(vm, result));
    return result;
}

/* All but the alias's own attributes, and a subclass's properties, are those of its origin. */
static idem_value alias_get_attr(idem_vm *vm, idem_value self, idem_value name)
{
    idem_value own = idem_find_special(vm, self, name);
    if (own && (idem_intercepts_get(vm, own) || idem_str_equal(name, NAME(__mro_entries__))))
        return idem_generic_get_attr(vm, self, name);
    return idem_obj_get_attr(vm, ((idem_alias *)self)->origin, name);
}

static NATIVE(alias_mro_entries)
{
    return idem_tuple_new(vm, &((idem_alias *)args[0])->origin, 1);
}

static NATIVE(alias_unpacked)
{
    return bool_value(((idem_alias *)args[0])->unpacked);
}

static NATIVE(alias_refuse_check)
{
    return idem_raise_type_error(vm, "%s() argument 2 cannot be a parameterized generic",
                                 variant ? "issubclass" : "isinstance");
}

#define ALIAS (&idem_generic_alias_type)

static const idem_member alias_members[] = {
    CONSTANT(__module__, NAME(types)),
    FIELD(ALIAS, __origin__, idem_alias, origin),
    FIELD(ALIAS, __args__, idem_alias, arguments),
    PROPERTY(ALIAS, __parameters__, idem_alias_parameters, 0),
    PROPERTY(ALIAS, __unpacked__, alias_unpacked, 0),
    METHOD(ALIAS, __mro_entries__, alias_mro_entries, 1, 1),
    METHOD(ALIAS, __instancecheck__, alias_refuse_check, 1, 1, .variant = false),
    METHOD(ALIAS, __subclasscheck__, alias_refuse_check, 1, 1, .variant = true),
    END_OF_MEMBERS,
};

static const idem_slots alias_slots = {
    .call = alias_call,
    .repr = alias_repr,
    .hash = alias_hash,
    .compare = alias_compare,
    .binary = idem_union_operator,
    .get_item = idem_alias_substitute,
    .iter = alias_iter,
    .get_attr = alias_get_attr,
};

const idem_type idem_generic_alias_type = {
    STATIC_TYPE(GenericAlias, KIND_OTHER, idem_alias, 2),
    .flags = TYPE_SUBCLASSABLE | TYPE_WEAKLY_REFERABLE,
    .slots = &alias_slots,
    .members = alias_members,
    .construct = alias_construct,
};

#endif
