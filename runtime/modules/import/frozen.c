/* Finds frozen modules and the names that they bring. */
#include "modules/import/frozen.h"

#include "core/state.h"
#include "modules/import/packed.h"
#include "object/text/str.h"

/* What follows a dotted name at the start of a path; "" if the path does not start with it. */
static const char *path_after(const char *path, const char *name)
{
    for (; *name; name++, path++) {
        if (*name == '/' || *path != (*name == '.' ? '/' : *name))
            return "";
    }
    return path;
}

/* newlib's strcmp takes 440 bytes. */
static bool is_text(const char *text, const char *expected)
{
    return strlen(text) == strlen(expected) && memcmp(text, expected, strlen(expected)) == 0;
}

/* A package wins over a module, and a module over a bare directory. */
static idem_value find_in_image(const idem_frozen *image, const char *name, idem_value *package)
{
    idem_value module = NULL, inside = NULL;
    for (const idem_code *const *code = image->modules; *code; code++) {
        const char *rest = path_after(str_data((*code)->filename), name);
        /* A file's name stands for the directory, so that no search of the file system finds more in it. */
        if (*rest == '/')
            inside = (*code)->filename;
        if (is_text(rest, "/__init__.py")) {
            *package = inside;
            return VALUE(*code);
        }
        if (is_text(rest, ".py"))
            module = VALUE(*code);
    }
    if (module || !inside)
        return module;
    *package = inside;
    return NONE;
}

idem_value idem_find_frozen(idem_vm *vm, const char *name, idem_value *package)
{
    const idem_frozen *image = vm->session.config.frozen;
    *package = NULL;
    return image ? find_in_image(image, name, package) : NULL;
}

idem_value idem_load_frozen(idem_vm *vm, const char *name, idem_value *package)
{
    idem_value code = idem_find_frozen(vm, name, package);
#if IDEM_FULL
    if (!code)
        code = find_in_image(&idem_library, name, package);
    for (const char *module = NULL; !code && (module = idem_packed_next(module));) {
        const char *rest = path_after(module, name);
        bool is_package = is_text(rest, "/__init__.py");
        if (is_package || is_text(rest, ".py")) {
            code = idem_packed_compile(vm, module);
            *package = code && is_package ? ((const idem_code *)code)->filename : NULL;
            break;
        }
    }
#endif
    return code;
}

/* The library's names are among the built-in ones. */
const idem_sorted_names *idem_frozen_names(idem_vm *vm, size_t index)
{
    const idem_frozen *image = vm->session.config.frozen;
    return image && index == 0 ? &image->names : NULL;
}
