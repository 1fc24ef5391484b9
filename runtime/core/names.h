/* NAME(append) is the static interned string "append", as a value that a const table can hold.
 *
 * The build preprocesses each source with IDEM_SCANNING_NAMES, and tools/generate_names.py defines every
 * name that it finds there. So a profile pays only for the names that it uses. */
#ifndef IDEM_CORE_NAMES_H
#define IDEM_CORE_NAMES_H

#include "core/value.h"

/* The layout of str and bytes. A NUL follows the data. A long non-ASCII str has an index after that. */
typedef struct {
    idem_object head;
    uint32_t hash; /* 0 until computed; always set in a static object */
    uint32_t size; /* in bytes */
    char data[];
} idem_str;

enum { STR_ASCII = FLAG_OWN_1, STR_INTERNED = FLAG_OWN_2 };

/* An idem_str of at most three bytes, which can be an array element. */
typedef struct {
    idem_object head;
    uint32_t hash;
    uint32_t size;
    char data[4];
} idem_short_str;

extern const idem_short_str idem_empty_str, idem_empty_bytes, idem_latin1_strs[256], idem_single_bytes[256];
#define EMPTY_STR VALUE(&idem_empty_str)
#define EMPTY_BYTES VALUE(&idem_empty_bytes)

/* Static interned strings of two or more characters, sorted by hash. */
typedef struct {
    const idem_str *const *names;
    size_t count;
} idem_sorted_names;
extern const idem_sorted_names idem_builtin_names;

/* A macro that passes a name on must paste it itself, or a name such as `errno` would be expanded. */
#define NAME(identifier) VALUE(&idem_name_##identifier)

#ifndef IDEM_SCANNING_NAMES
#include "generated_names.h"
#endif

#endif
