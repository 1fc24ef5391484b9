/* Assignment in all its forms, and del.
 *
 * Invariant: the value is complete before any target is evaluated, and targets are stored from the left. */
#include "compiler/generate.h"

#if !IDEM_TINY

/* An attribute or item whose object, and key if it has one, have been evaluated. */
typedef struct {
    idem_value attribute; /* NULL for an item */
    idem_register object, key;
} member;

static void evaluate_member(idem_emitter *emitter, const idem_node *chain, member *result)
{
    const idem_node *last = idem_node_last(emitter->unit->vm, chain);
    bool is_attribute = last->kind == NODE_ATTRIBUTE;
    result->attribute = is_attribute ? last->value : NULL;
    result->object = idem_chain_object(emitter, chain);
    result->key =
        is_attribute || !idem_unit_spend(emitter->unit) ? NO_REGISTER : idem_operand(emitter, last->first);
    idem_set_line(emitter, is_attribute ? last : chain);
}

static void store_member(idem_emitter *emitter, const member *target, idem_register source)
{
    if (target->attribute)
        idem_emit(emitter, OP_SET_ATTR, target->object, source, target->attribute);
    else
        idem_emit(emitter, OP_SET_ITEM, target->object, target->key, source);
}

/* The position of the STARRED among the children of a TUPLE or LIST, or SIZE_MAX. */
static size_t find_star(idem_emitter *emitter, const idem_node *list, bool is_target)
{
    size_t star = SIZE_MAX, position = 0;
    for (const idem_node *item = list->first; item && idem_unit_spend(emitter->unit);
         item = item->next, position++) {
        if (item->kind != NODE_STARRED)
            continue;
        if (is_target && star != SIZE_MAX)
            idem_unit_error(emitter->unit, list, RARE("multiple starred expressions in assignment"), NULL);
        star = position;
    }
    return star;
}

idem_register idem_push_unpacked(idem_emitter *emitter, idem_register source, size_t count, size_t star)
{
    if (source + 1 == emitter->top && is_temporary(source))
        emitter->top = source;
    idem_register first = emitter->top;
    for (size_t i = 0; i < count && idem_unit_spend(emitter->unit); i++)
        idem_reserve(emitter);
    if (star < count)
        idem_emit(emitter, OP_UNPACK_STAR, first, source, (unsigned)star, (unsigned)(count - star - 1));
    else if (IDEM_FULL && count == 2)
        idem_emit(emitter, OP_UNPACK_PAIR, first, first + 1, source);
    else
        idem_emit(emitter, OP_UNPACK, first, source, (unsigned)count);
    return first;
}

/* Stores consecutive temporaries in the children of a TUPLE or LIST. */
static void store_each(idem_emitter *emitter, const idem_node *targets, idem_register source)
{
    for (const idem_node *target = targets->first; target && idem_unit_spend(emitter->unit);
         target = target->next)
        idem_store(emitter, target->kind == NODE_STARRED ? target->first : target, source++);
}

static NOINLINE void store_unpacked(idem_emitter *emitter, const idem_node *targets, idem_register source)
{
    size_t count = idem_node_count(emitter->unit->vm, targets);
    if (IDEM_FULL && count == 2) {
        idem_register left = idem_local_of(emitter, targets->first);
        idem_register right = idem_local_of(emitter, targets->first->next);
        if (left != NO_REGISTER && right != NO_REGISTER && left != right) {
            idem_emit(emitter, OP_UNPACK_PAIR, left, right, source);
            return;
        }
    }
    store_each(emitter, targets,
               idem_push_unpacked(emitter, source, count, find_star(emitter, targets, true)));
}

void idem_store(idem_emitter *emitter, const idem_node *target, idem_register source)
{
    if (!idem_unit_descend(emitter->unit))
        return;
    idem_register top = emitter->top;
    if (target->kind == NODE_STORE) {
        idem_store_variable(emitter, target->value, source);
    } else if (target->kind == NODE_CHAIN) {
        member place;
        evaluate_member(emitter, target, &place);
        store_member(emitter, &place, source);
    } else if (target->kind == NODE_STARRED) {
        idem_unit_error(emitter->unit, target, RARE("starred assignment target must be in a list or tuple"),
                        NULL);
    } else {
        store_unpacked(emitter, target, source);
    }
    emitter->top = top;
}

/* a, b = c, d needs no tuple. */
static bool is_parallel(idem_emitter *emitter, const idem_node *target, const idem_node *value)
{
    return target->kind == NODE_TUPLE && value->kind == NODE_TUPLE &&
           idem_node_count(emitter->unit->vm, target) == idem_node_count(emitter->unit->vm, value) &&
           find_star(emitter, target, true) == SIZE_MAX && find_star(emitter, value, false) == SIZE_MAX;
}

static void assign(idem_emitter *emitter, const idem_node *target, const idem_node *value)
{
    idem_register local = idem_local_of(emitter, target), first = emitter->top;
    if (local != NO_REGISTER) {
        idem_evaluate(emitter, value, local);
    } else if (IDEM_FULL && is_parallel(emitter, target, value)) {
        for (const idem_node *item = value->first; item && idem_unit_spend(emitter->unit); item = item->next)
            idem_push(emitter, item);
        store_each(emitter, target, first);
    } else {
        idem_store(emitter, target, idem_operand(emitter, value));
    }
}

static void assign_to_all(idem_emitter *emitter, const idem_node *value)
{
    const idem_node *target = value->next;
    if (!target->next) {
        assign(emitter, target, value);
        return;
    }
    idem_register source = idem_push(emitter, value);
    for (; target && idem_unit_spend(emitter->unit); target = target->next) {
        idem_store(emitter, target, target->next ? idem_push_copy(emitter, source) : source);
        emitter->top = source + 1;
    }
}

static void augment_variable(idem_emitter *emitter, const idem_node *target, unsigned opcode)
{
    idem_register local = idem_local_of(emitter, target), old = idem_operand(emitter, target);
    idem_emit_operator(emitter, opcode, local != NO_REGISTER ? local : old, old, target->next);
    if (local == NO_REGISTER)
        idem_store(emitter, target, old);
}

static void augment_member(idem_emitter *emitter, const idem_node *target, unsigned opcode)
{
    member place;
    evaluate_member(emitter, target, &place);
    idem_register value = emitter->top, object = idem_duplicate(emitter, place.object);
    if (place.attribute)
        idem_emit(emitter, OP_GET_ATTR, value, object, place.attribute);
    else
        idem_emit(emitter, OP_GET_ITEM, value, object, idem_duplicate(emitter, place.key));
    emitter->top = value + 1;
    idem_emit_operator(emitter, opcode, value, value, target->next);
    store_member(emitter, &place, value);
}

static void annotate(idem_emitter *emitter, const idem_node *statement)
{
    const idem_node *target = statement->first, *value = idem_node_child(statement, 2);
    if (value) {
        assign(emitter, target, value);
    } else if (target->kind == NODE_CHAIN) {
        member place;
        idem_register first = emitter->top;
        evaluate_member(emitter, target, &place);
        idem_emit_clear_from(emitter, first);
    }
#if IDEM_FULL
    idem_emit_variable_annotation(emitter, statement);
#endif
}

static void delete_each(idem_emitter *emitter, const idem_node *targets)
{
    idem_register top = emitter->top;
    for (const idem_node *target = targets->first; target && idem_unit_descend(emitter->unit);
         target = target->next) {
        if (target->kind == NODE_STORE) {
            idem_delete_variable(emitter, target->value);
        } else if (target->kind == NODE_CHAIN) {
            member place;
            evaluate_member(emitter, target, &place);
            if (place.attribute)
                idem_emit(emitter, OP_DELETE_ATTR, place.object, place.attribute);
            else
                idem_emit(emitter, OP_DELETE_ITEM, place.object, place.key);
        } else {
            delete_each(emitter, target);
        }
        emitter->top = top;
    }
}

OWN_FRAME void idem_emit_assignment(idem_emitter *emitter, const idem_node *statement)
{
    const idem_node *first = statement->first;
    if (statement->kind == NODE_ASSIGN)
        assign_to_all(emitter, first);
    else if (statement->kind == NODE_ANNOTATED)
        annotate(emitter, statement);
    else if (statement->kind == NODE_DELETE)
        delete_each(emitter, statement);
    else if (first->kind == NODE_STORE)
        augment_variable(emitter, first, OP_IN_PLACE_ADD + statement->op);
    else
        augment_member(emitter, first, OP_IN_PLACE_ADD + statement->op);
}

#endif
