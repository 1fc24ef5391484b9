#include "fake_flash.h"
#include "../unit.h"
#include "hal.h"

fake_flash_state fake_flash;
uint32_t operations_until_cut;
jmp_buf power_failure;

void fake_flash_reset(uint32_t block_size, uint32_t block_count)
{
    fake_flash = (fake_flash_state){ .block_size = block_size, .block_count = block_count };
    memset(fake_flash.words, 0xFF, sizeof fake_flash.words);
}

hal_store_area hal_store(void)
{
    return (hal_store_area){ fake_flash.words, fake_flash.block_size, fake_flash.block_count };
}

static bool power_fails(void)
{
    return operations_until_cut && --operations_until_cut == 0;
}

/* The bits of a word that a cut operation reached: none, all, or any. */
static uint32_t reached_bits(void)
{
    uint32_t sort = unit_random(4);
    return sort == 0 ? 0 : sort == 1 ? UINT32_MAX : unit_random(1 << 16) << 16 | unit_random(1 << 16);
}

void hal_store_program(const uint32_t *word, uint32_t value)
{
    size_t index = (size_t)(word - fake_flash.words);
    bool is_cut = power_fails();
    uint32_t before = *word;
    fake_flash.words[index] &= is_cut ? value | ~reached_bits() : value;
    if ((!is_cut || *word != before) && ++fake_flash.writes[index] > 2)
        fake_flash.was_misused = true;
    if (is_cut)
        longjmp(power_failure, 1);
}

void hal_store_erase(const uint32_t *block)
{
    size_t first = (size_t)(block - fake_flash.words), count = fake_flash.block_size / sizeof *block;
    bool is_cut = power_fails();
    /* A cut erase may spare the header and wreck the rest, or the reverse. */
    size_t spared = is_cut ? unit_random(2) * unit_random((uint32_t)count) : 0;
    for (size_t i = first + spared; i < first + count && !fake_flash.is_worn_out; i++) {
        fake_flash.words[i] |= is_cut ? reached_bits() : UINT32_MAX;
        if (fake_flash.words[i] == UINT32_MAX)
            fake_flash.writes[i] = 0;
    }
    fake_flash.erases[first / count]++;
    if (is_cut)
        longjmp(power_failure, 1);
}
