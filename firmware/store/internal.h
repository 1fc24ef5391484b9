/* What the parts of the store share. Errors are negative errno values. */
#ifndef FIRMWARE_STORE_INTERNAL_H
#define FIRMWARE_STORE_INTERNAL_H

#include <stdbool.h>
#include <string.h>

#include "store/store.h"

typedef enum { RECORD_DATA, RECORD_FILE, RECORD_DIRECTORY, RECORD_REMOVAL } record_kind;

enum {
    TAG_PENDING = 1, /* cleared last, which commits the record */
    TAG_KIND_SHIFT = 1,
    TAG_SIZE_SHIFT = 3,
    MAX_PAYLOAD = 4096,
    MAX_NAME = 63,
    ROOT_ID = 0,
    WRITE_BUFFER = 128,
};

/* As it lies in flash. A FILE or DIRECTORY record is an entry, and its payload is a key. */
typedef struct {
    uint16_t tag;
    uint16_t id;
    uint32_t number; /* of DATA, its offset in the file; of a FILE, its size */
    uint32_t check;
    uint8_t payload[];
} store_record;

static inline record_kind kind_of_record(const store_record *record)
{
    return (record_kind)(record->tag >> TAG_KIND_SHIFT & 3);
}

static inline size_t payload_size(const store_record *record)
{
    return record->tag >> TAG_SIZE_SHIFT;
}

/* Where an entry is: its directory and its name, which has no terminator. */
typedef struct {
    uint16_t parent;
    char name[MAX_NAME];
    uint8_t size; /* of the parent and the name, which are what is stored */
} store_key;

/* An open file is the `stored` bytes of `id`, then the `buffered` ones, then whatever `base` has beyond
 * those. Data is only ever added at the end of an id, so a change in the middle copies the file to a new one.
 */
typedef struct store_file {
    struct store_file *next;
    uint16_t id, base;
    uint32_t stored, base_size;
    uint8_t buffered;
    bool writable;
    bool changed; /* since the last commit */
    int8_t error; /* once a write has failed, nothing more is committed */
    store_key key;
    uint8_t buffer[WRITE_BUFFER];
} store_file;

/* Pointers to records are valid only until the next write. */
typedef struct {
    int status; /* what store_mount returned, or -IDEM_EIO since the flash refused a write */
    uint16_t last_id;
    store_file *open_files;
    const store_record *last_read; /* where the search for data starts; may be NULL */
    const uint8_t *start;
    uint32_t block_size, block_count;
    uint32_t sequence; /* of the newest block */
    uint32_t room;     /* at its end */
} store_state;
extern store_state store;

/* log.c: the ring of blocks. */

/* The record after this one, oldest first: the first if given NULL, and NULL after the last. */
const store_record *log_next(const store_record *record);
int log_append(record_kind kind, uint16_t id, uint32_t number, const void *payload, size_t size);
/* Makes room for a record with `size` bytes or more, and returns how many it may have. */
int log_make_room(record_kind kind, size_t size);
/* Rewrites the oldest block without its dead records. */
int log_advance(void);
uint32_t log_free_bytes(void);
int log_format(void);

/* entries.c: names. */

/* Whether this is an entry that no later record has replaced. */
bool entry_is_current(const store_record *record);
/* How many bytes of this id a file, stored or open, still needs. */
uint32_t entry_bytes_in_use(uint16_t id);
uint16_t entry_new_id(void);
/* Stores the key for a path, and its entry, or NULL if only the last part is missing. */
int entry_locate(const char *path, store_key *key, const store_record **entry);

int store_status(void *context, const char *path, idem_file_status *status);
int32_t store_list(void *context, const char *path, char *names, size_t capacity);
int store_make_directory(void *context, const char *path);
int store_remove(void *context, const char *path);
int store_rename(void *context, const char *path, const char *new_path);

#endif
