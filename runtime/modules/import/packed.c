/* Expands the text of a packed module. */
#include "modules/import/packed.h"

#if IDEM_FULL

#include "memory/heap.h"

enum { LEAF = (1 << PHRASE_BITS) - 1, LEAST_WIDTH = 1 << 24 };
enum { TEXT_SIZE = 0, CODE_SIZE = 2, CODE = 4 }; /* offsets from the end of a module's name */

/* Invariant: offset is less than width. */
typedef struct {
    const uint8_t *next;
    uint32_t offset, width;
} range_decoder;

static const uint8_t *after_name(const char *module)
{
    return (const uint8_t *)module + strlen(module) + 1;
}

static size_t size_at(const uint8_t *bytes)
{
    return (size_t)(bytes[0] | bytes[1] << 8);
}

const char *idem_packed_next(const char *module)
{
    const uint8_t *next =
        module ? after_name(module) + CODE + size_at(after_name(module) + CODE_SIZE) : idem_packed_modules;
    return *next ? (const char *)next : NULL;
}

/* Divides the range evenly, and returns which part the code lies in. Follow it with narrow. */
static uint32_t divide(range_decoder *decoder, uint32_t total)
{
    for (; decoder->width < LEAST_WIDTH; decoder->width <<= 8)
        decoder->offset = decoder->offset << 8 | *decoder->next++;
    decoder->width /= total;
    return decoder->offset / decoder->width;
}

static void narrow(range_decoder *decoder, uint32_t start, uint32_t count)
{
    decoder->offset -= start * decoder->width;
    decoder->width *= count;
}

static uint32_t read_evenly(range_decoder *decoder, uint32_t total)
{
    uint32_t choice = divide(decoder, total);
    narrow(decoder, choice, 1);
    return choice;
}

/* Returns the piece's number, counting through all the groups. */
static uint32_t read_piece(range_decoder *decoder, char previous)
{
    static const char marks[] = "\n .(),:=\"";
    const char *mark = memchr(marks, previous, sizeof marks - 1);
    size_t context = mark ? (size_t)(mark - marks) : sizeof marks - ((uint8_t)previous < '@'), group = 0;
    const uint8_t *weights = idem_packed_weights + context * idem_packed_group_count;
    uint32_t total = 0, start = 0, first = 0;
    for (size_t i = 0; i < idem_packed_group_count; i++)
        total += weights[i];
    for (uint32_t part = divide(decoder, total); start + weights[group] <= part; group++) {
        start += weights[group];
        first += idem_packed_group_sizes[group];
    }
    narrow(decoder, start, weights[group]);
    return first + read_evenly(decoder, idem_packed_group_sizes[group]);
}

static unsigned field_at(size_t position)
{
    size_t bit = position * PHRASE_BITS;
    const uint8_t *bytes = &idem_packed_phrases[bit / 8];
    return (unsigned)(bytes[0] | bytes[1] << 8 | bytes[2] << 16) >> bit % 8 & LEAF;
}

/* Writes a phrase, and returns the end of it; NULL with the exception set. */
static char *expand(idem_vm *vm, char *cursor, size_t phrase)
{
    for (; cursor && field_at(2 * phrase + 1) != LEAF; phrase = field_at(2 * phrase + 1))
        cursor = idem_check_stack(vm) ? expand(vm, cursor, field_at(2 * phrase)) : NULL;
    if (cursor)
        *cursor++ = (char)field_at(2 * phrase);
    return cursor;
}

static bool decode(idem_vm *vm, const uint8_t *code, char *text, size_t size)
{
    range_decoder decoder = { .next = code, .width = 1 };
    uint32_t copies = (uint32_t)COPY_GROUPS * idem_packed_group_sizes[0];
    char *cursor = text;
    while (cursor && cursor < text + size) {
        uint32_t piece = read_piece(&decoder, cursor > text ? cursor[-1] : '\n');
        if (piece >= copies) {
            cursor = spend(vm, 16) ? expand(vm, cursor, piece - copies) : NULL;
            continue;
        }
        const char *source = text + read_evenly(&decoder, (uint32_t)(cursor - text));
        memcpy(cursor, source, LEAST_COPY + piece);
        cursor += LEAST_COPY + piece;
    }
    return cursor != NULL;
}

char *idem_packed_text(idem_vm *vm, const char *module, size_t *size)
{
    *size = size_at(after_name(module) + TEXT_SIZE);
    char *text = idem_raw_new(vm, *size);
    if (!text || decode(vm, after_name(module) + CODE, text, *size))
        return text;
    idem_raw_free(vm, text, *size);
    return NULL;
}

#endif
