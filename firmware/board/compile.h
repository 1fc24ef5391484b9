/* Compiling within a C stack of a few KB. */
#ifndef FIRMWARE_BOARD_COMPILE_H
#define FIRMWARE_BOARD_COMPILE_H

#include "core/state.h"

/* For the session's `compile`. Only in the small profile. */
idem_value compile_with_retry(idem_vm *vm, const char *source, size_t size, idem_value filename, int mode);

#endif
