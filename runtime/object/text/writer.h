/* Builds a str or bytes piece by piece.
 *
 * Failure is sticky: once `failed` is set, an exception is set too, and later writes do nothing. So a caller
 * checks only at the end, and in loops. A writer must not be moved, and must be finished or discarded. */
#ifndef IDEM_OBJECT_TEXT_WRITER_H
#define IDEM_OBJECT_TEXT_WRITER_H

#include <stdarg.h>

#include "core/type.h"

struct idem_writer {
    idem_vm *vm;
    char *data; /* `first`, until that is outgrown */
    size_t size;
    size_t capacity;
    bool failed; /* set it yourself after raising */
    char first[39];
};

void idem_writer_init(idem_writer *out, idem_vm *vm);
idem_value idem_writer_finish_str(idem_writer *out);
idem_value idem_writer_finish_bytes(idem_writer *out);
void idem_writer_discard(idem_writer *out);

/* For the condition of a loop that writes: spends a little, and tells whether the writer has not failed. */
bool idem_writer_proceeds(idem_writer *out);
/* Makes room for `size` more bytes. */
bool idem_writer_reserve(idem_writer *out, size_t size);
/* Adds `size` bytes for the caller to fill; NULL on failure. */
char *idem_writer_extend(idem_writer *out, size_t size);
void idem_write(idem_writer *out, const void *data, size_t size);
/* Takes a str or bytes and writes its data; NULL makes the writer fail. */
void idem_write_taken(idem_writer *out, idem_value text);
void idem_write_decimal(idem_writer *out, int32_t value);
/* Raises and makes the writer fail, unless it has failed already. */
void idem_writer_raise(idem_writer *out, const idem_type *type, const char *format, ...);
void idem_write_text(idem_writer *out, const char *text);
void idem_write_byte(idem_writer *out, char byte);
void idem_write_repeated(idem_writer *out, char byte, size_t count);
void idem_write_code_point(idem_writer *out, uint32_t code_point);
void idem_write_fill(idem_writer *out, uint32_t code_point, size_t count);

/* %s C string   %.*s int size and bytes   %d int   %z size_t   %x unsigned, in hex   %p address   %%
 * %c code point   %S str(value)   %R repr(value)   %T name of value's type   %N name of a type
 * %V the text of a str, whatever its class says   %F another format, which takes the arguments that
 * follow it. A format is ASCII; see core/phrases.h. */
void idem_write_format(idem_writer *out, const char *format, ...);
void idem_write_format_list(idem_writer *out, const char *format, va_list arguments);
idem_value idem_str_format(idem_vm *vm, const char *format, ...);
idem_value idem_str_format_list(idem_vm *vm, const char *format, va_list arguments);

#endif
