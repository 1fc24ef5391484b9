/* The desktop command: the boards' runtime, with CPython's command line and exit statuses. */
#define _DEFAULT_SOURCE

#include <errno.h>
#include <libgen.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "hal.h"
#include "host/host.h"
#include "object/containers/dict.h"
#include "object/exceptions/exception.h"
#include "object/text/intern.h"
#include "object/text/writer.h"
#include "repl/repl.h"

enum { LARGEST_STACK = 8 << 20, EXIT_INTERRUPTED = 128 + SIGINT };

static host_options options;
static idem_value *fillers; /* the strings that keep the intern table full */
static size_t filler_count;

#if IDEM_CHECKED
/* A sanitizer's report must not pass for a Python exception, whose status is 1. Assertions are traps. */
const char *__asan_default_options(void)
{
    return "exitcode=98:handle_sigill=1:detect_leaks=0:detect_stack_use_after_return=0";
}

const char *__ubsan_default_options(void)
{
    return "exitcode=98:print_stacktrace=1";
}
#endif

/* A quarter is left for the arguments, the environment and the C library. */
static size_t usable_stack(void)
{
    struct rlimit limit;
    bool is_smaller = getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_cur < LARGEST_STACK;
    size_t usable = (is_smaller ? (size_t)limit.rlim_cur : LARGEST_STACK) / 4 * 3;
    return options.stack_size && options.stack_size < usable ? options.stack_size : usable;
}

static idem_vm *open_instance(void)
{
    /* Mapped pages cost nothing until they are used. */
    static void *heap;
    if (!heap)
        heap = mmap(NULL, options.heap_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (heap == MAP_FAILED) {
        perror("idem: cannot get the heap");
        return NULL;
    }

    idem_config config = repl_config();
    config.intern_capacity = options.intern_capacity;
    config.stack_size = usable_stack();
    if (!options.serial) {
        config.write = host_write;
        config.read_line = host_read_line;
        config.files = host_file_system();
    }
    idem_vm *vm;
    idem_status status = idem_open(&vm, heap, options.heap_size, &config);
    if (status != IDEM_OK)
        (void)fprintf(stderr, "idem: cannot start: %s\n", idem_status_text(status));
    return vm;
}

static bool fill_intern_table(idem_vm *vm)
{
    fillers = calloc(vm->interned.capacity, sizeof(idem_value));
    while (fillers && vm->interned.used < vm->interned.capacity && filler_count < vm->interned.capacity) {
        fillers[filler_count] = idem_intern(vm, idem_str_format(vm, "filler %z", filler_count));
        if (!fillers[filler_count++])
            return false;
    }
    return true;
}

static idem_status prepare_main_module(idem_vm *vm)
{
    char *path = options.script ? realpath(options.script, NULL) : NULL;
    idem_status status = idem_session_set_arguments(vm, options.arguments, options.argument_count,
                                                    path ? dirname(path) : NULL);
    free(path);
    if (status != IDEM_OK)
        return status;

    idem_session_enter(vm);
    if ((!options.fill_intern_table || fill_intern_table(vm)) && options.script) {
        idem_value globals = idem_session_globals(vm);
        idem_value file = globals ? idem_str_format(vm, "%s", options.script) : NULL;
        if (file)
            idem_dict_set(vm, globals, NAME(__file__), file);
        idem_release(vm, file);
    }
    return idem_session_leave(vm);
}

static int report(idem_vm *vm)
{
    idem_value error = vm->session.last_error;
    int status =
        error && idem_type_of(error) == &idem_keyboard_interrupt ? EXIT_INTERRUPTED : idem_exit_code(vm);
    idem_print_error(vm);
    return status;
}

static int run_source(idem_vm *vm, const char *source, size_t size, const char *filename)
{
    repl_direct_breaks(vm);
    idem_run(vm, source, size, filename, IDEM_MODE_FILE);
    return report(vm);
}

static int run_program(idem_vm *vm)
{
    if (options.command)
        return run_source(vm, options.command, strlen(options.command), "<string>");
    const char *filename = options.script ? options.script : "<stdin>";
    size_t size;
    char *source = host_read_all(options.script, &size);
    if (!source) {
        (void)fprintf(stderr, "idem: can't open file '%s': [Errno %d] %s\n", filename, errno,
                      strerror(errno));
        return EXIT_USAGE;
    }
    int status = run_source(vm, source, size, filename);
    free(source);
    return status;
}

static int run(idem_vm *vm)
{
    if (prepare_main_module(vm) != IDEM_OK)
        return report(vm);
    bool at_terminal = isatty(STDIN_FILENO);
    if (!options.command && !options.script && (options.interactive || at_terminal))
        return repl_interact(vm, at_terminal);
    int status = run_program(vm);
    return options.interactive ? repl_interact(vm, at_terminal) : status;
}

int main(int count, char **words)
{
    options = host_parse_options(count, words);
    /* The output up to a crash shows where it happened. */
    if (IDEM_CHECKED)
        (void)setvbuf(stdout, NULL, _IOLBF, 0);
    if (options.serial)
        hal_exit(repl_serve(open_instance, NULL));

    idem_vm *vm = open_instance();
    if (!vm)
        hal_exit(EXIT_USAGE);
    int status = run(vm);

    idem_release_all(vm, fillers, filler_count);
    free(fillers);
    if (!IDEM_CHECKED)
        idem_close(vm);
    else if (!repl_close_instance(vm))
        status = EXIT_LEAK;
    hal_exit(fflush(stdout) == 0 && !ferror(stdout) ? status : EXIT_OUTPUT_FAILED);
}
