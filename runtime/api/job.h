/* A job is one call of the public API that may run Python code. This is where such a call is checked, moved
 * to the instance's own stack, paused and resumed. */
#ifndef IDEM_API_JOB_H
#define IDEM_API_JOB_H

#include "core/state.h"

typedef struct idem_job idem_job;

/* Returns the result, or NULL with no exception set for IDEM_DONE. */
typedef idem_value (*idem_step)(idem_vm *vm, const idem_job *job);

/* The caller's arrays and names may be gone after a pause, so a step is given copies that the job owns. */
struct idem_job {
    idem_step step;
    idem_value target; /* or NULL */
    const char *name;  /* or NULL; a step finds it as a str in `key` */
    idem_value key;
    const idem_value *args;
    size_t count;
    const char *source, *filename; /* these are not copied */
    size_t size;
    int variant;
};

/* Refuses a NULL instance, step or argument, and a paused instance. */
idem_status idem_perform(idem_vm *vm, const idem_job *job, idem_value *result);

/* What a call that runs no Python code may start with: IDEM_OK, or the reason to refuse it. */
idem_status idem_check_call(const idem_vm *vm, bool arguments_valid);

/* For such a call: makes the pending exception the last error, and returns `status`. */
idem_status idem_record_error(idem_vm *vm, idem_status status);

/* Whether the array has `count` values, none of them NULL or of another instance. */
bool idem_are_values(const idem_vm *vm, const idem_value *values, size_t count);
/* Returns a new value, having recorded the error if that is NULL. */
idem_value idem_made(idem_vm *vm, idem_value value);
/* Records a TypeError, and returns IDEM_WRONG_TYPE. */
idem_status idem_refuse_type(idem_vm *vm, idem_value value, const char *wanted);

/* Takes an exception, or NULL. */
void idem_set_last_error(idem_vm *vm, idem_value exception);

/* A step puts these directly around its entry into the dispatch loop, and then returns whatever that gave. */
void idem_allow_pause(idem_vm *vm);
void idem_forbid_pause(idem_vm *vm);

#endif
