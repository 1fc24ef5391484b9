/* Runs source and frozen code in __main__. */
#include "api/job.h"
#include "compiler/compiler.h"
#include "memory/heap.h"
#include "modules/import/frozen.h"
#include "modules/table.h"
#include "object/functions/module.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/str.h"
#include "vm/vm.h"

static idem_compile_mode compile_mode(idem_mode mode)
{
    return mode == IDEM_MODE_PROMPT ? COMPILE_SINGLE : COMPILE_EXEC;
}

idem_value idem_session_globals(idem_vm *vm)
{
    return ((idem_module *)vm->session.main)->dict;
}

/* Takes the code, which may be NULL. */
static idem_value run_in_main(idem_vm *vm, idem_value code, bool pausable)
{
    if (!code)
        return NULL;
    idem_value globals = idem_session_globals(vm);
    if (pausable)
        idem_allow_pause(vm);
    idem_value result = idem_vm_run_code(vm, (const idem_code *)code, globals, globals);
    idem_forbid_pause(vm);
    idem_release(vm, code);
    return result;
}

void idem_session_run_code(idem_vm *vm, idem_value code)
{
    idem_release(vm, run_in_main(vm, code, false));
}

static idem_value step_run_frozen(idem_vm *vm, const idem_job *job)
{
    idem_set_last_error(vm, NULL);
    return run_in_main(vm, job->target, true);
}

idem_status idem_run_frozen(idem_vm *vm, const char *name)
{
    idem_value package, code = vm && name ? idem_find_frozen(vm, name, &package) : NULL;
    return idem_perform(
        vm, &(idem_job){ .step = code && code != NONE ? step_run_frozen : NULL, .target = code }, NULL);
}

#if IDEM_TINY
static idem_status run_text(idem_vm *vm UNUSED, idem_job *job UNUSED, idem_value *result)
{
    if (result)
        *result = NULL;
    return IDEM_NO_COMPILER;
}
#else
static idem_value compile_text(idem_vm *vm, const char *source, size_t size, const char *filename,
                               idem_compile_mode mode)
{
    /* What a new script makes may last. In the blocks that the last one freed, it would split the heap. */
    idem_heap_empty_caches(vm);
    idem_heap_open_reserve(vm);
    idem_value name = idem_str_decode(vm, filename, strlen(filename));
    idem_value code = name ? idem_compile(vm, source, size, name, mode) : NULL;
    idem_release(vm, name);
    idem_heap_close_reserve(vm);
    return code;
}

idem_value idem_session_compile(idem_vm *vm, const char *source, size_t size, const char *filename,
                                idem_mode mode)
{
    return compile_text(vm, source, size, filename, compile_mode(mode));
}

static idem_value step_run_text(idem_vm *vm, const idem_job *job)
{
    idem_set_last_error(vm, NULL);
    const char *filename = job->filename ? job->filename : "<string>";
    return run_in_main(vm, compile_text(vm, job->source, job->size, filename, job->variant), true);
}

static idem_status run_text(idem_vm *vm, idem_job *job, idem_value *result)
{
    job->step = job->source ? step_run_text : NULL;
    return idem_perform(vm, job, result);
}
#endif

idem_status idem_run(idem_vm *vm, const char *source, size_t size, const char *filename, idem_mode mode)
{
    idem_job job = { .source = source, .size = size, .filename = filename, .variant = compile_mode(mode) };
    return (unsigned)mode <= IDEM_MODE_PROMPT ? run_text(vm, &job, NULL) : IDEM_BAD_ARGUMENT;
}

idem_status idem_eval(idem_vm *vm, const char *expression, idem_value *result)
{
    idem_job job = { .source = expression,
                     .size = expression ? strlen(expression) : 0,
                     .variant = COMPILE_EVAL };
    return run_text(vm, &job, result);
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
