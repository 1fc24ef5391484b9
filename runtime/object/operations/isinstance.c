/* isinstance() and issubclass(). */
#include "object/classes/class.h"
#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/operations.h"

typedef enum { CHECK_INSTANCE, CHECK_SUBCLASS } check_kind;

int idem_default_is_instance(idem_vm *vm, idem_value value, const idem_type *type)
{
    const idem_type *actual = idem_type_of(value);
    if (idem_is_subtype(actual, type))
        return true;
    if (!IDEM_FULL || !is_class(actual))
        return false;
    if (!(actual->flags & TYPE_CUSTOM_ATTRIBUTES) &&
        kind_of(idem_find_special(vm, value, NAME(__class__))) == KIND_NATIVE_PROPERTY)
        return false;
    idem_value claimed;
    int result = idem_obj_find_attr(vm, value, NAME(__class__), &claimed);
    if (result > 0) {
        result = is_type(claimed) && idem_is_subtype(as_type(claimed), type);
        idem_release(vm, claimed);
    }
    return result;
}

static int check(idem_vm *vm, idem_value value, idem_value classes, check_kind kind);

static int check_any(idem_vm *vm, idem_value value, idem_value tuple, check_kind kind)
{
    int result = idem_check_stack(vm) ? 0 : -1;
    for (size_t i = 0; result == 0 && i < tuple_count(tuple); i++)
        result = check(vm, value, tuple_items(tuple)[i], kind);
    return result;
}

static int check(idem_vm *vm, idem_value value, idem_value classes, check_kind kind)
{
    if (kind == CHECK_INSTANCE && idem_type_of(value) == as_type(classes))
        return true;
    if (!spend(vm, 1))
        return -1;
    if (kind_of(classes) == KIND_TUPLE)
        return check_any(vm, value, classes, kind);
    if (IDEM_FULL && exact_kind(classes) != KIND_TYPE) {
#if IDEM_FULL
        if (has_layout(classes, &idem_union_type))
            return check_any(vm, value, ((idem_alias *)classes)->arguments, kind);
#endif
        idem_value name = kind == CHECK_INSTANCE ? NAME(__instancecheck__) : NAME(__subclasscheck__);
        idem_value hook = idem_find_special(vm, classes, name);
        if (hook)
            return idem_truth_taken(vm, idem_call_special(vm, hook, classes, &value, 1));
    }
    if (kind == CHECK_SUBCLASS && !is_type(value))
        idem_raise_type_error(vm, UNUSUAL("issubclass() arg 1 must be a class"));
    else if (!is_type(classes))
        idem_raise_type_error(
            vm, kind == CHECK_INSTANCE
                    ? UNUSUAL("isinstance() arg 2 must be a type, a tuple of types, or a union")
                    : UNUSUAL("issubclass() arg 2 must be a class, a tuple of classes, or a union"));
    else if (kind == CHECK_INSTANCE)
        return idem_default_is_instance(vm, value, as_type(classes));
    else
        return idem_is_subtype(as_type(value), as_type(classes));
    return -1;
}

int idem_obj_is_instance(idem_vm *vm, idem_value value, idem_value classes)
{
    return check(vm, value, classes, CHECK_INSTANCE);
}

int idem_obj_is_subclass(idem_vm *vm, idem_value type, idem_value classes)
{
    return check(vm, type, classes, CHECK_SUBCLASS);
}
