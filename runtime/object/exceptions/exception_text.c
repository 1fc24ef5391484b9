/* str() of an exception. Writing one field may run code that changes the others, so each is read afresh. */
#include "object/containers/sequence.h"
#include "object/exceptions/exception_internal.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/str.h"
#include "object/text/text.h"
#include "object/text/writer.h"

/* The format has one conversion, for the field. */
static void write_field(idem_writer *out, const char *format, idem_value self, idem_exception_field field)
{
    idem_value value = idem_retain(idem_exception_get(self, field));
    idem_write_format(out, format, value);
    idem_release(out->vm, value);
}

static bool has_field(idem_value self, idem_exception_field field)
{
    return idem_exception_get(self, field) != NONE;
}

static void write_os_error(idem_writer *out, idem_value self)
{
    write_field(out, "[Errno %S] ", self, FIELD_OS_NUMBER);
    write_field(out, "%S", self, FIELD_OS_TEXT);
    if (IDEM_TINY || !has_field(self, FIELD_OS_FILENAME))
        return;
    write_field(out, ": %R", self, FIELD_OS_FILENAME);
    if (IDEM_FULL && has_field(self, FIELD_OS_SECOND_FILENAME))
        write_field(out, " -> %R", self, FIELD_OS_SECOND_FILENAME);
}

#if !IDEM_TINY
static const char *base_name(idem_vm *vm, idem_value path)
{
    const char *name = str_data(path) + str_size(path);
    while (name > str_data(path) && name[-1] != '/' && idem_carry_on(vm, 1))
        name--;
    return name;
}

static void write_syntax_error(idem_writer *out, idem_value self)
{
    write_field(out, "%S", self, FIELD_SYNTAX_MESSAGE);
    idem_value filename = idem_exception_get(self, FIELD_SYNTAX_FILENAME);
    bool has_line = exact_kind(idem_exception_get(self, FIELD_SYNTAX_LINE)) == KIND_INT;
    if (is_str(filename)) {
        const char *name = base_name(out->vm, filename);
        idem_write_format(out, has_line ? " (%.*s, " : " (%.*s)",
                          (int)(str_data(filename) + str_size(filename) - name), name);
    }
    if (has_line)
        write_field(out, is_str(filename) ? "line %S)" : " (line %S)", self, FIELD_SYNTAX_LINE);
}

/* Names the byte or character at `index`, and returns false if there is none. */
static bool write_bad_unit(idem_writer *out, idem_value object, idem_value index)
{
    int32_t position = int_value(index);
    if (position < 0 || out->failed)
        return false;
    if (kind_of(object) == KIND_BYTES && (size_t)position < str_size(object)) {
        unsigned byte = (uint8_t)str_data(object)[position];
        idem_write_format(out, "byte 0x%x%x", byte >> 4, byte & 0xF);
        return true;
    }
    if (!is_str(object) || (size_t)position >= idem_str_length(object))
        return false;
    const char *cursor = str_data(object) + idem_text_offset_of(object, (size_t)position);
    idem_write_text(out, "character '");
    idem_write_escape(out, idem_utf8_next(&cursor));
    idem_write_byte(out, '\'');
    return true;
}

static void write_unicode_error(idem_writer *out, idem_value self, const char *action)
{
    if (!IDEM_FULL || has_field(self, FIELD_UNICODE_ENCODING))
        write_field(out, "'%S' codec ", self, FIELD_UNICODE_ENCODING);
    idem_write_format(out, "can't %s ", action);
    idem_value object = idem_exception_get(self, FIELD_UNICODE_OBJECT);
    idem_value start = idem_exception_get(self, FIELD_UNICODE_START);
    idem_value end = idem_exception_get(self, FIELD_UNICODE_END);
    if (kind_of(start) == KIND_INT && kind_of(end) == KIND_INT) {
        int first = int_value(start), last = int_value(end) - (int_value(end) != INT32_MIN);
        if (first == last && write_bad_unit(out, object, start))
            idem_write_format(out, " in position %d", first);
        else
            idem_write_format(out, "%s in position %d-%d", is_str(object) ? "characters" : "bytes", first,
                              last);
    }
    write_field(out, ": %S", self, FIELD_UNICODE_REASON);
}

/* What failed, or NULL unless this is a Unicode error with its details. */
static const char *unicode_action(idem_value self)
{
    if (!has_field(self, FIELD_UNICODE_REASON))
        return NULL;
#if IDEM_FULL
    if (idem_has_type(self, &idem_unicode_translate_error))
        return "translate";
#endif
    if (idem_has_type(self, &idem_unicode_decode_error))
        return "decode";
    return idem_has_type(self, &idem_unicode_encode_error) ? "encode" : NULL;
}
#endif

void idem_exception_write(idem_writer *out, idem_value self)
{
    size_t count = tuple_count(as_exception(self)->args);
#if IDEM_FULL
    idem_value items = idem_exception_group_items(out->vm, self);
    if (items) {
        size_t total = tuple_count(items);
        write_field(out, "%S", self, FIELD_GROUP_MESSAGE);
        idem_write_format(out, " (%z sub-exception%s)", total, total == 1 ? "" : "s");
        return;
    }
#endif
#if !IDEM_TINY
    const char *action = unicode_action(self);
    if (action) {
        write_unicode_error(out, self, action);
        return;
    }
    if (idem_has_type(self, &idem_syntax_error)) {
        write_syntax_error(out, self);
        return;
    }
#endif
    if (idem_has_type(self, &idem_os_error) &&
        ((count >= 2 && count <= 5) || has_field(self, FIELD_OS_FILENAME))) {
        write_os_error(out, self);
    } else if (count) {
        idem_value arguments = idem_retain(as_exception(self)->args);
        idem_write_format(out, idem_has_type(self, &idem_key_error) ? "%R" : "%S",
                          count == 1 ? tuple_items(arguments)[0] : arguments);
        idem_release(out->vm, arguments);
    }
}
