/* list.sort: a stable merge sort of the runs that the data already has.
 *
 * Short runs are lengthened by binary insertion. A run is merged with the one before it unless that is more
 * than twice as long, which bounds both the work, at O(n log n), and the number of waiting runs. A merge
 * borrows room for the shorter run only. However a comparison fails, every item is still there once.
 *
 * The smaller profiles use binary insertion alone: O(n log n) comparisons, but O(n * n) moves. */
#include "object/containers/sequence_shared.h"
#include "object/numbers/float.h"

enum {
    SHORTEST_RUN = 32,
    MAX_WAITING_RUNS = 25, /* their lengths double, and no list has 2**28 items */
};

/* Keys, and the items that move with them; `items` is NULL if the keys are the items. */
typedef struct {
    idem_value *keys, *items;
} columns;

typedef struct {
    idem_vm *vm;
    columns data;
    unsigned key_kind; /* the exact kind that every key has, or KIND_OTHER */
} sorter;

static HOT_INLINE int is_less(const sorter *sort, idem_value left, idem_value right)
{
    if (!spend(sort->vm, 1))
        return -1;
    if (IDEM_FULL && sort->key_kind == KIND_INT)
        return int_value(left) < int_value(right);
    if (IDEM_FULL && sort->key_kind == KIND_FLOAT)
        return float_value(left) < float_value(right);
    if (IDEM_FULL && sort->key_kind == KIND_STR)
        return idem_str_order(left, right) < 0;
    return idem_obj_test(sort->vm, left, right, COMPARE_LT);
}

static NOINLINE int is_less_at(const sorter *sort, size_t left, size_t right)
{
    return is_less(sort, sort->data.keys[left], sort->data.keys[right]);
}

static HOT_INLINE void move_row(columns to, ptrdiff_t to_index, columns from, ptrdiff_t from_index)
{
    to.keys[to_index] = from.keys[from_index];
    if (to.items)
        to.items[to_index] = from.items[from_index];
}

static void move_rows(columns to, size_t to_index, columns from, size_t from_index, size_t count)
{
    idem_move_words(to.keys + to_index, from.keys + from_index, count * sizeof(idem_value));
    if (to.items)
        idem_move_words(to.items + to_index, from.items + from_index, count * sizeof(idem_value));
}

static void reverse_rows(const sorter *sort, size_t start, size_t end)
{
    idem_reverse_values(sort->vm, sort->data.keys + start, end - start);
    if (sort->data.items)
        idem_reverse_values(sort->vm, sort->data.items + start, end - start);
}

/* Moves *end past the keys that are not less than the one before them. */
static bool skip_ascending(const sorter *sort, size_t *end, size_t limit)
{
    for (; *end < limit; ++*end) {
        int falls = is_less_at(sort, *end, *end - 1);
        if (falls)
            return falls > 0;
    }
    return true;
}

/* The keys in [start, *end) are equal and the next is less. Finds where the descent ends and turns it round.
 * Each group of equal keys is reversed twice, so it keeps its order. */
static bool reverse_descending(const sorter *sort, size_t start, size_t *end, size_t limit)
{
    reverse_rows(sort, start, *end);
    size_t group = (*end)++;
    for (; *end < limit; ++*end) {
        int falls = is_less_at(sort, *end, *end - 1);
        int rises = falls ? 0 : is_less_at(sort, *end - 1, *end);
        if (falls < 0 || rises < 0)
            return false;
        if (rises)
            break;
        if (falls) {
            reverse_rows(sort, group, *end);
            group = *end;
        }
    }
    reverse_rows(sort, group, *end);
    reverse_rows(sort, start, *end);
    return true;
}

/* Finds the end of the run that begins at `start`, and leaves the run ascending. */
static bool find_run(const sorter *sort, size_t start, size_t *end, size_t limit)
{
    *end = start + 1;
    if (!skip_ascending(sort, end, limit))
        return false;
    if (*end == limit)
        return true;
    int has_risen = *end - start > 1 ? is_less_at(sort, start, *end - 1) : 0;
    if (has_risen)
        return has_risen > 0;
    return reverse_descending(sort, start, end, limit) && skip_ascending(sort, end, limit);
}

static void move_back(idem_vm *vm, idem_value *values, size_t from, size_t to)
{
    idem_value value = values[from];
    *shift_by_one(vm, values + to + 1, values + to, from - to) = value;
}

/* Moves *start past the sorted rows, up to `end`, whose keys are not greater than this one. */
static ALWAYS_INLINE bool find_place(const sorter *sort, idem_value key, size_t *start, size_t end)
{
    while (*start < end) {
        size_t middle = (*start + end) / 2;
        int less = is_less(sort, key, sort->data.keys[middle]);
        if (less < 0)
            return false;
        if (less)
            end = middle;
        else
            *start = middle + 1;
    }
    return true;
}

/* Inserts the row at `end` into the sorted rows [start, end). */
static bool insert_row(const sorter *sort, size_t start, size_t end)
{
    if (!find_place(sort, sort->data.keys[end], &start, end))
        return false;
    move_back(sort->vm, sort->data.keys, end, start);
    if (sort->data.items)
        move_back(sort->vm, sort->data.items, end, start);
    return IDEM_FULL || spend(sort->vm, (int32_t)((end - start) / 4));
}

/* Merges the runs [start, middle) and [middle, end). The shorter is set aside, and the merge starts from its
 * side, so the rows that it writes are always free. */
static NOINLINE bool merge_directly(const sorter *sort, size_t start, size_t middle, size_t end)
{
    bool forward = middle - start <= end - middle;
    ptrdiff_t count = (ptrdiff_t)(forward ? middle - start : end - middle), step = forward ? 1 : -1;
    columns data = sort->data;
    size_t size = (size_t)count * sizeof(idem_value) * (data.items ? 2 : 1);
    columns aside = { idem_raw_new(sort->vm, size), NULL };
    if (!aside.keys)
        return false;
    if (data.items)
        aside.items = aside.keys + count;
    move_rows(aside, 0, data, forward ? start : middle, (size_t)count);

    ptrdiff_t to = (ptrdiff_t)(forward ? start : end - 1), next_aside = forward ? 0 : count - 1;
    ptrdiff_t next = (ptrdiff_t)middle - !forward, stop = forward ? (ptrdiff_t)end : (ptrdiff_t)start - 1;
    int goes_first = 0;
    for (; to != next && next != stop; to += step) {
        idem_value key = data.keys[next], key_aside = aside.keys[next_aside];
        goes_first = is_less(sort, forward ? key : key_aside, forward ? key_aside : key);
        if (goes_first < 0)
            break;
        if (goes_first) {
            move_row(data, to, data, next);
            next += step;
        } else {
            move_row(data, to, aside, next_aside);
            next_aside += step;
        }
    }
    /* What is still aside fills the rows between the two ends. */
    if (forward)
        move_rows(data, (size_t)to, aside, (size_t)next_aside, (size_t)(next - to));
    else
        move_rows(data, (size_t)(next + 1), aside, 0, (size_t)(to - next));
    idem_raw_free(sort->vm, aside.keys, size);
    return goes_first >= 0;
}

/* An abort must wait for what is aside to be put back, so two long runs first swap their inner parts, which
 * leaves two shorter merges. Each level halves the second run. */
static bool merge(const sorter *sort, size_t start, size_t middle, size_t end)
{
    int overlaps = start < middle ? is_less_at(sort, middle, middle - 1) : 0;
    if (overlaps <= 0)
        return overlaps == 0;
    if (middle - start <= MOST_WORDS_MOVED || end - middle <= MOST_WORDS_MOVED)
        return merge_directly(sort, start, middle, end);
    size_t low = start, high = (middle + end) / 2;
    if (!idem_check_stack(sort->vm) || !find_place(sort, sort->data.keys[high], &low, middle))
        return false;
    reverse_rows(sort, low, middle);
    reverse_rows(sort, middle, high);
    reverse_rows(sort, low, high);
    size_t split = low + (high - middle);
    return merge(sort, start, low, split) && merge(sort, split, high, end);
}

static NOINLINE bool merge_sort(const sorter *sort, size_t count)
{
    uint32_t starts[MAX_WAITING_RUNS];
    size_t waiting = 0;
    for (size_t end = 0; end < count;) {
        size_t start = end, least = count - start < 2 * SHORTEST_RUN ? count : start + SHORTEST_RUN;
        if (!find_run(sort, start, &end, count))
            return false;
        for (; end < least; end++)
            if (!insert_row(sort, start, end))
                return false;
        while (waiting && (end == count || start - starts[waiting - 1] <= 2 * (end - start))) {
            if (!merge(sort, starts[--waiting], start, end))
                return false;
            start = starts[waiting];
        }
        starts[waiting++] = (uint32_t)start;
    }
    return true;
}

static bool insertion_sort(const sorter *sort, size_t count)
{
    for (size_t end = 1; end < count; end++)
        if (!insert_row(sort, 0, end))
            return false;
    return true;
}

static unsigned common_kind(idem_vm *vm, const idem_value *keys, size_t count)
{
    unsigned kind = exact_kind(keys[0]);
    for (size_t i = 0; i < count; i++)
        if (exact_kind(keys[i]) != kind || (kind == KIND_STR && !is_brief(keys[i])) || !carry_on_at(vm, i))
            return KIND_OTHER;
    return kind;
}

/* Sorts a list that no script can reach. */
static bool sort_hidden(idem_vm *vm, idem_list *list, idem_value key, bool reverse)
{
    sorter sort = { .vm = vm, .data.keys = list->items };
    size_t count = list->count, known_keys = 0;
    if (key) {
        sort.data = (columns){ idem_raw_new(vm, count * sizeof(idem_value)), list->items };
        if (!sort.data.keys)
            return false;
        while (known_keys < count && spend(vm, 2) &&
               (sort.data.keys[known_keys] = idem_obj_call1(vm, key, list->items[known_keys])))
            known_keys++;
    }
    bool sorted = !key || known_keys == count;
    if (sorted) {
        sort.key_kind = IDEM_FULL ? common_kind(vm, sort.data.keys, count) : KIND_OTHER;
        /* Reversing before as well as after keeps equal items in their order. */
        if (reverse)
            reverse_rows(&sort, 0, count);
        sorted = IDEM_FULL ? merge_sort(&sort, count) : insertion_sort(&sort, count);
        if (reverse)
            idem_reverse_values(vm, list->items, count);
    }
    if (vm->aborting) /* a reversal may have stopped halfway */
        sorted = idem_give_up(vm);
    if (key) {
        idem_release_all(vm, sort.data.keys, known_keys);
        idem_raw_free(vm, sort.data.keys, count * sizeof(idem_value));
    }
    return sorted;
}

bool idem_list_sort(idem_vm *vm, idem_value list, idem_value key, bool reverse)
{
    if (!container_count(list))
        return true;
    /* While Python code can run, the list looks empty. */
    idem_list hidden = { .count = 0 };
    idem_list_swap(list, VALUE(&hidden));
    list->header |= LIST_UNTOUCHED;
    bool sorted = sort_hidden(vm, &hidden, key, reverse);
    idem_list_swap(list, VALUE(&hidden));
    if (sorted && !has_flag(list, LIST_UNTOUCHED))
        sorted = idem_raise_value_error(vm, "list modified during sort");
    list->header &= ~(uint32_t)LIST_UNTOUCHED;
    idem_list_clear(vm, VALUE(&hidden));
    return sorted;
}

NATIVE(idem_list_sort_method)
{
    int reverse = args[2] ? idem_obj_truth(vm, args[2]) : 0;
    return none_if(reverse >= 0 && idem_list_sort(vm, args[0], args[1] == NONE ? NULL : args[1], reverse));
}
