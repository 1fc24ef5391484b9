/* The lexer. Its whole state is one small struct that owns nothing, so a copy of it is a bookmark.
 *
 * It keeps no stacks. It counts brackets without matching them, and measures each line's indentation without
 * comparing it: the parser's recursion does both. It never allocates, and a fault is a token. */
#ifndef IDEM_COMPILER_LEXER_H
#define IDEM_COMPILER_LEXER_H

#include "core/value.h"

typedef enum {
    TOKEN_END,
    TOKEN_NEWLINE,
    TOKEN_FAULT,     /* `detail` is an idem_lexer_fault */
    TOKEN_AUGMENTED, /* `detail` is the idem_binary_op */

    /* Symbols. The operators are in the order of idem_binary_op and idem_compare_op. */
    TOKEN_PLUS,
    TOKEN_MINUS,
    TOKEN_STAR,
    TOKEN_SLASH,
    TOKEN_DOUBLE_SLASH,
    TOKEN_PERCENT,
    TOKEN_DOUBLE_STAR,
    TOKEN_SHIFT_LEFT,
    TOKEN_SHIFT_RIGHT,
    TOKEN_AMPERSAND,
    TOKEN_BAR,
    TOKEN_CARET,
    TOKEN_AT,
    TOKEN_LESS,
    TOKEN_LESS_EQUAL,
    TOKEN_EQUAL,
    TOKEN_NOT_EQUAL,
    TOKEN_GREATER,
    TOKEN_GREATER_EQUAL,
    TOKEN_ASSIGN,
    TOKEN_WALRUS,
    TOKEN_ARROW,
    TOKEN_EXCLAMATION,
    TOKEN_DOT,
    TOKEN_COMMA,
    TOKEN_COLON,
    TOKEN_SEMICOLON,
    TOKEN_CLOSE_PARENTHESIS,
    TOKEN_CLOSE_BRACKET,
    TOKEN_CLOSE_BRACE,
    /* From here to TOKEN_NOT, every token can start an expression. */
    TOKEN_OPEN_PARENTHESIS,
    TOKEN_OPEN_BRACKET,
    TOKEN_OPEN_BRACE,
    TOKEN_TILDE,
    TOKEN_ELLIPSIS,

    TOKEN_NAME,
    TOKEN_NUMBER, /* `detail` is an idem_number_form */
    TOKEN_STRING, /* `detail` has STRING_ flags; an f-string is one token, fields and all */

    /* Keywords. */
    TOKEN_FALSE,
    TOKEN_TRUE,
    TOKEN_NONE,
    TOKEN_AWAIT,
    TOKEN_LAMBDA,
    TOKEN_NOT,
    TOKEN_AND,
    TOKEN_OR,
    TOKEN_IN,
    TOKEN_IS,
    TOKEN_AS,
    TOKEN_YIELD,
    TOKEN_ELIF,
    TOKEN_ELSE,
    TOKEN_EXCEPT,
    TOKEN_FINALLY,
    /* These start simple statements, and are in the order of their nodes. */
    TOKEN_PASS,
    TOKEN_BREAK,
    TOKEN_CONTINUE,
    TOKEN_RETURN,
    TOKEN_RAISE,
    TOKEN_ASSERT,
    TOKEN_DEL,
    TOKEN_GLOBAL,
    TOKEN_NONLOCAL,
    TOKEN_IMPORT,
    TOKEN_FROM,
    /* These start compound statements. */
    TOKEN_IF,
    TOKEN_WHILE,
    TOKEN_FOR,
    TOKEN_WITH,
    TOKEN_TRY,
    TOKEN_DEF,
    TOKEN_CLASS,
    TOKEN_ASYNC,

    TOKEN_FIRST_KEYWORD = TOKEN_FALSE,
    TOKEN_FIRST_COMPOUND = TOKEN_IF,
} idem_token;

typedef enum { NUMBER_INT, NUMBER_FLOAT, NUMBER_IMAGINARY } idem_number_form;

enum {
    STRING_RAW = 1 << 0,
    STRING_BYTES = 1 << 1,
    STRING_HAS_FIELDS = 1 << 2,
    STRING_TEMPLATE = 1 << 3,
    STRING_TRIPLE = 1 << 4,
    STRING_DOUBLE_QUOTED = 1 << 5,
    /* Where in an f-string a reader is; never set in a token. */
    STRING_IN_SPEC = 1 << 6,
    STRING_IN_FIELD = 1 << 7,
};

typedef enum {
    FAULT_CHARACTER,
    FAULT_UNMATCHED,
    FAULT_OCTAL_DIGIT,
    FAULT_BINARY_DIGIT,
    FAULT_OPEN_STRING, /* the token ends where the search for its end stopped */
    FAULT_OPEN_FIELD,
    FAULT_OPEN_CONTINUATION,
    FAULT_AFTER_CONTINUATION,
    FAULT_DECIMAL,
    FAULT_IMAGINARY,
    FAULT_HEXADECIMAL,
    FAULT_OCTAL,
    FAULT_BINARY,
    FAULT_LEADING_ZERO,
    FAULT_BRACKET_DEPTH,
    FAULT_STRING_DEPTH,
    FAULT_INDENT_WIDTH,
} idem_lexer_fault;

enum {
    MAX_BRACKET_DEPTH = 200,
    MAX_STRING_DEPTH = 64, /* strings, fields and brackets, within one f-string */
    MAX_INDENT_WIDTH = 0xFFFE,
};

/* Two lines are indented consistently if both measures order them alike. */
typedef struct {
    uint16_t width;      /* with tab stops every eight columns */
    uint16_t characters; /* with a tab as one column */
} idem_indent;

typedef struct {
    uint8_t token;
    uint8_t detail;
    uint8_t depth;        /* of brackets, after this token */
    bool starts_line : 1; /* this token is the first of a logical line */
    bool dedented : 1;    /* that line is indented less than the one before */
    idem_indent indent;
    const char *start, *end;  /* of this token */
    const char *previous_end; /* of the token before */
    const char *limit;        /* of the source */
    uint32_t line;            /* on which this token starts */
    /* If set, long scans count against its budget. One that is stopped leaves an exception, and a token that
     * means nothing. */
    idem_vm *vm;
} idem_lexer;

/* Leaves the lexer before the first token, which is at `start`, after any byte order mark. Tokens may be read
 * from invalid UTF-8: every byte outside ASCII counts as a letter. */
void idem_lexer_init(idem_lexer *lexer, const char *source, size_t size);
/* Do not go on after TOKEN_FAULT. */
void idem_lexer_next(idem_lexer *lexer);

/* The byte at `at`, or NUL past the end. */
char idem_lexer_byte(const idem_lexer *lexer, const char *at);
/* The size of the line break at `at`, which is LF, CRLF or CR; 0 if there is none. */
size_t idem_lexer_line_break(const idem_lexer *lexer, const char *at);
const char *idem_lexer_line_end(const idem_lexer *lexer, const char *at);
uint32_t idem_lexer_count_lines(const idem_lexer *lexer, const char *from, const char *to);
/* If a string literal starts at `at`, stores its flags and returns where its text starts; else NULL. */
const char *idem_lexer_string_opening(const idem_lexer *lexer, const char *at, unsigned *flags);
const char *idem_keyword_text(idem_token keyword);
/* 0 to 15, or more for what is not a digit. */
unsigned idem_lexer_digit(char character);

static inline bool token_opens_bracket(idem_token token)
{
    return token >= TOKEN_OPEN_PARENTHESIS && token <= TOKEN_OPEN_BRACE;
}

static inline bool token_closes_bracket(idem_token token)
{
    return token >= TOKEN_CLOSE_PARENTHESIS && token <= TOKEN_CLOSE_BRACE;
}

#endif
