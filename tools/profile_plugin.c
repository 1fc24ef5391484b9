/* A QEMU plugin that counts how often each instruction runs, once the one at from=ADDRESS has been reached.
 * At exit it writes "address count" lines to the file that out=PATH names. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "qemu_plugin.h"

/* Every board's flash is at most this large, and aligned to it. */
enum { FLASH_SPAN = 4 << 20 };

int qemu_plugin_version = PLUGIN_VERSION;

static uint64_t counts[FLASH_SPAN / 2];
static const uint64_t *first_counter;
static FILE *output;

static void count_instruction(unsigned cpu, void *counter)
{
    (void)cpu;
    if (*first_counter || counter == first_counter)
        ++*(uint64_t *)counter;
}

static uint64_t *counter_for(uint64_t address)
{
    return &counts[address % FLASH_SPAN / 2];
}

static void instrument(uint64_t id, qemu_block *block)
{
    (void)id;
    for (size_t i = 0; i < qemu_plugin_tb_n_insns(block); i++) {
        qemu_instruction *instruction = qemu_plugin_tb_get_insn(block, i);
        uint64_t *counter = counter_for(qemu_plugin_insn_vaddr(instruction));
        qemu_plugin_register_vcpu_insn_exec_cb(instruction, count_instruction, 0, counter);
    }
}

static void write_counts(uint64_t id, void *data)
{
    (void)id;
    (void)data;
    for (size_t i = 0; i < FLASH_SPAN / 2; i++) {
        if (counts[i])
            (void)fprintf(output, "%zu %" PRIu64 "\n", 2 * i, counts[i]);
    }
    (void)fclose(output);
}

int qemu_plugin_install(uint64_t id, const void *information, int count, char **arguments)
{
    (void)information;
    if (count != 2 || strncmp(arguments[0], "out=", 4) != 0 || strncmp(arguments[1], "from=", 5) != 0)
        return 1;
    first_counter = counter_for(strtoull(arguments[1] + 5, NULL, 0));
    output = fopen(arguments[0] + 4, "w");
    if (!output)
        return 1;
    qemu_plugin_register_vcpu_tb_trans_cb(id, instrument);
    qemu_plugin_register_atexit_cb(id, write_counts, NULL);
    return 0;
}
