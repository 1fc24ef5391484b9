/* The last error: describing, printing, clearing and making it. */
#include "api/job.h"
#include "memory/heap.h"
#include "modules/stream.h"
#include "object/exceptions/exception_internal.h"
#include "object/functions/module.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/str.h"
#include "object/text/writer.h"

const char *idem_status_text(idem_status status)
{
    static const char *const texts[] = {
        [IDEM_OK] = "success",
        [IDEM_ERROR] = "uncaught exception",
        [IDEM_EXIT] = "the script exited",
        [IDEM_ABORTED] = "aborted",
        [IDEM_BUFFER_TOO_SMALL] = "buffer too small",
        [IDEM_BAD_ARGUMENT] = "bad argument",
        [IDEM_BUSY] = "the instance is running",
        [IDEM_NO_COMPILER] = "this profile has no compiler",
        [IDEM_PAUSED] = "paused",
        [IDEM_STILL_PAUSED] = "an earlier call is still paused",
        [IDEM_NOT_PAUSED] = "nothing is paused",
        [IDEM_WRONG_TYPE] = "wrong type",
        [IDEM_OUT_OF_RANGE] = "out of range",
        [IDEM_DONE] = "no more items",
        [IDEM_QUEUE_FULL] = "the event queue is full",
    };
    return (size_t)status < COUNT_OF(texts) ? texts[status] : "unknown status";
}

void idem_set_last_error(idem_vm *vm, idem_value exception)
{
    idem_replace(vm, &vm->session.error_message, NULL);
    idem_replace(vm, &vm->session.last_error, exception);
}

/* The code of a SystemExit, borrowed; NULL for any other exception. */
static idem_value exit_code_of(idem_value error)
{
    return idem_has_type(error, &idem_system_exit) ? idem_exception_get(error, FIELD_EXIT_CODE) : NULL;
}

int idem_exit_code(const idem_vm *vm)
{
    idem_value code = vm && vm->session.last_error ? exit_code_of(vm->session.last_error) : NONE;
    return code == NONE ? 0 : code && is_int(code) ? (int)idem_int_low_bits(code) : 1;
}

static void print_error(idem_vm *vm, idem_value error)
{
    idem_value code = idem_retain(exit_code_of(error));
    idem_value message = !code || code == NONE || is_int(code) ? NULL : idem_str_format(vm, "%S\n", code);
    if (!code)
        idem_exception_print(vm, error, NULL);
    if (message)
        idem_stream_write(vm, NAME(stderr), str_data(message), str_size(message));
    idem_release(vm, message);
    idem_release(vm, code);
    idem_error_restore(vm, NULL);
}

enum { ONLY_CLEAR, PRINT };

static idem_value step_finish_with_error(idem_vm *vm, const idem_job *job)
{
    idem_value error = idem_retain(vm->session.last_error);
    idem_set_last_error(vm, NULL);
    idem_heap_open_reserve(vm);
    if (error && job->variant == PRINT)
        print_error(vm, error);
    idem_release(vm, error);
    idem_heap_close_reserve(vm);
    return NONE;
}

idem_status idem_print_error(idem_vm *vm)
{
    static const idem_job job = { .step = step_finish_with_error, .variant = PRINT };
    return idem_perform(vm, &job, NULL);
}

idem_status idem_clear_error(idem_vm *vm)
{
    static const idem_job job = { .step = step_finish_with_error, .variant = ONLY_CLEAR };
    return idem_perform(vm, &job, NULL);
}

/* Leaves the message NULL if str() fails. */
static idem_value step_write_message(idem_vm *vm, const idem_job *job)
{
    idem_heap_open_reserve(vm);
    idem_value message = idem_obj_str(vm, job->target);
    /* A subclass could have a finaliser, and the message is released where none may run. */
    if (message)
        idem_replace(vm, &message, idem_str_new(vm, str_data(message), str_size(message)));
    idem_heap_close_reserve(vm);
    idem_error_restore(vm, NULL);
    idem_set_last_error(vm, idem_retain(job->target));
    vm->session.error_message = message;
    return NONE;
}

static void locate(idem_vm *vm, idem_error *error)
{
    const idem_traceback *entry = (const idem_traceback *)as_exception(error->exception)->traceback;
    for (; entry; entry = entry->next) {
        if (!entry->next) {
            error->file = str_data(entry->code->filename);
            error->line = idem_code_line(vm, entry->code, entry->offset);
        }
    }
#if !IDEM_TINY
    idem_value file = idem_exception_get(error->exception, FIELD_SYNTAX_FILENAME);
    idem_value line = idem_exception_get(error->exception, FIELD_SYNTAX_LINE);
    if (idem_has_type(error->exception, &idem_syntax_error) && is_str(file) && kind_of(line) == KIND_INT) {
        error->file = str_data(file);
        error->line = (uint32_t)int_value(line);
    }
#endif
}

idem_status idem_get_error(idem_vm *vm, idem_error *error)
{
    idem_status status = idem_check_call(vm, error && vm && vm->session.last_error);
    if (status == IDEM_OK && !vm->session.error_message)
        status = idem_perform(vm, &(idem_job){ .step = step_write_message, .target = vm->session.last_error },
                              NULL);
    if (status != IDEM_OK)
        return status;
    idem_value exception = vm->session.last_error, message = vm->session.error_message;
    *error = (idem_error){ .type = str_data(idem_type_of(exception)->name),
                           .message = message ? str_data(message) : "<exception str() failed>",
                           .file = "",
                           .exception = exception };
    locate(vm, error);
    return IDEM_OK;
}

idem_value idem_fail(idem_vm *vm, const char *type, const char *message)
{
    if (idem_check_call(vm, type && message) != IDEM_OK)
        return NULL;
    const idem_type *const *known = idem_exception_types;
    while (*known && !idem_str_equals_text((*known)->name, type))
        known++;
    idem_value text = idem_str_decode(vm, *known ? message : type, strlen(*known ? message : type));
    if (text && *known)
        idem_raise_with(vm, *known, text);
    else if (text)
        idem_raise(vm, &idem_undefined_name_error, "name %R is not defined", text);
    idem_release(vm, text);
    return idem_made(vm, NULL);
}
