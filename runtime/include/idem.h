/* Idem: Python for microcontrollers. This is the only header that an embedder needs.
 *
 * An instance lives wholly in a buffer that the caller supplies. Any number of them can run side by side.
 * One instance must be used by one thread at a time, apart from idem_interrupt and idem_abort. */
#ifndef IDEM_H
#define IDEM_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define IDEM_VERSION_MAJOR 0
#define IDEM_VERSION_MINOR 1
#define IDEM_VERSION_PATCH 0
#define IDEM_VERSION "0.1.0"

typedef struct idem_vm idem_vm;
typedef struct idem_object *idem_value;
/* Modules in flash, as idem-freeze defines them. */
typedef struct idem_frozen idem_frozen;

/* The numbers never change. */
typedef enum idem_status {
    IDEM_OK = 0,
    IDEM_ERROR = 1,            /* an exception was not caught; see idem_print_error */
    IDEM_EXIT = 2,             /* SystemExit was not caught; see idem_exit_code */
    IDEM_ABORTED = 3,          /* idem_abort ended the call */
    IDEM_BUFFER_TOO_SMALL = 4, /* the buffer cannot hold the instance, its tables and a heap */
    IDEM_BAD_ARGUMENT = 5,     /* a pointer is NULL, or a configuration or mode is not valid */
    IDEM_BUSY = 6,             /* the call is not allowed while the instance is running */
    IDEM_NO_COMPILER = 7       /* the tiny profile cannot run source text */
} idem_status;

/* A short constant description, such as "buffer too small". */
const char *idem_status_text(idem_status status);

typedef enum idem_stream { IDEM_STDOUT = 1, IDEM_STDERR = 2 } idem_stream;

/* Results of the read_line and read_source callbacks. */
enum { IDEM_END_OF_INPUT = 0, IDEM_INPUT_INTERRUPTED = -1, IDEM_NOT_FOUND = -1, IDEM_IS_DIRECTORY = -2 };

/* Zero the struct, set struct_size, then set what you need: zero always means the default. New fields are
 * added only at the end. A callback may call no function of its instance but idem_interrupt and idem_abort.
 */
typedef struct idem_config {
    size_t struct_size; /* sizeof(idem_config) */
    void *context;      /* the first argument of every callback */

    /* How many strings the intern table holds. The default follows the size of the buffer. */
    size_t intern_capacity;
    /* Entries in the attribute cache, rounded down to a power of two; the cache of globals has half as many.
     * The default follows the size of the buffer, up to 128. */
    size_t cache_entries;
    /* Deep recursion raises RecursionError before the C stack passes stack_limit, its lowest usable address.
     * If that is NULL, a call may use stack_size bytes below its caller's frame: by default 4 KB on a
     * microcontroller and 256 KB on a desktop. */
    const void *stack_limit;
    size_t stack_size;

    /* Receives UTF-8 in pieces of any size. Without it, output is dropped. */
    void (*write)(void *context, idem_stream stream, const char *data, size_t size);
    /* Waits for input and stores up to `capacity` bytes, stopping after a '\n'. It is called again if the
     * line has not ended. Returns how many it stored, IDEM_END_OF_INPUT, or IDEM_INPUT_INTERRUPTED, which
     * raises KeyboardInterrupt unless an abort is waiting. Without it, input is empty. */
    ptrdiff_t (*read_line)(void *context, char *buffer, size_t capacity);
    /* Microseconds since any fixed moment; never goes back. Without it, the `time` module raises OSError. */
    uint64_t (*clock_us)(void *context);
    /* Idles for at most this long, and may return early: the runtime reads the clock and asks again. To be
     * prompt, return once idem_interrupt or idem_abort has been called. Without it, sleeping spins. */
    void (*sleep_us)(void *context, uint32_t microseconds);
    /* Serves `import`. Copies up to `capacity` bytes of a file such as "lib/sensor.py", and returns its whole
     * size, IDEM_NOT_FOUND or IDEM_IS_DIRECTORY. It is first asked with a capacity of 0. */
    ptrdiff_t (*read_source)(void *context, const char *path, char *buffer, size_t capacity);

    /* Constant modules that scripts can import besides the built-in ones, ending with NULL. The array must
     * outlive the instance. */
    const idem_value *modules;

    /* Frozen modules that scripts can import. They are found before files and before the library. */
    const idem_frozen *frozen;
} idem_config;

/* Makes an instance in `buffer`, which needs no particular alignment, and stores it in *vm, or NULL on
 * failure. config is copied, and may be NULL. */
idem_status idem_open(idem_vm **vm, void *buffer, size_t size, const idem_config *config);

/* Frees every object, which runs finalisers. Afterwards the buffer is the caller's again. To drop an instance
 * without running any of its code, just reuse the buffer. */
idem_status idem_close(idem_vm *vm);

typedef enum idem_mode {
    IDEM_MODE_FILE = 0,  /* any number of statements */
    IDEM_MODE_PROMPT = 1 /* one statement; the values of expressions are printed */
} idem_mode;

/* Compiles `size` bytes of UTF-8 and runs them in the module __main__, whose variables last from one call to
 * the next. filename appears in tracebacks; NULL means "<string>". Neither text is kept. */
idem_status idem_run(idem_vm *vm, const char *source, size_t size, const char *filename, idem_mode mode);

/* Runs the body of a frozen module, such as "main", in __main__. IDEM_BAD_ARGUMENT if there is none. */
idem_status idem_run_frozen(idem_vm *vm, const char *name);

/* The exception that ended the last call is kept until the next one, or until it is printed or cleared. */

/* Writes it to sys.stderr as CPython does, traceback included, and clears it. For SystemExit it writes only a
 * code that is neither an int nor None. Does nothing if there is none. Works with a full heap. */
void idem_print_error(idem_vm *vm);
void idem_clear_error(idem_vm *vm);

/* What a desktop Python would exit with after the last call: 0 after success, the code of a SystemExit, and
 * 1 after any other failure. */
int idem_exit_code(const idem_vm *vm);

/* These two are safe from an interrupt or signal handler. They act on the running call, and a request made
 * while none runs is dropped when the next one starts. */

/* Raises KeyboardInterrupt in the script, which may catch it. */
void idem_interrupt(idem_vm *vm);
/* Ends the call with IDEM_ABORTED. No `except`, `finally` or __del__ runs, and the instance stays usable. */
void idem_abort(idem_vm *vm);

#ifdef __cplusplus
}
#endif

#endif
