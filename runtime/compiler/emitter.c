/* Instructions, labels, registers and the line table.
 *
 * Invariant: `maybe_unbound` has every local that some path to the next instruction leaves empty. */
#include "compiler/emitter.h"

#if !IDEM_TINY

#include <stdarg.h>

enum { MAX_INSTRUCTION_SIZE = 7, MAX_TABLE_ENTRIES = INT16_MAX, MAX_CODE_SIZE = (1 << 24) - 1 };

static void check_register_count(idem_emitter *emitter, size_t locals, size_t temporaries)
{
    if (locals + temporaries > MAX_REGISTERS) {
        idem_unit_exceed_limit(emitter->unit, "255 variables and temporaries");
        return;
    }
    emitter->code.local_count = (uint8_t)locals;
    emitter->temporary_count = (uint8_t)temporaries;
}

static uint8_t encode_register(idem_emitter *emitter, idem_register reg)
{
    if (!is_temporary(reg))
        return (uint8_t)reg;
    reg -= FIRST_TEMPORARY;
    if (reg >= emitter->temporary_count)
        check_register_count(emitter, emitter->code.local_count, reg + 1);
    return (uint8_t)(UINT8_MAX - reg);
}

idem_register idem_reserve(idem_emitter *emitter)
{
    encode_register(emitter, emitter->top);
    return emitter->top++;
}

idem_register idem_new_local(idem_emitter *emitter, idem_value name)
{
    idem_register reg = emitter->code.local_count;
    check_register_count(emitter, reg + 1, emitter->temporary_count);
    idem_value *entry = idem_vector_extend(emitter->unit, &emitter->local_names, sizeof(idem_value));
    if (entry)
        *entry = idem_retain(name);
    return reg;
}

static int32_t clamp(int32_t value, int32_t least, int32_t most)
{
    return value < least ? least : value > most ? most : value;
}

/* Brings the line table up to the next instruction. The offset gets there before the line starts to move. */
static void note_line(idem_emitter *emitter)
{
    while (emitter->noted_line != emitter->line) {
        uint8_t *pair = idem_vector_extend(emitter->unit, &emitter->lines, 2);
        if (!pair)
            return;
        uint32_t distance = next_offset(emitter) - emitter->noted_offset;
        int32_t step = clamp((int32_t)(emitter->line - emitter->noted_line), INT8_MIN, INT8_MAX);
        if (distance > UINT8_MAX) {
            distance = UINT8_MAX;
            step = 0;
        }
        pair[0] = (uint8_t)distance;
        pair[1] = (uint8_t)step;
        emitter->noted_offset += distance;
        emitter->noted_line += (uint32_t)step;
    }
}

static int32_t number_in(idem_emitter *emitter, idem_table *table, idem_value value)
{
    int number = idem_table_add(emitter->unit, table, value);
    if (number >= MAX_TABLE_ENTRIES)
        idem_unit_exceed_limit(emitter->unit, "32767 constants or names");
    return number;
}

static int32_t encode_constant(idem_emitter *emitter, idem_value constant)
{
    idem_value merged = idem_unit_merge(emitter->unit, idem_retain(constant));
    int32_t number = number_in(emitter, &emitter->constants, merged);
    idem_release(emitter->unit->vm, merged);
    return number;
}

static int32_t checked_distance(idem_emitter *emitter, int32_t distance)
{
    if (distance != (int16_t)distance)
        idem_unit_exceed_limit(emitter->unit, "32767 bytes of code in a jump");
    return distance;
}

static int32_t encode_jump(idem_emitter *emitter, idem_label *label, int32_t end)
{
    int32_t link = label->link;
    if (link < 0)
        return checked_distance(emitter, -1 - link - end);
    label->link = end;
    label->maybe_unbound |= emitter->maybe_unbound;
    return link ? checked_distance(emitter, end - link) : 0;
}

static void put_wide(uint8_t *bytes, int32_t operand)
{
    bytes[0] = (uint8_t)operand;
    bytes[1] = (uint8_t)((uint32_t)operand >> 8);
}

static bool ends_flow(unsigned opcode)
{
    return opcode == OP_JUMP || opcode == OP_RETURN || opcode == OP_RETURN_CONST || opcode == OP_RAISE ||
           opcode == OP_RAISE_FROM || opcode == OP_RAISE_HANDLED;
}

/* A quick built-in spends nothing, but may take as long as many instructions. */
enum { MOST_UNPOLLED_CALLS = 8 };

/* A jump to the next instruction spends budget, so that a long run with no loop or call can be stopped. The
 * instructions that start and suspend generators must stay next to their neighbours. */
static void poll_if_due(idem_emitter *emitter, unsigned opcode)
{
    enum { POLL_INTERVAL = 320, JUMP_SIZE = 3 };
    bool is_call = opcode >= OP_CALL && opcode <= OP_CALL_SPREAD;
    bool is_due = (is_call && emitter->unpolled_calls++ >= MOST_UNPOLLED_CALLS) ||
                  next_offset(emitter) - emitter->polled_offset >= POLL_INTERVAL;
    if (emitter->spared_instructions) {
        emitter->spared_instructions--;
        return;
    }
    if (!is_due || opcode == OP_MAKE_CELL || opcode >= OP_MAKE_GENERATOR)
        return;
    uint8_t *jump = idem_vector_extend(emitter->unit, &emitter->bytecode, JUMP_SIZE);
    if (jump) {
        jump[0] = OP_JUMP;
        put_wide(jump + 1, 0);
    }
    emitter->polled_offset = next_offset(emitter);
    emitter->unpolled_calls = is_call;
}

void idem_emit(idem_emitter *emitter, unsigned opcode, ...)
{
    if (!idem_unit_spend(emitter->unit) || !emitter->reachable)
        return;
    poll_if_due(emitter, opcode);
    note_line(emitter);
    uint8_t *cursor = idem_vector_extend(emitter->unit, &emitter->bytecode, MAX_INSTRUCTION_SIZE);
    if (!cursor)
        return;
    *cursor++ = (uint8_t)opcode;

    va_list operands;
    va_start(operands, opcode);
    const char *first = idem_opcode_formats[opcode];
    for (const char *format = first; format < first + MAX_OPERANDS && *format; format++) {
        int32_t wide;
        if (*format == 'k') {
            wide = encode_constant(emitter, va_arg(operands, idem_value));
        } else if (*format == 'n') {
            idem_value name = idem_scope_mangle(emitter->scope, va_arg(operands, idem_value));
            wide = -1 - number_in(emitter, &emitter->names, name);
        } else if (*format == 'j') {
            int32_t end = (int32_t)(cursor + 2 - emitter->bytecode.data);
            wide = encode_jump(emitter, va_arg(operands, idem_label *), end);
        } else {
            unsigned operand = va_arg(operands, unsigned);
            if (*format == 'd')
                emitter->maybe_unbound &= ~local_bit(operand);
            *cursor++ = *format == 'b' ? (uint8_t)operand : encode_register(emitter, operand);
            continue;
        }
        put_wide(cursor, wide);
        cursor += 2;
    }
    va_end(operands);

    emitter->bytecode.size = (uint32_t)(cursor - emitter->bytecode.data);
    emitter->reachable = !ends_flow(opcode);
}

void idem_place(idem_emitter *emitter, idem_label *label)
{
    int32_t here = (int32_t)next_offset(emitter), end = label->link;
    label->link = -1 - here;
    if (!end)
        return;
    emitter->maybe_unbound = label->maybe_unbound | (emitter->reachable ? emitter->maybe_unbound : 0);
    emitter->reachable = true;
    for (int32_t back = 1; back && idem_unit_spend(emitter->unit); end -= back) {
        uint8_t *operand = emitter->bytecode.data + end - 2;
        back = operand[0] | operand[1] << 8;
        put_wide(operand, checked_distance(emitter, here - end));
        if ((uint32_t)end < emitter->polled_offset) { /* this jump passes a poll by */
            emitter->polled_offset = 0;
            emitter->unpolled_calls = MOST_UNPOLLED_CALLS;
        }
    }
}

void idem_resume_flow(idem_emitter *emitter, bool reachable, idem_local_set maybe_unbound)
{
    emitter->reachable = reachable;
    emitter->maybe_unbound = maybe_unbound | emitter->deletable;
}

void idem_add_handler(idem_emitter *emitter, uint32_t start, uint32_t end, uint32_t target, idem_register reg)
{
    if (start == end)
        return;
    if (target > MAX_CODE_SIZE || emitter->handlers.size >= UINT16_MAX * sizeof(idem_handler))
        idem_unit_exceed_limit(emitter->unit, "65535 handlers or 16 MB of code");
    idem_handler *handler = idem_vector_extend(emitter->unit, &emitter->handlers, sizeof *handler);
    if (handler)
        *handler = (idem_handler){ start, end, target & MAX_CODE_SIZE, encode_register(emitter, reg) };
}

void idem_emit_move(idem_emitter *emitter, idem_register target, idem_register source)
{
    if (target != source)
        idem_emit(emitter, is_temporary(source) ? OP_MOVE : OP_COPY, target, source);
}

void idem_emit_clear_from(idem_emitter *emitter, idem_register first)
{
    if (first < emitter->top)
        idem_emit(emitter, first + 1 == emitter->top ? OP_CLEAR : OP_CLEAR_FROM, first);
}

idem_register idem_push_constant(idem_emitter *emitter, idem_value constant)
{
    idem_emit(emitter, OP_LOAD_CONST, emitter->top, constant);
    return idem_reserve(emitter);
}

idem_register idem_push_taken(idem_emitter *emitter, idem_value constant)
{
    idem_unit_check(emitter->unit, constant);
    idem_register reg = idem_push_constant(emitter, constant);
    idem_release(emitter->unit->vm, constant);
    return reg;
}

idem_register idem_push_copy(idem_emitter *emitter, idem_register source)
{
    idem_emit(emitter, OP_COPY, emitter->top, source);
    return idem_reserve(emitter);
}

idem_register idem_push_built(idem_emitter *emitter, unsigned opcode, idem_register first)
{
    idem_emit(emitter, opcode, first, first, emitter->top - first);
    emitter->top = first + 1;
    return first;
}

idem_register idem_push_intrinsic(idem_emitter *emitter, idem_intrinsic_id which, idem_register first)
{
    idem_emit(emitter, OP_INTRINSIC, first, first, emitter->top - first, (unsigned)which);
    emitter->top = first + 1;
    return first;
}

void idem_emit_intrinsic(idem_emitter *emitter, idem_intrinsic_id which, idem_register first)
{
    /* These return None, which must not stay: a dead temporary may hold nothing but a number. */
    idem_emit(emitter, OP_CLEAR, idem_push_intrinsic(emitter, which, first));
    emitter->top = first;
}

#endif
