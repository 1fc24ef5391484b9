/* Searching in str, bytes and bytearray, and the methods built on it.
 *
 * A match of valid UTF-8 in valid UTF-8 always lies on character boundaries, so all of this works on bytes.
 */
#include "memory/move.h"
#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/numbers/int.h"
#include "object/text/text_methods.h"

#if IDEM_FULL
/* Longer needles could make the plain search take time in proportion to the product of the sizes. */
enum { LONG_NEEDLE = 16, HASH_BASE = 0x01000193 };

/* Moves a window over the text, comparing only where its rolling hash is the needle's. */
static NOINLINE int search_by_hash(idem_vm *vm, const idem_text *text, const idem_text *needle, bool backward,
                                   const char **found)
{
    ptrdiff_t size = needle->end - needle->start, total = text->end - text->start, step = backward ? -1 : 1;
    const uint8_t *bytes = (const uint8_t *)(backward ? text->end - 1 : text->start);
    const uint8_t *pattern = (const uint8_t *)(backward ? needle->end - 1 : needle->start);
    uint32_t wanted = 0, window = 0, leaving_weight = 1;
    for (ptrdiff_t i = 0; i < total; i++) {
        window = window * HASH_BASE + bytes[i * step];
        if (i < size) {
            wanted = wanted * HASH_BASE + pattern[i * step];
            leaving_weight *= HASH_BASE;
        } else {
            window -= leaving_weight * bytes[(i - size) * step];
        }
        bool is_candidate = i >= size - 1 && window == wanted;
        if (!idem_text_spend(vm, 1))
            return -1;
        if (is_candidate) {
            *found = backward ? text->end - 1 - i : text->start + i + 1 - size;
            int order = idem_bytes_order(vm, *found, needle->start, (size_t)size);
            if (!order || order == ORDER_STOPPED)
                return order ? -1 : 1;
        }
    }
    return 0;
}
#endif

static int search_anywhere(idem_vm *vm, const idem_text *text, const idem_text *needle, bool backward,
                           const char **found)
{
    size_t size = text_size(*needle);
    if (size > text_size(*text))
        return 0;
#if IDEM_FULL
    if (size > LONG_NEEDLE)
        return search_by_hash(vm, text, needle, backward, found);
#endif
    const char *candidate = backward ? text->end - size : text->start;
    const char *last = backward ? text->start : text->end - size;
    char first = size ? *needle->start : '\0';
    for (ptrdiff_t step = backward ? -1 : 1; size; candidate += step) {
        if (*candidate == first) {
            if (size == 1 || (IDEM_FULL ? memcmp(candidate, needle->start, size) == 0
                                        : idem_same_bytes(vm, candidate, needle->start, size)))
                break;
            if (!idem_text_spend(vm, 1 + (IDEM_FULL ? (int32_t)(size / BYTES_PER_UNIT) : 0)))
                return -1;
        }
        if (candidate == last)
            return 0;
        if ((uintptr_t)candidate % TEXT_CHUNK == 0 && !idem_text_spend(vm, 2 * TEXT_CHUNK / BYTES_PER_UNIT))
            return -1;
    }
    *found = candidate;
    return 1;
}

int idem_text_search(idem_vm *vm, const idem_text *text, const idem_text *needle, bool backward,
                     const char **found)
{
    enum { UNCOUNTED_SIZE = 32 };
    if (text_size(*text) > UNCOUNTED_SIZE && !idem_text_spend(vm, 2))
        return -1;
    if (!IDEM_FULL || backward || text_size(*needle) != 1 || text_size(*text) > TEXT_CHUNK)
        return search_anywhere(vm, text, needle, backward, found);
    const char *position = find_byte(text->start, text->end, *needle->start);
    if (position == text->end)
        return 0;
    *found = position;
    return 1;
}

/* The optional start and end arguments of a method. */
typedef struct {
    int32_t start, end;
} bounds;

static bool read_bound(idem_vm *vm, idem_value argument, int32_t *bound)
{
    if (!is_given(argument))
        return true;
    if (idem_has_index(vm, argument))
        return idem_to_clamped(vm, argument, bound);
    return idem_raise_type_error(
        vm, ARGUMENT_ERROR("slice indices must be integers or None or have an __index__ method"));
}

static bool read_bounds(idem_vm *vm, const idem_value *args, bounds *range)
{
    *range = (bounds){ 0, INT32_MAX };
    return (!args[2] && !args[3]) ||
           (read_bound(vm, args[2], &range->start) && read_bound(vm, args[3], &range->end));
}

static int32_t from_the_start(int32_t bound, int32_t length)
{
    return bound >= 0 ? bound : bound < -length ? 0 : bound + length;
}

/* Returns false, raising nothing, if the start lies beyond the end: then not even '' is found. */
static bool apply_bounds(idem_value self, const bounds *range, idem_text *text)
{
    *text = idem_text_of(self);
    if (IDEM_FULL && range->start == 0 && range->end == INT32_MAX)
        return true;
    int32_t length = (int32_t)idem_text_length(self);
    int32_t start = from_the_start(range->start, length);
    int32_t end = range->end > length ? length : from_the_start(range->end, length);
    if (start > end)
        return false;
    text->end = text->start + idem_text_offset_of(self, (size_t)end);
    text->start += idem_text_offset_of(self, (size_t)start);
    return true;
}

/* Reads (needle, start, end). Returns 1, or 0 if there is nothing to search. */
static int read_search(idem_vm *vm, const idem_value *args, idem_text *text, idem_text *needle)
{
    bounds range;
    if (!read_bounds(vm, args, &range) || !idem_text_needle(vm, args[0], args[1], "argument 1", needle))
        return -1;
    return apply_bounds(args[0], &range, text);
}

NATIVE(idem_text_find)
{
    idem_value self = args[0];
    idem_text text, needle;
    const char *found = NULL;
    int outcome = read_search(vm, args, &text, &needle);
    if (outcome > 0)
        outcome = idem_text_search(vm, &text, &needle, variant == FIND_LAST || variant == INDEX_LAST, &found);
    if (outcome < 0)
        return NULL;
    if (outcome)
        return idem_int_new(vm,
                            (int32_t)idem_text_index_at(self, (size_t)(found - idem_text_of(self).start)));
    if (variant < INDEX_FIRST)
        return SMALL_INT(-1);
    return idem_raise_value_error(vm, "sub%s not found", is_str(self) ? "string" : "section");
}

/* Finds the next match and moves the text's start past it. Since the empty needle matches between all
 * characters, every search for it but the first starts one character on. */
static int next_match(idem_vm *vm, idem_value self, idem_text *text, const idem_text *needle,
                      const char **found)
{
    if (*found && !text_size(*needle)) {
        if (text->start == text->end)
            return 0;
        idem_text_next(self, &text->start);
    }
    int outcome = idem_text_spend(vm, 2) ? idem_text_search(vm, text, needle, false, found) : -1;
    if (outcome > 0)
        text->start = *found + text_size(*needle);
    return outcome;
}

#if !IDEM_TINY
NATIVE(idem_text_count)
{
    idem_text text, needle;
    const char *found = NULL;
    int32_t count = 0;
    int outcome = read_search(vm, args, &text, &needle);
    while (outcome > 0 && (outcome = next_match(vm, args[0], &text, &needle, &found)) > 0)
        count++;
    return outcome < 0 ? NULL : idem_int_new(vm, count);
}

#endif

NATIVE(idem_text_replace)
{
    idem_value self = args[0];
    int32_t limit = -1;
    idem_text needle, replacement;
    if (!idem_optional_int32(vm, args[3], &limit) ||
        !idem_text_argument(vm, self, args[1], "argument 1", &needle) ||
        !idem_text_argument(vm, self, args[2], "argument 2", &replacement))
        return NULL;
    idem_text text = idem_text_of(self);
    const char *found = NULL, *unwritten = text.start;
    idem_writer out;
    idem_writer_init(&out, vm);
    for (uint32_t left = args[1] == args[2] ? 0 : (uint32_t)limit; left && !out.failed; left--) {
        int outcome = next_match(vm, self, &text, &needle, &found);
        out.failed = outcome < 0;
        if (outcome <= 0)
            break;
        idem_write(&out, unwritten, (size_t)(found - unwritten));
        idem_write(&out, replacement.start, text_size(replacement));
        unwritten = text.start;
    }
    if (!found && !out.failed)
        return idem_text_whole(vm, self);
    idem_write(&out, unwritten, (size_t)(text.end - unwritten));
    return idem_text_finish(&out, self);
}

static int has_affix(idem_vm *vm, const idem_text *text, const idem_text *affix, int where)
{
    size_t size = text_size(*affix);
    if (size > text_size(*text))
        return 0;
    const char *start = where == AT_START ? text->start : text->end - size;
    int order = IDEM_FULL && size <= SHORT_TEXT ? memcmp(start, affix->start, size)
                                                : idem_bytes_order(vm, start, affix->start, size);
    return order == ORDER_STOPPED ? -1 : !order;
}

NATIVE(idem_text_has_affix)
{
    idem_value self = args[0];
    if (IDEM_FULL && !args[2] && is_str(self) && is_str(args[1]) && str_size(args[1]) <= SHORT_TEXT) {
        idem_text text = str_text(self), affix = str_text(args[1]);
        return bool_value(has_affix(vm, &text, &affix, variant));
    }
    bounds range;
    if (!read_bounds(vm, args, &range))
        return NULL;
    bool is_tuple = kind_of(args[1]) == KIND_TUPLE;
    const idem_value *choices = is_tuple ? tuple_items(args[1]) : &args[1];
    idem_text text, affix;
    bool in_range = apply_bounds(self, &range, &text);
    for (size_t left = is_tuple ? tuple_count(args[1]) : 1; left; left--, choices++) {
        if (is_str(self) ? !is_str(*choices) : !is_tuple && !idem_has_buffer(*choices)) {
            const char *side = variant == AT_START ? "start" : "end",
                       *wanted = is_str(self) ? "str" : "bytes";
            return idem_raise_type_error(vm, "%sswith first arg must be %s or a tuple of %s, not %T", side,
                                         wanted, wanted, *choices);
        }
        if (!idem_text_argument(vm, self, *choices, "", &affix) || !idem_text_spend(vm, 2))
            return NULL;
        int found = in_range ? has_affix(vm, &text, &affix, variant) : 0;
        if (found)
            return found > 0 ? TRUE_VALUE : NULL;
    }
    return FALSE_VALUE;
}

#if IDEM_FULL
NATIVE(idem_text_remove_affix)
{
    idem_text text = idem_text_of(args[0]), affix;
    if (!idem_text_argument(vm, args[0], args[1], "argument", &affix))
        return NULL;
    int found = has_affix(vm, &text, &affix, variant);
    if (found < 0)
        return NULL;
    size_t size = found ? text_size(affix) : 0;
    return variant == AT_START ? idem_text_part(vm, args[0], text.start + size, text.end)
                               : idem_text_part(vm, args[0], text.start, text.end - size);
}

#endif

#if !IDEM_TINY
NATIVE(idem_text_partition)
{
    idem_value self = args[0];
    idem_text text = idem_text_of(self), separator;
    if (!idem_text_argument(vm, self, args[1], "", &separator))
        return NULL;
    if (!text_size(separator))
        return idem_raise_value_error(vm, "empty separator");
    const char *cuts[] = { text.start, NULL, NULL, text.end };
    int outcome = idem_text_search(vm, &text, &separator, variant == AT_END, &cuts[1]);
    if (outcome < 0)
        return NULL;
    if (outcome)
        cuts[2] = cuts[1] + text_size(separator);
    else
        cuts[1] = cuts[2] = variant == AT_END ? text.start : text.end;
    idem_value parts = idem_tuple_new(vm, NULL, 3);
    for (size_t i = 0; parts && i < 3; i++) {
        bool is_separator = i == 1 && outcome && kind_of(self) != KIND_BYTEARRAY;
        tuple_items(parts)[i] =
            is_separator ? idem_retain(args[1]) : idem_text_part(vm, self, cuts[i], cuts[i + 1]);
        if (!tuple_items(parts)[i])
            idem_replace(vm, &parts, NULL);
    }
    return parts;
}
#endif
