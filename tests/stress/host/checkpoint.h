/* Goes back in time within one process, which is many times quicker than forking a sanitized one. A
 * checkpoint holds the C stack and the memory that was named, each with what the sanitizer knows of it. */
#ifndef TESTS_STRESS_CHECKPOINT_H
#define TESTS_STRESS_CHECKPOINT_H

#include <stdbool.h>
#include <stddef.h>

/* Saves memory for the next checkpoint. */
void checkpoint_include(void *start, size_t size);

/* Saves the stack below `stack_top` and returns true. Returns again, with false, at checkpoint_return. */
bool checkpoint_take(const void *stack_top);
_Noreturn void checkpoint_return(void);

#endif
