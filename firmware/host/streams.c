/* The standard streams and the main script of the desktop command. */
#define _POSIX_C_SOURCE 200809L

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "hal.h"
#include "host/host.h"
#include "repl/repl.h"

void host_write(void *context UNUSED, idem_stream stream, const char *data, size_t size)
{
    if (stream == IDEM_STDOUT) {
        hal_console_write(data, size);
        return;
    }
    (void)fflush(stdout);
    (void)fwrite(data, 1, size, stderr);
}

ptrdiff_t host_read_line(void *context UNUSED, char *buffer, size_t capacity)
{
    size_t size = 0;
    repl_drop_delivered_break();
    while (size < capacity && (size == 0 || buffer[size - 1] != '\n')) {
        if (repl_take_break())
            return IDEM_INPUT_INTERRUPTED;
        int byte = hal_console_read();
        if (byte == HAL_CONSOLE_CLOSED)
            break;
        if (byte == HAL_CONSOLE_EMPTY)
            hal_console_wait();
        else
            buffer[size++] = (char)byte;
    }
    return (ptrdiff_t)size;
}

static char *read_to_end(FILE *file, size_t *size)
{
    char *data = NULL;
    *size = 0;
    for (size_t capacity = 4096; capacity; capacity *= 2) {
        char *larger = realloc(data, capacity);
        if (!larger)
            break;
        data = larger;
        *size += fread(data + *size, 1, capacity - *size, file);
        if (ferror(file))
            break;
        if (*size < capacity)
            return data;
    }
    free(data);
    return NULL;
}

char *host_read_all(const char *path, size_t *size)
{
    if (!path)
        return read_to_end(stdin, size);
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    char *data = read_to_end(file, size);
    int problem = errno;
    (void)fclose(file);
    errno = problem;
    return data;
}
