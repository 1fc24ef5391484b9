/* Library modules that are kept as compressed source, which takes a fraction of the flash that their code
 * would. tools/pack_library.py writes the tables. Only in the full profile.
 *
 * The data is a run of symbols, least significant bit first, and then two bytes of padding. A symbol below
 * FIRST_RULE is a byte of text. Symbol FIRST_RULE + n stands for the symbols at positions 2n and 2n + 1,
 * which are both smaller than it. */
#ifndef IDEM_MODULES_IMPORT_PACKED_H
#define IDEM_MODULES_IMPORT_PACKED_H

#include "object/code.h"

enum { SYMBOL_BITS = 11, FIRST_RULE = 256 };

/* In the header of the code that is compiled from them. Its imports are not restricted. */
enum { CODE_OF_LIBRARY = FLAG_OWN_1 };

typedef struct {
    const char *filename; /* NULL ends the table */
    uint32_t first;       /* the position of its first symbol */
    uint32_t size;        /* of its text */
} idem_packed_module;

extern const idem_packed_module idem_packed_modules[];
extern const uint8_t idem_packed_symbols[];

/* The code to run for a module of the library. A packed one has an empty module in the image to give it a
 * name, and is compiled now. */
idem_value idem_unpack_module(idem_vm *vm, const idem_code *frozen);

#endif
