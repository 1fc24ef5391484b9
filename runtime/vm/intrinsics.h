/* Intrinsics: operations too rare to deserve an opcode. */
#ifndef IDEM_VM_INTRINSICS_H
#define IDEM_VM_INTRINSICS_H

#include "core/state.h"

/* Each comment gives the arguments, and the result unless that is None. The numbers are the same in every
 * profile, since a full build compiles the frozen code of the others. */
typedef enum {
    INTRINSIC_IMPORT,           /* name, or name, names and level: the module, as __import__ gives it */
    INTRINSIC_IMPORT_AS,        /* dotted name: the last module in it */
    INTRINSIC_IMPORT_FROM,      /* module, name: the value */
    INTRINSIC_IMPORT_STAR,      /* module */
    INTRINSIC_CLASS_BUILDER,    /* nothing: __build_class__ */
    INTRINSIC_ASSERTION_ERROR,  /* a message or nothing: the exception */
    INTRINSIC_DISPLAY,          /* value */
    INTRINSIC_EXTEND,           /* list, set or dict, and what a star spreads into it: the first */
    INTRINSIC_TO_TUPLE,         /* list: a tuple */
    INTRINSIC_SPREAD_ARGUMENTS, /* iterable, callable: a tuple */
    INTRINSIC_MERGE_KEYWORDS,   /* dict, mapping, callable: the dict */
    INTRINSIC_DELEGATE,         /* value: the iterator for `yield from` */
    INTRINSIC_SET_DEFAULTS,     /* value, function: the function; likewise the other SET_ ones */
    INTRINSIC_SET_KEYWORD_DEFAULTS,

    /* The rest need the full profile. */
    INTRINSIC_SET_ANNOTATE,
    INTRINSIC_SET_TYPE_PARAMETERS,
    INTRINSIC_AWAITABLE,            /* value: the iterator for `await` */
    INTRINSIC_ASYNC_ITERATOR,       /* value: what __aiter__ gives */
    INTRINSIC_ASYNC_NEXT,           /* asynchronous iterator: the iterator that awaits its next item */
    INTRINSIC_STOP_ASYNC_ITERATION, /* nothing: that class */
    INTRINSIC_WRAP_ASYNC_YIELD,     /* value: what an async generator yields for it */
    INTRINSIC_SPLIT_GROUP,          /* exception or None, classes: (matching part, rest) */
    INTRINSIC_MERGE_GROUPS,         /* original exception, list of raised ones: what to raise, or None */
    INTRINSIC_INTERPOLATION,        /* value, its text, conversion, perhaps a spec: an Interpolation */
    INTRINSIC_TEMPLATE,             /* list of strs and Interpolations: a Template */
    INTRINSIC_BEGIN_ANNOTATIONS,    /* format: an empty dict */
    INTRINSIC_STORE_ANNOTATION,     /* name, text */
    INTRINSIC_NOTE_ANNOTATION,      /* number */
    INTRINSIC_ANNOTATION_WAS_NOTED, /* number, and the namespace unless it is the globals: a bool */
    INTRINSIC_TYPE_PARAMETER,       /* name, idem_type_parameter_kind, bound, default: the parameter */
    INTRINSIC_TYPE_ALIAS,           /* perhaps a tuple of parameters, name, value: the alias */
    INTRINSIC_GENERIC_SUBSCRIPT,    /* nothing: the __class_getitem__ of a generic class */
    INTRINSIC_MATCH_SEQUENCE, /* subject, count, perhaps the star's place and whether it captures: parts */
    INTRINSIC_MATCH_MAPPING,  /* subject, keys...: parts */
    INTRINSIC_MATCH_MAPPING_AND_REST, /* the same; the last part is a dict of the other items */
    INTRINSIC_MATCH_CLASS,            /* subject, class, positional count, attribute names...: parts */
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
