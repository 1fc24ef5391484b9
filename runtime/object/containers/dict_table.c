/* The storage of a dict: entries in insertion order, in one block.
 *
 * Up to MAX_PLAIN_ENTRIES plain keys are just pairs, searched in order. Any other dict has TABLE_HAS_HASHES:
 * a hash for each entry follows the entries, and then an open-addressed index, at most two thirds full, whose
 * slots hold an entry's position plus one.
 *
 * Invariant: the index is what inserting entries 0 to used - 1 in order would give. A deleted entry keeps its
 * slot until the table is rebuilt, so there are no tombstones, and the last entry's slot can simply be
 * emptied. If building the index is interrupted, `mask` stays 0, and searches go in order until the next
 * insertion builds it again. The tiny profile never builds one. */
#include "object/containers/dict_table.h"

#include "object/classes/cache.h"

enum { MAX_PLAIN_ENTRIES = 8, FIRST_CAPACITY = 4, GLANCE_PROBES = 4, MOST_ADDRESSES_TRIED = 256 };

/* Beside 1, 0 and failure, a comparison can find that the table changed under it. */
enum { TABLE_CHANGED = 2 };

static ALWAYS_INLINE bool has_hashes(const idem_dict *dict)
{
    return has_flag(dict, TABLE_HAS_HASHES);
}

static ALWAYS_INLINE bool has_index(const idem_dict *dict)
{
    return !IDEM_TINY && dict->mask;
}

static ALWAYS_INLINE int32_t *hashes_of(const idem_dict *dict)
{
    return (int32_t *)(dict->entries + dict->capacity);
}

static ALWAYS_INLINE void *index_of(const idem_dict *dict)
{
    return hashes_of(dict) + dict->capacity;
}

static size_t slots_for(size_t capacity)
{
    size_t slots = 8;
    while (slots < capacity + capacity / 2)
        slots *= 2;
    return slots;
}

static size_t index_size(size_t slots)
{
    return slots <= UINT8_MAX + 1 ? slots : slots <= UINT16_MAX + 1 ? 2 * slots : 4 * slots;
}

static size_t table_size(size_t capacity, bool hashed)
{
    size_t size = array_size(capacity, sizeof(idem_dict_entry) + (hashed ? sizeof(int32_t) : 0));
    return !IDEM_TINY && hashed && size <= MAX_BLOCK_SIZE ? size + index_size(slots_for(capacity)) : size;
}

size_t idem_dict_table_size(const idem_dict *dict)
{
    return table_size(dict->capacity, has_hashes(dict));
}

static HOT_INLINE uint32_t read_slot(const idem_dict *dict, uint32_t slot)
{
    if (dict->mask <= UINT8_MAX)
        return ((const uint8_t *)index_of(dict))[slot];
    if (dict->mask <= UINT16_MAX)
        return ((const uint16_t *)index_of(dict))[slot];
    return ((const uint32_t *)index_of(dict))[slot];
}

static HOT_INLINE void write_slot(idem_dict *dict, uint32_t slot, uint32_t content)
{
    if (dict->mask <= UINT8_MAX)
        ((uint8_t *)index_of(dict))[slot] = (uint8_t)content;
    else if (dict->mask <= UINT16_MAX)
        ((uint16_t *)index_of(dict))[slot] = (uint16_t)content;
    else
        ((uint32_t *)index_of(dict))[slot] = content;
}

/* Once the hash is used up, this visits every slot. */
static ALWAYS_INLINE uint32_t next_slot(const idem_dict *dict, uint32_t slot, uint32_t *perturb)
{
    *perturb >>= PERTURB_SHIFT;
    return (slot * 5 + 1 + *perturb) & dict->mask;
}

/* Rewrites the first slot on the hash's path that holds `old`. An abort in a long search drops the index. */
static void replace_slot(idem_vm *vm, idem_dict *dict, int32_t hash, uint32_t old, uint32_t content)
{
    uint32_t perturb = (uint32_t)hash, slot = perturb & dict->mask;
    for (size_t probes = 0; read_slot(dict, slot) != old; slot = next_slot(dict, slot, &perturb)) {
        if (++probes > GLANCE_PROBES && !idem_carry_on(vm, 1)) {
            dict->mask = 0;
            return;
        }
    }
    write_slot(dict, slot, content);
}

static HOT_INLINE void forget_if_watched(idem_vm *vm, const idem_dict *dict)
{
    if (has_flag(dict, DICT_WATCHED))
        idem_cache_forget_globals(vm);
}

static HOT_INLINE int32_t hash_at(idem_vm *vm, const idem_dict *dict, size_t position)
{
    return has_hashes(dict) ? hashes_of(dict)[position] : plain_hash(vm, dict->entries[position].key);
}

int32_t idem_dict_entry_hash(idem_vm *vm, const idem_dict *dict, const idem_dict_entry *entry)
{
    return hash_at(vm, dict, (size_t)(entry - dict->entries));
}

/* Compares the key with that of a live entry whose hash is the same. */
static NOINLINE int compare_entry(idem_vm *vm, const idem_dict *dict, uint32_t position, idem_value key)
{
    const idem_dict_entry *entries = dict->entries;
    idem_value candidate = entries[position].key;
    uint32_t mask = dict->mask;
    int equal = idem_items_equal(vm, candidate, key);
    bool unchanged = dict->entries == entries && dict->mask == mask && position < dict->used &&
                     entries[position].key == candidate;
    return equal < 0 || unchanged ? equal : TABLE_CHANGED;
}

/* Both searches return this if they must start again. */
enum { SEARCH_AGAIN = -3 };

static int32_t search_result(int comparison, uint32_t position)
{
    return comparison < 0 ? SEARCH_FAILED : comparison == TABLE_CHANGED ? SEARCH_AGAIN : (int32_t)position;
}

static int32_t search_in_order(idem_vm *vm, const idem_dict *dict, idem_value key, int32_t hash)
{
    for (uint32_t position = 0; position < dict->used; position++) {
        if (dict->entries[position].key && hash_at(vm, dict, position) == hash) {
            int comparison = compare_entry(vm, dict, position, key);
            if (comparison)
                return search_result(comparison, position);
        }
        if (position >= MAX_PLAIN_ENTRIES && !spend(vm, 1))
            return SEARCH_FAILED;
    }
    return KEY_ABSENT;
}

static int32_t search_index(idem_vm *vm, const idem_dict *dict, idem_value key, int32_t hash)
{
    uint32_t perturb = (uint32_t)hash, content;
    for (uint32_t slot = perturb & dict->mask; (content = read_slot(dict, slot));
         slot = next_slot(dict, slot, &perturb)) {
        uint32_t position = content - 1;
        idem_value candidate = dict->entries[position].key;
        if (hashes_of(dict)[position] == hash && candidate) {
            int comparison = candidate == key ? 1 : compare_entry(vm, dict, position, key);
            if (comparison)
                return search_result(comparison, position);
        } else if (!spend(vm, 1)) {
            return SEARCH_FAILED;
        }
    }
    return KEY_ABSENT;
}

int32_t idem_dict_search(idem_vm *vm, idem_dict *dict, idem_value key, int32_t hash)
{
    int32_t result = hash == -1 ? SEARCH_FAILED : SEARCH_AGAIN;
    while (result == SEARCH_AGAIN)
        result = has_index(dict) ? search_index(vm, dict, key, hash) : search_in_order(vm, dict, key, hash);
    return result;
}

/* Finds a key of a dict without hashes by its address. */
static ALWAYS_INLINE idem_dict_entry *find_by_address(const idem_dict *dict, idem_value key)
{
    for (idem_dict_entry *entry = dict->entries, *end = entry + dict->used; entry != end; entry++)
        if (entry->key == key)
            return entry;
    return NULL;
}

/* Finds most keys that are present, without running Python code. NULL means that a search must decide. */
static ALWAYS_INLINE idem_dict_entry *find_at_a_glance(const idem_dict *dict, idem_value key)
{
    if (!has_index(dict))
        return dict->used && !has_hashes(dict) ? find_by_address(dict, key) : NULL;
    int32_t hash = ready_hash(key);
    if (hash == -1)
        return NULL;
    uint32_t perturb = (uint32_t)hash, slot = perturb & dict->mask;
    for (uint32_t content, probes = GLANCE_PROBES; probes-- && (content = read_slot(dict, slot));
         slot = next_slot(dict, slot, &perturb)) {
        if (hashes_of(dict)[content - 1] == hash) {
            idem_dict_entry *entry = &dict->entries[content - 1];
            return entry->key == key || (entry->key && plain_keys_match(entry->key, key)) ? entry : NULL;
        }
    }
    return NULL;
}

/* After a glance has missed: interned strings that are different objects are unequal. */
static HOT_INLINE bool is_surely_absent(const idem_dict *dict, idem_value key)
{
    if (!IDEM_FULL || has_hashes(dict) || exact_kind(key) != KIND_STR)
        return false;
    uint32_t common_flags = key->header;
    for (uint32_t i = 0; i < dict->used; i++)
        if (dict->entries[i].key)
            common_flags &= dict->entries[i].key->header;
    return common_flags & STR_INTERNED;
}

static NOINLINE int get_by_search(idem_vm *vm, idem_dict *dict, idem_value key, idem_value *value)
{
    if (is_surely_absent(dict, key))
        return 0;
    int32_t position = idem_dict_search(vm, dict, key, hash_dict_key(vm, key));
    if (position < 0)
        return position == KEY_ABSENT ? 0 : -1;
    *value = dict->entries[position].value;
    return 1;
}

int idem_dict_get(idem_vm *vm, idem_value dict, idem_value key, idem_value *value)
{
    const idem_dict_entry *entry = IDEM_FULL ? find_at_a_glance(as_dict(dict), key) : NULL;
    if (!entry)
        return get_by_search(vm, as_dict(dict), key, value);
    *value = entry->value;
    return 1;
}

static HOT_INLINE bool is_name_key(idem_vm *vm, idem_value key, idem_value name)
{
    return key && is_str(key) && is_same_name(vm, key, name);
}

idem_dict_entry *idem_dict_find_name(idem_vm *vm, idem_value object, idem_value name)
{
    const idem_dict *dict = as_dict(object);
    if (!dict)
        return NULL;
    idem_dict_entry *entries = dict->entries;
    if (!has_index(dict)) {
        for (uint32_t i = 0; i < dict->used && i < MOST_ADDRESSES_TRIED; i++)
            if (entries[i].key == name)
                return &entries[i];
        for (uint32_t i = 0; i < dict->used && carry_on_at(vm, i); i++)
            if (is_name_key(vm, entries[i].key, name))
                return &entries[i];
        return NULL;
    }
    uint32_t hash = idem_str_hash(name), perturb = hash, content;
    for (uint32_t slot = hash & dict->mask, probes = 0;
         (content = read_slot(dict, slot)) && carry_on_at(vm, probes++);
         slot = next_slot(dict, slot, &perturb)) {
        idem_dict_entry *entry = &entries[content - 1];
        if (entry->key == name ||
            ((uint32_t)hashes_of(dict)[content - 1] == hash && is_name_key(vm, entry->key, name)))
            return entry;
    }
    return NULL;
}

idem_value idem_dict_get_name(idem_vm *vm, idem_value dict, idem_value name)
{
    const idem_dict_entry *entry = idem_dict_find_name(vm, dict, name);
    return entry ? entry->value : NULL;
}

idem_dict_entry *idem_dict_next(idem_vm *vm, idem_value object, size_t *position)
{
    const idem_dict *dict = as_dict(object);
    while (*position < dict->used && carry_on_at(vm, *position)) {
        idem_dict_entry *entry = &dict->entries[(*position)++];
        if (entry->key)
            return entry;
    }
    return NULL;
}

/* Every entry is in one place at each step, so an abort only leaves the dict without its index. */
static bool drop_deleted_entries(idem_vm *vm, idem_dict *dict)
{
    uint32_t kept = 0;
    dict->mask = 0;
    for (uint32_t i = 0; i < dict->used; i++) {
        idem_dict_entry entry = dict->entries[i];
        if (!carry_on_at(vm, i))
            return false;
        if (!entry.key)
            continue;
        if (has_hashes(dict))
            hashes_of(dict)[kept] = hashes_of(dict)[i];
        dict->entries[i].key = dict->entries[i].value = NULL;
        dict->entries[kept++] = entry;
    }
    dict->used = kept;
    return true;
}

static bool build_index(idem_vm *vm, idem_dict *dict)
{
    size_t slots = slots_for(dict->capacity);
    dict->mask = 0;
    if (!idem_move(vm, index_of(dict), NULL, index_size(slots)))
        return false;
    dict->mask = (uint32_t)slots - 1;
    for (uint32_t i = 0; i < dict->used; i++) {
        replace_slot(vm, dict, hashes_of(dict)[i], 0, i + 1);
        if (!spend(vm, 1)) {
            dict->mask = 0;
            return false;
        }
    }
    return true;
}

/* An abort waits for this many hashes to move. A 64-bit desktop makes no promise of time. */
#define MOST_HASHES_MOVED (sizeof(void *) > 4 ? MAX_BLOCK_SIZE : MOST_WORDS_MOVED * (IDEM_TINY ? 1u : 4u))

/* Moving more can be stopped only if it leaves the old ones whole. */
static size_t clear_of_old_hashes(const idem_dict *dict, size_t capacity)
{
    size_t old = dict->capacity, clearance = dict->count / 2 + 1; /* an entry is as large as two hashes */
    if (dict->count <= MOST_HASHES_MOVED || capacity >= old + clearance || capacity + clearance <= old)
        return capacity;
    return capacity > old ? old + clearance : old;
}

/* Moves the hashes, or works them out. An abort leaves the dict without its index. */
static bool place_hashes(idem_vm *vm, idem_dict *dict, int32_t *target)
{
    size_t size = dict->count * sizeof *target;
    dict->mask = 0;
    if (!has_hashes(dict)) {
        for (uint32_t i = 0; i < dict->count; i++) {
            if (!idem_carry_on(vm, 1))
                return false;
            target[i] = idem_plain_hash(vm, dict->entries[i].key);
        }
        dict->head.header |= TABLE_HAS_HASHES;
        return true;
    }
    if (dict->count > MOST_HASHES_MOVED)
        return idem_try_move(vm, target, hashes_of(dict), size);
    idem_move_words(target, hashes_of(dict), size);
    return true;
}

/* Lays the table out afresh, in its own block if it can, so that growing needs no room for two tables.
 * `capacity` is at least 1 and at least the count. A dict that has hashes keeps them. Leaves the index to be
 * built. Returns false, raising nothing, if there is no room. */
static bool lay_out(idem_vm *vm, idem_dict *dict, size_t capacity, bool hashed)
{
    hashed = hashed || has_hashes(dict) || (!IDEM_TINY && capacity > MAX_PLAIN_ENTRIES);
    capacity = clear_of_old_hashes(dict, capacity);
    size_t old_size = idem_dict_table_size(dict), size = table_size(capacity, hashed);
    if (size > old_size) {
        void *block = idem_raw_try_resize(vm, dict->entries, old_size, size);
        if (!block)
            return false;
        dict->entries = block;
    }
    forget_if_watched(vm, dict);
    int32_t *hashes = (int32_t *)(dict->entries + capacity);
    if ((dict->used != dict->count && !drop_deleted_entries(vm, dict)) ||
        (hashed && !place_hashes(vm, dict, hashes))) {
        if (size > old_size)
            idem_raw_resize(vm, dict->entries, size, old_size);
        return false;
    }
    dict->capacity = (uint32_t)capacity;
    if (size < old_size)
        idem_raw_resize(vm, dict->entries, old_size, size);
    return true;
}

/* Makes room for `needed` entries and `slack` more, or less slack when memory is short. */
static bool rebuild(idem_vm *vm, idem_dict *dict, size_t needed, size_t slack, bool hashed)
{
    for (; !lay_out(vm, dict, needed + slack, hashed); slack /= 4)
        if (!slack || vm->aborting)
            return refuse_memory(vm);
    return IDEM_TINY || !has_hashes(dict) || build_index(vm, dict);
}

/* Leaves room for half as many entries again. So a rebuild is paid for by the
 * insertions before the next one, and a dict that has lost most of its keys shrinks. */
static NOINLINE bool make_room(idem_vm *vm, idem_dict *dict, bool hashed)
{
    size_t needed = dict->count + 1, slack = needed / 2;
    if (dict->used < dict->capacity)
        slack = dict->capacity - needed;
    else if (needed <= MAX_PLAIN_ENTRIES)
        slack = (needed <= FIRST_CAPACITY ? FIRST_CAPACITY : MAX_PLAIN_ENTRIES) - needed;
    return rebuild(vm, dict, needed, slack, hashed);
}

bool idem_dict_append(idem_vm *vm, idem_dict *dict, idem_value key, int32_t hash, idem_value value)
{
    bool hashed = has_hashes(dict) || !is_plain_key(key);
    bool is_unfit = hashed && !(IDEM_TINY ? has_hashes(dict) : has_index(dict));
    if ((dict->used == dict->capacity || is_unfit) && !make_room(vm, dict, hashed))
        return false;
    forget_if_watched(vm, dict);
    uint32_t position = dict->used++;
    dict->count++;
    dict->entries[position] = (idem_dict_entry){ retain_hot(key), retain_hot(value) };
    if (has_hashes(dict))
        hashes_of(dict)[position] = hash;
    if (has_index(dict))
        replace_slot(vm, dict, hash, 0, position + 1);
    return true;
}

static HOT_INLINE void replace_value(idem_vm *vm, idem_dict_entry *entry, idem_value value)
{
    idem_value old = entry->value;
    entry->value = retain_hot(value);
    release_hot(vm, old);
}

/* Adds the key or replaces its value. Fails if the hash is -1. */
static bool store_hashed(idem_vm *vm, idem_dict *dict, idem_value key, int32_t hash, idem_value value)
{
    int32_t position = idem_dict_search(vm, dict, key, hash);
    if (position < 0)
        return position == KEY_ABSENT && idem_dict_append(vm, dict, key, hash, value);
    replace_value(vm, &dict->entries[position], value);
    return true;
}

static NOINLINE bool set_by_search(idem_vm *vm, idem_dict *dict, idem_value key, idem_value value)
{
    int32_t hash = hash_dict_key(vm, key);
    return is_surely_absent(dict, key) ? idem_dict_append(vm, dict, key, hash, value)
                                       : store_hashed(vm, dict, key, hash, value);
}

bool idem_dict_set(idem_vm *vm, idem_value dict, idem_value key, idem_value value)
{
    idem_dict_entry *entry = IDEM_FULL ? find_at_a_glance(as_dict(dict), key) : NULL;
    if (!entry)
        return set_by_search(vm, as_dict(dict), key, value);
    replace_value(vm, entry, value);
    return true;
}

bool idem_dict_set_taken(idem_vm *vm, idem_value dict, idem_value key, idem_value value)
{
    bool stored = value && idem_dict_set(vm, dict, key, value);
    idem_release(vm, value);
    return stored;
}

idem_dict_entry idem_dict_take(idem_vm *vm, idem_dict *dict, size_t position)
{
    forget_if_watched(vm, dict);
    idem_dict_entry taken = dict->entries[position];
    dict->entries[position].key = dict->entries[position].value = NULL;
    dict->count--;
    return taken;
}

idem_dict_entry idem_dict_take_last(idem_vm *vm, idem_dict *dict)
{
    uint32_t position;
    do {
        if (!spend(vm, 1))
            return (idem_dict_entry){ NULL, NULL };
        position = --dict->used;
        if (has_index(dict))
            replace_slot(vm, dict, hashes_of(dict)[position], position + 1, 0);
    } while (!dict->entries[position].key);
    return idem_dict_take(vm, dict, position);
}

int idem_dict_delete(idem_vm *vm, idem_value dict, idem_value key)
{
    int32_t position = idem_dict_search(vm, as_dict(dict), key, hash_dict_key(vm, key));
    if (position < 0)
        return position == KEY_ABSENT ? 0 : -1;
    idem_dict_entry taken = idem_dict_take(vm, as_dict(dict), (size_t)position);
    idem_release(vm, taken.key);
    idem_release(vm, taken.value);
    return 1;
}

static void make_empty(idem_dict *dict)
{
    dict->head.header &= ~(uint32_t)TABLE_HAS_HASHES;
    dict->count = dict->used = dict->capacity = dict->mask = 0;
    dict->entries = NULL;
}

void idem_dict_clear(idem_vm *vm, idem_value object)
{
    idem_dict *dict = as_dict(object);
    idem_dict_entry *entries = dict->entries;
    size_t used = dict->used, size = idem_dict_table_size(dict);
    forget_if_watched(vm, dict);
    make_empty(dict);
    for (size_t i = 0; i < used; i++) {
        idem_release(vm, entries[i].key);
        idem_release(vm, entries[i].value);
    }
    idem_raw_free(vm, entries, size);
}

idem_value idem_dict_new(idem_vm *vm, size_t capacity)
{
    idem_dict *dict = heap_new_small(vm, KIND_DICT, sizeof(idem_dict));
    if (!dict)
        return NULL;
    make_empty(dict);
    if (IDEM_FULL && capacity - 1 < MAX_PLAIN_ENTRIES &&
        (dict->entries = idem_raw_try_resize(vm, NULL, 0, capacity * sizeof(idem_dict_entry))))
        dict->capacity = (uint32_t)capacity;
    if (capacity > dict->capacity && !rebuild(vm, dict, capacity, 0, false)) {
        idem_release(vm, dict);
        return NULL;
    }
    return VALUE(dict);
}

bool idem_dict_merge(idem_vm *vm, idem_value object, idem_value source)
{
    idem_dict *dict = as_dict(object);
    size_t count = dict_count(source), position = 0;
    /* The source's keys differ from each other, so an empty dict takes them without comparing. */
    bool was_empty = !dict->count;
    if (was_empty && count > dict->capacity && !rebuild(vm, dict, count, 0, false))
        return false;
    for (const idem_dict_entry *entry; object != source && (entry = idem_dict_next(vm, source, &position));) {
        int32_t hash = idem_dict_entry_hash(vm, as_dict(source), entry);
        idem_value key = idem_retain(entry->key), value = idem_retain(entry->value);
        bool stored =
            spend(vm, 2) && (was_empty ? idem_dict_append : store_hashed)(vm, dict, key, hash, value);
        idem_release(vm, key);
        idem_release(vm, value);
        if (!stored)
            return false;
        if (dict_count(source) != count)
            return idem_raise(vm, &idem_runtime_error, "dict mutated during update");
    }
    return idem_unless_aborted(vm);
}
