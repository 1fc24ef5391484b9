/* Moves of blocks so large that an abort could not wait for the C library, which may go byte by byte. */
#ifndef IDEM_MEMORY_MOVE_H
#define IDEM_MEMORY_MOVE_H

#include "core/state.h"

/* memmove, or zeros if `source` is NULL. Only an abort stops it, and then it raises nothing; see
 * idem_carry_on. */
bool idem_try_move(idem_vm *vm, void *target, const void *source, size_t size);
/* The same, but raises. */
bool idem_move(idem_vm *vm, void *target, const void *source, size_t size);

/* memmove for aligned 32-bit words, such as references, of which none may be lost. It cannot be stopped, and
 * takes less than one instruction a word on Thumb-2. `size` is in bytes. */
void idem_move_words(void *target, const void *source, size_t size);

#endif
