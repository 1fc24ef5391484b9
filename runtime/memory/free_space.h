/* Free space: the layer under the allocator. Positions and sizes are in granules. Private to memory/. */
#ifndef IDEM_MEMORY_FREE_SPACE_H
#define IDEM_MEMORY_FREE_SPACE_H

#include "core/state.h"

#if IDEM_CHECKED && defined(__SANITIZE_ADDRESS__)
#include <sanitizer/asan_interface.h>
#define POISON(address, size) __asan_poison_memory_region(address, size)
#define UNPOISON(address, size) __asan_unpoison_memory_region(address, size)
#define IS_POISONED(address, size) (__asan_region_is_poisoned(address, size) != NULL)
#define READS_FREE_MEMORY __attribute__((no_sanitize_address))
#else
#define POISON(address, size) ((void)(address), (void)(size))
#define UNPOISON(address, size) ((void)(address), (void)(size))
#define IS_POISONED(address, size) false
#define READS_FREE_MEMORY
#endif

/* The largest position that fits in a header beside its kind. */
#define NO_BLOCK (UINT32_MAX >> 6)

static ALWAYS_INLINE void *granule_address(const idem_heap *heap, uint32_t position)
{
    return heap->base + position * GRANULE;
}

static ALWAYS_INLINE uint32_t granule_position(const idem_heap *heap, const void *address)
{
    return (uint32_t)((size_t)((const uint8_t *)address - heap->base) / GRANULE);
}

static HOT_INLINE bool is_start(const idem_heap *heap, uint32_t position)
{
    return heap->starts[position / 32] >> (position % 32) & 1;
}

static HOT_INLINE void toggle_start(idem_heap *heap, uint32_t position)
{
    heap->starts[position / 32] ^= UINT32_C(1) << (position % 32);
}

/* Blocks come and go with no start bit set. idem_space_take returns NO_BLOCK if there is no room. */
uint32_t idem_space_take(idem_heap *heap, uint32_t size);
void idem_space_give(idem_heap *heap, uint32_t position, uint32_t size);

/* Takes the space at this very position, which follows a block in use, if it is free. */
bool idem_space_take_at(idem_heap *heap, uint32_t position, uint32_t size);

uint32_t idem_space_largest(const idem_heap *heap);
bool idem_space_is_consistent(const idem_heap *heap);

#endif
