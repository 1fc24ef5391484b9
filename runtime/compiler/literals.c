/* Literals: numbers, strings and their escapes, implicit concatenation, and the fields of f- and t-strings.
 *
 * The lexer gives an f-string as one token. To read a field, the parser's lexer is pointed into that token
 * and confined to it, and is put back afterwards. */
#include "compiler/parser_rules.h"
#include "object/exceptions/exception.h"
#include "object/numbers/float.h"
#include "object/numbers/int.h"
#include "object/text/str.h"
#include "object/text/writer.h"

#if !IDEM_TINY

static idem_value number_value(idem_parser *parser)
{
    idem_vm *vm = parser->vm;
    const char *text = parser->lexer.start;
    size_t size = (size_t)(parser->lexer.end - text);
    if (parser->lexer.detail == NUMBER_INT)
        return idem_int_parse(vm, text, size, 0);
    if (parser->lexer.detail == NUMBER_FLOAT)
        return idem_float_parse(vm, text, size);
#if IDEM_FULL
    idem_value imaginary = idem_float_parse(vm, text, size - 1);
    idem_value number = imaginary ? idem_complex_new(vm, 0.0, float_value(imaginary)) : NULL;
    idem_release(vm, imaginary);
    return number;
#else
    idem_parser_fail_unsupported(parser, "complex numbers are");
    return NULL;
#endif
}

idem_node *idem_parse_number(idem_parser *parser)
{
    idem_node *node = idem_parser_node(parser, NODE_CONSTANT);
    if (parser->failed)
        return node;
    idem_value value = number_value(parser);
    if (IDEM_FULL && !value && idem_error_matches(parser->vm, &idem_value_error)) {
        idem_value too_many_digits = idem_error_take(parser->vm);
        idem_parser_fail(parser, "%S", too_many_digits);
        idem_release(parser->vm, too_many_digits);
    }
    if (value)
        idem_parser_advance(parser);
    return idem_parser_fill(parser, node, NODE_CONSTANT, value);
}

/* Reads a run of adjacent string literals. */
typedef struct {
    idem_parser *parser;
    const char *start, *at, *end; /* of the text between the current literal's quotes */
    bool warned;                  /* about an escape in the current literal */
    idem_writer text;             /* what has been read since the last field */
} string_reader;

static char next_byte(const string_reader *reader)
{
    return reader->at < reader->end ? *reader->at : '\0';
}

static bool accept_byte(string_reader *reader, char byte)
{
    bool found = next_byte(reader) == byte;
    reader->at += found;
    return found;
}

/* Escapes */

static void fail_escape(string_reader *reader, const char *escape, const char *reason)
{
    if (!IDEM_FULL)
        idem_parser_fail(reader->parser, "(unicode error) invalid or unsupported escape '%.*s'", 2, escape);
    else
        idem_parser_fail(reader->parser,
                         "(unicode error) 'unicodeescape' codec can't decode bytes in position %d-%d: %s",
                         (int)(escape - reader->start), (int)(reader->at - reader->start) - 1, reason);
}

static void warn_of_escape(string_reader *reader, const char *escape, const char *end, const char *sort)
{
    int size = (int)(end - escape);
    if (IDEM_FULL && !reader->warned)
        idem_parser_warn(
            reader->parser, escape,
            "\"%.*s\" is an invalid %sescape sequence. Such sequences will not work in the future. "
            "Did you mean \"\\%.*s\"? A raw string is also an option.",
            size, escape, sort, size, escape);
    reader->warned = true;
}

/* Reads up to `most` digits. Returns how many were missing. */
static unsigned read_digits(string_reader *reader, unsigned base, unsigned most, uint32_t *code)
{
    for (*code = 0; most > 0 && idem_lexer_digit(next_byte(reader)) < base; most--)
        *code = *code * base + idem_lexer_digit(*reader->at++);
    return most;
}

/* From just after the x, u or U. */
static uint32_t read_hexadecimal_escape(string_reader *reader, const char *escape, bool bytes)
{
    static const char *const reasons[] = { "truncated \\xXX escape", "truncated \\uXXXX escape",
                                           "truncated \\UXXXXXXXX escape" };
    unsigned form = escape[1] == 'x' ? 0 : escape[1] == 'u' ? 1 : 2;
    uint32_t code;
    bool truncated = read_digits(reader, 16, 2U << form, &code) > 0;
    if (IDEM_FULL && truncated && bytes)
        idem_parser_fail(reader->parser, "(value error) invalid \\x escape at position %d",
                         (int)(escape - reader->start));
    else if (truncated || code > 0x10FFFF)
        fail_escape(reader, escape, truncated ? reasons[form] : "illegal Unicode character");
    else
        return code;
    return 0;
}

/* From just after the N. The names of all characters would take a megabyte; these are the likely ones. */
static uint32_t read_named_escape(string_reader *reader, const char *escape)
{
#if IDEM_FULL
    static const char known[] = "°DEGREE SIGN\0µMICRO SIGN\0±PLUS-MINUS SIGN\0×MULTIPLICATION SIGN\0"
                                "\u00A0NO-BREAK SPACE\0©COPYRIGHT SIGN\0€EURO SIGN\0£POUND SIGN\0•BULLET\0"
                                "–EN DASH\0—EM DASH\0…HORIZONTAL ELLIPSIS\0→RIGHTWARDS ARROW\0✓CHECK MARK\0"
                                "\u2126OHM SIGN\0πGREEK SMALL LETTER PI\0ΔGREEK CAPITAL LETTER DELTA\0"
                                "\uFFFDREPLACEMENT CHARACTER\0";
    const char *name = reader->at + 1;
    enum { LONGEST_NAME = 256 }; /* Unicode's have under 100 characters */
    size_t left = (size_t)(reader->end - name);
    const char *end =
        next_byte(reader) == '{' ? memchr(name, '}', left < LONGEST_NAME ? left : LONGEST_NAME) : NULL;
    if (!end) {
        fail_escape(reader, escape, "malformed \\N character escape");
        return 0;
    }
    reader->at = end + 1;
    static const char small[] = "LATIN SMALL LETTER ", capital[] = "LATIN CAPITAL LETTER ";
    size_t size = (size_t)(end - name);
    const char *family = size == sizeof small ? small : capital;
    if (size == strlen(family) + 1 && memcmp(name, family, size - 1) == 0 && end[-1] >= 'A' && end[-1] <= 'Z')
        return (uint32_t)(end[-1] + (family == small ? 'a' - 'A' : 0));
    for (const char *entry = known; *entry; entry += strlen(entry) + 1) {
        uint32_t code = idem_utf8_next(&entry);
        if (strlen(entry) == size && memcmp(entry, name, size) == 0)
            return code;
    }
#endif
    fail_escape(reader, escape, "this \\N character name is not supported; use \\u");
    return 0;
}

/* From just after the backslash. */
static NOINLINE void read_escape(string_reader *reader, bool bytes)
{
    static const char letters[] = "\\'\"abfnrtv", meanings[] = "\\'\"\a\b\f\n\r\t\v";
    const char *escape = reader->at - 1;
    size_t line_break = idem_lexer_line_break(&reader->parser->lexer, reader->at);
    if (line_break) {
        reader->at += line_break;
        return;
    }
    char letter = next_byte(reader);
    const char *simple = memchr(letters, letter, sizeof letters - 1);
    uint32_t code;
    if (simple) {
        reader->at++;
        code = (uint8_t)meanings[simple - letters];
    } else if (read_digits(reader, 8, 3, &code) < 3) {
        if (code > UINT8_MAX)
            warn_of_escape(reader, escape, reader->at, "octal ");
    } else if (letter == 'x' || (!bytes && (letter == 'u' || letter == 'U' || letter == 'N'))) {
        reader->at++;
        code = letter == 'N' ? read_named_escape(reader, escape)
                             : read_hexadecimal_escape(reader, escape, bytes);
    } else {
        if ((uint8_t)letter < 0x80)
            warn_of_escape(reader, escape, escape + 2, "");
        code = '\\';
    }
    if (bytes)
        idem_write_byte(&reader->text, (char)code);
    else
        idem_write_code_point(&reader->text, code);
}

/* Text and fields */

/* Makes the node a constant of the text so far, and starts afresh. */
static idem_node *take_text(string_reader *reader, idem_node *node, bool bytes)
{
    idem_parser *parser = reader->parser;
    if (parser->failed)
        return node;
    idem_value text = bytes ? idem_writer_finish_bytes(&reader->text) : idem_writer_finish_str(&reader->text);
    idem_writer_init(&reader->text, parser->vm);
    return idem_parser_fill(parser, node, NODE_CONSTANT, text);
}

static void add_text(string_reader *reader, idem_node *joined)
{
    idem_parser *parser = reader->parser;
    if (reader->text.size > 0 || reader->text.failed)
        idem_parser_add(parser, joined, take_text(reader, idem_parser_node(parser, NODE_CONSTANT), false));
}

static idem_node *finish_string(string_reader *reader, idem_node *joined, bool bytes)
{
    if (!joined->first && joined->kind != NODE_TEMPLATE_STRING)
        return take_text(reader, joined, bytes);
    add_text(reader, joined);
    return joined;
}

/* Copies source, with every line break as LF. */
static void copy_source(string_reader *reader, const char *at, const char *end)
{
    for (; at < end && idem_parser_spend(reader->parser, 1); at++) {
        if (*at != '\r' || idem_lexer_line_break(&reader->parser->lexer, at) == 1)
            idem_write_byte(&reader->text, *at == '\r' ? '\n' : *at);
    }
}

/* The format is given the literal's prefix and the token's first character. */
static void fail_field(idem_parser *parser, unsigned flags, const char *format)
{
    const char *at = parser->lexer.start;
    if (!parser->failed)
        idem_parser_fail(parser, format, flags & STRING_TEMPLATE ? 't' : 'f', idem_utf8_next(&at));
}

/* Points the lexer into the literal, just after a brace, and reads the expression there. */
static idem_node *read_field_value(string_reader *reader, unsigned flags)
{
    idem_parser *parser = reader->parser;
    idem_lexer *lexer = &parser->lexer;
    lexer->token = TOKEN_OPEN_BRACE;
    lexer->depth = 1;
    lexer->end = reader->at;
    lexer->limit = reader->end;
    idem_parser_advance(parser);
    if (at_token(parser, TOKEN_LAMBDA))
        fail_field(parser, flags, RARE("%c-string: lambda expressions are not allowed without parentheses"));
    if (!idem_parser_at_expression(parser) && !at_token(parser, TOKEN_YIELD))
        fail_field(parser, flags, RARE("%c-string: valid expression required before '%c'"));
    return idem_parse_value(parser);
}

static uint8_t read_conversion(idem_parser *parser, unsigned flags)
{
    const idem_lexer *lexer = &parser->lexer;
    char letter = idem_lexer_byte(lexer, lexer->start);
    if (IDEM_FULL && (letter == ':' || letter == '}'))
        fail_field(parser, flags, "%c-string: missing conversion character");
    else if (lexer->start != lexer->previous_end || lexer->end != lexer->start + 1 ||
             (letter != 's' && letter != 'r' && letter != 'a'))
        fail_field(parser, flags,
                   RARE("%c-string: invalid conversion character '%c': expected 's', 'r', or 'a'"));
    idem_parser_advance(parser);
    return (uint8_t)letter;
}

static void read_text(string_reader *reader, idem_node *joined, unsigned flags);

/* From just after the opening brace. */
static NOINLINE void read_field(string_reader *reader, idem_node *joined, unsigned flags)
{
    idem_parser *parser = reader->parser;
    const char *start = reader->at;
    idem_node *field = idem_parser_wrap(parser, NODE_FIELD, read_field_value(reader, flags));
    const char *value_end = parser->lexer.start;
    bool shows_source = idem_parser_accept(parser, TOKEN_ASSIGN);
    if (shows_source)
        copy_source(reader, start, parser->lexer.start);
    add_text(reader, joined);
    if (idem_parser_accept(parser, TOKEN_EXCLAMATION))
        field->op = read_conversion(parser, flags);
    if (parser->failed)
        return;

    reader->at = parser->lexer.start;
    if (accept_byte(reader, ':')) {
        idem_node *spec = idem_parser_node(parser, NODE_FORMATTED_STRING);
        read_text(reader, spec, flags | STRING_IN_SPEC);
        idem_parser_add(parser, field, finish_string(reader, spec, false));
    } else if (shows_source && !field->op) {
        field->op = 'r';
    }
    if (!accept_byte(reader, '}'))
        fail_field(parser, flags, "%c-string: expecting '}'");
    if (IDEM_FULL && joined->kind == NODE_TEMPLATE_STRING && !parser->failed) {
        copy_source(reader, start, value_end);
        idem_parser_put(parser, field, 2, take_text(reader, idem_parser_node(parser, NODE_CONSTANT), false));
    }
    idem_parser_add(parser, joined, field);
}

/* Reads to the end of the literal, or to the brace that ends a format spec. */
static void read_text(string_reader *reader, idem_node *joined, unsigned flags)
{
    idem_parser *parser = reader->parser;
    idem_parser_descend(parser);
    while (reader->at < reader->end && idem_parser_spend(parser, 1)) {
        char byte = *reader->at;
        if (byte == '}' && (flags & STRING_IN_SPEC))
            return;
        reader->at++;
        bool is_brace = (flags & STRING_HAS_FIELDS) && (byte == '{' || byte == '}');
        if (is_brace && ((flags & STRING_IN_SPEC) || !accept_byte(reader, byte))) {
            if (byte == '{')
                read_field(reader, joined, flags);
            else
                idem_parser_fail_between(parser, reader->at - 1, reader->at - 1,
                                         "%c-string: single '}' is not allowed",
                                         flags & STRING_TEMPLATE ? 't' : 'f');
        } else if (byte == '\\' && !(flags & STRING_RAW)) {
            read_escape(reader, flags & STRING_BYTES);
        } else if ((uint8_t)byte >= 0x80 && (flags & STRING_BYTES)) {
            idem_parser_fail(parser, "bytes can only contain ASCII literal characters");
        } else {
            copy_source(reader, reader->at - 1, reader->at);
        }
        if (reader->text.failed)
            idem_parser_stop(parser);
    }
}

static void read_literal(string_reader *reader, idem_node *joined)
{
    idem_parser *parser = reader->parser;
    idem_lexer bookmark = parser->lexer;
    unsigned flags;
    reader->start = reader->at = idem_lexer_string_opening(&bookmark, bookmark.start, &flags);
    reader->end = bookmark.end - (flags & STRING_TRIPLE ? 3 : 1);
    reader->warned = false;
    read_text(reader, joined, flags);
    idem_parser_return_to(parser, &bookmark);
    idem_parser_advance(parser);
}

/* Not inlined, or every level of brackets would hold a reader on the C stack. */
OWN_FRAME idem_node *idem_parse_strings(idem_parser *parser)
{
    unsigned sort = parser->lexer.detail & (STRING_BYTES | STRING_TEMPLATE);
    if (!IDEM_FULL && sort == STRING_TEMPLATE)
        idem_parser_fail_unsupported(parser, "t-strings are");
    idem_node *joined =
        idem_parser_node(parser, sort == STRING_TEMPLATE ? NODE_TEMPLATE_STRING : NODE_FORMATTED_STRING);
    string_reader reader;
    reader.parser = parser;
    idem_writer_init(&reader.text, parser->vm);
    while (at_token(parser, TOKEN_STRING)) {
        unsigned difference = (parser->lexer.detail & (STRING_BYTES | STRING_TEMPLATE)) ^ sort;
        if (IDEM_FULL && (difference & STRING_TEMPLATE))
            idem_parser_fail(parser, "cannot mix t-string literals with string or bytes literals");
        else if (difference)
            idem_parser_fail(parser, "cannot mix bytes and nonbytes literals");
        else
            read_literal(&reader, joined);
    }
    finish_string(&reader, joined, sort == STRING_BYTES);
    idem_writer_discard(&reader.text);
    return idem_parser_stretch(parser, joined);
}

#endif
