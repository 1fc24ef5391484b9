/* Replaces newlib's routines that move and search by words with ones that go byte by byte, for a chip that is
 * short of flash and has little RAM to move. */
#include <stdint.h>
#include <string.h>

void *memmove(void *target, const void *source, size_t size)
{
    uint8_t *to = target;
    const uint8_t *from = source;
    if (to < from) {
        for (size_t i = 0; i < size; i++)
            to[i] = from[i];
    } else {
        while (size--)
            to[size] = from[size];
    }
    return target;
}

void *memcpy(void *target, const void *source, size_t size)
{
    return memmove(target, source, size);
}

void *memset(void *target, int byte, size_t size)
{
    while (size--)
        ((uint8_t *)target)[size] = (uint8_t)byte;
    return target;
}

void *memchr(const void *data, int byte, size_t size)
{
    for (const uint8_t *cursor = data; size--; cursor++) {
        if (*cursor == (uint8_t)byte)
            return (void *)cursor;
    }
    return NULL;
}

int memcmp(const void *left, const void *right, size_t size)
{
    int order = 0;
    for (size_t i = 0; i < size && !order; i++)
        order = ((const uint8_t *)left)[i] - ((const uint8_t *)right)[i];
    return order;
}

size_t strlen(const char *text)
{
    size_t size = 0;
    while (text[size])
        size++;
    return size;
}
