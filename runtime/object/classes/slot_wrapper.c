/* Slot wrappers: the special methods of built-in types, as one table that all of them share.
 *
 * A script can get hold of a row and give it any self, so a row checks that the slot exists. */
#include "object/classes/slot.h"

#include "object/classes/cache.h"
#include "object/exceptions/exception.h"
#include "object/functions/function.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/writer.h"

#if !IDEM_TINY

typedef struct {
    idem_typed typed;
    const idem_member *row;
    const idem_type *owner; /* built in */
} slot_wrapper;

typedef void (*any_function)(void);

#define OPERATOR(name) (1u << BINARY_##name)

/* One `binary` slot serves all operators, so which of them a type has is told from its nature. */
static unsigned operators_of(const idem_type *type)
{
    unsigned arithmetic =
        OPERATOR(ADD) | OPERATOR(SUBTRACT) | OPERATOR(MULTIPLY) | OPERATOR(TRUE_DIVIDE) | OPERATOR(POWER);
    if (type->kind >= KIND_BOOL && type->kind <= KIND_BIG_INT)
        return ~OPERATOR(MATRIX_MULTIPLY);
    if (type->kind == KIND_FLOAT)
        return arithmetic | OPERATOR(FLOOR_DIVIDE) | OPERATOR(MODULO) | OPERATOR(DIVMOD);
    if (idem_is_sequence_type(type))
        return OPERATOR(ADD) | OPERATOR(MULTIPLY) | (type->kind <= KIND_BYTEARRAY ? OPERATOR(MODULO) : 0);
    if (IDEM_FULL && type->slots->unary)
        return arithmetic;
    if (type->flags & TYPE_MAPPING || !type->slots->length)
        return OPERATOR(OR);
    return OPERATOR(SUBTRACT) | OPERATOR(AND) | OPERATOR(OR) | OPERATOR(XOR);
}

static bool has_operator(const idem_type *type, unsigned slot)
{
    unsigned operators = operators_of(type);
    if (slot >= SLOT_IN_PLACE) {
        operators &= type->flags & TYPE_IN_PLACE ? ~OPERATOR(MODULO) : 0;
        slot -= SLOT_IN_PLACE;
    } else if (slot >= SLOT_REFLECTED) {
        operators &= idem_is_sequence_type(type) ? ~OPERATOR(ADD) : ~0u;
        slot -= SLOT_REFLECTED;
    }
    return operators >> slot & 1;
}

#define AT(field) offsetof(idem_slots, field)

/* The C function behind a special method of a built-in type, only to be compared; NULL if it has none. */
static any_function slot_function(const idem_type *type, unsigned slot)
{
    static const uint8_t offsets[SLOT_NEXT - SLOT_REPR] = {
        AT(repr),     AT(str),      AT(hash),           AT(length),         AT(get_item),
        AT(set_item), AT(set_item), AT(contains),       AT(iter),           AT(get_attr),
        AT(set_attr), AT(set_attr), AT(descriptor_get), AT(descriptor_set), AT(descriptor_set),
        AT(init),     AT(call),
    };
    const idem_slots *slots = type->slots;
    if (slot < SLOT_UNARY)
        return has_operator(type, slot) ? (any_function)slots->binary : NULL;
    if (slot < SLOT_COMPARE)
        return slot != SLOT_UNARY + UNARY_INVERT || type->kind < KIND_FLOAT ? (any_function)slots->unary
                                                                            : NULL;
    if (slot < SLOT_REPR)
        return (any_function)slots->compare;
    if (slot == SLOT_NEXT || (slot == SLOT_ITER && !slots->iter))
        return (any_function)type->next;
    if (slot == SLOT_NEW)
        return (any_function)type->construct;
    if (slot == SLOT_BOOL) {
        bool direct = type->kind == KIND_NONE || (type->kind >= KIND_BOOL && type->kind <= KIND_FLOAT);
        return direct ? (any_function)idem_builtin_truth : NULL;
    }
    any_function function;
    memcpy(&function, (const char *)slots + offsets[slot - SLOT_REPR], sizeof function);
    return function;
}

idem_value idem_slot_of_type(const idem_type *type, const idem_member *row)
{
    unsigned slot = (unsigned)(row - idem_slot_rows);
    if (slot == SLOT_HASH && type->flags & TYPE_UNHASHABLE)
        return NONE;
    any_function function = slot_function(type, slot);
    bool inherited = type->base && slot_function(type->base, slot) == function;
    return function && !inherited ? VALUE(row) : NULL;
}

static idem_value raise_wrong_self(idem_vm *vm, unsigned slot, idem_value self)
{
    return idem_raise_type_error(vm, MISUSE("descriptor '%S' doesn't apply to a '%T' object"),
                                 slot_name(slot), self);
}

static idem_value int_result(idem_vm *vm, int32_t result)
{
    return result == -1 ? NULL : idem_int_new(vm, result);
}

static idem_value apply_binary(idem_vm *vm, const idem_type *type, unsigned slot, const idem_value *args)
{
    if (slot >= SLOT_IN_PLACE)
        return type->slots->binary(vm, args[0], args[1], slot - SLOT_IN_PLACE + BINARY_IN_PLACE);
    bool reflected = slot >= SLOT_REFLECTED;
    idem_binary_op op = reflected ? slot - SLOT_REFLECTED : slot;
    idem_value result = type->slots->binary(vm, args[reflected], args[!reflected], op);
    /* A sequence is the last to be asked, so its + and * do not decline. */
    if (result == NOT_IMPLEMENTED && op != BINARY_MODULO && idem_is_sequence_type(type))
        return idem_raise_unsupported_operands(vm, args[0], args[1], op, false);
    return result;
}

static idem_value apply_get(idem_vm *vm, const idem_slots *slots, const idem_value *args)
{
    idem_value instance = args[1] == NONE ? NULL : args[1];
    bool has_owner = args[2] && is_type(args[2]);
    if (!instance && !has_owner)
        return idem_raise_type_error(vm, MISUSE("__get__(None, None) is invalid"));
    return slots->descriptor_get(vm, args[0], instance,
                                 has_owner ? as_type(args[2]) : idem_type_of(instance));
}

/* args is as for a NATIVE function. */
static idem_value apply_fixed(idem_vm *vm, const idem_type *type, unsigned slot, const idem_value *args)
{
    const idem_slots *slots = type->slots;
    idem_value self = args[0];
    if (!slot_function(type, slot))
        return raise_wrong_self(vm, slot, self);
    if (slot < SLOT_UNARY)
        return apply_binary(vm, type, slot, args);
    if (slot < SLOT_COMPARE)
        return slots->unary(vm, self, slot - SLOT_UNARY);
    if (slot < SLOT_REPR)
        return slots->compare(vm, self, args[1], slot - SLOT_COMPARE);
    if (slot >= SLOT_GET_ATTR && slot <= SLOT_DELETE_ATTR && !idem_expect_attribute_name(vm, args[1]))
        return NULL;
    idem_value value = idem_slot_rows[slot].required == 2 ? args[2] : NULL;
    switch (slot) {
    case SLOT_REPR:
        return idem_written_by(vm, slots->repr, self);
    case SLOT_STR:
        return idem_written_by(vm, slots->str, self);
    case SLOT_HASH:
        return int_result(vm, slots->hash(vm, self));
    case SLOT_LENGTH:
        return int_result(vm, (int32_t)slots->length(vm, self));
    case SLOT_GET_ITEM:
        return slots->get_item(vm, self, args[1]);
    case SLOT_SET_ITEM:
    case SLOT_DELETE_ITEM:
        return none_if(slots->set_item(vm, self, args[1], value));
    case SLOT_CONTAINS:
        return idem_bool_result(slots->contains(vm, self, args[1]));
    case SLOT_ITER:
        return slots->iter ? slots->iter(vm, self) : idem_retain(self);
    case SLOT_GET_ATTR:
        return slots->get_attr(vm, self, args[1]);
    case SLOT_SET_ATTR:
    case SLOT_DELETE_ATTR:
        return none_if(slots->set_attr(vm, self, args[1], value));
    case SLOT_GET:
        return apply_get(vm, slots, args);
    case SLOT_SET:
    case SLOT_DELETE:
        return none_if(slots->descriptor_set(vm, self, args[1], value));
    case SLOT_NEXT:
        return idem_call_next_slot(vm, type, self);
    default:
        return bool_value(idem_builtin_truth(self));
    }
}

/* The object is always made by the constructor of its own layout, whichever type's __new__ was asked. */
static idem_value apply_new(idem_vm *vm, const idem_type *owner, const idem_value *args, size_t count,
                            idem_value keywords)
{
    const idem_type *type = as_type(args[0]);
    if (!is_type(args[0]) || !idem_is_subtype(type, owner) || !native_type(type)->construct ||
        (type == &idem_bool_type && owner == &idem_int_type))
        return idem_raise_type_error(vm, MISUSE("%N.__new__(X): X is not a subtype of %N"), owner, owner);
    return type->construct(vm, type, args + 1, count - 1, keywords);
}

static idem_value apply_variadic(idem_vm *vm, const idem_type *type, unsigned slot, const idem_value *args,
                                 size_t count, idem_value keywords)
{
    if (!slot_function(type, slot))
        return raise_wrong_self(vm, slot, args[0]);
    if (slot == SLOT_CALL)
        return type->slots->call(vm, args[0], args + 1, count - 1, keywords);
    return none_if(type->slots->init(vm, args[0], args + 1, count - 1, keywords));
}

static NATIVE(fixed_row)
{
    return apply_fixed(vm, layout_type_of(args[0]), (unsigned)variant, args);
}

static VARIADIC(init_row)
{
    return apply_variadic(vm, layout_type_of(args[0]), SLOT_INIT, args, count, keywords);
}

static VARIADIC(call_row)
{
    return apply_variadic(vm, layout_type_of(args[0]), SLOT_CALL, args, count, keywords);
}

static VARIADIC(new_row)
{
    return apply_new(vm, &idem_object_type, args, count, keywords);
}

#define ROW(slot, name, least, most) \
    [slot] = METHOD(&idem_object_type, __##name##__, fixed_row, least, most, .variant = (slot))
#define VARIADIC_ROW(slot, name) \
    [slot] = VARIADIC_METHOD(&idem_object_type, __##name##__, name##_row, 0, VARIADIC_TAKES_KEYWORDS)
#define STATIC_ROW(slot, name) \
    [slot] = VARIADIC_FUNCTION(__##name##__, name##_row, 1, VARIADIC_TAKES_KEYWORDS)

const idem_member idem_slot_rows[SLOT_ROW_COUNT + 1] = {
#include "object/classes/slot_list.inc"
    END_OF_MEMBERS,
};

static idem_value wrapper_call(idem_vm *vm, idem_value self, const idem_value *args, size_t count,
                               idem_value keywords)
{
    const idem_member *row = ((slot_wrapper *)self)->row;
    const idem_type *owner = ((slot_wrapper *)self)->owner;
    unsigned slot = (unsigned)(row - idem_slot_rows);
    if (count == 0)
        return idem_raise_type_error(vm, MISUSE("descriptor '%S' of '%N' object needs an argument"),
                                     row->name, owner);
    if (slot == SLOT_NEW)
        return apply_new(vm, owner, args, count, keywords);
    if (!idem_has_type(args[0], owner))
        return idem_raise_type_error(vm, MISUSE("descriptor '%S' requires a '%N' object but received a '%T'"),
                                     row->name, owner, args[0]);
    if (row->total == VARIADIC_TOTAL)
        return apply_variadic(vm, owner, slot, args, count, keywords);
    idem_value bound[3] = { args[0] };
    const idem_signature signature = { NULL, row->required, row->total };
    if (!idem_bind_arguments(vm, row->name, &signature, args + 1, count - 1, keywords, bound + 1))
        return NULL;
    return apply_fixed(vm, owner, slot, bound);
}

static idem_value wrapper_get(idem_vm *vm, idem_value self, idem_value instance,
                              const idem_type *owner UNUSED)
{
    bool binds = instance && ((slot_wrapper *)self)->row != &idem_slot_rows[SLOT_NEW];
    return binds ? idem_bound_method_new(vm, self, instance) : idem_retain(self);
}

#if IDEM_FULL
static void wrapper_repr(idem_writer *out, idem_value self)
{
    const slot_wrapper *wrapper = (slot_wrapper *)self;
    idem_write_format(out, "<slot wrapper '%S' of '%N' objects>", wrapper->row->name, wrapper->owner);
}

static idem_value wrapper_compare(idem_vm *vm UNUSED, idem_value self, idem_value other, idem_compare_op op)
{
    const slot_wrapper *left = (slot_wrapper *)self, *right = (slot_wrapper *)other;
    if (!has_layout(other, left->typed.type) || (op != COMPARE_EQ && op != COMPARE_NE))
        return NOT_IMPLEMENTED;
    return idem_order_result(left->row != right->row || left->owner != right->owner, op);
}

static int32_t wrapper_hash(idem_vm *vm UNUSED, idem_value self)
{
    return identity_hash(((slot_wrapper *)self)->row);
}

static NATIVE(wrapper_name)
{
    return ((slot_wrapper *)args[0])->row->name;
}

static const idem_type wrapper_type;

static const idem_member wrapper_members[] = {
    PROPERTY(&wrapper_type, __name__, wrapper_name, 0),
    END_OF_MEMBERS,
};
#endif

static const idem_slots wrapper_slots = {
    .call = wrapper_call,
    .descriptor_get = wrapper_get,
#if IDEM_FULL
    .repr = wrapper_repr,
    .compare = wrapper_compare,
    .hash = wrapper_hash,
#endif
};

static const idem_type wrapper_type = {
    STATIC_TYPE(wrapper_descriptor, KIND_OTHER, slot_wrapper, 0),
    .slots = &wrapper_slots,
#if IDEM_FULL
    .members = wrapper_members,
#endif
};

idem_value idem_slot_wrapper_new(idem_vm *vm, idem_value row, const idem_type *type)
{
    slot_wrapper *wrapper = idem_object_new(vm, &wrapper_type, 0);
    if (!wrapper)
        return NULL;
    wrapper->row = (const idem_member *)row;
    wrapper->owner = native_type(type);
    while (wrapper->owner->base && !idem_slot_of_type(wrapper->owner, wrapper->row))
        wrapper->owner = wrapper->owner->base;
    return VALUE(wrapper);
}

#endif
