/* The type `object`: what every object can do unless its type says otherwise. */
#include "object/classes/cache.h"
#include "object/classes/slot.h"
#include "object/containers/dict.h"
#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/str.h"
#include "object/text/writer.h"

/* The first rows of object_members. */
enum { ROW_NEW, ROW_INIT };

static bool overrides(idem_vm *vm, const idem_type *type, int row)
{
    const idem_member *own = &idem_object_type.members[row];
    return idem_type_lookup(vm, type, own->name) != VALUE(own);
}

#if IDEM_FULL
static idem_value raise_abstract(idem_vm *vm, const idem_type *type)
{
    idem_value declared = idem_obj_get_attr(vm, VALUE(type), NAME(__abstractmethods__));
    idem_value names = declared ? idem_list_from_iterable(vm, declared) : NULL;
    if (names && idem_list_sort(vm, names, NULL, false)) {
        size_t count = as_list(names)->count;
        idem_value listed = idem_obj_repr(vm, names);
        if (listed)
            idem_raise_type_error(
                vm,
                "Can't instantiate abstract class %N without an implementation for abstract method%s %.*s",
                type, count > 1 ? "s" : "", (int)str_size(listed) - 2, str_data(listed) + 1);
        idem_release(vm, listed);
    }
    idem_release(vm, names);
    idem_release(vm, declared);
    return NULL;
}
#endif

/* Arguments are ignored only if they are meant for an __init__ and no __new__ has passed them on. */
static CONSTRUCTOR(object_construct)
{
    if (count > 0 || keywords) {
        if (overrides(vm, type, ROW_NEW))
            return idem_raise_type_error(
                vm, MISUSE("object.__new__() takes exactly one argument (the type to instantiate)"));
        if (!overrides(vm, type, ROW_INIT))
            return idem_raise_type_error(vm, "%N() takes no arguments", type);
    }
#if IDEM_FULL
    if (type->flags & TYPE_ABSTRACT)
        return raise_abstract(vm, type);
#endif
    return idem_instance_new(vm, type);
}

static VARIADIC(object_new)
{
    const idem_type *type = as_type(args[0]);
    if (!is_type(args[0]))
        return idem_raise_type_error(vm, MISUSE("object.__new__(X): X is not a type object (%T)"), type);
    if (native_type(type) != &idem_object_type)
        return idem_raise_type_error(vm, MISUSE("object.__new__(%N) is not safe, use %N.__new__()"), type,
                                     type);
    return object_construct(vm, type, args + 1, count - 1, keywords);
}

static VARIADIC(object_init)
{
    const idem_type *type = idem_type_of(args[0]);
    if (count == 1 && !keywords)
        return NONE;
    bool passed_on = overrides(vm, type, ROW_INIT);
    if (!passed_on && overrides(vm, type, ROW_NEW))
        return NONE;
    return idem_raise_type_error(
        vm, MISUSE("%N.__init__() takes exactly one argument (the instance to initialize)"),
        passed_on ? &idem_object_type : type);
}

#if IDEM_FULL
static VARIADIC(object_init_subclass)
{
    if (count > 1 || keywords)
        return idem_raise_type_error(vm, "%N.__init_subclass__() takes no %sarguments", args[0],
                                     keywords ? "keyword " : "");
    return NONE;
}
#endif

static NATIVE(object_repr)
{
    return idem_written_by(vm, idem_write_default_repr, args[0]);
}

static NATIVE(object_str)
{
    return idem_obj_repr(vm, args[0]);
}

static NATIVE(object_format)
{
    if (!idem_expect_str(vm, args[1], "__format__() argument"))
        return NULL;
    if (str_size(args[1]) > 0)
        return idem_raise_type_error(vm, UNUSUAL("unsupported format string passed to %T.__format__"),
                                     args[0]);
    return idem_obj_str(vm, args[0]);
}

#if !IDEM_TINY
static NATIVE(object_hash)
{
    return idem_int_new(vm, identity_hash(args[0]));
}

static NATIVE(object_compare)
{
    if (variant == COMPARE_NE)
        return idem_default_not_equal(vm, args[0], args[1]);
    return variant == COMPARE_EQ && args[0] == args[1] ? TRUE_VALUE : NOT_IMPLEMENTED;
}
#endif

static NATIVE(object_attribute)
{
    if (!idem_expect_attribute_name(vm, args[1]))
        return NULL;
    if (variant == SLOT_GET_ATTR)
        return idem_generic_get_attr(vm, args[0], args[1]);
    if (IDEM_FULL && is_type(args[0]))
        return idem_raise_type_error(vm, "can't apply this %S to %T object", slot_name(variant), args[0]);
    return idem_generic_set_attr(vm, args[0], args[1], variant == SLOT_SET_ATTR ? args[2] : NULL) ? NONE
                                                                                                  : NULL;
}

#if IDEM_FULL
static bool same_layout(idem_vm *vm, const idem_class *left, const idem_class *right)
{
    if (left->native != right->native || left->slot_count != right->slot_count ||
        (left->type.flags ^ right->type.flags) & TYPE_NO_INSTANCE_DICT)
        return false;
    for (size_t i = 0; i < left->slot_count; i++) {
        if (!is_same_name(vm, left->layout[i], right->layout[i]))
            return false;
    }
    return true;
}

static idem_value change_class(idem_vm *vm, idem_value object, idem_value type)
{
    const idem_type *old = idem_type_of(object);
    if (type == UNBOUND || !is_type(type))
        return idem_raise_type_error(vm, "__class__ must be set to a class, not '%T' object",
                                     type == UNBOUND ? NONE : type);
    if (!is_class(old) || !is_class(as_type(type)))
        return idem_raise_type_error(
            vm, "__class__ assignment only supported for mutable types or ModuleType subclasses");
    if (!same_layout(vm, as_class(old), as_class(type)))
        return idem_raise_type_error(vm, "__class__ assignment: '%N' object layout differs from '%N'", type,
                                     old);
    /* The collector cannot empty the reference to a class, so those alone must never form a cycle. */
    for (const idem_type *above = as_type(type); is_class(above); above = idem_type_of(above)) {
        if (VALUE(above) == object)
            return idem_raise_unsupported(vm, "a cycle of metaclasses");
        if (!spend(vm, 1))
            return NULL;
    }
    bool plain = kind_of(object) == KIND_INSTANCE;
    if (plain && idem_dict_field(vm, object) && !idem_require_dict(vm, object))
        return NULL;
    *(plain ? &((idem_typed *)object)->type : &prefix_of(object)->type) = as_type(idem_retain(type));
    idem_release(vm, old);
    return NONE;
}
#endif

static NATIVE(object_class)
{
    if (!args[1])
        return idem_retain(idem_type_of(args[0]));
#if IDEM_FULL
    return change_class(vm, args[0], args[1]);
#else
    return idem_raise_unsupported(vm, "__class__ assignment");
#endif
}

#if !IDEM_TINY
static NATIVE(object_dict)
{
    idem_value object = args[0], value = args[1];
    if (!idem_dict_field(vm, object) || (value && kind_of(object) == KIND_MODULE))
        return idem_raise_no_attribute(vm, object, NAME(__dict__));
    if (value && value != UNBOUND && kind_of(value) != KIND_DICT)
        return idem_raise_type_error(vm, MISUSE("__dict__ must be set to a dictionary, not a '%T'"), value);
    idem_value *field = idem_require_dict(vm, object);
    if (!field || !value)
        return field ? idem_retain(*field) : NULL;
    idem_replace(vm, field, value == UNBOUND ? NULL : idem_retain(value));
    return NONE;
}

/* A type lists what it has and inherits; any other object, what it and its type have. */
static NATIVE(object_dir)
{
    idem_value object = args[0];
    const idem_type *type = is_type(object) ? as_type(object) : idem_type_of(object), *ancestor;
    idem_value names = idem_dict_new(vm, 0);
    bool going = names;
    for (size_t i = 0; going && (ancestor = idem_mro_at(type, i)); i++) {
        idem_value namespace = idem_type_namespace(vm, ancestor);
        const idem_dict_entry *entry;
        going = namespace;
        for (size_t position = 0; going && (entry = idem_dict_next(vm, namespace, &position));)
            going = spend(vm, 4) && idem_dict_set(vm, names, entry->key, NONE);
        idem_release(vm, namespace);
    }
    if (going && IDEM_FULL && is_class(type) && !(type->flags & TYPE_NO_INSTANCE_DICT))
        going = idem_dict_set(vm, names, NAME(__dict__), NONE);
    /* This comes last, since comparing a key may give the object another class. */
    going = going && idem_unless_aborted(vm) && idem_collect_own_attributes(vm, object, names);
    idem_value list = going ? idem_list_from_iterable(vm, names) : NULL;
    idem_release(vm, names);
    return list;
}
#endif

idem_value idem_obj_dir(idem_vm *vm, idem_value object)
{
    if (IDEM_TINY)
        return idem_raise_unsupported(vm, "dir()");
    idem_value names = idem_call_special(vm, idem_find_special(vm, object, NAME(__dir__)), object, NULL, 0);
    if (names)
        idem_replace(vm, &names, idem_list_from_iterable(vm, names));
    if (names && !idem_list_sort(vm, names, NULL, false))
        idem_replace(vm, &names, NULL);
    return names;
}

#if IDEM_FULL
static NATIVE(object_subclass_hook)
{
    return NOT_IMPLEMENTED;
}

static NATIVE(object_size)
{
    return idem_int_from_u64(vm, idem_object_size(args[0]));
}
#endif

#define OBJECT (&idem_object_type)

static const idem_member object_members[] = {
    [ROW_NEW] = VARIADIC_FUNCTION(__new__, object_new, 1, VARIADIC_TAKES_KEYWORDS),
    [ROW_INIT] = VARIADIC_METHOD(OBJECT, __init__, object_init, 0, VARIADIC_TAKES_KEYWORDS),
    METHOD(OBJECT, __repr__, object_repr, 0, 0),
    METHOD(OBJECT, __str__, object_str, 0, 0),
    METHOD(OBJECT, __format__, object_format, 1, 1),
    METHOD(OBJECT, __getattribute__, object_attribute, 1, 1, .variant = SLOT_GET_ATTR),
    METHOD(OBJECT, __setattr__, object_attribute, 2, 2, .variant = SLOT_SET_ATTR),
    METHOD(OBJECT, __delattr__, object_attribute, 1, 1, .variant = SLOT_DELETE_ATTR),
    WRITABLE_PROPERTY(OBJECT, __class__, object_class, 0),
#if !IDEM_TINY
    WRITABLE_PROPERTY(OBJECT, __dict__, object_dict, 0),
    METHOD(OBJECT, __hash__, object_hash, 0, 0),
    METHOD(OBJECT, __eq__, object_compare, 1, 1, .variant = COMPARE_EQ),
    METHOD(OBJECT, __ne__, object_compare, 1, 1, .variant = COMPARE_NE),
    METHOD(OBJECT, __lt__, object_compare, 1, 1, .variant = COMPARE_LT),
    METHOD(OBJECT, __le__, object_compare, 1, 1, .variant = COMPARE_LE),
    METHOD(OBJECT, __gt__, object_compare, 1, 1, .variant = COMPARE_GT),
    METHOD(OBJECT, __ge__, object_compare, 1, 1, .variant = COMPARE_GE),
    METHOD(OBJECT, __dir__, object_dir, 0, 0),
    CONSTANT(__doc__, NONE),
#endif
#if IDEM_FULL
    VARIADIC_CLASS_METHOD(OBJECT, __init_subclass__, object_init_subclass, 0, VARIADIC_TAKES_KEYWORDS),
    CLASS_METHOD(OBJECT, __subclasshook__, object_subclass_hook, 1, 1),
    METHOD(OBJECT, __sizeof__, object_size, 0, 0),
#endif
    END_OF_MEMBERS,
};

static void instance_traverse(idem_vm *vm, idem_value self, idem_visitor visit)
{
    idem_instance *instance = (idem_instance *)self;
    for (size_t i = 0; i < instance->capacity; i++)
        visit(vm, &instance->values[i]);
}

static size_t instance_size(idem_value self)
{
    return sizeof(idem_instance) + ((idem_instance *)self)->capacity * sizeof(idem_value);
}

static const idem_slots instance_slots = { .traverse = instance_traverse, .size = instance_size };

const idem_type idem_object_type = {
    STATIC_TYPE(object, KIND_INSTANCE, idem_instance, 1),
    .flags = TYPE_SUBCLASSABLE,
    .slots = &instance_slots,
    .members = object_members,
    .construct = object_construct,
};
