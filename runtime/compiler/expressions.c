/* Expressions: operators, trailers, and the dispatch over all the other kinds.
 *
 * Invariant: operands are evaluated in the order of the source, and only the last instruction writes the
 * target. */
#include "compiler/generate.h"

#if !IDEM_TINY

void idem_set_line(idem_emitter *emitter, const idem_node *node)
{
    emitter->line = node_line(&emitter->unit->parser, node);
}

idem_register idem_push(idem_emitter *emitter, const idem_node *node)
{
    idem_evaluate(emitter, node, emitter->top);
    return idem_reserve(emitter);
}

idem_register idem_operand(idem_emitter *emitter, const idem_node *node)
{
    idem_register local = idem_borrow_local(emitter, node);
    return local != NO_REGISTER ? local : idem_push(emitter, node);
}

idem_register idem_duplicate(idem_emitter *emitter, idem_register source)
{
    return is_temporary(source) ? idem_push_copy(emitter, source) : source;
}

void idem_emit_operator(idem_emitter *emitter, unsigned opcode, idem_register target, idem_register left,
                        const idem_node *right)
{
    if (right->kind != NODE_CONSTANT)
        idem_emit(emitter, opcode, target, left, idem_operand(emitter, right));
    else if (opcode == OP_GET_ITEM)
        idem_emit(emitter, OP_GET_ITEM_CONST, target, left, right->value);
    else
        idem_emit(emitter, opcode + (OP_ADD_CONST - OP_ADD), target, left, right->value);
}

static NOINLINE void evaluate_binary(idem_emitter *emitter, const idem_node *node, idem_register target)
{
    const idem_node *first = node->first;
    idem_register partial = emitter->top;
    bool constant_is_left = IDEM_FULL && first->kind == NODE_CONSTANT;
    idem_register left = constant_is_left ? NO_REGISTER : idem_operand(emitter, first);
    for (const idem_node *right = first->next; right && idem_unit_spend(emitter->unit); right = right->next) {
        idem_register result = right->next ? partial : target;
        if (IDEM_FULL && left == NO_REGISTER)
            idem_emit(emitter, OP_CONST_ADD + right->op, result, idem_operand(emitter, right), first->value);
        else
            idem_emit_operator(emitter, OP_ADD + right->op, result, left, right);
        left = partial;
        emitter->top = partial + 1;
    }
}

/* Evaluates a chain up to, not including, the trailer `end`, which is NULL for all of it. */
static void evaluate_trailers(idem_emitter *emitter, const idem_node *chain, const idem_node *end,
                              idem_register target)
{
    idem_register partial = emitter->top;
    const idem_node *trailer = chain->first->next;
    idem_register object =
        trailer->kind == NODE_CALL ? idem_push(emitter, chain->first) : idem_operand(emitter, chain->first);
    for (; trailer != end && idem_unit_spend(emitter->unit); trailer = trailer->next) {
        const idem_node *next = trailer->next;
        bool is_method = trailer->kind == NODE_ATTRIBUTE && next != end && next->kind == NODE_CALL &&
                         idem_has_plain_arguments(next);
        idem_set_line(emitter, trailer->kind == NODE_ATTRIBUTE ? trailer : chain);
        if (is_method) {
            idem_emit(emitter, OP_LOAD_METHOD, partial, object, trailer->value);
            emitter->top = partial + 1;
            idem_reserve(emitter);
            trailer = next;
        }
        idem_register result = trailer->next == end ? target : partial;
        if (trailer->kind == NODE_CALL)
            idem_emit_call(emitter, trailer, partial, is_method, result);
        else if (trailer->kind == NODE_ATTRIBUTE)
            idem_emit(emitter, OP_GET_ATTR, result, object, trailer->value);
        else
            idem_emit_operator(emitter, OP_GET_ITEM, result, object, trailer->first);
        object = partial;
        emitter->top = partial + 1;
    }
}

idem_register idem_chain_object(idem_emitter *emitter, const idem_node *chain)
{
    const idem_node *last = idem_node_last(emitter->unit->vm, chain);
    if (chain->first->next == last)
        return idem_operand(emitter, chain->first);
    idem_register object = emitter->top;
    evaluate_trailers(emitter, chain, last, object);
    return object;
}

static NOINLINE idem_register push_short_circuit(idem_emitter *emitter, const idem_node *node)
{
    idem_label done = { 0 };
    const idem_node *operand = node->first;
    for (; operand->next && idem_unit_spend(emitter->unit); operand = operand->next) {
        idem_evaluate(emitter, operand, emitter->top);
        idem_emit(emitter, node->kind == NODE_OR ? OP_KEEP_IF_TRUE : OP_KEEP_IF_FALSE, emitter->top, &done);
    }
    idem_register result = idem_push(emitter, operand);
    idem_place(emitter, &done);
    return result;
}

static NOINLINE idem_register evaluate_walrus(idem_emitter *emitter, const idem_node *node)
{
    idem_register local = IDEM_FULL ? idem_local_of(emitter, node->first) : NO_REGISTER;
    if (local != NO_REGISTER) {
        idem_evaluate(emitter, node->first->next, local);
        return local;
    }
    idem_register value = idem_push(emitter, node->first->next);
    idem_store(emitter, node->first, idem_push_copy(emitter, value));
    return value;
}

void idem_emit_delegation(idem_emitter *emitter)
{
    idem_label done = { 0 };
    idem_register iterator = idem_push_constant(emitter, NONE) - 1;
    idem_emit(emitter, OP_SEND, iterator, &done);
    idem_emit(emitter, OP_YIELD_SENT, iterator);
    idem_place(emitter, &done);
    emitter->top--;
}

#if IDEM_FULL
void idem_emit_await(idem_emitter *emitter)
{
    idem_push_intrinsic(emitter, INTRINSIC_AWAITABLE, emitter->top - 1);
    idem_emit_delegation(emitter);
}
#endif

void idem_emit_yield(idem_emitter *emitter, const idem_node *value, idem_register target)
{
    idem_register base = emitter->top;
    idem_register source = value ? idem_operand(emitter, value) : idem_push_constant(emitter, NONE);
#if IDEM_FULL
    if (emitter->code.flags & CODE_ASYNC_GENERATOR) {
        idem_emit_move(emitter, base, source);
        emitter->top = base + 1;
        source = idem_push_intrinsic(emitter, INTRINSIC_WRAP_ASYNC_YIELD, base);
    }
#endif
    idem_emit(emitter, OP_YIELD, target, source, base);
    emitter->top = base;
}

static NOINLINE void evaluate_slice(idem_emitter *emitter, const idem_node *node, idem_register target)
{
    idem_register first = emitter->top;
    for (const idem_node *bound = node->first; bound; bound = bound->next)
        idem_push(emitter, bound);
    idem_emit(emitter, OP_BUILD_SLICE, target, first, emitter->top - first);
}

static NOINLINE void evaluate_field(idem_emitter *emitter, const idem_node *field, idem_register target)
{
    idem_register value = idem_operand(emitter, field->first);
    const idem_node *spec = idem_node_child(field, 1);
    if (spec)
        idem_emit(emitter, OP_FORMAT_SPEC, target, value, idem_operand(emitter, spec), field->op);
    else
        idem_emit(emitter, OP_FORMAT, target, value, field->op);
}

/* Returns the register that has the value: the target, or one from which it is still to be moved. */
static idem_register evaluate_somewhere(idem_emitter *emitter, const idem_node *node, idem_register target)
{
    switch (node->kind) {
    case NODE_CONSTANT:
        idem_emit(emitter, OP_LOAD_CONST, target, node->value);
        break;
    case NODE_STORE:
    case NODE_NAME:
        idem_load_variable(emitter, node->value, target);
        break;
    case NODE_CHAIN:
        evaluate_trailers(emitter, node, NULL, target);
        break;
    case NODE_BINARY:
        evaluate_binary(emitter, node, target);
        break;
    case NODE_COMPARE:
        idem_evaluate_comparison(emitter, node, target);
        break;
    case NODE_AND:
    case NODE_OR:
        return push_short_circuit(emitter, node);
    case NODE_NEGATIVE:
    case NODE_POSITIVE:
    case NODE_INVERT:
        idem_emit(emitter, OP_UNARY, target, idem_operand(emitter, node->first), node->kind - NODE_NEGATIVE);
        break;
    case NODE_NOT:
        idem_emit(emitter, OP_NOT, target, idem_operand(emitter, node->first));
        break;
    case NODE_CONDITIONAL:
        idem_emit_choice(emitter, node, idem_evaluate, target);
        break;
    case NODE_WALRUS:
        return evaluate_walrus(emitter, node);
    case NODE_LAMBDA:
        return idem_push_lambda(emitter, node);
    case NODE_YIELD:
        idem_emit_yield(emitter, node->first, target);
        break;
    case NODE_YIELD_FROM:
        idem_push_intrinsic(emitter, INTRINSIC_DELEGATE, idem_push(emitter, node->first));
        idem_emit_delegation(emitter);
        return emitter->top - 1;
#if IDEM_FULL
    case NODE_AWAIT:
        idem_push(emitter, node->first);
        idem_emit_await(emitter);
        return emitter->top - 1;
#endif
    case NODE_GENERATOR:
    case NODE_LIST_COMPREHENSION:
    case NODE_SET_COMPREHENSION:
    case NODE_DICT_COMPREHENSION:
        return idem_push_comprehension(emitter, node);
    case NODE_SLICE:
        evaluate_slice(emitter, node, target);
        break;
    case NODE_FIELD:
        evaluate_field(emitter, node, target);
        break;
    case NODE_STARRED:
        idem_unit_error(emitter->unit, node, RARE("can't use starred expression here"), NULL);
        break;
    default:
        idem_evaluate_display(emitter, node, target);
        break;
    }
    return target;
}

void idem_evaluate(idem_emitter *emitter, const idem_node *node, idem_register target)
{
    if (!idem_unit_descend(emitter->unit))
        return;
    idem_register top = emitter->top;
    uint32_t line = emitter->line;
    /* A constant cannot raise, so it needs no entry in the line table. */
    if (node->kind != NODE_CONSTANT)
        idem_set_line(emitter, node);
    idem_emit_move(emitter, target, evaluate_somewhere(emitter, node, target));
    emitter->top = top;
    emitter->line = line;
}

#endif
