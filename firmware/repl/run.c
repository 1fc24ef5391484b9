/* Joins an instance to the console: its callbacks, running the text that was collected, and closing it. */
#include "modules/import/frozen.h"
#include "object/exceptions/exception.h"
#include "repl/internal.h"

static bool is_muted;

static void write_output(void *context UNUSED, idem_stream stream UNUSED, const char *data, size_t size)
{
    if (!is_muted)
        terminal_write(data, size);
}

/* `text` is free while code runs, so input() edits its line there, and takes it out piece by piece. */
static ptrdiff_t read_line(void *context UNUSED, char *buffer, size_t capacity)
{
    if (text.is_locked)
        return IDEM_END_OF_INPUT;
    if (text.size == 0) {
        repl_drop_delivered_break();
        int key = editor_read_line(NULL);
        if (key != '\n' || !text_append('\n')) {
            text_clear();
            if (key == '\n')
                terminal_print("The line is too long for the heap.\n");
            return key == CTRL('C') ? IDEM_INPUT_INTERRUPTED : IDEM_END_OF_INPUT;
        }
    }
    size_t size = text.size < capacity ? text.size : capacity;
    memcpy(buffer, text.data, size);
    text_remove(0, size);
    if (text.size == 0)
        text_clear();
    return (ptrdiff_t)size;
}

static uint64_t read_clock(void *context UNUSED)
{
    return hal_time_us();
}

static void sleep_us(void *context UNUSED, uint32_t microseconds)
{
    hal_idle(microseconds);
}

idem_config repl_config(void)
{
    return (idem_config){
        .struct_size = sizeof(idem_config),
        .write = write_output,
        .read_line = IDEM_TINY ? NULL : read_line, /* the tiny profile has no input() */
        .clock_us = read_clock,
        .sleep_us = sleep_us,
    };
}

int run_exit_status;

void run_begin(idem_vm *vm)
{
    idem_session_enter(vm);
    repl_direct_breaks(vm);
}

idem_status run_end(idem_vm *vm)
{
    text_clear();
    idem_status status = idem_session_leave(vm);
    repl_direct_breaks(NULL);
    run_exit_status = idem_exit_code(vm);
    return status;
}

void run_report(void)
{
    /* Printing calls the exception's __str__, which may never return. */
    repl_direct_breaks(text.vm);
    idem_print_error(text.vm);
    repl_direct_breaks(NULL);
    if (!text.is_locked)
        text_clear(); /* it may have read part of a line */
}

int repl_run_frozen_main(idem_vm *vm)
{
    idem_value package, code = idem_find_frozen(vm, "main", &package);
    if (!code || package)
        return 0;
    text_attach(vm);
    run_begin(vm);
    idem_session_run_code(vm, code);
    run_end(vm);
    run_report();
    return run_exit_status;
}

#if !IDEM_TINY

idem_status run_text(const char *filename, idem_mode mode, bool shows_warnings)
{
    idem_vm *vm = text.vm;
    idem_value code = NULL;
    bool overflowed = text.overflowed;
    run_begin(vm);
    text_trim();
    is_muted = !shows_warnings;
    text.is_locked = true; /* a warning can run code */
    if (!overflowed)
        code = idem_session_compile(vm, text.data, text.size, filename, mode);
    is_muted = text.is_locked = false;
    /* The source is freed before the code runs, which a small heap needs. */
    text_clear();
    if (overflowed)
        idem_raise(vm, &idem_memory_error, "the source is too large for the heap");
    idem_session_run_code(vm, code);
    return run_end(vm);
}

#endif

bool run_waiting_events(void)
{
    if (text.vm->session.entry_depth || !idem_events_waiting(text.vm))
        return false;
    text.is_locked = true;
    repl_direct_breaks(text.vm);
    idem_run_events(text.vm);
    run_report();
    text.is_locked = false;
    return true;
}

static void report_leak(const idem_config *config, size_t count, const char *what)
{
    char digits[20];
    char *end = digits + sizeof digits, *start = terminal_format_number(end, count);
    config->write(config->context, IDEM_STDERR, "Leaked ", 7);
    config->write(config->context, IDEM_STDERR, start, (size_t)(end - start));
    config->write(config->context, IDEM_STDERR, what, strlen(what));
}

OWN_FRAME bool repl_close_instance(idem_vm *vm)
{
    idem_config config = vm->session.config;
    repl_direct_breaks(vm);
    idem_leaks leaks = idem_session_tear_down(vm);
    repl_direct_breaks(NULL);
    if (leaks.bytes)
        report_leak(&config, leaks.bytes, " bytes\n");
    if (leaks.interned)
        report_leak(&config, leaks.interned, " interned strings\n");
    return !leaks.bytes && !leaks.interned;
}
