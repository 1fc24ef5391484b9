/* re.Match. Its registers hold byte offsets, which become indexes only when a script asks for them. */
#include "modules/re/re.h"
#include "object/containers/dict.h"
#include "object/exceptions/exception.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/format.h"

#if IDEM_FULL
static int32_t offset_for(idem_value text, int32_t index)
{
    size_t length = idem_str_length(text);
    return (int32_t)idem_text_offset_of(text, index < 0                ? 0
                                              : (size_t)index > length ? length
                                                                       : (size_t)index);
}

idem_match *idem_match_new(idem_vm *vm, const idem_pattern *pattern, idem_value subject, idem_value start,
                           idem_value end)
{
    int32_t first = 0, last = INT32_MAX, count = pattern->work_registers + 2 * pattern->group_count + 1;
    if (!idem_optional_int32(vm, start, &first) || !idem_optional_int32(vm, end, &last))
        return NULL;
    if (!is_str(subject) && !idem_has_buffer(subject))
        return (void *)idem_raise_type_error(vm, "expected string or bytes-like object, got '%T'", subject);
    if (is_str(subject) != is_str(pattern->source))
        return (void *)idem_raise_type_error(vm, "cannot use a %s pattern on a %s-like object",
                                             is_str(subject) ? "bytes" : "string",
                                             is_str(subject) ? "string" : "bytes");
    idem_value text = kind_of(subject) == kind_of(pattern->source)
                          ? idem_retain(subject)
                          : idem_obj_call1(vm, VALUE(&idem_bytes_type), subject);
    idem_match *match = text ? idem_object_new(vm, &idem_match_type, (size_t)count * sizeof(int32_t)) : NULL;
    if (!match) {
        idem_release(vm, text);
        return NULL;
    }
    match->register_count = count;
    match->pattern = (const idem_pattern *)idem_retain(pattern);
    match->subject = idem_retain(subject);
    match->text = text;
    match->start = offset_for(text, first);
    match->end = offset_for(text, last);
    return match;
}

static size_t match_size(idem_value self)
{
    return sizeof(idem_match) + (size_t)((const idem_match *)self)->register_count * sizeof(int32_t);
}

idem_value idem_match_group(idem_vm *vm, const idem_match *match, int32_t group, idem_value missing)
{
    const int32_t *span = group_spans(match) + 2 * group;
    const char *data = str_data(match->text);
    return span[0] < 0 || span[1] < span[0] ? idem_retain(missing)
                                            : idem_text_part(vm, match->text, data + span[0], data + span[1]);
}

/* Stores an item, which it takes, in a new tuple; if it is NULL, or on an interrupt, drops the tuple. */
static void fill_item(idem_vm *vm, idem_value *tuple, size_t index, idem_value item)
{
    if (item)
        tuple_items(*tuple)[index] = item;
    if (!item || !spend(vm, 2))
        idem_replace(vm, tuple, NULL);
}

idem_value idem_match_groups(idem_vm *vm, const idem_match *match, idem_value missing)
{
    idem_value groups = idem_tuple_new(vm, NULL, (size_t)match->pattern->group_count - 1);
    for (size_t i = 0; groups && i < tuple_count(groups); i++)
        fill_item(vm, &groups, i, idem_match_group(vm, match, (int32_t)i + 1, missing));
    return groups;
}

/* The group that a number or name means; group 0 for NULL. */
static int32_t find_group(idem_vm *vm, const idem_match *match, idem_value key)
{
    int32_t group = key ? -1 : 0;
    if (key && is_str(key))
        key = idem_dict_get_name(vm, match->pattern->group_names, key);
    if (key && is_int(key))
        idem_to_clamped(vm, key, &group);
    if (group >= 0 && group < match->pattern->group_count)
        return group;
    idem_raise(vm, &idem_index_error, "no such group");
    return -1;
}

static idem_value match_get_item(idem_vm *vm, idem_value self, idem_value key)
{
    int32_t group = find_group(vm, (const idem_match *)self, key);
    return group < 0 ? NULL : idem_match_group(vm, (const idem_match *)self, group, NONE);
}

static VARIADIC(match_group)
{
    if (count <= 2)
        return match_get_item(vm, args[0], count == 2 ? args[1] : NULL);
    idem_value groups = idem_tuple_new(vm, NULL, count - 1);
    for (size_t i = 1; groups && i < count; i++)
        fill_item(vm, &groups, i - 1, match_get_item(vm, args[0], args[i]));
    return groups;
}

static NATIVE(match_groups)
{
    return idem_match_groups(vm, (const idem_match *)args[0], args[1] ? args[1] : NONE);
}

static NATIVE(match_group_dict)
{
    const idem_match *match = (const idem_match *)args[0];
    idem_value groups = idem_dict_new(vm, 0);
    size_t position = 0;
    for (const idem_dict_entry *name;
         groups && (name = idem_dict_next(vm, match->pattern->group_names, &position));)
        if (!spend(vm, 4) || !idem_dict_set_taken(vm, groups, name->key,
                                                  idem_match_group(vm, match, int_value(name->value),
                                                                   args[1] ? args[1] : NONE)))
            idem_replace(vm, &groups, NULL);
    if (!idem_unless_aborted(vm))
        idem_replace(vm, &groups, NULL);
    return groups;
}

static NOINLINE int32_t index_at(const idem_match *match, int32_t offset)
{
    return offset < 0 ? -1 : (int32_t)idem_text_index_at(match->text, (size_t)offset);
}

/* start, end and span. */
static NATIVE(match_span)
{
    const idem_match *match = (const idem_match *)args[0];
    int32_t group = find_group(vm, match, args[1]);
    if (group < 0)
        return NULL;
    const int32_t *span = group_spans(match) + 2 * group;
    idem_value first = idem_int_new(vm, index_at(match, span[variant == AT_END]));
    return variant == AT_BOTH_ENDS ? idem_tuple_pair(vm, first, idem_int_new(vm, index_at(match, span[1])))
                                   : first;
}

enum { GET_POSITION, GET_END_POSITION, GET_LAST_INDEX, GET_LAST_NAME };

static NATIVE(match_property)
{
    const idem_match *match = (const idem_match *)args[0];
    if (variant <= GET_END_POSITION)
        return idem_int_new(vm, index_at(match, variant == GET_POSITION ? match->start : match->end));
    int32_t last = match->registers[match->register_count - 1];
    if (variant == GET_LAST_INDEX && last >= 0)
        return idem_int_new(vm, last);
    size_t position = 0;
    for (const idem_dict_entry *name; (name = idem_dict_next(vm, match->pattern->group_names, &position));)
        if (int_value(name->value) == last)
            return idem_retain(name->key);
    return idem_unless_aborted(vm) ? NONE : NULL;
}

/* Reads the n or g<name> after a backslash in a replacement, and returns that group. */
static int32_t read_reference(idem_vm *vm, const idem_match *match, idem_value replacement, idem_text *text)
{
    const char *start = text->start, *end = start + 1 + is_decimal_digit((uint8_t)start[1]);
    text->start = end;
    if (*start == 'g') {
        end =
            start[1] == '<' ? idem_text_find_byte(vm, (idem_text){ start += 2, text->end }, '>') : text->end;
        if (!end)
            return -1;
        text->start = end + 1;
    }
    int32_t group = -1;
    const char *digits = start;
    if (text->start <= text->end && start != end && !is_decimal_digit((uint8_t)*start)) {
        idem_value name = idem_str_decode(vm, start, (size_t)(end - start));
        group = name ? find_group(vm, match, name) : -1;
        idem_release(vm, name);
    } else if (text->start > text->end || !idem_format_read_number(vm, &digits, end, &group) ||
               digits != end || (uint32_t)group >= (uint32_t)match->pattern->group_count) {
        if (!vm->exception || idem_error_catch(vm, &idem_value_error))
            idem_re_raise(vm, replacement, start, "invalid group reference");
        return -1;
    }
    return group;
}

void idem_match_write_expanded(idem_writer *out, const idem_match *match, idem_value replacement)
{
    if (kind_of(replacement) != kind_of(match->text)) {
        idem_writer_raise(out, &idem_type_error, "expected %T instance, %T found", match->pattern->source,
                          replacement);
        return;
    }
    for (idem_text text = str_text(replacement); text.start < text.end && idem_writer_proceeds(out);) {
        char byte = *text.start++, next = *text.start;
        int32_t code = byte == '\\' ? idem_re_simple_escape(&text) : -1;
        if (code >= 0 && is_str(replacement)) {
            idem_write_code_point(out, (uint32_t)code);
        } else if (code >= 0 || byte != '\\') {
            idem_write_byte(out, code >= 0 ? (char)code : byte);
        } else if (next == 'g' || is_decimal_digit((uint8_t)next)) {
            int32_t group = read_reference(out->vm, match, replacement, &text);
            idem_write_taken(out, group < 0 ? NULL : idem_match_group(out->vm, match, group, EMPTY_STR));
        } else if (text.start == text.end || (uint8_t)((next | 0x20) - 'a') < 26) {
            idem_re_raise(out->vm, replacement, text.start - 1, "bad escape");
            out->failed = true;
        } else {
            idem_write_byte(out, byte);
            text.start += next == '\\';
        }
    }
}

static NATIVE(match_expand)
{
    const idem_match *match = (const idem_match *)args[0];
    idem_writer out;
    idem_writer_init(&out, vm);
    idem_match_write_expanded(&out, match, args[1]);
    return idem_text_finish(&out, match->text);
}

static void match_repr(idem_writer *out, idem_value self)
{
    const idem_match *match = (const idem_match *)self;
    const int32_t *span = group_spans(match);
    idem_value text = out->failed ? NULL : idem_match_group(out->vm, match, 0, NONE);
    out->failed = !text;
    idem_write_format(out, "<re.Match object; span=(%d, %d), match=%R>", (int)index_at(match, span[0]),
                      (int)index_at(match, span[1]), text);
    idem_release(out->vm, text);
}

#define MATCH (&idem_match_type)
static const idem_member match_members[] = {
    VARIADIC_METHOD(MATCH, group, match_group, 0, 0),
    KEYWORD_METHOD(MATCH, groups, match_groups, "default", 0, 1),
    KEYWORD_METHOD(MATCH, groupdict, match_group_dict, "default", 0, 1),
    METHOD(MATCH, start, match_span, 0, 1, .variant = AT_START),
    METHOD(MATCH, end, match_span, 0, 1, .variant = AT_END),
    METHOD(MATCH, span, match_span, 0, 1, .variant = AT_BOTH_ENDS),
    METHOD(MATCH, expand, match_expand, 1, 1),
    FIELD(MATCH, re, idem_match, pattern),
    FIELD(MATCH, string, idem_match, subject),
    PROPERTY(MATCH, pos, match_property, GET_POSITION),
    PROPERTY(MATCH, endpos, match_property, GET_END_POSITION),
    PROPERTY(MATCH, lastindex, match_property, GET_LAST_INDEX),
    PROPERTY(MATCH, lastgroup, match_property, GET_LAST_NAME),
    CONSTANT(__module__, NAME(re)),
    END_OF_MEMBERS,
};

static const idem_slots match_slots = { .size = match_size, .repr = match_repr, .get_item = match_get_item };

const idem_type idem_match_type = {
    STATIC_TYPE(Match, KIND_OTHER, idem_match, 3),
    .flags = TYPE_GENERIC,
    .slots = &match_slots,
    .members = match_members,
};
#endif
