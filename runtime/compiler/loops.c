/* while, for, comprehensions and generator expressions.
 *
 * Invariant: a loop's test comes after its body, so each pass takes one jump, and that is the only jump back.
 */
#include "compiler/generate.h"

#if !IDEM_TINY

#include "object/operations.h"

/* Jumps to the test, and starts the body. */
static void begin_body(idem_emitter *emitter, idem_label *body, idem_label *test)
{
    bool reachable = emitter->reachable;
    if (test)
        idem_emit(emitter, OP_JUMP, test);
    idem_resume_flow(emitter, reachable, emitter->maybe_unbound);
    idem_place(emitter, body);
}

static void emit_statement_body(idem_emitter *emitter, idem_block *loop, const idem_node *suite)
{
    loop->body_top = (uint16_t)emitter->top;
    idem_emit_suite(emitter, suite);
    emitter->block = loop->outer;
}

OWN_FRAME void idem_emit_while(idem_emitter *emitter, const idem_node *statement)
{
    const idem_node *test = statement->first;
    bool is_endless = test->kind == NODE_CONSTANT && idem_obj_truth(emitter->unit->vm, test->value);
    idem_label body = { 0 };
    idem_block loop;
    idem_enter_block(emitter, &loop, BLOCK_LOOP, emitter->top);
    begin_body(emitter, &body, is_endless ? NULL : &loop.next);
    emit_statement_body(emitter, &loop, test->next);
    idem_place(emitter, &loop.next);
    idem_branch(emitter, test, true, &body);
    idem_emit_suite(emitter, idem_node_child(statement, 2));
    idem_place(emitter, &loop.exit);
}

/* The functions below serve a FOR and a FOR_CLAUSE alike: both start with a target and an iterable. */

static idem_register push_iterator(idem_emitter *emitter, const idem_node *loop)
{
    idem_register iterator = emitter->top;
#if IDEM_FULL
    if (loop->op)
        return idem_push_intrinsic(emitter, INTRINSIC_ASYNC_ITERATOR, idem_push(emitter, loop->first->next));
#endif
    idem_emit(emitter, OP_GET_ITER, iterator, idem_operand(emitter, loop->first->next));
    emitter->top = iterator + 1;
    return iterator;
}

/* Where each item arrives: the target itself if that is a local, or else the first free temporary. */
static idem_register item_register(idem_emitter *emitter, const idem_node *loop)
{
    idem_register local = IDEM_FULL && loop->op ? NO_REGISTER : idem_local_of(emitter, loop->first);
    return local != NO_REGISTER ? local : emitter->top;
}

static void begin_iteration(idem_emitter *emitter, const idem_node *loop, idem_label *body, idem_label *next)
{
    idem_register item = item_register(emitter, loop);
    begin_body(emitter, body, next);
    emitter->maybe_unbound &= ~local_bit(item);
    if (is_temporary(item)) {
        idem_store(emitter, loop->first, idem_reserve(emitter));
        emitter->top = item;
    }
}

#if IDEM_FULL
static NOINLINE void emit_async_next(idem_emitter *emitter, idem_register iterator, idem_label *body)
{
    idem_guard guard;
    idem_guard_begin(emitter, &guard);
    idem_register item =
        idem_push_intrinsic(emitter, INTRINSIC_ASYNC_NEXT, idem_push_copy(emitter, iterator));
    idem_emit_delegation(emitter);
    guard.end = next_offset(emitter);
    idem_emit(emitter, OP_JUMP, body);

    idem_label other_error = { 0 };
    idem_guard_catch(emitter, &guard, item);
    idem_register stop = idem_push_intrinsic(emitter, INTRINSIC_STOP_ASYNC_ITERATION, emitter->top);
    idem_emit(emitter, OP_JUMP_UNLESS_CAUGHT, item, stop, &other_error);
    idem_emit(emitter, OP_CLEAR, item);
    idem_place(emitter, &other_error);
    idem_emit(emitter, OP_RERAISE, item);
    idem_emit(emitter, OP_CLEAR, iterator);
    emitter->top = item;
}
#endif

static void end_iteration(idem_emitter *emitter, const idem_node *loop, idem_register iterator,
                          idem_label *body, idem_label *next)
{
    idem_place(emitter, next);
    idem_set_line(emitter, loop->first->next);
#if IDEM_FULL
    if (loop->op) {
        emit_async_next(emitter, iterator, body);
        return;
    }
#endif
    /* The path that leaves the loop has stored no item. */
    idem_local_set maybe_unbound = emitter->maybe_unbound;
    idem_emit(emitter, OP_FOR_NEXT, item_register(emitter, loop), iterator, body);
    emitter->maybe_unbound = maybe_unbound;
}

OWN_FRAME void idem_emit_for(idem_emitter *emitter, const idem_node *statement)
{
    idem_label body = { 0 };
    idem_block loop;
    idem_enter_block(emitter, &loop, BLOCK_LOOP, push_iterator(emitter, statement));
    begin_iteration(emitter, statement, &body, &loop.next);
    emit_statement_body(emitter, &loop, idem_node_child(statement, 2));
    end_iteration(emitter, statement, loop.base, &body, &loop.next);
    emitter->top = loop.base;
    idem_emit_suite(emitter, idem_node_child(statement, 3));
    idem_place(emitter, &loop.exit);
}

static NOINLINE void emit_element(idem_emitter *emitter, idem_register collection)
{
    const idem_node *comprehension = emitter->scope->node, *element = comprehension->first;
    idem_register top = emitter->top;
    if (comprehension->kind == NODE_GENERATOR) {
        idem_emit_yield(emitter, element, top);
        idem_emit(emitter, OP_CLEAR, top);
        return;
    }
    idem_register first = idem_operand(emitter, element);
    if (comprehension->kind == NODE_DICT_COMPREHENSION)
        idem_emit(emitter, OP_DICT_SET, collection, first, idem_operand(emitter, element->next));
    else
        idem_emit(emitter, comprehension->kind == NODE_SET_COMPREHENSION ? OP_SET_ADD : OP_LIST_APPEND,
                  collection, first);
    emitter->top = top;
}

/* Emits a clause of the current scope's comprehension, and within it all that follow. */
static void emit_clause(idem_emitter *emitter, const idem_node *clause, idem_register iterator,
                        idem_register collection)
{
    if (!idem_unit_descend(emitter->unit))
        return;
    idem_label body = { 0 }, next = { 0 };
    begin_iteration(emitter, clause, &body, &next);
    for (const idem_node *condition = clause->first->next->next; condition && idem_unit_spend(emitter->unit);
         condition = condition->next)
        idem_branch(emitter, condition, false, &next);
    if (clause->next) {
        emit_clause(emitter, clause->next, push_iterator(emitter, clause->next), collection);
        emitter->top--;
    } else {
        emit_element(emitter, collection);
    }
    end_iteration(emitter, clause, iterator, &body, &next);
}

static idem_register push_generator(idem_emitter *emitter, const idem_node *node)
{
    const idem_node *clause = idem_first_clause(node);
    idem_unit *unit = emitter->unit;
    idem_emitter *inner = idem_emitter_begin(emitter, idem_scope_claim(unit, SCOPE_GENERATOR, node),
                                             idem_unit_name(unit, "<genexpr>"));
    if (inner) {
        inner->code.positional_count = 1;
        idem_declare_parameter(inner, idem_unit_name(unit, ".0"));
        idem_emit_prologue(inner);
        emit_clause(inner, clause, 0, NO_REGISTER);
        idem_emit_return(inner, NULL);
    }
    idem_register function = idem_push_function(emitter, inner);
    push_iterator(emitter, clause);
    idem_emit(emitter, OP_CALL, function, function, 1);
    return function;
}

/* If this frame may survive an exception, the variables must be cleared on that path too. */
static NOINLINE void clear_variables_on_error(idem_emitter *emitter, idem_guard *guard,
                                              idem_register exception)
{
    idem_label done = { 0 };
    guard->end = next_offset(emitter);
    idem_emit(emitter, OP_JUMP, &done);
    idem_guard_catch(emitter, guard, exception);
    idem_clear_inline_variables(emitter);
    idem_emit(emitter, OP_RERAISE, exception);
    emitter->reachable = false;
    idem_place(emitter, &done);
}

OWN_FRAME idem_register idem_push_comprehension(idem_emitter *emitter, const idem_node *node)
{
    if (node->kind == NODE_GENERATOR)
        return push_generator(emitter, node);
    static const uint8_t builders[] = { OP_BUILD_LIST, OP_BUILD_SET, OP_BUILD_DICT };
    const idem_node *clause = idem_first_clause(node);
    idem_register collection =
        idem_push_built(emitter, builders[node->kind - NODE_LIST_COMPREHENSION], emitter->top);
    idem_register iterator = push_iterator(emitter, clause);
    idem_scope *scope = idem_scope_claim(emitter->unit, SCOPE_INLINE, node);
    if (!scope)
        return collection;

    idem_guard guard;
    idem_enter_inline_scope(emitter, scope);
    idem_guard_begin(emitter, &guard);
    emit_clause(emitter, clause, iterator, collection);
    if (emitter->guard_depth)
        clear_variables_on_error(emitter, &guard, iterator);
    idem_clear_inline_variables(emitter);
    idem_leave_inline_scope(emitter);
    return collection;
}

#endif
