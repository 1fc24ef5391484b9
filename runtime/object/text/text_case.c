/* Changing and testing the case and class of the characters of str, bytes and bytearray.
 *
 * In bytes, only ASCII characters have a class or a case. */
#include "object/exceptions/exception.h"
#include "object/numbers/int.h"
#include "object/text/text_methods.h"
#include "object/text/unicode.h"

enum {
    CAPITAL_SIGMA = 0x3A3,
    FINAL_SIGMA = 0x3C2,
    DOTLESS_I = 0x131,
    CAPITAL_SHARP_S = 0x1E9E,
    SHARP_S = 0xDF
};

/* The cost of looking one character up, for spend. */
static int32_t lookup_cost(uint32_t character)
{
    return character < 0x80 ? 1 : 16;
}

/* Raises if the character may have a case that this profile does not know. */
static bool check_case_is_known(idem_vm *vm, uint32_t character)
{
    if (IDEM_TINY && character >= 0x80)
        return idem_raise_unsupported(vm, "letter case beyond ASCII");
    if (!IDEM_FULL && (character - 0x100 < 0x590 - 0x100 || character - 0x1E00 < 0x200))
        return idem_raise_unsupported(vm, "letter case beyond Latin-1");
    return idem_text_spend(vm, lookup_cost(character));
}

static idem_letter_case case_in(idem_value self, uint32_t character)
{
    return character < 0x80 || is_str(self) ? idem_unicode_case_of(character) : LETTER_UNCASED;
}

#if IDEM_FULL
/* Whether a letter with a case comes next in one direction, passing over marks and word punctuation. */
static bool meets_cased(idem_writer *out, idem_text text, const char *position, bool backward)
{
    while (position != (backward ? text.start : text.end) && idem_writer_proceeds(out)) {
        if (backward)
            while (is_continuation(*--position)) {
            }
        const char *next = position;
        uint32_t character = idem_utf8_next(&next);
        unsigned class = idem_unicode_class(character);
        bool is_mark = class == (CLASS_PRINTABLE | CLASS_NAME_PART) || character - 0x2B0 < 0x370 - 0x2B0;
        if (!is_mark && character - 0x2018 > 1 &&
            !(character < 0x100 && memchr("'.:^`\xA8\xAD\xAF\xB4\xB8", (int)character, 10)))
            return class & CLASS_CASED;
        if (!backward)
            position = next;
    }
    return false;
}

static bool is_final_sigma(idem_writer *out, idem_value self, const char *after)
{
    return meets_cased(out, idem_text_of(self), after - 2, true) &&
           !meets_cased(out, idem_text_of(self), after, false);
}

/* Folding is upper-casing and then lower-casing, but that Cherokee folds to its capitals. */
static void write_folded(idem_writer *out, uint32_t character)
{
    uint32_t upper[MAX_CASE_EXPANSION] = { character }, lower[MAX_CASE_EXPANSION];
    size_t count = 1;
    if (character != DOTLESS_I)
        count =
            idem_unicode_map_case(character == CAPITAL_SHARP_S ? SHARP_S : character, LETTER_UPPER, upper);
    for (size_t i = 0; i < count; i++) {
        size_t size =
            idem_unicode_map_case(upper[i], upper[i] - 0x13A0 < 0x60 ? LETTER_UPPER : LETTER_LOWER, lower);
        for (size_t j = 0; j < size; j++)
            idem_write_code_point(out, lower[j]);
    }
}

/* lower() and upper() for a short str or bytes in which only ASCII letters change. */
static NOINLINE idem_value change_ascii_case(idem_vm *vm, idem_value self, uint8_t first_changed)
{
    char changed[SHORT_TEXT];
    size_t size = str_size(self);
    for (size_t i = 0; i < size; i++) {
        char byte = str_data(self)[i];
        changed[i] = (uint8_t)(byte - first_changed) < 26 ? byte ^ 0x20 : byte;
    }
    return is_str(self) ? idem_str_new(vm, changed, size) : idem_bytes_new(vm, changed, size);
}
#endif

/* Writes the character that ends at `after` in the wanted case. */
static void write_in_case(idem_writer *out, idem_value self, const char *after UNUSED, uint32_t character,
                          idem_letter_case wanted)
{
    if (IDEM_TINY) {
        idem_write_byte(out, (char)(character - (wanted == LETTER_UPPER ? 'a' : 'A') < 26 ? character ^ 0x20
                                                                                          : character));
        return;
    }
    if (!is_str(self) && character >= 0x80) {
        idem_write_byte(out, (char)character);
        return;
    }
    uint32_t mapped[MAX_CASE_EXPANSION] = { character };
    size_t count = wanted == LETTER_UNCASED ? 1 : idem_unicode_map_case(character, wanted, mapped);
#if IDEM_FULL
    if (character == CAPITAL_SIGMA && wanted == LETTER_LOWER && is_final_sigma(out, self, after))
        mapped[0] = FINAL_SIGMA;
#endif
    for (size_t i = 0; i < count; i++)
        idem_write_code_point(out, mapped[i]);
}

static NOINLINE idem_value change_case(idem_vm *vm, idem_value self, int change)
{
    idem_writer out;
    idem_writer_init(&out, vm);
    bool starts_word = IDEM_FULL && (change == CASE_TITLE || change == CASE_CAPITALIZE);
    for (idem_text text = idem_text_of(self); text.start < text.end && !out.failed;) {
        uint32_t character = idem_text_next(self, &text.start);
        out.failed = !check_case_is_known(vm, character);
        idem_letter_case wanted = change == CASE_UPPER ? LETTER_UPPER
                                  : starts_word        ? LETTER_TITLE
                                                       : LETTER_LOWER;
#if IDEM_FULL
        if (change == CASE_FOLD) {
            write_folded(&out, character);
            continue;
        }
        if (change == CASE_SWAP) {
            idem_letter_case present = case_in(self, character);
            wanted = present == LETTER_LOWER   ? LETTER_UPPER
                     : present == LETTER_UPPER ? LETTER_LOWER
                                               : LETTER_UNCASED;
        }
#endif
        write_in_case(&out, self, text.start, character, wanted);
        starts_word = IDEM_FULL && change == CASE_TITLE && case_in(self, character) == LETTER_UNCASED;
    }
    return idem_text_finish(&out, self);
}

NATIVE(idem_text_change_case)
{
    idem_value self = args[0];
#if IDEM_FULL
    if (variant <= CASE_UPPER && kind_of(self) != KIND_BYTEARRAY && !is_wide(self) &&
        str_size(self) <= SHORT_TEXT)
        return change_ascii_case(vm, self, variant == CASE_UPPER ? 'a' : 'A');
#endif
    return change_case(vm, self, variant);
}

#if !IDEM_TINY
static bool passes_test(uint32_t character, int test, bool in_str, bool is_first)
{
    if (test == TEST_SPACE)
        return idem_is_space(character, in_str);
    if (IDEM_FULL && test == TEST_ASCII)
        return character < 0x80;
    if (IDEM_FULL && character < 0x80 && test >= TEST_DECIMAL && test <= TEST_NUMERIC)
        return is_decimal_digit(character);
    static const uint8_t sufficient[] = {
        [TEST_ALPHA] = CLASS_ALPHA,          [TEST_ALPHANUMERIC] = CLASS_ALPHA | CLASS_NUMBER_MASK,
        [TEST_DIGIT] = CLASS_DIGIT,          [TEST_NUMERIC] = CLASS_NUMBER_MASK,
        [TEST_IDENTIFIER] = CLASS_NAME_PART, [TEST_PRINTABLE] = CLASS_PRINTABLE,
    };
    unsigned class = in_str || character < 0x80 ? idem_unicode_class(character) : 0;
    if (IDEM_FULL && test == TEST_DECIMAL)
        return (class & CLASS_NUMBER_MASK) == CLASS_DECIMAL;
    return class & (IDEM_FULL && test == TEST_IDENTIFIER && is_first ? CLASS_NAME_START : sufficient[test]);
}

NATIVE(idem_text_test)
{
    idem_value self = args[0];
    idem_text text = idem_text_of(self);
    for (const char *cursor = text.start; cursor < text.end;) {
        bool is_first = cursor == text.start;
        if (!passes_test(idem_text_next(self, &cursor), variant, is_str(self), is_first))
            return FALSE_VALUE;
        if (!idem_text_spend(vm, 2))
            return NULL;
    }
    return bool_value(text.start != text.end || variant >= TEST_ASCII);
}

NATIVE(idem_text_test_case)
{
    bool has_cased = false, in_word = false;
    for (idem_text text = idem_text_of(args[0]); text.start < text.end;) {
        uint32_t character = idem_text_next(args[0], &text.start);
        if (!check_case_is_known(vm, character))
            return NULL;
        idem_letter_case present = case_in(args[0], character);
        bool is_right = IDEM_FULL && variant == CASE_TITLE
                            ? (present == LETTER_LOWER) == in_word
                            : present == (variant == CASE_UPPER ? LETTER_UPPER : LETTER_LOWER);
        in_word = present != LETTER_UNCASED;
        if (in_word && !is_right)
            return FALSE_VALUE;
        has_cased |= in_word;
    }
    return bool_value(has_cased);
}
#endif
