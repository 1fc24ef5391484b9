/* Where the compiler promises to lay the built-in names end to end in the order given, their table needs to
 * point only at every few. The rest are reached by stepping over the text. */
#ifndef IDEM_CORE_NAME_ORDER_H
#define IDEM_CORE_NAME_ORDER_H

#include "core/names.h"

#if defined(__thumb__) && !defined(__clang__)
#define NAME_STRIDE 8
#define IN_ORDER __attribute__((no_reorder, used, section(".rodata.idem_names")))
#else
#define NAME_STRIDE 1
#define IN_ORDER
#endif

/* The name at `index` in a table with this stride, given the one before it. */
static inline const idem_str *next_name(const idem_sorted_names *table, size_t stride, size_t index,
                                        const idem_str *previous)
{
    if (index % stride == 0)
        return table->names[index / stride];
    return (const idem_str *)(const void *)(previous->data + (previous->size / 4 + 1) * 4);
}

#endif
