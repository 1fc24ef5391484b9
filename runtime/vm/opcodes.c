/* The operand formats of the instruction set. */
#include "vm/decode.h"

const char idem_opcode_formats[OPCODE_COUNT][MAX_OPERANDS] = {
#define X(name, format) format,
    IDEM_OPCODES(X)
#undef X
};
