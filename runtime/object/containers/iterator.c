/* Iterators that go by position: over tuples and lists, over anything with __getitem__, and reversed.
 *
 * Each drops its sequence at the end, and so stays exhausted even if the sequence grows. */
#include "object/containers/iterator.h"

#include "object/text/bytes.h"

/* The action may resize a bytearray, so the data is looked up for each byte. */
static int for_each_byte(idem_vm *vm, idem_value bytes, idem_item_action action, void *context)
{
    const idem_bytearray *array = exact_kind(bytes) == KIND_BYTEARRAY ? (const idem_bytearray *)bytes : NULL;
    int outcome = WALK_ON;
    for (uint32_t i = 0; outcome == WALK_ON && i < (array ? array->size : str_size(bytes)); i++) {
        uint8_t byte = array ? array->data[i] : (uint8_t)str_data(bytes)[i];
        outcome = spend(vm, 1) ? action(vm, context, SMALL_INT(byte)) : WALK_FAILED;
    }
    return outcome;
}

int idem_for_each(idem_vm *vm, idem_value iterable, idem_item_action action, void *context)
{
    if (IDEM_FULL && (exact_kind(iterable) == KIND_BYTES || exact_kind(iterable) == KIND_BYTEARRAY))
        return for_each_byte(vm, iterable, action, context);
    int outcome = WALK_ON;
    if (IDEM_FULL && is_exact_sequence(iterable)) {
        for (uint32_t i = 0; outcome == WALK_ON && i < container_count(iterable); i++) {
            idem_value item = retain_hot(sequence_items(iterable)[i]);
            outcome = spend(vm, 1) ? action(vm, context, item) : WALK_FAILED;
            release_hot(vm, item);
        }
        return outcome;
    }
    idem_value iterator = idem_obj_iter(vm, iterable);
    if (!iterator)
        return WALK_FAILED;
    /* One check of the stack serves for every step of a built-in iterator. */
    idem_value (*step)(idem_vm *, idem_value) = idem_obj_next;
    if (IDEM_FULL && exact_kind(iterator) >= KIND_GENERATOR && exact_kind(iterator) <= KIND_OTHER &&
        layout_type_of(iterator)->next) {
        step = layout_type_of(iterator)->next;
        outcome = idem_check_stack(vm) ? WALK_ON : WALK_FAILED;
    }
    while (outcome == WALK_ON) {
        idem_value item = !IDEM_FULL || spend(vm, 1) ? step(vm, iterator) : NULL;
        if (!item) {
            outcome = vm->exception ? WALK_FAILED : WALK_ON;
            break;
        }
        outcome = action(vm, context, item);
        release_hot(vm, item);
    }
    idem_release(vm, iterator);
    return outcome;
}

void *idem_iterator_new(idem_vm *vm, const idem_type *type, idem_value source)
{
    idem_typed *iterator = idem_object_new(vm, type, 0);
    if (iterator)
        *(idem_value *)(iterator + 1) = idem_retain(source);
    return iterator;
}

static idem_value exhaust(idem_vm *vm, idem_sequence_iterator *iterator)
{
    idem_replace(vm, &iterator->sequence, NULL);
    return NULL;
}

static idem_value sequence_iterator_next(idem_vm *vm, idem_value self)
{
    idem_sequence_iterator *iterator = (idem_sequence_iterator *)self;
    if (!iterator->sequence || iterator->index >= container_count(iterator->sequence))
        return exhaust(vm, iterator);
    return retain_hot(sequence_items(iterator->sequence)[iterator->index++]);
}

/* sequence[index], where IndexError and StopIteration mean the end. */
static idem_value fetch_item(idem_vm *vm, idem_sequence_iterator *iterator, uint32_t index)
{
    /* __getitem__ may exhaust this very iterator, so the sequence is held meanwhile. */
    idem_value sequence = idem_retain(iterator->sequence), item = idem_obj_item_at(vm, sequence, index);
    idem_release(vm, sequence);
    if (!item && (idem_error_catch(vm, &idem_index_error) || idem_error_catch(vm, &idem_stop_iteration)))
        return exhaust(vm, iterator);
    return item;
}

static idem_value index_iterator_next(idem_vm *vm, idem_value self)
{
    idem_sequence_iterator *iterator = (idem_sequence_iterator *)self;
    idem_value item = iterator->sequence ? fetch_item(vm, iterator, iterator->index) : NULL;
    if (item)
        iterator->index++;
    return item;
}

/* Going backward, `index` is how many items are left. */
static idem_value reversed_next(idem_vm *vm, idem_value self)
{
    idem_sequence_iterator *iterator = (idem_sequence_iterator *)self;
    idem_value item =
        iterator->sequence && iterator->index ? fetch_item(vm, iterator, --iterator->index) : NULL;
    return item ? item : exhaust(vm, iterator);
}

#if IDEM_FULL
static idem_value list_reverse_iterator_next(idem_vm *vm, idem_value self)
{
    idem_sequence_iterator *iterator = (idem_sequence_iterator *)self;
    if (!iterator->sequence || iterator->index - 1 >= container_count(iterator->sequence))
        return exhaust(vm, iterator);
    return retain_hot(as_list(iterator->sequence)->items[--iterator->index]);
}

static NATIVE(length_hint)
{
    const idem_sequence_iterator *iterator = (const idem_sequence_iterator *)args[0];
    idem_value (*next)(idem_vm *, idem_value) = iterator->typed.type->next;
    if (!iterator->sequence)
        return SMALL_INT(0);
    if (!idem_find_special(vm, iterator->sequence, NAME(__len__)))
        return NOT_IMPLEMENTED;
    idem_value sequence = idem_retain(iterator->sequence);
    ptrdiff_t length = idem_obj_length(vm, sequence);
    idem_release(vm, sequence);
    if (length < 0)
        return NULL;
    if ((size_t)length < iterator->index)
        return SMALL_INT(0);
    bool backward = next == reversed_next || next == list_reverse_iterator_next;
    return idem_int_from_u64(vm, backward ? iterator->index : (size_t)length - iterator->index);
}
#endif

static const idem_type tuple_iterator_type = {
    STATIC_TYPE(tuple_iterator, KIND_TUPLE_ITERATOR, idem_sequence_iterator, 1),
    ITERATOR(&tuple_iterator_type, sequence_iterator_next, length_hint),
};

static const idem_type list_iterator_type = {
    STATIC_TYPE(list_iterator, KIND_LIST_ITERATOR, idem_sequence_iterator, 1),
    ITERATOR(&list_iterator_type, sequence_iterator_next, length_hint),
};

static const idem_type index_iterator_type = {
    STATIC_TYPE(iterator, KIND_OTHER, idem_sequence_iterator, 1),
    ITERATOR(&index_iterator_type, index_iterator_next, length_hint),
};

idem_value idem_sequence_iter(idem_vm *vm, idem_value self)
{
    const idem_type *type = kind_of(self) == KIND_TUPLE ? &tuple_iterator_type : &list_iterator_type;
    idem_sequence_iterator *iterator = heap_new_small(vm, type->kind, sizeof(idem_sequence_iterator));
    if (iterator) {
        iterator->typed.type = type;
        iterator->sequence = retain_hot(self);
        iterator->index = 0;
    }
    return VALUE(iterator);
}

idem_value idem_index_iterator_new(idem_vm *vm, idem_value sequence)
{
    return idem_iterator_new(vm, &index_iterator_type, sequence);
}

static idem_value backward_iterator_new(idem_vm *vm, const idem_type *type, idem_value sequence,
                                        size_t length)
{
    idem_sequence_iterator *iterator = idem_iterator_new(vm, type, sequence);
    if (iterator)
        iterator->index = (uint32_t)length;
    return VALUE(iterator);
}

#if IDEM_FULL
static const idem_type list_reverse_iterator_type = {
    STATIC_TYPE(list_reverseiterator, KIND_OTHER, idem_sequence_iterator, 1),
    ITERATOR(&list_reverse_iterator_type, list_reverse_iterator_next, length_hint),
};

NATIVE(idem_list_reversed)
{
    return backward_iterator_new(vm, &list_reverse_iterator_type, args[0], container_count(args[0]));
}
#endif

static CONSTRUCTOR(reversed_construct)
{
    idem_value sequence;
    if (!idem_bind_positional(vm, type, 1, 1, args, count, keywords, &sequence))
        return NULL;
    idem_value method = idem_find_special(vm, sequence, NAME(__reversed__));
    if (method && method != NONE)
        return idem_call_special(vm, method, sequence, NULL, 0);
    if (method || !idem_find_special(vm, sequence, NAME(__getitem__)))
        return idem_raise_type_error(vm, "'%T' object is not reversible", sequence);
    ptrdiff_t length = idem_obj_length(vm, sequence);
    return length < 0 ? NULL : backward_iterator_new(vm, type, sequence, (size_t)length);
}

const idem_type idem_reversed_type = {
    STATIC_TYPE(reversed, KIND_OTHER, idem_sequence_iterator, 1),
    ITERATOR(&idem_reversed_type, reversed_next, length_hint),
    .flags = TYPE_SUBCLASSABLE,
    .construct = reversed_construct,
};
