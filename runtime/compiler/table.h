/* The compiler's growing arrays. All zero is an empty one. If one cannot grow, the unit fails. */
#ifndef IDEM_COMPILER_TABLE_H
#define IDEM_COMPILER_TABLE_H

#include "core/state.h"

typedef struct idem_unit idem_unit;

typedef struct {
    uint8_t *data;
    uint32_t size, capacity; /* in bytes */
} idem_vector;

/* Adds `size` bytes for the caller to fill; NULL if the unit has failed. */
void *idem_vector_extend(idem_unit *unit, idem_vector *vector, size_t size);
void idem_vector_free(idem_vm *vm, idem_vector *vector);

/* Owned constants or names, numbered in order of arrival. Two values are the same entry if they have one type
 * and the same bits. Containers are compared by the identity of their items, so merge those first. */
typedef struct {
    idem_vector values;
    uint32_t *index; /* entry numbers plus one, by hash; NULL while a scan is quick enough */
    uint32_t index_slots;
} idem_table;

static inline size_t table_count(const idem_table *table)
{
    return table->values.size / sizeof(idem_value);
}

static inline idem_value *table_values(const idem_table *table)
{
    return (idem_value *)(void *)table->values.data;
}

/* The entry's number, or -1 if there is none or the unit has failed. */
int idem_table_find(idem_unit *unit, const idem_table *table, idem_value value);
/* These return the entry's number, or -1 if the unit has failed. Only idem_table_add looks for an old one. */
int idem_table_append(idem_unit *unit, idem_table *table, idem_value value);
int idem_table_add(idem_unit *unit, idem_table *table, idem_value value);
void idem_table_free(idem_vm *vm, idem_table *table);

#endif
