/* Chooses the points at which a fault is injected, and injects it; see faults.h. */
#define _DEFAULT_SOURCE
#include "faults.h"

#include <sanitizer/common_interface_defs.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>

#include "checkpoint.h"
#include "memory/free_space.h"
#include "memory/heap.h"
#include "object/exceptions/exception.h"
#include "object/operations.h"
#include "vm/frame.h"
#include "world.h"

enum {
    CHAIN_LENGTH = 10,
    PLACE_BITS = 22,
    CASE_SECONDS = 30,
    /* A script may wait for ever for what the fault kept from happening. It is aborted once it has made this
     * many more checks of the budget, or sleeps. */
    CASE_CHECKS = 2000,
};

typedef struct c_frame {
    const struct c_frame *caller;
    void *return_address;
} c_frame;

fault_record faults;
static fault_plan plan;
static idem_vm *victim; /* NULL while no fault may be injected */
static const void *outermost_frame;
static void *chain[CHAIN_LENGTH];
static uint32_t visits[1 << PLACE_BITS];
static uint32_t refused_allocation, checks_in_case;

static uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ hash >> 32;
}

/* Addresses are taken relative to others that move with them, so that every run chooses alike. */
static __attribute__((no_sanitize_address)) uint32_t find_place(void)
{
    const idem_frame *running = victim->frame;
    uint64_t hash = 0;
    if (running) {
        const idem_code *code = running->function->code;
        uintptr_t origin = is_in_heap(victim, code) ? (uintptr_t)victim : (uintptr_t)&faults;
        hash = mix(frame_offset(running), (uintptr_t)code - origin);
    }
    memset(chain, 0, sizeof chain);
    const c_frame *frame = __builtin_frame_address(0);
    for (size_t i = 0; i < CHAIN_LENGTH && (uintptr_t)frame < (uintptr_t)outermost_frame; i++) {
        chain[i] = frame->return_address;
        hash = mix(hash, (uintptr_t)chain[i] - (uintptr_t)&faults);
        frame = frame->caller;
    }
    return (uint32_t)(hash >> (64 - PLACE_BITS));
}

/* NOLINTBEGIN(bugprone-signal-handler): the process is hung, and ends with this report. */
void faults_describe(void)
{
    if (!faults.is_in_case)
        return;
    (void)fprintf(stderr, "The fault was at point %u, in\n", faults.points);
    for (size_t i = 0; i < CHAIN_LENGTH && chain[i]; i++) {
        char place[256];
        __sanitizer_symbolize_pc(chain[i], "%f %s:%l", place, sizeof place);
        (void)fprintf(stderr, "    %s\n", place);
    }
}

static void time_out(int signal UNUSED)
{
    (void)fprintf(stderr, "The case did not end\n");
    __sanitizer_print_stack_trace();
    faults_describe();
    _exit(EXIT_FAILURE);
}
/* NOLINTEND(bugprone-signal-handler) */

static bool is_chosen(void)
{
    faults.points++;
    bool chosen =
        visits[find_place()]++ < plan.visits && mix(mix(1, plan.seed), faults.points) % plan.one_in == 0;
    faults.cases += chosen;
    return chosen;
}

/* Returns true at the start of a case, and false once that is over or if there is none here. */
static bool strikes_here(void)
{
    if (faults.is_in_case || !is_chosen())
        return false;
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){ .it_value.tv_sec = CASE_SECONDS }, NULL);
    idem_vm *vm = victim;
    checkpoint_include(vm, (size_t)((uint8_t *)granule_address(&vm->heap, vm->heap.top) - (uint8_t *)vm));
    world_include_in_checkpoint();
    faults.printed = world_output_size();
    faults.is_in_case = checkpoint_take(outermost_frame);
    faults.was_raised = false;
    refused_allocation = checks_in_case = 0;
    victim = vm;
    return faults.is_in_case;
}

void faults_start(idem_vm *vm, const fault_plan *chosen, const void *stack_top)
{
    plan = *chosen;
    victim = vm;
    outermost_frame = stack_top;
    (void)signal(SIGVTALRM, time_out);
    vm->heap.collect_always = plan.kind == COLLECT;
    __sanitizer_set_death_callback(faults_describe);
}

void faults_stop(void)
{
    victim->heap.fail_until = 0;
    victim = NULL;
}

void faults_note_waiting(void)
{
    if (victim && faults.was_raised && ++checks_in_case == CASE_CHECKS)
        idem_abort(victim);
}

void faults_observe(idem_value exception)
{
    const idem_type *expected = plan.kind == OVERFLOW    ? &idem_recursion_error
                                : plan.kind == INTERRUPT ? &idem_keyboard_interrupt
                                                         : &idem_memory_error;
    /* A deep recursion that finds no memory for a frame gets RecursionError. */
    bool may_be_deep = plan.kind <= FAIL_ONWARD;
    faults.was_raised |= faults.is_in_case && exception &&
                         (idem_has_type(exception, expected) ||
                          (may_be_deep && idem_has_type(exception, &idem_recursion_error)));
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker chooses these names. */
uint32_t __real_idem_space_take(idem_heap *heap, uint32_t size);
bool __real_idem_space_take_at(idem_heap *heap, uint32_t position, uint32_t size);
bool __real_idem_check_stack(idem_vm *vm);
bool __real_idem_budget_spent(idem_vm *vm, bool safe_point);
bool __real_idem_budget_overdrawn(idem_vm *vm);
bool __real_idem_carry_on(idem_vm *vm, int32_t units);
bool __real_idem_carry_on_at(idem_vm *vm, size_t step);
bool __real_idem_vm_unwind(idem_vm *vm, bool is_reraise);
idem_value __real_idem_error_take(idem_vm *vm);
void __real_idem_exception_print(idem_vm *vm, idem_value exception);
void __real_idem_traceback_add(idem_vm *vm, idem_value code, size_t offset);
idem_value __real_idem_error_set(idem_vm *vm, const idem_type *type, idem_exception_field field,
                                 idem_value value);

/* The allocator asks again after it has collected, and is refused again. */
uint32_t __wrap_idem_space_take(idem_heap *heap, uint32_t size)
{
    if (victim && plan.kind <= FAIL_ONWARD && strikes_here()) {
        refused_allocation = heap->fail_from = heap->allocations;
        heap->fail_until = plan.kind == FAIL_ONWARD ? UINT32_MAX : 0;
    }
    if (victim && plan.kind == COLLECT)
        heap->collect_always = is_chosen();
    bool refused = victim && refused_allocation && heap->allocations == refused_allocation;
    return refused ? NO_BLOCK : __real_idem_space_take(heap, size);
}

/* No block grows where it lies, so that every growth is an allocation that can fail. */
bool __wrap_idem_space_take_at(idem_heap *heap, uint32_t position, uint32_t size)
{
    return !(victim && plan.kind <= FAIL_ONWARD) && __real_idem_space_take_at(heap, position, size);
}

/* For the checks that only an abort can stop. */
static void offer_abort(idem_vm *vm)
{
    if (victim && plan.kind == ABORT && strikes_here())
        idem_abort(vm);
}

bool __wrap_idem_check_stack(idem_vm *vm)
{
    offer_abort(vm);
    uintptr_t limit = vm->stack_limit;
    if (victim && plan.kind == OVERFLOW && strikes_here())
        vm->stack_limit = UINTPTR_MAX;
    bool has_room = __real_idem_check_stack(vm);
    vm->stack_limit = limit;
    return has_room;
}

bool __wrap_idem_budget_spent(idem_vm *vm, bool safe_point)
{
    bool is_counting = victim && !faults.is_in_case && (plan.kind == INTERRUPT || plan.kind == ABORT);
    if (is_counting && strikes_here())
        (plan.kind == ABORT ? idem_abort : idem_interrupt)(vm);
    faults_note_waiting();
    bool going = __real_idem_budget_spent(vm, safe_point);
    if (is_counting)
        vm->budget = 0;
    return going;
}

bool __wrap_idem_budget_overdrawn(idem_vm *vm)
{
    offer_abort(vm);
    return __real_idem_budget_overdrawn(vm);
}

bool __wrap_idem_carry_on(idem_vm *vm, int32_t units)
{
    offer_abort(vm);
    return __real_idem_carry_on(vm, units);
}

bool __wrap_idem_carry_on_at(idem_vm *vm, size_t step)
{
    offer_abort(vm);
    return __real_idem_carry_on_at(vm, step);
}

bool __wrap_idem_vm_unwind(idem_vm *vm, bool is_reraise)
{
    faults_observe(vm->exception);
    return __real_idem_vm_unwind(vm, is_reraise);
}

idem_value __wrap_idem_error_take(idem_vm *vm)
{
    faults_observe(vm->exception);
    return __real_idem_error_take(vm);
}

/* An exception that is on its way, or being printed, does without the details that cannot be had. */
static void excuse_fault_since(bool was_in_case)
{
    faults.was_raised |= faults.is_in_case && (!was_in_case || plan.kind == FAIL_ONWARD);
}

void __wrap_idem_exception_print(idem_vm *vm, idem_value exception)
{
    bool was_in_case = faults.is_in_case;
    __real_idem_exception_print(vm, exception);
    excuse_fault_since(was_in_case);
}

void __wrap_idem_traceback_add(idem_vm *vm, idem_value code, size_t offset)
{
    bool was_in_case = faults.is_in_case;
    __real_idem_traceback_add(vm, code, offset);
    excuse_fault_since(was_in_case);
}

idem_value __wrap_idem_error_set(idem_vm *vm, const idem_type *type, idem_exception_field field,
                                 idem_value value)
{
    bool was_in_case = faults.is_in_case;
    __real_idem_error_set(vm, type, field, value);
    excuse_fault_since(was_in_case);
    return NULL;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
