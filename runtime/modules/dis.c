/* The dis module: lists Idem's own instructions, with each constant and name beside its index. */
#include "object/functions/module.h"

#if !IDEM_TINY

#include "compiler/compiler.h"
#include "modules/import/deferred.h"
#include "modules/stream.h"
#include "object/exceptions/exception.h"
#include "object/functions/function.h"
#include "object/operations.h"
#include "object/text/str.h"
#include "object/text/writer.h"
#include "vm/decode.h"

/* The names of the operators are spelled once, and joined to those of their families as they are written. */
#define SPELL(name, format) #name "\0"
static const char binary_names[] = IDEM_BINARY_OPCODES(SPELL, , , );
static const char comparison_names[] = IDEM_COMPARE_OPCODES(SPELL, , , );
#undef IDEM_BINARY_OPCODES
#undef IDEM_COMPARE_OPCODES
#define IDEM_BINARY_OPCODES(...)
#define IDEM_COMPARE_OPCODES(...)
static const char other_names[] = IDEM_OPCODES(SPELL);
static const char family_formats[] = "%s\0IN_PLACE_%s\0%s_CONST\0IN_PLACE_%s_CONST\0CONST_%s\0"
                                     "JUMP_IF_%s\0JUMP_UNLESS_%s\0JUMP_IF_%s_CONST\0JUMP_UNLESS_%s_CONST";

enum {
    BINARY_COUNT = OP_IN_PLACE_ADD - OP_ADD,
    BINARY_FAMILIES = OP_JUMP_IF_LT / BINARY_COUNT,
    COMPARISON_COUNT = OP_JUMP_UNLESS_LT - OP_JUMP_IF_LT,
    OFFSET_COLUMN = 6,
    NAME_COLUMN = 12,
    OPERAND_COLUMN = 36,
};

/* One of a series of NUL-terminated strings. */
static const char *nth(const char *strings, unsigned index)
{
    for (; index > 0; index--)
        strings += strlen(strings) + 1;
    return strings;
}

static void write_opcode_name(idem_writer *out, unsigned opcode)
{
    if (opcode >= OP_JUMP_IF_IS) {
        idem_write_text(out, nth(other_names, opcode - OP_JUMP_IF_IS));
    } else if (opcode >= OP_JUMP_IF_LT) {
        opcode -= OP_JUMP_IF_LT;
        idem_write_format(out, nth(family_formats, BINARY_FAMILIES + opcode / COMPARISON_COUNT),
                          nth(comparison_names, opcode % COMPARISON_COUNT));
    } else {
        idem_write_format(out, nth(family_formats, opcode / BINARY_COUNT),
                          nth(binary_names, opcode % BINARY_COUNT));
    }
}

static void pad_to(idem_writer *out, size_t column)
{
    idem_write_repeated(out, ' ', out->size < column ? column - out->size : 1);
}

/* Writes the instruction at `offset`, and returns the offset of the next. */
static size_t write_instruction(idem_writer *out, const idem_code *code, size_t offset)
{
    unsigned opcode = code->bytecode[offset++];
    write_opcode_name(out, opcode);
    char operands[MAX_OPERANDS + 1] = { 0 };
    const char *format = memcpy(operands, idem_opcode_formats[opcode], MAX_OPERANDS);
    if (*format)
        pad_to(out, OPERAND_COLUMN);
    for (; *format; format++) {
        int value = code->bytecode[offset++];
        if (*format == 'k' || *format == 'n' || *format == 'j')
            value = (int16_t)(value | code->bytecode[offset++] << 8);
        if (*format == 'k')
            idem_write_format(out, "%d (%R)", value, code->constants[value]);
        else if (*format == 'n')
            idem_write_format(out, "%d (%S)", -1 - value, code->constants[value]);
        else if (*format == 'j')
            idem_write_format(out, "to %d", (int)offset + value);
        else if (*format == 'b' && opcode >= OP_LOAD_FREE && opcode <= OP_DELETE_FREE)
            idem_write_format(out, "%d (%S)", value,
                              code_variable_name(code, code->local_count + (size_t)value));
        else if (*format == 'b')
            idem_write_format(out, "%d", value);
        else if (value < code->local_count)
            idem_write_format(out, "r%d (%S)", value, code_variable_name(code, (size_t)value));
        else
            idem_write_format(out, "r%d", value);
        if (format[1])
            idem_write_text(out, ", ");
    }
    return offset;
}

/* Ends and prints the line that the writer has, and starts another. */
static bool print_line(idem_writer *out)
{
    idem_vm *vm = out->vm;
    idem_write_byte(out, '\n');
    bool printed = !out->failed && spend(vm, 50) && idem_stream_write(vm, NAME(stdout), out->data, out->size);
    idem_writer_discard(out);
    idem_writer_init(out, vm);
    return printed;
}

static bool list_instructions(idem_writer *out, const idem_code *code)
{
    uint32_t previous_line = 0;
    for (size_t offset = 0; offset < code->bytecode_size;) {
        uint32_t line = idem_code_line(out->vm, code, offset);
        if (line != previous_line)
            idem_write_format(out, "%d", (int)line);
        previous_line = line;
        pad_to(out, OFFSET_COLUMN);
        idem_write_format(out, "%z", offset);
        pad_to(out, NAME_COLUMN);
        offset = write_instruction(out, code, offset);
        if (!print_line(out))
            return false;
    }
    return true;
}

static bool list_code(idem_writer *out, const idem_code *code)
{
    if (!idem_check_stack(out->vm) || !list_instructions(out, code))
        return false;
    for (size_t i = 0; IDEM_FULL && i < code->handler_count; i++) {
        const idem_handler *handler = &code_handlers(code)[i];
        idem_write_format(out,
                          handler->target ? "From %d to %d, catch in r%d at %d" : "From %d to %d, handle r%d",
                          (int)handler->start, (int)handler->end, (int)handler->reg, (int)handler->target);
        if (!print_line(out))
            return false;
    }
    for (size_t i = 0; i < code->constant_count; i++) {
        idem_value inner = code->constants[i];
        if (!spend(out->vm, 1))
            return false;
        if (kind_of(inner) != KIND_CODE)
            continue;
        idem_write_format(out, "\nDisassembly of %R:", inner);
        if (!print_line(out) || !list_code(out, (const idem_code *)inner))
            return false;
    }
    return true;
}

/* The code of a function, a method, a code object or source text. */
static idem_value code_of(idem_vm *vm, idem_value object)
{
    if (kind_of(object) == KIND_BOUND_METHOD)
        object = ((const idem_bound_method *)object)->function;
    if (kind_of(object) == KIND_FUNCTION)
        return idem_retain(IDEM_FULL ? idem_function_code(vm, object)
                                     : ((const idem_function *)object)->code);
    if (kind_of(object) == KIND_CODE)
        return idem_retain(object);
    if (!is_str(object))
        return idem_raise_type_error(vm, "cannot disassemble %T objects", object);

    idem_value filename = idem_str_from_text(vm, "<dis>");
    if (!filename)
        return NULL;
    idem_value code = idem_compile(vm, str_data(object), str_size(object), filename, COMPILE_EVAL);
    if (!code && idem_error_catch(vm, &idem_syntax_error))
        code = idem_compile(vm, str_data(object), str_size(object), filename, COMPILE_EXEC);
    idem_release(vm, filename);
    return code;
}

static NATIVE(dis_dis)
{
    idem_value code = code_of(vm, args[0]);
    idem_writer out;
    idem_writer_init(&out, vm);
    bool listed = code && list_code(&out, (const idem_code *)code);
    idem_writer_discard(&out);
    idem_release(vm, code);
    return listed ? NONE : NULL;
}

static const idem_member dis_members[] = {
    FUNCTION(dis, dis_dis, 1, 1),
    END_OF_MEMBERS,
};

const idem_module idem_dis_module = STATIC_MODULE(dis, dis_members);

#endif
