/* Intrinsics: operations too rare to deserve an opcode. */
#ifndef IDEM_VM_INTRINSICS_H
#define IDEM_VM_INTRINSICS_H

#include "core/state.h"

/* Each comment gives the arguments, and the result unless that is None. The numbers are the same in every
 * profile, since a full build compiles the frozen code of the others. */
#define IDEM_COMMON_INTRINSICS(X) \
    X(IMPORT)           /* name, or name, names and level: the module, as __import__ gives it */ \
    X(IMPORT_AS)        /* dotted name: the last module in it */ \
    X(IMPORT_FROM)      /* module, name: the value */ \
    X(IMPORT_STAR)      /* module */ \
    X(CLASS_BUILDER)    /* nothing: __build_class__ */ \
    X(ASSERTION_ERROR)  /* a message or nothing: the exception */ \
    X(DISPLAY)          /* value */ \
    X(EXTEND)           /* list, set or dict, and what a star spreads into it: the first */ \
    X(TO_TUPLE)         /* list: a tuple */ \
    X(SPREAD_ARGUMENTS) /* iterable, callable: a tuple */ \
    X(MERGE_KEYWORDS)   /* dict, mapping, callable: the dict */ \
    X(DELEGATE)         /* value: the iterator for `yield from` */ \
    X(SET_DEFAULTS)     /* value, function: the function; likewise the other SET_ ones */ \
    X(SET_KEYWORD_DEFAULTS)

#define IDEM_FULL_INTRINSICS(X) \
    X(SET_ANNOTATE) \
    X(SET_TYPE_PARAMETERS) \
    X(AWAITABLE)              /* value: the iterator for `await` */ \
    X(ASYNC_ITERATOR)         /* value: what __aiter__ gives */ \
    X(ASYNC_NEXT)             /* asynchronous iterator: the iterator that awaits its next item */ \
    X(STOP_ASYNC_ITERATION)   /* nothing: that class */ \
    X(WRAP_ASYNC_YIELD)       /* value: what an async generator yields for it */ \
    X(SPLIT_GROUP)            /* exception or None, classes: (matching part, rest) */ \
    X(MERGE_GROUPS)           /* original exception, list of raised ones: what to raise, or None */ \
    X(INTERPOLATION)          /* value, its text, conversion, perhaps a spec: an Interpolation */ \
    X(TEMPLATE)               /* list of strs and Interpolations: a Template */ \
    X(BEGIN_ANNOTATIONS)      /* format: an empty dict */ \
    X(STORE_ANNOTATION)       /* name, text */ \
    X(NOTE_ANNOTATION)        /* number */ \
    X(ANNOTATION_WAS_NOTED)   /* number, and the namespace unless it is the globals: a bool */ \
    X(TYPE_PARAMETER)         /* name, idem_type_parameter_kind, bound, default: the parameter */ \
    X(TYPE_ALIAS)             /* perhaps a tuple of parameters, name, value: the alias */ \
    X(GENERIC_SUBSCRIPT)      /* nothing: the __class_getitem__ of a generic class */ \
    X(MATCH_SEQUENCE)         /* subject, count, perhaps the star's place and whether it captures: parts */ \
    X(MATCH_MAPPING)          /* subject, keys...: parts */ \
    X(MATCH_MAPPING_AND_REST) /* the same; the last part is a dict of the other items */ \
    X(MATCH_CLASS)            /* subject, class, positional count, attribute names...: parts */

typedef enum {
#define X(name) INTRINSIC_##name,
    IDEM_COMMON_INTRINSICS(X) IDEM_FULL_INTRINSICS(X)
#undef X
} idem_intrinsic_id;

/* The first three are numbered by their stars. */
typedef enum {
    TYPE_PARAMETER_PLAIN,
    TYPE_PARAMETER_TUPLE,
    TYPE_PARAMETER_SPECIFICATION,
    TYPE_PARAMETER_CONSTRAINED,
} idem_type_parameter_kind;

/* Runs OP_INTRINSIC on borrowed arguments. vm->frame is the frame that asks. */
idem_value idem_intrinsic(idem_vm *vm, unsigned which, const idem_value *args, size_t count);

/* The MATCH_ ones. "Parts" are a tuple or list with a value for each subpattern, or None for no match. */
idem_value idem_match_intrinsic(idem_vm *vm, unsigned which, const idem_value *args, size_t count);

#endif
