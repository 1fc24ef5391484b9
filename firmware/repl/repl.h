/* The REPL, on the console of hal.h. It needs nothing else from the hardware, so the code that a board runs
 * also runs on a desktop, or on a fake console. There is one console, so there is one REPL. */
#ifndef FIRMWARE_REPL_H
#define FIRMWARE_REPL_H

#include <stdbool.h>

#include "idem.h"

/* A configuration whose output, input, clock and sleep are those of hal.h. */
idem_config repl_config(void);

/* Speaks the serial protocol: the prompt, paste mode, the raw REPL and raw-paste. open_instance is called at
 * the start and at each soft reset, and returns NULL after reporting a failure. Returns an exit status if it
 * does, if the console closes, or if the client asks for that. stop_devices, unless NULL, is called
 * before each instance is closed. */
int repl_serve(idem_vm *(*open_instance)(void), void (*stop_devices)(idem_vm *vm));

/* A desktop's prompt, until SystemExit or the end of input. Returns the exit status. */
int repl_interact(idem_vm *vm, bool echo);

/* Runs the frozen main.py, if there is one, with the console attached. Reports what it raises, and returns
 * the exit status. */
int repl_run_frozen_main(idem_vm *vm);

/* Makes Ctrl-C raise KeyboardInterrupt in this instance; NULL makes it an ordinary byte again. */
void repl_direct_breaks(idem_vm *vm);
/* Whether there was such a Ctrl-C since the last call. */
bool repl_take_break(void);
/* Before reading a line for a script: drops a Ctrl-C that has already raised KeyboardInterrupt. */
void repl_drop_delivered_break(void);

/* Closes the instance. If references were leaked, says so on its error stream and returns false. */
bool repl_close_instance(idem_vm *vm);

#endif
