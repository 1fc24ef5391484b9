/* The heap: blocks keep their contents, free space joins up again, and running out is survivable. */
#include "memory/heap.h"
#include "object/exceptions/exception.h"
#include "unit.h"

static bool is_filled(const uint8_t *block, size_t size, uint8_t byte)
{
    while (size && block[size - 1] == byte)
        size--;
    return size == 0;
}

static void blocks_are_aligned_and_cost_only_their_rounding(idem_vm *vm)
{
    size_t before = idem_heap_used(vm);
    for (size_t size = 0; size <= 300; size++) {
        void *block = idem_raw_new(vm, size);
        CHECK(block && (uintptr_t)block % GRANULE == 0);
        CHECK(idem_heap_used(vm) - before == granules_for(size) * GRANULE);
        idem_raw_free(vm, block, size);
    }
}

static void random_traffic_keeps_contents_and_leaves_one_free_block(idem_vm *vm)
{
    enum { SLOTS = 16, ROUNDS = 3000 };
    uint8_t *blocks[SLOTS] = { NULL };
    size_t sizes[SLOTS] = { 0 }, largest = idem_heap_measure(vm).largest;

    for (int round = 0; round < ROUNDS; round++) {
        uint8_t slot = (uint8_t)unit_random(SLOTS);
        size_t size = 1 + unit_random(largest / SLOTS / 3), kept = size < sizes[slot] ? size : sizes[slot];
        CHECK(is_filled(blocks[slot], sizes[slot], slot));
        if (unit_random(2)) {
            idem_raw_free(vm, blocks[slot], sizes[slot]);
            blocks[slot] = idem_raw_new(vm, size);
            kept = 0;
        } else {
            blocks[slot] = idem_raw_resize(vm, blocks[slot], sizes[slot], size);
        }
        CHECK(blocks[slot] && is_filled(blocks[slot], kept, slot));
        memset(blocks[slot], slot, sizes[slot] = size);
        CHECK(round % 100 || idem_heap_is_consistent(vm));
    }
    for (size_t slot = 0; slot < SLOTS; slot++)
        idem_raw_free(vm, blocks[slot], sizes[slot]);
    CHECK(idem_heap_measure(vm).largest == largest);
}

static void shrinking_does_not_move_and_failed_growth_changes_nothing(idem_vm *vm)
{
    uint8_t *block = idem_raw_new(vm, 400);
    CHECK(block);
    memset(block, 7, 400);
    CHECK(idem_raw_resize(vm, block, 400, 200) == block);
    CHECK(!idem_raw_resize(vm, block, 200, MAX_BLOCK_SIZE) && idem_error_catch(vm, &idem_memory_error));
    CHECK(is_filled(block, 200, 7));
    idem_raw_free(vm, block, 200);
}

static void sizes_that_would_wrap_are_refused(idem_vm *vm)
{
    const size_t sizes[] = { SIZE_MAX, SIZE_MAX - GRANULE + 2, array_size(SIZE_MAX / 2 + 2, 2) };
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        CHECK(!idem_raw_new(vm, sizes[i]) && idem_error_catch(vm, &idem_memory_error));
}

static void a_full_heap_raises_and_the_reserve_still_serves(idem_vm *vm)
{
    enum { SIZE = 32 };
    void **chain = NULL;
    for (void **block; (block = idem_raw_new(vm, SIZE)); chain = block)
        *block = chain;
    CHECK(idem_error_catch(vm, &idem_memory_error));

    idem_heap_open_reserve(vm);
    void *spare = idem_raw_new(vm, SIZE);
    CHECK(spare);
    idem_raw_free(vm, spare, SIZE);
    idem_heap_close_reserve(vm);
    while (chain) {
        void **next = *chain;
        idem_raw_free(vm, chain, SIZE);
        chain = next;
    }
}

const unit_test heap_tests[] = {
    UNIT_TEST(blocks_are_aligned_and_cost_only_their_rounding),
    UNIT_TEST(random_traffic_keeps_contents_and_leaves_one_free_block),
    UNIT_TEST(shrinking_does_not_move_and_failed_growth_changes_nothing),
    UNIT_TEST(sizes_that_would_wrap_are_refused),
    UNIT_TEST(a_full_heap_raises_and_the_reserve_still_serves),
    { NULL, NULL },
};
