/* The import statement. A module enters sys.modules before its body runs, which is what lets imports be
 * circular, and leaves it again if the body fails. */
#include "modules/import/import.h"
#include "memory/heap.h"
#include "modules/import/frozen.h"
#include "modules/import/packed.h"
#include "modules/import/source.h"
#include "modules/table.h"
#include "object/containers/dict_table.h"
#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/functions/module.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/intern.h"
#include "object/text/str.h"
#include "object/text/writer.h"
#include "vm/vm.h"

/* Of a full dotted name, in bytes. It keeps every loop over a name short. */
enum { MAX_NAME_SIZE = 255 };

idem_value idem_imported_modules(idem_vm *vm)
{
    idem_session *session = &vm->session;
    if (session->modules)
        return session->modules;
    idem_value modules = idem_dict_new(vm, 4);
    if (modules && idem_dict_set(vm, modules, NAME(sys), VALUE(&idem_sys_module)) &&
        idem_dict_set(vm, modules, NAME(builtins), VALUE(&idem_builtins_module)) &&
        (!session->main || idem_dict_set(vm, modules, NAME(__main__), session->main)))
        return session->modules = modules;
    idem_release(vm, modules);
    return NULL;
}

/* Borrowed, or NULL. */
static idem_value already_imported(idem_vm *vm, idem_value name)
{
    return idem_dict_get_name(vm, vm->session.modules, name);
}

static idem_value raise_not_found(idem_vm *vm, const char *format, idem_value name, idem_value detail)
{
    /* Its repr may drop the reference that the caller borrowed. */
    idem_raise(vm, &idem_module_not_found_error, format, idem_retain(name), detail);
    if (IDEM_FULL)
        idem_error_set(vm, &idem_import_error, FIELD_NAME, name);
    idem_release(vm, name);
    return NULL;
}

/* The size of what comes before the last dot in the first `size` bytes; 0 if they hold none. */
static size_t parent_size(idem_value name, size_t size)
{
    while (size && str_data(name)[--size] != '.')
        continue;
    return size;
}

static idem_value name_prefix(idem_vm *vm, idem_value name, size_t size)
{
    return idem_str_new(vm, str_data(name), size);
}

static bool describe_module(idem_vm *vm, idem_value dict, idem_value name, idem_value code,
                            idem_value package)
{
    if (!IDEM_TINY && code != NONE &&
        !idem_dict_set(vm, dict, NAME(__file__), ((const idem_code *)code)->filename))
        return false;
    if (package && !idem_dict_set_taken(vm, dict, NAME(__path__), idem_list_new(vm, &package, 1)))
        return false;
    return idem_dict_set_taken(vm, dict, NAME(__package__),
                               package ? idem_retain(name)
                                       : name_prefix(vm, name, parent_size(name, str_size(name))));
}

/* Not by idem_dict_delete, which an abort or an interrupt would always stop. */
static OWN_FRAME void forget_failed_module(idem_vm *vm, idem_value name)
{
    idem_dict *modules = as_dict(vm->session.modules);
    const idem_dict_entry *entry = idem_dict_find_name(vm, VALUE(modules), name);
    if (entry) {
        idem_dict_entry taken = idem_dict_take(vm, modules, (size_t)(entry - modules->entries));
        idem_release(vm, taken.key);
        idem_release(vm, taken.value);
    }
}

#if !IDEM_TINY
/* idem_find_source in the directories of a package, or in sys.path if parent is NULL. */
static idem_value find_source(idem_vm *vm, idem_value name, idem_value parent, idem_value *package)
{
    idem_value directories = NULL;
    int found = idem_obj_find_attr(vm, parent ? parent : VALUE(&idem_sys_module),
                                   parent ? NAME(__path__) : NAME(path), &directories);
    if (IDEM_FULL && !found && parent) {
        idem_value parent_name = name_prefix(vm, name, parent_size(name, str_size(name)));
        if (parent_name)
            raise_not_found(vm, "No module named %R; %R is not a package", name, parent_name);
        idem_release(vm, parent_name);
    }
    if (found <= 0)
        return NULL;
    idem_value code = idem_find_source(vm, name, directories, package);
    idem_release(vm, directories);
    return code;
}
#endif

/* Enters an empty module in sys.modules and returns it, with the code that is to fill it in *body, or None
 * for a bare directory. Returns NULL with no exception set if there is no such module. It is kept apart from
 * running that code, so that nested imports take little of the C stack. */
static OWN_FRAME idem_value prepare_module(idem_vm *vm, idem_value name, idem_value parent UNUSED,
                                           idem_value *body)
{
    if (!idem_check_stack(vm) || idem_has_null_byte(vm, name))
        return NULL;
    idem_value package, code = idem_load_frozen(vm, str_data(name), &package);
    idem_retain(package);
#if !IDEM_TINY
    if (!code && !vm->exception)
        code = find_source(vm, name, parent, &package);
#endif
    idem_value module = code ? idem_module_new(vm, name) : NULL;
    if (module && !(describe_module(vm, ((idem_module *)module)->dict, name, code, package) &&
                    idem_dict_set(vm, vm->session.modules, name, module)))
        idem_replace(vm, &module, NULL);
    idem_release(vm, package);
    *body = code;
    return module;
}

static bool run_module(idem_vm *vm, idem_value name, idem_value module, idem_value body)
{
    idem_value dict = ((idem_module *)module)->dict;
    module->header |= MODULE_INITIALISING;
    idem_value result = body == NONE ? NONE : idem_vm_run_code(vm, (const idem_code *)body, dict, dict);
    module->header &= ~(uint32_t)MODULE_INITIALISING;
    if (!result)
        forget_failed_module(vm, name);
    idem_release(vm, result);
    return result;
}

/* Returns what sys.modules holds, since a body may put something else in its place. */
static OWN_FRAME idem_value bind_in_parent(idem_vm *vm, idem_value parent, idem_value name)
{
    idem_value module = idem_retain(already_imported(vm, name));
    if (!module || !parent)
        return module ? module : idem_raise_with(vm, &idem_key_error, name);
    size_t start = parent_size(name, str_size(name)) + 1;
    idem_value leaf = idem_intern_bytes(vm, str_data(name) + start, str_size(name) - start);
    if (!(leaf && idem_obj_set_attr(vm, parent, leaf, module)) &&
        !idem_error_catch(vm, &idem_attribute_error))
        idem_replace(vm, &module, NULL);
    idem_release(vm, leaf);
    return module;
}

/* Imports a module whose parent, if it has one, is imported. Returns NULL with no exception set if there is
 * no such module. */
static idem_value import_child(idem_vm *vm, idem_value name, idem_value parent)
{
    idem_value module = already_imported(vm, name);
    if (module == NONE)
        return IDEM_FULL ? raise_not_found(vm, "import of %S halted; None in sys.modules", name, NULL) : NULL;
    if (module)
        return idem_retain(module);
    if (str_size(name) > MAX_NAME_SIZE)
        return NULL;
    module = vm->session.load_native ? vm->session.load_native(vm, name) : NULL;
    if (module || vm->exception)
        return module;
    module = idem_builtin_module_named(vm, name);
    if (module)
        return idem_dict_set(vm, vm->session.modules, ((idem_module *)module)->name, module) ? module : NULL;
    idem_value body = NULL;
    module = prepare_module(vm, name, parent, &body);
    bool ran = module && run_module(vm, name, module, body);
    idem_release(vm, module);
    idem_release(vm, body);
    return ran ? bind_in_parent(vm, parent, name) : NULL;
}

/* Imports each package on the way to a full name, and returns the last module. */
static idem_value import_absolute(idem_vm *vm, idem_value name)
{
    idem_value module = NULL;
    size_t size = str_size(name);
    if (size > MAX_NAME_SIZE)
        return raise_not_found(vm, "No module named %R", name, NULL);
    for (size_t end = already_imported(vm, name) ? size : 1; end <= size; end++) {
        if (end < size && str_data(name)[end] != '.')
            continue;
        idem_value part = end < size ? name_prefix(vm, name, end) : idem_retain(name);
        idem_replace(vm, &module, part ? import_child(vm, part, module) : NULL);
        if (!module && !vm->exception)
            raise_not_found(vm, "No module named %R", part, NULL);
        idem_release(vm, part);
        if (!module)
            break;
    }
    return module;
}

static OWN_FRAME idem_value resolve_relative(idem_vm *vm, idem_value name, idem_value globals, int level)
{
    if (!IDEM_TINY && (!globals || kind_of(globals) != KIND_DICT))
        return idem_raise_type_error(vm, "globals must be a dict");
    idem_value package = idem_dict_get_name(vm, globals, NAME(__package__));
    bool names_package = true;
    if (!package || package == NONE) {
        package = idem_dict_get_name(vm, globals, NAME(__name__));
        names_package = idem_dict_get_name(vm, globals, NAME(__path__)) != NULL;
    }
    size_t size = package && is_str(package) ? str_size(package) : 0;
    if (size > MAX_NAME_SIZE)
        return raise_not_found(vm, "No module named %R", package, NULL);
    if (!names_package)
        size = parent_size(package, size);
    const char *problem = size ? "beyond top-level package" : "with no known parent package";
    while (--level && size)
        size = parent_size(package, size);
    if (!size)
        return idem_raise(vm, &idem_import_error, "attempted relative import %s", problem);
    /* The result must end with the name itself, whatever a subclass's __str__ says. */
    return idem_str_format(vm, str_size(name) ? "%.*s.%.*s" : "%.*s", (int)size, str_data(package),
                           (int)str_size(name), str_data(name));
}

/* "<module.__name__>.<name>", or NULL with no exception set if the module has no name. */
static idem_value child_name(idem_vm *vm, idem_value module, idem_value name)
{
    idem_value module_name = idem_module_text(vm, module, NAME(__name__));
    return module_name ? idem_str_format(vm, "%V.%S", module_name, name) : NULL;
}

/* Returns whether the attribute exists. */
static int has_attribute(idem_vm *vm, idem_value object, idem_value name)
{
    idem_value value = NULL;
    int found = idem_obj_find_attr(vm, object, name, &value);
    if (found > 0)
        idem_release(vm, value);
    return found;
}

static bool check_allowed(idem_vm *vm, idem_value name)
{
    const idem_config *config = &vm->session.config;
    if (!config->may_import)
        return true;
    if (str_size(name) > MAX_NAME_SIZE)
        return raise_not_found(vm, "No module named %R", name, NULL);
    idem_value top = name_prefix(vm, name, strcspn(str_data(name), "."));
    bool allowed = top && (config->may_import(config->context, str_data(top)) ||
                           raise_not_found(vm, "No module named %R", top, NULL));
    idem_release(vm, top);
    return allowed;
}

/* Imports those of the names that a package lacks and has as submodules. "*" stands for its __all__. A script
 * can give a package any name, so that is checked again. */
static bool import_submodules(idem_vm *vm, idem_value package, idem_value names, bool from_all, bool trusted)
{
    idem_value iterator = idem_obj_iter(vm, names), name;
    while (!vm->exception && (name = idem_obj_next(vm, iterator))) {
        idem_value other = NULL;
        bool valid = idem_expect_str(vm, name, "an imported name");
        if (valid && !IDEM_TINY && idem_str_equals_text(name, "*")) {
            if (!from_all && idem_obj_find_attr(vm, package, NAME(__all__), &other) > 0)
                import_submodules(vm, package, other, true, trusted);
        } else if (valid && !has_attribute(vm, package, name) && (other = child_name(vm, package, name)) &&
                   (trusted || check_allowed(vm, other))) {
            idem_release(vm, import_child(vm, other, package));
        }
        idem_release(vm, other);
        idem_release(vm, name);
    }
    idem_release(vm, iterator);
    return !vm->exception;
}

static bool is_package(idem_vm *vm, idem_value module)
{
    return kind_of(module) == KIND_MODULE &&
           idem_dict_get_name(vm, ((idem_module *)module)->dict, NAME(__path__));
}

/* `import a.b.c` gives a, and `from a.b import c` gives a.b. Takes the innermost module. */
static OWN_FRAME idem_value choose_result(idem_vm *vm, idem_value module, idem_value name,
                                          idem_value full_name, idem_value from_list, bool trusted)
{
    int importing_from = idem_obj_truth(vm, from_list);
    const char *dot = memchr(str_data(name), '.', str_size(name));
    if (!importing_from && dot) {
        size_t tail = str_size(name) - (size_t)(dot - str_data(name));
        idem_value top = name_prefix(vm, full_name, str_size(full_name) - tail);
        idem_replace(vm, &module, top ? import_absolute(vm, top) : NULL);
        idem_release(vm, top);
    } else if (importing_from > 0 && is_package(vm, module)) {
        import_submodules(vm, module, from_list, false, trusted);
    }
    if (vm->exception)
        idem_replace(vm, &module, NULL);
    return module;
}

idem_value idem_import_module(idem_vm *vm, idem_value name)
{
    return idem_imported_modules(vm) ? import_absolute(vm, name) : NULL;
}

static idem_value import(idem_vm *vm, idem_value name, idem_value globals, idem_value from_list, int level,
                         bool trusted)
{
    if (!IDEM_TINY && !level && (!str_size(name) || str_data(name)[0] == '.'))
        return idem_raise_value_error(vm, "Empty module name");
    idem_value full_name = level ? resolve_relative(vm, name, globals, level) : idem_retain(name);
    idem_value module = full_name && (trusted || check_allowed(vm, full_name)) && idem_imported_modules(vm)
                            ? import_absolute(vm, full_name)
                            : NULL;
    if (module)
        module = choose_result(vm, module, name, full_name, from_list, trusted);
    idem_release(vm, full_name);
    return module;
}

#if !IDEM_TINY
NATIVE(idem_builtin_import)
{
    int32_t level = 0;
    if (!idem_expect_str(vm, args[0], "module name") || (args[4] && !idem_to_int32(vm, args[4], &level)))
        return NULL;
    if (level < 0)
        return idem_raise_value_error(vm, "level must be >= 0");
    return import(vm, args[0], args[1], args[3] ? args[3] : NONE, level, false);
}

static NOINLINE idem_value call_import_hook(idem_vm *vm, idem_value hook, idem_value name, idem_value globals,
                                            idem_value from_list, int level)
{
    idem_value args[] = { name, globals, NONE, from_list, idem_int_new(vm, level) };
    idem_retain(hook);
    idem_value module = args[4] ? idem_obj_call(vm, hook, args, COUNT_OF(args), NULL) : NULL;
    idem_release(vm, args[4]);
    idem_release(vm, hook);
    return module;
}
#endif

idem_value idem_import_name(idem_vm *vm, idem_value name, idem_value globals, idem_value from_list, int level)
{
#if !IDEM_TINY
    idem_dict_entry *replaced;
    idem_value hook = idem_module_find(vm, VALUE(&idem_builtins_module), NAME(__import__), &replaced);
    if (replaced)
        return call_import_hook(vm, hook, name, globals, from_list, level);
#endif
    const idem_code *importer = !IDEM_TINY && vm->frame ? vm->frame->function->code : NULL;
    bool trusted =
        !importer || !is_in_heap(vm, importer) || (IDEM_FULL && has_flag(importer, CODE_OF_LIBRARY));
    return import(vm, name, globals, from_list, level, trusted);
}

static idem_value raise_cannot_import(idem_vm *vm, idem_value module, idem_value name)
{
    idem_value module_name = idem_retain(idem_module_text(vm, module, NAME(__name__)));
    idem_value file = IDEM_TINY ? NULL : idem_retain(idem_module_text(vm, module, NAME(__file__)));
    bool circular = IDEM_FULL && kind_of(module) == KIND_MODULE && has_flag(module, MODULE_INITIALISING);
    static const char no_name[] = "<unknown module name>", no_file[] = "unknown location";
    idem_raise(vm, &idem_import_error,
               circular
                   ? "cannot import name %R from partially initialized module '%.*s' (most likely due to a "
                     "circular import) (%.*s)"
                   : "cannot import name %R from '%.*s' (%.*s)",
               name, (int)(module_name ? str_size(module_name) : sizeof no_name - 1),
               module_name ? str_data(module_name) : no_name,
               (int)(file ? str_size(file) : sizeof no_file - 1), file ? str_data(file) : no_file);
    if (IDEM_FULL) {
        idem_error_set(vm, &idem_import_error, FIELD_NAME, module_name);
        idem_error_set(vm, &idem_import_error, FIELD_PLACE, file);
    }
    idem_release(vm, module_name);
    idem_release(vm, file);
    return NULL;
}

idem_value idem_import_from(idem_vm *vm, idem_value module, idem_value name)
{
    idem_value value = NULL;
    int found = idem_obj_find_attr(vm, module, name, &value);
    if (found)
        return found > 0 ? value : NULL;
    /* In a circular import, a submodule is in sys.modules before its package has it. */
    idem_value full_name = child_name(vm, module, name);
    value = full_name ? idem_retain(already_imported(vm, full_name)) : NULL;
    idem_release(vm, full_name);
    return value || vm->exception ? value : raise_cannot_import(vm, module, name);
}

bool idem_import_star(idem_vm *vm, idem_value module, idem_value namespace)
{
    idem_value names = NULL, name;
    int listed = idem_obj_find_attr(vm, module, NAME(__all__), &names);
    if (!listed)
        names = kind_of(module) == KIND_MODULE ? idem_module_names(vm, module)
                                               : idem_obj_get_attr(vm, module, NAME(__dict__));
    if (vm->exception)
        return false;
    idem_value iterator = idem_obj_iter(vm, names);
    while (!vm->exception && (name = idem_obj_next(vm, iterator))) {
        if (idem_expect_str(vm, name, "an imported name") && (listed || str_data(name)[0] != '_')) {
            idem_value value = idem_obj_get_attr(vm, module, name);
            if (value)
                idem_obj_set_item(vm, namespace, name, value);
            idem_release(vm, value);
        }
        idem_release(vm, name);
    }
    idem_release(vm, iterator);
    idem_release(vm, names);
    return !vm->exception;
}
