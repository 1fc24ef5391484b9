/* The methods of str, bytes and bytearray, and the member rows that the three types have in common. */
#ifndef IDEM_OBJECT_TEXT_TEXT_METHODS_H
#define IDEM_OBJECT_TEXT_TEXT_METHODS_H

#include "object/text/text.h"

/* Variants. */
enum { AT_START = 1, AT_END = 2, AT_BOTH_ENDS = AT_START | AT_END };
enum { FIND_FIRST, FIND_LAST, INDEX_FIRST, INDEX_LAST };
enum { CASE_LOWER, CASE_UPPER, CASE_TITLE, CASE_FOLD, CASE_CAPITALIZE, CASE_SWAP };
enum {
    TEST_ALPHA,
    TEST_ALPHANUMERIC,
    TEST_DECIMAL,
    TEST_DIGIT,
    TEST_NUMERIC,
    TEST_SPACE,
    TEST_IDENTIFIER,
    TEST_ASCII, /* these last two hold for empty text */
    TEST_PRINTABLE,
};

NATIVE(idem_text_find);
NATIVE(idem_text_count);
NATIVE(idem_text_has_affix);
NATIVE(idem_text_remove_affix);
NATIVE(idem_text_replace);
NATIVE(idem_text_partition);
NATIVE(idem_text_split);
NATIVE(idem_text_split_lines);
NATIVE(idem_text_strip);
NATIVE(idem_text_join);
NATIVE(idem_text_change_case);
NATIVE(idem_text_test);
NATIVE(idem_text_test_case);
NATIVE(idem_text_justify); /* the variant says where the padding goes */
NATIVE(idem_text_zero_fill);
NATIVE(idem_text_expand_tabs);
NATIVE(idem_text_new_arguments);
NATIVE(idem_str_translate);
NATIVE(idem_str_make_translation);
NATIVE(idem_bytes_translate);
NATIVE(idem_bytes_make_translation);
NATIVE(idem_str_encode_method);
NATIVE(idem_bytes_decode_method);
NATIVE(idem_bytes_hex);
NATIVE(idem_bytes_from_hex);
VARIADIC(idem_str_format_method);
NATIVE(idem_str_format_map);

#if IDEM_TINY
#define SPLIT_METHOD(type)
#else
#define SPLIT_METHOD(type) \
    KEYWORD_METHOD(type, split, idem_text_split, "sep maxsplit", 0, 2, .variant = AT_START),
#endif

/* str has these in every profile, and bytes from the small one up. */
#define TEXT_CORE_METHODS(type) \
    METHOD(type, join, idem_text_join, 1, 1), \
        SPLIT_METHOD(type) METHOD(type, strip, idem_text_strip, 0, 1, .variant = AT_BOTH_ENDS), \
        METHOD(type, startswith, idem_text_has_affix, 1, 3, .variant = AT_START), \
        METHOD(type, endswith, idem_text_has_affix, 1, 3, .variant = AT_END), \
        METHOD(type, find, idem_text_find, 1, 3, .variant = FIND_FIRST), \
        METHOD(type, rstrip, idem_text_strip, 0, 1, .variant = AT_END), \
        METHOD(type, lower, idem_text_change_case, 0, 0, .variant = CASE_LOWER), \
        METHOD(type, upper, idem_text_change_case, 0, 0, .variant = CASE_UPPER)

/* str has these from the small profile up, and bytes in the full one. */
#define TEXT_COMMON_METHODS(type) \
    METHOD(type, lstrip, idem_text_strip, 0, 1, .variant = AT_START), \
        METHOD(type, rfind, idem_text_find, 1, 3, .variant = FIND_LAST), \
        METHOD(type, index, idem_text_find, 1, 3, .variant = INDEX_FIRST), \
        METHOD(type, count, idem_text_count, 1, 3), \
        METHOD(type, isdigit, idem_text_test, 0, 0, .variant = TEST_DIGIT), \
        METHOD(type, isalpha, idem_text_test, 0, 0, .variant = TEST_ALPHA), \
        METHOD(type, isspace, idem_text_test, 0, 0, .variant = TEST_SPACE), \
        METHOD(type, isalnum, idem_text_test, 0, 0, .variant = TEST_ALPHANUMERIC), \
        METHOD(type, islower, idem_text_test_case, 0, 0, .variant = CASE_LOWER), \
        METHOD(type, isupper, idem_text_test_case, 0, 0, .variant = CASE_UPPER), \
        KEYWORD_METHOD(type, rsplit, idem_text_split, "sep maxsplit", 0, 2, .variant = AT_END), \
        KEYWORD_METHOD(type, splitlines, idem_text_split_lines, "keepends", 0, 1), \
        METHOD(type, partition, idem_text_partition, 1, 1, .variant = AT_START), \
        METHOD(type, rpartition, idem_text_partition, 1, 1, .variant = AT_END), \
        METHOD(type, ljust, idem_text_justify, 1, 2, .variant = AT_END), \
        METHOD(type, rjust, idem_text_justify, 1, 2, .variant = AT_START), \
        METHOD(type, center, idem_text_justify, 1, 2, .variant = AT_BOTH_ENDS), \
        METHOD(type, zfill, idem_text_zero_fill, 1, 1)

/* Only the full profile has these. */
#define TEXT_RARE_METHODS(type) \
    METHOD(type, rindex, idem_text_find, 1, 3, .variant = INDEX_LAST), \
        METHOD(type, removeprefix, idem_text_remove_affix, 1, 1, .variant = AT_START), \
        METHOD(type, removesuffix, idem_text_remove_affix, 1, 1, .variant = AT_END), \
        METHOD(type, capitalize, idem_text_change_case, 0, 0, .variant = CASE_CAPITALIZE), \
        METHOD(type, title, idem_text_change_case, 0, 0, .variant = CASE_TITLE), \
        METHOD(type, swapcase, idem_text_change_case, 0, 0, .variant = CASE_SWAP), \
        METHOD(type, istitle, idem_text_test_case, 0, 0, .variant = CASE_TITLE), \
        METHOD(type, isascii, idem_text_test, 0, 0, .variant = TEST_ASCII), \
        KEYWORD_METHOD(type, expandtabs, idem_text_expand_tabs, "tabsize", 0, 1)

/* The rows of both bytes and bytearray in this profile. */
#define BYTES_DECODE_METHOD(type) \
    KEYWORD_METHOD(type, decode, idem_bytes_decode_method, "encoding errors", 0, 2)
#define BYTES_CORE_METHODS(type) \
    BYTES_DECODE_METHOD(type), TEXT_CORE_METHODS(type), \
        KEYWORD_METHOD(type, hex, idem_bytes_hex, "sep bytes_per_sep", 0, 2), \
        CLASS_METHOD(type, fromhex, idem_bytes_from_hex, 1, 1)
#if IDEM_TINY
#define BYTES_METHODS(type) BYTES_DECODE_METHOD(type)
#elif !IDEM_FULL
#define BYTES_METHODS(type) BYTES_CORE_METHODS(type), METHOD(type, replace, idem_text_replace, 2, 3)
#else
#define BYTES_METHODS(type) \
    BYTES_CORE_METHODS(type), TEXT_COMMON_METHODS(type), TEXT_RARE_METHODS(type), \
        METHOD(type, replace, idem_text_replace, 2, 3), \
        KEYWORD_METHOD(type, translate, idem_bytes_translate, "_ delete", 1, 2), \
        FUNCTION(maketrans, idem_bytes_make_translation, 2, 2)
#endif

#endif
