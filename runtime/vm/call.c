/* Calling Python functions: binding arguments to a new frame, and the ways into the dispatch loop. */
#include "modules/import/deferred.h"
#include "object/classes/cache.h"
#include "object/classes/class.h"
#include "object/containers/dict.h"
#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/operations.h"
#include "object/text/str.h"
#include "object/text/writer.h"
#include "vm/frame.h"
#include "vm/step.h"

/* On a small heap, memory runs out long before the recursion limit. From this depth on, the recursion is the
 * likelier cause. */
enum { RUNAWAY_DEPTH = 32 };

idem_value idem_raise_recursion_error(idem_vm *vm)
{
    return idem_raise(vm, &idem_recursion_error, "maximum recursion depth exceeded");
}

static bool may_be_runaway(const idem_vm *vm)
{
    return vm->recursion_limit - vm->calls_left >= RUNAWAY_DEPTH;
}

void idem_suspect_recursion(idem_vm *vm)
{
    if (may_be_runaway(vm)) {
        /* An earlier runaway may have left the handler's part of the reserve open, for this one to fill. */
        uint32_t limit = vm->heap.limit;
        idem_release(vm, idem_error_take(vm));
        idem_heap_open_reserve(vm);
        idem_raise_recursion_error(vm);
        vm->heap.limit = limit;
    }
}

/* A deep call must leave some room, so that a runaway fails here and not at whatever else its body allocates.
 * The code is held meanwhile, or the allocation could shed it if it is the library's. */
static NOINLINE idem_frame *allocate_frame(idem_vm *vm, const idem_code *code, size_t granules)
{
    uint32_t limit = vm->heap.limit;

    if (may_be_runaway(vm))
        vm->heap.limit -= vm->heap.reserve / 4;
    if (IDEM_FULL)
        idem_retain(code);
    idem_frame *frame = idem_heap_new(vm, KIND_FRAME, granules * GRANULE);

    if (vm->heap.limit < limit)
        vm->heap.limit = limit;
    if (IDEM_FULL)
        idem_release(vm, code);
    if (UNLIKELY(!frame))
        idem_suspect_recursion(vm);
    return frame;
}

void idem_clear_registers(idem_vm *vm, idem_value *first, size_t count)
{
    for (idem_value *slot = first + count; slot > first;)
        store_register(vm, --slot, UNBOUND);
}

void idem_frame_free_from(idem_vm *vm, idem_frame *frame, const idem_value *first)
{
    size_t granules = frame_granules(frame->register_count);

    for (const idem_value *end = frame->registers + frame->register_count; first < end; first++)
        release_inline(vm, *first);

    const idem_function *function = frame->function;
    if (UNLIKELY(!IDEM_FULL || granules > CACHED_CLASSES || !give_cached(vm, frame, granules)))
        idem_heap_free(vm, frame, granules * GRANULE);
    release_shared(vm, function);
}

static size_t named_parameter_count(const idem_code *code)
{
    return (size_t)code->positional_count + code->keyword_only_count;
}

static size_t default_count(const idem_function *function)
{
    size_t count = function->defaults ? tuple_count(function->defaults) : 0;
    return count < function->code->positional_count ? count : function->code->positional_count;
}

/* Raises TypeError with the function's name before the message, which it takes. */
static bool refuse_call(idem_vm *vm, const idem_function *function, idem_value message)
{
    if (message)
        idem_raise_type_error(vm, "%S() %S", idem_function_qualified_name(vm, function), message);
    idem_release(vm, message);
    return false;
}

static NOINLINE bool refuse_surplus(idem_vm *vm, const idem_frame *frame, size_t given)
{
    const idem_code *code = frame->function->code;
    size_t most = code->positional_count, least = most - default_count(frame->function), keyword_only = 0;
    idem_writer out;

    for (size_t i = most; i < named_parameter_count(code); i++)
        keyword_only += frame->registers[i] != UNBOUND;
    idem_writer_init(&out, vm);
    idem_write_format(&out, least < most ? "takes from %z to " : "takes ", least);
    idem_write_format(&out, "%z positional argument%s but %z ", most, most == 1 && least == 1 ? "" : "s",
                      given);
    if (IDEM_FULL && keyword_only > 0)
        idem_write_format(&out, "positional argument%s (and %z keyword-only argument%s) ",
                          given == 1 ? "" : "s", keyword_only, keyword_only == 1 ? "" : "s");
    idem_write_text(&out, given == 1 && keyword_only == 0 ? "was given" : "were given");
    return refuse_call(vm, frame->function, idem_writer_finish_str(&out));
}

/* Names the parameters in [first, end) that have no value. */
static NOINLINE bool refuse_missing(idem_vm *vm, const idem_frame *frame, size_t first, size_t end,
                                    const char *what)
{
    size_t missing = 0, written = 0;
    idem_writer out;

    for (size_t i = first; i < end; i++)
        missing += frame->registers[i] == UNBOUND;
    idem_writer_init(&out, vm);
    idem_write_format(&out, "missing %z required %s argument%s: ", missing, what, missing == 1 ? "" : "s");
    for (size_t i = first; i < end; i++) {
        if (frame->registers[i] != UNBOUND)
            continue;
        const char *separator = written++ == 0      ? ""
                                : written < missing ? ", "
                                : missing == 2      ? " and "
                                                    : ", and ";
        idem_write_format(&out, "%s%R", separator, code_variable_name(frame->function->code, i));
    }
    return refuse_call(vm, frame->function, idem_writer_finish_str(&out));
}

/* The index of the parameter in [first, end) with this name, or `end`. */
static size_t find_parameter(idem_vm *vm, const idem_code *code, idem_value name, size_t first, size_t end)
{
    const idem_value *names = code->constants + code->constant_count;

    while (first < end && !is_same_name(vm, names[first], name))
        first++;
    return first;
}

static NOINLINE bool bind_keyword(idem_vm *vm, idem_frame *frame, idem_value name, idem_value value,
                                  idem_value surplus)
{
    const idem_code *code = frame->function->code;
    size_t end = named_parameter_count(code),
           index = find_parameter(vm, code, name, code->positional_only_count, end);
    const char *complaint;

    if (index < end && frame->registers[index] == UNBOUND) {
        frame->registers[index] = idem_retain(value);
        return true;
    }
    if (index < end)
        complaint = FORMAT("got multiple values for argument %R");
    else if (surplus)
        return idem_dict_set(vm, surplus, name, value);
    else if (IDEM_FULL && find_parameter(vm, code, name, 0, end) < end)
        complaint = FORMAT("got some positional-only arguments passed as keyword arguments: %R");
    else
        complaint = FORMAT("got an unexpected keyword argument %R");
    return refuse_call(vm, frame->function, idem_str_format(vm, complaint, name));
}

static NOINLINE bool bind_keywords(idem_vm *vm, idem_frame *frame, idem_value keywords,
                                   const idem_value *values)
{
    enum { UNCOUNTED_KEYWORDS = 4 }; /* so that the usual call pays nothing */
    const idem_code *code = frame->function->code;
    idem_value surplus = NULL;

    if (code->flags & CODE_VAR_KEYWORD)
        surplus = frame->registers[named_parameter_count(code) + !!(code->flags & CODE_VAR_POSITIONAL)];
    for (size_t i = 0; i < tuple_count(keywords); i++)
        if ((i >= UNCOUNTED_KEYWORDS && !spend(vm, 4)) ||
            !bind_keyword(vm, frame, tuple_items(keywords)[i], values[i], surplus))
            return false;
    return true;
}

/* idem_dict_get_name, quickest for the first key. */
static HOT_INLINE idem_value get_name(idem_vm *vm, idem_value dict, idem_value name)
{
    const idem_dict *table = (const idem_dict *)dict;
    return IDEM_FULL && dict && table->used > 0 && table->entries[0].key == name
               ? table->entries[0].value
               : idem_dict_get_name(vm, dict, name);
}

static NOINLINE bool bind_keyword_defaults(idem_vm *vm, idem_frame *frame)
{
    const idem_code *code = frame->function->code;
    size_t end = named_parameter_count(code), first_missing = end;

    for (size_t i = end; i-- > code->positional_count;) {
        if (frame->registers[i] != UNBOUND)
            continue;
        idem_value defaults = get_name(vm, frame->function->details, NAME(__kwdefaults__));
        idem_value value = defaults == NONE ? NULL : get_name(vm, defaults, code_variable_name(code, i));
        if (value)
            frame->registers[i] = retain_inline(value);
        else
            first_missing = i;
    }
    return first_missing == end || refuse_missing(vm, frame, first_missing, end, "keyword-only");
}

/* Fills the positional parameters from `first` on that are still empty. */
static NOINLINE bool bind_defaults(idem_vm *vm, idem_frame *frame, idem_value *first)
{
    const idem_function *function = frame->function;
    idem_value defaults = function->defaults ? function->defaults : EMPTY_TUPLE;
    idem_value *slot = frame->registers + function->code->positional_count;

    for (size_t left = tuple_count(defaults); slot != first && left > 0; left--)
        if (*--slot == UNBOUND)
            *slot = retain_inline(tuple_items(defaults)[left - 1]);
    for (; first != slot; first++)
        if (*first == UNBOUND)
            return refuse_missing(vm, frame, 0, (size_t)(slot - frame->registers), "positional");
    return true;
}

/* Makes *args, of `self` unless NULL and then args, and an empty **kwargs, as far as the function has them.
 */
static NOINLINE bool bind_collectors(idem_vm *vm, idem_frame *frame, idem_value self, const idem_value *args,
                                     size_t count, idem_value keywords)
{
    const idem_code *code = frame->function->code;
    idem_value *slot = &frame->registers[named_parameter_count(code)], collector;

    if (code->flags & CODE_VAR_POSITIONAL) {
        if (!(collector = idem_tuple_new(vm, self ? NULL : args, count + (self != NULL))))
            return false;
        *slot++ = collector;
        if (self) {
            tuple_items(collector)[0] = idem_retain(self);
            if (!idem_fill_references(vm, tuple_items(collector) + 1, args, count))
                return false;
        }
    }
    if (code->flags & CODE_VAR_KEYWORD) {
        if (!(collector = idem_dict_new(vm, keywords ? tuple_count(keywords) : 0)))
            return false;
        *slot = collector;
    }
    return true;
}

/* Finishes binding, once the positional arguments that fit are in the registers before `slot`. */
static HOT_INLINE bool bind_rest(idem_vm *vm, idem_frame *frame, idem_value *slot, idem_value unbound_self,
                                 const idem_value *args, size_t count, idem_value keywords)
{
    const idem_code *code = frame->function->code;

    if ((code->flags & (CODE_VAR_POSITIONAL | CODE_VAR_KEYWORD)) &&
        !bind_collectors(vm, frame, unbound_self, args, count, IDEM_FULL ? keywords : NULL))
        return false;
    if (keywords && !bind_keywords(vm, frame, keywords, args + count))
        return false;
    if ((count > 0 || unbound_self) && !(code->flags & CODE_VAR_POSITIONAL))
        return refuse_surplus(vm, frame, code->positional_count + count + (unbound_self != NULL));
    return (slot == frame->registers + code->positional_count || bind_defaults(vm, frame, slot)) &&
           (code->keyword_only_count == 0 || bind_keyword_defaults(vm, frame));
}

idem_frame *idem_frame_for_call(idem_vm *vm, idem_value function, idem_value self, const idem_value *args,
                                size_t count, idem_value keywords)
{
    const idem_code *code = ((const idem_function *)function)->code;
    if (IDEM_FULL && UNLIKELY(code->flags & CODE_DEFERRED) && !(code = idem_function_code(vm, function)))
        return NULL;

    size_t granules = frame_granules(code->register_count);
    idem_frame *frame = take_cached_frame(vm, granules);

    if (UNLIKELY(!frame) && !(frame = allocate_frame(vm, code, granules)))
        return NULL;
    frame_start(frame, retain_inline(function), code);
    frame_empty_registers(frame, granules, held_in_register(UNBOUND));

    idem_value *slot = frame->registers;
    const idem_value *end = slot + code->positional_count;

    if (self && slot != end) {
        *slot++ = retain_inline(self);
        self = NULL;
    }
    for (; slot != end && count > 0; count--)
        *slot++ = retain_inline(*args++);

    size_t taken = (size_t)(slot - frame->registers);
    if (LIKELY(taken == code->simple_arity && !(count | (uintptr_t)self | (uintptr_t)keywords)) ||
        bind_rest(vm, frame, slot, self, args, count, keywords))
        return frame;
    frame_free(vm, frame);
    return NULL;
}

bool idem_vm_complete_frame(idem_vm *vm, idem_frame *frame, bool lacks_positional)
{
    if (lacks_positional ? refuse_missing(vm, frame, 0, frame->function->code->positional_count, "positional")
                         : bind_keyword_defaults(vm, frame))
        return true;
    frame_free(vm, frame);
    return false;
}

#if QUICK_IN_C
/* Puts a keyword argument, borrowed, in the free parameter that has that very name, if there is one. */
static ALWAYS_INLINE bool place_keyword(idem_frame *frame, const idem_code *code, idem_value name,
                                        idem_value value)
{
    const idem_value *names = code->constants + code->constant_count;

    for (size_t index = named_parameter_count(code); index-- > code->positional_only_count;) {
        if (names[index] == name) {
            bool is_free = frame->registers[index] == UNBOUND;
            frame->registers[index] = value;
            return is_free;
        }
    }
    return false;
}

idem_frame *idem_vm_move_call(idem_vm *vm, idem_value *run, idem_value *args, size_t count,
                              idem_value keywords)
{
    const idem_bound_method *method = (const idem_bound_method *)run[0];
    bool is_bound = exact_kind(method) == KIND_BOUND_METHOD;
    idem_value function = is_bound ? method->function : run[0];

    if (exact_kind(function) != KIND_FUNCTION)
        return NULL;
    const idem_code *code = ((const idem_function *)function)->code;
    size_t granules = frame_granules(code->register_count),
           keyword_count = keywords ? tuple_count(keywords) : 0;
    if ((code->flags & (CODE_VAR_POSITIONAL | CODE_VAR_KEYWORD | CODE_DEFERRED)) ||
        count + is_bound > code->positional_count)
        return NULL;
    idem_frame *frame = IDEM_CHECKED ? idem_heap_try_new(vm, KIND_FRAME, granules * GRANULE)
                                     : take_cached_frame(vm, granules);
    if (!frame)
        return NULL;

    idem_value unbound = held_in_register(UNBOUND), *slot = frame->registers;
    frame_empty_registers(frame, granules, unbound);
    if (is_bound)
        *slot++ = method->self;
    for (size_t i = 0; i < count; i++)
        *slot++ = args[i];
    for (size_t i = 0; i < keyword_count; i++) {
        if (!place_keyword(frame, code, tuple_items(keywords)[i], args[count + i])) {
            idem_heap_free(vm, frame, granules * GRANULE);
            return NULL;
        }
    }
    for (idem_value *end = args + count + keyword_count; args != end; args++)
        *args = held_in_register(unbound);
    frame_start(frame, function, code);
    run[0] = unbound;
    if (is_bound) {
        retain_inline(function);
        retain_inline(method->self);
        release_inline(vm, method);
    }
    if (count + is_bound + keyword_count == named_parameter_count(code) ||
        ((slot == frame->registers + code->positional_count || bind_defaults(vm, frame, slot)) &&
         (code->keyword_only_count == 0 || bind_keyword_defaults(vm, frame))))
        return frame;
    frame_free(vm, frame);
    return NULL;
}
#endif

idem_frame *idem_vm_begin_call(idem_vm *vm, idem_value callable, const idem_value *args, size_t count,
                               idem_value keywords, idem_value *result)
{
    const idem_bound_method *method = (const idem_bound_method *)callable;

    *result = NULL;
    if (kind_of(callable) == KIND_FUNCTION)
        return idem_frame_for_call(vm, callable, NULL, args, count, keywords);
    if (kind_of(callable) == KIND_BOUND_METHOD && kind_of(method->function) == KIND_FUNCTION)
        return idem_frame_for_call(vm, method->function, method->self, args, count, keywords);

    idem_value initialiser = plain_initialiser(vm, callable);
    if (!initialiser) {
        *result = idem_obj_call(vm, callable, args, count, keywords);
        return NULL;
    }
    idem_value instance = idem_instance_new(vm, (const idem_type *)callable);
    idem_frame *frame =
        instance ? idem_frame_for_call(vm, initialiser, instance, args, count, keywords) : NULL;
    if (frame)
        *result = instance;
    else
        idem_release(vm, instance);
    return frame;
}

bool idem_vm_flatten_arguments(idem_vm *vm, idem_value operands[2])
{
    size_t count, keyword_count = operands[1] == NONE ? 0 : dict_count(operands[1]);
    const idem_value *positional = idem_sequence_items(operands[0], &count);

    if (keyword_count == 0 && kind_of(operands[0]) == KIND_TUPLE) {
        store_register(vm, &operands[1], UNBOUND);
        return true;
    }
    idem_value values = idem_tuple_new(vm, NULL, count + keyword_count);
    idem_value names = !values ? NULL : keyword_count ? idem_tuple_new(vm, NULL, keyword_count) : UNBOUND;
    if (!names) {
        idem_release(vm, values);
        return false;
    }
    bool filled = idem_fill_references(vm, tuple_items(values), positional, count) &&
                  (!keyword_count || idem_spread_named(vm, operands[1], tuple_items(values) + count, names));
    store_register(vm, &operands[0], values);
    store_register(vm, &operands[1], names);
    return filled;
}

idem_value idem_vm_drop_if_aborted(idem_vm *vm, idem_value result)
{
    if (!idem_budget_overdrawn(vm) && result) {
        idem_give_up(vm);
        idem_replace(vm, &result, NULL);
    }
    return result;
}

/* Takes the frame, which may be NULL. */
static HOT_INLINE idem_value run_frame(idem_vm *vm, idem_frame *frame)
{
    if (!frame)
        return NULL;
    frame->state = CALLED_BY_C;
    if (push_frame(vm, frame))
        return execute_for_c(vm);
    frame_free(vm, frame);
    return idem_raise_recursion_error(vm);
}

idem_value idem_vm_call_method(idem_vm *vm, idem_value function, idem_value self, const idem_value *args,
                               size_t count, idem_value keywords)
{
    if (!has_stack_room(vm) && !idem_check_stack(vm))
        return NULL;
    return run_frame(vm, idem_frame_for_call(vm, function, self, args, count, keywords));
}

idem_value idem_vm_call_function(idem_vm *vm, idem_value function, const idem_value *args, size_t count,
                                 idem_value keywords)
{
    return idem_vm_call_method(vm, function, NULL, args, count, keywords);
}

#if IDEM_FULL
static NOINLINE idem_value call_not_briefly(idem_vm *vm, idem_value function, idem_value first,
                                            idem_value second)
{
    return idem_vm_call_method(vm, function, first, &second, second != NULL, NULL);
}

idem_value idem_vm_call_briefly(idem_vm *vm, idem_value function, idem_value first, idem_value second)
{
    const idem_code *code = ((const idem_function *)function)->code;
    size_t granules = frame_granules(code->register_count);
    idem_frame *frame;

    if (UNLIKELY(code->simple_arity != (second ? 2 : 1) || !has_stack_room(vm) || vm->calls_left <= 0 ||
                 !(frame = take_cached_frame(vm, granules))))
        return call_not_briefly(vm, function, first, second);
    frame_empty_registers(frame, granules, held_in_register(UNBOUND));
    frame->registers[0] = retain_inline(first);
    if (second)
        frame->registers[1] = retain_inline(second);
    frame_start(frame, retain_inline(function), code);
    frame->state = CALLED_BY_C;
    push_frame(vm, frame);
    return execute_for_c(vm);
}
#endif

idem_value idem_vm_run_code(idem_vm *vm, const idem_code *code, idem_value globals, idem_value locals)
{
    if (code->free_count > 0)
        return idem_raise_type_error(vm, "code object passed to exec() may not contain free variables");

    /* `del` at the prompt must be able to start when the heap is full. */
    if (!vm->frame)
        idem_heap_open_reserve(vm);
    idem_value function = idem_check_stack(vm) ? VALUE(idem_function_new(vm, code, globals)) : NULL;
    idem_frame *frame =
        function ? idem_frame_for_call(vm, function, NULL, &locals, !(code->flags & CODE_FUNCTION), NULL)
                 : NULL;
    idem_release(vm, function);
    if (!vm->frame)
        idem_heap_close_reserve(vm);
    return run_frame(vm, frame);
}
