/* The line editor. The line is the end of `text`, and the cursor moves by whole UTF-8 characters.
 *
 * The screen is updated by relative moves only, so the editor need not know the prompt. Typing at the end of
 * a line echoes just what was typed, which programs that drive the prompt rely on. */
#include "object/text/str.h"
#include "repl/internal.h"

enum { ESCAPE = 0x1B, DELETE = 0x7F, TAB_COLUMNS = 4 };
enum { KEY_IGNORED = 0x100, KEY_UP, KEY_DOWN, KEY_RIGHT, KEY_LEFT, KEY_HOME, KEY_END, KEY_DELETE };

typedef struct {
    size_t start, cursor; /* positions in `text` */
    size_t age;           /* of the history line that is shown, or 0 */
} line_state;

static void echo(const char *data, size_t size)
{
    if (!terminal.is_silent)
        terminal_write(data, size);
}

static bool continues_character(size_t position)
{
    return position < text.size && ((uint8_t)text.data[position] & 0xC0) == 0x80;
}

/* A character's first byte tells its width well enough: combining accents have none, and East Asian scripts
 * and emoji take two columns. */
static size_t columns_of(uint8_t byte)
{
    if (byte == '\t')
        return TAB_COLUMNS;
    if ((byte & 0xC0) == 0x80 || byte == 0xCC)
        return 0;
    return (byte >= 0xE3 && byte <= 0xED) || byte >= 0xF0 ? 2 : 1;
}

static void show(size_t start, size_t end)
{
    for (size_t i = start; i < end; i++) {
        if (text.data[i] == '\t')
            echo("    ", TAB_COLUMNS);
        else
            echo(&text.data[i], 1);
    }
}

static void back_over(size_t start, size_t end)
{
    for (size_t i = start; i < end; i++)
        echo("\b\b\b\b", columns_of((uint8_t)text.data[i]));
}

static void move_to(line_state *line, size_t position)
{
    back_over(position, line->cursor);
    show(line->cursor, position);
    line->cursor = position;
}

static void redraw_rest(const line_state *line)
{
    show(line->cursor, text.size);
    back_over(line->cursor, text.size);
}

static size_t previous_character(const line_state *line)
{
    size_t position = line->cursor;
    while (position > line->start && continues_character(--position)) {
    }
    return position;
}

static size_t next_character(const line_state *line)
{
    size_t position = line->cursor;
    while (position < text.size && continues_character(++position)) {
    }
    return position;
}

static size_t previous_word(const line_state *line)
{
    size_t position = line->cursor;
    while (position > line->start && text.data[position - 1] == ' ')
        position--;
    while (position > line->start && text.data[position - 1] != ' ')
        position--;
    return position;
}

static bool cursor_is_inside_character(const line_state *line)
{
    size_t first = previous_character(line);
    uint8_t lead = (uint8_t)text.data[first];
    return lead >= 0xC0 && line->cursor - first < 2u + (lead >= 0xE0) + (lead >= 0xF0);
}

static void insert(line_state *line, char byte)
{
    if (!text_insert(line->cursor, byte))
        return;
    move_to(line, line->cursor + 1);
    if (line->cursor < text.size && !cursor_is_inside_character(line))
        redraw_rest(line);
}

static void erase(line_state *line, size_t start, size_t end)
{
    if (start == end)
        return;
    move_to(line, start);
    text_remove(start, end);
    echo("\x1B[K", 3);
    redraw_rest(line);
}

static void recall(line_state *line, size_t age)
{
    const char *old = age ? history_line(age) : "";
    if (!old)
        return;
    line->age = age;
    erase(line, line->start, text.size);
    while (*old)
        insert(line, *old++);
}

static int key_of_sequence(int final, int parameter)
{
    if (final >= 'A' && final <= 'D')
        return KEY_UP + final - 'A';
    if (final == 'H' || (final == '~' && (parameter == 1 || parameter == 7)))
        return KEY_HOME;
    if (final == 'F' || (final == '~' && (parameter == 4 || parameter == 8)))
        return KEY_END;
    return final == '~' && parameter == 3 ? KEY_DELETE : KEY_IGNORED;
}

/* A control character ends an escape sequence and keeps its meaning, so a stray ESC cannot swallow one. */
static int read_key(void)
{
    int key = terminal_read_key();
    while (key == ESCAPE) {
        key = terminal_read_key();
        if (key != '[' && key != 'O')
            continue;
        uint8_t parameter = 0;
        while ((key = terminal_read_key()) >= '0' && key <= '?')
            parameter = (uint8_t)(parameter * 10 + key - '0');
        if (key >= ' ')
            return key_of_sequence(key, parameter);
    }
    return key;
}

static void edit(line_state *line, int key)
{
    if (key == KEY_LEFT || key == CTRL('B'))
        move_to(line, previous_character(line));
    else if (key == KEY_RIGHT || key == CTRL('F'))
        move_to(line, next_character(line));
    else if (key == KEY_HOME || key == CTRL('A'))
        move_to(line, line->start);
    else if (key == KEY_END || key == CTRL('E'))
        move_to(line, text.size);
    else if (key == KEY_UP || key == CTRL('P'))
        recall(line, line->age + 1);
    else if ((key == KEY_DOWN || key == CTRL('N')) && line->age)
        recall(line, line->age - 1);
    else if (key == DELETE || key == '\b')
        erase(line, previous_character(line), line->cursor);
    else if (key == KEY_DELETE || key == CTRL('D'))
        erase(line, line->cursor, next_character(line));
    else if (key == CTRL('W'))
        erase(line, previous_word(line), line->cursor);
    else if (key == CTRL('U'))
        erase(line, line->start, line->cursor);
    else if (key == CTRL('K'))
        erase(line, line->cursor, text.size);
    else if (key == '\t' || (key >= ' ' && key < KEY_IGNORED))
        insert(line, (char)key);
}

/* Returns false if there is nothing to complete, and the tab is just a tab. */
static bool complete(line_state *line, const char *prompt)
{
#if IDEM_TINY
    (void)line;
    (void)prompt;
    return false;
#else
    completion found = complete_name(text.data + line->start, text.data + line->cursor);
    if (!found.name)
        return false;
    if (found.was_listed) {
        terminal_print("\n");
        terminal_print(prompt);
        show(line->start, line->cursor);
        redraw_rest(line);
    }
    /* Names may part in the middle of a character. */
    const char *name = str_data(found.name);
    size_t end = found.typed_size +
                 idem_utf8_valid_size(name + found.typed_size, found.common_size - found.typed_size);
    for (size_t i = found.typed_size; i < end; i++)
        insert(line, name[i]);
    idem_release(text.vm, found.name);
    return true;
#endif
}

int editor_read_line(const char *prompt)
{
    line_state line = { .start = text.size, .cursor = text.size };
    bool has_modes = prompt && !terminal.is_desktop;
    for (;;) {
        int key = read_key();
        bool is_empty = text.size == line.start;
        if (key == '\n' || (key == HAL_CONSOLE_CLOSED && !is_empty)) {
            if (prompt && !text.overflowed)
                history_add(text.data + line.start, text.size - line.start);
            echo("\n", 1);
            return '\n';
        }
        if (key == CTRL('C') || key == HAL_CONSOLE_CLOSED || (key == CTRL('D') && is_empty) ||
            (has_modes && (key == CTRL('A') || key == CTRL('B') || key == CTRL('E'))))
            return key;
        if (key != '\t' || !prompt || terminal.is_silent || !complete(&line, prompt))
            edit(&line, key);
    }
}
