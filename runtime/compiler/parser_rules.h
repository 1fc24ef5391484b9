/* What the parser's files share: reading tokens, building nodes, and the rules of the grammar.
 *
 * Failure is sticky, so rules need not check for it. Once `failed` is set, an exception is set too, the token
 * is TOKEN_END for good, which ends every loop, and each new node is the childless `spare`. No rule returns
 * NULL unless its comment says so.
 *
 * Until a node is added to its parent, its `next` points to its own last child. So a node must be complete
 * before it is added. */
#ifndef IDEM_COMPILER_PARSER_RULES_H
#define IDEM_COMPILER_PARSER_RULES_H

#include "compiler/syntax_error.h"

/* Tokens: parser_tokens.c */

static inline bool at_token(const idem_parser *parser, idem_token token)
{
    return parser->lexer.token == token;
}

/* Whether the token is this name, such as a soft keyword. */
bool idem_parser_at_word(const idem_parser *parser, const char *word);
bool idem_parser_at_expression(const idem_parser *parser);
void idem_parser_advance(idem_parser *parser);
/* Advances if the token is this one, and says whether it was. */
bool idem_parser_accept(idem_parser *parser, idem_token token);
void idem_parser_expect(idem_parser *parser, idem_token token);
/* Advances a copy of the lexer. Returns false once that has reached the end of the logical line. */
bool idem_parser_look_ahead(idem_parser *parser, idem_lexer *ahead);
idem_token idem_parser_peek(idem_parser *parser);
/* Goes back to a copy of the lexer. */
void idem_parser_return_to(idem_parser *parser, const idem_lexer *bookmark);
/* Marks the failure for which an exception has just been set. */
void idem_parser_stop(idem_parser *parser);
/* Counts work against the budget. Returns false after any failure. */
bool idem_parser_spend(idem_parser *parser, size_t units);
/* Whether valid UTF-8 starts at `at`. */
bool idem_parser_is_character(const char *at, const char *limit);
/* Checks the C stack. Every cycle of rules calls it. */
void idem_parser_descend(idem_parser *parser);

/* Nodes: parser_tokens.c */

/* A node that starts at the token. The second form also advances. */
idem_node *idem_parser_node(idem_parser *parser, idem_node_kind kind);
idem_node *idem_parser_take(idem_parser *parser, idem_node_kind kind);
/* A node that starts where its first child does. */
idem_node *idem_parser_wrap(idem_parser *parser, idem_node_kind kind, idem_node *first);
/* These five return the node that they are given, stretched to the last token read. */
idem_node *idem_parser_stretch(idem_parser *parser, idem_node *node);
idem_node *idem_parser_add(idem_parser *parser, idem_node *parent, idem_node *child);
/* Adds an optional child, unless it is NULL, at its fixed index. */
idem_node *idem_parser_put(idem_parser *parser, idem_node *parent, size_t index, idem_node *child);
idem_node *idem_parser_close(idem_parser *parser, idem_node *node, idem_token closing);
/* Makes the node a leaf. Takes value, which may be NULL with the exception set. */
idem_node *idem_parser_fill(idem_parser *parser, idem_node *node, idem_node_kind kind, idem_value value);
/* Expects a name. */
idem_node *idem_parse_name(idem_parser *parser, idem_node_kind kind);

/* Errors: syntax_error.c. All do nothing after a failure. An `end` may be NULL. */

void idem_parser_fail(idem_parser *parser, const char *format, ...); /* at the token */
void idem_parser_fail_between(idem_parser *parser, const char *start, const char *end, const char *format,
                              ...);
/* From the start of a node to the last token read. */
void idem_parser_fail_from(idem_parser *parser, const idem_node *node, const char *format, ...);
void idem_parser_fail_indentation(idem_parser *parser, const idem_type *type, const char *start,
                                  const char *end, const char *format, ...);
void idem_parser_fail_invalid(idem_parser *parser);
void idem_parser_fail_unsupported(idem_parser *parser, const char *feature);
void idem_parser_fail_character(idem_parser *parser, const char *character);
void idem_parser_fail_token(idem_parser *parser); /* for TOKEN_FAULT */
void idem_parser_warn(idem_parser *parser, const char *at, const char *format, ...);
/* A fault of grammar is often the echo of an unclosed bracket or string: reports that instead, if so. */
void idem_parser_find_cause(idem_parser *parser);

/* Literals: literals.c */

idem_node *idem_parse_number(idem_parser *parser);
idem_node *idem_parse_strings(idem_parser *parser);

/* Expressions: parser_expression.c */

/* What an item of a comma-separated list may be besides a plain expression. */
enum {
    ITEM_STARRED = 1 << 0,
    ITEM_WALRUS = 1 << 1,
    ITEM_SLICE = 1 << 2,
    ITEM_ARGUMENT = 1 << 3, /* `=` may follow it */
    ITEM_TARGET = 1 << 4,   /* it stops before `in` */
};

idem_node *idem_parse_atom(idem_parser *parser);
idem_node *idem_parse_expression(idem_parser *parser);
/* Adds an expression to a node, and returns that node. */
idem_node *idem_parse_child(idem_parser *parser, idem_node *parent);
idem_node *idem_parse_item(idem_parser *parser, unsigned allowed);
/* One item, or a tuple of them without parentheses. */
idem_node *idem_parse_items(idem_parser *parser, unsigned allowed);
idem_node *idem_parse_items_after(idem_parser *parser, idem_node *first, unsigned allowed);
/* What may follow `=`: items, or a yield. */
idem_node *idem_parse_value(idem_parser *parser);
/* If a `for` follows, makes the node a comprehension of this kind, whose element it holds already. */
bool idem_parse_comprehension(idem_parser *parser, idem_node *node, idem_node_kind kind);
/* The expression after the token, or NULL if the token is another. */
idem_node *idem_parse_expression_after(idem_parser *parser, idem_token token);

/* Targets: parser_target.c */

typedef enum { TARGET_ASSIGNED, TARGET_DELETED } idem_target_use;

/* What CPython's messages call an expression. */
const char *idem_describe_expression(idem_parser *parser, const idem_node *node);
bool idem_is_single_target(idem_parser *parser, const idem_node *node);
/* Checks an expression, turns its names into NODE_STORE, and returns it. */
idem_node *idem_make_target(idem_parser *parser, idem_node *node, idem_target_use use);
/* For an expression before `=`: suggests `==`, if that is likely to be what was meant. */
void idem_explain_assignment(idem_parser *parser, const idem_node *node);
/* The `targets in` of a loop or comprehension. */
idem_node *idem_parse_loop_target(idem_parser *parser);

/* Signatures and calls: parser_signature.c */

/* From the opening parenthesis. */
idem_node *idem_parse_arguments(idem_parser *parser, bool of_class);
/* Up to the closing token, which is a colon for a lambda. */
idem_node *idem_parse_parameters(idem_parser *parser, idem_token closing);
idem_node *idem_parse_annotation(idem_parser *parser, unsigned allowed);
/* NULL if there are none. */
idem_node *idem_parse_type_parameters(idem_parser *parser);

/* Statements: parser_simple.c, parser_compound.c and parser_pattern.c */

/* With the semicolon or line break that ends it. */
idem_node *idem_parse_simple_statement(idem_parser *parser);
idem_node *idem_parse_any_statement(idem_parser *parser);
/* Whether the token starts another statement of the current block. Checks its indentation. */
bool idem_parser_block_continues(idem_parser *parser);
idem_node *idem_parse_case_pattern(idem_parser *parser);

#endif
