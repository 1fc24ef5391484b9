/* Raw mode and raw-paste, through which programs such as mpremote and Thonny drive the board.
 *
 * Source is always read to its end, also when it does not fit, so that both sides stay in step.
 *
 * There is one command of our own, for `make run`: "\x05X" NAME "\x01" is a raw-paste of the file NAME, after
 * which the output is not framed and the firmware exits with the script's status. */
#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/str.h"
#include "repl/internal.h"

#if !IDEM_TINY

enum { LARGEST_WINDOW = 1024 };

static const char entry_text[] = "raw REPL; CTRL-B to exit\n>";

/* Returns whether the client ended the source with Ctrl-D, rather than giving up. */
static bool receive_paste(void)
{
    /* The client starts with two windows, and they must fit the console's buffer. */
    size_t window = hal_console_capacity() / 2 < LARGEST_WINDOW ? hal_console_capacity() / 2 : LARGEST_WINDOW;
    const uint8_t acceptance[] = { 'R', 1, (uint8_t)window, (uint8_t)(window >> 8), CTRL('A') };
    text_clear();
    hal_console_write(acceptance, sizeof acceptance);

    int byte;
    size_t left = window;
    while ((byte = terminal_read()) != CTRL('C') && byte != CTRL('D') && byte != HAL_CONSOLE_CLOSED) {
        text_append((char)byte);
        if (--left == 0) {
            terminal_print("\x01");
            left = window;
        }
    }
    terminal_print("\x04");
    return byte == CTRL('D');
}

/* Clients know a file error only by a last line such as "OSError: 2". */
static void report_to_client(void)
{
    idem_value error = text.vm->session.last_error;
    int32_t number = 0;
    if (error && idem_has_type(error, &idem_os_error)) {
        idem_value arguments = ((const idem_exception *)error)->args;
        if (tuple_count(arguments) > 1 && kind_of(tuple_items(arguments)[0]) == KIND_INT)
            number = int_value(tuple_items(arguments)[0]);
    }
    run_report();
    if (number > 0) {
        char digits[] = "2147483647\n";
        terminal_print("OSError: ");
        terminal_print(terminal_format_number(digits + sizeof digits - 2, (size_t)number));
    }
}

/* Returns false after SystemExit. */
static bool run_and_reply(void)
{
    /* The protocol has no place for a SyntaxWarning: a client would take it for output, or for a failure. */
    bool exiting = run_text(CONSOLE_FILENAME, IDEM_MODE_FILE, false) == IDEM_EXIT;
    if (exiting)
        run_report();
    terminal_print("\x04");
    if (!exiting)
        report_to_client();
    terminal_print(exiting ? "\x04" : "\x04>");
    return !exiting;
}

static void run_file(void)
{
    idem_value filename = idem_str_decode(text.vm, text.data + 2, text.size - 2);
    idem_release(text.vm, idem_error_take(text.vm));
    if (!receive_paste())
        text_clear();
    run_text(filename ? str_data(filename) : CONSOLE_FILENAME, IDEM_MODE_FILE, true);
    idem_release(text.vm, filename);
    run_report();
}

static bool has_command(char letter)
{
    return text.size >= 2 && text.data[0] == CTRL('E') && text.data[1] == letter;
}

OWN_FRAME next_step raw_mode(void)
{
    terminal_print(entry_text);
    for (;;) {
        int byte = terminal_read();
        if (byte == CTRL('A') && has_command('A')) {
            if (!receive_paste()) {
                text_clear();
                terminal_print("\x04KeyboardInterrupt\n\x04>");
            } else if (!run_and_reply()) {
                return NEXT_RESET;
            }
        } else if (byte == CTRL('A') && has_command('X')) {
            run_file();
            return NEXT_EXIT;
        } else if (byte == CTRL('A')) {
            return NEXT_RAW;
        } else if (byte == CTRL('B')) {
            terminal_print("\n");
            return NEXT_PROMPT;
        } else if (byte == CTRL('C')) {
            text_clear();
        } else if (byte == HAL_CONSOLE_CLOSED) {
            return NEXT_CLOSED;
        } else if (byte != CTRL('D')) {
            text_append((char)byte);
        } else if (text.size == 0) {
            terminal_print("OK\n");
            return NEXT_RESET;
        } else {
            terminal_print("OK");
            if (!run_and_reply())
                return NEXT_RESET;
        }
    }
}

#endif
