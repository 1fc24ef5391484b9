/* Traceback objects. One stands for a whole run of calls that stopped at the same instruction, so unwinding
 * an endless recursion needs almost no memory. */
#include "object/exceptions/exception_internal.h"
#include "object/numbers/int.h"

static idem_traceback *traceback_new(idem_vm *vm, const idem_type *type, const idem_code *code, size_t offset)
{
    idem_traceback *self = idem_object_new(vm, type, 0);
    if (self) {
        self->code = (const idem_code *)idem_retain(code);
        self->offset = (uint32_t)offset;
        self->calls = 1;
    }
    return self;
}

void idem_traceback_add(idem_vm *vm, idem_value code, size_t offset)
{
    if (vm->aborting || vm->exception == vm->memory_error)
        return;
    idem_exception *exception = as_exception(vm->exception);
    idem_traceback *inner = (idem_traceback *)exception->traceback;
    if (inner && VALUE(inner->code) == code && inner->offset == offset && is_solely_owned(inner)) {
        inner->calls += inner->calls < UINT32_MAX;
        return;
    }
    /* A failed allocation leaves the pending exception as it is. */
    idem_traceback *outer = traceback_new(vm, &idem_traceback_type, (const idem_code *)code, offset);
    if (outer) {
        outer->next = inner;
        exception->traceback = VALUE(outer);
    }
}

#if IDEM_FULL
static NATIVE(get_line)
{
    const idem_traceback *self = (const idem_traceback *)args[0];
    return idem_int_new(vm, (int32_t)idem_code_line(vm, self->code, self->offset));
}

static NATIVE(get_next)
{
    idem_traceback *self = (idem_traceback *)args[0];
    if (self->calls > 1) {
        idem_traceback *rest = traceback_new(vm, &idem_traceback_type, self->code, self->offset);
        if (!rest)
            return NULL;
        rest->calls = self->calls - 1;
        rest->next = self->next;
        self->calls = 1;
        self->next = rest;
    }
    return self->next ? idem_retain(self->next) : NONE;
}

/* What tb_frame gives: the code and the line, which are all that is left of the frame. */
static const idem_type frame_type;

static const idem_member frame_members[] = {
    FIELD(&frame_type, f_code, idem_traceback, code),
    PROPERTY(&frame_type, f_lineno, get_line, 0),
    END_OF_MEMBERS,
};

static const idem_type frame_type = {
    STATIC_TYPE(frame, KIND_OTHER, idem_traceback, 2),
    .slots = &idem_no_slots,
    .members = frame_members,
};

static NATIVE(get_frame)
{
    const idem_traceback *self = (const idem_traceback *)args[0];
    return VALUE(traceback_new(vm, &frame_type, self->code, self->offset));
}

static const idem_member traceback_members[] = {
    PROPERTY(&idem_traceback_type, tb_lineno, get_line, 0),
    PROPERTY(&idem_traceback_type, tb_next, get_next, 0),
    PROPERTY(&idem_traceback_type, tb_frame, get_frame, 0),
    END_OF_MEMBERS,
};
#endif

const idem_type idem_traceback_type = {
    STATIC_TYPE(traceback, KIND_OTHER, idem_traceback, 2),
    .slots = &idem_no_slots,
#if IDEM_FULL
    .members = traceback_members,
#endif
};
