/* The log: records in a ring of flash blocks.
 *
 * Invariant: all blocks but one have a header, with consecutive sequence numbers; the other is spare. Only
 * two writes change what the store holds, and each is whole or void: clearing a record's pending bit, and
 * writing the header of a block that has been given the oldest block's live records. */
#include "hal.h"
#include "store/internal.h"

enum {
    WORD = sizeof(uint32_t),
    MAGIC = 'I' | 'd' << 8 | 'm' << 16,
    FORMAT_VERSION = 1,
    MAX_STORE_SIZE = 768 * 1024, /* a larger one could run out of ids */
    /* Every block keeps room for one removal, so that a full store can be emptied. */
    REMOVAL_RESERVE = sizeof(store_record),
};
#define ERASED UINT32_MAX

typedef struct {
    uint32_t magic_and_version;
    uint32_t sequence;
    uint32_t check;
} block_header;

store_state store;

/* Checks */

static uint32_t crc32(uint32_t crc, const void *data, size_t size)
{
    crc = ~crc;
    for (const uint8_t *byte = data; size > 0; size--) {
        crc ^= *byte++;
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? UINT32_C(0xEDB88320) : 0);
    }
    return ~crc;
}

static uint32_t record_check(const store_record *record, const void *payload)
{
    return crc32(crc32(0, record, offsetof(store_record, check)), payload, payload_size(record));
}

/* The check covers the geometry, so that a store is not misread by firmware that assumes another. */
static block_header header_for(uint32_t sequence)
{
    const uint32_t covered[] = { MAGIC | FORMAT_VERSION << 24, sequence, store.block_size,
                                 store.block_count };
    return (block_header){ covered[0], sequence, crc32(0, covered, sizeof covered) };
}

/* Whether every word is erased, or else is `other`. */
static bool is_blank(const uint8_t *start, const uint8_t *end, uint32_t other)
{
    for (const uint32_t *word = (const uint32_t *)start; word < (const uint32_t *)end; word++) {
        if (*word != ERASED && *word != other)
            return false;
    }
    return true;
}

/* Reading */

static const uint8_t *block_for(uint32_t sequence)
{
    return store.start + sequence % store.block_count * store.block_size;
}

static const uint8_t *oldest_block(void)
{
    return block_for(store.sequence + 2);
}

static size_t extent(size_t payload)
{
    return sizeof(store_record) + (payload + WORD - 1) / WORD * WORD;
}

static const uint8_t *after(const store_record *record)
{
    return (const uint8_t *)record + extent(payload_size(record));
}

/* The committed record at this place in a block, or NULL where the block's records end. */
static const store_record *record_at(const uint8_t *block, const uint8_t *at)
{
    const store_record *record = (const store_record *)at;
    return at + sizeof *record <= block + store.block_size && !(record->tag & TAG_PENDING) ? record : NULL;
}

const store_record *log_next(const store_record *record)
{
    const uint8_t *block =
        record ? store.start + ((uint32_t)((const uint8_t *)record - store.start) & ~(store.block_size - 1))
               : oldest_block();
    record = record_at(block, record ? after(record) : block + sizeof(block_header));
    while (!record && block != block_for(store.sequence)) {
        block += store.block_size;
        if (block == store.start + store.block_count * store.block_size)
            block = store.start;
        record = record_at(block, block + sizeof(block_header));
    }
    return record;
}

/* Writing. Once the flash has refused something, nothing more is written. */

static void program(const uint8_t *at, const void *data, size_t size)
{
    for (size_t done = 0; done < size && store.status == 0; done += WORD) {
        const uint32_t *word = (const uint32_t *)(at + done);
        uint32_t value = ERASED;
        memcpy(&value, (const uint8_t *)data + done, size - done < WORD ? size - done : WORD);
        hal_store_program(word, value);
        if (*(const volatile uint32_t *)word != value)
            store.status = -IDEM_EIO;
    }
}

static void erase(const uint8_t *block)
{
    if (store.status == 0 && !is_blank(block, block + store.block_size, ERASED))
        hal_store_erase((const uint32_t *)block);
}

/* Returns the room that a block would have without its dead records. Copies the others, if `copy` is given.
 */
static uint32_t compact(const uint8_t *block, const uint8_t *copy)
{
    uint32_t used = sizeof(block_header), bytes_in_use = 0;
    uint16_t id = ROOT_ID;
    for (const store_record *record = record_at(block, block + used); record;
         record = record_at(block, after(record))) {
        bool is_data = kind_of_record(record) == RECORD_DATA;
        if (is_data && record->id != id) {
            id = record->id;
            bytes_in_use = entry_bytes_in_use(id);
        }
        if (is_data ? record->number < bytes_in_use : entry_is_current(record)) {
            size_t size = extent(payload_size(record));
            if (copy)
                program(copy + used, record, size);
            used += size;
        }
    }
    return store.block_size - used;
}

int log_advance(void)
{
    const uint8_t *spare = block_for(store.sequence + 1), *oldest = oldest_block();
    erase(spare);
    store.room = compact(oldest, spare);
    store.last_read = NULL;
    block_header header = header_for(++store.sequence);
    program(spare, &header, sizeof header);
    /* Erased now, so that losing the newest block later shows as a gap and not as an older state. */
    erase(oldest);
    return store.status;
}

int log_make_room(record_kind kind, size_t size)
{
    size_t reserve = kind == RECORD_REMOVAL ? 0 : REMOVAL_RESERVE, needed = extent(size) + reserve;
    /* Look before turning the ring, so that retrying on a full store wears nothing. */
    uint32_t turns = 0;
    for (uint32_t room = store.room; room < needed && store.status == 0; turns++) {
        if (turns == store.block_count - 1)
            return -IDEM_ENOSPC;
        room = compact(block_for(store.sequence + 2 + turns), NULL);
    }
    while (turns-- > 0 && store.status == 0)
        log_advance();
    size_t most = store.room - reserve - sizeof(store_record);
    return store.status ? store.status : (int)(most < MAX_PAYLOAD ? most : MAX_PAYLOAD);
}

int log_append(record_kind kind, uint16_t id, uint32_t number, const void *payload, size_t size)
{
    int room = log_make_room(kind, size);
    if (room < 0)
        return room;
    const uint8_t *at = block_for(store.sequence) + store.block_size - store.room;
    store_record record = { .tag = (uint16_t)(size << TAG_SIZE_SHIFT | kind << TAG_KIND_SHIFT),
                            .id = id,
                            .number = number };
    record.check = record_check(&record, payload);
    record.tag |= TAG_PENDING;
    program(at, &record, sizeof record);
    program(at + sizeof record, payload, size);
    record.tag ^= TAG_PENDING;
    program(at, &record, WORD);
    store.room -= extent(size);
    return store.status;
}

uint32_t log_free_bytes(void)
{
    uint32_t total = 0;
    for (uint32_t age = 0; age < store.block_count - 1; age++)
        total += compact(block_for(store.sequence - age), NULL) - REMOVAL_RESERVE;
    return total;
}

/* Mounting */

int log_format(void)
{
    if (store.block_count == 0)
        return -IDEM_ENODEV;
    if (store.open_files)
        return -IDEM_EBUSY;
    store.status = 0;
    for (uint32_t i = 0; i < store.block_count; i++)
        erase(block_for(i));
    for (store.sequence = 0; store.sequence < store.block_count - 1 && store.status == 0;)
        log_advance();
    return store.status;
}

static bool has_header(const uint8_t *block, uint32_t sequence)
{
    block_header expected = header_for(sequence);
    return memcmp(block, &expected, sizeof expected) == 0;
}

/* Checks a block's records, and sets store.room from it. One record that was cut short may follow them. */
static bool is_sound(const uint8_t *block)
{
    const uint8_t *at = block + sizeof(block_header), *end = block + store.block_size;
    for (const store_record *record; (record = record_at(block, at)); at = after(record)) {
        if (after(record) > end || record->number > MAX_STORE_SIZE ||
            record->check != record_check(record, record->payload))
            return false;
        store.last_id = record->id > store.last_id ? record->id : store.last_id;
    }
    bool is_torn = at < end && *(const uint32_t *)at != ERASED;
    store.room = is_torn ? 0 : (uint32_t)(end - at);
    return is_blank(is_torn ? after((const store_record *)at) : at, end, ERASED);
}

int store_mount(void)
{
    hal_store_area area = hal_store();
    store = (store_state){ .start = (const uint8_t *)area.start,
                           .block_size = (uint32_t)area.block_size,
                           .block_count = (uint32_t)area.block_count };
    if (store.block_count == 0)
        return store.status = -IDEM_ENODEV;
    /* An emulator's unused flash reads as zero. */
    bool holds_nothing = true;
    for (uint32_t i = 0; i < store.block_count; i++) {
        const uint8_t *block = block_for(i);
        uint32_t sequence = ((const block_header *)block)->sequence;
        if (sequence > store.sequence && has_header(block, sequence))
            store.sequence = sequence;
        holds_nothing = holds_nothing && is_blank(block + sizeof(block_header), block + store.block_size, 0);
    }
    if (store.sequence < store.block_count - 1)
        return holds_nothing ? log_format() : (store.status = -IDEM_EIO);
    for (uint32_t age = store.block_count - 1; age-- > 0;) {
        const uint8_t *block = block_for(store.sequence - age);
        if (!has_header(block, store.sequence - age) || !is_sound(block))
            store.status = -IDEM_EIO;
    }
    return store.status;
}
