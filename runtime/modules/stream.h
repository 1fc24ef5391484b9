/* The standard streams, and writing to any stream. */
#ifndef IDEM_MODULES_STREAM_H
#define IDEM_MODULES_STREAM_H

#include "core/type.h"

/* sys.__stdin__, sys.__stdout__ and sys.__stderr__, in that order, which is that of their file numbers. */
extern const idem_typed idem_standard_streams[3];

/* The present sys.stdin, sys.stdout or sys.stderr, as `stream` names it. */
idem_value idem_stream_named(idem_vm *vm, idem_value stream);
/* file.write(text) for a str, and file.flush(). */
bool idem_stream_write_str(idem_vm *vm, idem_value file, idem_value text);
bool idem_stream_flush(idem_vm *vm, idem_value file);
/* file.write(str(value)). A str, a 32-bit int or a float needs no room to reach a standard stream. */
bool idem_stream_print(idem_vm *vm, idem_value file, idem_value value);

/* Writes UTF-8 to sys.stdout or sys.stderr, as `stream` names it, or to `stream` itself if that is no str. A
 * standard stream needs no allocation. */
bool idem_stream_write(idem_vm *vm, idem_value stream, const char *data, size_t size);
/* What the prompt does with an expression's value: prints it unless it is None, and sets builtins._. */
bool idem_display(idem_vm *vm, idem_value value);

#endif
