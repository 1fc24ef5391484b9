/* Handlers of the dispatch loop: subscripts, displays and unpacking. */

#if QUICK_IN_C
get_item_const:
    next = pc + 5;
    right = CONSTANT_AT(3);
    goto get_item_any;

get_item:
    next = pc + 4;
    right = REGISTER(3);
get_item_any:
    left = REGISTER(2);
    if (LIKELY(exact_kind(right) == KIND_INT) && LIKELY(result = item_at(left, int_value(right)))) {
        retain_inline(result);
    } else {
        /* Any other key could have a __hash__ that must be called. */
        result = exact_kind(left) == KIND_DICT && exact_kind(right) == KIND_STR
                     ? value_by_identity((const idem_dict *)left, right)
                     : NULL;
        FRAME->pc = next;
        result = result ? retain_inline(result) : idem_obj_get_item(vm, left, right);
        if (UNLIKELY(!result))
            goto raised;
        if (next == pc + 4)
            USE_UP(pc[3]);
    }
    USE_UP(pc[2]);
    store_register(vm, &REGISTER(1), result);
    pc = next;
    DISPATCH();

set_item:
    left = REGISTER(1);
    right = REGISTER(2);
    ADVANCE(4);
    if (exact_kind(left) == KIND_LIST && exact_kind(right) == KIND_INT &&
        LIKELY((uint32_t)int_value(right) < as_list(left)->count)) {
        store_register(vm, &as_list(left)->items[int_value(right)], take_operand(registers, pc[-1]));
    } else if (exact_kind(left) == KIND_BYTEARRAY && exact_kind(right) == KIND_INT &&
               exact_kind(REGISTER(-1)) == KIND_INT && (uint32_t)int_value(REGISTER(-1)) <= UINT8_MAX &&
               (uint32_t)int_value(right) < ((const idem_bytearray *)left)->size) {
        ((idem_bytearray *)left)->data[int_value(right)] = (uint8_t)int_value(REGISTER(-1));
    } else {
        if (UNLIKELY(!(exact_kind(left) == KIND_DICT ? idem_dict_set : idem_obj_set_item)(vm, left, right, REGISTER(-1))))
            goto raised;
        USE_UP(pc[-2]);
        USE_UP(pc[-1]);
    }
    USE_UP(pc[-3]);
    DISPATCH();

list_append: {
    idem_list *list = as_list(REGISTER(1));

    if (UNLIKELY(list->count == list->capacity))
        goto general;
    list->items[list->count++] = take_operand(registers, pc[2]);
    NEXT(3);
}
#endif

build_tuple:
    count = pc[3];
    if (UNLIKELY(count == 0 || sizeof(idem_tuple) + count * sizeof(idem_value) > CACHED_CLASSES * GRANULE))
        goto general;
    ADVANCE(4);
    result = heap_new_small(vm, KIND_TUPLE, sizeof(idem_tuple) + count * sizeof(idem_value));
    if (UNLIKELY(!result))
        goto raised;
    ((idem_tuple *)result)->count = (uint32_t)count;
    args = tuple_items(result);
    goto move_run;

build_list:
    count = pc[3];
    ADVANCE(4);
    result = idem_list_new(vm, NULL, count);
    if (UNLIKELY(!result))
        goto raised;
    as_list(result)->count = (uint32_t)count;
    args = as_list(result)->items;
move_run:
    for (run = &REGISTER(-2); count > 0; count--) {
        *args++ = *run;
        *run++ = UNBOUND;
    }
    store_register(vm, &REGISTER(-3), result);
    DISPATCH();

unpack_pair:
    args = exact_items(REGISTER(3), 2);
    if (UNLIKELY(!args))
        goto general;
    left = args[0];
    right = args[1];
    /* A pair that is about to die hands its references over. */
    if (QUICK_IN_C && pc[3] >= FRAME->local_count && REGISTER(3)->header == (COUNT_ONE | KIND_TUPLE) &&
        give_cached(vm, REGISTER(3), granules_for(sizeof(idem_tuple) + 2 * sizeof(idem_value)))) {
        REGISTER(3) = UNBOUND;
    } else {
        retain_inline(left);
        retain_inline(right);
        USE_UP(pc[3]);
    }
    store_register(vm, &REGISTER(1), left);
    store_register(vm, &REGISTER(2), right);
    NEXT(4);

unpack:
    count = pc[3];
    args = exact_items(REGISTER(2), count);
    if (UNLIKELY(!args))
        goto general;
    /* The targets are dead temporaries, so replacing them runs no Python code that could change a list. */
    left = take_operand(registers, pc[2]);
    for (run = &REGISTER(1); count > 0; count--)
        store_register(vm, run++, retain_inline(*args++));
    release_inline(vm, left);
    NEXT(4);
