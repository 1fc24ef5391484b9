/* Finding out whether a class overrides a slot. In the tiny profile, also the few special methods that
 * built-in types show: those that a class derived from an exception inherits, and three that mark a protocol.
 */
#include "object/classes/slot.h"

#include "object/classes/cache.h"
#include "object/exceptions/exception.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "vm/vm.h"

const idem_slots *idem_slots_of(idem_value value)
{
    return layout_type_of(value)->slots;
}

bool idem_is_sequence_type(const idem_type *type)
{
    return (type->flags & TYPE_SEQUENCE && type->slots->binary) ||
           (type->kind >= KIND_STR && type->kind <= KIND_BYTEARRAY);
}

idem_value idem_class_override(idem_vm *vm, idem_value value, idem_slot slot)
{
    bool plain = kind_of(value) == KIND_INSTANCE;
    if (!plain && !has_flag(value, FLAG_SUBCLASSED))
        return NULL;
    idem_value name = slot_name(slot);
    idem_value method =
        idem_type_lookup(vm, plain ? ((const idem_typed *)value)->type : prefix_of(value)->type, name);
    if (!method || kind_of(method) != KIND_NATIVE_METHOD || ((const idem_member *)method)->name != name)
        return method;
    return is_slot_row(method) || (plain && member_owner((const idem_member *)method) == &idem_object_type)
               ? NULL
               : method;
}

idem_value idem_call_next_slot(idem_vm *vm, const idem_type *type, idem_value self)
{
    if (kind_of(self) == KIND_GENERATOR)
        return idem_builtin_next(vm, (idem_value[]){ self, NULL }, 0);
    idem_value item = type->next(vm, self);
    return item || vm->exception ? item : idem_raise_with(vm, &idem_stop_iteration, NULL);
}

#if IDEM_TINY

#define ROW(slot, name, ...) [slot] = VALUE(&idem_name___##name##__)
#define VARIADIC_ROW(slot, name) ROW(slot, name, 0)
#define STATIC_ROW(slot, name) ROW(slot, name, 0)

const idem_value idem_slot_names[SLOT_COUNT] = {
#include "object/classes/slot_list.inc"
};

static VARIADIC(exception_init)
{
    return idem_slots_of(args[0])->init(vm, args[0], args + 1, count - 1, keywords) ? NONE : NULL;
}

static VARIADIC(exception_new)
{
    const idem_type *type = as_type(args[0]);
    if (!is_type(args[0]) || type->kind != KIND_EXCEPTION)
        return idem_raise_type_error(vm, MISUSE("not an exception type"));
    return type->construct(vm, type, args + 1, count - 1, keywords);
}

static NATIVE(exception_text)
{
    const idem_slots *slots = idem_slots_of(args[0]);
    return idem_written_by(vm, variant == SLOT_STR ? slots->str : slots->repr, args[0]);
}

/* No class derives from a type that has these, so the generic operations reach its slots. */
static NATIVE(container_method)
{
    if (variant == SLOT_GET_ITEM)
        return idem_obj_get_item(vm, args[0], args[1]);
    if (variant == SLOT_NEXT)
        return layout_type_of(args[0])->next
                   ? idem_call_next_slot(vm, layout_type_of(args[0]), args[0])
                   : idem_raise_type_error(vm, "'%T' object is not an iterator", args[0]);
    ptrdiff_t length = idem_obj_length(vm, args[0]);
    return length < 0 ? NULL : idem_int_new(vm, (int32_t)length);
}

const idem_member idem_slot_rows[SLOT_ROW_COUNT + 1] = {
    VARIADIC_METHOD(&idem_base_exception, __init__, exception_init, 0, VARIADIC_TAKES_KEYWORDS),
    VARIADIC_FUNCTION(__new__, exception_new, 1, VARIADIC_TAKES_KEYWORDS),
    METHOD(&idem_base_exception, __repr__, exception_text, 0, 0, .variant = SLOT_REPR),
    METHOD(&idem_base_exception, __str__, exception_text, 0, 0, .variant = SLOT_STR),
    METHOD(&idem_object_type, __getitem__, container_method, 1, 1, .variant = SLOT_GET_ITEM),
    METHOD(&idem_object_type, __len__, container_method, 0, 0, .variant = SLOT_LENGTH),
    METHOD(&idem_object_type, __next__, container_method, 0, 0, .variant = SLOT_NEXT),
    END_OF_MEMBERS,
};

idem_value idem_slot_of_type(const idem_type *type, const idem_member *row)
{
    unsigned slot = row->variant;
    bool present = slot == SLOT_GET_ITEM ? type->slots->get_item != NULL
                   : slot == SLOT_LENGTH ? type->slots->length != NULL
                   : slot == SLOT_NEXT   ? type->next != NULL
                                         : type == &idem_base_exception;
    return present ? VALUE(row) : NULL;
}

#endif
