/* A unit is one compilation: what lasts from its first statement to its last.
 *
 * Failure is sticky: once `failed` is set, an exception is set too, nothing more is emitted, and every walk
 * over the tree winds down. So the back end's functions return no status. */
#ifndef IDEM_COMPILER_UNIT_H
#define IDEM_COMPILER_UNIT_H

#include "compiler/syntax_error.h"
#include "compiler/table.h"

typedef struct idem_scope idem_scope;

struct idem_unit {
    idem_vm *vm;
    bool failed;
    bool displays_values;    /* an expression statement of the module prints its value */
    bool keeps_descriptions; /* docstrings and annotations */
    bool past_future_imports;
    idem_scope *pending_scopes; /* analysed but not yet emitted, oldest first */
    idem_scope **pending_end;
    idem_table pool;     /* the merged constants that are neither interned nor immortal, and made-up names */
    idem_node statement; /* a copy of the current one, for errors that have no better place */
    idem_parser parser;
};

static inline bool keeps_descriptions(const idem_unit *unit)
{
    return IDEM_FULL && unit->keeps_descriptions;
}

/* Fails the unit, whose exception is then already set, unless `succeeded`. Returns whether all is well. */
bool idem_unit_check(idem_unit *unit, bool succeeded);

/* Call it at the start of each recursive step: whether the walk may go on. */
bool idem_unit_descend(idem_unit *unit);
/* For a step of a loop that does not descend. Returns false if the unit has failed. */
bool idem_unit_spend(idem_unit *unit);

/* Fails the unit with a SyntaxError, at the current statement if `node` is NULL. The format may use `detail`.
 */
void idem_unit_error(idem_unit *unit, const idem_node *node, const char *format, const void *detail);
void idem_unit_exceed_limit(idem_unit *unit, const char *limit);

/* Takes a constant, or NULL, and returns the unit's one object for it; NULL fails the unit. Merges its items
 * too, and interns the strings that are made of ASCII letters, digits and underscores. */
idem_value idem_unit_merge(idem_unit *unit, idem_value constant);

/* Takes a str, or NULL, and returns it interned and borrowed from the unit; '' if the unit has failed. */
idem_value idem_unit_keep_name(idem_unit *unit, idem_value name);
idem_value idem_unit_name(idem_unit *unit, const char *text);

/* Computes what can be known of a node whose children have been folded, and rewrites the node. */
void idem_fold(idem_unit *unit, idem_node *node);
/* Warns of `is` with a literal. The comparison's operands must not have been folded yet. */
void idem_warn_of_literal_identity(idem_unit *unit, const idem_node *comparison);

#endif
