/* The syntax tree. Every node has one shape, and holds either a value or a list of children.
 *
 * Invariant: whatever the source writes as a flat run (operators, trailers, elif) is a flat list here, so the
 * depth of a tree follows the nesting of its source, never its length.
 *
 * Each kind's comment lists its children: `x...` is any number, and `x?` is optional. An optional child that
 * is left out is a NODE_ABSENT if a later one is present; idem_node_child gives NULL either way.
 * A target is a STORE, a CHAIN that ends in an ATTRIBUTE or SUBSCRIPT, or a TUPLE or LIST of targets and
 * STARRED targets. Names are not mangled. Kinds marked "full" never appear in the other profiles. */
#ifndef IDEM_COMPILER_AST_H
#define IDEM_COMPILER_AST_H

#include "core/state.h"

typedef enum {
    /* Leaves, which own `value`. Names are interned unless the table is full; constants are as read. */
    NODE_IDENTIFIER, /* a name that is not a variable's: a keyword, a module */
    NODE_ATTRIBUTE,  /* the trailer .name */
    NODE_STORE,      /* a variable that is bound or deleted here, by whatever construct */
    NODE_NAME,       /* a variable that is read */
    NODE_CONSTANT,   /* also a negated number, and a non-empty tuple of constants that is not a target */

    /* The other expressions. Any expression can stand in a BLOCK as a statement. */
    NODE_CHAIN,    /* operand, then one or more ATTRIBUTE, CALL or SUBSCRIPT, applied in turn */
    NODE_BINARY,   /* two or more operands, combined strictly from the left; each but the first has its
                      idem_binary_op in `op`. a * b + c * d is (a, * b, + (c, * d)). */
    NODE_COMPARE,  /* two or more operands; each but the first has its idem_compare_op in `op` */
    NODE_AND,      /* two or more operands */
    NODE_OR,       /* two or more operands */
    NODE_NEGATIVE, /* operand; these three are in the order of idem_unary_op */
    NODE_POSITIVE,
    NODE_INVERT,
    NODE_NOT,         /* operand */
    NODE_CONDITIONAL, /* (test, value)..., the value otherwise: laid out as an IF that has an else */
    NODE_WALRUS,      /* STORE, value */
    NODE_LAMBDA,      /* PARAMETERS, value */
    NODE_YIELD,       /* value? */
    NODE_YIELD_FROM,  /* value */
    NODE_AWAIT,       /* full: value */
    NODE_TUPLE,       /* (value or STARRED)... */
    NODE_LIST,
    NODE_SET,
    NODE_DICT,               /* (key then value, or one DOUBLE_STARRED)... */
    NODE_GENERATOR,          /* element, FOR_CLAUSE... */
    NODE_LIST_COMPREHENSION, /* element, FOR_CLAUSE... */
    NODE_SET_COMPREHENSION,  /* element, FOR_CLAUSE... */
    NODE_DICT_COMPREHENSION, /* key, value, FOR_CLAUSE... */
    NODE_FORMATTED_STRING,   /* (CONSTANT or FIELD)..., with at least one FIELD; no CONSTANT is empty or next
                                to another. The text of {x=} is already in the CONSTANT before its FIELD. */
    NODE_TEMPLATE_STRING,    /* full: the same, but it may have no FIELD, or no child at all */
    NODE_SLICE,              /* lower, upper, step?; a bound that is left out is the CONSTANT None */
    NODE_STARRED,            /* value. The emitter refuses one that is not in a display, CALL or target list,
                                and a second one in a target list. */

    /* Statements. */
    NODE_PASS,
    NODE_BREAK,
    NODE_CONTINUE,
    NODE_RETURN,      /* value? */
    NODE_RAISE,       /* exception?, cause? */
    NODE_ASSERT,      /* test, message? */
    NODE_DELETE,      /* target..., none STARRED */
    NODE_GLOBAL,      /* IDENTIFIER... */
    NODE_NONLOCAL,    /* IDENTIFIER... */
    NODE_ASSIGN,      /* value, target... */
    NODE_AUGMENTED,   /* STORE or CHAIN, value; `op` is the idem_binary_op, without BINARY_IN_PLACE */
    NODE_ANNOTATED,   /* STORE or CHAIN, annotation, value?; `op` is 1 for a name without parentheses */
    NODE_IMPORT,      /* ALIAS... */
    NODE_IMPORT_FROM, /* IDENTIFIER (dotted, may be ''), ALIAS..., none for `*`; `op` is the level */
    NODE_TYPE_ALIAS,  /* full: STORE, value, TYPE_PARAMETERS? */
    NODE_IF,          /* (test, BLOCK)..., else BLOCK? */
    NODE_WHILE,       /* test, BLOCK, else BLOCK? */
    NODE_FOR,         /* target, iterable, BLOCK, else BLOCK?; `op` is 1 if async */
    NODE_WITH,        /* WITH_ITEM..., BLOCK; `op` is 1 if async */
    NODE_TRY,         /* BLOCK, HANDLERS?, else BLOCK?, finally BLOCK? */
    NODE_MATCH,       /* full: subject, CASE... */
    NODE_FUNCTION,    /* STORE, PARAMETERS, BLOCK, DECORATORS?, TYPE_PARAMETERS?, return annotation?;
                         `op` is 1 if async */
    NODE_CLASS,       /* STORE, CALL (the bases), BLOCK, DECORATORS?, TYPE_PARAMETERS?;
                         `op` is 1 if the BLOCK is left empty, to be pulled: see idem_parse_statement */

    /* Parts. */
    NODE_ABSENT,
    NODE_BLOCK,          /* statement... */
    NODE_CALL,           /* the trailer (): (value, STARRED, KEYWORD or DOUBLE_STARRED)..., in source order,
                            which is legal; no keyword is repeated */
    NODE_SUBSCRIPT,      /* the trailer []: index */
    NODE_KEYWORD,        /* IDENTIFIER, value */
    NODE_DOUBLE_STARRED, /* value */
    NODE_FOR_CLAUSE,     /* target, iterable, condition...; `op` is 1 if async */
    NODE_FIELD,          /* value, spec? (a CONSTANT or FORMATTED_STRING), and in a template the CONSTANT text
                            of the value; `op` is the conversion: 0, 's', 'r' or 'a' */
    NODE_ALIAS,      /* IDENTIFIER (dotted), STORE; `op` is 1 if written with `as`. `import a.b` stores a. */
    NODE_WITH_ITEM,  /* manager, target? */
    NODE_HANDLERS,   /* HANDLER..., a bare one only last; `op` is 1 for except* (full) */
    NODE_HANDLER,    /* BLOCK, classes?, STORE? */
    NODE_DECORATORS, /* value... */
    NODE_PARAMETERS, /* PARAMETER..., in source order, which is legal; no name is repeated */
    NODE_PARAMETER,  /* STORE, default?, annotation? (STARRED for *args: *Ts); `op`: idem_parameter_kind */
    NODE_TYPE_PARAMETERS, /* full: TYPE_PARAMETER...; no name is repeated */
    NODE_TYPE_PARAMETER,  /* full: STORE, default? (may be STARRED), bound?; `op` counts its stars */
    NODE_CASE,            /* full: pattern, BLOCK, guard? */

    /* Patterns, all full. A STORE is a pattern too: it captures. The emitter checks the names that they bind,
     * repeated keys and attributes, a second star, and irrefutable patterns that are not last. */
    NODE_PATTERN_ANY,      /* the wildcard */
    NODE_PATTERN_VALUE,    /* CONSTANT or CHAIN; None, True and False match by identity */
    NODE_PATTERN_AS,       /* pattern, STORE */
    NODE_PATTERN_OR,       /* two or more patterns */
    NODE_PATTERN_SEQUENCE, /* (pattern, or STARRED of a STORE or PATTERN_ANY)... */
    NODE_PATTERN_MAPPING,  /* (CONSTANT or CHAIN, then pattern)..., then perhaps DOUBLE_STARRED of a STORE */
    NODE_PATTERN_CLASS,    /* NAME or CHAIN, pattern..., KEYWORD of a pattern... */

    NODE_LAST_LEAF = NODE_CONSTANT,
} idem_node_kind;

typedef enum {
    PARAMETER_POSITIONAL_ONLY,
    PARAMETER_ORDINARY,
    PARAMETER_STAR,
    PARAMETER_KEYWORD_ONLY,
    PARAMETER_DOUBLE_STAR,
} idem_parameter_kind;

enum { MAX_SOURCE_SIZE = (1 << 24) - 1, MAX_NODE_LENGTH = 255 };

typedef struct idem_node {
    uint8_t kind;
    uint8_t op;          /* in an expression it belongs to the parent, so keep it when rewriting the node */
    uint16_t line;       /* the low bits; see node_line */
    uint32_t length : 8; /* in bytes, for error reports; stops at MAX_NODE_LENGTH */
    uint32_t start : 24; /* an offset into the source */
    union {
        struct idem_node *first;
        idem_value value;
    };
    struct idem_node *next;
} idem_node;

static inline bool node_is_leaf(const idem_node *node)
{
    return node->kind <= NODE_LAST_LEAF;
}

/* These take a node that is not a leaf. idem_node_child gives NULL for a child that is left out. */
idem_node *idem_node_child(const idem_node *node, size_t index);
/* An abort can stop these at an earlier child; see carry_on_at. */
idem_node *idem_node_last(idem_vm *vm, const idem_node *node);
size_t idem_node_count(idem_vm *vm, const idem_node *node);
/* A new tuple of the values of the children, which are all constants. */
idem_value idem_node_values(idem_vm *vm, const idem_node *node);

#endif
