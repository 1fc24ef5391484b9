/* Errors and warnings that point into the source. Formats are those of idem_write_format. */
#ifndef IDEM_COMPILER_SYNTAX_ERROR_H
#define IDEM_COMPILER_SYNTAX_ERROR_H

#include "compiler/parser.h"

/* A wording that only the full profile has room for. */
#define RARE(message) (IDEM_FULL ? FORMAT(message) : idem_invalid_syntax)
extern const char idem_invalid_syntax[];

/* Raises SyntaxError at a node, which may be a copy of one that the arena has freed. Returns false. */
bool idem_syntax_error_at(idem_parser *parser, const idem_node *node, const char *format, ...);

/* Writes "<file>:<line>: SyntaxWarning: <message>" to sys.stderr, which may run Python code. */
bool idem_syntax_warning_at(idem_parser *parser, const idem_node *node, const char *format, ...);

#endif
