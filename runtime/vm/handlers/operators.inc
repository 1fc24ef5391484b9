/* Handlers of the dispatch loop: operators and branches on values of any type. */

binary:
    next = pc + 4;
    right = REGISTER(3);
    goto binary_any;

binary_const:
    next = pc + 5;
    right = CONSTANT_AT(3);
binary_any:
    FRAME->pc = next;
    if (UNLIKELY(!idem_vm_binary(vm, pc, right)))
        goto raised;
    pc = next;
    DISPATCH();

compare_jump_const:
    next = pc + 6;
    right = CONSTANT_AT(2);
    count = *pc - OP_JUMP_IF_LT_CONST;
    goto compare_jump_any;

compare_jump:
    next = pc + 5;
    right = REGISTER(2);
    count = *pc - OP_JUMP_IF_LT;

/* `count` is the comparison, plus six if the jump is for when it is false. */
compare_jump_any: {
    FRAME->pc = next;
    int truth = idem_vm_test(vm, REGISTER(1), right, (idem_compare_op)(count > COMPARE_GE ? count - (COMPARE_GE + 1) : count));
    if (UNLIKELY(truth < 0))
        goto raised;
    count = truth == (count <= COMPARE_GE);
}
#if QUICK_IN_C
jump_decided:
#endif
    USE_UP(pc[1]);
    if (next == pc + 5)
        USE_UP(pc[2]);
    pc = next;
    if (count)
        JUMP(0);
    DISPATCH();

#if !HAS_THUMB2_HANDLERS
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
#endif

#if QUICK_IN_C
jump_if_is_or_in: {
    FRAME->pc = next = pc + 5;
    int truth = idem_vm_test(vm, REGISTER(1), REGISTER(2), COMPARE_IS + (*pc - OP_JUMP_IF_IS));
    if (UNLIKELY(truth < 0))
        goto raised;
    count = (size_t)truth;
    goto jump_decided;
}

compare:
    left = REGISTER(2);
    right = REGISTER(3);
    if (exact_kind(left) != KIND_INT || exact_kind(right) != KIND_INT || pc[4] > COMPARE_GE)
        goto general;
    store_register(vm, &REGISTER(1), bool_value(compare_int32(int_value(left), int_value(right), pc[4])));
    NEXT(5);
#endif
