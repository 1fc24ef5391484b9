/* The module _json, and the writing of JSON for json.JSONEncoder.
 *
 * A container is copied to a tuple before its items are written, since the `default` hook may change it. */
#include "modules/json.h"
#include "object/exceptions/exception.h"
#include "object/functions/module.h"
#include "object/numbers/float.h"
#include "object/numbers/int.h"
#include "object/operations.h"

#if IDEM_FULL
/* The items of the options tuple: three strs, of which the indent may be None; a function; then bools. */
enum {
    ITEM_SEPARATOR,
    KEY_SEPARATOR,
    INDENT,
    DEFAULT,
    SKIP_KEYS,
    ENSURE_ASCII,
    ALLOW_NAN,
    SORT_KEYS,
    OPTION_COUNT
};

typedef struct {
    idem_writer out;
    const idem_value *options;
    int depth;
} encoder;

/* The values that are being written, innermost first. */
typedef struct ancestor {
    const struct ancestor *outer;
    idem_value value;
} ancestor;

const idem_value *idem_json_options(idem_vm *vm, idem_value tuple, size_t count)
{
    if (kind_of(tuple) == KIND_TUPLE && tuple_count(tuple) == count)
        return tuple_items(tuple);
    return (void *)idem_raise_type_error(vm, "invalid argument");
}

static bool is_set(const encoder *self, int option)
{
    return self->options[option] == TRUE_VALUE;
}

static bool is_plain(char byte)
{
    return (uint8_t)(byte - ' ') < 0x7F - ' ' && byte != '"' && byte != '\\';
}

void idem_json_copy_plain(idem_writer *out, const char **cursor)
{
    const char *start = *cursor, *end = start + 1;
    while (is_plain(*end) && end - start < SHORT_TEXT)
        end++;
    *cursor = end;
    idem_write(out, start, (size_t)(end - start));
}

static void write_unit(idem_writer *out, uint32_t unit)
{
    idem_write_text(out, "\\u");
    idem_write_hex(out, unit, 4);
}

static void write_string(encoder *self, idem_value string)
{
    idem_writer *out = &self->out;
    idem_write_byte(out, '"');
    for (idem_text text = str_text(string); text.start < text.end && idem_writer_proceeds(out);) {
        if (is_plain(*text.start)) {
            idem_json_copy_plain(out, &text.start);
            continue;
        }
        uint32_t character = idem_utf8_next(&text.start);
        const char *escaped =
            character < 0x7F ? memchr(JSON_ESCAPED, (int)character, sizeof JSON_ESCAPED - 1) : NULL;
        if (escaped) {
            idem_write_format(out, "\\%c", JSON_ESCAPE_LETTERS[escaped - JSON_ESCAPED]);
        } else if (character >= ' ' && !is_set(self, ENSURE_ASCII)) {
            idem_write_code_point(out, character);
        } else if (character > 0xFFFF) {
            write_unit(out, HIGH_SURROGATES + ((character - 0x10000) >> SURROGATE_BITS));
            write_unit(out, LOW_SURROGATES + character % (1 << SURROGATE_BITS));
        } else {
            write_unit(out, character);
        }
    }
    idem_write_byte(out, '"');
}

static bool is_scalar(idem_value value)
{
    return value == NONE || is_int(value) || kind_of(value) == KIND_FLOAT;
}

/* A subclass, such as an enumeration, is written as its built-in base is. */
static void write_scalar(encoder *self, idem_value value)
{
    idem_writer *out = &self->out;
    size_t start = out->size;
    if (value == NONE || kind_of(value) == KIND_BOOL)
        idem_write_text(out, value == NONE ? "null" : value == TRUE_VALUE ? "true" : "false");
    else if (!out->failed)
        layout_type_of(value)->slots->repr(out, value);
    if (out->failed || kind_of(value) != KIND_FLOAT || is_decimal_digit((uint8_t)out->data[out->size - 1]))
        return;
    if (!is_set(self, ALLOW_NAN))
        idem_writer_raise(out, &idem_value_error, "Out of range float values are not JSON compliant: %R",
                          value);
    out->size -= strlen("inf");
    idem_write_text(out, out->data[start] == 'n' ? "NaN" : "Infinity");
}

static void start_line(encoder *self)
{
    if (self->options[INDENT] == NONE)
        return;
    idem_write_byte(&self->out, '\n');
    for (int level = 0; level < self->depth && idem_writer_proceeds(&self->out); level++)
        idem_write_format(&self->out, "%S", self->options[INDENT]);
}

static void write_key(encoder *self, idem_value key)
{
    if (is_str(key)) {
        write_string(self, key);
    } else if (is_scalar(key)) {
        idem_write_byte(&self->out, '"');
        write_scalar(self, key);
        idem_write_byte(&self->out, '"');
    } else {
        idem_writer_raise(&self->out, &idem_type_error, "keys must be str, int, float, bool or None, not %T",
                          key);
    }
    idem_write_format(&self->out, "%S", self->options[KEY_SEPARATOR]);
}

/* A tuple of the items of a list or tuple, or of the pairs of a dict. */
static idem_value items_of(encoder *self, idem_value container)
{
    idem_vm *vm = self->out.vm;
    if (kind_of(container) != KIND_DICT)
        return idem_tuple_from_iterable(vm, container);
    idem_value pairs = idem_obj_call_method(vm, container, NAME(items), NULL, 0);
    if (pairs && is_set(self, SORT_KEYS)) {
        idem_replace(vm, &pairs, idem_list_from_iterable(vm, pairs));
        if (pairs && !idem_list_sort(vm, pairs, NULL, false))
            idem_replace(vm, &pairs, NULL);
    }
    if (pairs)
        idem_replace(vm, &pairs, idem_tuple_from_iterable(vm, pairs));
    return pairs;
}

static void write_value(encoder *self, idem_value value, const ancestor *outer);

static void write_container(encoder *self, idem_value items, bool is_dict, const ancestor *outer)
{
    idem_writer *out = &self->out;
    bool is_empty = true;
    idem_write_byte(out, is_dict ? '{' : '[');
    self->depth++;
    for (size_t i = 0; i < tuple_count(items) && idem_writer_proceeds(out); i++) {
        const idem_value *item = &tuple_items(items)[i];
        if (is_dict && !(item = idem_json_options(out->vm, *item, 2)))
            out->failed = true;
        if (out->failed || (is_dict && is_set(self, SKIP_KEYS) && !is_str(*item) && !is_scalar(*item)))
            continue;
        if (!is_empty)
            idem_write_format(out, "%S", self->options[ITEM_SEPARATOR]);
        is_empty = false;
        start_line(self);
        if (is_dict)
            write_key(self, *item++);
        write_value(self, *item, outer);
    }
    self->depth--;
    if (!is_empty)
        start_line(self);
    idem_write_byte(out, is_dict ? '}' : ']');
}

static void write_value(encoder *self, idem_value value, const ancestor *outer)
{
    idem_writer *out = &self->out;
    if (is_str(value)) {
        write_string(self, value);
        return;
    }
    if (is_scalar(value)) {
        write_scalar(self, value);
        return;
    }
    ancestor link = { outer, value };
    for (; outer; outer = outer->outer)
        if (outer->value == value)
            idem_writer_raise(out, &idem_value_error, "Circular reference detected");
    bool is_container = kind_of(value) >= KIND_TUPLE && kind_of(value) <= KIND_DICT;
    idem_value content = out->failed || !idem_check_stack(out->vm) ? NULL
                         : is_container                            ? items_of(self, value)
                                        : idem_obj_call1(out->vm, self->options[DEFAULT], value);
    if (!content)
        out->failed = true;
    else if (is_container)
        write_container(self, content, kind_of(value) == KIND_DICT, &link);
    else
        write_value(self, content, &link);
    idem_release(out->vm, content);
}

static NATIVE(json_encode)
{
    encoder self = { .options = idem_json_options(vm, args[1], OPTION_COUNT) };
    if (!self.options)
        return NULL;
    idem_writer_init(&self.out, vm);
    write_value(&self, args[0], NULL);
    return idem_writer_finish_str(&self.out);
}

static const idem_member json_members[] = {
    FUNCTION(encode, json_encode, 2, 2),
    FUNCTION(decode, idem_json_decode, 3, 3, .variant = JSON_WHOLE),
    FUNCTION(raw_decode, idem_json_decode, 3, 3, .variant = JSON_PREFIX),
    END_OF_MEMBERS,
};

const idem_module idem__json_module = STATIC_MODULE(_json, json_members);
#endif
