/* Output that is kept, a clock that only the script advances, and the boards' file store on flash in RAM. */
#define _GNU_SOURCE
#include "world.h"

#include <ftw.h>
#include <stdlib.h>

#include "checkpoint.h"
#include "faults.h"
#include "hal.h"
#include "host/host.h"
#include "store/internal.h"
#include "store/store.h"

enum { OUTPUT_CAPACITY = 1 << 20, BLOCK_SIZE = 4096, BLOCK_COUNT = 6, OPEN_FOLDERS = 8 };

static struct {
    size_t size;
    char text[OUTPUT_CAPACITY];
} outputs[IDEM_STDERR + 1];
static uint64_t now;
static uint32_t flash[BLOCK_SIZE * BLOCK_COUNT / sizeof(uint32_t)];
static size_t folder_size; /* of the path of the script's folder */

static void keep_output(void *context UNUSED, idem_stream stream, const char *data, size_t size)
{
    if (size >= OUTPUT_CAPACITY - outputs[stream].size)
        return;
    memcpy(outputs[stream].text + outputs[stream].size, data, size);
    outputs[stream].size += size;
}

const char *world_output(idem_stream stream)
{
    outputs[stream].text[outputs[stream].size] = '\0';
    return outputs[stream].text;
}

size_t world_output_size(void)
{
    return outputs[IDEM_STDOUT].size + outputs[IDEM_STDERR].size;
}

bool world_has_printed(const char *expected, size_t size)
{
    return outputs[IDEM_STDOUT].size == size && memcmp(outputs[IDEM_STDOUT].text, expected, size) == 0;
}

static uint64_t read_clock(void *context UNUSED)
{
    return ++now;
}

static void advance_clock(void *context UNUSED, uint32_t microseconds)
{
    now += microseconds;
    faults_note_waiting();
}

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

void world_include_in_checkpoint(void)
{
    checkpoint_include(&outputs[IDEM_STDOUT].size, sizeof(size_t));
    checkpoint_include(&outputs[IDEM_STDERR].size, sizeof(size_t));
    checkpoint_include(&now, sizeof now);
    checkpoint_include(flash, sizeof flash);
    checkpoint_include(&store, sizeof store);
}

static bool copy_file(const char *from, const char *to)
{
    const idem_file_system *files = &store_file_system;
    size_t size;
    char *data = host_read_all(from, &size);
    void *file = calloc(1, files->file_size);
    bool copied = data && file && files->open(NULL, file, to, IDEM_OPEN_WRITE | IDEM_OPEN_CREATE) == 0 &&
                  (!size || files->write(NULL, file, 0, data, size) == 0) && files->close(NULL, file) == 0;
    free(file);
    free(data);
    return copied;
}

static int copy_entry(const char *path, const struct stat *status UNUSED, int kind, struct FTW *place)
{
    if (strcmp(path + place->base, "__pycache__") == 0)
        return FTW_SKIP_SUBTREE;
    bool copied = kind == FTW_D
                      ? place->level == 0 || store_file_system.make_directory(NULL, path + folder_size) == 0
                      : place->level == 1 || copy_file(path, path + folder_size);
    return copied ? FTW_CONTINUE : FTW_STOP;
}

idem_config world_open(const char *script)
{
    char *folder = realpath(script, NULL);
    if (!folder)
        abort();
    *strrchr(folder, '/') = '\0';
    folder_size = strlen(folder);
    memset(flash, 0xFF, sizeof flash);
    if (store_mount() != 0 || nftw(folder, copy_entry, OPEN_FOLDERS, FTW_ACTIONRETVAL) != 0)
        abort();
    free(folder);
    return (idem_config){ .struct_size = sizeof(idem_config),
                          .write = keep_output,
                          .clock_us = read_clock,
                          .sleep_us = advance_clock,
                          .files = &store_file_system };
}
