/* The sys module. */
#include "modules/builtins/builtins.h"
#include "modules/import/frozen.h"
#include "modules/import/import.h"
#include "modules/stream.h"
#include "modules/table.h"
#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/functions/library.h"
#include "object/functions/module.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/bytes.h"
#include "object/text/intern.h"
#include "object/text/str.h"
#include "object/text/writer.h"
#include "vm/vm.h"

/* What CPython reports for an immortal object. */
#define IMMORTAL_COUNT UINT32_C(0xC0000000)

NATIVE(idem_builtin_exit)
{
    return idem_raise_with(vm, &idem_system_exit, args[0] == NONE ? NULL : args[0]);
}

static NATIVE(sys_is_immortal)
{
    return bool_value(is_immortal(args[0]));
}

#if !IDEM_TINY
static NATIVE(sys_intern)
{
    if (!idem_expect_str(vm, args[0], "intern() argument"))
        return NULL;
    if (has_flag(args[0], FLAG_SUBCLASSED))
        return idem_raise_type_error(vm, "can't intern %T", args[0]);
    idem_value text = idem_intern(vm, idem_retain(args[0]));
    if (has_flag(text, STR_INTERNED))
        return text;
    idem_release(vm, text);
    return idem_raise(vm, &idem_memory_error, "the intern table is full (%z strings)",
                      (size_t)vm->interned.capacity);
}

static NATIVE(sys_getrefcount)
{
    uint64_t count = is_immortal(args[0]) ? IMMORTAL_COUNT : idem_reference_count(vm, args[0]);
    return vm->exception ? NULL : idem_int_from_u64(vm, count);
}

static NATIVE(sys_is_interned)
{
    if (!idem_expect_str(vm, args[0], "_is_interned() argument"))
        return NULL;
    return bool_value(idem_intern_state_of(vm, args[0]) != INTERN_PLAIN);
}

static NATIVE(sys_interned_size)
{
    size_t count = vm->interned.used + idem_builtin_names.count + COUNT_OF(idem_latin1_strs) + 1;
    const idem_sorted_names *table;
    for (size_t i = 0; (table = idem_frozen_names(vm, i)); i++)
        count += table->count;
    return idem_int_new(vm, (int32_t)count);
}

NATIVE(idem_sys_getsizeof)
{
    if (exact_kind(args[0]) == KIND_BYTEARRAY)
        return idem_int_from_u64(vm, sizeof(idem_bytearray) + ((const idem_bytearray *)args[0])->capacity);
    idem_value method = idem_find_special(vm, args[0], NAME(__sizeof__));
    return method ? idem_call_special(vm, method, args[0], NULL, 0)
                  : idem_int_from_u64(vm, idem_object_size(args[0]));
}

static NATIVE(sys_exception)
{
    idem_value exception = idem_vm_handled_exception(vm);
    return exception ? idem_retain(exception) : NONE;
}

/* MicroPython's print_exception(exception, file=sys.stdout). */
static NATIVE(sys_print_exception)
{
    if (kind_of(args[0]) != KIND_EXCEPTION)
        return idem_raise_type_error(vm, "Exception expected for value, %T found", args[0]);
    if (args[1] && is_str(args[1]))
        return idem_raise_no_attribute(vm, args[1], NAME(write));
    idem_exception_print(vm, args[0], args[1] ? args[1] : NAME(stdout));
    return vm->exception ? NULL : NONE;
}

static NATIVE(sys_modules)
{
    return idem_retain(idem_imported_modules(vm));
}

static NATIVE(sys_exc_info)
{
    const idem_exception *exception = (const idem_exception *)idem_vm_handled_exception(vm);
    idem_value parts[] = { NONE, NONE, NONE };
    if (exception) {
        parts[0] = VALUE(idem_type_of(exception));
        parts[1] = VALUE(exception);
        parts[2] = exception->traceback ? exception->traceback : NONE;
    }
    return idem_tuple_new(vm, parts, COUNT_OF(parts));
}

static NATIVE(sys_getrecursionlimit)
{
    return idem_int_new(vm, vm->recursion_limit);
}

static NATIVE(sys_setrecursionlimit)
{
    int32_t limit, depth = vm->recursion_limit - vm->calls_left;
    if (!idem_to_int32(vm, args[0], &limit))
        return NULL;
    if (limit < 1)
        return idem_raise_value_error(vm, "recursion limit must be greater or equal than 1");
    if (limit <= depth)
        return idem_raise(
            vm, &idem_recursion_error,
            IDEM_FULL ? "cannot set the recursion limit to %d at the recursion depth %d: the limit is too low"
                      : "the limit is too low",
            (int)limit, (int)depth);
    vm->recursion_limit = limit;
    vm->calls_left = limit - depth;
    return NONE;
}

/* The first entries of sys.path, of which sys.argv has one; the variant says how many. */
static NATIVE(sys_initial_list)
{
    static const idem_value entries[] = { EMPTY_STR, NAME(lib) };
    return idem_list_new(vm, entries, (size_t)variant);
}

static NATIVE(sys_version)
{
    return idem_str_from_text(vm, "3.14.0 (Idem " IDEM_VERSION ")");
}

static const idem_tuple python_version = {
    STATIC_HEAD(KIND_TUPLE), 5, { SMALL_INT(3), SMALL_INT(14), SMALL_INT(0), NAME(final), SMALL_INT(0) }
};
#endif

#if IDEM_FULL
static const idem_value version_fields[] = { NAME(major), NAME(minor), NAME(micro), NAME(releaselevel),
                                             NAME(serial) };

static NATIVE(version_info_repr)
{
    const idem_value *parts = python_version.items;
    return idem_str_format(vm, "sys.version_info(major=%R, minor=%R, micro=%R, releaselevel=%R, serial=%R)",
                           parts[0], parts[1], parts[2], parts[3], parts[4]);
}

/* The only instance of a subclass of tuple, so its fields can be attributes of the class. */
static NATIVE(sys_version_info)
{
    static const idem_member repr = METHOD(&idem_tuple_type, __repr__, version_info_repr, 0, 0);
    static const idem_tuple bases = { STATIC_HEAD(KIND_TUPLE), 1, { VALUE(&idem_tuple_type) } };
    idem_value dict = idem_dict_new(vm, 0);
    bool filled = dict && idem_dict_set(vm, dict, NAME(__module__), NAME(sys)) &&
                  idem_dict_set(vm, dict, NAME(__repr__), VALUE(&repr));
    for (size_t i = 0; filled && i < COUNT_OF(version_fields); i++)
        filled = idem_dict_set(vm, dict, version_fields[i], python_version.items[i]);
    idem_value parts[] = { NAME(version_info), VALUE(&bases), dict };
    idem_value type = filled ? idem_obj_call(vm, VALUE(&idem_type_type), parts, COUNT_OF(parts), NULL) : NULL;
    idem_value info = type ? idem_obj_call1(vm, type, VALUE(&python_version)) : NULL;
    idem_release(vm, type);
    idem_release(vm, dict);
    return info;
}

static NATIVE(sys_float_info)
{
    return idem_library_call(vm, LIBRARY_sys_parts, NAME(float_info), NULL, 0, NULL);
}

static NATIVE(sys_get_digit_limit)
{
    return idem_int_new(vm, vm->session.int_max_str_digits);
}

static NATIVE(sys_set_digit_limit)
{
    int32_t limit;
    if (!idem_to_int32(vm, args[0], &limit))
        return NULL;
    if (limit && limit < 640)
        return idem_raise_value_error(vm, "maxdigits must be >= 640 or 0 for unlimited");
    vm->session.int_max_str_digits = limit;
    return NONE;
}

static const idem_int hexadecimal_version = { STATIC_HEAD(KIND_INT), 0x030E00F0 };
static const idem_int largest_code_point = { STATIC_HEAD(KIND_INT), 0x10FFFF };
#endif

#if !IDEM_TINY
static const idem_tuple idem_version = { STATIC_HEAD(KIND_TUPLE),
                                         3,
                                         { SMALL_INT(IDEM_VERSION_MAJOR), SMALL_INT(IDEM_VERSION_MINOR),
                                           SMALL_INT(IDEM_VERSION_PATCH) } };

static void implementation_repr(idem_writer *out, idem_value self UNUSED)
{
    idem_write_format(out, "namespace(name='idem', version=%R)", VALUE(&idem_version));
}

static const idem_slots implementation_slots = { .repr = implementation_repr };

static const idem_member implementation_members[] = {
    CONSTANT(name, NAME(idem)),
    CONSTANT(version, &idem_version),
    END_OF_MEMBERS,
};

static const idem_type implementation_type = {
    STATIC_TYPE(implementation, KIND_OTHER, idem_typed, 0),
    .slots = &implementation_slots,
    .members = implementation_members,
};

static const idem_typed implementation = { STATIC_HEAD(KIND_OTHER), &implementation_type };

/* No length is larger, even on a 64-bit host. */
static const idem_int largest_size = { STATIC_HEAD(KIND_INT), INT32_MAX };
#endif

static const idem_member sys_members[] = {
    CONSTANT(stdout, &idem_standard_streams[IDEM_STDOUT]),
    CONSTANT(stderr, &idem_standard_streams[IDEM_STDERR]),
    FUNCTION(exit, idem_builtin_exit, 0, 1),
    FUNCTION(_is_immortal, sys_is_immortal, 1, 1),
#if !IDEM_TINY
    CONSTANT(stdin, &idem_standard_streams[0]),
    CONSTANT(byteorder, NAME(little)),
    CONSTANT(implementation, &implementation),
    CONSTANT(maxsize, &largest_size),
    CONSTANT(platform, NAME(idem)),
    PROPERTY(NULL, modules, sys_modules, 0),
    FUNCTION(exception, sys_exception, 0, 0),
    FUNCTION(print_exception, sys_print_exception, 1, 2),
    FUNCTION(getrefcount, sys_getrefcount, 1, 1),
    FUNCTION(getsizeof, idem_sys_getsizeof, 1, 2, .keywords = "object default"),
    FUNCTION(getunicodeinternedsize, sys_interned_size, 0, 0),
    FUNCTION(intern, sys_intern, 1, 1),
    FUNCTION(_is_interned, sys_is_interned, 1, 1),
    PROPERTY(NULL, argv, sys_initial_list, 1),
    PROPERTY(NULL, path, sys_initial_list, 2),
    PROPERTY(NULL, version, sys_version, 0),
    FUNCTION(exc_info, sys_exc_info, 0, 0),
    FUNCTION(getrecursionlimit, sys_getrecursionlimit, 0, 0),
    FUNCTION(setrecursionlimit, sys_setrecursionlimit, 1, 1),
#endif
#if IDEM_FULL
    PROPERTY(NULL, version_info, sys_version_info, 0),
    PROPERTY(NULL, float_info, sys_float_info, 0),
    FUNCTION(get_int_max_str_digits, sys_get_digit_limit, 0, 0),
    FUNCTION(set_int_max_str_digits, sys_set_digit_limit, 1, 1, .keywords = "maxdigits"),
    CONSTANT(hexversion, &hexadecimal_version),
    CONSTANT(maxunicode, &largest_code_point),
    CONSTANT(__stdin__, &idem_standard_streams[0]),
    CONSTANT(__stdout__, &idem_standard_streams[IDEM_STDOUT]),
    CONSTANT(__stderr__, &idem_standard_streams[IDEM_STDERR]),
#elif !IDEM_TINY
    CONSTANT(version_info, &python_version),
#endif
    END_OF_MEMBERS,
};

const idem_module idem_sys_module = STATIC_MODULE(sys, sys_members);
