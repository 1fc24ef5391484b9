/* The heap's interface. A block has no header, so whoever frees it gives its size.
 *
 * An allocation that fails raises MemoryError. Any allocation may run the cycle collector, but never Python
 * code: an object must be fit to traverse before the next allocation. */
#ifndef IDEM_MEMORY_HEAP_H
#define IDEM_MEMORY_HEAP_H

#include "core/state.h"
#include "memory/move.h"

/* No block is larger, so that the sum of a few sizes cannot wrap. */
#define MAX_BLOCK_SIZE ((size_t)1 << 29)

/* count * size, or a size that no allocation grants if that is too large. */
static inline size_t array_size(size_t count, size_t size)
{
    size_t product;
    return __builtin_mul_overflow(count, size, &product) || product > MAX_BLOCK_SIZE ? MAX_BLOCK_SIZE + 1
                                                                                     : product;
}

static ALWAYS_INLINE size_t granules_for(size_t size)
{
    return (size + GRANULE - 1) / GRANULE;
}

/* Returns false if the region is too small to be a heap. */
bool idem_heap_init(idem_vm *vm, void *region, size_t size);
/* Hands the region back to its owner. */
void idem_heap_finish(idem_vm *vm);

/* Raw memory, not cleared, aligned for any type. A block of size 0 is not NULL, and takes no room. Freeing
 * NULL does nothing. A failed resize leaves the block as it was; shrinking never fails or moves. */
void *idem_raw_new(idem_vm *vm, size_t size);
void *idem_raw_resize(idem_vm *vm, void *block, size_t old_size, size_t new_size);
/* For a generous request that has a fallback: gives NULL without raising, and leaves the reserve closed. */
void *idem_raw_try_resize(idem_vm *vm, void *block, size_t old_size, size_t new_size);
void idem_raw_free(idem_vm *vm, void *block, size_t size);

/* An object with a count of one and nothing else set. */
void *idem_heap_new(idem_vm *vm, uint32_t kind_and_flags, size_t size);
/* The same, but neither collects nor raises. */
void *idem_heap_try_new(idem_vm *vm, uint32_t kind_and_flags, size_t size);
/* The same as idem_heap_new, with room for an idem_prefix before it. */
void *idem_heap_new_prefixed(idem_vm *vm, uint32_t kind_and_flags, size_t size);
/* Resizes an object where it lies. Returns false, raising nothing, if there is no room to grow. */
bool idem_heap_resize_in_place(idem_vm *vm, void *object, size_t old_size, size_t new_size);
/* Gives back an object's memory, and does nothing else. */
void idem_heap_free(idem_vm *vm, void *object, size_t size);
/* Turns a raw block into an object with a count of one. */
void *idem_heap_adopt(idem_vm *vm, void *block, uint32_t kind_and_flags);

/* A block from the cache of its size class, with no header set; NULL, raising nothing, if there is none. */
static ALWAYS_INLINE void *take_cached(idem_vm *vm, size_t granules)
{
    idem_cached_block *block = vm->cached[granules - 1];
    idem_cached_block *next = block->next;
    if (UNLIKELY(!next))
        return NULL;
    vm->cached[granules - 1] = next;
    return block;
}

/* Returns false if the cache of that size class is full. */
static ALWAYS_INLINE bool give_cached(idem_vm *vm, void *object, size_t granules)
{
    idem_cached_block *block = object, *first = vm->cached[granules - 1];
    int32_t header = (int32_t)first->head.header - COUNT_ONE;
    if (UNLIKELY(header < 0))
        return false;
    block->head.header = (uint32_t)header;
    block->next = first;
    vm->cached[granules - 1] = block;
    return true;
}

/* idem_heap_new for the hottest paths; size is at most CACHED_CLASSES granules. */
static HOT_INLINE void *heap_new_small(idem_vm *vm, uint32_t kind_and_flags, size_t size)
{
    idem_value object = IDEM_FULL ? take_cached(vm, granules_for(size)) : NULL;
    if (UNLIKELY(!object))
        return idem_heap_new(vm, kind_and_flags, size);
    object->header = COUNT_ONE | kind_and_flags;
    return object;
}

/* Whether the address is in this instance's heap. An object that is not is static. */
static inline bool is_in_heap(const idem_vm *vm, const void *address)
{
    return (uintptr_t)address - (uintptr_t)vm->heap.base < vm->heap.granules * GRANULE;
}

/* The next object or frame above `previous` in address order, the first if that is NULL, or NULL at the end.
 * `previous` may have been freed. Skips objects that are being destroyed. */
idem_value idem_heap_next_object(idem_vm *vm, const void *previous);
/* The same, but it spends, and so can give NULL with the exception set. */
idem_value idem_heap_search_on(idem_vm *vm, const void *previous);

/* The reserve lets a program deal with a full heap. Part of it opens when MemoryError is raised. All of it
 * opens on request, for compiling and reporting at the prompt. Closing leaves a sliver open if the heap is
 * full. */
void idem_heap_open_reserve(idem_vm *vm);
void idem_heap_close_reserve(idem_vm *vm);

typedef struct {
    size_t used, free, peak, largest; /* in bytes; the closed reserve is neither used nor free */
} idem_heap_usage;

size_t idem_heap_used(idem_vm *vm);
idem_heap_usage idem_heap_measure(idem_vm *vm);

/* Returns the blocks in the size-class caches to free space. */
void idem_heap_empty_caches(idem_vm *vm);
/* The same, and sets how full the heap may get before a collection is asked for. */
void idem_heap_tidy(idem_vm *vm);

/* Verifies the heap's invariants. */
bool idem_heap_is_consistent(idem_vm *vm);

#endif
