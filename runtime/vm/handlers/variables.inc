/* Handlers of the dispatch loop: registers, globals and cells. */

#if !HAS_THUMB2_HANDLERS
move:
    result = REGISTER(2);
    REGISTER(2) = UNBOUND;
    store_register(vm, &REGISTER(1), result);
    NEXT(3);

copy:
    store_register(vm, &REGISTER(1), retain_inline(REGISTER(2)));
    NEXT(3);

load_const:
    store_register(vm, &REGISTER(1), retain_inline(CONSTANT_AT(2)));
    NEXT(4);

clear:
    store_register(vm, &REGISTER(1), UNBOUND);
    NEXT(2);
#endif

#if IDEM_FULL
load_name:
    if (registers[0] != FRAME->function->globals)
        goto general;
#endif
load_global: {
    idem_value globals = FRAME->function->globals, name = CONSTANT_AT(2);
    const idem_cache_entry *entry = cache_entry(&vm->global_cache, globals, name);

    if (!HAS_THUMB2_HANDLERS && LIKELY(is_cached(entry, globals, name))) {
        store_register(vm, &REGISTER(1), retain_inline(*entry->slot));
        NEXT(4);
    }
    destination = &REGISTER(1);
    ADVANCE(4);
    result = idem_vm_load_global(vm, globals, name);
    goto store_checked;
}

#if IDEM_FULL
store_name:
    if (registers[0] != FRAME->function->globals || exact_kind(registers[0]) != KIND_DICT)
        goto general;
store_global: {
    idem_value globals = FRAME->function->globals, name = CONSTANT_AT(2);
    const idem_cache_entry *entry = cache_entry(&vm->global_cache, globals, name);
    const idem_dict *dict = (const idem_dict *)globals;

    /* The cached slot may be a built-in's, which this store would hide rather than change. */
    if (is_cached(entry, globals, name) &&
        (uintptr_t)entry->slot - (uintptr_t)dict->entries < dict->used * sizeof(idem_dict_entry)) {
        destination = entry->slot;
    } else {
        idem_dict_entry *found = idem_dict_find_name(vm, globals, name);
        if (!found)
            goto general;
        destination = &found->value;
    }
    result = take_operand(registers, pc[1]);
    ADVANCE(4);
    goto store_result;
}

#if QUICK_IN_C
check_bound:
    if (UNLIKELY(REGISTER(1) == UNBOUND))
        goto general;
    NEXT(2);

load_cell:
    left = REGISTER(2);
    goto load_from_cell;
load_free:
    left = FRAME->function->cells[pc[2]];
load_from_cell:
    result = ((const idem_cell *)left)->value;
    if (UNLIKELY(!result))
        goto general;
    store_register(vm, &REGISTER(1), retain_inline(result));
    NEXT(3);
#endif

store_cell:
    left = REGISTER(2);
    goto store_to_cell;
store_free:
    left = FRAME->function->cells[pc[2]];
store_to_cell:
    result = take_operand(registers, pc[1]);
    ADVANCE(3);
    idem_replace(vm, &((idem_cell *)left)->value, result);
    DISPATCH();
#endif
