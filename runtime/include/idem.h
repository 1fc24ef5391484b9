/* Idem: Python for microcontrollers. This is the only header that an embedder needs; docs/embedding.md is its
 * tutorial.
 *
 * An instance lives wholly in a buffer that the caller supplies. Any number of them can run side by side. One
 * instance must be used by one thread at a time, apart from the calls marked as safe from an interrupt.
 *
 * Ownership. Arguments are always borrowed. A value that a call returns, or stores in *result, is a new
 * reference: it stays valid, and never moves, until you give it to idem_drop. `result` may be NULL, and
 * *result is NULL unless the status is IDEM_OK. A value belongs to the instance that made it, and
 * another refuses to take or drop it, with IDEM_BAD_ARGUMENT.
 *
 * Failure. Where a script would get an exception, it becomes the instance's last error. A call that is given
 * NULL for a value fails without changing that error, so a failed idem_make_ call need not be checked at
 * once.
 *
 * Growth. A struct with a struct_size may gain fields at its end. No other struct changes: new features come
 * as new calls and new kinds of row. An enum may gain members, so treat an unknown status as a failure, and
 * an unknown class as IDEM_IS_OTHER. */
#ifndef IDEM_H
#define IDEM_H

#include <stdbool.h>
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
    IDEM_ERROR = 1,            /* an exception was not caught; see idem_get_error */
    IDEM_EXIT = 2,             /* SystemExit was not caught; see idem_exit_code */
    IDEM_ABORTED = 3,          /* idem_abort ended the call */
    IDEM_BUFFER_TOO_SMALL = 4, /* the buffer cannot hold the instance, its tables and a heap */
    IDEM_BAD_ARGUMENT = 5,     /* a NULL, a foreign value, or an invalid configuration or mode */
    IDEM_BUSY = 6,             /* the call is not allowed from inside a native function */
    IDEM_NO_COMPILER = 7,      /* the tiny profile cannot run source text */
    IDEM_PAUSED = 8,           /* the call has not finished; see idem_resume */
    IDEM_STILL_PAUSED = 9,     /* nothing was done, because an earlier call is paused */
    IDEM_NOT_PAUSED = 10,      /* there is nothing to resume */
    IDEM_WRONG_TYPE = 11,      /* the last error is a TypeError that names both types */
    IDEM_OUT_OF_RANGE = 12,    /* the last error is an OverflowError */
    IDEM_DONE = 13,            /* the iterator has no more items */
    IDEM_QUEUE_FULL = 14       /* the event was lost */
} idem_status;

/* A short constant description, such as "buffer too small". */
const char *idem_status_text(idem_status status);

/* ---- Files ---- */

/* Files, behind open(), os and import. Paths are absolute and normalised, such as "/lib/sensor.py". A
 * callback that fails returns minus an errno value in Linux's numbering, such as -IDEM_ENOENT. */
enum {
    IDEM_ENOENT = 2,
    IDEM_EIO = 5,
    IDEM_EBUSY = 16,
    IDEM_EEXIST = 17,
    IDEM_ENODEV = 19,
    IDEM_ENOTDIR = 20,
    IDEM_EISDIR = 21,
    IDEM_EINVAL = 22,
    IDEM_EFBIG = 27,
    IDEM_ENOSPC = 28,
    IDEM_EROFS = 30,
    IDEM_ENAMETOOLONG = 36,
    IDEM_ENOTEMPTY = 39
};

enum {
    IDEM_OPEN_READ = 1,
    IDEM_OPEN_WRITE = 2,
    IDEM_OPEN_CREATE = 4,
    IDEM_OPEN_TRUNCATE = 8,
    IDEM_OPEN_EXCLUSIVE = 16
};

typedef struct idem_file_status {
    uint32_t size;
    uint32_t modified; /* in seconds since 1970, or 0 */
    int is_directory;
} idem_file_status;

/* The callbacks from `write` on may be NULL, which reads as IDEM_EROFS. */
typedef struct idem_file_system {
    size_t struct_size; /* sizeof(idem_file_system); new fields are added only at the end */
    void *context;      /* the first argument of every callback */
    /* Bytes of state for an open file, which the runtime allocates, zeroes and never moves. */
    size_t file_size;
    const char *directory; /* the current directory at the start; NULL means "/" */

    int (*open)(void *context, void *file, const char *path, unsigned flags);
    /* Called once for each open that succeeded. */
    int (*close)(void *context, void *file);
    /* Returns how many bytes it read, fewer than `size` only at the end of the file. */
    int32_t (*read)(void *context, void *file, uint32_t offset, void *buffer, size_t size);
    int32_t (*size)(void *context, void *file);
    int (*status)(void *context, const char *path, idem_file_status *status);
    /* Returns the size of a directory's names, each with its NUL, and stores them if they all fit. */
    int32_t (*list)(void *context, const char *path, char *names, size_t capacity);

    /* Writes everything, or fails. */
    int (*write)(void *context, void *file, uint32_t offset, const void *data, size_t size);
    int (*flush)(void *context, void *file);
    int (*make_directory)(void *context, const char *path);
    /* A file or an empty directory. */
    int (*remove)(void *context, const char *path);
    /* Replaces a file that has the new name. */
    int (*rename)(void *context, const char *path, const char *new_path);
    /* Stores the size of a block, how many there are, and how many are free. */
    int (*space)(void *context, const char *path, uint32_t figures[3]);
    /* Erases everything, for os.format(). */
    int (*format)(void *context);
} idem_file_system;

/* ---- Instances ---- */

typedef enum idem_stream { IDEM_STDOUT = 1, IDEM_STDERR = 2 } idem_stream;

/* Results of the read_line and read_source callbacks. */
enum { IDEM_END_OF_INPUT = 0, IDEM_INPUT_INTERRUPTED = -1, IDEM_NOT_FOUND = -1, IDEM_IS_DIRECTORY = -2 };

/* The stack-switch hook for Cortex-M, and for a desktop with <ucontext.h>. Given `start`, it runs
 * start(argument) on `stack`, and returns when that returns or switches back. Given NULL, it switches to the
 * other side, in whichever direction that is. It keeps its own state in the stack's memory. */
void idem_switch_stack(void *stack, size_t size, void (*start)(void *), void *argument);

/* Zero the struct, set struct_size, then set what you need: zero always means the default. New fields are
 * added only at the end. What it points to must outlive the instance. A callback may make no call on its
 * instance but those that are safe from an interrupt. */
typedef struct idem_config {
    size_t struct_size; /* sizeof(idem_config) */
    void *context;      /* the first argument of every callback, and what idem_context returns */

    /* How many strings the intern table holds. The default follows the size of the buffer. */
    size_t intern_capacity;
    /* Entries in the attribute cache, rounded down to a power of two; the cache of globals has half as many.
     * The default follows the size of the buffer, up to 128. */
    size_t cache_entries;
    /* How many posted events can wait, rounded down to a power of two. The default is 8, or 32 from a buffer
     * of 64 KB. */
    size_t event_capacity;

    /* Deep recursion raises RecursionError before the C stack passes stack_limit, its lowest usable address.
     * If that is NULL, a call may use stack_size bytes below its caller's frame: by default 4 KB on a
     * microcontroller and 256 KB on a desktop. */
    const void *stack_limit;
    size_t stack_size;
    /* With both of these, scripts run on the stack_size bytes at `stack`, and can be paused anywhere. */
    void *stack;
    void (*switch_stack)(void *stack, size_t size, void (*start)(void *), void *argument);

    /* Receives UTF-8 in pieces of any size. Without it, output is dropped. */
    void (*write)(void *context, idem_stream stream, const char *data, size_t size);
    /* Waits for input and stores up to `capacity` bytes, stopping after a '\n'. It is called again if the
     * line has not ended. Returns how many it stored, IDEM_END_OF_INPUT, or IDEM_INPUT_INTERRUPTED, which
     * raises KeyboardInterrupt unless an abort is waiting. Without it, input is empty. */
    ptrdiff_t (*read_line)(void *context, char *buffer, size_t capacity);
    /* Microseconds since any fixed moment; never goes back. Without it, the `time` module raises OSError. */
    uint64_t (*clock_us)(void *context);
    /* Idles for at most this long, and may return early: the runtime reads the clock and asks again. To be
     * prompt, return after any interrupt. Without it, sleeping spins. */
    void (*sleep_us)(void *context, uint32_t microseconds);

    /* Serves open(), os and, if read_source is NULL, import. */
    const idem_file_system *files;
    /* Serves import alone. Copies up to `capacity` bytes of a file such as "lib/sensor.py", and returns its
     * whole size, IDEM_NOT_FOUND or IDEM_IS_DIRECTORY. It is first asked with a capacity of 0. */
    ptrdiff_t (*read_source)(void *context, const char *path, char *buffer, size_t capacity);
    /* Frozen modules that scripts can import. They are found before files and before the library. */
    const idem_frozen *frozen;
    /* Whether a script may import a top-level module or package; if not, it gets ModuleNotFoundError. It is
     * not asked about idem_import, nor about the import statements of frozen code and the library. Without
     * it, all may be. A script that may import `sys` finds whatever has been imported in sys.modules. */
    bool (*may_import)(void *context, const char *name);
} idem_config;

/* Makes an instance in `buffer`, which needs no particular alignment, and stores it in *vm, or NULL on
 * failure. config is copied, and may be NULL. */
idem_status idem_open(idem_vm **vm, void *buffer, size_t size, const idem_config *config);

/* Aborts a paused call, then frees every object that C does not hold, which runs finalisers. Unless the
 * status is IDEM_BUSY or IDEM_PAUSED, the buffer is then the caller's again. To drop an instance without
 * running any of its code, just reuse the buffer. */
idem_status idem_close(idem_vm *vm);

void *idem_context(const idem_vm *vm);

/* ---- Running code ---- */

typedef enum idem_mode {
    IDEM_MODE_FILE = 0,  /* any number of statements */
    IDEM_MODE_PROMPT = 1 /* one statement; the values of expressions are printed */
} idem_mode;

/* Compiles `size` bytes of UTF-8 and runs them in the module __main__, whose variables last from one call to
 * the next. filename appears in tracebacks; NULL means "<string>". Both texts must stay as they are until the
 * call has finished, pauses included. Starts by clearing the last error. */
idem_status idem_run(idem_vm *vm, const char *source, size_t size, const char *filename, idem_mode mode);
/* The same for one expression, which ends with a NUL. */
idem_status idem_eval(idem_vm *vm, const char *expression, idem_value *result);
/* Runs the body of a frozen module, such as "main", in __main__. IDEM_BAD_ARGUMENT if there is none. */
idem_status idem_run_frozen(idem_vm *vm, const char *name);

/* Gives the module itself, even for a dotted name. "__main__" and "builtins" can be imported too. */
idem_status idem_import(idem_vm *vm, const char *name, idem_value *result);

idem_status idem_call(idem_vm *vm, idem_value callable, const idem_value *args, size_t count,
                      idem_value *result);
/* object.name(*args); also calls a function of a module. */
idem_status idem_call_method(idem_vm *vm, idem_value object, const char *name, const idem_value *args,
                             size_t count, idem_value *result);

idem_status idem_get_attr(idem_vm *vm, idem_value object, const char *name, idem_value *result);
idem_status idem_set_attr(idem_vm *vm, idem_value object, const char *name, idem_value value);
idem_status idem_get_item(idem_vm *vm, idem_value object, idem_value key, idem_value *result);
idem_status idem_set_item(idem_vm *vm, idem_value object, idem_value key, idem_value value);

/* iter(iterable), and the next item of such an iterator, or IDEM_DONE. */
idem_status idem_iterate(idem_vm *vm, idem_value iterable, idem_value *result);
idem_status idem_next(idem_vm *vm, idem_value iterator, idem_value *result);

/* ---- Values ---- */

/* Returns another reference to its argument. Both accept NULL. Dropping can run a __del__. A value
 * can be dropped while a call is paused, and is then freed by the time that call finishes. */
idem_value idem_keep(idem_value value);
idem_status idem_drop(idem_vm *vm, idem_value value);

/* These return NULL if memory is short, a text is not UTF-8, an item is NULL or the instance is paused. They
 * copy what they are given. */
idem_value idem_make_int(idem_vm *vm, int64_t number);
idem_value idem_make_float(idem_vm *vm, double number);
idem_value idem_make_str(idem_vm *vm, const char *text, size_t size);
idem_value idem_make_bytes(idem_vm *vm, const void *data, size_t size);
idem_value idem_make_tuple(idem_vm *vm, const idem_value *items, size_t count);
idem_value idem_make_list(idem_vm *vm, const idem_value *items, size_t count);
idem_value idem_make_dict(idem_vm *vm);
/* These never fail, serve every instance, and need not be dropped. */
idem_value idem_make_none(void);
idem_value idem_make_bool(bool truth);

/* An instance of a subclass counts as one of its built-in base. The numbers never change. */
typedef enum idem_class_id {
    IDEM_IS_OTHER = 0,
    IDEM_IS_NONE = 1,
    IDEM_IS_BOOL = 2,
    IDEM_IS_INT = 3,
    IDEM_IS_FLOAT = 4,
    IDEM_IS_STR = 5,
    IDEM_IS_BYTES = 6,
    IDEM_IS_TUPLE = 7,
    IDEM_IS_LIST = 8,
    IDEM_IS_DICT = 9
} idem_class_id;

idem_class_id idem_classify(idem_value value);

/* These run no Python code, and store only on success. The first three accept an int, bool included. */
idem_status idem_read_bool(idem_vm *vm, idem_value value, bool *truth);
idem_status idem_read_int(idem_vm *vm, idem_value value, int64_t *number);
idem_status idem_read_float(idem_vm *vm, idem_value value, double *number);
/* The text is UTF-8 with a NUL after it, and lasts as long as the value. size may be NULL. */
idem_status idem_read_str(idem_vm *vm, idem_value value, const char **text, size_t *size);
/* For anything bytes-like. The data lasts as long as a bytes object does, and otherwise until Python code
 * next runs. The second refuses what cannot be written to. */
idem_status idem_read_bytes(idem_vm *vm, idem_value value, const void **data, size_t *size);
idem_status idem_read_buffer(idem_vm *vm, idem_value value, void **data, size_t *size);

/* Lends memory without copying it, as a bytes-like object that scripts can index, slice and view. It must
 * stay valid until idem_take_back, after which any use of the object or of a view of it raises ValueError.
 * Taking back does not drop the reference, and is refused while a call is paused, since that may be using the
 * memory. */
idem_value idem_lend(idem_vm *vm, void *data, size_t size);
idem_value idem_lend_read_only(idem_vm *vm, const void *data, size_t size);
idem_status idem_take_back(idem_vm *vm, idem_value lent);

/* ---- Errors ---- */

/* The last error stays until another takes its place, an abort ends a call, or it is printed or cleared. */

/* All of this is borrowed, and lasts until the error goes or Python code next runs. */
typedef struct idem_error {
    const char *type;    /* such as "ValueError" */
    const char *message; /* str(exception) */
    const char *file;    /* of the innermost Python call, or of a syntax error; "" if there is none */
    uint32_t line;       /* or 0 */
    idem_value exception;
} idem_error;

/* IDEM_BAD_ARGUMENT if there is no last error. */
idem_status idem_get_error(idem_vm *vm, idem_error *error);

/* Writes the last error to sys.stderr as CPython does, traceback included, and clears it. For SystemExit it
 * writes only a code that is neither an int nor None. Does nothing if there is none. Works with a full heap.
 */
idem_status idem_print_error(idem_vm *vm);
idem_status idem_clear_error(idem_vm *vm);

/* What a desktop Python would exit with: 0 with no last error, the code of a SystemExit, and otherwise 1. */
int idem_exit_code(const idem_vm *vm);

/* Makes a built-in exception, such as "ValueError", the last error. Returns NULL, for a native function to
 * return in its turn. */
idem_value idem_fail(idem_vm *vm, const char *type, const char *message);

/* ---- Native modules ---- */

/* Borrows its arguments, of which a method's first is self. Returns a new reference, or NULL to raise the
 * last error that arose during the call. It may make any call on its instance but idem_close and idem_resume.
 */
typedef idem_value (*idem_native)(idem_vm *vm, const idem_value *args, size_t count);

/* A row of a table. Write it with one of the macros below, and end the table with IDEM_END. */
typedef struct idem_entry {
    const char *name;
    uint8_t kind, least, most;
    idem_native function, setter;
    const void *pointer;
    double number;
} idem_entry;

enum {
    IDEM_ENTRY_FUNCTION = 1,
    IDEM_ENTRY_METHOD = 2,
    IDEM_ENTRY_PROPERTY = 3,
    IDEM_ENTRY_INT = 4,
    IDEM_ENTRY_FLOAT = 5,
    IDEM_ENTRY_STR = 6,
    IDEM_ENTRY_CLASS = 7,
    IDEM_ENTRY_MODULE = 8,
    IDEM_ANY_COUNT = 255
};

/* Each instance has a payload, which starts as zeros and is aligned for any type. `finalise`, unless NULL, is
 * called once as the instance is freed, even if __init__ failed or never ran; it is a callback, and is given
 * the configuration's context. Keep Python values in attributes, not in the payload, so that the collector
 * sees them. Scripts can derive classes from it. */
typedef struct idem_native_class {
    const idem_entry *entries;
    size_t payload_size;
    void (*finalise)(void *context, void *payload);
} idem_native_class;

/* clang-format off */
/* A call must have from `least` to `most` arguments, not counting self, and no keywords. */
#define IDEM_FUNCTION(name, function, least, most) { name, IDEM_ENTRY_FUNCTION, least, most, function, NULL, NULL, 0 }
#define IDEM_METHOD(name, function, least, most) { name, IDEM_ENTRY_METHOD, least, most, function, NULL, NULL, 0 }
/* The getter is given self. The setter, which may be NULL, is given self and the value. */
#define IDEM_PROPERTY(name, getter, setter) { name, IDEM_ENTRY_PROPERTY, 0, 0, getter, setter, NULL, 0 }
/* An int constant is exact up to 2 ** 53. */
#define IDEM_INT(name, number) { name, IDEM_ENTRY_INT, 0, 0, NULL, NULL, NULL, (double)(number) }
#define IDEM_FLOAT(name, number) { name, IDEM_ENTRY_FLOAT, 0, 0, NULL, NULL, NULL, (double)(number) }
#define IDEM_STR(name, text) { name, IDEM_ENTRY_STR, 0, 0, NULL, NULL, text, 0 }
#define IDEM_CLASS(name, native_class) { name, IDEM_ENTRY_CLASS, 0, 0, NULL, NULL, native_class, 0 }
#define IDEM_MODULE(name, entries) { name, IDEM_ENTRY_MODULE, 0, 0, NULL, NULL, entries, 0 }
#define IDEM_END { NULL, 0, 0, 0, NULL, NULL, NULL, 0 }
/* clang-format on */

/* Offers a table of IDEM_MODULE rows, in place of any earlier one. It must outlive the instance, and can
 * serve any number of them. A module takes no RAM until it is imported. */
idem_status idem_set_modules(idem_vm *vm, const idem_entry *modules);

/* The payload of an instance of that class, which lasts as long as the instance; or NULL, with a TypeError as
 * the last error. */
void *idem_payload(idem_vm *vm, idem_value value, const idem_native_class *native_class);

/* ---- Staying in control ---- */

/* From now on a call, or a resumption, gives IDEM_PAUSED after this many units of work; 0 means never. A unit
 * is a pass of a loop, a call, or about 50 instructions of built-in work.
 *
 * With a stack of its own, the instance can pause in any call that returns a status, and pauses instead of
 * sleeping. Without one it pauses only in Python code that idem_run, idem_eval, idem_run_frozen,
 * idem_call or idem_call_method entered directly, and otherwise goes on until it is back there. */
idem_status idem_set_budget(idem_vm *vm, uint32_t units);

/* Goes on with the paused call, and gives its status and result. Until that has finished, only this call,
 * idem_keep, idem_drop, idem_set_budget, idem_close and those that are safe from an interrupt are accepted.
 * To end it, call idem_abort and then this. */
idem_status idem_resume(idem_vm *vm, idem_value *result);

/* These three are safe from an interrupt or signal handler. They act on the call that is running or paused; a
 * request made at another time is dropped. */

/* Pauses it as the budget would. */
void idem_pause(idem_vm *vm);
/* Raises KeyboardInterrupt in the script, which may catch it. */
void idem_interrupt(idem_vm *vm);
/* Ends it with IDEM_ABORTED. No `except`, `finally` or __del__ runs, and the instance stays usable. An
 * object that was being changed in place may be left half changed. */
void idem_abort(idem_vm *vm);

/* ---- Events ---- */

/* Names the callable that an event runs; NULL removes it. It is called with `argument`, or, if that is NULL,
 * with the int that was posted. The instance keeps both. */
idem_status idem_set_handler(idem_vm *vm, uint16_t event, idem_value handler, idem_value argument);

/* Safe from interrupt handlers of any priority. Handlers run in the order of posting, one at a time, between
 * two instructions of a running script, while it sleeps, or in idem_run_events. An exception in one is
 * printed, except that KeyboardInterrupt and SystemExit go on into the script. An event with no handler is
 * dropped. */
idem_status idem_post(idem_vm *vm, uint16_t event, int32_t data);

/* Runs the handlers of the events that are waiting, for when no script is running. */
idem_status idem_run_events(idem_vm *vm);

/* Both are safe from an interrupt. The second counts every IDEM_QUEUE_FULL, which is also reported on stderr.
 */
bool idem_events_waiting(const idem_vm *vm);
uint32_t idem_events_lost(const idem_vm *vm);

#ifdef __cplusplus
}
#endif

#endif
