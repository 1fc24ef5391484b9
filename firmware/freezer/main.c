/* The command line of idem-freeze, and its walk through a folder. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */

#include <dirent.h>
#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "freezer/freezer.h"
#include "modules/import/frozen.h"
#include "modules/import/packed.h"
#include "object/text/str.h"

enum { HEAP_SIZE = 256 << 20, INTERN_CAPACITY = 1 << 18, STACK_SIZE = 4 << 20 };

static const char usage[] = "usage: idem-freeze [OPTION]... FOLDER OUTPUT.c\n"
                            "Compiles the .py files under FOLDER into C that defines one const idem_frozen.\n"
                            "  --name=SYMBOL     what to call it; frozen_application by default\n"
                            "  --profile=NAME    the target's profile: full (the default), small or tiny\n"
                            "  --without=MODULE  leave out a top-level module or package; may be repeated\n"
                            "  --library         for the runtime's own library";

/* The freezer makes the library, so it runs without one. */
const struct idem_frozen idem_library = { .modules = (const idem_code *const[]){ NULL } };
const uint8_t idem_packed_modules[1], idem_packed_phrases[3], idem_packed_weights[1];
const uint16_t idem_packed_group_sizes[1];
const size_t idem_packed_group_count;

void fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    exit(EXIT_FAILURE);
}

static _Noreturn void fail_on(const char *path)
{
    fail("idem-freeze: %s: %s", path, strerror(errno));
}

void require(const freezer *job, bool succeeded)
{
    if (succeeded)
        return;
    idem_session_leave(job->vm);
    idem_print_error(job->vm);
    fail("idem-freeze: cannot freeze %s", job->folder);
}

static void *allocate(size_t size)
{
    void *block = malloc(size);
    if (!block)
        fail("idem-freeze: out of memory");
    return block;
}

static char *join_path(const char *folder, const char *name)
{
    size_t size = strlen(folder) + strlen(name) + 2;
    char *path = allocate(size);
    snprintf(path, size, "%s%s%s", folder, *folder ? "/" : "", name);
    return path;
}

/* Returns NULL, with errno set, if the file cannot be read. */
static char *read_file(const char *path, size_t *size)
{
    struct stat status;
    FILE *file = stat(path, &status) == 0 ? fopen(path, "rb") : NULL;
    if (!file)
        return NULL;
    char *data = allocate((size_t)status.st_size + 1);
    *size = fread(data, 1, (size_t)status.st_size, file);
    if (ferror(file))
        fail_on(path);
    fclose(file);
    return data;
}

static const char *option_value(const char *argument, const char *option)
{
    return strncmp(argument, option, strlen(option)) == 0 ? argument + strlen(option) : NULL;
}

/* Whether an option is given with the first `size` bytes of `value`. */
static bool has_option(const freezer *job, const char *option, const char *value, size_t size)
{
    for (char **argument = job->arguments; *argument; argument++) {
        const char *given = option_value(*argument, option);
        if (given && strlen(given) == size && strncmp(given, value, size) == 0)
            return true;
    }
    return false;
}

static void freeze_file(freezer *job, const char *path, const char *relative_path)
{
    size_t size;
    char *source = read_file(path, &size);
    if (!source)
        fail_on(path);
    idem_value filename = idem_str_decode(job->vm, relative_path, strlen(relative_path));
    require(job, filename);
    idem_value code = idem_compile_with(job->vm, source, size, filename, COMPILE_EXEC,
                                        job->profile == PROFILE_FULL && !job->is_library);
    require(job, code);
    free(source);
    write_module(job, code);
}

/* Takes what import could reach: no name has a dot, but for the one in ".py". */
static void freeze_folder(freezer *job, const char *path, const char *relative_path)
{
    struct dirent **entries;
    int count = scandir(path, &entries, NULL, alphasort);
    if (count < 0)
        fail_on(path);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name, *dot = strchr(name, '.');
        if (dot == name || (dot && strcmp(dot, ".py") != 0) ||
            (!*relative_path && has_option(job, "--without=", name, strcspn(name, "."))))
            continue;
        char *entry = join_path(path, name), *relative_entry = join_path(relative_path, name);
        struct stat status;
        if (stat(entry, &status) != 0)
            fail_on(entry);
        if (dot && S_ISREG(status.st_mode))
            freeze_file(job, entry, relative_entry);
        else if (!dot && S_ISDIR(status.st_mode))
            freeze_folder(job, entry, relative_entry);
        free(relative_entry);
        free(entry);
    }
}

/* An output that would not change keeps its date, so a build may run the freezer every time. */
static void save_if_changed(const char *path, const char *text, size_t size)
{
    size_t old_size;
    char *old = read_file(path, &old_size);
    bool is_same = old && old_size == size && memcmp(old, text, size) == 0;
    free(old);
    if (is_same)
        return;
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(text, 1, size, file) != size || fclose(file) != 0)
        fail_on(path);
}

static target_profile profile_named(const char *name)
{
    static const char *const names[] = { "full", "small", "tiny" };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(name, names[i]) == 0)
            return (target_profile)i;
    }
    fail("idem-freeze: there is no profile '%s'. The profiles are: full small tiny", name);
}

static const char *checked_symbol(const char *name)
{
    const char *cursor = name;
    while (*cursor && (uint8_t)*cursor < 0x80 &&
           idem_is_identifier_character((uint8_t)*cursor, cursor == name))
        cursor++;
    if (*cursor || !*name)
        fail("idem-freeze: '%s' is not a C identifier", name);
    return name;
}

/* Returns the arguments that follow the options. */
static char **read_options(freezer *job, char **arguments, const char **symbol)
{
    for (const char *value; *arguments && option_value(*arguments, "--"); arguments++) {
        if (strcmp(*arguments, "--") == 0)
            return arguments + 1;
        if ((value = option_value(*arguments, "--name=")))
            *symbol = checked_symbol(value);
        else if ((value = option_value(*arguments, "--profile=")))
            job->profile = profile_named(value);
        else if (strcmp(*arguments, "--library") == 0)
            job->is_library = true;
        else if (!option_value(*arguments, "--without="))
            fail("%s", usage);
    }
    return arguments;
}

static void write_to_stderr(void *context UNUSED, idem_stream stream UNUSED, const char *data, size_t size)
{
    fwrite(data, 1, size, stderr);
}

static void open_instance(freezer *job)
{
    idem_config config = { .struct_size = sizeof config,
                           .intern_capacity = INTERN_CAPACITY,
                           .stack_size = STACK_SIZE,
                           .write = write_to_stderr };
    idem_status status = idem_open(&job->vm, allocate(HEAP_SIZE), HEAP_SIZE, &config);
    if (status != IDEM_OK)
        fail("idem-freeze: %s", idem_status_text(status));
    job->pool.vm = job->vm;
    idem_session_enter(job->vm);
}

int main(int count, char **arguments)
{
    freezer job = { .arguments = arguments + 1 };
    const char *symbol = "frozen_application";
    char **paths = read_options(&job, arguments + 1, &symbol);
    if (arguments + count - paths != 2)
        fail("%s", usage);
    job.folder = paths[0];
    open_instance(&job);

    char *text;
    size_t size;
    job.out = open_memstream(&text, &size);
    if (!job.out)
        fail_on(paths[1]);
    write_prelude(&job);
    freeze_folder(&job, job.folder, "");
    write_image(&job, symbol);
    if (ferror(job.out) || fclose(job.out) != 0)
        fail_on(paths[1]);
    save_if_changed(paths[1], text, size);
    return EXIT_SUCCESS;
}
