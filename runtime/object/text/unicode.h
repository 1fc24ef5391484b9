/* Character classes and case mappings.
 *
 * The full profile is exact for Latin, Greek, Cyrillic, Armenian, general punctuation and the fullwidth
 * forms, and maps case throughout the Basic Multilingual Plane. Other scripts count as letters, apart from
 * their decimal digits. The smaller profiles are exact for Latin-1 and go by coarse ranges above it. */
#ifndef IDEM_OBJECT_TEXT_UNICODE_H
#define IDEM_OBJECT_TEXT_UNICODE_H

#include "core/value.h"

enum { MAX_CODE_POINT = 0x10FFFF, MAX_CASE_EXPANSION = 3 };

enum {
    CLASS_NUMERIC = 1, /* the two low bits are a rank: a decimal is a digit, and a digit is numeric */
    CLASS_DIGIT = 2,
    CLASS_DECIMAL = 3,
    CLASS_NUMBER_MASK = 3,
    CLASS_PRINTABLE = 1 << 2,
    CLASS_ALPHA = 1 << 3,
    CLASS_NAME_START = 1 << 4,
    CLASS_NAME_PART = 1 << 5,
    CLASS_CASED = 1 << 6,
    CLASS_UNMAPPED_CAPITAL = 1 << 7, /* upper case, though it has no lower-case form */
};

typedef enum { LETTER_LOWER, LETTER_UPPER, LETTER_TITLE, LETTER_UNCASED } idem_letter_case;

static inline bool is_surrogate(uint32_t code_point)
{
    return code_point - 0xD800 < 0x800;
}

unsigned idem_unicode_class(uint32_t code_point);
/* For bytes, only ASCII's six characters are white space. */
bool idem_is_space(uint32_t character, bool in_str);
idem_letter_case idem_unicode_case_of(uint32_t code_point);
/* Stores the character's form in a case, and returns how many characters that has. */
size_t idem_unicode_map_case(uint32_t code_point, idem_letter_case wanted,
                             uint32_t mapped[MAX_CASE_EXPANSION]);

#endif
