/* Making and closing an instance. The caller's buffer holds, in order: the idem_vm, the intern table, the
 * attribute cache, the cache of globals, and the heap. */
#include "memory/collector.h"
#include "memory/heap.h"
#include "object/cache.h"
#include "object/exception.h"
#include "object/intern.h"
#include "object/module.h"

enum {
    DEFAULT_RECURSION_LIMIT = 1000,
    DEFAULT_INT_MAX_STR_DIGITS = 4300,
    MAX_DEFAULT_CACHE_ENTRIES = 128,
    BYTES_PER_CACHE_ENTRY = 1000, /* of the buffer, for the defaults */
    BYTES_PER_INTERNED_STRING = 256,
    /* Names that are compiled on the device need entries however small it is. */
    BASE_INTERN_CAPACITY = IDEM_TINY ? 4 : 64,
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

static void carve_cache(region *space, idem_cache *cache, size_t most_entries)
{
    size_t entries = 1;
    while (entries <= most_entries / 2)
        entries *= 2;
    idem_cache_entry *memory = carve(space, array_size(entries, sizeof *memory));
    if (memory)
        idem_cache_init(cache, memory, entries);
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
    void *heap = carve(space, 0);
    if (!heap)
        return false;
    idem_intern_init(vm, table, capacity);
    return idem_heap_init(vm, heap, space->left);
}

/* A struct from an older header is shorter. One from a newer header is fine if it uses nothing new. */
static bool is_valid(const idem_config *config)
{
    if (config->struct_size < offsetof(idem_config, modules) + sizeof config->modules)
        return false;
    for (size_t i = sizeof *config; i < config->struct_size; i++) {
        if (((const uint8_t *)config)[i])
            return false;
    }
    return true;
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

/* Modules go before overlays, so that finalisers still find a replaced sys.stdout. */
static void release_roots(idem_vm *vm)
{
    idem_session *session = &vm->session;
    idem_replace(vm, &session->last_error, NULL);
    idem_replace(vm, &session->main, NULL);
    if (session->modules)
        idem_dict_clear(vm, session->modules);
    idem_collect(vm);
    idem_replace(vm, &session->modules, NULL);
    idem_cache_forget_globals(vm);
    idem_replace(vm, &session->overlays, NULL);
    idem_cache_forget_globals(vm);
    idem_collect(vm);
}

idem_leaks idem_session_tear_down(idem_vm *vm)
{
    idem_session_enter(vm);
    size_t used = SIZE_MAX;
    for (int round = 0; round < MAX_TEAR_DOWN_ROUNDS && idem_heap_used(vm) != used; round++) {
        used = idem_heap_used(vm);
        idem_heap_open_reserve(vm);
        release_roots(vm);
        /* A script can hang anything on the spare MemoryError, so it gives way to a clean one. */
        idem_value spare = idem_exception_new(vm, &idem_memory_error, NULL, 0);
        if (spare)
            idem_replace(vm, &vm->memory_error, spare);
        idem_error_restore(vm, NULL);
    }
    idem_replace(vm, &vm->memory_error, NULL);
    idem_leaks leaks = { idem_heap_used(vm), vm->interned.used };
    idem_heap_finish(vm);
    return leaks;
}

idem_status idem_close(idem_vm *vm)
{
    if (!vm)
        return IDEM_BAD_ARGUMENT;
    if (vm->session.entry_depth)
        return IDEM_BUSY;
    idem_session_tear_down(vm);
    return IDEM_OK;
}
