/* Reading UTF-8, and looking characters up in the rules of unicode_rules.h. */
#include "object/text/unicode.h"
#include "object/text/text.h"
#include "object/text/unicode_rules.h"

uint32_t idem_utf8_next(const char **cursor)
{
    const uint8_t *bytes = (const uint8_t *)*cursor;
    uint32_t code_point = *bytes++;
    if (code_point >= 0x80) {
        int trailing = code_point < 0xE0 ? 1 : code_point < 0xF0 ? 2 : 3;
        code_point &= 0x3Fu >> trailing;
        while (trailing--)
            code_point = code_point << 6 | (*bytes++ & 0x3F);
    }
    *cursor = (const char *)bytes;
    return code_point;
}

unsigned idem_unicode_class(uint32_t code_point)
{
    if (code_point > 0xFFFF) {
        if (code_point - 0x1F000 < 0x1000) /* pictographs, then nothing up to the end of the plane */
            return code_point < 0x1FBFA ? SYMBOL : HIDDEN;
        if (code_point < 0x2FA1E || code_point - 0x30000 < 0x23B0) /* old scripts and rare ideographs */
            return LETTER;
        return code_point - 0xE0100 < 0xF0 ? MARK : HIDDEN;
    }
    if (IDEM_FULL && (code_point | 0x20) - 'a' < 26)
        return CASED;
    size_t low = 0, high = IDEM_FULL && code_point < 0x80 ? ASCII_CLASS_RUNS : COUNT_OF(class_runs);
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        if (class_runs[middle].first <= code_point)
            low = middle;
        else
            high = middle;
    }
    return class_runs[low].class;
}

bool idem_is_identifier_character(uint32_t code_point, bool first)
{
    return idem_unicode_class(code_point) & (first ? CLASS_NAME_START : CLASS_NAME_PART);
}

bool idem_is_space(uint32_t character, bool in_str)
{
    if (character <= ' ')
        return character - '\t' <= '\r' - '\t' || character >= (in_str ? 0x1C : ' ');
    return in_str &&
           (character == 0x85 || character == 0xA0 || character == 0x1680 || character - 0x2000 <= 0xA ||
            character - 0x2028 <= 1 || character == 0x202F || character == 0x205F || character == 0x3000);
}

static uint32_t map_by_pairs(uint32_t code_point, bool to_upper)
{
    for (const case_pairs *pairs = paired_ranges; pairs < paired_ranges + COUNT_OF(paired_ranges); pairs++) {
        uint32_t distance = code_point - (to_upper ? pairs->lower : pairs->upper);
        if (distance <= pairs->span && !(distance & (pairs->stride - 1u)))
            return (to_upper ? pairs->upper : pairs->lower) + distance;
    }
    return code_point;
}

/* Returns 0 if the character is not in the table, which is sorted. */
static size_t map_by_table(uint32_t code_point, const special_case *row, size_t rows, uint32_t *mapped)
{
    size_t count = 0;
    for (; rows && row->source <= code_point; rows--, row++)
        for (; row->source == code_point && count < MAX_CASE_EXPANSION && row->mapped[count]; count++)
            mapped[count] = row->mapped[count];
    return count;
}

#if IDEM_FULL
enum { CAPITAL_IOTA = 0x399, IOTA_SUBSCRIPT = 0x345 };

/* Greek vowels with an iota subscript come in rows of eight small letters and eight title-case ones. */
static size_t map_subscripted(uint32_t code_point, idem_letter_case wanted, uint32_t *mapped)
{
    static const uint16_t plain_capitals[] = { 0x1F08, 0x1F28, 0x1F68 };
    if (wanted != LETTER_UPPER) {
        mapped[0] = wanted == LETTER_TITLE ? code_point | 8 : code_point & ~8u;
        return 1;
    }
    mapped[0] = plain_capitals[(code_point - 0x1F80) / 16] + code_point % 8;
    mapped[1] = CAPITAL_IOTA;
    return 2;
}

/* The title-case form where it is one character that is not the upper-case one; otherwise 0. */
static uint32_t distinct_title(uint32_t code_point)
{
    if (code_point - 0x1C4 < 9) /* the digraphs, each in upper, title and lower case */
        return code_point - (code_point - 0x1C4) % 3 + 1;
    if (code_point - 0x1F1 < 3)
        return 0x1F2;
    if (code_point - 0x10D0 < 0x30) /* Georgian */
        return code_point;
    uint32_t row = code_point & ~0xFu, column = code_point & 0xF;
    if ((row == 0x1FB0 || row == 0x1FC0 || row == 0x1FF0) && (column == 3 || column == 0xC))
        return row | 0xC;
    return 0;
}
#endif

size_t idem_unicode_map_case(uint32_t code_point, idem_letter_case wanted,
                             uint32_t mapped[MAX_CASE_EXPANSION])
{
    bool to_upper = wanted != LETTER_LOWER;
    if (IDEM_FULL && code_point < 0x80) {
        mapped[0] = code_point - (to_upper ? 'a' : 'A') < 26 ? code_point ^ 0x20 : code_point;
        return 1;
    }
    size_t count = 0;
#if IDEM_FULL
    if (code_point - 0x1F80 < 0x30)
        return map_subscripted(code_point, wanted, mapped);
    if (wanted == LETTER_TITLE && (mapped[0] = distinct_title(code_point)) != 0)
        return 1;
    if (!to_upper)
        count = map_by_table(code_point, special_lower, COUNT_OF(special_lower), mapped);
#endif
    if (to_upper)
        count = map_by_table(code_point, special_upper, COUNT_OF(special_upper), mapped);
    if (!count) {
        mapped[0] =
            idem_unicode_class(code_point) & CLASS_CASED ? map_by_pairs(code_point, to_upper) : code_point;
        return 1;
    }
    /* In title case, only the first letter of an expansion stays a capital; U+0149 starts with a mark. */
    for (size_t i = 1; IDEM_FULL && wanted == LETTER_TITLE && i < count && code_point != 0x149; i++) {
#if IDEM_FULL
        if (mapped[i] == CAPITAL_IOTA)
            mapped[i] = IOTA_SUBSCRIPT;
#endif
        mapped[i] = map_by_pairs(mapped[i], false);
    }
    return count;
}

idem_letter_case idem_unicode_case_of(uint32_t code_point)
{
    unsigned class = idem_unicode_class(code_point);
    if (!(class & CLASS_CASED))
        return LETTER_UNCASED;
    uint32_t mapped[MAX_CASE_EXPANSION];
    idem_unicode_map_case(code_point, LETTER_LOWER, mapped);
    if (mapped[0] == code_point)
        return class & CLASS_UNMAPPED_CAPITAL ? LETTER_UPPER : LETTER_LOWER;
    idem_unicode_map_case(code_point, LETTER_UPPER, mapped);
    return mapped[0] == code_point ? LETTER_UPPER : LETTER_TITLE;
}
