/* property, classmethod and staticmethod. Each is made empty and filled by __init__, as subclasses expect. */
#include "object/classes/cache.h"
#include "object/classes/class.h"
#include "object/exceptions/exception.h"
#include "object/functions/function.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/str.h"
#include "object/text/writer.h"

enum { GETTER, SETTER, DELETER, DOC, PROPERTY_ARGUMENTS };

static CONSTRUCTOR(construct_empty)
{
    return idem_object_new(vm, type, 0);
}

/* The fields from `getter` to `doc`, which are the arguments of property(). */
static idem_value *property_fields(idem_value property)
{
    return (idem_value *)(void *)((char *)property + offsetof(idem_property, getter));
}

/* A subclass's own __doc__ hides the property that reads `doc`, so its instances keep theirs in their dict.
 */
static bool store_subclass_doc(idem_vm *vm, idem_value self)
{
    idem_value doc = idem_bind_attribute(vm, idem_type_lookup(vm, &idem_property_type, NAME(__doc__)), self,
                                         &idem_property_type);
    bool stored = doc && (doc == NONE || idem_set_own_attribute(vm, self, NAME(__doc__), doc) >= 0);
    idem_release(vm, doc);
    return stored;
}

static bool property_init(idem_vm *vm, idem_value self, const idem_value *args, size_t count,
                          idem_value keywords)
{
    static const idem_signature signature = { "fget fset fdel doc", 0, PROPERTY_ARGUMENTS };
    idem_value given[PROPERTY_ARGUMENTS];
    if (!idem_bind_arguments(vm, NAME(property), &signature, args, count, keywords, given))
        return false;
    for (size_t i = 0; i < PROPERTY_ARGUMENTS; i++)
        idem_replace(vm, &property_fields(self)[i], given[i] == NONE ? NULL : idem_retain(given[i]));
    return !IDEM_FULL || !has_flag(self, FLAG_SUBCLASSED) || store_subclass_doc(vm, self);
}

/* Calls one of the three functions. value is NULL except for the setter. */
static idem_value call_accessor(idem_vm *vm, idem_value self, int which, idem_value instance,
                                idem_value value)
{
    static const char roles[][8] = { "getter", "setter", "deleter" };
    idem_value function = idem_retain(property_fields(self)[which]), name = ((idem_property *)self)->name;
    if (!function) {
        idem_value getter = ((idem_property *)self)->getter;
        if (!IDEM_TINY && !name && getter && kind_of(getter) == KIND_FUNCTION)
            name = ((idem_function *)getter)->code->name;
        const idem_type *type = idem_type_of(instance);
        /* The repr of the name may rename the class. */
        idem_value owner = idem_retain(is_class(type) ? as_class(type)->qualified_name : type->name);
        if (!IDEM_TINY && name)
            idem_raise(vm, &idem_attribute_error, "property %R of %R object has no %s", name, owner,
                       roles[which]);
        else
            idem_raise(vm, &idem_attribute_error, "property of %R object has no %s", owner, roles[which]);
        idem_release(vm, owner);
        return NULL;
    }
    idem_value args[] = { instance, value };
    idem_value result = idem_obj_call(vm, function, args, value ? 2 : 1, NULL);
    idem_release(vm, function);
    return result;
}

static idem_value property_get(idem_vm *vm, idem_value self, idem_value instance,
                               const idem_type *owner UNUSED)
{
    return instance ? call_accessor(vm, self, GETTER, instance, NULL) : idem_retain(self);
}

static bool property_set(idem_vm *vm, idem_value self, idem_value instance, idem_value value)
{
    idem_value result = call_accessor(vm, self, value ? SETTER : DELETER, instance, value);
    idem_release(vm, result);
    return result != NULL;
}

/* getter(), setter() and deleter(): a copy with one function replaced. */
static NATIVE(property_with)
{
    idem_value fields[PROPERTY_ARGUMENTS];
    for (int i = 0; i < PROPERTY_ARGUMENTS; i++) {
        idem_value field = i == variant && args[1] != NONE ? args[1] : property_fields(args[0])[i];
        fields[i] = field ? idem_retain(field) : NONE;
    }
    idem_value type = idem_retain(idem_type_of(args[0]));
    idem_value copy = idem_obj_call(vm, type, fields, PROPERTY_ARGUMENTS, NULL);
    idem_release(vm, type);
    idem_release_all(vm, fields, PROPERTY_ARGUMENTS);
    if (!IDEM_TINY && copy && has_layout(copy, &idem_property_type))
        idem_replace(vm, &((idem_property *)copy)->name, idem_retain(((idem_property *)args[0])->name));
    return copy;
}

#if !IDEM_TINY
static NATIVE(property_set_name)
{
    idem_replace(vm, &((idem_property *)args[0])->name, idem_retain(args[2]));
    return NONE;
}

/* An attribute of a wrapped function, which may be NULL, or else the fallback. With none, it is an error. */
static idem_value forward(idem_vm *vm, idem_value function, idem_value name, idem_value fallback)
{
    idem_value value = NULL;
    idem_retain(function);
    int found = !idem_check_stack(vm) || !spend(vm, 2) ? -1
                : function                             ? idem_obj_find_attr(vm, function, name, &value)
                                                       : 0;
    idem_release(vm, function);
    if (found != 0)
        return value;
    return fallback ? fallback : idem_raise_with(vm, &idem_attribute_error, name);
}

/* The variant says whether it is __name__ or __doc__. */
static NATIVE(property_label)
{
    idem_property *property = (idem_property *)args[0];
    idem_value *field = variant ? &property->name : &property->doc;
    if (args[1]) {
        idem_replace(vm, field, args[1] == UNBOUND ? NULL : idem_retain(args[1]));
        return NONE;
    }
    if (*field)
        return idem_retain(*field);
    return forward(vm, property->getter, variant ? NAME(__name__) : NAME(__doc__), variant ? NULL : NONE);
}
#endif

#if IDEM_FULL
static NATIVE(property_is_abstract)
{
    int abstract = 0;
    for (int i = GETTER; abstract == 0 && i <= DELETER; i++)
        abstract = idem_truth_taken(
            vm, forward(vm, property_fields(args[0])[i], NAME(__isabstractmethod__), FALSE_VALUE));
    return idem_bool_result(abstract);
}
#endif

static const idem_member property_members[] = {
    METHOD(&idem_property_type, getter, property_with, 1, 1, .variant = GETTER),
    METHOD(&idem_property_type, setter, property_with, 1, 1, .variant = SETTER),
    METHOD(&idem_property_type, deleter, property_with, 1, 1, .variant = DELETER),
#if !IDEM_TINY
    METHOD(&idem_property_type, __set_name__, property_set_name, 2, 2),
    FIELD(&idem_property_type, fget, idem_property, getter),
    FIELD(&idem_property_type, fset, idem_property, setter),
    FIELD(&idem_property_type, fdel, idem_property, deleter),
    WRITABLE_PROPERTY(&idem_property_type, __doc__, property_label, false),
#endif
#if IDEM_FULL
    WRITABLE_PROPERTY(&idem_property_type, __name__, property_label, true),
    PROPERTY(&idem_property_type, __isabstractmethod__, property_is_abstract, 0),
#endif
    END_OF_MEMBERS,
};

static const idem_slots property_slots = {
    .init = property_init,
    .descriptor_get = property_get,
    .descriptor_set = property_set,
};

const idem_type idem_property_type = {
    STATIC_TYPE(property, KIND_OTHER, idem_property, 5),
    .flags = TYPE_SUBCLASSABLE,
    .slots = &property_slots,
    .members = property_members,
    .construct = construct_empty,
};

idem_value idem_method_decorator_new(idem_vm *vm, const idem_type *type, idem_value callable)
{
    idem_method_decorator *decorator = idem_object_new(vm, type, 0);
    if (decorator)
        decorator->callable = idem_retain(callable);
    return VALUE(decorator);
}

static bool decorator_init(idem_vm *vm, idem_value self, const idem_value *args, size_t count,
                           idem_value keywords)
{
    static const idem_signature signature = { NULL, 1, 1 };
    idem_value callable;
    if (!idem_bind_arguments(vm, layout_type_of(self)->name, &signature, args, count, keywords, &callable))
        return false;
    idem_replace(vm, &((idem_method_decorator *)self)->callable, idem_retain(callable));
    return true;
}

static idem_value decorator_get(idem_vm *vm, idem_value self, idem_value instance UNUSED,
                                const idem_type *owner)
{
    idem_value callable = ((idem_method_decorator *)self)->callable;
    callable = callable ? callable : NONE;
    if (has_layout(self, &idem_staticmethod_type))
        return idem_retain(callable);
    return idem_bound_method_new(vm, callable, VALUE(owner));
}

static idem_value staticmethod_call(idem_vm *vm, idem_value self, const idem_value *args, size_t count,
                                    idem_value keywords)
{
    idem_value callable = decorator_get(vm, self, NULL, NULL);
    idem_value result = callable ? idem_obj_call(vm, callable, args, count, keywords) : NULL;
    idem_release(vm, callable);
    return result;
}

#if IDEM_FULL
/* What describes the decorated function is read from it, unless it was set on the decorator. */
static idem_value decorator_get_attr(idem_vm *vm, idem_value self, idem_value name)
{
    static const idem_value forwarded[] = { NAME(__isabstractmethod__), NAME(__name__), NAME(__qualname__),
                                            NAME(__module__), NAME(__doc__) };
    for (size_t i = 0; i < COUNT_OF(forwarded); i++) {
        if (idem_str_equal(name, forwarded[i]) && !idem_own_attribute(vm, self, name))
            return forward(vm, ((idem_method_decorator *)self)->callable, name, i == 0 ? FALSE_VALUE : NULL);
    }
    return idem_generic_get_attr(vm, self, idem_str_equal(name, NAME(__wrapped__)) ? NAME(__func__) : name);
}

static void decorator_repr(idem_writer *out, idem_value self)
{
    idem_value callable = idem_retain(((idem_method_decorator *)self)->callable);
    idem_write_format(out, "<%N(%R)>", layout_type_of(self), callable ? callable : NONE);
    idem_release(out->vm, callable);
}

#endif

static const idem_member classmethod_members[] = {
    FIELD(&idem_classmethod_type, __func__, idem_method_decorator, callable),
    END_OF_MEMBERS,
};

static const idem_member staticmethod_members[] = {
    FIELD(&idem_staticmethod_type, __func__, idem_method_decorator, callable),
    END_OF_MEMBERS,
};

static const idem_slots classmethod_slots = {
    .init = decorator_init,
    .descriptor_get = decorator_get,
#if IDEM_FULL
    .repr = decorator_repr,
    .get_attr = decorator_get_attr,
#endif
};

static const idem_slots staticmethod_slots = {
    .init = decorator_init,
    .call = staticmethod_call,
    .descriptor_get = decorator_get,
#if IDEM_FULL
    .repr = decorator_repr,
    .get_attr = decorator_get_attr,
#endif
};

const idem_type idem_classmethod_type = {
    STATIC_TYPE(classmethod, KIND_OTHER, idem_method_decorator, 2),
    .flags = TYPE_SUBCLASSABLE | TYPE_HAS_DICT | TYPE_GENERIC,
    .slots = &classmethod_slots,
    .members = classmethod_members,
    .construct = construct_empty,
};

const idem_type idem_staticmethod_type = {
    STATIC_TYPE(staticmethod, KIND_OTHER, idem_method_decorator, 2),
    .flags = TYPE_SUBCLASSABLE | TYPE_HAS_DICT | TYPE_GENERIC,
    .slots = &staticmethod_slots,
    .members = staticmethod_members,
    .construct = construct_empty,
};
