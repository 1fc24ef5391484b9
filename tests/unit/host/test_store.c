/* The file store on a fake flash, against a model: power cuts, a full store, wear and damage. */
#include <stdio.h>

#include "../unit.h"
#include "fake_flash.h"
#include "store/store.h"

enum { FILE_COUNT = 5, LARGEST = 1500, ABSENT = -1, STATE_WORDS = 40, LEAST_CUTS = 10000 };
enum { REPLACING = IDEM_OPEN_WRITE | IDEM_OPEN_CREATE | IDEM_OPEN_TRUNCATE };

static const idem_file_system *const files = &store_file_system;
static const char *const paths[FILE_COUNT] = { "/main.py", "/a", "/log.txt", "/lib/a", "/lib/sensor.py" };

typedef struct {
    int32_t sizes[FILE_COUNT];
    uint8_t contents[FILE_COUNT][LARGEST];
    bool has_spare_directory;
} model;

typedef enum { REPLACE, APPEND, PATCH, RENAME, REMOVE, TOGGLE_DIRECTORY, ACTION_COUNT } action;

typedef struct {
    action action;
    uint32_t file, other, offset, size, piece;
    uint8_t data[LARGEST];
} step;

static int write_file(const char *path, unsigned flags, uint32_t offset, const void *data, uint32_t size,
                      uint32_t piece)
{
    static uint64_t state[STATE_WORDS];
    memset(state, 0, sizeof state);
    int error = files->open(NULL, state, path, flags);
    if (error)
        return error;
    for (uint32_t done = 0; done < size && !error; done += piece)
        error = files->write(NULL, state, offset + done, (const uint8_t *)data + done,
                             size - done < piece ? size - done : piece);
    return files->close(NULL, state);
}

/* Returns the size, or the error. */
static int32_t read_file(const char *path, void *buffer, size_t capacity)
{
    uint64_t state[STATE_WORDS] = { 0 };
    int32_t result = files->open(NULL, state, path, IDEM_OPEN_READ);
    if (result == 0) {
        result = files->read(NULL, state, 0, buffer, capacity);
        files->close(NULL, state);
    }
    return result;
}

static bool store_matches(const model *expected)
{
    size_t names_size = sizeof "lib" + (expected->has_spare_directory ? sizeof "spare" : 0);
    for (size_t i = 0; i < FILE_COUNT; i++) {
        uint8_t found[LARGEST + 1];
        int32_t size = read_file(paths[i], found, sizeof found);
        if (expected->sizes[i] == ABSENT
                ? size != -IDEM_ENOENT
                : size != expected->sizes[i] || memcmp(found, expected->contents[i], (size_t)size) != 0)
            return false;
        names_size += size < 0 ? 0 : strlen(strrchr(paths[i], '/'));
    }
    return files->list(NULL, "/", NULL, 0) + files->list(NULL, "/lib", NULL, 0) == (int32_t)names_size;
}

static void choose_step(step *next, const model *before, uint32_t largest)
{
    next->file = unit_random(FILE_COUNT);
    next->other = (next->file + 1 + unit_random(FILE_COUNT - 1)) % FILE_COUNT;
    int32_t size = before->sizes[next->file];
    next->action = size == ABSENT ? REPLACE : (action)unit_random(ACTION_COUNT);
    next->offset = next->action == APPEND  ? (uint32_t)size
                   : next->action == PATCH ? unit_random((uint32_t)size + 9)
                                           : 0;
    next->offset = next->offset < largest ? next->offset : largest;
    next->size = unit_random((largest - next->offset) / (next->action == REPLACE ? 1 : 4) + 1);
    next->piece = 1 + unit_random(300);
    for (size_t i = 0; i < next->size; i++)
        next->data[i] = unit_random(4) ? (uint8_t)unit_random(256) : 0xFF;
}

static void apply_to_model(const step *next, model *state)
{
    int32_t *size = &state->sizes[next->file];
    uint8_t *content = state->contents[next->file];
    if (next->action == RENAME) {
        state->sizes[next->other] = *size;
        memcpy(state->contents[next->other], content, LARGEST);
    }
    if (next->action == TOGGLE_DIRECTORY) {
        state->has_spare_directory ^= true;
    } else if (next->action >= RENAME) {
        *size = ABSENT;
    } else {
        *size = next->action == REPLACE ? 0 : *size;
        memset(content + *size, 0, (size_t)(LARGEST - *size));
        memcpy(content + next->offset, next->data, next->size);
        if (next->size > 0 && (int32_t)(next->offset + next->size) > *size)
            *size = (int32_t)(next->offset + next->size);
    }
}

static int apply_to_store(const step *next, const model *before)
{
    const char *path = paths[next->file];
    if (next->action == RENAME)
        return files->rename(NULL, path, paths[next->other]);
    if (next->action == REMOVE)
        return files->remove(NULL, path);
    if (next->action == TOGGLE_DIRECTORY)
        return (before->has_spare_directory ? files->remove : files->make_directory)(NULL, "/spare");
    return write_file(path, next->action == REPLACE ? REPLACING : IDEM_OPEN_WRITE, next->offset, next->data,
                      next->size, next->piece);
}

/* Runs a step, or just a mount, until that operation on the flash. Returns whether it was cut short. */
static bool is_cut_short(const step *next, const model *before, uint32_t cut, int *result)
{
    operations_until_cut = cut;
    if (setjmp(power_failure))
        return true;
    *result = next ? apply_to_store(next, before) : store_mount();
    operations_until_cut = 0;
    return false;
}

/* Cuts each step at every operation. The workload often goes on from one of those cuts, so debris piles up.
 */
static void sweep(uint32_t block_size, uint32_t block_count, uint32_t largest, uint32_t *cuts)
{
    static model before, after;
    static step next;
    static fake_flash_state saved;
    fake_flash_reset(block_size, block_count);
    CHECK(store_mount() == 0 && files->make_directory(NULL, "/lib") == 0);
    before = (model){ .sizes = { ABSENT, ABSENT, ABSENT, ABSENT, ABSENT } };
    while (*cuts < LEAST_CUTS) {
        choose_step(&next, &before, largest);
        after = before;
        apply_to_model(&next, &after);
        saved = fake_flash;
        int result = 0;
        uint32_t cut = 1;
        for (; is_cut_short(&next, &before, cut, &result); cut++, ++*cuts) {
            CHECK(store_mount() == 0 && (store_matches(&before) || store_matches(&after)));
            CHECK(!fake_flash.was_misused);
            fake_flash = saved;
            CHECK(store_mount() == 0);
        }
        CHECK(result == 0 || (result == -IDEM_ENOSPC && next.action != REMOVE));
        CHECK(store_matches(result == 0 ? &after : &before));
        if (unit_random(3) == 0) {
            fake_flash = saved;
            CHECK(store_mount() == 0);
            is_cut_short(&next, &before, 1 + unit_random(cut), &result);
        }
        CHECK(store_mount() == 0 && !fake_flash.was_misused);
        if (store_matches(&after))
            before = after;
        CHECK(store_matches(&before));
    }
}

static void no_power_cut_loses_a_file(idem_vm *vm UNUSED)
{
    static const struct {
        uint32_t block_size, block_count, largest;
    } stores[] = { { 256, 8, 500 }, { 2048, 2, 500 }, { 1024, 6, LARGEST } };
    CHECK(files->file_size <= STATE_WORDS * sizeof(uint64_t));
    for (size_t i = 0; i < COUNT_OF(stores); i++) {
        uint32_t cuts = 0;
        sweep(stores[i].block_size, stores[i].block_count, stores[i].largest, &cuts);
        printf("%u blocks of %u bytes: %u cuts\n", stores[i].block_count, stores[i].block_size, cuts);
    }
}

static void the_first_format_survives_power_cuts(idem_vm *vm UNUSED)
{
    int result;
    for (uint32_t cut = 1; cut < 40; cut++) {
        fake_flash_reset(256, 8);
        is_cut_short(NULL, NULL, cut, &result);
        is_cut_short(NULL, NULL, 1 + cut / 2, &result);
        CHECK(store_mount() == 0 && files->make_directory(NULL, "/lib") == 0);
    }
}

static uint32_t total_erases(void)
{
    uint32_t total = 0;
    for (size_t i = 0; i < FAKE_FLASH_BLOCKS; i++)
        total += fake_flash.erases[i];
    return total;
}

static void a_full_store_loses_nothing_and_can_be_emptied(idem_vm *vm UNUSED)
{
    static uint8_t data[20 * 1024], found[sizeof data + 1];
    for (size_t i = 0; i < sizeof data; i++)
        data[i] = (uint8_t)unit_random(256);
    fake_flash_reset(1024, 24);
    CHECK(store_mount() == 0 && write_file("/big", REPLACING, 0, data, sizeof data, 16) == 0);
    CHECK(write_file("/big", REPLACING, 0, data + 1, 4096, 256) == -IDEM_ENOSPC);
    char path[16];
    int count = 0;
    do
        (void)snprintf(path, sizeof path, "/%d", count++);
    while (files->make_directory(NULL, path) == 0);
    uint32_t erases = total_erases();
    CHECK(files->make_directory(NULL, path) == -IDEM_ENOSPC && total_erases() == erases);
    CHECK(store_mount() == 0 && read_file("/big", found, sizeof found) == sizeof data);
    CHECK(memcmp(found, data, sizeof data) == 0 && files->remove(NULL, "/big") == 0);
    CHECK(write_file("/new", REPLACING, 0, data, sizeof data, 256) == 0);
}

static void wear_is_even_and_worn_flash_is_reported(idem_vm *vm UNUSED)
{
    static const uint8_t data[3000];
    uint8_t found[sizeof data];
    fake_flash_reset(1024, 8);
    CHECK(store_mount() == 0 && write_file("/fixed", REPLACING, 0, data, sizeof data, 256) == 0);
    for (int i = 0; i < 2000; i++)
        CHECK(write_file("/counter", REPLACING, 0, &i, sizeof i, sizeof i) == 0);
    for (size_t i = 0; i < 8; i++)
        CHECK(fake_flash.erases[i] + 1 >= total_erases() / 8 && fake_flash.erases[i] > 10);
    fake_flash.is_worn_out = true;
    int result;
    while ((result = write_file("/counter", REPLACING, 0, data, 100, 100)) == 0) {
    }
    CHECK(result == -IDEM_EIO && store_mount() == 0 &&
          read_file("/fixed", found, sizeof found) == sizeof data);
}

static void damage_is_reported_and_left_alone(idem_vm *vm UNUSED)
{
    static fake_flash_state sound, damaged;
    static const uint8_t data[600] = { 1 };
    uint8_t found[sizeof data];
    fake_flash_reset(256, 6);
    CHECK(store_mount() == 0 && write_file("/a", REPLACING, 0, data, sizeof data, 256) == 0);
    CHECK(files->make_directory(NULL, "/last") == 0);
    sound = fake_flash;
    size_t reported = 0;
    for (size_t byte = 0; byte < 256 * 6; byte++) {
        fake_flash = sound;
        ((uint8_t *)fake_flash.words)[byte] ^= (uint8_t)(2 << unit_random(7));
        damaged = fake_flash;
        int result = store_mount();
        reported += result == -IDEM_EIO;
        CHECK(read_file("/a", found, sizeof found) == (result ? -IDEM_EIO : (int32_t)sizeof data));
        CHECK(result ? files->make_directory(NULL, "/b") == -IDEM_EIO
                     : memcmp(found, data, sizeof data) == 0);
        CHECK(memcmp(fake_flash.words, damaged.words, sizeof damaged.words) == 0);
    }
    CHECK(reported > sizeof data);
    for (size_t word = 0; word < FAKE_FLASH_WORDS; word++)
        fake_flash.words[word] = unit_random(UINT32_MAX);
    CHECK(store_mount() == -IDEM_EIO && files->format(NULL) == 0 && files->list(NULL, "/", NULL, 0) == 0);
}

const unit_test store_tests[] = {
    UNIT_TEST(no_power_cut_loses_a_file),
    UNIT_TEST(the_first_format_survives_power_cuts),
    UNIT_TEST(a_full_store_loses_nothing_and_can_be_emptied),
    UNIT_TEST(wear_is_even_and_worn_flash_is_reported),
    UNIT_TEST(damage_is_reported_and_left_alone),
    { 0 },
};
