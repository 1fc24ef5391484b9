/* Reads JSON for json.JSONDecoder, whose hooks it calls. The document is a str, so a NUL ends every scan. */
#include "modules/json.h"
#include "object/containers/dict.h"
#include "object/exceptions/exception.h"
#include "object/numbers/float.h"
#include "object/numbers/int.h"
#include "object/numbers/number.h"
#include "object/operations.h"

#if IDEM_FULL
/* The items of the options tuple. A hook is None if there is none. */
enum {
    ERROR_CLASS,
    OBJECT_HOOK,
    PAIRS_HOOK,
    PARSE_FLOAT,
    PARSE_INT,
    PARSE_CONSTANT,
    IS_STRICT,
    OPTION_COUNT
};

typedef struct {
    idem_vm *vm;
    idem_value document;
    const char *cursor;
    const idem_value *options;
    idem_value keys; /* a dict through which equal keys become one string */
} decoder;

static idem_value index_at(const decoder *self, const char *position)
{
    return idem_int_new(
        self->vm, (int32_t)idem_text_index_at(self->document, (size_t)(position - str_data(self->document))));
}

static idem_value fail(const decoder *self, const char *position, const char *format)
{
    idem_vm *vm = self->vm;
    idem_value args[] = { idem_str_format(vm, format), idem_retain(self->document),
                          index_at(self, position) };
    if (args[0] && args[2])
        idem_raise_object(vm, idem_obj_call(vm, self->options[ERROR_CLASS], args, COUNT_OF(args), NULL));
    idem_release_all(vm, args, COUNT_OF(args));
    return NULL;
}

/* Skips white space, and returns the character after it. */
static NOINLINE char peek(decoder *self)
{
    while (
        (*self->cursor == ' ' || *self->cursor == '\n' || *self->cursor == '\r' || *self->cursor == '\t') &&
        idem_carry_on(self->vm, 1))
        self->cursor++;
    return *self->cursor;
}

static NOINLINE bool accept(decoder *self, char wanted)
{
    bool is_there = peek(self) == wanted;
    self->cursor += is_there;
    return is_there;
}

/* Takes value, which may be NULL, and passes it through a hook. */
static idem_value apply_hook(const decoder *self, int hook, idem_value value)
{
    if (value && self->options[hook] != NONE)
        idem_replace(self->vm, &value, idem_obj_call1(self->vm, self->options[hook], value));
    return value;
}

/* The value of \uXXXX, or -1. */
static int32_t unicode_escape_at(const char *escape)
{
    int32_t code = escape[0] == '\\' && escape[1] == 'u' ? 0 : -1;
    for (int i = 2; i < 6 && code >= 0; i++)
        code = idem_digit_value(escape[i]) < 16 ? code * 16 + (int32_t)idem_digit_value(escape[i]) : -1;
    return code;
}

/* Reads the escape at the cursor; -1 if it is none. */
static int32_t read_escape(decoder *self)
{
    const char *letter = self->cursor[1] ? strchr(JSON_ESCAPE_LETTERS, self->cursor[1]) : NULL;
    if (letter) {
        self->cursor += 2;
        return JSON_ESCAPED[letter - JSON_ESCAPE_LETTERS];
    }
    int32_t code = unicode_escape_at(self->cursor), low;
    if (code < 0)
        return -1;
    self->cursor += 6;
    if (code >> SURROGATE_BITS != HIGH_SURROGATES >> SURROGATE_BITS ||
        (low = unicode_escape_at(self->cursor)) >> SURROGATE_BITS != LOW_SURROGATES >> SURROGATE_BITS)
        return code;
    self->cursor += 6;
    return 0x10000 + ((code - HIGH_SURROGATES) << SURROGATE_BITS) + low - LOW_SURROGATES;
}

static NOINLINE idem_value read_string(decoder *self)
{
    const char *opening = self->cursor++, *end = str_text(self->document).end;
    idem_writer out;
    idem_writer_init(&out, self->vm);
    while (*self->cursor != '"' && idem_writer_proceeds(&out)) {
        const char *position = self->cursor;
        int32_t code;
        if (position + (*position == '\\') >= end)
            out.failed = !fail(self, opening, "Unterminated string starting at");
        else if ((uint8_t)*position < ' ' && self->options[IS_STRICT] == TRUE_VALUE)
            out.failed = !fail(self, position, "Invalid control character at");
        else if (*position != '\\')
            idem_json_copy_plain(&out, &self->cursor);
        else if ((code = read_escape(self)) >= 0)
            idem_write_code_point(&out, (uint32_t)code);
        else if (position[1] == 'u')
            out.failed = !fail(self, position + 1, "Invalid \\uXXXX escape");
        else
            out.failed = !fail(self, position, "Invalid \\escape");
    }
    self->cursor++;
    return idem_writer_finish_str(&out);
}

static const char *skip_digits(idem_vm *vm, const char *text)
{
    while (is_decimal_digit((uint8_t)*text) && idem_carry_on(vm, 1))
        text++;
    return text;
}

/* Moves the cursor over the fraction and exponent, if any, that follow an integer. */
static void skip_fraction(decoder *self)
{
    if (*self->cursor == '.' && is_decimal_digit((uint8_t)self->cursor[1]))
        self->cursor = skip_digits(self->vm, self->cursor + 1);
    if ((*self->cursor | 0x20) == 'e') {
        const char *exponent = self->cursor + 1 + (self->cursor[1] == '+' || self->cursor[1] == '-');
        if (is_decimal_digit((uint8_t)*exponent))
            self->cursor = skip_digits(self->vm, exponent);
    }
}

static NOINLINE bool accept_word(decoder *self, const char *word)
{
    size_t size = strlen(word);
    bool is_there = strncmp(self->cursor, word, size) == 0;
    self->cursor += is_there ? size : 0;
    return is_there;
}

static NOINLINE idem_value read_scalar(decoder *self)
{
    const char *start = self->cursor, *digits = start + (*start == '-');
    int hook = PARSE_CONSTANT;
    if (is_decimal_digit((uint8_t)*digits)) {
        const char *integer_end = self->cursor = *digits == '0' ? digits + 1 : skip_digits(self->vm, digits);
        skip_fraction(self);
        hook = self->cursor == integer_end ? PARSE_INT : PARSE_FLOAT;
    } else if (accept_word(self, "null")) {
        return NONE;
    } else if (accept_word(self, "true") || accept_word(self, "false")) {
        return bool_value(*start == 't');
    } else if (!accept_word(self, "NaN") && !accept_word(self, "Infinity") &&
               !accept_word(self, "-Infinity")) {
        return fail(self, start, "Expecting value");
    }
    size_t size = (size_t)(self->cursor - start);
    if (self->options[hook] != NONE)
        return apply_hook(self, hook, idem_str_new(self->vm, start, size));
    return hook == PARSE_INT ? idem_int_parse(self->vm, start, size, 10)
                             : idem_float_parse(self->vm, start, size);
}

static idem_value read_key(decoder *self)
{
    if (peek(self) != '"')
        return fail(self, self->cursor, "Expecting property name enclosed in double quotes");
    idem_value key = read_string(self), known = key ? idem_dict_get_name(self->vm, self->keys, key) : NULL;
    if (known)
        idem_replace(self->vm, &key, idem_retain(known));
    else if (key && !idem_dict_set(self->vm, self->keys, key, key))
        idem_replace(self->vm, &key, NULL);
    if (key && !accept(self, ':'))
        idem_replace(self->vm, &key, fail(self, self->cursor, "Expecting ':' delimiter"));
    return key;
}

static idem_value read_value(decoder *self);

/* Adds a key and value to a dict, or to a list of pairs. */
static bool read_member(decoder *self, idem_value container)
{
    idem_value key = read_key(self), value = key ? read_value(self) : NULL;
    if (kind_of(container) == KIND_LIST)
        return idem_list_append_taken(self->vm, container, idem_tuple_pair(self->vm, key, value));
    bool succeeded = idem_dict_set_taken(self->vm, container, key, value);
    idem_release(self->vm, key);
    return succeeded;
}

static bool read_items(decoder *self, idem_value container, char closer)
{
    if (accept(self, closer))
        return true;
    for (;;) {
        if (!(closer == '}' ? read_member(self, container)
                            : idem_list_append_taken(self->vm, container, read_value(self))))
            return false;
        if (accept(self, closer))
            return true;
        const char *comma = self->cursor;
        if (!accept(self, ','))
            return fail(self, comma, "Expecting ',' delimiter");
        if (peek(self) == closer)
            return fail(self, comma,
                        closer == '}' ? "Illegal trailing comma before end of object"
                                      : "Illegal trailing comma before end of array");
    }
}

static idem_value read_value(decoder *self)
{
    idem_vm *vm = self->vm;
    if (!idem_text_spend(vm, 4) || !idem_check_stack(vm))
        return NULL;
    char opener = peek(self);
    if (opener != '[' && opener != '{')
        return opener == '"' ? read_string(self) : read_scalar(self);
    self->cursor++;
    bool is_dict = opener == '{' && self->options[PAIRS_HOOK] == NONE;
    idem_value container = is_dict ? idem_dict_new(vm, 0) : idem_list_new(vm, NULL, 0);
    if (container && !(read_items(self, container, opener == '[' ? ']' : '}') && idem_text_spend(vm, 2)))
        idem_replace(vm, &container, NULL);
    return opener == '[' ? container : apply_hook(self, is_dict ? OBJECT_HOOK : PAIRS_HOOK, container);
}

NATIVE(idem_json_decode)
{
    decoder self = { .vm = vm, .document = args[0] };
    int32_t index;
    if (!idem_expect_str(vm, args[0], "") || !idem_to_clamped(vm, args[1], &index) ||
        !(self.options = idem_json_options(vm, args[2], OPTION_COUNT)))
        return NULL;
    size_t length = idem_str_length(args[0]);
    self.cursor =
        str_data(args[0]) + idem_text_offset_of(args[0], (size_t)index < length ? (size_t)index : length);
    self.keys = idem_dict_new(vm, 0);
    idem_value value = self.keys ? read_value(&self) : NULL;
    idem_release(vm, self.keys);
    if (value && variant == JSON_WHOLE && (peek(&self), self.cursor != str_text(args[0]).end))
        idem_replace(vm, &value, fail(&self, self.cursor, "Extra data"));
    return value && variant != JSON_WHOLE ? idem_tuple_pair(vm, value, index_at(&self, self.cursor)) : value;
}
#endif
