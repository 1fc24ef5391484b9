/* Keeps a running script in hand: the limit of the C stack, the budget, interrupts and aborts.
 *
 * A request sets a flag and zeroes the budget. If the VM's own update of the budget overwrites that zero, the
 * flag is still seen at the next refill. */
#include "memory/collector.h"
#include "object/exception.h"
#include "object/int.h"
#include "object/operations.h"

enum {
    BUDGET_REFILL = 256,
#if defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'
    DEFAULT_STACK_SIZE = 4 * 1024,
    /* For what runs after the last check: raising, a collection, a callback, an interrupt's frame. */
    STACK_MARGIN = IDEM_FULL ? 1024 : 640,
#else
    DEFAULT_STACK_SIZE = 256 * 1024,
    STACK_MARGIN = 32 * 1024,
#endif
};

static ALWAYS_INLINE uintptr_t stack_position(void)
{
    return (uintptr_t)__builtin_frame_address(0);
}

static NOINLINE bool raise_stack_overflow(idem_vm *vm)
{
    /* Building the message must not come back here. */
    uintptr_t limit = vm->stack_limit;
    vm->stack_limit = 0;
    idem_raise(vm, &idem_recursion_error, "maximum recursion depth exceeded");
    vm->stack_limit = limit;
    return false;
}

bool idem_check_stack(idem_vm *vm)
{
    return LIKELY(stack_position() >= vm->stack_limit) || raise_stack_overflow(vm);
}

bool idem_budget_spent(idem_vm *vm, bool safe_point)
{
    idem_session *session = &vm->session;
    vm->budget = BUDGET_REFILL;
    if (session->abort_requested) {
        /* The budget stays spent, so whatever swallows this failure meets another at once. */
        vm->aborting = true;
        vm->budget = 0;
        if (!vm->exception)
            vm->exception = idem_retain(vm->memory_error);
        return false;
    }
    if (session->interrupt_requested) {
        session->interrupt_requested = false;
        return idem_raise_with(vm, &idem_keyboard_interrupt, NULL);
    }
    if (safe_point && vm->collection_wanted)
        idem_collect(vm);
    return true;
}

void idem_interrupt(idem_vm *vm)
{
    vm->session.interrupt_requested = true;
    vm->budget = 0;
}

void idem_abort(idem_vm *vm)
{
    vm->session.abort_requested = true;
    vm->budget = 0;
}

void idem_session_enter(idem_vm *vm)
{
    idem_session *session = &vm->session;
    if (!session->entry_depth++) {
        const idem_config *config = &session->config;
        size_t size = config->stack_size ? config->stack_size : DEFAULT_STACK_SIZE;
        uintptr_t lowest = stack_position() > size ? stack_position() - size : 0;
        vm->stack_limit = (config->stack_limit ? (uintptr_t)config->stack_limit : lowest) + STACK_MARGIN;
        session->interrupt_requested = session->abort_requested = false;
        vm->budget = BUDGET_REFILL;
    }
    session->exit_code = 0;
    idem_replace(vm, &session->last_error, NULL);
}

static int exit_code_of(idem_value system_exit)
{
    idem_value code = idem_exception_get(system_exit, FIELD_EXIT_CODE);
    return code == NONE ? 0 : is_int(code) ? (int)idem_int_low_bits(code) : 1;
}

idem_status idem_session_leave(idem_vm *vm)
{
    idem_session *session = &vm->session;
    idem_status status = IDEM_OK;
    if (vm->aborting) {
        idem_error_restore(vm, NULL);
        status = IDEM_ABORTED;
    } else if (vm->exception) {
        status = idem_error_matches(vm, &idem_system_exit) ? IDEM_EXIT : IDEM_ERROR;
    }
    session->exit_code = status == IDEM_EXIT ? exit_code_of(vm->exception) : status != IDEM_OK;
    idem_replace(vm, &session->last_error, idem_error_take(vm));
    if (!--session->entry_depth)
        vm->aborting = false;
    return status;
}
