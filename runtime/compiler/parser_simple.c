/* Simple statements: those that hold no block. */
#include "compiler/parser_rules.h"
#include "object/text/intern.h"
#include "object/text/str.h"
#include "object/text/writer.h"

#if !IDEM_TINY

/* Assignments */

/* From the first `=`. */
static idem_node *parse_assignment(idem_parser *parser, idem_node *target)
{
    bool is_bare_tuple =
        IDEM_FULL && target->kind == NODE_TUPLE && target->first && target->first->start == target->start;
    const idem_node *last = is_bare_tuple ? idem_node_last(parser->vm, target) : target;
    idem_node *assignment = idem_parser_wrap(parser, NODE_ASSIGN, target);
    idem_parser_advance(parser);
    idem_node *value = idem_parse_value(parser);
    if (!at_token(parser, TOKEN_ASSIGN) && !idem_is_single_target(parser, last))
        idem_explain_assignment(parser, last);
    idem_make_target(parser, target, TARGET_ASSIGNED);
    while (idem_parser_accept(parser, TOKEN_ASSIGN)) {
        idem_parser_add(parser, assignment, idem_make_target(parser, value, TARGET_ASSIGNED));
        value = idem_parse_value(parser);
    }
    /* The value is evaluated first, so it goes first. */
    value->next = target;
    if (!parser->failed)
        assignment->first = value;
    return assignment;
}

static idem_node *parse_augmented(idem_parser *parser, idem_node *target)
{
    if (!idem_is_single_target(parser, target))
        idem_syntax_error_at(parser, target, RARE("'%s' is an illegal expression for augmented assignment"),
                             idem_describe_expression(parser, target));
    idem_node *node =
        idem_parser_wrap(parser, NODE_AUGMENTED, idem_make_target(parser, target, TARGET_ASSIGNED));
    node->op = parser->lexer.detail;
    idem_parser_advance(parser);
    return idem_parser_add(parser, node, idem_parse_value(parser));
}

static idem_node *parse_annotated(idem_parser *parser, idem_node *target)
{
    bool is_single = idem_is_single_target(parser, target);
    if (IDEM_FULL && !is_single && idem_parser_peek(parser) == TOKEN_NEWLINE)
        idem_parser_fail_invalid(parser);
    else if (IDEM_FULL && (target->kind == NODE_TUPLE || target->kind == NODE_LIST))
        idem_syntax_error_at(parser, target, "only single target (not %s) can be annotated",
                             idem_describe_expression(parser, target));
    else if (!is_single)
        idem_syntax_error_at(parser, target, RARE("illegal target for annotation"));
    idem_node *node =
        idem_parser_wrap(parser, NODE_ANNOTATED, idem_make_target(parser, target, TARGET_ASSIGNED));
    node->op = target->kind == NODE_STORE && parser->lexer.previous_end[-1] != ')';
    idem_parser_advance(parser);
    idem_parser_add(parser, node, idem_parse_annotation(parser, 0));
    if (idem_parser_accept(parser, TOKEN_ASSIGN))
        idem_parser_add(parser, node, idem_parse_value(parser));
    return node;
}

static idem_node *parse_type_alias(idem_parser *parser)
{
    if (!IDEM_FULL) {
        idem_parser_fail_unsupported(parser, "type aliases are");
        return idem_parser_node(parser, NODE_TYPE_ALIAS);
    }
    idem_node *alias = idem_parser_take(parser, NODE_TYPE_ALIAS);
    idem_parser_add(parser, alias, idem_parse_name(parser, NODE_STORE));
    idem_node *parameters = idem_parse_type_parameters(parser);
    idem_parser_expect(parser, TOKEN_ASSIGN);
    idem_parse_child(parser, alias);
    return idem_parser_put(parser, alias, 2, parameters);
}

static idem_node *parse_expression_statement(idem_parser *parser)
{
    if (idem_parser_at_word(parser, "type") && idem_parser_peek(parser) == TOKEN_NAME)
        return parse_type_alias(parser);
    idem_node *node = idem_parse_value(parser);
    if (at_token(parser, TOKEN_ASSIGN))
        return parse_assignment(parser, node);
    if (at_token(parser, TOKEN_AUGMENTED))
        return parse_augmented(parser, node);
    return at_token(parser, TOKEN_COLON) ? parse_annotated(parser, node) : node;
}

/* Imports */

/* Reads the rest of a dotted name that starts with `head`, and returns a new node for all of it. */
static NOINLINE idem_node *parse_dotted_name(idem_parser *parser, idem_node *head)
{
    idem_writer out;
    idem_writer_init(&out, parser->vm);
    idem_node *name = idem_parser_node(parser, NODE_IDENTIFIER);
    name->start = head->start;
    for (const idem_node *part = head; !parser->failed; part = idem_parse_name(parser, NODE_IDENTIFIER)) {
        idem_write_format(&out, part == head ? "%S" : ".%S", part->value);
        if (!idem_parser_accept(parser, TOKEN_DOT))
            break;
    }
    return idem_parser_fill(parser, name, NODE_IDENTIFIER,
                            idem_intern(parser->vm, idem_writer_finish_str(&out)));
}

static idem_node *parse_alias(idem_parser *parser, bool may_be_dotted)
{
    idem_node *variable = idem_parse_name(parser, NODE_STORE);
    if (!may_be_dotted && at_token(parser, TOKEN_DOT))
        idem_parser_fail_invalid(parser);
    idem_node *alias = idem_parser_wrap(parser, NODE_ALIAS, parse_dotted_name(parser, variable));
    if (idem_parser_accept(parser, TOKEN_AS)) {
        alias->op = 1;
        variable = idem_parse_name(parser, NODE_STORE);
    }
    return idem_parser_add(parser, alias, variable);
}

static idem_node *parse_import(idem_parser *parser)
{
    idem_node *node = idem_parser_take(parser, NODE_IMPORT);
    if (IDEM_FULL && at_token(parser, TOKEN_NEWLINE))
        idem_parser_fail(parser, "Expected one or more names after 'import'");
    do
        idem_parser_add(parser, node, parse_alias(parser, true));
    while (idem_parser_accept(parser, TOKEN_COMMA));
    if (IDEM_FULL && idem_parser_accept(parser, TOKEN_FROM)) {
        parse_alias(parser, true);
        idem_parser_fail_from(parser, node, "Did you mean to use 'from ... import ...' instead?");
    }
    return node;
}

static void parse_imported_names(idem_parser *parser, idem_node *node, bool from_future)
{
    bool parenthesised = idem_parser_accept(parser, TOKEN_OPEN_PARENTHESIS);
    do {
        if (IDEM_FULL && at_token(parser, TOKEN_NEWLINE))
            idem_parser_fail(parser, node->first->next
                                         ? "trailing comma not allowed without surrounding parentheses"
                                         : "Expected one or more names after 'import'");
        if (from_future && idem_parser_at_word(parser, "annotations"))
            parser->annotations_as_text = true;
        idem_parser_add(parser, node, parse_alias(parser, false));
    } while (idem_parser_accept(parser, TOKEN_COMMA) && !at_token(parser, TOKEN_CLOSE_PARENTHESIS));
    if (parenthesised)
        idem_parser_close(parser, node, TOKEN_CLOSE_PARENTHESIS);
}

static idem_node *parse_import_from(idem_parser *parser)
{
    idem_node *node = idem_parser_take(parser, NODE_IMPORT_FROM), *module;
    size_t level = 0;
    for (; at_token(parser, TOKEN_DOT) || at_token(parser, TOKEN_ELLIPSIS); idem_parser_advance(parser))
        level += (size_t)(parser->lexer.end - parser->lexer.start);
    if (level > UINT8_MAX)
        idem_parser_fail(parser, "too many leading dots");
    node->op = (uint8_t)level;
    bool from_future = IDEM_FULL && level == 0 && idem_parser_at_word(parser, "__future__");
    if (level > 0 && at_token(parser, TOKEN_IMPORT))
        module =
            idem_parser_fill(parser, idem_parser_node(parser, NODE_IDENTIFIER), NODE_IDENTIFIER, EMPTY_STR);
    else
        module = parse_dotted_name(parser, idem_parse_name(parser, NODE_IDENTIFIER));
    idem_parser_add(parser, node, module);
    idem_parser_expect(parser, TOKEN_IMPORT);
    if (at_token(parser, TOKEN_STAR))
        return idem_parser_close(parser, node, TOKEN_STAR);
    parse_imported_names(parser, node, from_future);
    return node;
}

/* The rest */

static idem_node *parse_keyword_statement(idem_parser *parser)
{
    idem_node *node =
        idem_parser_take(parser, (idem_node_kind)(parser->lexer.token - TOKEN_PASS + NODE_PASS));
    switch (node->kind) {
    case NODE_RETURN:
        if (idem_parser_at_expression(parser))
            idem_parser_add(parser, node, idem_parse_items(parser, ITEM_STARRED));
        break;
    case NODE_RAISE:
    case NODE_ASSERT:
        if (node->kind == NODE_ASSERT || idem_parser_at_expression(parser)) {
            idem_token separator = node->kind == NODE_ASSERT ? TOKEN_COMMA : TOKEN_FROM;
            idem_parse_child(parser, node);
            idem_parser_put(parser, node, 1, idem_parse_expression_after(parser, separator));
        }
        break;
    case NODE_DELETE:
        do
            idem_parser_add(parser, node,
                            idem_make_target(parser, idem_parse_item(parser, ITEM_STARRED), TARGET_DELETED));
        while (idem_parser_accept(parser, TOKEN_COMMA) && idem_parser_at_expression(parser));
        break;
    case NODE_GLOBAL:
    case NODE_NONLOCAL:
        do
            idem_parser_add(parser, node, idem_parse_name(parser, NODE_IDENTIFIER));
        while (idem_parser_accept(parser, TOKEN_COMMA));
        break;
    default:
        break;
    }
    return node;
}

idem_node *idem_parse_simple_statement(idem_parser *parser)
{
    idem_token token = parser->lexer.token;
    idem_node *statement;
    if (token >= TOKEN_PASS && token <= TOKEN_NONLOCAL)
        statement = parse_keyword_statement(parser);
    else if (token == TOKEN_IMPORT)
        statement = parse_import(parser);
    else if (token == TOKEN_FROM)
        statement = parse_import_from(parser);
    else
        statement = parse_expression_statement(parser);
    if (!idem_parser_accept(parser, TOKEN_SEMICOLON) || at_token(parser, TOKEN_NEWLINE))
        idem_parser_expect(parser, TOKEN_NEWLINE);
    return statement;
}

#endif
