/* The storage of a set: an open-addressed table that always has an empty slot.
 *
 * People compare printed sets, so the table sizes, the points at which it grows and the order of probes are
 * those that CPython shows. Only when memory is too short for the usual table does the order differ. */
#include "object/containers/set_table.h"

#include "object/containers/dict_table.h"
#include "object/containers/iterator.h"

#if !IDEM_TINY

enum {
    MIN_SLOTS = 8,
    SLOTS_PER_RUN = 256,
    NEIGHBOURS = 9,    /* how many following slots a probe tries before it jumps */
    LARGE_SET = 50000, /* beyond this many items the table grows twofold, not fourfold */
};

#define DELETED UNBOUND
#define NO_SLOT UINT32_MAX

typedef struct {
    uint32_t slot, first;
    uint64_t perturb; /* as wide as a desktop's, or negative ints would come in another order */
} probe;

static ALWAYS_INLINE probe start_probe(const idem_set *set, int32_t hash)
{
    uint32_t slot = (uint32_t)hash & (set->slots - 1);
    return (probe){ slot, slot, (uint64_t)hash };
}

static HOT_INLINE void advance_probe(const idem_set *set, probe *at)
{
    if (at->slot - at->first < NEIGHBOURS && at->first + NEIGHBOURS < set->slots) {
        at->slot++;
    } else {
        at->perturb >>= PERTURB_SHIFT;
        at->slot = at->first = (at->first * 5 + 1 + (uint32_t)at->perturb) & (set->slots - 1);
    }
}

static ALWAYS_INLINE bool is_item(idem_value key)
{
    return key && key != DELETED;
}

static ALWAYS_INLINE int32_t *hashes_of(const idem_set *set)
{
    return (int32_t *)(set->keys + set->slots);
}

static HOT_INLINE int32_t hash_at(idem_vm *vm, const idem_set *set, size_t slot)
{
    return has_flag(set, TABLE_HAS_HASHES) ? hashes_of(set)[slot] : plain_hash(vm, set->keys[slot]);
}

static HOT_INLINE void fill_slot(idem_set *set, uint32_t slot, idem_value key, int32_t hash)
{
    set->keys[slot] = key;
    if (has_flag(set, TABLE_HAS_HASHES))
        hashes_of(set)[slot] = hash;
}

static size_t table_size(size_t slots, bool hashed)
{
    return array_size(slots, sizeof(idem_value) + (hashed ? sizeof(int32_t) : 0));
}

size_t idem_set_table_size(const idem_set *set)
{
    return table_size(set->slots, has_flag(set, TABLE_HAS_HASHES));
}

static bool is_crowded(size_t filled, size_t slots)
{
    return filled * 5 >= (slots - 1) * 3;
}

/* For a walk over slots, most of which may be empty. */
static HOT_INLINE bool walks_on(idem_vm *vm, size_t slot)
{
    return (slot + 1) % SLOTS_PER_RUN || idem_carry_on(vm, SLOTS_PER_RUN / 4) || idem_give_up(vm);
}

idem_value idem_set_step(idem_vm *vm, idem_value object, size_t *position)
{
    const idem_set *set = as_set(object);
    for (size_t slot = *position; slot < set->slots; slot++) {
        if (is_item(set->keys[slot])) {
            *position = slot + 1;
            return set->keys[slot];
        }
        if (!walks_on(vm, slot))
            break;
    }
    return NULL;
}

idem_value idem_set_next(idem_value object, size_t *position)
{
    const idem_set *set = as_set(object);
    const idem_value *keys = set->keys;
    for (size_t slot = *position, slots = set->slots; slot < slots; slot++) {
        if (is_item(keys[slot])) {
            *position = slot + 1;
            return keys[slot];
        }
    }
    return NULL;
}

void idem_set_swap(idem_value left, idem_value right)
{
    idem_set first = *as_set(left), second = *as_set(right);
    uint32_t difference = (left->header ^ right->header) & TABLE_HAS_HASHES;
    first.head = *right;
    second.head = *left;
    first.finger = as_set(right)->finger;
    second.finger = as_set(left)->finger;
    *as_set(left) = second;
    *as_set(right) = first;
    left->header ^= difference;
    right->header ^= difference;
}

void idem_set_clear(idem_vm *vm, idem_value set)
{
    idem_set old = { .count = 0 };
    idem_set_swap(set, VALUE(&old));
    idem_release_all(vm, old.keys, old.slots);
    idem_raw_free(vm, old.keys, idem_set_table_size(&old));
}

/* Gives an empty set on the C stack a table of more than `least` slots or, if memory is short, a smaller one
 * that is not crowded by `needed` items. It has hashes if `source` has. */
static bool allocate_table(idem_vm *vm, idem_set *table, const idem_set *source, size_t least, size_t needed)
{
    table->head.header = source->head.header & TABLE_HAS_HASHES;
    for (table->slots = MIN_SLOTS; table->slots <= least;)
        table->slots *= 2;
    for (; !(table->keys = idem_raw_try_resize(vm, NULL, 0, idem_set_table_size(table))); table->slots /= 2)
        if (table->slots == MIN_SLOTS || is_crowded(needed, table->slots / 2))
            return refuse_memory(vm);
    if (idem_move(vm, table->keys, NULL, table->slots * sizeof(idem_value)))
        return true;
    idem_raw_free(vm, table->keys, idem_set_table_size(table));
    return false;
}

/* Puts the source's items in an empty table. Only a copy counts the references. */
static bool place_items(idem_vm *vm, idem_set *table, const idem_set *source, bool is_copy)
{
    bool same_slots = is_copy && table->slots == source->slots && source->filled == source->count;
    for (uint32_t slot = 0; slot < source->slots; slot++) {
        if (!walks_on(vm, slot))
            return false;
        if (!is_item(source->keys[slot]))
            continue;
        int32_t hash = hash_at(vm, source, slot);
        probe at = start_probe(table, same_slots ? (int32_t)slot : hash);
        for (; table->keys[at.slot]; advance_probe(table, &at))
            if (!spend(vm, 1))
                return false;
        fill_slot(table, at.slot, is_copy ? retain_hot(source->keys[slot]) : source->keys[slot], hash);
        if (!spend(vm, 1))
            return false;
    }
    table->count = table->filled = source->count;
    return true;
}

/* Gives the set a new table, which holds the items of `source`: the set itself, or another if the set is
 * empty. A failure leaves the set as it was. */
static bool rebuild(idem_vm *vm, idem_set *set, const idem_set *source, size_t least, size_t needed)
{
    idem_set table = { .count = 0 };
    if (!allocate_table(vm, &table, source, least, needed))
        return false;
    bool placed = place_items(vm, &table, source, set != source);
    if (placed)
        idem_set_swap(VALUE(set), VALUE(&table));
    else if (set != source)
        idem_release_all(vm, table.keys, table.slots);
    idem_raw_free(vm, table.keys, idem_set_table_size(&table));
    return placed;
}

static NOINLINE bool grow(idem_vm *vm, idem_set *set)
{
    return rebuild(vm, set, set, set->count * (set->count > LARGE_SET ? 2 : 4), set->count);
}

bool idem_set_tidy(idem_vm *vm, idem_value object)
{
    idem_set *set = as_set(object);
    return set->filled - set->count <= (set->slots - 1) / 4 || grow(vm, set);
}

static NOINLINE bool add_hashes(idem_vm *vm, idem_set *set)
{
    idem_value *keys = idem_raw_resize(vm, set->keys, idem_set_table_size(set), table_size(set->slots, true));
    if (!keys)
        return false;
    set->keys = keys;
    for (uint32_t slot = 0; slot < set->slots; slot++) {
        if (!walks_on(vm, slot)) {
            idem_raw_resize(vm, keys, table_size(set->slots, true), idem_set_table_size(set));
            return false;
        }
        if (is_item(keys[slot]))
            hashes_of(set)[slot] = idem_plain_hash(vm, keys[slot]);
    }
    set->head.header |= TABLE_HAS_HASHES;
    return true;
}

/* Returns 1 and the item's slot, or 0 and the slot that it should get, which is NO_SLOT if there is no table.
 * Starts again if a comparison changes the set. */
static HOT_INLINE int search(idem_vm *vm, const idem_set *set, idem_value item, int32_t hash, uint32_t *slot)
{
restart:
    *slot = NO_SLOT;
    if (!set->slots)
        return 0;
    const idem_value *keys = set->keys;
    uint32_t slots = set->slots;
    probe at = start_probe(set, hash);
    for (idem_value key; (key = keys[at.slot]); advance_probe(set, &at)) {
        int equal = 0;
        if (key == DELETED) {
            *slot = at.slot;
        } else if (hash_at(vm, set, at.slot) == hash) {
            equal = key == item ? 1 : idem_items_equal(vm, key, item);
            if (equal >= 0 && (set->keys != keys || set->slots != slots || keys[at.slot] != key))
                goto restart;
        }
        if (equal) {
            *slot = at.slot;
            return equal;
        }
        if (!spend(vm, 1))
            return -1;
    }
    /* A comparison may have filled the deleted slot that was seen. */
    if (*slot == NO_SLOT || keys[*slot] != DELETED)
        *slot = at.slot;
    return 0;
}

/* Returns 0, or -1 on failure, as idem_set_edit does for a new item. */
static int insert(idem_vm *vm, idem_set *set, uint32_t slot, idem_value item, int32_t hash)
{
    if (slot == NO_SLOT) {
        if (!grow(vm, set))
            return -1;
        slot = start_probe(set, hash).slot;
    }
    if (!has_flag(set, TABLE_HAS_HASHES) && !is_plain_key(item) && !add_hashes(vm, set))
        return -1;
    bool was_empty = !set->keys[slot];
    fill_slot(set, slot, retain_hot(item), hash);
    set->count++;
    if (!was_empty || !is_crowded(++set->filled, set->slots) || grow(vm, set))
        return 0;
    set->count--;
    set->filled--;
    idem_replace(vm, &set->keys[slot], NULL);
    return -1;
}

static NOINLINE int search_and_edit(idem_vm *vm, idem_set *set, idem_value item, int32_t hash, unsigned edit)
{
    uint32_t slot;
    int found = hash == -1 ? -1 : search(vm, set, item, hash, &slot);
    if (found == 0 && (edit & SET_ADD))
        return insert(vm, set, slot, item, hash);
    if (found > 0 && (edit & SET_DISCARD)) {
        set->count--;
        idem_replace(vm, &set->keys[slot], DELETED);
    }
    return found;
}

int idem_set_edit(idem_vm *vm, idem_value object, idem_value item, int32_t hash, unsigned edit)
{
    idem_set *set = as_set(object);
    /* The first slot settles most questions. */
    if (IDEM_FULL && set->slots && hash != -1) {
        uint32_t slot = start_probe(set, hash).slot;
        if (!set->keys[slot])
            return edit & SET_ADD ? insert(vm, set, slot, item, hash) : 0;
        if (set->keys[slot] == item && !(edit & SET_DISCARD) && is_plain_key(item))
            return 1;
    }
    return search_and_edit(vm, set, item, hash, edit);
}

bool idem_set_add(idem_vm *vm, idem_value set, idem_value item)
{
    return idem_set_edit(vm, set, item, hash_set_item(vm, item), SET_ADD) >= 0;
}

idem_value idem_set_take_any(idem_vm *vm, idem_value object)
{
    idem_set *set = as_set(object);
    size_t position = set->finger & (set->slots - 1);
    idem_value item;
    while (!(item = idem_set_step(vm, object, &position))) {
        if (vm->exception)
            return NULL;
        position = 0;
    }
    set->keys[position - 1] = DELETED;
    set->count--;
    set->finger = (uint32_t)position;
    return item;
}

typedef struct {
    idem_hashed_action action;
    void *context;
} hashing_walk;

static int hash_and_act(idem_vm *vm, void *context, idem_value item)
{
    const hashing_walk *walk = context;
    int32_t hash = hash_set_item(vm, item);
    return hash == -1 ? WALK_FAILED : walk->action(vm, walk->context, item, hash);
}

/* The next item of a set or key of a dict, borrowed, with its hash; NULL at the end. */
static idem_value next_hashed(idem_vm *vm, idem_value table, size_t *position, int32_t *hash)
{
    if (IDEM_FULL && kind_of(table) == KIND_DICT) {
        const idem_dict_entry *entry = idem_dict_next(vm, table, position);
        if (!entry) {
            idem_unless_aborted(vm);
            return NULL;
        }
        *hash = idem_dict_entry_hash(vm, as_dict(table), entry);
        return entry->key;
    }
    idem_value item = idem_set_step(vm, table, position);
    if (item)
        *hash = hash_at(vm, as_set(table), *position - 1);
    return item;
}

int idem_for_each_hashed(idem_vm *vm, idem_value iterable, idem_hashed_action action, void *context)
{
    if (!keeps_hashes(iterable))
        return idem_for_each(vm, iterable, hash_and_act, &(hashing_walk){ action, context });
    int outcome = WALK_ON;
    size_t position = 0;
    int32_t hash = -1;
    for (idem_value item; outcome == WALK_ON && (item = next_hashed(vm, iterable, &position, &hash));) {
        retain_hot(item);
        outcome = spend(vm, 2) ? action(vm, context, item, hash) : WALK_FAILED;
        release_hot(vm, item);
    }
    return vm->exception ? WALK_FAILED : outcome;
}

typedef struct {
    idem_value set;
    unsigned edit;
} set_editor;

static int edit_with_item(idem_vm *vm, void *context, idem_value item, int32_t hash)
{
    const set_editor *editor = context;
    return idem_set_edit(vm, editor->set, item, hash, editor->edit) < 0 ? WALK_FAILED : WALK_ON;
}

bool idem_set_edit_each(idem_vm *vm, idem_value set, idem_value iterable, unsigned edit)
{
    return idem_for_each_hashed(vm, iterable, edit_with_item, &(set_editor){ set, edit }) == WALK_ON;
}

bool idem_set_update(idem_vm *vm, idem_value object, idem_value iterable)
{
    idem_set *set = as_set(object);
    if (keeps_hashes(iterable)) {
        size_t extra = container_count(iterable), total = set->count + extra;
        if (!extra || iterable == object)
            return true;
        size_t slots = set->slots ? set->slots : MIN_SLOTS;
        bool must_grow = is_crowded(set->filled + extra, slots);
        /* The items of a set differ from each other, so a clean table takes them without comparing. */
        if (is_any_set(iterable) && (must_grow ? !set->count : !set->filled)) {
            return rebuild(vm, set, as_set(iterable), must_grow ? 2 * total : slots - 1, total);
        }
        if (must_grow && !rebuild(vm, set, set, 2 * total, total))
            return false;
    }
    return idem_set_edit_each(vm, object, iterable, SET_ADD);
}

idem_value idem_set_new(idem_vm *vm, const idem_type *type, idem_value iterable)
{
    idem_value set = idem_object_new(vm, type, 0);
    if (set && iterable && !idem_set_update(vm, set, iterable))
        idem_replace(vm, &set, NULL);
    return set;
}

#endif
