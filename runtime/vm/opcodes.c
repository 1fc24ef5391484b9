/* The operand formats of the instruction set, and walking through bytecode. */
#include "vm/decode.h"

const char idem_opcode_formats[OPCODE_COUNT][MAX_OPERANDS] = {
#define X(name, format) format,
    IDEM_OPCODES(X)
#undef X
};

size_t idem_instruction_size(const uint8_t *instruction)
{
    const char *format = idem_opcode_formats[instruction[0]];
    size_t size = 1;

    for (size_t i = 0; i < MAX_OPERANDS && format[i]; i++)
        size += format[i] == 'k' || format[i] == 'n' || format[i] == 'j' ? 2 : 1;
    return size;
}
