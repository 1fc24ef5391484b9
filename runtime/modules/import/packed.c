/* Expands the text of a packed module. */
#include "modules/import/packed.h"

#if IDEM_FULL

#include "core/state.h"

enum { LEAF = (1 << PHRASE_BITS) - 1, LEAST_WIDTH = 1 << 24 };
enum { TEXT_SIZE = 0, CODE_SIZE = 2, LINES = 4, CODE = 5 }; /* offsets from the end of a part's name */

/* Invariant: offset is less than width. */
typedef struct {
    const uint8_t *next;
    uint32_t offset, width;
} range_decoder;

static const uint8_t *after_name(const char *part)
{
    return (const uint8_t *)part + strlen(part) + 1;
}

static size_t size_at(const uint8_t *bytes)
{
    return (size_t)(bytes[0] | bytes[1] << 8);
}

static const char *after_part(const char *part)
{
    return (const char *)after_name(part) + CODE + size_at(after_name(part) + CODE_SIZE);
}

const char *idem_packed_next_part(const char *part)
{
    return *after_part(part) == '+' ? after_part(part) : NULL;
}

const char *idem_packed_next(const char *module)
{
    const char *next = module ? after_part(module) : (const char *)idem_packed_modules;
    while (*next == '+')
        next = after_part(next);
    return *next ? next : NULL;
}

size_t idem_packed_size(const char *part)
{
    return size_at(after_name(part) + TEXT_SIZE);
}

size_t idem_packed_lines(const char *part)
{
    return after_name(part)[LINES];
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

bool idem_packed_expand(idem_vm *vm, const char *part, char *text)
{
    range_decoder decoder = { .next = after_name(part) + CODE, .width = 1 };
    size_t size = idem_packed_size(part);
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

#endif
