/* Template and Interpolation.
 *
 * Invariant: a template has one more string than interpolations; a string is empty where there is no text. */
#include "object/template.h"

#if IDEM_FULL

#include "object/exception.h"
#include "object/operations.h"
#include "object/sequence.h"
#include "object/str.h"
#include "object/writer.h"

typedef struct {
    idem_typed typed;
    idem_value value, expression, conversion, format_spec;
} interpolation;

typedef struct {
    idem_typed typed;
    idem_value strings, interpolations; /* tuples */
} template;

static bool is_conversion(idem_value value)
{
    return value == NONE ||
           (is_str(value) && (idem_str_equals_text(value, "s") || idem_str_equals_text(value, "r") ||
                              idem_str_equals_text(value, "a")));
}

static CONSTRUCTOR(interpolation_construct)
{
    static const idem_signature signature = { "value expression conversion format_spec", 1, 4 };
    idem_value bound[4];
    if (!idem_bind_arguments(vm, type->name, &signature, args, count, keywords, bound))
        return NULL;
    idem_value expression = bound[1] ? bound[1] : EMPTY_STR, format_spec = bound[3] ? bound[3] : EMPTY_STR;
    idem_value conversion = bound[2] ? bound[2] : NONE;
    if (!idem_expect_str(vm, expression, "Interpolation() argument 'expression'") ||
        !idem_expect_str(vm, format_spec, "Interpolation() argument 'format_spec'") ||
        (conversion != NONE && !idem_expect_str(vm, conversion, "Interpolation() argument 'conversion'")))
        return NULL;
    if (!is_conversion(conversion))
        return idem_raise_value_error(vm,
                                      "Interpolation() argument 'conversion' must be one of 's', 'a' or 'r'");
    interpolation *self = idem_object_new(vm, type, 0);
    if (self) {
        self->value = idem_retain(bound[0]);
        self->expression = idem_retain(expression);
        self->conversion = idem_retain(conversion);
        self->format_spec = idem_retain(format_spec);
    }
    return VALUE(self);
}

static void interpolation_repr(idem_writer *out, idem_value object)
{
    const interpolation *self = (const interpolation *)object;
    idem_write_format(out, "Interpolation(%R, %R, %R, %R)", self->value, self->expression, self->conversion,
                      self->format_spec);
}

static const struct {
    idem_object head;
    uint32_t count;
    idem_value items[4];
} interpolation_fields = { STATIC_HEAD(KIND_TUPLE),
                           4,
                           { NAME(value), NAME(expression), NAME(conversion), NAME(format_spec) } };

static const idem_member interpolation_members[] = {
    FIELD(&idem_interpolation_type, value, interpolation, value),
    FIELD(&idem_interpolation_type, expression, interpolation, expression),
    FIELD(&idem_interpolation_type, conversion, interpolation, conversion),
    FIELD(&idem_interpolation_type, format_spec, interpolation, format_spec),
    CONSTANT(__match_args__, &interpolation_fields),
    END_OF_MEMBERS,
};

static const idem_slots interpolation_slots = { .repr = interpolation_repr };

const idem_type idem_interpolation_type = {
    STATIC_TYPE(Interpolation, KIND_OTHER, interpolation, 4),
    .flags = TYPE_GENERIC,
    .slots = &interpolation_slots,
    .members = interpolation_members,
    .construct = interpolation_construct,
};

static bool count_interpolations(idem_vm *vm, const idem_value *parts, size_t count, size_t *result)
{
    *result = 0;
    for (size_t i = 0; i < count; i++) {
        if (has_layout(parts[i], &idem_interpolation_type))
            ++*result;
        else if (!is_str(parts[i]))
            return idem_raise_type_error(
                vm, "Template.__new__ *args need to be of type 'str' or 'Interpolation', got %T", parts[i]);
    }
    return spend(vm, (int32_t)count);
}

/* Each run of strs, which may be empty, becomes one string. */
static bool fill_template(idem_vm *vm, template *self, const idem_value *parts, size_t count)
{
    size_t run_start = 0, filled = 0;
    for (size_t i = 0; i <= count; i++) {
        if (i < count && is_str(parts[i]))
            continue;
        size_t run = i - run_start;
        idem_value text = run == 0   ? EMPTY_STR
                          : run == 1 ? idem_retain(parts[run_start])
                                     : idem_str_concat(vm, parts + run_start, run);
        if (!text)
            return false;
        tuple_items(self->strings)[filled] = text;
        if (i < count)
            tuple_items(self->interpolations)[filled++] = idem_retain(parts[i]);
        run_start = i + 1;
    }
    return true;
}

static CONSTRUCTOR(template_construct)
{
    if (keywords)
        return idem_raise_type_error(vm, "Template.__new__ only accepts *args arguments");
    size_t fields;
    template *self = count_interpolations(vm, args, count, &fields) ? idem_object_new(vm, type, 0) : NULL;
    if (self && (self->strings = idem_tuple_new(vm, NULL, fields + 1)) &&
        (self->interpolations = idem_tuple_new(vm, NULL, fields)) && fill_template(vm, self, args, count))
        return VALUE(self);
    idem_release(vm, self);
    return NULL;
}

/* Appends the template's interpolations and its strings that are not empty, in order. */
static bool append_parts(idem_vm *vm, idem_value parts, idem_value object)
{
    const template *self = (const template *)object;
    for (size_t i = 0; i < tuple_count(self->strings); i++) {
        idem_value text = tuple_items(self->strings)[i];
        if (!spend(vm, 2) || (str_size(text) && !idem_list_append(vm, parts, text)))
            return false;
        if (i < tuple_count(self->interpolations) &&
            !idem_list_append(vm, parts, tuple_items(self->interpolations)[i]))
            return false;
    }
    return true;
}

static idem_value template_iter(idem_vm *vm, idem_value self)
{
    idem_value parts = idem_list_new(vm, NULL, 0);
    idem_value iterator = parts && append_parts(vm, parts, self) ? idem_obj_iter(vm, parts) : NULL;
    idem_release(vm, parts);
    return iterator;
}

static idem_value template_binary(idem_vm *vm, idem_value left, idem_value right, idem_binary_op op)
{
    if (op != BINARY_ADD || !has_layout(left, &idem_template_type) || !has_layout(right, &idem_template_type))
        return NOT_IMPLEMENTED;
    idem_value parts = idem_list_new(vm, NULL, 0), result = NULL;
    if (parts && append_parts(vm, parts, left) && append_parts(vm, parts, right))
        result =
            template_construct(vm, &idem_template_type, as_list(parts)->items, as_list(parts)->count, NULL);
    idem_release(vm, parts);
    return result;
}

static NATIVE(template_values)
{
    idem_value fields = ((const template *)args[0])->interpolations;
    idem_value values = idem_tuple_new(vm, NULL, tuple_count(fields));
    for (size_t i = 0; values && i < tuple_count(fields); i++)
        tuple_items(values)[i] = idem_retain(((const interpolation *)tuple_items(fields)[i])->value);
    return values;
}

static void template_repr(idem_writer *out, idem_value object)
{
    const template *self = (const template *)object;
    idem_write_format(out, "Template(strings=%R, interpolations=%R)", self->strings, self->interpolations);
}

static const idem_member template_members[] = {
    FIELD(&idem_template_type, strings, template, strings),
    FIELD(&idem_template_type, interpolations, template, interpolations),
    PROPERTY(&idem_template_type, values, template_values, 0),
    END_OF_MEMBERS,
};

static const idem_slots template_slots = { .repr = template_repr,
                                           .binary = template_binary,
                                           .iter = template_iter };

const idem_type idem_template_type = {
    STATIC_TYPE(Template, KIND_OTHER, template, 2),
    .flags = TYPE_GENERIC,
    .slots = &template_slots,
    .members = template_members,
    .construct = template_construct,
};

#endif
