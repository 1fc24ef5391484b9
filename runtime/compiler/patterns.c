/* The match statement.
 *
 * Invariant: a pattern only reads its subject's register. What it captures waits in temporaries, one for each
 * name, and is stored only once the whole pattern has matched. */
#include "compiler/generate.h"

#if IDEM_FULL

#include "object/containers/sequence.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/str.h"

typedef uint64_t capture_set;
enum { MAX_CAPTURES = 8 * sizeof(capture_set) };

/* The state of one case. */
typedef struct {
    idem_emitter *emitter;
    idem_table names;
    idem_register first_capture;
    capture_set captured;
} matcher;

static void emit_pattern(matcher *match, const idem_node *pattern, idem_register subject,
                         idem_label *failure);

static void collect_names(matcher *match, const idem_node *pattern)
{
    idem_unit *unit = match->emitter->unit;
    if (pattern->kind == NODE_STORE) {
        if (idem_table_add(unit, &match->names, pattern->value) >= MAX_CAPTURES)
            idem_unit_exceed_limit(unit, "64 names in a pattern");
    } else if (!node_is_leaf(pattern) && idem_unit_descend(unit)) {
        for (const idem_node *child = pattern->first; child && idem_unit_spend(unit); child = child->next)
            collect_names(match, child);
    }
}

static void capture(matcher *match, const idem_node *store, idem_register subject)
{
    int number = idem_table_find(match->emitter->unit, &match->names, store->value);
    if (number < 0)
        return;
    if (match->captured >> number & 1)
        idem_unit_error(match->emitter->unit, store, "multiple assignments to name %R in pattern",
                        store->value);
    match->captured |= (capture_set)1 << number;
    idem_emit(match->emitter, OP_COPY, match->first_capture + (unsigned)number, subject);
}

/* Refuses a pattern that matches everything, where something would come after it. */
static void require_refutable(idem_unit *unit, const idem_node *pattern)
{
    while (pattern->kind == NODE_PATTERN_AS || pattern->kind == NODE_PATTERN_OR)
        pattern = pattern->kind == NODE_PATTERN_AS ? pattern->first : idem_node_last(unit->vm, pattern);
    if (pattern->kind == NODE_STORE)
        idem_unit_error(unit, pattern, "name capture %R makes remaining patterns unreachable",
                        pattern->value);
    else if (pattern->kind == NODE_PATTERN_ANY)
        idem_unit_error(unit, pattern, "wildcard makes remaining patterns unreachable", NULL);
}

static void match_value(idem_emitter *emitter, const idem_node *value, idem_register subject,
                        idem_label *failure)
{
    subject = idem_push_copy(emitter, subject);
    if (value->kind != NODE_CONSTANT)
        idem_emit(emitter, OP_JUMP_UNLESS_EQ, subject, idem_push(emitter, value), failure);
    else if (kind_of(value->value) <= KIND_BOOL)
        idem_emit(emitter, OP_JUMP_IF_IS_NOT, subject, idem_push(emitter, value), failure);
    else
        idem_emit(emitter, OP_JUMP_UNLESS_EQ_CONST, subject, value->value, failure);
}

static void match_alternatives(matcher *match, const idem_node *pattern, idem_register subject,
                               idem_label *failure)
{
    idem_emitter *emitter = match->emitter;
    capture_set before = match->captured, expected = 0;
    idem_label matched = { 0 };
    for (const idem_node *alternative = pattern->first; alternative && idem_unit_spend(emitter->unit);
         alternative = alternative->next) {
        idem_label next = { 0 };
        match->captured = before;
        emit_pattern(match, alternative, subject, alternative->next ? &next : failure);
        if (alternative != pattern->first && match->captured != expected)
            idem_unit_error(emitter->unit, pattern, "alternative patterns bind different names", NULL);
        expected = match->captured;
        if (alternative->next) {
            require_refutable(emitter->unit, alternative);
            idem_emit(emitter, OP_JUMP, &matched);
            idem_place(emitter, &next);
        }
    }
    idem_place(emitter, &matched);
}

/* Calls an intrinsic that gives None if the subject does not fit, or else `count` parts, which are pushed. */
static void push_parts(idem_emitter *emitter, idem_intrinsic_id which, idem_register first, size_t count,
                       idem_label *failure)
{
    idem_push_intrinsic(emitter, which, first);
    idem_emit(emitter, OP_JUMP_IF_NONE, idem_push_copy(emitter, first), failure);
    emitter->top = first + 1;
    idem_push_unpacked(emitter, first, count, SIZE_MAX);
}

static void push_count(idem_emitter *emitter, size_t count)
{
    if (!emitter->unit->failed)
        idem_push_taken(emitter, idem_int_new(emitter->unit->vm, (int32_t)count));
}

static void match_sequence(matcher *match, const idem_node *pattern, idem_register subject,
                           idem_label *failure)
{
    idem_emitter *emitter = match->emitter;
    const idem_node *star = NULL;
    size_t count = 0, star_position = 0;
    for (const idem_node *item = pattern->first; item && idem_unit_spend(emitter->unit);
         item = item->next, count++) {
        if (item->kind != NODE_STARRED)
            continue;
        if (star)
            idem_unit_error(emitter->unit, pattern, "multiple starred names in sequence pattern", NULL);
        star = item;
        star_position = count;
    }
    idem_register part = idem_push_copy(emitter, subject);
    push_count(emitter, count);
    if (star) {
        push_count(emitter, star_position);
        idem_push_constant(emitter, bool_value(star->first->kind == NODE_STORE));
    }
    push_parts(emitter, INTRINSIC_MATCH_SEQUENCE, part, count, failure);
    for (const idem_node *item = pattern->first; item && idem_unit_spend(emitter->unit); item = item->next)
        emit_pattern(match, item == star ? item->first : item, part++, failure);
}

static void refuse_repeated_key(idem_unit *unit, const idem_node *pattern, const idem_node *key)
{
    for (const idem_node *other = pattern->first; other != key && idem_unit_spend(unit);
         other = other->next->next) {
        if (key->kind != NODE_CONSTANT || other->kind != NODE_CONSTANT)
            continue;
        int equal = idem_obj_equal(unit->vm, key->value, other->value);
        if (idem_unit_check(unit, equal >= 0) && equal)
            idem_unit_error(unit, pattern, "mapping pattern checks duplicate key (%R)", key->value);
    }
}

static void match_mapping(matcher *match, const idem_node *pattern, idem_register subject,
                          idem_label *failure)
{
    idem_emitter *emitter = match->emitter;
    idem_register part = idem_push_copy(emitter, subject);
    size_t count = 0;
    const idem_node *key = pattern->first;
    for (; key && key->kind != NODE_DOUBLE_STARRED && idem_unit_spend(emitter->unit);
         key = key->next->next, count++) {
        refuse_repeated_key(emitter->unit, pattern, key);
        idem_push(emitter, key);
    }
    if (emitter->unit->failed)
        return;
    const idem_node *rest = key;
    push_parts(emitter, rest ? INTRINSIC_MATCH_MAPPING_AND_REST : INTRINSIC_MATCH_MAPPING, part,
               count + (rest != NULL), failure);
    for (key = pattern->first; key != rest && idem_unit_spend(emitter->unit); key = key->next->next)
        emit_pattern(match, key->next, part++, failure);
    if (rest)
        emit_pattern(match, rest->first, part, failure);
}

static void refuse_repeated_attribute(idem_unit *unit, const idem_node *keyword)
{
    for (const idem_node *other = keyword->next; other && idem_unit_spend(unit); other = other->next) {
        if (is_same_name(unit->vm, keyword->first->value, other->first->value))
            idem_unit_error(unit, other, "attribute name repeated in class pattern: %S", other->first->value);
    }
}

static void match_class(matcher *match, const idem_node *pattern, idem_register subject, idem_label *failure)
{
    idem_emitter *emitter = match->emitter;
    const idem_node *first = pattern->first->next, *argument = first;
    idem_register part = idem_push_copy(emitter, subject);
    idem_push(emitter, pattern->first);
    size_t count = 0;
    for (; argument && argument->kind != NODE_KEYWORD && idem_unit_spend(emitter->unit);
         argument = argument->next)
        count++;
    push_count(emitter, count);
    for (; argument && idem_unit_spend(emitter->unit); argument = argument->next, count++) {
        refuse_repeated_attribute(emitter->unit, argument);
        idem_push_constant(emitter, argument->first->value);
    }
    push_parts(emitter, INTRINSIC_MATCH_CLASS, part, count, failure);
    for (argument = first; argument && idem_unit_spend(emitter->unit); argument = argument->next)
        emit_pattern(match, argument->kind == NODE_KEYWORD ? argument->first->next : argument, part++,
                     failure);
}

/* On failure, temporaries above the captures may be left holding values. */
static void emit_pattern(matcher *match, const idem_node *pattern, idem_register subject, idem_label *failure)
{
    idem_emitter *emitter = match->emitter;
    if (!idem_unit_descend(emitter->unit))
        return;
    idem_register top = emitter->top;
    idem_set_line(emitter, pattern);
    switch (pattern->kind) {
    case NODE_STORE:
        capture(match, pattern, subject);
        break;
    case NODE_PATTERN_VALUE:
        match_value(emitter, pattern->first, subject, failure);
        break;
    case NODE_PATTERN_AS:
        emit_pattern(match, pattern->first, subject, failure);
        emit_pattern(match, pattern->first->next, subject, failure);
        break;
    case NODE_PATTERN_OR:
        match_alternatives(match, pattern, subject, failure);
        break;
    case NODE_PATTERN_SEQUENCE:
        match_sequence(match, pattern, subject, failure);
        break;
    case NODE_PATTERN_MAPPING:
        match_mapping(match, pattern, subject, failure);
        break;
    case NODE_PATTERN_CLASS:
        match_class(match, pattern, subject, failure);
        break;
    default:
        break;
    }
    emitter->top = top;
}

/* Matches a pattern and stores its captures. */
static NOINLINE void match_and_bind(idem_emitter *emitter, const idem_node *pattern, idem_register subject,
                                    idem_label *failure)
{
    matcher match = { .emitter = emitter, .first_capture = emitter->top };
    collect_names(&match, pattern);
    size_t count = table_count(&match.names);
    for (size_t i = 0; i < count; i++)
        idem_reserve(emitter);
    emit_pattern(&match, pattern, subject, failure);
    for (size_t i = 0; i < count && idem_unit_spend(emitter->unit); i++)
        idem_store_variable(emitter, table_values(&match.names)[i], match.first_capture + (unsigned)i);
    idem_table_free(emitter->unit->vm, &match.names);
    emitter->top = match.first_capture;
}

void idem_emit_match(idem_emitter *emitter, const idem_node *statement)
{
    idem_label done = { 0 };
    idem_register subject = idem_push(emitter, statement->first);
    for (const idem_node *clause = statement->first->next; clause && idem_unit_spend(emitter->unit);
         clause = clause->next) {
        const idem_node *pattern = clause->first, *guard = idem_node_child(clause, 2);
        idem_label next = { 0 };
        if (clause->next && !guard)
            require_refutable(emitter->unit, pattern);
        emitter->top = subject + 1;
        match_and_bind(emitter, pattern, subject, &next);
        if (guard)
            idem_branch(emitter, guard, false, &next);
        idem_emit(emitter, OP_CLEAR_FROM, subject);
        emitter->top = subject;
        idem_emit_suite(emitter, pattern->next);
        idem_emit(emitter, OP_JUMP, &done);
        idem_place(emitter, &next);
    }
    idem_emit(emitter, OP_CLEAR_FROM, subject);
    idem_place(emitter, &done);
}

#endif
