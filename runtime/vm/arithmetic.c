/* The operator instructions in general. Floats and ints of up to 64 bits take a short cut, and overwrite the
 * destination where nobody can see.
 */
#include "memory/heap.h"
#include "object/numbers/float.h"
#include "object/numbers/int.h"
#include "vm/decode.h"
#include "vm/frame.h"
#include "vm/quick.h"
#include "vm/step.h"

/* Makes the register hold a number of this kind that no one else holds, and returns it to be filled in. */
static HOT_INLINE void *own_number(idem_vm *vm, idem_value *slot, idem_kind kind, size_t size,
                                   idem_value *old)
{
    *old = NULL;
    if (((*slot)->header & ~(uint32_t)BIG_INT_NEGATIVE) == (COUNT_ONE | kind) &&
        (kind != KIND_BIG_INT || ((const idem_big_int *)*slot)->count <= 2))
        return *slot;

    idem_value number = heap_new_small(vm, kind, size);
    if (number) {
        *old = *slot;
        *slot = number;
    }
    return number;
}

static HOT_INLINE int stored(idem_vm *vm, const void *number, idem_value old)
{
    if (old)
        release_inline(vm, old);
    return number ? 1 : -1;
}

static HOT_INLINE int store_float(idem_vm *vm, idem_value *slot, double value)
{
    idem_value old;
    idem_float *number = own_number(vm, slot, KIND_FLOAT, sizeof *number, &old);

    if (number)
        number->value = value;
    return stored(vm, number, old);
}

static HOT_INLINE int store_int32(idem_vm *vm, idem_value *slot, int32_t value)
{
    idem_value old;

    if (value >= SMALL_INT_MIN && value <= SMALL_INT_MAX) {
        store_register(vm, slot, SMALL_INT(value));
        return 1;
    }
    idem_int *number = own_number(vm, slot, KIND_INT, sizeof *number, &old);
    if (number)
        number->value = value;
    return stored(vm, number, old);
}

static int store_int64(idem_vm *vm, idem_value *slot, int64_t value)
{
    if (value == (int32_t)value)
        return store_int32(vm, slot, (int32_t)value);
    /* A checked build minds a block's size to the byte. */
    if (!IDEM_FULL || IDEM_CHECKED ||
        granules_for(sizeof(idem_big_int) + sizeof(uint32_t)) !=
            granules_for(sizeof(idem_big_int) + sizeof(uint64_t)))
        return 0; /* one digit and two do not take the same block */

    uint64_t magnitude = value < 0 ? -(uint64_t)value : (uint64_t)value;
    idem_value old;
    idem_big_int *number = own_number(vm, slot, KIND_BIG_INT, sizeof *number + sizeof magnitude, &old);
    if (number) {
        number->head.header = COUNT_ONE | KIND_BIG_INT | (value < 0 ? BIG_INT_NEGATIVE : 0);
        number->digits[0] = (uint32_t)magnitude;
        number->digits[1] = (uint32_t)(magnitude >> 32);
        number->count = magnitude >> 32 ? 2 : 1;
    }
    return stored(vm, number, old);
}

static HOT_INLINE bool read_int64(idem_value number, int64_t *value)
{
    const idem_big_int *big = (const idem_big_int *)number;

    if (exact_kind(number) == KIND_INT) {
        *value = int_value(number);
        return true;
    }
    if (!IDEM_FULL || exact_kind(number) != KIND_BIG_INT || big->count > 2)
        return false;
    uint32_t high = big->count == 2 ? big->digits[1] : 0;
    if (high > INT32_MAX)
        return false;
    int64_t magnitude = (int64_t)((uint64_t)high << 32 | big->digits[0]);
    *value = has_flag(number, BIG_INT_NEGATIVE) ? -magnitude : magnitude;
    return true;
}

static HOT_INLINE bool multiply_int64(int64_t left, int64_t right, int64_t *product)
{
    if (left == (int32_t)left && right == (int32_t)right) {
        *product = (int64_t)(int32_t)left * (int32_t)right;
        return true;
    }
    if (((uint64_t)left | (uint64_t)right) >> 32 == 0) {
        *product = (int64_t)((uint64_t)(uint32_t)left * (uint32_t)right);
        return *product >= 0;
    }
    return false;
}

static HOT_INLINE bool compute_int64(int64_t left, int64_t right, idem_binary_op op, int64_t *result)
{
    switch (op) {
    case BINARY_ADD:
        return !__builtin_add_overflow(left, right, result);
    case BINARY_SUBTRACT:
        return !__builtin_sub_overflow(left, right, result);
    case BINARY_MULTIPLY:
        return multiply_int64(left, right, result);
    case BINARY_AND:
        *result = left & right;
        return true;
    case BINARY_OR:
        *result = left | right;
        return true;
    case BINARY_XOR:
        *result = left ^ right;
        return true;
    case BINARY_SHIFT_LEFT:
        if ((uint64_t)right >= 63)
            return false;
        *result = (int64_t)((uint64_t)left << right);
        return *result >> right == left;
    case BINARY_SHIFT_RIGHT:
        if ((uint64_t)right >= 63)
            return false;
        *result = left >> right;
        return true;
    default:
        return false;
    }
}

static HOT_INLINE bool read_double(idem_value number, double *value)
{
    if (exact_kind(number) == KIND_FLOAT)
        *value = float_value(number);
    else if (exact_kind(number) == KIND_INT)
        *value = int_value(number);
    else
        return false;
    return true;
}

static HOT_INLINE int float_arithmetic(idem_vm *vm, idem_value *slot, idem_value left, idem_value right,
                                       idem_binary_op op)
{
    double a, b;

    if (!read_double(left, &a) || !read_double(right, &b))
        return 0;
    if (op == BINARY_MULTIPLY)
        a *= b;
    else if (op == BINARY_ADD)
        a += b;
    else if (op == BINARY_SUBTRACT)
        a -= b;
    else if (op == BINARY_TRUE_DIVIDE && !is_zero(b))
        a = idem_divide_doubles(a, b);
    else
        return 0;
    return store_float(vm, slot, a);
}

static HOT_INLINE int int_arithmetic(idem_vm *vm, idem_value *slot, idem_value left, idem_value right,
                                     idem_binary_op op)
{
    int64_t a, b, result;

    if (!read_int64(left, &a) || !read_int64(right, &b) || !compute_int64(a, b, op, &result))
        return 0;
    return store_int64(vm, slot, result);
}

/* Stores to a register and returns 1, or returns 0 if the operands or the result need the general code. */
static HOT_INLINE int arithmetic(idem_vm *vm, idem_value *slot, idem_value left, idem_value right,
                                 idem_binary_op op)
{
    if (!is_plain_number(left) || !is_plain_number(right))
        return 0;
    if (exact_kind(left) == KIND_FLOAT || exact_kind(right) == KIND_FLOAT || op == BINARY_TRUE_DIVIDE)
        return IDEM_FULL ? float_arithmetic(vm, slot, left, right, op) : 0;
    return IDEM_TINY ? 0 : int_arithmetic(vm, slot, left, right, op);
}

/* Whether the value's own slot has the first word on an operator between two of its kind. */
static ALWAYS_INLINE bool has_plain_operators(idem_value value)
{
    unsigned kind = exact_kind(value);
    return kind == KIND_STR || kind == KIND_BYTES || kind == KIND_TUPLE || kind == KIND_LIST;
}

/* Whether `text = text + tail` was done without a new string. */
static HOT_INLINE bool append_in_place(idem_vm *vm, idem_value text, idem_value tail)
{
    return text != tail && exact_kind(text) == KIND_STR && exact_kind(tail) == KIND_STR &&
           is_solely_owned(text) && !has_flag(text, STR_INTERNED) && idem_str_append_in_place(vm, text, tail);
}

enum { OPERATOR_COUNT = OP_IN_PLACE_ADD - OP_ADD };

/* Uses up the instruction's operands, and stores the result, which it takes. */
static HOT_INLINE void store_result(idem_vm *vm, idem_frame *frame, const uint8_t *pc, idem_value result)
{
    if (pc[2] >= frame->local_count)
        store_register(vm, &frame->registers[pc[2]], UNBOUND);
    if (pc[0] < OP_ADD_CONST && pc[3] >= frame->local_count)
        store_register(vm, &frame->registers[pc[3]], UNBOUND);
    store_register(vm, &frame->registers[pc[1]], result);
}

#if IDEM_FULL
NOINLINE /* so that arithmetic need not keep its values for it */
#endif
    static bool
    operate_on_objects(idem_vm *vm, const uint8_t *pc, idem_value left, idem_value right, unsigned op)
{
    idem_frame *frame = vm->frame;
    unsigned plain_op = op % BINARY_IN_PLACE, kind = exact_kind(left);
    idem_value result = NOT_IMPLEMENTED;

    if (!spend(vm, 1))
        return false;
    /* Counting with `total += condition`. */
    if (IDEM_FULL && kind == KIND_INT && exact_kind(right) == KIND_BOOL && plain_op == BINARY_ADD &&
        int_value(left) < INT32_MAX)
        result = idem_int_new(vm, int_value(left) + int_value(right));
    else if (plain_op == BINARY_ADD && left == frame->registers[pc[1]] && append_in_place(vm, left, right))
        result = retain_inline(left);
    else if (IDEM_FULL && kind == exact_kind(right) && has_plain_operators(left))
        result = idem_kind_types[kind]->slots->binary(vm, left, right, kind == KIND_LIST ? op : plain_op);
    if (result == NOT_IMPLEMENTED)
        result = idem_obj_binary(vm, left, right, op);
    if (result)
        store_result(vm, frame, pc, result);
    return result != NULL;
}

bool idem_vm_binary(idem_vm *vm, const uint8_t *pc, idem_value operand)
{
    idem_frame *frame = vm->frame;
    idem_value left = frame->registers[pc[2]], right = operand;
    unsigned op = pc[0];

    if (op >= OP_CONST_ADD) {
        right = left;
        left = operand;
        op -= OP_CONST_ADD;
    } else if (op >= OP_ADD_CONST) {
        op -= OP_ADD_CONST;
    }
    unsigned in_place = op >= OPERATOR_COUNT ? BINARY_IN_PLACE : 0;
    op -= in_place ? OPERATOR_COUNT : 0;

    /* Without hardware, a few dozen operations on floats would be a long wait for an abort. */
    bool is_slow = op == BINARY_TRUE_DIVIDE ||
                   (!HAS_THUMB2_HANDLERS && (kind_of(left) == KIND_FLOAT || kind_of(right) == KIND_FLOAT));
    if (is_slow && !spend(vm, 1))
        return false;
    int done = arithmetic(vm, &frame->registers[pc[1]], left, right, op);
    return done ? done > 0 : operate_on_objects(vm, pc, left, right, op + in_place);
}

#if HAS_THUMB2_HANDLERS
bool idem_vm_finish_operator(idem_vm *vm, const uint8_t *pc, idem_value answer)
{
    idem_frame *frame = vm->frame;

    if (answer == NOT_IMPLEMENTED) {
        idem_value right =
            pc[0] < OP_ADD_CONST ? frame->registers[pc[3]] : frame->constants[read_wide_operand(pc + 3)];
        answer = idem_obj_binary_reflected(vm, frame->registers[pc[2]], right, pc[0] % OPERATOR_COUNT,
                                           pc[0] / OPERATOR_COUNT % 2);
    }
    if (answer)
        store_result(vm, frame, pc, answer);
    return answer != NULL;
}
#endif

/* An integer that is ordered as the float is, which saves a call of the soft-float library. False for a NaN,
 * and for any other type. */
static ALWAYS_INLINE bool rank_float(idem_value number, int64_t *rank)
{
    const int64_t infinity = INT64_C(0x7FF) << 52;
    int64_t bits;

    if (exact_kind(number) != KIND_FLOAT)
        return false;
    double value = float_value(number);
    memcpy(&bits, &value, sizeof bits);
    *rank = bits < 0 ? -(bits & INT64_MAX) : bits;
    return (bits & INT64_MAX) <= infinity;
}

int idem_vm_test(idem_vm *vm, idem_value left, idem_value right, idem_compare_op op)
{
    if (op <= COMPARE_GE) {
        if (exact_kind(left) == KIND_INT && exact_kind(right) == KIND_INT)
            return compare_int32(int_value(left), int_value(right), op);
#if IDEM_FULL
        int64_t left_rank, right_rank;
        if (rank_float(left, &left_rank) && rank_float(right, &right_rank))
            return compare_int32(left_rank > right_rank, left_rank < right_rank, op);
#endif
        if (!spend(vm, 1))
            return -1;
        if (IDEM_FULL && exact_kind(left) == KIND_STR && exact_kind(right) == KIND_STR &&
            (op == COMPARE_EQ || op == COMPARE_NE) && is_brief(left))
            return are_equal_strs(left, right) == (op == COMPARE_EQ);
        return idem_obj_test(vm, left, right, op);
    }
    if (op <= COMPARE_IS_NOT)
        return (left == right) == (op == COMPARE_IS);
    int found = idem_obj_contains(vm, right, left);
    return found < 0 ? found : found == (op == COMPARE_IN);
}

#if IDEM_FULL
idem_value idem_vm_iterate_range(idem_vm *vm, const idem_value *args, size_t count)
{
    if (count == 0 || count > 3)
        return NULL;
    for (size_t i = 0; i < count; i++)
        if (exact_kind(args[i]) != KIND_INT)
            return NULL;

    int32_t start = count > 1 ? int_value(args[0]) : 0, stop = int_value(args[count > 1]);
    int32_t step = count > 2 ? int_value(args[2]) : 1;
    idem_range_iterator *range = step == 0 ? NULL : take_cached(vm, granules_for(sizeof *range));
    if (!range)
        return NULL;
    uint32_t span = step > 0 ? (uint32_t)stop - (uint32_t)start : (uint32_t)start - (uint32_t)stop;
    uint32_t stride = step > 0 ? (uint32_t)step : -(uint32_t)step;

    range->typed.head.header = COUNT_ONE | KIND_RANGE_ITERATOR;
    range->typed.type = &idem_range_iterator_type;
    range->next = start;
    range->step = step;
    range->remaining = (step > 0 ? start < stop : start > stop) ? (span - 1) / stride + 1 : 0;
    return VALUE(range);
}
#endif
