/* Handlers of the dispatch loop: calls and returns.
 *
 * On the way to the shared labels: `run` is the first of run_length temporaries, which holds the callable;
 * there are `count` positional arguments at `args`; and pc is past the instruction. */

call_method:
    run = &REGISTER(2);
    count = pc[3] + 1u;
    args = run + 1;
    if (UNLIKELY(args[0] == UNBOUND)) {
        args++;
        count--;
    }
    goto call_positional;

call:
    run = &REGISTER(2);
    count = pc[3];
    args = run + 1;
call_positional:
    ADVANCE(4);
#if IDEM_FULL
    left = run[0];
#if QUICK_IN_C
    if (exact_kind(left) == KIND_NATIVE_FUNCTION || exact_kind(left) == KIND_NATIVE_METHOD) {
        result = idem_vm_call_native(vm, (const idem_member *)left, args, count);
        goto called;
    }
    if (exact_kind(left) == KIND_TYPE && is_class(as_type(left)))
        goto call_class;
#endif
    if (exact_kind(left) == KIND_TYPE && !is_class(as_type(left))) {
        if (left == VALUE(&idem_range_type) && is_used_by(pc, OP_GET_ITER, FRAME) && pc[1] == pc[2] &&
            (result = idem_vm_iterate_range(vm, args, count))) {
            pc += 3;
            idem_clear_registers(vm, args, count);
            store_register(vm, &REGISTER(-2), result);
            DISPATCH();
        }
        if (left == VALUE(&idem_super_type) && count == 0 && is_used_by(pc, OP_LOAD_METHOD, FRAME)) {
            idem_value self;
            result = idem_vm_find_super_method(vm, CONSTANT_AT(3), &self);
            if (result) {
                retain_inline(result);
                right = retain_inline(self);
                pc += 5;
                goto method_loaded;
            }
        }
        result = idem_obj_call(vm, left, args, count, NULL);
        goto called;
    }
#endif
#if QUICK_IN_C
call_generally:
#endif
    destination = &REGISTER(-3);
    run = &REGISTER(-2);
    run_length = (size_t)(args - run) + count;
    keywords = NULL;
    goto call_from_registers;

#if IDEM_FULL
/* The callable is immortal, and may be left where it is. */
called:
    if (UNLIKELY(!result))
        goto raised;
    for (; count > 0; count--)
        store_register(vm, args++, UNBOUND);
    store_register(vm, &REGISTER(-3), result);
    DISPATCH();
#endif

#if QUICK_IN_C
/* The instance takes the place of its class. */
call_class:
    right = plain_initialiser(vm, left);
    if (!right || ((const idem_function *)right)->code->simple_arity != count + 1)
        goto call_generally;
    result = idem_instance_new(vm, as_type(left));
    if (UNLIKELY(!result))
        goto raised;
    store_register(vm, &REGISTER(-2), result);
    callee = idem_frame_for_call(vm, right, result, args, count, NULL);
    if (UNLIKELY(!callee))
        goto raised;
    for (; count > 0; count--)
        store_register(vm, args++, UNBOUND);
    mark_as_init(callee, pc[-2]);
    callee->result_register = pc[-3];
    goto enter;
#endif

call_with_keywords:
    destination = &REGISTER(1);
    run = &REGISTER(2);
    run_length = pc[3] + (*pc == OP_CALL_KW ? 1u : 2u);
    args = run + (*pc == OP_CALL_METHOD_KW && run[1] == UNBOUND ? 2 : 1);
    keywords = CONSTANT_AT(4);
    count = (size_t)(run + run_length - args) - tuple_count(keywords);
    ADVANCE(6);
call_from_registers:
#if QUICK_IN_C
    callee = idem_vm_move_call(vm, run, args, count, keywords);
    if (LIKELY(callee)) {
        callee->result_register = (uint8_t)(destination - registers);
        goto enter;
    }
    if (UNLIKELY(vm->exception))
        goto raised;
#endif
    goto call_any;

call_spread:
    ADVANCE(3);
    if (!idem_vm_flatten_arguments(vm, &REGISTER(-1) + 1))
        goto raised;
    destination = &REGISTER(-2);
    run = &REGISTER(-1);
    run_length = 3;
    args = tuple_items(run[1]);
    keywords = run[2] == UNBOUND ? NULL : run[2];
    count = tuple_count(run[1]) - (keywords ? tuple_count(keywords) : 0);

call_any: {
    idem_value made;

    callee = idem_vm_begin_call(vm, run[0], args, count, keywords, &made);
    idem_clear_registers(vm, run, run_length);
    result = made;
    if (!callee)
        goto store_checked;
    callee->result_register = (uint8_t)(destination - registers);
    if (result) {
        run[0] = result;
        mark_as_init(callee, (size_t)(run - registers));
    }
}
enter:
    if (LIKELY(push_frame(vm, callee))) {
        SWITCH_TO(callee);
        SPEND_AND_DISPATCH();
    }

    frame_free(vm, callee);
    goto too_deep;

return_const:
    result = retain_inline(CONSTANT_AT(1));
    goto return_result;

return_register:
    result = REGISTER(1);
    REGISTER(1) = UNBOUND;
return_result:
    callee = FRAME;
    pop_frame(vm, callee);
    if (callee->state >= RESUMED_BY_C)
        goto generator_returned;
    if (callee->state == CALLED_BY_C) {
        frame_free(vm, callee);
        goto leave;
    }
    SWITCH_TO(callee->caller);
#if HAS_THUMB2_HANDLERS
    if (callee->state >= CALLED_AS_OPERATOR) {
        count = callee->state == CALLED_AS_OPERATOR ? operator_size(callee) : 0;
        frame_free(vm, callee);
        if (count == 0)
            idem_release(vm, result);
        else if (!idem_vm_finish_operator(vm, pc - count, result))
            goto raised;
        SPEND_AND_DISPATCH();
    }
#endif
    destination = &registers[callee->result_register];
    args = callee->state == CALLED_AS_INIT ? &registers[instance_register(callee)] : NULL;
    frame_free(vm, callee);
    if (SPEND() && !idem_budget_overdrawn(vm)) { /* a deep recursion can return a long way without a jump */
        idem_release(vm, result);
        idem_give_up(vm);
        goto raised;
    }
    if (args) {
        if (UNLIKELY(result != NONE)) {
            idem_raise_type_error(vm, "__init__() should return None, not '%T'", result);
            idem_release(vm, result);
            goto raised;
        }
        result = args[0];
        args[0] = UNBOUND;
    }
    goto store_result;
