/* Handlers of the dispatch loop: operators on 32-bit ints and on floats, and equality of strs. Any other case
 * goes to the handlers of operators.inc. */

#define BOTH(kind) (exact_kind(left) == (kind) && exact_kind(right) == (kind))

/* `compute` sets *number from the two values and returns whether it could. */
#define INT_OPERATOR_FORM(compute, operand, size, otherwise) \
    { \
        int32_t number; \
        left = REGISTER(2); \
        right = (operand); \
        if (UNLIKELY(!BOTH(KIND_INT)) || UNLIKELY(!compute(int_value(left), int_value(right), &number))) { \
            next = pc + (size); \
            goto otherwise; \
        } \
        size_t index = pc[1]; \
        idem_value old = registers[index]; \
        if (old->header == (COUNT_ONE | KIND_INT)) { \
            if (LIKELY(!is_small_int(number))) { \
                ((idem_int *)old)->value = number; \
                NEXT(size); \
            } \
        } else if (LIKELY(is_immortal(old) && is_small_int(number))) { \
            registers[index] = SMALL_INT(number); \
            NEXT(size); \
        } \
        pc += (size); \
        destination = &registers[index]; \
        count = (uint32_t)number; \
        goto store_int; \
    }

#define INT_OPERATOR(label, compute, otherwise) \
    label: \
    INT_OPERATOR_FORM(compute, REGISTER(3), 4, otherwise) \
    label##_const : INT_OPERATOR_FORM(compute, CONSTANT_AT(3), 5, otherwise)

INT_OPERATOR(add, add_int32, add_floats)
INT_OPERATOR(subtract, subtract_int32, subtract_floats)
INT_OPERATOR(multiply, multiply_int32, multiply_floats)
INT_OPERATOR(floor_divide, floor_divide_int32, binary_any)
INT_OPERATOR(modulo, modulo_int32, binary_any)
INT_OPERATOR(shift_left, shift_left_int32, binary_any)
INT_OPERATOR(shift_right, shift_right_int32, binary_any)
bit_and:
INT_OPERATOR_FORM(and_int32, REGISTER(3), 4, binary_any)

/* `if x & MASK` needs no int for the result. */
bit_and_const:
    if (pc[5] == OP_JUMP_IF_FALSE && pc[6] == pc[1] && pc[1] >= FRAME->local_count) {
        left = REGISTER(2);
        right = CONSTANT_AT(3);
        if (LIKELY(BOTH(KIND_INT))) {
            if (int_value(left) & int_value(right))
                NEXT(9);
            JUMP(9);
        }
    }
INT_OPERATOR_FORM(and_int32, CONSTANT_AT(3), 5, binary_any)

INT_OPERATOR(bit_or, or_int32, binary_any)
INT_OPERATOR(bit_xor, xor_int32, binary_any)

/* `count` has the bits of the value. */
store_int:
    left = *destination;
    if (is_small_int((int32_t)(uint32_t)count)) {
        *destination = SMALL_INT((int32_t)(uint32_t)count);
        if (left->header != (COUNT_ONE | KIND_INT) || UNLIKELY(!give_cached(vm, left, granules_for(sizeof(idem_int)))))
            release_shared(vm, left);
        DISPATCH();
    }
    FRAME->pc = pc;
    result = heap_new_small(vm, KIND_INT, sizeof(idem_int));
    if (UNLIKELY(!result))
        goto raised;
    ((idem_int *)result)->value = (int32_t)(uint32_t)count;
    *destination = result;
    release_inline(vm, left);
    DISPATCH();

{
    double real;

add_floats:
    if (!BOTH(KIND_FLOAT))
        goto binary_any;
    real = float_value(left) + float_value(right);
    goto store_float;

subtract_floats:
    if (!BOTH(KIND_FLOAT))
        goto binary_any;
    real = float_value(left) - float_value(right);
    goto store_float;

const_subtract:
    next = pc + 5;
    left = REGISTER(2);
    right = CONSTANT_AT(3);
    if (!BOTH(KIND_FLOAT))
        goto binary_any;
    real = float_value(right) - float_value(left);
    goto store_float;

true_divide_const:
    next = pc + 5;
    right = CONSTANT_AT(3);
    goto divide_floats;

true_divide:
    next = pc + 4;
    right = REGISTER(3);
divide_floats:
    left = REGISTER(2);
    if (!BOTH(KIND_FLOAT) || is_zero(float_value(right)))
        goto binary_any;
    if (SPEND() && !idem_budget_overdrawn(vm))
        goto binary_any; /* which raises the abort */
    real = idem_divide_doubles(float_value(left), float_value(right));
    goto store_float;

multiply_floats:
    if (!BOTH(KIND_FLOAT))
        goto binary_any;
    if (SPEND() && !idem_budget_overdrawn(vm))
        goto binary_any;
    real = float_value(left) * float_value(right);
store_float:
    left = REGISTER(1);
    if (left->header == (COUNT_ONE | KIND_FLOAT)) {
        ((idem_float *)left)->value = real;
    } else {
        FRAME->pc = next;
        result = heap_new_small(vm, KIND_FLOAT, sizeof(idem_float));
        if (UNLIKELY(!result))
            goto raised;
        ((idem_float *)result)->value = real;
        REGISTER(1) = result;
        release_inline(vm, left);
    }
    pc = next;
    DISPATCH();
}

#define INT_COMPARISON_FORM(operator, operand, size, otherwise) \
    left = REGISTER(1); \
    right = (operand); \
    if (UNLIKELY(!BOTH(KIND_INT))) { \
        if ((0 operator 1) != (1 operator 0) || !BOTH(KIND_STR) || !is_brief(left)) \
            goto otherwise; \
        next = pc + (size); \
        count = (0 operator 1); \
        goto jump_on_equal_strs; \
    } \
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

/* Only == and != come here, being the symmetric ones; `count` is 1 for !=. */
jump_on_equal_strs:
    count ^= are_equal_strs(left, right);
    goto jump_decided;
