/* The attributes and methods that every type has. A setter may be reached without type.__setattr__, so each
 * checks that the type is a class. */
#include "object/classes/cache.h"
#include "object/classes/slot.h"
#include "object/containers/dict.h"
#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/functions/function.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/str.h"
#include "object/text/writer.h"

/* What the type's own namespace has, borrowed, or NULL. Of a built-in type, only a str counts. */
static idem_value own_entry(idem_vm *vm, const idem_type *type, idem_value name)
{
    if (is_class(type))
        return idem_dict_get_name(vm, as_class(type)->dict, name);
    idem_value found = idem_members_find(type->members, name);
    return found && is_str(found) ? found : NULL;
}

#if !IDEM_TINY
static idem_value store_entry(idem_vm *vm, idem_value type, idem_value name, idem_value value)
{
    bool stored = idem_expect_mutable_type(vm, type, name) &&
                  idem_class_store(vm, as_class(type), name, value == UNBOUND ? NULL : value);
    return stored ? NONE : NULL;
}
#endif

static idem_value qualified_name(const idem_type *type)
{
    return is_class(type) ? as_class(type)->qualified_name : type->name;
}

void idem_write_type_name(idem_writer *out, const idem_type *type)
{
    idem_value module = own_entry(out->vm, type, NAME(__module__));
    if (module && exact_kind(module) == KIND_STR && !idem_str_equal(module, NAME(builtins)))
        idem_write_format(out, "%S.", module);
    idem_write_str(out, qualified_name(type));
}

/* The variant says whether it is the qualified name. */
static NATIVE(type_name)
{
    const idem_type *type = as_type(args[0]);
    idem_value which = variant ? NAME(__qualname__) : NAME(__name__), value = args[1];
    if (!value)
        return idem_retain(variant ? qualified_name(type) : type->name);
    if (!IDEM_FULL)
        return idem_raise_unsupported(vm, "renaming a class");
    if (!idem_expect_mutable_type(vm, args[0], which))
        return NULL;
    if (value == UNBOUND)
        return idem_raise_type_error(vm, "cannot delete '%S' attribute of immutable type '%N'", which, type);
    if (!is_str(value))
        return idem_raise_type_error(vm, MISUSE("can only assign string to %N.%S, not '%T'"), type, which,
                                     value);
    value = idem_str_new(vm, str_data(value), str_size(value));
    if (!value)
        return NULL;
    idem_replace(vm, variant ? &as_class(type)->qualified_name : &as_class(type)->type.name, value);
    return NONE;
}

#if !IDEM_TINY
/* Entries that are not inherited. The variant indexes the table. */
enum { ENTRY_MODULE, ENTRY_DOC, ENTRY_TYPE_PARAMS, ENTRY_ANNOTATE };

static NATIVE(type_entry)
{
    static const struct {
        idem_value name, fallback;
    } entries[] = {
        [ENTRY_MODULE] = { NAME(__module__), NAME(builtins) },
        [ENTRY_DOC] = { NAME(__doc__), NONE },
#if IDEM_FULL
        [ENTRY_TYPE_PARAMS] = { NAME(__type_params__), EMPTY_TUPLE },
        [ENTRY_ANNOTATE] = { NAME(__annotate_func__), NONE },
#endif
    };
    if (args[1])
        return store_entry(vm, args[0], entries[variant].name, args[1]);
    idem_value value = own_entry(vm, as_type(args[0]), entries[variant].name);
    return value ? idem_retain(value) : entries[variant].fallback;
}

static NATIVE(type_bases)
{
    const idem_type *type = as_type(args[0]);
    if (args[1])
        return idem_raise_unsupported(vm, "__bases__ assignment");
    if (is_class(type))
        return idem_retain(as_class(type)->bases);
    idem_value bases[] = { VALUE(idem_mro_at(type, 1)), VALUE(&idem_exception_type) };
#if IDEM_FULL
    if (type == &idem_exception_group)
        return idem_tuple_new(vm, bases, 2);
#endif
    return idem_tuple_new(vm, bases, bases[0] != NULL);
}

/* The variant says whether to give a list. */
static NATIVE(type_mro)
{
    idem_value order = idem_mro_tuple(vm, as_type(args[0]));
    if (order && variant)
        idem_replace(vm, &order, idem_list_from_iterable(vm, order));
    return order;
}

static bool add_slot_wrappers(idem_vm *vm, const idem_type *type, idem_value namespace)
{
    for (const idem_member *row = idem_slot_rows; row->name; row++) {
        idem_value found = idem_slot_of_type(type, row);
        if (found &&
            !idem_dict_set_taken(vm, namespace, row->name, idem_bind_attribute(vm, found, NULL, type)))
            return false;
    }
    return true;
}

idem_value idem_type_namespace(idem_vm *vm, const idem_type *type)
{
    if (is_class(type))
        return idem_retain(as_class(type)->dict);
    idem_value namespace = idem_dict_new(vm, 0);
    bool going = namespace && add_slot_wrappers(vm, type, namespace);
    for (const idem_member *row = type->members; going && row && row->name; row++) {
        /* object itself has no __dict__; that row serves the types whose instances do. */
        if (type != &idem_object_type || row->name != NAME(__dict__))
            going = idem_dict_set(vm, namespace, row->name, idem_members_find(row, row->name));
    }
    if (!going)
        idem_replace(vm, &namespace, NULL);
    return namespace;
}

static NATIVE(type_dict)
{
    idem_value namespace = idem_type_namespace(vm, as_type(args[0]));
    if (namespace)
        idem_replace(vm, &namespace, idem_mapping_proxy_new(vm, namespace));
    return namespace;
}
#endif

#if IDEM_FULL
static NATIVE(type_base)
{
    const idem_type *type = as_type(args[0]);
    return type == &idem_object_type ? NONE : idem_retain(type->base ? type->base : &idem_object_type);
}

static NATIVE(type_abstract_methods)
{
    idem_value name = NAME(__abstractmethods__), value = args[1];
    if (!value) {
        value = own_entry(vm, as_type(args[0]), name);
        return value ? idem_retain(value) : idem_raise_with(vm, &idem_attribute_error, name);
    }
    int abstract = value == UNBOUND ? 0 : idem_obj_truth(vm, value);
    if (abstract < 0 || !store_entry(vm, args[0], name, value))
        return NULL;
    uint16_t *flags = &as_class(args[0])->type.flags;
    *flags = (uint16_t)(abstract ? *flags | TYPE_ABSTRACT : *flags & ~TYPE_ABSTRACT);
    idem_cache_forget_types(vm);
    return NONE;
}

static bool derives_directly(const idem_class *derived, idem_value base)
{
    for (size_t i = 0; derived->bases && i < tuple_count(derived->bases); i++) {
        if (tuple_items(derived->bases)[i] == base)
            return true;
    }
    return false;
}

/* Takes a class, and puts it in the list in order of creation. */
static bool insert_by_age(idem_vm *vm, idem_value list, idem_value derived)
{
    size_t at = as_list(list)->count;
    if (!idem_list_append_taken(vm, list, derived))
        return false;
    idem_value *items = as_list(list)->items;
    for (; at > 0 && is_class(as_type(items[at - 1])) &&
           as_class(items[at - 1])->serial > as_class(derived)->serial && carry_on_at(vm, at);
         at--)
        items[at] = items[at - 1];
    items[at] = derived;
    return true;
}

/* A class keeps no list of its subclasses, so they are looked for in the heap. */
static NATIVE(type_subclasses)
{
    const idem_type *base = as_type(args[0]);
    idem_value list = idem_list_new(vm, NULL, 0);
    bool going = list && (base != &idem_int_type || idem_list_append(vm, list, VALUE(&idem_bool_type)));
    for (const idem_type *const *builtin = idem_exception_types; going && *builtin; builtin++)
        going = idem_mro_at(*builtin, 1) != base || idem_list_append(vm, list, VALUE(*builtin));
    for (idem_class *derived = NULL; going && (derived = idem_next_derived_class(vm, base, derived));)
        going = (!derives_directly(derived, args[0]) || insert_by_age(vm, list, idem_retain(derived))) &&
                spend(vm, 4);
    if (vm->exception)
        idem_replace(vm, &list, NULL);
    return list;
}

static VARIADIC(type_prepare)
{
    return idem_dict_new(vm, 0);
}

static NATIVE(type_instance_check)
{
    return idem_bool_result(idem_default_is_instance(vm, args[1], as_type(args[0])));
}

static NATIVE(type_subclass_check)
{
    if (!is_type(args[1]))
        return idem_raise_type_error(vm, "issubclass() arg 1 must be a class");
    return bool_value(idem_is_subtype(as_type(args[1]), as_type(args[0])));
}

static idem_value compute_annotations(idem_vm *vm, const idem_type *type)
{
    idem_value annotate = own_entry(vm, type, NAME(__annotate__));
    return idem_call_annotate(vm, annotate ? annotate : own_entry(vm, type, NAME(__annotate_func__)));
}

static NATIVE(type_annotations)
{
    const idem_type *type = as_type(args[0]);
    idem_value name =
        own_entry(vm, type, NAME(__annotations__)) ? NAME(__annotations__) : NAME(__annotations_cache__);
    if (args[1]) {
        bool stored = store_entry(vm, args[0], name, args[1]);
        return stored ? store_entry(vm, args[0], NAME(__annotate_func__), NONE) : NULL;
    }
    if (!is_class(type))
        return idem_raise_no_attribute(vm, args[0], NAME(__annotations__));
    idem_value annotations = idem_retain(own_entry(vm, type, name));
    if (!annotations && (annotations = compute_annotations(vm, type)) &&
        !store_entry(vm, args[0], name, annotations))
        idem_replace(vm, &annotations, NULL);
    return annotations;
}
#endif

#define TYPE (&idem_type_type)

const idem_member idem_type_members[] = {
    WRITABLE_PROPERTY(TYPE, __name__, type_name, false),
    WRITABLE_PROPERTY(TYPE, __qualname__, type_name, true),
#if !IDEM_TINY
    WRITABLE_PROPERTY(TYPE, __module__, type_entry, ENTRY_MODULE),
    WRITABLE_PROPERTY(TYPE, __doc__, type_entry, ENTRY_DOC),
    WRITABLE_PROPERTY(TYPE, __bases__, type_bases, 0),
    PROPERTY(TYPE, __mro__, type_mro, false),
    METHOD(TYPE, mro, type_mro, 0, 0, .variant = true),
    PROPERTY(TYPE, __dict__, type_dict, 0),
#endif
#if IDEM_FULL
    PROPERTY(TYPE, __base__, type_base, 0),
    WRITABLE_PROPERTY(TYPE, __abstractmethods__, type_abstract_methods, 0),
    METHOD(TYPE, __subclasses__, type_subclasses, 0, 0),
    VARIADIC_CLASS_METHOD(TYPE, __prepare__, type_prepare, 0, VARIADIC_TAKES_KEYWORDS),
    METHOD(TYPE, __instancecheck__, type_instance_check, 1, 1),
    METHOD(TYPE, __subclasscheck__, type_subclass_check, 1, 1),
    WRITABLE_PROPERTY(TYPE, __annotations__, type_annotations, 0),
    WRITABLE_PROPERTY(TYPE, __annotate__, type_entry, ENTRY_ANNOTATE),
    WRITABLE_PROPERTY(TYPE, __type_params__, type_entry, ENTRY_TYPE_PARAMS),
#endif
    END_OF_MEMBERS,
};
