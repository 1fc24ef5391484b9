/* Interactive mode: statements typed at the prompt, and paste mode. */
#include "compiler/compiler.h"
#include "repl/internal.h"

#if !IDEM_TINY

#ifndef BOARD_NAME
#define BOARD_NAME "the host"
#endif

static void print_banner(void)
{
    terminal_print("Idem " IDEM_VERSION " (Python 3.14) on " BOARD_NAME "\n");
}

/* Returns '\n' once `text` holds a statement, or else the key that broke it off. */
static int read_statement(void)
{
    for (const char *prompt = ">>> ";; prompt = "... ") {
        terminal_print(prompt);
        size_t line_start = text.size;
        int key = editor_read_line(prompt);
        if ((key == CTRL('D') || key == HAL_CONSOLE_CLOSED) && line_start) {
            terminal_print("\n");
            return '\n';
        }
        if (key != '\n' || !text_append('\n') || !idem_source_is_incomplete(text.data, text.size))
            return key;
    }
}

/* Returns whether `text` is to be run. */
static bool read_paste(void)
{
    terminal_print("\npaste mode; Ctrl-C to cancel, Ctrl-D to finish\n=== ");
    int key;
    while ((key = terminal_read_key()) != CTRL('C') && key != CTRL('D') && key != HAL_CONSOLE_CLOSED) {
        char byte = (char)key;
        text_append(byte);
        terminal_write(&byte, 1);
        if (byte == '\n')
            terminal_print("=== ");
    }
    terminal_print("\n");
    return key == CTRL('D');
}

/* Returns false after SystemExit. */
static bool run_and_report(idem_mode mode)
{
    idem_status status = run_text(CONSOLE_FILENAME, mode, true);
    run_report();
    return status != IDEM_EXIT;
}

OWN_FRAME next_step prompt_mode(void)
{
    print_banner();
    for (;; text_clear()) {
        int key = read_statement();
        if (key == '\n') {
            bool is_blank = text.size == 1 && !text.overflowed;
            if (!is_blank && !run_and_report(IDEM_MODE_PROMPT))
                return terminal.is_desktop ? NEXT_EXIT : NEXT_RESET;
            continue;
        }
        text_clear();
        if (key == CTRL('E')) {
            if (read_paste() && !run_and_report(IDEM_MODE_FILE))
                return NEXT_RESET;
            continue;
        }
        terminal_print("\n");
        if (key == CTRL('A'))
            return NEXT_RAW;
        if (key == CTRL('B'))
            return NEXT_PROMPT;
        if (key != CTRL('C'))
            return key == CTRL('D') ? NEXT_RESET : NEXT_CLOSED;
    }
}

#endif
