/* Expressions, by precedence climbing. A run of operators or trailers is a loop, so only brackets and
 * prefixes recurse. */
#include "compiler/parser_rules.h"
#include "object/containers/sequence.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/str.h"

#if !IDEM_TINY

typedef enum {
    LEVEL_NONE,
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_NOT,
    LEVEL_COMPARE,
    LEVEL_BIT_OR,
    LEVEL_BIT_XOR,
    LEVEL_BIT_AND,
    LEVEL_SHIFT,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_UNARY,
    LEVEL_POWER,
} precedence;

static idem_node *parse_operators(idem_parser *parser, precedence lowest);

/* Displays and comprehensions */

/* Replaces a tuple of constants, which has just been read, by one constant. A table then takes a node a row.
 */
static NOINLINE idem_node *collapse_tuple(idem_parser *parser, idem_node *tuple)
{
    size_t count = 0;
    for (const idem_node *item = tuple->first; item; item = item->next, count++) {
        if (item->kind != NODE_CONSTANT || !idem_parser_spend(parser, 1))
            return tuple;
    }
    if (count == 0 || parser->failed)
        return tuple;
    idem_value value = idem_node_values(parser->vm, tuple);
    idem_node original = *tuple;
    if (value) {
        idem_arena_rewind(parser->vm, &parser->arena, parser->arena.count - count - 1);
        tuple = idem_parser_node(parser, NODE_CONSTANT);
        tuple->line = original.line;
        tuple->start = original.start;
    }
    return idem_parser_fill(parser, tuple, NODE_CONSTANT, value);
}

static idem_node *parse_for_clause(idem_parser *parser)
{
    idem_node *clause = idem_parser_node(parser, NODE_FOR_CLAUSE);
    if (!IDEM_FULL && at_token(parser, TOKEN_ASYNC))
        idem_parser_fail_unsupported(parser, "async and await are");
    clause->op = idem_parser_accept(parser, TOKEN_ASYNC);
    idem_parser_expect(parser, TOKEN_FOR);
    idem_parser_add(parser, clause, idem_parse_loop_target(parser));
    do
        idem_parser_add(parser, clause, parse_operators(parser, LEVEL_OR));
    while (idem_parser_accept(parser, TOKEN_IF));
    return clause;
}

static bool at_for_clause(const idem_parser *parser)
{
    return at_token(parser, TOKEN_FOR) || at_token(parser, TOKEN_ASYNC);
}

bool idem_parse_comprehension(idem_parser *parser, idem_node *node, idem_node_kind kind)
{
    if (!at_for_clause(parser))
        return false;
    if (node->first->kind == NODE_STARRED)
        idem_syntax_error_at(parser, node->first, RARE("iterable unpacking cannot be used in comprehension"));
    else if (node->first->kind == NODE_DOUBLE_STARRED)
        idem_syntax_error_at(parser, node->first,
                             RARE("dict unpacking cannot be used in dict comprehension"));
    node->kind = (uint8_t)kind;
    while (at_for_clause(parser))
        idem_parser_add(parser, node, parse_for_clause(parser));
    return true;
}

static void parse_more_items(idem_parser *parser, idem_node *list, unsigned allowed)
{
    while (idem_parser_accept(parser, TOKEN_COMMA) &&
           (idem_parser_at_expression(parser) || ((allowed & ITEM_SLICE) && at_token(parser, TOKEN_COLON))))
        idem_parser_add(parser, list, idem_parse_item(parser, allowed));
}

static idem_node *parse_parenthesised(idem_parser *parser)
{
    const char *start = parser->lexer.start;
    uint16_t line = (uint16_t)parser->lexer.line;
    if (idem_parser_peek(parser) == TOKEN_CLOSE_PARENTHESIS)
        return idem_parser_close(parser, idem_parser_take(parser, NODE_TUPLE), TOKEN_CLOSE_PARENTHESIS);
    idem_parser_advance(parser);
    bool yields = at_token(parser, TOKEN_YIELD);
    idem_node *node = yields ? idem_parse_value(parser) : idem_parse_item(parser, ITEM_STARRED | ITEM_WALRUS);
    if (yields || at_token(parser, TOKEN_CLOSE_PARENTHESIS)) {
        if (node->kind == NODE_STARRED)
            idem_syntax_error_at(parser, node, RARE("cannot use starred expression here"));
        idem_parser_expect(parser, TOKEN_CLOSE_PARENTHESIS);
        return node;
    }
    node = idem_parser_wrap(parser, NODE_TUPLE, node);
    node->line = line;
    node->start = (uint32_t)(start - parser->source) & MAX_SOURCE_SIZE;
    if (idem_parse_comprehension(parser, node, NODE_GENERATOR))
        return idem_parser_close(parser, node, TOKEN_CLOSE_PARENTHESIS);
    parse_more_items(parser, node, ITEM_STARRED | ITEM_WALRUS);
    return collapse_tuple(parser, idem_parser_close(parser, node, TOKEN_CLOSE_PARENTHESIS));
}

/* The rest of a list or set, after its first item. */
static void parse_display_tail(idem_parser *parser, idem_node *display, idem_node_kind comprehension)
{
    if (idem_parse_comprehension(parser, display, comprehension))
        return;
    parse_more_items(parser, display, ITEM_STARRED | ITEM_WALRUS);
    if (IDEM_FULL && at_token(parser, TOKEN_FOR))
        idem_parser_fail_from(parser, display->first,
                              "did you forget parentheses around the comprehension target?");
}

static idem_node *parse_list(idem_parser *parser)
{
    idem_node *list = idem_parser_take(parser, NODE_LIST);
    if (!at_token(parser, TOKEN_CLOSE_BRACKET)) {
        idem_parser_add(parser, list, idem_parse_item(parser, ITEM_STARRED | ITEM_WALRUS));
        parse_display_tail(parser, list, NODE_LIST_COMPREHENSION);
    }
    return idem_parser_close(parser, list, TOKEN_CLOSE_BRACKET);
}

/* From just after a key. */
static void parse_dict_value(idem_parser *parser, idem_node *dict)
{
    const char *after_key = parser->lexer.previous_end, *colon = parser->lexer.start;
    if (IDEM_FULL && !at_token(parser, TOKEN_COLON))
        idem_parser_fail_between(parser, after_key - 1, NULL, "':' expected after dictionary key");
    idem_parser_expect(parser, TOKEN_COLON);
    if (IDEM_FULL && (at_token(parser, TOKEN_COMMA) || at_token(parser, TOKEN_CLOSE_BRACE)))
        idem_parser_fail_between(parser, colon, colon + 1,
                                 "expression expected after dictionary key and ':'");
    idem_parse_child(parser, dict);
}

static void parse_dict_entry(idem_parser *parser, idem_node *dict)
{
    if (at_token(parser, TOKEN_DOUBLE_STAR)) {
        idem_node *spread = idem_parser_take(parser, NODE_DOUBLE_STARRED);
        idem_parser_add(parser, dict, idem_parser_add(parser, spread, parse_operators(parser, LEVEL_BIT_OR)));
    } else {
        idem_parse_child(parser, dict);
        parse_dict_value(parser, dict);
    }
}

static idem_node *parse_dict_or_set(idem_parser *parser)
{
    idem_node *display = idem_parser_take(parser, NODE_DICT);
    if (at_token(parser, TOKEN_DOUBLE_STAR)) {
        parse_dict_entry(parser, display);
    } else if (!at_token(parser, TOKEN_CLOSE_BRACE)) {
        const char *start = parser->lexer.start;
        idem_node *first = idem_parse_item(parser, ITEM_STARRED | ITEM_WALRUS);
        bool is_bare_walrus = first->kind == NODE_WALRUS && parser->source + first->start == start;
        idem_parser_add(parser, display, first);
        if (!at_token(parser, TOKEN_COLON) || first->kind == NODE_STARRED || is_bare_walrus) {
            display->kind = NODE_SET;
            parse_display_tail(parser, display, NODE_SET_COMPREHENSION);
            return idem_parser_close(parser, display, TOKEN_CLOSE_BRACE);
        }
        parse_dict_value(parser, display);
    }
    if (!idem_parse_comprehension(parser, display, NODE_DICT_COMPREHENSION)) {
        while (idem_parser_accept(parser, TOKEN_COMMA) && !at_token(parser, TOKEN_CLOSE_BRACE))
            parse_dict_entry(parser, display);
    }
    return idem_parser_close(parser, display, TOKEN_CLOSE_BRACE);
}

/* Operands */

static idem_node *take_constant(idem_parser *parser, idem_value immortal)
{
    return idem_parser_fill(parser, idem_parser_take(parser, NODE_CONSTANT), NODE_CONSTANT, immortal);
}

idem_node *idem_parse_atom(idem_parser *parser)
{
    switch (parser->lexer.token) {
    case TOKEN_OPEN_PARENTHESIS:
        return parse_parenthesised(parser);
    case TOKEN_OPEN_BRACKET:
        return parse_list(parser);
    case TOKEN_OPEN_BRACE:
        return parse_dict_or_set(parser);
    case TOKEN_NUMBER:
        return idem_parse_number(parser);
    case TOKEN_STRING:
        return idem_parse_strings(parser);
    case TOKEN_ELLIPSIS:
        return take_constant(parser, ELLIPSIS);
    case TOKEN_FALSE:
    case TOKEN_TRUE:
        return take_constant(parser, bool_value(at_token(parser, TOKEN_TRUE)));
    case TOKEN_NONE:
        return take_constant(parser, NONE);
    default:
        return idem_parse_name(parser, NODE_NAME);
    }
}

static idem_node *parse_subscript(idem_parser *parser)
{
    idem_node *subscript = idem_parser_take(parser, NODE_SUBSCRIPT);
    idem_node *index = idem_parse_items(parser, ITEM_STARRED | ITEM_WALRUS | ITEM_SLICE);
    if (index->kind == NODE_STARRED)
        index = idem_parser_wrap(parser, NODE_TUPLE, index);
    return idem_parser_close(parser, idem_parser_add(parser, subscript, index), TOKEN_CLOSE_BRACKET);
}

static idem_node *parse_primary(idem_parser *parser)
{
    idem_node *node = idem_parse_atom(parser);
    for (bool chained = false;; chained = true) {
        idem_node *trailer;
        if (idem_parser_accept(parser, TOKEN_DOT))
            trailer = idem_parse_name(parser, NODE_ATTRIBUTE);
        else if (at_token(parser, TOKEN_OPEN_PARENTHESIS))
            trailer = idem_parse_arguments(parser, false);
        else if (at_token(parser, TOKEN_OPEN_BRACKET))
            trailer = parse_subscript(parser);
        else
            return node;
        if (!chained)
            node = idem_parser_wrap(parser, NODE_CHAIN, node);
        idem_parser_add(parser, node, trailer);
    }
}

static idem_node *parse_unary(idem_parser *parser, idem_node_kind kind, precedence level)
{
    idem_node *node = idem_parser_take(parser, kind);
    bool starts_with_number = at_token(parser, TOKEN_NUMBER);
    idem_node *operand = parse_operators(parser, level);
    if (kind != NODE_NEGATIVE || !starts_with_number || operand->kind != NODE_CONSTANT || parser->failed)
        return idem_parser_add(parser, node, operand);
    idem_value negated = idem_obj_unary(parser->vm, operand->value, UNARY_NEGATIVE);
    idem_arena_rewind(parser->vm, &parser->arena, parser->arena.count - 1);
    return idem_parser_fill(parser, node, NODE_CONSTANT, negated);
}

static idem_node *parse_await(idem_parser *parser)
{
    if (!IDEM_FULL)
        idem_parser_fail_unsupported(parser, "async and await are");
    idem_node *node = idem_parser_take(parser, NODE_AWAIT);
    return IDEM_FULL ? idem_parser_add(parser, node, parse_primary(parser)) : node;
}

static idem_node *parse_operand(idem_parser *parser, precedence lowest)
{
    idem_token token = parser->lexer.token;
    if (token == TOKEN_MINUS)
        return parse_unary(parser, NODE_NEGATIVE, LEVEL_UNARY);
    if (token == TOKEN_PLUS || token == TOKEN_TILDE)
        return parse_unary(parser, token == TOKEN_PLUS ? NODE_POSITIVE : NODE_INVERT, LEVEL_UNARY);
    if (token == TOKEN_NOT && lowest <= LEVEL_NOT)
        return parse_unary(parser, NODE_NOT, LEVEL_NOT);
    if (IDEM_FULL && token == TOKEN_NOT && lowest > LEVEL_SHIFT)
        idem_parser_fail_from(parser, parse_unary(parser, NODE_NOT, LEVEL_NOT),
                              "'not' after an operator must be parenthesized");
    return token == TOKEN_AWAIT ? parse_await(parser) : parse_primary(parser);
}

/* Operators */

static precedence infix_level(idem_token token)
{
    static const uint8_t binary_levels[] = {
        [BINARY_ADD] = LEVEL_SUM,
        [BINARY_SUBTRACT] = LEVEL_SUM,
        [BINARY_MULTIPLY] = LEVEL_PRODUCT,
        [BINARY_TRUE_DIVIDE] = LEVEL_PRODUCT,
        [BINARY_FLOOR_DIVIDE] = LEVEL_PRODUCT,
        [BINARY_MODULO] = LEVEL_PRODUCT,
        [BINARY_POWER] = LEVEL_POWER,
        [BINARY_SHIFT_LEFT] = LEVEL_SHIFT,
        [BINARY_SHIFT_RIGHT] = LEVEL_SHIFT,
        [BINARY_AND] = LEVEL_BIT_AND,
        [BINARY_OR] = LEVEL_BIT_OR,
        [BINARY_XOR] = LEVEL_BIT_XOR,
        [BINARY_MATRIX_MULTIPLY] = LEVEL_PRODUCT,
    };
    if (token >= TOKEN_PLUS && token <= TOKEN_AT)
        return binary_levels[token - TOKEN_PLUS];
    if ((token >= TOKEN_LESS && token <= TOKEN_GREATER_EQUAL) || token == TOKEN_NOT || token == TOKEN_IN ||
        token == TOKEN_IS)
        return LEVEL_COMPARE;
    return token == TOKEN_AND ? LEVEL_AND : token == TOKEN_OR ? LEVEL_OR : LEVEL_NONE;
}

/* Reads an infix operator, and returns the `op` for its right operand. */
static uint8_t read_operator(idem_parser *parser)
{
    idem_token token = parser->lexer.token;
    idem_parser_advance(parser);
    if (token <= TOKEN_GREATER_EQUAL)
        return (uint8_t)(token - (token <= TOKEN_AT ? TOKEN_PLUS : TOKEN_LESS));
    if (token == TOKEN_IS)
        return idem_parser_accept(parser, TOKEN_NOT) ? COMPARE_IS_NOT : COMPARE_IS;
    if (token == TOKEN_NOT) {
        idem_parser_expect(parser, TOKEN_IN);
        return COMPARE_NOT_IN;
    }
    return token == TOKEN_IN ? COMPARE_IN : 0;
}

/* An expression whose operators outside brackets bind at least as tightly as `lowest`. */
static idem_node *parse_operators(idem_parser *parser, precedence lowest)
{
    idem_parser_descend(parser);
    idem_node *node = parse_operand(parser, lowest);
    idem_node_kind run = NODE_ABSENT;
    for (precedence level; (level = infix_level(parser->lexer.token)) >= lowest;) {
        idem_node_kind kind = level > LEVEL_COMPARE    ? NODE_BINARY
                              : level == LEVEL_COMPARE ? NODE_COMPARE
                              : level == LEVEL_AND     ? NODE_AND
                                                       : NODE_OR;
        if (kind != run)
            node = idem_parser_wrap(parser, kind, node);
        run = kind;
        uint8_t op = read_operator(parser);
        idem_node *right = parse_operators(parser, level == LEVEL_POWER ? LEVEL_UNARY : level + 1);
        right->op = op;
        idem_parser_add(parser, node, right);
    }
    return node;
}

/* Whole expressions */

/* Explains why another expression follows this one, if there is a likely reason. */
static NOINLINE void explain_juxtaposition(idem_parser *parser, const idem_node *first)
{
    bool is_name = first->kind == NODE_NAME;
    char last = parser->lexer.previous_end[-1];
    bool in_brackets = parser->lexer.depth > at_token(parser, TOKEN_OPEN_BRACE);
    if (is_name && (idem_str_equals_text(first->value, "print") ||
                    (IDEM_FULL && idem_str_equals_text(first->value, "exec")))) {
        do
            parse_operators(parser, LEVEL_OR);
        while (idem_parser_accept(parser, TOKEN_COMMA) && idem_parser_at_expression(parser));
        idem_parser_fail_from(parser, first, "Missing parentheses in call to '%S'. Did you mean %S(...)?",
                              first->value, first->value);
    } else if (IDEM_FULL && (last == '"' || last == '\'') && at_token(parser, TOKEN_NAME) &&
               idem_parser_peek(parser) == TOKEN_STRING) {
        idem_parser_fail(parser, "invalid syntax. Is this intended to be part of the string?");
    } else if (in_brackets && !(is_name && at_token(parser, TOKEN_STRING))) {
        parse_operators(parser, LEVEL_OR);
        idem_parser_fail_from(parser, first, "invalid syntax. Perhaps you forgot a comma?");
    }
}

static idem_node *parse_lambda(idem_parser *parser)
{
    idem_parser_descend(parser);
    idem_node *lambda = idem_parser_take(parser, NODE_LAMBDA);
    idem_parser_add(parser, lambda, idem_parse_parameters(parser, TOKEN_COLON));
    return idem_parse_child(parser, lambda);
}

idem_node *idem_parse_expression(idem_parser *parser)
{
    idem_node *conditional = NULL;
    for (;;) {
        idem_node *value =
            at_token(parser, TOKEN_LAMBDA) ? parse_lambda(parser) : parse_operators(parser, LEVEL_OR);
        if (idem_parser_at_expression(parser))
            explain_juxtaposition(parser, value);
        if (!idem_parser_accept(parser, TOKEN_IF))
            return conditional ? idem_parser_add(parser, conditional, value) : value;
        if (!conditional) {
            conditional = idem_parser_node(parser, NODE_CONDITIONAL);
            conditional->line = value->line;
            conditional->start = value->start;
        }
        idem_parser_add(parser, conditional, parse_operators(parser, LEVEL_OR));
        idem_parser_add(parser, conditional, value);
        if (IDEM_FULL && !at_token(parser, TOKEN_ELSE) && !at_token(parser, TOKEN_COLON))
            idem_parser_fail_from(parser, value, "expected 'else' after 'if' expression");
        idem_parser_expect(parser, TOKEN_ELSE);
        if (IDEM_FULL && !idem_parser_at_expression(parser))
            idem_parser_fail(parser, "expected expression after 'else', but statement is given");
    }
}

idem_node *idem_parse_child(idem_parser *parser, idem_node *parent)
{
    return idem_parser_add(parser, parent, idem_parse_expression(parser));
}

idem_node *idem_parse_expression_after(idem_parser *parser, idem_token token)
{
    return idem_parser_accept(parser, token) ? idem_parse_expression(parser) : NULL;
}

/* From the `:=` or, by mistake, `=` after an expression. */
static NOINLINE idem_node *parse_walrus(idem_parser *parser, idem_node *target)
{
    bool is_bare_name = target->kind == NODE_NAME && parser->lexer.previous_end[-1] != ')';
    if (at_token(parser, TOKEN_ASSIGN)) {
        if (!is_bare_name) {
            idem_explain_assignment(parser, target);
            return target;
        }
        idem_parser_advance(parser);
        parse_operators(parser, LEVEL_BIT_OR);
        idem_parser_fail_from(parser, target, "invalid syntax. Maybe you meant '==' or ':=' instead of '='?");
    } else if (is_bare_name) {
        target->kind = NODE_STORE;
    } else {
        idem_syntax_error_at(parser, target, RARE("cannot use assignment expressions with %s"),
                             idem_describe_expression(parser, target));
    }
    idem_node *walrus = idem_parser_wrap(parser, NODE_WALRUS, target);
    idem_parser_advance(parser);
    return idem_parse_child(parser, walrus);
}

static idem_node *parse_slice_bound(idem_parser *parser)
{
    if (idem_parser_at_expression(parser))
        return idem_parse_expression(parser);
    return idem_parser_fill(parser, idem_parser_node(parser, NODE_CONSTANT), NODE_CONSTANT, NONE);
}

/* From the first colon. */
static NOINLINE idem_node *parse_slice(idem_parser *parser, idem_node *lower)
{
    idem_node *slice = idem_parser_wrap(parser, NODE_SLICE, lower);
    idem_parser_advance(parser);
    idem_parser_add(parser, slice, parse_slice_bound(parser));
    if (idem_parser_accept(parser, TOKEN_COLON) && idem_parser_at_expression(parser))
        idem_parse_child(parser, slice);
    return slice;
}

idem_node *idem_parse_item(idem_parser *parser, unsigned allowed)
{
    if ((allowed & ITEM_STARRED) && at_token(parser, TOKEN_STAR)) {
        idem_node *starred = idem_parser_take(parser, NODE_STARRED);
        return idem_parser_add(parser, starred,
                               allowed & (ITEM_ARGUMENT | ITEM_SLICE)
                                   ? idem_parse_expression(parser)
                                   : parse_operators(parser, LEVEL_BIT_OR));
    }
    if (allowed & ITEM_TARGET)
        return parse_operators(parser, LEVEL_BIT_OR);
    bool may_slice = allowed & ITEM_SLICE;
    idem_node *node = may_slice && at_token(parser, TOKEN_COLON) ? parse_slice_bound(parser)
                                                                 : idem_parse_expression(parser);
    if (may_slice && at_token(parser, TOKEN_COLON))
        return parse_slice(parser, node);
    if ((allowed & ITEM_WALRUS) &&
        (at_token(parser, TOKEN_WALRUS) || (at_token(parser, TOKEN_ASSIGN) && !(allowed & ITEM_ARGUMENT))))
        return parse_walrus(parser, node);
    return node;
}

idem_node *idem_parse_items_after(idem_parser *parser, idem_node *first, unsigned allowed)
{
    if (!at_token(parser, TOKEN_COMMA))
        return first;
    idem_node *tuple = idem_parser_wrap(parser, NODE_TUPLE, first);
    parse_more_items(parser, tuple, allowed);
    return collapse_tuple(parser, tuple);
}

idem_node *idem_parse_items(idem_parser *parser, unsigned allowed)
{
    return idem_parse_items_after(parser, idem_parse_item(parser, allowed), allowed);
}

idem_node *idem_parse_value(idem_parser *parser)
{
    if (!at_token(parser, TOKEN_YIELD))
        return idem_parse_items(parser, ITEM_STARRED);
    idem_node *yield = idem_parser_take(parser, NODE_YIELD);
    if (idem_parser_accept(parser, TOKEN_FROM)) {
        yield->kind = NODE_YIELD_FROM;
        idem_parse_child(parser, yield);
    } else if (idem_parser_at_expression(parser)) {
        idem_parser_add(parser, yield, idem_parse_items(parser, ITEM_STARRED));
    }
    return yield;
}

#endif
