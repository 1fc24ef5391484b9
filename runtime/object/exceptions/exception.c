/* Exception objects: making them, and the attributes and methods of BaseException. */
#include "memory/move.h"
#include "object/containers/dict.h"
#include "object/containers/sequence.h"
#include "object/exceptions/exception_internal.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/str.h"
#include "object/text/writer.h"

idem_value idem_exception_new(idem_vm *vm, const idem_type *type, const idem_value *args, size_t count)
{
    idem_value arguments = count ? idem_tuple_new(vm, args, count) : EMPTY_TUPLE;
    idem_exception *self = arguments ? idem_object_new(vm, type, 0) : NULL;
    if (self)
        self->args = arguments;
    else
        idem_release(vm, arguments);
    return VALUE(self);
}

CONSTRUCTOR(idem_exception_construct)
{
#if IDEM_FULL
    if (idem_is_subtype(type, &idem_base_exception_group))
        return idem_exception_group_construct(vm, type, args, count, keywords);
#endif
    if (!IDEM_TINY && type == &idem_os_error && count >= 2 && count <= 5)
        type = idem_os_error_type(args[0]);
    return idem_exception_new(vm, type, args, count);
}

idem_value idem_exception_get(idem_value exception, idem_exception_field field)
{
    const idem_exception *self = as_exception(exception);
    size_t position = field % FIELD_POSITIONS, count = 0;
    if (self->fields && tuple_items(self->fields)[position])
        return tuple_items(self->fields)[position];

    const idem_value *items = idem_sequence_items(self->args, &count);
    switch (field - position) {
    case RULE_ARGUMENT:
        break;
    case RULE_ALL_ARGUMENTS:
        if (count > 1)
            return self->args;
        break;
    case RULE_SOLE_ARGUMENT:
        return count == 1 ? items[0] : NONE;
    case RULE_OS_ARGUMENT:
        return count >= 2 && count <= 5 ? items[position] : NONE;
    case RULE_LOCATION:
        items = count == 2 ? idem_sequence_items(items[1], &count) : NULL;
        position--;
        break;
    default:
        return NONE;
    }
    return items && position < count ? items[position] : NONE;
}

bool idem_exception_set(idem_vm *vm, idem_value exception, idem_exception_field field, idem_value value)
{
    idem_exception *self = as_exception(exception);
    if (!self->fields && !(self->fields = idem_tuple_new(vm, NULL, FIELD_POSITIONS)))
        return false;
    idem_replace(vm, &tuple_items(self->fields)[field % FIELD_POSITIONS], idem_retain(value));
    return true;
}

NATIVE(idem_exception_field_property)
{
    if (!args[1])
        return idem_retain(idem_exception_get(args[0], variant));
    return idem_exception_set(vm, args[0], variant, args[1] == UNBOUND ? NONE : args[1]) ? NONE : NULL;
}

idem_value idem_stop_iteration_value(idem_value exception)
{
    return idem_exception_get(exception, FIELD_STOP_VALUE);
}

#if IDEM_FULL
static bool set_keyword_fields(idem_vm *vm, idem_value self, const idem_value *values, idem_value keywords)
{
    idem_value place = idem_has_type(self, &idem_import_error)      ? NAME(path)
                       : idem_has_type(self, &idem_attribute_error) ? NAME(obj)
                                                                    : NULL;
    if (!place && !idem_has_type(self, &idem_undefined_name_error))
        return idem_raise_type_error(vm, "%T() takes no keyword arguments", self);
    for (size_t i = 0; i < tuple_count(keywords); i++) {
        idem_value keyword = tuple_items(keywords)[i];
        bool is_name = idem_str_equal(keyword, NAME(name));
        if (!is_name && !(place && idem_str_equal(keyword, place)))
            return idem_raise_type_error(vm, "%T() got an unexpected keyword argument %R", self, keyword);
        if (!idem_exception_set(vm, self, is_name ? FIELD_NAME : FIELD_PLACE, values[i]))
            return false;
    }
    return true;
}

static bool init_unicode_error(idem_vm *vm, idem_value self, const idem_value *args, size_t count)
{
    bool translating = idem_has_type(self, &idem_unicode_translate_error);
    if (!translating && !idem_has_type(self, &idem_unicode_decode_error) &&
        !idem_has_type(self, &idem_unicode_encode_error))
        return true;
    size_t wanted = translating ? 4 : 5;
    if (count != wanted)
        return idem_raise_type_error(vm, "function takes exactly %z arguments (%z given)", wanted, count);
    if (!translating)
        return true;
    /* It has no encoding, so its arguments are not where the rules look for them. */
    for (size_t i = 0; i <= count; i++) {
        if (!idem_exception_set(vm, self, FIELD_UNICODE_ENCODING + i, i ? args[i - 1] : NONE))
            return false;
    }
    return true;
}
#endif

static bool exception_init(idem_vm *vm, idem_value self, const idem_value *args, size_t count,
                           idem_value keywords)
{
#if IDEM_FULL
    if (keywords && !set_keyword_fields(vm, self, args + count, keywords))
        return false;
    if (idem_has_type(self, &idem_unicode_error) && !init_unicode_error(vm, self, args, count))
        return false;
#else
    if (keywords)
        return idem_raise_type_error(vm, "%T() takes no keyword arguments", self);
#endif
    if (!IDEM_TINY && count >= 3 && count <= 5 && args[2] != NONE && idem_has_type(self, &idem_os_error)) {
        if (!idem_exception_set(vm, self, FIELD_OS_FILENAME, args[2]) ||
            (IDEM_FULL && count == 5 && !idem_exception_set(vm, self, FIELD_OS_SECOND_FILENAME, args[4])))
            return false;
        count = 2;
    }

    /* Usually __new__ has just stored these very arguments. */
    idem_value arguments = as_exception(self)->args;
    if (tuple_count(arguments) == count &&
        (!count || idem_same_bytes(vm, tuple_items(arguments), args, count * sizeof *args)))
        return true;
    arguments = idem_tuple_new(vm, args, count);
    if (arguments)
        idem_replace(vm, &as_exception(self)->args, arguments);
    return arguments;
}

static void exception_repr(idem_writer *out, idem_value self)
{
    idem_value arguments = idem_retain(as_exception(self)->args);
    if (tuple_count(arguments) == 1)
        idem_write_format(out, "%T(%R)", self, tuple_items(arguments)[0]);
    else
        idem_write_format(out, "%T%R", self, arguments);
    idem_release(out->vm, arguments);
}

const idem_slots idem_exception_slots = {
    .init = exception_init,
    .repr = exception_repr,
    .str = idem_exception_write,
};

#if !IDEM_TINY
static NATIVE(args_property)
{
    idem_exception *self = as_exception(args[0]);
    if (!args[1])
        return idem_retain(self->args);
    if (args[1] == UNBOUND)
        return idem_raise_type_error(vm, "%S may not be deleted", NAME(args));
    idem_value arguments = idem_tuple_from_iterable(vm, args[1]);
    if (!arguments)
        return NULL;
    idem_replace(vm, &self->args, arguments);
    return NONE;
}

enum { LINK_TRACEBACK, LINK_CONTEXT, LINK_CAUSE };

static NATIVE(link_property)
{
    static const idem_value names[] = { NAME(__traceback__), NAME(__context__), NAME(__cause__) };
    idem_exception *self = as_exception(args[0]);
    idem_value value = args[1];
    idem_value *link = variant == LINK_TRACEBACK ? &self->traceback
                       : variant == LINK_CONTEXT ? &self->context
                                                 : &self->cause;
    if (!value)
        return *link ? idem_retain(*link) : NONE;
    if (value == UNBOUND)
        return idem_raise_type_error(vm, "%S may not be deleted", names[variant]);
    if (value == NONE)
        value = NULL;
    else if (variant == LINK_TRACEBACK && !has_layout(value, &idem_traceback_type))
        return idem_raise_type_error(vm, "%S must be a traceback or None", names[variant]);
    else if (variant != LINK_TRACEBACK && kind_of(value) != KIND_EXCEPTION)
        return idem_raise_type_error(vm, "exception %s must be None or derive from BaseException",
                                     variant == LINK_CAUSE ? "cause" : "context");
    self->suppress_context |= variant == LINK_CAUSE;
    idem_replace(vm, link, idem_retain(value));
    return NONE;
}
#endif

#if IDEM_FULL
static NATIVE(suppress_context_property)
{
    idem_exception *self = as_exception(args[0]);
    if (!args[1])
        return bool_value(self->suppress_context);
    if (kind_of(args[1]) != KIND_BOOL)
        return idem_raise_type_error(vm, "attribute value type must be bool");
    self->suppress_context = args[1] == TRUE_VALUE;
    return NONE;
}

static NATIVE(with_traceback)
{
    return link_property(vm, args, LINK_TRACEBACK) ? idem_retain(args[0]) : NULL;
}

static NATIVE(add_note)
{
    idem_value notes = NULL;
    if (!idem_expect_str(vm, args[1], "add_note() argument"))
        return NULL;
    int found = idem_obj_find_attr(vm, args[0], NAME(__notes__), &notes);
    if (found < 0)
        return NULL;
    bool added;
    if (!found) {
        notes = idem_list_new(vm, &args[1], 1);
        added = notes && idem_obj_set_attr(vm, args[0], NAME(__notes__), notes);
    } else if (kind_of(notes) == KIND_LIST) {
        added = idem_list_append(vm, notes, args[1]);
    } else {
        added = idem_raise_type_error(vm, "Cannot add note: __notes__ is not a list");
    }
    idem_release(vm, notes);
    return added ? NONE : NULL;
}
#endif

const idem_member idem_base_exception_members[] = {
#if IDEM_TINY
    FIELD(&idem_base_exception, args, idem_exception, args),
#else
    WRITABLE_PROPERTY(&idem_base_exception, args, args_property, 0),
    WRITABLE_PROPERTY(&idem_base_exception, __traceback__, link_property, LINK_TRACEBACK),
    WRITABLE_PROPERTY(&idem_base_exception, __context__, link_property, LINK_CONTEXT),
    WRITABLE_PROPERTY(&idem_base_exception, __cause__, link_property, LINK_CAUSE),
#endif
#if IDEM_FULL
    WRITABLE_PROPERTY(&idem_base_exception, __suppress_context__, suppress_context_property, 0),
    METHOD(&idem_base_exception, with_traceback, with_traceback, 1, 1),
    METHOD(&idem_base_exception, add_note, add_note, 1, 1),
#endif
    END_OF_MEMBERS,
};
