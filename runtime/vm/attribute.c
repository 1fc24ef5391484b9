/* Attributes for the dispatch loop: answers from the caches, and leaves Python calls to the loop. */
#include "object/classes/cache.h"
#include "object/classes/class.h"
#include "object/containers/dict.h"
#include "object/containers/sequence.h"
#include "object/operations.h"
#include "vm/step.h"
#include "vm/vm.h"

/* The dict that can hide a class's attribute, or NULL. */
static idem_value own_dict(idem_value object)
{
    if (kind_of(object) == KIND_INSTANCE)
        return ((const idem_instance *)object)->dict;
    if (layout_type_of(object)->flags & TYPE_HAS_DICT)
        return *leading_references(object);
    return has_flag(object, FLAG_SUBCLASSED) ? prefix_of(object)->dict : NULL;
}

static int found_value(idem_value value, idem_value *found)
{
    *found = retain_inline(value);
    return FOUND_VALUE;
}

/* What a static or class method gives; 0 for any other attribute. */
static int unwrap(idem_value attribute, idem_value *found)
{
    if (!attribute || exact_kind(attribute) != KIND_OTHER)
        return 0;
    const idem_method_decorator *decorator = (const idem_method_decorator *)attribute;
    bool is_static = decorator->typed.type == &idem_staticmethod_type;
    if ((!is_static && decorator->typed.type != &idem_classmethod_type) || !decorator->callable)
        return 0;
    *found = decorator->callable;
    return is_static ? found_value(*found, found) : FOUND_CLASS_METHOD;
}

/* For a class whose type is `type` itself. Returns 0 if the full rules are needed. */
static int find_in_class(idem_vm *vm, const idem_type *type, idem_value name, idem_value *found)
{
    if (is_immortal(name) && attribute_entry(vm, &idem_type_type, name)->value)
        return 0;
    const idem_cache_entry *entry = attribute_entry(vm, type, name);
    if (entry->action == ACTION_CLASS_VALUE || (entry->value && kind_of(entry->value) == KIND_FUNCTION))
        return found_value(entry->value, found);
    return unwrap(entry->value, found);
}

static HOT_INLINE int find_in_object(idem_vm *vm, idem_value object, idem_value name, idem_value *found)
{
    const idem_type *type = idem_type_of(object);
    const idem_cache_entry *entry = attribute_entry(vm, type, name);
    const idem_instance *instance = (const idem_instance *)object;

    if (entry->index != NO_INDEX && entry->index < instance->capacity && instance->values[entry->index])
        return found_value(instance->values[entry->index], found);
    if (entry->action == ACTION_PROPERTY) {
        *found = ((const idem_property *)entry->value)->getter;
        return *found && kind_of(*found) == KIND_FUNCTION ? FOUND_GETTER : 0;
    }
    if (entry->action == ACTION_GENERIC) {
        bool is_plain = IDEM_FULL && exact_kind(object) == KIND_INSTANCE && !instance->dict &&
                        (type->flags & (TYPE_CLASS | TYPE_CUSTOM_ATTRIBUTES)) == TYPE_CLASS && entry->value &&
                        idem_layout_find(vm, as_class(type), name) < 0;
        return is_plain ? unwrap(entry->value, found) : 0;
    }

    idem_value dict = own_dict(object), value = dict ? idem_dict_get_name(vm, dict, name) : NULL;
    if (value || entry->action == ACTION_CLASS_VALUE)
        return found_value(value ? value : entry->value, found);
    *found = entry->value;
    return FOUND_METHOD;
}

int idem_vm_find_attribute(idem_vm *vm, idem_value object, idem_value name, idem_value *found)
{
    int outcome;

    if (exact_kind(object) == KIND_MODULE) {
        idem_value value = idem_cache_global(vm, object, name);
        outcome = value ? found_value(value, found) : 0;
    } else if (IDEM_FULL && exact_kind(object) == KIND_TYPE) {
        outcome = is_class(as_type(object)) && has_flag(name, STR_INTERNED)
                      ? find_in_class(vm, as_type(object), name, found)
                      : 0;
    } else {
        outcome = find_in_object(vm, object, name, found);
    }
    if (outcome)
        return outcome;
    *found = idem_obj_get_attr(vm, object, name);
    return *found ? FOUND_VALUE : -1;
}

bool idem_vm_set_attribute(idem_vm *vm, idem_value object, idem_value name, idem_value value)
{
    if (QUICK_IN_C && exact_kind(object) == KIND_INSTANCE) {
        const idem_cache_entry *entry = attribute_entry(vm, ((const idem_typed *)object)->type, name);
        idem_value setter =
            entry->store == STORE_PROPERTY ? ((const idem_property *)entry->value)->setter : NULL;
        if (setter && kind_of(setter) == KIND_FUNCTION) {
            idem_value result = idem_vm_call_method(vm, setter, object, &value, 1, NULL);
            idem_release(vm, result);
            return result != NULL;
        }
    }
    return idem_obj_set_attr(vm, object, name, value);
}

#if IDEM_FULL
idem_value idem_vm_find_super_method(idem_vm *vm, idem_value name, idem_value *self)
{
    const idem_frame *frame = vm->frame;
    const idem_code *code = frame->function->code;

    *self = frame->registers[0];
    if (code->free_count != 1 || code->positional_count == 0 || exact_kind(*self) != KIND_INSTANCE ||
        code_variable_name(code, code->local_count) != NAME(__class__))
        return NULL;
    idem_value start = ((const idem_cell *)frame->function->cells[0])->value;
    const idem_type *type = ((const idem_typed *)*self)->type;
    if (!is_class(type))
        return NULL;

    const idem_value *next = tuple_items(as_class(type)->ancestors);
    size_t left = tuple_count(as_class(type)->ancestors);
    for (idem_value passed = VALUE(type); passed != start && left > 0; left--)
        passed = *next++;
    /* If the rest of the MRO is as long as the next class's own, it is that one, whose lookups are cached. */
    if (left == 0 || left - 1 != (is_class(as_type(*next)) ? tuple_count(as_class(*next)->ancestors) : 0))
        return NULL;
    idem_value method = attribute_entry(vm, as_type(*next), name)->value;
    return method && (kind_of(method) == KIND_FUNCTION || kind_of(method) == KIND_NATIVE_METHOD) ? method
                                                                                                 : NULL;
}
#endif
