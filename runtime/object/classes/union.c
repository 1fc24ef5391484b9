/* typing.Union, such as int | None. It has two or more arguments, none of them a union or equal to another.
 */
#include "object/classes/slot.h"
#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/operations.h"
#include "object/text/writer.h"

#if IDEM_FULL

static idem_value arguments_of(idem_value union_type)
{
    return ((idem_alias *)union_type)->arguments;
}

static bool add_members(idem_vm *vm, idem_value list, const idem_value *items, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        idem_value item = items[i] == NONE ? VALUE(&idem_none_type) : items[i];
        if (has_layout(item, &idem_union_type)) {
            if (!add_members(vm, list, tuple_items(arguments_of(item)), tuple_count(arguments_of(item))))
                return false;
            continue;
        }
        int present = idem_obj_contains(vm, list, item);
        if (present < 0 || (!present && !idem_list_append(vm, list, item)))
            return false;
    }
    return true;
}

static idem_value union_from_members(idem_vm *vm, idem_value list)
{
    if (as_list(list)->count == 0)
        return idem_raise_type_error(vm, "Cannot take a Union of no types.");
    if (as_list(list)->count == 1)
        return idem_retain(as_list(list)->items[0]);
    idem_alias *made = idem_object_new(vm, &idem_union_type, 0);
    if (made && !(made->arguments = idem_tuple_from_iterable(vm, list))) {
        idem_release(vm, made);
        return NULL;
    }
    return VALUE(made);
}

/* Union[*items]. */
static idem_value union_of(idem_vm *vm, const idem_value *items, size_t count)
{
    idem_value list = idem_list_new(vm, NULL, count);
    idem_value result = list && add_members(vm, list, items, count) ? union_from_members(vm, list) : NULL;
    idem_release(vm, list);
    return result;
}

static idem_value union_new(idem_vm *vm, idem_value left, idem_value right)
{
    return union_of(vm, (idem_value[]){ left, right }, 2);
}

static bool can_join(idem_value value)
{
    return value == NONE || idem_slots_of(value)->binary == idem_union_operator;
}

idem_value idem_union_operator(idem_vm *vm, idem_value left, idem_value right, idem_binary_op op)
{
    bool extends_union = has_layout(left, &idem_union_type) || has_layout(right, &idem_union_type);
    if (op != BINARY_OR || !(extends_union || (can_join(left) && can_join(right))))
        return NOT_IMPLEMENTED;
    return union_new(vm, left, right);
}

static void union_repr(idem_writer *out, idem_value self)
{
    for (size_t i = 0; i < tuple_count(arguments_of(self)) && !out->failed; i++) {
        idem_write_text(out, i > 0 ? " | " : "");
        idem_write_type_argument(out, tuple_items(arguments_of(self))[i]);
    }
}

/* Neither this nor equality depends on the order of the arguments. */
static int32_t union_hash(idem_vm *vm, idem_value self)
{
    int32_t combined = 0;
    for (size_t i = 0; i < tuple_count(arguments_of(self)); i++) {
        int32_t hash = idem_obj_hash(vm, tuple_items(arguments_of(self))[i]);
        if (hash == -1 || !spend(vm, 1))
            return -1;
        combined ^= hash;
    }
    return combined & INT32_MAX;
}

static idem_value union_compare(idem_vm *vm, idem_value self, idem_value other, idem_compare_op op)
{
    if (!has_layout(other, &idem_union_type) || (op != COMPARE_EQ && op != COMPARE_NE))
        return NOT_IMPLEMENTED;
    size_t count = tuple_count(arguments_of(self));
    int equal = count == tuple_count(arguments_of(other));
    for (size_t i = 0; equal > 0 && i < count; i++)
        equal = idem_obj_contains(vm, arguments_of(other), tuple_items(arguments_of(self))[i]);
    return equal < 0 ? NULL : idem_order_result(!equal, op);
}

static NATIVE(union_subscript)
{
    if (kind_of(args[1]) == KIND_TUPLE)
        return union_of(vm, tuple_items(args[1]), tuple_count(args[1]));
    return union_of(vm, args + 1, 1);
}

static const idem_member union_members[] = {
    CONSTANT(__module__, NAME(typing)),
    CONSTANT(__origin__, &idem_union_type),
    FIELD(&idem_union_type, __args__, idem_alias, arguments),
    PROPERTY(&idem_union_type, __parameters__, idem_alias_parameters, 0),
    CLASS_METHOD(&idem_union_type, __class_getitem__, union_subscript, 1, 1),
    END_OF_MEMBERS,
};

static const idem_slots union_slots = {
    .repr = union_repr,
    .hash = union_hash,
    .compare = union_compare,
    .binary = idem_union_operator,
    .get_item = idem_alias_substitute,
};

const idem_type idem_union_type = {
    STATIC_TYPE(Union, KIND_OTHER, idem_alias, 1),
    .flags = TYPE_WEAKLY_REFERABLE,
    .slots = &union_slots,
    .members = union_members,
};

#endif
