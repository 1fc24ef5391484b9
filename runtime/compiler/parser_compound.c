/* Blocks and the statements that hold them.
 *
 * Invariant: parser->indent is the indentation of the innermost open block. Those of the blocks around it are
 * in the C frames that read them. */
#include "compiler/parser_rules.h"
#include "object/exceptions/exception.h"

#if !IDEM_TINY

/* The indentation of a block on its header's line. Any new line is indented less, and so ends it. */
enum { SAME_LINE = MAX_INDENT_WIDTH + 1 };

/* Where a clause starts, for the error if its block is missing. */
typedef struct {
    const char *keyword;
    uint32_t line;
} clause_header;

/* Blocks */

static void fail_tabs(idem_parser *parser)
{
    const idem_lexer *lexer = &parser->lexer;
    idem_parser_fail_indentation(parser, &idem_tab_error, lexer->start - lexer->indent.characters, NULL,
                                 "inconsistent use of tabs and spaces in indentation");
}

static void fail_dedent(idem_parser *parser)
{
    const idem_lexer *lexer = &parser->lexer;
    idem_parser_fail_indentation(parser, &idem_indentation_error, idem_lexer_line_end(lexer, lexer->start),
                                 NULL, "unindent does not match any outer indentation level");
}

/* Before complaining that a line ends a statement too soon: is it just misaligned? The outer blocks cannot be
 * asked, but an open level is one that the last line indented no deeper had too. */
static NOINLINE void check_dedent(idem_parser *parser)
{
    if (!IDEM_FULL || at_token(parser, TOKEN_END))
        return;
    idem_lexer earlier;
    idem_lexer_init(&earlier, parser->source, parser->size);
    earlier.vm = parser->vm;
    uint16_t width = parser->lexer.indent.width, level = 0;
    while (!parser->failed && earlier.start < parser->lexer.start) {
        level = earlier.indent.width <= width ? earlier.indent.width : level;
        idem_parser_look_ahead(parser, &earlier);
    }
    if (level != width)
        fail_dedent(parser);
}

bool idem_parser_block_continues(idem_parser *parser)
{
    const idem_lexer *lexer = &parser->lexer;
    if (lexer->token == TOKEN_END || !lexer->starts_line)
        return lexer->token != TOKEN_END;
    if (lexer->indent.width < parser->indent.width)
        return false;
    if (lexer->indent.width == parser->indent.width) {
        if (lexer->indent.characters != parser->indent.characters)
            fail_tabs(parser);
    } else if (lexer->dedented) {
        fail_dedent(parser);
    } else if (lexer->indent.characters <= parser->indent.characters) {
        fail_tabs(parser);
    } else {
        idem_parser_fail_indentation(parser, &idem_indentation_error, lexer->start - 1, NULL,
                                     "unexpected indent");
    }
    return !parser->failed;
}

/* Whether the statement that has just had a block goes on with this clause. */
static bool at_clause(idem_parser *parser, idem_token keyword)
{
    return idem_parser_block_continues(parser) && at_token(parser, keyword);
}

static clause_header header_here(const idem_parser *parser)
{
    return (clause_header){ parser->lexer.start, parser->lexer.line };
}

static NOINLINE void fail_missing_block(idem_parser *parser, clause_header header)
{
    const char *keyword = header.keyword,
               *format = FORMAT("expected an indented block after '%.*s' statement on line %d");
    int size = 0;
    while (keyword[size] >= 'a' && keyword[size] <= 'z')
        size++;
    size += IDEM_FULL && *keyword == 'e' && keyword[size] == '*';
    bool is_function = *keyword == 'd';
    if (is_function || (keyword[0] == 'c' && keyword[1] == 'l')) {
        format = FORMAT("expected an indented block after %.*s definition on line %d");
        keyword = is_function ? "function" : "class";
        size = (int)strlen(keyword);
    }
    idem_parser_fail_indentation(parser, &idem_indentation_error, parser->lexer.start, parser->lexer.end,
                                 format, size, keyword, (int)header.line);
}

/* Reads from a header's colon to the block's first token, and makes that block the current one. */
static void open_block(idem_parser *parser, clause_header header)
{
    const idem_lexer *lexer = &parser->lexer;
    if (at_token(parser, TOKEN_NEWLINE))
        idem_parser_fail(parser, "expected ':'");
    idem_parser_expect(parser, TOKEN_COLON);
    if (!idem_parser_accept(parser, TOKEN_NEWLINE)) {
        parser->indent.width = SAME_LINE;
        return;
    }
    if (parser->failed)
        return;
    if (at_token(parser, TOKEN_END) || lexer->indent.width <= parser->indent.width) {
        if (IDEM_FULL && lexer->indent.width == parser->indent.width)
            idem_parser_block_continues(parser);
        check_dedent(parser);
        fail_missing_block(parser, header);
    } else if (lexer->indent.characters <= parser->indent.characters) {
        fail_tabs(parser);
    }
    parser->indent = lexer->indent;
}

/* Adds the block to `parent` and returns that, or returns the block if `parent` is NULL. One function does
 * both, since each level of blocks holds its frame on the C stack. */
static NOINLINE idem_node *add_block(idem_parser *parser, idem_node *parent, clause_header header)
{
    idem_indent outer = parser->indent;
    idem_parser_descend(parser);
    open_block(parser, header);
    idem_node *block = idem_parser_node(parser, NODE_BLOCK);
    while (idem_parser_block_continues(parser))
        idem_parser_add(parser, block, idem_parse_any_statement(parser));
    parser->indent = outer;
    return parent ? idem_parser_add(parser, parent, block) : block;
}

/* For a header that nothing but a colon could continue. */
static void require_colon(idem_parser *parser)
{
    if (!at_token(parser, TOKEN_COLON))
        idem_parser_fail(parser, "expected ':'");
}

/* A clause that is just a keyword and a block; NULL if it is not there. */
static idem_node *parse_plain_clause(idem_parser *parser, idem_token keyword)
{
    if (!at_clause(parser, keyword))
        return NULL;
    clause_header header = header_here(parser);
    idem_parser_advance(parser);
    require_colon(parser);
    return add_block(parser, NULL, header);
}

static idem_node *add_else(idem_parser *parser, idem_node *node)
{
    return idem_parser_put(parser, node, 0, parse_plain_clause(parser, TOKEN_ELSE));
}

/* Branches and loops */

static idem_node *parse_if_or_while(idem_parser *parser, idem_node_kind kind)
{
    idem_node *node = idem_parser_node(parser, kind);
    do {
        clause_header header = header_here(parser);
        idem_parser_advance(parser);
        idem_parser_add(parser, node, idem_parse_item(parser, ITEM_WALRUS));
        add_block(parser, node, header);
    } while (kind == NODE_IF && at_clause(parser, TOKEN_ELIF));
    add_else(parser, node);
    if (IDEM_FULL && kind == NODE_IF && at_clause(parser, TOKEN_ELIF))
        idem_parser_fail(parser, "'elif' block follows an 'else' block");
    return node;
}

/* Starts a statement that may be async, and leaves the token at its own keyword. */
static idem_node *start_statement(idem_parser *parser, idem_node_kind kind)
{
    idem_node *node = idem_parser_node(parser, kind);
    node->op = IDEM_FULL && idem_parser_accept(parser, TOKEN_ASYNC);
    return node;
}

static idem_node *parse_for(idem_parser *parser)
{
    idem_node *node = start_statement(parser, NODE_FOR);
    clause_header header = header_here(parser);
    idem_parser_advance(parser);
    idem_parser_add(parser, node, idem_parse_loop_target(parser));
    idem_parser_add(parser, node, idem_parse_items(parser, ITEM_STARRED));
    add_block(parser, node, header);
    return add_else(parser, node);
}

/* with */

/* Whether the parenthesis here encloses all the items, rather than starting the first one's expression. */
static NOINLINE bool at_enclosed_items(idem_parser *parser)
{
    idem_lexer ahead = parser->lexer;
    idem_token before = TOKEN_COMMA;
    while (idem_parser_look_ahead(parser, &ahead) && ahead.depth > 0) {
        idem_token token = ahead.token;
        if (ahead.depth == 1 && token == TOKEN_AS)
            return true;
        if (ahead.depth == 1 && (token == TOKEN_FOR || token == TOKEN_WALRUS || token == TOKEN_YIELD ||
                                 (token == TOKEN_STAR && before == TOKEN_COMMA)))
            return false;
        before = token;
    }
    bool is_empty = ahead.previous_end == parser->lexer.end;
    return !is_empty && ahead.token == TOKEN_CLOSE_PARENTHESIS && idem_parser_look_ahead(parser, &ahead) &&
           ahead.token == TOKEN_COLON;
}

static idem_node *parse_with(idem_parser *parser)
{
    idem_node *node = start_statement(parser, NODE_WITH);
    clause_header header = header_here(parser);
    idem_parser_advance(parser);
    bool enclosed = at_token(parser, TOKEN_OPEN_PARENTHESIS) && at_enclosed_items(parser);
    if (enclosed)
        idem_parser_advance(parser);
    do {
        idem_node *item = idem_parser_wrap(parser, NODE_WITH_ITEM, idem_parse_expression(parser));
        if (idem_parser_accept(parser, TOKEN_AS))
            idem_parser_add(parser, item,
                            idem_make_target(parser, idem_parse_item(parser, ITEM_STARRED), TARGET_ASSIGNED));
        idem_parser_add(parser, node, item);
    } while (idem_parser_accept(parser, TOKEN_COMMA) && !at_token(parser, TOKEN_CLOSE_PARENTHESIS));
    if (enclosed)
        idem_parser_expect(parser, TOKEN_CLOSE_PARENTHESIS);
    return add_block(parser, node, header);
}

/* try */

static void parse_handler_star(idem_parser *parser, idem_node *handlers, const idem_node *handler)
{
    if (!IDEM_FULL) {
        if (at_token(parser, TOKEN_STAR))
            idem_parser_fail_unsupported(parser, "except* is");
        return;
    }
    bool starred = idem_parser_accept(parser, TOKEN_STAR);
    if (handlers->first && handlers->op != starred)
        idem_parser_fail_from(parser, handler, "cannot have both 'except' and 'except*' on the same 'try'");
    if (starred && at_token(parser, TOKEN_COLON))
        idem_parser_fail(parser, "expected one or more exception types");
    handlers->op = starred;
}

static idem_node *parse_handler(idem_parser *parser, idem_node *handlers)
{
    clause_header header = header_here(parser);
    idem_node *handler = idem_parser_take(parser, NODE_HANDLER), *classes = NULL, *variable = NULL;
    parse_handler_star(parser, handlers, handler);
    if (idem_parser_at_expression(parser)) {
        classes = idem_parse_expression(parser);
        bool is_bare_list = at_token(parser, TOKEN_COMMA);
        classes = idem_parse_items_after(parser, classes, 0);
        if (idem_parser_accept(parser, TOKEN_AS))
            variable = idem_parse_name(parser, NODE_STORE);
        if (variable && is_bare_list)
            idem_parser_fail_from(parser, classes,
                                  RARE("multiple exception types must be parenthesized when using 'as'"));
    }
    add_block(parser, handler, header);
    if (!classes && at_clause(parser, TOKEN_EXCEPT))
        idem_syntax_error_at(parser, handler, "default 'except:' must be last");
    return idem_parser_put(parser, idem_parser_put(parser, handler, 1, classes), 2, variable);
}

static idem_node *parse_try(idem_parser *parser)
{
    idem_node *node = idem_parser_node(parser, NODE_TRY);
    idem_parser_put(parser, node, 0, parse_plain_clause(parser, TOKEN_TRY));
    if (at_clause(parser, TOKEN_EXCEPT)) {
        idem_node *handlers = idem_parser_node(parser, NODE_HANDLERS);
        while (at_clause(parser, TOKEN_EXCEPT))
            idem_parser_add(parser, handlers, parse_handler(parser, handlers));
        add_else(parser, idem_parser_add(parser, node, handlers));
    } else if (!at_clause(parser, TOKEN_FINALLY)) {
        check_dedent(parser);
        idem_parser_fail(parser, "expected 'except' or 'finally' block");
    }
    return idem_parser_put(parser, node, 3, parse_plain_clause(parser, TOKEN_FINALLY));
}

/* match */

/* `match` is a keyword if its line ends in a colon, or if a subject follows that could not follow a name. */
static NOINLINE bool at_match(idem_parser *parser)
{
    if (!idem_parser_at_word(parser, "match"))
        return false;
    idem_lexer ahead = parser->lexer;
    idem_token last = TOKEN_END;
    while (idem_parser_look_ahead(parser, &ahead)) {
        if (IDEM_FULL && last == TOKEN_END && ahead.token >= TOKEN_NAME && ahead.token <= TOKEN_STRING)
            return true;
        last = ahead.token;
    }
    return last == TOKEN_COLON;
}

#if IDEM_FULL
static idem_node *parse_case(idem_parser *parser)
{
    clause_header header = header_here(parser);
    if (!idem_parser_at_word(parser, "case") || !parser->lexer.starts_line)
        idem_parser_fail_invalid(parser);
    idem_node *node = idem_parser_take(parser, NODE_CASE);
    idem_parser_add(parser, node, idem_parse_case_pattern(parser));
    idem_node *guard = idem_parser_accept(parser, TOKEN_IF) ? idem_parse_item(parser, ITEM_WALRUS) : NULL;
    add_block(parser, node, header);
    return idem_parser_put(parser, node, 2, guard);
}

static idem_node *parse_match(idem_parser *parser)
{
    clause_header header = header_here(parser);
    idem_indent outer = parser->indent;
    idem_node *node = idem_parser_take(parser, NODE_MATCH);
    idem_parser_add(parser, node, idem_parse_items(parser, ITEM_STARRED | ITEM_WALRUS));
    open_block(parser, header);
    while (idem_parser_block_continues(parser))
        idem_parser_add(parser, node, parse_case(parser));
    parser->indent = outer;
    return node;
}
#else
static idem_node *parse_match(idem_parser *parser)
{
    idem_parser_fail_unsupported(parser, "match statements are");
    return idem_parser_node(parser, NODE_MATCH);
}
#endif

/* Definitions. `decorators` may be NULL. */

static idem_node *parse_function(idem_parser *parser, idem_node *decorators)
{
    idem_node *node = start_statement(parser, NODE_FUNCTION);
    clause_header header = header_here(parser);
    idem_parser_expect(parser, TOKEN_DEF);
    idem_parser_add(parser, node, idem_parse_name(parser, NODE_STORE));
    idem_node *type_parameters = idem_parse_type_parameters(parser);
    if (!idem_parser_accept(parser, TOKEN_OPEN_PARENTHESIS))
        idem_parser_fail(parser, "expected '('");
    idem_parser_add(parser, node, idem_parse_parameters(parser, TOKEN_CLOSE_PARENTHESIS));
    idem_node *returns = idem_parser_accept(parser, TOKEN_ARROW) ? idem_parse_annotation(parser, 0) : NULL;
    require_colon(parser);
    add_block(parser, node, header);
    idem_parser_put(parser, node, 3, decorators);
    idem_parser_put(parser, node, 4, type_parameters);
    return idem_parser_put(parser, node, 5, returns);
}

static idem_node *parse_class(idem_parser *parser, idem_node *decorators)
{
    clause_header header = header_here(parser);
    idem_node *node = idem_parser_take(parser, NODE_CLASS);
    idem_parser_add(parser, node, idem_parse_name(parser, NODE_STORE));
    idem_node *type_parameters = idem_parse_type_parameters(parser);
    bool has_bases = at_token(parser, TOKEN_OPEN_PARENTHESIS);
    idem_parser_add(parser, node,
                    has_bases ? idem_parse_arguments(parser, true) : idem_parser_node(parser, NODE_CALL));
    if (parser->indent.width == 0) {
        node->op = parser->in_class = true;
        idem_parser_add(parser, node, idem_parser_node(parser, NODE_BLOCK));
        open_block(parser, header);
    } else {
        add_block(parser, node, header);
    }
    idem_parser_put(parser, node, 3, decorators);
    return idem_parser_put(parser, node, 4, type_parameters);
}

/* NULL if there are none. */
static idem_node *parse_decorators(idem_parser *parser)
{
    if (!at_token(parser, TOKEN_AT))
        return NULL;
    idem_node *decorators = idem_parser_node(parser, NODE_DECORATORS);
    while (idem_parser_accept(parser, TOKEN_AT)) {
        idem_parser_add(parser, decorators, idem_parse_item(parser, ITEM_WALRUS));
        idem_parser_expect(parser, TOKEN_NEWLINE);
        if (!idem_parser_block_continues(parser))
            idem_parser_fail_invalid(parser);
    }
    return decorators;
}

idem_node *idem_parse_any_statement(idem_parser *parser)
{
    if (!parser->lexer.starts_line)
        return idem_parse_simple_statement(parser);
    idem_node *decorators = parse_decorators(parser);
    idem_token keyword = parser->lexer.token;
    if (keyword == TOKEN_ASYNC) {
        if (!IDEM_FULL)
            idem_parser_fail_unsupported(parser, "async and await are");
        keyword = idem_parser_peek(parser);
        keyword = keyword == TOKEN_FOR || keyword == TOKEN_WITH ? keyword : TOKEN_DEF;
    }
    if (keyword == TOKEN_CLASS)
        return parse_class(parser, decorators);
    if (keyword == TOKEN_DEF || decorators)
        return parse_function(parser, decorators);
    if (keyword == TOKEN_IF || keyword == TOKEN_WHILE)
        return parse_if_or_while(parser, keyword == TOKEN_IF ? NODE_IF : NODE_WHILE);
    if (keyword == TOKEN_FOR)
        return parse_for(parser);
    if (keyword == TOKEN_WITH)
        return parse_with(parser);
    if (keyword == TOKEN_TRY)
        return parse_try(parser);
    return at_match(parser) ? parse_match(parser) : idem_parse_simple_statement(parser);
}

#endif
