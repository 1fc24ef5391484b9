/* The parser's entry points, and the checks on a source's encoding that come before any token is read. */
#include "compiler/parser_rules.h"
#include "core/state.h"
#include "object/text/str.h"

#if !IDEM_TINY

static bool is_encoding_character(char character)
{
    return idem_lexer_digit(character) < 36 || character == '-' || character == '_' || character == '.';
}

/* Refuses a comment, from `at` to `end`, that declares an encoding other than UTF-8. */
static void check_declaration(idem_parser *parser, const char *at, const char *end)
{
    static const char marker[] = "coding";
    for (; end - at > (ptrdiff_t)sizeof marker && idem_parser_spend(parser, 1); at++) {
        const char *name = at + sizeof marker;
        if (memcmp(at, marker, sizeof marker - 1) != 0 || (name[-1] != ':' && name[-1] != '='))
            continue;
        while (name < end && (*name == ' ' || *name == '\t') && idem_parser_spend(parser, 1))
            name++;
        int size = 0;
        while (name + size < end && is_encoding_character(name[size]) && idem_parser_spend(parser, 1))
            size++;
        bool utf8 =
            size > 3 && (*name == 'u' || *name == 'U') && (name[3] == '8' || (size > 4 && name[4] == '8'));
        if (size > 0 && !utf8)
            idem_parser_fail_between(parser, name, name + size,
                                     "source encoding '%.*s' is not supported; use UTF-8", size, name);
        return;
    }
}

/* A declaration is a comment on one of the first two lines, with no code before it. */
static void check_encoding(idem_parser *parser)
{
    const idem_lexer *lexer = &parser->lexer;
    const char *at = parser->source;
    for (int line = 1; line <= 2; line++) {
        const char *end = idem_lexer_line_end(lexer, at);
        if (parser->vm->exception)
            idem_parser_stop(parser);
        while (at < end && (*at == ' ' || *at == '\t' || *at == '\f') && idem_parser_spend(parser, 1))
            at++;
        if (at < end && *at != '#')
            return;
        check_declaration(parser, at, end);
        at = end + idem_lexer_line_break(lexer, end);
    }
}

bool idem_parser_is_character(const char *at, const char *limit)
{
    enum { MAX_CHARACTER_SIZE = 4 };
    size_t left = (size_t)(limit - at);
    return idem_utf8_valid_size(at, left < MAX_CHARACTER_SIZE ? left : MAX_CHARACTER_SIZE) > 0;
}

static void check_source(idem_parser *parser)
{
    const char *limit = parser->lexer.limit;
    bool ascii = true;
    for (const char *at = parser->source; at < limit && idem_parser_spend(parser, 1);) {
        if (*at == '\0') {
            idem_parser_fail_between(parser, at, at, "source code cannot contain null bytes");
        } else if ((uint8_t)*at < 0x80) {
            at++;
        } else if (IDEM_FULL && ascii) {
            /* What a source declares matters only once it goes beyond ASCII. */
            ascii = false;
            check_encoding(parser);
        } else if (idem_parser_is_character(at, limit)) {
            idem_utf8_next(&at);
        } else {
            idem_parser_fail_between(parser, at, at, "invalid UTF-8: cannot decode byte 0x%x", (uint8_t)*at);
        }
    }
}

bool idem_parser_init(idem_parser *parser, idem_vm *vm, const char *source, size_t size, idem_value filename,
                      idem_compile_mode mode)
{
    *parser = (idem_parser){ .vm = vm, .filename = filename, .mode = (uint8_t)mode };
    idem_lexer_init(&parser->lexer, source, size);
    parser->source = parser->lexer.start;
    parser->size = (size_t)(parser->lexer.limit - parser->source);
    if (size > MAX_SOURCE_SIZE)
        idem_parser_fail(parser, "source is too large (the limit is 16 MB)");
    parser->lexer.vm = vm;
    check_source(parser);
    idem_parser_advance(parser);
    return !parser->failed;
}

void idem_parser_free(idem_parser *parser)
{
    idem_arena_rewind(parser->vm, &parser->arena, 0);
}

static idem_node *parse_evaluated(idem_parser *parser)
{
    if (parser->started)
        return NULL;
    idem_node *expression = idem_parse_items(parser, 0);
    idem_parser_expect(parser, TOKEN_NEWLINE);
    if (!at_token(parser, TOKEN_END))
        idem_parser_fail_invalid(parser);
    return expression;
}

static idem_node *parse_executed(idem_parser *parser)
{
    if (!idem_parser_block_continues(parser)) {
        parser->in_class = false;
        parser->indent = (idem_indent){ 0 };
        return NULL;
    }
    if (parser->mode == COMPILE_SINGLE && parser->started && !parser->in_class && parser->lexer.starts_line)
        idem_parser_fail(parser, "multiple statements found while compiling a single statement");
    return idem_parse_any_statement(parser);
}

bool idem_parse_statement(idem_parser *parser, idem_node **statement)
{
    uint32_t first_line = parser->lexer.line;
    idem_node *node = parser->mode == COMPILE_EVAL ? parse_evaluated(parser) : parse_executed(parser);
    parser->started = true;
    if (node && parser->last_line >= first_line + UINT16_MAX)
        idem_syntax_error_at(parser, node, "too complex: the limit is %s", "65535 lines");
    if (parser->failed) {
        idem_parser_find_cause(parser);
        return false;
    }
    if (node)
        node->next = NULL;
    *statement = node;
    return true;
}

#endif
