/* The C unit tests. They run on the host and on every board, so they need no more than hal.h offers. */
#ifndef TESTS_UNIT_H
#define TESTS_UNIT_H

#include "core/state.h"

/* A test is given a fresh instance, and must leave its heap and its intern table as it found them. */
typedef struct {
    const char *name; /* NULL ends a table */
    void (*run)(idem_vm *vm);
} unit_test;

#define UNIT_TEST(function) \
    { \
#function, function \
    }

enum { UNIT_INTERN_CAPACITY = 24 };

extern const unit_test heap_tests[], intern_tests[], count_tests[], compiler_tests[];

/* A failed check is reported, and ends its test. */
#define CHECK(condition) \
    do { \
        if (!unit_check(condition, __FILE__, __LINE__)) \
            return; \
    } while (0)

bool unit_check(bool holds, const char *file, int line);

/* The same sequence in every run of a test. */
uint32_t unit_random(uint32_t limit);

/* These are for the main() of each platform. */
void unit_run_portable_tests(void *memory, size_t size);
void unit_run(const unit_test *tests, void *memory, size_t size);
/* Ends a test that was run by hand. */
void unit_conclude(const char *name);
/* Prints the totals and returns the exit status. */
int unit_finish(void);

#endif
