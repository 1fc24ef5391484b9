/* idem-freeze: compiles a folder of Python into C that defines const objects. See docs/freezing.md.
 *
 * It is a short-lived desktop program: it frees nothing, and any failure ends it with a message. */
#ifndef FIRMWARE_FREEZER_H
#define FIRMWARE_FREEZER_H

#include <stdio.h>

#include "compiler/unit.h"
#include "object/functions/code.h"

typedef enum { PROFILE_FULL, PROFILE_SMALL, PROFILE_TINY } target_profile;

typedef struct {
    idem_vm *vm;
    target_profile profile;
    /* Set for the runtime's own library: its names join the built-in ones, and what only a debugger would
     * miss is left out. */
    bool is_library;
    char **arguments;
    const char *folder;
    FILE *out;
    idem_unit pool;     /* merges the constants of all the modules */
    idem_table objects; /* those that have been written; the one numbered n is object_n */
    idem_table names;   /* the interned strings that have been written */
    idem_table modules; /* their code */
} freezer;

_Noreturn void fail(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Prints the pending exception and fails, unless `succeeded`. */
void require(const freezer *job, bool succeeded);

/* Fails, naming the file and line, if the code needs what the target's profile lacks. */
void check_portability(const freezer *job, const idem_code *code);

void write_prelude(const freezer *job);
void write_module(freezer *job, idem_value code);
/* Ends the output with the idem_frozen that lists the modules and names. */
void write_image(freezer *job, const char *symbol);

#endif
