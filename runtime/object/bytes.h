/* bytes, which is laid out as idem_str, bytearray, and the buffer protocol. */
#ifndef IDEM_OBJECT_BYTES_H
#define IDEM_OBJECT_BYTES_H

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

#endif
