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
    if (exact_kind(run[0]) == KIND_FUNCTION && LIKELY(((const idem_function *)run[0])->code->simple_arity == count)) {
        /* The arguments and the function move to the new frame, so no count changes. */
        idem_function *function = (idem_function *)run[0];
        const idem_code *code = function->code;
        size_t register_count = code->register_count, granules = granules_for(frame_size(register_count));

        callee = LIKELY(granules <= CACHED_CLASSES) ? take_cached(vm, granules) : NULL;
        if (UNLIKELY(!callee) && !(callee = idem_frame_allocate(vm, register_count)))
            goto raised;
        callee->head.header = KIND_FRAME;
        callee->function = function;
        callee->result_register = pc[-3];
        callee->state = CALLED_BY_PYTHON;
        callee->local_count = code->local_count;
        callee->register_count = (uint8_t)register_count;
        run[0] = UNBOUND;

        idem_value *slot = callee->registers, *end = slot + register_count;
        for (; count > 0; count--) {
            *slot++ = *args;
            *args++ = UNBOUND;
        }
        while (slot != end)
            *slot++ = UNBOUND;
        callee->pc = code->bytecode;
        if (UNLIKELY(!push_frame(vm, callee)))
            goto refuse_frame;
        registers = callee->registers;
        constants = code->constants;
        pc = code->bytecode;
        SPEND_AND_DISPATCH();
    }
    if (exact_kind(run[0]) == KIND_NATIVE_FUNCTION || exact_kind(run[0]) == KIND_NATIVE_METHOD) {
        result = idem_native_call(vm, run[0], args, count, NULL);
        if (UNLIKELY(!result))
            goto raised;
        /* The callable is immortal, and may be left where it is. */
        for (; count > 0; count--)
            store_register(vm, args++, UNBOUND);
        store_register(vm, &REGISTER(-3), result);
        DISPATCH();
    }
#endif
    destination = &REGISTER(-3);
    run_length = (size_t)(args - run) + count;
    keywords = NULL;
    goto call_any;

call_with_keywords:
    destination = &REGISTER(1);
    run = &REGISTER(2);
    run_length = pc[3] + (*pc == OP_CALL_KW ? 1u : 2u);
    args = run + (*pc == OP_CALL_METHOD_KW && run[1] == UNBOUND ? 2 : 1);
    keywords = CONSTANT_AT(4);
    count = (size_t)(run + run_length - args) - tuple_count(keywords);
    ADVANCE(6);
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
        callee->state = CALLED_AS_INIT;
        callee->head.header = KIND_FRAME | (uint32_t)(run - registers) << COUNT_SHIFT;
    }
}
enter:
    if (LIKELY(push_frame(vm, callee))) {
        SWITCH_TO(callee);
        SPEND_AND_DISPATCH();
    }
#if IDEM_FULL
refuse_frame:
#endif
    idem_frame_free(vm, callee);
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
#if IDEM_FULL
    if (LIKELY(callee->state == CALLED_BY_PYTHON)) {
        const idem_function *function = callee->function;
        idem_value *end = registers + callee->register_count;

        do
            release_inline(vm, *registers++);
        while (registers != end);
        SWITCH_TO(callee->caller);
        destination = &registers[callee->result_register];

        size_t size = frame_size(callee->register_count), granules = granules_for(size);
        if (UNLIKELY(granules > CACHED_CLASSES || !give_cached(vm, callee, granules)))
            idem_heap_free(vm, callee, size);
        release_inline(vm, function);
        store_register(vm, destination, result);
        DISPATCH();
    }
#endif
    if (callee->state >= RESUMED_BY_C)
        goto generator_returned;
    if (callee->state == CALLED_BY_C) {
        idem_frame_free(vm, callee);
        goto leave;
    }
    SWITCH_TO(callee->caller);
    destination = &registers[callee->result_register];
    run = callee->state == CALLED_AS_INIT ? &registers[instance_register(callee)] : NULL;
    idem_frame_free(vm, callee);
    if (run) {
        if (UNLIKELY(result != NONE)) {
            idem_raise_type_error(vm, "__init__() should return None, not '%T'", result);
            idem_release(vm, result);
            goto raised;
        }
        result = run[0];
        run[0] = UNBOUND;
    }
    goto store_result;
