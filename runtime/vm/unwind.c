/* Exceptions in the VM. Entering a try block costs nothing: each code object has a table of handlers, which
 * also tells which register holds the exception being handled. */
#include "object/exceptions/exception.h"
#include "vm/frame.h"
#include "vm/generator.h"

/* carry_on_at, inline although this file is compiled for size. */
static ALWAYS_INLINE bool steps_on(idem_vm *vm, size_t *steps)
{
    return LIKELY(++*steps % STEPS_PER_RUN) || idem_carry_on(vm, STEPS_PER_RUN / 4);
}

/* The next handler after `previous`, or the first, that covers the frame's current instruction. An abort
 * may hide it, which runs none anyway. */
static HOT_INLINE const idem_handler *next_handler(idem_vm *vm, const idem_frame *frame,
                                                   const idem_handler *previous)
{
    const idem_code *code = frame->function->code;
    const idem_handler *first = code_handlers(code), *end = first + code->handler_count;
    size_t offset = frame_offset(frame), steps = 0;

    for (const idem_handler *handler = previous ? previous + 1 : first; handler < end; handler++) {
        if (offset < handler->end && offset >= handler->start)
            return handler;
        if (!steps_on(vm, &steps))
            break;
    }
    return NULL;
}

/* Searches from the running frame outwards, and stops before `end`. */
static ALWAYS_INLINE idem_value handled_before(idem_vm *vm, const idem_frame *end)
{
    size_t depth = 0;
    for (const idem_frame *frame = vm->frame; frame != end && steps_on(vm, &depth); frame = frame->caller)
        for (const idem_handler *handler = NULL; (handler = next_handler(vm, frame, handler));)
            if (!handler->target && kind_of(frame->registers[handler->reg]) == KIND_EXCEPTION)
                return frame->registers[handler->reg];
    return NULL;
}

idem_value idem_vm_handled_exception(idem_vm *vm)
{
    return handled_before(vm, NULL);
}

void idem_vm_chain_thrown(idem_vm *vm)
{
    if (!vm->exception || idem_error_matches(vm, &idem_generator_exit))
        return;
    ((idem_exception *)vm->exception)->needs_context = false;
    idem_value handled = handled_before(vm, vm->frame->caller);
    if (handled && handled != vm->exception)
        idem_exception_set_context(vm, vm->exception, handled);
}

static void fill_in_context(idem_vm *vm)
{
    idem_exception *exception = (idem_exception *)vm->exception;

    if (!exception->needs_context)
        return;
    exception->needs_context = false;
    idem_value handled = idem_vm_handled_exception(vm);
    if (handled && handled != vm->exception)
        idem_exception_set_context(vm, vm->exception, handled);
}

static bool enter_handler(idem_vm *vm, idem_frame *frame)
{
    const idem_handler *handler = NULL;

    do
        handler = next_handler(vm, frame, handler);
    while (handler && !handler->target);
    if (!handler || vm->aborting)
        return false;
    idem_clear_registers(vm, &frame->registers[handler->reg], frame->register_count - handler->reg);
    frame->registers[handler->reg] = idem_error_take(vm);
    frame->pc = frame->function->code->bytecode + handler->target;
    return true;
}

bool idem_vm_unwind(idem_vm *vm, bool is_reraise)
{
    IDEM_ASSERT(vm->exception);
    for (idem_frame *frame = vm->frame;; is_reraise = false) {
        if ((draw_budget(vm, 2) || idem_budget_overdrawn(vm)) && !vm->aborting) {
            fill_in_context(vm);
            if (!is_reraise)
                idem_traceback_add(vm, VALUE(frame->function->code), frame_offset(frame));
            if (enter_handler(vm, frame))
                return true;
        }

        idem_frame_state state = frame->state;
        idem_frame *caller = pop_frame(vm, frame);
        if (state == RESUMED_BY_C) {
            frame->state = FRAME_FINISHED;
            return false;
        }
        if (state == RESUMED_BY_FOR || state == RESUMED_BY_SEND)
            idem_generator_fail(vm, (idem_generator *)caller->registers[frame->result_register]);
        else
            frame_free(vm, frame);
        if (state == CALLED_BY_C)
            return false;
        frame = caller;
    }
}
