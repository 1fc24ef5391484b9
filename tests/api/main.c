/* Runs the tests of the C API and reports on the console. */
#include "api.h"
#include "hal.h"

/* The one thing that is taken from behind the API: the runtime's own count of what is left. */
typedef struct {
    size_t bytes, interned;
} leaks;
leaks idem_session_tear_down(idem_vm *vm);

#ifdef __arm__
static char memory[128 * 1024 + 1], own_stack[8 * 1024];
#else
static char memory[300 * 1024], own_stack[256 * 1024];
#endif
char spare_memory[24 * 1024];

static bool is_failing;

static void print(const char *text)
{
    hal_console_write(text, strlen(text));
}

void report(const char *text, unsigned number)
{
    char digits[11] = "", *start = &digits[10];
    do
        *--start = (char)('0' + number % 10);
    while (number /= 10);
    print(text);
    print(": ");
    print(start);
    print("\r\n");
}

bool check(bool holds, const char *file, int line)
{
    if (!holds) {
        print("check failed in ");
        report(file, (unsigned)line);
    }
    is_failing |= !holds;
    return holds;
}

idem_status run(idem_vm *vm, const char *source)
{
    return idem_run(vm, source, strlen(source), "test.py", IDEM_MODE_FILE);
}

bool is_true(idem_vm *vm, const char *expression)
{
    idem_value result;
    idem_eval(vm, expression, &result);
    idem_drop(vm, result);
    return result == idem_make_bool(true);
}

bool failed_with(idem_vm *vm, const char *type, const char *message)
{
    idem_error error;
    return idem_get_error(vm, &error) == IDEM_OK && strcmp(error.type, type) == 0 &&
           (!message || strcmp(error.message, message) == 0);
}

bool define(idem_vm *vm, const char *name, idem_value value)
{
    idem_value module;
    idem_import(vm, "__main__", &module);
    idem_status status = idem_set_attr(vm, module, name, value);
    idem_drop(vm, module);
    idem_drop(vm, value);
    return status == IDEM_OK;
}

bool close_without_leaks(idem_vm *vm)
{
    leaks left = idem_session_tear_down(vm);
    return !left.bytes && !left.interned;
}

static void capture(void *context, idem_stream stream UNUSED, const char *data, size_t size)
{
    fixture *state = context;
    for (; size && state->output_size < sizeof state->output - 1; size--)
        state->output[state->output_size++] = *data++;
}

static uint64_t read_clock(void *context)
{
    return ((fixture *)context)->time_us;
}

static void sleep_us(void *context, uint32_t microseconds)
{
    fixture *state = context;
    state->time_us += microseconds;
    if (state->while_sleeping)
        state->while_sleeping(state->vm);
}

static bool may_import(void *context, const char *name)
{
    const fixture *state = context;
    return !state->only_module || strcmp(name, state->only_module) == 0;
}

static void run_test(const api_test *test, bool on_own_stack)
{
    static fixture state;
    state = (fixture){ .config = { .struct_size = sizeof(idem_config),
                                   .context = &state,
                                   .event_capacity = 4,
                                   .write = capture,
                                   .clock_us = read_clock,
                                   .sleep_us = sleep_us,
                                   .may_import = may_import,
                                   .stack_size = sizeof own_stack,
                                   .stack = on_own_stack ? own_stack : NULL,
                                   .switch_stack = on_own_stack ? idem_switch_stack : NULL } };
    CHECK(idem_open(&state.vm, memory + 1, sizeof memory - 1, &state.config) == IDEM_OK);
    CHECK(idem_set_modules(state.vm, device_modules) == IDEM_OK);
    test->run(state.vm, &state);
    if (is_failing) {
        idem_set_budget(state.vm, 0);
        idem_print_error(state.vm);
        print(state.output);
        idem_close(state.vm);
        return;
    }
    CHECK(idem_set_budget(state.vm, 0) == IDEM_OK && is_true(state.vm, "1 + 1 == 2"));
    CHECK(close_without_leaks(state.vm));
}

int main(void)
{
    static const api_test *const tables[] = { instance_tests, value_tests,   native_tests,
                                              event_tests,    control_tests, abort_tests };
    unsigned passed = 0, failed = 0;
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) {
        for (const api_test *test = tables[i]; test->name; test++) {
            for (int on_own_stack = 0; on_own_stack < 2; on_own_stack++) {
                is_failing = false;
                run_test(test, on_own_stack);
                print(is_failing ? "FAILED " : "ok ");
                print(test->name);
                print(on_own_stack ? " (own stack)\r\n" : "\r\n");
                *(is_failing ? &failed : &passed) += 1;
            }
        }
    }
    report("passed", passed);
    report("failed", failed);
    return failed != 0;
}
