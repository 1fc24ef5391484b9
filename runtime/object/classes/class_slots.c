/* __slots__ and their descriptors.
 *
 * A descriptor does not refer to its class, which would be a cycle: it applies to any object whose class has
 * its name at its index. Instances of built-in layouts have no values, and keep their slots in a dict. */
#include "object/classes/class.h"
#include "object/containers/dict.h"
#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/operations.h"
#include "object/text/intern.h"
#include "object/text/str.h"
#include "object/text/writer.h"

typedef struct {
    idem_typed typed;
    idem_value name;
    idem_value class_name;
    size_t index;
} member_descriptor;

static bool applies_to(idem_vm *vm, const member_descriptor *member, idem_value object)
{
    const idem_type *type = idem_type_of(object);
    if (is_class(type) && member->index < as_class(type)->slot_count &&
        is_same_name(vm, as_class(type)->layout[member->index], member->name))
        return true;
    return idem_raise_type_error(vm,
                                 MISUSE("descriptor '%S' for '%S' objects doesn't apply to a '%T' object"),
                                 member->name, member->class_name, object);
}

static idem_value member_get(idem_vm *vm, idem_value self, idem_value object, const idem_type *owner UNUSED)
{
    const member_descriptor *member = (member_descriptor *)self;
    if (!object)
        return idem_retain(self);
    if (!applies_to(vm, member, object))
        return NULL;
    idem_value value = kind_of(object) == KIND_INSTANCE
                           ? ((idem_instance *)object)->values[member->index]
                           : idem_dict_get_name(vm, prefix_of(object)->dict, member->name);
    return value ? idem_retain(value) : idem_raise_no_attribute(vm, object, member->name);
}

static bool member_set(idem_vm *vm, idem_value self, idem_value object, idem_value value)
{
    const member_descriptor *member = (member_descriptor *)self;
    if (!applies_to(vm, member, object))
        return false;
    int changed;
    if (kind_of(object) == KIND_INSTANCE) {
        idem_value *field = &((idem_instance *)object)->values[member->index];
        changed = value || *field;
        idem_replace(vm, field, idem_retain(value));
    } else {
        idem_prefix *prefix = prefix_of(object);
        if (!prefix->dict && !(prefix->dict = idem_dict_new(vm, 0)))
            return false;
        idem_value dict = idem_retain(prefix->dict);
        changed = !value                                         ? idem_dict_delete(vm, dict, member->name)
                  : idem_dict_set(vm, dict, member->name, value) ? 1
                                                                 : -1;
        idem_release(vm, dict);
    }
    if (changed == 0)
        idem_raise_with(vm, &idem_attribute_error, member->name);
    return changed > 0;
}

#if IDEM_FULL
static void member_repr(idem_writer *out, idem_value self)
{
    const member_descriptor *member = (member_descriptor *)self;
    idem_write_format(out, "<member '%S' of '%S' objects>", member->name, member->class_name);
}

static const idem_type member_type;

static const idem_member member_members[] = {
    FIELD(&member_type, __name__, member_descriptor, name),
    END_OF_MEMBERS,
};
#endif

static const idem_slots member_slots = {
    .descriptor_get = member_get,
    .descriptor_set = member_set,
#if IDEM_FULL
    .repr = member_repr,
#endif
};

static const idem_type member_type = {
    STATIC_TYPE(member_descriptor, KIND_OTHER, member_descriptor, 2),
    .slots = &member_slots,
#if IDEM_FULL
    .members = member_members,
#endif
};

bool idem_describes_slot(idem_value value, const idem_class *owner, size_t index)
{
    const member_descriptor *member = (const member_descriptor *)value;
    return !IDEM_TINY && has_layout(value, &member_type) && member->index == index &&
           member->name == owner->layout[index];
}

/* The name under which the class's own code knows a slot. */
static idem_value mangle(idem_vm *vm, const idem_class *owner, idem_value name)
{
    idem_value mangled = idem_private_name(vm, owner->type.name, name);
    return mangled == name ? idem_stored_name(vm, name) : idem_intern(vm, mangled);
}

/* A slot that a base has already is shared with it. */
static bool add_slot(idem_vm *vm, idem_class *owner, idem_value name)
{
    int index = idem_layout_find(vm, owner, name);
    idem_value existing = idem_dict_get_name(vm, owner->dict, name);
    if (existing && !has_layout(existing, &member_type))
        return idem_raise_value_error(vm, MISUSE("%R in __slots__ conflicts with class variable"), name);
    if (index < 0) {
        index = owner->layout_count;
        if (index == UINT8_MAX)
            return idem_raise_unsupported(vm, "more than 255 __slots__");
        if (!idem_layout_append(vm, owner, name))
            return false;
    }
    member_descriptor *member = idem_object_new(vm, &member_type, 0);
    if (member) {
        member->name = idem_retain(name);
        member->class_name = idem_retain(owner->type.name);
        member->index = (size_t)index;
    }
    return idem_dict_set_taken(vm, owner->dict, name, VALUE(member));
}

static bool is_identifier(idem_vm *vm, idem_value name)
{
    const char *start = str_data(name), *cursor = start;
    bool valid;
    do {
        bool first = cursor == start;
        valid = idem_is_identifier_character(idem_utf8_next(&cursor), first) && idem_carry_on(vm, 1);
    } while (valid && cursor < start + str_size(name));
    return valid;
}

static bool declare_slot(idem_vm *vm, idem_class *owner, idem_value listed)
{
    if (!is_str(listed))
        return idem_raise_type_error(vm, MISUSE("__slots__ items must be strings, not '%T'"), listed);
    if (IDEM_FULL && !is_identifier(vm, listed))
        return idem_raise_type_error(vm, "__slots__ must be identifiers");
    if (idem_str_equal(listed, NAME(__dict__))) {
        owner->type.flags &= (uint16_t)~TYPE_NO_INSTANCE_DICT;
        return true;
    }
    if (idem_str_equal(listed, NAME(__weakref__))) {
        owner->type.flags |= TYPE_WEAKLY_REFERABLE;
        return true;
    }
    const idem_type *native = owner->native;
    if (IDEM_FULL && (native == &idem_int_type || native == &idem_bytes_type || native == &idem_tuple_type ||
                      native == &idem_type_type))
        return idem_raise_type_error(vm, "nonempty __slots__ not supported for subtype of '%N'", native);
    idem_value name = mangle(vm, owner, listed);
    bool added = name && add_slot(vm, owner, name);
    idem_release(vm, name);
    return added;
}

bool idem_class_add_slots(idem_vm *vm, idem_class *owner, const idem_type *base, idem_value names)
{
    for (size_t i = 0; is_class(base) && i < as_class(base)->slot_count; i++) {
        if (!spend(vm, 8) || !idem_layout_append(vm, owner, as_class(base)->layout[i]))
            return false;
    }
    for (size_t i = 0; names && i < tuple_count(names); i++) {
        if (!spend(vm, 8) || !declare_slot(vm, owner, tuple_items(names)[i]))
            return false;
    }
    owner->slot_count = owner->layout_count;
    return true;
}
