/* str.format and str.format_map: finding replacement fields and the values that they name.
 *
 * The tiny profile has only f-strings and %. */
#include "memory/move.h"
#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/format.h"
#include "object/text/text_methods.h"

#if !IDEM_TINY
/* A field's spec may hold fields, but theirs may not. */
enum { MAX_FIELD_DEPTH = 2 };

typedef struct {
    idem_vm *vm;
    const idem_value *args; /* `count` positional values, then one for each keyword */
    size_t count;
    idem_value keywords;
    idem_value mapping; /* for format_map, in place of all those */
    int32_t next_automatic;
    bool has_manual;
    uint8_t depth;
} field_source;

/* The parts of {name!conversion:spec}. */
typedef struct {
    idem_text name, spec;
    uint32_t conversion;
    bool spec_has_fields;
} field;

/* Stores the number that the text spells, or -1 if it is not all digits. */
static bool read_index(idem_vm *vm, idem_text text, int32_t *index)
{
    *index = -1;
    if (!idem_format_read_number(vm, &text.start, text.end, index))
        return false;
    if (text.start != text.end)
        *index = -1;
    return true;
}

static idem_value find_named(field_source *source, idem_text name)
{
    idem_vm *vm = source->vm;
    for (size_t i = 0; source->keywords && i < tuple_count(source->keywords) && carry_on_at(vm, i); i++) {
        idem_value keyword = tuple_items(source->keywords)[i];
        if (str_size(keyword) == text_size(name) &&
            idem_same_bytes(vm, str_data(keyword), name.start, text_size(name)))
            return idem_retain(source->args[source->count + i]);
    }
    idem_value key = idem_str_new(vm, name.start, text_size(name)), value = NULL;
    if (key)
        value = source->mapping ? idem_obj_get_item(vm, source->mapping, key)
                                : idem_raise_with(vm, &idem_key_error, key);
    idem_release(vm, key);
    return value;
}

static idem_value find_argument(field_source *source, idem_text name)
{
    idem_vm *vm = source->vm;
    static const char *const numberings[] = { FORMAT_ERROR("automatic field numbering"),
                                              FORMAT_ERROR("manual field specification") };
    bool is_automatic = !text_size(name);
    int32_t index;
    if (is_automatic)
        index = source->next_automatic++;
    else if (!read_index(vm, name, &index))
        return NULL;
    else if (index < 0)
        return find_named(source, name);
    else
        source->has_manual = true;
    if (source->has_manual && source->next_automatic)
        return idem_raise_value_error(vm, FORMAT_ERROR("cannot switch from %F to %F"),
                                      numberings[is_automatic], numberings[!is_automatic]);
    if (IDEM_FULL && source->mapping)
        return idem_raise_value_error(vm, "Format string contains positional fields");
    if ((size_t)index >= source->count)
        return idem_raise(vm, &idem_index_error,
                          "Replacement index %d out of range for positional args tuple", (int)index);
    return idem_retain(source->args[index]);
}

/* Cuts off and returns the text before the first `stop` or `other_stop`. */
static idem_text cut_before(idem_vm *vm, idem_text *text, char stop, char other_stop)
{
    const char *start = text->start;
    while (text->start < text->end && *text->start != stop && *text->start != other_stop &&
           may_read_format(vm, text->start))
        text->start++;
    return (idem_text){ start, text->start };
}

/* Applies the .attribute or [key] at the start of the path, and cuts it off. */
static idem_value follow_step(idem_vm *vm, idem_value value, idem_text *path)
{
    if (!IDEM_FULL)
        return idem_raise_unsupported(vm, "a key or attribute in a format field");
    char opener = *path->start++;
    bool is_item = opener == '[';
    if (!is_item && opener != '.')
        return idem_raise_value_error(vm, FORMAT_ERROR("invalid replacement field"));
    idem_text name = is_item ? cut_before(vm, path, ']', ']') : cut_before(vm, path, '.', '[');
    if (vm->exception)
        return NULL;
    path->start += is_item; /* read_field has seen the bracket closed */
    if (!text_size(name))
        return idem_raise_value_error(vm, FORMAT_ERROR("invalid replacement field"));
    int32_t index = -1;
    if (!idem_text_spend(vm, 4) || (is_item && !read_index(vm, name, &index)))
        return NULL;
    idem_value key = index < 0 ? idem_str_new(vm, name.start, text_size(name)) : idem_int_new(vm, index);
    idem_value result = !key      ? NULL
                        : is_item ? idem_obj_get_item(vm, value, key)
                                  : idem_obj_get_attr(vm, value, key);
    idem_release(vm, key);
    return result;
}

static idem_value apply_conversion(idem_vm *vm, idem_value value, uint32_t conversion)
{
    if (conversion == 's')
        return idem_obj_str(vm, value);
    if (conversion == 'r')
        return idem_obj_repr(vm, value);
    if (conversion == 'a')
        return idem_obj_ascii(vm, value);
    return idem_raise_value_error(vm, FORMAT_ERROR("Unknown conversion specifier %c"), (unsigned)conversion);
}

static idem_value evaluate(field_source *source, const field *parts)
{
    idem_vm *vm = source->vm;
    idem_text path = parts->name, name = cut_before(vm, &path, '.', '[');
    idem_value value = IDEM_FULL && vm->exception ? NULL : find_argument(source, name);
    while (value && path.start < path.end)
        idem_replace(vm, &value, follow_step(vm, value, &path));
    if (value && parts->conversion)
        idem_replace(vm, &value, apply_conversion(vm, value, parts->conversion));
    return value;
}

/* The readers take their part from the text, and return what is wrong with it, or NULL. To them, an
 * interrupt looks like the end of the text. */
static const char *read_spec(idem_vm *vm, idem_text *text, field *parts)
{
    parts->spec.start = text->start;
    for (size_t depth = 1; text->start < text->end && may_read_format(vm, text->start); text->start++) {
        if (*text->start == '{') {
            parts->spec_has_fields = true;
            depth++;
        } else if (*text->start == '}' && --depth == 0) {
            parts->spec.end = text->start++;
            return NULL;
        }
    }
    return FORMAT_ERROR("unmatched '{' in format spec");
}

static const char *read_field(idem_vm *vm, idem_text *text, field *parts)
{
    *parts = (field){ .name = *text, .spec = { text->start, text->start } };
    char delimiter;
    do {
        if (text->start == text->end || !may_read_format(vm, text->start))
            return FORMAT_ERROR("expected '}' before end of string");
        parts->name.end = text->start;
        delimiter = *text->start++;
        if (delimiter == '{')
            return FORMAT_ERROR("invalid replacement field");
        if (IDEM_FULL && delimiter == '[')
            cut_before(vm, text, ']', ']');
    } while (delimiter != '}' && delimiter != ':' && delimiter != '!');
    if (delimiter == '!') {
        if (text->start == text->end)
            return FORMAT_ERROR("invalid replacement field");
        parts->conversion = idem_utf8_next(&text->start);
        delimiter = text->start < text->end ? *text->start++ : ':';
        if (delimiter != '}' && delimiter != ':')
            return FORMAT_ERROR("invalid replacement field");
    }
    return delimiter == '}' ? NULL : read_spec(vm, text, parts);
}

static idem_value expand(field_source *source, idem_text text);

static void write_field(idem_writer *out, field_source *source, idem_text *text)
{
    field parts;
    const char *problem = read_field(out->vm, text, &parts);
    if (IDEM_FULL && out->vm->exception) {
        out->failed = true;
        return;
    }
    if (problem) {
        idem_writer_raise(out, &idem_value_error, problem);
        return;
    }
    idem_value value = evaluate(source, &parts), spec = NULL;
    if (value && parts.spec_has_fields && (spec = expand(source, parts.spec)))
        parts.spec = idem_text_of(spec);
    if (!value || (parts.spec_has_fields && !spec))
        out->failed = true;
    else
        idem_write_formatted(out, value, parts.spec.start, text_size(parts.spec));
    idem_release(out->vm, spec);
    idem_release(out->vm, value);
}

static idem_value expand(field_source *source, idem_text text)
{
    if (source->depth == MAX_FIELD_DEPTH)
        return idem_raise_value_error(source->vm, FORMAT_ERROR("invalid replacement field"));
    if (!idem_check_stack(source->vm))
        return NULL;
    source->depth++;
    idem_writer out;
    idem_writer_init(&out, source->vm);
    while (text.start < text.end && idem_writer_proceeds(&out)) {
        char byte = *text.start++;
        bool is_brace = byte == '{' || byte == '}', is_last = text.start == text.end;
        if (!is_brace || (!is_last && *text.start == byte)) {
            idem_write_byte(&out, byte);
            text.start += is_brace;
        } else if (byte == '}' || is_last) {
            idem_writer_raise(&out, &idem_value_error,
                              FORMAT_ERROR("Single '%c' encountered in format string"), byte);
        } else {
            write_field(&out, source, &text);
        }
    }
    source->depth--;
    return idem_writer_finish_str(&out);
}

VARIADIC(idem_str_format_method)
{
    if (count > 1 && idem_str_equals_text(args[0], "{}"))
        return idem_obj_format(vm, args[1], NULL);
    field_source source = { .vm = vm, .args = args + 1, .count = count - 1, .keywords = keywords };
    return expand(&source, idem_text_of(args[0]));
}

#if IDEM_FULL
NATIVE(idem_str_format_map)
{
    field_source source = { .vm = vm, .mapping = args[1] };
    return expand(&source, idem_text_of(args[0]));
}
#endif
#endif
