/* mappingproxy: passes on whatever reads a mapping, and nothing that changes it. */
#include "object/containers/dict.h"
#include "object/containers/iterator.h"

typedef struct {
    idem_typed typed;
    idem_value mapping;
} mapping_proxy;

static const idem_type proxy_type;

static idem_value mapping_of(idem_value proxy)
{
    return ((const mapping_proxy *)proxy)->mapping;
}

idem_value idem_mapping_proxy_new(idem_vm *vm, idem_value mapping)
{
    return idem_iterator_new(vm, &proxy_type, mapping);
}

static void proxy_repr(idem_writer *out, idem_value self)
{
    idem_write_format(out, "mappingproxy(%R)", mapping_of(self));
}

static void proxy_str(idem_writer *out, idem_value self)
{
    idem_write_str(out, mapping_of(self));
}

static int32_t proxy_hash(idem_vm *vm, idem_value self)
{
    return idem_obj_hash(vm, mapping_of(self));
}

/* What stands for an operand in an operator: a new reference. The other operand's reflected method may be
 * given it, and must not get hold of a class's own dict, so it gets a copy. */
static idem_value unwrap(idem_vm *vm, idem_value operand, idem_value other)
{
    if (!has_layout(operand, &proxy_type))
        return idem_retain(operand);
    idem_value mapping = mapping_of(operand);
    return exact_kind(mapping) == KIND_DICT && exact_kind(other) != KIND_DICT ? idem_dict_copy(vm, mapping)
                                                                              : idem_retain(mapping);
}

static idem_value proxy_compare(idem_vm *vm, idem_value self, idem_value other, idem_compare_op op)
{
    idem_value mapping = unwrap(vm, self, other);
    idem_value result = mapping ? idem_obj_compare(vm, mapping, other, op) : NULL;
    idem_release(vm, mapping);
    return result;
}

static ptrdiff_t proxy_length(idem_vm *vm, idem_value self)
{
    return idem_obj_length(vm, mapping_of(self));
}

static idem_value proxy_get_item(idem_vm *vm, idem_value self, idem_value key)
{
    return idem_obj_get_item(vm, mapping_of(self), key);
}

static int proxy_contains(idem_vm *vm, idem_value self, idem_value key)
{
    return idem_obj_contains(vm, mapping_of(self), key);
}

static idem_value proxy_iter(idem_vm *vm, idem_value self)
{
    return idem_obj_iter(vm, mapping_of(self));
}

#if IDEM_FULL
static idem_value proxy_binary(idem_vm *vm, idem_value left, idem_value right, idem_binary_op op)
{
    if (op == BINARY_IN_PLACE + BINARY_OR)
        return idem_raise_type_error(vm, "'|=' is not supported by mappingproxy; use '|' instead");
    if (op != BINARY_OR)
        return NOT_IMPLEMENTED;
    idem_value first = idem_check_stack(vm) ? unwrap(vm, left, right) : NULL;
    idem_value second = first ? unwrap(vm, right, left) : NULL;
    idem_value result = second ? idem_obj_binary(vm, first, second, op) : NULL;
    idem_release(vm, first);
    idem_release(vm, second);
    return result;
}
#endif

static const idem_member proxy_members[7];

/* Calls the mapping's method of the same name. The variant is the number of the row. */
static NATIVE(proxy_forward)
{
    const idem_member *row = &proxy_members[variant];
    size_t count = 0;
    while (count < row->total && args[1 + count])
        count++;
    if (!idem_check_stack(vm))
        return NULL;
    return idem_obj_call_method(vm, mapping_of(args[0]), row->name, args + 1, count);
}

static const idem_member proxy_members[] = {
    METHOD(&proxy_type, get, proxy_forward, 1, 2, .variant = 0),
    METHOD(&proxy_type, keys, proxy_forward, 0, 0, .variant = 1),
    METHOD(&proxy_type, values, proxy_forward, 0, 0, .variant = 2),
    METHOD(&proxy_type, items, proxy_forward, 0, 0, .variant = 3),
    METHOD(&proxy_type, copy, proxy_forward, 0, 0, .variant = 4),
    METHOD(&proxy_type, __reversed__, proxy_forward, 0, 0, .variant = 5),
    END_OF_MEMBERS,
};

static CONSTRUCTOR(proxy_construct)
{
    static const idem_signature signature = { .keywords = "mapping", .required = 1, .total = 1 };
    idem_value mapping;
    if (!idem_bind_arguments(vm, type->name, &signature, args, count, keywords, &mapping))
        return NULL;
    if (kind_of(mapping) == KIND_LIST || kind_of(mapping) == KIND_TUPLE ||
        !idem_find_special(vm, mapping, NAME(__getitem__)))
        return idem_raise_type_error(vm, "mappingproxy() argument must be a mapping, not %T", mapping);
    return idem_mapping_proxy_new(vm, mapping);
}

static const idem_slots proxy_slots = {
    .repr = proxy_repr,
    .str = proxy_str,
    .hash = proxy_hash,
    .compare = proxy_compare,
#if IDEM_FULL
    .binary = proxy_binary,
#endif
    .length = proxy_length,
    .get_item = proxy_get_item,
    .contains = proxy_contains,
    .iter = proxy_iter,
};

static const idem_type proxy_type = {
    STATIC_TYPE(mappingproxy, KIND_OTHER, mapping_proxy, 1),
    .flags = TYPE_MAPPING | TYPE_GENERIC | (IDEM_FULL ? TYPE_IN_PLACE : 0),
    .slots = &proxy_slots,
    .members = proxy_members,
    .construct = IDEM_FULL ? proxy_construct : NULL,
};
