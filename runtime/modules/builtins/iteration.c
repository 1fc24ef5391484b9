/* iter, any, all, sum, sorted, min and max. */
#include "modules/builtins/iteration.h"

#include <math.h>

#include "object/containers/iterator.h"
#include "object/numbers/float.h"

typedef struct {
    idem_typed typed;
    idem_value callable; /* NULL once exhausted */
    idem_value sentinel;
} callable_iterator;

static idem_value callable_iterator_next(idem_vm *vm, idem_value object)
{
    callable_iterator *self = (callable_iterator *)object;
    if (!self->callable)
        return NULL;
    /* The call may exhaust this very iterator, so the callable is held meanwhile. */
    idem_value callable = idem_retain(self->callable), item = idem_obj_call0(vm, callable);
    idem_release(vm, callable);
    int ended = item ? !self->callable : -1;
    if (!ended)
        ended = idem_items_equal(vm, self->sentinel, item);
    if (!ended)
        return item;
    idem_release(vm, item);
    if (ended > 0 || idem_error_catch(vm, &idem_stop_iteration)) {
        idem_replace(vm, &self->callable, NULL);
        idem_replace(vm, &self->sentinel, NULL);
    }
    return NULL;
}

static const idem_type callable_iterator_type = {
    STATIC_TYPE(callable_iterator, KIND_OTHER, callable_iterator, 2),
    .slots = &idem_no_slots,
    .next = callable_iterator_next,
};

NATIVE(idem_builtin_iter)
{
    if (!args[1])
        return idem_obj_iter(vm, args[0]);
    if (!IDEM_FULL)
        return idem_raise_unsupported(vm, "iter() with a sentinel");
    if (!idem_obj_is_callable(vm, args[0]))
        return idem_raise_type_error(vm, "iter(v, w): v must be callable");
    callable_iterator *iterator = idem_iterator_new(vm, &callable_iterator_type, args[0]);
    if (iterator)
        iterator->sentinel = idem_retain(args[1]);
    return VALUE(iterator);
}

/* Stops at an item whose truth is not the usual one. */
static int find_unusual(idem_vm *vm, void *usual, idem_value item)
{
    if (item == usual)
        return WALK_ON;
    int truth = idem_obj_truth(vm, item);
    return truth < 0 ? WALK_FAILED : bool_value(truth) != usual;
}

NATIVE(idem_builtin_any_all)
{
    int found = idem_for_each(vm, args[0], find_unusual, bool_value(variant));
    return found < 0 ? NULL : bool_value(found != variant);
}

/* A sum stays in C while its terms allow. As in CPython it moves only forward through these stages, which
 * shows, because the float stage makes up for rounding errors (Neumaier's method). */
typedef enum { SUM_OF_INTS, SUM_OF_FLOATS, SUM_OF_OBJECTS } sum_stage;

typedef struct {
    sum_stage stage;
    idem_value total; /* owned; out of date in the float stage */
    int32_t pending;  /* the int stage has yet to add this to the total */
    double rounded, error;
} running_sum;

/* Takes the total, which may be NULL. */
static bool set_total(idem_vm *vm, running_sum *sum, idem_value total)
{
    idem_replace(vm, &sum->total, total);
    if (!total)
        return false;
    if (sum->stage == SUM_OF_INTS && exact_kind(total) == KIND_FLOAT) {
        sum->stage = SUM_OF_FLOATS;
        sum->rounded = float_value(total);
    } else if (sum->stage != SUM_OF_INTS || !is_exact_int(total) || kind_of(total) == KIND_BOOL) {
        sum->stage = SUM_OF_OBJECTS;
    }
    return true;
}

/* Brings the total up to date. This ends the float stage. */
static bool settle(idem_vm *vm, running_sum *sum)
{
    if (sum->stage == SUM_OF_FLOATS) {
        bool corrects = sum->error != 0 && isfinite(sum->error);
        return set_total(vm, sum, idem_float_new(vm, corrects ? sum->rounded + sum->error : sum->rounded));
    }
    if (!IDEM_FULL || !sum->pending)
        return true;
    idem_value pending = idem_int_new(vm, sum->pending);
    sum->pending = 0;
    if (pending && sum->total != SMALL_INT(0))
        idem_replace(vm, &pending, idem_int_binary(vm, sum->total, pending, BINARY_ADD));
    idem_replace(vm, &sum->total, pending);
    return pending != NULL;
}

static NOINLINE int add_slowly(idem_vm *vm, running_sum *sum, idem_value item)
{
    if (sum->stage == SUM_OF_FLOATS && (exact_kind(item) == KIND_FLOAT || is_int(item))) {
        double term;
        if (!idem_to_double(vm, item, &term))
            return WALK_FAILED;
        double before = sum->rounded, after = before + term;
        sum->error += fabs(before) >= fabs(term) ? (before - after) + term : (term - after) + before;
        sum->rounded = after;
        return WALK_ON;
    }
    bool added = settle(vm, sum) && set_total(vm, sum, idem_obj_binary(vm, sum->total, item, BINARY_ADD));
    return added ? WALK_ON : WALK_FAILED;
}

/* Adds the item, and returns true, if it is an int and the sum fits 32 bits. */
static HOT_INLINE bool add_quickly(int32_t *sum, idem_value item)
{
    int32_t result;
    if ((exact_kind(item) != KIND_INT && exact_kind(item) != KIND_BOOL) ||
        __builtin_add_overflow(*sum, int_value(item), &result))
        return false;
    *sum = result;
    return true;
}

static int add_item(idem_vm *vm, void *context, idem_value item)
{
    running_sum *sum = context;
    if (IDEM_FULL && sum->stage == SUM_OF_INTS && add_quickly(&sum->pending, item))
        return WALK_ON;
    return add_slowly(vm, sum, item);
}

/* start may be NULL. */
static NOINLINE idem_value sum_by_stages(idem_vm *vm, idem_value iterable, idem_value start)
{
    running_sum sum = { .stage = SUM_OF_INTS, .total = SMALL_INT(0) };
    if (start) {
        if (!IDEM_FULL && kind_of(start) >= KIND_STR && kind_of(start) <= KIND_BYTEARRAY)
            return idem_raise_type_error(vm, "sum() can't sum %T", start);
        if (IDEM_FULL && is_str(start))
            return idem_raise_type_error(vm, "sum() can't sum strings [use ''.join(seq) instead]");
        if (IDEM_FULL && (kind_of(start) == KIND_BYTES || kind_of(start) == KIND_BYTEARRAY))
            return idem_raise_type_error(vm, "sum() can't sum %N [use b''.join(seq) instead]",
                                         layout_type_of(start));
        set_total(vm, &sum, idem_retain(start));
    }
    if (idem_for_each(vm, iterable, add_item, &sum) == WALK_ON && settle(vm, &sum))
        return sum.total;
    idem_release(vm, sum.total);
    return NULL;
}

/* A loop over this many items may spend only at its end. */
enum { MOST_AT_ONCE = 1024 };

NATIVE(idem_builtin_sum)
{
    if (IDEM_FULL && !args[1] && exact_kind(args[0]) == KIND_BYTES && str_size(args[0]) <= MOST_AT_ONCE) {
        int32_t count = (int32_t)str_size(args[0]), total = 0;
        for (int32_t i = 0; i < count; i++)
            total += (uint8_t)str_data(args[0])[i];
        return spend(vm, count / 8) ? idem_int_new(vm, total) : NULL;
    }
    if (!IDEM_FULL || args[1] || !is_exact_sequence(args[0]) || container_count(args[0]) > MOST_AT_ONCE)
        return sum_by_stages(vm, args[0], args[1]);
    const idem_value *items = sequence_items(args[0]);
    int32_t count = (int32_t)container_count(args[0]), total = 0;
    for (int32_t i = 0; i < count; i++)
        if (!add_quickly(&total, items[i]))
            return sum_by_stages(vm, args[0], NULL);
    return spend(vm, count / 4) ? idem_int_new(vm, total) : NULL;
}

VARIADIC(idem_builtin_sorted)
{
    static const idem_signature options = { .keywords = "* key reverse", .total = 2 };
    idem_value bound[3] = { NULL };
    if (count != 1)
        return idem_raise_type_error(vm, "sorted expected 1 argument, got %z", count);
    idem_value list = bound[0] = idem_list_from_iterable(vm, args[0]);
    if (list &&
        (!keywords || idem_bind_arguments(vm, NAME(sort), &options, args + 1, 0, keywords, bound + 1)) &&
        idem_list_sort_method(vm, bound, 0))
        return list;
    idem_release(vm, list);
    return NULL;
}

typedef struct {
    idem_compare_op op; /* how a better key compares with the best so far */
    idem_value function;
    idem_value best, best_key; /* owned; NULL at first */
} contest;

static HOT_INLINE int is_better(idem_vm *vm, idem_value key, idem_value best, idem_compare_op op)
{
    idem_value low = op == COMPARE_LT ? key : best, high = op == COMPARE_LT ? best : key;
    if (IDEM_FULL && exact_kind(key) == KIND_INT && exact_kind(best) == KIND_INT)
        return int_value(low) < int_value(high);
    if (IDEM_FULL && exact_kind(key) == KIND_FLOAT && exact_kind(best) == KIND_FLOAT)
        return float_value(low) < float_value(high);
    return idem_obj_test(vm, key, best, op);
}

static NOINLINE int compete(idem_vm *vm, contest *state, idem_value item)
{
    idem_value key = state->function ? idem_obj_call1(vm, state->function, item) : retain_hot(item);
    if (!key)
        return WALK_FAILED;
    int better = state->best ? is_better(vm, key, state->best_key, state->op) : 1;
    if (better > 0) {
        idem_replace(vm, &state->best_key, key);
        idem_replace(vm, &state->best, retain_hot(item));
    } else {
        release_hot(vm, key);
    }
    return better < 0 ? WALK_FAILED : WALK_ON;
}

/* Most items lose, and an int can be seen to at once. */
static int consider(idem_vm *vm, void *context, idem_value item)
{
    contest *state = context;
    if (IDEM_FULL && !state->function && state->best && exact_kind(item) == KIND_INT &&
        exact_kind(state->best) == KIND_INT && !is_better(vm, item, state->best, state->op))
        return WALK_ON;
    return compete(vm, state, item);
}

/* The first of the least or greatest, borrowed, if there are a few and all are ints; NULL otherwise. */
static idem_value best_of_ints(const idem_value *items, size_t count, idem_compare_op op)
{
    enum { FEW = 32 };
    int32_t flip = op == COMPARE_LT ? 0 : -1; /* ~ reverses the order */
    idem_value best = NULL;

    for (size_t i = 0; i < count; i++) {
        if (i == FEW || exact_kind(items[i]) != KIND_INT)
            return NULL;
        if (!best || (int_value(items[i]) ^ flip) < (int_value(best) ^ flip))
            best = items[i];
    }
    return best;
}

static NOINLINE idem_value find_best(idem_vm *vm, const idem_value *args, size_t count, idem_value keywords,
                                     idem_compare_op op)
{
    static const idem_signature signature = { .keywords = "* key default", .total = 2 };
    if (IDEM_FULL && count == 1 && !keywords && is_exact_sequence(args[0])) {
        idem_value best = best_of_ints(sequence_items(args[0]), container_count(args[0]), op);
        if (best)
            return retain_inline(best);
    }
    idem_value name = op == COMPARE_LT ? NAME(min) : NAME(max), options[2] = { NULL, NULL };
    if (keywords && !idem_bind_arguments(vm, name, &signature, args + count, 0, keywords, options))
        return NULL;
    idem_value fallback = options[1];
    if (count > 1 && fallback)
        return idem_raise_type_error(
            vm, "Cannot specify a default for %S() with multiple positional arguments", name);
    contest state = { .op = op, .function = options[0] == NONE ? NULL : options[0] };
    int outcome = count == 1 ? idem_for_each(vm, args[0], consider, &state) : WALK_ON;
    for (size_t i = 0; count > 1 && i < count && outcome == WALK_ON; i++)
        outcome = spend(vm, 1) ? consider(vm, &state, args[i]) : WALK_FAILED;
    idem_release(vm, state.best_key);
    if (outcome == WALK_FAILED) {
        idem_release(vm, state.best);
        return NULL;
    }
    if (state.best)
        return state.best;
    return fallback ? idem_retain(fallback)
                    : idem_raise_value_error(vm, "%S() iterable argument is empty", name);
}

static HOT_INLINE idem_value choose(idem_vm *vm, const idem_value *args, size_t count, idem_value keywords,
                                    idem_compare_op op)
{
    if (!IDEM_FULL || count != 2 || keywords)
        return find_best(vm, args, count, keywords, op);
    int second_wins = is_better(vm, args[1], args[0], op);
    return second_wins < 0 ? NULL : retain_inline(args[second_wins]);
}

VARIADIC(idem_builtin_min)
{
    return choose(vm, args, count, keywords, COMPARE_LT);
}

VARIADIC(idem_builtin_max)
{
    return choose(vm, args, count, keywords, COMPARE_GT);
}
