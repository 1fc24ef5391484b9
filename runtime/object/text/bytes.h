/* bytes, which is laid out as idem_str, bytearray, and the buffer protocol. */
#ifndef IDEM_OBJECT_TEXT_BYTES_H
#define IDEM_OBJECT_TEXT_BYTES_H

#include "core/type.h"

typedef struct {
    idem_object head;
    uint32_t size;
    uint32_t capacity;
    uint32_t exports; /* live memoryviews; while there are any, the size cannot change */
    uint8_t *data;
} idem_bytearray;

/* Returns the shared object for no bytes or one. */
idem_value idem_bytes_new(idem_vm *vm, const void *data, size_t size);
/* Zero-filled if data is NULL. */
idem_value idem_bytearray_new(idem_vm *vm, const void *data, size_t size);

/* Raises TypeError unless value is bytes-like, and writable if that is asked for. */
bool idem_get_buffer(idem_vm *vm, idem_value value, idem_buffer *buffer, bool writable);
/* The same for reading, and a str gives its UTF-8. */
bool idem_get_bytes(idem_vm *vm, idem_value value, idem_buffer *buffer);
/* Whether the value's type lends bytes at all. Never raises. */
bool idem_has_buffer(idem_value value);

/* Converts anything with __index__ to a byte; ValueError outside 0..255. */
int idem_to_byte(idem_vm *vm, idem_value value);
/* Writes a bytes-like object, or an iterable of ints. */
void idem_write_bytes_of(idem_writer *out, idem_value source);
/* Writes what the arguments of bytes() or bytearray() describe. */
void idem_write_bytes_arguments(idem_writer *out, const idem_type *type, const idem_value *args, size_t count,
                                idem_value keywords);

/* Writes the items of a memoryview in order, even if they are not adjacent. */
void idem_write_memoryview(idem_writer *out, idem_value view);

#endif
