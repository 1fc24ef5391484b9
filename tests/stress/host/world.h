/* What a script under test sees of the world. All of it is in memory, so that a checkpoint can hold it. */
#ifndef TESTS_STRESS_WORLD_H
#define TESTS_STRESS_WORLD_H

#include "core/state.h"

/* Fills the file store with the folders that lie beside the script, and returns the callbacks. */
idem_config world_open(const char *script);
void world_include_in_checkpoint(void);

/* Whether the script has printed exactly this; what it has printed; and how much, on both streams. */
bool world_has_printed(const char *expected, size_t size);
const char *world_output(idem_stream stream);
size_t world_output_size(void);

#endif
