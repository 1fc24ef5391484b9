/* str. The layout is in core/names.h. Data is UTF-8, in which a lone surrogate takes its three-byte form. */
#ifndef IDEM_OBJECT_TEXT_STR_H
#define IDEM_OBJECT_TEXT_STR_H

#include "core/type.h"

static ALWAYS_INLINE bool is_str(idem_value value)
{
    return kind_of(value) == KIND_STR;
}

/* These two serve bytes as well. */
static ALWAYS_INLINE const char *str_data(idem_value text)
{
    return ((const idem_str *)text)->data;
}

static ALWAYS_INLINE size_t str_size(idem_value text)
{
    return ((const idem_str *)text)->size;
}

/* From valid UTF-8. Returns the shared object for '' and for one Latin-1 character. */
idem_value idem_str_new(idem_vm *vm, const char *data, size_t size);
idem_value idem_str_from_text(idem_vm *vm, const char *text);
/* From bytes that may not be UTF-8: raises UnicodeDecodeError. */
idem_value idem_str_decode(idem_vm *vm, const char *data, size_t size);
idem_value idem_str_from_code_point(idem_vm *vm, uint32_t code_point);

/* These never raise. Hash and equality serve bytes as well. */
size_t idem_str_length(idem_value text);
uint32_t idem_str_hash(idem_value text);
/* Whether two strs of any length are equal. An abort can make it false, and raises nothing. */
bool idem_same_text(idem_vm *vm, idem_value left, idem_value right);
/* The same, for strs that are likely to be interned. */
static HOT_INLINE bool is_same_name(idem_vm *vm, idem_value left, idem_value right)
{
    return left == right ||
           (!(left->header & right->header & STR_INTERNED) && idem_same_text(vm, left, right));
}
/* An abort can make it true, and raises nothing. */
bool idem_has_null_byte(idem_vm *vm, idem_value text);
/* What a class of that name makes of a name in its code: a new str, NULL, or the name itself, borrowed. */
idem_value idem_private_name(idem_vm *vm, idem_value class_name, idem_value name);
/* The next two cannot be stopped. Values of a script's go through idem_obj_compare unless they are brief. */
static ALWAYS_INLINE bool is_brief(idem_value text)
{
    enum { LONGEST_BRIEF_TEXT = 256 };
    return str_size(text) <= LONGEST_BRIEF_TEXT;
}

bool idem_str_equal(idem_value left, idem_value right);
bool idem_str_equals_text(idem_value text, const char *other);
int idem_str_order(idem_value left, idem_value right); /* negative, zero or positive */

/* Joins strs with nothing between them. */
idem_value idem_str_concat(idem_vm *vm, const idem_value *parts, size_t count);
/* Appends to an exact, solely owned, plain str where it lies. Returns false, raising nothing, if it cannot.
 */
bool idem_str_append_in_place(idem_vm *vm, idem_value text, idem_value tail);

/* Reads one code point of valid data and moves the cursor past it. */
uint32_t idem_utf8_next(const char **cursor);
/* How many leading bytes are strict UTF-8. */
size_t idem_utf8_valid_size(const char *data, size_t size);
bool idem_is_identifier_character(uint32_t code_point, bool first);

/* Raises "<what> must be str, not <type>" unless value is a str. */
bool idem_expect_str(idem_vm *vm, idem_value value, const char *what);

/* text.encode() and bytes.decode(), given any bytes-like object. encoding and errors may be NULL. */
idem_value idem_encode(idem_vm *vm, idem_value text, idem_value encoding, idem_value errors);
/* Whether a str is a name of UTF-8. Never raises. */
bool idem_names_utf8(idem_vm *vm, idem_value encoding);
idem_value idem_decode(idem_vm *vm, idem_value source, idem_value encoding, idem_value errors);

/* ascii(value), and the built-in functions chr and ord. */
idem_value idem_obj_ascii(idem_vm *vm, idem_value value);
NATIVE(idem_builtin_chr);
NATIVE(idem_builtin_ord);

#endif
