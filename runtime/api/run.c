/* Running source in __main__, and reporting how that ended. */
#include "compiler/compiler.h"
#include "memory/heap.h"
#include "object/exception.h"
#include "object/int.h"
#include "object/module.h"
#include "object/operations.h"
#include "object/sequence.h"
#include "object/str.h"
#include "object/writer.h"
#include "vm/vm.h"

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
    };
    return (size_t)status < COUNT_OF(texts) ? texts[status] : "unknown status";
}

idem_value idem_session_globals(idem_vm *vm)
{
    return ((idem_module *)vm->session.main)->dict;
}

void idem_session_run_code(idem_vm *vm, idem_value code)
{
    if (!code)
        return;
    idem_value globals = idem_session_globals(vm);
    idem_release(vm, idem_vm_run_code(vm, (const idem_code *)code, globals, globals));
    idem_release(vm, code);
}

#if IDEM_TINY
idem_status idem_run(idem_vm *vm UNUSED, const char *source UNUSED, size_t size UNUSED,
                     const char *filename UNUSED, idem_mode mode UNUSED)
{
    return IDEM_NO_COMPILER;
}
#else
idem_value idem_session_compile(idem_vm *vm, const char *source, size_t size, const char *filename,
                                idem_mode mode)
{
    idem_heap_open_reserve(vm);
    idem_value name = idem_str_decode(vm, filename, strlen(filename));
    idem_value code =
        name ? idem_compile(vm, source, size, name, mode == IDEM_MODE_PROMPT ? COMPILE_SINGLE : COMPILE_EXEC)
             : NULL;
    idem_release(vm, name);
    idem_heap_close_reserve(vm);
    return code;
}

idem_status idem_run(idem_vm *vm, const char *source, size_t size, const char *filename, idem_mode mode)
{
    if (!vm || !source || (mode != IDEM_MODE_FILE && mode != IDEM_MODE_PROMPT))
        return IDEM_BAD_ARGUMENT;
    idem_session_enter(vm);
    idem_session_run_code(vm, idem_session_compile(vm, source, size, filename ? filename : "<string>", mode));
    return idem_session_leave(vm);
}
#endif

static void print_exit_message(idem_vm *vm, idem_value system_exit)
{
    idem_value code = idem_retain(idem_exception_get(system_exit, FIELD_EXIT_CODE));
    idem_value message = code == NONE || is_int(code) ? NULL : idem_str_format(vm, "%S\n", code);
    if (message)
        idem_stream_write(vm, NAME(stderr), str_data(message), str_size(message));
    idem_release(vm, message);
    idem_release(vm, code);
    idem_error_restore(vm, NULL);
}

static void finish_with_error(idem_vm *vm, bool printing)
{
    if (!vm || !vm->session.last_error)
        return;
    int exit_code = vm->session.exit_code;
    idem_value error = idem_retain(vm->session.last_error);
    idem_session_enter(vm);
    idem_heap_open_reserve(vm);
    if (printing && idem_has_type(error, &idem_system_exit))
        print_exit_message(vm, error);
    else if (printing)
        idem_exception_print(vm, error);
    idem_release(vm, error);
    idem_heap_close_reserve(vm);
    idem_session_leave(vm);
    vm->session.exit_code = exit_code;
}

void idem_print_error(idem_vm *vm)
{
    finish_with_error(vm, true);
}

void idem_clear_error(idem_vm *vm)
{
    finish_with_error(vm, false);
}

int idem_exit_code(const idem_vm *vm)
{
    return vm ? vm->session.exit_code : 1;
}

#if !IDEM_TINY
/* Replaces or extends the list sys.<name> from its start. */
static bool fill_sys_list(idem_vm *vm, idem_value name, const char *const *texts, size_t count)
{
    idem_value list = idem_obj_get_attr(vm, VALUE(&idem_sys_module), name);
    bool going = list != NULL;
    for (size_t i = 0; going && i < count; i++) {
        idem_value text = idem_str_decode(vm, texts[i], strlen(texts[i]));
        going = text && (i ? idem_obj_call_method(vm, list, NAME(append), &text, 1) == NONE
                           : idem_obj_set_item(vm, list, SMALL_INT(0), text));
        idem_release(vm, text);
    }
    idem_release(vm, list);
    return going;
}

idem_status idem_session_set_arguments(idem_vm *vm, const char *const *arguments, size_t count,
                                       const char *directory)
{
    idem_session_enter(vm);
    if (fill_sys_list(vm, NAME(argv), arguments, count) && directory)
        fill_sys_list(vm, NAME(path), &directory, 1);
    return idem_session_leave(vm);
}
#endif
