/* The firmware of a board: one instance in all the heap, served on the console. */
#include "board/compile.h"
#include "hal.h"
#include "machine/machine.h"
#include "repl/repl.h"
#include "store/store.h"

static const idem_value modules[] = { VALUE(&machine_module), IDEM_TINY ? NULL : VALUE(&micropython_module),
                                      NULL };

/* Defined only if the build has frozen a folder. */
extern const idem_frozen frozen_application __attribute__((weak));

static const idem_file_system *mount_files(void)
{
    static const char warning[] = "The file store is damaged. os.format() erases it.\r\n";
    int status = IDEM_TINY ? -IDEM_ENODEV : store_mount();
    if (status == -IDEM_EIO)
        hal_console_write(warning, sizeof warning - 1);
    return status == -IDEM_ENODEV ? NULL : &store_file_system;
}

static OWN_FRAME idem_vm *open_instance(void)
{
    idem_config config = repl_config();
    config.intern_capacity = BOARD_INTERN_CAPACITY;
    config.cache_entries = BOARD_CACHE_ENTRIES;
    config.stack_limit = hal_stack().start;
    config.files = mount_files();
    config.frozen = &frozen_application;

    idem_vm *vm;
    idem_status status = idem_open(&vm, hal_heap().start, hal_heap().size, &config);
    if (status != IDEM_OK) {
        static const char message[] = "The heap is too small to start Python.\r\n";
        hal_console_write(message, sizeof message - 1);
        return NULL;
    }
    vm->session.firmware_modules = modules;
    vm->session.load_native = IDEM_TINY ? NULL : micropython_load_alias;
#if !IDEM_FULL && !IDEM_TINY
    vm->session.compile = compile_with_retry;
#endif
    machine_start(vm);
    return vm;
}

#if IDEM_TINY

/* With no compiler there is no prompt: the application is the module `main`. */
int main(void)
{
    idem_vm *vm = open_instance();
    return vm ? repl_run_frozen_main(vm) : 1;
}

#else

int main(void)
{
    return repl_serve(open_instance, machine_stop);
}

#endif
