/* Releasing references, and destroying an object when its last one goes.
 *
 * Invariant: from that moment the object is marked as dying, so the collector and weak references pass it
 * by. Destruction goes depth-first, but only a few levels deep in C: anything deeper waits in a list that is
 * linked through the dead objects themselves, so freeing needs no memory and little stack. */
#include "memory/release.h"

#include "memory/free_space.h"
#include "memory/heap.h"
#include "object/classes/cache.h"
#include "object/classes/class.h"
#include "object/containers/dict_table.h"
#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/numbers/float.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/intern.h"
#include "object/weakref.h"

enum { MAX_RELEASE_DEPTH = IDEM_FULL ? 8 : 3, FLAGS_AND_KIND = COUNT_ONE - 1 };
#define DYING (HEADER_IMMORTAL | FLAG_MARKED)

/* Link-time optimisation would copy these three into a thousand cold callers. */
NOINLINE idem_value idem_retain(const void *object)
{
    return object ? retain_inline(object) : NULL;
}

NOINLINE void idem_release(idem_vm *vm, const void *object)
{
    if (object)
        release_inline(vm, object);
}

NOINLINE void idem_replace(idem_vm *vm, idem_value *slot, idem_value value)
{
    idem_value old = *slot;

    *slot = value;
    idem_release(vm, old);
}

static HOT_INLINE void release_run(idem_vm *vm, const idem_value *values, size_t count)
{
    for (; count > 0; count--, values++)
        if (*values)
            release_inline(vm, *values);
}

void idem_release_all(idem_vm *vm, const idem_value *values, size_t count)
{
    release_run(vm, values, count);
}

void idem_clear_reference(idem_vm *vm, idem_value *reference)
{
    idem_value old = *reference;

    *reference = NULL;
    if (old)
        release_inline(vm, old);
}

/* What is set aside while Python code runs in the middle of a release. */
typedef struct {
    idem_value exception, dead;
    uint8_t depth;
} interrupted_release;

static interrupted_release begin_python(idem_vm *vm)
{
    interrupted_release saved = { vm->exception, vm->dead, vm->release_depth };

    vm->exception = vm->dead = NULL;
    vm->release_depth = 0;
    return saved;
}

static void end_python(idem_vm *vm, const interrupted_release *saved)
{
    if (vm->exception) { /* an abort, which the next budget check raises again */
        idem_clear_reference(vm, &vm->exception);
        vm->budget = 0;
    }
    vm->exception = saved->exception;
    vm->dead = saved->dead;
    vm->release_depth = saved->depth;
}

bool idem_needs_finalising(idem_value object)
{
    if (has_flag(object, FLAG_FINALISED) ||
        (kind_of(object) == KIND_GENERATOR && !has_flag(object, FLAG_OWN_1)))
        return false;
    return idem_type_of(object)->flags & TYPE_HAS_FINALISER;
}

bool idem_needs_python_to_die(idem_value object)
{
    return has_flag(object, FLAG_WEAKLY_HELD) || idem_needs_finalising(object);
}

void idem_finalise(idem_vm *vm, idem_value object)
{
    object->header |= FLAG_FINALISED;
    idem_value method = vm->aborting ? NULL : idem_retain(idem_find_special(vm, object, NAME(__del__)));
    if (!method)
        return;

    interrupted_release saved = begin_python(vm);
    idem_value result = idem_call_special(vm, method, object, NULL, 0);
    if (!result && !vm->aborting)
        idem_error_report_ignored(vm, "while calling deallocator", method);
    idem_release(vm, result);
    idem_release(vm, method);
    end_python(vm, &saved);
}

void idem_run_weak_callbacks(idem_vm *vm, idem_value pending)
{
    interrupted_release saved = begin_python(vm);

    idem_weakrefs_notify(vm, pending);
    end_python(vm, &saved);
    /* Only now, within the bound on depth: a callback may hold an object that has callbacks in its turn. */
    idem_weakrefs_release(vm, pending);
}

/* Returns true if __del__ made the object reachable again. */
static NOINLINE bool is_revived_by_finaliser(idem_vm *vm, idem_value object)
{
    object->header = COUNT_ONE | (object->header & FLAGS_AND_KIND & ~(uint32_t)FLAG_MARKED);
    idem_finalise(vm, object);
    if (!is_solely_owned(object)) {
        idem_release(vm, object);
        return true;
    }
    object->header |= DYING;
    return false;
}

static HOT_INLINE void free_small(idem_vm *vm, idem_value object, size_t size)
{
    if (UNLIKELY(!IDEM_FULL || size > CACHED_CLASSES * GRANULE ||
                 !give_cached(vm, object, granules_for(size))))
        idem_heap_free(vm, object, size);
}

static void postpone(idem_vm *vm, idem_value object, idem_value *list)
{
    uint32_t link = *list ? granule_position(&vm->heap, *list) + 1 : 0;
#if UINTPTR_MAX > UINT32_MAX
    object->next_dead = link;
#else
    object->header = DYING | link << COUNT_SHIFT | (object->header & FLAGS_AND_KIND);
#endif
    *list = object;
}

static NOINLINE void dismantle(idem_vm *vm, idem_value object)
{
    if (UNLIKELY(vm->breaking_cycles) && idem_needs_python_to_die(object)) {
        postpone(vm, object, &vm->set_aside);
        return;
    }
    if (idem_needs_finalising(object) && is_revived_by_finaliser(vm, object))
        return;
    if (!IDEM_TINY && UNLIKELY(has_flag(object, FLAG_WEAKLY_HELD))) {
        idem_value pending = NULL;
        idem_weakrefs_clear(vm, object, &pending);
        idem_run_weak_callbacks(vm, pending);
    }
    if (kind_of(object) == KIND_DICT && has_flag(object, DICT_WATCHED))
        idem_cache_forget_globals(vm);

    const idem_type *layout = layout_type_of(object);
    idem_prefix *prefix = has_flag(object, FLAG_SUBCLASSED) ? prefix_of(object) : NULL;
    const idem_type *owned_type = prefix ? prefix->type : kind_of(object) == KIND_INSTANCE ? layout : NULL;
    size_t size = idem_object_size(object);

    idem_object_traverse(vm, object, idem_clear_reference);
    if (layout->slots->destroy)
        layout->slots->destroy(vm, object);
    idem_heap_free(vm, object, size);
    if (prefix)
        idem_raw_free(vm, prefix, sizeof *prefix);
    idem_release(vm, owned_type);
}

static NOINLINE void dismantle_postponed(idem_vm *vm)
{
    vm->release_depth = 1;
    for (idem_value object; (object = vm->dead);) {
#if UINTPTR_MAX > UINT32_MAX
        uint32_t link = object->next_dead;
#else
        uint32_t link = (object->header & ~HEADER_IMMORTAL) >> COUNT_SHIFT;
#endif
        vm->dead = link ? granule_address(&vm->heap, link - 1) : NULL;
        dismantle(vm, object);
    }
    vm->release_depth = 0;
}

/* The commonest containers skip the general steps; returns false for the rest. References are left dangling,
 * not emptied, which is safe since nothing looks into a dying object. */
static HOT_INLINE bool dismantle_quickly(idem_vm *vm, idem_value object)
{
    unsigned kind = exact_kind(object);
    const idem_value *references;
    const idem_type *type = NULL;
    size_t count, size;

    if (kind == KIND_TUPLE) {
        references = tuple_items(object);
        count = tuple_count(object);
        size = sizeof(idem_tuple) + count * sizeof(idem_value);
    } else if (kind == KIND_LIST) {
        references = as_list(object)->items;
        count = as_list(object)->count;
        size = sizeof(idem_list);
    } else if (kind == KIND_DICT && !has_flag(object, DICT_WATCHED)) {
        references = (const idem_value *)as_dict(object)->entries;
        count = 2 * as_dict(object)->used;
        size = sizeof(idem_dict);
    } else if (kind > KIND_OTHER || has_flag(object, FLAG_WEAKLY_HELD) ||
               ((type = layout_type_of(object))->flags & TYPE_HAS_FINALISER)) {
        return false;
    } else if (kind == KIND_INSTANCE && !((const idem_instance *)object)->dict) {
        references = ((const idem_instance *)object)->values;
        count = ((const idem_instance *)object)->capacity;
        size = sizeof(idem_instance) + count * sizeof(idem_value);
    } else if (kind == KIND_FUNCTION) { /* every field is a reference */
        references = leading_references(object);
        size = type->slots->size(object);
        count = (size - sizeof *object) / sizeof(idem_value);
    } else if (!type->slots->traverse && !type->slots->destroy && !type->slots->size) {
        references = leading_references(object);
        count = type->references;
        size = type->size;
    } else {
        return false;
    }
    release_run(vm, references, count);
    if (kind == KIND_LIST)
        idem_raw_free(vm, as_list(object)->items, as_list(object)->capacity * sizeof(idem_value));
    else if (kind == KIND_DICT)
        idem_dict_type.slots->destroy(vm, object);
    free_small(vm, object, size);
    if (kind == KIND_INSTANCE)
        release_shared(vm, type);
    return true;
}

static NOINLINE void destroy_container(idem_vm *vm, idem_value object)
{
    uint8_t depth = vm->release_depth;

    object->header |= DYING;
    if (depth > 0 && UNLIKELY(depth >= MAX_RELEASE_DEPTH || is_stack_low(vm))) {
        postpone(vm, object, &vm->dead);
        return;
    }
    vm->release_depth = depth + 1;
    if (!IDEM_FULL || !dismantle_quickly(vm, object))
        dismantle(vm, object);
    vm->release_depth = depth;
    if (UNLIKELY(vm->dead) && depth == 0)
        dismantle_postponed(vm);
}

static void leave_intern_table(idem_vm *vm, idem_value text)
{
    idem_intern_forget(vm, (const idem_str *)text);
    if (has_flag(text, STR_IN_CACHE))
        idem_cache_forget_name(vm, text);
    text->header &= ~(uint32_t)(STR_IN_CACHE | STR_INTERNED);
}

static NOINLINE void forget_interned(idem_vm *vm, idem_value text)
{
    leave_intern_table(vm, text);
    idem_destroy(vm, text);
}

void idem_release_later(idem_vm *vm, idem_value object)
{
    if (!is_solely_owned(object)) {
        idem_release(vm, object);
        return;
    }
    if (exact_kind(object) == KIND_STR && has_flag(object, STR_INTERNED))
        leave_intern_table(vm, object);
    object->header |= DYING;
    postpone(vm, object, &vm->session.dropped);
}

void idem_release_set_aside(idem_vm *vm)
{
    vm->dead = vm->set_aside;
    vm->set_aside = NULL;
    dismantle_postponed(vm);
}

void idem_release_dropped(idem_vm *vm)
{
    /* A finaliser can pause, and more be dropped meanwhile. */
    while ((vm->dead = vm->session.dropped)) {
        vm->session.dropped = NULL;
        dismantle_postponed(vm);
    }
}

static HOT_INLINE void destroy_leaf(idem_vm *vm, idem_value object)
{
    unsigned kind = exact_kind(object);

    if (kind == KIND_STR && has_flag(object, STR_INTERNED))
        forget_interned(vm, object);
    else if (kind == KIND_BYTES || (kind == KIND_STR && has_flag(object, STR_ASCII)))
        free_small(vm, object, offsetof(idem_str, data) + ((const idem_str *)object)->size + 1);
    else if (IDEM_FULL && kind == KIND_BIG_INT)
        free_small(vm, object,
                   sizeof(idem_big_int) + ((const idem_big_int *)object)->count * sizeof(uint32_t));
    else
        destroy_container(vm, object);
}

/* Most tuples and lists die alone. Empties the references that are not the last, up to the first that is. */
static ALWAYS_INLINE bool release_shared_items(idem_value *item, size_t count)
{
    for (const idem_value *end = item + count; item != end; *item++ = NULL) {
        int32_t header = *item ? (int32_t)(*item)->header : -1;
        if (header >= 2 * COUNT_ONE)
            (*item)->header = (uint32_t)header - COUNT_ONE;
        else if (header >= 0)
            return false;
    }
    return true;
}

static NOINLINE void destroy_sequence(idem_vm *vm, idem_value object)
{
    bool is_list = exact_kind(object) == KIND_LIST;
    size_t count = tuple_count(object); /* a list has it in the same place */

    if (count > 0 && !release_shared_items(is_list ? as_list(object)->items : tuple_items(object), count)) {
        destroy_container(vm, object);
    } else if (is_list) {
        idem_list list = *as_list(object);
        free_small(vm, object, sizeof list);
        idem_raw_free(vm, list.items, list.capacity * sizeof(idem_value));
    } else {
        free_small(vm, object, sizeof(idem_tuple) + count * sizeof(idem_value));
    }
}

void idem_destroy(idem_vm *vm, idem_value object)
{
    unsigned kind = exact_kind(object);

    IDEM_ASSERT(is_solely_owned(object) && kind_of(object) >= KIND_FIRST_VALUE);
    if (kind == KIND_INT)
        free_small(vm, object, sizeof(idem_int));
    else if (IDEM_FULL && (kind == KIND_TUPLE || kind == KIND_LIST))
        destroy_sequence(vm, object);
    else if (kind >= KIND_FIRST_CONTAINER)
        destroy_container(vm, object);
    else if (kind == KIND_FLOAT)
        free_small(vm, object, sizeof(idem_float));
    else
        destroy_leaf(vm, object);
}
