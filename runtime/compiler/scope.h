/* Scopes and their symbols.
 *
 * Analysis walks a statement before it is emitted, and leaves a scope pending for each construct that has
 * one. Emission claims the scope by its node, and frees it when that construct is done. */
#ifndef IDEM_COMPILER_SCOPE_H
#define IDEM_COMPILER_SCOPE_H

#include "compiler/unit.h"

typedef struct idem_emitter idem_emitter;

typedef enum {
    SCOPE_MODULE,
    SCOPE_CLASS,
    SCOPE_FUNCTION,
    SCOPE_ANNOTATION, /* a hidden function that can see the variables of the class around it */
    SCOPE_GENERATOR,
    SCOPE_INLINE, /* any other comprehension: its variables are registers of the code around it */
} idem_scope_kind;

enum {
    SYMBOL_BOUND = 1 << 0,
    SYMBOL_USED = 1 << 1,
    SYMBOL_GLOBAL = 1 << 2,
    SYMBOL_NONLOCAL = 1 << 3,
    SYMBOL_CAPTURED = 1 << 4, /* an inner function uses it; in a class, only __class__ and __classdict__ */
    SYMBOL_DELETED = 1 << 5,
    SYMBOL_WALRUS = 1 << 6, /* may be rebound in the middle of an expression */
    SYMBOL_PARAMETER = 1 << 7,
};

enum { NO_REGISTER = 0xFF };

typedef struct {
    uint8_t flags;
    uint8_t reg; /* NO_REGISTER until emission needs one */
} idem_symbol;

struct idem_scope {
    uint8_t kind;
    bool yields;
    bool is_async;
    bool has_annotations;
    idem_unit *unit;
    idem_scope *parent;
    idem_scope *next_pending;
    const idem_node *node;
    idem_value class_name; /* borrowed; private names are mangled with it; NULL outside classes */
    idem_emitter *emitter; /* of the code that holds its variables, once emission has entered it */
    idem_table names;
    idem_vector symbols; /* one for each name */
};

static inline idem_symbol *scope_symbols(const idem_scope *scope)
{
    return (idem_symbol *)(void *)scope->symbols.data;
}

/* A pending scope; NULL if the unit has failed. */
idem_scope *idem_scope_new(idem_unit *unit, idem_scope *parent, idem_scope_kind kind, const idem_node *node);
/* Takes a scope off the pending list; NULL if the unit has failed. */
idem_scope *idem_scope_claim(idem_unit *unit, idem_scope_kind kind, const idem_node *node);
void idem_scope_free(idem_scope *scope);
void idem_scope_free_pending(idem_unit *unit);

/* The name as it is stored: __x is _C__x inside class C. Borrowed. */
idem_value idem_scope_mangle(const idem_scope *scope, idem_value name);

/* These take mangled names. A symbol stays where it is until the next is added to its scope. */
idem_symbol *idem_scope_find(const idem_scope *scope, idem_value name);
/* Adds flags to a symbol, which is made if need be, and returns those that it had. */
unsigned idem_scope_mark(idem_scope *scope, idem_value name, unsigned flags);

/* Tells the scopes around a completely analysed one which of their variables it may use. */
void idem_scope_close(idem_scope *scope);

/* The nearest scope, from `scope` outwards, that has the name in a register; NULL if none has. */
idem_scope *idem_scope_find_owner(idem_scope *scope, idem_value name);

/* The class whose variables an annotation scope can see, or NULL. */
idem_scope *idem_scope_visible_class(idem_scope *scope);

/* Notes the names and scopes of a statement or expression that runs in `scope`, and folds its constants. */
void idem_analyse(idem_scope *scope, idem_node *node);

/* Questions about the tree on which analysis and emission must agree. The last two are for the full profile:
 * whether a def has any annotation, and whether an ANNOTATED statement's is evaluated by __annotate__. */
idem_node *idem_first_clause(const idem_node *comprehension);
bool idem_is_annotated(idem_unit *unit, const idem_node *function);
bool idem_defers_annotation(const idem_scope *scope, const idem_node *statement);

#endif
