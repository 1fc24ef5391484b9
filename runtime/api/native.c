/* The embedder's native modules. Their tables hold plain C strings, so importing one builds an ordinary
 * module from it, with ordinary classes, in which only the callables still point to the rows. */
#include "api/job.h"
#include "memory/heap.h"
#include "object/classes/cache.h"
#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/functions/function.h"
#include "object/functions/module.h"
#include "object/numbers/float.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/intern.h"
#include "object/text/str.h"
#include "object/text/writer.h"

/* A function, method or property; or, under __native__ in a class, the row that made the class. */
typedef struct {
    idem_typed typed;
    const idem_entry *entry;
} row_object;

typedef struct {
    idem_typed typed;
    const idem_native_class *definition; /* NULL until the payload exists */
    void *payload;
} native_instance;

static const idem_type function_type, property_type;

static const idem_entry *entry_of(idem_value row)
{
    return ((const row_object *)row)->entry;
}

/* The caller's own last error is put aside, so that only one from this call can be raised. */
static idem_value invoke(idem_vm *vm, const idem_entry *entry, idem_native function, const idem_value *args,
                         size_t count)
{
    if (!idem_check_stack(vm) || !spend(vm, 1))
        return NULL;
    idem_session *session = &vm->session;
    idem_value outer_error = session->last_error, outer_message = session->error_message;
    session->last_error = session->error_message = NULL;
    idem_value result = function(vm, args, count), error = idem_retain(session->last_error);
    idem_set_last_error(vm, NULL);
    if (vm->aborting)
        idem_replace(vm, &result, NULL);
    if (result || vm->aborting)
        idem_replace(vm, &error, NULL);
    session->last_error = outer_error;
    session->error_message = outer_message;
    if (error)
        return idem_raise_object(vm, error);
    return result ? result : idem_raise(vm, &idem_runtime_error, "%s() failed without an error", entry->name);
}

static idem_value function_call(idem_vm *vm, idem_value self, const idem_value *args, size_t count,
                                idem_value keywords)
{
    const idem_entry *entry = entry_of(self);
    int given = (int)count - (entry->kind == IDEM_ENTRY_METHOD);
    int expected = given < entry->least ? entry->least : entry->most;
    if (!entry->function)
        return idem_raise_type_error(vm, "'%T' object is not callable", self);
    if (keywords && tuple_count(keywords))
        return idem_raise_type_error(vm, "%s() takes no keyword arguments", entry->name);
    if (given < 0)
        return idem_raise_type_error(vm, "unbound method %s() needs an argument", entry->name);
    if (given >= entry->least && (given <= entry->most || entry->most == IDEM_ANY_COUNT))
        return invoke(vm, entry, entry->function, args, count);
    return idem_raise_type_error(vm, "%s expected %s%d argument%s, got %d", entry->name,
                                 entry->least == entry->most ? ""
                                 : given < expected          ? "at least "
                                                             : "at most ",
                                 expected, expected == 1 ? "" : "s", given);
}

static idem_value row_get(idem_vm *vm, idem_value self, idem_value instance, const idem_type *owner UNUSED)
{
    const idem_entry *entry = entry_of(self);
    if (instance && entry->kind == IDEM_ENTRY_PROPERTY)
        return invoke(vm, entry, entry->function, &instance, 1);
    return instance && entry->kind == IDEM_ENTRY_METHOD ? idem_bound_method_new(vm, self, instance)
                                                        : idem_retain(self);
}

static bool property_set(idem_vm *vm, idem_value self, idem_value instance, idem_value value)
{
    const idem_entry *entry = entry_of(self);
    if (!value || !entry->setter)
        return idem_raise(vm, &idem_attribute_error, "attribute '%s' of '%T' objects is not writable",
                          entry->name, instance);
    idem_value result = invoke(vm, entry, entry->setter, (idem_value[]){ instance, value }, 2);
    idem_release(vm, result);
    return result;
}

static void function_repr(idem_writer *out, idem_value self)
{
    idem_write_format(out, "<built-in function %s>", entry_of(self)->name);
}

static NATIVE(function_name)
{
    return idem_str_from_text(vm, entry_of(args[0])->name);
}

static const idem_member function_members[] = {
    PROPERTY(&function_type, __name__, function_name, 0),
    END_OF_MEMBERS,
};

static const idem_slots function_slots = { .call = function_call,
                                           .repr = function_repr,
                                           .descriptor_get = row_get };
static const idem_slots property_slots = { .descriptor_get = row_get, .descriptor_set = property_set };

static const idem_type function_type = {
    STATIC_TYPE(builtin_function_or_method, KIND_OTHER, row_object, 0),
    .slots = &function_slots,
    .members = function_members,
};

static const idem_type property_type = {
    STATIC_TYPE(getset_descriptor, KIND_OTHER, row_object, 0),
    .slots = &property_slots,
};

/* A script can move __native__ between classes, which is safe: an instance remembers its own definition. */
static CONSTRUCTOR(instance_construct)
{
    idem_value row = idem_type_lookup(vm, type, NAME(__native__));
    if (!row || !has_layout(row, &function_type) || entry_of(row)->kind != IDEM_ENTRY_CLASS)
        return idem_raise_type_error(vm, "cannot create '%N' instances", type);
    const idem_native_class *definition = entry_of(row)->pointer;
    void *payload = idem_raw_new(vm, definition->payload_size);
    native_instance *self = payload ? idem_object_new(vm, type, 0) : NULL;
    if (!self) {
        idem_raw_free(vm, payload, definition->payload_size);
        return NULL;
    }
    self->definition = definition;
    self->payload = memset(payload, 0, definition->payload_size);
    return VALUE(self);
}

static void instance_destroy(idem_vm *vm, idem_value value)
{
    const native_instance *self = (const native_instance *)value;
    if (self->definition->finalise)
        self->definition->finalise(vm->session.config.context, self->payload);
    idem_raw_free(vm, self->payload, self->definition->payload_size);
}

static const idem_slots instance_slots = { .destroy = instance_destroy };

static const idem_type instance_type = {
    STATIC_TYPE(native, KIND_OTHER, native_instance, 0),
    .flags = TYPE_SUBCLASSABLE | TYPE_WEAKLY_REFERABLE,
    .slots = &instance_slots,
    .construct = instance_construct,
};

void *idem_payload(idem_vm *vm, idem_value value, const idem_native_class *native_class)
{
    if (idem_check_call(vm, value && native_class) != IDEM_OK)
        return NULL;
    const native_instance *self = (const native_instance *)value;
    if (has_layout(value, &instance_type) && self->definition == native_class)
        return self->payload;
    idem_refuse_type(vm, value, "an instance of the native class");
    return NULL;
}

static idem_value row_new(idem_vm *vm, const idem_entry *entry)
{
    row_object *self =
        idem_object_new(vm, entry->kind == IDEM_ENTRY_PROPERTY ? &property_type : &function_type, 0);
    if (self)
        self->entry = entry;
    return VALUE(self);
}

static bool fill(idem_vm *vm, idem_value dict, const idem_entry *entries, idem_value module_name);

static idem_value class_new(idem_vm *vm, const idem_entry *entry, idem_value name, idem_value module_name)
{
    static const idem_tuple bases = { STATIC_HEAD(KIND_TUPLE), 1, { VALUE(&instance_type) } };
    const idem_native_class *definition = entry->pointer;
    idem_value dict = idem_check_stack(vm) ? idem_dict_new(vm, 0) : NULL, made = NULL;
    if (dict && idem_dict_set(vm, dict, NAME(__module__), module_name) &&
        idem_dict_set_taken(vm, dict, NAME(__native__), row_new(vm, entry)) &&
        fill(vm, dict, definition->entries, module_name))
        made =
            idem_obj_call(vm, VALUE(&idem_type_type), (idem_value[]){ name, VALUE(&bases), dict }, 3, NULL);
    idem_release(vm, dict);
    return made;
}

static idem_value value_of(idem_vm *vm, const idem_entry *entry, idem_value name, idem_value module_name)
{
    if (entry->kind == IDEM_ENTRY_INT)
        return idem_int_from_double(vm, entry->number);
    if (entry->kind == IDEM_ENTRY_FLOAT)
        return idem_float_new(vm, entry->number);
    if (entry->kind == IDEM_ENTRY_STR && entry->pointer)
        return idem_str_decode(vm, entry->pointer, strlen(entry->pointer));
    if (entry->kind == IDEM_ENTRY_CLASS && entry->pointer)
        return class_new(vm, entry, name, module_name);
    if (entry->kind >= IDEM_ENTRY_FUNCTION && entry->kind <= IDEM_ENTRY_PROPERTY && entry->function)
        return row_new(vm, entry);
    return idem_raise_value_error(vm, "the row %R of the native module %R is not valid", name, module_name);
}

static bool fill(idem_vm *vm, idem_value dict, const idem_entry *entries, idem_value module_name)
{
    bool going = true;
    for (const idem_entry *entry = entries; going && entry && entry->name; entry++) {
        idem_value name = idem_intern(vm, idem_str_decode(vm, entry->name, strlen(entry->name)));
        going = name && idem_dict_set_taken(vm, dict, name, value_of(vm, entry, name, module_name));
        idem_release(vm, name);
    }
    return going;
}

static idem_value load_native(idem_vm *vm, idem_value name)
{
    const idem_entry *entry = vm->session.native_modules;
    while (entry->name && !idem_str_equals_text(name, entry->name))
        entry++;
    idem_value module = entry->name ? idem_module_new(vm, name) : NULL;
    if (module && !(fill(vm, ((idem_module *)module)->dict, entry->pointer, name) &&
                    idem_dict_set(vm, vm->session.modules, name, module)))
        idem_replace(vm, &module, NULL);
    return module;
}

idem_status idem_set_modules(idem_vm *vm, const idem_entry *modules)
{
    const idem_entry *entry = modules;
    while (entry && entry->name && entry->kind == IDEM_ENTRY_MODULE)
        entry++;
    idem_status status = idem_check_call(vm, entry && !entry->name);
    if (status == IDEM_OK) {
        vm->session.native_modules = modules;
        vm->session.load_native = load_native;
    }
    return status;
}
