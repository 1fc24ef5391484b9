/* What the fuzz targets share. Each input gets an instance of its own, which has no `machine` and cannot
 * reach this computer's files. A finding is a sanitizer's report or a failed REQUIRE. */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include "idem.h"

#define REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(#condition))
_Noreturn void fuzz_fail(const char *condition);

/* instance.c */

/* Adds the stack's size and the frozen checks to the configuration. One instance is open at a time. */
idem_vm *instance_open(idem_config config);
/* The same, and any call that exceeds a budget of work is aborted at a repeatable point. */
idem_vm *instance_open_with_budget(const idem_file_system *files);
/* Checks the heap, closes the instance, and checks that nothing is left. */
void instance_close(idem_vm *vm);
void instance_check_closed(idem_vm *vm);
/* Drops output, but reads every byte, so that ASan sees a bad piece. */
void instance_read_output(void *context, idem_stream stream, const char *data, size_t size);
/* Calls check(data) of a module in checks/, which may raise nothing but MemoryError and RecursionError. */
void instance_check(const char *module, const idem_file_system *files, const uint8_t *data, size_t size);

/* Times one input by the CPU's clock. A slow one is aborted, and one that then goes on is a finding. */
void watchdog_start(void);
void watchdog_stop(void);
bool watchdog_has_aborted(void);

/* repl.c and store.c */
void fuzz_repl(const uint8_t *data, size_t size);
void fuzz_store(const uint8_t *data, size_t size);
/* checks/check_calls.py, with a sound file store. */
void fuzz_calls(const uint8_t *data, size_t size);

#endif
