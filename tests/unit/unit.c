/* Runs unit tests and reports on the console. */
#include "unit.h"

#include "hal.h"
#include "memory/heap.h"

static unsigned passed, failed;
static bool is_failing;
static uint32_t seed;

static void print(const char *text)
{
    hal_console_write(text, strlen(text));
}

static void print_number(unsigned number)
{
    char digits[11] = { 0 }, *start = &digits[10];
    do
        *--start = (char)('0' + number % 10);
    while (number /= 10);
    print(start);
}

bool unit_check(bool holds, const char *file, int line)
{
    if (!holds) {
        print(file);
        print(":");
        print_number((unsigned)line);
        print(": check failed\r\n");
        is_failing = true;
    }
    return holds;
}

uint32_t unit_random(uint32_t limit)
{
    seed = seed * 1664525 + 1013904223;
    return (seed >> 8) % limit;
}

static void run_in_instance(const unit_test *test, void *memory, size_t size)
{
    const idem_config config = { .struct_size = sizeof config, .intern_capacity = UNIT_INTERN_CAPACITY };
    idem_vm *vm;
    CHECK(idem_open(&vm, memory, size, &config) == IDEM_OK);
    size_t used = idem_heap_used(vm);
    seed = 1;
    test->run(vm);
    CHECK(!vm->exception);
    CHECK(idem_heap_is_consistent(vm));
    CHECK(idem_heap_used(vm) == used && vm->interned.used == 0);
    CHECK(idem_close(vm) == IDEM_OK);
}

void unit_conclude(const char *name)
{
    print(is_failing ? "FAILED " : "ok ");
    print(name);
    print("\r\n");
    failed += is_failing;
    passed += !is_failing;
    is_failing = false;
}

void unit_run(const unit_test *tests, void *memory, size_t size)
{
    for (; tests->name; tests++) {
        run_in_instance(tests, memory, size);
        unit_conclude(tests->name);
    }
}

void unit_run_portable_tests(void *memory, size_t size)
{
    unit_run(heap_tests, memory, size);
    unit_run(intern_tests, memory, size);
    unit_run(count_tests, memory, size);
    unit_run(compiler_tests, memory, size);
}

int unit_finish(void)
{
    print_number(passed);
    print(" passed, ");
    print_number(failed);
    print(" failed\r\n");
    return failed != 0;
}
