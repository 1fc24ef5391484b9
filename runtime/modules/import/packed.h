/* Library modules that are kept as compressed source, which takes a fraction of the flash that their code
 * would. tools/pack_library.py writes the tables. Only in the full profile.
 *
 * A text is a range-coded run of pieces. A piece starts with its group, whose odds are the weights for the
 * class of the byte before it, and then its place in the group. In the first COPY_GROUPS, that is the length
 * of a copy, whose source in the text so far follows. In the others it is a phrase, which all texts share. */
#ifndef IDEM_MODULES_IMPORT_PACKED_H
#define IDEM_MODULES_IMPORT_PACKED_H

#include "object/functions/code.h"

enum { PHRASE_BITS = 11, LEAST_COPY = 4, COPY_GROUPS = 8 };

/* In the header of the code that is compiled from them. Its imports are not restricted. */
enum { CODE_OF_LIBRARY = FLAG_OWN_1 };

/* A module is cut into parts of whole statements, each a text of its own. For each part: the file's name, or
 * "+" if it is not the first; a NUL; the sizes of its text and of its code in two little-endian bytes each;
 * the number of its lines in one; and the code. An empty name ends them. */
extern const uint8_t idem_packed_modules[];
/* Two fields of PHRASE_BITS for each phrase, group by group: two other phrases, or a byte and all ones. */
extern const uint8_t idem_packed_phrases[];
extern const uint16_t idem_packed_group_sizes[];
/* For each class of byte, a weight for each group. */
extern const uint8_t idem_packed_weights[];
extern const size_t idem_packed_group_count;

/* A part is known by the address of its name, and a module by its first part. Returns the first module if
 * given NULL; NULL past the last. */
const char *idem_packed_next(const char *module);
/* NULL past the last part of the module. */
const char *idem_packed_next_part(const char *part);
size_t idem_packed_size(const char *part);
size_t idem_packed_lines(const char *part);
bool idem_packed_expand(idem_vm *vm, const char *part, char *text);

/* The module's code. Most of its functions are compiled only when they are called; see deferred.c. */
idem_value idem_packed_compile(idem_vm *vm, const char *module);

#endif
