/* Exceptions: the built-in hierarchy, raising, and tracebacks. All exceptions share one layout. */
#ifndef IDEM_OBJECT_EXCEPTIONS_EXCEPTION_H
#define IDEM_OBJECT_EXCEPTIONS_EXCEPTION_H

#include "core/state.h"

typedef struct {
    idem_typed typed;
    idem_value dict; /* these may be NULL, except args */
    idem_value args;
    idem_value traceback;
    idem_value context;
    idem_value cause;
    idem_value
        fields; /* a private tuple of the idem_exception_field values that were set, NULL for the rest */
    bool suppress_context;
    bool needs_context; /* set by raising; the VM clears it as it fills in `context` */
} idem_exception;

/* Every exception type has these, so that a class can derive from any mixture of them. */
extern const idem_slots idem_exception_slots;
CONSTRUCTOR(idem_exception_construct);

/* The fields of a const exception type; .members may follow. */
#define STATIC_EXCEPTION(python_name, base_type) \
    STATIC_TYPE(python_name, KIND_EXCEPTION, idem_exception, 6), \
        .flags = TYPE_SUBCLASSABLE | TYPE_HAS_DICT, .base = (base_type), .slots = &idem_exception_slots, \
        .construct = idem_exception_construct

extern const idem_type idem_base_exception, idem_exception_type, idem_generator_exit, idem_keyboard_interrupt,
    idem_system_exit, idem_arithmetic_error, idem_overflow_error, idem_zero_division_error,
    idem_assertion_error, idem_attribute_error, idem_buffer_error, idem_eof_error, idem_import_error,
    idem_module_not_found_error, idem_lookup_error, idem_index_error, idem_key_error, idem_memory_error,
    idem_undefined_name_error, idem_unbound_local_error, idem_os_error, idem_runtime_error,
    idem_not_implemented_error, idem_recursion_error, idem_reference_error, idem_stop_iteration,
    idem_stop_async_iteration, idem_syntax_error, idem_indentation_error, idem_tab_error, idem_system_error,
    idem_type_error, idem_value_error, idem_unicode_error, idem_unicode_decode_error,
    idem_unicode_encode_error;

/* Only in the full profile. ExceptionGroup derives from Exception as well as from its `base`. */
extern const idem_type idem_base_exception_group, idem_exception_group, idem_unicode_translate_error;

/* The attributes that only some types have. Until one is set, a rule derives it from args, so raising stores
 * nothing for it. Each is a rule plus a position, which indexes both args and `fields`. */
enum {
    FIELD_POSITIONS = 8,
    RULE_NONE = 0 * FIELD_POSITIONS,
    RULE_ARGUMENT = 1 * FIELD_POSITIONS,
    RULE_SOLE_ARGUMENT = 2 * FIELD_POSITIONS,
    RULE_ALL_ARGUMENTS = 3 * FIELD_POSITIONS, /* the only one, or the tuple of several */
    RULE_OS_ARGUMENT = 4 * FIELD_POSITIONS,   /* if there are two to five */
    RULE_LOCATION = 5 * FIELD_POSITIONS,      /* from the second argument of a SyntaxError */
};

typedef enum {
    FIELD_STOP_VALUE = RULE_ARGUMENT,
    FIELD_EXIT_CODE = RULE_ALL_ARGUMENTS,
    FIELD_OS_NUMBER = RULE_OS_ARGUMENT,
    FIELD_OS_TEXT,
    FIELD_OS_FILENAME = RULE_NONE + 2,
    FIELD_OS_SECOND_FILENAME = RULE_NONE + 4,
    FIELD_IMPORT_MESSAGE = RULE_SOLE_ARGUMENT,
    FIELD_NAME = RULE_NONE + 5, /* of ImportError, NameError and AttributeError */
    FIELD_PLACE,                /* ImportError.path and AttributeError.obj */
    FIELD_SYNTAX_MESSAGE = RULE_ARGUMENT,
    FIELD_SYNTAX_FILENAME = RULE_LOCATION + 1,
    FIELD_SYNTAX_LINE,
    FIELD_SYNTAX_OFFSET,
    FIELD_SYNTAX_TEXT,
    FIELD_SYNTAX_END_LINE,
    FIELD_SYNTAX_END_OFFSET,
    FIELD_UNICODE_ENCODING = RULE_ARGUMENT,
    FIELD_UNICODE_OBJECT,
    FIELD_UNICODE_START,
    FIELD_UNICODE_END,
    FIELD_UNICODE_REASON,
    FIELD_GROUP_MESSAGE = RULE_NONE,
    FIELD_GROUP_EXCEPTIONS,
} idem_exception_field;

/* Borrowed; None if the exception has no such value. Never raises. */
idem_value idem_exception_get(idem_value exception, idem_exception_field field);
bool idem_exception_set(idem_vm *vm, idem_value exception, idem_exception_field field, idem_value value);
/* Sets a field of the pending exception, if it is of this type. Returns NULL. */
idem_value idem_error_set(idem_vm *vm, const idem_type *type, idem_exception_field field, idem_value value);

/* An exception with these arguments, made without running __new__ or __init__. */
idem_value idem_exception_new(idem_vm *vm, const idem_type *type, const idem_value *args, size_t count);

/* Every built-in exception type of this profile, for the builtins module; ends with NULL. */
extern const idem_type *const idem_exception_types[];

/* All of these return NULL, and replace a pending exception. The format is that of idem_write_format. */
idem_value idem_raise(idem_vm *vm, const idem_type *type, const char *format, ...);
idem_value idem_raise_type_error(idem_vm *vm, const char *format, ...);
idem_value idem_raise_value_error(idem_vm *vm, const char *format, ...);
#if IDEM_TINY
/* The tiny profile has no room for the many texts of these two, so their arguments are not evaluated. */
idem_value idem_raise_wrong_type(idem_vm *vm);
idem_value idem_raise_wrong_value(idem_vm *vm);
#define idem_raise_type_error(vm, ...) \
    ((void)sizeof(idem_raise_type_error(vm, __VA_ARGS__)), idem_raise_wrong_type(vm))
#define idem_raise_value_error(vm, ...) \
    ((void)sizeof(idem_raise_value_error(vm, __VA_ARGS__)), idem_raise_wrong_value(vm))
/* Nor for any text at all of these, whose type and line say nearly as much. */
#define IS_WORDLESS(type) \
    ((type) == &idem_overflow_error || (type) == &idem_index_error || (type) == &idem_runtime_error || \
     (type) == &idem_buffer_error)
#define idem_raise(vm, type, ...) \
    (__builtin_constant_p(IS_WORDLESS(type)) && IS_WORDLESS(type) ? idem_raise_with(vm, type, NULL) \
                                                                  : idem_raise(vm, type, __VA_ARGS__))
#endif
/* Raises type(argument), or type() if that is NULL. */
idem_value idem_raise_with(idem_vm *vm, const idem_type *type, idem_value argument);
/* The raise statement: takes an exception or an exception class; NULL leaves the pending one. */
idem_value idem_raise_object(idem_vm *vm, idem_value exception);
/* Raises the OSError subclass for an errno value, in Linux's numbering. filename may be NULL. */
idem_value idem_raise_os_error(idem_vm *vm, int number, idem_value filename);
/* For a feature that this profile lacks: NotImplementedError, naming it. */
idem_value idem_raise_unsupported(idem_vm *vm, const char *feature);
/* Never fails, and never calls itself through the allocator. */
idem_value idem_raise_memory_error(idem_vm *vm);

/* Whether the value is BaseException or a type derived from it. */
bool idem_is_exception_class(idem_value value);
/* Calls an exception class, or retains an exception; anything else is a TypeError. */
idem_value idem_exception_instantiate(idem_vm *vm, idem_value exception_or_class);

/* Whether an exception of this type is pending. While the instance aborts, none matches. */
bool idem_error_matches(idem_vm *vm, const idem_type *type);
/* The same, and clears it if so. */
bool idem_error_catch(idem_vm *vm, const idem_type *type);
/* Returns the pending exception, or NULL, and leaves none pending. */
idem_value idem_error_take(idem_vm *vm);
/* Takes an exception, or NULL, and makes it the pending one as it is. */
void idem_error_restore(idem_vm *vm, idem_value exception);

/* Sets __context__, without making a cycle. */
void idem_exception_set_context(idem_vm *vm, idem_value exception, idem_value context);
/* StopIteration.value, borrowed. */
idem_value idem_stop_iteration_value(idem_value exception);

/* Records that the pending exception passed through `code` at a bytecode offset. Out of memory, it records
 * nothing and keeps that exception. */
void idem_traceback_add(idem_vm *vm, idem_value code, size_t offset);
/* Writes what CPython prints for an uncaught exception, chain included, to `file`, which is as for
 * idem_stream_write, or to sys.stderr if that is NULL. Works with a full heap and leaves no exception
 * pending, except a KeyboardInterrupt that stopped it from writing to `file`. */
void idem_exception_print(idem_vm *vm, idem_value exception, idem_value file);
/* Prints and clears a pending exception that has nowhere to go: "Exception ignored <where> <repr>:". */
void idem_error_report_ignored(idem_vm *vm, const char *where, idem_value object);

/* The except* clause; only in the full profile. Splits an exception into (matching group, rest), None for an
 * empty part. Then builds what must be raised, or None, from the original and a list of what the clauses
 * raised and left over, in which None entries are ignored. */
idem_value idem_exception_group_match(idem_vm *vm, idem_value exception, idem_value classes);
idem_value idem_exception_group_merge(idem_vm *vm, idem_value original, idem_value raised);

#endif
