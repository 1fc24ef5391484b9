/* Handlers of the dispatch loop: attributes and methods. */

get_attr: {
    idem_value object = REGISTER(2), name = CONSTANT_AT(3), found;

    if (QUICK_IN_C && LIKELY(exact_kind(object) == KIND_INSTANCE)) {
        const idem_instance *instance = (const idem_instance *)object;
        const idem_cache_entry *entry = attribute_entry(vm, instance->typed.type, name);

        if (LIKELY(entry->index < instance->capacity))
            result = instance->values[entry->index];
        else
            result = entry->action == ACTION_CLASS_VALUE && !instance->dict ? entry->value : NULL;
        if (LIKELY(result)) {
            retain_inline(result);
            USE_UP(pc[2]);
            store_register(vm, &REGISTER(1), result);
            NEXT(5);
        }
    }
    ADVANCE(5);
    switch (idem_vm_find_attribute(vm, REGISTER(-3), CONSTANT_AT(-2), &found)) {
    case FOUND_VALUE:
        result = found;
        break;
    case FOUND_METHOD:
        result = idem_bound_method_new(vm, found, REGISTER(-3));
        break;
    case FOUND_CLASS_METHOD:
        result = idem_bound_method_new(vm, found, class_of_receiver(REGISTER(-3)));
        break;
    case FOUND_GETTER:
        callee = idem_frame_for_call(vm, found, REGISTER(-3), NULL, 0, NULL);
        if (!callee)
            goto raised;
        callee->result_register = pc[-4];
        USE_UP(pc[-3]);
        goto enter;
    default:
        goto raised;
    }
    USE_UP(pc[-3]);
    destination = &REGISTER(-4);
    goto store_checked;
}

#if QUICK_IN_C
set_attr: {
    idem_instance *instance = (idem_instance *)REGISTER(1);

    if (UNLIKELY(exact_kind(instance) != KIND_INSTANCE))
        goto general;
    const idem_cache_entry *entry = attribute_entry(vm, instance->typed.type, CONSTANT_AT(3));
    size_t index = entry->index;
    if (UNLIKELY(entry->store < STORE_VALUE || index >= instance->capacity))
        goto general;

    idem_value old = instance->values[index];
    if (!old && entry->store == STORE_VALUE) {
        if (UNLIKELY(instance->dict || index < instance->filled))
            goto general;
        instance->filled = (uint16_t)(index + 1);
    }
    instance->values[index] = take_operand(registers, pc[2]);
    if (old)
        release_inline(vm, old);
    USE_UP(pc[1]);
    NEXT(5);
}
#endif

/* Leaves a function and its self, or else any callable and UNBOUND. */
load_method: {
    idem_value object = REGISTER(2), name = CONSTANT_AT(3), found;
    unsigned kind = exact_kind(object);
    const idem_type *type = NULL; /* set if no dict can hide the type's methods */

    if (kind == KIND_INSTANCE)
        type = ((const idem_instance *)object)->dict ? NULL : ((const idem_typed *)object)->type;
    else if (kind <= KIND_FROZENSET)
        type = idem_kind_types[kind];
    if (QUICK_IN_C && LIKELY(type)) {
        const idem_cache_entry *entry = attribute_entry(vm, type, name);
        if (LIKELY(entry->action == ACTION_METHOD && entry->index == NO_INDEX)) {
            result = retain_inline(entry->value);
            right = take_operand(registers, pc[2]);
            pc += 5;
            goto method_loaded;
        }
    }
    ADVANCE(5);
    int what = idem_vm_find_attribute(vm, REGISTER(-3), CONSTANT_AT(-2), &found);
    if (what == FOUND_METHOD) {
        result = retain_inline(found);
        right = take_operand(registers, pc[-3]);
    } else if (what == FOUND_CLASS_METHOD) {
        result = idem_retain(found);
        right = idem_retain(class_of_receiver(REGISTER(-3)));
        USE_UP(pc[-3]);
    } else {
        result = what == FOUND_VALUE ? found : what == FOUND_GETTER ? idem_obj_call1(vm, found, REGISTER(-3)) : NULL;
        if (!result)
            goto raised;
        USE_UP(pc[-3]);
        right = UNBOUND;
    }
method_loaded:
    destination = &REGISTER(-4);
    store_register(vm, destination + 1, right);
    store_register(vm, destination, result);
    DISPATCH();
}
