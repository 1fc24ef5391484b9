/* The dispatch loop. Calls and generators switch frames here without recursing in C.
 *
 * Each handler starts with pc at its opcode. An opcode that has none goes to idem_vm_step, and so does a
 * handler that meets an uncommon case before it has changed anything. Before anything that can raise or run
 * Python code, a handler moves pc past its instruction and saves it in the frame. The handlers are in the
 * files included below, by subject; those for the full profile alone only make things quicker. On a core
 * with Thumb-2, thumb2.S sees each instruction first, and passes on what it does not run itself. */
#include "object/classes/cache.h"
#include "object/classes/class.h"
#include "object/containers/dict.h"
#include "object/exceptions/exception.h"
#include "vm/decode.h"
#include "vm/frame.h"
#include "vm/generator.h"
#include "vm/quick.h"
#include "vm/step.h"

#if HAS_THUMB2_HANDLERS
#define IN_CPU_REGISTER(name) __asm__(name)
#else
#define IN_CPU_REGISTER(name)
#endif

#define FRAME ((idem_frame *)(void *)((uint8_t *)registers - offsetof(idem_frame, registers)))

/* Operands, by their offset from pc. */
#define REGISTER(at) registers[pc[at]]
#define CONSTANT_AT(at) constants[read_wide_operand(pc + (at))]

#if HAS_THUMB2_HANDLERS
#define DISPATCH() goto thumb2
#else
#define DISPATCH() goto *handlers[*pc]
#endif

#ifdef __ARM_FP
#define FLOAT_REGISTERS , "d0", "d1", "d2", "d3", "d4", "d5", "d6", "d7"
#else
#define FLOAT_REGISTERS
#endif

/* Where thumb2.S can ask to go on, besides the handler of an opcode. */
enum { AT_SAFE_POINT = OPCODE_COUNT, AT_RAISED, AT_LOOP_ENDED, AT_RESULT_FOR_C, ENTRY_COUNT };

#define NEXT(size) \
    do { \
        pc += (size); \
        DISPATCH(); \
    } while (0)

#define ADVANCE(size) (FRAME->pc = pc += (size))

#define SPEND() UNLIKELY(!draw_budget(vm, 1))

#define SPEND_AND_DISPATCH() \
    do { \
        if (SPEND()) \
            goto safe_point; \
        DISPATCH(); \
    } while (0)

/* For an instruction that ends with its jump operand, `size` bytes from pc. */
#define JUMP(size) \
    do { \
        int distance = read_wide_operand(pc + (size)-2); \
        pc += distance; \
        if (distance <= 0 && SPEND()) { \
            pc += (size); \
            goto safe_point; \
        } \
        NEXT(size); \
    } while (0)

#define USE_UP(index) \
    do { \
        size_t used = (index); \
        if (UNLIKELY(used >= FRAME->local_count)) \
            store_register(vm, &registers[used], UNBOUND); \
    } while (0)

#define SWITCH_TO(next_frame) \
    do { \
        registers = (next_frame)->registers; \
        constants = (next_frame)->constants; \
        pc = (next_frame)->pc; \
    } while (0)

/* What a source operand holds, as a new reference: a temporary gives up its own. */
static ALWAYS_INLINE idem_value take_operand(idem_value *registers, size_t index)
{
    idem_value value = registers[index];

    if (index < FRAME->local_count)
        return retain_inline(value);
    registers[index] = UNBOUND;
    return value;
}

/* Whether the instruction at pc is this one, and uses up the result of the call that comes just before it. */
static ALWAYS_INLINE bool is_used_by(const uint8_t *pc, idem_opcode opcode, const idem_frame *frame)
{
    return pc[0] == opcode && pc[2] == pc[-3] && pc[2] >= frame->local_count;
}

#define BINARY_HANDLERS(operator, label) \
    [OP_##operator] = &&label, [OP_IN_PLACE_##operator] = &&label, [OP_##operator##_CONST] = &&label##_const, \
    [OP_IN_PLACE_##operator##_CONST] = &&label##_const

/* Between ints, "unless a < b" is "if a >= b". */
#define COMPARE_HANDLERS(comparison, opposite, label) \
    [OP_JUMP_IF_##comparison] = &&label, [OP_JUMP_UNLESS_##opposite] = &&label, \
    [OP_JUMP_IF_##comparison##_CONST] = &&label##_const, \
    [OP_JUMP_UNLESS_##opposite##_CONST] = &&label##_const

#pragma GCC diagnostic ignored "-Woverride-init" /* later rows of the table refine earlier ones */

idem_value idem_vm_execute(idem_vm *instance)
{
    static const void *const handlers[ENTRY_COUNT] = {
#if HAS_THUMB2_HANDLERS
        [AT_SAFE_POINT] = &&safe_point,
        [AT_RAISED] = &&raised,
        [AT_LOOP_ENDED] = &&loop_ended,
        [AT_RESULT_FOR_C] = &&leave,
#endif
        [0 ... OPCODE_COUNT - 1] = &&general,
        [OP_ADD... OP_IN_PLACE_MATRIX_MULTIPLY] = &&binary,
        [OP_ADD_CONST... OP_CONST_MATRIX_MULTIPLY] = &&binary_const,
        [OP_JUMP_IF_LT... OP_JUMP_UNLESS_GE] = &&compare_jump,
        [OP_JUMP_IF_LT_CONST... OP_JUMP_UNLESS_GE_CONST] = &&compare_jump_const,
        [OP_LOAD_GLOBAL] = &&load_global,
        [OP_GET_ATTR] = &&get_attr,
        [OP_LOAD_METHOD] = &&load_method,
        [OP_FOR_NEXT] = &&for_next,
        [OP_CALL] = &&call,
        [OP_CALL_METHOD] = &&call_method,
        [OP_CALL_KW] = &&call_with_keywords,
        [OP_CALL_METHOD_KW] = &&call_with_keywords,
        [OP_CALL_SPREAD] = &&call_spread,
        [OP_RETURN] = &&return_register,
        [OP_RETURN_CONST] = &&return_const,
        [OP_MAKE_GENERATOR] = &&make_generator,
        [OP_YIELD] = &&yield,
        [OP_SEND] = &&send,
        [OP_YIELD_SENT] = &&yield_sent,
        [OP_RAISE_HANDLED] = &&raise_handled,
        [OP_RERAISE] = &&reraise,
#if !HAS_THUMB2_HANDLERS
        [OP_JUMP_IF_TRUE] = &&jump_if_true,
        [OP_JUMP_IF_FALSE] = &&jump_if_false,
        [OP_JUMP_IF_NONE] = &&jump_if_none,
        [OP_JUMP_IF_NOT_NONE] = &&jump_if_not_none,
        [OP_JUMP] = &&jump,
        [OP_MOVE] = &&move,
        [OP_COPY] = &&copy,
        [OP_LOAD_CONST] = &&load_const,
        [OP_CLEAR] = &&clear,
#endif
#if QUICK_IN_C
        [OP_SET_ATTR] = &&set_attr,
        [OP_CHECK_BOUND] = &&check_bound,
        [OP_LOAD_CELL] = &&load_cell,
        [OP_LOAD_FREE] = &&load_free,
        BINARY_HANDLERS(ADD, add),
        BINARY_HANDLERS(SUBTRACT, subtract),
        BINARY_HANDLERS(MULTIPLY, multiply),
        BINARY_HANDLERS(FLOOR_DIVIDE, floor_divide),
        BINARY_HANDLERS(MODULO, modulo),
        BINARY_HANDLERS(SHIFT_LEFT, shift_left),
        BINARY_HANDLERS(SHIFT_RIGHT, shift_right),
        BINARY_HANDLERS(AND, bit_and),
        BINARY_HANDLERS(OR, bit_or),
        BINARY_HANDLERS(XOR, bit_xor),
        [OP_CONST_ADD] = &&add_const,
        [OP_CONST_MULTIPLY] = &&multiply_const,
        [OP_CONST_AND] = &&bit_and_const,
        [OP_CONST_OR] = &&bit_or_const,
        [OP_CONST_XOR] = &&bit_xor_const,
        COMPARE_HANDLERS(LT, GE, jump_if_less),
        COMPARE_HANDLERS(LE, GT, jump_if_at_most),
        COMPARE_HANDLERS(EQ, NE, jump_if_equal),
        COMPARE_HANDLERS(NE, EQ, jump_if_unequal),
        COMPARE_HANDLERS(GT, LE, jump_if_greater),
        COMPARE_HANDLERS(GE, LT, jump_if_at_least),
        [OP_TRUE_DIVIDE] = &&true_divide,
        [OP_IN_PLACE_TRUE_DIVIDE] = &&true_divide,
        [OP_TRUE_DIVIDE_CONST] = &&true_divide_const,
        [OP_IN_PLACE_TRUE_DIVIDE_CONST] = &&true_divide_const,
        [OP_CONST_SUBTRACT] = &&const_subtract,
        [OP_JUMP_IF_IS... OP_JUMP_IF_NOT_IN] = &&jump_if_is_or_in,
        [OP_COMPARE] = &&compare,
        [OP_GET_ITEM] = &&get_item,
        [OP_GET_ITEM_CONST] = &&get_item_const,
        [OP_SET_ITEM] = &&set_item,
        [OP_LIST_APPEND] = &&list_append,
#endif
#if IDEM_FULL
        [OP_LOAD_NAME] = &&load_name,
        [OP_STORE_NAME] = &&store_name,
        [OP_STORE_GLOBAL] = &&store_global,
        [OP_STORE_CELL] = &&store_cell,
        [OP_STORE_FREE] = &&store_free,
        [OP_BUILD_TUPLE] = &&build_tuple,
        [OP_BUILD_LIST] = &&build_list,
        [OP_UNPACK_PAIR] = &&unpack_pair,
        [OP_UNPACK] = &&unpack,
#endif
    };
    register idem_vm *vm IN_CPU_REGISTER("r6") = instance;
    register idem_value *registers IN_CPU_REGISTER("r5");
    register const idem_value *constants IN_CPU_REGISTER("r10");
    register const uint8_t *pc IN_CPU_REGISTER("r4");
    const uint8_t *next;
    /* These carry a handler's work to a label that several share. */
    idem_value *destination, *run, *args, result, left, right, keywords;
    idem_frame *callee;
    size_t count, run_length;

    bool is_reraise;

    vm->loop_depth++;
    SWITCH_TO(vm->frame);
    if (UNLIKELY(vm->exception))
        goto raised;
    SPEND_AND_DISPATCH();

#if HAS_THUMB2_HANDLERS
thumb2 : {
    register size_t entry __asm__("r0");
    register idem_value given __asm__("r1");

    __asm__ volatile("bl idem_vm_run_thumb2"
                     : "=r"(entry), "=r"(given), "+r"(pc), "+r"(registers), "+r"(constants)
                     : "r"(vm)
                     : "r2", "r3", "r8", "r9", "r11", "ip", "lr", "cc", "memory" FLOAT_REGISTERS);
    result = given;
    goto *handlers[entry];
}
#endif

general : {
    const uint8_t *previous = pc;
    pc = idem_vm_step(vm, pc);
    if (UNLIKELY(!pc))
        goto raised;
    if (pc <= previous)
        SPEND_AND_DISPATCH();
    /* Any of these may be slow. This is no safe point, since it may lie just before a cleanup. */
    if (!SPEND() || idem_budget_overdrawn(vm))
        DISPATCH();
    idem_give_up(vm);
    goto raised;
}

safe_point:
    FRAME->pc = pc + 1; /* whatever is raised here belongs to the instruction that has yet to run */
    if (!idem_budget_spent(vm, true))
        goto raised;
    if (LIKELY(!vm->pausing))
        DISPATCH();
    FRAME->pc = pc;
    result = NULL;
    goto leave;

raise_handled:
    ADVANCE(1);
    result = idem_retain(idem_vm_handled_exception(vm));
    if (result)
        goto raise_again;
    idem_raise(vm, &idem_runtime_error, "No active exception to reraise");
    goto raised;

reraise:
    if (kind_of(REGISTER(1)) != KIND_EXCEPTION)
        NEXT(2);
    result = REGISTER(1);
    REGISTER(1) = UNBOUND;
    ADVANCE(2);
raise_again:
    idem_error_restore(vm, result);
    is_reraise = true;
    goto unwind;

too_deep:
    idem_raise_recursion_error(vm);
raised:
    is_reraise = false;
unwind:
    if (idem_vm_unwind(vm, is_reraise)) {
        SWITCH_TO(vm->frame);
        DISPATCH();
    }
    result = NULL;
leave:
    vm->loop_depth--;
    return result;

/* pc is past the instruction. */
store_checked:
    if (UNLIKELY(!result))
        goto raised;
store_result:
    store_register(vm, destination, result);
    DISPATCH();

#include "vm/handlers/attributes.inc"
#include "vm/handlers/calls.inc"
#include "vm/handlers/generators.inc"
#include "vm/handlers/operators.inc"
#include "vm/handlers/variables.inc"
#if IDEM_FULL
#include "vm/handlers/containers.inc"
#endif
#if QUICK_IN_C
#include "vm/handlers/numbers.inc"
#endif
}
