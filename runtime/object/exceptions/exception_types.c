/* The hierarchy of built-in exceptions, listed once, and the errno values that choose an OSError subclass. */
#include "object/exceptions/exception_internal.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/str.h"
#include "object/text/writer.h"

/* `symbol` is pasted by the caller, because `errno` may be a macro. */
#define FIELD_ROW(type, symbol, field) \
    PROPERTY_ROW(PROPERTY_WRITABLE, type, symbol, idem_exception_field_property, field)
#define EXCEPTION_FIELD(type, name, field) FIELD_ROW(&type, idem_name_##name, field)

static const idem_member stop_iteration_members[] = {
    EXCEPTION_FIELD(idem_stop_iteration, value, FIELD_STOP_VALUE),
    END_OF_MEMBERS,
};

static const idem_member system_exit_members[] = {
    EXCEPTION_FIELD(idem_system_exit, code, FIELD_EXIT_CODE),
    END_OF_MEMBERS,
};

static const idem_member os_error_members[] = {
    EXCEPTION_FIELD(idem_os_error, errno, FIELD_OS_NUMBER),
#if !IDEM_TINY
    EXCEPTION_FIELD(idem_os_error, strerror, FIELD_OS_TEXT),
    EXCEPTION_FIELD(idem_os_error, filename, FIELD_OS_FILENAME),
#endif
#if IDEM_FULL
    EXCEPTION_FIELD(idem_os_error, filename2, FIELD_OS_SECOND_FILENAME),
#endif
    END_OF_MEMBERS,
};

#if IDEM_TINY
#define UNLESS_TINY(members) NULL
#else
#define UNLESS_TINY(members) members

static const idem_member syntax_error_members[] = {
    EXCEPTION_FIELD(idem_syntax_error, msg, FIELD_SYNTAX_MESSAGE),
    EXCEPTION_FIELD(idem_syntax_error, filename, FIELD_SYNTAX_FILENAME),
    EXCEPTION_FIELD(idem_syntax_error, lineno, FIELD_SYNTAX_LINE),
    EXCEPTION_FIELD(idem_syntax_error, offset, FIELD_SYNTAX_OFFSET),
    EXCEPTION_FIELD(idem_syntax_error, text, FIELD_SYNTAX_TEXT),
#if IDEM_FULL
    EXCEPTION_FIELD(idem_syntax_error, end_lineno, FIELD_SYNTAX_END_LINE),
    EXCEPTION_FIELD(idem_syntax_error, end_offset, FIELD_SYNTAX_END_OFFSET),
#endif
    END_OF_MEMBERS,
};
#endif

#if IDEM_FULL
#define ONLY_IN_FULL(members) members

static const idem_member import_error_members[] = {
    EXCEPTION_FIELD(idem_import_error, name, FIELD_NAME),
    EXCEPTION_FIELD(idem_import_error, path, FIELD_PLACE),
    EXCEPTION_FIELD(idem_import_error, msg, FIELD_IMPORT_MESSAGE),
    END_OF_MEMBERS,
};

static const idem_member name_error_members[] = {
    EXCEPTION_FIELD(idem_undefined_name_error, name, FIELD_NAME),
    END_OF_MEMBERS,
};

static const idem_member attribute_error_members[] = {
    EXCEPTION_FIELD(idem_attribute_error, name, FIELD_NAME),
    EXCEPTION_FIELD(idem_attribute_error, obj, FIELD_PLACE),
    END_OF_MEMBERS,
};

/* Shared by the three subclasses of UnicodeError. */
static const idem_member unicode_members[] = {
    EXCEPTION_FIELD(idem_unicode_error, encoding, FIELD_UNICODE_ENCODING),
    EXCEPTION_FIELD(idem_unicode_error, object, FIELD_UNICODE_OBJECT),
    EXCEPTION_FIELD(idem_unicode_error, start, FIELD_UNICODE_START),
    EXCEPTION_FIELD(idem_unicode_error, end, FIELD_UNICODE_END),
    EXCEPTION_FIELD(idem_unicode_error, reason, FIELD_UNICODE_REASON),
    END_OF_MEMBERS,
};
#else
#define ONLY_IN_FULL(members) NULL
#endif

/* Each row is the C name after "idem_", the Python name, the base and the members. A base comes first. */
#define CORE_EXCEPTIONS(X) \
    X(base_exception, BaseException, NULL, idem_base_exception_members) \
    X(exception_type, Exception, &idem_base_exception, NULL) \
    X(generator_exit, GeneratorExit, &idem_base_exception, NULL) \
    X(keyboard_interrupt, KeyboardInterrupt, &idem_base_exception, NULL) \
    X(system_exit, SystemExit, &idem_base_exception, system_exit_members) \
    X(arithmetic_error, ArithmeticError, &idem_exception_type, NULL) \
    X(overflow_error, OverflowError, &idem_arithmetic_error, NULL) \
    X(zero_division_error, ZeroDivisionError, &idem_arithmetic_error, NULL) \
    X(assertion_error, AssertionError, &idem_exception_type, NULL) \
    X(attribute_error, AttributeError, &idem_exception_type, ONLY_IN_FULL(attribute_error_members)) \
    X(buffer_error, BufferError, &idem_exception_type, NULL) \
    X(import_error, ImportError, &idem_exception_type, ONLY_IN_FULL(import_error_members)) \
    X(module_not_found_error, ModuleNotFoundError, &idem_import_error, NULL) \
    X(lookup_error, LookupError, &idem_exception_type, NULL) \
    X(index_error, IndexError, &idem_lookup_error, NULL) \
    X(key_error, KeyError, &idem_lookup_error, NULL) \
    X(memory_error, MemoryError, &idem_exception_type, NULL) \
    X(undefined_name_error, NameError, &idem_exception_type, ONLY_IN_FULL(name_error_members)) \
    X(unbound_local_error, UnboundLocalError, &idem_undefined_name_error, NULL) \
    X(os_error, OSError, &idem_exception_type, os_error_members) \
    X(runtime_error, RuntimeError, &idem_exception_type, NULL) \
    X(not_implemented_error, NotImplementedError, &idem_runtime_error, NULL) \
    X(recursion_error, RecursionError, &idem_runtime_error, NULL) \
    X(stop_iteration, StopIteration, &idem_exception_type, stop_iteration_members) \
    X(stop_async_iteration, StopAsyncIteration, &idem_exception_type, NULL) \
    X(type_error, TypeError, &idem_exception_type, NULL) \
    X(value_error, ValueError, &idem_exception_type, NULL) \
    X(unicode_error, UnicodeError, &idem_value_error, NULL) \
    X(unicode_decode_error, UnicodeDecodeError, &idem_unicode_error, ONLY_IN_FULL(unicode_members)) \
    X(unicode_encode_error, UnicodeEncodeError, &idem_unicode_error, ONLY_IN_FULL(unicode_members))

#if IDEM_TINY
#define EVERYDAY_EXCEPTIONS(X)
#else
#define EVERYDAY_EXCEPTIONS(X) \
    X(syntax_error, SyntaxError, &idem_exception_type, syntax_error_members) \
    X(eof_error, EOFError, &idem_exception_type, NULL) \
    X(indentation_error, IndentationError, &idem_syntax_error, NULL) \
    X(tab_error, TabError, &idem_indentation_error, NULL) \
    X(file_exists_error, FileExistsError, &idem_os_error, NULL) \
    X(file_not_found_error, FileNotFoundError, &idem_os_error, NULL) \
    X(timeout_error, TimeoutError, &idem_os_error, NULL)
#endif

#if IDEM_FULL
#define RARE_EXCEPTIONS(X) \
    X(base_exception_group, BaseExceptionGroup, &idem_base_exception, idem_exception_group_members) \
    X(exception_group, ExceptionGroup, &idem_base_exception_group, NULL) \
    X(reference_error, ReferenceError, &idem_exception_type, NULL) \
    X(system_error, SystemError, &idem_exception_type, NULL) \
    X(floating_point_error, FloatingPointError, &idem_arithmetic_error, NULL) \
    X(finalization_error, PythonFinalizationError, &idem_runtime_error, NULL) \
    X(unicode_translate_error, UnicodeTranslateError, &idem_unicode_error, unicode_members) \
    X(is_a_directory_error, IsADirectoryError, &idem_os_error, NULL) \
    X(not_a_directory_error, NotADirectoryError, &idem_os_error, NULL) \
    X(permission_error, PermissionError, &idem_os_error, NULL) \
    X(blocking_io_error, BlockingIOError, &idem_os_error, NULL) \
    X(child_process_error, ChildProcessError, &idem_os_error, NULL) \
    X(connection_error, ConnectionError, &idem_os_error, NULL) \
    X(broken_pipe_error, BrokenPipeError, &idem_connection_error, NULL) \
    X(connection_aborted_error, ConnectionAbortedError, &idem_connection_error, NULL) \
    X(connection_refused_error, ConnectionRefusedError, &idem_connection_error, NULL) \
    X(connection_reset_error, ConnectionResetError, &idem_connection_error, NULL) \
    X(interrupted_error, InterruptedError, &idem_os_error, NULL) \
    X(process_lookup_error, ProcessLookupError, &idem_os_error, NULL) \
    X(warning, Warning, &idem_exception_type, NULL) \
    X(bytes_warning, BytesWarning, &idem_warning, NULL) \
    X(deprecation_warning, DeprecationWarning, &idem_warning, NULL) \
    X(encoding_warning, EncodingWarning, &idem_warning, NULL) \
    X(future_warning, FutureWarning, &idem_warning, NULL) \
    X(import_warning, ImportWarning, &idem_warning, NULL) \
    X(pending_deprecation_warning, PendingDeprecationWarning, &idem_warning, NULL) \
    X(resource_warning, ResourceWarning, &idem_warning, NULL) \
    X(runtime_warning, RuntimeWarning, &idem_warning, NULL) \
    X(syntax_warning, SyntaxWarning, &idem_warning, NULL) \
    X(unicode_warning, UnicodeWarning, &idem_warning, NULL) \
    X(user_warning, UserWarning, &idem_warning, NULL)
#else
#define RARE_EXCEPTIONS(X)
#endif

#define ALL_EXCEPTIONS(X) CORE_EXCEPTIONS(X) EVERYDAY_EXCEPTIONS(X) RARE_EXCEPTIONS(X)

#define DEFINE_TYPE(c_name, python_name, base_type, member_table) \
    const idem_type idem_##c_name = { STATIC_EXCEPTION(python_name, base_type), .members = (member_table) };
ALL_EXCEPTIONS(DEFINE_TYPE)

#define LIST_TYPE(c_name, python_name, base_type, member_table) &idem_##c_name,
const idem_type *const idem_exception_types[] = { ALL_EXCEPTIONS(LIST_TYPE) NULL };

typedef struct {
    uint8_t number;
    const idem_type *type; /* NULL for OSError itself */
    idem_format text;
} os_error;

static const os_error os_errors[] = {
    { 5, NULL, FORMAT("Input/output error") },
    { 19, NULL, FORMAT("No such device") },
    { 22, NULL, FORMAT("Invalid argument") },
    { 110, UNLESS_TINY(&idem_timeout_error), FORMAT("Connection timed out") },
#if !IDEM_TINY
    { 2, &idem_file_not_found_error, FORMAT("No such file or directory") },
    { 9, NULL, FORMAT("Bad file descriptor") },
    { 17, &idem_file_exists_error, FORMAT("File exists") },
    { 20, ONLY_IN_FULL(&idem_not_a_directory_error), FORMAT("Not a directory") },
    { 21, ONLY_IN_FULL(&idem_is_a_directory_error), FORMAT("Is a directory") },
    { 28, NULL, FORMAT("No space left on device") },
    { 39, NULL, FORMAT("Directory not empty") },
    { 16, NULL, FORMAT("Device or resource busy") },
    { 30, NULL, FORMAT("Read-only file system") },
    { 36, NULL, FORMAT("File name too long") },
#endif
#if IDEM_FULL
    { 1, &idem_permission_error, FORMAT("Operation not permitted") },
    { 27, NULL, FORMAT("File too large") },
    { 3, &idem_process_lookup_error, FORMAT("No such process") },
    { 4, &idem_interrupted_error, FORMAT("Interrupted system call") },
    { 10, &idem_child_process_error, FORMAT("No child processes") },
    { 11, &idem_blocking_io_error, FORMAT("Resource temporarily unavailable") },
    { 13, &idem_permission_error, FORMAT("Permission denied") },
    { 32, &idem_broken_pipe_error, FORMAT("Broken pipe") },
    { 103, &idem_connection_aborted_error, FORMAT("Software caused connection abort") },
    { 104, &idem_connection_reset_error, FORMAT("Connection reset by peer") },
    { 108, &idem_broken_pipe_error, FORMAT("Cannot send after transport endpoint shutdown") },
    { 111, &idem_connection_refused_error, FORMAT("Connection refused") },
    { 114, &idem_blocking_io_error, FORMAT("Operation already in progress") },
    { 115, &idem_blocking_io_error, FORMAT("Operation now in progress") },
#endif
};

static const os_error *find_os_error(int number)
{
    for (size_t i = 0; i < COUNT_OF(os_errors); i++) {
        if (os_errors[i].number == number)
            return &os_errors[i];
    }
    return NULL;
}

const idem_type *idem_os_error_type(idem_value number)
{
    const os_error *known = kind_of(number) == KIND_INT ? find_os_error(int_value(number)) : NULL;
    return known && known->type ? known->type : &idem_os_error;
}

idem_value idem_raise_os_error(idem_vm *vm, int number, idem_value filename)
{
    const os_error *known = find_os_error(number);
    idem_error_restore(vm, NULL);
    idem_value args[] = { idem_int_new(vm, number), NULL, filename };
    args[1] = args[0] ? idem_str_format(vm, known ? known->text : "Unknown error") : NULL;
    if (args[1])
        idem_raise_object(vm, idem_obj_call(vm, VALUE(&idem_os_error), args, filename ? 3 : 2, NULL));
    idem_release_all(vm, args, 2);
    return NULL;
}
