/* The test firmware: the portable tests, then those of the hardware.
 *
 * A fault abandons the program, so the tests that cause one come last, and each goes on in its handler. */
#include "../unit.h"
#include "hal.h"
#include "object/numbers/int.h"

enum { HAS_MPU = __ARM_ARCH >= 7 };

static void time_is_monotonic_across_ticks(idem_vm *vm UNUSED)
{
    uint64_t start = hal_time_us();
    for (uint64_t last = start, now; last - start < 20000; last = now) {
        now = hal_time_us();
        CHECK(now >= last && now - last < 100);
    }
}

/* The tests run at 32 ns an instruction. The tick may add a fifth of a percent. */
static void time_counts_instructions(idem_vm *vm UNUSED)
{
    uint32_t passes = 1000000;
    uint64_t start = hal_time_us();
    __asm__ volatile(".syntax unified\n1: subs %0, #1\n bne 1b" : "+l"(passes) : : "cc");
    uint64_t elapsed = hal_time_us() - start;
    CHECK(elapsed >= 63990 && elapsed <= 64130);
}

/* Calls through volatile pointers reach the functions themselves, never the compiler's inline forms. */
static void check_memory_functions(size_t to, size_t from, size_t size)
{
    void *(*volatile move)(void *, const void *, size_t) = memmove;
    void *(*volatile copy)(void *, const void *, size_t) = memcpy;
    void *(*volatile fill)(void *, int, size_t) = memset;
    int (*volatile compare)(const void *, const void *, size_t) = memcmp;
    uint8_t moved[48], copied[48], filled[48];
    for (size_t i = 0; i < sizeof moved; i++)
        moved[i] = copied[i] = filled[i] = (uint8_t)i;

    int order = compare(moved + to, copied + from, size);
    CHECK(size == 0 || to == from ? order == 0 : to < from ? order < 0 : order > 0);
    copy(copied + to, moved + from, size);
    move(moved + to, moved + from, size);
    fill(filled + to, 0x1AB, size);
    for (size_t i = 0; i < sizeof moved; i++) {
        bool inside = i - to < size;
        CHECK(moved[i] == (inside ? i - to + from : i) && copied[i] == moved[i]);
        CHECK(filled[i] == (inside ? 0xAB : i));
    }
}

static void memory_functions_serve_every_size_and_alignment(idem_vm *vm UNUSED)
{
    for (size_t offsets = 0; offsets < 64; offsets++) {
        for (size_t size = 0; size <= 40; size++)
            check_memory_functions(offsets / 8, offsets % 8, size);
    }
}

static const unit_test board_tests[] = {
    UNIT_TEST(memory_functions_serve_every_size_and_alignment),
    UNIT_TEST(time_is_monotonic_across_ticks),
    UNIT_TEST(time_counts_instructions),
    { NULL, NULL },
};

static int after_stack_overflow(const hal_fault *fault)
{
    unit_check(fault && strcmp(fault->cause, "stack overflow") == 0, __FILE__, __LINE__);
    unit_conclude("a_stack_overflow_faults");
    return unit_finish();
}

static NOINLINE uint32_t recurse(uint32_t depth)
{
    volatile uint32_t frame[64];
    frame[0] = depth;
    return depth ? recurse(depth - 1) + frame[0] : 0;
}

static volatile int32_t *value_of_42(void)
{
    return &((idem_int *)SMALL_INT(42))->value;
}

static void check_store_into_42(const hal_fault *fault)
{
    CHECK(fault && hal_is_read_only(fault->pc));
    CHECK(*value_of_42() == 42);
    CHECK(!HAS_MPU || strcmp(fault->cause, "memory protection fault") == 0);
    CHECK(!HAS_MPU || (fault->has_address && fault->address == (uintptr_t)value_of_42()));
}

static int after_store_into_42(const hal_fault *fault)
{
    check_store_into_42(fault);
    unit_conclude("a_store_into_42_faults_and_changes_nothing");

    hal_on_fault(after_stack_overflow);
    recurse((uint32_t)hal_stack().size);
    return after_stack_overflow(NULL);
}

int main(void)
{
    hal_region heap = hal_heap();
    unit_run_portable_tests(heap.start, heap.size);
    unit_run(board_tests, heap.start, heap.size);

    /* The nRF51 has no MPU. Its flash ignores a stray word, but faults on a byte. */
    hal_on_fault(after_store_into_42);
    __asm__ volatile("strb %1, [%0]" : : "l"(value_of_42()), "l"(43) : "memory");
    return after_store_into_42(NULL);
}
