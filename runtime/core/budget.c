/* The budget of work. Where it runs out, and while a script sleeps, the instance acts on requests.
 *
 * A request sets a flag and then raises the budget's alarm. A refill lowers the alarm and then reads the
 * flags, so no request is missed. */
#include "core/state.h"
#include "memory/collector.h"
#include "object/exceptions/exception.h"
#include "object/operations.h"

enum {
    BUDGET_REFILL = 256,
    /* Bounds the delay of a request that arrives just before the embedder starts to idle. */
    LONGEST_IDLE_US = 20 * 1000,
};

/* Returns when the embedder resumes the call. */
static void leave_own_stack(idem_session *session)
{
    session->paused = true;
    session->config.switch_stack(session->config.stack, session->config.stack_size, NULL, NULL);
}

static bool is_pause_due(const idem_session *session)
{
    return session->pause_requested || (session->slice && session->slice_left <= 0);
}

/* Charges what was spent to the slice, pauses if that can be done here, and says how much to grant next. */
static int32_t meter(idem_vm *vm)
{
    idem_session *session = &vm->session;
    if (session->slice_left > 0)
        session->slice_left -= (uint16_t)(session->granted - vm->units_left);
    if (session->pause_rule == PAUSE_ANYWHERE && is_pause_due(session) && !session->abort_requested)
        leave_own_stack(session);
    if (is_pause_due(session))
        return 0;
    return session->slice && session->slice_left < BUDGET_REFILL ? session->slice_left : BUDGET_REFILL;
}

static void refill(idem_vm *vm)
{
    vm->budget = vm->session.granted = vm->session.pause_rule == PAUSE_NEVER ? BUDGET_REFILL : meter(vm);
}

bool idem_give_up(idem_vm *vm)
{
    /* Whatever swallows this failure meets another at once. */
    vm->aborting = true;
    keep_budget_spent(vm);
    if (!vm->exception)
        vm->exception = idem_retain(vm->memory_error);
    return false;
}

bool idem_unless_aborted(idem_vm *vm)
{
    return !vm->aborting || idem_give_up(vm);
}

NOINLINE bool idem_budget_overdrawn(idem_vm *vm)
{
    refill(vm);
    vm->alarm = -1; /* any other request waits for the next spend */
    vm->aborting |= vm->session.entry_depth && vm->session.abort_requested;
    return !vm->aborting;
}

bool idem_spend(idem_vm *vm, int32_t units)
{
    return draw_budget(vm, units) || idem_budget_spent(vm, false);
}

bool idem_carry_on(idem_vm *vm, int32_t units)
{
    return draw_budget(vm, units) || idem_budget_overdrawn(vm);
}

NOINLINE bool idem_carry_on_at(idem_vm *vm, size_t step)
{
    return (step + 1) % STEPS_PER_RUN || idem_carry_on(vm, STEPS_PER_RUN / 4);
}

static bool act_on_requests(idem_vm *vm)
{
    idem_session *session = &vm->session;
    if (session->abort_requested)
        return idem_give_up(vm);
    if (!session->interrupt_requested)
        return true;
    session->interrupt_requested = false;
    return idem_raise_with(vm, &idem_keyboard_interrupt, NULL);
}

static bool can_run_events(const idem_vm *vm)
{
    return vm->session.events.run && !vm->session.events.handling && idem_events_waiting(vm);
}

static bool run_deferred_work(idem_vm *vm)
{
    if (vm->collection_wanted)
        idem_collect(vm);
    return !can_run_events(vm) || vm->session.events.run(vm);
}

bool idem_budget_spent(idem_vm *vm, bool safe_point)
{
    idem_session *session = &vm->session;
    refill(vm);
    if (!session->entry_depth)
        return true;
    if (!act_on_requests(vm) || (safe_point && !run_deferred_work(vm)))
        return false;
    /* Else every refill might fall where no Python code can run, and the events would wait for ever. */
    if (!safe_point && can_run_events(vm))
        keep_budget_spent(vm);
    if (safe_point && session->pause_rule == PAUSE_IN_LOOP && vm->loop_depth == 1)
        vm->pausing = is_pause_due(session) && !vm->aborting;
    return true;
}

bool idem_clock(idem_vm *vm, uint64_t *now)
{
    const idem_config *config = &vm->session.config;
    *now = config->clock_us ? config->clock_us(config->context) : 0;
    return config->clock_us || idem_raise_os_error(vm, IDEM_ENODEV, NULL);
}

bool idem_sleep(idem_vm *vm, uint64_t microseconds, idem_value wake)
{
    idem_session *session = &vm->session;
    uint64_t start, now;
    if (!idem_clock(vm, &start))
        return false;
    while (idem_budget_spent(vm, false) && run_deferred_work(vm) && idem_clock(vm, &now)) {
        int woken = IDEM_FULL && wake ? idem_obj_truth(vm, wake) : 0;
        if (woken || now - start >= microseconds)
            return woken >= 0;
        uint64_t left = microseconds - (now - start);
        if (session->pause_rule == PAUSE_ANYWHERE && session->slice)
            leave_own_stack(session);
        else if (session->config.sleep_us)
            session->config.sleep_us(session->config.context,
                                     left < LONGEST_IDLE_US ? (uint32_t)left : LONGEST_IDLE_US);
    }
    return false;
}
