/* The arena: a stack of nodes, in small chunks so that it fits a fragmented heap.
 *
 * Invariant: every leaf in it owns its value, or holds NULL, whether or not a tree still links to it. So to
 * fold a node, make it a NODE_CONSTANT and store a new reference; never copy a leaf without retaining. */
#ifndef IDEM_COMPILER_ARENA_H
#define IDEM_COMPILER_ARENA_H

#include "compiler/ast.h"

/* All zero is an empty arena. */
typedef struct {
    struct idem_arena_chunk *chunk; /* the newest */
    size_t count;                   /* of nodes; a copy of it is a mark */
} idem_arena;

/* A node that is all zero. */
idem_node *idem_arena_new_node(idem_vm *vm, idem_arena *arena);

/* Frees every node made since the arena's count was `mark`. */
void idem_arena_rewind(idem_vm *vm, idem_arena *arena, size_t mark);

#endif
