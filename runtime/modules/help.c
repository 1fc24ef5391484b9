/* help(). There are no docstrings in flash, so it lists names. */
#include "modules/builtins/builtins.h"
#include "modules/import/frozen.h"
#include "modules/import/packed.h"
#include "modules/stream.h"
#include "modules/table.h"
#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/functions/module.h"
#include "object/operations.h"
#include "object/text/str.h"
#include "object/text/writer.h"

#if !IDEM_TINY

static const char introduction[] = "This is Idem, Python 3.14 for microcontrollers.\n"
                                   "help(x) lists the names in x, and help('modules') the built-in modules.\n"
                                   "Tab completes a name. Ctrl-C interrupts, Ctrl-D resets, Ctrl-E pastes.\n";

/* Takes the text, which may be NULL. */
static bool print_text(idem_vm *vm, idem_value text)
{
    bool printed = text && idem_stream_write(vm, NAME(stdout), str_data(text), str_size(text));
    idem_release(vm, text);
    return printed;
}

#if IDEM_FULL
/* Adds a public top-level module, which is a file such as "name.py" or "name/__init__.py". */
static void add_file_name(idem_vm *vm, idem_value names, const char *path)
{
    const char *slash = strchr(path, '/');
    if (!vm->exception && *path != '_' && (!slash || slash[1] == '_'))
        idem_list_append_taken(vm, names,
                               idem_str_new(vm, path, (size_t)((slash ? slash : strchr(path, '.')) - path)));
}

static void add_frozen_names(idem_vm *vm, idem_value names, const struct idem_frozen *image)
{
    for (size_t i = 0; image && image->modules[i]; i++)
        add_file_name(vm, names, str_data(image->modules[i]->filename));
}
#endif

static idem_value module_names(idem_vm *vm)
{
    idem_value names = idem_list_new(vm, NULL, 0);
    const idem_module *module;
    for (size_t i = 0; !vm->exception && (module = idem_builtin_module_at(vm, i)); i++)
        idem_list_append(vm, names, module->name);

#if IDEM_FULL
    add_frozen_names(vm, names, vm->session.config.frozen);
    add_frozen_names(vm, names, &idem_library);
    for (const char *packed = NULL; (packed = idem_packed_next(packed));)
        add_file_name(vm, names, packed);
#endif
    if (vm->exception || !idem_list_sort(vm, names, NULL, false))
        idem_replace(vm, &names, NULL);
    return names;
}

NATIVE(idem_builtin_help)
{
    enum { LINE_WIDTH = 76 };
    idem_value subject = args[0], names = NULL, name;
    if (!subject)
        return idem_stream_write(vm, NAME(stdout), introduction, sizeof introduction - 1) ? NONE : NULL;
    if (is_str(subject) && idem_str_equals_text(subject, "modules"))
        names = module_names(vm);
    else if (print_text(vm, idem_str_format(vm, "%R, of type %T, has:\n", subject, subject)))
        names = idem_obj_dir(vm, subject);
    idem_value iterator = names ? idem_obj_iter(vm, names) : NULL;
    size_t column = 0;
    while (!vm->exception && (name = idem_obj_next(vm, iterator))) {
        if (is_str(name) && *str_data(name) != '_') {
            bool wraps = column + str_size(name) > LINE_WIDTH;
            column = (wraps ? 0 : column) + 2 + str_size(name);
            print_text(vm, idem_str_format(vm, "%s  %S", wraps ? "\n" : "", name));
        }
        idem_release(vm, name);
    }
    idem_release(vm, iterator);
    idem_release(vm, names);
    return !vm->exception && idem_stream_write(vm, NAME(stdout), "\n", 1) ? NONE : NULL;
}

#endif
