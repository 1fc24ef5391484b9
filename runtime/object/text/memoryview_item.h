/* The items of a buffer, by their native struct code. The smaller profiles know only 'B'. */
#ifndef IDEM_OBJECT_TEXT_MEMORYVIEW_ITEM_H
#define IDEM_OBJECT_TEXT_MEMORYVIEW_ITEM_H

#include "object/numbers/int.h"
#include "object/text/bytes.h"

enum { MAX_ITEM_SIZE = 8 };

/* An item may lie at any address. Packing may run Python code, so pack into a local and then copy. */
#if IDEM_FULL
size_t idem_item_size(char format); /* 0 for an unknown format */
idem_value idem_item_unpack(idem_vm *vm, char format, const uint8_t *item);
bool idem_item_pack(idem_vm *vm, char format, idem_value value, uint8_t *item);
#else
static inline size_t idem_item_size(char format)
{
    return format == 'B';
}

static inline idem_value idem_item_unpack(idem_vm *vm UNUSED, char format UNUSED, const uint8_t *item)
{
    return SMALL_INT(*item);
}

static inline bool idem_item_pack(idem_vm *vm, char format UNUSED, idem_value value, uint8_t *item)
{
    int byte = idem_to_byte(vm, value);
    *item = (uint8_t)byte;
    return byte >= 0;
}
#endif

#endif
