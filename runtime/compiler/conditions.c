/* Comparisons, and tests that become jumps without making a bool. */
#include "compiler/generate.h"

#if !IDEM_TINY

#include "object/operations.h"

/* a < b < c: each operand is evaluated at most once, and the result is the first false comparison or the
 * last. */
static void evaluate_comparison_chain(idem_emitter *emitter, const idem_node *node, idem_register target)
{
    idem_label done = { 0 };
    idem_register result = idem_push(emitter, node->first);
    const idem_node *right = node->first->next;
    for (; right->next && idem_unit_spend(emitter->unit); right = right->next) {
        idem_register kept = idem_push(emitter, right);
        idem_emit(emitter, OP_COMPARE, result, result, idem_push_copy(emitter, kept), right->op);
        idem_emit(emitter, OP_KEEP_IF_FALSE, result, &done);
        idem_emit_move(emitter, result, kept);
        emitter->top = kept;
    }
    idem_emit(emitter, OP_COMPARE, result, result, idem_operand(emitter, right), right->op);
    idem_place(emitter, &done);
    idem_emit(emitter, OP_CLEAR, result + 1);
    idem_emit_move(emitter, target, result);
}

void idem_evaluate_comparison(idem_emitter *emitter, const idem_node *node, idem_register target)
{
    const idem_node *right = node->first->next;
    if (right->next) {
        evaluate_comparison_chain(emitter, node, target);
        return;
    }
    idem_register left = idem_operand(emitter, node->first);
    idem_emit(emitter, OP_COMPARE, target, left, idem_operand(emitter, right), right->op);
}

/* Compares `left_node` with the operand that follows it. */
static void branch_on_pair(idem_emitter *emitter, const idem_node *left_node, bool when, idem_label *label)
{
    const idem_node *right = left_node->next;
    idem_register top = emitter->top, left = idem_operand(emitter, left_node);
    bool is_constant = right->kind == NODE_CONSTANT;
    unsigned op = right->op;
    if (op < COMPARE_IS) {
        if (is_constant)
            idem_emit(emitter, (when ? OP_JUMP_IF_LT_CONST : OP_JUMP_UNLESS_LT_CONST) + op, left,
                      right->value, label);
        else
            idem_emit(emitter, (when ? OP_JUMP_IF_LT : OP_JUMP_UNLESS_LT) + op, left,
                      idem_operand(emitter, right), label);
    } else {
        /* These come in pairs, each the exact opposite of the other. */
        op = (op - COMPARE_IS) ^ !when;
        if (is_constant && right->value == NONE && right->op < COMPARE_IN)
            idem_emit(emitter, OP_JUMP_IF_NONE + op, left, label);
        else
            idem_emit(emitter, OP_JUMP_IF_IS + op, left, idem_operand(emitter, right), label);
    }
    emitter->top = top;
}

/* Whether a chain can be taken as separate comparisons, since its inner operands can be read twice unseen. */
static bool is_separable(idem_emitter *emitter, const idem_node *comparison)
{
    if (!IDEM_FULL)
        return !comparison->first->next->next;
    for (const idem_node *inner = comparison->first->next; inner->next && idem_unit_spend(emitter->unit);
         inner = inner->next) {
        if (inner->kind != NODE_CONSTANT && idem_local_of(emitter, inner) == NO_REGISTER)
            return false;
    }
    return true;
}

/* An AND, an OR, or a separable COMPARE, which is an `and` of its pairs. */
static void branch_on_series(idem_emitter *emitter, const idem_node *node, bool when, idem_label *label)
{
    bool is_comparison = node->kind == NODE_COMPARE;
    bool deciding = node->kind == NODE_OR; /* the truth that ends the series early */
    idem_label decided = { 0 };
    for (const idem_node *part = node->first;; part = part->next) {
        bool is_last = !(is_comparison ? part->next : part)->next;
        (is_comparison ? branch_on_pair : idem_branch)(emitter, part, is_last ? when : deciding,
                                                       is_last || when == deciding ? label : &decided);
        if (is_last || emitter->unit->failed)
            break;
    }
    idem_place(emitter, &decided);
}

void idem_branch(idem_emitter *emitter, const idem_node *node, bool when, idem_label *label)
{
    if (!idem_unit_descend(emitter->unit))
        return;
    idem_register top = emitter->top;
    uint32_t line = emitter->line;
    idem_set_line(emitter, node);
    if (node->kind == NODE_CONSTANT) {
        if (idem_obj_truth(emitter->unit->vm, node->value) == when)
            idem_emit(emitter, OP_JUMP, label);
    } else if (node->kind == NODE_NOT) {
        idem_branch(emitter, node->first, !when, label);
    } else if (node->kind == NODE_AND || node->kind == NODE_OR ||
               (node->kind == NODE_COMPARE && is_separable(emitter, node))) {
        branch_on_series(emitter, node, when, label);
    } else {
        idem_emit(emitter, when ? OP_JUMP_IF_TRUE : OP_JUMP_IF_FALSE, idem_operand(emitter, node), label);
    }
    emitter->top = top;
    emitter->line = line;
}

void idem_emit_choice(idem_emitter *emitter, const idem_node *node, idem_arm_emitter *emit_arm,
                      idem_register target)
{
    idem_label done = { 0 };
    const idem_node *test = node->first;
    for (; test && test->next; test = test->next->next) {
        idem_label otherwise = { 0 };
        idem_branch(emitter, test, false, &otherwise);
        emit_arm(emitter, test->next, target);
        if (test->next->next)
            idem_emit(emitter, OP_JUMP, &done);
        idem_place(emitter, &otherwise);
        if (emitter->unit->failed)
            return;
    }
    if (test)
        emit_arm(emitter, test, target);
    idem_place(emitter, &done);
}

#endif
