/* The set and frozenset types: their algebra, methods and iterator. The storage is in set_table.c.
 *
 * Which operand an operation walks decides the order of its result, so each choice here follows CPython. */
#include "object/containers/dict_table.h"
#include "object/containers/iterator.h"
#include "object/containers/set_table.h"

#if !IDEM_TINY

/* Walks one collection and looks each item up in another. */
typedef struct {
    idem_value container; /* a set or an exact dict */
    bool wants_members;   /* or else the items that the container lacks */
    idem_value result;    /* the set that gets the wanted items; NULL to stop at the first */
} sieve;

static int sift_item(idem_vm *vm, void *context, idem_value item, int32_t hash)
{
    const sieve *state = context;
    int found;
    if (IDEM_FULL && kind_of(state->container) == KIND_DICT) {
        int32_t position = idem_dict_search(vm, as_dict(state->container), item, hash);
        found = position == SEARCH_FAILED ? -1 : position != KEY_ABSENT;
    } else {
        found = idem_set_edit(vm, state->container, item, hash, SET_LOOK);
    }
    if (found != state->wants_members)
        return found < 0 ? WALK_FAILED : WALK_ON;
    if (!state->result)
        return WALK_STOP;
    return idem_set_edit(vm, state->result, item, hash, SET_ADD) < 0 ? WALK_FAILED : WALK_ON;
}

static int sift(idem_vm *vm, idem_value items, idem_value container, bool wants_members, idem_value result)
{
    return idem_for_each_hashed(vm, items, sift_item, &(sieve){ container, wants_members, result });
}

/* Sifts for what both have, walking the smaller if both are sets. */
static int sift_shared(idem_vm *vm, idem_value set, idem_value other, idem_value result)
{
    if (is_any_set(other) && container_count(other) > container_count(set))
        return sift(vm, set, other, true, result);
    return sift(vm, other, set, true, result);
}

/* A new reference to the iterable if it is a set, or else to a set of its items. */
static idem_value to_set(idem_vm *vm, idem_value iterable)
{
    return is_any_set(iterable) ? idem_retain(iterable) : idem_set_new(vm, &idem_set_type, iterable);
}

static idem_value copy_set(idem_vm *vm, idem_value set)
{
    return idem_set_new(vm, layout_type_of(set), set);
}

static bool subtract_in_place(idem_vm *vm, idem_value set, idem_value other)
{
    /* If the other set is far larger, it is cheaper to find what is shared first. */
    idem_value unwanted = IDEM_FULL && is_any_set(other) && container_count(other) / 8 > container_count(set)
                              ? idem_set_combine(vm, set, other, BINARY_AND)
                              : idem_retain(other);
    bool subtracted = unwanted && idem_set_edit_each(vm, set, unwanted, SET_DISCARD);
    idem_release(vm, unwanted);
    return subtracted && idem_set_tidy(vm, set);
}

bool idem_set_combine_in_place(idem_vm *vm, idem_value set, idem_value other, idem_binary_op op)
{
    if (op == BINARY_OR)
        return idem_set_update(vm, set, other);
    if (set == other && op != BINARY_AND) {
        idem_set_clear(vm, set);
        return true;
    }
    if (op == BINARY_SUBTRACT)
        return subtract_in_place(vm, set, other);
    idem_value operand;
    bool combined;
    if (op == BINARY_AND) {
        operand = idem_set_combine(vm, set, other, op);
        combined = operand != NULL;
        if (combined)
            idem_set_swap(set, operand);
    } else {
        operand = keeps_hashes(other) ? idem_retain(other) : to_set(vm, other);
        combined = operand && idem_set_edit_each(vm, set, operand, SET_TOGGLE);
    }
    idem_release(vm, operand);
    return combined;
}

/* Fills an empty set with `set op other`. */
static bool fill_combined(idem_vm *vm, idem_value result, idem_value set, idem_value other, idem_binary_op op)
{
    if (op == BINARY_XOR)
        return idem_set_update(vm, result, other) && idem_set_edit_each(vm, result, set, SET_TOGGLE);
    if (set == other && op != BINARY_SUBTRACT)
        return idem_set_update(vm, result, set);
    if (op == BINARY_AND)
        return sift_shared(vm, set, other, result) == WALK_ON;
    if (op == BINARY_SUBTRACT && keeps_hashes(other) && container_count(set) / 4 <= container_count(other))
        return sift(vm, set, other, false, result) == WALK_ON;
    return idem_set_update(vm, result, set) && idem_set_combine_in_place(vm, result, other, op);
}

idem_value idem_set_combine(idem_vm *vm, idem_value set, idem_value other, idem_binary_op op)
{
    idem_value result = idem_set_new(vm, layout_type_of(set), NULL);
    if (result && !fill_combined(vm, result, set, other, op))
        idem_replace(vm, &result, NULL);
    return result;
}

static idem_value set_binary(idem_vm *vm, idem_value left, idem_value right, idem_binary_op op)
{
    idem_binary_op plain_op = op & ~BINARY_IN_PLACE;
    if (!is_any_set(left) || !is_any_set(right) || !is_set_operator(plain_op))
        return NOT_IMPLEMENTED;
    if (op == plain_op)
        return idem_set_combine(vm, left, right, op);
    return idem_set_combine_in_place(vm, left, right, plain_op) ? idem_retain(left) : NULL;
}

static idem_value set_compare(idem_vm *vm, idem_value self, idem_value other, idem_compare_op op)
{
    if (!is_any_set(other))
        return NOT_IMPLEMENTED;
    int fails = !sizes_allow(container_count(self), container_count(other), op);
    if (!fails)
        fails =
            asks_for_superset(op) ? sift(vm, other, self, false, NULL) : sift(vm, self, other, false, NULL);
    return fails < 0 ? NULL : bool_value(fails == (op == COMPARE_NE));
}

/* The constants here and below give the hashes of a 32-bit CPython. */
static int mix_item_hash(idem_vm *vm UNUSED, void *mixed, idem_value item UNUSED, int32_t hash)
{
    *(uint32_t *)mixed ^= ((uint32_t)hash ^ UINT32_C(89869747) ^ (uint32_t)hash << 16) * UINT32_C(3644798167);
    return WALK_ON;
}

/* The hash of a frozenset with the same items. */
static int32_t hash_contents(idem_vm *vm, idem_value set)
{
    uint32_t hash = (container_count(set) + 1) * UINT32_C(1927868237);
    if (idem_for_each_hashed(vm, set, mix_item_hash, &hash) == WALK_FAILED)
        return -1;
    hash = (hash ^ hash >> 11 ^ hash >> 25) * 69069 + 907133923;
    return hash == UINT32_MAX ? 590923713 : (int32_t)hash;
}

static int32_t frozenset_hash(idem_vm *vm, idem_value self)
{
    int32_t hash = as_set(self)->hash ? as_set(self)->hash : hash_contents(vm, self);
    if (hash != -1 && !is_immortal(self))
        as_set(self)->hash = hash;
    return hash;
}

/* For looking up and removing, an unhashable set stands for the equal frozenset. */
static HOT_INLINE int look_up(idem_vm *vm, idem_value set, idem_value item, unsigned edit)
{
    int32_t hash = hash_set_item(vm, item);
    if (hash == -1 && kind_of(item) == KIND_SET && idem_error_catch(vm, &idem_type_error))
        hash = hash_contents(vm, item);
    return idem_set_edit(vm, set, item, hash, edit);
}

int idem_set_contains(idem_vm *vm, idem_value set, idem_value item)
{
    return look_up(vm, set, item, SET_LOOK);
}

static void set_traverse(idem_vm *vm, idem_value self, idem_visitor visit)
{
    for (size_t position = 0; idem_set_next(self, &position);)
        visit(vm, &as_set(self)->keys[position - 1]);
}

static void set_destroy(idem_vm *vm, idem_value self)
{
    idem_raw_free(vm, as_set(self)->keys, idem_set_table_size(as_set(self)));
}

static void set_repr(idem_writer *out, idem_value self)
{
    bool is_bare = exact_kind(self) == KIND_SET;
    if (container_count(self))
        idem_write_listed(out, self, is_bare ? "{" : "%T({", is_bare ? "}" : "})", "%T(...)");
    else
        idem_write_format(out, "%T()", self);
}

typedef struct {
    idem_typed typed;
    idem_value set; /* NULL once exhausted */
    size_t position;
    uint32_t expected_count;
    uint32_t remaining;
} set_iterator;

static idem_value iterator_next(idem_vm *vm, idem_value self)
{
    set_iterator *iterator = (set_iterator *)self;
    if (!iterator->set)
        return NULL;
    if (container_count(iterator->set) != iterator->expected_count) {
        iterator->expected_count = UINT32_MAX; /* so that it fails from now on */
        return idem_raise(vm, &idem_runtime_error, "Set changed size during iteration");
    }
    idem_value item = idem_set_step(vm, iterator->set, &iterator->position);
    if (!item) {
        idem_replace(vm, &iterator->set, NULL);
        return NULL;
    }
    if (iterator->remaining)
        iterator->remaining--;
    return retain_hot(item);
}

#if IDEM_FULL
static NATIVE(length_hint)
{
    const set_iterator *iterator = (const set_iterator *)args[0];
    bool is_live = iterator->set && container_count(iterator->set) == iterator->expected_count;
    return idem_int_new(vm, is_live ? (int32_t)iterator->remaining : 0);
}
#endif

static const idem_type iterator_type = {
    STATIC_TYPE(set_iterator, KIND_OTHER, set_iterator, 1),
    ITERATOR(&iterator_type, iterator_next, length_hint),
};

static idem_value set_iter(idem_vm *vm, idem_value self)
{
    set_iterator *iterator = idem_iterator_new(vm, &iterator_type, self);
    if (iterator)
        iterator->expected_count = iterator->remaining = container_count(self);
    return VALUE(iterator);
}

static bool set_init(idem_vm *vm, idem_value self, const idem_value *args, size_t count, idem_value keywords)
{
    idem_value iterable;
    if (!idem_bind_positional(vm, &idem_set_type, 0, 1, args, count, keywords, &iterable))
        return false;
    idem_set_clear(vm, self);
    return !iterable || idem_set_update(vm, self, iterable);
}

static CONSTRUCTOR(frozenset_construct)
{
    idem_value iterable;
    if (!idem_bind_positional(vm, type, 0, 1, args, count, keywords, &iterable))
        return NULL;
    if (iterable && type == &idem_frozenset_type && exact_kind(iterable) == KIND_FROZENSET)
        return idem_retain(iterable);
    return idem_set_new(vm, type, iterable);
}

static NATIVE(set_add)
{
    return none_if(idem_set_add(vm, args[0], args[1]));
}

enum { MAY_BE_ABSENT, MUST_BE_PRESENT };

static NATIVE(set_remove)
{
    int found = look_up(vm, args[0], args[1], SET_DISCARD);
    if (!found && variant == MUST_BE_PRESENT)
        return idem_raise_with(vm, &idem_key_error, args[1]);
    return none_if(found >= 0);
}

static NATIVE(set_pop)
{
    if (!container_count(args[0]))
        return idem_raise(vm, &idem_key_error, "pop from an empty set");
    return idem_set_take_any(vm, args[0]);
}

static NATIVE(set_clear)
{
    idem_set_clear(vm, args[0]);
    return NONE;
}

static NATIVE(set_copy)
{
    return exact_kind(args[0]) == KIND_FROZENSET ? idem_retain(args[0]) : copy_set(vm, args[0]);
}

static bool combine_each_in_place(idem_vm *vm, idem_value set, const idem_value *others, size_t count,
                                  idem_binary_op op)
{
    for (size_t i = 0; i < count; i++)
        if (!spend(vm, 1) || !idem_set_combine_in_place(vm, set, others[i], op))
            return false;
    return true;
}

static VARIADIC(set_update)
{
    return none_if(combine_each_in_place(vm, args[0], args + 1, count - 1, BINARY_OR));
}

/* A new set: args[0] combined with each of the others in turn. */
static idem_value combine_each(idem_vm *vm, const idem_value *args, size_t count, idem_binary_op op)
{
    if (count == 1)
        return copy_set(vm, args[0]);
    idem_value result = idem_set_combine(vm, args[0], args[1], op);
    if (result && !combine_each_in_place(vm, result, args + 2, count - 2, op))
        idem_replace(vm, &result, NULL);
    return result;
}

static VARIADIC(set_union)
{
    return combine_each(vm, args, count, BINARY_OR);
}

static VARIADIC(set_intersection)
{
    return combine_each(vm, args, count, BINARY_AND);
}

static VARIADIC(set_difference)
{
    return combine_each(vm, args, count, BINARY_SUBTRACT);
}

static NATIVE(set_symmetric_difference)
{
    return idem_set_combine(vm, args[0], args[1], BINARY_XOR);
}

#if IDEM_FULL
static VARIADIC(set_intersection_update)
{
    idem_value result = combine_each(vm, args, count, BINARY_AND);
    if (!result)
        return NULL;
    idem_set_swap(args[0], result);
    idem_release(vm, result);
    return NONE;
}

static VARIADIC(set_difference_update)
{
    return none_if(combine_each_in_place(vm, args[0], args + 1, count - 1, BINARY_SUBTRACT));
}

static NATIVE(set_symmetric_difference_update)
{
    return none_if(idem_set_combine_in_place(vm, args[0], args[1], BINARY_XOR));
}
#endif

static NATIVE(set_is_disjoint)
{
    int shared = sift_shared(vm, args[0], args[1], NULL);
    return shared < 0 ? NULL : bool_value(!shared);
}

static NATIVE(set_is_superset)
{
    int outsider = sift(vm, args[1], args[0], false, NULL);
    return outsider < 0 ? NULL : bool_value(!outsider);
}

static NATIVE(set_is_subset)
{
    idem_value other = to_set(vm, args[1]);
    idem_value result = other ? set_compare(vm, args[0], other, COMPARE_LE) : NULL;
    idem_release(vm, other);
    return result;
}

static NATIVE(set_size_of)
{
    return idem_int_new(vm, (int32_t)(sizeof(idem_set) + idem_set_table_size(as_set(args[0]))));
}

#define QUERY_METHODS(type) \
    METHOD(type, copy, set_copy, 0, 0), VARIADIC_METHOD(type, union, set_union, 0, 0), \
        VARIADIC_METHOD(type, intersection, set_intersection, 0, 0), \
        VARIADIC_METHOD(type, difference, set_difference, 0, 0), \
        METHOD(type, symmetric_difference, set_symmetric_difference, 1, 1), \
        METHOD(type, isdisjoint, set_is_disjoint, 1, 1), METHOD(type, issubset, set_is_subset, 1, 1), \
        METHOD(type, issuperset, set_is_superset, 1, 1), METHOD(type, __sizeof__, set_size_of, 0, 0)

static const idem_member set_members[] = {
    METHOD(&idem_set_type, add, set_add, 1, 1),
    METHOD(&idem_set_type, discard, set_remove, 1, 1, .variant = MAY_BE_ABSENT),
    METHOD(&idem_set_type, remove, set_remove, 1, 1, .variant = MUST_BE_PRESENT),
    METHOD(&idem_set_type, pop, set_pop, 0, 0),
    METHOD(&idem_set_type, clear, set_clear, 0, 0),
    VARIADIC_METHOD(&idem_set_type, update, set_update, 0, 0),
#if IDEM_FULL
    VARIADIC_METHOD(&idem_set_type, intersection_update, set_intersection_update, 0, 0),
    VARIADIC_METHOD(&idem_set_type, difference_update, set_difference_update, 0, 0),
    METHOD(&idem_set_type, symmetric_difference_update, set_symmetric_difference_update, 1, 1),
#endif
    QUERY_METHODS(&idem_set_type),
    END_OF_MEMBERS,
};

static const idem_member frozenset_members[] = { QUERY_METHODS(&idem_frozenset_type), END_OF_MEMBERS };

#define SHARED_SLOTS \
    .traverse = set_traverse, .destroy = set_destroy, .repr = set_repr, .compare = set_compare, \
    .binary = set_binary, .length = idem_container_length, .contains = idem_set_contains, .iter = set_iter

static const idem_slots set_slots = { SHARED_SLOTS, .init = set_init };
static const idem_slots frozenset_slots = { SHARED_SLOTS, .hash = frozenset_hash };

const idem_type idem_set_type = {
    STATIC_TYPE(set, KIND_SET, idem_set, 0),
    .flags = TYPE_SUBCLASSABLE | TYPE_GENERIC | TYPE_WEAKLY_REFERABLE | TYPE_UNHASHABLE | TYPE_IN_PLACE,
    .slots = &set_slots,
    .members = set_members,
    .construct = idem_construct_empty,
};

const idem_type idem_frozenset_type = {
    STATIC_TYPE(frozenset, KIND_FROZENSET, idem_set, 0),
    .flags = TYPE_SUBCLASSABLE | TYPE_GENERIC | TYPE_WEAKLY_REFERABLE,
    .slots = &frozenset_slots,
    .members = IDEM_FULL ? frozenset_members : NULL,
    .construct = frozenset_construct,
};

#endif
