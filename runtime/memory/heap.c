/* The allocator: a short list of freed blocks for each small size, over coalescing free space.
 *
 * Invariant: a start bit is set for every object, frame and cached block, and for no raw block. The caches
 * make the usual allocation and free a few instructions. They are bounded, so that memory returns to free
 * space promptly, and they are emptied before any request is refused. */
#include "memory/heap.h"

#include "memory/collector.h"
#include "memory/free_space.h"
#include "object/exceptions/exception.h"

enum {
    ROOMY_HEAP = 32 * 1024, /* below this, deep caches would pin too much of the heap */
    RESERVE_SHARE = 10,
    LARGEST_RESERVE = 512, /* granules */
    SMALLEST_HEAP = 64,
};

/* On 32-bit targets a dead object's count field must be able to hold a position; see release.c. */
#define MAX_GRANULES (sizeof(void *) > 4 ? NO_BLOCK - 1 : (HEADER_IMMORTAL >> COUNT_SHIFT) - 1)

#define CACHE_END(room) \
    { \
        .head = {.header = (room)*COUNT_ONE | KIND_CACHED } \
    }

/* Each cache ends with one of these, which says how long it may grow. */
static const idem_cached_block *cache_end(size_t heap_size, size_t granules)
{
    static const idem_cached_block none = CACHE_END(0), few = CACHE_END(2), some = CACHE_END(8),
                                   many = CACHE_END(64);
    if (IDEM_CHECKED)
        return &none; /* so that every request can be failed, and every freed block poisoned */
    if (heap_size < ROOMY_HEAP)
        return granules <= 4 ? &few : &none;
    return granules <= 8 ? &many : &some;
}

bool idem_heap_init(idem_vm *vm, void *region, size_t size)
{
    idem_heap *heap = &vm->heap;
    size_t misalignment = -(uintptr_t)region % GRANULE;

    if (size < misalignment + (SMALLEST_HEAP + 2) * GRANULE)
        return false;
    size_t total = (size - misalignment) / GRANULE;
    if (total > MAX_GRANULES)
        total = MAX_GRANULES;
    size_t bitmap = total / (8 * GRANULE + 1) + 1;

    UNPOISON(region, size);
    memset(heap, 0, sizeof *heap);
    heap->starts = (uint32_t *)(void *)((uint8_t *)region + misalignment);
    memset(heap->starts, 0, bitmap * GRANULE);
    heap->base = (uint8_t *)heap->starts + bitmap * GRANULE;
    heap->granules = (uint32_t)(total - bitmap);
    heap->reserve = heap->granules / RESERVE_SHARE;
    if (heap->reserve > LARGEST_RESERVE)
        heap->reserve = LARGEST_RESERVE;
    for (size_t bin = 0; bin < FREE_BINS; bin++)
        heap->bins[bin] = NO_BLOCK;
    for (size_t i = 0; i < CACHED_CLASSES; i++)
        vm->cached[i] = (idem_cached_block *)cache_end(size, i + 1);
    idem_heap_close_reserve(vm);
    idem_heap_tidy(vm);
    return true;
}

void idem_heap_finish(idem_vm *vm)
{
    UNPOISON(vm->heap.base, vm->heap.granules * GRANULE);
}

static uint32_t used_granules(idem_vm *vm)
{
    uint32_t used = vm->heap.taken;

    for (uint32_t i = 0; i < CACHED_CLASSES; i++)
        for (const idem_cached_block *block = vm->cached[i]; block->next; block = block->next)
            used -= i + 1;
    return used;
}

void idem_heap_empty_caches(idem_vm *vm)
{
    for (uint32_t size = 1; size <= CACHED_CLASSES; size++) {
        for (void *block; (block = take_cached(vm, size));) {
            uint32_t position = granule_position(&vm->heap, block);
            toggle_start(&vm->heap, position);
            idem_space_give(&vm->heap, position, size);
        }
    }
}

/* The reserve opens by eighths. What a handler leaves is enough to compile and start a short statement. */
enum { EIGHTHS_FOR_STATEMENT = 1, EIGHTHS_FOR_HANDLER = 3, ALL_EIGHTHS = 8 };

static void open_reserve(idem_heap *heap, uint32_t eighths)
{
    uint32_t limit = heap->granules - heap->reserve + heap->reserve * eighths / ALL_EIGHTHS;

    if (heap->limit < limit)
        heap->limit = limit;
}

void idem_heap_open_reserve(idem_vm *vm)
{
    open_reserve(&vm->heap, ALL_EIGHTHS);
}

void idem_heap_close_reserve(idem_vm *vm)
{
    idem_heap *heap = &vm->heap;

    heap->limit = heap->granules - heap->reserve;
    if (heap->taken > heap->limit) {
        idem_heap_empty_caches(vm);
        open_reserve(heap, EIGHTHS_FOR_STATEMENT);
    }
}

void idem_heap_tidy(idem_vm *vm)
{
    idem_heap *heap = &vm->heap;

    idem_heap_empty_caches(vm);
    /* Collect when seven eighths of what is free now has gone, unless that is very little. */
    uint32_t usable = heap->granules - heap->reserve, room = usable > heap->taken ? usable - heap->taken : 0;
    heap->collect_at = room < usable / 8 ? UINT32_MAX : usable - room / 8;
}

static ALWAYS_INLINE void note_growth(idem_vm *vm)
{
    idem_heap *heap = &vm->heap;

    if (heap->taken > heap->peak)
        heap->peak = heap->taken;
    if (UNLIKELY(heap->taken >= heap->collect_at) && !vm->collector_disabled) {
        heap->collect_at = UINT32_MAX;
        vm->collection_wanted = true;
        vm->budget = 0;
    }
}

static bool is_fault_injected(idem_vm *vm UNUSED)
{
#if IDEM_CHECKED
    uint32_t number = vm->heap.allocations++;
    return number >= vm->heap.fail_from && number < vm->heap.fail_until;
#else
    return false;
#endif
}

static NOINLINE uint32_t take_under_pressure(idem_vm *vm, uint32_t granules, bool may_collect)
{
    idem_heap *heap = &vm->heap;

    idem_heap_empty_caches(vm);
    uint32_t position = idem_space_take(heap, granules);
    if (position != NO_BLOCK || !may_collect || vm->collector_disabled || granules > heap->granules)
        return position;
    if (idem_collect_quietly(vm))
        open_reserve(heap, EIGHTHS_FOR_HANDLER); /* to reach the safe point at which finalisers can run */
    return idem_space_take(heap, granules);
}

/* A block with no start bit, from free space; NULL, raising nothing, if there is no room. */
static void *take_block(idem_vm *vm, size_t size, bool may_collect)
{
    if (size > MAX_BLOCK_SIZE || is_fault_injected(vm))
        return NULL;
#if IDEM_CHECKED
    if (vm->heap.collect_always && may_collect && !vm->collector_disabled)
        idem_collect_quietly(vm);
#endif
    uint32_t granules = (uint32_t)granules_for(size), position = idem_space_take(&vm->heap, granules);
    if (UNLIKELY(position == NO_BLOCK))
        position = take_under_pressure(vm, granules, may_collect);
    if (UNLIKELY(position == NO_BLOCK))
        return NULL;
    note_growth(vm);

    void *block = granule_address(&vm->heap, position);
    POISON(block, granules * GRANULE);
    UNPOISON(block, size);
    if (IDEM_CHECKED)
        memset(block, 0xA5, size < 256 ? size : 256);
    return block;
}

static NOINLINE void *refuse(idem_vm *vm)
{
    open_reserve(&vm->heap, EIGHTHS_FOR_HANDLER);
    return idem_raise_memory_error(vm);
}

static ALWAYS_INLINE bool is_cached_size(size_t size)
{
    return size - 1 < CACHED_CLASSES * GRANULE;
}

void *idem_heap_adopt(idem_vm *vm, void *block, uint32_t kind_and_flags)
{
    toggle_start(&vm->heap, granule_position(&vm->heap, block));
    VALUE(block)->header = COUNT_ONE | kind_and_flags;
    return block;
}

static NOINLINE void *new_uncached(idem_vm *vm, uint32_t kind_and_flags, size_t size)
{
    void *block = take_block(vm, size, true);
    return block ? idem_heap_adopt(vm, block, kind_and_flags) : refuse(vm);
}

void *idem_heap_new(idem_vm *vm, uint32_t kind_and_flags, size_t size)
{
    idem_value object = is_cached_size(size) ? take_cached(vm, granules_for(size)) : NULL;

    if (UNLIKELY(!object))
        return new_uncached(vm, kind_and_flags, size);
    object->header = COUNT_ONE | kind_and_flags;
    return object;
}

void *idem_heap_try_new(idem_vm *vm, uint32_t kind_and_flags, size_t size)
{
    void *block = take_block(vm, size, false);
    return block ? idem_heap_adopt(vm, block, kind_and_flags) : NULL;
}

void *idem_heap_new_prefixed(idem_vm *vm, uint32_t kind_and_flags, size_t size)
{
    idem_prefix *prefix = idem_raw_new(vm, sizeof *prefix + size);
    return prefix ? idem_heap_adopt(vm, prefix + 1, kind_and_flags) : NULL;
}

static NOINLINE void free_uncached(idem_vm *vm, void *object, size_t size)
{
    uint32_t position = granule_position(&vm->heap, object);

    IDEM_ASSERT(is_in_heap(vm, object) && is_start(&vm->heap, position) && !IS_POISONED(object, size));
    toggle_start(&vm->heap, position);
    idem_space_give(&vm->heap, position, (uint32_t)granules_for(size));
}

void idem_heap_free(idem_vm *vm, void *object, size_t size)
{
    if (UNLIKELY(!is_cached_size(size) || !give_cached(vm, object, granules_for(size))))
        free_uncached(vm, object, size);
}

static HOT_INLINE void *try_raw(idem_vm *vm, size_t size)
{
    void *block = is_cached_size(size) ? take_cached(vm, granules_for(size)) : NULL;

    if (LIKELY(block)) {
        toggle_start(&vm->heap, granule_position(&vm->heap, block));
        return block;
    }
    return size == 0 ? vm->heap.base : take_block(vm, size, true);
}

void *idem_raw_new(idem_vm *vm, size_t size)
{
    void *block = try_raw(vm, size);
    return block ? block : refuse(vm);
}

void idem_raw_free(idem_vm *vm, void *block, size_t size)
{
    if (!block || size == 0)
        return;
    uint32_t position = granule_position(&vm->heap, block);

    IDEM_ASSERT(is_in_heap(vm, block) && !is_start(&vm->heap, position) && !IS_POISONED(block, size));
    if (is_cached_size(size) && give_cached(vm, block, granules_for(size)))
        toggle_start(&vm->heap, position);
    else
        idem_space_give(&vm->heap, position, (uint32_t)granules_for(size));
}

bool idem_heap_resize_in_place(idem_vm *vm, void *object, size_t old_size, size_t new_size)
{
    if (new_size > MAX_BLOCK_SIZE)
        return false;
    uint32_t position = granule_position(&vm->heap, object);
    uint32_t had = (uint32_t)granules_for(old_size), wanted = (uint32_t)granules_for(new_size);

    if (wanted < had) {
        idem_space_give(&vm->heap, position + wanted, had - wanted);
    } else if (wanted > had) {
        if (!idem_space_take_at(&vm->heap, position + had, wanted - had))
            return false;
        note_growth(vm);
    }
    size_t kept = (old_size < new_size ? old_size : new_size) / GRANULE * GRANULE;
    POISON((uint8_t *)object + kept, wanted * GRANULE - kept);
    UNPOISON((uint8_t *)object + kept, new_size - kept);
    return true;
}

void *idem_raw_try_resize(idem_vm *vm, void *block, size_t old_size, size_t new_size)
{
    if (!block || old_size == 0)
        return try_raw(vm, new_size);
    /* A small block that grows moves between caches, which is quicker than taking its neighbour. */
    bool moves_quickly = granules_for(new_size) > granules_for(old_size) && is_cached_size(new_size);
    if (!moves_quickly && idem_heap_resize_in_place(vm, block, old_size, new_size))
        return block;

    void *moved = try_raw(vm, new_size);
    if (!moved)
        return NULL;
    if (moves_quickly) {
        memcpy(moved, block, old_size);
    } else if (!idem_try_move(vm, moved, block, old_size)) {
        idem_raw_free(vm, moved, new_size);
        return NULL;
    }
    idem_raw_free(vm, block, old_size);
    return moved;
}

void *idem_raw_resize(idem_vm *vm, void *block, size_t old_size, size_t new_size)
{
    void *resized = idem_raw_try_resize(vm, block, old_size, new_size);
    return resized ? resized : refuse(vm);
}

static ALWAYS_INLINE uint32_t position_after(const idem_heap *heap, const void *previous)
{
    return previous ? granule_position(heap, previous) + 1 : 0;
}

/* The first object from `position` on. It gives up near `end`, which is at most the top. */
static HOT_INLINE READS_FREE_MEMORY idem_value first_object(const idem_heap *heap, uint32_t position,
                                                            uint32_t end)
{
    while (position < end) {
        uint32_t bits = heap->starts[position / 32] >> (position % 32);
        if (bits == 0) {
            position = (position | 31) + 1;
            continue;
        }
        position += (uint32_t)__builtin_ctz(bits);
        idem_value object = granule_address(heap, position++);
        if ((object->header & KIND_MASK) >= KIND_FRAME && !is_dying(object))
            return object;
    }
    return NULL;
}

READS_FREE_MEMORY idem_value idem_heap_next_object(idem_vm *vm, const void *previous)
{
    return first_object(&vm->heap, position_after(&vm->heap, previous), vm->heap.top);
}

READS_FREE_MEMORY idem_value idem_heap_search_on(idem_vm *vm, const void *previous)
{
    enum { GRANULES_PER_STRETCH = 512 };
    const idem_heap *heap = &vm->heap;
    idem_value object = NULL;

    for (uint32_t position = position_after(heap, previous); !object && position < heap->top && spend(vm, 1);
         position += GRANULES_PER_STRETCH)
        object = first_object(heap, position,
                              heap->top - position < GRANULES_PER_STRETCH ? heap->top
                                                                          : position + GRANULES_PER_STRETCH);
    return object;
}

size_t idem_heap_used(idem_vm *vm)
{
    return used_granules(vm) * GRANULE;
}

idem_heap_usage idem_heap_measure(idem_vm *vm)
{
    const idem_heap *heap = &vm->heap;

    idem_heap_empty_caches(vm);
    uint32_t end = heap->limit > heap->taken ? heap->limit : heap->taken;
    return (idem_heap_usage){ .used = heap->taken * GRANULE,
                              .free = (end - heap->taken) * GRANULE,
                              .peak = heap->peak * GRANULE,
                              .largest = idem_space_largest(heap) * GRANULE };
}

bool idem_heap_is_consistent(idem_vm *vm)
{
    for (idem_value object = NULL; (object = idem_heap_next_object(vm, object));)
        if (kind_of(object) > KIND_OTHER || (kind_of(object) != KIND_FRAME && object->header < COUNT_ONE))
            return false;
    return idem_space_is_consistent(&vm->heap);
}
