/* Binary and unary operators: which operand is asked first, and what is said when neither knows. */
#include "object/classes/cache.h"
#include "object/classes/slot.h"
#include "object/exceptions/exception.h"
#include "object/numbers/int.h"
#include "object/operations.h"

idem_value idem_raise_unsupported_operands(idem_vm *vm, idem_value left, idem_value right, idem_binary_op op,
                                           bool in_place)
{
    static const char symbols[][3] = {
        "+", "-", "*", "/", "//", "%", "**", "<<", ">>", "&", "|", "^", "@", ""
    };
    const idem_type *left_layout = layout_type_of(left);
    bool left_is_sequence = idem_is_sequence_type(left_layout);
    if (op == BINARY_ADD && left_is_sequence) {
        if (left_layout->slots->buffer)
            return idem_raise_type_error(vm, "can't concat %T to %T", right, left);
        return idem_raise_type_error(vm, "can only concatenate %N (not \"%T\") to %N", left_layout, right,
                                     left_layout);
    }
    if (op == BINARY_MULTIPLY && (left_is_sequence || idem_is_sequence_type(layout_type_of(right))))
        return idem_raise_type_error(vm, "can't multiply sequence by non-int of type '%T'",
                                     left_is_sequence ? right : left);
    const char *suffix = in_place              ? "="
                         : op == BINARY_POWER  ? " or pow()"
                         : op == BINARY_DIVMOD ? "divmod()"
                                               : "";
    return idem_raise_type_error(vm, "unsupported operand type(s) for %s%s: '%T' and '%T'", symbols[op],
                                 suffix, left, right);
}

/* Asks one operand. `family` is SLOT_BINARY, SLOT_REFLECTED or SLOT_IN_PLACE. */
static idem_value ask_operand(idem_vm *vm, idem_value left, idem_value right, idem_binary_op op,
                              idem_slot family)
{
    idem_value self = family == SLOT_REFLECTED ? right : left;
    idem_value other = family == SLOT_REFLECTED ? left : right;
    idem_value method = find_override(vm, self, family + op);
    if (method)
        return idem_call_special(vm, method, self, &other, 1);
    const idem_type *layout = layout_type_of(self);
    if (!layout->slots->binary || (family == SLOT_IN_PLACE && !(layout->flags & TYPE_IN_PLACE)))
        return NOT_IMPLEMENTED;
    return layout->slots->binary(vm, left, right, family == SLOT_IN_PLACE ? op + BINARY_IN_PLACE : op);
}

/* A subclass that has a reflected method of its own goes before its base. */
static bool subclass_goes_first(idem_vm *vm, idem_value left, idem_value right, idem_binary_op op)
{
    const idem_type *left_type = idem_type_of(left);
    idem_value method = idem_class_override(vm, right, SLOT_REFLECTED + op);
    return method && idem_has_type(right, left_type) &&
           method != idem_type_lookup(vm, left_type, slot_name(SLOT_REFLECTED + op));
}

/* Concatenating and repeating a built-in sequence are tried only after the other operand's method. */
static bool sequence_goes_last(idem_vm *vm, idem_value left, idem_value right, idem_binary_op op,
                               bool in_place)
{
    return (op == BINARY_ADD || op == BINARY_MULTIPLY) && idem_is_sequence_type(layout_type_of(left)) &&
           (IDEM_TINY || (!idem_class_override(vm, left, SLOT_BINARY + op) &&
                          !(in_place && idem_class_override(vm, left, SLOT_IN_PLACE + op)))) &&
           idem_class_override(vm, right, SLOT_REFLECTED + op);
}

idem_value idem_obj_binary(idem_vm *vm, idem_value left, idem_value right, idem_binary_op op)
{
    bool in_place = op >= BINARY_IN_PLACE;
    op &= BINARY_IN_PLACE - 1;
    idem_value result = NOT_IMPLEMENTED;
    bool right_overrides = may_override(right);
    bool right_to_ask = !right_overrides || idem_type_of(left) != idem_type_of(right);
    if (right_overrides && right_to_ask && sequence_goes_last(vm, left, right, op, in_place)) {
        result = idem_call_special(vm, idem_class_override(vm, right, SLOT_REFLECTED + op), right, &left, 1);
        right_to_ask = false;
    }
    if (result == NOT_IMPLEMENTED && in_place)
        result = ask_operand(vm, left, right, op, SLOT_IN_PLACE);
    if (result == NOT_IMPLEMENTED && right_overrides && right_to_ask &&
        subclass_goes_first(vm, left, right, op)) {
        result = ask_operand(vm, left, right, op, SLOT_REFLECTED);
        right_to_ask = false;
    }
    if (result == NOT_IMPLEMENTED)
        result = ask_operand(vm, left, right, op, SLOT_BINARY);
    if (result == NOT_IMPLEMENTED && right_to_ask)
        result = ask_operand(vm, left, right, op, SLOT_REFLECTED);
    return result == NOT_IMPLEMENTED ? idem_raise_unsupported_operands(vm, left, right, op, in_place)
                                     : result;
}

idem_value idem_obj_binary_reflected(idem_vm *vm, idem_value left, idem_value right, idem_binary_op op,
                                     bool in_place)
{
    idem_value result = idem_type_of(left) == idem_type_of(right)
                            ? NOT_IMPLEMENTED
                            : ask_operand(vm, left, right, op, SLOT_REFLECTED);
    return result == NOT_IMPLEMENTED ? idem_raise_unsupported_operands(vm, left, right, op, in_place)
                                     : result;
}

idem_value idem_obj_unary(idem_vm *vm, idem_value operand, idem_unary_op op)
{
    static const char symbols[][8] = { "unary -", "unary +", "unary ~", "abs()" };
    idem_value method = find_override(vm, operand, SLOT_UNARY + op);
    if (method)
        return idem_call_special(vm, method, operand, NULL, 0);
    const idem_slots *slots = idem_slots_of(operand);
    idem_value result = slots->unary ? slots->unary(vm, operand, op) : NOT_IMPLEMENTED;
    if (result == NOT_IMPLEMENTED)
        return idem_raise_type_error(vm, "bad operand type for %s: '%T'", symbols[op], operand);
    return result;
}
