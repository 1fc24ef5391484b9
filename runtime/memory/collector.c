/* The cycle collector. It walks the heap, so objects carry no links, and it needs no memory of its own.
 *
 * It takes from each container's count the references that other containers hold. What still has a count is
 * held from outside, by a frame or by C; whatever that reaches is alive. The counts are then put back. So it
 * needs no roots, and a reference that no `traverse` reports can only keep garbage, never free a live object.
 */
#include "memory/collector.h"

#include "memory/free_space.h"
#include "memory/heap.h"
#include "memory/release.h"
#include "modules/import/deferred.h"
#include "object/classes/cache.h"
#include "object/containers/sequence_shared.h"
#include "object/functions/function.h"
#include "object/weakref.h"

enum { MARK_STACK_SIZE = IDEM_FULL ? 32 : 12 };

typedef struct idem_collection {
    idem_value stack[MARK_STACK_SIZE];
    size_t depth;
    /* Marked objects that did not fit on the stack lie in this range. */
    idem_value first_unscanned, last_unscanned;
} idem_collection;

static HOT_INLINE bool is_collectable(idem_value object)
{
    return object && !is_immortal(object) && exact_kind(object) >= KIND_FIRST_CONTAINER;
}

static idem_value next_collectable(idem_vm *vm, idem_value object)
{
    do
        object = idem_heap_next_object(vm, object);
    while (object && !is_collectable(object));
    return object;
}

/* A quicker next_collectable, for the passes that free nothing: *rest keeps the start bits after the object's
 * own, as far as their word goes. */
READS_FREE_MEMORY static idem_value walk_on(idem_vm *vm, idem_value object, uint32_t *rest)
{
    if (!IDEM_FULL)
        return next_collectable(vm, object);
    const idem_heap *heap = &vm->heap;
    uint32_t word = object ? granule_position(heap, object) / 32 : 0, bits = object ? *rest : heap->starts[0];

    do {
        for (; bits == 0; bits = heap->starts[word])
            if (++word * 32 >= heap->top)
                return NULL;
        object = granule_address(heap, word * 32 + (uint32_t)__builtin_ctz(bits));
        bits &= bits - 1;
    } while (!is_collectable(object) || kind_of(object) < KIND_FIRST_VALUE);
    *rest = bits;
    return object;
}

static void traverse_with_class(idem_vm *vm, idem_value object, idem_visitor visit)
{
    /* Most containers are these, and most of what they hold is of no concern. */
    if (IDEM_FULL && is_exact_sequence(object)) {
        idem_value *item = sequence_items(object);
        for (size_t left = container_count(object); left > 0; left--, item++)
            if (is_collectable(*item))
                visit(vm, item);
        return;
    }
    if (has_flag(object, FLAG_SUBCLASSED) || kind_of(object) == KIND_INSTANCE) {
        idem_value type = VALUE(idem_type_of(object));
        visit(vm, &type);
    }
    idem_object_traverse(vm, object, visit);
}

static void subtract(idem_vm *vm UNUSED, idem_value *reference)
{
    if (is_collectable(*reference)) {
        IDEM_ASSERT((*reference)->header >= COUNT_ONE);
        (*reference)->header -= COUNT_ONE;
    }
}

static void restore(idem_vm *vm UNUSED, idem_value *reference)
{
    if (is_collectable(*reference))
        (*reference)->header += COUNT_ONE;
}

static void mark(idem_vm *vm, idem_value *reference)
{
    idem_collection *collection = vm->collection;
    idem_value object = *reference;

    if (!is_collectable(object) || has_flag(object, FLAG_MARKED))
        return;
    object->header |= FLAG_MARKED;
    if (collection->depth < MARK_STACK_SIZE) {
        collection->stack[collection->depth++] = object;
        return;
    }
    if (!collection->first_unscanned)
        collection->first_unscanned = collection->last_unscanned = object;
    else if (object < collection->first_unscanned)
        collection->first_unscanned = object;
    else if (object > collection->last_unscanned)
        collection->last_unscanned = object;
}

/* Marks what a marked object reaches, as far as the stack allows. */
static void scan(idem_vm *vm, idem_value object)
{
    idem_collection *collection = vm->collection;

    traverse_with_class(vm, object, mark);
    while (collection->depth > 0)
        traverse_with_class(vm, collection->stack[--collection->depth], mark);
}

static void scan_overflow(idem_vm *vm)
{
    idem_collection *collection = vm->collection;

    while (collection->first_unscanned) {
        idem_value object = collection->first_unscanned, last = collection->last_unscanned;
        collection->first_unscanned = NULL;
        for (; object && object <= last; object = next_collectable(vm, object))
            if (has_flag(object, FLAG_MARKED))
                scan(vm, object);
    }
}

static bool is_held_from_outside(idem_value object)
{
    return object->header >= COUNT_ONE;
}

/* Returns whether it found any root that was not yet marked. */
static bool mark_from(idem_vm *vm, bool (*is_root)(idem_value))
{
    bool found = false;
    uint32_t rest = 0;

    for (idem_value object = NULL; (object = walk_on(vm, object, &rest));) {
        if (!has_flag(object, FLAG_MARKED) && is_root(object)) {
            object->header |= FLAG_MARKED;
            scan(vm, object);
            found = true;
        }
    }
    scan_overflow(vm);
    return found;
}

/* Leaves FLAG_MARKED on the garbage and on nothing else, and returns how much there is. Given `spared`, it
 * counts as alive what needs Python code to die, and says whether there was any. */
static NOINLINE size_t find_garbage(idem_vm *vm, bool *spared)
{
    idem_collection collection = { .depth = 0 };
    size_t garbage = 0;
    uint32_t rest = 0;

    vm->collection = &collection;
    for (idem_value object = NULL; (object = walk_on(vm, object, &rest));) {
        object->header &= ~(uint32_t)FLAG_MARKED;
        traverse_with_class(vm, object, subtract);
    }
    mark_from(vm, is_held_from_outside);
    if (spared)
        *spared = mark_from(vm, idem_needs_python_to_die);
    for (idem_value object = NULL; (object = walk_on(vm, object, &rest));) {
        traverse_with_class(vm, object, restore);
        object->header ^= FLAG_MARKED;
        garbage += has_flag(object, FLAG_MARKED);
    }
    vm->collection = NULL;
    return garbage;
}

static idem_value next_garbage(idem_vm *vm, idem_value object)
{
    do
        object = next_collectable(vm, object);
    while (object && !has_flag(object, FLAG_MARKED));
    return object;
}

/* Kills weak references to the garbage and runs its finalisers. Returns whether any Python code may have run.
 */
static bool finalise_garbage(idem_vm *vm)
{
    idem_value pending = NULL;

    /* The tiny profile has no weak references. */
    for (idem_value object = NULL; !IDEM_TINY && (object = next_garbage(vm, object));)
        if (has_flag(object, FLAG_WEAKLY_HELD))
            idem_weakrefs_clear(vm, object, &pending);
    bool ran = pending != NULL;
    if (!IDEM_TINY)
        idem_run_weak_callbacks(vm, pending);

    for (idem_value object = NULL; (object = next_garbage(vm, object));) {
        if (idem_needs_finalising(object)) {
            idem_finalise(vm, idem_retain(object));
            idem_release(vm, object);
            ran = true;
        }
    }
    return ran;
}

/* Once its references are emptied, every object of a cycle dies by its count. So may a spared object
 * that only the cycle held, which is then set aside. */
static void break_cycles(idem_vm *vm)
{
    /* This may be inside a release, whose postponed objects must wait: they may have finalisers. */
    idem_value outer_dead = vm->dead;
    uint8_t outer_depth = vm->release_depth;

    vm->dead = NULL;
    vm->release_depth = 0;
    vm->breaking_cycles = true;
    for (idem_value object = NULL; (object = next_garbage(vm, object));) {
        idem_object_traverse(vm, idem_retain(object), idem_clear_reference);
        idem_release(vm, object);
    }
    vm->breaking_cycles = false;
    vm->dead = outer_dead;
    vm->release_depth = outer_depth;
    idem_cache_forget_types(vm);
}

/* Returns whether it left garbage that needs Python code. */
static bool collect_without_python(idem_vm *vm)
{
    bool spared;

    if (find_garbage(vm, &spared) > 0)
        break_cycles(vm);
    return spared;
}

static UNUSED bool is_memory_short(idem_vm *vm)
{
#if IDEM_CHECKED
    if (vm->heap.collect_always)
        return true;
#endif
    return idem_heap_used(vm) > vm->heap.granules * GRANULE / 4 * 3;
}

/* When memory is still short, library code that is not running goes too. It is compiled again on demand. */
static void end_collection(idem_vm *vm)
{
    vm->collecting = false;
#if IDEM_FULL
    if (vm->has_compiled_on_demand && is_memory_short(vm))
        idem_shed_library_code(vm, idem_heap_next_object);
#endif
    idem_heap_tidy(vm);
}

bool idem_collect_quietly(idem_vm *vm)
{
    if (vm->collecting || is_stack_low(vm))
        return false;
    vm->collecting = true;
    bool spared = collect_without_python(vm);
    if (spared) {
        vm->collection_wanted = true;
        vm->budget = 0;
    }
    end_collection(vm);
    return spared;
}

size_t idem_collect(idem_vm *vm)
{
    if (vm->collecting)
        return 0;
    vm->collecting = true;
    idem_release_set_aside(vm);
    size_t garbage = find_garbage(vm, NULL);
    if (garbage > 0) {
        if (finalise_garbage(vm))
            collect_without_python(vm); /* finalisers may have revived some of it */
        else
            break_cycles(vm);
        idem_release_set_aside(vm);
    }
    vm->collection_wanted = false;
    end_collection(vm);
    return garbage;
}
