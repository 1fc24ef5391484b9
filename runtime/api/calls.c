/* The public operations on objects: importing, calling, attributes, items and iteration. */
#include "api/job.h"
#include "modules/import/import.h"
#include "object/functions/module.h"
#include "object/operations.h"
#include "vm/vm.h"

/* Enters a Python function with no C frame in between, so that it can pause without a stack of its own. */
static idem_value call_directly(idem_vm *vm, idem_value callable, const idem_job *job)
{
    const idem_bound_method *method = (const idem_bound_method *)callable;
    bool is_bound = kind_of(callable) == KIND_BOUND_METHOD;
    idem_value function = is_bound ? method->function : callable;
    if (kind_of(function) != KIND_FUNCTION)
        return idem_obj_call(vm, callable, job->args, job->count, NULL);
    idem_allow_pause(vm);
    idem_value result =
        idem_vm_call_method(vm, function, is_bound ? method->self : NULL, job->args, job->count, NULL);
    idem_forbid_pause(vm);
    return result;
}

enum { CALL, CALL_METHOD, GET_ATTRIBUTE, SET_ATTRIBUTE, GET_ITEM, SET_ITEM, ITERATE, NEXT };

static idem_value step_operate(idem_vm *vm, const idem_job *job)
{
    idem_value target = job->target, result;
    switch (job->variant) {
    case CALL:
        return call_directly(vm, target, job);
    case CALL_METHOD:
        target = idem_obj_get_attr(vm, target, job->key);
        result = target ? call_directly(vm, target, job) : NULL;
        idem_release(vm, target);
        return result;
    case GET_ATTRIBUTE:
        return idem_obj_get_attr(vm, target, job->key);
    case SET_ATTRIBUTE:
        return idem_obj_set_attr(vm, target, job->key, job->args[0]) ? NONE : NULL;
    case GET_ITEM:
        return idem_obj_get_item(vm, target, job->args[0]);
    case SET_ITEM:
        return idem_obj_set_item(vm, target, job->args[0], job->args[1]) ? NONE : NULL;
    case ITERATE:
        return idem_obj_iter(vm, target);
    default:
        return idem_obj_next(vm, target);
    }
}

static idem_status operate(idem_vm *vm, int operation, idem_value target, const char *name,
                           const idem_value *args, size_t count, idem_value *result)
{
    bool needs_name = operation >= CALL_METHOD && operation <= SET_ATTRIBUTE;
    idem_job job = { .step = target && (name || !needs_name) ? step_operate : NULL,
                     .variant = operation,
                     .target = target,
                     .name = name,
                     .args = args,
                     .count = count };
    return idem_perform(vm, &job, result);
}

idem_status idem_call(idem_vm *vm, idem_value callable, const idem_value *args, size_t count,
                      idem_value *result)
{
    return operate(vm, CALL, callable, NULL, args, count, result);
}

idem_status idem_call_method(idem_vm *vm, idem_value object, const char *name, const idem_value *args,
                             size_t count, idem_value *result)
{
    return operate(vm, CALL_METHOD, object, name, args, count, result);
}

idem_status idem_get_attr(idem_vm *vm, idem_value object, const char *name, idem_value *result)
{
    return operate(vm, GET_ATTRIBUTE, object, name, NULL, 0, result);
}

idem_status idem_set_attr(idem_vm *vm, idem_value object, const char *name, idem_value value)
{
    return operate(vm, SET_ATTRIBUTE, object, name, &value, 1, NULL);
}

idem_status idem_get_item(idem_vm *vm, idem_value object, idem_value key, idem_value *result)
{
    return operate(vm, GET_ITEM, object, NULL, &key, 1, result);
}

idem_status idem_set_item(idem_vm *vm, idem_value object, idem_value key, idem_value value)
{
    return operate(vm, SET_ITEM, object, NULL, (idem_value[]){ key, value }, 2, NULL);
}

idem_status idem_iterate(idem_vm *vm, idem_value iterable, idem_value *result)
{
    return operate(vm, ITERATE, iterable, NULL, NULL, 0, result);
}

idem_status idem_next(idem_vm *vm, idem_value iterator, idem_value *result)
{
    return operate(vm, NEXT, iterator, NULL, NULL, 0, result);
}

static idem_value step_import(idem_vm *vm, const idem_job *job)
{
    return idem_import_module(vm, job->key);
}

idem_status idem_import(idem_vm *vm, const char *name, idem_value *result)
{
    return idem_perform(vm, &(idem_job){ .step = name && *name ? step_import : NULL, .name = name }, result);
}
