/* try and with, and the statements that leave blocks early: break, continue and return.
 *
 * Invariant: a finally clause is emitted once. Every way into it leaves the reason in one register, and the
 * code after it carries on with whatever that reason interrupted. */
#include "compiler/generate.h"

#if !IDEM_TINY

#include "object/numbers/int.h"

/* In the order of their nodes. */
typedef enum { EXIT_BREAK, EXIT_CONTINUE, EXIT_RETURN } exit_kind;

void idem_guard_begin(idem_emitter *emitter, idem_guard *guard)
{
    guard->start = next_offset(emitter);
    guard->maybe_unbound = emitter->maybe_unbound;
}

void idem_guard_catch(idem_emitter *emitter, const idem_guard *guard, idem_register exception)
{
    idem_add_handler(emitter, guard->start, guard->end, next_offset(emitter), exception);
    idem_resume_flow(emitter, guard->start != guard->end, guard->maybe_unbound);
}

/* Says that the code from `start` up to here handles the exception that is in a register. */
static void mark_handling(idem_emitter *emitter, uint32_t start, idem_register exception)
{
    idem_add_handler(emitter, start, next_offset(emitter), 0, exception);
}

/* For a register that is known to hold an exception. */
static void emit_reraise(idem_emitter *emitter, idem_register exception)
{
    idem_emit(emitter, OP_RERAISE, exception);
    emitter->reachable = false;
}

void idem_enter_block(idem_emitter *emitter, idem_block *block, idem_block_kind kind, idem_register base)
{
    *block = (idem_block){ .outer = emitter->block, .kind = kind, .base = (uint16_t)base };
    emitter->block = block;
}

/* Goes out through the blocks as far as the first cleanup, or else all the way. `value` is for a return. */
static void leave_blocks(idem_emitter *emitter, exit_kind kind, idem_register value)
{
    for (idem_block *block = emitter->block; block; block = block->outer) {
        if (block->kind == BLOCK_HANDLER) {
            idem_unbind_variable(emitter, block->name);
        } else if (block->kind == BLOCK_CLEANUP) {
            idem_register reason = block->base + 1U;
            if (kind == EXIT_RETURN)
                idem_emit_move(emitter, block->base, value);
            idem_emit_clear_from(emitter, reason + 1);
            idem_emit(emitter, OP_LOAD_CONST, reason, SMALL_INT((int)kind));
            idem_emit(emitter, OP_JUMP, &block->exit);
            block->exits |= (uint8_t)(1 << kind);
            return;
        } else if (kind != EXIT_RETURN) {
            idem_emit_clear_from(emitter, kind == EXIT_BREAK ? block->base : block->body_top);
            idem_emit(emitter, OP_JUMP, kind == EXIT_BREAK ? &block->exit : &block->next);
            return;
        }
    }
    idem_emit(emitter, OP_RETURN, value);
}

static void return_directly(idem_emitter *emitter, const idem_node *value, idem_register target UNUSED)
{
    idem_register top = emitter->top;
    if (!value || value->kind == NODE_CONSTANT)
        idem_emit(emitter, OP_RETURN_CONST, value ? value->value : NONE);
    else if (!IDEM_FULL || value->kind != NODE_CONDITIONAL)
        idem_emit(emitter, OP_RETURN, idem_operand(emitter, value));
    else if (idem_unit_descend(emitter->unit))
        idem_emit_choice(emitter, value, return_directly, NO_REGISTER);
    emitter->top = top;
}

void idem_emit_return(idem_emitter *emitter, const idem_node *value)
{
    const idem_block *block = emitter->block;
    while (block && block->kind == BLOCK_LOOP)
        block = block->outer;
    if (!block) {
        return_directly(emitter, value, NO_REGISTER);
        return;
    }
    leave_blocks(emitter, EXIT_RETURN, value ? idem_push(emitter, value) : idem_push_constant(emitter, NONE));
    emitter->top--;
}

static const char *exit_problem(const idem_emitter *emitter, const idem_node *statement)
{
    bool is_return = statement->kind == NODE_RETURN;
    if (is_return && emitter->scope->kind != SCOPE_FUNCTION)
        return FORMAT("'return' outside function");
    if (IDEM_FULL && is_return && statement->first && (emitter->code.flags & CODE_ASYNC_GENERATOR))
        return FORMAT("'return' with value in async generator");
    for (const idem_block *block = emitter->block; block; block = block->outer) {
        if (IDEM_FULL && block->kind == BLOCK_STAR_HANDLER)
            return FORMAT("'break', 'continue' and 'return' cannot appear in an except* block");
        if (block->kind == BLOCK_LOOP && !is_return)
            return NULL;
    }
    if (is_return)
        return NULL;
    return statement->kind == NODE_BREAK ? FORMAT("'break' outside loop")
                                         : FORMAT("'continue' not properly in loop");
}

OWN_FRAME void idem_emit_exit(idem_emitter *emitter, const idem_node *statement)
{
    const char *problem = exit_problem(emitter, statement);
    if (problem)
        idem_unit_error(emitter->unit, statement, problem, NULL);
    else if (statement->kind == NODE_RETURN)
        idem_emit_return(emitter, statement->first);
    else
        leave_blocks(emitter, (exit_kind)(statement->kind - NODE_BREAK), NO_REGISTER);
}

/* Reserves the two registers of a cleanup, the first of which may be in use already. */
static void begin_cleanup(idem_emitter *emitter, idem_block *block, idem_guard *guard, idem_register base)
{
    emitter->top = base + 1;
    idem_reserve(emitter);
    idem_enter_block(emitter, block, BLOCK_CLEANUP, base);
    idem_guard_begin(emitter, guard);
}

/* A poll at the start of the cleanup would let an interrupt that came during the body skip it. */
static void end_protection(idem_emitter *emitter, const idem_block *block, idem_guard *guard)
{
    enum { SHORT_CLEANUP = 16 };
    emitter->spared_instructions = SHORT_CLEANUP;
    guard->end = next_offset(emitter);
    emitter->block = block->outer;
}

/* After a cleanup has run, goes on with the break, continue or return that led to it. */
static void resume_exits(idem_emitter *emitter, const idem_block *block)
{
    for (int kind = EXIT_BREAK; kind <= EXIT_RETURN; kind++) {
        if (!(block->exits & 1 << kind))
            continue;
        idem_label other = { 0 };
        idem_register reason = idem_push_copy(emitter, block->base + 1U);
        emitter->top = reason;
        idem_emit(emitter, OP_JUMP_UNLESS_EQ_CONST, reason, SMALL_INT(kind), &other);
        leave_blocks(emitter, (exit_kind)kind, block->base);
        idem_place(emitter, &other);
    }
}

/* Runs the body of a clause whose exception is in a register, with its name bound if it has one. Then goes to
 * `done`. Returns true if it has gone on to start a handler for what the body raises, in the same register.
 */
static bool emit_clause_body(idem_emitter *emitter, const idem_node *clause, idem_register exception,
                             bool always_catch, idem_label *done)
{
    const idem_node *name = idem_node_child(clause, 2);
    idem_block block;
    idem_guard guard;
    if (name) {
        idem_store(emitter, name, idem_push_copy(emitter, exception));
        emitter->top--;
        idem_enter_block(emitter, &block, BLOCK_HANDLER, exception);
        block.name = name->value;
    }
    idem_guard_begin(emitter, &guard);
    idem_emit_suite(emitter, clause->first);
    guard.end = next_offset(emitter);
    idem_emit(emitter, OP_CLEAR, exception);
    if (name) {
        emitter->block = block.outer;
        idem_unbind_variable(emitter, name->value);
    }
    idem_emit(emitter, OP_JUMP, done);
    if (!name && !always_catch)
        return false;
    idem_guard_catch(emitter, &guard, exception);
    if (name)
        idem_unbind_variable(emitter, name->value);
    return true;
}

static NOINLINE void emit_clauses(idem_emitter *emitter, const idem_node *handlers, idem_register exception,
                                  idem_label *done)
{
    for (const idem_node *clause = handlers->first; clause && idem_unit_spend(emitter->unit);
         clause = clause->next) {
        const idem_node *classes = idem_node_child(clause, 1);
        idem_label next = { 0 };
        idem_set_line(emitter, clause);
        if (classes)
            idem_emit(emitter, OP_JUMP_UNLESS_CAUGHT, exception, idem_operand(emitter, classes), &next);
        emitter->top = exception + 1;
        if (emit_clause_body(emitter, clause, exception, false, done))
            emit_reraise(emitter, exception);
        idem_place(emitter, &next);
    }
    emit_reraise(emitter, exception);
}

#if IDEM_FULL
/* Each clause takes its part of what is left. What they raise is collected, and raised with the rest. */
static NOINLINE void emit_star_clauses(idem_emitter *emitter, const idem_node *handlers,
                                       idem_register original)
{
    idem_register raised = idem_push_built(emitter, OP_BUILD_LIST, emitter->top);
    idem_register rest = idem_push_copy(emitter, original), part = rest + 1;
    idem_block block;
    idem_enter_block(emitter, &block, BLOCK_STAR_HANDLER, original);
    for (const idem_node *clause = handlers->first; clause && idem_unit_spend(emitter->unit);
         clause = clause->next) {
        idem_label next = { 0 };
        idem_set_line(emitter, clause);
        idem_push(emitter, idem_node_child(clause, 1));
        idem_push_intrinsic(emitter, INTRINSIC_SPLIT_GROUP, rest);
        idem_emit(emitter, OP_UNPACK_PAIR, idem_reserve(emitter), rest, rest);
        idem_emit(emitter, OP_JUMP_IF_NONE, idem_push_copy(emitter, part), &next);
        emitter->top = part + 1;
        uint32_t start = next_offset(emitter);
        emit_clause_body(emitter, clause, part, true, &next);
        mark_handling(emitter, start, part);
        idem_emit(emitter, OP_LIST_APPEND, raised, part);
        idem_place(emitter, &next);
        emitter->top = part;
    }
    emitter->block = block.outer;
    idem_emit(emitter, OP_LIST_APPEND, raised, rest);
    emitter->top = rest;
    idem_emit(emitter, OP_RERAISE, idem_push_intrinsic(emitter, INTRINSIC_MERGE_GROUPS, original));
}
#endif

/* The statement without its finally clause. */
static void emit_try_except(idem_emitter *emitter, const idem_node *statement)
{
    const idem_node *handlers = idem_node_child(statement, 1);
    idem_guard guard;
    idem_guard_begin(emitter, &guard);
    idem_emit_suite(emitter, statement->first);
    if (!handlers)
        return;
    guard.end = next_offset(emitter);
    idem_label done = { 0 };
    idem_emit_suite(emitter, idem_node_child(statement, 2));
    idem_emit(emitter, OP_JUMP, &done);

    idem_register exception = idem_reserve(emitter);
    idem_guard_catch(emitter, &guard, exception);
    uint32_t start = next_offset(emitter);
#if IDEM_FULL
    if (handlers->op)
        emit_star_clauses(emitter, handlers, exception);
    else
#endif
        emit_clauses(emitter, handlers, exception, &done);
    mark_handling(emitter, start, exception);
    emitter->top = exception;
    idem_place(emitter, &done);
}

static NOINLINE void emit_try_finally(idem_emitter *emitter, const idem_node *statement,
                                      const idem_node *suite)
{
    idem_block block;
    idem_guard guard;
    begin_cleanup(emitter, &block, &guard, emitter->top);
    idem_register reason = block.base + 1U;
    emit_try_except(emitter, statement);
    end_protection(emitter, &block, &guard);
    bool completes = emitter->reachable;
    idem_local_set unbound_on_completion = emitter->maybe_unbound;
    idem_emit(emitter, OP_LOAD_CONST, reason, NONE);

    uint32_t start = next_offset(emitter);
    idem_guard_catch(emitter, &guard, reason);
    emitter->reachable |= completes;
    idem_place(emitter, &block.exit);
    idem_emit_suite(emitter, suite);
    emitter->spared_instructions = 0;
    mark_handling(emitter, start, reason);
    idem_emit(emitter, OP_RERAISE, reason);
    resume_exits(emitter, &block);
    emitter->reachable &= completes;
    emitter->maybe_unbound &= unbound_on_completion | emitter->deletable;
}

void idem_emit_try(idem_emitter *emitter, const idem_node *statement)
{
    const idem_node *final_suite = idem_node_child(statement, 3);
    emitter->guard_depth++;
    if (final_suite)
        emit_try_finally(emitter, statement, final_suite);
    else
        emit_try_except(emitter, statement);
    emitter->guard_depth--;
}

/* Calls the top temporary with those above `callable`, and awaits the result in an `async with`. */
static void call_context_method(idem_emitter *emitter, idem_register callable, bool is_async UNUSED)
{
    idem_emit(emitter, OP_CALL, callable, callable, emitter->top - callable - 1);
    emitter->top = callable + 1;
#if IDEM_FULL
    if (is_async)
        idem_emit_await(emitter);
#endif
}

/* Calls __exit__, which is in the register before the block's, and returns the temporary that has its result.
 */
static idem_register call_exit(idem_emitter *emitter, const idem_block *block, bool is_async)
{
    idem_register callable = emitter->top;
    idem_emit_move(emitter, callable, block->base - 1U);
    idem_emit(emitter, OP_EXIT_ARGUMENTS, callable + 1, block->base + 1U);
    emitter->top += 3;
    idem_reserve(emitter);
    call_context_method(emitter, callable, is_async);
    emitter->top = callable;
    return callable;
}

static NOINLINE void emit_context_exits(idem_emitter *emitter, idem_block *block, const idem_guard *guard,
                                        bool is_async)
{
    idem_register reason = block->base + 1U;
    idem_label done = { 0 }, unsuppressed = { 0 };
    if (block->exits)
        idem_emit(emitter, OP_LOAD_CONST, reason, NONE);
    idem_place(emitter, &block->exit);
    idem_emit(emitter, OP_CLEAR, call_exit(emitter, block, is_async));
    resume_exits(emitter, block);
    idem_emit(emitter, OP_JUMP, &done);

    uint32_t start = next_offset(emitter);
    idem_guard_catch(emitter, guard, reason);
    idem_emit(emitter, OP_JUMP_IF_FALSE, call_exit(emitter, block, is_async), &unsuppressed);
    mark_handling(emitter, start, reason);
    idem_emit_clear_from(emitter, block->base);
    idem_place(emitter, &unsuppressed);
    idem_emit(emitter, OP_RERAISE, reason);
    idem_place(emitter, &done);
}

/* Emits an item, and within it the later items and the body. */
static void emit_with_item(idem_emitter *emitter, const idem_node *item, bool is_async)
{
    if (!idem_unit_descend(emitter->unit))
        return;
    idem_set_line(emitter, item);
    idem_register exit_method = idem_push(emitter, item->first), entered = idem_reserve(emitter);
    idem_emit(emitter, OP_LOAD_CONTEXT, exit_method, exit_method, is_async);
    call_context_method(emitter, entered, is_async);

    idem_block block;
    idem_guard guard;
    begin_cleanup(emitter, &block, &guard, entered);
    if (item->first->next)
        idem_store(emitter, item->first->next, entered);
    else
        idem_emit(emitter, OP_CLEAR, entered);
    if (item->next->kind == NODE_WITH_ITEM)
        emit_with_item(emitter, item->next, is_async);
    else
        idem_emit_suite(emitter, item->next);
    end_protection(emitter, &block, &guard);

    idem_set_line(emitter, item);
    emit_context_exits(emitter, &block, &guard, is_async);
    emitter->spared_instructions = 0;
    emitter->top = exit_method;
}

void idem_emit_with(idem_emitter *emitter, const idem_node *statement)
{
    emitter->guard_depth++;
    emit_with_item(emitter, statement->first, statement->op);
    emitter->guard_depth--;
}

#endif
