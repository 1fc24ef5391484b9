/* Iterators that draw on other iterators: enumerate, filter, zip and map. */
#include "object/containers/iterator.h"

/* Takes `source`, and fails if it is NULL. */
static idem_value adapter_new(idem_vm *vm, const idem_type *type, idem_value source, idem_value operand,
                              bool strict)
{
    idem_adapter *self = source ? idem_iterator_new(vm, type, source) : NULL;
    if (self) {
        self->operand = idem_retain(operand);
        self->strict = strict;
    }
    idem_release(vm, source);
    return VALUE(self);
}

/* idem_obj_next, with a short cut for the iterators that cannot recurse or go on for ever. */
static HOT_INLINE idem_value next_item(idem_vm *vm, idem_value iterator)
{
    unsigned kind = exact_kind(iterator);
    if (IDEM_FULL && (kind == KIND_LIST_ITERATOR || kind == KIND_TUPLE_ITERATOR)) {
        idem_sequence_iterator *position = (idem_sequence_iterator *)iterator;
        if (position->sequence && position->index < container_count(position->sequence))
            return retain_inline(sequence_items(position->sequence)[position->index++]);
    }
    return idem_obj_next(vm, iterator);
}

/* A StopIteration from the function ends the iteration. */
static idem_value end_or_fail(idem_vm *vm)
{
    idem_error_catch(vm, &idem_stop_iteration);
    return NULL;
}

static idem_value enumerate_next(idem_vm *vm, idem_value object)
{
    idem_adapter *self = (idem_adapter *)object;
    idem_value item = next_item(vm, self->source);
    if (!item)
        return NULL;
    idem_value number = self->operand;
    idem_value next = IDEM_FULL && kind_of(number) == KIND_INT && int_value(number) < INT32_MAX
                          ? idem_int_new(vm, int_value(number) + 1)
                          : idem_int_binary(vm, number, SMALL_INT(1), BINARY_ADD);
    if (next)
        self->operand = next;
    return idem_tuple_pair(vm, next ? number : NULL, item);
}

static CONSTRUCTOR(enumerate_construct)
{
    static const idem_signature signature = { .keywords = "iterable start", .required = 1, .total = 2 };
    idem_value bound[2];
    if (!idem_bind_arguments(vm, NAME(enumerate), &signature, args, count, keywords, bound))
        return NULL;
    idem_value start = bound[1] ? idem_to_index(vm, bound[1]) : SMALL_INT(0);
    idem_value result = start ? adapter_new(vm, type, idem_obj_iter(vm, bound[0]), start, false) : NULL;
    idem_release(vm, start);
    return result;
}

static idem_value filter_next(idem_vm *vm, idem_value object)
{
    const idem_adapter *self = (const idem_adapter *)object;
    for (idem_value item; (item = idem_obj_next(vm, self->source));) {
        idem_value verdict =
            self->operand == NONE ? idem_retain(item) : idem_obj_call1(vm, self->operand, item);
        int passes = verdict ? idem_obj_truth(vm, verdict) : -1;
        idem_release(vm, verdict);
        if (passes > 0)
            return item;
        idem_release(vm, item);
        if (passes < 0)
            return end_or_fail(vm);
    }
    return NULL;
}

static CONSTRUCTOR(filter_construct)
{
    idem_value bound[2];
    if (!idem_bind_positional(vm, type, 2, 2, args, count, keywords, bound))
        return NULL;
    return adapter_new(vm, type, idem_obj_iter(vm, bound[1]), bound[0], false);
}

/* The iterator at index `ended` has run out. Raises ValueError unless they all end together. */
static void check_lengths(idem_vm *vm, const idem_adapter *self, size_t ended)
{
    size_t culprit = ended;
    if (!ended) {
        idem_value extra = NULL;
        while (!extra && !vm->exception && ++culprit < tuple_count(self->source))
            extra = idem_obj_next(vm, tuple_items(self->source)[culprit]);
        if (!extra)
            return;
        idem_release(vm, extra);
    }
    idem_raise_value_error(vm, "%N() argument %z is %s than argument%s%z", self->typed.type, culprit + 1,
                           ended ? "shorter" : "longer", culprit == 1 ? " " : "s 1-", culprit);
}

static idem_value zip_next(idem_vm *vm, idem_value object)
{
    const idem_adapter *self = (const idem_adapter *)object;
    size_t count = tuple_count(self->source);
    if (IDEM_FULL && count == 2 && !self->strict) {
        idem_value first = next_item(vm, tuple_items(self->source)[0]);
        return first ? idem_tuple_pair(vm, first, next_item(vm, tuple_items(self->source)[1])) : NULL;
    }
    idem_value row = count ? idem_tuple_new(vm, NULL, count) : NULL;
    for (size_t i = 0; row && i < count; i++) {
        tuple_items(row)[i] = spend(vm, 1) ? next_item(vm, tuple_items(self->source)[i]) : NULL;
        if (!tuple_items(row)[i]) {
            idem_release(vm, row);
            if (IDEM_FULL && self->strict && !vm->exception)
                check_lengths(vm, self, i);
            return NULL;
        }
    }
    return row;
}

static idem_value map_next(idem_vm *vm, idem_value object)
{
    const idem_adapter *self = (const idem_adapter *)object;
    size_t count = tuple_count(self->source);
    idem_value drawn = count == 1 ? next_item(vm, tuple_items(self->source)[0]) : zip_next(vm, object);
    if (!drawn)
        return NULL;
    idem_value result = count == 1 ? idem_obj_call1(vm, self->operand, drawn)
                                   : idem_obj_call(vm, self->operand, tuple_items(drawn), count, NULL);
    release_hot(vm, drawn);
    return result ? result : end_or_fail(vm);
}

/* Makes a zip, or a map if there is a function. The keywords' values follow the iterables. */
static idem_value parallel_new(idem_vm *vm, const idem_type *type, idem_value function,
                               const idem_value *iterables, size_t count, idem_value keywords)
{
    static const idem_signature signature = { .keywords = "* strict", .total = 1 };
    idem_value option = NULL;
    if (!IDEM_FULL && keywords)
        return idem_raise_unsupported(vm, "strict");
    if (keywords && !idem_bind_arguments(vm, type->name, &signature, iterables + count, 0, keywords, &option))
        return NULL;
    int strict = option ? idem_obj_truth(vm, option) : 0;
    idem_value iterators = strict < 0 ? NULL : idem_tuple_new(vm, NULL, count);
    for (size_t i = 0; iterators && i < count; i++)
        if (!spend(vm, 2) || !(tuple_items(iterators)[i] = idem_obj_iter(vm, iterables[i])))
            idem_replace(vm, &iterators, NULL);
    return adapter_new(vm, type, iterators, function, strict);
}

static CONSTRUCTOR(zip_construct)
{
    return parallel_new(vm, type, NULL, args, count, keywords);
}

static CONSTRUCTOR(map_construct)
{
    if (count < 2)
        return idem_raise_type_error(vm, "map() must have at least two arguments.");
    return parallel_new(vm, type, args[0], args + 1, count - 1, keywords);
}

const idem_type idem_enumerate_type = {
    STATIC_TYPE(enumerate, KIND_OTHER, idem_adapter, 2),
    .flags = TYPE_SUBCLASSABLE | TYPE_GENERIC,
    .slots = &idem_no_slots,
    .construct = enumerate_construct,
    .next = enumerate_next,
};

const idem_type idem_filter_type = {
    STATIC_TYPE(filter, KIND_OTHER, idem_adapter, 2),
    .flags = TYPE_SUBCLASSABLE,
    .slots = &idem_no_slots,
    .construct = filter_construct,
    .next = filter_next,
};

const idem_type idem_zip_type = {
    STATIC_TYPE(zip, KIND_OTHER, idem_adapter, 2),
    .flags = TYPE_SUBCLASSABLE,
    .slots = &idem_no_slots,
    .construct = zip_construct,
    .next = zip_next,
};

const idem_type idem_map_type = {
    STATIC_TYPE(map, KIND_OTHER, idem_adapter, 2),
    .flags = TYPE_SUBCLASSABLE,
    .slots = &idem_no_slots,
    .construct = map_construct,
    .next = map_next,
};
