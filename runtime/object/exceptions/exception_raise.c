/* Raising and catching: the instance's one pending exception. */
#include "memory/heap.h"
#include "object/containers/sequence.h"
#include "object/exceptions/exception_internal.h"
#include "object/operations.h"
#include "object/text/writer.h"

idem_value idem_error_take(idem_vm *vm)
{
    idem_value exception = vm->exception;
    vm->exception = NULL;
    return exception;
}

void idem_error_restore(idem_vm *vm, idem_value exception)
{
    while (vm->exception)
        idem_release(vm, idem_error_take(vm));
    vm->exception = exception;
}

bool idem_error_matches(idem_vm *vm, const idem_type *type)
{
    return vm->exception && !vm->aborting && idem_has_type(vm->exception, type);
}

bool idem_error_catch(idem_vm *vm, const idem_type *type)
{
    if (!idem_error_matches(vm, type))
        return false;
    idem_error_restore(vm, NULL);
    return true;
}

/* Takes an exception; NULL leaves the pending one. */
static idem_value start_raising(idem_vm *vm, idem_value exception)
{
    if (exception) {
        as_exception(exception)->needs_context = true;
        idem_error_restore(vm, exception);
    }
    return NULL;
}

idem_value idem_raise_with(idem_vm *vm, const idem_type *type, idem_value argument)
{
    /* The argument may be borrowed from the pending exception. */
    idem_value replaced = idem_error_take(vm);
    start_raising(vm, idem_exception_new(vm, type, &argument, argument != NULL));
    idem_release(vm, replaced);
    return NULL;
}

static idem_value raise_formatted(idem_vm *vm, const idem_type *type, const char *format, va_list arguments)
{
    idem_value replaced = idem_error_take(vm);
    idem_writer out;
    idem_writer_init(&out, vm);
    out.failed = !idem_check_stack(vm);
    idem_write_format_list(&out, format, arguments);
    idem_value message = idem_writer_finish_str(&out);
    if (message)
        idem_raise_with(vm, type, message);
    idem_release(vm, message);
    idem_release(vm, replaced);
    return NULL;
}

idem_value idem_raise(idem_vm *vm, const idem_type *type, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    raise_formatted(vm, type, format, arguments);
    va_end(arguments);
    return NULL;
}

idem_value idem_raise_type_error(idem_vm *vm, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    raise_formatted(vm, &idem_type_error, format, arguments);
    va_end(arguments);
    return NULL;
}

idem_value idem_raise_value_error(idem_vm *vm, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    raise_formatted(vm, &idem_value_error, format, arguments);
    va_end(arguments);
    return NULL;
}

idem_value idem_raise_unsupported(idem_vm *vm, const char *feature)
{
    return idem_raise(vm, &idem_not_implemented_error, "%s is not supported in this build", feature);
}

/* An exception that is already pending stays, since releasing it could run Python code inside an allocation.
 */
idem_value idem_raise_memory_error(idem_vm *vm)
{
    if (vm->exception)
        return NULL;
    idem_exception *fresh = idem_heap_try_new(vm, KIND_EXCEPTION, sizeof *fresh);
    if (fresh)
        *fresh = (idem_exception){ .typed = { fresh->typed.head, &idem_memory_error }, .args = EMPTY_TUPLE };
    return start_raising(vm, fresh ? VALUE(fresh) : idem_retain(vm->memory_error));
}

bool idem_is_exception_class(idem_value value)
{
    return kind_of(value) == KIND_TYPE && ((const idem_type *)value)->kind == KIND_EXCEPTION;
}

idem_value idem_exception_instantiate(idem_vm *vm, idem_value exception_or_class)
{
    if (kind_of(exception_or_class) == KIND_EXCEPTION)
        return idem_retain(exception_or_class);
    if (!idem_is_exception_class(exception_or_class))
        return idem_raise_type_error(vm, "exceptions must derive from BaseException");
    idem_value exception = idem_obj_call0(vm, exception_or_class);
    if (!exception || kind_of(exception) == KIND_EXCEPTION)
        return exception;
    idem_raise_type_error(vm, "calling %R should have returned an instance of BaseException, not %T",
                          exception_or_class, exception);
    idem_release(vm, exception);
    return NULL;
}

idem_value idem_raise_object(idem_vm *vm, idem_value exception)
{
    if (!exception || kind_of(exception) == KIND_EXCEPTION)
        return start_raising(vm, exception);
    idem_error_restore(vm, NULL);
    start_raising(vm, idem_exception_instantiate(vm, exception));
    idem_release(vm, exception);
    return NULL;
}

idem_value idem_error_set(idem_vm *vm, const idem_type *type, idem_exception_field field, idem_value value)
{
    if (idem_error_matches(vm, type))
        idem_exception_set(vm, vm->exception, field, value);
    return NULL;
}

/* The link in the chain of contexts from `start` that leads to `target`, or NULL. A script can make the
 * chain circular, which a second walker at half the speed detects. */
static idem_value *find_context_link(idem_vm *vm, idem_value start, idem_value target)
{
    idem_value slow = start;
    for (size_t step = 0; start && carry_on_at(vm, step); step++) {
        idem_value *link = &as_exception(start)->context;
        if (*link == target)
            return link;
        start = *link;
        if (start == slow)
            break;
        if (step % 2)
            slow = as_exception(slow)->context;
    }
    return NULL;
}

void idem_exception_set_context(idem_vm *vm, idem_value exception, idem_value context)
{
    /* The spare MemoryError lives for good, and so would whatever it led to. */
    if (!context || exception == context || exception == vm->memory_error)
        return;
    idem_value *link = is_solely_owned(exception) ? NULL : find_context_link(vm, context, exception);
    if (link)
        idem_replace(vm, link, NULL);
    idem_replace(vm, &as_exception(exception)->context, idem_retain(context));
}
