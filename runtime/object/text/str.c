/* The str type, its repr, and the built-in functions ascii, chr and ord. */
#include "object/exceptions/exception.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/format.h"
#include "object/text/text_methods.h"
#include "object/text/unicode.h"

bool idem_expect_str(idem_vm *vm, idem_value value, const char *what)
{
    if (!is_str(value))
        idem_raise_type_error(vm, "%s%smust be str, not %S", what, *what ? " " : "",
                              *what && value == NONE ? value : idem_type_of(value)->name);
    return is_str(value);
}

void idem_write_escape(idem_writer *out, uint32_t code_point)
{
    int size_class = (code_point > 0xFF) + (code_point > 0xFFFF);
    idem_write_byte(out, '\\');
    idem_write_byte(out, "xuU"[size_class]);
    idem_write_hex(out, code_point, 2 << size_class);
}

static bool is_printable(uint32_t character)
{
    if (IDEM_TINY)
        return character > 0xA0 && character != 0xAD && !is_surrogate(character);
    return idem_unicode_class(character) & CLASS_PRINTABLE;
}

void idem_write_quoted(idem_writer *out, idem_value self)
{
    idem_text text = idem_text_of(self);
    bool has_apostrophe = false, has_quote = false;
    for (const char *at = text.start; at < text.end && idem_writer_proceeds(out); at++) {
        has_apostrophe |= *at == '\'';
        has_quote |= *at == '"';
    }
    char quote = has_apostrophe && !has_quote ? '"' : '\'';
    /* CPython escapes an apostrophe in a bytearray whichever quotes it uses. */
    uint32_t escaped_quote = kind_of(self) == KIND_BYTEARRAY ? '\'' : (uint32_t)quote;
    idem_write_byte(out, quote);
    while (text.start < text.end && idem_writer_proceeds(out)) {
        uint32_t character = idem_text_next(self, &text.start);
        if (character == escaped_quote || character == '\\')
            idem_write_format(out, "\\%c", (unsigned)character);
        else if (character == '\t' || character == '\n' || character == '\r')
            idem_write_format(out, "\\%c", "tn  r"[character - '\t']);
        else if (character - ' ' < 0x7F - ' ' || (is_str(self) && is_printable(character)))
            idem_write_code_point(out, character);
        else
            idem_write_escape(out, character);
    }
    idem_write_byte(out, quote);
}

idem_value idem_obj_ascii(idem_vm *vm, idem_value value)
{
    idem_value repr = idem_obj_repr(vm, value);
    if (!repr || !is_wide(repr))
        return repr;
    idem_writer out;
    idem_writer_init(&out, vm);
    for (idem_text text = idem_text_of(repr); text.start < text.end && idem_writer_proceeds(&out);) {
        uint32_t character = idem_utf8_next(&text.start);
        if (character < 0x80)
            idem_write_byte(&out, (char)character);
        else
            idem_write_escape(&out, character);
    }
    idem_release(vm, repr);
    return idem_writer_finish_str(&out);
}

NATIVE(idem_builtin_chr)
{
    int32_t code_point;
    if (!idem_to_clamped(vm, args[0], &code_point))
        return NULL;
    if ((uint32_t)code_point > MAX_CODE_POINT)
        return idem_raise_value_error(vm, "chr() arg not in range(0x110000)");
    return idem_str_from_code_point(vm, (uint32_t)code_point);
}

NATIVE(idem_builtin_ord)
{
    idem_value text = args[0];
    if (IDEM_FULL && is_str(text) && str_size(text) == 1)
        return SMALL_INT(str_data(text)[0]);
    if (kind_of(text) < KIND_STR || kind_of(text) > KIND_BYTEARRAY)
        return idem_raise_type_error(vm, "ord() expected string of length 1, but %T found", text);
    size_t length = idem_text_length(text);
    if (length != 1)
        return idem_raise_type_error(vm, "ord() expected a character, but string of length %z found", length);
    const char *cursor = idem_text_of(text).start;
    return idem_int_new(vm, (int32_t)idem_text_next(text, &cursor));
}

static void str_write(idem_writer *out, idem_value self)
{
    idem_write(out, str_data(self), str_size(self));
}

static CONSTRUCTOR(str_construct)
{
    if (IDEM_FULL && count == 1 && !keywords && type == &idem_str_type)
        return idem_obj_str(vm, args[0]);
    static const idem_signature signature = { "object encoding errors", 0, 3 };
    idem_value bound[3], text;
    if (!idem_bind_arguments(vm, NAME(str), &signature, args, count, keywords, bound))
        return NULL;
    if (!bound[0])
        text = EMPTY_STR;
    else if (!bound[1] && !bound[2])
        text = idem_obj_str(vm, bound[0]);
    else if (is_str(bound[0]))
        return idem_raise_type_error(vm, ARGUMENT_ERROR("decoding str is not supported"));
    else
        text = idem_decode(vm, bound[0], bound[1], bound[2]);
    if (text && type != &idem_str_type && has_flag(text, FLAG_SUBCLASSED))
        idem_replace(vm, &text, idem_text_whole(vm, text));
    return idem_object_as_subclass(vm, type, text);
}

static const idem_member str_members[] = {
    TEXT_CORE_METHODS(&idem_str_type),
    KEYWORD_METHOD(&idem_str_type, encode, idem_str_encode_method, "encoding errors", 0, 2),
    KEYWORD_METHOD(&idem_str_type, replace, idem_text_replace, "_ _ count", 2, 3),
#if !IDEM_TINY
    VARIADIC_METHOD(&idem_str_type, format, idem_str_format_method, 0, VARIADIC_TAKES_KEYWORDS),
    METHOD(&idem_str_type, __format__, idem_format_method, 1, 1),
    TEXT_COMMON_METHODS(&idem_str_type),
#endif
#if IDEM_FULL
    TEXT_RARE_METHODS(&idem_str_type),
    METHOD(&idem_str_type, casefold, idem_text_change_case, 0, 0, .variant = CASE_FOLD),
    METHOD(&idem_str_type, isdecimal, idem_text_test, 0, 0, .variant = TEST_DECIMAL),
    METHOD(&idem_str_type, isnumeric, idem_text_test, 0, 0, .variant = TEST_NUMERIC),
    METHOD(&idem_str_type, isidentifier, idem_text_test, 0, 0, .variant = TEST_IDENTIFIER),
    METHOD(&idem_str_type, isprintable, idem_text_test, 0, 0, .variant = TEST_PRINTABLE),
    METHOD(&idem_str_type, format_map, idem_str_format_map, 1, 1),
    METHOD(&idem_str_type, translate, idem_str_translate, 1, 1),
    FUNCTION(maketrans, idem_str_make_translation, 1, 3),
    METHOD(&idem_str_type, __getnewargs__, idem_text_new_arguments, 0, 0),
#endif
    END_OF_MEMBERS,
};

static const idem_slots str_slots = {
    .size = idem_text_size_slot,
    .repr = idem_write_quoted,
    .str = str_write,
    .hash = idem_text_hash_slot,
    .compare = idem_text_compare,
    .binary = idem_text_binary,
    .length = idem_text_length_slot,
    .get_item = idem_text_get_item,
    .contains = idem_text_contains,
    .iter = idem_text_iter,
};

const idem_type idem_str_type = {
    STATIC_TYPE(str, KIND_STR, idem_str, 0),
    .flags = TYPE_SUBCLASSABLE | TYPE_SEQUENCE,
    .slots = &str_slots,
    .members = str_members,
    .construct = str_construct,
};
