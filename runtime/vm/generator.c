/* Generators, and what coroutines share with them. A `for` loop or `yield from` resumes one inside the
 * dispatch loop; the methods here resume it from C. */
#include "vm/generator.h"

#include "object/exceptions/exception.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/str.h"
#include "object/text/writer.h"
#include "vm/decode.h"

enum { QUICK_SCAN = 64 };

static const char *noun_for(const idem_generator *generator)
{
#if IDEM_FULL
    if (generator->typed.type != &idem_generator_type)
        return generator->typed.type == &idem_coroutine_type ? "coroutine" : "async generator";
#endif
    return str_data(generator->typed.type->name);
}

static const idem_type *type_for(const idem_code *code UNUSED)
{
#if IDEM_FULL
    if (code->flags & (CODE_COROUTINE | CODE_ASYNC_GENERATOR))
        return code->flags & CODE_COROUTINE ? &idem_coroutine_type : &idem_async_generator_type;
#endif
    return &idem_generator_type;
}

idem_generator *idem_generator_new(idem_vm *vm, idem_frame *frame)
{
    const idem_code *code = frame->function->code;
    /* A byte that only looks like the opcode costs no more than a needless close(). A generator expression
     * cannot have a `yield from`. */
    bool is_expression = IDEM_FULL && (code->flags & CODE_GENERATOR) && str_data(code->name)[0] == '<' &&
                         str_data(code->name)[1] == 'g';
    bool may_delegate = !is_expression && (code->bytecode_size > QUICK_SCAN ||
                                           memchr(code->bytecode, OP_SEND, code->bytecode_size));
    uint32_t flags = code->handler_count > 0 || may_delegate ? GENERATOR_HAS_CLEANUP : 0;
    idem_generator *generator = heap_new_small(vm, KIND_GENERATOR | flags, sizeof *generator);

    if (!generator) {
        idem_suspect_recursion(vm);
        return NULL;
    }
    generator->typed.type = type_for(code);
    generator->name = idem_retain(idem_function_name(vm, frame->function));
    generator->qualified_name = idem_retain(idem_function_qualified_name(vm, frame->function));
    generator->frame = frame;
    return generator;
}

void idem_generator_finish(idem_vm *vm, idem_generator *generator)
{
    idem_frame *frame = generator->frame;

    generator->frame = NULL;
    if (!is_immortal(generator))
        generator->typed.head.header &= ~(uint32_t)GENERATOR_HAS_CLEANUP;
    frame_free(vm, frame);
}

void idem_generator_fail(idem_vm *vm, idem_generator *generator)
{
    idem_generator_finish(vm, generator);

    bool is_stop = idem_error_matches(vm, &idem_stop_iteration);
#if IDEM_FULL
    is_stop = is_stop || (generator->typed.type == &idem_async_generator_type &&
                          idem_error_matches(vm, &idem_stop_async_iteration));
#endif
    if (!is_stop)
        return;
    idem_value stop = idem_error_take(vm);
    idem_raise(vm, &idem_runtime_error, "%s raised %N", noun_for(generator), layout_type_of(stop));
    if (idem_error_matches(vm, &idem_runtime_error)) {
        idem_exception *error = (idem_exception *)vm->exception;
        error->cause = idem_retain(stop);
        error->context = idem_retain(stop);
        error->suppress_context = true;
        error->needs_context = false;
    }
    idem_release(vm, stop);
}

/* Turns the outcome of a call of send(), throw() or __next__() into an idem_resume_outcome. */
static int outcome_of_call(idem_vm *vm, idem_value *result)
{
    if (*result)
        return ITERATOR_YIELDED;
    if (vm->exception && !idem_error_matches(vm, &idem_stop_iteration))
        return -1;
    idem_value stop = idem_error_take(vm);
    *result = stop ? idem_retain(idem_stop_iteration_value(stop)) : NONE;
    idem_release(vm, stop);
    return ITERATOR_RETURNED;
}

int idem_iterator_send(idem_vm *vm, idem_value iterator, idem_value sent, idem_value *result)
{
    if (kind_of(iterator) == KIND_GENERATOR)
        return idem_generator_resume(vm, (idem_generator *)iterator, sent, result);
    if (sent != NONE)
        *result = idem_obj_call_method(vm, iterator, NAME(send), &sent, 1);
    else if (exact_kind(iterator) >= KIND_RANGE_ITERATOR && exact_kind(iterator) <= KIND_OTHER)
        *result = layout_type_of(iterator)->next(vm, iterator);
    else
        *result = idem_obj_call_method(vm, iterator, NAME(__next__), NULL, 0);
    return outcome_of_call(vm, result);
}

/* Passes the pending exception to what a frame delegates to. An outcome below zero leaves an exception to be
 * raised in the frame itself. */
static int throw_into_delegate(idem_vm *vm, idem_value delegate, idem_value *result)
{
    bool is_closing = idem_error_matches(vm, &idem_generator_exit);

    if (kind_of(delegate) == KIND_GENERATOR && !is_closing)
        return idem_generator_resume(vm, (idem_generator *)delegate, NULL, result);

    idem_value exception = idem_error_take(vm), method;
    int found = idem_obj_find_attr(vm, delegate, is_closing ? NAME(close) : NAME(throw), &method);
    *result = found > 0 ? idem_obj_call(vm, method, &exception, !is_closing, NULL) : NULL;
    if (found > 0)
        idem_release(vm, method);
    if (found == 0 || (is_closing && *result)) {
        idem_release(vm, *result);
        idem_error_restore(vm, exception);
        return -1;
    }
    idem_release(vm, exception);
    return is_closing ? -1 : outcome_of_call(vm, result);
}

/* Readies a pushed frame to meet the pending exception. Returns true if its delegate yields instead. */
static bool is_throw_absorbed(idem_vm *vm, idem_frame *frame, idem_value *result)
{
    bool is_delegating = frame->state == FRAME_DELEGATING;

    frame->state = RESUMED_BY_C;
    if (!is_delegating)
        return false;

    idem_value *delegate = &frame->registers[frame->pc[-1]];
    vm->frame = frame->caller; /* As in CPython, the delegate does not see what this frame is handling. */
    int outcome = throw_into_delegate(vm, *delegate, result);
    vm->frame = frame;
    if (outcome == ITERATOR_RETURNED) {
        const uint8_t *after_send = frame->pc - YIELD_SENT_SIZE;
        frame->pc = after_send + read_wide_operand(after_send - 2);
        idem_replace(vm, delegate, *result);
    }
    return outcome == ITERATOR_YIELDED;
}

static bool can_resume(idem_vm *vm, const idem_generator *generator, idem_value sent)
{
    if (!is_suspended(generator))
        return idem_raise_value_error(vm, "%s already executing", noun_for(generator));
    if (sent && sent != NONE && generator->frame->state == FRAME_UNSTARTED)
        return idem_raise_type_error(vm, "can't send non-None value to a just-started %s",
                                     noun_for(generator));
    return (has_stack_room(vm) || idem_check_stack(vm)) &&
           (push_frame(vm, generator->frame) || idem_raise_recursion_error(vm));
}

/* For a frame that C resumed, and that has returned the result, or raised if that is NULL. */
static int finish_with(idem_vm *vm, idem_generator *generator, idem_value result)
{
    if (!result) {
        idem_generator_fail(vm, generator);
        return -1;
    }
    idem_generator_finish(vm, generator);
    return ITERATOR_RETURNED;
}

int idem_generator_resume(idem_vm *vm, idem_generator *generator, idem_value sent, idem_value *result)
{
    idem_frame *frame = generator->frame;

    *result = NULL;
    if (!frame) {
#if IDEM_FULL
        if (generator->typed.type == &idem_coroutine_type) {
            idem_raise(vm, &idem_runtime_error, "cannot reuse already awaited coroutine");
            return -1;
        }
#endif
        *result = sent ? NONE : NULL;
        return sent ? ITERATOR_RETURNED : -1;
    }
    if (!can_resume(vm, generator, sent))
        return -1;
    if (sent) {
        resume_frame(vm, frame, RESUMED_BY_C, retain_inline(sent));
    } else if (is_throw_absorbed(vm, frame, result)) {
        frame->state = FRAME_DELEGATING;
        pop_frame(vm, frame);
        return ITERATOR_YIELDED;
    } else if (!IDEM_TINY) {
        idem_vm_chain_thrown(vm);
    }
    *result = execute_for_c(vm);
    if (frame->state == FRAME_FINISHED)
        return finish_with(vm, generator, *result);
    return *result ? ITERATOR_YIELDED : -1;
}

idem_value idem_outcome_to_value(idem_vm *vm, int outcome, idem_value result)
{
    if (outcome != ITERATOR_RETURNED)
        return outcome < 0 ? NULL : result;
    idem_raise_with(vm, &idem_stop_iteration, result == NONE ? NULL : result);
    idem_release(vm, result);
    return NULL;
}

static idem_value generator_next(idem_vm *vm, idem_value self)
{
    idem_generator *generator = (idem_generator *)self;
    idem_frame *frame = generator->frame;
    idem_value result;

    if (IDEM_FULL && frame && frame->state == FRAME_YIELDED && has_stack_room(vm) && push_frame(vm, frame)) {
        frame->state = RESUMED_BY_C;
        store_register(vm, &frame->registers[frame->pc[-3]], NONE);
        result = execute_for_c(vm);
        if (frame->state != FRAME_FINISHED)
            return result;
        finish_with(vm, generator, result);
    } else if (idem_generator_resume(vm, generator, NONE, &result) == ITERATOR_YIELDED) {
        return result;
    }
    idem_release(vm, result);
    return NULL;
}

static idem_value send_or_throw(idem_vm *vm, idem_value generator, idem_value sent)
{
    idem_value result;
    int outcome = idem_generator_resume(vm, (idem_generator *)generator, sent, &result);
    return idem_outcome_to_value(vm, outcome, result);
}

NATIVE(idem_generator_send)
{
    return send_or_throw(vm, args[0], args[1]);
}

idem_value idem_thrown_exception(idem_vm *vm, const idem_value *args)
{
    bool has_value = args[1] && args[1] != NONE;

    if (kind_of(args[0]) == KIND_EXCEPTION)
        return has_value ? idem_raise_type_error(vm, "instance exception may not have a separate value")
                         : idem_retain(args[0]);
    if (!idem_is_exception_class(args[0]))
        return idem_raise_type_error(
            vm, "exceptions must be classes or instances deriving from BaseException, not %T", args[0]);
    if (!has_value)
        return idem_exception_instantiate(vm, args[0]);
    if (idem_has_type(args[1], (const idem_type *)args[0]))
        return idem_retain(args[1]);

    idem_value made = kind_of(args[1]) == KIND_TUPLE ? idem_obj_call_spread(vm, args[0], args[1], NULL)
                                                     : idem_obj_call1(vm, args[0], args[1]);
    if (made)
        idem_replace(vm, &made, idem_exception_instantiate(vm, made));
    return made;
}

NATIVE(idem_generator_throw)
{
    idem_value exception = idem_thrown_exception(vm, args + 1);

    if (!exception)
        return NULL;
    idem_raise_object(vm, exception);
    return send_or_throw(vm, args[0], NULL);
}

NATIVE(idem_generator_close)
{
    idem_generator *generator = (idem_generator *)args[0];
    idem_value result;

    if (is_suspended(generator) && generator->frame->state == FRAME_UNSTARTED)
        idem_generator_finish(vm, generator);
    if (!generator->frame)
        return NONE;
    idem_raise_with(vm, &idem_generator_exit, NULL);
    if (idem_generator_resume(vm, generator, NULL, &result) == ITERATOR_YIELDED) {
        idem_release(vm, result);
        return idem_raise(vm, &idem_runtime_error, "%s ignored GeneratorExit", noun_for(generator));
    }
    return result ? result : idem_error_catch(vm, &idem_generator_exit) ? NONE : NULL;
}

NATIVE(idem_builtin_next)
{
    idem_value result;

    if (kind_of(args[0]) != KIND_GENERATOR && !idem_find_special(vm, args[0], NAME(__next__)))
        return idem_raise_type_error(vm, "'%T' object is not an iterator", args[0]);
    if (kind_of(args[0]) == KIND_GENERATOR && !layout_type_of(args[0])->next)
        return idem_obj_next(vm, args[0]);
    if (idem_type_of(args[0])->flags & TYPE_CLASS && !args[1])
        return idem_call_special(vm, idem_find_special(vm, args[0], NAME(__next__)), args[0], NULL, 0);
    if (kind_of(args[0]) == KIND_GENERATOR && !args[1])
        return send_or_throw(vm, args[0], NONE);
    result = idem_obj_next(vm, args[0]);
    if (result || vm->exception)
        return result;
    return args[1] ? idem_retain(args[1]) : idem_raise_with(vm, &idem_stop_iteration, NULL);
}

idem_value idem_delegate_iterator(idem_vm *vm, idem_value value)
{
#if IDEM_FULL
    if (has_layout(value, &idem_coroutine_type))
        return vm->frame->function->code->flags & CODE_ITERABLE_COROUTINE
                   ? idem_retain(value)
                   : idem_raise_type_error(
                         vm, "cannot 'yield from' a coroutine object in a non-coroutine generator");
#endif
    return idem_obj_iter(vm, value);
}

static void generator_traverse(idem_vm *vm, idem_value self, idem_visitor visit)
{
    const idem_generator *generator = (const idem_generator *)self;
    idem_frame *frame = generator->frame;

    /* A running frame counts as outside the heap, which keeps all that it holds alive. */
    if (!is_suspended(generator))
        return;
    for (size_t i = 0; i < frame->register_count; i++)
        visit(vm, &frame->registers[i]);
    visit(vm, (idem_value *)&frame->function);
}

static void generator_destroy(idem_vm *vm, idem_value self)
{
    idem_frame *frame = ((idem_generator *)self)->frame;

    if (frame)
        idem_heap_free(vm, frame, frame_granules(frame->register_count) * GRANULE);
}

static void generator_repr(idem_writer *out, idem_value self)
{
    idem_write_format(out, "<%T object %S at %p>", self, ((const idem_generator *)self)->qualified_name,
                      self);
}

const idem_slots idem_generator_slots = { .traverse = generator_traverse,
                                          .destroy = generator_destroy,
                                          .repr = generator_repr };

NATIVE(idem_generator_name)
{
    idem_generator *generator = (idem_generator *)args[0];
    idem_value *name = variant ? &generator->qualified_name : &generator->name;

    if (!args[1])
        return idem_retain(*name);
    if (!is_str(args[1]))
        return idem_raise_type_error(vm, "%s must be set to a string object",
                                     variant ? "__qualname__" : "__name__");
    idem_replace(vm, name, idem_retain(args[1]));
    return NONE;
}

#if IDEM_FULL
NATIVE(idem_generator_state)
{
    const idem_generator *generator = (const idem_generator *)args[0];
    const idem_frame *frame = generator->frame;

    switch (variant) {
    case STATE_RUNNING:
        return bool_value((frame && !is_suspended(generator)) ||
                          has_flag(generator, ASYNC_GENERATOR_IS_BUSY));
    case STATE_SUSPENDED:
        return bool_value(frame && frame->state > FRAME_UNSTARTED);
    case STATE_DELEGATE:
        return frame && frame->state == FRAME_DELEGATING ? idem_retain(frame->registers[frame->pc[-1]])
                                                         : NONE;
    default:
        return frame ? idem_retain(frame->function->code) : NONE;
    }
}
#endif

static const idem_member generator_members[] = {
    METHOD(&idem_generator_type, send, idem_generator_send, 1, 1),
    METHOD(&idem_generator_type, throw, idem_generator_throw, 1, 3),
    METHOD(&idem_generator_type, close, idem_generator_close, 0, 0),
    METHOD(&idem_generator_type, __del__, idem_generator_close, 0, 0),
    GENERATOR_NAME_MEMBERS(&idem_generator_type),
#if IDEM_FULL
    PROPERTY(&idem_generator_type, gi_running, idem_generator_state, STATE_RUNNING),
    PROPERTY(&idem_generator_type, gi_suspended, idem_generator_state, STATE_SUSPENDED),
    PROPERTY(&idem_generator_type, gi_yieldfrom, idem_generator_state, STATE_DELEGATE),
    PROPERTY(&idem_generator_type, gi_code, idem_generator_state, STATE_CODE),
#endif
    END_OF_MEMBERS,
};

const idem_type idem_generator_type = {
    STATIC_TYPE(generator, KIND_GENERATOR, idem_generator, 2),
    .flags = TYPE_WEAKLY_REFERABLE | TYPE_HAS_FINALISER | TYPE_GENERIC,
    .slots = &idem_generator_slots,
    .members = generator_members,
    .next = generator_next,
};
