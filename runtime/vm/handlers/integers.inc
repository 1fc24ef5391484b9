/* Handlers of the dispatch loop: operators on 32-bit ints. Any other case goes to the handlers of
 * operators.inc, which read the instruction again. */

#define BOTH_INT32() LIKELY(exact_kind(left) == KIND_INT && exact_kind(right) == KIND_INT)

/* `compute` sets *number from the two values and returns whether it could. */
#define INT_OPERATOR_FORM(compute, operand, size, otherwise) \
    { \
        int32_t number; \
        left = REGISTER(2); \
        right = (operand); \
        if (!BOTH_INT32() || UNLIKELY(!compute(int_value(left), int_value(right), &number))) \
            goto otherwise; \
        destination = &REGISTER(1); \
        pc += (size); \
        if (is_small_int(number)) { \
            store_register(vm, destination, SMALL_INT(number)); \
            DISPATCH(); \
        } \
        if (LIKELY((*destination)->header == (COUNT_ONE | KIND_INT))) { \
            ((idem_int *)*destination)->value = number; \
            DISPATCH(); \
        } \
        count = (uint32_t)number; \
        goto store_new_int; \
    }

#define INT_OPERATOR(label, compute) \
    label: \
    INT_OPERATOR_FORM(compute, REGISTER(3), 4, binary) \
    label##_const : INT_OPERATOR_FORM(compute, CONSTANT_AT(3), 5, binary_const)

INT_OPERATOR(add, add_int32)
INT_OPERATOR(subtract, subtract_int32)
INT_OPERATOR(multiply, multiply_int32)
INT_OPERATOR(floor_divide, floor_divide_int32)
INT_OPERATOR(modulo, modulo_int32)
INT_OPERATOR(shift_left, shift_left_int32)
INT_OPERATOR(shift_right, shift_right_int32)
INT_OPERATOR(bit_and, and_int32)
INT_OPERATOR(bit_or, or_int32)
INT_OPERATOR(bit_xor, xor_int32)

/* `count` has the bits of the value. */
store_new_int:
    FRAME->pc = pc;
    result = heap_new_small(vm, KIND_INT, sizeof(idem_int));
    if (UNLIKELY(!result))
        goto raised;
    ((idem_int *)result)->value = (int32_t)(uint32_t)count;
    store_register(vm, destination, result);
    DISPATCH();

#define INT_COMPARISON_FORM(operator, operand, size, otherwise) \
    left = REGISTER(1); \
    right = (operand); \
    if (!BOTH_INT32()) \
        goto otherwise; \
    if (int_value(left) operator int_value(right)) \
        JUMP(size); \
    NEXT(size);

#define INT_COMPARISON(label, operator) \
    label: \
    INT_COMPARISON_FORM(operator, REGISTER(2), 5, compare_jump) \
    label##_const : INT_COMPARISON_FORM(operator, CONSTANT_AT(2), 6, compare_jump_const)

INT_COMPARISON(jump_if_less, <)
INT_COMPARISON(jump_if_at_most, <=)
INT_COMPARISON(jump_if_equal, ==)
INT_COMPARISON(jump_if_unequal, !=)
INT_COMPARISON(jump_if_greater, >)
INT_COMPARISON(jump_if_at_least, >=)
