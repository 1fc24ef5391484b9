/* Stripping, splitting and joining str, bytes and bytearray. */
#include "object/containers/sequence_shared.h"
#include "object/exceptions/exception.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/text_methods.h"
#include "object/text/unicode.h"

/* Added to AT_START or AT_END: trim what is not in the set. */
enum { TRIM_OTHERS = 4 };

/* Whether one character of `self` is in the set, or is white space if that is NULL. */
static HOT_INLINE int is_in_set(idem_vm *vm, idem_value self, idem_text character, const idem_text *set)
{
    const char *found;
    if (set)
        return idem_text_search(vm, set, &character, false, &found);
    uint8_t first = (uint8_t)*character.start;
    if (IDEM_FULL && first >= ' ' && first < 0x80)
        return first == ' ';
    return idem_is_space(idem_text_next(self, &character.start), is_str(self));
}

/* Drops characters of the set from one end of the text. */
static bool trim(idem_vm *vm, idem_value self, idem_text *text, const idem_text *set, int how)
{
    bool wide = is_wide(self);
    while (text->start < text->end) {
        idem_text character = *text;
        if (how & AT_END) {
            for (character.start = text->end - 1; wide && is_continuation(*character.start);)
                character.start--;
        } else {
            for (character.end = text->start + 1; wide && is_continuation(*character.end);)
                character.end++;
        }
        int is_member = is_in_set(vm, self, character, set);
        if (is_member < 0 || !(IDEM_FULL ? spend(vm, 1) : idem_text_spend(vm, 1)))
            return false;
        if (is_member == !!(how & TRIM_OTHERS))
            break;
        if (how & AT_END)
            text->end = character.start;
        else
            text->start = character.end;
    }
    return true;
}

/* strip() of a short ASCII str. */
static idem_value strip_ascii_space(idem_vm *vm, idem_value self, idem_text text)
{
    while (text.start < text.end && *text.start <= ' ' && idem_is_space((uint8_t)*text.start, true))
        text.start++;
    while (text.start < text.end && text.end[-1] <= ' ' && idem_is_space((uint8_t)text.end[-1], true))
        text.end--;
    return idem_text_part(vm, self, text.start, text.end);
}

NATIVE(idem_text_strip)
{
    idem_value self = args[0];
    idem_text text = idem_text_of(self), characters;
    if (IDEM_FULL && !args[1] && variant == AT_BOTH_ENDS && is_str(self) && !is_wide(self) &&
        text_size(text) <= TEXT_CHUNK)
        return strip_ascii_space(vm, self, text);
    const idem_text *set = is_given(args[1]) ? &characters : NULL;
    if ((set && !idem_text_argument(vm, self, args[1], "", &characters)) ||
        (variant & AT_START && !trim(vm, self, &text, set, AT_START)) ||
        (variant & AT_END && !trim(vm, self, &text, set, AT_END)))
        return NULL;
    return idem_text_part(vm, self, text.start, text.end);
}

/* The two cutters move a field from one end of `rest` to `field`, which starts as a copy of it. They return
 * 1 if more may follow, and 0 for the last field. */
static int cut_word(idem_vm *vm, idem_value self, idem_text *rest, idem_text *field, int side)
{
    if (!trim(vm, self, rest, NULL, side | TRIM_OTHERS))
        return -1;
    if (side == AT_START)
        field->end = rest->start;
    else
        field->start = rest->end;
    return 1;
}

static int cut_at(idem_vm *vm, const idem_text *separator, idem_text *rest, idem_text *field, int side)
{
    const char *found;
    int outcome = idem_text_search(vm, rest, separator, side == AT_END, &found);
    if (outcome > 0) {
        idem_text *before = side == AT_START ? field : rest, *after = side == AT_START ? rest : field;
        before->end = found;
        after->start = found + text_size(*separator);
    }
    return outcome;
}

static bool append_part(idem_vm *vm, idem_value list, idem_value self, idem_text part)
{
    return idem_text_spend(vm, 3) &&
           idem_list_append_taken(vm, list, idem_text_part(vm, self, part.start, part.end));
}

/* split(separator) of a short str at one ASCII character. Counting first makes the list the right size. */
static idem_value split_at_byte(idem_vm *vm, idem_value self, char separator)
{
    const char *start = str_data(self), *end = start + str_size(self);
    size_t count = 1;
    for (const char *cursor = start; (cursor = find_byte(cursor, end, separator)) != end; cursor++)
        count++;
    idem_list *list = idem_text_spend(vm, (int32_t)count) ? as_list(idem_list_new(vm, NULL, count)) : NULL;
    while (list && list->count < count) {
        const char *stop = find_byte(start, end, separator);
        idem_value field = idem_text_part(vm, self, start, stop);
        if (!field) {
            idem_release(vm, list);
            return NULL;
        }
        list->items[list->count++] = field;
        start = stop + 1;
    }
    return VALUE(list);
}

NATIVE(idem_text_split)
{
    idem_value self = args[0];
    if (IDEM_FULL && args[1] && !args[2] && is_str(self) && is_str(args[1]) && str_size(args[1]) == 1 &&
        str_size(self) <= TEXT_CHUNK / 2)
        return split_at_byte(vm, self, *str_data(args[1]));
    int32_t limit = -1;
    idem_text separator;
    bool by_space = !is_given(args[1]);
    if (!idem_optional_int32(vm, args[2], &limit))
        return NULL;
    if (!by_space) {
        if (!idem_text_argument(vm, self, args[1], "", &separator))
            return NULL;
        if (!text_size(separator))
            return idem_raise_value_error(vm, "empty separator");
    }
    idem_value list = idem_list_new(vm, NULL, 0);
    idem_text rest = idem_text_of(self);
    int more = list ? 1 : -1;
    for (uint32_t cuts_left = (uint32_t)limit; more > 0; cuts_left--) {
        if (by_space && (more = trim(vm, self, &rest, NULL, variant) ? rest.start != rest.end : -1) <= 0)
            break;
        idem_text field = rest;
        more = !cuts_left ? 0
               : by_space ? cut_word(vm, self, &rest, &field, variant)
                          : cut_at(vm, &separator, &rest, &field, variant);
        if (more >= 0 && !append_part(vm, list, self, field))
            more = -1;
    }
    if (more < 0 ||
        (!IDEM_TINY && variant == AT_END &&
         !(idem_reverse_values(vm, as_list(list)->items, as_list(list)->count) || idem_give_up(vm))))
        idem_replace(vm, &list, NULL);
    return list;
}

#if !IDEM_TINY
static bool is_line_break(uint32_t character, bool in_str)
{
    if (!in_str)
        return character == '\n' || character == '\r';
    return character - '\n' <= '\r' - '\n' || character - 0x1C <= 2 || character == 0x85 ||
           character - 0x2028 <= 1;
}

NATIVE(idem_text_split_lines)
{
    idem_value self = args[0];
    int keep_ends = args[1] ? idem_obj_truth(vm, args[1]) : 0;
    idem_value list = keep_ends < 0 ? NULL : idem_list_new(vm, NULL, 0);
    idem_text rest = idem_text_of(self), line = rest;
    while (list && rest.start < rest.end) {
        line.end = rest.start;
        uint32_t character = idem_text_next(self, &rest.start);
        bool is_break = is_line_break(character, is_str(self)), succeeded;
        if (is_break || rest.start == rest.end) {
            if (character == '\r' && rest.start < rest.end && *rest.start == '\n')
                rest.start++;
            if (keep_ends || !is_break)
                line.end = rest.start;
            succeeded = append_part(vm, list, self, line);
            line.start = rest.start;
        } else {
            succeeded = idem_text_spend(vm, 1);
        }
        if (!succeeded)
            idem_replace(vm, &list, NULL);
    }
    return list;
}
#endif

static idem_value join_items(idem_vm *vm, idem_value self, idem_value sequence)
{
    size_t count;
    const idem_value *items = idem_sequence_items(sequence, &count);
    for (size_t i = 0; i < count; i++) {
        if (i % TEXT_CHUNK == TEXT_CHUNK - 1 && !idem_text_spend(vm, TEXT_CHUNK / 4))
            return NULL;
        if (is_str(self) ? !is_str(items[i]) : !idem_has_buffer(items[i]))
            return idem_raise_type_error(vm, "sequence item %z: expected %s, %T found", i,
                                         is_str(self) ? "str instance" : "a bytes-like object", items[i]);
    }
    return idem_text_join_parts(vm, self, items, count);
}

NATIVE(idem_text_join)
{
    if (exact_kind(args[1]) == KIND_LIST || exact_kind(args[1]) == KIND_TUPLE)
        return join_items(vm, args[0], args[1]);
    if (!idem_obj_is_iterable(vm, args[1]))
        return idem_raise_type_error(vm, "can only join an iterable");
    idem_value list = idem_list_from_iterable(vm, args[1]);
    idem_value result = list ? join_items(vm, args[0], list) : NULL;
    idem_release(vm, list);
    return result;
}
