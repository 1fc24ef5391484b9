/* What open, os and import share: paths, errors, and reading a whole source file. */
#include "memory/heap.h"
#include "modules/file.h"
#include "object/exceptions/exception.h"
#include "object/operations.h"
#include "object/text/str.h"
#include "object/text/writer.h"

#if !IDEM_TINY

bool idem_file_check(idem_vm *vm, int32_t result, idem_value filename)
{
    return result >= 0 || idem_raise_os_error(vm, -result, filename);
}

/* Adds the parts of a path to one that is absolute and has no final slash. */
static void add_parts(idem_writer *out, const char *path)
{
    while (*path && !out->failed) {
        size_t size = 0;
        while (path[size] && path[size] != '/' && carry_on_at(out->vm, size))
            size++;
        if (size == 2 && path[0] == '.' && path[1] == '.') {
            while (out->size > 0 && out->data[--out->size] != '/' && carry_on_at(out->vm, out->size)) {
            }
        } else if (size > 1 || (size == 1 && *path != '.')) {
            idem_write_format(out, "/%.*s", (int)size, path);
        }
        path += size + (path[size] == '/');
        out->failed = out->failed || !spend(out->vm, 1);
    }
}

static idem_value resolve(idem_vm *vm, idem_value path)
{
    const idem_file_system *files = vm->session.config.files;
    if (!idem_expect_str(vm, path, "path"))
        return NULL;
    if (idem_has_null_byte(vm, path))
        return idem_raise_value_error(vm, "embedded null byte");
    if (!files || path == EMPTY_STR)
        return idem_raise_os_error(vm, files ? IDEM_ENOENT : IDEM_ENODEV, path);
    const char *directory = vm->session.directory ? str_data(vm->session.directory) : files->directory;
    idem_writer out;
    idem_writer_init(&out, vm);
    if (directory && *str_data(path) != '/')
        add_parts(&out, directory);
    add_parts(&out, str_data(path));
    if (out.size == 0)
        idem_write_byte(&out, '/');
    return idem_writer_finish_str(&out);
}

idem_value idem_absolute_path(idem_vm *vm, idem_value path)
{
    if (!path)
        return resolve(vm, VALUE(&idem_latin1_strs['.']));
#if IDEM_FULL
    idem_value method = is_str(path) ? NULL : idem_find_special(vm, path, NAME(__fspath__));
    if (method) {
        idem_value text = idem_call_special(vm, method, path, NULL, 0);
        idem_value absolute = text ? resolve(vm, text) : NULL;
        idem_release(vm, text);
        return absolute;
    }
#endif
    return resolve(vm, path);
}

ptrdiff_t idem_file_read_source(idem_vm *vm, idem_value path, char *buffer, size_t capacity)
{
    const idem_file_system *files = vm->session.config.files;
    idem_value absolute = idem_absolute_path(vm, path);
    idem_file_status status;
    ptrdiff_t result = IDEM_NOT_FOUND;
    if (absolute && files->status(files->context, str_data(absolute), &status) == 0)
        result = status.is_directory ? IDEM_IS_DIRECTORY : (ptrdiff_t)(status.size & INT32_MAX);
    if (result > 0 && capacity > 0) {
        void *file = idem_raw_new(vm, files->file_size);
        result = IDEM_NOT_FOUND;
        if (file && idem_file_check(vm,
                                    files->open(files->context, memset(file, 0, files->file_size),
                                                str_data(absolute), IDEM_OPEN_READ),
                                    path)) {
            int32_t size = files->read(files->context, file, 0, buffer, capacity);
            files->close(files->context, file);
            result = idem_file_check(vm, size, path) ? size : IDEM_NOT_FOUND;
        }
        idem_raw_free(vm, file, files->file_size);
    }
    idem_release(vm, absolute);
    return result;
}

#endif
