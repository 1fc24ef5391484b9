/* The parser. The emitter pulls one statement at a time, so only that statement's tree takes memory.
 *
 * The parser checks targets and the order of parameters and arguments. Errors of scope and context (return,
 * yield, await, break, nonlocal, binding __debug__, future imports) are the emitter's. */
#ifndef IDEM_COMPILER_PARSER_H
#define IDEM_COMPILER_PARSER_H

#include "compiler/arena.h"
#include "compiler/compiler.h"
#include "compiler/lexer.h"

typedef struct {
    idem_lexer lexer;
    bool failed; /* see parser_rules.h */
    /* Set by `from __future__ import annotations`. From then on each annotation is a CONSTANT, its text. */
    bool annotations_as_text;
    bool in_class;      /* a class body is being pulled */
    bool started;       /* a statement has been read */
    uint8_t mode;       /* an idem_compile_mode */
    idem_indent indent; /* of the block that is being read */
    uint32_t last_line; /* the furthest on which a node has been made */
    idem_vm *vm;
    idem_arena arena;
    const char *source; /* after any byte order mark */
    size_t size;
    idem_value filename;     /* borrowed */
    const char *error_token; /* where the parser was when it found a fault of grammar, or NULL */
    idem_node spare;         /* stands in for every node after a failure */
} idem_parser;

/* The source and the filename must outlive the parser. Call idem_parser_free even if this fails. */
bool idem_parser_init(idem_parser *parser, idem_vm *vm, const char *source, size_t size, idem_value filename,
                      idem_compile_mode mode);
void idem_parser_free(idem_parser *parser);

/* Stores the next top-level statement, or NULL after the last. For COMPILE_EVAL the only statement is the
 * expression. The caller notes arena.count before the call, and rewinds to it when done with the tree.
 *
 * After a NODE_CLASS whose `op` is 1, further calls give the statements of its body (whole, even if they are
 * classes), then NULL, and then go on at the top level. Every top-level class comes that way. */
bool idem_parse_statement(idem_parser *parser, idem_node **statement);

/* The line on which a node starts. */
static inline uint32_t node_line(const idem_parser *parser, const idem_node *node)
{
    return parser->last_line - (uint16_t)(parser->last_line - node->line);
}

#endif
