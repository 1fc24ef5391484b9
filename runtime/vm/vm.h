/* What the rest of the runtime may ask of the VM. */
#ifndef IDEM_VM_VM_H
#define IDEM_VM_VM_H

#include "core/state.h"
#include "object/function.h"

/* A heap block of KIND_FRAME. It owns its function and every register. */
struct idem_frame {
    idem_object head;
    idem_frame *caller;
    idem_function *function;
    const uint8_t *pc; /* just past the current instruction, whenever anything else can look */
    uint8_t on_return; /* an idem_return_action */
    uint8_t result_register; /* of the caller */
    uint8_t granules;
    uint8_t register_count;
    idem_value registers[];
};

/* Runs module or eval code. globals is a dict; locals is any mapping. */
idem_value idem_vm_run_code(idem_vm *vm, const idem_code *code, idem_value globals, idem_value locals);

/* The `call` slot of functions. */
idem_value idem_vm_call_function(idem_vm *vm, idem_value function, const idem_value *args, size_t count,
                                 idem_value keywords);

/* The exception that is being handled, borrowed, or NULL. */
idem_value idem_vm_handled_exception(idem_vm *vm);

/* locals() of a frame: its namespace, or a new dict of a function's variables. */
idem_value idem_frame_locals(idem_vm *vm, idem_frame *frame);
uint32_t idem_frame_line(const idem_frame *frame);
/* The class and the first argument that super() means in the running frame, both borrowed. */
bool idem_frame_super_arguments(idem_vm *vm, idem_value *type, idem_value *self);

/* Arithmetic leaves ints and floats in dead temporaries. Drops them, so that counts can be shown. */
void idem_vm_drop_dead_numbers(idem_vm *vm);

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
