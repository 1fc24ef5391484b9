/* compile, exec and eval, and the namespaces that they use by default. */
#include "compiler/compiler.h"
#include "modules/builtins/builtins.h"
#include "modules/table.h"
#include "object/exceptions/exception.h"
#include "object/functions/module.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/bytes.h"
#include "object/text/str.h"
#include "vm/vm.h"

NATIVE(idem_builtin_globals)
{
    if (vm->frame)
        return idem_retain(vm->frame->function->globals);
    return vm->session.main ? idem_retain(idem_session_globals(vm)) : idem_dict_new(vm, 0);
}

NATIVE(idem_builtin_locals)
{
    return vm->frame ? idem_frame_locals(vm, vm->frame) : idem_builtin_globals(vm, NULL, 0);
}

#if !IDEM_TINY

/* A str or bytes. A mutable buffer is copied, since a warning can run code while the compiler reads it. */
static idem_value stable_source(idem_vm *vm, idem_value source, const char *function)
{
    idem_buffer buffer;
    if (is_str(source) || kind_of(source) == KIND_BYTES)
        return idem_retain(source);
    if (idem_get_buffer(vm, source, &buffer, false))
        return idem_bytes_new(vm, buffer.data, buffer.size);
    return idem_raise_type_error(vm, "%s() arg 1 must be a string, bytes or code object", function);
}

static const char *const mode_names[] = {
    [COMPILE_EXEC] = "exec", [COMPILE_EVAL] = "eval", [COMPILE_SINGLE] = "single"
};

NATIVE(idem_builtin_compile)
{
    int32_t flags = 0, optimisation = 0;
    if (!idem_expect_str(vm, args[1], "compile() argument 'filename'") ||
        !idem_expect_str(vm, args[2], "compile() argument 'mode'") ||
        (args[3] && !idem_to_int32(vm, args[3], &flags)) ||
        (args[5] && !idem_to_int32(vm, args[5], &optimisation)))
        return NULL;
    if (flags || optimisation > 0)
        return idem_raise_unsupported(vm, "compile() with flags or optimize");
    size_t mode = 0;
    while (mode < COUNT_OF(mode_names) && !idem_str_equals_text(args[2], mode_names[mode]))
        mode++;
    if (mode == COUNT_OF(mode_names))
        return idem_raise_value_error(vm, "compile() mode must be 'exec', 'eval' or 'single'");

    /* A subclass of str could lead back to the code, which the collector would not expect. */
    idem_value filename = has_flag(args[1], FLAG_SUBCLASSED)
                              ? idem_str_new(vm, str_data(args[1]), str_size(args[1]))
                              : idem_retain(args[1]);
    idem_value source = filename ? stable_source(vm, args[0], "compile") : NULL;
    idem_value code = source ? idem_compile(vm, str_data(source), str_size(source), filename, mode) : NULL;
    idem_release(vm, source);
    idem_release(vm, filename);
    return code;
}

static idem_value code_to_run(idem_vm *vm, idem_value argument, idem_compile_mode mode)
{
    if (kind_of(argument) == KIND_CODE) {
        if (!((const idem_code *)argument)->free_count)
            return idem_retain(argument);
        return idem_raise_type_error(vm, "code object passed to %s() may not contain free variables",
                                     mode_names[mode]);
    }
    idem_value source = stable_source(vm, argument, mode_names[mode]);
    idem_value filename = source ? idem_str_from_text(vm, "<string>") : NULL, code = NULL;
    if (filename) {
        size_t blanks = 0;
        while (mode == COMPILE_EVAL &&
               (str_data(source)[blanks] == ' ' || str_data(source)[blanks] == '\t') &&
               carry_on_at(vm, blanks))
            blanks++;
        code = idem_compile(vm, str_data(source) + blanks, str_size(source) - blanks, filename, mode);
    }
    idem_release(vm, filename);
    idem_release(vm, source);
    return code;
}

static idem_value run_in(idem_vm *vm, const idem_code *code, idem_value globals, idem_value locals)
{
    if (!(code->flags & CODE_FUNCTION))
        return idem_vm_run_code(vm, code, globals, locals);
    idem_value function = VALUE(idem_function_new(vm, code, globals));
    idem_value result = function ? idem_obj_call0(vm, function) : NULL;
    idem_release(vm, function);
    return result;
}

static idem_value given(idem_value argument)
{
    return argument == NONE ? NULL : argument;
}

NATIVE(idem_builtin_run_code)
{
    idem_value globals = given(args[1]), locals = given(args[2]);
    if (globals && kind_of(globals) != KIND_DICT)
        return idem_raise_type_error(vm, "%s() globals must be a dict, not %T", mode_names[variant], globals);
    if (locals && !idem_find_special(vm, locals, NAME(__getitem__)))
        return idem_raise_type_error(vm, "locals must be a mapping or None, not %T", locals);
    if (IDEM_FULL && globals && !idem_dict_get_name(vm, globals, NAME(__builtins__)) &&
        !idem_dict_set(vm, globals, NAME(__builtins__), VALUE(&idem_builtins_module)))
        return NULL;

    idem_value code = code_to_run(vm, args[0], variant);
    if (!code)
        return NULL;
    locals = locals || globals ? idem_retain(locals ? locals : globals) : idem_builtin_locals(vm, NULL, 0);
    globals = globals || !locals ? idem_retain(globals) : idem_builtin_globals(vm, NULL, 0);
    idem_value result = locals && globals ? run_in(vm, (const idem_code *)code, globals, locals) : NULL;
    idem_release(vm, locals);
    idem_release(vm, globals);
    idem_release(vm, code);
    if (result && variant == COMPILE_EXEC)
        idem_replace(vm, &result, NONE);
    return result;
}

#endif
