/* The patterns of a match statement. */
#include "compiler/parser_rules.h"
#include "object/operations.h"

#if IDEM_FULL

static idem_node *parse_pattern(idem_parser *parser);

static bool is_imaginary(const idem_node *number)
{
    return has_layout(number->value, &idem_complex_type);
}

static idem_node *expect_number(idem_parser *parser)
{
    if (!at_token(parser, TOKEN_NUMBER))
        idem_parser_fail_invalid(parser);
    return idem_parse_number(parser);
}

/* A signed number, or the sum or difference of a real and an imaginary one, as one constant. */
static idem_node *parse_signed_number(idem_parser *parser)
{
    idem_node *number = idem_parser_node(parser, NODE_CONSTANT);
    bool negative = idem_parser_accept(parser, TOKEN_MINUS);
    const idem_node *real = expect_number(parser);
    if (parser->failed)
        return number;
    idem_parser_fill(parser, number, NODE_CONSTANT,
                     idem_obj_unary(parser->vm, real->value, negative ? UNARY_NEGATIVE : UNARY_POSITIVE));
    idem_binary_op op = at_token(parser, TOKEN_PLUS) ? BINARY_ADD : BINARY_SUBTRACT;
    if (!idem_parser_accept(parser, TOKEN_PLUS) && !idem_parser_accept(parser, TOKEN_MINUS))
        return number;

    idem_node *sum = idem_parser_node(parser, NODE_CONSTANT);
    sum->start = number->start;
    const idem_node *imaginary = expect_number(parser);
    if (parser->failed)
        return sum;
    if (is_imaginary(real))
        idem_syntax_error_at(parser, real, "real number required in complex literal");
    else if (!is_imaginary(imaginary))
        idem_syntax_error_at(parser, imaginary, "imaginary number required in complex literal");
    else
        idem_parser_fill(parser, sum, NODE_CONSTANT,
                         idem_obj_binary(parser->vm, number->value, imaginary->value, op));
    return sum;
}

static idem_node *parse_literal(idem_parser *parser)
{
    idem_token token = parser->lexer.token;
    if (token < TOKEN_STRING || token > TOKEN_NONE)
        return parse_signed_number(parser);
    bool has_fields = token == TOKEN_STRING && (parser->lexer.detail & STRING_HAS_FIELDS);
    idem_node *literal = idem_parse_atom(parser);
    if (has_fields || literal->kind != NODE_CONSTANT)
        idem_syntax_error_at(parser, literal, "patterns may only match literals and attribute lookups");
    return literal;
}

/* A NAME, or a CHAIN of attributes. */
static idem_node *parse_dotted(idem_parser *parser)
{
    idem_node *node = idem_parse_name(parser, NODE_NAME);
    if (at_token(parser, TOKEN_DOT))
        node = idem_parser_wrap(parser, NODE_CHAIN, node);
    while (idem_parser_accept(parser, TOKEN_DOT))
        idem_parser_add(parser, node, idem_parse_name(parser, NODE_ATTRIBUTE));
    return node;
}

static idem_node *parse_capture_or_wildcard(idem_parser *parser)
{
    return idem_parser_at_word(parser, "_") ? idem_parser_take(parser, NODE_PATTERN_ANY)
                                            : idem_parse_name(parser, NODE_STORE);
}

static idem_node *parse_sequence_item(idem_parser *parser)
{
    if (!at_token(parser, TOKEN_STAR))
        return parse_pattern(parser);
    idem_node *starred = idem_parser_take(parser, NODE_STARRED);
    return idem_parser_add(parser, starred, parse_capture_or_wildcard(parser));
}

static idem_node *parse_more_sequence_items(idem_parser *parser, idem_node *sequence)
{
    while (idem_parser_accept(parser, TOKEN_COMMA) && idem_parser_at_expression(parser))
        idem_parser_add(parser, sequence, parse_sequence_item(parser));
    return sequence;
}

/* One pattern, or a sequence of them without brackets. */
idem_node *idem_parse_case_pattern(idem_parser *parser)
{
    idem_node *first = parse_sequence_item(parser);
    if (at_token(parser, TOKEN_COMMA))
        return parse_more_sequence_items(parser, idem_parser_wrap(parser, NODE_PATTERN_SEQUENCE, first));
    if (first->kind == NODE_STARRED)
        idem_parser_fail_invalid(parser);
    return first;
}

static idem_node *parse_group(idem_parser *parser)
{
    idem_node *empty = idem_parser_take(parser, NODE_PATTERN_SEQUENCE);
    idem_node *pattern = at_token(parser, TOKEN_CLOSE_PARENTHESIS) ? empty : idem_parse_case_pattern(parser);
    idem_parser_expect(parser, TOKEN_CLOSE_PARENTHESIS);
    return pattern;
}

static idem_node *parse_sequence(idem_parser *parser)
{
    idem_node *sequence = idem_parser_take(parser, NODE_PATTERN_SEQUENCE);
    if (!at_token(parser, TOKEN_CLOSE_BRACKET))
        parse_more_sequence_items(parser, idem_parser_add(parser, sequence, parse_sequence_item(parser)));
    return idem_parser_close(parser, sequence, TOKEN_CLOSE_BRACKET);
}

static idem_node *parse_mapping(idem_parser *parser)
{
    idem_node *mapping = idem_parser_take(parser, NODE_PATTERN_MAPPING);
    while (!at_token(parser, TOKEN_CLOSE_BRACE)) {
        if (at_token(parser, TOKEN_DOUBLE_STAR)) {
            idem_node *rest = idem_parser_take(parser, NODE_DOUBLE_STARRED);
            if (idem_parser_at_word(parser, "_"))
                idem_parser_fail_invalid(parser);
            idem_parser_add(parser, mapping,
                            idem_parser_add(parser, rest, idem_parse_name(parser, NODE_STORE)));
            idem_parser_accept(parser, TOKEN_COMMA);
            break;
        }
        idem_node *key = at_token(parser, TOKEN_NAME) ? parse_dotted(parser) : parse_literal(parser);
        if (key->kind == NODE_NAME)
            idem_parser_fail_invalid(parser);
        idem_parser_add(parser, mapping, key);
        idem_parser_expect(parser, TOKEN_COLON);
        idem_parser_add(parser, mapping, parse_pattern(parser));
        if (!idem_parser_accept(parser, TOKEN_COMMA))
            break;
    }
    return idem_parser_close(parser, mapping, TOKEN_CLOSE_BRACE);
}

/* From the opening parenthesis. */
static idem_node *parse_class_pattern(idem_parser *parser, idem_node *class_name)
{
    idem_node *node = idem_parser_wrap(parser, NODE_PATTERN_CLASS, class_name);
    bool after_keyword = false;
    idem_parser_advance(parser);
    while (!at_token(parser, TOKEN_CLOSE_PARENTHESIS)) {
        idem_node *argument;
        if (at_token(parser, TOKEN_NAME) && idem_parser_peek(parser) == TOKEN_ASSIGN) {
            after_keyword = true;
            argument = idem_parser_wrap(parser, NODE_KEYWORD, idem_parse_name(parser, NODE_IDENTIFIER));
            idem_parser_advance(parser);
            idem_parser_add(parser, argument, parse_pattern(parser));
        } else {
            argument = parse_pattern(parser);
            if (after_keyword)
                idem_syntax_error_at(parser, argument, "positional patterns follow keyword patterns");
        }
        idem_parser_add(parser, node, argument);
        if (!idem_parser_accept(parser, TOKEN_COMMA))
            break;
    }
    return idem_parser_close(parser, node, TOKEN_CLOSE_PARENTHESIS);
}

static idem_node *parse_named_pattern(idem_parser *parser)
{
    idem_token next = idem_parser_peek(parser);
    if (next != TOKEN_DOT && next != TOKEN_OPEN_PARENTHESIS)
        return parse_capture_or_wildcard(parser);
    idem_node *dotted = parse_dotted(parser);
    return at_token(parser, TOKEN_OPEN_PARENTHESIS) ? parse_class_pattern(parser, dotted)
                                                    : idem_parser_wrap(parser, NODE_PATTERN_VALUE, dotted);
}

static idem_node *parse_closed_pattern(idem_parser *parser)
{
    switch (parser->lexer.token) {
    case TOKEN_NAME:
        return parse_named_pattern(parser);
    case TOKEN_OPEN_PARENTHESIS:
        return parse_group(parser);
    case TOKEN_OPEN_BRACKET:
        return parse_sequence(parser);
    case TOKEN_OPEN_BRACE:
        return parse_mapping(parser);
    default:
        return idem_parser_wrap(parser, NODE_PATTERN_VALUE, parse_literal(parser));
    }
}

static idem_node *parse_pattern(idem_parser *parser)
{
    idem_parser_descend(parser);
    idem_node *pattern = parse_closed_pattern(parser);
    if (at_token(parser, TOKEN_BAR))
        pattern = idem_parser_wrap(parser, NODE_PATTERN_OR, pattern);
    while (idem_parser_accept(parser, TOKEN_BAR))
        idem_parser_add(parser, pattern, parse_closed_pattern(parser));
    if (!idem_parser_accept(parser, TOKEN_AS))
        return pattern;
    if (idem_parser_at_word(parser, "_"))
        idem_parser_fail(parser, "cannot use '_' as a target");
    pattern = idem_parser_wrap(parser, NODE_PATTERN_AS, pattern);
    return idem_parser_add(parser, pattern, idem_parse_name(parser, NODE_STORE));
}

#endif
