/* Whatever is built from a list of values: displays, formatted strings and the arguments of calls.
 *
 * Invariant: no run of temporaries is much longer than MAX_RUN_LENGTH. The items after that, or after a star,
 * are added one at a time. */
#include "compiler/generate.h"

#if !IDEM_TINY

#include "object/containers/sequence.h"
#include "object/numbers/int.h"

static bool is_named(const idem_node *argument)
{
    return argument->kind == NODE_KEYWORD || argument->kind == NODE_DOUBLE_STARRED;
}

/* Pushes items for as long as one instruction can take them, and returns the first that is left. */
static const idem_node *push_run(idem_emitter *emitter, const idem_node *item)
{
    for (size_t count = 0; item && count < MAX_RUN_LENGTH; item = item->next, count++) {
        if (item->kind == NODE_STARRED || is_named(item))
            break;
        idem_push(emitter, item);
    }
    return item;
}

/* Makes a list or set of the temporaries from `first`, and adds the items from `item` on that have no name.
 */
static void push_collection(idem_emitter *emitter, idem_register first, const idem_node *item, bool is_set)
{
    idem_push_built(emitter, is_set ? OP_BUILD_SET : OP_BUILD_LIST, first);
    for (; item && idem_unit_spend(emitter->unit); item = item->next) {
        if (item->kind == NODE_STARRED) {
            idem_push(emitter, item->first);
            idem_push_intrinsic(emitter, INTRINSIC_EXTEND, first);
        } else if (!is_named(item)) {
            idem_emit(emitter, is_set ? OP_SET_ADD : OP_LIST_APPEND, first, idem_operand(emitter, item));
            emitter->top = first + 1;
        }
    }
}

static void push_dict_rest(idem_emitter *emitter, idem_register dict, const idem_node *item)
{
    idem_push_built(emitter, OP_BUILD_DICT, dict);
    for (; item && idem_unit_spend(emitter->unit); item = item->next) {
        if (item->kind == NODE_DOUBLE_STARRED) {
            idem_push(emitter, item->first);
            idem_push_intrinsic(emitter, INTRINSIC_EXTEND, dict);
        } else {
            idem_register key = idem_operand(emitter, item);
            item = item->next;
            idem_emit(emitter, OP_DICT_SET, dict, key, idem_operand(emitter, item));
            emitter->top = dict + 1;
        }
    }
}

#if IDEM_FULL
static void push_interpolation(idem_emitter *emitter, const idem_node *field)
{
    const idem_node *spec = idem_node_child(field, 1);
    idem_register first = idem_push(emitter, field->first);
    idem_push(emitter, idem_node_child(field, 2));
    idem_push_constant(emitter, field->op ? VALUE(&idem_latin1_strs[field->op]) : NONE);
    if (spec)
        idem_push(emitter, spec);
    idem_push_intrinsic(emitter, INTRINSIC_INTERPOLATION, first);
}

static void push_template(idem_emitter *emitter, const idem_node *node)
{
    idem_register parts = idem_push_built(emitter, OP_BUILD_LIST, emitter->top);
    for (const idem_node *part = node->first; part && idem_unit_spend(emitter->unit); part = part->next) {
        if (part->kind == NODE_FIELD)
            push_interpolation(emitter, part);
        else
            idem_push(emitter, part);
        idem_emit(emitter, OP_LIST_APPEND, parts, --emitter->top);
    }
    idem_push_intrinsic(emitter, INTRINSIC_TEMPLATE, parts);
}
#endif

OWN_FRAME void idem_evaluate_display(idem_emitter *emitter, const idem_node *node, idem_register target)
{
    static const uint8_t builders[] = { OP_BUILD_TUPLE, OP_BUILD_LIST, OP_BUILD_SET, OP_BUILD_DICT };
    idem_register first = emitter->top;
#if IDEM_FULL
    if (node->kind == NODE_TEMPLATE_STRING) {
        push_template(emitter, node);
        idem_emit_move(emitter, target, first);
        return;
    }
#endif
    bool is_string = node->kind == NODE_FORMATTED_STRING;
    if (is_string && !node->first->next) {
        idem_evaluate(emitter, node->first, target);
        return;
    }
    const idem_node *rest = push_run(emitter, node->first);
    for (; is_string && rest && !emitter->unit->failed; rest = push_run(emitter, rest))
        idem_push_built(emitter, OP_BUILD_STRING, first);
    if (!rest || is_string) {
        idem_emit(emitter, is_string ? OP_BUILD_STRING : builders[node->kind - NODE_TUPLE], target, first,
                  emitter->top - first);
        return;
    }
    if (node->kind == NODE_DICT)
        push_dict_rest(emitter, first, rest);
    else
        push_collection(emitter, first, rest, node->kind == NODE_SET);
    if (node->kind == NODE_TUPLE)
        idem_push_intrinsic(emitter, INTRINSIC_TO_TUPLE, first);
    idem_emit_move(emitter, target, first);
}

bool idem_has_plain_arguments(const idem_node *call)
{
    size_t count = 0;
    for (const idem_node *argument = call->first; argument; argument = argument->next) {
        if (argument->kind == NODE_STARRED || argument->kind == NODE_DOUBLE_STARRED ||
            ++count > MAX_RUN_LENGTH)
            return false;
    }
    return true;
}

static NOINLINE void push_spread_positional(idem_emitter *emitter, const idem_node *call,
                                            idem_register callable)
{
    const idem_node *first = call->first, *other = first->next;
    while (other && is_named(other) && idem_unit_spend(emitter->unit))
        other = other->next;
    if (IDEM_FULL && first->kind == NODE_STARRED && !other && emitter->top == callable + 1) {
        idem_push(emitter, first->first);
        idem_push_copy(emitter, callable);
        idem_push_intrinsic(emitter, INTRINSIC_SPREAD_ARGUMENTS, callable + 1);
    } else {
        push_collection(emitter, callable + 1, push_run(emitter, first), false);
    }
}

/* Pushes a dict of the named arguments, or None if there are none. */
static NOINLINE void push_spread_named(idem_emitter *emitter, const idem_node *call, idem_register callable)
{
    idem_register dict = emitter->top;
    bool may_repeat = !IDEM_FULL; /* merging is always right, only slower */
    for (const idem_node *argument = call->first; argument && idem_unit_spend(emitter->unit);
         argument = argument->next) {
        if (!is_named(argument))
            continue;
        if (emitter->top == dict)
            idem_push_built(emitter, OP_BUILD_DICT, dict);
        if (argument->kind == NODE_DOUBLE_STARRED) {
            idem_push(emitter, argument->first);
            may_repeat = true;
        } else {
            idem_push_constant(emitter, argument->first->value);
            idem_push(emitter, argument->first->next);
            if (may_repeat)
                idem_push_built(emitter, OP_BUILD_DICT, dict + 1);
        }
        if (may_repeat) {
            idem_push_copy(emitter, callable);
            idem_push_intrinsic(emitter, INTRINSIC_MERGE_KEYWORDS, dict);
        } else {
            idem_emit(emitter, OP_DICT_SET, dict, dict + 1, dict + 2);
        }
        emitter->top = dict + 1;
    }
    if (emitter->top == dict)
        idem_push_constant(emitter, NONE);
}

/* The names of a KEYWORD and those after it; NULL if the unit has failed. */
static idem_value keyword_names(idem_unit *unit, const idem_node *first)
{
    size_t count = 0;
    for (const idem_node *keyword = first; keyword; keyword = keyword->next)
        count++;
    idem_value names = unit->failed ? NULL : idem_tuple_new(unit->vm, NULL, count);
    if (!idem_unit_check(unit, names))
        return NULL;
    for (idem_value *name = tuple_items(names); first; first = first->next)
        *name++ = idem_retain(first->first->value);
    return names;
}

void idem_emit_call(idem_emitter *emitter, const idem_node *call, idem_register callable, bool is_method,
                    idem_register target)
{
    if (idem_has_plain_arguments(call)) {
        const idem_node *keywords = push_run(emitter, call->first);
        for (const idem_node *keyword = keywords; keyword; keyword = keyword->next)
            idem_push(emitter, keyword->first->next);
        idem_value names = keywords ? keyword_names(emitter->unit, keywords) : NULL;
        idem_emit(emitter, (keywords ? OP_CALL_KW : OP_CALL) + is_method, target, callable,
                  emitter->top - callable - 1 - is_method, names);
        idem_release(emitter->unit->vm, names);
    } else {
        push_spread_positional(emitter, call, callable);
        push_spread_named(emitter, call, callable);
        idem_emit(emitter, OP_CALL_SPREAD, target, callable);
    }
    emitter->top = callable;
}

#endif
