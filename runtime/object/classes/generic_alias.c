/* types.GenericAlias, such as list[int], and the type parameters of aliases and unions. */
#include "object/classes/class.h"
#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/functions/library.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/str.h"
#include "object/text/writer.h"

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
    if (!idem_writer_proceeds(out))
        return;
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

NATIVE(idem_alias_parameters)
{
    return idem_library_apply(vm, LIBRARY_type_parameters, NAME(__parameters__), args[0], NULL);
}

idem_value idem_alias_substitute(idem_vm *vm, idem_value alias, idem_value item)
{
    return idem_library_apply(vm, LIBRARY_type_parameters, NAME(__getitem__), alias, item);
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
