/* Constant folding, within CPython's limits, and the warning about `is` with a literal.
 *
 * Invariant: an operation that raises, or whose result might be large, is left for run time. */
#include "compiler/unit.h"

#if !IDEM_TINY

#include "object/containers/sequence.h"
#include "object/containers/set.h"
#include "object/exceptions/exception.h"
#include "object/numbers/float.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/str.h"

enum {
    MAX_FOLDED_BITS = 128,
    MAX_FOLDED_TEXT = 4096,
    MAX_FOLDED_ITEMS = 256,
    MAX_FOLDED_NESTED_ITEMS = 1024,
    /* Shorter displays are built item by item. The set's figure is CPython's, and shapes its order. */
    MIN_SPREAD_SET = 3,
    MIN_SPREAD_LIST = 6,
};

/* The `op` of a STARRED that folding made. */
enum { STAR_OF_FOLDED_ITEMS = 1 };

static bool is_text(idem_value value)
{
    return kind_of(value) == KIND_STR || kind_of(value) == KIND_BYTES;
}

/* What is left of an allowance after counting the items at every depth; negative once it is used up. */
static int32_t allowance_after(idem_unit *unit, idem_value value, int32_t allowance)
{
    if (kind_of(value) != KIND_TUPLE)
        return allowance;
    if (!idem_unit_descend(unit))
        return -1;
    allowance -= (int32_t)tuple_count(value);
    for (size_t i = 0; i < tuple_count(value) && allowance >= 0; i++)
        allowance = allowance_after(unit, tuple_items(value)[i], allowance);
    return allowance;
}

/* An int as a count; one that is negative or huge comes out too large for any limit. */
static uint32_t as_count(idem_value integer)
{
    return kind_of(integer) == KIND_BIG_INT ? UINT32_MAX : (uint32_t)int_value(integer);
}

static bool repetition_is_small(idem_unit *unit, idem_value sequence, uint32_t times)
{
    if (times == 0)
        return true;
    if (is_text(sequence))
        return (is_str(sequence) ? idem_str_length(sequence) : str_size(sequence)) <= MAX_FOLDED_TEXT / times;
    if (kind_of(sequence) != KIND_TUPLE)
        return true;
    return tuple_count(sequence) <= MAX_FOLDED_ITEMS / times &&
           allowance_after(unit, sequence, (int32_t)(MAX_FOLDED_NESTED_ITEMS / times)) >= 0;
}

static bool int_result_is_small(idem_value left, idem_value right, idem_binary_op op)
{
    size_t bits = idem_int_bit_length(left);
    uint32_t count = as_count(right);
    if (bits == 0 || count == 0)
        return true;
    if (op == BINARY_MULTIPLY)
        return bits + idem_int_bit_length(right) <= MAX_FOLDED_BITS;
    if (op == BINARY_POWER)
        return idem_int_sign(right) < 0 || bits <= MAX_FOLDED_BITS / count;
    return op != BINARY_SHIFT_LEFT || (count <= MAX_FOLDED_BITS && bits <= MAX_FOLDED_BITS - count);
}

static bool may_fold(idem_unit *unit, idem_value left, idem_value right, idem_binary_op op)
{
    if (is_int(left) && is_int(right))
        return int_result_is_small(left, right, op);
    if (op == BINARY_MULTIPLY && is_int(right))
        return repetition_is_small(unit, left, as_count(right));
    if (op == BINARY_MULTIPLY && is_int(left))
        return repetition_is_small(unit, right, as_count(left));
    return op != BINARY_MODULO || !is_text(left);
}

/* Takes the result of an attempt and makes the node that constant. If the attempt raised an error that the
 * program would meet too, leaves the node alone and returns false. */
static bool become_constant(idem_unit *unit, idem_node *node, idem_value result)
{
    idem_vm *vm = unit->vm;
    if (!result) {
        bool is_our_own =
            idem_error_matches(vm, &idem_memory_error) || idem_error_matches(vm, &idem_recursion_error);
        idem_unit_check(unit, !is_our_own && idem_error_catch(vm, &idem_exception_type));
        return false;
    }
    if (node_is_leaf(node))
        idem_release(vm, node->value);
    node->kind = NODE_CONSTANT;
    node->value = result;
    return true;
}

/* Folds the leading steps of a BINARY or CHAIN into its first operand, for as long as they are constant. */
static void fold_run(idem_unit *unit, idem_node *node)
{
    idem_node *first = node->first;
    if (first->kind != NODE_CONSTANT)
        return;
    for (idem_node *step; (step = first->next) && idem_unit_spend(unit); first->next = step->next) {
        idem_value result;
        if (step->kind == NODE_SUBSCRIPT && step->first->kind == NODE_CONSTANT)
            result = idem_obj_get_item(unit->vm, first->value, step->first->value);
        else if (step->kind == NODE_CONSTANT && may_fold(unit, first->value, step->value, step->op))
            result = idem_obj_binary(unit->vm, first->value, step->value, step->op);
        else
            return;
        if (!become_constant(unit, first, result))
            return;
    }
    become_constant(unit, node, idem_retain(first->value));
}

static bool has_only_constants(idem_unit *unit, const idem_node *node)
{
    for (const idem_node *child = node->first; child; child = child->next) {
        if (child->kind != NODE_CONSTANT || !idem_unit_spend(unit))
            return false;
    }
    return true;
}

/* The constant children of a display as a tuple, or as a frozenset if it is a set's. */
static idem_value freeze_display(idem_vm *vm, const idem_node *display)
{
    idem_value tuple = idem_node_values(vm, display);
    if (!tuple || display->kind != NODE_SET)
        return tuple;
    idem_value set = idem_set_new(vm, &idem_frozenset_type, tuple);
    idem_release(vm, tuple);
    return set;
}

/* Turns [1, 2, ...] into [*(1, 2, ...)], reusing the nodes of the first two items. */
static void fold_long_display(idem_unit *unit, idem_node *display)
{
    if (!has_only_constants(unit, display) ||
        idem_node_count(unit->vm, display) < (display->kind == NODE_SET ? MIN_SPREAD_SET : MIN_SPREAD_LIST))
        return;
    idem_node *star = display->first, *items = star->next;
    if (!become_constant(unit, items, freeze_display(unit->vm, display)))
        return;
    idem_release(unit->vm, star->value);
    star->kind = NODE_STARRED;
    star->op = STAR_OF_FOLDED_ITEMS;
    star->first = items;
    star->next = items->next = NULL;
}

/* A list or set that is only searched or iterated over need not be mutable. */
static void fold_read_only_display(idem_unit *unit, idem_node *display)
{
    if (display->kind != NODE_LIST && display->kind != NODE_SET)
        return;
    const idem_node *first = display->first;
    if (has_only_constants(unit, display))
        become_constant(unit, display, freeze_display(unit->vm, display));
    else if (first->kind == NODE_STARRED && first->op == STAR_OF_FOLDED_ITEMS)
        become_constant(unit, display, idem_retain(first->first->value));
    else if (display->kind == NODE_LIST)
        display->kind = NODE_TUPLE;
}

/* For the kinds that fold only if every child is a constant. */
static idem_value compute(idem_vm *vm, const idem_node *node)
{
    if (node->kind == NODE_TUPLE)
        return freeze_display(vm, node);
    const idem_node *first = node->first;
    if (node->kind == NODE_SLICE) {
        const idem_node *step = idem_node_child(node, 2);
        return idem_slice_new(vm, first->value, first->next->value, step ? step->value : NONE);
    }
    if (node->kind == NODE_NOT)
        return bool_value(!idem_obj_truth(vm, first->value));
    return idem_obj_unary(vm, first->value, (idem_unary_op)(node->kind - NODE_NEGATIVE));
}

void idem_fold(idem_unit *unit, idem_node *node)
{
    if (unit->failed)
        return;
    switch (node->kind) {
    case NODE_NAME:
        if (idem_str_equals_text(node->value, "__debug__"))
            become_constant(unit, node, TRUE_VALUE);
        break;
    case NODE_BINARY:
    case NODE_CHAIN:
        fold_run(unit, node);
        break;
    case NODE_NEGATIVE:
    case NODE_POSITIVE:
    case NODE_INVERT:
    case NODE_NOT:
    case NODE_TUPLE:
    case NODE_SLICE:
        if (has_only_constants(unit, node))
            become_constant(unit, node, compute(unit->vm, node));
        break;
    case NODE_LIST:
    case NODE_SET:
        fold_long_display(unit, node);
        break;
    case NODE_COMPARE:
        node = idem_node_last(unit->vm, node);
        if (IDEM_FULL && node->op >= COMPARE_IN)
            fold_read_only_display(unit, node);
        break;
    case NODE_FOR:
    case NODE_FOR_CLAUSE:
        if (IDEM_FULL)
            fold_read_only_display(unit, node->first->next);
        break;
    default:
        break;
    }
}

/* The parser has already folded signs and nested tuples, which CPython does not count as literals. */
static bool was_folded_by_parser(idem_value value)
{
    if (kind_of(value) == KIND_FLOAT)
        return __builtin_signbit(float_value(value));
    return is_int(value) ? idem_int_sign(value) < 0 : kind_of(value) == KIND_TUPLE;
}

/* The type of a literal whose identity is not defined, or NULL. */
static const idem_type *type_of_literal(idem_unit *unit, const idem_node *node)
{
    if (node->kind == NODE_TUPLE && !node->first)
        return &idem_tuple_type;
    if (node->kind != NODE_CONSTANT || kind_of(node->value) <= KIND_BOOL)
        return NULL;
    bool is_tuple = kind_of(node->value) == KIND_TUPLE;
    const idem_value *parts = is_tuple ? tuple_items(node->value) : &node->value;
    for (size_t count = is_tuple ? tuple_count(node->value) : 1; count > 0; count--) {
        if (was_folded_by_parser(parts[count - 1]) || !idem_unit_spend(unit))
            return NULL;
    }
    return idem_type_of(node->value);
}

void idem_warn_of_literal_identity(idem_unit *unit, const idem_node *comparison)
{
    for (const idem_node *left = comparison->first, *right; (right = left->next) && idem_unit_spend(unit);
         left = right) {
        if (right->op != COMPARE_IS && right->op != COMPARE_IS_NOT)
            continue;
        const idem_type *type = type_of_literal(unit, left);
        if (!type && !(type = type_of_literal(unit, right)))
            continue;
        bool negated = right->op == COMPARE_IS_NOT;
        idem_unit_check(unit, idem_syntax_warning_at(&unit->parser, comparison,
                                                     "\"is%s\" with '%N' literal. Did you mean \"%c=\"?",
                                                     negated ? " not" : "", type, negated ? '!' : '='));
        return;
    }
}

#endif
