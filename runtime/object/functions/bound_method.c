/* Bound methods. A call written as `object.name(...)` makes none. */
#include "memory/heap.h"
#include "object/classes/cache.h"
#include "object/exceptions/exception.h"
#include "object/functions/function.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/writer.h"
#include "vm/vm.h"

idem_value idem_bound_method_new(idem_vm *vm, idem_value function, idem_value self)
{
    idem_bound_method *method = heap_new_small(vm, KIND_BOUND_METHOD, sizeof *method);

    if (method) {
        method->function = idem_retain(function);
        method->self = idem_retain(self);
    }
    return VALUE(method);
}

static idem_value method_call(idem_vm *vm, idem_value self, const idem_value *args, size_t count,
                              idem_value keywords)
{
    const idem_bound_method *method = (const idem_bound_method *)self;

    if (kind_of(method->function) == KIND_FUNCTION)
        return idem_vm_call_method(vm, method->function, method->self, args, count, keywords);
    return idem_obj_call_with_self(vm, method->function, method->self, args, count, keywords);
}

static void method_repr(idem_writer *out, idem_value self)
{
    const idem_bound_method *method = (const idem_bound_method *)self;
    idem_value function = method->function;

    if (kind_of(function) == KIND_NATIVE_METHOD || kind_of(function) == KIND_NATIVE_CLASS_METHOD)
        idem_write_format(out, "<built-in method %S of %T object at %p>",
                          ((const idem_member *)function)->name, method->self, method->self);
    else if (kind_of(function) == KIND_FUNCTION)
        idem_write_format(out, "<bound method %S of %R>",
                          idem_function_qualified_name(out->vm, (const idem_function *)function),
                          method->self);
    else
        idem_write_format(out, "<bound method ? of %R>", method->self);
}

static int32_t method_hash(idem_vm *vm, idem_value self)
{
    const idem_bound_method *method = (const idem_bound_method *)self;
    int32_t hash = idem_check_stack(vm) ? idem_obj_hash(vm, method->function) : -1;

    return hash == -1
               ? -1
               : (int32_t)(((uint32_t)hash ^ (uint32_t)((uintptr_t)method->self / GRANULE)) & INT32_MAX);
}

static idem_value method_compare(idem_vm *vm, idem_value self, idem_value other, idem_compare_op op)
{
    const idem_bound_method *left = (const idem_bound_method *)self,
                            *right = (const idem_bound_method *)other;

    if (kind_of(other) != KIND_BOUND_METHOD || (op != COMPARE_EQ && op != COMPARE_NE))
        return NOT_IMPLEMENTED;
    int equal = left->self == right->self ? idem_obj_equal(vm, left->function, right->function) : 0;
    return equal < 0 ? NULL : bool_value(equal == (op == COMPARE_EQ));
}

/* What a method lacks, its function may have. */
static idem_value method_get_attr(idem_vm *vm, idem_value self, idem_value name)
{
    if (name != NAME(__doc__) && idem_type_lookup(vm, &idem_bound_method_type, name))
        return idem_generic_get_attr(vm, self, name);
    return idem_check_stack(vm) ? idem_obj_get_attr(vm, ((const idem_bound_method *)self)->function, name)
                                : NULL;
}

static CONSTRUCTOR(method_construct)
{
    static const idem_signature signature = { .required = 2, .total = 2 };
    idem_value bound[2];

    if (!idem_bind_arguments(vm, type->name, &signature, args, count, keywords, bound))
        return NULL;
    if (!idem_obj_is_callable(vm, bound[0]))
        return idem_raise_type_error(vm, "first argument must be callable");
    if (bound[1] == NONE)
        return idem_raise_type_error(vm, "instance must not be None");
    return idem_bound_method_new(vm, bound[0], bound[1]);
}

static const idem_slots method_slots = {
    .call = method_call,
    .repr = method_repr,
    .hash = method_hash,
    .compare = method_compare,
    .get_attr = method_get_attr,
};

static const idem_member method_members[] = {
    FIELD(&idem_bound_method_type, __func__, idem_bound_method, function),
    FIELD(&idem_bound_method_type, __self__, idem_bound_method, self),
    END_OF_MEMBERS,
};

const idem_type idem_bound_method_type = {
    STATIC_TYPE(method, KIND_BOUND_METHOD, idem_bound_method, 2),
    .flags = TYPE_WEAKLY_REFERABLE,
    .slots = &method_slots,
    .members = method_members,
    .construct = IDEM_FULL ? method_construct : NULL,
};
