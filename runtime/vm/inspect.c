/* Looking into frames, for locals(), super() and sys.getrefcount. */
#include "object/containers/dict.h"
#include "object/exceptions/exception.h"
#include "object/text/str.h"
#include "vm/decode.h"
#include "vm/frame.h"

static bool is_cell_register(idem_vm *vm, const idem_frame *frame, size_t index)
{
    const idem_code *code = frame->function->code;

    if (kind_of(frame->registers[index]) != KIND_CELL)
        return false;
    /* The variable's own value could be a cell too; only the code can tell. */
    for (const uint8_t *pc = code->bytecode;
         pc < code->bytecode + code->bytecode_size && idem_carry_on(vm, 1); pc += idem_instruction_size(pc))
        if (pc[0] == OP_MAKE_CELL && pc[1] == index)
            return true;
    return false;
}

/* A local or, past those, a free variable: borrowed, or NULL if unset. */
static idem_value variable_value(idem_vm *vm, const idem_frame *frame, size_t index)
{
    if (index >= frame->local_count)
        return ((const idem_cell *)frame->function->cells[index - frame->local_count])->value;
    idem_value value = frame->registers[index];
    return value == UNBOUND                     ? NULL
           : is_cell_register(vm, frame, index) ? ((const idem_cell *)value)->value
                                                : value;
}

idem_value idem_frame_locals(idem_vm *vm, idem_frame *frame)
{
    const idem_code *code = frame->function->code;

    if (!(code->flags & CODE_FUNCTION))
        return idem_retain(frame->registers[0]);

    idem_value locals = idem_dict_new(vm, 0);
    for (size_t i = 0; locals && i < (size_t)code->local_count + code->free_count; i++) {
        idem_value name = code_variable_name(code, i), value = variable_value(vm, frame, i);
        if (!spend(vm, 2) || (value && str_data(name)[0] != '.' && !idem_dict_set(vm, locals, name, value)))
            idem_replace(vm, &locals, NULL);
    }
    return locals;
}

bool idem_frame_super_arguments(idem_vm *vm, idem_value *type, idem_value *self)
{
    const idem_frame *frame = vm->frame;
    const idem_code *code = frame ? frame->function->code : NULL;

    if (!code || code->positional_count == 0 || !(code->flags & CODE_FUNCTION))
        return idem_raise(vm, &idem_runtime_error, "super(): no arguments");
    *self = variable_value(vm, frame, 0);
    if (!*self)
        return idem_raise(vm, &idem_runtime_error, "super(): arg[0] deleted");
    for (size_t i = code->local_count; i < (size_t)code->local_count + code->free_count; i++) {
        if (code_variable_name(code, i) != NAME(__class__))
            continue;
        *type = variable_value(vm, frame, i);
        if (!*type)
            return idem_raise(vm, &idem_runtime_error, "super(): empty __class__ cell");
        return kind_of(*type) == KIND_TYPE ||
               idem_raise(vm, &idem_runtime_error, "super(): __class__ is not a type (%T)", *type);
    }
    return idem_raise(vm, &idem_runtime_error, "super(): __class__ cell not found");
}

/* The first temporary that is known to be dead at the frame's current instruction. */
static size_t first_dead_register(idem_vm *vm, const idem_frame *frame)
{
    const uint8_t *pc = frame->function->code->bytecode;

    while (pc + idem_instruction_size(pc) < frame->pc && idem_carry_on(vm, 1))
        pc += idem_instruction_size(pc);
    switch (pc[0]) {
    case OP_CALL:
    case OP_CALL_KW:
        return pc[2] + 1u + pc[3];
    case OP_CALL_METHOD:
    case OP_CALL_METHOD_KW:
        return pc[2] + 2u + pc[3];
    case OP_CALL_SPREAD:
        return pc[2] + 3u;
    case OP_FOR_NEXT:
        return pc[2] + 1u;
    case OP_YIELD:
        return pc[3];
    case OP_SEND:
    case OP_YIELD_SENT:
        return pc[1] + 2u;
    default:
        return frame->register_count;
    }
}

size_t idem_reference_count(idem_vm *vm, idem_value object)
{
    size_t count = (object->header & ~HEADER_IMMORTAL) >> COUNT_SHIFT;

    if (is_immortal(object) || exact_kind(object) < KIND_INT || exact_kind(object) > KIND_FLOAT)
        return count;
    for (idem_value block = NULL; (block = idem_heap_search_on(vm, block));) {
        const idem_frame *frame = (const idem_frame *)block;
        if (kind_of(block) == KIND_FRAME && frame->function) /* a dying generator's may have none */
            for (size_t i = first_dead_register(vm, frame); i < frame->register_count; i++)
                count -= frame->registers[i] == object && count > 1;
    }
    return count;
}

size_t idem_code_count_self_attributes(const idem_code *code)
{
    enum { MOST_BYTES_READ = 4096 };
    const uint8_t *end =
        code->bytecode + (code->bytecode_size < MOST_BYTES_READ ? code->bytecode_size : MOST_BYTES_READ);
    uint32_t seen[2] = { 0, 0 }; /* a bit for each name, folded: the count is only a hint */
    size_t count = 0;
    bool is_self_in_cell = code->bytecode[0] == OP_MAKE_CELL && code->bytecode[1] == 0;

    for (const uint8_t *pc = code->bytecode; code->positional_count > 0 && pc < end;
         pc += idem_instruction_size(pc)) {
        if (pc[0] != OP_SET_ATTR || (pc[1] != 0 && !is_self_in_cell))
            continue;
        uint32_t *word = &seen[pc[3] / 32 % 2], bit = UINT32_C(1) << pc[3] % 32;
        count += !(*word & bit);
        *word |= bit;
    }
    return count;
}
