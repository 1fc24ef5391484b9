/* The desktop's files, as an idem_file_system. The state of an open file is its descriptor. */
#define _DEFAULT_SOURCE
#define _FILE_OFFSET_BITS 64

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "host/host.h"

static int outcome(int result)
{
    return result < 0 ? -errno : 0;
}

static int32_t size_of(const struct stat *status)
{
    return status->st_size > INT32_MAX ? -IDEM_EFBIG : (int32_t)status->st_size;
}

static int open_file(void *context UNUSED, void *file, const char *path, unsigned flags)
{
    int access = !(flags & IDEM_OPEN_WRITE) ? O_RDONLY : flags & IDEM_OPEN_READ ? O_RDWR : O_WRONLY;
    int descriptor =
        open(path,
             access | O_CLOEXEC | (flags & IDEM_OPEN_CREATE ? O_CREAT : 0) |
                 (flags & IDEM_OPEN_TRUNCATE ? O_TRUNC : 0) | (flags & IDEM_OPEN_EXCLUSIVE ? O_EXCL : 0),
             0666);
    struct stat status;
    if (descriptor >= 0 && fstat(descriptor, &status) == 0 && S_ISDIR(status.st_mode)) {
        close(descriptor);
        return -IDEM_EISDIR;
    }
    *(int *)file = descriptor;
    return outcome(descriptor);
}

static int close_file(void *context UNUSED, void *file)
{
    return outcome(close(*(int *)file));
}

static int32_t read_file(void *context UNUSED, void *file, uint32_t offset, void *buffer, size_t size)
{
    if (size > INT32_MAX - offset)
        size = INT32_MAX - offset;
    ssize_t count = pread(*(int *)file, buffer, size, offset);
    return count < 0 ? -errno : (int32_t)count;
}

static int write_file(void *context UNUSED, void *file, uint32_t offset, const void *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = pwrite(*(int *)file, (const char *)data + done, size - done, (off_t)(offset + done));
        if (count < 0)
            return -errno;
        done += (size_t)count;
    }
    return 0;
}

static int flush_file(void *context UNUSED, void *file UNUSED)
{
    return 0; /* nothing is held back */
}

static int32_t size_of_file(void *context UNUSED, void *file)
{
    struct stat status;
    return fstat(*(int *)file, &status) < 0 ? -errno : size_of(&status);
}

static int describe(void *context UNUSED, const char *path, idem_file_status *description)
{
    struct stat status;
    if (stat(path, &status) < 0)
        return -errno;
    int32_t size = size_of(&status);
    *description = (idem_file_status){ (uint32_t)size, (uint32_t)status.st_mtime, S_ISDIR(status.st_mode) };
    return size < 0 ? size : 0;
}

static int32_t list(void *context UNUSED, const char *path, char *names, size_t capacity)
{
    DIR *directory = opendir(path);
    if (!directory)
        return -errno;
    size_t total = 0;
    for (const struct dirent *entry; (entry = readdir(directory));) {
        size_t size = strlen(entry->d_name) + 1;
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0)
            continue;
        if (total + size <= capacity)
            memcpy(names + total, entry->d_name, size);
        total += size;
    }
    closedir(directory);
    return total > INT32_MAX ? -IDEM_EFBIG : (int32_t)total;
}

static int make_directory(void *context UNUSED, const char *path)
{
    return outcome(mkdir(path, 0777));
}

static int remove_path(void *context UNUSED, const char *path)
{
    return outcome(remove(path));
}

static int rename_path(void *context UNUSED, const char *path, const char *new_path)
{
    return outcome(rename(path, new_path));
}

static int measure_space(void *context UNUSED, const char *path, uint32_t figures[3])
{
    struct statvfs space;
    if (statvfs(path, &space) < 0)
        return -errno;
    figures[0] = (uint32_t)space.f_frsize;
    figures[1] = space.f_blocks > UINT32_MAX ? UINT32_MAX : (uint32_t)space.f_blocks;
    figures[2] = space.f_bavail > UINT32_MAX ? UINT32_MAX : (uint32_t)space.f_bavail;
    return 0;
}

const idem_file_system *host_file_system(void)
{
    static char directory[PATH_MAX];
    static const idem_file_system files = {
        .struct_size = sizeof(idem_file_system),
        .file_size = sizeof(int),
        .directory = directory,
        .open = open_file,
        .close = close_file,
        .read = read_file,
        .size = size_of_file,
        .status = describe,
        .list = list,
        .write = write_file,
        .flush = flush_file,
        .make_directory = make_directory,
        .remove = remove_path,
        .rename = rename_path,
        .space = measure_space,
    };
    return getcwd(directory, sizeof directory) ? &files : NULL;
}
