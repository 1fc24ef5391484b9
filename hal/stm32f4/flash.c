/* The STM32F4's store, in sectors of 128 KB. Programming by words needs a supply of 2.7 V or more. The CPU
 * stalls while the flash is busy: for one to two seconds in an erase. */
#include "stm32f4/stm32f4.h"

enum { ACCESS = 0x40023C00, KEY = 0x40023C04, STATUS = 0x40023C0C, CONTROL = 0x40023C10 };
enum { DATA_CACHE = 1 << 10, RESET_DATA_CACHE = 1 << 12, BUSY = 1 << 16, ALL_FLAGS = 0xF3 };
enum { PROGRAM = 1 << 0, ERASE = 1 << 1, SECTOR_SHIFT = 3, BY_WORDS = 2 << 8, START = 1 << 16 };
#define LOCK BIT(31)

/* Sectors 0 to 4 together are as large as each later one. */
enum { FLASH_BASE = 0x08000000, SECTOR_SIZE = 128 * 1024, SMALL_SECTORS = 4 };

hal_store_area hal_store(void)
{
    return is_emulated() ? ram_store() : store_between(store_start, store_end, SECTOR_SIZE);
}

static void begin(uint32_t operation)
{
    write_register(KEY, 0x45670123);
    write_register(KEY, 0xCDEF89AB);
    write_register(STATUS, ALL_FLAGS);
    write_register(CONTROL, BY_WORDS | operation);
}

static void finish(void)
{
    synchronise();
    wait_until_clear(STATUS, BUSY);
    write_register(CONTROL, LOCK);
    /* The data cache may hold the old contents, and can be reset only while it is off. */
    uint32_t access = read_register(ACCESS);
    write_register(ACCESS, access & ~DATA_CACHE);
    write_register(ACCESS, (access & ~DATA_CACHE) | RESET_DATA_CACHE);
    write_register(ACCESS, access & ~DATA_CACHE);
    write_register(ACCESS, access);
}

void hal_store_erase(const uint32_t *block)
{
    if (is_emulated()) {
        ram_store_erase(block);
        return;
    }
    uint32_t sector = SMALL_SECTORS + ((uintptr_t)block - FLASH_BASE) / SECTOR_SIZE;
    begin(ERASE | sector << SECTOR_SHIFT);
    update_register(CONTROL, START, START);
    finish();
}

void hal_store_program(const uint32_t *word, uint32_t value)
{
    if (is_emulated()) {
        ram_store_program(word, value);
        return;
    }
    begin(PROGRAM);
    core_allow_flash_writes(true);
    write_register((uintptr_t)word, value);
    core_allow_flash_writes(false);
    finish();
}
