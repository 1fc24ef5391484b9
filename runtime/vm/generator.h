/* Generators, coroutines and async generators: one layout, which owns a frame. Private to vm/. */
#ifndef IDEM_VM_GENERATOR_H
#define IDEM_VM_GENERATOR_H

#include "vm/frame.h"

typedef struct {
    idem_typed typed;
    idem_value name, qualified_name;
    idem_frame *frame; /* NULL once finished */
} idem_generator;

enum {
    /* Closing it could run code. Without this flag, a dropped generator is simply freed. */
    GENERATOR_HAS_CLEANUP = FLAG_OWN_1,
    ASYNC_GENERATOR_IS_BUSY = FLAG_OWN_2,
    SEND_SIZE = 4,
    YIELD_SENT_SIZE = 2,
};

typedef enum { ITERATOR_RETURNED, ITERATOR_YIELDED } idem_resume_outcome;

static ALWAYS_INLINE bool is_suspended(const idem_generator *generator)
{
    return generator->frame && generator->frame->state >= FRAME_UNSTARTED;
}

/* Pays for one level of a chain of generators. Only an abort stops it: as in CPython, an interrupt is left
 * for the innermost generator or the caller. */
static ALWAYS_INLINE bool pass_through_delegator(idem_vm *vm)
{
    return carry_on(vm, 1) || idem_give_up(vm);
}

/* Marks a suspended frame, already pushed, as running, and gives it the value, which it takes. */
static HOT_INLINE void resume_frame(idem_vm *vm, idem_frame *frame, idem_frame_state state, idem_value sent)
{
    unsigned previous = frame->state;

    frame->state = (uint8_t)state;
    if (LIKELY(previous == FRAME_YIELDED)) {
        store_register(vm, &frame->registers[frame->pc[-3]], sent);
    } else if (previous == FRAME_DELEGATING) {
        store_register(vm, &frame->registers[frame->pc[-1] + 1], sent);
        frame->pc -= YIELD_SENT_SIZE + SEND_SIZE;
    }
}

/* The caller hands the frame over once this succeeds. */
idem_generator *idem_generator_new(idem_vm *vm, idem_frame *frame);

/* Frees the frame, which has been popped. After an exception, a StopIteration becomes a RuntimeError. */
void idem_generator_finish(idem_vm *vm, idem_generator *generator);
void idem_generator_fail(idem_vm *vm, idem_generator *generator);

/* These return an idem_resume_outcome and a new reference in *result. */
int idem_iterator_send(idem_vm *vm, idem_value iterator, idem_value sent, idem_value *result);
/* With `sent` NULL, raises the pending exception inside the generator. */
int idem_generator_resume(idem_vm *vm, idem_generator *generator, idem_value sent, idem_value *result);

/* Makes an outcome what send() gives: takes the result, and turns a return into StopIteration. */
idem_value idem_outcome_to_value(idem_vm *vm, int outcome, idem_value result);

/* Makes the exception for throw(type[, value[, traceback]]). */
idem_value idem_thrown_exception(idem_vm *vm, const idem_value *args);

/* What the three types share. idem_generator_state's variants follow. */
enum { STATE_RUNNING, STATE_SUSPENDED, STATE_DELEGATE, STATE_CODE };
NATIVE(idem_generator_send);
NATIVE(idem_generator_throw);
NATIVE(idem_generator_close);
NATIVE(idem_generator_state);
NATIVE(idem_generator_name);
extern const idem_slots idem_generator_slots;

#define GENERATOR_NAME_MEMBERS(type) \
    WRITABLE_PROPERTY(type, __name__, idem_generator_name, 0), \
        WRITABLE_PROPERTY(type, __qualname__, idem_generator_name, 1)

#endif
