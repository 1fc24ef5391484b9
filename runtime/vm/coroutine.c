/* Coroutines and async generators: generators that are driven by `await` and `async for`. */
#include "object/exceptions/exception.h"
#include "object/operations.h"
#include "vm/generator.h"

#if IDEM_FULL

/* An object that holds one other: a coroutine's iterator, or what an async generator yields. */
typedef struct {
    idem_typed typed;
    idem_value held;
} wrapper;

static const idem_type coroutine_wrapper_type, yielded_value_type, async_step_type;

static idem_value wrap(idem_vm *vm, const idem_type *type, idem_value held)
{
    wrapper *result = idem_object_new(vm, type, 0);

    if (result)
        result->held = idem_retain(held);
    return VALUE(result);
}

static bool is_awaitable_generator(idem_value value)
{
    if (kind_of(value) != KIND_GENERATOR)
        return false;
    const idem_generator *generator = (const idem_generator *)value;
    return generator->typed.type == &idem_coroutine_type ||
           (generator->frame && generator->frame->function->code->flags & CODE_ITERABLE_COROUTINE);
}

idem_value idem_awaitable_iterator(idem_vm *vm, idem_value value)
{
    if (is_awaitable_generator(value)) {
        const idem_frame *frame = ((const idem_generator *)value)->frame;
        if (frame && frame->state == FRAME_DELEGATING && has_layout(value, &idem_coroutine_type))
            return idem_raise(vm, &idem_runtime_error, "coroutine is being awaited already");
        return idem_retain(value);
    }

    idem_value method = idem_find_special(vm, value, NAME(__await__));
    if (!method)
        return idem_raise_type_error(vm, "'%T' object can't be awaited", value);
    idem_value iterator = idem_call_special(vm, method, value, NULL, 0);
    if (!iterator || (!is_awaitable_generator(iterator) && idem_find_special(vm, iterator, NAME(__next__))))
        return iterator;
    if (is_awaitable_generator(iterator))
        idem_raise_type_error(vm, "__await__() returned a coroutine");
    else
        idem_raise_type_error(vm, "__await__() returned non-iterator of type '%T'", iterator);
    idem_release(vm, iterator);
    return NULL;
}

idem_value idem_async_iterator(idem_vm *vm, idem_value iterable)
{
    idem_value method = idem_find_special(vm, iterable, NAME(__aiter__));

    if (!method)
        return idem_raise_type_error(vm, "'async for' requires an object with __aiter__ method, got %T",
                                     iterable);
    idem_value iterator = idem_call_special(vm, method, iterable, NULL, 0);
    if (!iterator || idem_find_special(vm, iterator, NAME(__anext__)))
        return iterator;
    idem_raise_type_error(
        vm, "'async for' received an object from __aiter__ that does not implement __anext__: %T", iterator);
    idem_release(vm, iterator);
    return NULL;
}

idem_value idem_async_next(idem_vm *vm, idem_value iterator)
{
    idem_value method = idem_find_special(vm, iterator, NAME(__anext__));

    if (!method)
        return idem_raise_type_error(vm, "'%T' object is not an async iterator", iterator);
    return idem_call_special(vm, method, iterator, NULL, 0);
}

idem_value idem_async_yield_wrap(idem_vm *vm, idem_value value)
{
    idem_value wrapped = value ? wrap(vm, &yielded_value_type, value) : NULL;

    idem_release(vm, value);
    return wrapped;
}

static NATIVE(coroutine_await)
{
    return wrap(vm, &coroutine_wrapper_type, args[0]);
}

enum { METHOD_SEND, METHOD_THROW, METHOD_CLOSE };

static NATIVE(wrapper_forward)
{
    idem_value coroutine = ((const wrapper *)args[0])->held;

    if (variant == METHOD_CLOSE)
        return idem_generator_close(vm, &coroutine, 0);
    if (variant == METHOD_SEND)
        return idem_generator_send(vm, (const idem_value[]){ coroutine, args[1] }, 0);
    return idem_generator_throw(vm, (const idem_value[]){ coroutine, args[1], args[2], args[3] }, 0);
}

/* An awaitable's result travels in a StopIteration, so these iterators end with one pending. */
static idem_value wrapper_next(idem_vm *vm, idem_value self)
{
    return wrapper_forward(vm, (const idem_value[]){ self, NONE, NULL, NULL }, METHOD_SEND);
}

/* The awaitable that runs an async generator up to its next yield. */
typedef struct {
    idem_typed typed;
    idem_generator *generator;
    idem_value argument; /* to send, or the exception to throw */
    uint8_t method;
    bool started, finished;
} async_step;

static NATIVE(async_generator_step)
{
    idem_value argument = variant == METHOD_THROW   ? idem_thrown_exception(vm, args + 1)
                          : variant == METHOD_CLOSE ? idem_obj_call0(vm, VALUE(&idem_generator_exit))
                                                    : idem_retain(args[1]);
    async_step *step = argument ? idem_object_new(vm, &async_step_type, 0) : NULL;

    if (!step) {
        idem_release(vm, argument);
        return NULL;
    }
    step->generator = (idem_generator *)idem_retain(args[0]);
    step->argument = argument;
    step->method = (uint8_t)variant;
    return VALUE(step);
}

static NATIVE(async_generator_next)
{
    return async_generator_step(vm, (const idem_value[]){ args[0], NONE }, METHOD_SEND);
}

/* What the step gives once the generator has yielded a value, returned or raised. Takes the result. */
static idem_value finish_step(idem_vm *vm, async_step *step, int outcome, idem_value result)
{
    step->finished = true;
    step->generator->typed.head.header &= ~(uint32_t)ASYNC_GENERATOR_IS_BUSY;
    if (step->method == METHOD_CLOSE) {
        idem_release(vm, result);
        if (outcome == ITERATOR_YIELDED)
            return idem_raise(vm, &idem_runtime_error, "async generator ignored GeneratorExit");
        if (outcome < 0 && !idem_error_catch(vm, &idem_generator_exit))
            return NULL;
        return idem_outcome_to_value(vm, ITERATOR_RETURNED, NONE);
    }
    if (outcome == ITERATOR_RETURNED)
        idem_raise_with(vm, &idem_stop_async_iteration, NULL);
    else if (outcome == ITERATOR_YIELDED)
        idem_outcome_to_value(vm, ITERATOR_RETURNED, idem_retain(((const wrapper *)result)->held));
    idem_release(vm, result);
    return NULL;
}

/* On the frame of an async generator that has outlived aclose(), after which nothing more can be thrown in.
 */
enum { FRAME_WAS_CLOSED = FLAG_OWN_1 };

/* With `sent` NULL, throws the pending exception. */
static idem_value advance_step(idem_vm *vm, async_step *step, idem_value sent)
{
    idem_generator *generator = step->generator;
    idem_value result;

    if (step->finished)
        return idem_raise(vm, &idem_runtime_error, "cannot reuse already awaited %s",
                          step->method == METHOD_SEND ? "__anext__()/asend()" : "aclose()/athrow()");
    if (!step->started) {
        if (has_flag(generator, ASYNC_GENERATOR_IS_BUSY)) {
            step->finished = true;
            return idem_raise(vm, &idem_runtime_error, "asynchronous generator is already running");
        }
        step->started = true;
        if (sent && step->method != METHOD_SEND) {
            if (!generator->frame) {
                step->finished = true;
                return idem_outcome_to_value(vm, ITERATOR_RETURNED, NONE);
            }
            if (has_flag(generator->frame, FRAME_WAS_CLOSED)) {
                step->finished = true;
                return idem_raise_with(vm, &idem_stop_async_iteration, NULL);
            }
            if (step->method == METHOD_CLOSE)
                generator->frame->head.header |= FRAME_WAS_CLOSED;
            sent = idem_raise_object(vm, idem_retain(step->argument));
        } else if (sent == NONE) {
            sent = step->argument;
        }
    }
    generator->typed.head.header |= ASYNC_GENERATOR_IS_BUSY;
    int outcome = idem_generator_resume(vm, generator, sent, &result);
    if (outcome == ITERATOR_YIELDED && !has_layout(result, &yielded_value_type))
        return result;
    return finish_step(vm, step, outcome, result);
}

static idem_value step_next(idem_vm *vm, idem_value self)
{
    return advance_step(vm, (async_step *)self, NONE);
}

static NATIVE(step_send)
{
    return advance_step(vm, (async_step *)args[0], args[1]);
}

static NATIVE(step_throw)
{
    idem_value exception = idem_thrown_exception(vm, args + 1);
    return exception ? advance_step(vm, (async_step *)args[0], idem_raise_object(vm, exception)) : NULL;
}

static NATIVE(step_close)
{
    async_step *step = (async_step *)args[0];

    if (step->finished)
        return NONE;
    idem_value result = advance_step(vm, step, idem_raise_with(vm, &idem_generator_exit, NULL));
    if (result) {
        idem_release(vm, result);
        return idem_raise(vm, &idem_runtime_error, "coroutine ignored GeneratorExit");
    }
    bool closed = idem_error_catch(vm, &idem_generator_exit) || idem_error_catch(vm, &idem_stop_iteration) ||
                  idem_error_catch(vm, &idem_stop_async_iteration);
    return closed ? NONE : NULL;
}

static const idem_member coroutine_members[] = {
    METHOD(&idem_coroutine_type, send, idem_generator_send, 1, 1),
    METHOD(&idem_coroutine_type, throw, idem_generator_throw, 1, 3),
    METHOD(&idem_coroutine_type, close, idem_generator_close, 0, 0),
    METHOD(&idem_coroutine_type, __del__, idem_generator_close, 0, 0),
    METHOD(&idem_coroutine_type, __await__, coroutine_await, 0, 0),
    GENERATOR_NAME_MEMBERS(&idem_coroutine_type),
    PROPERTY(&idem_coroutine_type, cr_running, idem_generator_state, STATE_RUNNING),
    PROPERTY(&idem_coroutine_type, cr_suspended, idem_generator_state, STATE_SUSPENDED),
    PROPERTY(&idem_coroutine_type, cr_await, idem_generator_state, STATE_DELEGATE),
    PROPERTY(&idem_coroutine_type, cr_code, idem_generator_state, STATE_CODE),
    END_OF_MEMBERS,
};

const idem_type idem_coroutine_type = {
    STATIC_TYPE(coroutine, KIND_GENERATOR, idem_generator, 2),
    .flags = TYPE_WEAKLY_REFERABLE | TYPE_HAS_FINALISER | TYPE_GENERIC,
    .slots = &idem_generator_slots,
    .members = coroutine_members,
};

static const idem_member wrapper_members[] = {
    METHOD(&coroutine_wrapper_type, send, wrapper_forward, 1, 1, .variant = METHOD_SEND),
    METHOD(&coroutine_wrapper_type, throw, wrapper_forward, 1, 3, .variant = METHOD_THROW),
    METHOD(&coroutine_wrapper_type, close, wrapper_forward, 0, 0, .variant = METHOD_CLOSE),
    END_OF_MEMBERS,
};

static const idem_type coroutine_wrapper_type = {
    STATIC_TYPE(coroutine_wrapper, KIND_OTHER, wrapper, 1),
    .slots = &idem_no_slots,
    .members = wrapper_members,
    .next = wrapper_next,
};

static const idem_member async_generator_members[] = {
    METHOD(&idem_async_generator_type, __aiter__, idem_return_self, 0, 0),
    METHOD(&idem_async_generator_type, __anext__, async_generator_next, 0, 0),
    METHOD(&idem_async_generator_type, asend, async_generator_step, 1, 1, .variant = METHOD_SEND),
    METHOD(&idem_async_generator_type, athrow, async_generator_step, 1, 3, .variant = METHOD_THROW),
    METHOD(&idem_async_generator_type, aclose, async_generator_step, 0, 0, .variant = METHOD_CLOSE),
    METHOD(&idem_async_generator_type, __del__, idem_generator_close, 0, 0),
    GENERATOR_NAME_MEMBERS(&idem_async_generator_type),
    PROPERTY(&idem_async_generator_type, ag_running, idem_generator_state, STATE_RUNNING),
    PROPERTY(&idem_async_generator_type, ag_await, idem_generator_state, STATE_DELEGATE),
    PROPERTY(&idem_async_generator_type, ag_code, idem_generator_state, STATE_CODE),
    END_OF_MEMBERS,
};

const idem_type idem_async_generator_type = {
    STATIC_TYPE(async_generator, KIND_GENERATOR, idem_generator, 2),
    .flags = TYPE_WEAKLY_REFERABLE | TYPE_HAS_FINALISER | TYPE_GENERIC,
    .slots = &idem_generator_slots,
    .members = async_generator_members,
};

static const idem_type yielded_value_type = {
    STATIC_TYPE(async_generator_wrapped_value, KIND_OTHER, wrapper, 1),
    .slots = &idem_no_slots,
};

static const idem_member step_members[] = {
    METHOD(&async_step_type, __await__, idem_return_self, 0, 0),
    METHOD(&async_step_type, send, step_send, 1, 1),
    METHOD(&async_step_type, throw, step_throw, 1, 3),
    METHOD(&async_step_type, close, step_close, 0, 0),
    END_OF_MEMBERS,
};

static const idem_type async_step_type = {
    STATIC_TYPE(async_generator_asend, KIND_OTHER, async_step, 2),
    .slots = &idem_no_slots,
    .members = step_members,
    .next = step_next,
};

#endif
