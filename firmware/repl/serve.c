/* The REPL's outer loop: changes of mode, and soft resets. A soft reset keeps the mode. */
#include "repl/internal.h"

#if !IDEM_TINY

int repl_serve(idem_vm *(*open_instance)(void), void (*stop_devices)(idem_vm *vm))
{
    next_step mode = NEXT_PROMPT;
    for (;;) {
        idem_vm *vm = open_instance();
        if (!vm)
            return 1;
        text_attach(vm);
        start_up(mode == NEXT_PROMPT);

        next_step next = mode;
        while (next == NEXT_PROMPT || next == NEXT_RAW) {
            mode = next;
            next = mode == NEXT_RAW ? raw_mode() : prompt_mode();
            text_clear();
        }

        /* Letting go of handlers can run a __del__ that never returns. */
        repl_direct_breaks(vm);
        text.is_locked = true;
        if (stop_devices)
            stop_devices(vm);
        repl_close_instance(vm);
        text.is_locked = false;
        if (next != NEXT_RESET)
            return next == NEXT_EXIT ? run_exit_status : 0;
        terminal_print("MPY: soft reboot\n");
    }
}

int repl_interact(idem_vm *vm, bool echo)
{
    terminal = (terminal_settings){ .is_desktop = true, .is_silent = !echo };
    text_attach(vm);
    repl_direct_breaks(NULL);
    return prompt_mode() == NEXT_EXIT ? run_exit_status : 0;
}

#endif
