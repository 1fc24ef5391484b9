/* type(name, bases, namespace): makes a class.
 *
 * __subclasses__() can find a class as soon as it is allocated, so no Python code runs from then until it is
 * complete. */
#include "object/classes/cache.h"
#include "object/classes/slot.h"
#include "object/containers/dict.h"
#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/operations.h"
#include "object/text/str.h"
#include "vm/vm.h"

enum {
    INHERITED_FLAGS = TYPE_HAS_DICT | TYPE_WEAKLY_REFERABLE | TYPE_IN_PLACE | TYPE_SEQUENCE | TYPE_MAPPING |
                      TYPE_GENERIC | TYPE_HAS_FINALISER | TYPE_CUSTOM_ATTRIBUTES | TYPE_CUSTOM_SETATTR,
};

/* The tuple (object,), which most classes share as their bases and ancestors. */
static const struct {
    idem_object head;
    uint32_t count;
    idem_value item;
} only_object = { STATIC_HEAD(KIND_TUPLE), 1, VALUE(&idem_object_type) };

const idem_type *idem_choose_metatype(idem_vm *vm, const idem_type *metatype, idem_value bases)
{
    for (size_t i = 0; i < tuple_count(bases); i++) {
        const idem_type *candidate = idem_type_of(tuple_items(bases)[i]);
        if (!spend(vm, 1))
            return NULL;
        if (idem_is_subtype(candidate, metatype))
            metatype = candidate;
        else if (!idem_is_subtype(metatype, candidate))
            return as_type(
                idem_raise_type_error(vm, "metaclass conflict: the metaclass of a derived class must be a "
                                          "(non-strict) subclass of the metaclasses of all its bases"));
    }
    return metatype;
}

static size_t slot_count(const idem_type *type)
{
    return is_class(type) ? as_class(type)->slot_count : 0;
}

/* The furthest ancestor whose instances are laid out as the type's own are. Exceptions share one layout. */
static const idem_type *layout_origin(idem_vm *vm, const idem_type *type)
{
    while (type->base && slot_count(type) == slot_count(type->base) &&
           (is_class(type) || type->kind == KIND_EXCEPTION) && idem_carry_on(vm, 1))
        type = type->base;
    return type;
}

static bool can_serve_as(idem_vm *vm, const idem_type *type, const idem_type *other)
{
    return idem_is_subtype(layout_origin(vm, type), layout_origin(vm, other));
}

/* The base whose layout can serve for all the others, borrowed. */
static const idem_type *choose_base(idem_vm *vm, idem_value bases)
{
    const idem_type *best = NULL;
    if (IDEM_TINY && tuple_count(bases) > 1)
        return as_type(idem_raise_unsupported(vm, "multiple inheritance"));
    for (size_t i = 0; i < (IDEM_TINY ? 1 : tuple_count(bases)); i++) {
        const idem_type *base = as_type(tuple_items(bases)[i]);
        const char *error = NULL;
        if (!IDEM_FULL && !IDEM_TINY && base == &idem_type_type)
            return as_type(idem_raise_unsupported(vm, "a metaclass"));
        if (IDEM_TINY && is_type(VALUE(base)) && base->kind != KIND_INSTANCE && base->kind != KIND_EXCEPTION)
            return as_type(idem_raise_unsupported(vm, "subclassing this type"));
        if (!is_type(VALUE(base)))
            error = MISUSE("bases must be types");
        else if (!(base->flags & TYPE_SUBCLASSABLE))
            error = UNUSUAL("type '%N' is not an acceptable base type");
        else if (best && !can_serve_as(vm, best, base) && !can_serve_as(vm, base, best))
            error = FORMAT("multiple bases have instance lay-out conflict");
        else if (!best || !can_serve_as(vm, best, base))
            best = base;
        for (size_t earlier = 0; earlier < i && carry_on_at(vm, earlier); earlier++)
            error = tuple_items(bases)[earlier] == VALUE(base) ? MISUSE("duplicate base class %N") : error;
        if (error)
            return as_type(idem_raise_type_error(vm, error, base));
        if (i > 0 && !spend(vm, (int32_t)i))
            return NULL;
    }
    return best;
}

/* The value that a class keeps for an entry of its body. */
static idem_value class_entry(idem_vm *vm, idem_value name, idem_value value)
{
    if (kind_of(value) == KIND_FUNCTION && name == NAME(__new__))
        return idem_method_decorator_new(vm, &idem_staticmethod_type, value);
    bool is_class_hook = name == NAME(__init_subclass__) || name == NAME(__class_getitem__);
    if ((!IDEM_FULL && is_class_hook) ||
        (IDEM_TINY && (name == NAME(__set_name__) || name == NAME(__slots__))))
        return idem_raise_unsupported(vm, str_data(name));
    if (kind_of(value) == KIND_FUNCTION && is_class_hook)
        return idem_method_decorator_new(vm, &idem_classmethod_type, value);
    return idem_retain(value);
}

/* These speak to type() and are not attributes. */
static bool is_instruction(idem_value name)
{
    return name == NAME(__qualname__) || name == NAME(__classcell__) ||
           (IDEM_FULL && name == NAME(__classdictcell__));
}

static bool copy_entry(idem_vm *vm, idem_class *made, const idem_dict_entry *entry)
{
    if (!is_str(entry->key))
        return idem_raise_unsupported(vm, "a non-str class key");
    idem_value name = idem_stored_name(vm, entry->key);
    bool copied = name && (is_instruction(name) ||
                           idem_dict_set_taken(vm, made->dict, name, class_entry(vm, name, entry->value)));
    made->type.flags |= (uint16_t)idem_flags_for_name(name);
    idem_release(vm, name);
    return copied;
}

static bool set_default(idem_vm *vm, idem_value dict, idem_value name, idem_value value)
{
    return !value || idem_dict_get_name(vm, dict, name) || idem_dict_set(vm, dict, name, value);
}

static bool fill_dict(idem_vm *vm, idem_class *made, idem_value namespace)
{
    idem_value dict = made->dict = idem_dict_new(vm, dict_count(namespace));
    if (!dict)
        return false;
    const idem_dict_entry *entry;
    for (size_t position = 0; (entry = idem_dict_next(vm, namespace, &position));) {
        if (!spend(vm, 8) || !copy_entry(vm, made, entry))
            return false;
    }
    idem_value module =
        vm->frame ? idem_dict_get_name(vm, vm->frame->function->globals, NAME(__name__)) : NULL;
    bool hides_doc =
        IDEM_FULL || (!IDEM_TINY && idem_type_lookup(vm, made->type.base, NAME(__doc__)) != NONE);
    return set_default(vm, dict, NAME(__module__), module) &&
           set_default(vm, dict, NAME(__doc__), hides_doc ? NONE : NULL) &&
           set_default(vm, dict, NAME(__hash__), idem_dict_get_name(vm, dict, NAME(__eq__)) ? NONE : NULL);
}

static void inherit(idem_class *made, const idem_type *base, bool has_slots)
{
    const idem_type *native = native_type(base);
    made->native = native;
    made->type.base = base;
    made->type.kind = native->kind;
    made->type.references = native->references;
    made->type.size = native->size;
    made->type.slots = native->slots;
    made->type.construct = native->construct;
    made->type.next = native->next;
    unsigned flags =
        TYPE_CLASS | TYPE_SUBCLASSABLE | (has_slots ? TYPE_NO_INSTANCE_DICT : TYPE_WEAKLY_REFERABLE);
    for (size_t i = 0; i < tuple_count(made->bases); i++) {
        const idem_type *parent = as_type(tuple_items(made->bases)[i]);
        flags |= parent->flags & INHERITED_FLAGS;
        if (is_class(parent))
            as_class(parent)->type.flags |= TYPE_HAS_SUBCLASSES;
        if (parent->flags & TYPE_HAS_DICT || (is_class(parent) && !(parent->flags & TYPE_NO_INSTANCE_DICT)))
            flags &= ~(unsigned)TYPE_NO_INSTANCE_DICT;
    }
    made->type.flags = (uint16_t)flags;
}

/* A name that can be written without running Python code. */
static idem_value exact_name(idem_vm *vm, idem_value name)
{
    if (!is_str(name))
        return idem_raise_type_error(vm, MISUSE("type __qualname__ must be a str, not %T"), name);
    return has_flag(name, FLAG_SUBCLASSED) ? idem_stored_name(vm, name) : idem_retain(name);
}

/* slots is a tuple or NULL. */
static idem_class *assemble(idem_vm *vm, const idem_type *metatype, const idem_value *args, idem_value slots)
{
    idem_value bases = tuple_count(args[1]) ? args[1] : VALUE(&only_object), namespace = args[2];
    idem_value qualified_name = idem_dict_get_name(vm, namespace, NAME(__qualname__));
    const idem_type *base = choose_base(vm, bases);
    idem_class *made = base ? idem_object_new(vm, metatype, 0) : NULL;
    if (!made)
        return NULL;
    made->bases = idem_retain(bases);
    made->serial = vm->classes_made++;
    inherit(made, base, slots != NULL);
    if ((made->type.name = exact_name(vm, args[0])) &&
        (made->qualified_name = exact_name(vm, qualified_name ? qualified_name : args[0])) &&
        (made->ancestors = idem_merge_ancestors(vm, bases)) && fill_dict(vm, made, namespace) &&
        (IDEM_TINY || idem_class_add_slots(vm, made, base, slots)))
        return made;
    VALUE(made)->header |= FLAG_FINALISED; /* a metaclass's __del__ must not see it half built */
    idem_release(vm, made);
    return NULL;
}

/* Takes value, which is NULL on failure. */
static bool fill_cell(idem_vm *vm, idem_value cell, idem_value value)
{
    if (value && kind_of(cell) == KIND_CELL) {
        idem_replace(vm, &((idem_cell *)cell)->value, value);
        return true;
    }
    if (value)
        idem_raise_type_error(vm, MISUSE("__classcell__ must be a nonlocal cell, not %R"),
                              idem_type_of(cell));
    idem_release(vm, value);
    return false;
}

static bool fill_cells(idem_vm *vm, idem_class *made, idem_value namespace)
{
    idem_value cell = idem_dict_get_name(vm, namespace, NAME(__classcell__));
    if (cell && !fill_cell(vm, cell, idem_retain(made)))
        return false;
#if IDEM_FULL
    if (idem_dict_get_name(vm, namespace, NAME(__classdictcell__))) {
        idem_value view = idem_mapping_proxy_new(vm, made->dict);
        return fill_cell(vm, idem_dict_get_name(vm, namespace, NAME(__classdictcell__)), view);
    }
#endif
    return true;
}

/* The hooks may change the class, so they are found first: a list of names and values in turn. */
static bool announce_names(idem_vm *vm, idem_class *made)
{
    idem_value wanting = idem_list_new(vm, NULL, 0);
    bool going = wanting;
    const idem_dict_entry *entry;
    for (size_t position = 0; going && (entry = idem_dict_next(vm, made->dict, &position));) {
        going = spend(vm, 2);
        if (going && kind_of(entry->value) != KIND_FUNCTION &&
            idem_find_special(vm, entry->value, NAME(__set_name__)))
            going = idem_list_append(vm, wanting, entry->key) && idem_list_append(vm, wanting, entry->value);
    }
    for (size_t i = 0; going && i < as_list(wanting)->count; i += 2) {
        const idem_value *pair = as_list(wanting)->items + i;
        idem_value hook = idem_find_special(vm, pair[1], NAME(__set_name__));
        going = (!hook || idem_call_setter(vm, hook, pair[1], VALUE(made), pair[0])) && spend(vm, 4);
    }
    idem_release(vm, wanting);
    return going && idem_unless_aborted(vm);
}

static bool announce_subclass(idem_vm *vm, const idem_type *made, const idem_value *values,
                              idem_value keywords)
{
    idem_value hook =
        idem_bind_attribute(vm, idem_type_find_after(vm, made, made, NAME(__init_subclass__)), NULL, made);
    idem_value result = hook ? idem_obj_call(vm, hook, values, 0, keywords) : NULL;
    idem_release(vm, hook);
    idem_release(vm, result);
    return result != NULL;
}

static idem_value make_class(idem_vm *vm, const idem_type *metatype, const idem_value *args,
                             idem_value keywords)
{
    idem_value slots = IDEM_TINY ? NULL : idem_retain(idem_dict_get_name(vm, args[2], NAME(__slots__)));
    if (slots) {
        idem_replace(vm, &slots,
                     is_str(slots) ? idem_tuple_new(vm, &slots, 1) : idem_tuple_from_iterable(vm, slots));
        if (!slots)
            return NULL;
    }
    idem_class *made = assemble(vm, metatype, args, slots);
    idem_release(vm, slots);
    if (made && fill_cells(vm, made, args[2]) && (IDEM_TINY || announce_names(vm, made)) &&
        (!IDEM_FULL || announce_subclass(vm, &made->type, args + 3, keywords)))
        return VALUE(made);
    idem_release(vm, made);
    return NULL;
}

CONSTRUCTOR(idem_class_new)
{
    static const idem_type *const expected[] = { &idem_str_type, &idem_tuple_type, &idem_dict_type };
    if (count != COUNT_OF(expected))
        return idem_raise_type_error(vm, MISUSE("type.__new__() takes exactly 3 arguments (%z given)"),
                                     count);
    for (size_t i = 0; i < count; i++) {
        if (layout_type_of(args[i]) != expected[i])
            return idem_raise_type_error(vm, MISUSE("type.__new__() argument %z must be %N, not %T"), i + 1,
                                         expected[i], args[i]);
    }
    if (!IDEM_FULL)
        return keywords ? idem_raise_unsupported(vm, "a class keyword") : make_class(vm, type, args, NULL);
    const idem_type *metatype = idem_choose_metatype(vm, type, args[1]);
    if (!metatype)
        return NULL;
    if (kind_of(idem_type_lookup(vm, metatype, NAME(mro))) != KIND_NATIVE_METHOD)
        return idem_raise_unsupported(vm, "overriding mro()");
    idem_retain(metatype);
    idem_value made;
    if (metatype != type && !is_slot_row(idem_type_lookup(vm, metatype, NAME(__new__)))) {
        idem_value method = idem_obj_get_attr(vm, VALUE(metatype), NAME(__new__));
        made = method ? idem_obj_call_with_self(vm, method, VALUE(metatype), args, count, keywords) : NULL;
        idem_release(vm, method);
    } else {
        made = make_class(vm, metatype, args, keywords);
    }
    idem_release(vm, metatype);
    return made;
}
