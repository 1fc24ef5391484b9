/* Runs one test script under one kind of fault, and judges every case. tools/stress.py runs it on them all.
 *
 * A case passes if the fault became its exception or the output is right all the same, and if afterwards the
 * heap is consistent, the instance still works, and closing it leaves nothing behind. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "checkpoint.h"
#include "faults.h"
#include "host/host.h"
#include "memory/heap.h"
#include "world.h"

enum { HEAP_SIZE = 4 << 20, STACK_SIZE = 4 << 20, INTERN_CAPACITY = 2048, PAUSES_BETWEEN_CHECKS = 64 };
enum { KIND = 1, VISITS, ONE_IN, SEED, SCRIPT, EXPECTED };

static const char *const kind_names[] = {
    [FAIL_ONCE] = "fail-once", [FAIL_ONWARD] = "fail-onward",
    [OVERFLOW] = "overflow",   [INTERRUPT] = "interrupt",
    [ABORT] = "abort",         [COLLECT] = "collect",
    [PAUSE] = "pause",         [PAUSE_ON_OWN_STACK] = "pause-on-own-stack",
};

static struct {
    char *text;
    size_t size;
} source, expected;

const char *__asan_default_options(void)
{
    return "handle_sigill=1:detect_leaks=0:detect_stack_use_after_return=0";
}

const char *__ubsan_default_options(void)
{
    return "print_stacktrace=1";
}

static void require(bool condition, const char *problem)
{
    if (condition)
        return;
    (void)fprintf(stderr, "%s\n", problem);
    faults_describe();
    _exit(EXIT_FAILURE);
}

static idem_vm *open_instance(const char *script, fault_kind kind)
{
    static uint8_t heap[HEAP_SIZE], stack[STACK_SIZE];
    idem_config config = world_open(script);
    config.intern_capacity = INTERN_CAPACITY;
    config.stack_size = STACK_SIZE;
    if (kind == PAUSE_ON_OWN_STACK) {
        config.stack = stack;
        config.switch_stack = idem_switch_stack;
    }
    idem_vm *vm;
    require(idem_open(&vm, heap, sizeof heap, &config) == IDEM_OK, "The instance did not open");
    return vm;
}

static idem_status run_with_faults(idem_vm *vm, const char *script, const fault_plan *plan)
{

    idem_set_budget(vm, plan->kind >= PAUSE);

    idem_status status = idem_run(vm, source.text, source.size, strrchr(script, '/') + 1, IDEM_MODE_FILE);
    for (; status == IDEM_PAUSED; status = idem_resume(vm, NULL))
        require(faults.points++ % PAUSES_BETWEEN_CHECKS || idem_heap_is_consistent(vm),
                "The heap is not consistent during a pause");
    idem_set_budget(vm, 0);
    if (plan->kind == ABORT && faults.is_in_case) {
        require(status == IDEM_ABORTED, "The abort was lost");
        faults.was_raised = true;
    }
    faults_observe(vm->session.last_error);
    if (status == IDEM_ERROR && faults.is_in_case)
        idem_print_error(vm);
    faults_stop();

    return status;
}

static void require_whole(idem_vm *vm)
{
    require(idem_heap_is_consistent(vm), "The heap is not consistent");
    require(!vm->exception && !vm->frame && !vm->dead && !vm->release_depth && !vm->loop_depth &&
                !vm->reprs_in_progress && !vm->collecting && vm->calls_left == vm->recursion_limit,
            "The instance is not at rest");
    idem_value result;
    int64_t number;
    require(idem_eval(vm, "(lambda n: [n * n][0])(1000)", &result) == IDEM_OK &&
                idem_read_int(vm, result, &number) == IDEM_OK && number == 1000000,
            "The instance no longer works");
    idem_drop(vm, result);
    idem_leaks leaks = idem_session_tear_down(vm);
    require(!leaks.bytes && !leaks.interned, "Something leaked");
}

static void require_output(idem_status status)
{
    bool is_right =
        (status == IDEM_OK || status == IDEM_EXIT) && world_has_printed(expected.text, expected.size);
    if (!is_right)
        (void)fprintf(stderr, "%s%s", world_output(IDEM_STDOUT), world_output(IDEM_STDERR));
    require(is_right, "The output is wrong");
}

static NOINLINE void run_and_judge(const char *script, const fault_plan *plan)
{
    idem_vm *vm = open_instance(script, plan->kind);
    faults_start(vm, plan, __builtin_frame_address(0));
    idem_status status = run_with_faults(vm, script, plan);

    if (plan->kind == ABORT && faults.is_in_case)
        require(world_output_size() == faults.printed, "The script printed after the abort");
    require_whole(vm);
    if (!faults.was_raised && expected.text)
        require_output(status);
    if (faults.is_in_case)
        checkpoint_return();
}

int main(int count, char **words)
{
    require(count > SCRIPT && strchr(words[SCRIPT], '/'),
            "usage: stress KIND VISITS ONE_IN SEED folder/script.py [expected output]");
    fault_plan plan = { .visits = (uint32_t)strtoul(words[VISITS], NULL, 10),
                        .one_in = (uint32_t)strtoul(words[ONE_IN], NULL, 10),
                        .seed = (uint32_t)strtoul(words[SEED], NULL, 10) };
    while (strcmp(kind_names[plan.kind], words[KIND]) != 0)
        require(++plan.kind < COUNT_OF(kind_names), "There is no such kind of fault");

    source.text = host_read_all(words[SCRIPT], &source.size);
    expected.text = words[EXPECTED] ? host_read_all(words[EXPECTED], &expected.size) : NULL;
    require(source.text && (expected.text || !words[EXPECTED]), "A file cannot be read");
    run_and_judge(words[SCRIPT], &plan);
    (void)printf("%u %u\n", faults.points, plan.kind < PAUSE ? faults.cases : faults.points);
    return 0;
}
