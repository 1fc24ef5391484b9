/* The arena. Every chunk but the newest is full, and none is empty, so the count says where the top is. */
#include "compiler/arena.h"

#include "memory/heap.h"

#if !IDEM_TINY

enum { CHUNK_NODES = IDEM_FULL ? 16 : 8 };

typedef struct idem_arena_chunk {
    struct idem_arena_chunk *previous;
    idem_node nodes[CHUNK_NODES];
} idem_arena_chunk;

idem_node *idem_arena_new_node(idem_vm *vm, idem_arena *arena)
{
    if (arena->count % CHUNK_NODES == 0) {
        idem_arena_chunk *chunk = idem_raw_new(vm, sizeof *chunk);
        if (!chunk)
            return NULL;
        chunk->previous = arena->chunk;
        arena->chunk = chunk;
    }
    idem_node *node = &arena->chunk->nodes[arena->count++ % CHUNK_NODES];
    *node = (idem_node){ 0 };
    return node;
}

void idem_arena_rewind(idem_vm *vm, idem_arena *arena, size_t mark)
{
    while (arena->count > mark) {
        idem_arena_chunk *chunk = arena->chunk;
        const idem_node *node = &chunk->nodes[--arena->count % CHUNK_NODES];
        if (node_is_leaf(node))
            idem_release(vm, node->value);
        if (node == chunk->nodes) {
            arena->chunk = chunk->previous;
            idem_raw_free(vm, chunk, sizeof *chunk);
        }
    }
}

#endif
