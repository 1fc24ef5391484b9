/* The format mini-language, which format(), f-strings, str.format and % share. */
#ifndef IDEM_OBJECT_TEXT_FORMAT_H
#define IDEM_OBJECT_TEXT_FORMAT_H

#include "object/text/text.h"

/* A zero means that the field was not given, except that precision is then -1. */
typedef struct {
    uint32_t fill;
    int32_t width;
    int32_t precision;
    uint32_t type;
    char align; /* one of < > ^ = */
    char sign;  /* one of + - and space */
    char grouping, fraction_grouping;
    bool has_fill, alternate, zero_pad, no_negative_zero;
} idem_format_spec;

extern const idem_format_spec idem_blank_format_spec;

/* format(value, spec); spec is a str, or NULL for none. */
idem_value idem_obj_format(idem_vm *vm, idem_value value, idem_value spec);

/* Writes format(value, spec). */
void idem_write_formatted(idem_writer *out, idem_value value, const char *spec, size_t spec_size);
/* Writes a str, cut to the spec's precision and padded to its width. */
void idem_write_padded(idem_writer *out, idem_value text, const idem_format_spec *spec);
bool idem_format_spend(idem_vm *vm);
/* For the condition of a loop over a format's bytes. An interrupt ends it, and is left in the instance. */
static ALWAYS_INLINE bool may_read_format(idem_vm *vm, const char *at)
{
    return (uintptr_t)at % TEXT_CHUNK || idem_format_spend(vm);
}
/* Reads the digits at *cursor, if any, into *number; ValueError if they exceed 31 bits. Spends. */
bool idem_format_read_number(idem_vm *vm, const char **cursor, const char *end, int32_t *number);

/* The __format__ method of str, int, float and complex. */
NATIVE(idem_format_method);

/* Writes an int, float or complex, padding included. Raises ValueError for a spec that does not suit it.
 * With an integer type, a precision is the least number of digits, as % has it. */
void idem_write_number(idem_writer *out, idem_value number, const idem_format_spec *spec);

/* Pads what was written since `start` to the spec's width. With = alignment the padding goes after the
 * first `sign_size` bytes. `default_align` applies if the spec gives none; zero_pad turns > into =. */
void idem_writer_pad(idem_writer *out, size_t start, size_t sign_size, const idem_format_spec *spec,
                     char default_align);

#endif
