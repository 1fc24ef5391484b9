/* The prompt's history: whole lines, newest first, each ended by a NUL. A new line pushes the oldest out.
 * It lies outside the heap, so it outlasts a soft reset. */
#include "repl/internal.h"

#ifndef BOARD_HISTORY
#define BOARD_HISTORY 16384
#endif

static char lines[BOARD_HISTORY];

const char *history_line(size_t age)
{
    const char *line = lines;
    for (size_t i = 0; i < sizeof lines && age; i++) {
        if (lines[i])
            continue;
        if (line == &lines[i])
            break;
        if (--age == 0)
            return line;
        line = &lines[i + 1];
    }
    return NULL;
}

void history_add(const char *line, size_t size)
{
    if (size == 0 || size >= sizeof lines || (lines[size] == '\0' && memcmp(lines, line, size) == 0))
        return;
    memmove(lines + size + 1, lines, sizeof lines - size - 1);
    memcpy(lines, line, size);
    lines[size] = '\0';
}
