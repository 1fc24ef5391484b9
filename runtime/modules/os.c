/* The os module. In the full profile it is `_os`, on which library/os builds. Results are plain tuples, since
 * programs such as mpremote parse their reprs. */
#include "memory/heap.h"
#include "modules/file.h"
#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/functions/module.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/str.h"
#include "object/text/writer.h"

#if !IDEM_TINY

enum { MODE_DIRECTORY = 0x4000, MODE_FILE = 0x8000, TUPLE_FIELDS = 10, LONGEST_NAME = 63 };

typedef enum {
    OS_GETCWD,
    OS_MKDIR,
    OS_RENAME,
    OS_FORMAT,
    OS_STATVFS,
    OS_LISTDIR,
    OS_ILISTDIR,
    /* These first look at what the path names. */
    OS_STAT,
    OS_REMOVE,
    OS_RMDIR,
    OS_CHDIR,
} os_operation;

static idem_value tuple_of_numbers(idem_vm *vm, const uint32_t *numbers, size_t count)
{
    idem_value tuple = idem_tuple_new(vm, NULL, count);
    for (size_t i = 0; tuple && i < count; i++) {
        if (!(tuple_items(tuple)[i] = idem_int_from_u64(vm, numbers[i])))
            idem_replace(vm, &tuple, NULL);
    }
    return tuple;
}

static uint32_t mode_of(const idem_file_status *status)
{
    return status->is_directory ? MODE_DIRECTORY : MODE_FILE;
}

/* Takes the name, which may be NULL, and returns MicroPython's (name, mode, inode, size). */
static idem_value describe_entry(idem_vm *vm, idem_value directory, idem_value name)
{
    const idem_file_system *files = vm->session.config.files;
    idem_value path = name ? idem_str_format(vm, "%S/%S", directory, name) : NULL, entry = NULL;
    if (path) {
        idem_file_status status = { 0 };
        files->status(files->context, str_data(path) + (str_size(directory) == 1), &status);
        entry = tuple_of_numbers(vm, (uint32_t[]){ 0, mode_of(&status), 0, status.size }, 4);
    }
    if (entry)
        tuple_items(entry)[0] = idem_retain(name);
    idem_release(vm, path);
    idem_release(vm, name);
    return entry;
}

/* Fills the list. Returns the callback's result; other failures leave an exception. */
static int32_t list_directory(idem_vm *vm, idem_value path, idem_value list, bool described)
{
    const idem_file_system *files = vm->session.config.files;
    char *names = NULL;
    size_t capacity = 0;
    int32_t size;
    /* The directory may grow between two calls. */
    while ((size = files->list(files->context, str_data(path), names, capacity)) > (int32_t)capacity) {
        idem_raw_free(vm, names, capacity);
        capacity = (size_t)size;
        if (!(names = idem_raw_new(vm, capacity)))
            return 0;
    }
    for (int32_t at = 0; at < size && !vm->exception && spend(vm, 16);) {
        size_t name_size = strlen(names + at);
        idem_value name = idem_str_decode(vm, names + at, name_size);
        idem_list_append_taken(vm, list, described ? describe_entry(vm, path, name) : name);
        at += (int32_t)name_size + 1;
    }
    idem_raw_free(vm, names, capacity);
    return size;
}

static int act_on_existing(idem_vm *vm, os_operation operation, idem_value path, idem_value *result)
{
    const idem_file_system *files = vm->session.config.files;
    idem_file_status status = { 0 };
    int error = files->status(files->context, str_data(path), &status);
    if (error)
        return error;
    if (operation == OS_STAT) {
        uint32_t fields[TUPLE_FIELDS] = { mode_of(&status), [6] = status.size, status.modified,
                                          status.modified, status.modified };
        *result = tuple_of_numbers(vm, fields, TUPLE_FIELDS);
    } else if (!status.is_directory != (operation == OS_REMOVE)) {
        return status.is_directory ? -IDEM_EISDIR : -IDEM_ENOTDIR;
    } else if (operation == OS_CHDIR) {
        idem_replace(vm, &vm->session.directory, idem_retain(path));
    } else {
        return files->remove ? files->remove(files->context, str_data(path)) : -IDEM_EROFS;
    }
    return 0;
}

static int measure_space(idem_vm *vm, idem_value path, idem_value *result)
{
    const idem_file_system *files = vm->session.config.files;
    uint32_t space[3] = { 0 };
    int error = files->space ? files->space(files->context, str_data(path), space) : 0;
    uint32_t fields[TUPLE_FIELDS] = { space[0], space[0], space[1], space[2], space[2], [9] = LONGEST_NAME };
    *result = tuple_of_numbers(vm, fields, TUPLE_FIELDS);
    return error;
}

static int rename_to(idem_vm *vm, idem_value path, idem_value target)
{
    const idem_file_system *files = vm->session.config.files;
    idem_value new_path = idem_absolute_path(vm, target);
    int error = !new_path       ? 0
                : files->rename ? files->rename(files->context, str_data(path), str_data(new_path))
                                : -IDEM_EROFS;
    idem_release(vm, new_path);
    return error;
}

/* Every function of the module; the variant is an os_operation. */
static NATIVE(os_call)
{
    const idem_file_system *files = vm->session.config.files;
    bool lists = variant == OS_LISTDIR || variant == OS_ILISTDIR;
    idem_value given = variant == OS_GETCWD || variant == OS_FORMAT ? NULL : args[0];
    /* Clients written for MicroPython call the current directory ''. */
    bool may_be_empty = lists || variant == OS_STAT;
    idem_value path = idem_absolute_path(
        vm, (may_be_empty && given == EMPTY_STR) || (lists && given == NONE) ? NULL : given);
    if (!path || variant == OS_GETCWD)
        return path;
    idem_value result = NONE;
    int32_t outcome;
    if (variant >= OS_STAT)
        outcome = act_on_existing(vm, variant, path, &result);
    else if (lists)
        outcome = (result = idem_list_new(vm, NULL, 0))
                      ? list_directory(vm, path, result, variant == OS_ILISTDIR)
                      : 0;
    else if (variant == OS_STATVFS)
        outcome = measure_space(vm, path, &result);
    else if (variant == OS_RENAME)
        outcome = rename_to(vm, path, args[1]);
    else if (variant == OS_MKDIR)
        outcome = files->make_directory ? files->make_directory(files->context, str_data(path)) : -IDEM_EROFS;
    else
        outcome = files->format ? files->format(files->context) : -IDEM_EROFS;
    idem_release(vm, path);
    if (vm->exception || !idem_file_check(vm, outcome, given))
        idem_replace(vm, &result, NULL);
    else if (variant == OS_ILISTDIR)
        idem_replace(vm, &result, idem_obj_iter(vm, result));
    return result;
}

static const idem_member os_members[] = {
    FUNCTION(chdir, os_call, 1, 1, .variant = OS_CHDIR),
    FUNCTION(format, os_call, 0, 0, .variant = OS_FORMAT),
    FUNCTION(getcwd, os_call, 0, 0, .variant = OS_GETCWD),
    FUNCTION(ilistdir, os_call, 0, 1, .variant = OS_ILISTDIR),
    FUNCTION(listdir, os_call, 0, 1, .variant = OS_LISTDIR),
    FUNCTION(mkdir, os_call, 1, 2, .variant = OS_MKDIR),
    FUNCTION(remove, os_call, 1, 1, .variant = OS_REMOVE),
    FUNCTION(rename, os_call, 2, 2, .variant = OS_RENAME),
    FUNCTION(rmdir, os_call, 1, 1, .variant = OS_RMDIR),
    FUNCTION(stat, os_call, 1, 1, .variant = OS_STAT),
    FUNCTION(statvfs, os_call, 1, 1, .variant = OS_STATVFS),
    CONSTANT(sep, &idem_latin1_strs['/']),
    END_OF_MEMBERS,
};

#if IDEM_FULL
const idem_module idem__os_module = STATIC_MODULE(_os, os_members);
#else
const idem_module idem_os_module = STATIC_MODULE(os, os_members);
#endif

#endif
