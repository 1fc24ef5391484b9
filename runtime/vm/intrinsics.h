/* Intrinsics: operations too rare to deserve an opcode. */
#ifndef IDEM_VM_INTRINSICS_H
#define IDEM_VM_INTRINSICS_H

#include "core/state.h"

/* Runs OP_INTRINSIC on borrowed arguments. vm->frame is the frame that asks. */
idem_value idem_intrinsic(idem_vm *vm, unsigned which, const idem_value *args, size_t count);

#endif
