/* Open files. What is written stays invisible until a flush or a close commits it with one entry.
 *
 * Invariant: no two DATA records of an id overlap, so a reader may take the first that it meets. */
#include "core/profile.h"
#include "store/internal.h"

enum { SMALLEST_FRAGMENT = 32, SPACE_UNIT = 64 };

static uint32_t smaller(uint32_t first, uint32_t second)
{
    return first < second ? first : second;
}

/* The DATA record that holds this byte or, if `or_later`, any byte from there on; NULL if there is none. */
static const store_record *find_data(uint16_t id, uint32_t offset, bool or_later)
{
    const store_record *record = store.last_read;
    do {
        if (record && kind_of_record(record) == RECORD_DATA && record->id == id &&
            offset < record->number + payload_size(record) && (or_later || record->number <= offset))
            return store.last_read = record;
        record = log_next(record);
    } while (record != store.last_read);
    return NULL;
}

static int read_stored(uint16_t id, uint32_t offset, uint8_t *buffer, uint32_t size)
{
    while (size > 0) {
        const store_record *record = store.status ? NULL : find_data(id, offset, false);
        if (!record)
            return -IDEM_EIO;
        uint32_t skipped = offset - record->number;
        uint32_t piece = smaller(size, (uint32_t)payload_size(record) - skipped);
        memcpy(buffer, record->payload + skipped, piece);
        buffer += piece;
        offset += piece;
        size -= piece;
    }
    return 0;
}

static uint32_t written_size(const store_file *file)
{
    return file->stored + file->buffered;
}

/* Gives up everything since the last commit, which frees its space. */
static void fail(store_file *file, int error)
{
    file->error = (int8_t)error;
    file->id = file->base = ROOT_ID;
}

static void store_bytes(store_file *file, const uint8_t *data, uint32_t size)
{
    while (size > 0 && !file->error) {
        int room = log_make_room(RECORD_DATA, smaller(size, SMALLEST_FRAGMENT));
        uint32_t piece = smaller(size, (uint32_t)room);
        int error = room < 0 ? room : log_append(RECORD_DATA, file->id, file->stored, data, piece);
        if (error)
            fail(file, error);
        file->stored += piece;
        data += piece;
        size -= piece;
    }
}

static void empty_buffer(store_file *file)
{
    store_bytes(file, file->buffer, file->buffered);
    file->buffered = 0;
}

/* Extends what is written up to `end`: with `data` if given, or else from the base, and with zeros past that.
 */
static void extend(store_file *file, const uint8_t *data, uint32_t end)
{
    for (uint32_t at; (at = written_size(file)) < end && !file->error;) {
        uint8_t *space = file->buffer + file->buffered;
        uint32_t piece = smaller(end - at, WRITE_BUFFER - file->buffered);
        if (data && piece == WRITE_BUFFER) {
            store_bytes(file, data, end - at);
            return;
        }
        if (data) {
            memcpy(space, data, piece);
            data += piece;
        } else {
            memset(space, 0, piece);
            if (at < file->base_size &&
                read_stored(file->base, at, space, smaller(piece, file->base_size - at)))
                fail(file, -IDEM_EIO);
        }
        file->buffered += (uint8_t)piece;
        if (file->buffered == WRITE_BUFFER)
            empty_buffer(file);
    }
}

/* Puts the whole file in flash under its own id. */
static int settle(store_file *file)
{
    extend(file, NULL, file->base_size);
    empty_buffer(file);
    file->base = ROOT_ID;
    file->base_size = 0;
    return file->error;
}

/* Starts a copy of a settled file. */
static void rebase(store_file *file)
{
    file->base = file->id;
    file->base_size = file->stored;
    file->id = entry_new_id();
    file->stored = 0;
}

/* Readies an existing file for data at its end, where a write that was never committed may have left some. */
static int prepare_to_extend(store_file *file)
{
    for (const store_file *other = store.open_files; other; other = other->next) {
        if (other->writable && (other->id == file->id || other->base == file->id)) {
            rebase(file);
            return 0;
        }
    }
    for (uint32_t turns = 0; store.status == 0 && find_data(file->id, file->stored, true); turns++) {
        if (turns == store.block_count)
            return -IDEM_EIO;
        log_advance();
    }
    return store.status;
}

static int open_file(void *context UNUSED, void *state, const char *path, unsigned flags)
{
    store_file *file = state;
    const store_record *entry;
    int error = entry_locate(path, &file->key, &entry);
    if (error || (!entry && !(flags & IDEM_OPEN_CREATE)))
        return error ? error : -IDEM_ENOENT;
    if (entry && (flags & IDEM_OPEN_EXCLUSIVE))
        return -IDEM_EEXIST;
    if (entry && kind_of_record(entry) == RECORD_DIRECTORY)
        return -IDEM_EISDIR;
    file->writable = flags & IDEM_OPEN_WRITE;
    file->changed = !entry || (flags & IDEM_OPEN_TRUNCATE);
    if (file->changed) {
        file->id = entry_new_id();
    } else {
        file->id = entry->id;
        file->stored = entry->number;
        if (file->writable && (error = prepare_to_extend(file)))
            return error;
    }
    file->next = store.open_files;
    store.open_files = file;
    return 0;
}

static int flush_file(void *context UNUSED, void *state)
{
    store_file *file = state;
    if (file->changed && settle(file) == 0) {
        int error = log_append(RECORD_FILE, file->id, file->stored, &file->key, file->key.size);
        if (error)
            fail(file, error);
    }
    file->changed = false;
    return file->error;
}

static int close_file(void *context, void *state)
{
    store_file *file = state;
    int error = flush_file(context, file);
    for (store_file **link = &store.open_files; *link; link = &(*link)->next) {
        if (*link == file) {
            *link = file->next;
            break;
        }
    }
    return error;
}

static int32_t size_of_file(void *context UNUSED, void *state)
{
    const store_file *file = state;
    uint32_t written = written_size(file);
    return file->error ? file->error : (int32_t)(written > file->base_size ? written : file->base_size);
}

static int32_t read_file(void *context UNUSED, void *state, uint32_t offset, void *buffer, size_t size)
{
    store_file *file = state;
    if (file->error)
        return file->error;
    bool in_base = offset >= written_size(file) && offset < file->base_size;
    if (!in_base && settle(file))
        return file->error;
    uint32_t end = in_base ? file->base_size : file->stored;
    uint32_t count = offset < end ? smaller(end - offset, (uint32_t)size) : 0;
    int error = read_stored(in_base ? file->base : file->id, offset, buffer, count);
    return error ? error : (int32_t)count;
}

static int write_file(void *context UNUSED, void *state, uint32_t offset, const void *data, size_t size)
{
    store_file *file = state;
    if (offset < written_size(file) && settle(file) == 0)
        rebase(file);
    file->changed = true;
    extend(file, NULL, offset);
    extend(file, data, offset + (uint32_t)size);
    return file->error;
}

static int measure_space(void *context UNUSED, const char *path UNUSED, uint32_t figures[3])
{
    if (store.status == 0) {
        figures[0] = SPACE_UNIT;
        figures[1] = (store.block_count - 1) * store.block_size / SPACE_UNIT;
        figures[2] = log_free_bytes() / SPACE_UNIT;
    }
    return store.status;
}

static int format(void *context UNUSED)
{
    return log_format();
}

const idem_file_system store_file_system = {
    .struct_size = sizeof(idem_file_system),
    .file_size = sizeof(store_file),
    .open = open_file,
    .close = close_file,
    .read = read_file,
    .size = size_of_file,
    .status = store_status,
    .list = store_list,
    .write = write_file,
    .flush = flush_file,
    .make_directory = store_make_directory,
    .remove = store_remove,
    .rename = store_rename,
    .space = measure_space,
    .format = format,
};
