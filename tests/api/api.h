/* The tests of the C API. They use idem.h as an embedder would, on the host and on boards. Each is run twice:
 * on the caller's stack, and on a stack of the instance's own. */
#ifndef TESTS_API_H
#define TESTS_API_H

#include <string.h>

#include "idem.h"

#define UNUSED __attribute__((unused))
#define NATIVE(name) idem_value name(idem_vm *vm UNUSED, const idem_value *args UNUSED, size_t count UNUSED)

/* The context of an instance under test. */
typedef struct {
    idem_config config;
    char output[400]; /* the start of what was written to either stream */
    size_t output_size;
    unsigned finalised;
    uint64_t time_us; /* a fake clock, which only sleeping advances */
    void (*while_sleeping)(idem_vm *vm);
    const char *only_module; /* that a script may import; NULL allows all */
    idem_vm *vm;
} fixture;

/* A test is given a fresh instance that can import `device`, and must drop every reference that it gets. */
typedef struct {
    const char *name; /* NULL ends a table */
    void (*run)(idem_vm *vm, fixture *state);
} api_test;

#define TEST(name) static void name(idem_vm *vm UNUSED, fixture *state UNUSED)
/* clang-format off */
#define ROW(name) { #name, name }
/* clang-format on */

extern const api_test value_tests[], native_tests[], control_tests[], event_tests[], instance_tests[],
    abort_tests[];
extern const idem_entry device_modules[];

/* A failed check is reported, and ends its test. */
#define CHECK(condition) \
    do { \
        if (!check(condition, __FILE__, __LINE__)) \
            return; \
    } while (0)

bool check(bool holds, const char *file, int line);
void report(const char *text, unsigned number);

idem_status run(idem_vm *vm, const char *source);
bool is_true(idem_vm *vm, const char *expression);
/* Whether the last error has that type and message; message may be NULL. */
bool failed_with(idem_vm *vm, const char *type, const char *message);
/* Takes the value, and makes it a variable of __main__. */
bool define(idem_vm *vm, const char *name, idem_value value);

/* Tears the instance down, and says whether every byte came back. */
bool close_without_leaks(idem_vm *vm);

/* Memory for further instances. */
extern char spare_memory[24 * 1024];

#endif
