/* The small inline steps that the dispatch loop's handlers are made of. Private to vm/. */
#ifndef IDEM_VM_QUICK_H
#define IDEM_VM_QUICK_H

#include "object/containers/dict.h"
#include "object/containers/sequence.h"
#include "object/numbers/float.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/bytes.h"
#include "object/text/str.h"

static ALWAYS_INLINE bool is_small_int(int32_t value)
{
    return (uint32_t)value - SMALL_INT_MIN <= SMALL_INT_MAX - SMALL_INT_MIN;
}

static ALWAYS_INLINE bool is_int32_or_bool(idem_value value)
{
    return exact_kind(value) - KIND_BOOL <= KIND_INT - KIND_BOOL;
}

static ALWAYS_INLINE bool is_plain_number(idem_value value)
{
    return exact_kind(value) - KIND_INT <= KIND_FLOAT - KIND_INT;
}

/* Each of these returns false for a case that it leaves to the general code. */

static ALWAYS_INLINE bool add_int32(int32_t left, int32_t right, int32_t *result)
{
    return !__builtin_add_overflow(left, right, result);
}

static ALWAYS_INLINE bool subtract_int32(int32_t left, int32_t right, int32_t *result)
{
    return !__builtin_sub_overflow(left, right, result);
}

static ALWAYS_INLINE bool multiply_int32(int32_t left, int32_t right, int32_t *result)
{
    return !__builtin_mul_overflow(left, right, result);
}

static ALWAYS_INLINE bool floor_divide_int32(int32_t left, int32_t right, int32_t *result)
{
    if (right <= 0)
        return false;
    *result = left >= 0 ? left / right : ~(~left / right);
    return true;
}

static ALWAYS_INLINE bool modulo_int32(int32_t left, int32_t right, int32_t *result)
{
    if (right <= 0)
        return false;
    *result = left % right;
    if (*result < 0)
        *result += right;
    return true;
}

static ALWAYS_INLINE bool shift_left_int32(int32_t left, int32_t right, int32_t *result)
{
    if ((uint32_t)right >= 32)
        return false;
    *result = (int32_t)((uint32_t)left << right);
    return *result >> right == left;
}

static ALWAYS_INLINE bool shift_right_int32(int32_t left, int32_t right, int32_t *result)
{
    if ((uint32_t)right >= 32)
        return false;
    *result = left >> right;
    return true;
}

static ALWAYS_INLINE bool and_int32(int32_t left, int32_t right, int32_t *result)
{
    *result = left & right;
    return true;
}

static ALWAYS_INLINE bool or_int32(int32_t left, int32_t right, int32_t *result)
{
    *result = left | right;
    return true;
}

static ALWAYS_INLINE bool xor_int32(int32_t left, int32_t right, int32_t *result)
{
    *result = left ^ right;
    return true;
}

static ALWAYS_INLINE void advance_range(idem_range_iterator *range)
{
    range->next = (int32_t)((uint32_t)range->next + (uint32_t)range->step);
    range->remaining--;
}

/* sequence[index], borrowed, if that is a matter of a load; NULL otherwise. */
static ALWAYS_INLINE idem_value item_at(idem_value sequence, int32_t index)
{
    unsigned kind = exact_kind(sequence);
    uint32_t position = (uint32_t)index;

    if (kind == KIND_LIST || kind == KIND_TUPLE) {
        uint32_t count = as_list(sequence)->count; /* a tuple has it in the same place */
        if (index < 0)
            position += count;
        if (position >= count)
            return NULL;
        return kind == KIND_LIST ? as_list(sequence)->items[position] : tuple_items(sequence)[position];
    }
    if (kind == KIND_BYTES || (kind == KIND_STR && has_flag(sequence, STR_ASCII))) {
        if (index < 0)
            position += (uint32_t)str_size(sequence);
        if (position >= str_size(sequence))
            return NULL;
        uint8_t byte = (uint8_t)str_data(sequence)[position];
        return kind == KIND_BYTES ? SMALL_INT(byte) : VALUE(&idem_latin1_strs[byte]);
    }
    if (kind == KIND_BYTEARRAY && position < ((const idem_bytearray *)sequence)->size)
        return SMALL_INT(((const idem_bytearray *)sequence)->data[position]);
    return NULL;
}

/* The items of a plain tuple or list of just that length; NULL otherwise. */
static ALWAYS_INLINE idem_value *exact_items(idem_value sequence, size_t count)
{
    if (exact_kind(sequence) == KIND_TUPLE)
        return tuple_count(sequence) == count ? tuple_items(sequence) : NULL;
    return exact_kind(sequence) == KIND_LIST && as_list(sequence)->count == count ? as_list(sequence)->items
                                                                                  : NULL;
}

static ALWAYS_INLINE bool compare_int32(int32_t left, int32_t right, unsigned op)
{
    /* Three bits for each comparison: its answers for less, equal and greater. */
    const uint32_t answers = 1 << 3 * COMPARE_LT | 3 << 3 * COMPARE_LE | 2 << 3 * COMPARE_EQ |
                             5 << 3 * COMPARE_NE | 4 << 3 * COMPARE_GT | 6 << 3 * COMPARE_GE;
    return answers >> (3 * op + (left >= right) + (left > right)) & 1;
}

static ALWAYS_INLINE bool are_equal_strs(idem_value left, idem_value right)
{
    return left == right || (!(left->header & right->header & STR_INTERNED) && idem_str_equal(left, right));
}

/* dict[key], borrowed, if the dict is small and holds that very key; NULL otherwise. */
static ALWAYS_INLINE idem_value value_by_identity(const idem_dict *dict, idem_value key)
{
    enum { SMALL = 8 };

    if (dict->used > SMALL)
        return NULL;
    for (uint32_t i = 0; i < dict->used; i++)
        if (dict->entries[i].key == key)
            return dict->entries[i].value;
    return NULL;
}

#endif
