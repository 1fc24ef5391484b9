/* All the state of one instance. It lies at the start of the caller's region; there are no writable globals.
 * The fields that the dispatch loop uses come first, where Thumb's short loads reach them. */
#ifndef IDEM_CORE_STATE_H
#define IDEM_CORE_STATE_H

#include "core/session.h"
#include "core/type.h"

/* The heap's unit. Free blocks of up to CACHED_CLASSES granules have a list each. */
#define GRANULE (2 * sizeof(void *))
enum { CACHED_CLASSES = 16, FREE_BINS = 32 };

typedef struct idem_cached_block {
    idem_object head; /* KIND_CACHED; the count field says how many more blocks the list will take */
    struct idem_cached_block *next;
} idem_cached_block;

typedef struct {
    uint8_t *base;
    uint32_t *starts;  /* a bit a granule: an object starts here, or a free block starts or ends here */
    uint32_t granules; /* this and the rest are in granules */
    uint32_t top;      /* everything from here up is free */
    uint32_t limit;    /* neither top nor taken may pass this; the rest is the reserve */
    uint32_t reserve;
    uint32_t taken; /* live and cached */
    uint32_t peak;
    uint32_t collect_at;
    uint32_t filled_bins; /* a bit a bin */
    uint32_t bins[FREE_BINS];
#if IDEM_CHECKED
    uint32_t allocations; /* counts every request */
    uint32_t fail_from;   /* requests numbered fail_from up to, not including, fail_until are refused */
    uint32_t fail_until;
    bool collect_always;
#endif
} idem_heap;

typedef struct {
    const idem_str **entries;
    uint32_t capacity;
    uint32_t used;
    uint32_t peak;
    uint32_t longest_probe;
    uint32_t skipped;
} idem_intern_table;

/* One remembered lookup; see object/classes/cache.h. Owns nothing. */
typedef struct {
    const void *owner;
    idem_value name;
    idem_value value;
    union {
        idem_value *slot;
        struct {
            uint8_t action;
            uint8_t index;
            uint8_t store;
        };
    };
} idem_cache_entry;

typedef struct {
    idem_cache_entry *entries;
    uintptr_t mask; /* of a byte offset into entries */
} idem_cache;

struct idem_vm {
    idem_cached_block *cached[CACHED_CLASSES]; /* [n] has blocks of n + 1 granules */
    /* Spending reads the whole word and writes only the units, so it cannot undo an interrupt that has just
     * raised the alarm, which makes the word negative. Every target is little-endian. */
    union {
        volatile int32_t budget;
        struct {
            volatile uint16_t units_left;
            volatile int16_t alarm;
        };
    };
    int32_t calls_left;   /* before RecursionError */
    idem_frame *frame;    /* the running one, or NULL */
    idem_value exception; /* owned; being raised, or NULL */
    idem_cache attribute_cache;
    idem_cache global_cache;
    uintptr_t stack_limit; /* the lowest address that the C stack may reach at a check */

    uint8_t release_depth;
    bool collecting;
    bool collector_disabled;
    bool collection_wanted; /* at the next safe point */
    bool aborting;          /* no handler, finaliser or callback may run until control is back in C */
    bool pausing;           /* asks the outermost dispatch loop to return at its safe point; see vm/vm.h */
    bool global_cache_filled;
    uint8_t cache_dice;          /* picks the cache entry to evict */
    uint16_t loop_depth;         /* how many dispatch loops are on the C stack */
    bool has_compiled_on_demand; /* so there may be library code to shed */
    bool breaking_cycles;        /* so no Python code may run */
    int32_t recursion_limit;
    uint32_t classes_made; /* orders __subclasses__() by definition */
    idem_value dead;       /* objects that wait to be destroyed; see memory/release.c */
    idem_value set_aside;  /* those that died while cycles were broken, and need Python code */
    struct idem_collection *collection;
    struct idem_weak_table *weak_table;
    struct idem_repr_guard *reprs_in_progress;
    idem_value memory_error; /* owned; raised when not even an exception can be allocated */

    idem_intern_table interned;
    idem_heap heap;
    idem_session session;
};

/* Sets the limit of the C stack from the caller's position. */
void idem_measure_stack(idem_vm *vm);

/* The least that a stack of the instance's own can hold. */
size_t idem_least_stack_size(void);

/* Raises RecursionError if the C stack is nearly used up, and notices an abort. Call it on every path by
 * which C can recurse. */
bool idem_check_stack(idem_vm *vm);

/* For work that cannot raise, and must be put off instead. */
static ALWAYS_INLINE bool is_stack_low(const idem_vm *vm)
{
    return (uintptr_t)__builtin_dwarf_cfa() < vm->stack_limit;
}

/* A quick answer for hot paths, which call idem_check_stack if it is no. */
static HOT_INLINE bool has_stack_room(const idem_vm *vm)
{
    return IDEM_FULL && (uintptr_t)__builtin_dwarf_cfa() > vm->stack_limit;
}

/* Refills the budget and acts on interrupts, which may raise. At a safe point it also runs posted events
 * and a wanted collection; elsewhere it runs no Python code. */
bool idem_budget_spent(idem_vm *vm, bool safe_point);

/* Returns false once the budget is spent or the alarm is raised. */
static ALWAYS_INLINE bool draw_budget(idem_vm *vm, int32_t units)
{
    int32_t left = vm->budget - units;
    vm->units_left = (uint16_t)left;
    return left >= 0;
}

/* Then the next unit of work asks again. */
static inline void keep_budget_spent(idem_vm *vm)
{
    vm->budget = vm->session.granted = 0;
}

/* Counts work in a built-in loop whose length a script controls, so that it can be stopped. A unit is about
 * 50 instructions. Runs no Python code. */
bool idem_spend(idem_vm *vm, int32_t units);

static ALWAYS_INLINE bool spend(idem_vm *vm, int32_t units)
{
    return IS_QUICK_SOURCE ? draw_budget(vm, units) || idem_budget_spent(vm, false) : idem_spend(vm, units);
}

/* spend, for a pass that must not be seen half done: only an abort stops it, after which no handler runs.
 * Raises nothing. A caller that gets false leaves its data safe to use, and fails with idem_give_up. */
bool idem_carry_on(idem_vm *vm, int32_t units);
/* The same, once draw_budget has failed. */
bool idem_budget_overdrawn(idem_vm *vm);
/* Raises the abort, and returns false. */
bool idem_give_up(idem_vm *vm);
/* Ends work that an abort may have cut short: gives up if one has, and else returns true. */
bool idem_unless_aborted(idem_vm *vm);

/* idem_carry_on for step number `step`, from 0, of a loop of under 100 instructions. A short loop never
 * stops. Once one has, the next spend fails, so it is enough that what the loop found is safe to use until
 * then. */
bool idem_carry_on_at(idem_vm *vm, size_t step);
enum { STEPS_PER_RUN = 256 };

static ALWAYS_INLINE bool carry_on_at(idem_vm *vm, size_t step)
{
    return (IS_QUICK_SOURCE && LIKELY((step + 1) % STEPS_PER_RUN)) || idem_carry_on_at(vm, step);
}

/* idem_carry_on for a hot path. */
static ALWAYS_INLINE bool carry_on(idem_vm *vm, int32_t units)
{
    return IS_QUICK_SOURCE ? draw_budget(vm, units) || idem_budget_overdrawn(vm) : idem_carry_on(vm, units);
}

#endif
