/* What runs after a reset: boot.py, then main.py. Neither may lock the user out, so
 *   - a moment's pause comes before each, in which Ctrl-C breaks a loop of resets;
 *   - a second Ctrl-C aborts one that has caught the first;
 *   - once boot.py has been interrupted, it is left out of the resets that tools ask for. */
#include "modules/import/source.h"
#include "object/text/str.h"
#include "repl/internal.h"

#if !IDEM_TINY

enum { PAUSE_US = 100000, PAUSE_STEP_US = 1000 };

/* Whether the root of the file system has a file, or else a directory, of this name. */
static bool exists(const char *path, bool as_directory)
{
    const idem_file_system *files = text.vm->session.config.files;
    idem_file_status status;
    return files && files->status(files->context, path, &status) == 0 &&
           !status.is_directory == !as_directory;
}

/* Returns false if it was interrupted. */
static bool run_start_up_file(const char *path)
{
    idem_vm *vm = text.vm;
    terminal.breaks = 0;
    terminal.breaks_abort = true;
    run_begin(vm);
    for (uint64_t end = hal_time_us() + PAUSE_US; hal_time_us() < end;)
        hal_idle(PAUSE_STEP_US);
    idem_value name = idem_budget_spent(vm, false) ? idem_str_from_text(vm, path + 1) : NULL;
    idem_session_run_code(vm, name ? idem_compile_file(vm, name) : NULL);
    idem_release(vm, name);
    run_end(vm);
    run_report();
    terminal.breaks_abort = false;
    return terminal.breaks == 0;
}

OWN_FRAME void start_up(bool with_main)
{
    static const char add_library[] = "__import__('sys').path.append('/lib')";
    static bool boot_was_interrupted;
    if (exists("/lib", true))
        idem_run(text.vm, add_library, sizeof add_library - 1, NULL, IDEM_MODE_FILE);
    if (with_main || !boot_was_interrupted)
        boot_was_interrupted = exists("/boot.py", false) && !run_start_up_file("/boot.py");
    if (!with_main || boot_was_interrupted)
        return;
    if (exists("/main.py", false))
        run_start_up_file("/main.py");
    else
        repl_run_frozen_main(text.vm);
}

#endif
