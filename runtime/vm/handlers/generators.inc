/* Handlers of the dispatch loop: `for` loops, and suspending and resuming generators. */

for_next:
    left = REGISTER(2);
#if QUICK_IN_C
    if (exact_kind(left) == KIND_RANGE_ITERATOR) {
        idem_range_iterator *range = (idem_range_iterator *)left;
        int32_t value = range->next;

        if (UNLIKELY(range->remaining == 0)) {
            if (left->header != (COUNT_ONE | KIND_RANGE_ITERATOR) || !give_cached(vm, left, granules_for(sizeof *range)))
                goto exhausted;
            REGISTER(2) = UNBOUND;
            NEXT(5);
        }
        if (is_small_int(value)) {
            result = SMALL_INT(value);
        } else if (REGISTER(1)->header == (COUNT_ONE | KIND_INT)) {
            ((idem_int *)REGISTER(1))->value = value;
            advance_range(range);
            JUMP(5);
        } else {
            FRAME->pc = pc + 5;
            result = heap_new_small(vm, KIND_INT, sizeof(idem_int));
            if (UNLIKELY(!result))
                goto raised;
            ((idem_int *)result)->value = value;
        }
        advance_range(range);
        store_register(vm, &REGISTER(1), result);
        JUMP(5);
    }
    if (exact_kind(left) == KIND_LIST_ITERATOR || exact_kind(left) == KIND_TUPLE_ITERATOR) {
        idem_sequence_iterator *iterator = (idem_sequence_iterator *)left;
        idem_value sequence = iterator->sequence;

        /* A list and a tuple have their count in the same place. */
        if (LIKELY(sequence && iterator->index < tuple_count(sequence))) {
            result = (exact_kind(left) == KIND_LIST_ITERATOR ? as_list(sequence)->items
                                                            : tuple_items(sequence))[iterator->index++];
            store_register(vm, &REGISTER(1), retain_inline(result));
            JUMP(5);
        }
    }
#endif
    FRAME->pc = pc + 5;
    if (kind_of(left) == KIND_GENERATOR && is_suspended((const idem_generator *)left)) {
        if (!pass_through_delegator(vm))
            goto raised;
        callee = ((const idem_generator *)left)->frame;
        callee->result_register = pc[2];
        count = RESUMED_BY_FOR;
        result = NONE;
        goto resume;
    }
    /* The kinds from KIND_RANGE_ITERATOR on are built-in types, and GET_ITER has seen that this one is an
     * iterator. */
    result = exact_kind(left) <= KIND_OTHER &&
                     exact_kind(left) >= (IDEM_FULL ? KIND_RANGE_ITERATOR : KIND_OTHER)
                 ? ((const idem_typed *)left)->type->next(vm, left)
                 : idem_obj_next(vm, left);
    if (LIKELY(result)) {
        store_register(vm, &REGISTER(1), result);
        JUMP(5);
    }
#if HAS_THUMB2_HANDLERS
loop_ended:
#endif
    if (vm->exception && !idem_error_catch(vm, &idem_stop_iteration))
        goto raised;
#if QUICK_IN_C
exhausted:
#endif
    store_register(vm, &REGISTER(2), UNBOUND);
    NEXT(5);

send: {
    idem_value received;

    run = &REGISTER(1);
    ADVANCE(4);
    if (!pass_through_delegator(vm))
        goto raised;
    if (kind_of(run[0]) == KIND_GENERATOR && is_suspended((const idem_generator *)run[0])) {
        callee = ((const idem_generator *)run[0])->frame;
        if (run[1] == NONE || callee->state != FRAME_UNSTARTED) {
            callee->result_register = pc[-3];
            count = RESUMED_BY_SEND;
            result = run[1];
            run[1] = UNBOUND;
            goto resume;
        }
    }
    int outcome = idem_iterator_send(vm, run[0], run[1], &received);
    if (outcome < 0)
        goto raised;
    store_register(vm, &run[1], outcome == ITERATOR_YIELDED ? received : UNBOUND);
    if (outcome == ITERATOR_YIELDED)
        DISPATCH();
    store_register(vm, &run[0], received);
    JUMP(0);
}

/* `callee` is a suspended frame, `count` its new state, and `result` what it is sent. */
resume:
    if (UNLIKELY(!push_frame(vm, callee))) {
        idem_release(vm, result);
        goto too_deep;
    }
    resume_frame(vm, callee, (idem_frame_state)count, result);
    SWITCH_TO(callee);
    DISPATCH();

make_generator: {
    idem_generator *generator;

    ADVANCE(1);
    generator = idem_generator_new(vm, FRAME);
    if (!generator)
        goto raised;
    /* The call returns as any other does, but the frame lives on. */
    callee = generator->frame;
    pop_frame(vm, callee);
    count = callee->state;
    callee->state = FRAME_UNSTARTED;
    result = VALUE(generator);
    if (count == CALLED_BY_C)
        goto leave;
    SWITCH_TO(callee->caller);
    destination = &registers[callee->result_register];
    if (count == CALLED_BY_PYTHON)
        goto store_result;
    idem_raise_type_error(vm, "__init__() should return None, not '%T'", result);
    idem_release(vm, result);
    goto raised;
}

yield_sent:
    run = &REGISTER(1);
    ADVANCE(2);
    if (!pass_through_delegator(vm))
        goto raised;
    result = run[1];
    run[1] = UNBOUND;
    count = FRAME_DELEGATING;
    goto suspend;

yield:
    result = take_operand(registers, pc[2]);
    ADVANCE(4);
    count = FRAME_YIELDED;
suspend: {
    unsigned resumer = FRAME->state;

    callee = FRAME;
    callee->state = (uint8_t)count;
    pop_frame(vm, callee);
    if (resumer == RESUMED_BY_C)
        goto leave;
    SWITCH_TO(callee->caller);
    if (resumer == RESUMED_BY_FOR) {
        store_register(vm, &REGISTER(-4), result);
        JUMP(0);
    }
    destination = &REGISTER(-3) + 1;
    goto store_result;
}

generator_returned:
    count = callee->state;
    if (count == RESUMED_BY_C) {
        callee->state = FRAME_FINISHED;
        goto leave;
    }
    SWITCH_TO(callee->caller);
    destination = &registers[callee->result_register];
    idem_generator_finish(vm, (idem_generator *)*destination);
    if (!pass_through_delegator(vm)) {
        idem_release(vm, result);
        goto raised;
    }
    if (count == RESUMED_BY_SEND) {
        store_register(vm, destination, result);
        JUMP(0);
    }
    idem_release(vm, result);
    result = UNBOUND;
    goto store_result;
