/* _collections: the deque, a ring of references that grows and shrinks.
 *
 * Work at either end is amortised O(1). Whatever takes O(n) anyway is done by a list of the items. */
#include "object/containers/iterator.h"
#include "object/functions/module.h"

#if IDEM_FULL

typedef struct {
    idem_typed typed;
    idem_value limit; /* maxlen: a 32-bit int, or NULL */
    idem_value *ring;
    uint32_t first, count, capacity;
    uint32_t version; /* changes whenever items come, go or move */
} deque;

enum { RIGHT, LEFT };

/* A ring always keeps this much spare room, rather than give it back. */
enum { KEPT_SLACK = 8 };

static const idem_type deque_type;

static deque *as_deque(idem_value value)
{
    return (deque *)value;
}

/* index is at most the capacity. */
static idem_value *item_at(const deque *self, uint32_t index)
{
    index += self->first;
    return &self->ring[index < self->capacity ? index : index - self->capacity];
}

static bool is_full(const deque *self)
{
    return self->limit && self->count >= (uint32_t)int_value(self->limit);
}

static void deque_destroy(idem_vm *vm, idem_value self)
{
    idem_raw_free(vm, as_deque(self)->ring, as_deque(self)->capacity * sizeof(idem_value));
}

/* Moves to a ring with room for a quarter more. Returns false, raising nothing, if there is no memory or an
 * abort. */
static bool refit(idem_vm *vm, deque *self)
{
    uint32_t capacity = self->count + self->count / 4 + 4;
    if (self->limit && capacity > (uint32_t)int_value(self->limit))
        capacity = (uint32_t)int_value(self->limit);
    idem_value *ring = idem_raw_try_resize(vm, NULL, 0, array_size(capacity, sizeof(idem_value)));
    if (!ring)
        return false;
    for (uint32_t i = 0; i < self->count; i++) {
        if (!carry_on_at(vm, i)) {
            idem_raw_free(vm, ring, capacity * sizeof(idem_value));
            return false;
        }
        ring[i] = *item_at(self, i);
    }
    deque_destroy(vm, VALUE(self));
    self->ring = ring;
    self->first = 0;
    self->capacity = capacity;
    return true;
}

/* Returns the reference that the deque held. */
static idem_value take(deque *self, int end)
{
    idem_value item = *item_at(self, end == LEFT ? 0 : self->count - 1);
    if (end == LEFT)
        self->first = (uint32_t)(item_at(self, 1) - self->ring);
    self->count--;
    self->version++;
    return item;
}

/* Takes the item. There must be room. */
static void put(deque *self, int end, idem_value item)
{
    if (end == LEFT)
        self->first = (self->first ? self->first : self->capacity) - 1;
    *item_at(self, end == LEFT ? 0 : self->count) = item;
    self->count++;
    self->version++;
}

static bool push(idem_vm *vm, deque *self, int end, idem_value item)
{
    if (self->limit == SMALL_INT(0))
        return true;
    idem_value evicted = is_full(self) ? take(self, !end) : NULL;
    if (self->count == self->capacity && !refit(vm, self))
        return refuse_memory(vm);
    put(self, end, idem_retain(item));
    idem_release(vm, evicted);
    return true;
}

static NATIVE(deque_append)
{
    return none_if(push(vm, as_deque(args[0]), variant, args[1]));
}

static NATIVE(deque_pop)
{
    deque *self = as_deque(args[0]);
    if (!self->count)
        return idem_raise(vm, &idem_index_error, "pop from an empty deque");
    idem_value item = take(self, variant);
    if (self->capacity / 2 > self->count + KEPT_SLACK)
        refit(vm, self);
    return item;
}

static NATIVE(deque_clear)
{
    deque *self = as_deque(args[0]), old = *self;
    self->ring = NULL;
    self->first = self->count = self->capacity = 0;
    self->version++;
    while (old.count)
        idem_release(vm, take(&old, LEFT));
    deque_destroy(vm, VALUE(&old));
    return NONE;
}

static idem_value to_list(idem_vm *vm, idem_value object)
{
    const deque *self = as_deque(object);
    idem_value list = idem_list_new(vm, NULL, self->count);
    for (uint32_t i = 0; list && i < self->count; i++)
        if (!spend(vm, 1) || !idem_list_append(vm, list, *item_at(self, i)))
            idem_replace(vm, &list, NULL);
    return list;
}

typedef struct {
    deque *self;
    int end;
} deque_end;

static int push_item(idem_vm *vm, void *context, idem_value item)
{
    const deque_end *target = context;
    return push(vm, target->self, target->end, item) ? WALK_ON : WALK_FAILED;
}

/* Takes the iterable, and fails if it is NULL. */
static bool extend(idem_vm *vm, idem_value self, int end, idem_value iterable)
{
    if (iterable == self)
        idem_replace(vm, &iterable, to_list(vm, self));
    bool extended =
        iterable && idem_for_each(vm, iterable, push_item, &(deque_end){ as_deque(self), end }) == WALK_ON;
    idem_release(vm, iterable);
    return extended;
}

static NATIVE(deque_extend)
{
    return none_if(extend(vm, args[0], variant, idem_retain(args[1])));
}

/* Takes a list, and makes its items the deque's. Fails if it is NULL. */
static bool refill(idem_vm *vm, idem_value self, idem_value list)
{
    return list && deque_clear(vm, &self, 0) && extend(vm, self, RIGHT, list);
}

static NATIVE(deque_rotate)
{
    deque *self = as_deque(args[0]);
    int32_t steps = 1;
    if (args[1] && !idem_to_int32(vm, args[1], &steps))
        return NULL;
    int from = steps < 0 ? LEFT : RIGHT;
    for (steps = self->count ? steps % (int32_t)self->count : 0; steps; steps += from == LEFT ? 1 : -1) {
        if (!spend(vm, 1))
            return NULL;
        put(self, !from, take(self, from));
    }
    return NONE;
}

static idem_value raise_mutated(idem_vm *vm)
{
    return idem_raise(vm, &idem_runtime_error, "deque mutated during iteration");
}

/* The methods that a list carries out. Those from BY_LIST_INSERT on change it. */
enum { BY_LIST_COUNT, BY_LIST_INDEX, BY_LIST_INSERT, BY_LIST_REMOVE, BY_LIST_REVERSE, BY_LIST_DELETE };

static NATIVE(deque_by_list)
{
    static const struct {
        idem_value name;
        size_t most_arguments;
    } methods[] = { { NAME(count), 1 },  { NAME(index), 3 },   { NAME(insert), 2 },
                    { NAME(remove), 1 }, { NAME(reverse), 0 }, { NAME(__delitem__), 1 } };
    deque *self = as_deque(args[0]);
    if (variant == BY_LIST_INSERT && is_full(self))
        return idem_raise(vm, &idem_index_error, "deque already at its maximum size");
    size_t count = 0;
    while (count < methods[variant].most_arguments && args[1 + count])
        count++;
    uint32_t version = self->version;
    idem_value list = to_list(vm, args[0]);
    idem_value result = list ? idem_obj_call_method(vm, list, methods[variant].name, args + 1, count) : NULL;
    if (!result && (variant == BY_LIST_INDEX || variant == BY_LIST_REMOVE) &&
        idem_error_catch(vm, &idem_value_error))
        idem_raise_value_error(vm, "deque.%S(x): x not in deque", methods[variant].name);
    if (result && self->version != version)
        idem_replace(vm, &result, raise_mutated(vm));
    if (result && variant >= BY_LIST_INSERT)
        return none_if(refill(vm, args[0], list));
    idem_release(vm, list);
    return result;
}

static NATIVE(deque_copy)
{
    /* A subclass's constructor may give the original another limit, or another class. */
    const idem_value arguments[] = { args[0], idem_retain(as_deque(args[0])->limit) };
    idem_value type = idem_retain(idem_type_of(args[0]));
    idem_value copy = idem_obj_call(vm, type, arguments, arguments[1] ? 2 : 1, NULL);
    idem_release(vm, type);
    idem_release(vm, arguments[1]);
    return copy;
}

static idem_value *find_item(idem_vm *vm, const deque *self, idem_value key)
{
    idem_span span;
    if (!idem_has_index(vm, key))
        return (void *)idem_raise_type_error(vm, "sequence index must be integer, not '%T'", key);
    return idem_resolve_subscript(vm, key, &self->count, "deque", &span) < 0
               ? NULL
               : item_at(self, (uint32_t)span.start);
}

static idem_value deque_get_item(idem_vm *vm, idem_value self, idem_value key)
{
    idem_value *item = find_item(vm, as_deque(self), key);
    return item ? idem_retain(*item) : NULL;
}

static bool deque_set_item(idem_vm *vm, idem_value self, idem_value key, idem_value value)
{
    idem_value *item = find_item(vm, as_deque(self), key);
    if (item && !value)
        return deque_by_list(vm, (const idem_value[]){ self, key }, BY_LIST_DELETE);
    if (item)
        idem_replace(vm, item, idem_retain(value));
    return item;
}

static ptrdiff_t deque_length(idem_vm *vm UNUSED, idem_value self)
{
    return (ptrdiff_t)as_deque(self)->count;
}

static idem_value deque_compare(idem_vm *vm, idem_value self, idem_value other, idem_compare_op op)
{
    if (!has_layout(other, &deque_type))
        return NOT_IMPLEMENTED;
    idem_value left = to_list(vm, self), right = left ? to_list(vm, other) : NULL;
    idem_value result = right ? idem_sequence_compare(vm, left, right, op) : NULL;
    idem_release(vm, left);
    idem_release(vm, right);
    return result;
}

static idem_value deque_binary(idem_vm *vm, idem_value left, idem_value right, idem_binary_op op)
{
    bool in_place = op >= BINARY_IN_PLACE, is_left = has_layout(left, &deque_type);
    idem_value self = is_left ? left : right, other = is_left ? right : left;
    op &= ~BINARY_IN_PLACE;
    if (op == BINARY_ADD ? !in_place && !has_layout(other, &deque_type)
                         : op != BINARY_MULTIPLY || !idem_has_index(vm, other))
        return NOT_IMPLEMENTED;
    idem_value result = in_place ? idem_retain(self) : deque_copy(vm, &self, 0);
    /* A subclass's constructor may have made anything. */
    if (!result || !has_layout(result, &deque_type))
        return result;
    idem_value operand = op == BINARY_ADD ? idem_retain(other) : to_list(vm, result);
    if (op == BINARY_MULTIPLY && operand)
        idem_replace(vm, &operand, idem_sequence_binary(vm, KIND_LIST, operand, other, op));
    if (!(op == BINARY_ADD ? extend(vm, result, RIGHT, operand) : refill(vm, result, operand)))
        idem_replace(vm, &result, NULL);
    return result;
}

static void deque_repr(idem_writer *out, idem_value self)
{
    idem_repr_guard guard;
    bool is_outermost = idem_repr_enter(out->vm, &guard, self);
    if (is_outermost)
        idem_repr_leave(out->vm, &guard);
    idem_write_listed(out, self, "%T([", "]", "[...]");
    if (is_outermost && as_deque(self)->limit)
        idem_write_format(out, ", maxlen=%d", (int)int_value(as_deque(self)->limit));
    idem_write_text(out, is_outermost ? ")" : "");
}

static void deque_traverse(idem_vm *vm, idem_value self, idem_visitor visit)
{
    for (uint32_t i = 0; i < as_deque(self)->count; i++)
        visit(vm, item_at(as_deque(self), i));
}

static bool deque_init(idem_vm *vm, idem_value self, const idem_value *args, size_t count,
                       idem_value keywords)
{
    static const idem_signature signature = { .keywords = "iterable maxlen", .total = 2 };
    idem_value bound[2], limit = NULL;
    if (!idem_bind_arguments(vm, NAME(deque), &signature, args, count, keywords, bound))
        return false;
    if (bound[1] && bound[1] != NONE) {
        int32_t most;
        if (!idem_to_clamped(vm, bound[1], &most))
            return false;
        limit = most < 0 ? idem_raise_value_error(vm, "maxlen must be non-negative") : idem_int_new(vm, most);
        if (!limit)
            return false;
    }
    idem_replace(vm, &as_deque(self)->limit, limit);
    return refill(vm, self, idem_retain(bound[0] ? bound[0] : EMPTY_TUPLE));
}

typedef struct {
    idem_typed typed;
    idem_value source;
    uint32_t remaining, version;
    int from;
} deque_iterator;

static idem_value iterator_next(idem_vm *vm, idem_value object)
{
    deque_iterator *iterator = (deque_iterator *)object;
    const deque *source = as_deque(iterator->source);
    if (source->version != iterator->version || iterator->remaining > source->count)
        return raise_mutated(vm);
    if (!iterator->remaining)
        return NULL;
    uint32_t left = iterator->remaining--;
    return idem_retain(*item_at(source, iterator->from == LEFT ? source->count - left : left - 1));
}

static const idem_type iterator_type = {
    STATIC_TYPE(_deque_iterator, KIND_OTHER, deque_iterator, 1),
    .slots = &idem_no_slots,
    .next = iterator_next,
};

static NATIVE(deque_iterate)
{
    deque_iterator *iterator = idem_iterator_new(vm, &iterator_type, args[0]);
    if (iterator) {
        iterator->remaining = as_deque(args[0])->count;
        iterator->version = as_deque(args[0])->version;
        iterator->from = variant;
    }
    return VALUE(iterator);
}

static idem_value deque_iter(idem_vm *vm, idem_value self)
{
    return deque_iterate(vm, &self, LEFT);
}

static const idem_member deque_members[] = {
    METHOD(&deque_type, append, deque_append, 1, 1, .variant = RIGHT),
    METHOD(&deque_type, popleft, deque_pop, 0, 0, .variant = LEFT),
    METHOD(&deque_type, appendleft, deque_append, 1, 1, .variant = LEFT),
    METHOD(&deque_type, pop, deque_pop, 0, 0, .variant = RIGHT),
    METHOD(&deque_type, extend, deque_extend, 1, 1, .variant = RIGHT),
    METHOD(&deque_type, extendleft, deque_extend, 1, 1, .variant = LEFT),
    METHOD(&deque_type, clear, deque_clear, 0, 0),
    METHOD(&deque_type, rotate, deque_rotate, 0, 1),
    METHOD(&deque_type, count, deque_by_list, 1, 1, .variant = BY_LIST_COUNT),
    METHOD(&deque_type, index, deque_by_list, 1, 3, .variant = BY_LIST_INDEX),
    METHOD(&deque_type, insert, deque_by_list, 2, 2, .variant = BY_LIST_INSERT),
    METHOD(&deque_type, remove, deque_by_list, 1, 1, .variant = BY_LIST_REMOVE),
    METHOD(&deque_type, reverse, deque_by_list, 0, 0, .variant = BY_LIST_REVERSE),
    METHOD(&deque_type, copy, deque_copy, 0, 0),
    METHOD(&deque_type, __copy__, deque_copy, 0, 0),
    METHOD(&deque_type, __reversed__, deque_iterate, 0, 0, .variant = RIGHT),
    FIELD(&deque_type, maxlen, deque, limit),
    CONSTANT(__module__, NAME(collections)),
    END_OF_MEMBERS,
};

static const idem_slots deque_slots = {
    .traverse = deque_traverse,
    .destroy = deque_destroy,
    .init = deque_init,
    .repr = deque_repr,
    .compare = deque_compare,
    .binary = deque_binary,
    .length = deque_length,
    .get_item = deque_get_item,
    .set_item = deque_set_item,
    .iter = deque_iter,
};

static const idem_type deque_type = {
    STATIC_TYPE(deque, KIND_OTHER, deque, 1),
    .flags = TYPE_SUBCLASSABLE | TYPE_SEQUENCE | TYPE_GENERIC | TYPE_UNHASHABLE | TYPE_IN_PLACE |
             TYPE_WEAKLY_REFERABLE,
    .slots = &deque_slots,
    .members = deque_members,
    .construct = idem_construct_empty,
};

static const idem_member collections_members[] = { CONSTANT(deque, &deque_type), END_OF_MEMBERS };

const idem_module idem__collections_module = STATIC_MODULE(_collections, collections_members);

#endif
