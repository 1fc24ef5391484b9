/* Vectors, and tables of distinct values.
 *
 * Invariant: a table's index, if it has one, covers every entry and is at most half full, until the unit
 * fails. */
#include "compiler/table.h"

#if !IDEM_TINY

#include "compiler/unit.h"
#include "memory/heap.h"
#include "object/containers/sequence.h"
#include "object/numbers/float.h"
#include "object/numbers/int.h"
#include "object/text/intern.h"
#include "object/text/str.h"

/* A power of two. Only the full profile has indexes: a heap of a few KB is better served by scanning. */
enum { MAX_SCANNED_ENTRIES = 32 };

void *idem_vector_extend(idem_unit *unit, idem_vector *vector, size_t size)
{
    if (!idem_unit_spend(unit))
        return NULL;
    size_t needed = vector->size + size;
    if (needed > vector->capacity) {
        size_t capacity = granules_for(needed + needed / 4 + GRANULE) * GRANULE;
        void *data = vector->data ? idem_raw_resize(unit->vm, vector->data, vector->capacity, capacity)
                                  : idem_raw_new(unit->vm, capacity);
        if (!idem_unit_check(unit, data))
            return NULL;
        vector->data = data;
        vector->capacity = (uint32_t)capacity;
    }
    vector->size = (uint32_t)needed;
    return vector->data + needed - size;
}

void idem_vector_free(idem_vm *vm, idem_vector *vector)
{
    idem_raw_free(vm, vector->data, vector->capacity);
}

/* Finds the bytes that tell a value from others of its kind, and returns their size. */
static size_t content_of(const idem_value *value, const void **content)
{
    *content = *value + 1;
    switch (kind_of(*value)) {
    case KIND_STR:
    case KIND_BYTES:
        *content = str_data(*value);
        return str_size(*value);
    case KIND_INT:
        return sizeof(int32_t);
    case KIND_BIG_INT:
        return (1 + ((const idem_big_int *)*value)->count) * sizeof(uint32_t);
    case KIND_FLOAT:
        *content = &((const idem_float *)*value)->value;
        return sizeof(double);
    case KIND_TUPLE:
        *content = tuple_items(*value);
        return tuple_count(*value) * sizeof(idem_value);
    case KIND_SLICE:
        *content = &((const idem_slice *)*value)->start;
        return 3 * sizeof(idem_value);
#if IDEM_FULL
    case KIND_OTHER:
        *content = &((const idem_complex *)*value)->real;
        return 2 * sizeof(double);
#endif
    default:
        *content = value;
        return sizeof(idem_value);
    }
}

static bool are_same(idem_vm *vm, idem_value left, idem_value right)
{
    if (left == right)
        return true;
    if (kind_of(left) != kind_of(right) || (is_str(left) && (left->header & right->header & STR_INTERNED)))
        return false;
    if (kind_of(left) == KIND_BIG_INT && idem_int_sign(left) != idem_int_sign(right))
        return false;
    const void *left_content, *right_content;
    size_t size = content_of(&left, &left_content);
    return size == content_of(&right, &right_content) &&
           idem_same_bytes(vm, left_content, right_content, size);
}

/* The slot of the index that has the value's entry, or else the empty one where that belongs; NULL if the
 * unit has failed. */
static uint32_t *slot_for(idem_unit *unit, const idem_table *table, idem_value value)
{
    const void *content;
    size_t size = content_of(&value, &content);
    for (uint32_t hash = idem_hash_bytes(content, size); idem_unit_spend(unit); hash++) {
        uint32_t *slot = &table->index[hash & (table->index_slots - 1)];
        if (!*slot || are_same(unit->vm, table_values(table)[*slot - 1], value))
            return slot;
    }
    return NULL;
}

static bool enter_in_index(idem_unit *unit, const idem_table *table, size_t number)
{
    uint32_t *slot = slot_for(unit, table, table_values(table)[number]);
    if (slot)
        *slot = (uint32_t)number + 1;
    return slot;
}

static void drop_index(idem_vm *vm, idem_table *table)
{
    idem_raw_free(vm, table->index, table->index_slots * sizeof(uint32_t));
}

static bool rebuild_index(idem_unit *unit, idem_table *table, size_t slots)
{
    uint32_t *index = idem_raw_new(unit->vm, array_size(slots, sizeof(uint32_t)));
    if (!idem_unit_check(unit, index))
        return false;
    drop_index(unit->vm, table);
    table->index = index;
    table->index_slots = (uint32_t)slots;
    idem_unit_check(unit, idem_move(unit->vm, index, NULL, slots * sizeof(uint32_t)));
    for (size_t i = 0; i < table_count(table) && enter_in_index(unit, table, i); i++)
        continue;
    return !unit->failed;
}

int idem_table_find(idem_unit *unit, const idem_table *table, idem_value value)
{
    enum { ENTRIES_PER_SPEND = 8 };
    if (unit->failed) /* and then the value may be NULL */
        return -1;
    if (IDEM_FULL && table->index) {
        const uint32_t *slot = slot_for(unit, table, value);
        return slot ? (int)*slot - 1 : -1;
    }
    for (size_t left = table_count(table), step = 0;
         left-- && (step++ % ENTRIES_PER_SPEND || idem_unit_spend(unit));)
        if (are_same(unit->vm, table_values(table)[left], value))
            return (int)left;
    return -1;
}

int idem_table_append(idem_unit *unit, idem_table *table, idem_value value)
{
    if (unit->failed)
        return -1;
    size_t number = table_count(table);
    if (IDEM_FULL && number >= MAX_SCANNED_ENTRIES && 2 * number >= table->index_slots &&
        !rebuild_index(unit, table, 4 * number))
        return -1;
    idem_value *entry = idem_vector_extend(unit, &table->values, sizeof(idem_value));
    if (!entry)
        return -1;
    *entry = idem_retain(value);
    if (IDEM_FULL && table->index)
        enter_in_index(unit, table, number);
    return (int)number;
}

int idem_table_add(idem_unit *unit, idem_table *table, idem_value value)
{
    int number = idem_table_find(unit, table, value);
    return number >= 0 ? number : idem_table_append(unit, table, value);
}

void idem_table_free(idem_vm *vm, idem_table *table)
{
    idem_release_all(vm, table_values(table), table_count(table));
    idem_vector_free(vm, &table->values);
    if (IDEM_FULL)
        drop_index(vm, table);
}

#endif
