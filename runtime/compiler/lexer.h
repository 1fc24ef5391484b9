/* The lexer. Its whole state is one small struct that owns nothing, so a copy of it is a bookmark. */
#ifndef IDEM_COMPILER_LEXER_H
#define IDEM_COMPILER_LEXER_H

#include "core/value.h"

typedef struct {
    const char *start, *end, *limit;
    uint32_t line;
} idem_lexer;

#endif
