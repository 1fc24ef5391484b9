/* Entering and leaving the runtime, and the requests that core/budget.c acts on in between. */
#include "api/job.h"
#include "object/exceptions/exception.h"

static void request(idem_vm *vm, volatile bool *flag)
{
    *flag = true;
    vm->alarm = -1;
}

void idem_pause(idem_vm *vm)
{
    if (vm)
        request(vm, &vm->session.pause_requested);
}

void idem_interrupt(idem_vm *vm)
{
    if (vm)
        request(vm, &vm->session.interrupt_requested);
}

void idem_abort(idem_vm *vm)
{
    if (vm)
        request(vm, &vm->session.abort_requested);
}

void idem_session_enter(idem_vm *vm)
{
    idem_session *session = &vm->session;
    if (session->entry_depth++)
        return;
    idem_measure_stack(vm);
    session->interrupt_requested = session->abort_requested = session->pause_requested = false;
    session->slice_left = session->slice;
    keep_budget_spent(vm);
}

idem_status idem_session_leave(idem_vm *vm)
{
    idem_session *session = &vm->session;
    idem_status status = !vm->exception                              ? IDEM_OK
                         : idem_error_matches(vm, &idem_system_exit) ? IDEM_EXIT
                                                                     : IDEM_ERROR;
    if (status != IDEM_OK)
        idem_set_last_error(vm, idem_error_take(vm));
    if (vm->aborting) {
        idem_set_last_error(vm, NULL);
        status = IDEM_ABORTED;
    }
    if (!--session->entry_depth) {
        vm->aborting = false;
        vm->stack_limit = 0;
        session->pause_rule = PAUSE_NEVER;
    }
    return status;
}
