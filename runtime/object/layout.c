/* What every object's layout tells: its type, its size and the references that it owns. */
#include "memory/heap.h"
#include "memory/move.h"
#include "object/classes/class.h"
#include "object/containers/sequence.h"

const idem_object idem_unbound = STATIC_HEAD(KIND_UNBOUND);
const idem_slots idem_no_slots = { 0 };

const idem_type *const idem_kind_types[KIND_FIRST_TYPED] = {
    [KIND_NONE] = &idem_none_type,
    [KIND_ELLIPSIS] = &idem_ellipsis_type,
    [KIND_NOT_IMPLEMENTED] = &idem_not_implemented_type,
    [KIND_BOOL] = &idem_bool_type,
    [KIND_INT] = &idem_int_type,
    [KIND_BIG_INT] = &idem_int_type,
    [KIND_FLOAT] = &idem_float_type,
    [KIND_STR] = &idem_str_type,
    [KIND_BYTES] = &idem_bytes_type,
    [KIND_BYTEARRAY] = &idem_bytearray_type,
    [KIND_NATIVE_FUNCTION] = &idem_native_function_type,
    [KIND_NATIVE_METHOD] = &idem_native_method_type,
    [KIND_NATIVE_CLASS_METHOD] = &idem_native_class_method_type,
    [KIND_NATIVE_PROPERTY] = &idem_native_property_type,
    [KIND_TUPLE] = &idem_tuple_type,
    [KIND_LIST] = &idem_list_type,
    [KIND_DICT] = &idem_dict_type,
    [KIND_SET] = &idem_set_type,
    [KIND_FROZENSET] = &idem_frozenset_type,
    [KIND_SLICE] = &idem_slice_type,
    [KIND_CELL] = &idem_cell_type,
    [KIND_CODE] = &idem_code_type,
    [KIND_FUNCTION] = &idem_function_type,
    [KIND_BOUND_METHOD] = &idem_bound_method_type,
    [KIND_MODULE] = &idem_module_type,
    [KIND_TYPE] = &idem_type_type,
};

const idem_type *idem_type_of(const void *object)
{
    return has_flag(object, FLAG_SUBCLASSED) ? prefix_of(object)->type : layout_type_of(object);
}

bool idem_has_layout(const void *object, const idem_type *type)
{
    return kind_of(object) >= KIND_FIRST_TYPED && ((const idem_typed *)object)->type == type;
}

static idem_value new_prefixed(idem_vm *vm, const idem_type *type, uint32_t kind_and_flags, size_t size)
{
    idem_value object = idem_heap_new_prefixed(vm, kind_and_flags | FLAG_SUBCLASSED, size);

    if (object)
        *prefix_of(object) = (idem_prefix){ .type = (const idem_type *)idem_retain(type) };
    return object;
}

void *idem_object_new(idem_vm *vm, const idem_type *type, size_t extra)
{
    enum { LARGEST_CLEARED_AT_ONCE = 1024 };
    size_t size = extra > MAX_BLOCK_SIZE ? extra : type->size + extra;
    bool prefixed = (type->flags & TYPE_CLASS) && type->kind != KIND_INSTANCE;
    idem_value object =
        prefixed ? new_prefixed(vm, type, type->kind, size) : idem_heap_new(vm, type->kind, size);

    if (!object)
        return NULL;
    if (size % sizeof(void *) == 0 && size <= 8 * sizeof(void *)) {
        /* volatile keeps this from being turned into a call of memset, which is slower for a few words. */
        for (void *volatile *word = (void **)(object + 1); (uint8_t *)word < (uint8_t *)object + size; word++)
            *word = NULL;
    } else if (prefixed || extra <= LARGEST_CLEARED_AT_ONCE) {
        memset(object + 1, 0, size - sizeof *object);
    } else if (!idem_move(vm, object + 1, NULL, size - sizeof *object)) {
        idem_heap_free(vm, object, size);
        return NULL;
    }
    if (type->kind >= KIND_FIRST_TYPED)
        ((idem_typed *)object)->type =
            prefixed ? ((const idem_class *)type)->native : (const idem_type *)retain_inline(type);
    return object;
}

static void retain_reference(idem_vm *vm UNUSED, idem_value *reference)
{
    idem_retain(*reference);
}

/* If an abort stops it, or stopped the copying, the items that are left become NULL. */
static bool retain_items(idem_vm *vm, idem_value *items, size_t count, bool are_copied)
{
    for (; count && are_copied && carry_on_at(vm, count); count--)
        idem_retain(*items++);
    memset(items, 0, count * sizeof *items);
    return !count || idem_give_up(vm);
}

idem_value idem_object_as_subclass(idem_vm *vm, const idem_type *type, idem_value exact)
{
    if (!exact || !(type->flags & TYPE_CLASS))
        return exact;

    enum { WHOLE_HEAD_SIZE = 64 };
    uint32_t own_flags = kind_of(exact) == KIND_STR ? STR_ASCII : FLAG_OWN_1 | FLAG_OWN_2;
    size_t size = idem_object_size(exact);
    idem_value copy = new_prefixed(vm, type, exact->header & (KIND_MASK | own_flags), size);

    if (copy) {
        /* Whatever tells the size is at the start, and is needed to free a copy that an abort stops. */
        size_t head = size < WHOLE_HEAD_SIZE ? size : WHOLE_HEAD_SIZE;
        memcpy(copy + 1, exact + 1, head - sizeof *exact);
        bool copied = idem_move(vm, (char *)copy + head, (const char *)exact + head, size - head);
        if (kind_of(copy) != KIND_TUPLE)
            idem_object_traverse(vm, copy, retain_reference);
        else
            copied = retain_items(vm, tuple_items(copy), tuple_count(copy), copied);
        if (!copied)
            idem_replace(vm, &copy, NULL);
    }
    idem_release(vm, exact);
    return copy;
}

size_t idem_object_size(idem_value object)
{
    const idem_type *type = layout_type_of(object);
    return type->slots->size ? type->slots->size(object) : type->size;
}

void idem_object_traverse(idem_vm *vm, idem_value object, idem_visitor visit)
{
    const idem_type *type = layout_type_of(object);
    idem_value *reference = leading_references(object);

    if (has_flag(object, FLAG_SUBCLASSED))
        visit(vm, &prefix_of(object)->dict);
    for (idem_value *end = reference + type->references; reference < end; reference++)
        if (*reference)
            visit(vm, reference);
    if (type->slots->traverse)
        type->slots->traverse(vm, object, visit);
}
