/* anext(), and the awaitable that gives its default once the iterator has ended. */
#include "modules/builtins/builtins.h"
#include "object/exceptions/exception.h"
#include "object/operations.h"
#include "vm/vm.h"

#if IDEM_FULL

typedef struct {
    idem_typed typed;
    idem_value awaitable; /* what __anext__ gave; its iterator once `started` */
    idem_value fallback;
    bool started;
} next_or_default;

static idem_value forward(idem_vm *vm, idem_value value, idem_value method, const idem_value *args,
                          size_t count)
{
    next_or_default *self = (next_or_default *)value;
    if (!idem_check_stack(vm))
        return NULL;
    if (!self->started) {
        idem_value iterator = idem_awaitable_iterator(vm, self->awaitable);
        if (!iterator)
            return NULL;
        self->started = true;
        idem_replace(vm, &self->awaitable, iterator);
    }
    idem_value iterator = idem_retain(self->awaitable);
    if (method == NAME(send) && args[0] == NONE && !idem_find_special(vm, iterator, method)) {
        method = NAME(__next__);
        count = 0;
    }
    idem_value result = idem_obj_call_method(vm, iterator, method, args, count);
    idem_release(vm, iterator);
    if (!result && idem_error_catch(vm, &idem_stop_async_iteration))
        idem_raise_with(vm, &idem_stop_iteration, self->fallback);
    return result;
}

static NATIVE(awaitable_send)
{
    return forward(vm, args[0], NAME(send), &args[1], 1);
}

/* Leaves the StopIteration pending, since it carries the result. */
static idem_value awaitable_next(idem_vm *vm, idem_value self)
{
    return forward(vm, self, NAME(send), (idem_value[]){ NONE }, 1);
}

static VARIADIC(awaitable_throw)
{
    return forward(vm, args[0], NAME(throw), args + 1, count - 1);
}

static NATIVE(awaitable_close)
{
    return forward(vm, args[0], NAME(close), NULL, 0);
}

static const idem_type awaitable_type;

static const idem_member awaitable_members[] = {
    METHOD(&awaitable_type, __await__, idem_return_self, 0, 0),
    METHOD(&awaitable_type, send, awaitable_send, 1, 1),
    VARIADIC_METHOD(&awaitable_type, throw, awaitable_throw, 1, 0),
    METHOD(&awaitable_type, close, awaitable_close, 0, 0),
    END_OF_MEMBERS,
};

static const idem_type awaitable_type = {
    STATIC_TYPE(anext_awaitable, KIND_OTHER, next_or_default, 2),
    .slots = &idem_no_slots,
    .members = awaitable_members,
    .next = awaitable_next,
};

NATIVE(idem_builtin_anext)
{
    idem_value awaitable = idem_async_next(vm, args[0]);
    if (!awaitable || !args[1])
        return awaitable;
    next_or_default *self = idem_object_new(vm, &awaitable_type, 0);
    if (!self) {
        idem_release(vm, awaitable);
        return NULL;
    }
    self->awaitable = awaitable;
    self->fallback = idem_retain(args[1]);
    return VALUE(self);
}

#endif
