/* Moves and comparisons of blocks so large that an abort could not wait for the C library, which may go byte
 * by byte. */
#ifndef IDEM_MEMORY_MOVE_H
#define IDEM_MEMORY_MOVE_H

#include "core/state.h"

/* memmove, or zeros if `source` is NULL. Only an abort stops it, and then it raises nothing; see
 * idem_carry_on. */
bool idem_try_move(idem_vm *vm, void *target, const void *source, size_t size);
/* The same, but raises. */
bool idem_move(idem_vm *vm, void *target, const void *source, size_t size);

/* Whether the bytes are equal. An abort can make it false, and raises nothing. */
bool idem_same_bytes(idem_vm *vm, const void *left, const void *right, size_t size);

/* Shifts `count` references by moving a gap through them: the slots of the target that are not also the
 * source's. It leaves None behind. Returns where the gap now starts. An abort stops it early, and raises
 * nothing. */
idem_value *idem_shift_references(idem_vm *vm, idem_value *target, idem_value *source, size_t count);

/* How many an abort waits for. */
enum { MOST_WORDS_MOVED = 4096 };

/* memmove for aligned 32-bit words, such as references, of which none may be lost. It cannot be stopped, and
 * takes less than one instruction a word on Thumb-2. `size` is in bytes. */
void idem_move_words(void *target, const void *source, size_t size);

/* idem_shift_references by one slot. The gap is left with anything in it. */
static HOT_INLINE idem_value *shift_by_one(idem_vm *vm, idem_value *target, idem_value *source, size_t count)
{
    if (!IDEM_FULL || count > MOST_WORDS_MOVED)
        return idem_shift_references(vm, target, source, count);
    idem_move_words(target, source, count * sizeof *source);
    return target > source ? source : target + count;
}

#endif
