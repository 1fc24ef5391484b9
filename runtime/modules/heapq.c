/* _heapq: binary heaps in lists, for the heapq module.
 *
 * Items only ever change places, so the list is whole at every comparison. A sinking item goes all the way
 * down and then rises, which takes fewer comparisons and lays the heap out as CPython does. */
#include "object/containers/sequence_shared.h"
#include "object/functions/module.h"

#if IDEM_FULL

/* A variant is one of these, plus LARGEST_FIRST for a max-heap. */
enum { HEAPIFY, PUSH, POP, REPLACE, PUSH_POP, LARGEST_FIRST = 8 };

typedef struct {
    idem_vm *vm;
    idem_list *list;
    bool largest_first;
} heap;

static int precedes(const heap *self, idem_value first, idem_value second)
{
    idem_vm *vm = self->vm;
    uint32_t count = self->list->count;
    idem_value low = idem_retain(self->largest_first ? second : first);
    idem_value high = idem_retain(self->largest_first ? first : second);
    int less = spend(vm, 2) ? idem_obj_test(vm, low, high, COMPARE_LT) : -1;
    idem_release(vm, low);
    idem_release(vm, high);
    if (less < 0 || self->list->count == count)
        return less;
    idem_raise(vm, &idem_runtime_error, "list changed size during iteration");
    return -1;
}

static void exchange(const heap *self, uint32_t first, uint32_t second)
{
    idem_value *items = self->list->items, item = items[first];
    items[first] = items[second];
    items[second] = item;
}

static bool rise(const heap *self, uint32_t position, uint32_t top)
{
    for (uint32_t parent; position > top; position = parent) {
        parent = (position - 1) / 2;
        int rises = precedes(self, self->list->items[position], self->list->items[parent]);
        if (rises <= 0)
            return rises == 0;
        exchange(self, position, parent);
    }
    return true;
}

static bool sink(const heap *self, uint32_t top)
{
    uint32_t position = top, count = self->list->count;
    for (uint32_t child; (child = 2 * position + 1) < count; position = child) {
        int is_left =
            child + 1 < count ? precedes(self, self->list->items[child], self->list->items[child + 1]) : 1;
        if (is_left < 0)
            return false;
        child += !is_left;
        exchange(self, position, child);
    }
    return rise(self, position, top);
}

/* Takes the item, puts it in place of the first, and returns that. */
static idem_value replace_first(const heap *self, idem_value item)
{
    idem_value first = self->list->items[0];
    self->list->items[0] = item;
    if (!sink(self, 0))
        idem_replace(self->vm, &first, NULL);
    return first;
}

static NATIVE(heap_operation)
{
    if (kind_of(args[0]) != KIND_LIST)
        return idem_raise_type_error(vm, "heap argument must be list, not %T", args[0]);
    idem_list *list = as_list(args[0]);
    const heap self = { vm, list, variant & LARGEST_FIRST };
    int operation = variant & ~LARGEST_FIRST;
    if (operation == HEAPIFY) {
        for (uint32_t top = list->count / 2; top--;)
            if (!sink(&self, top))
                return NULL;
        return NONE;
    }
    if (operation == PUSH)
        return none_if(idem_list_append(vm, args[0], args[1]) && rise(&self, list->count - 1, 0));
    if (operation == PUSH_POP) {
        int displaces = list->count ? precedes(&self, list->items[0], args[1]) : 0;
        if (displaces <= 0)
            return displaces < 0 ? NULL : idem_retain(args[1]);
    }
    if (!list->count)
        return idem_raise(vm, &idem_index_error, "index out of range");
    idem_value item = operation == POP ? list->items[--list->count] : idem_retain(args[1]);
    return list->count ? replace_first(&self, item) : item;
}

#define HEAP_FUNCTIONS(name, arguments, operation) \
    FUNCTION(name, heap_operation, arguments, arguments, .variant = (operation)), \
        FUNCTION(name##_max, heap_operation, arguments, arguments, .variant = (operation) + LARGEST_FIRST)

static const idem_member heapq_members[] = {
    HEAP_FUNCTIONS(heappush, 2, PUSH),        HEAP_FUNCTIONS(heappop, 1, POP),
    HEAP_FUNCTIONS(heapify, 1, HEAPIFY),      HEAP_FUNCTIONS(heapreplace, 2, REPLACE),
    HEAP_FUNCTIONS(heappushpop, 2, PUSH_POP), END_OF_MEMBERS,
};

const idem_module idem__heapq_module = STATIC_MODULE(_heapq, heapq_members);

#endif
