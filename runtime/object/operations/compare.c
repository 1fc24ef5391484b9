/* Comparison, truth and hashing. */
#include "object/classes/slot.h"
#include "object/containers/dict.h"
#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/numbers/float.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/str.h"

static HOT_INLINE bool order_satisfies(int order, idem_compare_op op)
{
    enum { LESS = 1, EQUAL = 2, GREATER = 4 };
    static const uint8_t accepted[] = { LESS, LESS | EQUAL, EQUAL, LESS | GREATER, GREATER, GREATER | EQUAL };
    return accepted[op] & (order < 0 ? LESS : order == 0 ? EQUAL : GREATER);
}

idem_value idem_order_result(int order, idem_compare_op op)
{
    return bool_value(order_satisfies(order, op));
}

idem_value idem_bool_result(int truth)
{
    return truth < 0 ? NULL : bool_value(truth);
}

static idem_value ask_to_compare(idem_vm *vm, idem_value self, idem_value other, idem_compare_op op)
{
    idem_value method = find_override(vm, self, SLOT_COMPARE + op);
    if (method)
        return idem_call_special(vm, method, self, &other, 1);
    const idem_slots *slots = idem_slots_of(self);
    if (slots->compare)
        return slots->compare(vm, self, other, op);
    if (op == COMPARE_NE)
        return idem_default_not_equal(vm, self, other);
    return op == COMPARE_EQ && self == other ? TRUE_VALUE : NOT_IMPLEMENTED;
}

idem_value idem_default_not_equal(idem_vm *vm, idem_value self, idem_value other)
{
    idem_value equal = ask_to_compare(vm, self, other, COMPARE_EQ);
    if (equal == NOT_IMPLEMENTED)
        return equal;
    int truth = idem_truth_taken(vm, equal);
    return truth < 0 ? NULL : bool_value(!truth);
}

idem_value idem_obj_compare(idem_vm *vm, idem_value left, idem_value right, idem_compare_op op)
{
    static const uint8_t mirrored[] = {
        COMPARE_GT, COMPARE_GE, COMPARE_EQ, COMPARE_NE, COMPARE_LT, COMPARE_LE
    };
    static const char symbols[][3] = { "<", "<=", "==", "!=", ">", ">=" };
    if (kind_of(left) >= KIND_FIRST_CONTAINER && !idem_check_stack(vm))
        return NULL;
    bool right_first = may_override(right) && idem_type_of(left) != idem_type_of(right) &&
                       idem_has_type(right, idem_type_of(left));
    idem_value result = right_first ? ask_to_compare(vm, right, left, mirrored[op]) : NOT_IMPLEMENTED;
    if (result == NOT_IMPLEMENTED)
        result = ask_to_compare(vm, left, right, op);
    if (result == NOT_IMPLEMENTED && !right_first)
        result = ask_to_compare(vm, right, left, mirrored[op]);
    if (result != NOT_IMPLEMENTED)
        return result;
    if (op == COMPARE_EQ || op == COMPARE_NE)
        return idem_order_result(left != right, op);
    return idem_raise_type_error(vm, "'%s' not supported between instances of '%T' and '%T'", symbols[op],
                                 left, right);
}

static ALWAYS_INLINE bool both_exactly(idem_value left, idem_value right, idem_kind kind)
{
    return exact_kind(left) == kind && exact_kind(right) == kind;
}

int idem_obj_test(idem_vm *vm, idem_value left, idem_value right, idem_compare_op op)
{
    if (IDEM_FULL && both_exactly(left, right, KIND_INT))
        return order_satisfies(int_value(left) < int_value(right) ? -1 : int_value(left) > int_value(right),
                               op);
    if (IDEM_FULL && both_exactly(left, right, KIND_STR) && is_brief(left)) {
        bool only_equality = op == COMPARE_EQ || op == COMPARE_NE;
        return order_satisfies(only_equality ? !idem_str_equal(left, right) : idem_str_order(left, right),
                               op);
    }
    return idem_truth_taken(vm, idem_obj_compare(vm, left, right, op));
}

int idem_obj_equal(idem_vm *vm, idem_value left, idem_value right)
{
    if (left == right)
        return true;
    if (both_exactly(left, right, KIND_INT))
        return int_value(left) == int_value(right);
    if (both_exactly(left, right, KIND_STR) && is_brief(left))
        return idem_str_equal(left, right);
    return idem_truth_taken(vm, idem_obj_compare(vm, left, right, COMPARE_EQ));
}

int idem_truth_taken(idem_vm *vm, idem_value result)
{
    if (!result)
        return -1;
    if (exact_kind(result) == KIND_BOOL)
        return int_value(result);
    int truth = idem_obj_truth(vm, result);
    idem_release(vm, result);
    return truth;
}

bool idem_builtin_truth(idem_value value)
{
    if (kind_of(value) == KIND_FLOAT)
        return float_value(value) != 0;
    return value != NONE && (kind_of(value) == KIND_BIG_INT || int_value(value) != 0);
}

static int truth_by_method(idem_vm *vm, idem_value method, idem_value value)
{
    if (IDEM_FULL && method == NONE) {
        idem_raise_type_error(vm, "'%T' cannot be interpreted as a boolean", value);
        return -1;
    }
    idem_value result = idem_call_special(vm, method, value, NULL, 0);
    if (result && kind_of(result) != KIND_BOOL) {
        idem_raise_type_error(vm, UNUSUAL("__bool__ should return bool, returned %T"), result);
        idem_replace(vm, &result, NULL);
    }
    return result ? int_value(result) : -1;
}

int idem_obj_truth(idem_vm *vm, idem_value value)
{
    switch (exact_kind(value)) {
    case KIND_NONE:
    case KIND_BOOL:
    case KIND_INT:
    case KIND_BIG_INT:
    case KIND_FLOAT:
        return idem_builtin_truth(value);
    case KIND_STR:
    case KIND_BYTES:
        return str_size(value) != 0;
    case KIND_TUPLE:
        return tuple_count(value) != 0;
    case KIND_LIST:
        return as_list(value)->count != 0;
    case KIND_DICT:
        return dict_count(value) != 0;
    default:
        break;
    }
    idem_value method = idem_find_special(vm, value, NAME(__bool__));
    if (method)
        return truth_by_method(vm, method, value);
    if (!idem_slots_of(value)->length && !find_override(vm, value, SLOT_LENGTH))
        return true;
    ptrdiff_t length = idem_obj_length(vm, value);
    return length < 0 ? -1 : length > 0;
}

static int32_t hash_by_method(idem_vm *vm, idem_value method, idem_value value)
{
    idem_value result = idem_call_special(vm, method, value, NULL, 0);
    int32_t hash = -1;
    if (!result)
        return hash;
    if (!is_int(result))
        idem_raise_type_error(vm, UNUSUAL("__hash__ method should return an integer"));
    else if (kind_of(result) == KIND_BIG_INT)
        hash = idem_int_hash(vm, result);
    else
        hash = int_value(result) == -1 ? -2 : int_value(result);
    idem_release(vm, result);
    return hash;
}

/* CPython's. It is fixed, so that a frozen set can hold None. */
#define NONE_HASH ((int32_t)0xFCA86420)

int32_t idem_obj_hash(idem_vm *vm, idem_value value)
{
    if (exact_kind(value) == KIND_STR)
        return ((const idem_str *)value)->hash || spend(vm, 2) ? (int32_t)idem_str_hash(value) : -1;
    if (exact_kind(value) == KIND_INT)
        return idem_int_hash(vm, value);
    idem_value method = find_override(vm, value, SLOT_HASH);
    if (method && method != NONE)
        return hash_by_method(vm, method, value);
    const idem_type *layout = layout_type_of(value);
    if (method || layout->flags & TYPE_UNHASHABLE) {
        idem_raise_type_error(vm, "unhashable type: '%T'", value);
        return -1;
    }
    if (!layout->slots->hash)
        return value == NONE ? NONE_HASH : identity_hash(value);
    return idem_check_stack(vm) ? layout->slots->hash(vm, value) : -1;
}
