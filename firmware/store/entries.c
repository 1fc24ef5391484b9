/* Names. An entry ties a key to an id, and holds until a later record has the same key or the same id. So one
 * record creates, replaces, renames or removes, all at once. Nothing is cached: every question is a scan. */
#include "core/profile.h"
#include "store/internal.h"

static const store_record root = { .tag = RECORD_DIRECTORY << TAG_KIND_SHIFT, .id = ROOT_ID };

static bool is_directory(const store_record *entry)
{
    return kind_of_record(entry) == RECORD_DIRECTORY;
}

static bool has_key(const store_record *record, const void *key, size_t size)
{
    return kind_of_record(record) != RECORD_DATA && payload_size(record) == size &&
           memcmp(record->payload, key, size) == 0;
}

bool entry_is_current(const store_record *record)
{
    if (kind_of_record(record) != RECORD_FILE && !is_directory(record))
        return false;
    for (const store_record *later = record; (later = log_next(later));) {
        if (kind_of_record(later) != RECORD_DATA &&
            (later->id == record->id || has_key(later, record->payload, payload_size(record))))
            return false;
    }
    return true;
}

uint32_t entry_bytes_in_use(uint16_t id)
{
    uint32_t size = 0;
    for (const store_record *record = NULL; (record = log_next(record));) {
        if (record->id == id && entry_is_current(record))
            size = record->number;
    }
    for (const store_file *file = store.open_files; file; file = file->next) {
        uint32_t held = file->id == id ? file->stored : file->base == id ? file->base_size : 0;
        size = held > size ? held : size;
    }
    return size;
}

static bool is_taken(uint16_t id)
{
    for (const store_record *record = NULL; (record = log_next(record));) {
        if (record->id == id)
            return true;
    }
    for (const store_file *file = store.open_files; file; file = file->next) {
        if (file->id == id)
            return true;
    }
    return id == ROOT_ID;
}

/* A store is too small to hold a record for every id. */
uint16_t entry_new_id(void)
{
    while (is_taken(++store.last_id)) {
    }
    return store.last_id;
}

static const store_record *find(const store_key *key)
{
    const store_record *record = NULL;
    while ((record = log_next(record)) && !(has_key(record, key, key->size) && entry_is_current(record))) {
    }
    return record;
}

int entry_locate(const char *path, store_key *key, const store_record **entry)
{
    *entry = &root;
    key->size = 0;
    while (store.status == 0 && *path == '/' && *++path) {
        if (!*entry || !is_directory(*entry))
            return *entry ? -IDEM_ENOTDIR : -IDEM_ENOENT;
        size_t size = 0;
        for (; *path && *path != '/'; path++) {
            if (size == MAX_NAME)
                return -IDEM_ENAMETOOLONG;
            key->name[size++] = *path;
        }
        key->parent = (*entry)->id;
        key->size = (uint8_t)(sizeof key->parent + size);
        *entry = find(key);
    }
    return store.status;
}

static int locate_existing(const char *path, store_key *key, const store_record **entry)
{
    int error = entry_locate(path, key, entry);
    return error || *entry ? error : -IDEM_ENOENT;
}

/* A file that is open for writing will be committed under its key, which must not change meaning meanwhile.
 */
static bool is_busy(const store_key *key, const store_record *entry)
{
    for (const store_file *file = store.open_files; file; file = file->next) {
        if (file->writable && ((entry && file->key.parent == entry->id) ||
                               (file->key.size == key->size && memcmp(&file->key, key, key->size) == 0)))
            return true;
    }
    return entry == &root;
}

/* As the `list` callback. */
static size_t list_children(const store_record *directory, char *names, size_t capacity)
{
    size_t total = 0;
    for (const store_record *record = NULL; (record = log_next(record));) {
        const store_key *key = (const store_key *)record->payload;
        if (payload_size(record) <= sizeof key->parent || key->parent != directory->id ||
            !entry_is_current(record))
            continue;
        size_t size = payload_size(record) - sizeof key->parent;
        if (total + size < capacity) {
            memcpy(names + total, key->name, size);
            names[total + size] = '\0';
        }
        total += size + 1;
    }
    return total;
}

/* Whether what has this key, if anything does, may give it up. */
static int check_vacatable(const store_key *key, const store_record *entry)
{
    return is_busy(key, entry)                          ? -IDEM_EBUSY
           : entry && list_children(entry, NULL, 0) > 0 ? -IDEM_ENOTEMPTY
                                                        : 0;
}

int store_status(void *context UNUSED, const char *path, idem_file_status *status)
{
    store_key key;
    const store_record *entry;
    int error = locate_existing(path, &key, &entry);
    if (!error)
        *status = (idem_file_status){ .size = entry->number, .is_directory = is_directory(entry) };
    return error;
}

int32_t store_list(void *context UNUSED, const char *path, char *names, size_t capacity)
{
    store_key key;
    const store_record *entry;
    int error = locate_existing(path, &key, &entry);
    return error                 ? error
           : is_directory(entry) ? (int32_t)list_children(entry, names, capacity)
                                 : -IDEM_ENOTDIR;
}

int store_make_directory(void *context UNUSED, const char *path)
{
    store_key key;
    const store_record *entry;
    int error = entry_locate(path, &key, &entry);
    if (error || entry || is_busy(&key, NULL))
        return error ? error : -IDEM_EEXIST;
    return log_append(RECORD_DIRECTORY, entry_new_id(), 0, &key, key.size);
}

int store_remove(void *context UNUSED, const char *path)
{
    store_key key;
    const store_record *entry;
    int error = locate_existing(path, &key, &entry);
    if (!error)
        error = check_vacatable(&key, entry);
    return error ? error : log_append(RECORD_REMOVAL, entry->id, 0, NULL, 0);
}

int store_rename(void *context UNUSED, const char *path, const char *new_path)
{
    store_key key;
    const store_record *entry, *replaced;
    int error = locate_existing(path, &key, &entry);
    if (!error)
        error = is_busy(&key, entry == &root ? entry : NULL) ? -IDEM_EBUSY
                                                             : entry_locate(new_path, &key, &replaced);
    if (error || replaced == entry)
        return error;
    size_t size = strlen(path);
    if (strlen(new_path) > size && new_path[size] == '/' && memcmp(path, new_path, size) == 0)
        return -IDEM_EINVAL;
    if (replaced && is_directory(replaced) != is_directory(entry))
        return is_directory(replaced) ? -IDEM_EISDIR : -IDEM_ENOTDIR;
    error = check_vacatable(&key, replaced);
    return error ? error : log_append(kind_of_record(entry), entry->id, entry->number, &key, key.size);
}
