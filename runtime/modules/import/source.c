/* Finds and compiles a module's source. The text is freed before the module's body runs. */
#include "modules/import/source.h"
#include "compiler/compiler.h"
#include "memory/heap.h"
#include "modules/file.h"
#include "object/exceptions/exception.h"
#include "object/operations.h"
#include "object/text/str.h"
#include "object/text/writer.h"

#if !IDEM_TINY

static ptrdiff_t read_file(idem_vm *vm, idem_value path, char *buffer, size_t capacity)
{
    const idem_config *config = &vm->session.config;
    if (idem_has_null_byte(vm, path))
        return IDEM_NOT_FOUND;
    return config->read_source ? config->read_source(config->context, str_data(path), buffer, capacity)
                               : idem_file_read_source(vm, path, buffer, capacity);
}

idem_value idem_compile_file(idem_vm *vm, idem_value path)
{
    idem_value code = NULL;
    ptrdiff_t size = read_file(vm, path, NULL, 0);
    char *source = size >= 0 ? idem_raw_new(vm, (size_t)size) : NULL;
    if (source) {
        if (read_file(vm, path, source, (size_t)size) == size)
            code = idem_compile(vm, source, (size_t)size, path, COMPILE_EXEC);
        else if (!vm->exception)
            idem_raise_os_error(vm, IDEM_EIO, path);
        idem_raw_free(vm, source, (size_t)size);
    }
    return code;
}

static idem_value compile_file(idem_vm *vm, idem_value stem, const char *ending)
{
    idem_value path = idem_str_format(vm, "%S%s", stem, ending);
    idem_value code = path ? idem_compile_file(vm, path) : NULL;
    idem_release(vm, path);
    return code;
}

/* A package wins over a module, and a module over a bare directory, even one that was met earlier. */
static idem_value search_directory(idem_vm *vm, idem_value directory, const char *leaf, idem_value *package)
{
    size_t size = str_size(directory);
    idem_value stem =
        idem_str_format(vm, size && str_data(directory)[size - 1] != '/' ? "%S/%s" : "%S%s", directory, leaf);
    idem_value code = stem ? compile_file(vm, stem, "/__init__.py") : NULL;
    if (code) {
        idem_replace(vm, package, idem_retain(stem));
    } else if (!vm->exception) {
        code = compile_file(vm, stem, ".py");
        if (code)
            idem_replace(vm, package, NULL);
        else if (!*package && !vm->exception && read_file(vm, stem, NULL, 0) == IDEM_IS_DIRECTORY)
            *package = idem_retain(stem);
    }
    idem_release(vm, stem);
    return code;
}

idem_value idem_find_source(idem_vm *vm, idem_value name, idem_value directories, idem_value *package)
{
    const char *dot = strrchr(str_data(name), '.'), *leaf = dot ? dot + 1 : str_data(name);
    *package = NULL;
    if ((!vm->session.config.read_source && !vm->session.config.files) || !*leaf || strchr(leaf, '/') ||
        idem_has_null_byte(vm, name))
        return NULL;
    idem_value iterator = idem_obj_iter(vm, directories), code = NULL, directory;
    while (!code && !vm->exception && (directory = idem_obj_next(vm, iterator))) {
        if (is_str(directory))
            code = search_directory(vm, directory, leaf, package);
        idem_release(vm, directory);
    }
    idem_release(vm, iterator);
    if (vm->exception)
        idem_replace(vm, package, NULL);
    return code ? code : *package ? NONE : NULL;
}

#endif
