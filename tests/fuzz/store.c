/* Mounting a damaged file store: the input is a list of changes to a store that has seen some use.
 *
 * The damaged store is tried as it is, and again with its records' checks made right, since those would
 * otherwise turn away all but the simplest damage. */
#include "fuzz.h"
#include "hal.h"
#include "store/internal.h"

enum { BLOCK_SIZE = 512, BLOCK_COUNT = 6, BLOCK_HEADER_SIZE = 12, WORD = sizeof(uint32_t) };

static uint32_t flash[BLOCK_COUNT * BLOCK_SIZE / WORD];

hal_store_area hal_store(void)
{
    return (hal_store_area){ flash, BLOCK_SIZE, BLOCK_COUNT };
}

void hal_store_erase(const uint32_t *block)
{
    memset(&flash[block - flash], 0xFF, BLOCK_SIZE);
}

void hal_store_program(const uint32_t *word, uint32_t value)
{
    flash[word - flash] &= value;
}

static uint32_t add_to_crc(uint32_t crc, const void *data, size_t size)
{
    for (size_t bit = 0; bit < size * 8; bit++)
        crc = crc >> 1 ^ ((crc ^ ((const uint8_t *)data)[bit / 8] >> bit % 8) & 1) * UINT32_C(0xEDB88320);
    return crc;
}

/* Returns whether any check was wrong. */
static bool seal_records(uint8_t *block)
{
    bool changed = false;
    for (size_t at = BLOCK_HEADER_SIZE; at + sizeof(store_record) <= BLOCK_SIZE;) {
        store_record *record = (store_record *)(block + at);
        at += sizeof *record + (payload_size(record) + WORD - 1) / WORD * WORD;
        if (record->tag & TAG_PENDING || at > BLOCK_SIZE)
            break;
        uint32_t head = add_to_crc(UINT32_MAX, record, offsetof(store_record, check));
        uint32_t check = ~add_to_crc(head, record->payload, payload_size(record));
        changed |= record->check != check;
        record->check = check;
    }
    return changed;
}

static void restore_sound_store(void)
{
    static uint32_t sound[sizeof flash / WORD];
    static bool is_made;
    if (!is_made) {
        REQUIRE(store_mount() == 0);
        instance_check("fill_store", &store_file_system, (const uint8_t *)"", 0);
        memcpy(sound, flash, sizeof flash);
        is_made = true;
    }
    memcpy(flash, sound, sizeof flash);
}

/* A change is an offset of two bytes, and the bits to flip there. */
static void damage(const uint8_t *changes, size_t size)
{
    restore_sound_store();
    for (; size >= 3; changes += 3, size -= 3)
        ((uint8_t *)flash)[(size_t)(changes[0] | changes[1] << 8) % sizeof flash] ^= changes[2];
}

/* Whatever is done to a store that mounts, it mounts again. */
static void use_store(void)
{
    int status = store_mount();
    REQUIRE(status == 0 || status == -IDEM_EIO);
    instance_check("use_store", &store_file_system, (const uint8_t *)"", 0);
    REQUIRE(status != 0 || store_mount() == 0);
}

void fuzz_store(const uint8_t *data, size_t size)
{
    damage(data, size);
    use_store();

    damage(data, size);
    bool changed = false;
    for (size_t i = 0; i < BLOCK_COUNT; i++)
        changed |= seal_records((uint8_t *)flash + i * BLOCK_SIZE);
    if (changed)
        use_store();
}

void fuzz_calls(const uint8_t *data, size_t size)
{
    restore_sound_store();
    REQUIRE(store_mount() == 0);
    instance_check("check_calls", &store_file_system, data, size);
    REQUIRE(store_mount() == 0);
}
