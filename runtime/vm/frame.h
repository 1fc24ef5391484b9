/* Frames: making, linking and freeing them. Private to vm/. */
#ifndef IDEM_VM_FRAME_H
#define IDEM_VM_FRAME_H

#include "memory/heap.h"
#include "vm/vm.h"

typedef enum {
    /* Running: who waits for the frame, and what for. */
    CALLED_BY_PYTHON,   /* the result goes to result_register */
    CALLED_AS_INIT,     /* the new instance does; see instance_register */
    CALLED_AS_OPERATOR, /* thumb2.S alone makes these two; see operator_size */
    CALLED_AS_SETTER,   /* the result is dropped */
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

static ALWAYS_INLINE size_t frame_granules(size_t register_count)
{
    _Static_assert(offsetof(idem_frame, registers) % GRANULE == 0, "a pair of registers is a granule");
    return offsetof(idem_frame, registers) / GRANULE + (register_count + 1) / 2;
}

/* Where the caller of a CALLED_AS_INIT frame keeps the instance. A frame has no count, so this is kept there.
 */
static inline size_t instance_register(const idem_frame *frame)
{
    return frame->head.header >> COUNT_SHIFT;
}

/* The size of the instruction that called a CALLED_AS_OPERATOR frame, and still has its operands. */
static inline size_t operator_size(const idem_frame *frame)
{
    return frame->head.header >> COUNT_SHIFT;
}

static inline void mark_as_init(idem_frame *frame, size_t register_of_instance)
{
    frame->state = CALLED_AS_INIT;
    frame->head.header = KIND_FRAME | (uint32_t)register_of_instance << COUNT_SHIFT;
}

/* The offset of a byte of the current instruction. */
static ALWAYS_INLINE size_t frame_offset(const idem_frame *frame)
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

/* Readies a block as a frame at the start of the function, which it takes, as if called by Python. */
static ALWAYS_INLINE void frame_start(idem_frame *frame, idem_value function, const idem_code *code)
{
    frame->head.header = KIND_FRAME;
    frame->function = (idem_function *)function;
    frame->constants = code->constants;
    frame->pc = code->bytecode;
    frame->state = CALLED_BY_PYTHON;
    memcpy(&frame->local_count, &code->local_count, 2); /* register_count follows it in both */
}

static ALWAYS_INLINE idem_value *frame_end(idem_frame *frame, size_t granules)
{
    return (idem_value *)frame + 2 * granules;
}

/* Hides from the compiler that a value is constant, so that it stays in a CPU register through a loop. */
static ALWAYS_INLINE idem_value held_in_register(idem_value value)
{
    __asm__("" : "+r"(value));
    return value;
}

static ALWAYS_INLINE void frame_empty_registers(idem_frame *frame, size_t granules, idem_value unbound)
{
    idem_value *pair = frame->registers, *end = frame_end(frame, granules);

    do
        pair[0] = pair[1] = unbound;
    while ((pair += 2) != end);
}

static ALWAYS_INLINE idem_frame *take_cached_frame(idem_vm *vm, size_t granules)
{
    return IDEM_FULL && LIKELY(granules <= CACHED_CLASSES) ? take_cached(vm, granules) : NULL;
}

/* Releases the registers from `first` on, then the frame and its function. The frame must not be linked. */
void idem_frame_free_from(idem_vm *vm, idem_frame *frame, const idem_value *first);

static inline void frame_free(idem_vm *vm, idem_frame *frame)
{
    idem_frame_free_from(vm, frame, frame->registers);
}

/* A frame for calling the function, with its arguments bound; `self`, unless NULL, comes before them. */
idem_frame *idem_frame_for_call(idem_vm *vm, idem_value function, idem_value self, const idem_value *args,
                                size_t count, idem_value keywords);

idem_value idem_raise_recursion_error(idem_vm *vm);
/* For when a frame or a generator found no memory: deep in calls, makes the MemoryError a RecursionError. */
void idem_suspect_recursion(idem_vm *vm);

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

/* A quicker way to a frame for the Python function or method in run[0]: it and the arguments move there, and
 * leave their registers empty. Returns NULL with no exception, and nothing changed, for an unusual call. */
idem_frame *idem_vm_move_call(idem_vm *vm, idem_value *run, idem_value *args, size_t count,
                              idem_value keywords);

/* Gives a frame's keyword-only parameters their defaults, or raises for a positional one that is missing.
 * Frees the frame if it fails. */
bool idem_vm_complete_frame(idem_vm *vm, idem_frame *frame, bool lacks_positional);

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

/* Takes the result of a frame, and gives it back unless an abort has come. Call it when draw_budget fails. */
idem_value idem_vm_drop_if_aborted(idem_vm *vm, idem_value result);

/* idem_vm_execute, which then draws on the budget: recursion through C can return far without a jump. */
static HOT_INLINE idem_value execute_for_c(idem_vm *vm)
{
    idem_value result = idem_vm_execute(vm);
    return LIKELY(draw_budget(vm, 1)) ? result : idem_vm_drop_if_aborted(vm, result);
}

#endif
