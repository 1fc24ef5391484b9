/* Handlers of the dispatch loop: operators and branches on values of any type. */

binary:
    left = REGISTER(2);
    right = REGISTER(3);
    count = *pc;
    run_length = 4;
    goto binary_any;

binary_const:
    left = REGISTER(2);
    right = CONSTANT_AT(3);
    count = *pc - OP_ADD_CONST;
    if (*pc >= OP_CONST_ADD) {
        left = right;
        right = REGISTER(2);
        count = *pc - OP_CONST_ADD;
    }
    run_length = 5;

/* `count` is the opcode of the same operation on two registers; run_length is the instruction's size. */
binary_any: {
    bool in_place = count >= OP_IN_PLACE_ADD;
    idem_binary_op op = (idem_binary_op)(in_place ? count - OP_IN_PLACE_ADD : count);

    FRAME->pc = pc + run_length;
    destination = &REGISTER(1);
    if (is_plain_number(left) && is_plain_number(right)) {
        int stored = idem_vm_arithmetic(vm, destination, left, right, op);
        if (UNLIKELY(stored < 0))
            goto raised;
        if (LIKELY(stored))
            NEXT(run_length);
    }
    if (op == BINARY_ADD && left == *destination && left != right && exact_kind(left) == KIND_STR &&
        exact_kind(right) == KIND_STR && is_solely_owned(left) && !has_flag(left, STR_INTERNED) &&
        idem_str_append_in_place(vm, left, right))
        result = retain_inline(left);
    else
        result = idem_obj_binary(vm, left, right, in_place ? op + BINARY_IN_PLACE : op);
    if (UNLIKELY(!result))
        goto raised;
    USE_UP(pc[2]);
    if (run_length == 4)
        USE_UP(pc[3]);
    pc += run_length;
    goto store_result;
}

compare_jump_const:
    right = CONSTANT_AT(2);
    count = *pc - OP_JUMP_IF_LT_CONST;
    run_length = 6;
    goto compare_jump_any;

compare_jump:
    right = REGISTER(2);
    count = *pc - OP_JUMP_IF_LT;
    run_length = 5;

compare_jump_any: {
    bool wanted = count <= COMPARE_GE;
    int truth;

    FRAME->pc = pc + run_length;
    truth = test_quickly(vm, REGISTER(1), right, (idem_compare_op)(wanted ? count : count - (COMPARE_GE + 1)));
    if (UNLIKELY(truth < 0))
        goto raised;
    USE_UP(pc[1]);
    if (run_length == 5)
        USE_UP(pc[2]);
    pc += run_length;
    if (truth == wanted)
        JUMP(0);
    DISPATCH();
}

jump:
    JUMP(3);

jump_if_none:
    if (REGISTER(1) == NONE)
        JUMP(4);
    USE_UP(pc[1]);
    NEXT(4);

jump_if_not_none:
    if (REGISTER(1) == NONE)
        NEXT(4);
    USE_UP(pc[1]);
    JUMP(4);

jump_if_true:
    if (LIKELY(is_int32_or_bool(REGISTER(1)))) {
        if (int_value(REGISTER(1)))
            JUMP(4);
        NEXT(4);
    }
    goto jump_on_truth;

jump_if_false:
    if (LIKELY(is_int32_or_bool(REGISTER(1)))) {
        if (int_value(REGISTER(1)))
            NEXT(4);
        JUMP(4);
    }
jump_on_truth: {
    ADVANCE(4);
    int truth = idem_obj_truth(vm, REGISTER(-3));
    if (UNLIKELY(truth < 0))
        goto raised;
    USE_UP(pc[-3]);
    if (truth == (pc[-4] == OP_JUMP_IF_TRUE))
        JUMP(0);
    DISPATCH();
}

#if IDEM_FULL
jump_if_is_or_in: {
    ADVANCE(5);
    int truth = idem_vm_test(vm, REGISTER(-4), REGISTER(-3), COMPARE_IS + (pc[-5] - OP_JUMP_IF_IS));
    if (UNLIKELY(truth < 0))
        goto raised;
    USE_UP(pc[-4]);
    USE_UP(pc[-3]);
    if (truth)
        JUMP(0);
    DISPATCH();
}

keep_if: {
    ADVANCE(4);
    int truth = is_int32_or_bool(REGISTER(-3)) ? int_value(REGISTER(-3)) != 0 : idem_obj_truth(vm, REGISTER(-3));
    if (UNLIKELY(truth < 0))
        goto raised;
    if (truth == (pc[-4] == OP_KEEP_IF_TRUE))
        JUMP(0);
    USE_UP(pc[-3]);
    DISPATCH();
}

compare: {
    idem_compare_op op = pc[4];

    left = REGISTER(2);
    right = REGISTER(3);
    ADVANCE(5);
    if (op > COMPARE_GE || (exact_kind(left) <= KIND_BYTES && exact_kind(right) <= KIND_BYTES)) {
        int truth = op > COMPARE_GE ? idem_vm_test(vm, left, right, op) : test_quickly(vm, left, right, op);
        result = truth < 0 ? NULL : bool_value(truth);
    } else {
        result = idem_obj_compare(vm, left, right, op);
    }
    USE_UP(pc[-3]);
    USE_UP(pc[-2]);
    destination = &REGISTER(-4);
    goto store_checked;
}

unary:
    ADVANCE(4);
    result = idem_obj_unary(vm, REGISTER(-2), pc[-1]);
    USE_UP(pc[-2]);
    destination = &REGISTER(-3);
    goto store_checked;

logical_not:
    if (!is_int32_or_bool(REGISTER(2)))
        goto general;
    store_register(vm, &REGISTER(1), bool_value(int_value(REGISTER(2)) == 0));
    NEXT(3);

format:
    ADVANCE(4);
    result = idem_vm_format(vm, REGISTER(-2), NULL, pc[-1]);
    USE_UP(pc[-2]);
    destination = &REGISTER(-3);
    goto store_checked;
#endif
