/* The lexer. The source has no terminator, so every read is checked against its limit. */
#include "compiler/lexer.h"

#include "core/state.h"

#if !IDEM_TINY

/* Both are in the order of idem_token. */
static const char symbols[][4] = {
    "+",  "-", "*",  "/",  "//", "%", "**", "<<", ">>", "&", "|", "^", "@", "<", "<=", "==", "!=",  ">",
    ">=", "=", ":=", "->", "!",  ".", ",",  ":",  ";",  ")", "]", "}", "(", "[", "{",  "~",  "...",
};
static const char keywords[][9] = {
    "False",    "True",   "None",  "await",  "lambda", "not",    "and",      "or",     "in",
    "is",       "as",     "yield", "elif",   "else",   "except", "finally",  "pass",   "break",
    "continue", "return", "raise", "assert", "del",    "global", "nonlocal", "import", "from",
    "if",       "while",  "for",   "with",   "try",    "def",    "class",    "async",
};

enum { LOWER_CASE = 0x20, TAB_WIDTH = 8, IN_BRACKETS = STRING_IN_FIELD | STRING_IN_SPEC };

const char *idem_keyword_text(idem_token keyword)
{
    return keywords[keyword - TOKEN_FIRST_KEYWORD];
}

/* The condition of every loop over the source. No loop steps over POLL_WIDTH bytes without asking. */
static bool has_more(const idem_lexer *lexer, const char *at)
{
    enum { POLL_INTERVAL = 128, POLL_WIDTH = 3, UNITS_PER_POLL = 16 };
    if (at >= lexer->limit)
        return false;
    idem_vm *vm = lexer->vm;
    return (uintptr_t)at % POLL_INTERVAL >= POLL_WIDTH || !vm ||
           (!vm->exception && spend(vm, UNITS_PER_POLL));
}

char idem_lexer_byte(const idem_lexer *lexer, const char *at)
{
    return at < lexer->limit ? *at : '\0';
}

size_t idem_lexer_line_break(const idem_lexer *lexer, const char *at)
{
    char first = idem_lexer_byte(lexer, at);
    if (first == '\r')
        return idem_lexer_byte(lexer, at + 1) == '\n' ? 2 : 1;
    return first == '\n';
}

const char *idem_lexer_line_end(const idem_lexer *lexer, const char *at)
{
    while (has_more(lexer, at) && *at != '\n' && *at != '\r')
        at++;
    return at;
}

uint32_t idem_lexer_count_lines(const idem_lexer *lexer, const char *from, const char *to)
{
    uint32_t count = 0;
    for (; from < to && has_more(lexer, from); from++)
        count += *from <= '\r' && idem_lexer_line_break(lexer, from) == 1;
    return count;
}

unsigned idem_lexer_digit(char character)
{
    if (character >= '0' && character <= '9')
        return (unsigned)(character - '0');
    character |= LOWER_CASE;
    return character >= 'a' && character <= 'z' ? (unsigned)(character - 'a' + 10) : UINT8_MAX;
}

static const char *word_end(const idem_lexer *lexer, const char *at)
{
    while (has_more(lexer, at) && (idem_lexer_digit(*at) != UINT8_MAX || *at == '_' || (uint8_t)*at >= 0x80))
        at++;
    return at;
}

static void set_token(idem_lexer *lexer, idem_token token, unsigned detail, const char *end)
{
    lexer->token = (uint8_t)token;
    lexer->detail = (uint8_t)detail;
    lexer->end = end;
}

static void set_fault(idem_lexer *lexer, idem_lexer_fault fault, const char *at)
{
    lexer->start = at;
    set_token(lexer, TOKEN_FAULT, fault, at);
}

static idem_token classify_word(const char *word, size_t size)
{
    for (size_t i = 0; size < sizeof keywords[0] && i < COUNT_OF(keywords); i++) {
        if (keywords[i][0] == *word && keywords[i][size] == '\0' && memcmp(keywords[i], word, size) == 0)
            return (idem_token)(TOKEN_FIRST_KEYWORD + i);
    }
    return TOKEN_NAME;
}

/* Strings */

static bool is_triple_quote(const idem_lexer *lexer, const char *at)
{
    return lexer->limit - at >= 3 && at[1] == *at && at[2] == *at;
}

const char *idem_lexer_string_opening(const idem_lexer *lexer, const char *at, unsigned *flags)
{
    unsigned found = 0;
    if ((idem_lexer_byte(lexer, at) | LOWER_CASE) == 'u') {
        at++;
    } else {
        for (;; at++) {
            char letter = idem_lexer_byte(lexer, at) | LOWER_CASE;
            if (letter == 'r' && !(found & STRING_RAW))
                found |= STRING_RAW;
            else if (found <= STRING_RAW && letter == 'b')
                found |= STRING_BYTES;
            else if (found <= STRING_RAW && (letter == 'f' || letter == 't'))
                found |= STRING_HAS_FIELDS | (letter == 't' ? STRING_TEMPLATE : 0);
            else
                break;
        }
    }
    char quote = idem_lexer_byte(lexer, at);
    if (quote != '"' && quote != '\'')
        return NULL;
    bool triple = is_triple_quote(lexer, at);
    *flags = found | (quote == '"' ? STRING_DOUBLE_QUOTED : 0) | (triple ? STRING_TRIPLE : 0);
    return at + (triple ? 3 : 1);
}

/* What encloses a point within a string literal, innermost last: sets of STRING_ flags. */
typedef struct {
    size_t depth;
    uint8_t contexts[MAX_STRING_DEPTH + 1];
} string_nesting;

static void enter(string_nesting *nesting, unsigned context)
{
    nesting->contexts[nesting->depth++] = (uint8_t)context;
}

/* Moves past one piece of the expression in a field. */
static const char *step_in_field(const idem_lexer *lexer, string_nesting *nesting, const char *at)
{
    uint8_t *context = &nesting->contexts[nesting->depth - 1];
    bool in_brackets = *context & STRING_IN_SPEC;
    unsigned flags;
    const char *after = idem_lexer_string_opening(lexer, at, &flags);
    if (after) {
        enter(nesting, flags);
        return after;
    }
    if (*at == '#')
        return idem_lexer_line_end(lexer, at);
    if (*at == '(' || *at == '[' || *at == '{')
        enter(nesting, *context | IN_BRACKETS);
    else if (*at == '}' || (in_brackets && (*at == ')' || *at == ']')))
        nesting->depth--;
    else if (*at == ':' && !in_brackets)
        *context ^= STRING_IN_FIELD | STRING_IN_SPEC;
    after = word_end(lexer, at);
    return after > at ? after : at + 1;
}

/* Moves past one piece of literal text. Returns NULL if the text cannot go on. */
static const char *step_in_text(const idem_lexer *lexer, string_nesting *nesting, const char *at)
{
    unsigned context = nesting->contexts[nesting->depth - 1];
    char next = idem_lexer_byte(lexer, at + 1);
    bool triple = context & STRING_TRIPLE;
    if (*at == '\\') {
        if (next == '{' || next == '}' || next == '\0')
            return at + 1;
        if (next == 'N' && !(context & STRING_RAW) && idem_lexer_byte(lexer, at + 2) == '{')
            return at + 3;
        return at + (idem_lexer_line_break(lexer, at + 1) == 2 ? 3 : 2);
    }
    if (*at == (context & STRING_DOUBLE_QUOTED ? '"' : '\'') && (!triple || is_triple_quote(lexer, at))) {
        if (context & STRING_IN_SPEC)
            return NULL;
        nesting->depth--;
        return at + (triple ? 3 : 1);
    }
    if (!triple && (*at == '\n' || *at == '\r'))
        return NULL;
    if (*at == '{' && (context & STRING_HAS_FIELDS)) {
        if (next == '{' && !(context & STRING_IN_SPEC))
            return at + 2;
        enter(nesting, (context & ~(unsigned)STRING_IN_SPEC) | STRING_IN_FIELD);
    } else if (*at == '}' && (context & STRING_IN_SPEC)) {
        nesting->depth--;
    }
    return at + 1;
}

static NOINLINE void read_string(idem_lexer *lexer, const char *at, unsigned flags)
{
    string_nesting nesting;
    nesting.depth = 0;
    enter(&nesting, flags);
    while (nesting.depth > 0) {
        if (nesting.depth > MAX_STRING_DEPTH) {
            set_fault(lexer, FAULT_STRING_DEPTH, at);
            return;
        }
        const char *after = NULL;
        if (has_more(lexer, at)) {
            bool in_field = nesting.contexts[nesting.depth - 1] & STRING_IN_FIELD;
            after = in_field ? step_in_field(lexer, &nesting, at) : step_in_text(lexer, &nesting, at);
        }
        if (!after) {
            set_token(lexer, TOKEN_FAULT, nesting.depth > 1 ? FAULT_OPEN_FIELD : FAULT_OPEN_STRING, at);
            return;
        }
        at = after;
    }
    set_token(lexer, TOKEN_STRING, flags, at);
}

/* Numbers */

static bool is_digit_at(const idem_lexer *lexer, const char *at, unsigned base)
{
    return idem_lexer_digit(idem_lexer_byte(lexer, at)) < base;
}

/* Each digit may have one underscore before it. */
static const char *digits_end(const idem_lexer *lexer, const char *at, unsigned base)
{
    for (;;) {
        const char *digit = at + (idem_lexer_byte(lexer, at) == '_');
        if (!has_more(lexer, at) || !is_digit_at(lexer, digit, base))
            return at;
        at = digit + 1;
    }
}

/* A word may touch a number only if it could follow an operand, as in `1if x else 2`. */
static void finish_number(idem_lexer *lexer, idem_number_form form, const char *end, idem_lexer_fault fault)
{
    const char *after = word_end(lexer, end);
    idem_token word = after == end ? TOKEN_END : classify_word(end, (size_t)(after - end));
    if (after == end || (uint8_t)*end >= 0x80 || (word >= TOKEN_NOT && word <= TOKEN_IS) ||
        word == TOKEN_IF || word == TOKEN_ELSE || word == TOKEN_FOR)
        set_token(lexer, TOKEN_NUMBER, form, end);
    else
        set_fault(lexer, fault, *end == '_' ? end : end - 1);
}

static void read_prefixed_number(idem_lexer *lexer, unsigned base, idem_lexer_fault fault)
{
    const char *digits = lexer->start + 2, *end = digits_end(lexer, digits, base);
    if (is_digit_at(lexer, end, 10))
        set_fault(lexer, base == 8 ? FAULT_OCTAL_DIGIT : FAULT_BINARY_DIGIT, end);
    else if (end == digits)
        set_fault(lexer, fault, end - 1);
    else
        finish_number(lexer, NUMBER_INT, end, fault);
}

static void read_decimal_number(idem_lexer *lexer)
{
    idem_number_form form = NUMBER_INT;
    const char *at = digits_end(lexer, lexer->start, 10);
    if (idem_lexer_byte(lexer, at) == '.') {
        form = NUMBER_FLOAT;
        if (is_digit_at(lexer, ++at, 10))
            at = digits_end(lexer, at, 10);
    }
    if ((idem_lexer_byte(lexer, at) | LOWER_CASE) == 'e') {
        char sign = idem_lexer_byte(lexer, at + 1);
        const char *exponent = at + (sign == '+' || sign == '-' ? 2 : 1);
        if (is_digit_at(lexer, exponent, 10)) {
            form = NUMBER_FLOAT;
            at = digits_end(lexer, exponent, 10);
        }
    }
    if ((idem_lexer_byte(lexer, at) | LOWER_CASE) == 'j') {
        form = NUMBER_IMAGINARY;
        at++;
    }
    const char *zeros_end = digits_end(lexer, lexer->start, 1);
    if (form == NUMBER_INT && zeros_end > lexer->start && zeros_end < at)
        set_token(lexer, TOKEN_FAULT, FAULT_LEADING_ZERO, zeros_end);
    else
        finish_number(lexer, form, at, form == NUMBER_IMAGINARY ? FAULT_IMAGINARY : FAULT_DECIMAL);
}

static void read_number(idem_lexer *lexer)
{
    char prefix = *lexer->start == '0' ? idem_lexer_byte(lexer, lexer->start + 1) | LOWER_CASE : '\0';
    if (prefix == 'x')
        read_prefixed_number(lexer, 16, FAULT_HEXADECIMAL);
    else if (prefix == 'o')
        read_prefixed_number(lexer, 8, FAULT_OCTAL);
    else if (prefix == 'b')
        read_prefixed_number(lexer, 2, FAULT_BINARY);
    else
        read_decimal_number(lexer);
}

/* Everything else */

static void read_symbol(idem_lexer *lexer)
{
    const char *start = lexer->start, *end = start;
    idem_token token = TOKEN_FAULT;
    for (size_t i = 0; i < COUNT_OF(symbols); i++) {
        if (symbols[i][0] != *start)
            continue;
        size_t size = 1;
        while (symbols[i][size] && symbols[i][size] == idem_lexer_byte(lexer, start + size))
            size++;
        if (!symbols[i][size] && start + size > end) {
            token = (idem_token)(TOKEN_PLUS + i);
            end = start + size;
        }
    }
    if (token == TOKEN_FAULT)
        set_fault(lexer, FAULT_CHARACTER, start);
    else if (token <= TOKEN_AT && idem_lexer_byte(lexer, end) == '=')
        set_token(lexer, TOKEN_AUGMENTED, token - TOKEN_PLUS, end + 1);
    else if (token_opens_bracket(token) && lexer->depth++ >= MAX_BRACKET_DEPTH)
        set_fault(lexer, FAULT_BRACKET_DEPTH, start);
    else if (token_closes_bracket(token) && lexer->depth-- == 0)
        set_fault(lexer, FAULT_UNMATCHED, start);
    else
        set_token(lexer, token, 0, end);
}

static void read_backslash(idem_lexer *lexer)
{
    const char *after = lexer->start + 1;
    bool at_end = after + idem_lexer_line_break(lexer, after) == lexer->limit;
    set_fault(lexer, at_end ? FAULT_OPEN_CONTINUATION : FAULT_AFTER_CONTINUATION, after);
}

static void read_token(idem_lexer *lexer)
{
    const char *start = lexer->start, *end;
    unsigned flags;
    if (start == lexer->limit && (lexer->starts_line || lexer->depth > 0))
        set_token(lexer, TOKEN_END, 0, start);
    else if (start == lexer->limit || *start == '\n' || *start == '\r')
        set_token(lexer, TOKEN_NEWLINE, 0, start + idem_lexer_line_break(lexer, start));
    else if (is_digit_at(lexer, start + (*start == '.'), 10))
        read_number(lexer);
    else if ((end = idem_lexer_string_opening(lexer, start, &flags)))
        read_string(lexer, end, flags);
    else if ((end = word_end(lexer, start)) > start)
        set_token(lexer, classify_word(start, (size_t)(end - start)), 0, end);
    else if (*start == '\\')
        read_backslash(lexer);
    else
        read_symbol(lexer);
}

/* Skips blanks, comments and the line breaks that mean nothing. Stores where the last line started. */
static const char *skip_space(const idem_lexer *lexer, const char *at, const char **line_start)
{
    for (;;) {
        char character = has_more(lexer, at) ? *at : '\0';
        size_t size;
        if (character == ' ' || character == '\t' || character == '\f') {
            at++;
        } else if (character == '#') {
            at = idem_lexer_line_end(lexer, at);
        } else if (character == '\\' && (size = idem_lexer_line_break(lexer, at + 1)) &&
                   at + 1 + size < lexer->limit) {
            at += 1 + size;
        } else if ((lexer->starts_line || lexer->depth > 0) && (size = idem_lexer_line_break(lexer, at))) {
            at += size;
            *line_start = at;
        } else {
            return at;
        }
    }
}

/* Returns false if the line is indented too far. */
static bool measure_indent(idem_lexer *lexer, const char *at)
{
    uint32_t width = 0, characters = 0;
    for (; at < lexer->start && has_more(lexer, at); at++) {
        /* After a backslash the count stands, unless it has not begun. */
        if (*at == '\\' && width > 0)
            break;
        width = *at == '\t' ? (width / TAB_WIDTH + 1) * TAB_WIDTH : width + 1;
        characters++;
        if (*at != ' ' && *at != '\t')
            width = characters = 0;
    }
    lexer->dedented = width < lexer->indent.width;
    lexer->indent = (idem_indent){ (uint16_t)width, (uint16_t)characters };
    return width <= MAX_INDENT_WIDTH;
}

void idem_lexer_next(idem_lexer *lexer)
{
    const char *line_start = lexer->end, *previous_start = lexer->start;
    lexer->previous_end = lexer->end;
    lexer->starts_line = lexer->token <= TOKEN_NEWLINE;
    lexer->start = skip_space(lexer, lexer->end, &line_start);
    lexer->line += idem_lexer_count_lines(lexer, previous_start, lexer->start);
    if (lexer->starts_line && !measure_indent(lexer, line_start))
        set_fault(lexer, FAULT_INDENT_WIDTH, lexer->start);
    else
        read_token(lexer);
}

void idem_lexer_init(idem_lexer *lexer, const char *source, size_t size)
{
    static const char byte_order_mark[] = { '\xEF', '\xBB', '\xBF' };
    const char *limit = source + size;
    if (size >= sizeof byte_order_mark && memcmp(source, byte_order_mark, sizeof byte_order_mark) == 0)
        source += sizeof byte_order_mark;
    *lexer =
        (idem_lexer){ .token = TOKEN_NEWLINE, .start = source, .end = source, .limit = limit, .line = 1 };
}

#endif
