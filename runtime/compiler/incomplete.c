/* Deciding whether the prompt needs another line. Only tokens are read: other faults are left for the
 * compiler to report. */
#include "compiler/compiler.h"
#include "compiler/lexer.h"

#if !IDEM_TINY

static bool can_be_continued(const idem_lexer *fault)
{
    if (fault->detail == FAULT_OPEN_STRING || fault->detail == FAULT_OPEN_FIELD)
        return fault->end == fault->limit;
    return fault->detail == FAULT_OPEN_CONTINUATION;
}

/* Whether the last line, which may lack its line break, holds only blanks. */
static bool ends_with_blank_line(const char *source, const char *end)
{
    if (end > source && end[-1] == '\n')
        end--;
    if (end > source && end[-1] == '\r')
        end--;
    while (end > source && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    return end == source || end[-1] == '\n' || end[-1] == '\r';
}

bool idem_source_is_incomplete(const char *source, size_t size)
{
    idem_lexer lexer;
    idem_lexer_init(&lexer, source, size);
    bool compound = false, needs_colon = false;
    do {
        idem_token previous = lexer.token;
        idem_lexer_next(&lexer);
        if (lexer.token == TOKEN_FAULT)
            return can_be_continued(&lexer);
        if (lexer.starts_line && (lexer.token >= TOKEN_FIRST_COMPOUND || lexer.token == TOKEN_AT)) {
            compound = true;
            needs_colon = lexer.token != TOKEN_AT;
        }
        if (lexer.token == TOKEN_COLON)
            needs_colon = false;
        /* No later line can mend a header that has ended without its colon. */
        if (lexer.token == TOKEN_NEWLINE && needs_colon && lexer.depth == 0)
            return false;
        /* `match` is not a keyword, but only a header can end in a colon. */
        if (lexer.token == TOKEN_NEWLINE && previous == TOKEN_COLON)
            compound = true;
    } while (lexer.token != TOKEN_END);
    return lexer.depth > 0 || (compound && !ends_with_blank_line(source, lexer.limit));
}

#endif
