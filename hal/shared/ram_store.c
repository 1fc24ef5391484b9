/* A store in RAM, for boards that have no flash and for chips whose flash the emulator cannot program. */
#include <string.h>

#include "shared/shared.h"

enum { BLOCKS = 16 };

static size_t block_size(void)
{
    return ((uintptr_t)emulated_store_end - (uintptr_t)emulated_store_start) / BLOCKS;
}

hal_store_area ram_store(void)
{
    return (hal_store_area){ emulated_store_start, block_size(), BLOCKS };
}

void ram_store_erase(const uint32_t *block)
{
    memset((uint32_t *)block, 0xFF, block_size());
}

void ram_store_program(const uint32_t *word, uint32_t value)
{
    *(uint32_t *)word &= value;
}
