/* The part of an instance's state that faces the embedder: configuration, modules and requests. */
#ifndef IDEM_CORE_SESSION_H
#define IDEM_CORE_SESSION_H

#include "core/names.h"
#include "idem.h"

typedef struct {
    /* Interrupt handlers only ever set these, one byte each, so no lock is needed. */
    volatile bool interrupt_requested;
    volatile bool abort_requested;
    uint8_t entry_depth; /* how many calls of the public API are on the C stack */
    int exit_code;
    int32_t int_max_str_digits; /* 0 for no limit */

    /* Owned, and NULL until first needed. */
    idem_value modules;    /* sys.modules */
    idem_value overlays;   /* a dict from a built-in module to the dict of what was assigned to it */
    idem_value main;       /* the module __main__ */
    idem_value last_error; /* what ended the last call */

    idem_config config;
} idem_session;

/* The index-th table of frozen names that this instance has besides the built-in one; NULL past the last. */
const idem_name_table *idem_frozen_names(idem_vm *vm, size_t index);

/* Every public call that can run Python code lies between these two. Leaving turns a pending exception into
 * the last error and a status. */
void idem_session_enter(idem_vm *vm);
idem_status idem_session_leave(idem_vm *vm);

/* The two steps of idem_run, for a caller that frees the source between them; use them between entering and
 * leaving. The first may use the heap's reserve. The second takes a code object, or NULL, and runs it in
 * __main__. */
idem_value idem_session_compile(idem_vm *vm, const char *source, size_t size, const char *filename,
                                idem_mode mode);
void idem_session_run_code(idem_vm *vm, idem_value code);

/* The variables of __main__, a borrowed dict. */
idem_value idem_session_globals(idem_vm *vm);

/* Sets sys.argv, and puts `directory` in place of the "" that starts sys.path, unless it is NULL. */
idem_status idem_session_set_arguments(idem_vm *vm, const char *const *arguments, size_t count,
                                       const char *directory);

typedef struct {
    size_t bytes;    /* of heap */
    size_t interned; /* entries of the intern table */
} idem_leaks;

/* idem_close for an instance that is not running, which also measures what is left. Both figures are 0
 * unless a reference was leaked. */
idem_leaks idem_session_tear_down(idem_vm *vm);

#endif
