/* The intern table: open addressing with linear probing, never more than three quarters full.
 *
 * Invariant: at most one interned string has any given value, across the static tables and this one; and no
 * empty slot lies between an entry and its home. Removal shifts entries back to keep that true, so there are
 * no tombstones and probes stay short however long the device runs. */
#include "object/text/intern.h"

#include "core/name_order.h"
#include "memory/heap.h"
#include "modules/import/frozen.h"
#include "object/text/str.h"

/* Hashing cannot be stopped, so of a long text it reads both ends, and as many bytes again from all over. */
enum { SAMPLE_SIZE = 512, LONGEST_HASHED_WHOLE = 4 * SAMPLE_SIZE };

static HOT_INLINE uint32_t mix_in(uint32_t hash, const uint8_t *byte, size_t count, size_t stride)
{
    for (const uint8_t *end = byte + count * stride; byte != end; byte += stride)
        hash = (hash ^ *byte) * UINT32_C(0x01000193);
    return hash;
}

uint32_t idem_hash_bytes(const void *data, size_t size)
{
    const uint8_t *bytes = data;
    uint32_t hash = UINT32_C(0x811C9DC5);

    if (size > LONGEST_HASHED_WHOLE) {
        hash = mix_in(hash ^ (uint32_t)size, bytes, SAMPLE_SIZE, 1);
        hash = mix_in(hash, bytes, 2 * SAMPLE_SIZE, size / (2 * SAMPLE_SIZE));
        bytes += size - SAMPLE_SIZE;
        size = SAMPLE_SIZE;
    }
    hash = mix_in(hash, bytes, size, 1);
    return hash >> 1 ? hash >> 1 : 1;
}

static size_t slot_count(size_t capacity)
{
    return capacity + capacity / 3 + 1;
}

size_t idem_intern_table_size(size_t capacity)
{
    return capacity > MAX_BLOCK_SIZE ? MAX_BLOCK_SIZE + 1
                                     : array_size(slot_count(capacity), sizeof(idem_str *));
}

void idem_intern_init(idem_vm *vm, void *memory, size_t capacity)
{
    memset(memory, 0, idem_intern_table_size(capacity));
    vm->interned = (idem_intern_table){ .entries = memory, .capacity = (uint32_t)capacity };
}

typedef struct {
    const char *data;
    size_t size;
    uint32_t hash;
} wanted_text;

static ALWAYS_INLINE bool may_match(const idem_str *candidate, const wanted_text *text)
{
    return candidate->hash == text->hash && candidate->size == text->size;
}

static const idem_str *find_in_static_table(const idem_sorted_names *table, const wanted_text *text)
{
    size_t stride = table == &idem_builtin_names ? NAME_STRIDE : 1;
    size_t low = 0, high = (table->count + stride - 1) / stride;
    const idem_str *name = NULL;

    /* Finds the last entry with a lower hash, or else the first. */
    while (low + 1 < high) {
        size_t middle = (low + high) / 2;
        if (table->names[middle]->hash < text->hash)
            low = middle;
        else
            high = middle;
    }
    for (size_t index = low * stride; index < table->count; index++) {
        name = next_name(table, stride, index, name);
        if (name->hash > text->hash)
            break;
        if (may_match(name, text) && memcmp(name->data, text->data, text->size) == 0)
            return name;
    }
    return NULL;
}

static const idem_str *find_static(idem_vm *vm, const wanted_text *text)
{
    const idem_sorted_names *table = &idem_builtin_names;
    const char *end = text->data;

    if (text->size == 0)
        return (const idem_str *)&idem_empty_str;
    if (text->size <= 2) {
        uint32_t code_point = idem_utf8_next(&end);
        if (end == text->data + text->size && code_point < COUNT_OF(idem_latin1_strs))
            return (const idem_str *)&idem_latin1_strs[code_point];
    }
    for (size_t next = 0; table; table = idem_frozen_names(vm, next++)) {
        const idem_str *found = find_in_static_table(table, text);
        if (found)
            return found;
    }
    return NULL;
}

/* The slot that holds the text, or the empty one where it belongs; NULL if an abort stops the search. */
static const idem_str **probe(idem_vm *vm, const wanted_text *text)
{
    idem_intern_table *table = &vm->interned;
    size_t slots = slot_count(table->capacity), index = text->hash % slots;
    uint32_t length = 1;

    for (const idem_str *entry; (entry = table->entries[index]); length++) {
        if (may_match(entry, text) && idem_same_bytes(vm, entry->data, text->data, text->size))
            break;
        if (vm->aborting || !carry_on_at(vm, length))
            return NULL;
        index = index + 1 == slots ? 0 : index + 1;
    }
    if (length > table->longest_probe)
        table->longest_probe = length;
    return &table->entries[index];
}

static idem_value find(idem_vm *vm, const wanted_text *text)
{
    const idem_str **slot = probe(vm, text);
    return VALUE(slot && *slot ? *slot : find_static(vm, text));
}

static wanted_text text_of(idem_value text)
{
    return (wanted_text){ str_data(text), str_size(text), idem_str_hash(text) };
}

/* Makes the string canonical, if there is room. No equal one is interned. */
static idem_value enter(idem_vm *vm, idem_value text, const wanted_text *wanted)
{
    idem_intern_table *table = &vm->interned;

    if (table->used == table->capacity) {
        table->skipped++;
        return text;
    }
    const idem_str **slot = probe(vm, wanted);
    if (vm->aborting) /* so an equal one may have been missed */
        return text;
    /* A frozen string cannot be flagged; it never dies, so its entry alone says that it is interned. */
    if (is_in_heap(vm, text)) {
        text->header |= STR_INTERNED;
        ((idem_str *)text)->hash = wanted->hash;
    }
    *slot = (const idem_str *)text;
    if (++table->used > table->peak)
        table->peak = table->used;
    return text;
}

idem_value idem_intern(idem_vm *vm, idem_value text)
{
    if (!text || has_flag(text, STR_INTERNED))
        return text;
    IDEM_ASSERT(exact_kind(text) == KIND_STR);

    wanted_text wanted = text_of(text);
    idem_value canonical = idem_retain(find(vm, &wanted));
    if (!canonical)
        return enter(vm, text, &wanted);
    idem_release(vm, text);
    return canonical;
}

idem_value idem_intern_bytes(idem_vm *vm, const char *data, size_t size)
{
    wanted_text wanted = { data, size, idem_hash_bytes(data, size) };
    idem_value text = find(vm, &wanted);

    if (text)
        return idem_retain(text);
    text = idem_str_new(vm, data, size);
    return text ? enter(vm, text, &wanted) : NULL;
}

void idem_intern_forget(idem_vm *vm, const idem_str *text)
{
    idem_intern_table *table = &vm->interned;
    size_t slots = slot_count(table->capacity), hole = text->hash % slots;

    for (; table->entries[hole] != text; hole = hole + 1 == slots ? 0 : hole + 1)
        IDEM_ASSERT(table->entries[hole]);
    for (size_t index = hole;;) {
        index = index + 1 == slots ? 0 : index + 1;
        if (!table->entries[index])
            break;
        size_t home = table->entries[index]->hash % slots;
        bool is_home_past_hole = hole < index ? home > hole && home <= index : home > hole || home <= index;
        if (!is_home_past_hole) {
            table->entries[hole] = table->entries[index];
            hole = index;
        }
    }
    table->entries[hole] = NULL;
    table->used--;
}

idem_intern_state idem_intern_state_of(idem_vm *vm, idem_value text)
{
    if (kind_of(text) != KIND_STR)
        return INTERN_PLAIN;
    if (is_in_heap(vm, text))
        return !has_flag(text, STR_INTERNED) ? INTERN_PLAIN
               : is_immortal(text)           ? INTERN_IMMORTAL
                                             : INTERN_MORTAL;
    if (has_flag(text, STR_INTERNED))
        return INTERN_STATIC;

    wanted_text wanted = text_of(text);
    const idem_str **slot = probe(vm, &wanted);
    return slot && VALUE(*slot) == text ? INTERN_IMMORTAL : INTERN_PLAIN;
}
