/* Injects faults into a running script. The linker sends the runtime's own calls here first; see
 * make/reliability.mk. At each chosen point a case starts: the script suffers the fault and runs on to be
 * judged, and then everything goes back to that point and goes on unharmed. */
#ifndef TESTS_STRESS_FAULTS_H
#define TESTS_STRESS_FAULTS_H

#include "core/state.h"

typedef enum {
    FAIL_ONCE,   /* one allocation fails */
    FAIL_ONWARD, /* an allocation fails, and all that follow it */
    OVERFLOW,    /* one check of the C stack fails */
    INTERRUPT,   /* Ctrl-C comes at one check of the budget */
    ABORT,       /* an abort does */
    /* These apply throughout a single run. */
    COLLECT,           /* after each chosen allocation, the next collects and sheds library code */
    PAUSE,             /* the script pauses at every check of the budget at which it can */
    PAUSE_ON_OWN_STACK /* the same, on a stack of its own */
} fault_kind;

typedef struct {
    fault_kind kind;
    /* A place is a Python instruction and the chain of C calls under it. Only this many of the first visits
     * to each are candidates, so that a long loop does not cost the square of its length. */
    uint32_t visits;
    uint32_t one_in, seed; /* which candidates are chosen */
} fault_plan;

typedef struct {
    uint32_t points, cases;
    bool is_in_case;
    bool was_raised; /* the fault became an exception that the script, or its user, could see */
    size_t printed;  /* how much the script had printed by then */
} fault_record;

extern fault_record faults;

/* A case ends with checkpoint_return, which restores the stack below stack_top. */
void faults_start(idem_vm *vm, const fault_plan *plan, const void *stack_top);
void faults_stop(void);

/* Notes whether this is the exception that the fault should cause. */
void faults_observe(idem_value exception);

/* Counts towards the end of a case that would wait for ever. */
void faults_note_waiting(void);

/* Prints where the case's fault was injected. */
void faults_describe(void);

#endif
