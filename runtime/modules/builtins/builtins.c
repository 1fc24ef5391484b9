/* The builtins module: its table, and the functions that are thin wrappers of an operation. */
#include "modules/builtins/builtins.h"
#include "compiler/compiler.h"
#include "modules/builtins/iteration.h"
#include "modules/file.h"
#include "modules/import/import.h"
#include "modules/stream.h"
#include "modules/table.h"
#include "object/classes/class.h"
#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/functions/module.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/format.h"
#include "object/text/intern.h"
#include "object/text/str.h"
#include "vm/vm.h"

static NATIVE(builtin_abs)
{
    return idem_obj_unary(vm, args[0], UNARY_ABSOLUTE);
}

static NATIVE(builtin_divmod)
{
    return idem_obj_binary(vm, args[0], args[1], BINARY_DIVMOD);
}

static NATIVE(builtin_len)
{
    ptrdiff_t length = idem_obj_length(vm, args[0]);
    return length < 0 ? NULL : length <= SMALL_INT_MAX ? SMALL_INT(length) : idem_int_from_i64(vm, length);
}

static NATIVE(builtin_id)
{
    return idem_int_from_u64(vm, (uintptr_t)args[0]);
}

static NATIVE(builtin_repr)
{
    return idem_obj_repr(vm, args[0]);
}

static NATIVE(builtin_callable)
{
    return bool_value(idem_obj_is_callable(vm, args[0]));
}

static NATIVE(builtin_isinstance)
{
    return idem_bool_result(idem_obj_is_instance(vm, args[0], args[1]));
}

static NATIVE(builtin_issubclass)
{
    return idem_bool_result(idem_obj_is_subclass(vm, args[0], args[1]));
}

enum { GET_ATTRIBUTE, HAS_ATTRIBUTE, SET_ATTRIBUTE, DELETE_ATTRIBUTE };

static NATIVE(builtin_attribute)
{
    idem_value name = args[1], value = NULL;
    if (!is_str(name))
        return idem_raise_type_error(vm, "attribute name must be string, not '%T'", name);
    if (variant >= SET_ATTRIBUTE) {
        name = has_flag(name, FLAG_SUBCLASSED) ? idem_retain(name) : idem_intern(vm, idem_retain(name));
        bool done = idem_obj_set_attr(vm, args[0], name, variant == SET_ATTRIBUTE ? args[2] : NULL);
        idem_release(vm, name);
        return done ? NONE : NULL;
    }
    if (variant == GET_ATTRIBUTE && !args[2])
        return idem_obj_get_attr(vm, args[0], name);
    int found = idem_obj_find_attr(vm, args[0], name, &value);
    if (variant == GET_ATTRIBUTE)
        return found > 0 ? value : found ? NULL : idem_retain(args[2]);
    if (found > 0)
        idem_release(vm, value);
    return idem_bool_result(found);
}

static bool print_values(idem_vm *vm, idem_value file, const idem_value *values, size_t count,
                         idem_value separator)
{
    for (size_t i = 0; i < count; i++) {
        if (i && !idem_stream_write_str(vm, file, separator))
            return false;
        if (!spend(vm, 4) || !idem_stream_print(vm, file, values[i]))
            return false;
    }
    return true;
}

static VARIADIC(builtin_print)
{
    enum { SEPARATOR, END, TARGET, FLUSH, OPTION_COUNT };
    static const idem_signature signature = { "* sep end file flush", 0, OPTION_COUNT };
    idem_value options[OPTION_COUNT];
    if (!idem_bind_arguments(vm, NAME(print), &signature, args + count, 0, keywords, options))
        return NULL;
    for (int i = SEPARATOR; i <= END; i++) {
        if (!options[i] || options[i] == NONE)
            options[i] = VALUE(&idem_latin1_strs[i == END ? '\n' : ' ']);
        else if (!is_str(options[i]))
            return idem_raise_type_error(vm, "%s must be None or a string, not %T", i == END ? "end" : "sep",
                                         options[i]);
    }
    int flush = !IDEM_TINY && options[FLUSH] ? idem_obj_truth(vm, options[FLUSH]) : 0;
    if (flush < 0)
        return NULL;
    idem_value file = options[TARGET] && options[TARGET] != NONE ? idem_retain(options[TARGET])
                                                                 : idem_stream_named(vm, NAME(stdout));
    if (!file || file == NONE)
        return file;
    bool done = print_values(vm, file, args, count, options[SEPARATOR]) &&
                idem_stream_write_str(vm, file, options[END]) && (!flush || idem_stream_flush(vm, file));
    idem_release(vm, file);
    return done ? NONE : NULL;
}

#if !IDEM_TINY
static NATIVE(builtin_format)
{
    if (args[1] && !idem_expect_str(vm, args[1], "format() argument 2"))
        return NULL;
    return idem_obj_format(vm, args[0], args[1]);
}

static NATIVE(builtin_hash)
{
    int32_t hash = idem_obj_hash(vm, args[0]);
    return hash == -1 ? NULL : idem_int_new(vm, hash);
}

static NATIVE(builtin_ascii)
{
    return idem_obj_ascii(vm, args[0]);
}

static NATIVE(builtin_vars)
{
    idem_value dict = NULL;
    if (!args[0])
        return idem_builtin_locals(vm, NULL, 0);
    int found = idem_obj_find_attr(vm, args[0], NAME(__dict__), &dict);
    return found > 0 ? dict
           : found   ? NULL
                     : idem_raise_type_error(vm, "vars() argument must have __dict__ attribute");
}

static NATIVE(builtin_dir)
{
    if (args[0])
        return idem_obj_dir(vm, args[0]);
    idem_value locals = idem_builtin_locals(vm, NULL, 0);
    idem_value keys = locals ? idem_obj_call_method(vm, locals, NAME(keys), NULL, 0) : NULL;
    idem_value names = keys ? idem_builtin_sorted(vm, &keys, 1, NULL) : NULL;
    idem_release(vm, keys);
    idem_release(vm, locals);
    return names;
}

static bool show_prompt(idem_vm *vm, idem_value prompt)
{
    idem_value file = idem_stream_named(vm, NAME(stdout));
    bool shown = file && print_values(vm, file, &prompt, 1, NULL) &&
                 (idem_stream_flush(vm, file) || idem_error_catch(vm, &idem_exception_type));
    idem_release(vm, file);
    return shown;
}

static NATIVE(builtin_input)
{
    idem_value file = !args[0] || show_prompt(vm, args[0]) ? idem_stream_named(vm, NAME(stdin)) : NULL;
    idem_value line = file ? idem_obj_call_method(vm, file, NAME(readline), NULL, 0) : NULL, result = NULL;
    idem_release(vm, file);
    if (line && idem_expect_str(vm, line, "the result of readline()")) {
        size_t size = str_size(line);
        result = size ? idem_str_new(vm, str_data(line), size - (str_data(line)[size - 1] == '\n'))
                      : idem_raise(vm, &idem_eof_error, "EOF when reading a line");
    }
    idem_release(vm, line);
    return result;
}
#endif

#if IDEM_FULL
static NATIVE(builtin_aiter)
{
    if (!idem_find_special(vm, args[0], NAME(__aiter__)))
        return idem_raise_type_error(vm, "'%T' object is not an async iterable", args[0]);
    return idem_async_iterator(vm, args[0]);
}
#endif

/* The search is linear, so the commonest come first. */
static const idem_member builtins_members[] = {
    FUNCTION(len, builtin_len, 1, 1),
    VARIADIC_FUNCTION(print, builtin_print, 0, VARIADIC_TAKES_KEYWORDS),
    FUNCTION(isinstance, builtin_isinstance, 2, 2),
    FUNCTION(abs, builtin_abs, 1, 1),
    VARIADIC_FUNCTION(min, idem_builtin_min, 1, VARIADIC_TAKES_KEYWORDS),
    VARIADIC_FUNCTION(max, idem_builtin_max, 1, VARIADIC_TAKES_KEYWORDS),
    VARIADIC_FUNCTION(__build_class__, idem_build_class, 2, VARIADIC_TAKES_KEYWORDS),
    FUNCTION(all, idem_builtin_any_all, 1, 1, .variant = 1),
    FUNCTION(any, idem_builtin_any_all, 1, 1),
    FUNCTION(bin, idem_builtin_radix, 1, 1, .variant = 2),
    FUNCTION(callable, builtin_callable, 1, 1),
    FUNCTION(chr, idem_builtin_chr, 1, 1),
    FUNCTION(divmod, builtin_divmod, 2, 2),
    FUNCTION(getattr, builtin_attribute, 2, 3, .variant = GET_ATTRIBUTE),
    FUNCTION(hasattr, builtin_attribute, 2, 2, .variant = HAS_ATTRIBUTE),
    FUNCTION(hex, idem_builtin_radix, 1, 1, .variant = 16),
    FUNCTION(id, builtin_id, 1, 1),
    FUNCTION(issubclass, builtin_issubclass, 2, 2),
    FUNCTION(iter, idem_builtin_iter, 1, 2),
    FUNCTION(next, idem_builtin_next, 1, 2),
    FUNCTION(ord, idem_builtin_ord, 1, 1),
    FUNCTION(pow, idem_builtin_pow, 2, 3, .keywords = "base exp mod"),
    FUNCTION(repr, builtin_repr, 1, 1),
    FUNCTION(round, idem_builtin_round, 1, 2, .keywords = "number ndigits"),
    FUNCTION(setattr, builtin_attribute, 3, 3, .variant = SET_ATTRIBUTE),
    VARIADIC_FUNCTION(sorted, idem_builtin_sorted, 1, VARIADIC_TAKES_KEYWORDS),
    FUNCTION(sum, idem_builtin_sum, 1, 2, .keywords = "_ start"),
    CONSTANT(NotImplemented, &idem_not_implemented),
    CONSTANT(__debug__, &idem_bools[1]),
#if !IDEM_TINY
    FUNCTION(__import__, idem_builtin_import, 1, 5, .keywords = "name globals locals fromlist level"),
    /* Drivers written for MicroPython use const() without importing it. */
    FUNCTION(const, idem_return_self, 1, 1),
    FUNCTION(delattr, builtin_attribute, 2, 2, .variant = DELETE_ATTRIBUTE),
    FUNCTION(format, builtin_format, 1, 2),
    FUNCTION(globals, idem_builtin_globals, 0, 0),
    FUNCTION(oct, idem_builtin_radix, 1, 1, .variant = 8),
    FUNCTION(hash, builtin_hash, 1, 1),
    FUNCTION(ascii, builtin_ascii, 1, 1),
    FUNCTION(compile, idem_builtin_compile, 3, 6,
             .keywords = "source filename mode flags dont_inherit optimize"),
    FUNCTION(dir, builtin_dir, 0, 1),
    FUNCTION(eval, idem_builtin_run_code, 1, 3, .keywords = "_ globals locals", .variant = COMPILE_EVAL),
    FUNCTION(exec, idem_builtin_run_code, 1, 3, .keywords = "_ globals locals", .variant = COMPILE_EXEC),
    FUNCTION(exit, idem_builtin_exit, 0, 1, .keywords = "code"),
    FUNCTION(help, idem_builtin_help, 0, 1),
    FUNCTION(open, idem_builtin_open, 1, 6, .keywords = "file mode buffering encoding errors newline"),
    FUNCTION(input, builtin_input, 0, 1),
    FUNCTION(locals, idem_builtin_locals, 0, 0),
    FUNCTION(vars, builtin_vars, 0, 1),
    CONSTANT(Ellipsis, &idem_ellipsis),
    CONSTANT(__doc__, &idem_none),
#endif
#if IDEM_FULL
    FUNCTION(aiter, builtin_aiter, 1, 1),
    FUNCTION(anext, idem_builtin_anext, 1, 2),
    FUNCTION(quit, idem_builtin_exit, 0, 1, .keywords = "code"),
    CONSTANT(None, &idem_none),
    CONSTANT(False, &idem_bools[0]),
    CONSTANT(True, &idem_bools[1]),
    CONSTANT(EnvironmentError, &idem_os_error),
    CONSTANT(IOError, &idem_os_error),
    CONSTANT(__builtins__, &idem_builtins_module),
#endif
    END_OF_MEMBERS,
};

const idem_type *const idem_builtin_types[] = {
    &idem_range_type,
    &idem_int_type,
    &idem_str_type,
    &idem_list_type,
    &idem_bool_type,
    &idem_bytearray_type,
    &idem_bytes_type,
    &idem_classmethod_type,
    &idem_dict_type,
    &idem_enumerate_type,
    &idem_float_type,
    &idem_map_type,
    &idem_object_type,
    &idem_property_type,
    &idem_reversed_type,
    &idem_staticmethod_type,
    &idem_super_type,
    &idem_tuple_type,
    &idem_type_type,
    &idem_zip_type,
#if !IDEM_TINY
    &idem_set_type,
    &idem_slice_type,
    &idem_filter_type,
    &idem_frozenset_type,
    &idem_memoryview_type,
#endif
#if IDEM_FULL
    &idem_complex_type,
#endif
    NULL,
};

const idem_module idem_builtins_module = STATIC_MODULE(builtins, builtins_members);
