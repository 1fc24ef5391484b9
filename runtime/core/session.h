/* The part of an instance's state that faces the embedder: configuration, modules, requests and events. */
#ifndef IDEM_CORE_SESSION_H
#define IDEM_CORE_SESSION_H

#include "core/names.h"
#include "idem.h"

/* Keeps a function's frame out of those of its callers, where the C stack may be as small as 3 KB. */
#if IDEM_FULL
#define OWN_FRAME
#else
#define OWN_FRAME NOINLINE
#endif

typedef struct {
    int32_t data;
    uint16_t event;
    bool filled; /* set last by the poster */
} idem_event;

/* A ring. Posters claim a slot by advancing `posted`; only the instance advances `taken`. Both wrap. */
typedef struct {
    volatile idem_event *slots;
    uint32_t mask;
    volatile uint32_t posted, taken, lost;
    uint32_t lost_reported;
    bool handling;
    bool held; /* a script has asked that no handler start */
    /* Runs the handlers of waiting events. Set with the first handler, so that a firmware with none links
     * none of that code; until then events just wait. */
    bool (*run)(idem_vm *vm);
} idem_event_queue;

typedef enum {
    PAUSE_NEVER,
    PAUSE_IN_LOOP, /* only the API lies under the outermost dispatch loop */
    PAUSE_ANYWHERE /* the instance is on a stack of its own */
} idem_pause_rule;

enum { SESSION_REFERENCES = 8 };

typedef struct {
    /* Interrupt handlers only ever set these, one byte each, so no lock is needed. */
    volatile bool interrupt_requested;
    volatile bool abort_requested;
    volatile bool pause_requested;
    bool paused;
    bool loop_waiting; /* the outermost dispatch loop has returned in order to pause */
    uint8_t pause_rule;
    uint8_t outcome;      /* the idem_status that the instance's own stack hands back */
    uint16_t entry_depth; /* how many calls of the public API are on the C stack */
    int32_t granted;      /* what the budget was last refilled to */
    int32_t slice;        /* the units between two pauses, or 0 */
    int32_t slice_left;
    int32_t int_max_str_digits; /* 0 for no limit */

    /* Owned, and NULL until first needed. Tearing down releases them in this order. */
    union {
        struct {
            idem_value result; /* on its way out of a call */
            idem_value last_error;
            idem_value error_message; /* its str(), once asked for */
            idem_value handlers;      /* a dict from an event to its handler and argument */
            idem_value main;          /* the module __main__ */
            idem_value modules;       /* sys.modules */
            idem_value directory;     /* the current one, or NULL for the first */
            idem_value overlays;      /* a dict from a built-in module's name to what was assigned to it */
        };
        idem_value references[SESSION_REFERENCES];
    };

    const struct idem_job *job; /* on its way to the instance's own stack */
    idem_value dropped;         /* what C let go of during a pause; see idem_release_later */
    /* Set with the first of those, so that a firmware that drops nothing links none of that code. */
    void (*release_dropped)(idem_vm *vm);
    /* More built-in modules, such as `machine`, ending with NULL. */
    const idem_value *firmware_modules;
    const idem_entry *native_modules;
    /* Set by idem_set_modules, so that a firmware that offers none links none of that code, or by a firmware
     * for its aliases. Returns NULL with no exception set if there is no such module. */
    idem_value (*load_native)(idem_vm *vm, idem_value name);
#if !IDEM_FULL && !IDEM_TINY
    /* Stands in for idem_compile, unless NULL, so that a firmware can find it more of the C stack. */
    idem_value (*compile)(idem_vm *vm, const char *source, size_t size, idem_value filename, int mode);
#endif
    idem_event_queue events;
    idem_config config;
} idem_session;

/* Whatever enters the runtime and can run Python code lies between these two. Leaving turns a pending
 * exception into the last error and a status. */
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

/* idem_set_handler for built-in code. */
bool idem_events_set_handler(idem_vm *vm, uint16_t event, idem_value handler, idem_value argument);

/* Reads the embedder's clock, in microseconds. */
bool idem_clock(idem_vm *vm, uint64_t *now);
/* Sleeps, running events and acting on requests meanwhile. It ends early once `wake`, unless
 * NULL, is true. */
bool idem_sleep(idem_vm *vm, uint64_t microseconds, idem_value wake);

typedef struct {
    size_t bytes;    /* of heap */
    size_t interned; /* entries of the intern table */
} idem_leaks;

/* idem_close for an instance that is neither running nor paused, which also measures what is left. Both
 * figures are 0 unless a reference was leaked. */
idem_leaks idem_session_tear_down(idem_vm *vm);

#endif
