/* Making and closing an instance. The caller's buffer holds, in order: the idem_vm, the intern table, the
 * attribute cache, the cache of globals, the event queue, and the heap. */
#include "api/job.h"
#include "memory/collector.h"
#include "memory/heap.h"
#include "object/classes/cache.h"
#include "object/exceptions/exception.h"
#include "object/functions/module.h"
#include "object/text/intern.h"

enum {
    DEFAULT_RECURSION_LIMIT = 1000,
    DEFAULT_INT_MAX_STR_DIGITS = 4300,
    MAX_DEFAULT_CACHE_ENTRIES = 128,
    BYTES_PER_CACHE_ENTRY = 1000, /* of the buffer, for the defaults */
    BYTES_PER_INTERNED_STRING = 256,
    /* Names that are compiled on the device need entries however small it is. */
    BASE_INTERN_CAPACITY = IDEM_TINY ? 4 : 64,
    SMALL_EVENT_CAPACITY = 8,
    LARGE_EVENT_CAPACITY = 32,
    LARGE_BUFFER = 64 * 1024,
    /* A finaliser can import a module again, and so undo a round of tearing down. */
    MAX_TEAR_DOWN_ROUNDS = 8,
};

typedef struct {
    uint8_t *next; /* NULL once a request did not fit */
    size_t left;
} region;

/* Returns `size` bytes aligned to a granule, or NULL. */
static void *carve(region *space, size_t size)
{
    size_t padding = -(uintptr_t)space->next % GRANULE;
    if (!space->next || padding > space->left || size > space->left - padding)
        return space->next = NULL;
    uint8_t *start = space->next + padding;
    space->next = start + size;
    space->left -= padding + size;
    return start;
}

/* At least 1. */
static size_t power_of_two_within(size_t limit)
{
    size_t power = 1;
    while (power <= limit / 2)
        power *= 2;
    return power;
}

static void carve_cache(region *space, idem_cache *cache, size_t most_entries)
{
    size_t entries = power_of_two_within(most_entries);
    idem_cache_entry *memory = carve(space, array_size(entries, sizeof *memory));
    if (memory)
        idem_cache_init(cache, memory, entries);
}

static void carve_queue(region *space, idem_event_queue *queue, size_t most_events)
{
    size_t capacity = power_of_two_within(most_events), size = array_size(capacity, sizeof(idem_event));
    void *slots = carve(space, size);
    queue->slots = slots ? memset(slots, 0, size) : NULL;
    queue->mask = (uint32_t)capacity - 1;
}

static bool lay_out(idem_vm *vm, region *space, size_t buffer_size)
{
    const idem_config *config = &vm->session.config;
    size_t capacity = config->intern_capacity, entries = config->cache_entries;
    if (capacity > space->left / sizeof(idem_value) || entries > space->left / sizeof(idem_cache_entry))
        return false;
    if (!capacity)
        capacity = BASE_INTERN_CAPACITY + buffer_size / BYTES_PER_INTERNED_STRING;
    if (!entries) {
        entries = buffer_size / BYTES_PER_CACHE_ENTRY;
        entries = entries < MAX_DEFAULT_CACHE_ENTRIES ? entries : MAX_DEFAULT_CACHE_ENTRIES;
    }

    void *table = carve(space, idem_intern_table_size(capacity));
    carve_cache(space, &vm->attribute_cache, entries);
    carve_cache(space, &vm->global_cache, entries / 2);
    size_t events = buffer_size < LARGE_BUFFER ? SMALL_EVENT_CAPACITY : LARGE_EVENT_CAPACITY;
    carve_queue(space, &vm->session.events, config->event_capacity ? config->event_capacity : events);
    void *heap = carve(space, 0);
    if (!heap)
        return false;
    idem_intern_init(vm, table, capacity);
    return idem_heap_init(vm, heap, space->left);
}

/* A struct from an older header is shorter. One from a newer header is fine if it uses nothing new. */
static bool is_valid(const idem_config *config)
{
    if (config->struct_size < offsetof(idem_config, may_import) + sizeof config->may_import)
        return false;
    for (size_t i = sizeof *config; i < config->struct_size; i++) {
        if (((const uint8_t *)config)[i])
            return false;
    }
    if (config->files &&
        config->files->struct_size < offsetof(idem_file_system, format) + sizeof config->files->format)
        return false;
    return config->switch_stack ? config->stack && config->stack_size >= idem_least_stack_size()
                                : !config->stack;
}

idem_status idem_open(idem_vm **result, void *buffer, size_t size, const idem_config *config)
{
    if (result)
        *result = NULL;
    if (!result || !buffer || (config && !is_valid(config)))
        return IDEM_BAD_ARGUMENT;
    region space = { buffer, size };
    idem_vm *vm = carve(&space, sizeof *vm);
    if (!vm)
        return IDEM_BUFFER_TOO_SMALL;
    memset(vm, 0, sizeof *vm);
    if (config)
        memcpy(&vm->session.config, config,
               config->struct_size < sizeof *config ? config->struct_size : sizeof *config);
    vm->recursion_limit = vm->calls_left = DEFAULT_RECURSION_LIMIT;
    vm->session.int_max_str_digits = DEFAULT_INT_MAX_STR_DIGITS;
    if (!lay_out(vm, &space, size))
        return IDEM_BUFFER_TOO_SMALL;

    vm->memory_error = idem_exception_new(vm, &idem_memory_error, NULL, 0);
    vm->session.main = vm->memory_error ? idem_module_new(vm, NAME(__main__)) : NULL;
    if (!vm->session.main) {
        idem_heap_finish(vm);
        return IDEM_BUFFER_TOO_SMALL;
    }
    *result = vm;
    return IDEM_OK;
}

/* The overlays go last, so that finalisers still find a replaced sys.stdout. */
static void release_roots(idem_vm *vm)
{
    idem_session *session = &vm->session;
    idem_heap_open_reserve(vm);
    /* A script can hang anything on the spare MemoryError, so it gives way to a clean one. */
    idem_value spare = idem_exception_new(vm, &idem_memory_error, NULL, 0);
    if (spare)
        idem_replace(vm, &vm->memory_error, spare);
    idem_error_restore(vm, NULL);

    if (session->modules)
        idem_dict_clear(vm, session->modules);
    for (idem_value *root = session->references; root != &session->overlays; root++)
        idem_replace(vm, root, NULL);
    idem_collect(vm);
    idem_replace(vm, &session->overlays, NULL);
    idem_collect(vm);
}

static idem_value step_tear_down(idem_vm *vm, const idem_job *job UNUSED)
{
    size_t used = SIZE_MAX;
    for (int round = 0; round < MAX_TEAR_DOWN_ROUNDS && idem_heap_used(vm) != used; round++) {
        used = idem_heap_used(vm);
        release_roots(vm);
    }
    /* Finalisers can go on making garbage for ever, so the last round runs none. */
    bool was_aborting = vm->aborting;
    vm->aborting = true;
    release_roots(vm);
    vm->aborting = was_aborting;
    idem_replace(vm, &vm->memory_error, NULL);
    idem_heap_finish(vm);
    return NONE;
}

idem_leaks idem_session_tear_down(idem_vm *vm)
{
    idem_session_enter(vm);
    step_tear_down(vm, NULL);
    return (idem_leaks){ idem_heap_used(vm), vm->interned.used };
}

idem_status idem_close(idem_vm *vm)
{
    static const idem_job job = { .step = step_tear_down };
    if (vm && vm->session.paused) {
        idem_abort(vm);
        idem_resume(vm, NULL);
    }
    if (!vm || vm->session.entry_depth)
        return vm ? IDEM_BUSY : IDEM_BAD_ARGUMENT;
    /* What was paused may have been an earlier idem_close. */
    return vm->memory_error ? idem_perform(vm, &job, NULL) : IDEM_OK;
}

void *idem_context(const idem_vm *vm)
{
    return vm ? vm->session.config.context : NULL;
}
