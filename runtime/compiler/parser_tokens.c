/* The parser's tools: reading tokens and building nodes. See parser_rules.h for how they fail. */
#include "compiler/parser_rules.h"
#include "object/text/intern.h"
#include "object/text/str.h"

#if !IDEM_TINY

void idem_parser_stop(idem_parser *parser)
{
    parser->failed = true;
    parser->lexer.token = TOKEN_END;
}

void idem_parser_descend(idem_parser *parser)
{
    if (!parser->failed && !idem_check_stack(parser->vm))
        idem_parser_stop(parser);
}

bool idem_parser_spend(idem_parser *parser, size_t units)
{
    if (!parser->failed && !spend(parser->vm, (int32_t)units))
        idem_parser_stop(parser);
    return !parser->failed;
}

static void next_token(idem_parser *parser, idem_lexer *lexer)
{
    enum { UNITS_PER_TOKEN = 12 };
    if (parser->failed)
        return;
    idem_lexer_next(lexer);
    if (parser->vm->exception)
        idem_parser_stop(parser);
    idem_parser_spend(parser, UNITS_PER_TOKEN);
}

/* The lexer lets any character outside ASCII into a name. */
static void check_name(idem_parser *parser)
{
    enum { PAID_WITH_TOKEN = 32 };
    const char *start = parser->lexer.start;
    for (const char *at = start; at < parser->lexer.end;) {
        if (at - start > PAID_WITH_TOKEN && !idem_parser_spend(parser, 1))
            return;
        const char *character = at;
        if ((uint8_t)*at < 0x80)
            at++;
        else if (!idem_is_identifier_character(idem_utf8_next(&at), character == start))
            idem_parser_fail_character(parser, character);
    }
}

void idem_parser_advance(idem_parser *parser)
{
    next_token(parser, &parser->lexer);
    if (at_token(parser, TOKEN_FAULT))
        idem_parser_fail_token(parser);
    else if (at_token(parser, TOKEN_NAME))
        check_name(parser);
}

bool idem_parser_look_ahead(idem_parser *parser, idem_lexer *ahead)
{
    next_token(parser, ahead);
    return !parser->failed && ahead->token > TOKEN_FAULT;
}

idem_token idem_parser_peek(idem_parser *parser)
{
    idem_lexer ahead = parser->lexer;
    next_token(parser, &ahead);
    return ahead.token;
}

void idem_parser_return_to(idem_parser *parser, const idem_lexer *bookmark)
{
    if (!parser->failed)
        parser->lexer = *bookmark;
}

bool idem_parser_accept(idem_parser *parser, idem_token token)
{
    if (!at_token(parser, token))
        return false;
    idem_parser_advance(parser);
    return true;
}

void idem_parser_expect(idem_parser *parser, idem_token token)
{
    if (!idem_parser_accept(parser, token))
        idem_parser_fail_invalid(parser);
}

bool idem_parser_at_word(const idem_parser *parser, const char *word)
{
    size_t size = (size_t)(parser->lexer.end - parser->lexer.start);
    return at_token(parser, TOKEN_NAME) && size == strlen(word) &&
           memcmp(parser->lexer.start, word, size) == 0;
}

bool idem_parser_at_expression(const idem_parser *parser)
{
    idem_token token = parser->lexer.token;
    return (token >= TOKEN_OPEN_PARENTHESIS && token <= TOKEN_NOT) ||
           (token >= TOKEN_PLUS && token <= TOKEN_STAR);
}

idem_node *idem_parser_node(idem_parser *parser, idem_node_kind kind)
{
    idem_node *node = parser->failed ? NULL : idem_arena_new_node(parser->vm, &parser->arena);
    if (!node) {
        idem_parser_stop(parser);
        parser->spare = (idem_node){ .kind = NODE_ABSENT };
        return &parser->spare;
    }
    node->kind = (uint8_t)kind;
    /* A placeholder may be made when the lexer is already at the next statement. */
    uint32_t line = kind == NODE_ABSENT ? parser->last_line : parser->lexer.line;
    if (line > parser->last_line)
        parser->last_line = line;
    node->line = (uint16_t)line;
    node->start = (uint32_t)(parser->lexer.start - parser->source) & MAX_SOURCE_SIZE;
    return node;
}

idem_node *idem_parser_stretch(idem_parser *parser, idem_node *node)
{
    ptrdiff_t length = parser->lexer.previous_end - (parser->source + node->start);
    if (length > 0)
        node->length = (uint8_t)(length < MAX_NODE_LENGTH ? length : MAX_NODE_LENGTH);
    return node;
}

idem_node *idem_parser_take(idem_parser *parser, idem_node_kind kind)
{
    idem_node *node = idem_parser_node(parser, kind);
    idem_parser_advance(parser);
    return idem_parser_stretch(parser, node);
}

idem_node *idem_parser_add(idem_parser *parser, idem_node *parent, idem_node *child)
{
    if (parser->failed)
        return parent;
    child->next = NULL;
    if (parent->first)
        parent->next->next = child;
    else
        parent->first = child;
    parent->next = child;
    return idem_parser_stretch(parser, parent);
}

idem_node *idem_parser_wrap(idem_parser *parser, idem_node_kind kind, idem_node *first)
{
    idem_node *node = idem_parser_node(parser, kind);
    node->line = first->line;
    node->start = first->start;
    return idem_parser_add(parser, node, first);
}

idem_node *idem_parser_put(idem_parser *parser, idem_node *parent, size_t index, idem_node *child)
{
    if (!child)
        return parent;
    for (size_t count = idem_node_count(parser->vm, parent); count < index; count++)
        idem_parser_add(parser, parent, idem_parser_node(parser, NODE_ABSENT));
    return idem_parser_add(parser, parent, child);
}

idem_node *idem_parser_close(idem_parser *parser, idem_node *node, idem_token closing)
{
    idem_parser_expect(parser, closing);
    return idem_parser_stretch(parser, node);
}

idem_node *idem_parser_fill(idem_parser *parser, idem_node *node, idem_node_kind kind, idem_value value)
{
    if (!value || parser->failed) {
        idem_release(parser->vm, value);
        idem_parser_stop(parser);
        return node;
    }
    node->kind = (uint8_t)kind;
    node->value = value;
    return idem_parser_stretch(parser, node);
}

idem_node *idem_parse_name(idem_parser *parser, idem_node_kind kind)
{
    const char *start = parser->lexer.start;
    size_t size = (size_t)(parser->lexer.end - start);
    idem_node *node = idem_parser_node(parser, kind);

    idem_parser_expect(parser, TOKEN_NAME);
    return parser->failed ? node
                          : idem_parser_fill(parser, node, kind, idem_intern_bytes(parser->vm, start, size));
}

#endif
