/* Free space: gaps in lists by size, and one untouched stretch at the top.
 *
 * Invariant: no two gaps touch, and none touches the top. Giving back merges with both neighbours to keep
 * that true. The first and last granule of a gap have their start bit set and say how long it is, which is
 * how a neighbour finds it; so blocks in use need no header. The top is used only when no gap fits, which
 * keeps live data packed at the bottom. */
#include "memory/free_space.h"

/* The first granule of a gap has the next gap of its list above the kind in its header, and the previous one
 * in `number`. In a longer gap, `number` of the second and of the last granule is the size. */
typedef struct {
    idem_object head;
    uint32_t number;
} gap_granule;

enum {
    KIND_BITS = 6,
    EXACT_BINS = 16,  /* the rest hold a power-of-two range each */
    QUICK_SEARCH = 6, /* gaps tried in a mixed bin before a larger bin is preferred */
    EXACT_BINS_LOG2 = 4,
};

static ALWAYS_INLINE gap_granule *granule(const idem_heap *heap, uint32_t position)
{
    return granule_address(heap, position);
}

static HOT_INLINE unsigned bin_for(uint32_t size)
{
    if (size <= EXACT_BINS)
        return size - 1;
    unsigned bin = EXACT_BINS + (31 - (unsigned)__builtin_clz(size)) - EXACT_BINS_LOG2;
    return bin < FREE_BINS ? bin : FREE_BINS - 1;
}

READS_FREE_MEMORY static inline unsigned kind_at(const idem_heap *heap, uint32_t position)
{
    return granule(heap, position)->head.header & KIND_MASK;
}

READS_FREE_MEMORY static inline uint32_t next_gap(const idem_heap *heap, uint32_t gap)
{
    return granule(heap, gap)->head.header >> KIND_BITS;
}

READS_FREE_MEMORY static inline uint32_t gap_size(const idem_heap *heap, uint32_t gap)
{
    return kind_at(heap, gap) == KIND_FREE_SINGLE ? 1 : granule(heap, gap + 1)->number;
}

static HOT_INLINE bool gap_starts_at(const idem_heap *heap, uint32_t position)
{
    return is_start(heap, position) && kind_at(heap, position) <= KIND_FREE_START;
}

/* The size of the gap that ends just before the position, or 0. */
READS_FREE_MEMORY static inline uint32_t gap_size_before(const idem_heap *heap, uint32_t position)
{
    if (position == 0 || !is_start(heap, position - 1))
        return 0;
    unsigned kind = kind_at(heap, position - 1);
    return kind == KIND_FREE_END ? granule(heap, position - 1)->number : kind == KIND_FREE_SINGLE;
}

READS_FREE_MEMORY static void add_gap(idem_heap *heap, uint32_t gap, uint32_t size)
{
    unsigned bin = bin_for(size);
    uint32_t next = heap->bins[bin];
    gap_granule *first = granule(heap, gap);

    if (next != NO_BLOCK)
        granule(heap, next)->number = gap;
    heap->bins[bin] = gap;
    heap->filled_bins |= UINT32_C(1) << bin;
    first->head.header = next << KIND_BITS | (size == 1 ? KIND_FREE_SINGLE : KIND_FREE_START);
    first->number = NO_BLOCK;
    toggle_start(heap, gap);
    if (size > 1) {
        gap_granule *last = granule(heap, gap + size - 1);
        granule(heap, gap + 1)->number = size;
        last->head.header = KIND_FREE_END;
        last->number = size;
        toggle_start(heap, gap + size - 1);
    }
}

READS_FREE_MEMORY static void remove_gap(idem_heap *heap, uint32_t gap, uint32_t size)
{
    uint32_t next = next_gap(heap, gap), previous = granule(heap, gap)->number;

    if (next != NO_BLOCK)
        granule(heap, next)->number = previous;
    if (previous != NO_BLOCK) {
        granule(heap, previous)->head.header = next << KIND_BITS | kind_at(heap, previous);
    } else {
        unsigned bin = bin_for(size);
        heap->bins[bin] = next;
        if (next == NO_BLOCK)
            heap->filled_bins &= ~(UINT32_C(1) << bin);
    }
    toggle_start(heap, gap);
    if (size > 1)
        toggle_start(heap, gap + size - 1);
}

static uint32_t take_from_gap(idem_heap *heap, uint32_t gap, uint32_t size)
{
    uint32_t available = gap_size(heap, gap);

    remove_gap(heap, gap, available);
    if (available > size)
        add_gap(heap, gap + size, available - size);
    heap->taken += size;
    return gap;
}

static HOT_INLINE uint32_t take_from_top(idem_heap *heap, uint32_t size)
{
    uint32_t position = heap->top;

    if (position + size > heap->limit)
        return NO_BLOCK;
    heap->top = position + size;
    heap->taken += size;
    if (heap->top < heap->granules)
        POISON(granule(heap, heap->top), GRANULE);
    return position;
}

/* An abort ends a long walk of a bin. */
static ALWAYS_INLINE bool walks_on(const idem_heap *heap, size_t step)
{
    return carry_on_at((idem_vm *)(void *)((char *)heap - offsetof(idem_vm, heap)), step);
}

static uint32_t search_bin(const idem_heap *heap, unsigned bin, uint32_t size, uint32_t tries)
{
    for (uint32_t gap = heap->bins[bin], step = 0; gap != NO_BLOCK && step < tries && walks_on(heap, step);
         gap = next_gap(heap, gap), step++)
        if (gap_size(heap, gap) >= size)
            return gap;
    return NO_BLOCK;
}

uint32_t idem_space_take(idem_heap *heap, uint32_t size)
{
    unsigned bin = bin_for(size);
    uint32_t candidates = heap->filled_bins >> bin, gap;

    if (candidates == 0)
        return take_from_top(heap, size);
    /* Gaps can lie in the reserve, and a program that filled them would wear it away. */
    if (heap->taken + size > heap->limit)
        return NO_BLOCK;
    if (size > EXACT_BINS) {
        gap = search_bin(heap, bin, size, QUICK_SEARCH);
        if (gap != NO_BLOCK)
            return take_from_gap(heap, gap, size);
        candidates &= ~UINT32_C(1);
    }
    if (candidates != 0)
        return take_from_gap(heap, heap->bins[bin + (unsigned)__builtin_ctz(candidates)], size);

    uint32_t position = take_from_top(heap, size);
    if (position != NO_BLOCK)
        return position;
    gap = search_bin(heap, bin, size, UINT32_MAX);
    return gap == NO_BLOCK ? NO_BLOCK : take_from_gap(heap, gap, size);
}

bool idem_space_take_at(idem_heap *heap, uint32_t position, uint32_t size)
{
    if (position == heap->top)
        return take_from_top(heap, size) != NO_BLOCK;
    if (heap->taken + size > heap->limit || !gap_starts_at(heap, position) || gap_size(heap, position) < size)
        return false;
    take_from_gap(heap, position, size);
    return true;
}

void idem_space_give(idem_heap *heap, uint32_t position, uint32_t size)
{
    uint32_t end = position + size, before = gap_size_before(heap, position);

    POISON(granule(heap, position), size * GRANULE);
    heap->taken -= size;
    if (before > 0) {
        position -= before;
        remove_gap(heap, position, before);
    }
    if (end == heap->top) {
        heap->top = position;
        /* With this much room again, the reserve is kept for the next emergency. */
        if (position + 2 * heap->reserve < heap->granules)
            heap->limit = heap->granules - heap->reserve;
        return;
    }
    if (gap_starts_at(heap, end)) {
        uint32_t after = gap_size(heap, end);
        remove_gap(heap, end, after);
        end += after;
    }
    add_gap(heap, position, end - position);
}

uint32_t idem_space_largest(const idem_heap *heap)
{
    uint32_t largest = heap->limit > heap->top ? heap->limit - heap->top : 0;

    if (heap->filled_bins == 0)
        return largest;
    for (uint32_t gap = heap->bins[31 - __builtin_clz(heap->filled_bins)], step = 0;
         gap != NO_BLOCK && walks_on(heap, step++); gap = next_gap(heap, gap))
        if (gap_size(heap, gap) > largest)
            largest = gap_size(heap, gap);
    uint32_t allowed = heap->limit > heap->taken ? heap->limit - heap->taken : 0;
    return largest < allowed ? largest : allowed;
}

READS_FREE_MEMORY bool idem_space_is_consistent(const idem_heap *heap)
{
    uint32_t in_gaps = 0;

    for (unsigned bin = 0; bin < FREE_BINS; bin++) {
        uint32_t previous = NO_BLOCK;
        if ((heap->filled_bins >> bin & 1) != (heap->bins[bin] != NO_BLOCK))
            return false;
        for (uint32_t gap = heap->bins[bin]; gap != NO_BLOCK; previous = gap, gap = next_gap(heap, gap)) {
            if (gap >= heap->top || !gap_starts_at(heap, gap) || granule(heap, gap)->number != previous)
                return false;
            uint32_t size = gap_size(heap, gap), end = gap + size;
            if (bin_for(size) != bin || end >= heap->top || gap_size_before(heap, end) != size ||
                gap_starts_at(heap, end))
                return false;
            in_gaps += size;
        }
    }
    return in_gaps + heap->taken == heap->top;
}
