/* Replaces newlib-nano's memory functions, which move one byte at a time. These move words, and so need a
 * core that allows unaligned access: Cortex-M3 and up. */
#include <stdint.h>
#include <string.h>

typedef uint32_t __attribute__((aligned(1), may_alias)) word;
enum { WORD = sizeof(word) };

/* Also right for an overlap in which the target lies lower. */
static inline void copy_upwards(uint8_t *to, const uint8_t *from, size_t size)
{
    const uint8_t *end = from + size;
    for (size_t blocks = size / (4 * WORD); blocks; blocks--, to += 4 * WORD, from += 4 * WORD) {
        ((word *)to)[0] = ((const word *)from)[0];
        ((word *)to)[1] = ((const word *)from)[1];
        ((word *)to)[2] = ((const word *)from)[2];
        ((word *)to)[3] = ((const word *)from)[3];
    }
    for (const uint8_t *words_end = end - size % WORD; from != words_end; to += WORD, from += WORD)
        *(word *)to = *(const word *)from;
    while (from != end)
        *to++ = *from++;
}

void *memcpy(void *target, const void *source, size_t size)
{
    copy_upwards(target, source, size);
    return target;
}

void *memmove(void *target, const void *source, size_t size)
{
    if ((uintptr_t)target - (uintptr_t)source >= size) {
        copy_upwards(target, source, size);
        return target;
    }
    uint8_t *to = (uint8_t *)target + size;
    const uint8_t *from = (const uint8_t *)source + size;
    for (size_t words = size / WORD; words; words--)
        *(word *)(to -= WORD) = *(const word *)(from -= WORD);
    while (from != source)
        *--to = *--from;
    return target;
}

void *memset(void *target, int byte, size_t size)
{
    uint8_t *to = target, *end = to + size;
    uint32_t pattern = (uint8_t)byte * UINT32_C(0x01010101);
    for (const uint8_t *words_end = end - size % WORD; to != words_end; to += WORD)
        *(word *)to = pattern;
    while (to != end)
        *to++ = (uint8_t)byte;
    return target;
}

int memcmp(const void *first, const void *second, size_t size)
{
    const uint8_t *left = first, *right = second;
    for (; size >= WORD && *(const word *)left == *(const word *)right; size -= WORD) {
        left += WORD;
        right += WORD;
    }
    for (; size; size--, left++, right++) {
        if (*left != *right)
            return *left - *right;
    }
    return 0;
}
