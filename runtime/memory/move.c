/* Moves of large blocks. Each goes in the direction that is right for an overlap. */
#include "memory/move.h"

enum { CHUNK_SIZE = 1024, UNITS_PER_CHUNK = 32 };

bool idem_try_move(idem_vm *vm, void *target, const void *source, size_t size)
{
    for (size_t left = size, chunk; left; left -= chunk) {
        chunk = left < CHUNK_SIZE ? left : CHUNK_SIZE;
        if (chunk == CHUNK_SIZE && !idem_carry_on(vm, UNITS_PER_CHUNK))
            return false;
        size_t offset = (uintptr_t)target - (uintptr_t)source < size ? left - chunk : size - left;
        if (source)
            memmove((char *)target + offset, (const char *)source + offset, chunk);
        else
            memset((char *)target + offset, 0, chunk);
    }
    return true;
}

bool idem_move(idem_vm *vm, void *target, const void *source, size_t size)
{
    return idem_try_move(vm, target, source, size) || idem_give_up(vm);
}

bool idem_same_bytes(idem_vm *vm, const void *left, const void *right, size_t size)
{
    enum { UNCOUNTED_SIZE = 16 };
    for (size_t done = 0, chunk; done < size; done += chunk) {
        chunk = size - done < CHUNK_SIZE ? size - done : CHUNK_SIZE;
        if ((size > UNCOUNTED_SIZE && !idem_carry_on(vm, (int32_t)(chunk / UNCOUNTED_SIZE))) ||
            memcmp((const char *)left + done, (const char *)right + done, chunk) != 0)
            return false;
    }
    return true;
}

idem_value *idem_shift_references(idem_vm *vm, idem_value *target, idem_value *source, size_t count)
{
    bool rises = target > source;
    size_t distance = (size_t)(rises ? target - source : source - target);
    idem_value *gap = rises ? source + count : target;
    while (count) {
        size_t chunk = count < MOST_WORDS_MOVED ? count : MOST_WORDS_MOVED;
        size_t vacated = chunk < distance ? chunk : distance;
        idem_value *from = rises ? gap - chunk : gap + distance;
        idem_move_words(rises ? from + distance : gap, from, chunk * sizeof *from);
        gap = rises ? from : gap + chunk;
        for (from += rises ? 0 : chunk - vacated; vacated; vacated--)
            *from++ = NONE;
        count -= chunk;
        if (count && !idem_carry_on(vm, MOST_WORDS_MOVED / 32))
            break;
    }
    return gap;
}

/* These move four words, and step past them. */
#define FOUR_UP "ldmia %1!, {r3-r6}\n stmia %0!, {r3-r6}\n"
#ifdef __thumb2__
#define FOUR_DOWN "ldmdb %1!, {r3-r6}\n stmdb %0!, {r3-r6}\n"
#else
#define STEP_BACK "subs %0, #16\n subs %1, #16\n"
#define FOUR_DOWN STEP_BACK FOUR_UP STEP_BACK
#endif
#define MOVE_BLOCKS(four) \
    __asm__ volatile(".syntax unified\n 1:" four four "subs %2, #1\n bne 1b" \
                     : "+l"(to), "+l"(from), "+l"(blocks) \
                     : \
                     : "r3", "r4", "r5", "r6", "cc", "memory")

void idem_move_words(void *target, const void *source, size_t size)
{
#ifdef __thumb__
    /* volatile keeps the loops from being turned into calls of memmove. */
    volatile uint32_t *to = target;
    const uint32_t *from = source;
    size_t count = size / sizeof *to;
    bool is_downward = to > from;
    if (is_downward) {
        to += count;
        from += count;
    }
#if !IDEM_TINY
    enum { BLOCK_WORDS = 8 };
    size_t blocks = count / BLOCK_WORDS;
    count %= BLOCK_WORDS;
    if (blocks && is_downward)
        MOVE_BLOCKS(FOUR_DOWN);
    else if (blocks)
        MOVE_BLOCKS(FOUR_UP);
#endif
    for (; count && is_downward; count--)
        *--to = *--from;
    for (; count; count--)
        *to++ = *from++;
#else
    if (size)
        memmove(target, source, size);
#endif
}
