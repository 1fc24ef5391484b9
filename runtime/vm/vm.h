/* What the rest of the runtime may ask of the VM. */
#ifndef IDEM_VM_VM_H
#define IDEM_VM_VM_H

#include "core/state.h"
#include "object/functions/function.h"

/* A heap block of KIND_FRAME. It owns its function and every register. */
struct idem_frame {
    idem_object head;
    idem_frame *caller;
    idem_function *function;
    const idem_value *constants; /* the code's */
    const uint8_t *pc;           /* just past the current instruction, whenever anything else can look */
    uint8_t result_register;     /* of the caller */
    uint8_t state;               /* an idem_frame_state */
    uint8_t local_count;
    uint8_t register_count;
    idem_value registers[]; /* an even number, so that they can be handled in pairs */
};

/* Runs module or eval code. globals is a dict; locals is any mapping. */
idem_value idem_vm_run_code(idem_vm *vm, const idem_code *code, idem_value globals, idem_value locals);

/* The `call` slot of functions. */
idem_value idem_vm_call_function(idem_vm *vm, idem_value function, const idem_value *args, size_t count,
                                 idem_value keywords);

/* The same with `self`, unless NULL, before the arguments. */
idem_value idem_vm_call_method(idem_vm *vm, idem_value function, idem_value self, const idem_value *args,
                               size_t count, idem_value keywords);

/* The same with one argument, or two unless `second` is NULL. Only in the full profile. */
idem_value idem_vm_call_briefly(idem_vm *vm, idem_value function, idem_value first, idem_value second);

/* Pausing. If vm->pausing is set when idem_budget_spent returns at a safe point, the dispatch loop returns
 * NULL with no exception and leaves its frames in place, as do the functions above. idem_vm_execute goes
 * on from there, and gives the result that they would have given; with an exception pending it unwinds. */
idem_value idem_vm_execute(idem_vm *vm);

/* The exception that is being handled, borrowed, or NULL. */
idem_value idem_vm_handled_exception(idem_vm *vm);
/* An exception that is thrown into the running generator gets its context from that frame alone. */
void idem_vm_chain_thrown(idem_vm *vm);

/* locals() of a frame: its namespace, or a new dict of a function's variables. */
idem_value idem_frame_locals(idem_vm *vm, idem_frame *frame);
/* The class and the first argument that super() means in the running frame, both borrowed. */
bool idem_frame_super_arguments(idem_vm *vm, idem_value *type, idem_value *self);

/* How many distinct attributes the code sets on its first argument: a hint for sizing instances. */
size_t idem_code_count_self_attributes(const idem_code *code);

/* The count of a mortal object, less what dead temporaries still hold of a number. */
size_t idem_reference_count(idem_vm *vm, idem_value object);

/* The iterator for `await value`, for `yield from value`, and the steps of `async for`. idem_async_next
 * returns what __anext__ gave, not yet awaited. */
idem_value idem_awaitable_iterator(idem_vm *vm, idem_value value);
idem_value idem_delegate_iterator(idem_vm *vm, idem_value value);
idem_value idem_async_iterator(idem_vm *vm, idem_value iterable);
idem_value idem_async_next(idem_vm *vm, idem_value iterator);
/* Takes what an async generator is about to yield, and wraps it so that it is told from an await's. */
idem_value idem_async_yield_wrap(idem_vm *vm, idem_value value);

/* next(iterator[, default]), which keeps a generator's return value in its StopIteration. */
NATIVE(idem_builtin_next);

#endif
