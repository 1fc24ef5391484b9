/* Frames: making, linking and freeing them. Private to vm/. */
#ifndef IDEM_VM_FRAME_H
#define IDEM_VM_FRAME_H

#include "memory/heap.h"
#include "vm/vm.h"

typedef enum {
    /* Running: who waits for the frame, and what for. */
    CALLED_BY_PYTHON, /* the result goes to result_register */
    CALLED_AS_INIT,   /* the new instance does; see instance_register */
    CALLED_BY_C,
    RESUMED_BY_C,
    RESUMED_BY_FOR, /* for these two, result_register holds the generator */
    RESUMED_BY_SEND,
    /* A generator's frame that is not running. */
    FRAME_UNSTARTED,
    FRAME_YIELDED,
    FRAME_DELEGATING,
    FRAME_FINISHED, /* for the C code that resumed it to free */
} idem_frame_state;

static ALWAYS_INLINE size_t frame_size(size_t register_count)
{
    return offsetof(idem_frame, registers) + register_count * sizeof(idem_value);
}

/* Where the caller of a CALLED_AS_INIT frame keeps the instance. A frame has no count, so this is kept there. */
static inline size_t instance_register(const idem_frame *frame)
{
    return frame->head.header >> COUNT_SHIFT;
}

/* The offset of a byte of the current instruction. */
static inline size_t frame_offset(const idem_frame *frame)
{
    const uint8_t *bytecode = frame->function->code->bytecode;
    return frame->pc > bytecode ? (size_t)(frame->pc - bytecode) - 1 : 0;
}

/* Takes value. */
static HOT_INLINE void store_register(idem_vm *vm, idem_value *slot, idem_value value)
{
    idem_value old = *slot;

    *slot = value;
    release_inline(vm, old);
}

void idem_clear_registers(idem_vm *vm, idem_value *first, size_t count);

/* Uninitialised memory for a frame. Deep in a recursion, a full heap raises RecursionError. */
idem_frame *idem_frame_allocate(idem_vm *vm, size_t register_count);

/* A frame for calling the function, with its arguments bound; `self`, unless NULL, comes before them. */
idem_frame *idem_frame_for_call(idem_vm *vm, idem_value function, idem_value self, const idem_value *args,
                                size_t count, idem_value keywords);

/* Releases the registers and the function too. The frame must not be linked. */
void idem_frame_free(idem_vm *vm, idem_frame *frame);

idem_value idem_raise_recursion_error(idem_vm *vm);

/* Makes the frame the running one. Returns false, raising nothing, at the recursion limit. */
static ALWAYS_INLINE bool push_frame(idem_vm *vm, idem_frame *frame)
{
    int32_t calls_left = vm->calls_left - 1;

    if (UNLIKELY(calls_left < 0))
        return false;
    vm->calls_left = calls_left;
    frame->caller = vm->frame;
    vm->frame = frame;
    return true;
}

static ALWAYS_INLINE idem_frame *pop_frame(idem_vm *vm, const idem_frame *frame)
{
    vm->calls_left++;
    return vm->frame = frame->caller;
}

/* Calls anything, without recursing in C if that runs a Python function. Returns a frame for the caller to
 * push, or else NULL with the outcome in *result. For a class, the frame is that of __init__, and *result is
 * the new instance; otherwise *result is NULL beside a frame. */
idem_frame *idem_vm_begin_call(idem_vm *vm, idem_value callable, const idem_value *args, size_t count,
                               idem_value keywords, idem_value *result);

/* Turns CALL_SPREAD's two operands into a tuple of all the arguments and a tuple of keywords or UNBOUND. */
bool idem_vm_flatten_arguments(idem_vm *vm, idem_value operands[2]);

/* Runs the instruction at pc in the running frame, for any that does not switch frames. Returns the next
 * instruction, or NULL with an exception set. */
const uint8_t *idem_vm_step(idem_vm *vm, const uint8_t *pc);

/* Finds the handler of the pending exception, freeing frames on the way. Returns true with vm->frame ready
 * to go on, or false once it has left a frame that C is waiting for. A re-raise adds no second traceback
 * entry for the running frame. */
bool idem_vm_unwind(idem_vm *vm, bool is_reraise);

/* Finds a name as LOAD_GLOBAL does, or raises NameError. */
idem_value idem_vm_load_global(idem_vm *vm, idem_value globals, idem_value name);

#endif
