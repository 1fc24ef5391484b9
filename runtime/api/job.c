/* Performs the calls of the public API, and pauses and resumes them.
 *
 * A paused call has entered the session and not left it. With a stack of the instance's own, its C frames
 * wait there. Without one it has none: only the VM's frames wait, in the heap. */
#include "api/job.h"
#include "memory/heap.h"
#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/text/intern.h"
#include "object/text/str.h"
#include "vm/vm.h"

idem_status idem_check_call(const idem_vm *vm, bool arguments_valid)
{
    if (vm && vm->session.paused)
        return IDEM_STILL_PAUSED;
    return vm && arguments_valid ? IDEM_OK : IDEM_BAD_ARGUMENT;
}

bool idem_are_values(const idem_vm *vm, const idem_value *values, size_t count)
{
    for (; vm && values && count; count--, values++)
        if (!*values || !(is_in_heap(vm, *values) || is_immortal(*values)))
            break;
    return !count;
}

/* Also empties the budget, so that the next refill follows the new rule. */
static void set_pause_rule(idem_vm *vm, idem_pause_rule rule)
{
    vm->session.pause_rule = (uint8_t)rule;
    vm->budget = vm->session.granted = 0;
}

void idem_allow_pause(idem_vm *vm)
{
    if (vm->session.entry_depth == 1 && vm->session.pause_rule == PAUSE_NEVER)
        set_pause_rule(vm, PAUSE_IN_LOOP);
}

void idem_forbid_pause(idem_vm *vm)
{
    if (vm->session.entry_depth == 1 && vm->session.pause_rule == PAUSE_IN_LOOP) {
        vm->session.pause_rule = PAUSE_NEVER;
        vm->session.loop_waiting = vm->pausing;
        vm->pausing = false;
    }
}

/* Takes what a step or a resumed loop returned, and what the job owns. */
static idem_status conclude(idem_vm *vm, idem_value result, const idem_value *owned, size_t owned_count)
{
    idem_session *session = &vm->session;
    idem_release_all(vm, owned, owned_count);
    if (session->loop_waiting && session->entry_depth == 1) {
        session->loop_waiting = false;
        session->paused = true;
        return IDEM_PAUSED;
    }
    if (session->dropped && session->entry_depth == 1)
        session->release_dropped(vm);
    /* An abort that landed in a finaliser was swallowed there, and the step may have gone on to its end. */
    if (vm->aborting)
        idem_replace(vm, &result, NULL);
    idem_status status = idem_session_leave(vm);
    session->result = result;
    return status == IDEM_OK && !result ? IDEM_DONE : status;
}

static idem_status execute(idem_vm *vm, idem_job job, bool on_own_stack)
{
    enum { TARGET, KEY, ARGUMENTS, OWNED_COUNT };
    idem_value owned[OWNED_COUNT] = { [TARGET] = idem_retain(job.target) }, result = NULL;
    idem_session_enter(vm);
    if (job.name)
        owned[KEY] = job.key = idem_intern(vm, idem_str_decode(vm, job.name, strlen(job.name)));
    if (job.count && (owned[ARGUMENTS] = idem_tuple_new(vm, job.args, job.count)))
        job.args = tuple_items(owned[ARGUMENTS]);
    if (on_own_stack)
        set_pause_rule(vm, PAUSE_ANYWHERE);
    if (!vm->exception)
        result = job.step(vm, &job);
    return conclude(vm, result, owned, OWNED_COUNT);
}

static void execute_on_own_stack(void *instance)
{
    idem_vm *vm = instance;
    vm->session.outcome = (uint8_t)execute(vm, *vm->session.job, true);
}

static idem_status switch_to_own_stack(idem_vm *vm, void (*start)(void *))
{
    const idem_config *config = &vm->session.config;
    config->switch_stack(config->stack, config->stack_size, start, vm);
    return vm->session.paused ? IDEM_PAUSED : (idem_status)vm->session.outcome;
}

/* The job's own reference outlives this one, so the value dies as the job concludes. */
static idem_value step_drop(idem_vm *vm, const idem_job *job)
{
    idem_release(vm, job->target);
    return NONE;
}

static idem_status drop_now(idem_vm *vm, idem_value value)
{
    if (value && is_solely_owned(value) && exact_kind(value) >= KIND_FIRST_CONTAINER)
        return idem_perform(vm, &(idem_job){ .step = step_drop, .target = value }, NULL);
    idem_release(vm, value);
    return IDEM_OK;
}

/* A result that nobody asked for may need a job of its own to be released. */
static idem_status deliver(idem_vm *vm, idem_status status, idem_value *result)
{
    idem_value value = vm->session.result;
    vm->session.result = NULL;
    if (result)
        *result = value;
    else if (value && !is_immortal(value))
        return drop_now(vm, value);
    return status;
}

idem_status idem_perform(idem_vm *vm, const idem_job *job, idem_value *result)
{
    if (result)
        *result = NULL;
    idem_status status = idem_check_call(vm, job->step && idem_are_values(vm, job->args, job->count) &&
                                                 idem_are_values(vm, &job->target, job->target != NULL));
    if (status != IDEM_OK)
        return status;
    if (vm->session.entry_depth || !vm->session.config.switch_stack)
        return deliver(vm, execute(vm, *job, false), result);
    vm->session.job = job;
    return deliver(vm, switch_to_own_stack(vm, execute_on_own_stack), result);
}

idem_status idem_resume(idem_vm *vm, idem_value *result)
{
    if (result)
        *result = NULL;
    if (!vm || !vm->session.paused)
        return vm ? IDEM_NOT_PAUSED : IDEM_BAD_ARGUMENT;
    idem_session *session = &vm->session;
    session->paused = session->pause_requested = false;
    session->slice_left = session->slice;
    if (session->config.switch_stack)
        return deliver(vm, switch_to_own_stack(vm, NULL), result);

    idem_measure_stack(vm);
    set_pause_rule(vm, PAUSE_IN_LOOP);
    idem_budget_spent(vm, false); /* if a request raises, the loop starts by unwinding */
    idem_value value = idem_vm_execute(vm);
    idem_forbid_pause(vm);
    return deliver(vm, conclude(vm, value, NULL, 0), result);
}

idem_status idem_set_budget(idem_vm *vm, uint32_t units)
{
    if (!vm)
        return IDEM_BAD_ARGUMENT;
    vm->session.slice = vm->session.slice_left = units < INT32_MAX ? (int32_t)units : INT32_MAX;
    return IDEM_OK;
}

idem_status idem_drop(idem_vm *vm, idem_value value)
{
    if (!vm || !idem_are_values(vm, &value, value != NULL))
        return IDEM_BAD_ARGUMENT;
    if (!value || !vm->session.paused)
        return drop_now(vm, value);
    vm->session.release_dropped = idem_release_dropped;
    idem_release_later(vm, value);
    return IDEM_OK;
}

idem_value idem_keep(idem_value value)
{
    return idem_retain(value);
}

idem_status idem_record_error(idem_vm *vm, idem_status status)
{
    /* The error that this replaces may have a finaliser, which needs the care that a job takes. */
    idem_value replaced = vm->session.last_error;
    vm->session.last_error = NULL;
    idem_set_last_error(vm, idem_error_take(vm));
    drop_now(vm, replaced);
    return status;
}
