/* NOR flash in RAM behind the hal_store functions, whose power can be cut in the middle of an operation. */
#ifndef TESTS_FAKE_FLASH_H
#define TESTS_FAKE_FLASH_H

#include <setjmp.h>
#include <stdbool.h>
#include <stdint.h>

enum { FAKE_FLASH_WORDS = 24 * 1024 / 4, FAKE_FLASH_BLOCKS = 24 };

typedef struct {
    uint32_t words[FAKE_FLASH_WORDS];
    uint8_t writes[FAKE_FLASH_WORDS]; /* to each word since it was erased */
    uint32_t erases[FAKE_FLASH_BLOCKS];
    uint32_t block_size, block_count;
    bool was_misused; /* a word was written a third time */
    bool is_worn_out; /* erasing does nothing */
} fake_flash_state;

extern fake_flash_state fake_flash;

/* If not 0, the operation of that number, counting from 1, is left incomplete and jumps to power_failure. */
extern uint32_t operations_until_cut;
extern jmp_buf power_failure;

void fake_flash_reset(uint32_t block_size, uint32_t block_count);

#endif
