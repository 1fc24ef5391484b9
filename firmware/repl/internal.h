/* What the parts of the REPL share. */
#ifndef FIRMWARE_REPL_INTERNAL_H
#define FIRMWARE_REPL_INTERNAL_H

#include "core/state.h"
#include "hal.h"
#include "repl/repl.h"

#define CTRL(letter) ((letter) - '@')

/* terminal.c: text on the console. */

typedef struct {
    bool is_desktop;         /* lines end with a bare \n, and no key changes the mode */
    bool is_silent;          /* typing is not echoed */
    bool breaks_abort;       /* every break but the first aborts the run */
    volatile uint8_t breaks; /* counts them, up to two */
} terminal_settings;
extern terminal_settings terminal;

void terminal_write(const char *text, size_t size);
void terminal_print(const char *text);
/* Waits for a byte. A break reads as Ctrl-C; the only other result is HAL_CONSOLE_CLOSED. */
int terminal_read(void);
/* The same for typing: "\r", "\n" and "\r\n" all read as one '\n'. */
int terminal_read_key(void);
/* Writes a number in decimal just before `end`, and returns where it starts. */
char *terminal_format_number(char *end, size_t number);

/* text.c: what has been typed or sent and is not yet compiled. Short text lies in `first`, so that a command
 * can be typed when the heap is full; longer text moves to the heap. */

typedef struct {
    idem_vm *vm;
    char *data;
    size_t size, capacity;
    bool overflowed; /* the heap had no room, so the text is incomplete */
    bool is_locked;  /* it is in use, or the instance is closing, so input() may not have it */
    char first[78];
} text_buffer;
extern text_buffer text;

void text_attach(idem_vm *vm);
void text_clear(void);
/* Returns false, and sets `overflowed`, if there is no room. Raises nothing. */
bool text_insert(size_t position, char byte);
bool text_append(char byte);
void text_remove(size_t start, size_t end);
/* Gives spare capacity back to the heap. */
void text_trim(void);

/* history.c: the latest lines that fit a fixed buffer. */

void history_add(const char *line, size_t size);
/* Age 1 is the newest line. Returns NULL past the oldest. */
const char *history_line(size_t age);

/* complete.c */

typedef struct {
    const char *typed; /* the last part of the dotted name */
    size_t typed_size;
    idem_value name;    /* owned; one of the names that start so, or NULL */
    size_t common_size; /* of the start that all of them share */
    bool is_ambiguous;
    bool was_listed; /* there was nothing to add, so they were printed */
} completion;

/* Completes the name that ends a piece of the line. Raises nothing. */
completion complete_name(const char *line, const char *end);

/* editor.c */

/* Edits a line at the end of `text`, and returns the key that ended it: '\n', which is not stored, Ctrl-C,
 * Ctrl-D on an empty line, or HAL_CONSOLE_CLOSED. At a board's prompt, Ctrl-A, B and E end it too. `prompt`
 * has been printed already, and is NULL for input(). */
int editor_read_line(const char *prompt);

/* run.c */

/* Python code runs between these two, with Ctrl-C directed at it. Ending clears `text`. */
void run_begin(idem_vm *vm);
idem_status run_end(idem_vm *vm);
/* Compiles `text`, clears it and runs the code in __main__. */
idem_status run_text(const char *filename, idem_mode mode, bool shows_warnings);
#define CONSOLE_FILENAME "<stdin>"
/* Runs the handlers of posted events, unless code is running. Returns whether there were any. */
bool run_waiting_events(void);
/* Prints the exception that ended the run, if one did. */
void run_report(void);
/* What a desktop Python would exit with after the last run. */
extern int run_exit_status;

/* start_up.c: runs boot.py, and then main.py if asked. */
void start_up(bool with_main);

/* Each mode runs until it has to give way, and returns what comes next. */
typedef enum { NEXT_PROMPT, NEXT_RAW, NEXT_RESET, NEXT_EXIT, NEXT_CLOSED } next_step;

next_step prompt_mode(void);
next_step raw_mode(void);

#endif
