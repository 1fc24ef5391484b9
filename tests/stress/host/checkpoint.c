/* See checkpoint.h. Nothing here is instrumented, since it copies poisoned memory and the shadow itself. */
#include "checkpoint.h"

#include <sanitizer/asan_interface.h>
#include <stdint.h>
#include <stdlib.h>

#define UNCHECKED __attribute__((no_sanitize("address", "undefined"), noinline))

enum { MOST_REGIONS = 16, CAPACITY = 16 << 20, ROOM_FOR_RESTORING = 512 };

static struct {
    uint8_t *start, *copy;
    size_t size;
} regions[MOST_REGIONS];
static size_t region_count, filled;
static uint8_t copies[CAPACITY];
static uint8_t *stack_bottom;
static void *registers[5];

/* The sanitizer intercepts memcpy. */
static UNCHECKED void copy(uint8_t *to, const uint8_t *from, size_t size)
{
    typedef struct {
        uint8_t bytes[64];
    } line;
    size_t done = 0;
    for (; size - done >= sizeof(line); done += sizeof(line))
        *(volatile line *)(to + done) = *(const line *)(from + done);
    for (; done < size; done++)
        *(volatile uint8_t *)(to + done) = from[done];
}

static UNCHECKED void save(uint8_t *start, size_t size)
{
    if (region_count == MOST_REGIONS || size > CAPACITY - filled)
        abort();
    regions[region_count].start = start;
    regions[region_count].copy = copies + filled;
    regions[region_count++].size = size;
    copy(copies + filled, start, size);
    filled += size;
}

UNCHECKED void checkpoint_include(void *start, size_t size)
{
    size_t scale, offset;
    __asan_get_shadow_mapping(&scale, &offset);
    save(start, size);
    save((uint8_t *)(((uintptr_t)start >> scale) + offset), (size >> scale) + 1);
}

static UNCHECKED void save_stack(const uint8_t *top)
{
    stack_bottom = __builtin_frame_address(0);
    checkpoint_include(stack_bottom, (size_t)(top - stack_bottom));
}

UNCHECKED bool checkpoint_take(const void *stack_top)
{
    if (__builtin_setjmp(registers))
        return false;
    save_stack(stack_top);
    return true;
}

static UNCHECKED _Noreturn void restore(void)
{
    for (size_t i = 0; i < region_count; i++)
        copy(regions[i].start, regions[i].copy, regions[i].size);
    region_count = filled = 0;
    __builtin_longjmp(registers, 1);
}

UNCHECKED void checkpoint_return(void)
{
    /* The copying must run below the stack that it restores. */
    ptrdiff_t above = (uint8_t *)__builtin_frame_address(0) - stack_bottom;
    volatile uint8_t *gap = __builtin_alloca((size_t)(above > 0 ? above : 0) + ROOM_FOR_RESTORING);
    *gap = 0;
    restore();
}
