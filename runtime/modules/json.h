/* The module _json, on which library/json.py is built. Its functions take their options as a tuple. */
#ifndef IDEM_MODULES_JSON_H
#define IDEM_MODULES_JSON_H

#include "object/text/text.h"

/* The characters that have a short escape, and their letters. The slash is only ever read. */
#define JSON_ESCAPED "\"\\\b\f\n\r\t/"
#define JSON_ESCAPE_LETTERS "\"\\bfnrt/"

enum { HIGH_SURROGATES = 0xD800, LOW_SURROGATES = 0xDC00, SURROGATE_BITS = 10 };

/* Writes the next byte and a short run of those after it that stand for themselves in a JSON string. */
void idem_json_copy_plain(idem_writer *out, const char **cursor);

/* The items of a tuple of exactly `count`; otherwise raises TypeError. */
const idem_value *idem_json_options(idem_vm *vm, idem_value tuple, size_t count);

/* (document, index, options). JSON_PREFIX gives the value and the index of its end. */
enum { JSON_WHOLE, JSON_PREFIX };
NATIVE(idem_json_decode);

#endif
