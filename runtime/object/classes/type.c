/* The type `type`: calling a type, and reading and changing its namespace.
 *
 * Invariant: a class's dict has only exact str keys, and changes only through idem_class_store once the class
 * is made. The attribute cache depends on both. */
#include "memory/heap.h"
#include "object/classes/cache.h"
#include "object/classes/slot.h"
#include "object/containers/dict.h"
#include "object/exceptions/exception.h"
#include "object/operations.h"
#include "object/text/str.h"
#include "object/text/writer.h"

static idem_value call_new(idem_vm *vm, const idem_type *type, const idem_value *args, size_t count,
                           idem_value keywords)
{
    idem_value method = idem_type_lookup(vm, type, NAME(__new__));
    if (is_slot_row(method) && kind_of(method) == KIND_NATIVE_FUNCTION && type->construct)
        return type->construct(vm, type, args, count, keywords);
    method = idem_bind_attribute(vm, method, NULL, type);
    idem_value object =
        method ? idem_obj_call_with_self(vm, method, VALUE(type), args, count, keywords) : NULL;
    idem_release(vm, method);
    return object;
}

static bool call_init(idem_vm *vm, idem_value object, const idem_value *args, size_t count,
                      idem_value keywords)
{
    idem_value method = find_override(vm, object, SLOT_INIT);
    if (!method) {
        const idem_slots *slots = idem_slots_of(object);
        return !slots->init || slots->init(vm, object, args, count, keywords);
    }
    idem_value result = idem_call_special_with_keywords(vm, method, object, args, count, keywords);
    if (result && result != NONE)
        idem_raise_type_error(vm, UNUSUAL("__init__() should return None, not '%T'"), result);
    idem_release(vm, result);
    return result == NONE;
}

static idem_value type_call(idem_vm *vm, idem_value self, const idem_value *args, size_t count,
                            idem_value keywords)
{
    const idem_type *type = as_type(self);
    idem_value object;
    if (is_class(type)) {
        object = call_new(vm, type, args, count, keywords);
        if (object && !idem_has_type(object, type))
            return object;
    } else if (type == &idem_type_type && count != 3) {
        if (count != 1 || keywords)
            return idem_raise_type_error(vm, UNUSUAL("type() takes 1 or 3 arguments"));
        return idem_retain(idem_type_of(args[0]));
    } else if (type->construct) {
        object = type->construct(vm, type, args, count, keywords);
        if (!type->slots->init)
            return object;
    } else {
        return idem_raise_type_error(vm, "cannot create '%N' instances", type);
    }
    if (object && !call_init(vm, object, args, count, keywords))
        idem_replace(vm, &object, NULL);
    return object;
}

#if IDEM_FULL
static bool type_init(idem_vm *vm, idem_value self UNUSED, const idem_value *args UNUSED, size_t count,
                      idem_value keywords UNUSED)
{
    return count == 1 || count == 3 || idem_raise_type_error(vm, "type.__init__() takes 1 or 3 arguments");
}
#endif

static idem_value type_get_attr(idem_vm *vm, idem_value self, idem_value name)
{
    const idem_type *metatype = idem_type_of(self);
    idem_value from_metatype = idem_type_lookup(vm, metatype, name);
    if (!from_metatype || !idem_intercepts_get(vm, from_metatype)) {
        idem_value own = idem_type_lookup(vm, as_type(self), name);
        if (own)
            return idem_bind_attribute(vm, own, NULL, as_type(self));
    }
    if (!from_metatype)
        return idem_raise_no_attribute(vm, self, name);
    return idem_bind_attribute(vm, from_metatype, self, metatype);
}

unsigned idem_flags_for_name(idem_value name)
{
    if (name == NAME(__del__))
        return TYPE_HAS_FINALISER;
#if IDEM_FULL
    /* How collections.abc makes a class match sequence or mapping patterns. */
    if (name == NAME(__match_sequence__) || name == NAME(__match_mapping__))
        return name == NAME(__match_mapping__) ? TYPE_MAPPING : TYPE_SEQUENCE;
#endif
    if (name == NAME(__getattribute__))
        return TYPE_CUSTOM_ATTRIBUTES;
    return name == NAME(__setattr__) || name == NAME(__delattr__) ? TYPE_CUSTOM_SETATTR : 0;
}

static bool store_name(idem_vm *vm, idem_class *owner, idem_value name, idem_value value)
{
    /* The flags come first, because spreading them can be stopped, and one too many does no harm. */
    unsigned flags = idem_flags_for_name(name);
    owner->type.flags |= (uint16_t)flags;
    if (flags && owner->type.flags & TYPE_HAS_SUBCLASSES) {
        for (idem_class *derived = NULL; (derived = idem_next_derived_class(vm, &owner->type, derived));)
            derived->type.flags |= (uint16_t)flags;
        if (vm->exception)
            return false;
    }
    if (!spend(vm, 16))
        return false;
    idem_value old = idem_retain(idem_dict_get_name(vm, owner->dict, name));
    if (!old && !value)
        return idem_raise_no_attribute(vm, VALUE(owner), name);
    idem_cache_forget_attribute(vm, &owner->type, name);
    bool stored =
        value ? idem_dict_set(vm, owner->dict, name, value) : idem_dict_delete(vm, owner->dict, name) > 0;
    if (flags)
        idem_cache_forget_types(vm);
    idem_release(vm, old);
    return stored;
}

bool idem_class_store(idem_vm *vm, idem_class *owner, idem_value name, idem_value value)
{
    name = idem_stored_name(vm, name);
    bool stored = name && store_name(vm, owner, name, value);
    idem_release(vm, name);
    return stored;
}

bool idem_expect_mutable_type(idem_vm *vm, idem_value type, idem_value name)
{
    return is_class(as_type(type)) ||
           idem_raise_type_error(vm, UNUSUAL("cannot set '%S' attribute of immutable type '%N'"), name, type);
}

static bool type_set_attr(idem_vm *vm, idem_value self, idem_value name, idem_value value)
{
    if (!idem_expect_mutable_type(vm, self, name))
        return false;
    idem_value from_metatype = idem_find_special(vm, self, name);
    if (from_metatype && idem_intercepts_set(vm, from_metatype))
        return idem_set_through(vm, from_metatype, self, value);
    return idem_class_store(vm, as_class(self), name, value);
}

static void type_repr(idem_writer *out, idem_value self)
{
    idem_write_text(out, "<class '");
    idem_write_type_name(out, as_type(self));
    idem_write_text(out, "'>");
}

static void class_traverse(idem_vm *vm, idem_value self, idem_visitor visit)
{
    idem_class *owner = as_class(self);
    if (!is_class(&owner->type))
        return;
    visit(vm, &owner->dict);
    visit(vm, &owner->bases);
    visit(vm, &owner->ancestors);
    visit(vm, &owner->qualified_name);
    visit(vm, &owner->type.name);
    for (size_t i = 0; i < owner->layout_count; i++)
        visit(vm, &owner->layout[i]);
}

static void class_destroy(idem_vm *vm, idem_value self)
{
    idem_class *owner = as_class(self);
    idem_cache_forget_types(vm);
    idem_raw_free(vm, owner->layout, owner->layout_count * sizeof(idem_value));
}

static size_t type_size(idem_value self)
{
    return is_class(as_type(self)) ? sizeof(idem_class) : sizeof(idem_type);
}

static const idem_slots type_slots = {
    .traverse = class_traverse,
    .destroy = class_destroy,
    .size = type_size,
    .call = type_call,
    .repr = type_repr,
    .get_attr = type_get_attr,
    .set_attr = type_set_attr,
#if IDEM_FULL
    .init = type_init,
    .binary = idem_union_operator,
#endif
};

const idem_type idem_type_type = {
    STATIC_TYPE(type, KIND_TYPE, idem_class, 0),
    .flags = TYPE_SUBCLASSABLE | TYPE_WEAKLY_REFERABLE,
    .slots = &type_slots,
    .members = idem_type_members,
    .construct = idem_class_new,
};
