/* Module objects.
 *
 * A const module's names are those of its overlay, if it has one, and then those of its table. Deleting a
 * name or asking for __dict__ copies the whole table into the overlay, which from then on stands alone. Such
 * an overlay is known by holding __name__. The tiny profile has no overlays. */
#include "object/functions/module.h"
#include "memory/heap.h"
#include "modules/table.h"
#include "object/classes/cache.h"
#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/functions/function.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/str.h"
#include "object/text/writer.h"

static idem_module *as_module(idem_value value)
{
    return (idem_module *)value;
}

static bool is_const(idem_value module)
{
    return as_module(module)->members != NULL;
}

/* The dict or the overlay, borrowed; NULL if there is none. */
static idem_value existing_dict(idem_vm *vm, idem_value module)
{
    const idem_module *self = as_module(module);
    return !IDEM_TINY && is_const(module) ? idem_dict_get_name(vm, vm->session.overlays, self->name)
                                          : self->dict;
}

/* The same, but makes one if need be. */
static idem_value writable_dict(idem_vm *vm, idem_value module)
{
    idem_value dict = existing_dict(vm, module);
    if (dict)
        return dict;
    idem_cache_forget_globals(vm);
    if (!is_const(module))
        return as_module(module)->dict = idem_dict_new(vm, 0);
    if (IDEM_TINY)
        return idem_raise_unsupported(vm, "changing a built-in module");
    if (!vm->session.overlays && !(vm->session.overlays = idem_dict_new(vm, 0)))
        return NULL;
    dict = idem_dict_new(vm, 0);
    return idem_dict_set_taken(vm, vm->session.overlays, as_module(module)->name, dict) ? dict : NULL;
}

/* The builtins module keeps its types in two arrays, at a sixth of the size of rows. */
static const idem_type *const *const builtin_type_lists[] = { idem_builtin_types, idem_exception_types };

/* What the const part of a module has under a name, which may be a property row; or NULL. */
static idem_value find_const(idem_value module, idem_value name)
{
    idem_value found = idem_members_find(as_module(module)->members, name);
    if (found)
        return found;
    for (size_t list = 0; module == VALUE(&idem_builtins_module) && list < COUNT_OF(builtin_type_lists);
         list++) {
        for (const idem_type *const *type = builtin_type_lists[list]; *type; type++) {
            if (str_size((*type)->name) == str_size(name) && idem_str_equal((*type)->name, name))
                return VALUE(*type);
        }
    }
    return idem_str_equal(name, NAME(__name__)) ? as_module(module)->name : NULL;
}

static idem_value find_any(idem_vm *vm, idem_value module, idem_value name, idem_dict_entry **entry)
{
    idem_value dict = existing_dict(vm, module);
    *entry = idem_dict_find_name(vm, dict, name);
    if (is_in_heap(vm, dict))
        dict->header |= DICT_WATCHED;
    if (*entry)
        return (*entry)->value;
    return is_const(module) && !idem_dict_find_name(vm, dict, NAME(__name__)) ? find_const(module, name)
                                                                              : NULL;
}

static bool is_computed(idem_value value)
{
    return !IDEM_TINY && value && kind_of(value) == KIND_NATIVE_PROPERTY;
}

idem_value idem_module_find(idem_vm *vm, idem_value module, idem_value name, idem_dict_entry **entry)
{
    idem_value found = find_any(vm, module, name, entry);
    return !*entry && is_computed(found) ? NULL : found;
}

/* Stores something from the const part in the overlay, and returns its value. */
static idem_value copy_to_overlay(idem_vm *vm, idem_value module, idem_value name, idem_value found)
{
    const idem_member *row = (const idem_member *)found;
    idem_value value = is_computed(found) ? row->fixed(vm, NULL, row->variant) : found;
    idem_value dict = value ? writable_dict(vm, module) : NULL;
    if (!dict || !idem_dict_set(vm, dict, name, value))
        idem_replace(vm, &value, NULL);
    return value;
}

static bool copy_if_absent(idem_vm *vm, idem_value module, idem_value name)
{
    idem_dict_entry *entry;
    idem_value found = find_any(vm, module, name, &entry);
    if (entry || !found)
        return true;
    idem_value value = copy_to_overlay(vm, module, name, found);
    idem_release(vm, value);
    return value;
}

typedef bool (*name_action)(idem_vm *vm, idem_value target, idem_value name);

/* __name__ comes last, so that an overlay stands alone only once it is whole. */
static bool for_each_const_name(idem_vm *vm, idem_value module, name_action act, idem_value target)
{
    if (!is_const(module) || idem_dict_find_name(vm, existing_dict(vm, module), NAME(__name__)))
        return true;
    for (const idem_member *row = as_module(module)->members; row->name; row++) {
        if (!act(vm, target, row->name))
            return false;
    }
    for (size_t list = 0; module == VALUE(&idem_builtins_module) && list < COUNT_OF(builtin_type_lists);
         list++) {
        for (const idem_type *const *type = builtin_type_lists[list]; *type; type++) {
            if (!act(vm, target, (*type)->name))
                return false;
        }
    }
    return act(vm, target, NAME(__name__));
}

/* A dict that holds every name of the module, borrowed. */
static idem_value whole_dict(idem_vm *vm, idem_value module)
{
    return IDEM_TINY || for_each_const_name(vm, module, copy_if_absent, module) ? writable_dict(vm, module)
                                                                                : NULL;
}

idem_value idem_module_names(idem_vm *vm, idem_value module)
{
    idem_value names = idem_list_new(vm, NULL, 0);
    bool going = names && for_each_const_name(vm, module, idem_list_append, names);
    size_t const_count = going ? as_list(names)->count : 0, position = 0;
    idem_value dict = existing_dict(vm, module);
    for (idem_dict_entry *entry;
         going && dict && (going = spend(vm, 8)) && (entry = idem_dict_next(vm, dict, &position));) {
        if (!const_count || !is_str(entry->key) || !find_const(module, entry->key))
            going = idem_list_append(vm, names, entry->key);
    }
    if (!going || !idem_unless_aborted(vm))
        idem_replace(vm, &names, NULL);
    return names;
}

idem_value idem_module_text(idem_vm *vm, idem_value module, idem_value name)
{
    idem_dict_entry *entry;
    idem_value found = kind_of(module) == KIND_MODULE ? idem_module_find(vm, module, name, &entry) : NULL;
    return found && is_str(found) ? found : NULL;
}

static idem_value raise_missing(idem_vm *vm, idem_value module, idem_value name)
{
    idem_value module_name = idem_module_text(vm, module, NAME(__name__));
    if (!module_name)
        idem_raise(vm, &idem_attribute_error, "module has no attribute '%V'", name);
    else
        idem_raise(vm, &idem_attribute_error,
                   IDEM_FULL && has_flag(module, MODULE_INITIALISING)
                       ? "partially initialized module '%V' has no attribute '%V' (most likely due to a "
                         "circular import)"
                       : "module '%V' has no attribute '%V'",
                   module_name, name);
    if (IDEM_FULL) {
        idem_error_set(vm, &idem_attribute_error, FIELD_NAME, name);
        idem_error_set(vm, &idem_attribute_error, FIELD_PLACE, module);
    }
    return NULL;
}

static idem_value module_get_attr(idem_vm *vm, idem_value self, idem_value name)
{
    idem_dict_entry *entry;
    idem_value found = has_flag(self, FLAG_SUBCLASSED) ? NULL : find_any(vm, self, name, &entry);
    if (found)
        return !entry && is_computed(found) ? copy_to_overlay(vm, self, name, found) : idem_retain(found);
    found = idem_generic_get_attr(vm, self, name);
    if (found || !idem_error_catch(vm, &idem_attribute_error))
        return found;
    idem_value hook = idem_retain(idem_module_find(vm, self, NAME(__getattr__), &entry));
    if (!hook)
        return raise_missing(vm, self, name);
    found = idem_obj_call1(vm, hook, name);
    idem_release(vm, hook);
    return found;
}

static bool module_set_attr(idem_vm *vm, idem_value self, idem_value name, idem_value value)
{
    if (!is_const(self))
        return idem_generic_set_attr(vm, self, name, value);
    idem_value dict =
        value && !idem_str_equal(name, NAME(__name__)) ? writable_dict(vm, self) : whole_dict(vm, self);
    if (!dict)
        return false;
    if (value)
        return idem_dict_set(vm, dict, name, value);
    int deleted = idem_dict_delete(vm, dict, name);
    return deleted ? deleted > 0 : raise_missing(vm, self, name) != NULL;
}

static void module_repr(idem_writer *out, idem_value self)
{
    idem_value name = idem_module_text(out->vm, self, NAME(__name__));
    idem_value file = IDEM_TINY ? NULL : idem_module_text(out->vm, self, NAME(__file__));
    idem_write_format(out,
                      file             ? "<module '%V' from '%V'>"
                      : is_const(self) ? "<module '%V' (built-in)>"
                                       : "<module '%V'>",
                      name ? name : VALUE(&idem_latin1_strs['?']), file);
}

static void module_destroy(idem_vm *vm, idem_value self UNUSED)
{
    idem_cache_forget_globals(vm);
}

static CONSTRUCTOR(module_construct)
{
    idem_value self = idem_object_new(vm, type, 0);
    if (self && !(as_module(self)->dict = idem_dict_new(vm, 0)))
        idem_replace(vm, &self, NULL);
    return self;
}

static bool name_module(idem_vm *vm, idem_value self, idem_value name, idem_value doc UNUSED)
{
    idem_value dict = whole_dict(vm, self);
    if (!dict || !idem_dict_set(vm, dict, NAME(__name__), name))
        return false;
#if IDEM_FULL
    return idem_dict_set(vm, dict, NAME(__doc__), doc ? doc : NONE) &&
           idem_dict_set(vm, dict, NAME(__package__), NONE) &&
           idem_dict_set(vm, dict, NAME(__loader__), NONE) && idem_dict_set(vm, dict, NAME(__spec__), NONE);
#else
    return true;
#endif
}

idem_value idem_module_new(idem_vm *vm, idem_value name)
{
    idem_value self = module_construct(vm, &idem_module_type, NULL, 0, NULL);
    if (self && !name_module(vm, self, name, NULL))
        idem_replace(vm, &self, NULL);
    return self;
}

static NATIVE(module_dict)
{
    return idem_retain(whole_dict(vm, args[0]));
}

#if !IDEM_TINY
static NATIVE(module_dir)
{
    idem_value hook = idem_retain(idem_dict_get_name(vm, existing_dict(vm, args[0]), NAME(__dir__)));
    idem_value names = hook ? idem_obj_call0(vm, hook) : idem_module_names(vm, args[0]);
    idem_release(vm, hook);
    return names;
}
#endif

#if IDEM_FULL
static bool module_init(idem_vm *vm, idem_value self, const idem_value *args, size_t count,
                        idem_value keywords)
{
    static const idem_signature signature = { "name doc", 1, 2 };
    idem_value bound[2];
    return idem_bind_arguments(vm, NAME(module), &signature, args, count, keywords, bound) &&
           idem_expect_str(vm, bound[0], "module() argument 'name'") &&
           name_module(vm, self, bound[0], bound[1]);
}

enum { ANNOTATE, ANNOTATIONS };

static NATIVE(annotation_property)
{
    idem_value name = variant == ANNOTATE ? NAME(__annotate__) : NAME(__annotations__);
    idem_value dict = writable_dict(vm, args[0]);
    if (!dict)
        return NULL;
    if (args[1] == UNBOUND) {
        int deleted = idem_dict_delete(vm, dict, name);
        return deleted > 0 ? NONE : deleted ? NULL : raise_missing(vm, args[0], name);
    }
    if (args[1])
        return idem_dict_set(vm, dict, name, args[1]) ? NONE : NULL;
    idem_value value = idem_retain(idem_dict_get_name(vm, dict, name));
    if (value || variant == ANNOTATE)
        return value ? value : NONE;
    /* A body that is still running may annotate more names. */
    value = idem_call_annotate(vm, idem_dict_get_name(vm, dict, NAME(__annotate__)));
    if (value && !has_flag(args[0], MODULE_INITIALISING) && !idem_dict_set(vm, dict, name, value))
        idem_replace(vm, &value, NULL);
    return value;
}
#endif

static const idem_member module_members[] = {
    PROPERTY(&idem_module_type, __dict__, module_dict, 0),
#if !IDEM_TINY
    METHOD(&idem_module_type, __dir__, module_dir, 0, 0),
    CONSTANT(__doc__, &idem_none),
#endif
#if IDEM_FULL
    WRITABLE_PROPERTY(&idem_module_type, __annotate__, annotation_property, ANNOTATE),
    WRITABLE_PROPERTY(&idem_module_type, __annotations__, annotation_property, ANNOTATIONS),
#endif
    END_OF_MEMBERS,
};

static const idem_slots module_slots = {
    .destroy = module_destroy,
#if IDEM_FULL
    .init = module_init,
#endif
    .repr = module_repr,
    .get_attr = module_get_attr,
    .set_attr = module_set_attr,
};

const idem_type idem_module_type = {
    STATIC_TYPE(module, KIND_MODULE, idem_module, 2),
    .flags = (IDEM_FULL ? TYPE_SUBCLASSABLE : 0) | TYPE_HAS_DICT | TYPE_WEAKLY_REFERABLE,
    .slots = &module_slots,
    .members = module_members,
#if IDEM_FULL
    .construct = module_construct,
#endif
};
