/* The gc module. */
#include "memory/collector.h"
#include "memory/heap.h"
#include "object/functions/module.h"
#include "object/numbers/int.h"

/* There is one generation, so the argument chooses nothing. */
static NATIVE(gc_collect)
{
    return idem_int_new(vm, (int32_t)idem_collect(vm));
}

#if !IDEM_TINY
static NATIVE(gc_set_disabled)
{
    vm->collector_disabled = variant;
    return NONE;
}

static NATIVE(gc_isenabled)
{
    return bool_value(!vm->collector_disabled);
}
#endif

static NATIVE(gc_mem_free)
{
    return idem_int_from_u64(vm, idem_heap_measure(vm).free);
}

static NATIVE(gc_mem_alloc)
{
    return idem_int_from_u64(vm, idem_heap_used(vm));
}

static const idem_member gc_members[] = {
    FUNCTION(collect, gc_collect, 0, 1, .keywords = "generation"),
#if !IDEM_TINY
    FUNCTION(disable, gc_set_disabled, 0, 0, .variant = true),
    FUNCTION(enable, gc_set_disabled, 0, 0, .variant = false),
    FUNCTION(isenabled, gc_isenabled, 0, 0),
#endif
    FUNCTION(mem_alloc, gc_mem_alloc, 0, 0),
    FUNCTION(mem_free, gc_mem_free, 0, 0),
    END_OF_MEMBERS,
};

const idem_module idem_gc_module = STATIC_MODULE(gc, gc_members);
