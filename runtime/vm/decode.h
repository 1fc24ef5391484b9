/* Reading bytecode. */
#ifndef IDEM_VM_DECODE_H
#define IDEM_VM_DECODE_H

#include "core/value.h"
#include "vm/opcodes.h"

enum { MAX_OPERANDS = 4 };

/* A format of MAX_OPERANDS letters has no NUL after it. */
extern const char idem_opcode_formats[OPCODE_COUNT][MAX_OPERANDS];

size_t idem_instruction_size(const uint8_t *instruction);

/* One load where the core allows it unaligned. */
static ALWAYS_INLINE int read_wide_operand(const uint8_t *bytes)
{
#if defined(__ARM_ARCH) && !defined(__ARM_FEATURE_UNALIGNED)
    return (int8_t)bytes[1] * 256 + bytes[0];
#else
    int16_t operand;
    memcpy(&operand, bytes, sizeof operand);
    return operand;
#endif
}

#endif
