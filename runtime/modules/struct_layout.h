/* Packing and unpacking by a struct format. A format is an exact str or bytes, and is read afresh on each
 * call: that is as quick as finding a cached form would be, and takes no memory. */
#ifndef IDEM_MODULES_STRUCT_LAYOUT_H
#define IDEM_MODULES_STRUCT_LAYOUT_H

#include "object/text/writer.h"

extern const idem_type idem_struct_error;

typedef struct {
    idem_value format; /* borrowed */
    size_t size;
    size_t item_count;
} idem_struct_layout;

/* Checks a format and measures it. */
bool idem_struct_measure(idem_vm *vm, idem_value format, idem_struct_layout *layout);
/* Writes item_count values to an empty writer. May run Python code. */
void idem_struct_pack(idem_writer *out, const idem_struct_layout *layout, const idem_value *values);
/* Returns the tuple that `size` bytes hold. Runs no Python code. */
idem_value idem_struct_unpack(idem_vm *vm, const idem_struct_layout *layout, const uint8_t *data);

/* The full profile's shortcut for a plain format: a byte order, then a few int codes of up to 32 bits with no
 * counts. The first two return the size, or 0, raising nothing, to leave the job to the functions above. */
enum { MAX_PLAIN_FIELDS = 16, MAX_PLAIN_SIZE = MAX_PLAIN_FIELDS * 4 };
size_t idem_struct_pack_plain(idem_value format, const idem_value *values, size_t count, uint8_t *data);
size_t idem_struct_measure_plain(idem_value format);
idem_value idem_struct_unpack_plain(idem_vm *vm, idem_value format, const uint8_t *data);

#endif
