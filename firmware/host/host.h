/* What the parts of the desktop command share. */
#ifndef FIRMWARE_HOST_H
#define FIRMWARE_HOST_H

#include "core/state.h"

enum { EXIT_USAGE = 2, EXIT_LEAK = 99, EXIT_OUTPUT_FAILED = 120 };

typedef struct {
    const char *command;    /* -c */
    const char *script;     /* with neither, the program is on standard input */
    const char **arguments; /* sys.argv */
    size_t argument_count;
    size_t heap_size, stack_size, intern_capacity;
    bool interactive, serial, fill_intern_table;
} host_options;

/* Exits after --help, --version or a mistake. */
host_options host_parse_options(int count, char **words);

/* The callbacks of idem_config, on the standard streams and the file system. */
void host_write(void *context, idem_stream stream, const char *data, size_t size);
ptrdiff_t host_read_line(void *context, char *buffer, size_t capacity);
/* NULL if the current directory is gone. */
const idem_file_system *host_file_system(void);

/* Reads a whole file, or standard input if path is NULL, for the caller to free. NULL sets errno. */
char *host_read_all(const char *path, size_t *size);

#endif
