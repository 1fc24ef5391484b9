/* Text on the console: line endings, waiting for input, and Ctrl-C. */
#include "repl/internal.h"

terminal_settings terminal;

static idem_vm *volatile break_target;
static volatile bool break_seen;

static void handle_break(void)
{
    break_seen = true;
    if (terminal.breaks < 2)
        terminal.breaks++;
    if (terminal.breaks_abort && terminal.breaks > 1)
        idem_abort(break_target);
    else
        idem_interrupt(break_target);
}

void repl_direct_breaks(idem_vm *vm)
{
    if (vm)
        break_target = vm;
    hal_console_on_break(vm ? handle_break : NULL);
    break_seen = false;
}

void repl_drop_delivered_break(void)
{
    /* In this order, a Ctrl-C that comes meanwhile is kept. */
    break_seen = false;
    if (break_target && break_target->session.interrupt_requested)
        break_seen = true;
}

bool repl_take_break(void)
{
    if (!break_seen)
        return false;
    break_seen = false;
    return true;
}

void terminal_write(const char *data, size_t size)
{
    for (const char *end = data + size; data < end; data++) {
        if (*data == '\n' && !terminal.is_desktop)
            hal_console_write("\r", 1);
        hal_console_write(data, 1);
    }
}

void terminal_print(const char *string)
{
    terminal_write(string, strlen(string));
}

char *terminal_format_number(char *end, size_t number)
{
    do
        *--end = (char)('0' + number % 10);
    while (number /= 10);
    return end;
}

int terminal_read(void)
{
    while (!repl_take_break()) {
        int byte = hal_console_read();
        if (byte != HAL_CONSOLE_EMPTY)
            return byte;
        if (!run_waiting_events())
            hal_console_wait();
    }
    return CTRL('C');
}

int terminal_read_key(void)
{
    static bool after_return;
    int key = terminal_read();
    if (key == '\n' && after_return)
        key = terminal_read();
    after_return = key == '\r';
    return after_return ? '\n' : key;
}
