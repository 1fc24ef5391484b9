/* Calling Python functions: binding arguments to a new frame, and the ways into the dispatch loop. */
#include "object/cache.h"
#include "object/class.h"
#include "object/dict.h"
#include "object/exception.h"
#include "object/operations.h"
#include "object/sequence.h"
#include "object/str.h"
#include "object/writer.h"
#include "vm/frame.h"

/* On a small heap, memory runs out long before the recursion limit. From this depth on, the recursion is the
 * likelier cause. */
enum { RUNAWAY_DEPTH = 32 };

idem_value idem_raise_recursion_error(idem_vm *vm)
{
    return idem_raise(vm, &idem_recursion_error, "maximum recursion depth exceeded");
}

idem_frame *idem_frame_allocate(idem_vm *vm, size_t register_count)
{
    idem_frame *frame = idem_heap_new(vm, KIND_FRAME, frame_size(register_count));

    if (UNLIKELY(!frame) && vm->recursion_limit - vm->calls_left >= RUNAWAY_DEPTH) {
        idem_release(vm, idem_error_take(vm));
        idem_raise_recursion_error(vm);
    }
    return frame;
}

void idem_clear_registers(idem_vm *vm, idem_value *first, size_t count)
{
    for (idem_value *slot = first + count; slot > first;)
        store_register(vm, --slot, UNBOUND);
}

void idem_frame_free(idem_vm *vm, idem_frame *frame)
{
    const idem_function *function = frame->function;
    size_t count = frame->register_count;

    for (size_t i = 0; i < count; i++)
        release_inline(vm, frame->registers[i]);
    idem_heap_free(vm, frame, frame_size(count));
    release_inline(vm, function);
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
        idem_raise_type_error(vm, "%S() %S", idem_function_qualified_name(function), message);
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
    idem_write_format(&out, "%z positional argument%s but %z ", most, most == 1 && least == 1 ? "" : "s", given);
    if (keyword_only > 0)
        idem_write_format(&out, "positional argument%s (and %z keyword-only argument%s) ", given == 1 ? "" : "s",
                          keyword_only, keyword_only == 1 ? "" : "s");
    idem_write_text(&out, given == 1 && keyword_only == 0 ? "was given" : "were given");
    return refuse_call(vm, frame->function, idem_writer_finish_str(&out));
}

/* Names the parameters in [first, end) that have no value. */
static NOINLINE bool refuse_missing(idem_vm *vm, const idem_frame *frame, size_t first, size_t end, const char *what)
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
        const char *separator = written++ == 0 ? "" : written < missing ? ", " : missing == 2 ? " and " : ", and ";
        idem_write_format(&out, "%s%R", separator, code_variable_name(frame->function->code, i));
    }
    return refuse_call(vm, frame->function, idem_writer_finish_str(&out));
}

/* The index of the parameter in [first, end) with this name, or `end`. */
static size_t find_parameter(const idem_code *code, idem_value name, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++)
        if (code_variable_name(code, i) == name)
            return i;
    while (first < end && !idem_str_equal(code_variable_name(code, first), name))
        first++;
    return first;
}

static bool bind_keyword(idem_vm *vm, idem_frame *frame, idem_value name, idem_value value, idem_value surplus)
{
    const idem_code *code = frame->function->code;
    size_t end = named_parameter_count(code), index = find_parameter(code, name, code->positional_only_count, end);
    const char *complaint;

    if (index < end && frame->registers[index] == UNBOUND) {
        frame->registers[index] = retain_inline(value);
        return true;
    }
    if (index < end)
        complaint = "got multiple values for argument %R";
    else if (surplus)
        return idem_dict_set(vm, surplus, name, value);
    else if (find_parameter(code, name, 0, end) < end)
        complaint = "got some positional-only arguments passed as keyword arguments: %R";
    else
        complaint = "got an unexpected keyword argument %R";
    return refuse_call(vm, frame->function, idem_str_format(vm, complaint, name));
}

static bool bind_defaults(idem_vm *vm, idem_frame *frame, size_t given)
{
    const idem_function *function = frame->function;
    const idem_code *code = function->code;
    size_t positional = code->positional_count, required = positional - default_count(function);
    bool complete = true;

    for (size_t i = given; i < positional; i++) {
        if (frame->registers[i] != UNBOUND)
            continue;
        if (i < required)
            return refuse_missing(vm, frame, 0, required, "positional");
        frame->registers[i] =
            retain_inline(tuple_items(function->defaults)[tuple_count(function->defaults) - (positional - i)]);
    }
    if (code->keyword_only_count == 0)
        return true;

    idem_value defaults = idem_dict_get_name(function->details, NAME(__kwdefaults__));
    for (size_t i = positional; i < named_parameter_count(code); i++) {
        if (frame->registers[i] != UNBOUND)
            continue;
        idem_value value = defaults == NONE ? NULL : idem_dict_get_name(defaults, code_variable_name(code, i));
        if (value)
            frame->registers[i] = idem_retain(value);
        else
            complete = false;
    }
    return complete || refuse_missing(vm, frame, positional, named_parameter_count(code), "keyword-only");
}

/* The positional arguments that no parameter took: `self`, unless NULL, and then args. */
static idem_value gather_surplus(idem_vm *vm, idem_value self, const idem_value *args, size_t count)
{
    idem_value tuple = idem_tuple_new(vm, self ? NULL : args, count + (self != NULL));

    for (size_t i = 0; tuple && self && i <= count; i++)
        tuple_items(tuple)[i] = idem_retain(i == 0 ? self : args[i - 1]);
    return tuple;
}

/* Finishes binding, once the first `taken` positional arguments are in their registers. */
static bool bind_rest(idem_vm *vm, idem_frame *frame, idem_value unbound_self, const idem_value *args, size_t count,
                      idem_value keywords, size_t taken)
{
    const idem_code *code = frame->function->code;
    idem_value *extra = &frame->registers[named_parameter_count(code)], surplus_keywords = NULL;

    if (code->flags & CODE_VAR_POSITIONAL) {
        idem_value tuple = gather_surplus(vm, unbound_self, args, count);
        if (!tuple)
            return false;
        *extra++ = tuple;
    }
    if (code->flags & CODE_VAR_KEYWORD) {
        surplus_keywords = idem_dict_new(vm, 0);
        if (!surplus_keywords)
            return false;
        *extra = surplus_keywords;
    }
    for (size_t i = 0; keywords && i < tuple_count(keywords); i++)
        if (!bind_keyword(vm, frame, tuple_items(keywords)[i], args[count + i], surplus_keywords))
            return false;
    if ((count > 0 || unbound_self) && !(code->flags & CODE_VAR_POSITIONAL))
        return refuse_surplus(vm, frame, taken + count + (unbound_self != NULL));
    return bind_defaults(vm, frame, taken);
}

idem_frame *idem_frame_for_call(idem_vm *vm, idem_value function, idem_value self, const idem_value *args,
                                size_t count, idem_value keywords)
{
    const idem_code *code = ((const idem_function *)function)->code;
    idem_frame *frame = idem_frame_allocate(vm, code->register_count);
    size_t taken = 0, positional = code->positional_count;

    if (!frame)
        return NULL;
    frame->head.header = KIND_FRAME;
    frame->function = (idem_function *)retain_inline(function);
    frame->pc = code->bytecode;
    frame->state = CALLED_BY_PYTHON;
    frame->local_count = code->local_count;
    frame->register_count = code->register_count;
    if (self && positional > 0) {
        frame->registers[taken++] = retain_inline(self);
        self = NULL;
    }
    for (; count > 0 && taken < positional; count--)
        frame->registers[taken++] = retain_inline(*args++);
    for (size_t i = taken; i < frame->register_count; i++)
        frame->registers[i] = UNBOUND;
    if (LIKELY(taken == code->simple_arity && count == 0 && !self && !keywords) ||
        bind_rest(vm, frame, self, args, count, keywords, taken))
        return frame;
    idem_frame_free(vm, frame);
    return NULL;
}

/* The __init__ function of a class that only allocates and initialises; NULL for any other callable. */
static idem_value plain_initialiser(idem_vm *vm, idem_value callable)
{
    const idem_type *type = (const idem_type *)callable;

    if (exact_kind(callable) != KIND_TYPE || type->kind != KIND_INSTANCE ||
        (type->flags & (TYPE_CLASS | TYPE_ABSTRACT)) != TYPE_CLASS)
        return NULL;
    if (idem_type_lookup(vm, type, NAME(__new__)) != idem_type_lookup(vm, &idem_object_type, NAME(__new__)))
        return NULL;
    idem_value initialiser = idem_type_lookup(vm, type, NAME(__init__));
    return initialiser && kind_of(initialiser) == KIND_FUNCTION ? initialiser : NULL;
}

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
    idem_frame *frame = instance ? idem_frame_for_call(vm, initialiser, instance, args, count, keywords) : NULL;
    if (frame)
        *result = instance;
    else
        idem_release(vm, instance);
    return frame;
}

bool idem_vm_flatten_arguments(idem_vm *vm, idem_value operands[2])
{
    size_t count, keyword_count = operands[1] == NONE ? 0 : dict_count(operands[1]), position = 0;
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
    for (size_t i = 0; i < count; i++)
        tuple_items(values)[i] = idem_retain(positional[i]);
    for (size_t i = 0; i < keyword_count; i++) {
        const idem_dict_entry *entry = idem_dict_next(operands[1], &position);
        tuple_items(names)[i] = idem_retain(entry->key);
        tuple_items(values)[count + i] = idem_retain(entry->value);
    }
    store_register(vm, &operands[0], values);
    store_register(vm, &operands[1], names);
    for (size_t i = 0; i < keyword_count; i++)
        if (!is_str(tuple_items(names)[i]))
            return idem_raise_type_error(vm, "keywords must be strings");
    return true;
}

/* Takes the frame, which may be NULL. */
static idem_value run_frame(idem_vm *vm, idem_frame *frame)
{
    if (!frame)
        return NULL;
    frame->state = CALLED_BY_C;
    if (push_frame(vm, frame))
        return idem_vm_execute(vm);
    idem_frame_free(vm, frame);
    return idem_raise_recursion_error(vm);
}

idem_value idem_vm_call_method(idem_vm *vm, idem_value function, idem_value self, const idem_value *args,
                               size_t count, idem_value keywords)
{
    if (!idem_check_stack(vm))
        return NULL;
    return run_frame(vm, idem_frame_for_call(vm, function, self, args, count, keywords));
}

idem_value idem_vm_call_function(idem_vm *vm, idem_value function, const idem_value *args, size_t count,
                                 idem_value keywords)
{
    return idem_vm_call_method(vm, function, NULL, args, count, keywords);
}

idem_value idem_vm_run_code(idem_vm *vm, const idem_code *code, idem_value globals, idem_value locals)
{
    if (code->free_count > 0)
        return idem_raise_type_error(vm, "code object passed to exec() may not contain free variables");

    idem_value function = idem_check_stack(vm) ? VALUE(idem_function_new(vm, code, globals)) : NULL;
    if (!function)
        return NULL;
    idem_frame *frame = idem_frame_for_call(vm, function, NULL, &locals, !(code->flags & CODE_FUNCTION), NULL);
    idem_release(vm, function);
    return run_frame(vm, frame);
}
