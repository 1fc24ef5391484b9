/* Raising SyntaxError and printing SyntaxWarning. A position is a pointer into the source; its line and
 * column are worked out only here. The first error stands, unless idem_parser_find_cause knows a better one.
 */
#include "compiler/parser_rules.h"
#include "modules/stream.h"
#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/functions/module.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/str.h"
#include "object/text/writer.h"

#if !IDEM_TINY

const char idem_invalid_syntax[] = "invalid syntax";

/* A lexer over the whole source, whatever part the parser's own is confined to. */
static void start_over(const idem_parser *parser, idem_lexer *lexer)
{
    idem_lexer_init(lexer, parser->source, parser->size);
    lexer->vm = parser->vm;
}

/* The condition of a loop over the bytes of a line. An interrupt ends it, and is left in the instance. */
static NOINLINE bool may_pass(const idem_parser *parser, const char *at)
{
    enum { POLL_INTERVAL = 128, UNITS_PER_POLL = 32 };
    return (uintptr_t)at % POLL_INTERVAL || (!parser->vm->exception && spend(parser->vm, UNITS_PER_POLL));
}

static NOINLINE int line_at(const idem_parser *parser, const char *at)
{
    idem_lexer lexer;
    start_over(parser, &lexer);
    return 1 + (int)idem_lexer_count_lines(&lexer, parser->source, at);
}

static const char *line_start(const idem_parser *parser, const char *at)
{
    while (at > parser->source && at[-1] != '\n' && at[-1] != '\r' && may_pass(parser, at))
        at--;
    return at;
}

/* The column of `at`, counting characters from 1, on the line that holds `on_line`. */
static int32_t column_at(const idem_parser *parser, const char *on_line, const char *at)
{
    int32_t column = 1;
    for (const char *byte = line_start(parser, on_line); byte < at && may_pass(parser, byte); byte++)
        column += ((uint8_t)*byte & 0xC0) != 0x80;
    return column;
}

/* The line that holds `at`, as far as it is valid UTF-8. */
static NOINLINE idem_value line_text(idem_parser *parser, const char *at)
{
    const char *start = line_start(parser, at), *end = start, *limit = parser->source + parser->size;
    while (end < limit && *end != '\n' && *end != '\r' && !parser->vm->exception && spend(parser->vm, 1) &&
           idem_parser_is_character(end, limit))
        idem_utf8_next(&end);
    return idem_str_format(parser->vm, "%.*s\n", (int)(end - start), start);
}

/* SyntaxError's second argument. `end` may be NULL. */
static idem_value describe_place(idem_parser *parser, const char *start, const char *end,
                                 int32_t no_end_offset)
{
    enum { FILENAME, LINE, OFFSET, TEXT, END_LINE, END_OFFSET, FIELD_COUNT };
    idem_vm *vm = parser->vm;
    idem_value place = idem_tuple_new(vm, NULL, FIELD_COUNT);
    if (!place)
        return NULL;
    idem_value *fields = tuple_items(place);
    fields[FILENAME] = idem_retain(parser->filename);
    const char *last = end && end > start ? end - 1 : start;
    fields[LINE] = idem_int_new(vm, line_at(parser, start));
    fields[OFFSET] = idem_int_new(vm, column_at(parser, start, start));
    fields[TEXT] = line_text(parser, start);
    fields[END_LINE] = idem_int_new(vm, line_at(parser, last));
    fields[END_OFFSET] = idem_int_new(vm, end ? column_at(parser, last, end) : no_end_offset);
    if (!vm->exception)
        return place;
    idem_release(vm, place);
    return NULL;
}

/* The lexer may have met an interrupt while it found the place to report, and that comes first. */
static bool has_failed(idem_parser *parser)
{
    if (parser->vm->exception)
        idem_parser_stop(parser);
    return parser->failed;
}

static void raise_error(idem_parser *parser, const idem_type *type, const char *start, const char *end,
                        const char *format, va_list arguments)
{
    if (has_failed(parser))
        return;
    idem_vm *vm = parser->vm;
    parser->error_token = type == &idem_syntax_error ? parser->lexer.start : NULL;
    idem_parser_stop(parser);
    int32_t no_end_offset = type == &idem_indentation_error ? -1 : 0;
    /* The end of the source counts as the end of its last line. */
    if (start == parser->source + parser->size) {
        start -= start > parser->source && start[-1] == '\n';
        start -= start > parser->source && start[-1] == '\r';
        end = NULL;
        no_end_offset = -1;
    }
    idem_value parts[2] = { idem_str_format_list(vm, format, arguments), NULL };
    if (parts[0] && (parts[1] = describe_place(parser, start, end, no_end_offset)))
        idem_raise_object(vm, idem_obj_call(vm, VALUE(type), parts, 2, NULL));
    idem_release_all(vm, parts, 2);
}

/* The body of each variadic function that raises. */
#define RAISE_FORMATTED(type, start, end) \
    va_list arguments; \
    va_start(arguments, format); \
    raise_error(parser, type, start, end, format, arguments); \
    va_end(arguments)

bool idem_syntax_error_at(idem_parser *parser, const idem_node *node, const char *format, ...)
{
    const char *start = parser->source + node->start;
    RAISE_FORMATTED(&idem_syntax_error, start, start + node->length);
    return false;
}

void idem_parser_fail_between(idem_parser *parser, const char *start, const char *end, const char *format,
                              ...)
{
    RAISE_FORMATTED(&idem_syntax_error, start, end);
}

void idem_parser_fail_from(idem_parser *parser, const idem_node *node, const char *format, ...)
{
    RAISE_FORMATTED(&idem_syntax_error, parser->source + node->start, parser->lexer.previous_end);
}

void idem_parser_fail(idem_parser *parser, const char *format, ...)
{
    const idem_lexer *lexer = &parser->lexer;
    RAISE_FORMATTED(&idem_syntax_error, lexer->start,
                    lexer->token == TOKEN_NEWLINE ? lexer->start + 1 : lexer->end);
}

void idem_parser_fail_indentation(idem_parser *parser, const idem_type *type, const char *start,
                                  const char *end, const char *format, ...)
{
    RAISE_FORMATTED(type, start, end);
}

void idem_parser_fail_invalid(idem_parser *parser)
{
    idem_parser_fail(parser, idem_invalid_syntax);
}

void idem_parser_fail_unsupported(idem_parser *parser, const char *feature)
{
    idem_parser_fail(parser, "%s not supported in this profile", feature);
}

/* Faults of single tokens */

void idem_parser_fail_character(idem_parser *parser, const char *character)
{
    const char *end = character;
    uint32_t code = idem_utf8_next(&end);
    char digits[7] = { 0 }, *digit = &digits[6];
    for (uint32_t rest = code; rest > 0 || digit > &digits[2]; rest /= 16)
        *--digit = "0123456789ABCDEF"[rest % 16];

    bool invisible = IDEM_FULL && (code < ' ' || (code >= 0x7F && code <= 0xA0) ||
                                   (code >= 0x2000 && code <= 0x200F) || code == 0xFEFF);
    if (invisible)
        idem_parser_fail_between(parser, character, character, "invalid non-printable character U+%s", digit);
    else if (code < 0x80)
        idem_parser_fail_between(parser, character, end, idem_invalid_syntax);
    else
        idem_parser_fail_between(parser, character, character, "invalid character '%c' (U+%s)", code, digit);
}

static void fail_open_string(idem_parser *parser)
{
    const idem_lexer *lexer = &parser->lexer;
    unsigned flags;
    idem_lexer_string_opening(lexer, lexer->start, &flags);
    const char *sort = IDEM_FULL && (flags & STRING_TEMPLATE) ? "t-" : flags & STRING_HAS_FIELDS ? "f-" : "";
    if (lexer->detail == FAULT_OPEN_FIELD)
        idem_parser_fail_between(parser, lexer->end - 1, lexer->end - 1, "%sstring: expecting '}'", sort);
    else
        idem_parser_fail_between(parser, lexer->start, lexer->start,
                                 "unterminated %s%sstring literal (detected at line %d)",
                                 flags & STRING_TRIPLE ? "triple-quoted " : "", sort,
                                 line_at(parser, lexer->end - (lexer->end == lexer->limit)));
}

void idem_parser_fail_token(idem_parser *parser)
{
    /* A format is given the token's first character. */
    static const char *const formats[] = {
        [FAULT_UNMATCHED] = FORMAT("unmatched '%c'"),
        [FAULT_OCTAL_DIGIT] = RARE("invalid digit '%c' in octal literal"),
        [FAULT_BINARY_DIGIT] = RARE("invalid digit '%c' in binary literal"),
        [FAULT_OPEN_CONTINUATION] = RARE("unexpected EOF while parsing"),
        [FAULT_AFTER_CONTINUATION] = RARE("unexpected character after line continuation character"),
        [FAULT_DECIMAL] = FORMAT("invalid decimal literal"),
        [FAULT_IMAGINARY] = RARE("invalid imaginary literal"),
        [FAULT_HEXADECIMAL] = RARE("invalid hexadecimal literal"),
        [FAULT_OCTAL] = RARE("invalid octal literal"),
        [FAULT_BINARY] = RARE("invalid binary literal"),
        [FAULT_LEADING_ZERO] =
            FORMAT(IDEM_FULL ? "leading zeros in decimal integer literals are not permitted; use an 0o "
                               "prefix for octal integers"
                             : "invalid decimal literal"),
        [FAULT_BRACKET_DEPTH] = FORMAT("too many nested parentheses"),
        [FAULT_STRING_DEPTH] = FORMAT("too many nested f-strings"),
        [FAULT_INDENT_WIDTH] = FORMAT("too many levels of indentation"),
    };
    const idem_lexer *lexer = &parser->lexer;
    if (lexer->detail == FAULT_CHARACTER)
        idem_parser_fail_character(parser, lexer->start);
    else if (formats[lexer->detail])
        idem_parser_fail_between(parser, lexer->start,
                                 lexer->detail == FAULT_AFTER_CONTINUATION ? NULL : lexer->end,
                                 formats[lexer->detail], idem_lexer_byte(lexer, lexer->start));
    else
        fail_open_string(parser);
}

/* Finding the cause */

/* Reads the source again up to its end, a fault, or a bracket that closes one of another sort. Returns
 * the last bracket that was opened at `depth`. */
static const char *match_brackets(idem_parser *parser, unsigned depth)
{
    idem_lexer *lexer = &parser->lexer;
    uint8_t closers[MAX_BRACKET_DEPTH];
    const char *opener = NULL;
    start_over(parser, lexer);
    do {
        idem_parser_look_ahead(parser, lexer);
        if (token_opens_bracket(lexer->token)) {
            closers[lexer->depth - 1] = lexer->token - TOKEN_OPEN_PARENTHESIS + TOKEN_CLOSE_PARENTHESIS;
            opener = lexer->depth == depth ? lexer->start : opener;
        } else if (token_closes_bracket(lexer->token) && closers[lexer->depth] != lexer->token) {
            break;
        }
    } while (!parser->failed && lexer->token != TOKEN_END && lexer->token != TOKEN_FAULT);
    return opener;
}

static void fail_bracket(idem_parser *parser, const char *error_token)
{
    const idem_lexer *lexer = &parser->lexer;
    bool mismatched = lexer->token != TOKEN_END;
    const char *opener = match_brackets(parser, lexer->depth + mismatched);
    if (parser->failed)
        return;
    int line = line_at(parser, opener);
    if (mismatched)
        idem_parser_fail_between(
            parser, lexer->start, lexer->start,
            !IDEM_FULL || line == (int)lexer->line
                ? "closing parenthesis '%c' does not match opening parenthesis '%c'"
                : "closing parenthesis '%c' does not match opening parenthesis '%c' on line %d",
            *lexer->start, *opener, line);
    else if (error_token == lexer->limit || line_at(parser, error_token) > line)
        idem_parser_fail_between(parser, opener, NULL, "'%c' was never closed", *opener);
}

void idem_parser_find_cause(idem_parser *parser)
{
    const idem_lexer *lexer = &parser->lexer;
    const char *error_token = parser->error_token;
    if (!error_token || !idem_error_matches(parser->vm, &idem_syntax_error))
        return;
    idem_value first_error = idem_error_take(parser->vm);
    parser->failed = false;
    match_brackets(parser, 0);
    if (lexer->token == TOKEN_FAULT) {
        if (lexer->detail != FAULT_CHARACTER && lexer->detail != FAULT_AFTER_CONTINUATION &&
            lexer->detail != FAULT_OPEN_CONTINUATION)
            idem_parser_fail_token(parser);
    } else if (lexer->token != TOKEN_END || lexer->depth > 0) {
        fail_bracket(parser, error_token);
    }
    if (has_failed(parser))
        idem_release(parser->vm, first_error);
    else
        idem_error_restore(parser->vm, first_error);
    idem_parser_stop(parser);
}

/* Warnings */

static void warn(idem_parser *parser, uint32_t line, const char *format, va_list arguments)
{
    if (has_failed(parser))
        return;
    idem_vm *vm = parser->vm;
    idem_value message = idem_str_format_list(vm, format, arguments);
    idem_value text =
        message ? idem_str_format(vm, "%S:%d: SyntaxWarning: %S\n", parser->filename, (int)line, message)
                : NULL;
    if (!text || !idem_stream_write(vm, NAME(stderr), str_data(text), str_size(text)))
        idem_parser_stop(parser);
    idem_release(vm, text);
    idem_release(vm, message);
}

bool idem_syntax_warning_at(idem_parser *parser, const idem_node *node, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    warn(parser, node_line(parser, node), format, arguments);
    va_end(arguments);
    return !parser->failed;
}

void idem_parser_warn(idem_parser *parser, const char *at, const char *format, ...)
{
    const idem_lexer *lexer = &parser->lexer;
    va_list arguments;
    va_start(arguments, format);
    warn(parser, lexer->line + idem_lexer_count_lines(lexer, lexer->start, at), format, arguments);
    va_end(arguments);
}

#endif
