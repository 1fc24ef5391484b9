/* The instance that an input runs in, and the two things that stop it: a budget and a watchdog. */
#define _DEFAULT_SOURCE

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>

#include "fuzz.h"
#include "memory/heap.h"

enum {
    HEAP_SIZE = 256 * 1024,
    STACK_SIZE = 256 * 1024,
    BUDGET = 20000,
    TICK_US = 200 * 1000,
    MOST_TICKS = 25,
};

extern const idem_frozen frozen_application;

static idem_vm *volatile current;
static volatile sig_atomic_t ticks;

void fuzz_fail(const char *condition)
{
    (void)fprintf(stderr, "Finding: expected %s\n", condition);
    abort();
}

static void on_tick(int number UNUSED)
{
    if (++ticks == MOST_TICKS)
        abort(); /* the report's stack shows which loop ignores idem_abort */
    idem_abort(current);
}

static void set_timer(suseconds_t period)
{
    struct itimerval timer = { .it_interval.tv_usec = period, .it_value.tv_usec = period };
    REQUIRE(setitimer(ITIMER_VIRTUAL, &timer, NULL) == 0);
}

void watchdog_start(void)
{
    ticks = 0;
    struct sigaction action = { .sa_handler = on_tick, .sa_flags = SA_RESTART };
    REQUIRE(sigaction(SIGVTALRM, &action, NULL) == 0);
    set_timer(TICK_US);
}

void watchdog_stop(void)
{
    set_timer(0);
}

bool watchdog_has_aborted(void)
{
    return ticks > 0;
}

idem_vm *instance_open(idem_config config)
{
    static uint8_t heap[HEAP_SIZE];
    config.stack_size = STACK_SIZE;
    config.frozen = &frozen_application;
    idem_vm *vm;
    REQUIRE(idem_open(&vm, heap, sizeof heap, &config) == IDEM_OK);
    return current = vm;
}

/* Only an instance with a stack of its own pauses inside built-in code, and ASan cannot follow a switch of
 * stacks. So this hook stays on the caller's stack, and answers a pause by resuming with an abort. */
static void abort_at_pause(void *stack UNUSED, size_t size UNUSED, void (*start)(void *), void *argument)
{
    if (start) {
        start(argument);
    } else {
        current->session.paused = false;
        idem_abort(current);
    }
}

void instance_read_output(void *context UNUSED, idem_stream stream UNUSED, const char *data, size_t size)
{
    for (const volatile char *byte = data; size > 0; size--)
        (void)*byte++;
}

static uint64_t read_clock(void *context UNUSED)
{
    return 0;
}

idem_vm *instance_open_with_budget(const idem_file_system *files)
{
    static uint8_t unused_stack[STACK_SIZE];
    idem_vm *vm = instance_open((idem_config){
        .struct_size = sizeof(idem_config),
        .stack = unused_stack,
        .switch_stack = abort_at_pause,
        .write = instance_read_output,
        .clock_us = read_clock,
        .files = files,
    });
    idem_set_budget(vm, BUDGET);
    return vm;
}

void instance_check_closed(idem_vm *vm)
{
    current = NULL;
    REQUIRE(idem_heap_used(vm) == 0);
    REQUIRE(vm->interned.used == 0);
}

void instance_close(idem_vm *vm)
{
    REQUIRE(idem_heap_is_consistent(vm));
    idem_close(vm);
    instance_check_closed(vm);
}

void instance_check(const char *module, const idem_file_system *files, const uint8_t *data, size_t size)
{
    idem_vm *vm = instance_open_with_budget(files);
    idem_value checks = NULL, bytes = idem_make_bytes(vm, data, size);
    idem_status status = idem_import(vm, module, &checks);
    if (status == IDEM_OK)
        status = idem_call_method(vm, checks, "check", &bytes, 1, NULL);
    idem_error error;
    if (status != IDEM_OK && idem_get_error(vm, &error) == IDEM_OK &&
        strcmp(error.type, "MemoryError") != 0 && strcmp(error.type, "RecursionError") != 0) {
        (void)fprintf(stderr, "%s:%u: %s: %s\n", error.file, (unsigned)error.line, error.type, error.message);
        fuzz_fail("the check to pass");
    }
    idem_drop(vm, checks);
    idem_drop(vm, bytes);
    instance_close(vm);
}
